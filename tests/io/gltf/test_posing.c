/* What importers often get wrong. Every expected position is worked out by hand. */
#include "support/sketch_io.h"

#define QUARTER_ABOUT_Z "[0, 0, 0.70710678, 0.70710678]"
#define POINT(attributes)                                                                          \
    "'meshes': [{'primitives': [{'mode': 0, 'attributes': {" attributes "}}]}]"
#define ON_JOINT_0 "'JOINTS_0': {'B4': [0,0,0,0]}, 'WEIGHTS_0': {'f4': [1,0,0,0]}"
#define KEYED(path, sampler)                                                                       \
    "'animations': [{'samplers': [{" sampler "}],"                                                 \
    "'channels': [{'sampler': 0, 'target': {'node': 0, 'path': '" path "'}}]}]"

static lope_vec3 vertex_at_rest(const char *sketch)
{
    lope_asset *asset = sketch_load(sketch);
    const lope_vec3 vertex = pose_sketch(asset, LOPE_NONE, 0, 0).positions[0];
    lope_asset_destroy(asset);
    return vertex;
}

static void a_skinned_mesh_ignores_its_own_node_and_a_rigid_one_follows_it(void **state)
{
    (void)state;
    lope_asset *asset = sketch_load(
        "{'nodes': [{'translation': [0,1,0]}, {'mesh': 0, 'skin': 0, 'translation': [50,0,0]},"
        "           {'mesh': 0, 'translation': [0,0,7], 'scale': [2,2,2]}],"
        "'skins': [{'joints': [0]}]," POINT("'POSITION': {'f3': [1,0,0]}," ON_JOINT_0) "}");
    assert_vec3(pose_sketch(asset, LOPE_NONE, 0, 0).positions[0], 1, 1, 0);
    assert_vec3(pose_sketch(asset, LOPE_NONE, 0, 1).positions[0], 2, 0, 7);
    assert_int_equal(lope_asset_surface(asset, 1)->node, 2);
    assert_null(lope_asset_surface(asset, 2));
    assert_string_equal(reported.warnings, "");
    lope_asset_destroy(asset);
}

static void nodes_between_joints_count_and_may_be_mirroring_matrices(void **state)
{
    (void)state;
    /* (1,0,0), moved to (1,2,0), mirrored and stretched to (-3,2,5), turned to (-2,-3,5). */
    assert_vec3(
        vertex_at_rest(
            "{'nodes': [{'translation': [0,2,0]},"
            "  {'children': [0], 'matrix': [-3,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,5,1]},"
            "  {'children': [1], 'rotation': " QUARTER_ABOUT_Z "}, {'mesh': 0, 'skin': 0}],"
            "'skins': [{'joints': [0, 2]}]," POINT("'POSITION': {'f3': [1,0,0]}," ON_JOINT_0) "}"),
        -2, -3, 5);
}

static void the_rest_pose_need_not_be_the_bind_pose(void **state)
{
    (void)state;
    /* Bound 1 m up with the vertex 1 m along X; at rest 4 m up, with X turned upwards. */
    assert_vec3(vertex_at_rest(
                    "{'nodes': [{'translation': [0,4,0], 'rotation': " QUARTER_ABOUT_Z
                    "}, {'mesh': 0, 'skin': 0}],"
                    "'skins': [{'joints': [0], 'inverseBindMatrices': {'f16': [1,0,0,0, 0,1,0,0, "
                    "0,0,1,0, 0,-1,0,1]}}]," POINT("'POSITION': {'f3': [1,1,0]}," ON_JOINT_0) "}"),
                0, 5, 0);
}

#define SIX_JOINTS                                                                                 \
    "'nodes': [{}, {'translation': [8,0,0]}, {}, {}, {'translation': [0,8,0]},"                    \
    "{'translation': [0,0,8]}, {'mesh': 0, 'skin': 0}], 'skins': [{'joints': [0,1,2,3,4,5]}],"

static void weights_are_divided_by_their_sum(void **state)
{
    (void)state;
    assert_vec3(
        vertex_at_rest("{" SIX_JOINTS POINT("'POSITION': {'f3': [0,1,0]}, 'JOINTS_0': {'B4': "
                                            "[0,1,99,0]}, 'WEIGHTS_0': {'f4': [0.3,0.1,0,0]}") "}"),
        2, 1, 0);
    assert_says(reported.warnings, "weights-normalized");
}

static void influences_beyond_four_count(void **state)
{
    (void)state;
    assert_vec3(
        vertex_at_rest("{" SIX_JOINTS POINT(
            "'POSITION': {'f3': [0,0,0]}, 'JOINTS_0': {'B4': [0,1,2,3]}, 'JOINTS_1': {'H4': "
            "[4,5,0,0]},"
            "'WEIGHTS_0': {'f4': [0.1,0.1,0.1,0.1]}, 'WEIGHTS_1': {'B4n': [51,102,0,0]}") "}"),
        0.8, 1.6, 3.2);
    assert_string_equal(reported.warnings, "");
}

static void one_mesh_serves_several_skins(void **state)
{
    (void)state;
    lope_asset *asset = sketch_load(
        "{'nodes': [{'translation': [1,0,0]}, {'translation': [0,0,3]}, {'mesh': 0, 'skin': 1},"
        " {'mesh': 0, 'skin': 0}], 'skins': [{'joints': [0]}, {'joints': [1]}]," POINT(
            "'POSITION': {'f3': [0,1,0]}," ON_JOINT_0) "}");
    assert_vec3(pose_sketch(asset, LOPE_NONE, 0, 0).positions[0], 0, 1, 3);
    assert_vec3(pose_sketch(asset, LOPE_NONE, 0, 1).positions[0], 1, 1, 0);
    lope_asset_destroy(asset);
}

static void keys_of_opposite_sign_take_the_short_way(void **state)
{
    (void)state;
    lope_asset *asset =
        sketch_load("{'nodes': [{'children': [1]}, {'translation': [1,0,0]}]," KEYED(
            "rotation",
            "'input': {'f1': [0,3]}, 'output': {'h4n': [0,0,0,32767, 0,0,-23170,-23170]}") "}");
    assert_vec3(node_at(asset, 0, 1, 1), sqrt(3) / 2, 0.5, 0);
    lope_asset_destroy(asset);
}

static void a_channel_holds_its_ends_outside_its_own_range(void **state)
{
    (void)state;
    lope_asset *asset = sketch_load(
        "{'nodes': [{'translation': [9,9,9]}, {}], 'animations': [{'samplers': ["
        " {'input': {'f1': [1,2]}, 'output': {'f3': [1,0,0, 3,0,0]}},"
        " {'input': {'f1': [0,4]}, 'output': {'f3': [0,0,0, 0,4,0]}, 'interpolation': 'STEP'}],"
        "'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'translation'}},"
        " {'sampler': 1, 'target': {'node': 1, 'path': 'translation'}}]}]}");
    assert_near(lope_clip_duration(lope_asset_clip(asset, 0)), 4, 0);
    assert_vec3(node_at(asset, 0, 0.5f, 0), 1, 0, 0);
    assert_vec3(node_at(asset, 0, 1.5f, 0), 2, 0, 0);
    assert_vec3(node_at(asset, 0, 3, 0), 3, 0, 0);
    assert_vec3(node_at(asset, 0, 3.9f, 1), 0, 0, 0);
    assert_vec3(node_at(asset, 0, 9, 1), 0, 4, 0);
    lope_asset_destroy(asset);
}

static void keys_before_zero_are_cut_without_shifting_the_rest(void **state)
{
    (void)state;
    lope_asset *asset = sketch_load("{'nodes': [{}]," KEYED(
        "translation", "'input': {'f1': [-2,-1,3]}, 'output': {'f3': [7,0,0, 0,0,0, 4,0,0]}") "}");
    assert_vec3(node_at(asset, 0, 0, 0), 1, 0, 0);
    assert_vec3(node_at(asset, 0, 2, 0), 3, 0, 0);
    assert_says(reported.warnings, "keys-before-zero");
    lope_asset_destroy(asset);
}

static void each_node_has_its_own_morph_weights(void **state)
{
    (void)state;
    /* Half way through a 2 s span, a spline is the mean plus (out - in) / 4. */
    lope_asset *asset = sketch_load(
        "{'nodes': [{'mesh': 0}, {'mesh': 0, 'weights': [0, 3]}], 'meshes': [{'weights': [0.5, 0],"
        "'primitives': [{'attributes': {'POSITION': {'f3': [0,0,1]}},"
        " 'targets': [{'POSITION': {'f3': [2,0,0]}}, {'POSITION': {'f3': [0,1,0]}}]}]}]," KEYED(
            "weights", "'interpolation': 'CUBICSPLINE', 'input': {'f1': [0,2]},"
                       "'output': {'f1': [9,9, 0,1, 1,0,  0,2, 1,1, 9,9]}") "}");
    assert_vec3(pose_sketch(asset, LOPE_NONE, 0, 0).positions[0], 1, 0, 1);
    assert_vec3(pose_sketch(asset, 0, 1, 0).positions[0], 1.5, 0.5, 1);
    assert_vec3(pose_sketch(asset, 0, 1, 1).positions[0], 0, 3, 1);
    lope_asset_destroy(asset);
}

static void the_last_of_two_channels_wins_and_unknown_ones_still_set_the_length(void **state)
{
    (void)state;
    lope_asset *asset =
        sketch_load("{'nodes': [{}], 'animations': [{'samplers': ["
                    " {'input': {'f1': [0]}, 'output': {'f3': [1,0,0]}}, {'input': {'f1': [0]}, "
                    "'output': {'f3': [2,0,0]}},"
                    " {'input': {'f1': [5]}, 'output': {'f1': [1]}}],"
                    "'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'translation'}},"
                    " {'sampler': 1, 'target': {'node': 0, 'path': 'translation'}},"
                    " {'sampler': 2, 'target': {'path': 'pointer'}}]}]}");
    assert_vec3(node_at(asset, 0, 0, 0), 2, 0, 0);
    assert_near(lope_clip_duration(lope_asset_clip(asset, 0)), 5, 0);
    assert_says(reported.warnings, "channel-ignored: model: animations[0]: 2 of");
    lope_asset_destroy(asset);
}

static void events_come_from_extras_and_bad_ones_are_reported(void **state)
{
    (void)state;
    lope_asset *asset = sketch_load("{'animations': [{'name': 'Walk', 'samplers': [{'input': "
                                    "{'f1': [0, 0.7]}}], 'extras': {'lope':"
                                    "{'events': [{'time': 0.7, 'name': 'end'}, {'time': 2, 'name': "
                                    "'late'}, {'time': 0, 'name': 'go'}]}}}]}");
    const lope_clip *clip = lope_asset_clip(asset, lope_asset_find_clip(asset, "Walk"));
    assert_int_equal(lope_clip_event_count(clip), 2);
    assert_string_equal(lope_clip_event(clip, 1)->name, "end");
    assert_says(reported.warnings, "events[1]");
    assert_int_equal(lope_asset_find_clip(asset, "walk"), LOPE_NONE);
    assert_null(lope_asset_clip(asset, 1));
    assert_null(lope_asset_clip_name(asset, -1));
    lope_asset_destroy(asset);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_skinned_mesh_ignores_its_own_node_and_a_rigid_one_follows_it),
        cmocka_unit_test(nodes_between_joints_count_and_may_be_mirroring_matrices),
        cmocka_unit_test(the_rest_pose_need_not_be_the_bind_pose),
        cmocka_unit_test(weights_are_divided_by_their_sum),
        cmocka_unit_test(influences_beyond_four_count),
        cmocka_unit_test(one_mesh_serves_several_skins),
        cmocka_unit_test(keys_of_opposite_sign_take_the_short_way),
        cmocka_unit_test(a_channel_holds_its_ends_outside_its_own_range),
        cmocka_unit_test(keys_before_zero_are_cut_without_shifting_the_rest),
        cmocka_unit_test(each_node_has_its_own_morph_weights),
        cmocka_unit_test(the_last_of_two_channels_wins_and_unknown_ones_still_set_the_length),
        cmocka_unit_test(events_come_from_extras_and_bad_ones_are_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
