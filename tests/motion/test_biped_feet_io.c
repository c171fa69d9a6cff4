/* Feet hold their place, stay out of the ground and never pop, whatever the host does. */
#include "motion/outing.h"

#define UP_TO(speed) .paces = {{0, 0}, {0.2f, 0}, {0.3f + (speed) / 5, (speed)}}
#define STAIRS(height) .world = {.rise = (height), .run = 0.3, .first_step = 1}
#define STEEPEST 0.466 /* 25 degrees. */

static int32_t feet(actor *a, const course *c)
{
    outing o;
    outing_begin(&o, a, *c);
    const int32_t faults = contact_faults(&o, outing_film(&o, REEL_FRAMES, NULL), REEL_FRAMES);
    outing_end(&o);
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

static trial trials[] = {
    {feet, {"idle", UP_TO(0)}},
    {feet, {"creep", UP_TO(0.25f)}},
    {feet, {"walk", UP_TO(1.3f)}},
    {feet, {"jitter on the threshold", UP_TO(2.1f), .jitter = 0.15f}},
    {feet, {"turning on the spot", .turn_rate = 90}},
    {feet, {"backing", UP_TO(1.0f), .bearing = 180}},
    {feet, {"walking downhill", UP_TO(1.2f), .world = {.slope = -STEEPEST}}},
    {stands_flat, {"standing on a slope", .facing = 40, .world = {.slope = STEEPEST}}},
    {feet, {"standing on a lift", .world = {.drift = {1, 1.5f, -2}}}},
    {feet, {"standing on a turntable", .world = {.spin = 0.8}}},
    {feet, {"walking on a lift", UP_TO(1.3f), .world = {.drift = {1, -1.5f, -2}}}},
    {feet, {"walking on a turntable", UP_TO(1.3f), .world = {.drift = {1, 0, 0}, .spin = 0.4}}},
};

int main(void)
{
    return run_trials(trials, LP_COUNT(trials));
}
