#include "support/testing.h"

#include <stdio.h>

#include "base/vector.h"
#include "io/edit.h"
#include "io/terrain.h"

static const char *const mesh_path = "ground.glb";

static lp_terrain *make(const char *spec, vec3 forward, float level, float unit)
{
    lp_terrain *terrain;
    lope_error error;
    if (lp_terrain_create(&(lp_terrain_def){spec, forward, level, unit, NULL}, &terrain, &error))
        fail_msg("%s", error.message);
    return terrain;
}

static float height_at(const lp_terrain *terrain, double x, double y, double z)
{
    double height = 0;
    assert_true(lp_terrain_height(terrain, x, y, z, &height, NULL));
    return (float)height;
}

/* Its node lifts the triangles by 1. */
static lp_terrain *make_mesh(const vec3 *corners, int32_t count)
{
    lope_asset *asset;
    assert_int_equal(lp_asset_begin(NULL, "ground", &asset, NULL), LOPE_OK);
    const int32_t positions =
        lp_edit_add_accessor(asset, corners, count, 3, COMPONENT_FLOAT, TARGET_VERTICES);
    json_object_update_new(asset->document.json,
                           json_pack("{s[{sis[iii]}]s[{s[{s{si}}]}]}", "nodes", "mesh", 0,
                                     "translation", 0, 1, 0, "meshes", "primitives", "attributes",
                                     "POSITION", positions));
    assert_int_equal(lp_asset_decode(asset, NULL), LOPE_OK);
    assert_int_equal(lope_asset_save(asset, mesh_path, NULL), LOPE_OK);
    lope_asset_destroy(asset);
    lp_terrain *const terrain = make(mesh_path, v3(0, 0, 1), 99, 1);
    remove(mesh_path);
    return terrain;
}

static void slope_rises_ahead_through_the_level(void **state)
{
    (void)state;
    lp_terrain *const terrain = make("slope:30", v3(-2, 5, 0), 3, 0.01f);
    double height;
    vec3 normal;
    assert_float_equal(height_at(terrain, 0, 0, 7), 3, 1e-6);
    assert_true(lp_terrain_height(terrain, -sqrt(3), -50, 0, &height, &normal));
    assert_float_equal(height, 4, 1e-5);
    assert_true(v3_distance(normal, v3(0.5f, sqrtf(0.75f), 0)) < 1e-6f);
    assert_false(lp_terrain_height(terrain, NAN, 0, 0, &height, NULL));
    lp_terrain_destroy(terrain);
}

static void stairs_start_a_metre_ahead_and_never_end(void **state)
{
    (void)state;
    lp_terrain *const up = make("stairs:0.2,0.3", v3(0, 0, -1), 5, 0.01f);
    const float ahead[] = {-500, 99, 101, 129, 131, 30101}, steps[] = {0, 0, 1, 1, 2, 1001};
    for (int32_t i = 0; i < LP_COUNT(ahead); i++)
        assert_float_equal(height_at(up, 40, 0, -ahead[i]), (5 + 20 * steps[i]), 0.01);
    lp_terrain *const down = make("stairs:-0.2,0.3", v3(0, 0, 1), 0, 1);
    assert_float_equal(height_at(down, 0, 0, 1.4), -0.4, 1e-6);
    lp_terrain_destroy(up);
    lp_terrain_destroy(down);
}

static void bad_specs_say_the_right_form(void **state)
{
    (void)state;
    const char *const cases[][2] = {
        {"slope", "slope:DEG"},      {"slope:", "slope:DEG"},      {"slope:90", "slope:DEG"},
        {"slope:nan", "slope:DEG"},  {"slope:5deg", "slope:DEG"},  {"slope:7,5", "slope:DEG"},
        {"stairs:0.2", "RISE,RUN"},  {"stairs:0.2,0", "RISE,RUN"}, {"stairs:1,1,1", "RISE,RUN"},
        {"stair:0.2,0.3", "flat, "}, {"flatt", "flat, "},          {"", "flat, "}};
    for (int32_t i = 0; i < LP_COUNT(cases); i++) {
        lp_terrain *terrain;
        lope_error error;
        const lp_terrain_def def = {cases[i][0], v3(0, 0, 1), 0, 1, NULL};
        assert_int_equal(lp_terrain_create(&def, &terrain, &error), LOPE_ERROR_ARGUMENT);
        assert_null(terrain);
        assert_non_null(strstr(error.message, cases[i][1]));
    }
}

static void bridge_gives_the_surface_under_the_asker(void **state)
{
    (void)state;
    const vec3 corners[] = {{0, 2, 0}, {4, 2, 0}, {0, 2, 4}, {0, 0, 0}, {0, 0, 8}, {8, 0, 0},
                            {0, 5, 0}, {4, 5, 0}, {0, 5, 4}, {1, 0, 0}, {1, 9, 0}, {1, 0, 4}};
    lp_terrain *const terrain = make_mesh(corners, LP_COUNT(corners));
    const float from[] = {-7, 1, 2.9f, 3, 5, 50}, expected[] = {1, 1, 1, 3, 3, 6};
    for (int32_t i = 0; i < LP_COUNT(from); i++)
        assert_float_equal(height_at(terrain, 1, from[i], 1), expected[i], 1e-6);
    double height;
    assert_false(lp_terrain_height(terrain, 7, 0, 7, &height, NULL));
    assert_false(lp_terrain_height(terrain, -1e300, 0, 1, &height, NULL));
    lp_terrain_destroy(terrain);
}

static vec3 on_plane(float x, float z)
{
    return v3(x, 0.5f * x - 0.25f * z, z);
}

/* A fan of long triangles is the worst case for a grid, and has many shared edges. */
static void nothing_falls_between_triangles(void **state)
{
    (void)state;
    enum {
        BLADES = 5000
    };
    static vec3 corners[BLADES][3];
    for (int32_t i = 0; i < BLADES; i++)
        for (int32_t k = 0; k < 2; k++) {
            const sine_cosine turn = sin_cos(LP_TAU * (float)((i + k) % BLADES) / BLADES);
            corners[i][1 + k] = on_plane(10 * turn.cos, 10 * turn.sin);
        }
    lp_terrain *const terrain = make_mesh(corners[0], BLADES * 3);
    for (int32_t x = -14; x <= 14; x++)
        for (int32_t z = -14; z <= 14; z++) {
            const vec3 point = on_plane((float)x / 2, (float)z / 2);
            double height;
            vec3 normal;
            assert_true(lp_terrain_height(terrain, point.x, 0, point.z, &height, &normal));
            assert_float_equal(height, (point.y + 1), 1e-4);
            assert_true(v3_distance(normal, v3_unit(v3(-0.5f, 1, 0.25f))) < 1e-3f);
        }
    lp_terrain_destroy(terrain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slope_rises_ahead_through_the_level),
        cmocka_unit_test(stairs_start_a_metre_ahead_and_never_end),
        cmocka_unit_test(bad_specs_say_the_right_form),
        cmocka_unit_test(bridge_gives_the_surface_under_the_asker),
        cmocka_unit_test(nothing_falls_between_triangles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
