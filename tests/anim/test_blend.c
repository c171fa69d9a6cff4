#include "support/made_up.h"

enum {
    JOINTS = 13,
    MOST_LAYERS = 7
};

typedef struct blended {
    exact_vec translation, scale;
    exact_quat rotation;
    double morph;
} blended;

static blended joint_of(lope_pose *pose, int32_t joint)
{
    const lope_transform t = lope_pose_get(pose, joint);
    return (blended){exact_from(t.translation), exact_from(t.scale), exact_quat_from(t.rotation),
                     lope_pose_morphs(pose)[1]};
}

static blended weighted(blended a, double wa, blended b, double wb)
{
    const exact_vec zero = {0};
    return (blended){exact_add(exact_add(zero, a.translation, wa), b.translation, wb),
                     exact_add(exact_add(zero, a.scale, wa), b.scale, wb),
                     exact_quat_sum(a.rotation, wa, b.rotation, wb), a.morph * wa + b.morph * wb};
}

static blended added(blended base, blended delta, double weight)
{
    const blended part = weighted((blended){.scale = {1, 1, 1}, .rotation = {0, 0, 0, 1}},
                                  1 - weight, delta, weight);
    return (blended){
        exact_add(base.translation, part.translation, 1),
        {base.scale.x * part.scale.x, base.scale.y * part.scale.y, base.scale.z * part.scale.z},
        exact_quat_mul(base.rotation, part.rotation),
        base.morph + part.morph};
}

typedef struct stack {
    lope_layer layers[MOST_LAYERS];
    lope_pose *poses[MOST_LAYERS], *rest;
    lope_mask *masks[MOST_LAYERS];
    double weights[MOST_LAYERS][JOINTS];
    int32_t count;
} stack;

static blended expected_blend(const stack *s, int32_t joint)
{
    blended sum = {.morph = 0};
    double total = 0;
    for (int32_t i = 0; i < s->count; i++) {
        const double weight = s->layers[i].mode == LOPE_LAYER_MIX ? s->weights[i][joint] : 0;
        sum = weighted(sum, 1, joint_of(s->poses[i], joint), weight);
        total += weight;
    }
    sum = weighted(sum, 1 / fmax(total, 1), joint_of(s->rest, joint), fmax(1 - total, 0));
    sum.rotation = exact_quat_unit(sum.rotation);
    for (int32_t i = 0; i < s->count; i++) {
        const double weight = s->weights[i][joint], share = fmin(weight, 1);
        if (s->layers[i].mode == LOPE_LAYER_OVERRIDE)
            sum = weighted(sum, 1 - share, joint_of(s->poses[i], joint), share);
        if (s->layers[i].mode == LOPE_LAYER_ADD)
            sum = added(sum, joint_of(s->poses[i], joint), weight);
        sum.rotation = exact_quat_unit(sum.rotation);
    }
    return sum;
}

static void add_layer(stack *s, dice *d, const lope_skeleton *skeleton, bool plain)
{
    const int32_t i = s->count++;
    const float weight = roll_index(d, 6) ? roll(d, 0, 1.3f) : 0;
    s->poses[i] = made_up_pose(d, skeleton);
    if (!plain && roll_index(d, 2))
        assert_ok(lope_mask_create(skeleton, NULL, &s->masks[i], NULL));
    for (int32_t joint = 0; joint < JOINTS; joint++) {
        const float share = s->masks[i] ? (float)roll_index(d, 4) / 3 : 1;
        if (s->masks[i])
            assert_ok(lope_mask_set(s->masks[i], joint, share));
        s->weights[i][joint] = (double)weight * share;
    }
    s->layers[i] = (lope_layer){s->poses[i], s->masks[i], weight,
                                plain ? LOPE_LAYER_MIX : (lope_layer_mode)roll_index(d, 3)};
}

static void check_stack(dice *d, lope_isa isa, bool plain)
{
    lope_skeleton *const skeleton = made_up_skeleton(d, JOINTS, isa);
    stack s = {.rest = rest_pose(skeleton)};
    for (int32_t count = roll_index(d, MOST_LAYERS + 1); s.count < count;)
        add_layer(&s, d, skeleton, plain);
    blended expected[JOINTS];
    for (int32_t joint = 0; joint < JOINTS; joint++)
        expected[joint] = expected_blend(&s, joint);
    lope_pose *const out = s.count ? s.poses[roll_index(d, s.count)] : s.rest;
    assert_ok(lope_pose_blend(s.layers, s.count, out));
    for (int32_t joint = 0; joint < JOINTS; joint++) {
        const blended got = joint_of(out, joint);
        assert_small(exact_distance(got.translation, expected[joint].translation), 1e-5);
        assert_small(exact_distance(got.scale, expected[joint].scale), 1e-5);
        assert_small(exact_quat_error(got.rotation, expected[joint].rotation), 1e-5);
        assert_near(got.morph, expected[0].morph, 1e-5);
    }
    for (int32_t i = 0; i < s.count; i++) {
        lope_pose_destroy(s.poses[i]);
        lope_mask_destroy(s.masks[i]);
    }
    lope_pose_destroy(s.rest);
    lope_skeleton_destroy(skeleton);
}

static void any_stack_of_layers_matches_the_reference(void **state)
{
    (void)state;
    dice d = {1};
    for (int32_t trial = 0; trial < 600; trial++)
        check_stack(&d, (lope_isa)(trial % 2), trial % 3 == 0);
}

static void a_difference_added_to_its_reference_gives_the_pose_back(void **state)
{
    (void)state;
    dice d = {2};
    lope_skeleton *const skeleton = made_up_skeleton(&d, JOINTS, LOPE_ISA_BEST);
    lope_pose *const pose = made_up_pose(&d, skeleton);
    lope_pose *const reference = made_up_pose(&d, skeleton), *const out = rest_pose(skeleton);
    lope_layer layers[] = {{out, NULL, 1, LOPE_LAYER_ADD}, {reference, NULL, 1, LOPE_LAYER_MIX}};
    assert_ok(lope_pose_difference(pose, reference, out));
    assert_ok(lope_pose_blend(layers, 2, out));
    assert_small(exact_pose_error(skeleton, out, pose), 2e-6);
    assert_near(lope_pose_morphs(out)[2], lope_pose_morphs(pose)[2], 1e-6);

    /* No difference stays none under the heaviest weight. */
    const lope_transform nothing = plain_offset(0, 0, 0);
    for (int32_t joint = 0; joint < JOINTS; joint++)
        assert_ok(lope_pose_set(out, joint, &nothing));
    layers[0].weight = 1e9f;
    assert_ok(lope_pose_blend(layers, 2, out));
    assert_small(exact_pose_error(skeleton, out, reference), 2e-6);
    lope_pose_destroy(pose);
    lope_pose_destroy(reference);
    lope_pose_destroy(out);
    lope_skeleton_destroy(skeleton);
}

static void a_branch_mask_covers_a_joint_and_all_below(void **state)
{
    (void)state;
    dice d = {3};
    lope_skeleton *const skeleton = made_up_chain(NULL, JOINTS);
    lope_pose *const pose = made_up_pose(&d, skeleton), *const out = rest_pose(skeleton);
    lope_mask *mask;
    assert_ok(lope_mask_create(skeleton, NULL, &mask, NULL));
    assert_ok(lope_mask_set_branch(mask, 3, 1));
    assert_ok(lope_mask_set_branch(mask, 10, 0));
    assert_refused(lope_mask_set_branch(mask, JOINTS, 1));
    assert_refused(lope_mask_set(mask, 0, NAN));
    assert_ok(lope_pose_blend(&(lope_layer){pose, mask, 1, LOPE_LAYER_OVERRIDE}, 1, out));
    for (int32_t joint = 0; joint < JOINTS; joint++) {
        const lope_transform expected =
            joint >= 3 && joint < 10 ? lope_pose_get(pose, joint) : plain_offset(0, 0, 0);
        assert_small(exact_transform_error(lope_pose_get(out, joint), expected), 2e-6);
    }
    lope_mask_destroy(mask);
    lope_pose_destroy(pose);
    lope_pose_destroy(out);
    lope_skeleton_destroy(skeleton);
}

static void bad_layers_are_refused(void **state)
{
    (void)state;
    lope_skeleton *const skeleton = made_up_chain(NULL, 2), *const other = made_up_chain(NULL, 2);
    lope_pose *const pose = rest_pose(skeleton), *const foreign = rest_pose(other);
    const lope_layer bad[] = {{foreign, NULL, 1, LOPE_LAYER_MIX},
                              {NULL, NULL, 1, LOPE_LAYER_MIX},
                              {pose, NULL, -1, LOPE_LAYER_MIX},
                              {pose, NULL, NAN, LOPE_LAYER_MIX},
                              {pose, NULL, 1, (lope_layer_mode)3}};
    for (size_t i = 0; i < sizeof bad / sizeof bad[0]; i++)
        assert_refused(lope_pose_blend(&bad[i], 1, pose));
    assert_refused(lope_pose_difference(pose, foreign, pose));
    assert_refused(lope_pose_copy(foreign, pose));
    lope_pose_destroy(pose);
    lope_pose_destroy(foreign);
    lope_skeleton_destroy(skeleton);
    lope_skeleton_destroy(other);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_stack_of_layers_matches_the_reference),
        cmocka_unit_test(a_difference_added_to_its_reference_gives_the_pose_back),
        cmocka_unit_test(a_branch_mask_covers_a_joint_and_all_below),
        cmocka_unit_test(bad_layers_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
