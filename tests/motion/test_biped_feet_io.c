/* Feet hold their place, stay out of the ground and never pop, whatever the host does. */
#include "motion/outing.h"

#define STAIRS(height)                                                                             \
    .world = {.rise = (height), .run = 0.3, .first_step = 1}, .pop_slack = 1.7f, .no_cartoons = true
#define STEEPEST 0.466 /* 25 degrees. */

static int32_t feet(actor *a, const course *c)
{
    outing o;
    outing_begin(&o, a, *c);
    const int32_t faults = contact_faults(&o, outing_film(&o, REEL_FRAMES, NULL), REEL_FRAMES);
    outing_end(&o);
    return faults;
}

/* The course must stop at 3 s. */
static int32_t settles(actor *a, const course *c)
{
    outing o;
    outing_begin(&o, a, *c);
    const snapshot *reel = outing_film(&o, 300, NULL), *settled = &reel[240];
    int32_t faults = contact_faults(&o, reel, 300);
    /* A raised foot is down within 0.5 s; a step or two to bring the feet together may follow. */
    for (int32_t side = 0; side < 2 && a->knees; side++) {
        float lowest = INFINITY;
        for (int32_t frame = 180; frame <= 210; frame++)
            lowest = minf(lowest, snapshot_lowest(&reel[frame], a, side));
        faults += over(&o, "a foot's least height in the 0.5 s after stopping",
                       100 * lowest / a->size, 0.5);
    }
    float drift = 0, height = 0;
    for (const snapshot *shot = settled; shot < reel + 300 && a->knees; shot++)
        for (int32_t side = 0; side < 2; side++) {
            height = maxf(height, snapshot_lowest(shot, a, side));
            drift = maxf(drift, v3_distance(shot->joints[side][LOPE_PART_FOOT],
                                            settled->joints[side][LOPE_PART_FOOT]));
        }
    faults += over(&o, "a foot's height 1 s after stopping", 100 * height / a->size, 1) +
              over(&o, "an ankle's travel after that", 100 * drift / a->size, 1) +
              over(&o, "cadence", lope_biped_cadence(o.biped), 0);
    outing_end(&o);
    return faults;
}

static int32_t settles_from_any_phase(actor *a, const course *c)
{
    int32_t faults = 0;
    for (int32_t i = 0; i < 6 && faults == 0; i++) {
        course later = *c;
        later.paces[1].time += 0.15f * (float)i;
        later.paces[2].time += 0.15f * (float)i;
        faults += settles(a, &later);
    }
    return faults;
}

/* Standing, heel and toe both touch: every sole point is as high as it is on the level. */
static int32_t stands_flat(actor *a, const course *c)
{
    outing level, o;
    outing_begin(&level, a, steady(0));
    outing_begin(&o, a, *c);
    outing_run(&level, 60);
    outing_run(&o, 60);
    float gap = 0;
    for (int32_t side = 0; side < 2 && a->knees; side++)
        for (int32_t i = 0; i < a->soles[side].count; i++)
            gap = maxf(gap, fabsf(o.now.heights[side][i] - level.now.heights[side][i]));
    outing_end(&level);
    outing_end(&o);
    return over(&o, "a sole point's gap", 100 * gap / a->size, 1);
}

static bool no_ground(void *user, lope_point from, lope_ground *ground)
{
    (void)user, (void)from, (void)ground;
    return false;
}

static bool no_platform(void *user, uint64_t platform, lope_point *position, lope_quat *rotation)
{
    (void)user, (void)platform, (void)position, (void)rotation;
    return false;
}

/* Level, but with no usable normal, and on a platform that does not exist. */
static bool careless_ground(void *user, lope_point from, lope_ground *ground)
{
    (void)user;
    *ground = (lope_ground){0, 7, v3(0, sin(5 * from.z) > 0 ? NAN : 0, 0)};
    return true;
}

static int32_t poor_answers(actor *a, const course *c)
{
    lope_ground_fn *const grounds[] = {NULL, no_ground, careless_ground};
    int32_t faults = 0;
    for (int32_t i = 0; i < LP_COUNT(grounds); i++) {
        lope_biped_def def = outing_def(a);
        def.ground = grounds[i];
        def.platform = no_platform;
        outing o;
        outing_begin_with(&o, a, *c, def);
        faults += contact_faults(&o, outing_film(&o, 240, NULL), 240);
        outing_end(&o);
    }
    return faults;
}

static void ride_up_and_down(outing *o, int32_t frame)
{
    o->stand.lift = 0.15 * o->actor->size * sin(0.05 * frame);
}

static int32_t loose_height(actor *a, const course *c)
{
    outing o;
    outing_begin(&o, a, *c);
    const int32_t faults = contact_faults(&o, outing_film(&o, 300, ride_up_and_down), 300);
    outing_end(&o);
    return faults;
}

static trial trials[] = {
    {poor_answers, {"ground that is missing or careless", UP_TO(1.3f)}},
    {loose_height, {"a host that is only near the ground", UP_TO(1.3f)}},
    {feet, {"a heading of many turns", UP_TO(1.3f), .facing = 36000, .turn_rate = 10}},
    {feet, {"idle", UP_TO(0)}},
    {feet, {"creep", UP_TO(0.25f)}},
    {feet, {"walk", UP_TO(1.3f)}},
    {feet, {"run", UP_TO(3.5f)}},
    {feet, {"sprint", UP_TO(7.0f), .cartoon_slack = 2}},
    {feet, {"sudden start", .paces = {{0, 0}, {1, 0}, {1.001f, 1.4f}}}},
    {feet, {"walk to run and back", .paces = {{0, 0}, {0.5f, 1.2f}, {4, 4}, {7.5f, 1}}}},
    {feet, {"about turn", .paces = {{0, 0}, {0.5f, 1.3f}, {3, 1.3f}, {3.5f, -1}}}},
    {settles_from_any_phase,
     {"dead stop from a walk", .paces = {{0, 0}, {0.1f, 0}, {0.5f, 1.3f}, {2.999f, 1.3f}, {3, 0}}}},
    {settles_from_any_phase,
     {"dead stop from a run", .paces = {{0, 0}, {0.1f, 0}, {0.9f, 3.5f}, {2.999f, 3.5f}, {3, 0}},
      .pop_slack = 1.25f}},
    {settles_from_any_phase,
     {"braking from a run", .paces = {{0, 0}, {0.1f, 0}, {0.9f, 3.5f}, {2.4f, 3.5f}, {3, 0}},
      .pop_slack = 1.25f}},
    {feet, {"jitter on the threshold", UP_TO(2.1f), .jitter = 0.15f}},
    {feet, {"walking circle", UP_TO(1.3f), .turn_rate = 60}},
    {feet, {"running circle", UP_TO(3.5f), .turn_rate = -50}},
    {feet, {"turning on the spot", .turn_rate = 90}},
    {feet, {"spinning on the spot", .turn_rate = -200}},
    {feet, {"strafing left", UP_TO(0.8f), .bearing = 90}},
    {feet, {"strafing right at a run", UP_TO(2.5f), .bearing = -90}},
    {feet, {"diagonal", UP_TO(1.3f), .bearing = 45}},
    {feet, {"backing", UP_TO(1.0f), .bearing = 180}},
    {feet, {"backing at a run", UP_TO(2.5f), .bearing = -150}},
    {feet, {"walking uphill", UP_TO(1.2f), .world = {.slope = STEEPEST}}},
    {feet, {"walking downhill", UP_TO(1.2f), .world = {.slope = -STEEPEST}}},
    {feet, {"across a slope", UP_TO(1.2f), .facing = 90, .world = {.slope = STEEPEST}}},
    {feet, {"running uphill", UP_TO(3.0f), .pop_slack = 1.25f, .world = {.slope = STEEPEST}}},
    {feet, {"running downhill", UP_TO(3.0f), .world = {.slope = -STEEPEST}}},
    {feet, {"circle on a slope", UP_TO(1.2f), .turn_rate = 50, .world = {.slope = 0.3}}},
    {feet,
     {"rolling ground", UP_TO(1.3f), .turn_rate = 10, .world = {.bumps = 0.12},
      .no_cartoons = true}},
    {stands_flat, {"standing on a slope", .facing = 40, .world = {.slope = STEEPEST}}},
    {feet, {"upstairs", UP_TO(0.7f), STAIRS(0.17)}},
    {feet, {"downstairs", UP_TO(0.7f), STAIRS(-0.17)}},
    {feet, {"upstairs briskly", UP_TO(1.3f), STAIRS(0.17)}},
    {feet, {"downstairs briskly", UP_TO(1.3f), STAIRS(-0.17)}},
    {feet, {"upstairs aslant", UP_TO(0.8f), .facing = 30, STAIRS(0.17)}},
    {feet, {"standing on a lift", .world = {.drift = {1, 1.5f, -2}}}},
    {feet, {"standing on a turntable", .world = {.spin = 0.8}}},
    {feet, {"walking on a lift", UP_TO(1.3f), .world = {.drift = {1, -1.5f, -2}}}},
    {feet, {"walking on a turntable", UP_TO(1.3f), .world = {.drift = {1, 0, 0}, .spin = 0.4}}},
};

int main(void)
{
    return run_trials(trials, LP_COUNT(trials));
}
