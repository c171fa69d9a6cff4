/* The controller's rules: what each order does, and what is refused. */
#include <stdlib.h>

#include "support/paddock_io.h"

static paddock p;

static int open_paddock(void **state)
{
    (void)state;
    paddock_open(&p, "builtin:horse", (world){0}, NULL);
    return 0;
}

static int close_paddock(void **state)
{
    (void)state;
    paddock_close(&p);
    return 0;
}

static void assert_pace(int32_t gait, float speed)
{
    assert_int_equal(lope_horse_gait(p.horse), gait);
    assert_float_equal(lope_horse_speed(p.horse), speed, 1e-3);
}

static void each_gait_has_its_speed(void **state)
{
    (void)state;
    static const float speeds[] = {0, 1.5f, 4, 6.5f, 10, -0.8f};
    for (int32_t gait = 0; gait < LP_COUNT(speeds); gait++) {
        assert_ok(lope_horse_set_gait(p.horse, gait));
        assert_pace(gait, speeds[gait]);
        paddock_run(&p, 4);
        const double from = lope_horse_position(p.horse).z;
        paddock_run(&p, 1);
        assert_float_equal(lope_horse_position(p.horse).z - from, speeds[gait], 0.01);
        assert_float_equal(lope_horse_current_speed(p.horse), speeds[gait], 0.01);
        assert_int_equal(lope_horse_current_gait(p.horse), gait);
    }
}

static void speeds_scale_with_the_root_of_size(void **state)
{
    (void)state;
    static paddock large;
    paddock_open(&large, SHARED_BEASTS[0], (world){0}, NULL);
    assert_ok(lope_horse_set_gait(large.horse, LOPE_GAIT_TROT));
    assert_float_equal(lope_horse_speed(large.horse), 4 * sqrt(2.972 / 1.3), 0.02);
    assert_ok(lope_horse_set_speed(large.horse, 4));
    assert_int_equal(lope_horse_gait(large.horse), LOPE_GAIT_WALK);
    paddock_close(&large);
}

static void accelerating_reselects_the_gait(void **state)
{
    (void)state;
    assert_ok(lope_horse_set_gait(p.horse, LOPE_GAIT_TROT));
    assert_ok(lope_horse_accelerate(p.horse, 2));
    assert_pace(LOPE_GAIT_CANTER, 6);
    assert_ok(lope_horse_decelerate(p.horse, 1));
    assert_pace(LOPE_GAIT_TROT, 5);
    assert_ok(lope_horse_decelerate(p.horse, 50));
    assert_pace(LOPE_GAIT_IDLE, 0);
    assert_ok(lope_horse_accelerate(p.horse, -1));
    assert_pace(LOPE_GAIT_IDLE, 0);
    assert_ok(lope_horse_accelerate(p.horse, 1e30f));
    assert_pace(LOPE_GAIT_GALLOP, 25);
    assert_ok(lope_horse_set_speed(p.horse, -5));
    assert_pace(LOPE_GAIT_BACK, -1);
    assert_ok(lope_horse_decelerate(p.horse, 0.25f));
    assert_pace(LOPE_GAIT_BACK, -0.75f);
    assert_ok(lope_horse_decelerate(p.horse, 2));
    assert_pace(LOPE_GAIT_IDLE, 0);
}

static void assert_thresholds(lope_horse *horse, const float starts[4])
{
    for (int32_t gait = LOPE_GAIT_WALK; gait <= LOPE_GAIT_GALLOP; gait++) {
        const float speeds[] = {starts[gait - 1] - 0.01f, starts[gait - 1],
                                starts[gait - 1] + 0.01f};
        const int32_t gaits[] = {gait - 1, gait == LOPE_GAIT_GALLOP ? gait - 1 : gait, gait};
        for (int32_t i = 0; i < 3; i++) {
            assert_ok(lope_horse_set_speed(horse, speeds[i]));
            assert_int_equal(lope_horse_gait(horse), gaits[i]);
        }
    }
}

static void thresholds_are_exact(void **state)
{
    (void)state;
    assert_thresholds(p.horse, (const float[]){0.5f, 3, 5.5f, 8});
    lope_horse_def def;
    lope_horse_def_init(&def, sizeof def);
    def.thresholds = LOPE_THRESHOLDS_NATURAL;
    paddock_close(&p);
    paddock_open(&p, "builtin:horse", (world){0}, &def);
    assert_thresholds(p.horse, (const float[]){0.1f, 2.1f, 5, 8});
}

static void feet_step_even_when_the_label_is_idle(void **state)
{
    (void)state;
    assert_ok(lope_horse_set_speed(p.horse, 0.3f));
    paddock_run(&p, 6);
    assert_int_equal(lope_horse_gait(p.horse), LOPE_GAIT_IDLE);
    assert_int_equal(lope_horse_current_gait(p.horse), LOPE_GAIT_WALK);
    for (int32_t hoof = 0; hoof < HOOF_COUNT; hoof++)
        assert_true(p.now.soles[hoof][0].z > 0.6f);
}

static void it_goes_up_through_the_gaits(void **state)
{
    (void)state;
    assert_ok(lope_horse_set_gait(p.horse, LOPE_GAIT_GALLOP));
    int32_t gait = LOPE_GAIT_IDLE;
    for (float speed = 0; paddock_seconds(&p) < 4; speed = lope_horse_current_speed(p.horse)) {
        paddock_step(&p);
        assert_in_range(lope_horse_current_gait(p.horse), gait, gait + 1);
        assert_true(60 * (lope_horse_current_speed(p.horse) - speed) < 4.05f);
        gait = lope_horse_current_gait(p.horse);
    }
    assert_int_equal(gait, LOPE_GAIT_GALLOP);
}

static void a_gait_keeps_to_an_unusual_pace(void **state)
{
    (void)state;
    assert_ok(lope_horse_set_pace(p.horse, LOPE_GAIT_CANTER, 4));
    paddock_run(&p, 4);
    assert_pace(LOPE_GAIT_CANTER, 4);
    assert_int_equal(lope_horse_current_gait(p.horse), LOPE_GAIT_CANTER);
    assert_int_equal(paddock_faults(&p, "collected canter"), 0);
}

static int32_t followed_at(double *z, float speed)
{
    for (int32_t frame = 0; frame < 90; frame++) {
        *z += speed / 60.0;
        assert_ok(lope_horse_follow(p.horse, (lope_point){0, 0, *z}, 0, 1.0f / 60));
    }
    assert_float_equal(lope_horse_position(p.horse).z, *z, 1e-4);
    assert_int_equal(lope_horse_current_gait(p.horse), lope_horse_gait(p.horse));
    return lope_horse_gait(p.horse);
}

static void a_measured_speed_has_hysteresis(void **state)
{
    (void)state;
    double z = 0;
    assert_int_equal(followed_at(&z, 3.3f), LOPE_GAIT_WALK);
    assert_int_equal(followed_at(&z, 3.4f), LOPE_GAIT_TROT);
    assert_int_equal(followed_at(&z, 2.7f), LOPE_GAIT_TROT);
    assert_int_equal(followed_at(&z, 2.6f), LOPE_GAIT_WALK);
    assert_int_equal(followed_at(&z, 8.3f), LOPE_GAIT_CANTER);
    assert_int_equal(followed_at(&z, 8.4f), LOPE_GAIT_GALLOP);
    assert_int_equal(followed_at(&z, -0.6f), LOPE_GAIT_BACK);
}

static void it_follows_a_host_without_slipping(void **state)
{
    (void)state;
    double x = 0, z = 0, heading = 0;
    for (int32_t frame = 0; frame < 720; frame++) {
        const double time = frame / 60.0,
                     speed = time < 10 ? 4.5 - 4.5 * cos(0.2 * EXACT_PI * time) : 0;
        heading += time < 10 ? 0.5 * sin(time) / 60 : 0;
        x += speed * sin(heading) / 60;
        z += speed * cos(heading) / 60;
        assert_ok(lope_horse_follow(p.horse, (lope_point){x, 0, z}, (float)heading, 1.0f / 60));
        paddock_look(&p);
        if (frame == 240)
            assert_ok(lope_horse_jump(p.horse, 1, 3));
    }
    assert_int_equal(paddock_faults(&p, "following"), 0);
    assert_int_equal(lope_horse_current_gait(p.horse), LOPE_GAIT_IDLE);
    assert_int_equal(lope_horse_action(p.horse), LOPE_NONE);
}

static void a_turn_changes_the_heading_by_its_yaw(void **state)
{
    (void)state;
    const vec3 middle = v3_lerp(p.now.hips, p.now.shoulders, 0.5f);
    assert_ok(lope_horse_turn(p.horse, 0.5f, 0));
    assert_ok(lope_horse_turn(p.horse, 1, 0));
    paddock_run(&p, 3.5f);
    assert_float_equal(lope_horse_heading(p.horse), 1.5, 1e-3);
    assert_true(v3_distance(v3_lerp(p.now.hips, p.now.shoulders, 0.5f), middle) < 0.15f);
    assert_ok(lope_horse_set_gait(p.horse, LOPE_GAIT_CANTER));
    assert_ok(lope_horse_turn(p.horse, -2, -0.5f));
    paddock_run(&p, 5);
    assert_float_equal(lope_horse_heading(p.horse), -0.5, 1e-3);
}

/* Degrees to the left, of the line from the horse's place on the ground to its trunk. */
static float lean(void)
{
    const lope_point at = lope_horse_position(p.horse);
    const vec3 up = v3_sub(v3_scale(v3_lerp(p.now.hips, p.now.shoulders, 0.5f), p.beast->size),
                           v3((float)at.x, 0, (float)at.z));
    const vec3 seen = v3_unyaw(up, sin_cos(lope_horse_heading(p.horse)));
    return atan2f(seen.x, seen.y) / LP_DEGREE;
}

static void it_banks_and_bends_into_a_curve(void **state)
{
    (void)state;
    assert_ok(lope_horse_set_gait(p.horse, LOPE_GAIT_TROT));
    assert_ok(lope_horse_set_turn_rate(p.horse, 0.5f));
    paddock_run(&p, 4);
    assert_float_equal(lean(), atan(4 * 0.5 / 9.81) / LP_DEGREE, 1);
    const vec3 trunk = v3_sub(p.now.shoulders, p.now.hips),
               neck = v3_sub(p.now.head, p.now.shoulders);
    assert_true(v3_cross(v3_unit(v3_flat(trunk)), v3_unit(v3_flat(neck))).y > sinf(5 * LP_DEGREE));
    assert_ok(lope_horse_set_turn_rate(p.horse, -3));
    paddock_run(&p, 2);
    assert_float_equal(lean(), -20, 1.5);
}

static void banking_is_clamped_and_ends_with_the_turn(void **state)
{
    (void)state;
    assert_ok(lope_horse_set_gait(p.horse, LOPE_GAIT_TROT));
    paddock_run(&p, 2);
    assert_ok(lope_horse_turn(p.horse, 2, 40));
    paddock_run(&p, 1.5f);
    assert_float_equal(lean(), 20, 1.5);
    paddock_run(&p, 2.5f);
    assert_float_equal(lean(), 0, 1);
}

static void a_side_step_goes_the_distance_and_crosses_in_front(void **state)
{
    (void)state;
    assert_ok(lope_horse_side_step(p.horse, LOPE_SIDE_RIGHT, 2));
    float nearest = INFINITY;
    while (paddock_seconds(&p) < 6) {
        const double before = lope_horse_position(p.horse).x;
        paddock_step(&p);
        assert_true(60 * (before - lope_horse_position(p.horse).x) < 0.6);
        for (int32_t left = 0; left < HOOF_COUNT; left += 2) {
            const vec3 gap =
                v3_sub(p.now.joints[left][LEG_POINTS - 1], p.now.joints[left + 1][LEG_POINTS - 1]);
            nearest = minf(nearest, gap.x);
            assert_true(gap.x > 0.08f || gap.z > 0.07f);
        }
    }
    assert_true(nearest < 0);
    assert_float_equal(lope_horse_position(p.horse).x, -2, 1e-3);
    assert_float_equal(lope_horse_position(p.horse).z, 0, 1e-3);
    assert_float_equal(lope_horse_heading(p.horse), 0, 1e-6);
}

static void one_action_runs_at_a_time(void **state)
{
    (void)state;
    assert_int_equal(lope_horse_action(p.horse), LOPE_NONE);
    assert_ok(lope_horse_kick(p.horse, false, 1));
    assert_int_equal(lope_horse_rear(p.horse, 1), LOPE_ERROR_BUSY);
    paddock_run(&p, 0.5f);
    assert_int_equal(lope_horse_jump(p.horse, 1, 3), LOPE_ERROR_BUSY);
    assert_int_equal(lope_horse_buck(p.horse, 1), LOPE_ERROR_BUSY);
    assert_int_equal(lope_horse_action(p.horse), LOPE_ACTION_KICK_FORE);
    paddock_finish_action(&p);
    assert_ok(lope_horse_buck(p.horse, 1));
}

static void bad_arguments_change_nothing(void **state)
{
    (void)state;
    assert_ok(lope_horse_set_gait(p.horse, LOPE_GAIT_TROT));
    paddock_run(&p, 1);
    lope_horse *h = p.horse;
    const size_t size = lope_horse_state_size(h);
    char *saved = malloc(2 * size);
    assert_ok(lope_horse_save(h, saved, size));
    const float bad[] = {NAN, INFINITY, -INFINITY};
    for (const float *x = bad; x < bad + LP_COUNT(bad); x++) {
        const lope_point here = {0, 0, 0}, nowhere = {0, *x, 0};
        const lope_status statuses[] = {lope_horse_set_speed(h, *x),
                                        lope_horse_set_pace(h, 1, *x),
                                        lope_horse_accelerate(h, *x),
                                        lope_horse_decelerate(h, *x),
                                        lope_horse_turn(h, *x, 0),
                                        lope_horse_turn(h, 1, *x),
                                        lope_horse_set_turn_rate(h, *x),
                                        lope_horse_side_step(h, LOPE_SIDE_LEFT, *x),
                                        lope_horse_rear(h, *x),
                                        lope_horse_kick(h, true, *x),
                                        lope_horse_buck(h, *x),
                                        lope_horse_jump(h, *x, 1),
                                        lope_horse_jump(h, 1, *x),
                                        lope_horse_update(h, *x),
                                        lope_horse_update(h, -1),
                                        lope_horse_place(h, nowhere, 0),
                                        lope_horse_place(h, here, *x),
                                        lope_horse_follow(h, nowhere, 0, 1),
                                        lope_horse_follow(h, here, *x, 1),
                                        lope_horse_follow(h, here, 0, *x),
                                        lope_horse_set_gait(h, -1),
                                        lope_horse_set_gait(h, 6),
                                        lope_horse_set_lead(h, 3),
                                        lope_horse_side_step(h, LOPE_SIDE_CENTRE, 1),
                                        lope_horse_perform(h, LOPE_ACTION_JUMP, 1),
                                        lope_horse_perform(h, 5, 1),
                                        lope_horse_jump(h, 1e6f, 1),
                                        lope_horse_jump(h, 1, 1e30f)};
        for (int32_t i = 0; i < LP_COUNT(statuses); i++)
            assert_int_equal(statuses[i], LOPE_ERROR_ARGUMENT);
    }
    assert_ok(lope_horse_save(h, saved + size, size));
    assert_memory_equal(saved, saved + size, size);
    free(saved);
}

static void a_biped_is_told_what_it_can_do(void **state)
{
    (void)state;
    lope_horse_def def;
    lope_horse_def_init(&def, sizeof def);
    def.rig = actor_get("builtin:human")->rig;
    lope_horse *horse;
    lope_error error;
    assert_int_equal(lope_horse_create(&def, &horse, &error), LOPE_ERROR_UNSUPPORTED);
    assert_non_null(strstr(error.message, "walk, run and jump"));
    assert_null(horse);
    actors_release(NULL);
}

#define IN_PADDOCK(test) cmocka_unit_test_setup_teardown(test, open_paddock, close_paddock)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_PADDOCK(each_gait_has_its_speed),
        cmocka_unit_test(speeds_scale_with_the_root_of_size),
        IN_PADDOCK(accelerating_reselects_the_gait),
        IN_PADDOCK(thresholds_are_exact),
        IN_PADDOCK(feet_step_even_when_the_label_is_idle),
        IN_PADDOCK(it_goes_up_through_the_gaits),
        IN_PADDOCK(a_gait_keeps_to_an_unusual_pace),
        IN_PADDOCK(a_measured_speed_has_hysteresis),
        IN_PADDOCK(it_follows_a_host_without_slipping),
        IN_PADDOCK(a_turn_changes_the_heading_by_its_yaw),
        IN_PADDOCK(it_banks_and_bends_into_a_curve),
        IN_PADDOCK(banking_is_clamped_and_ends_with_the_turn),
        IN_PADDOCK(a_side_step_goes_the_distance_and_crosses_in_front),
        IN_PADDOCK(one_action_runs_at_a_time),
        IN_PADDOCK(bad_arguments_change_nothing),
        cmocka_unit_test(a_biped_is_told_what_it_can_do)};
    return cmocka_run_group_tests(tests, NULL, beasts_release);
}
