#include "base/trig.h"
#include "support/made_up.h"

enum {
    TRIALS = 100000
};

static void sine_and_cosine_match_libm(void **state)
{
    (void)state;
    dice d = {1};
    for (int32_t i = 0; i < TRIALS; i++) {
        const float angle = i % 2 ? roll(&d, -7, 7) : roll(&d, -1000, 1000);
        assert_near(sine(angle), sin((double)angle), 2e-7);
        assert_near(cosine(angle), cos((double)angle), 2e-7);
    }
    assert_true(sine(0) == 0 && cosine(0) == 1);
}

static void inverse_functions_match_libm(void **state)
{
    (void)state;
    dice d = {2};
    for (int32_t i = 0; i < TRIALS; i++) {
        const lope_vec3 v = roll_vec3(&d, 1);
        assert_near(arc_tangent(v.y, v.x), atan2((double)v.y, (double)v.x), 4e-7);
        assert_near(arc_cosine(v.z), acos((double)v.z), 4e-7);
        assert_near(arc_sine(v.z), asin((double)v.z), 4e-7);
    }
}

static void inverse_functions_clamp_beyond_their_domain(void **state)
{
    (void)state;
    assert_small(arc_cosine(1.001f), 0);
    assert_near(arc_cosine(-1.001f), EXACT_PI, 2e-7);
    assert_near(arc_sine(5), EXACT_PI / 2, 2e-7);
    assert_small(arc_tangent(0, 0), 0);
}

static void exponential_and_logarithm_match_libm(void **state)
{
    (void)state;
    dice d = {3};
    for (int32_t i = 0; i < TRIALS; i++) {
        const float x = roll(&d, -80, 80), grown = (float)exp((double)x), base = roll(&d, 0.1f, 9);
        assert_near(exponential(x) / exp((double)x), 1, 2e-7);
        assert_near(logarithm(grown), log((double)grown), 2e-7 * (1 + fabsf(x)));
        assert_near(power(base, 1.5f) / pow(base, 1.5), 1, 1e-6);
    }
    assert_true(exponential(0) == 1 && exponential(-INFINITY) == 0 && isfinite(exponential(1e9f)));
    assert_true(isnan(exponential(NAN)));
}

static void wrapped_angles_point_the_same_way(void **state)
{
    (void)state;
    dice d = {4};
    for (int32_t i = 0; i < TRIALS; i++) {
        const float angle = roll(&d, -1e6f, 1e6f) / (float)(1 + i);
        assert_small(wrap_angle(angle), LP_PI);
        assert_small(sin(((double)wrap_angle(angle) - angle) / 2), 2e-7);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sine_and_cosine_match_libm),
        cmocka_unit_test(inverse_functions_match_libm),
        cmocka_unit_test(inverse_functions_clamp_beyond_their_domain),
        cmocka_unit_test(exponential_and_logarithm_match_libm),
        cmocka_unit_test(wrapped_angles_point_the_same_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
