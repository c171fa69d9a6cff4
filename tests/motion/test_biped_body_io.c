/* What the body does above its feet: leaning, looking, changing gait, jumping and reeling. */
#include <lope/hold.h>

#include "motion/outing.h"

static const float GRAVITY = 9.81f;

static vec3 middle(const snapshot *shot, lope_part part)
{
    return v3_lerp(shot->joints[0][part], shot->joints[1][part], 0.5f);
}

static float hips_height(const snapshot *shot)
{
    return middle(shot, LOPE_PART_THIGH).y - shot->host.y;
}

static int32_t leans_into_a_turn(actor *a, const course *c)
{
    outing o;
    outing_begin(&o, a, *c);
    outing_run(&o, 120);
    vec3 sum = {0};
    for (int32_t frame = 0; frame < 240; frame++) {
        outing_step(&o, o.dt);
        const vec3 trunk =
            v3_sub(middle(&o.now, LOPE_PART_UPPER_ARM), middle(&o.now, LOPE_PART_THIGH));
        sum = v3_add(sum, v3_unyaw(trunk, sin_cos((float)o.stand.facing)));
    }
    outing_end(&o);
    const double balanced = atan(course_speed(c, 9) * c->turn_rate * LP_DEGREE / GRAVITY);
    return over(&o, "the lean's error, as a share", fabs(atan2f(sum.x, sum.y) / balanced - 1), 0.4);
}

static int32_t leans_with_acceleration(actor *a, const course *c)
{
    outing o;
    outing_begin(&o, a, *c);
    const snapshot *reel = outing_film(&o, 300, NULL);
    float pitches[2];
    /* At the same speed, half way up the ramp and half way down. */
    for (int32_t i = 0; i < 2; i++) {
        const snapshot *shot = &reel[i ? 270 : 90];
        const vec3 trunk = v3_sub(middle(shot, LOPE_PART_UPPER_ARM), middle(shot, LOPE_PART_THIGH));
        pitches[i] = atan2f(trunk.z, trunk.y) / LP_DEGREE;
    }
    outing_end(&o);
    return over(&o, "pitch braking, less pitch speeding up", pitches[1] - pitches[0], -10);
}

static int32_t keeps_its_gait(actor *a, const course *c)
{
    outing o;
    outing_begin(&o, a, *c);
    outing_run(&o, 180);
    float change = 0;
    for (int32_t frame = 0; frame < 480; frame++) {
        const float before = lope_biped_walk_factor(o.biped);
        outing_update(&o, o.dt);
        change += fabsf(lope_biped_walk_factor(o.biped) - before);
    }
    outing_end(&o);
    return over(&o, "the total change of walk_factor", change, 1.001);
}

static void switch_gait(outing *o, int32_t frame)
{
    o->input.walk_factor = frame / 150 % 2 ? 0 : 1;
}

static int32_t blends_walk_into_run(actor *a, const course *c)
{
    outing o;
    outing_begin(&o, a, *c);
    o.input.walk_factor = 1;
    outing_run(&o, 120);
    int32_t faults = contact_faults(&o, outing_film(&o, 450, switch_gait), 450);
    float step = 0, jerk = 0;
    for (int32_t frame = 0; frame < 450; frame++) {
        switch_gait(&o, frame);
        const float before = lope_biped_phase(o.biped), last_step = step;
        outing_update(&o, o.dt);
        step = fraction(lope_biped_phase(o.biped) - before);
        jerk = frame > 0 ? maxf(jerk, fabsf(step / last_step - 1)) : 0;
        if (frame % 150 == 149)
            assert_near(lope_biped_walk_factor(o.biped), o.input.walk_factor, 0.01);
    }
    outing_end(&o);
    return faults + over(&o, "the change in a frame's step of phase, as a share", jerk, 0.1);
}

static int32_t teleports(actor *a, const course *c)
{
    int32_t faults = 0;
    for (int32_t told = 0; told <= 1; told++) {
        outing o;
        outing_begin(&o, a, *c);
        outing_run(&o, 130);
        const float cadence = lope_biped_cadence(o.biped);
        o.stand.z += (told ? 0.6 : 40) * a->size;
        o.stand.facing += 2;
        o.input.teleported = told;
        outing_step(&o, o.dt);
        o.input.teleported = false;
        const float stray = v3_length(v3_flat(v3_sub(middle(&o.now, LOPE_PART_THIGH), o.now.host)));
        faults += over(&o, "the hips' distance from the host", 100 * stray / a->size, 30) +
                  over(&o, "the change of cadence, as a share",
                       fabsf(lope_biped_cadence(o.biped) / cadence - 1), 0.2) +
                  contact_faults(&o, outing_film(&o, 150, NULL), 150);
        outing_end(&o);
    }
    return faults;
}

static int32_t looks(actor *a, const course *c)
{
    outing o;
    outing_begin(&o, a, *c);
    outing_run(&o, 90);
    const vec3 way = v3_unit(v3(0.8f, 0.25f, 1)), far = v3_scale(way, 1e4f);
    o.input.look_at = (lope_point){far.x, far.y, far.z};
    float fastest = 0, miss = 0, wander = 0;
    for (int32_t frame = 0; frame < 300; frame++) {
        o.input.look_weight = frame < 150 ? 1 : 0;
        const exact_vec before = exact_from(o.now.gaze);
        outing_step(&o, o.dt);
        const exact_vec gaze = exact_from(o.now.gaze);
        fastest = maxf(fastest, (float)exact_angle(before, gaze));
        if (frame >= 75 && frame < 150)
            miss = maxf(miss, (float)exact_angle(gaze, exact_from(way)));
        if (frame >= 225)
            wander = maxf(wander, fabsf(atan2f(o.now.gaze.x, o.now.gaze.z)));
    }
    outing_end(&o);
    return over(&o, "degrees off the target", miss / LP_DEGREE, 6) +
           over(&o, "degrees turned in a frame", fastest / LP_DEGREE, 8) +
           over(&o, "degrees of yaw once released", wander / LP_DEGREE, 6);
}

enum {
    TAKE_OFF = 40,
    FLIGHT = 36
};

static void jump(outing *o, int32_t frame)
{
    const float flight = FLIGHT * o->dt, speed = GRAVITY * flight / 2;
    const float t = (float)(frame + 1 - TAKE_OFF) * o->dt;
    if (frame == TAKE_OFF - 18)
        assert_ok(lope_biped_prepare_jump(o->biped, 18 * o->dt, speed));
    o->input.airborne = frame >= TAKE_OFF && frame + 1 < TAKE_OFF + FLIGHT;
    o->stand.lift = o->input.airborne ? t * (speed - GRAVITY * t / 2) : 0;
}

static float lowest_hips(const snapshot *reel, int32_t from, int32_t to)
{
    float lowest = INFINITY;
    for (int32_t frame = from; frame < to; frame++)
        lowest = minf(lowest, hips_height(&reel[frame]));
    return lowest;
}

static int32_t jumps(actor *a, const course *c)
{
    outing o;
    outing_begin(&o, a, *c);
    outing_run(&o, 60);
    const float usual = lowest_hips(outing_film(&o, 90, NULL), 0, 90), percent = 100 / a->size;
    const snapshot *reel = outing_film(&o, 240, jump), *apex = &reel[TAKE_OFF + FLIGHT / 2];
    const int32_t landing = TAKE_OFF + FLIGHT;
    const float clear = minf(snapshot_lowest(apex, a, 0), snapshot_lowest(apex, a, 1));
    int32_t faults =
        contact_faults(&o, reel, 240) +
        over(&o, "how far a foot trails below the host", (apex->host.y - clear) * percent, 10);
    if (a->knees)
        faults += over(&o, "the crouch", (lowest_hips(reel, 20, TAKE_OFF) - usual) * percent, -2) +
                  over(&o, "the landing's dip",
                       (lowest_hips(reel, landing, landing + 20) - usual) * percent, -2) +
                  over(&o, "the hips' error after recovering",
                       fabsf(lowest_hips(reel, 160, 240) - usual) * percent, 1);
    outing_end(&o);
    return faults;
}

/* A longer fall lands deeper. */
static int32_t falls(actor *a, const course *c)
{
    int32_t faults = 0;
    float lowest[2];
    outing o;
    for (int32_t i = 0; i < 2; i++) {
        outing_begin(&o, a, *c);
        const int32_t frames = i ? 48 : 15;
        for (int32_t frame = 0; frame <= frames; frame++) {
            o.stand.lift = GRAVITY / 2 * squared(o.dt) * (frames * frames - frame * frame);
            o.input.teleported = frame == 0;
            o.input.airborne = frame < frames;
            outing_step(&o, o.dt);
        }
        const snapshot *reel = outing_film(&o, 120, NULL);
        lowest[i] = lowest_hips(reel, 0, 30);
        faults += contact_faults(&o, reel, 120);
        assert_true(lope_biped_foot_down(o.biped, LOPE_SIDE_LEFT));
        outing_end(&o);
    }
    const float deeper = a->knees ? 100 * (lowest[1] - lowest[0]) / a->size : -INFINITY;
    return faults + over(&o, "the long fall's hips against the short one's", deeper, -2);
}

static int32_t reels(actor *a, const course *c)
{
    int32_t faults = 0;
    for (int32_t quarter = 0; quarter < 4 && faults == 0; quarter++) {
        const vec3 way = v3_yaw(v3(0, 0, 1), sin_cos(LP_PI / 2 * (float)quarter));
        outing calm, hit;
        outing_begin(&calm, a, *c);
        outing_begin(&hit, a, *c);
        outing_run(&calm, 90);
        outing_run(&hit, 90);
        assert_ok(lope_biped_hit(hit.biped, v3_scale(way, 2 * a->tempo)));
        const snapshot *reel = outing_film(&hit, 150, NULL);
        float furthest = 0, last = 0;
        for (int32_t frame = 0; frame < 150; frame++) {
            outing_step(&calm, calm.dt);
            const vec3 moved = v3_sub(middle(&reel[frame], LOPE_PART_UPPER_ARM),
                                      middle(&calm.now, LOPE_PART_UPPER_ARM));
            furthest = maxf(furthest, 100 * v3_dot(moved, way) / a->size);
            last = 100 * v3_length(moved) / a->size;
        }
        faults += contact_faults(&hit, reel, 150) +
                  over(&hit, "the shoulders' move against the push", -furthest, -4) +
                  over(&hit, "their error after 2.5 s", last, 1);
        outing_end(&calm);
        outing_end(&hit);
    }
    return faults;
}

/* Each joint of the upper body is turned at random, as by a clip, and then a rifle is held. */
static int32_t upper_body_layers(actor *a, const course *c)
{
    lope_pose *clip = rest_pose(a->skeleton);
    dice d = {2};
    for (int32_t joint = 0; joint < a->joint_count; joint++) {
        lope_transform local = lope_pose_get(clip, joint);
        local.rotation = quat_mul(local.rotation, quat_about(v3_unit(roll_vec3(&d, 1)), 0.5f));
        assert_ok(lope_pose_set(clip, joint, &local));
    }
    lope_mask *mask;
    lope_holder *holder;
    lope_hold_def rifle;
    assert_ok(lope_mask_create(a->skeleton, NULL, &mask, NULL));
    assert_ok(lope_mask_set_region(mask, a->rig, LOPE_REGION_UPPER_BODY, 1));
    assert_ok(lope_holder_create(a->rig, NULL, &holder, NULL));
    lope_hold_def_init(&rifle, sizeof rifle);
    assert_ok(lope_hold_def_preset(&rifle, LOPE_HOLD_RIFLE));
    outing o;
    outing_begin(&o, a, *c);
    float feet = 0, head = 0;
    for (int32_t frame = 0; frame < 150; frame++) {
        outing_step(&o, o.dt);
        const lope_layer layers[] = {{a->pose, NULL, 1, LOPE_LAYER_MIX},
                                     {clip, mask, 1, LOPE_LAYER_OVERRIDE}};
        assert_ok(lope_pose_blend(layers, 2, a->pose));
        assert_ok(lope_holder_apply(holder, &rifle, a->pose, NULL));
        snapshot layered;
        snapshot_take(&layered, a, &o.world, &o.stand);
        head = maxf(head, v3_distance(layered.gaze, o.now.gaze));
        for (int32_t side = 0; side < 2; side++)
            for (int32_t i = 0; i < a->soles[side].count; i++)
                feet = maxf(feet, v3_distance(layered.soles[side][i], o.now.soles[side][i]));
    }
    outing_end(&o);
    lope_holder_destroy(holder);
    lope_mask_destroy(mask);
    lope_pose_destroy(clip);
    assert_true(head > 0.02f);
    return over(&o, "the soles' move", 100 * feet / a->size, 0.01);
}

static trial trials[] = {
    {leans_into_a_turn, {"lean to the left", UP_TO(3.5f), .turn_rate = 40}},
    {leans_into_a_turn, {"lean to the right", UP_TO(1.5f), .turn_rate = -70}},
    {leans_with_acceleration,
     {"lean with acceleration", .paces = {{0, 0}, {1, 0}, {2, 4}, {4, 4}, {5, 0}}}},
    {keeps_its_gait, {"no flicker at 2.0 m/s", UP_TO(2.0f), .jitter = 0.15f}},
    {keeps_its_gait, {"no flicker at 2.2 m/s", UP_TO(2.2f), .jitter = 0.15f}},
    {blends_walk_into_run, {"walk_factor", UP_TO(1.9f)}},
    {teleports, {"teleport", UP_TO(1.3f), .world = {.slope = 0.15}}},
    {looks, {"look, standing", UP_TO(0)}},
    {looks, {"look, running", UP_TO(3.0f)}},
    {jumps, {"standing jump", UP_TO(0)}},
    {jumps, {"running jump", UP_TO(3.5f)}},
    {falls, {"fall", UP_TO(0)}},
    {reels, {"hit, standing", UP_TO(0)}},
    {reels, {"hit, walking", UP_TO(1.3f)}},
    {upper_body_layers, {"clip and rifle on the upper body", UP_TO(1.3f), .turn_rate = 30}},
};

int main(void)
{
    return run_trials(trials, LP_COUNT(trials));
}
