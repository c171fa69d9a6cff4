#include <string.h>

#include <lope/spring.h>

#include "support/made_up.h"

enum {
    JOINTS = 5,
    STATE_BYTES = 512
};

static const double degree = EXACT_PI / 180;

/* Hangs half a metre down from a root a metre up and behind the model's origin. */
typedef struct tail {
    lope_skeleton *skeleton;
    lope_spring_def def;
    lope_spring *spring;
    lope_pose *pose;
} tail;

static tail plan_tail(int32_t bones, float root_scale)
{
    lope_transform rest[MADE_UP_JOINTS] = {plain_offset(0, 1, -0.3f), plain_offset(0, 0, 0)};
    rest[0].scale = (lope_vec3){root_scale, fabsf(root_scale), fabsf(root_scale)};
    for (int32_t joint = 2; joint <= bones; joint++)
        rest[joint] = plain_offset(0, -0.5f / (float)bones, 0);
    tail t = {.skeleton = made_up_chain(rest, bones + 1)};
    t.pose = rest_pose(t.skeleton);
    lope_spring_def_init(&t.def, sizeof t.def);
    t.def.skeleton = t.skeleton;
    t.def.first = 1;
    t.def.last = bones;
    t.def.tip.y = bones == 1 ? -0.5f : 0;
    return t;
}

static tail build(tail t)
{
    assert_ok(lope_spring_create(&t.def, &t.spring, NULL));
    return t;
}

static tail usual_tail(void)
{
    return build(plan_tail(JOINTS - 1, 1));
}

static void destroy_tail(const tail *t)
{
    lope_spring_destroy(t->spring);
    lope_pose_destroy(t->pose);
    lope_skeleton_destroy(t->skeleton);
}

static lope_spring_input at(double x, double z, double heading)
{
    lope_spring_input input;
    lope_spring_input_init(&input, sizeof input);
    input.position = (lope_point){x, 0, z};
    input.heading = (float)heading;
    return input;
}

/* Returns where the tip ends up, in model space. */
static exact_vec step(const tail *t, lope_spring_input input, double dt)
{
    lope_pose_reset(t->pose);
    assert_ok(lope_spring_update(t->spring, &input, (float)dt, t->pose));
    return exact_point(exact_model(t->skeleton, t->pose, t->def.last),
                       (exact_vec){0, -0.5 / t->def.last, 0});
}

static void stand(const tail *t, double x)
{
    step(t, at(x, 0, 0), 0);
    step(t, at(x, 0, 0), 0.1);
}

static double turn_of(const tail *t, int32_t joint)
{
    const lope_quat q = lope_pose_get(t->pose, joint).rotation;
    return 2 * asin(exact_distance((exact_vec){q.x, q.y, q.z}, (exact_vec){0}));
}

/* The offset of a mass whose anchor sets off at `speed`, by many small steps. */
static double integrate(const lope_spring_def *def, double speed, double seconds)
{
    const double rate = 2 * EXACT_PI * def->frequency, h = seconds / 400000;
    double x = 0, v = -speed;
    for (int32_t i = 0; i < 400000; i++) {
        v += h * (def->gravity.x - rate * rate * x - 2 * def->damping * rate * v);
        x += h * v;
    }
    return x;
}

static void one_step_of_any_length_solves_the_spring_equation(void **state)
{
    (void)state;
    const float dampings[] = {0, 0.4f, 0.9999f, 1};
    for (int32_t trial = 0; trial < 12; trial++) {
        tail t = plan_tail(1, 1);
        t.def.damping = dampings[trial % 4];
        t.def.max_angle = 3;
        t = build(t);
        stand(&t, 0);
        const double seconds = 0.011 * pow(10, trial % 3);
        const exact_vec tip = step(&t, at(0.1 * seconds, 0, 0), seconds);
        assert_near(tip.x, integrate(&t.def, 0.1, seconds), 2e-6);
        destroy_tail(&t);
    }
}

/* Speeds up round a curve, then stops dead at 1 s. */
static lope_spring_input swerve(double time, double origin)
{
    const double along = fmin(time, 1) * fmin(time, 1);
    return at(origin + 2 * (1 - cos(along)), 2 * sin(along), along);
}

static void frame_rates_and_far_places_agree(void **state)
{
    (void)state;
    const int32_t substeps[] = {8, 2, 1, 8};
    const double origins[] = {0, 0, 0, 1e6}, tolerances[] = {0, 0.0005, 0.002, 1e-5};
    exact_vec tips[60];
    double widest = 0;
    for (int32_t run = 0; run < 4; run++) {
        const tail t = usual_tail();
        const double dt = 1.0 / (30 * substeps[run]);
        stand(&t, origins[run]);
        for (int32_t frame = 0; frame < 60; frame++) {
            exact_vec tip = {0};
            for (int32_t i = 1; i <= substeps[run]; i++)
                tip = step(&t, swerve(frame / 30.0 + i * dt, origins[run]), dt);
            if (run == 0)
                tips[frame] = tip;
            assert_small(exact_distance(tip, tips[frame]), tolerances[run]);
            widest = fmax(widest, exact_distance(tip, (exact_vec){0, 0.5, -0.3}));
        }
        destroy_tail(&t);
    }
    assert_true(widest > 0.1);
}

static void a_hitch_lands_where_small_steps_do(void **state)
{
    (void)state;
    tail a = plan_tail(4, 1), b = plan_tail(4, 1);
    a.def.damping = b.def.damping = 0.05f;
    a = build(a);
    b = build(b);
    stand(&a, 0);
    stand(&b, 0);
    exact_vec tip = {0};
    for (int32_t i = 1; i <= 240; i++)
        tip = step(&a, at(3.0 * i / 240, 0, 0), 1.0 / 240);
    assert_true(fabs(tip.x) > 0.01);
    assert_small(exact_distance(step(&b, at(3, 0, 0), 1), tip), 1e-5);
    destroy_tail(&a);
    destroy_tail(&b);
}

static void any_chain_trails_behind_alike(void **state)
{
    (void)state;
    const int32_t bones[] = {1, 4, 16, 4, 4};
    const float scales[] = {1, 1, 1, -1, 100};
    for (int32_t i = 0; i < 5; i++) {
        tail t = plan_tail(bones[i], scales[i]);
        t.def.unit = 1 / fabsf(scales[i]);
        t.def.taper = 0;
        t = build(t);
        /* Facing +X, and setting off along -Z, which is the model's +X. */
        step(&t, at(0, 0, 90 * degree), 0);
        step(&t, at(0, 0, 90 * degree), 0.1);
        const exact_vec tip = step(&t, at(0, -0.02, 90 * degree), 0.05);
        assert_near(tip.x * t.def.unit, integrate(&t.def, 0.4, 0.05), 1e-4);
        destroy_tail(&t);
    }
}

static void the_animation_alone_swings_a_chain(void **state)
{
    (void)state;
    const tail t = usual_tail();
    stand(&t, 0);
    const lope_transform shoved = plain_offset(0.1f, 1, -0.3f);
    const lope_spring_input input = at(0, 0, 0);
    assert_ok(lope_pose_set(t.pose, 0, &shoved));
    assert_ok(lope_spring_update(t.spring, &input, 0.02f, t.pose));
    assert_true(exact_origin(exact_model(t.skeleton, t.pose, JOINTS - 1)).x < 0.06);
    destroy_tail(&t);
}

static void steady_travel_leaves_only_the_sag_of_gravity(void **state)
{
    (void)state;
    tail t = plan_tail(1, 1);
    t.def.gravity.x = 1;
    t = build(t);
    exact_vec tip = {0};
    for (int32_t i = 0; i < 200; i++) {
        tip = step(&t, at(0, i * 0.5, 0), 0.02);
        assert_near(tip.z, -0.3, 1e-5);
    }
    assert_near(tip.x, 1 / pow(2 * EXACT_PI * t.def.frequency, 2), 1e-5);
    destroy_tail(&t);
}

static void no_joint_passes_its_limit_whatever_the_input(void **state)
{
    (void)state;
    const tail t = usual_tail();
    const double steps[] = {0, 1e-30, 1e-5, 0.016, 0.1, 1, 3e38};
    dice d = {1};
    double widest = 0;
    for (int32_t i = 0; i < 3000; i++) {
        const lope_vec3 place = roll_vec3(&d, i % 50 ? 3 : 1e30f);
        step(&t, at(place.x, place.z, place.y), steps[roll_index(&d, 7)]);
        for (int32_t joint = 1; joint < JOINTS; joint++) {
            assert_small(turn_of(&t, joint), 30.001 * degree);
            widest = fmax(widest, turn_of(&t, joint));
        }
    }
    assert_true(widest > 29 * degree);
    destroy_tail(&t);
}

static void teleports_and_empty_steps_do_not_disturb_the_swing(void **state)
{
    (void)state;
    const tail plain = usual_tail(), flagged = usual_tail(), far = usual_tail();
    stand(&plain, 0);
    stand(&flagged, 0);
    stand(&far, 0);
    for (int32_t i = 1; i <= 20; i++) {
        const double z = 0.04 * i;
        const exact_vec tip = step(&plain, at(0, z, 0), 0.02);
        assert_small(exact_distance(step(&plain, at(0, z, 0), 0), tip), 0);
        lope_spring_input turned = i < 5 ? at(0, z, 0) : at(z, 0, 90 * degree);
        turned.teleported = i == 5;
        assert_small(exact_distance(step(&flagged, turned, 0.02), tip), 1e-5);
        assert_small(exact_distance(step(&far, at(i < 5 ? 0 : 500, z, 0), 0.02), tip), 1e-5);
    }
    destroy_tail(&plain);
    destroy_tail(&flagged);
    destroy_tail(&far);
}

static void restored_state_replays_bit_for_bit(void **state)
{
    (void)state;
    const tail t = usual_tail(), copy = usual_tail(), other = build(plan_tail(2, 1));
    uint8_t saved[STATE_BYTES];
    const size_t size = lope_spring_state_size(t.spring);
    for (int32_t i = 0; i < 30; i++)
        step(&t, swerve(i / 60.0, 0), 1 / 60.0);
    assert_refused(lope_spring_save(t.spring, saved, size - 1));
    assert_ok(lope_spring_save(t.spring, saved, sizeof saved));
    assert_refused(lope_spring_restore(copy.spring, saved, size - 1));
    assert_int_equal(lope_spring_restore(other.spring, saved, size), LOPE_ERROR_DATA);
    assert_ok(lope_spring_restore(copy.spring, saved, size));

    const lope_spring_input bad[] = {at(NAN, 0, 0), at(0, 0, INFINITY), {0}}, good = at(0, 0, 0);
    for (int32_t i = 0; i < 3; i++)
        assert_refused(lope_spring_update(copy.spring, &bad[i], 0.1f, copy.pose));
    assert_refused(lope_spring_update(copy.spring, &good, -1, copy.pose));
    assert_refused(lope_spring_update(copy.spring, &good, 0.1f, other.pose));
    for (int32_t i = 30; i < 90; i++)
        assert_small(exact_distance(step(&t, swerve(i / 60.0, 0), 1 / 60.0),
                                    step(&copy, swerve(i / 60.0, 0), 1 / 60.0)),
                     0);
    destroy_tail(&t);
    destroy_tail(&copy);
    destroy_tail(&other);
}

static void only_creating_allocates_and_it_can_fail(void **state)
{
    (void)state;
    tail t = plan_tail(4, 1);
    tally count = {0};
    const lope_allocator allocator = tally_allocator(&count);
    t.def.allocator = &allocator;
    for (int32_t fail_at = 1; !t.spring; fail_at++) {
        assert_int_equal(count.live, 0);
        count = (tally){.fail_at = fail_at};
        const lope_status status = lope_spring_create(&t.def, &t.spring, NULL);
        assert_int_equal(status, count.requests < fail_at ? LOPE_OK : LOPE_ERROR_MEMORY);
    }
    count.requests = 0;
    stand(&t, 0);
    destroy_tail(&t);
    assert_true(count.requests == 0 && count.live == 0);
}

static void bad_defs_say_what_is_wrong(void **state)
{
    (void)state;
    tail t = plan_tail(4, 1);
    lope_spring_def bad[] = {t.def, t.def, t.def, t.def};
    const char *const messages[] = {"hangs from", "hangs from", "frequency", "set `tip`"};
    bad[0].last = 0;
    bad[1].first = LOPE_NONE;
    bad[2].frequency = 0;
    bad[3].last = 1;
    for (int32_t i = 0; i < 4; i++) {
        lope_error error;
        assert_refused(lope_spring_create(&bad[i], &t.spring, &error));
        assert_non_null(strstr(error.message, messages[i]));
    }
    destroy_tail(&t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_step_of_any_length_solves_the_spring_equation),
        cmocka_unit_test(frame_rates_and_far_places_agree),
        cmocka_unit_test(a_hitch_lands_where_small_steps_do),
        cmocka_unit_test(any_chain_trails_behind_alike),
        cmocka_unit_test(the_animation_alone_swings_a_chain),
        cmocka_unit_test(steady_travel_leaves_only_the_sag_of_gravity),
        cmocka_unit_test(no_joint_passes_its_limit_whatever_the_input),
        cmocka_unit_test(teleports_and_empty_steps_do_not_disturb_the_swing),
        cmocka_unit_test(restored_state_replays_bit_for_bit),
        cmocka_unit_test(only_creating_allocates_and_it_can_fail),
        cmocka_unit_test(bad_defs_say_what_is_wrong),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
