/* The key-pose styles, and tunings. Angles are measured in the world, from the side. */
#include "motion/outing.h"

static void begin_styled(outing *o, actor *a, course c, lope_style style)
{
    lope_biped_def def = outing_def(a);
    def.style = style;
    outing_begin_with(o, a, c, def);
}

/* Degrees ahead of straight down. */
static float swing_of(const snapshot *shot, int32_t side, lope_part upper)
{
    const vec3 bone = v3_sub(shot->joints[side][upper + 1], shot->joints[side][upper]);
    return atan2f(bone.z, -bone.y) / LP_DEGREE;
}

static float error_from_key(const actor *a, const snapshot *shot, int32_t key)
{
    /* Shoulder, hip and inside of the knee: the left's, then the right's. */
    static const float keys[4][2][3] = {{{50, -40, 100}, {-50, 40, 170}},
                                        {{-20, 0, 90}, {20, 10, 150}},
                                        {{-50, 40, 170}, {50, -40, 100}},
                                        {{20, 10, 150}, {-20, 0, 90}}};
    float error = 0;
    for (int32_t side = 0; side < 2; side++) {
        const float *angles = keys[key][side], arm = swing_of(shot, side, LOPE_PART_UPPER_ARM);
        error = maxf(error, fabsf(arm - angles[0]));
        error = maxf(error, fabsf(swing_of(shot, side, LOPE_PART_THIGH) - angles[1]));
        error = maxf(error, fabsf(180 - snapshot_knee(shot, side) - angles[2]));
        if (a->joints[side][LOPE_PART_HAND] == LOPE_NONE)
            continue;
        const vec3 *joints = &shot->joints[side][LOPE_PART_UPPER_ARM];
        const double elbow = exact_angle(exact_from(v3_sub(joints[1], joints[0])),
                                         exact_from(v3_sub(joints[2], joints[1])));
        error = maxf(error, fabsf((float)elbow / LP_DEGREE - 90));
    }
    return error;
}

static int32_t steps_through_the_table(actor *a, const course *c)
{
    outing o;
    begin_styled(&o, a, *c, LOPE_STYLE_STEPPED);
    o.input.walk_factor = 0;
    outing_run(&o, 90);
    float error = 0;
    uint32_t seen = 0;
    for (int32_t frame = 0; frame < 120; frame++) {
        outing_step(&o, o.dt);
        const int32_t key = (int32_t)(4 * lope_biped_phase(o.biped));
        seen |= 1U << key;
        error = a->knees ? maxf(error, error_from_key(a, &o.now, key)) : 0;
    }
    outing_end(&o);
    assert_int_equal(seen, 15);
    return over(&o, "degrees from the key", error, 1);
}

/* The course must stop at 2 s. */
static int32_t freezes(actor *a, const course *c)
{
    outing o;
    begin_styled(&o, a, *c, LOPE_STYLE_STEPPED);
    outing_run(&o, 120);
    const snapshot stopped = o.now, *reel = outing_film(&o, 120, NULL);
    float gap = 0;
    for (int32_t frame = 0; frame < 120; frame++)
        gap = maxf(gap, snapshot_gap(&reel[frame], &stopped, a));
    outing_end(&o);
    return over(&o, "movement after the stop", gap, 0.001);
}

static float spread(const snapshot *shot, lope_part part)
{
    return shot->joints[0][part].z - shot->joints[1][part].z;
}

static int32_t opposition_faults(actor *a, const course *c, lope_style style)
{
    if (!a->knees)
        return 0;
    outing o;
    begin_styled(&o, a, *c, style);
    outing_run(&o, 120);
    const snapshot *reel = outing_film(&o, 360, NULL);
    double both = 0, elbows = 0, knees = 0;
    for (const snapshot *shot = reel; shot < reel + 360; shot++) {
        both += spread(shot, LOPE_PART_FOREARM) * spread(shot, LOPE_PART_SHIN);
        elbows += squared(spread(shot, LOPE_PART_FOREARM));
        knees += squared(spread(shot, LOPE_PART_SHIN));
    }
    outing_end(&o);
    return over(&o, "the correlation of elbows and knees", both / sqrt(elbows * knees), -0.9);
}

static int32_t smooth_arms_oppose(actor *a, const course *c)
{
    return opposition_faults(a, c, LOPE_STYLE_SMOOTH);
}

static int32_t planted_arms_oppose(actor *a, const course *c)
{
    return opposition_faults(a, c, LOPE_STYLE_PLANTED);
}

/* The most that a tuning changes any joint's local transform, on a tour of the gaits. */
static double effect_of(actor *a, const lope_tuning *tuning, lope_style style)
{
    const course tour = {"tour", .paces = {{0, 0}, {0.4f, 1.3f}, {1.8f, 1.3f}, {2.4f, 3.5f}}};
    outing usual, tuned;
    begin_styled(&usual, a, tour, style);
    begin_styled(&tuned, a, tour, style);
    lope_biped_tune(tuned.biped, tuning);
    lope_pose *pose = rest_pose(a->skeleton);
    double effect = 0;
    for (int32_t frame = 0; frame < 60; frame++) {
        outing_update(&usual, 4 * usual.dt);
        outing_update(&tuned, 4 * tuned.dt);
        assert_ok(lope_biped_pose(usual.biped, a->pose));
        assert_ok(lope_biped_pose(tuned.biped, pose));
        effect = fmax(effect, exact_pose_error(a->skeleton, a->pose, pose));
    }
    lope_pose_destroy(pose);
    outing_end(&usual);
    outing_end(&tuned);
    return effect;
}

/* Tries the parameters whose names hold `part`, each moved a third of the way to its far limit. */
static void expect_effects(actor *a, lope_style style, const char *const *parts)
{
    lope_tuning *tuning;
    assert_ok(lope_tuning_create(NULL, &tuning, NULL));
    assert_small(effect_of(a, tuning, style), 0);
    int32_t idle = 0, tried = 0;
    for (; *parts; parts++)
        for (int32_t i = 0; i < lope_tuning_parameter_count(); i++) {
            const lope_parameter *p = lope_tuning_parameter(i);
            if (!strstr(p->name, *parts))
                continue;
            const float far = p->usual - p->low > p->high - p->usual ? p->low : p->high;
            assert_ok(lope_tuning_set(tuning, i, lerpf(p->usual, far, 1 / 3.0f)));
            if (effect_of(a, tuning, style) < 0.005) {
                print_message("%s does not show\n", p->name);
                idle++;
            }
            assert_ok(lope_tuning_set(tuning, i, p->usual));
            tried++;
        }
    lope_tuning_destroy(tuning);
    assert_true(tried > 0);
    assert_int_equal(idle, 0);
}

static void every_key_angle_shows_in_the_key_styles(void **state)
{
    (void)state;
    const char *const parts[] = {"run.", "walk.", "body.", NULL};
    expect_effects(actor_get("builtin:human"), LOPE_STYLE_STEPPED, parts);
    expect_effects(actor_get("builtin:human"), LOPE_STYLE_SMOOTH, parts);
}

static void manner_and_arm_keys_show_in_the_planted_style(void **state)
{
    (void)state;
    const char *const parts[] = {"bounce", "sway",  "twist",    "lean",  "arm_", "step_",
                                 "follow", "body.", "shoulder", "elbow", NULL};
    expect_effects(actor_get("builtin:human"), LOPE_STYLE_PLANTED, parts);
}

static void the_swinging_knee_follows_its_keys_in_the_planted_style(void **state)
{
    (void)state;
    const char *const parts[] = {"run.pass_left.left_knee", "run.pass_right.right_knee",
                                 "walk.neutral.left_knee", NULL};
    expect_effects(actor_get("builtin:human"), LOPE_STYLE_PLANTED, parts);
}

static void grip_shows_on_a_hand_with_fingers(void **state)
{
    (void)state;
    const char *const parts[] = {"planted.grip", NULL};
    expect_effects(actor_get("bipeds/rocketbox_male.glb"), LOPE_STYLE_PLANTED, parts);
}

static trial trials[] = {
    {steps_through_the_table, {"stepped keys", .paces = {{0, 3.5f}}}},
    {freezes, {"stepped stop", .paces = {{0, 3.5f}, {1.98f, 3.5f}, {1.981f, 0}}}},
    {smooth_arms_oppose, {"smooth arms in a run", .paces = {{0, 3.5f}}}},
    {smooth_arms_oppose, {"smooth arms in a walk", .paces = {{0, 1.3f}}}},
    {planted_arms_oppose, {"planted arms in a run", .paces = {{0, 3.5f}}}},
    {planted_arms_oppose, {"planted arms in a walk", .paces = {{0, 1.3f}}}},
};

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_key_angle_shows_in_the_key_styles),
        cmocka_unit_test(manner_and_arm_keys_show_in_the_planted_style),
        cmocka_unit_test(the_swinging_knee_follows_its_keys_in_the_planted_style),
        cmocka_unit_test(grip_shows_on_a_hand_with_fingers),
    };
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    return run_trials(trials, LP_COUNT(trials)) || failed;
}
