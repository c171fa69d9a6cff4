/* The rider's inputs, queries, time and memory. */
#include <stdlib.h>

#include "support/made_up.h"
#include "support/pair_io.h"
#include "support/testing.h"

static pair mount_usual(void)
{
    return pair_mount("builtin:horse", "builtin:human", NULL);
}

static void tension_and_slack_follow_their_formulas(void **state)
{
    (void)state;
    static const struct {
        float speed;
        bool target, attacking;
        float tension, slack;
    } cases[] = {{0, false, false, 0, 0.05f},      {0.4f, false, false, 0.4f, 0.03f},
                 {0, true, false, 0.25f, 0.0375f}, {0, false, true, 0.35f, 0.0325f},
                 {0.1f, true, true, 0.7f, 0.015f}, {0.9f, true, true, 1, 0.01f},
                 {7, false, false, 1, 0.01f},      {-3, true, false, 0.25f, 0.0375f},
                 {0, false, false, 0, 0.05f}};
    pair p = mount_usual();
    for (int32_t i = 0; i < LP_COUNT(cases); i++) {
        p.input.speed = cases[i].speed;
        p.input.has_target = cases[i].target;
        p.input.attacking = cases[i].attacking;
        pair_ride(&p, 0.1f);
        assert_float_equal(lope_rider_rein_tension(p.rider), cases[i].tension, 1e-6f);
        assert_float_equal(lope_rider_rein_slack(p.rider), cases[i].slack, 1e-6f);
    }
    lope_rider_input_init(&p.input, sizeof p.input);
    pair_settle(&p, LOPE_GAIT_TROT);
    assert_float_equal(lope_rider_rein_tension(p.rider), 0.4f, 0.01f);
    pair_release(&p);
}

static float sag_at(pair *p, float speed)
{
    p->input.speed = speed;
    pair_ride(p, 3);
    const float straight =
        0.5f * (pair_horse_joint(p, "bit.L").y + pair_horse_joint(p, "rein.L").y);
    const float sag = straight - pair_rein(p, LEFT, 0.5f).y;
    assert_float_equal(0.75f * (straight - pair_horse_joint(p, "rein_slack.L").y), sag, 1e-4f);
    return sag;
}

static void the_reins_show_their_slack(void **state)
{
    (void)state;
    pair p = mount_usual();
    assert_float_equal(sag_at(&p, 0), 0.05f, 0.003f);
    assert_float_equal(sag_at(&p, 1), 0.01f, 0.003f);
    pair_release(&p);
}

static float bob_at(float speed)
{
    pair p = mount_usual();
    p.input.speed = speed;
    pair_settle(&p, LOPE_GAIT_IDLE);
    float low = INFINITY, high = -INFINITY;
    for (int32_t i = 0; i < 80; i++) {
        pair_ride(&p, 0.1f);
        low = minf(low, lope_horse_bob(p.horse));
        high = maxf(high, lope_horse_bob(p.horse));
    }
    pair_release(&p);
    return high - low;
}

static void the_riders_speed_sets_the_bob(void **state)
{
    (void)state;
    assert_float_equal(bob_at(1) / bob_at(0), 1.2f, 0.03f);
}

static void an_attack_frees_the_weapon_arm(void **state)
{
    (void)state;
    pair p = mount_usual();
    const lp_limb *const arms = p.person->rig->arms;
    p.input.attacking = true;
    pair_settle(&p, LOPE_GAIT_TROT);
    for (int32_t side = RIGHT; side >= LEFT; side--) {
        p.input.weapon_side = side == LEFT ? LOPE_SIDE_LEFT : LOPE_SIDE_RIGHT;
        /* Changing hands, the reins are never carried off. */
        for (int32_t frame = 0; frame < 90; frame++) {
            pair_ride(&p, 1.0f / 60);
            assert_true(v3_distance(pair_rein(&p, LEFT, 1), pair_rein(&p, RIGHT, 1)) < 0.25f);
        }
        const vec3 holding = pair_rider_joint(&p, arms[1 - side].end);
        assert_true(pair_rider_joint(&p, arms[side].end).y >
                    pair_rider_joint(&p, arms[side].upper).y + 0.2f);
        assert_true(v3_distance(holding, pair_horse_joint(&p, "rein.L")) < 0.13f);
        assert_true(v3_distance(holding, pair_horse_joint(&p, "rein.R")) < 0.13f);
    }
    p.input.attacking = false;
    pair_ride(&p, 1.5f);
    assert_true(v3_distance(pair_rider_joint(&p, arms[LEFT].end), pair_horse_joint(&p, "rein.L")) <
                0.13f);
    pair_release(&p);
}

static void the_head_turns_to_a_place_in_the_world(void **state)
{
    (void)state;
    pair p = mount_usual();
    lope_horse_place(p.horse, (lope_point){1000, 5, 0}, LP_PI / 2);
    p.input.look_at = (lope_point){1030, 7.4, -40};
    p.input.look_weight = 1;
    pair_ride(&p, 2);
    assert_true(v3_distance(pair_turned(&p, p.person->rig->head, v3(0, 0, 1)), v3(0.8f, 0, 0.6f)) <
                0.1f);
    pair_release(&p);
}

static void a_rider_is_resized_only_to_suit_the_horse(void **state)
{
    (void)state;
    pair usual = mount_usual();
    assert_float_equal(lope_rider_transform(usual.rider).scale.y, 1, 1e-5f);
    pair_release(&usual);
    pair giant = pair_mount("quadrupeds/quaternius_horse.glb", "builtin:human", NULL);
    assert_float_equal(lope_rider_transform(giant.rider).scale.y / giant.size, 1, 0.2f);
    pair_release(&giant);
}

static void the_def_sets_size_seat_and_slack(void **state)
{
    (void)state;
    pair p = mount_usual();
    const int32_t saddle = lope_skeleton_find(p.steed->rig->skeleton, "saddle");
    const vec3 behind = v3(0, 0, -0.4f),
               pillion = v3_add(matrix_origin(&p.steed->posed->model[saddle]), behind);
    lope_rider_def def = pair_def(&p);
    def.scale = 0.7f;
    def.saddle = &pillion;
    def.rest_slack = 0.2f;
    lope_rider_destroy(p.rider);
    assert_int_equal(lope_rider_create(&def, &p.rider, NULL), LOPE_OK);
    pair_pose(&p);
    assert_float_equal(lope_rider_transform(p.rider).scale.y, 0.7f, 1e-5f);
    assert_true(v3_distance(pair_hips(&p), v3_add(pair_horse_joint(&p, "saddle"), behind)) < 0.08f);
    assert_float_equal(sag_at(&p, 0), 0.2f, 0.01f);
    pair_release(&p);
}

static void refuse(const lope_rider_def *def, lope_status status, const char *words)
{
    lope_rider *rider;
    lope_error error;
    assert_int_equal(lope_rider_create(def, &rider, &error), status);
    assert_null(rider);
    assert_non_null(strstr(error.message, words));
}

static void a_bad_def_is_refused_with_its_reason(void **state)
{
    (void)state;
    pair p = mount_usual();
    lope_rider_def defs[8] = {{0}};
    for (int32_t i = 1; i < LP_COUNT(defs); i++)
        defs[i] = pair_def(&p);
    defs[1].horse = NULL;
    defs[2].rig = p.steed->rig;
    defs[3].scale = NAN;
    defs[4].scale = 1e30f;
    defs[5].rest_slack = -1;
    defs[6].saddle = &(vec3){0, NAN, 0};
    defs[7].saddle = &(vec3){0, 500, 0};
    static const char *const words[] = {"_init", "a horse",    "has 4 legs", "scale",
                                        "scale", "rest_slack", "saddle",     "saddle"};
    for (int32_t i = 0; i < LP_COUNT(defs); i++)
        refuse(&defs[i], i == 2 ? LOPE_ERROR_UNSUPPORTED : LOPE_ERROR_ARGUMENT, words[i]);
    pair_release(&p);
}

static void *saved(const lope_rider *rider)
{
    void *const bytes = malloc(lope_rider_state_size(rider));
    assert_int_equal(lope_rider_save(rider, bytes, lope_rider_state_size(rider)), LOPE_OK);
    return bytes;
}

static void bad_input_changes_nothing(void **state)
{
    (void)state;
    pair p = mount_usual();
    void *const before = saved(p.rider);
    lope_rider_input inputs[] = {{0}, p.input, p.input, p.input, p.input};
    inputs[1].speed = NAN;
    inputs[2].look_at.z = INFINITY;
    inputs[3].look_weight = NAN;
    inputs[4].weapon_side = LOPE_SIDE_CENTRE;
    for (int32_t i = 0; i < LP_COUNT(inputs); i++)
        assert_int_equal(lope_rider_update(p.rider, &inputs[i], 0.1f), LOPE_ERROR_ARGUMENT);
    assert_int_equal(lope_rider_update(p.rider, NULL, -1), LOPE_ERROR_ARGUMENT);
    assert_int_equal(lope_rider_update(p.rider, NULL, NAN), LOPE_ERROR_ARGUMENT);
    void *const after = saved(p.rider);
    assert_memory_equal(before, after, lope_rider_state_size(p.rider));
    lope_pose *const own = p.person->posed->pose, *const horses = p.steed->posed->pose;
    assert_int_equal(lope_rider_pose(p.rider, horses, NULL), LOPE_ERROR_ARGUMENT);
    assert_int_equal(lope_rider_pose(p.rider, own, own), LOPE_ERROR_ARGUMENT);
    assert_int_equal(lope_rider_pose(p.rider, own, NULL), LOPE_OK);
    free(before);
    free(after);
    pair_release(&p);
}

static void wild_riding_stays_finite(void **state)
{
    (void)state;
    static const float steps[] = {0, 1e-30f, 1e-5f, 0.016f, 0.016f, 0.1f, 0.1f, 2};
    static const float scales[] = {0.02f, 0.4f, 1, 3, 20};
    dice d = {4};
    pair p = mount_usual();
    for (int32_t i = 0; i < 600; i++) {
        if (i % 120 == 0) {
            lope_rider_def def = pair_def(&p);
            def.scale = scales[i / 120];
            lope_rider_destroy(p.rider);
            assert_int_equal(lope_rider_create(&def, &p.rider, NULL), LOPE_OK);
        }
        lope_horse_set_speed(p.horse, roll(&d, -1, 14));
        lope_horse_set_turn_rate(p.horse, roll(&d, -3, 3));
        lope_horse_perform(p.horse, roll_index(&d, 30), 1);
        p.input.attacking = roll_index(&d, 2);
        p.input.look_weight = roll(&d, -1, 2);
        p.input.look_at = (lope_point){roll_index(&d, 2) ? 1e300 : 0, roll(&d, -9, 9), 0};
        const float dt = steps[roll_index(&d, LP_COUNT(steps))];
        lope_horse_update(p.horse, dt);
        assert_int_equal(lope_rider_update(p.rider, &p.input, i % 97 ? dt : 1e30f), LOPE_OK);
        pair_pose(&p);
        for (const lp_posed *posed = p.steed->posed; posed;
             posed = posed == p.steed->posed ? p.person->posed : NULL)
            for (int32_t joint = 0; joint < posed->joint_count; joint++)
                assert_true(matrix_finite(&posed->model[joint]));
    }
    pair_release(&p);
}

enum {
    MOMENTS = 60
};

static void trace_at(int32_t rate, vec3 trace[MOMENTS][3])
{
    pair p = mount_usual();
    const lope_rig *const rig = p.person->rig;
    lope_horse_set_gait(p.horse, LOPE_GAIT_GALLOP);
    for (int32_t moment = 0; moment < MOMENTS; moment++) {
        p.input.attacking = moment > 45;
        for (int32_t frame = 0; frame < rate / 10; frame++) {
            lope_horse_update(p.horse, 1 / (float)rate);
            lope_rider_update(p.rider, &p.input, 1 / (float)rate);
        }
        pair_pose(&p);
        const int32_t joints[] = {rig->head, rig->arms[RIGHT].end, rig->legs[LEFT].lower};
        for (int32_t i = 0; i < LP_COUNT(joints); i++)
            trace[moment][i] = pair_rider_joint(&p, joints[i]);
    }
    pair_release(&p);
}

static void the_frame_rate_does_not_matter(void **state)
{
    (void)state;
    vec3 slow[MOMENTS][3], quick[MOMENTS][3];
    trace_at(30, slow);
    trace_at(240, quick);
    for (int32_t moment = 0; moment < MOMENTS; moment++)
        for (int32_t i = 0; i < 3; i++)
            assert_float_equal(v3_distance(slow[moment][i], quick[moment][i]), 0, 0.009f);
}

static void a_restored_pair_replays_exactly(void **state)
{
    (void)state;
    pair p = mount_usual(), other = mount_usual();
    p.input.attacking = true;
    lope_horse_set_gait(p.horse, LOPE_GAIT_CANTER);
    pair_ride(&p, 2.3f);
    const size_t size = lope_rider_state_size(p.rider), horse_size = lope_horse_state_size(p.horse);
    uint8_t *const rider = saved(p.rider), *const horse = malloc(horse_size);
    assert_int_equal(lope_horse_save(p.horse, horse, horse_size), LOPE_OK);
    assert_int_equal(lope_horse_restore(other.horse, horse, horse_size), LOPE_OK);
    assert_int_equal(lope_rider_restore(other.rider, rider, size), LOPE_OK);
    p.input = other.input;
    pair_ride(&p, 0.5f);
    pair_ride(&other, 0.5f);
    void *const first = saved(p.rider), *const second = saved(other.rider);
    assert_memory_equal(first, second, size);

    assert_int_equal(lope_rider_save(p.rider, rider, size - 1), LOPE_ERROR_ARGUMENT);
    assert_int_equal(lope_rider_restore(p.rider, rider, size - 1), LOPE_ERROR_ARGUMENT);
    lope_rider_def def = pair_def(&p);
    def.scale = 0.9f;
    lope_rider_destroy(p.rider);
    assert_int_equal(lope_rider_create(&def, &p.rider, NULL), LOPE_OK);
    assert_int_equal(lope_rider_restore(p.rider, rider, size), LOPE_ERROR_DATA);
    free(first);
    free(second);
    free(rider);
    free(horse);
    pair_release(&p);
    pair_release(&other);
}

static void every_allocation_may_fail(void **state)
{
    (void)state;
    pair p = mount_usual();
    lope_status status = LOPE_ERROR_MEMORY;
    for (int32_t failing = 1; status != LOPE_OK; failing++) {
        tally count = {.fail_at = failing};
        const lope_allocator allocator = tally_allocator(&count);
        lope_rider_def def = pair_def(&p);
        def.allocator = &allocator;
        lope_rider *rider;
        status = lope_rider_create(&def, &rider, NULL);
        assert_int_equal(status, count.requests >= failing ? LOPE_ERROR_MEMORY : LOPE_OK);
        lope_rider_destroy(rider);
        assert_int_equal(count.live, 0);
    }
    pair_release(&p);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tension_and_slack_follow_their_formulas),
        cmocka_unit_test(the_reins_show_their_slack),
        cmocka_unit_test(the_riders_speed_sets_the_bob),
        cmocka_unit_test(an_attack_frees_the_weapon_arm),
        cmocka_unit_test(the_head_turns_to_a_place_in_the_world),
        cmocka_unit_test(a_rider_is_resized_only_to_suit_the_horse),
        cmocka_unit_test(the_def_sets_size_seat_and_slack),
        cmocka_unit_test(a_bad_def_is_refused_with_its_reason),
        cmocka_unit_test(bad_input_changes_nothing),
        cmocka_unit_test(wild_riding_stays_finite),
        cmocka_unit_test(the_frame_rate_does_not_matter),
        cmocka_unit_test(a_restored_pair_replays_exactly),
        cmocka_unit_test(every_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, pair_models_release);
}
