#include <string.h>

#include <lope/skin.h>

#include "support/made_up.h"

static void check_alike(const lope_matrix *a, const lope_matrix *b, int32_t count)
{
    for (int32_t i = 0; i < count; i++)
        assert_small(exact_matrix_error(exact_matrix_from(&a[i]), exact_matrix_from(&b[i])), 1e-6);
}

static void check_one_pass(const lope_pose *pose, const lope_skin *skin, const lope_matrix *model,
                           const lope_matrix *palette, int32_t count)
{
    const int32_t slots = lope_skin_slot_count(skin);
    lope_matrix both[2][MADE_UP_JOINTS] = {0};
    assert_refused(lope_pose_to_palette(pose, skin, both[0], count - 1, both[1], slots));
    assert_refused(lope_pose_to_palette(pose, skin, both[0], count, both[1], slots - 1));
    assert_refused(lope_pose_to_palette(pose, skin, both[0], count, both[0], slots));
    assert_ok(lope_pose_to_palette(pose, skin, both[0], count, both[1], slots));
    check_alike(both[0], model, count);
    check_alike(both[1], palette, slots);
}

static void check_matrices(dice *d, int32_t count, lope_isa isa)
{
    lope_skeleton *const skeleton = made_up_skeleton(d, count, isa);
    lope_pose *const pose = made_up_pose(d, skeleton);
    lope_matrix model[MADE_UP_JOINTS + 1], binds[MADE_UP_JOINTS], palette[MADE_UP_JOINTS];
    int32_t joints[MADE_UP_JOINTS];
    model[count].rows[0][0] = 42;
    assert_refused(lope_pose_to_model(pose, model, count - 1));
    assert_ok(lope_pose_to_model(pose, model, count));
    assert_near(model[count].rows[0][0], 42, 0);
    for (int32_t joint = 0; joint < count; joint++) {
        assert_small(exact_matrix_error(exact_matrix_from(&model[joint]),
                                        exact_model(skeleton, pose, joint)),
                     5e-6);
        joints[joint] = roll_index(d, count);
        for (int32_t i = 0; i < 12; i++)
            binds[joint].rows[i / 4][i % 4] = roll(d, -1, 1);
    }

    lope_skin_def def;
    lope_skin_def_init(&def, sizeof def);
    def.skeleton = skeleton;
    def.joints = joints;
    def.inverse_binds = binds;
    def.slot_count = count;
    lope_skin *skin;
    assert_ok(lope_skin_create(&def, &skin, NULL));
    assert_refused(lope_skin_palette(skin, model, count, palette, count - 1));
    assert_ok(lope_skin_palette(skin, model, count, palette, count));
    for (int32_t slot = 0; slot < count; slot++) {
        const exact_matrix expected =
            exact_mul(exact_model(skeleton, pose, joints[slot]), exact_matrix_from(&binds[slot]));
        assert_small(exact_matrix_error(exact_matrix_from(&palette[slot]), expected), 5e-6);
    }
    check_one_pass(pose, skin, model, palette, count);
    lope_skin_destroy(skin);
    /* A prop's skin is planned in another way. */
    def.slot_count = 1;
    assert_ok(lope_skin_create(&def, &skin, NULL));
    check_one_pass(pose, skin, model, palette, count);
    lope_skin_destroy(skin);
    lope_pose_destroy(pose);
    lope_skeleton_destroy(skeleton);
}

static void matrices_and_palettes_hold_under_uneven_and_negative_scale(void **state)
{
    (void)state;
    dice d = {1};
    for (int32_t count = 1; count <= MADE_UP_JOINTS; count++) {
        check_matrices(&d, count, LOPE_ISA_BEST);
        check_matrices(&d, count, LOPE_ISA_PORTABLE);
    }
    assert_string_equal(lope_isa_name(LOPE_ISA_PORTABLE), "portable");
}

static lope_skeleton_def def_of(const int32_t parents[3])
{
    lope_skeleton_def def;
    lope_skeleton_def_init(&def, sizeof def);
    def.joint_count = 3;
    def.parents = parents;
    return def;
}

static void joints_are_found_by_name(void **state)
{
    (void)state;
    char name[] = "knee";
    const int32_t parents[] = {2, LOPE_NONE, 1};
    const char *const names[] = {NULL, name, "knee"};
    lope_skeleton_def def = def_of(parents);
    def.names = names;
    lope_skeleton *skeleton;
    assert_ok(lope_skeleton_create(&def, &skeleton, NULL));
    name[0] = 'K';
    assert_int_equal(lope_skeleton_find(skeleton, "knee"), 1);
    assert_int_equal(lope_skeleton_find(skeleton, name), LOPE_NONE);
    assert_null(lope_skeleton_name(skeleton, 0));
    assert_null(lope_skeleton_name(skeleton, 3));
    assert_int_equal(lope_skeleton_parent(skeleton, 0), 2);
    assert_int_equal(lope_skeleton_parent(skeleton, -5), LOPE_NONE);
    lope_skeleton_destroy(skeleton);
}

static void cycles_and_missing_parents_are_refused(void **state)
{
    (void)state;
    const int32_t parents[][3] = {{-1, 2, 1}, {0, 0, 0}, {-1, 0, 3}, {-2, 0, 0}};
    const char *const messages[] = {"cycle", "cycle", "parents[2]", "parents[0]"};
    for (int32_t i = 0; i < 4; i++) {
        const lope_skeleton_def def = def_of(parents[i]);
        lope_skeleton *skeleton;
        lope_error error;
        assert_int_equal(lope_skeleton_create(&def, &skeleton, &error), LOPE_ERROR_DATA);
        assert_null(skeleton);
        assert_non_null(strstr(error.message, messages[i]));
    }
}

static void setting_a_joint_normalises_and_refuses_what_is_not_finite(void **state)
{
    (void)state;
    lope_skeleton *const skeleton = made_up_chain(NULL, 2);
    lope_pose *const pose = rest_pose(skeleton);
    lope_transform local = {{1, 2, 3}, {0, 3, 0, 4}, {1, 1, 1}};
    assert_ok(lope_pose_set(pose, 1, &local));
    assert_refused(lope_pose_set(pose, 2, &local));
    local.scale.y = INFINITY;
    assert_refused(lope_pose_set(pose, 1, &local));
    assert_small(exact_transform_error(lope_pose_get(pose, 1),
                                       (lope_transform){{1, 2, 3}, {0, 0.6f, 0, 0.8f}, {1, 1, 1}}),
                 1e-6);
    lope_pose_reset(pose);
    assert_small(exact_transform_error(lope_pose_get(pose, 1), plain_offset(0, 0, 0)), 0);
    lope_pose_destroy(pose);
    lope_skeleton_destroy(skeleton);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(matrices_and_palettes_hold_under_uneven_and_negative_scale),
        cmocka_unit_test(joints_are_found_by_name),
        cmocka_unit_test(cycles_and_missing_parents_are_refused),
        cmocka_unit_test(setting_a_joint_normalises_and_refuses_what_is_not_finite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
