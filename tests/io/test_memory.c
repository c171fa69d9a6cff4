/* What is made from an asset, and saved from it, with each of the caller's allocations failing in
 * turn. Loading each format, and the core's own objects, have this test beside their others. */
#include <string.h>

#include <lope/asset_machine.h>
#include <lope/asset_rig.h>
#include <lope/asset_scene.h>
#include <lope/moves_file.h>
#include <lope/tuning_file.h>

#include "support/made_up.h"
#include "support/sketch_io.h"

/* Loading comes first, and is over by the time that an allocation fails. */
typedef lope_status job_fn(lope_asset *asset, const lope_allocator *allocator, const char *output);

static const char earlier[] = "earlier work";

static lope_status attempt(const char *model, job_fn *job, const char *output, int32_t fail_at,
                           int32_t *requests)
{
    tally count = {0};
    const lope_allocator allocator = tally_allocator(&count);
    lope_load_def def = sketch_load_def();
    def.allocator = &allocator;
    lope_asset *asset;
    assert_ok(lope_asset_load_file(model, &def, &asset, NULL));
    count.requests = 0;
    count.fail_at = fail_at;
    const lope_status status = job(asset, &allocator, output);
    *requests = count.requests;
    lope_asset_destroy(asset);
    assert_int_equal(count.live, 0);
    return status;
}

/* `output` may be NULL. Of a great many requests, a few hundred are tried. */
static void sweep(const char *model, job_fn *job, const char *output)
{
    int32_t total, made;
    for (int32_t run = 0; run < 2; run++) /* The first may have folders to make. */
        assert_ok(attempt(model, job, output, 0, &total));
    assert_true(total > 0);
    if (output)
        put_text(output, earlier);
    for (int32_t request = total; request > 0; request -= 1 + total / 400) {
        assert_int_equal(attempt(model, job, output, request, &made), LOPE_ERROR_MEMORY);
        if (output)
            assert_string_equal((const char *)get_bytes(output)->bytes, earlier);
    }
}

static lope_status copy_machine(lope_asset *asset, const lope_allocator *allocator,
                                const char *output)
{
    (void)allocator;
    lope_graph *graph;
    LP_TRY(lope_asset_load_machine(asset, "hero.json", LOPE_NONE, NULL));
    LP_TRY(lope_asset_create_graph(asset, 0, &graph, NULL));
    const lope_status status = lope_asset_add_machine(asset, graph, LOPE_NONE, NULL);
    lope_graph_destroy(graph);
    LP_TRY(status);
    return lope_asset_save_machine(asset, 0, output, NULL);
}

static lope_status add_drivers(const lope_asset *asset, lope_scene *scene)
{
    lope_player_def player;
    lope_player_def_init(&player, sizeof player);
    player.clip = lope_asset_clip(asset, 0);
    return lope_scene_add_player(scene, lope_scene_node(scene, 0), &player, NULL, NULL);
}

static lope_status save_scene(lope_asset *asset, const lope_allocator *allocator,
                              const char *output)
{
    (void)allocator;
    lope_scene *scene;
    LP_TRY(lope_asset_create_scene(asset, &scene, NULL));
    lope_status status = add_drivers(asset, scene);
    status = status ? status : lope_asset_save_scene(asset, scene, output, NULL);
    lope_scene_destroy(scene);
    return status;
}

static lope_status bake_scene(lope_asset *asset, const lope_allocator *allocator,
                              const char *output)
{
    (void)allocator;
    lope_scene *scene;
    LP_TRY(lope_asset_create_scene(asset, &scene, NULL));
    lope_status status = add_drivers(asset, scene);
    status = status ? status : lope_asset_bake_scene(asset, scene, NULL, output, NULL);
    lope_scene_destroy(scene);
    return status;
}

static lope_status add_clip(lope_asset *asset, const lope_allocator *allocator, const char *output)
{
    (void)allocator;
    LP_TRY(lope_asset_add_clip(asset, "Again", lope_asset_clip(asset, 0), NULL));
    return lope_asset_save(asset, output, NULL);
}

static lope_status save_unity(lope_asset *asset, const lope_allocator *allocator,
                              const char *output)
{
    (void)allocator;
    (void)output;
    return lope_asset_save_unity(asset, "Hero", LOPE_MIRROR_Z, NULL);
}

static lope_status add_character(lope_asset *asset, const lope_allocator *allocator,
                                 const char *output)
{
    (void)allocator;
    (void)output;
    lope_rig *rig;
    LP_TRY(lope_asset_create_rig(asset, NULL, &rig, NULL));
    lope_rig_destroy(rig);
    lope_scene *scene;
    LP_TRY(lope_asset_create_scene(asset, &scene, NULL));
    const lope_status status =
        lope_asset_add_character(asset, scene, lope_scene_node(scene, 0), NULL, NULL, NULL);
    lope_scene_destroy(scene);
    return status;
}

static lope_status copy_settings(lope_asset *asset, const lope_allocator *allocator,
                                 const char *output)
{
    (void)asset;
    lope_tuning *tuning;
    LP_TRY(lope_tuning_create(allocator, &tuning, NULL));
    lope_status status = lope_tuning_load_file(tuning, "tuning.json", NULL);
    lope_tuning_destroy(tuning);
    LP_TRY(status);
    lope_moves *moves;
    LP_TRY(lope_moves_create(allocator, &moves, NULL));
    status = lope_moves_load_file(moves, "moves.json", NULL);
    status = status ? status : lope_moves_save(moves, output, NULL);
    lope_moves_destroy(moves);
    return status;
}

static lope_status load_bvh(lope_asset *asset, const lope_allocator *allocator, const char *output)
{
    static const char text[] = "HIERARCHY ROOT Hips { OFFSET 0 0 0 CHANNELS 1 Zrotation End Site { "
                               "OFFSET 0 1 0 } }\nMOTION\nFrames: 2\nFrame Time: 0.1\n0\n9\n";
    (void)output;
    lope_load_def def = sketch_load_def();
    def.allocator = allocator;
    const lope_status status = lope_asset_load_memory(text, strlen(text), &def, &asset, NULL);
    lope_asset_destroy(asset);
    return status;
}

static int write_inputs(void **state)
{
    (void)state;
    const sketch_file *const puppet = sketch_glb(sketch_puppet);
    put_bytes("puppet.glb", puppet->bytes, puppet->size);
    put_text("hero.json", "{'version': 1, 'name': 'Hero', 'parameters': [{'name': 'speed'}], "
                          "'layers': [{'name': 'Base', 'states': [{'name': 'A', 'motion': 0, "
                          "'transitions': [{'to': 'B', 'when': [['speed', '>', 1]]}]}, "
                          "{'name': 'B', 'motion': 0}]}]}");
    put_text("tuning.json", "{'version': 1, 'planted': {'bounce': 1.3}}");
    put_text("moves.json", "{'version': 1, 'actions': {'nod': {'curves': {'neck': "
                           "[[0, 0], [0.5, -40], [1.2, 0]]}}}}");
    return 0;
}

static void machines(void **state)
{
    (void)state;
    sweep("puppet.glb", copy_machine, "out.json");
}

static void scenes(void **state)
{
    (void)state;
    sweep("puppet.glb", save_scene, "out.glb");
    sweep("puppet.glb", bake_scene, "out.glb");
}

static void added_clips(void **state)
{
    (void)state;
    sweep("puppet.glb", add_clip, "out.gltf");
}

static void unity_folders(void **state)
{
    (void)state;
    sweep("puppet.glb", save_unity, "Hero/Hero.prefab");
}

static void rigs_and_characters(void **state)
{
    (void)state;
    lope_asset_destroy(save_and_reload(load_path("builtin:human"), "human.glb"));
    sweep("human.glb", add_character, NULL);
}

static void settings(void **state)
{
    (void)state;
    sweep("puppet.glb", copy_settings, "out.json");
}

static void motion_capture(void **state)
{
    (void)state;
    sweep("puppet.glb", load_bvh, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(machines),
        cmocka_unit_test(scenes),
        cmocka_unit_test(added_clips),
        cmocka_unit_test(unity_folders),
        cmocka_unit_test(rigs_and_characters),
        cmocka_unit_test(settings),
        cmocka_unit_test(motion_capture),
    };
    return cmocka_run_group_tests(tests, write_inputs, NULL);
}
