/* Holds and sockets on figures made in code. */
#include <lope/hold.h>

#include "anim/joints.h"
#include "motion/figure_parts.h"
#include "support/made_up.h"

static const bone_row HANDLESS_ARMS[] = {
    {"upper_arm.*", "chest", {.18f, 1.44f, 0}, {.42f, 1.44f, 0}, .05f},
    {"forearm.*", "upper_arm.*", {.46f, 1.44f, -.01f}, {.78f, 1.44f, 0}, .04f},
    {0}};
static const bone_row STIFF_ARMS[] = {
    {"upper_arm.*", "chest", {.18f, 1.44f, 0}, {.75f, 1.44f, 0}, .05f}, {0}};
static const bone_row LEGS_ON_SPINE[] = {
    {"thigh.*", "spine", {.09f, .92f, 0}, {.09f, .55f, 0}, .07f},
    {"shin.*", "thigh.*", {.09f, .5f, .01f}, {.09f, .14f, 0}, .05f},
    {"foot.*", "shin.*", {.09f, .09f, -.02f}, {.09f, .03f, .08f}, .04f},
    {0}};

static figure body;
static lope_holder *holder;
static lope_pose *pose;

static int release(void **state)
{
    (void)state;
    lope_holder_destroy(holder);
    lope_pose_destroy(pose);
    holder = NULL;
    pose = NULL;
    figure_end(&body);
    return 0;
}

static void assemble(const bone_row *legs, const bone_row *arms, const bone_row *extras)
{
    release(NULL);
    figure_begin(&body);
    figure_add(&body, TRUNK);
    figure_add(&body, legs);
    figure_add(&body, arms);
    figure_add(&body, extras);
}

static void finish(void)
{
    assert_ok(figure_analyse(&body));
    assert_ok(lope_holder_create(body.rig, NULL, &holder, NULL));
    pose = rest_pose(body.skeleton);
}

static void build(const bone_row *arms, const bone_row *extras)
{
    assemble(LEGS, arms, extras);
    finish();
}

static lope_hold_def preset(lope_hold_preset which)
{
    lope_hold_def def;
    lope_hold_def_init(&def, sizeof def);
    assert_ok(lope_hold_def_preset(&def, which));
    return def;
}

static lope_matrix apply(const lope_hold_def *def)
{
    lope_matrix prop;
    assert_ok(lope_holder_apply(holder, def, pose, &prop));
    assert_true(matrix_finite(&prop));
    return prop;
}

static lope_matrix socket_of(lope_socket socket)
{
    lope_matrix matrix;
    assert_ok(lope_holder_socket(holder, pose, socket, &matrix));
    return matrix;
}

static vec3 socket_at(lope_socket socket)
{
    const lope_matrix matrix = socket_of(socket);
    return matrix_origin(&matrix);
}

static vec3 joint_at(const char *name, int32_t side)
{
    return exact_round(
        exact_origin(exact_model(body.skeleton, pose, figure_find(&body, name, side))));
}

static void turn(const char *name, quat rotation)
{
    lope_transform local = lope_pose_get(pose, figure_find(&body, name, LEFT));
    local.rotation = rotation;
    assert_ok(lope_pose_set(pose, figure_find(&body, name, LEFT), &local));
}

static lope_matrix grip_on(const lope_matrix *prop, const lope_grip *grip)
{
    const lope_matrix local = lp_matrix_compose(&(lope_transform){
        v3_scale(grip->position, lope_holder_reach(holder)), grip->rotation, v3(1, 1, 1)});
    return lp_matrix_mul(prop, &local);
}

static double matrix_gap(lope_matrix a, lope_matrix b)
{
    return exact_matrix_error(exact_matrix_from(&a), exact_matrix_from(&b));
}

static void expect_hands_on(const lope_hold_def *def, const lope_matrix *prop)
{
    if (def->left.weight == 1)
        assert_small(matrix_gap(socket_of(LOPE_SOCKET_LEFT_HAND), grip_on(prop, &def->left)), 1e-3);
    if (def->right.weight == 1)
        assert_small(matrix_gap(socket_of(LOPE_SOCKET_RIGHT_HAND), grip_on(prop, &def->right)),
                     1e-3);
}

static void hands_meet_their_grips_from_any_pose(void **state)
{
    (void)state;
    const bone_row *const arms[] = {T_ARMS, HANGING_ARMS, APE_ARMS};
    dice d = {3};
    for (int32_t round = 0; round < 48; round++) {
        build(arms[round % 3], round % 3 == 0 ? FINGERS : NULL);
        turn("spine", quat_about(v3_unit(roll_vec3(&d, 1)), 0.4f));
        turn("upper_arm.*", roll_quat(&d));
        turn("forearm.*", roll_quat(&d));
        const lope_hold_def def = preset((lope_hold_preset)(round % 4));
        const lope_matrix prop = apply(&def);
        expect_hands_on(&def, &prop);
    }
}

static void elbows_hang_low_and_outside(void **state)
{
    (void)state;
    for (lope_hold_preset which = 0; which <= LOPE_HOLD_BOX; which++) {
        build(T_ARMS, NULL);
        const lope_hold_def def = preset(which);
        apply(&def);
        const int32_t side = which == LOPE_HOLD_TORCH ? LEFT : RIGHT;
        const vec3 shoulder = joint_at("upper_arm.*", side), elbow = joint_at("forearm.*", side);
        assert_true(elbow.y < shoulder.y - 0.15f);
        assert_true(fabsf(elbow.x) > fabsf(shoulder.x));
    }
}

static void a_prop_out_of_reach_is_drawn_in(void **state)
{
    (void)state;
    build(T_ARMS, NULL);
    lope_hold_def def = preset(LOPE_HOLD_RIFLE);
    def.position.z = 3;
    const lope_matrix prop = apply(&def);
    expect_hands_on(&def, &prop);
    assert_near(matrix_origin(&prop).z, 0.4, 0.15);
}

static void the_chest_carries_the_prop_unless_it_is_steadied(void **state)
{
    (void)state;
    build(T_ARMS, NULL);
    turn("chest", quat_about_y(0.3f));
    lope_hold_def def = preset(LOPE_HOLD_RIFLE);
    for (int32_t steady = 0; steady <= 1; steady++) {
        def.steady = (float)steady;
        const lope_matrix prop = apply(&def);
        assert_near(matrix_column(&prop, 2).x, steady ? 0 : sin(0.3), 1e-4);
    }
}

static void weight_ramps_smoothly_with_the_prop_in_hand(void **state)
{
    (void)state;
    build(T_ARMS, FINGERS);
    lope_pose *rest = rest_pose(body.skeleton);
    lope_hold_def def = preset(LOPE_HOLD_RIFLE);
    vec3 before = socket_at(LOPE_SOCKET_RIGHT_HAND);
    for (int32_t percent = 0; percent <= 100; percent++) {
        lope_pose_reset(pose);
        def.weight = (float)percent / 100;
        const lope_matrix prop = apply(&def);
        if (percent == 0)
            assert_small(exact_pose_error(body.skeleton, pose, rest), 0);
        if (percent <= 80)
            assert_small(matrix_gap(socket_of(LOPE_SOCKET_RIGHT_HAND), grip_on(&prop, &def.right)),
                         1e-4);
        assert_small(v3_distance(matrix_origin(&prop), before), 0.02);
        before = matrix_origin(&prop);
    }
    lope_pose_destroy(rest);
}

static bool moved(const char *name, int32_t side)
{
    return quat_angle(lope_pose_get(pose, figure_find(&body, name, side)).rotation) > 0;
}

static void only_the_gripping_and_unmasked_arm_moves(void **state)
{
    (void)state;
    build(T_ARMS, FINGERS);
    lope_hold_def def = preset(LOPE_HOLD_SWORD);
    apply(&def);
    assert_true(moved("upper_arm.*", RIGHT) && moved("index1.*", RIGHT));
    assert_false(moved("upper_arm.*", LEFT) || moved("index1.*", LEFT) || moved("chest", LEFT));

    lope_mask *mask;
    assert_ok(lope_mask_create(body.skeleton, NULL, &mask, NULL));
    assert_ok(lope_mask_set_region(mask, body.rig, LOPE_REGION_LEFT_ARM, 1));
    lope_pose_reset(pose);
    def = preset(LOPE_HOLD_BOX);
    def.mask = mask;
    apply(&def);
    assert_true(moved("forearm.*", LEFT));
    assert_false(moved("forearm.*", RIGHT));
    lope_mask_destroy(mask);
}

static void fingers_close_toward_the_palm(void **state)
{
    (void)state;
    build(T_ARMS, FINGERS);
    lope_hold_def def = preset(LOPE_HOLD_BOX);
    def.left.curl = def.right.curl = 0;
    apply(&def);
    const float open[] = {joint_at("index2.*", LEFT).x, joint_at("index2.*", RIGHT).x};
    def.left.curl = def.right.curl = 1;
    apply(&def);
    assert_true(joint_at("index2.*", LEFT).x < open[LEFT] - 0.02f);
    assert_true(joint_at("index2.*", RIGHT).x > open[RIGHT] + 0.02f);
    assert_true(joint_at("thumb2.*", LEFT).y > joint_at("pinky1.*", LEFT).y + 0.03f);
}

static void sockets_lie_on_the_body_in_its_own_axes(void **state)
{
    (void)state;
    build(T_ARMS, NULL);
    assert_near(socket_at(LOPE_SOCKET_HEAD).y, 1.78, 0.001);
    assert_near(socket_at(LOPE_SOCKET_BACK).z, -0.13, 0.011);
    assert_near(socket_at(LOPE_SOCKET_LEFT_HIP).x, 0.145, 0.016);
    assert_near(socket_at(LOPE_SOCKET_RIGHT_HIP).x, -0.145, 0.016);
    const lope_matrix hand = socket_of(LOPE_SOCKET_RIGHT_HAND);
    assert_near(matrix_origin(&hand).x, -0.775, 0.01);
    assert_near(matrix_column(&hand, 2).x, -1, 0.01);
    assert_near(matrix_column(&hand, 1).z, 1, 0.01);
    turn("head", quat_about_y(1));
    const lope_matrix hat = socket_of(LOPE_SOCKET_HEAD);
    assert_near(matrix_column(&hat, 2).x, sin(1), 1e-5);
}

static void a_model_turned_and_in_centimetres_holds_alike(void **state)
{
    (void)state;
    const lope_hold_def def = preset(LOPE_HOLD_RIFLE);
    build(T_ARMS, FINGERS);
    const lope_matrix plain = apply(&def), back = socket_of(LOPE_SOCKET_BACK);
    const vec3 elbow = joint_at("forearm.*", LEFT);

    assemble(LEGS, T_ARMS, FINGERS);
    body.placing = (lope_transform){{30, 0, -20}, quat_about_y(LP_PI), {100, 100, 100}};
    body.def.unit = 0.01f;
    finish();
    const lope_matrix placing = lp_matrix_compose(&body.placing);
    assert_small(matrix_gap(apply(&def), lp_matrix_mul(&placing, &plain)), 0.05);
    assert_small(matrix_gap(socket_of(LOPE_SOCKET_BACK), lp_matrix_mul(&placing, &back)), 0.05);
    assert_small(v3_distance(joint_at("forearm.*", LEFT), matrix_point(&placing, elbow)), 0.05);
}

static void mirrored_and_fleshless_figures_hold(void **state)
{
    (void)state;
    const lope_hold_def def = preset(LOPE_HOLD_RIFLE);
    for (int32_t bare = 0; bare <= 1; bare++) {
        assemble(LEGS, T_ARMS, FINGERS);
        body.bare = bare;
        body.naming = bare ? NAMED : NAMELESS;
        body.placing.scale.x = bare ? 1 : -1;
        finish();
        const lope_matrix prop = apply(&def);
        expect_hands_on(&def, &prop);
        assert_true(matrix_origin(&prop).x < 0 && matrix_origin(&prop).z > 0.15f);
    }
}

static void arms_that_lack_joints_still_carry_the_prop(void **state)
{
    (void)state;
    const lope_hold_def def = preset(LOPE_HOLD_SWORD);
    const bone_row *const arms[] = {HANDLESS_ARMS, STIFF_ARMS};
    for (int32_t i = 0; i < LP_COUNT(arms); i++) {
        build(arms[i], NULL);
        const lope_matrix prop = apply(&def);
        const vec3 fist = socket_at(LOPE_SOCKET_RIGHT_HAND);
        assert_small(v3_distance(fist, matrix_origin(&prop)), 1e-4);
        assert_true(fist.y < 1.2f && fist.z > 0.2f);
        assert_near(matrix_column(&prop, 1).y, quat_rotate(def.rotation, v3(0, 1, 0)).y, 1e-4);
    }
    build(NULL, NULL);
    const lope_matrix prop = apply(&def);
    assert_true(matrix_origin(&prop).z > 0.2f);
}

static void the_upper_body_never_includes_a_leg(void **state)
{
    (void)state;
    const bone_row *const legs[] = {LEGS, LEGS_ON_SPINE, DETACHED_LEGS};
    for (int32_t i = 0; i < LP_COUNT(legs); i++) {
        assemble(legs[i], T_ARMS, NULL);
        finish();
        lope_mask *mask;
        assert_ok(lope_mask_create(body.skeleton, NULL, &mask, NULL));
        assert_ok(lope_mask_set_region(mask, body.rig, LOPE_REGION_UPPER_BODY, 1));
        assert_ok(lope_mask_set_region(mask, body.rig, LOPE_REGION_RIGHT_ARM, 0.5f));
        const struct {
            const char *name;
            int32_t side;
            float weight;
        } expected[] = {{"pelvis", LEFT, 0},        {"spine", LEFT, legs[i] != LEGS_ON_SPINE},
                        {"foot.*", LEFT, 0},        {"chest", LEFT, 1},
                        {"head", LEFT, 1},          {"hand.*", LEFT, 1},
                        {"clavicle.*", RIGHT, .5f}, {"hand.*", RIGHT, .5f}};
        for (int32_t e = 0; e < LP_COUNT(expected); e++)
            assert_near(mask->weights[figure_find(&body, expected[e].name, expected[e].side)],
                        expected[e].weight, 0);
        assert_refused(lope_mask_set_region(mask, body.rig, (lope_region)3, 1));
        assert_refused(lope_mask_set_region(mask, body.rig, LOPE_REGION_LEFT_ARM, NAN));
        lope_mask_destroy(mask);
    }
}

static void bad_calls_change_nothing(void **state)
{
    (void)state;
    build(T_ARMS, NULL);
    lope_hold_def def;
    float *const fields[] = {&def.position.y,      &def.rotation.w, &def.left.position.x,
                             &def.left.rotation.x, &def.right.curl, &def.right.weight,
                             &def.steady,          &def.weight};
    for (int32_t i = 0; i < 2 * LP_COUNT(fields); i++) {
        def = preset(LOPE_HOLD_BOX);
        *fields[i / 2] = i % 2 ? NAN : INFINITY;
        assert_refused(lope_holder_apply(holder, &def, pose, NULL));
    }
    assert_false(moved("upper_arm.*", LEFT));
    def = preset(LOPE_HOLD_BOX);
    assert_refused(lope_hold_def_preset(&def, (lope_hold_preset)4));
    assert_refused(lope_holder_apply(holder, &(lope_hold_def){0}, pose, NULL));
    lope_matrix matrix;
    assert_refused(lope_holder_socket(holder, pose, (lope_socket)6, &matrix));

    dice d = {1};
    lope_skeleton *other = made_up_skeleton(&d, 3, LOPE_ISA_BEST);
    lope_pose *foreign = rest_pose(other);
    assert_refused(lope_holder_apply(holder, &def, foreign, NULL));
    assert_refused(lope_holder_socket(holder, foreign, LOPE_SOCKET_BACK, &matrix));
    lope_pose_destroy(foreign);
    lope_skeleton_destroy(other);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hands_meet_their_grips_from_any_pose),
        cmocka_unit_test(elbows_hang_low_and_outside),
        cmocka_unit_test(a_prop_out_of_reach_is_drawn_in),
        cmocka_unit_test(the_chest_carries_the_prop_unless_it_is_steadied),
        cmocka_unit_test(weight_ramps_smoothly_with_the_prop_in_hand),
        cmocka_unit_test(only_the_gripping_and_unmasked_arm_moves),
        cmocka_unit_test(fingers_close_toward_the_palm),
        cmocka_unit_test(sockets_lie_on_the_body_in_its_own_axes),
        cmocka_unit_test(a_model_turned_and_in_centimetres_holds_alike),
        cmocka_unit_test(mirrored_and_fleshless_figures_hold),
        cmocka_unit_test(arms_that_lack_joints_still_carry_the_prop),
        cmocka_unit_test(the_upper_body_never_includes_a_leg),
        cmocka_unit_test(bad_calls_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, release);
}
