/* Adding a root and normalising both change a model's numbers and none of its motion. */
#include "io/edit.h"
#include "io/normalise.h"
#include "support/sketch_io.h"

#define SLIDES(node)                                                                               \
    "'animations': [{'samplers': [{'input': {'f1': [0,1]}, 'output': {'f3': [1,1,1, 2,3,4]}}],"    \
    "'channels': [{'sampler': 0, 'target': {'node': " node "}}]}]"
#define TRIANGLE "'POSITION': {'f3': [1,0,0, 0,1,0, 0,0,1]}"

static const lope_vec3 front = {0, 0, 1};

static exact_matrix scaled_and_turned(float unit, double yaw)
{
    return exact_compose(
        (lope_transform){{0, 0, 0}, exact_about((exact_vec){0, 1, 0}, yaw), {unit, unit, unit}});
}

static void assert_same_vertices(const posed_sketch *was, const posed_sketch *is,
                                 exact_matrix change)
{
    for (int32_t i = 0; i < 3; i++) {
        const exact_vec normal = exact_direction(change, exact_from(was->normals[i]));
        assert_small(exact_distance(exact_point(change, exact_from(was->positions[i])),
                                    exact_from(is->positions[i])),
                     1e-4);
        if (exact_dot(normal, normal) > 0)
            assert_small(exact_distance(exact_unit(normal), exact_from(is->normals[i])), 1e-4);
    }
}

/* At rest, and through the first clip. */
static void assert_moves_alike(const char *sketch, const lope_asset *after, exact_matrix change)
{
    lope_asset *before = sketch_load(sketch);
    for (int32_t step = -1; step <= 5; step++) {
        const int32_t clip = step < 0 ? LOPE_NONE : 0;
        const float time = 0.21f * (float)step;
        for (int32_t node = 0; node < lope_skeleton_joint_count(before->skeleton); node++)
            assert_small(
                exact_distance(exact_point(change, exact_from(node_at(before, clip, time, node))),
                               exact_from(node_at(after, clip, time, node))),
                1e-4);
        for (int32_t surface = 0; surface < before->surface_count; surface++) {
            const posed_sketch was = pose_sketch(before, clip, time, surface),
                               is = pose_sketch(after, clip, time, surface);
            assert_same_vertices(&was, &is, change);
        }
    }
    lope_asset_destroy(before);
}

static exact_matrix world_at_rest(const lope_asset *asset, int32_t node)
{
    const posed_sketch posed = pose_sketch(asset, LOPE_NONE, 0, LOPE_NONE);
    return exact_matrix_from(&posed.world[node]);
}

static lope_asset *with_root(const char *sketch, const int32_t *tops, int32_t count,
                             int32_t expected)
{
    lope_asset *asset = sketch_load(sketch);
    int32_t root;
    assert_ok(lp_edit_add_root(asset, "Root", tops, count, &root, NULL));
    assert_int_equal(root, expected);
    asset = save_and_reload(asset, "rooted.glb");
    assert_string_equal(reported.warnings, "");
    assert_moves_alike(sketch, asset, scaled_and_turned(1, 0));
    return asset;
}

static void a_root_under_a_scaled_armature_is_the_identity(void **state)
{
    (void)state;
    lope_asset *asset = with_root(sketch_puppet, (int32_t[]){1, 6}, 2, 8);
    assert_small(exact_matrix_error(world_at_rest(asset, 8), scaled_and_turned(1, 0)), 1e-5);
    assert_json(asset, "nodes/0/children", "[7, 8]");
    assert_json(asset, "nodes/8/children", "[1, 6]");
    assert_json(asset, "skins/0/joints", "[3, 1, 6, 8]");
    /* Bound as the hips are: its palette entry is theirs. */
    const lope_matrix *binds = asset->skins[0].inverse_binds;
    assert_small(
        exact_matrix_error(exact_mul(world_at_rest(asset, 8), exact_matrix_from(&binds[3])),
                           exact_mul(world_at_rest(asset, 1), exact_matrix_from(&binds[1]))),
        1e-5);
    lope_asset_destroy(asset);
}

static void a_root_at_the_top_takes_its_place_in_the_scene(void **state)
{
    (void)state;
    lope_asset *asset =
        with_root("{'scenes': [{'nodes': [0, 2]}], 'nodes': [{'children': [1]}, {}, {}],"
                  "'skins': [{'joints': [0, 1], 'skeleton': 0}, {'joints': [2]}]," SLIDES(
                      "0, 'path': 'translation'") "}",
                  (int32_t[]){1, 0}, 2, 3);
    assert_json(asset, "scenes/0/nodes", "[2, 3]");
    assert_json(asset, "nodes/3", "{'name': 'Root', 'children': [0]}");
    assert_json(asset, "skins/0/skeleton", "3");
    assert_json(asset, "skins/1", "{'joints': [2]}");
    int32_t root;
    assert_refused(lp_edit_add_root(asset, "Root", (int32_t[]){4}, 1, &root, NULL));
    lope_asset_destroy(asset);
}

static void a_root_undoes_a_mirror_but_only_the_offset_of_an_uneven_scale(void **state)
{
    (void)state;
#define UNDER(scale)                                                                               \
    "{'nodes': [{'children': [1], 'translation': [1,2,3], 'rotation': [0,0.6,0,0.8], "             \
    "'scale': " scale "},"                                                                         \
    "{'mesh': 0, 'rotation': [0.6,0,0,0.8]}], 'meshes': [{'primitives': [{'attributes': "          \
    "{" TRIANGLE "}}]}]," SLIDES("1, 'path': 'scale'") "}"
    lope_asset *asset = with_root(UNDER("[2,-2,2]"), (int32_t[]){1}, 1, 2);
    assert_small(exact_matrix_error(world_at_rest(asset, 2), scaled_and_turned(1, 0)), 1e-5);
    lope_asset_destroy(asset);
    asset = with_root(UNDER("[1,2,3]"), (int32_t[]){1}, 1, 2);
    assert_vec3(node_at(asset, LOPE_NONE, 0, 2), 0, 0, 0);
    lope_asset_destroy(asset);
}

static void normalising_scales_and_turns_every_pose(void **state)
{
    (void)state;
    static const double facings[] = {0, 0.4, EXACT_PI / 2, EXACT_PI, -2.5};
    for (size_t i = 0; i < sizeof facings / sizeof *facings; i++) {
        lope_asset *asset = sketch_load(sketch_puppet);
        const size_t accessors = json_array_size(json_at(asset, "accessors"));
        const lope_vec3 forward = {(float)sin(facings[i]), 0, (float)cos(facings[i])};
        assert_ok(lp_asset_normalise(asset, 3, forward, NULL));
        assert_string_equal(reported.warnings, "");
        asset = save_and_reload(asset, "normal.glb");
        assert_moves_alike(sketch_puppet, asset, scaled_and_turned(3, -facings[i]));
        for (size_t node = 0; node < 8; node++)
            assert_null(json_object_get(json_array_get(json_at(asset, "nodes"), node), "scale"));
        assert_near(asset->meshes[0].primitives[0].positions[0].y, 3.9, 1e-5);
        assert_json(asset, "cameras/0/perspective/znear", "1.5");
        assert_null(json_at(asset, "nodes/5/rotation"));
        /* Only the sampler that two differently scaled nodes shared needs another. */
        assert_int_equal(json_array_size(json_at(asset, "accessors")), accessors + 1);
        lope_asset_destroy(asset);
    }
}

static void scale_that_must_stay_is_reported_and_still_right(void **state)
{
    (void)state;
#define RIGGED(nodes)                                                                              \
    "{'nodes': [{'name': 'Arm', 'children': [1]," nodes                                            \
    "}, {'translation': [1,1,0], 'rotation': [0,0,0.6,0.8]},"                                      \
    "{'mesh': 0, 'skin': 0}, {'mesh': 0, 'scale': [5,5,5]}], 'skins': [{'joints': [1]}], "         \
    "'meshes': [{'primitives': [{'attributes': {" TRIANGLE                                         \
    ", 'JOINTS_0': {'B4': [0,0,0,0, 0,0,0,0, 0,0,0,0]}, 'WEIGHTS_0': {'f4': [1,0,0,0, 1,0,0,0, "   \
    "1,0,0,0]}}}]}],"
    static const char *const cases[][2] = {
        {RIGGED("'scale': [1,2,4]") SLIDES("1, 'path': 'translation'") "}",
         "\"Arm\" keeps a scale that is uneven"},
        {RIGGED("'scale': [2,2,2]") SLIDES("0, 'path': 'scale'") "}",
         "\"Arm\" keeps a scale that is animated"},
        {RIGGED("'scale': [2,2,2]")
             SLIDES("1, 'path': 'translation'") ", 'extensionsUsed': ['VRM']}",
         "extension-unchanged"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        lope_asset *asset = sketch_load(cases[i][0]);
        assert_ok(lp_asset_normalise(asset, 0.5f, (lope_vec3){0, 0, -1}, NULL));
        assert_says(reported.warnings, cases[i][1]);
        assert_moves_alike(cases[i][0], asset, scaled_and_turned(0.5f, EXACT_PI));
        lope_asset_destroy(asset);
    }
}

static void normalising_carries_a_generated_clips_details_along(void **state)
{
    (void)state;
    lope_asset *asset =
        sketch_load("{'animations': [{'extras': {'lope': {'speed': 2, 'velocity': [0,0,-4],"
                    "'ground': {'level': 3, 'unit': 0.5, 'forward': [0,0,-1]}}}}]}");
    assert_ok(lp_asset_normalise(asset, 0.5f, (lope_vec3){0, 0, -1}, NULL));
    assert_json(asset, "animations/0/extras/lope",
                "{'speed': 2, 'velocity': [0.0,0.0,2.0],"
                "'ground': {'level': 1.5, 'unit': 1.0, 'forward': [0.0,0.0,1.0]}}");
    lope_asset_destroy(asset);
}

static void normalising_needs_a_unit_and_a_level_facing(void **state)
{
    (void)state;
    lope_asset *asset = sketch_load(sketch_puppet);
    assert_refused(lp_asset_normalise(asset, 0, front, NULL));
    assert_refused(lp_asset_normalise(asset, NAN, front, NULL));
    assert_refused(lp_asset_normalise(asset, 1, (lope_vec3){0, 1, 0}, NULL));
    lope_asset_destroy(asset);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_root_under_a_scaled_armature_is_the_identity),
        cmocka_unit_test(a_root_at_the_top_takes_its_place_in_the_scene),
        cmocka_unit_test(a_root_undoes_a_mirror_but_only_the_offset_of_an_uneven_scale),
        cmocka_unit_test(normalising_scales_and_turns_every_pose),
        cmocka_unit_test(scale_that_must_stay_is_reported_and_still_right),
        cmocka_unit_test(normalising_carries_a_generated_clips_details_along),
        cmocka_unit_test(normalising_needs_a_unit_and_a_level_facing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
