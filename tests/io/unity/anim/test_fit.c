/* Unity's curves, and the glTF keys that stand for them. */
#include "anim/track.h"
#include "base/quaternion.h"
#include "io/unity/anim/fit.h"
#include "io/unity/anim/write_keys.h"
#include "support/testing.h"

enum {
    KEYS = 6,
    ROUNDS = 40,
    SAMPLES = 300
};

static int make_arena(void **state)
{
    *state = lp_owner_create(NULL, sizeof(lp_arena));
    return *state ? 0 : 1;
}

static int release_arena(void **state)
{
    lp_owner_destroy(*state);
    return 0;
}

static float between(uint32_t *seed, float low, float high)
{
    *seed = *seed * 1664525U + 1013904223U;
    return lerpf(low, high, (float)(*seed >> 8) / (float)(1 << 24));
}

static lp_curve clamping(lp_curve_key *keys, int32_t count)
{
    return (lp_curve){keys, count, CURVE_CLAMP, CURVE_CLAMP};
}

/* Each has its own times. `wild` adds weights, and steps of both signs. */
static lp_curve random_curve(lp_arena *arena, uint32_t *seed, float size, bool wild)
{
    lp_curve_key *const keys = LP_NEW(arena, lp_curve_key, KEYS);
    float time = between(seed, -0.3F, 0.3F);
    for (int32_t i = 0; i < KEYS; i++) {
        keys[i].time = time;
        keys[i].value = between(seed, -size, size);
        keys[i].in_slope = between(seed, -3 * size, 3 * size);
        keys[i].out_slope = between(seed, -3 * size, 3 * size);
        keys[i].in_weight = between(seed, 0.1F, 0.6F);
        keys[i].out_weight = between(seed, 0.1F, 0.6F);
        keys[i].weighted = wild ? (uint8_t)between(seed, 0, 4) : 0;
        if (wild && between(seed, 0, 1) < 0.2F)
            keys[i].out_slope = copysignf(INFINITY, keys[i].out_slope);
        time += between(seed, 0.1F, 0.7F);
    }
    return clamping(keys, KEYS);
}

static lope_track fitted(lp_arena *arena, lp_curve_set set, float stop, lope_path path)
{
    lp_sampler keys;
    assert_int_equal(lp_curves_fit(&set, 0, stop, arena, &keys, NULL), LOPE_OK);
    assert_true(keys.times[0] == 0 && keys.times[keys.key_count - 1] == stop);
    for (int32_t i = 1; i < keys.key_count; i++)
        assert_true(keys.times[i] > keys.times[i - 1]);
    return (lope_track){keys.times, keys.values, keys.key_count, 0, path, keys.interpolation};
}

static double at(const lp_curve *curve, float time)
{
    return lp_curve_at(curve, time, SIDE_AFTER).value;
}

/* A jump takes 10 microseconds in glTF. */
static bool just_before_key(const lp_curve *curves, float time)
{
    for (int32_t i = 0; i < 3 * KEYS; i++) {
        const float ahead = curves[i / KEYS].keys[i % KEYS].time - time;
        if (ahead > 0 && ahead < 2e-5F)
            return true;
    }
    return false;
}

static float angle_between(quat a, quat b)
{
    const quat gap = quat_add(quat_near(a, b), quat_scale(b, -1));
    return 2 * sqrtf(quat_dot(gap, gap));
}

static void segments_have_unitys_values(void **state)
{
    (void)state;
    lp_curve_key keys[] = {{.time = 1, .value = 2, .out_slope = 4}, {.time = 3, .value = 6}};
    const lp_curve curve = clamping(keys, 2);
    assert_float_equal(at(&curve, 0), 2, 0);
    assert_float_equal(at(&curve, 2), 5, 1e-6); /* The mean, and an eighth of slope times span. */
    assert_float_equal(at(&curve, 9), 6, 0);
    /* Through (0, 2), (0.6, 6.8), (2/3, 6) and (1, 6), whose middle is (0.6, 5.8). */
    keys[0].weighted = WEIGHTED_OUT;
    keys[0].out_weight = 0.6F;
    assert_float_equal(at(&curve, 2.2F), 5.8, 1e-5);
    keys[1].in_slope = -INFINITY;
    assert_float_equal(at(&curve, 1.1F), 6, 0);
    keys[0].out_slope = INFINITY;
    assert_float_equal(at(&curve, 2.9F), 2, 0);
}

static void ends_repeat_and_ping_pong(void **state)
{
    lp_curve_key keys[] = {{.time = 1, .value = 0}, {.time = 2, .value = 1}};
    lp_curve curve = {keys, 2, CURVE_REPEAT, CURVE_PING_PONG};
    lp_curve_straighten(&curve);
    lp_curve endless = curve;
    assert_int_equal(lp_curve_unroll(&curve, 0, 4, *state, NULL), LOPE_OK);
    assert_float_equal(at(&curve, 0.25F), 0.25, 1e-6);
    assert_float_equal(at(&curve, 2.25F), 0.75, 1e-6);
    assert_float_equal(at(&curve, 3.25F), 0.25, 1e-6);
    assert_int_equal(lp_curve_unroll(&endless, 0, 1e7F, *state, NULL), LOPE_ERROR_DATA);
}

static void positions_are_exact_or_within_tolerance(void **state)
{
    uint32_t seed = 1;
    for (int32_t round = 0; round < ROUNDS; round++) {
        const bool wild = round % 2;
        lp_curve curves[3];
        for (int32_t i = 0; i < 3; i++)
            curves[i] = random_curve(*state, &seed, 1, wild);
        const lope_track track = fitted(*state, (lp_curve_set){CURVES_POSITION, curves, 3, 0, NULL},
                                        2, LOPE_PATH_TRANSLATION);
        assert_int_equal(track.interpolation, wild ? LOPE_LINEAR : LOPE_CUBICSPLINE);
        assert_true(wild || track.key_count <= 3 * KEYS + 2);
        for (int32_t i = 0; i < SAMPLES; i++) {
            const float time = between(&seed, 0, 2);
            float got[4];
            lp_track_evaluate(&track, time, got);
            for (int32_t axis = 0; axis < 3 && !just_before_key(curves, time); axis++)
                assert_float_equal(got[axis], at(&curves[axis], time), wild ? 1e-4F : 3e-6F);
        }
    }
}

static void euler_angles_keep_their_order_and_turns(void **state)
{
    static const char *const orders[] = {"xyz", "xzy", "yzx", "yxz", "zxy", "zyx"};
    uint32_t seed = 2;
    for (int32_t order = 0; order < 6; order++) {
        lp_curve curves[3];
        for (int32_t i = 0; i < 3; i++)
            curves[i] = random_curve(*state, &seed, 400, false);
        const lope_track track = fitted(
            *state, (lp_curve_set){CURVES_EULER, curves, 3, order, NULL}, 2, LOPE_PATH_ROTATION);
        for (int32_t i = 0; i < SAMPLES; i++) {
            const float time = between(&seed, 0, 2);
            quat want = quat_identity();
            for (const char *axis = orders[order]; *axis; axis++)
                want = quat_mul(quat_about(v3(*axis == 'x', *axis == 'y', *axis == 'z'),
                                           (float)at(&curves[*axis - 'x'], time) * LP_DEGREE),
                                want);
            float got[4];
            lp_track_evaluate(&track, time, got);
            assert_true(angle_between(quat_load(got), want) < 1e-4F);
        }
    }
}

/* Every probe of the whole span would land on a whole turn. */
static void six_turns_are_not_taken_for_none(void **state)
{
    lp_curve_key still = {0}, spin[] = {{.time = 0}, {.time = 6, .value = 2160}};
    lp_curve curves[] = {clamping(&still, 1), clamping(spin, 2), clamping(&still, 1)};
    lp_curve_straighten(&curves[1]);
    const lope_track track =
        fitted(*state, (lp_curve_set){CURVES_EULER, curves, 3, 4, NULL}, 6, LOPE_PATH_ROTATION);
    float got[4];
    lp_track_evaluate(&track, 3.25F, got);
    assert_true(angle_between(quat_load(got), quat_about_y(LP_PI / 2)) < 1e-4F);
    assert_true(track.key_count < 40);
}

static void a_step_beside_a_cubic_stays_cubic(void **state)
{
    lp_curve_key step[] = {{.time = 0, .out_slope = INFINITY}, {.time = 1, .value = 5}};
    lp_curve_key ease[] = {{.time = 0}, {.time = 2, .value = 1}};
    lp_curve curves[] = {clamping(step, 2), clamping(ease, 2), clamping(step, 2)};
    const lp_curve_set set = {CURVES_SCALE, curves, 3, 0, NULL};
    const lope_track track = fitted(*state, set, 2, LOPE_PATH_SCALE);
    assert_int_equal(track.interpolation, LOPE_CUBICSPLINE);
    float got[4];
    lp_track_evaluate(&track, 0.9999F, got);
    assert_float_equal(got[0], 0, 0);
    lp_track_evaluate(&track, 1, got);
    assert_float_equal(got[0], 5, 0);
    assert_float_equal(got[1], 0.5F, 1e-6);
    curves[1] = curves[0];
    assert_int_equal(fitted(*state, set, 2, LOPE_PATH_SCALE).interpolation, LOPE_STEP);
}

static void in_betweens_hand_over_to_one_another(void **state)
{
    lp_curve_key keys[] = {{.time = 0, .value = 0}, {.time = 1, .value = 120}};
    lp_curve curves[] = {clamping(keys, 2), clamping(keys, 2)};
    lp_curve_straighten(curves);
    const lp_morph_ramp ramps[] = {{0, 40, 100, .first = true, .next_to_last = true},
                                   {40, 100, 0, .last = true}};
    lp_sampler out;
    assert_int_equal(lp_curves_fit(&(lp_curve_set){CURVES_WEIGHTS, curves, 2, 0, ramps}, 0, 1,
                                   *state, &out, NULL),
                     LOPE_OK);
    float peak = 0;
    for (const float *key = out.values; key < out.values + 2 * out.key_count; key += 2) {
        assert_float_equal(40 * key[0] + 100 * key[1], 120 * out.times[(key - out.values) / 2],
                           1e-3);
        peak = maxf(peak, key[0]);
    }
    assert_float_equal(peak, 1, 2e-4);
}

static void slerps_become_cubics_of_one_sign(void **state)
{
    uint32_t seed = 3;
    float times[KEYS];
    quat values[KEYS];
    for (int32_t i = 0; i < KEYS; i++) {
        times[i] = (float)i * 0.4F;
        float parts[4];
        for (int32_t c = 0; c < 4; c++)
            parts[c] = between(&seed, -1, 1);
        values[i] = quat_unit(quat_load(parts));
    }
    const lope_track track = {times, &values[0].x, KEYS, 0, LOPE_PATH_ROTATION, LOPE_LINEAR};
    const lp_keyframes out = lp_keys_of_track(&track, LOPE_MIRROR_X, *state);
    lp_curve curves[4];
    for (int32_t c = 0; c < 4; c++) {
        curves[c] = clamping(LP_NEW(*state, lp_curve_key, out.count), out.count);
        for (int32_t i = 0; i < out.count; i++)
            curves[c].keys[i] = (lp_curve_key){out.keys[i].time, out.keys[i].value[c],
                                               out.keys[i].in[c], .out_slope = out.keys[i].out[c]};
    }
    for (int32_t i = 0; i < SAMPLES; i++) {
        const float time = between(&seed, 0, 2);
        float want[4];
        lp_track_evaluate(&track, time, want);
        const quat got = {(float)at(&curves[0], time), (float)-at(&curves[1], time),
                          (float)-at(&curves[2], time), (float)at(&curves[3], time)};
        assert_true(angle_between(quat_unit(got), quat_load(want)) < 2e-5F);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(segments_have_unitys_values),
        cmocka_unit_test(ends_repeat_and_ping_pong),
        cmocka_unit_test(positions_are_exact_or_within_tolerance),
        cmocka_unit_test(euler_angles_keep_their_order_and_turns),
        cmocka_unit_test(six_turns_are_not_taken_for_none),
        cmocka_unit_test(a_step_beside_a_cubic_stays_cubic),
        cmocka_unit_test(in_betweens_hand_over_to_one_another),
        cmocka_unit_test(slerps_become_cubics_of_one_sign),
    };
    return cmocka_run_group_tests(tests, make_arena, release_arena);
}
