#include "base/matrix.h"
#include "support/made_up.h"

enum {
    TRIALS = 2000
};

static double gap(const lope_matrix *got, exact_matrix expected)
{
    return exact_matrix_error(exact_matrix_from(got), expected);
}

static void products_and_inverses_match_the_reference(void **state)
{
    (void)state;
    dice d = {1};
    for (int32_t i = 0; i < TRIALS; i++) {
        const lope_transform a = roll_transform(&d), b = roll_transform(&d);
        const lope_matrix first = lp_matrix_compose(&a), second = lp_matrix_compose(&b);
        const lope_matrix product = lp_matrix_mul(&first, &second), identity = matrix_identity();
        const exact_matrix expected = exact_mul(exact_compose(a), exact_compose(b));
        assert_small(gap(&product, expected), 2e-6);
        lope_matrix inverse;
        assert_true(lp_matrix_invert(&product, &inverse));
        assert_small(gap(&identity, exact_mul(exact_matrix_from(&inverse), expected)), 2e-6);
        float columns[16];
        lp_matrix_store(&product, columns);
        assert_true(columns[13] == product.rows[1][3] && columns[15] == 1 && columns[3] == 0);
        const lope_matrix loaded = lp_matrix_load(columns);
        assert_small(gap(&loaded, exact_matrix_from(&product)), 0);
    }
}

static void decomposing_survives_mirrors_and_flattened_axes(void **state)
{
    (void)state;
    dice d = {2};
    for (int32_t i = 0; i < TRIALS; i++) {
        lope_transform transform = roll_transform(&d);
        const uint32_t flat = (uint32_t)i % 16;
        if (flat < 8)
            transform.scale = v3_mul(transform.scale, v3(!(flat & 1U), !(flat & 2U), !(flat & 4U)));
        lope_matrix m = lp_matrix_compose(&transform);
        assert_small(gap(&m, exact_compose(lp_matrix_decompose(&m))), 2e-6);
        assert_int_equal(lp_matrix_invert(&m, &m), flat == 0 || flat >= 8);
    }
}

static void quaternions_match_the_reference(void **state)
{
    (void)state;
    dice d = {3};
    for (int32_t i = 0; i < TRIALS; i++) {
        const quat a = roll_quat(&d);
        const vec3 axis = v3_unit(roll_vec3(&d, 1)), v = roll_vec3(&d, 1);
        const float angle = roll(&d, 0, i % 2 ? 3.1f : 0.05f), t = roll(&d, 0, 1);
        const quat turn = quat_about(axis, angle), b = quat_mul(turn, a);
        const exact_quat exact_turn = exact_quat_from(exact_about(exact_from(axis), angle));
        const exact_quat exact_a = exact_quat_from(a), exact_b = exact_quat_from(b);
        assert_small(exact_quat_error(exact_b, exact_quat_mul(exact_turn, exact_a)), 1e-6);
        assert_near(quat_angle(turn), angle, 1e-6);
        assert_small(exact_quat_error(exact_quat_from(quat_slerp(a, quat_scale(b, -1), t)),
                                      exact_slerp(exact_a, exact_b, t)),
                     2e-6);
        const exact_matrix m = exact_compose((lope_transform){{0, 0, 0}, a, {1, 1, 1}});
        assert_small(exact_distance(exact_from(quat_rotate(a, v)), exact_point(m, exact_from(v))),
                     1e-6);
    }
}

static void the_least_rotation_works_for_nearly_opposite_vectors(void **state)
{
    (void)state;
    dice d = {4};
    for (int32_t i = 0; i < TRIALS; i++) {
        const vec3 from = v3_unit(roll_vec3(&d, 1));
        const vec3 to = v3_unit(v3_sub(roll_vec3(&d, powf(10, (float)(1 - i % 10))), from));
        const quat turn = quat_between(from, to);
        assert_small(v3_distance(quat_rotate(turn, from), to), 2e-5);
        assert_near(quat_angle(turn), exact_angle(exact_from(from), exact_from(to)), 2e-5);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(products_and_inverses_match_the_reference),
        cmocka_unit_test(decomposing_survives_mirrors_and_flattened_axes),
        cmocka_unit_test(quaternions_match_the_reference),
        cmocka_unit_test(the_least_rotation_works_for_nearly_opposite_vectors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
