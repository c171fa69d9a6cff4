/* One hold suits real rigs, whose bones point every way. */
#include <lope/hold.h>

#include "support/actor_io.h"

static vec3 joint_at(const actor *a, int32_t side, lope_part part)
{
    return exact_round(exact_origin(exact_model(a->skeleton, a->pose, a->joints[side][part])));
}

static void expect_rifle_hold(actor *a)
{
    print_message("%s\n", a->name);
    lope_holder *holder;
    assert_ok(lope_holder_create(a->rig, NULL, &holder, NULL));
    const vec3 forward = lope_rig_forward(a->rig), left = v3_cross(v3(0, 1, 0), forward);
    lope_matrix prop, fist, back;
    assert_ok(lope_holder_socket(holder, a->pose, LOPE_SOCKET_BACK, &back));
    assert_small(v3_distance(matrix_column(&back, 0), left), 1e-4);
    assert_true(v3_dot(v3_sub(matrix_origin(&back), joint_at(a, 0, LOPE_PART_CHEST)), forward) < 0);

    lope_hold_def def;
    lope_hold_def_init(&def, sizeof def);
    assert_ok(lope_hold_def_preset(&def, LOPE_HOLD_RIFLE));
    assert_ok(lope_holder_apply(holder, &def, a->pose, &prop));
    assert_small(v3_distance(matrix_column(&prop, 2), forward), 1e-3);
    const float reach = lope_holder_reach(holder);
    for (int32_t side = 0; side < 2 && a->joints[side][LOPE_PART_FOREARM] != LOPE_NONE; side++) {
        const lope_grip *grip = side == 0 ? &def.left : &def.right;
        assert_ok(lope_holder_socket(holder, a->pose, (lope_socket)side, &fist));
        const vec3 gripped = matrix_point(&prop, v3_scale(grip->position, reach));
        assert_small(v3_distance(matrix_origin(&fist), gripped), 1e-3 * reach);
        const vec3 elbow = joint_at(a, side, LOPE_PART_FOREARM);
        assert_true(elbow.y < joint_at(a, side, LOPE_PART_UPPER_ARM).y);
        if (a->joints[side][LOPE_PART_HAND] == LOPE_NONE)
            continue;
        const vec3 forearm = v3_sub(joint_at(a, side, LOPE_PART_HAND), elbow);
        const double wrist = exact_angle(exact_from(forearm), exact_from(matrix_column(&fist, 2)));
        assert_small(wrist / LP_DEGREE, 60);
    }
    lope_holder_destroy(holder);
}

static void the_human_holds_a_rifle(void **state)
{
    (void)state;
    expect_rifle_hold(actor_get("builtin:human"));
}

static void every_sample_biped_holds_a_rifle(void **state)
{
    (void)state;
    for (const char *const *name = SHARED_BIPEDS; *name; name++)
        expect_rifle_hold(actor_get(*name));
}

static void each_failed_allocation_is_survived(void **state)
{
    (void)state;
    const actor *a = actor_get("builtin:human");
    lope_status status = LOPE_ERROR_MEMORY;
    for (int32_t failing = 1; status != LOPE_OK; failing++) {
        tally t = {.fail_at = failing};
        const lope_allocator allocator = tally_allocator(&t);
        lope_holder *holder;
        status = lope_holder_create(a->rig, &allocator, &holder, NULL);
        assert_int_equal(status, holder ? LOPE_OK : LOPE_ERROR_MEMORY);
        assert_int_equal(holder != NULL, t.requests < failing);
        lope_holder_destroy(holder);
        assert_int_equal(t.live, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_human_holds_a_rifle),
        cmocka_unit_test(every_sample_biped_holds_a_rifle),
        cmocka_unit_test(each_failed_allocation_is_survived),
    };
    return cmocka_run_group_tests(tests, NULL, actors_release);
}
