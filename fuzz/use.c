/* Does to an asset what the tool's commands do, since data that is accepted but inconsistent shows
 * only then. Whatever is written must load again. */
#include <lope/asset_machine.h>
#include <lope/asset_scene.h>
#include <lope/retarget.h>

#include "base/vector.h"
#include "fuzz.h"
#include "io/bind.h"
#include "io/check/check.h"
#include "io/normalise.h"
#include "io/pack/pack.h"
#include "io/posed.h"

enum {
    MOST_USED = 4 /* Clips, or machines. */
};

/* Work rightly grows with a clip's length, which costs an input only a digit. */
static const float longest_resampled = 10;

static void check_surfaces(const lope_asset *asset)
{
    for (int32_t i = 0; i < asset->surface_count; i++) {
        const lp_primitive *const primitive = asset->surfaces[i].primitive;
        PROMISE(primitive->material >= LOPE_NONE && primitive->material < asset->material_count);
        for (int32_t corner = 0; corner < 3 * primitive->triangle_count; corner++)
            PROMISE(primitive->triangles[corner] < (uint32_t)primitive->vertex_count);
    }
    for (int32_t i = 0; i < asset->material_count; i++)
        PROMISE(asset->materials[i].image < asset->image_count);
}

static void play(const lope_asset *asset, const lope_rig *rig)
{
    lope_pose *const pose = fuzz_pose(asset->skeleton);
    lope_error error = {0};
    for (int32_t i = 0; i < asset->clip_count && i < MOST_USED; i++)
        fuzz_play_clip(lope_asset_clip(asset, i), pose);
    lp_posed *posed;
    if (fuzz_ok(lp_posed_create(asset, &posed, &error), &error)) {
        lp_posed_take(posed, pose);
        lp_posed_destroy(posed);
    }
    for (int32_t i = 0; i < lope_asset_machine_count(asset) && i < MOST_USED; i++) {
        lope_graph *graph;
        if (fuzz_ok(lope_asset_create_graph(asset, i, &graph, &error), &error))
            fuzz_play_graph(graph, rig, pose);
        lope_graph_destroy(graph);
    }
    if (rig)
        fuzz_play_rig(rig, pose, NULL, NULL, NULL);
    lope_pose_destroy(pose);
}

static void load_again(const char *name)
{
    const lope_load_def def = fuzz_load_def();
    lope_asset *asset;
    lope_error error = {0};
    const lope_status status = lope_asset_load_file(fuzz_path(name), &def, &asset, &error);
    if (!fuzz_ok(status, &error) && status != LOPE_ERROR_MEMORY)
        fuzz_broken(error.message, "what was written does not load", 0);
    lope_asset_destroy(asset);
}

static bool has_long_clip(const lope_asset *asset)
{
    for (int32_t i = 0; i < asset->clip_count; i++)
        if (lope_clip_duration(lope_asset_clip(asset, i)) > longest_resampled)
            return true;
    return false;
}

static void write_gltf(lope_asset *asset, const lope_rig *rig)
{
    const char *const name = rig ? "out.glb" : "out.gltf";
    lope_error error = {0};
    if (fuzz_ok(lope_asset_save(asset, fuzz_path(name), &error), &error))
        load_again(name);
}

static void write_pack(lope_asset *asset, const lope_rig *rig)
{
    (void)rig;
    lp_pack_options options = lp_pack_usual_options();
    if (has_long_clip(asset))
        options.tolerance = 0;
    json_t *report = NULL;
    lope_error error = {0};
    if (fuzz_ok(lp_pack_save(asset, fuzz_path("out.lope"), &options, &report, &error), &error))
        load_again("out.lope");
    json_decref(report);
}

static void write_unity(lope_asset *asset, const lope_rig *rig)
{
    (void)rig;
    lope_error error = {0};
    if (fuzz_ok(lope_asset_save_unity(asset, fuzz_path("out"), LOPE_MIRROR_DEFAULT, &error),
                &error))
        load_again("out");
}

static void run_scene(lope_asset *asset, const lope_rig *rig)
{
    (void)rig;
    lope_scene *scene;
    lope_error error = {0};
    if (!fuzz_ok(lope_asset_create_scene(asset, &scene, &error), &error))
        return;
    PROMISE(lope_scene_update(scene, 0.3) == LOPE_OK);
    if (fuzz_ok(lope_asset_save_scene(asset, scene, fuzz_path("scene.glb"), &error), &error))
        load_again("scene.glb");
    lope_scene_bake_def def;
    lope_scene_bake_def_init(&def, sizeof def);
    def.seconds = 0.2;
    def.fps = 10;
    if (fuzz_ok(lope_asset_bake_scene(asset, scene, &def, fuzz_path("bake.glb"), &error), &error))
        load_again("bake.glb");
    lope_scene_destroy(scene);
}

static void check_feet(lope_asset *asset, const lope_rig *rig)
{
    if (!rig || asset->clip_count == 0 || has_long_clip(asset))
        return;
    const lp_check_def def = {asset, rig, 0, "flat", NAN};
    lp_check *check;
    lope_error error = {0};
    if (fuzz_ok(lp_check_create(&def, &check, &error), &error))
        lp_check_destroy(check);
}

static void give_clips_to_doll(lope_asset *asset, const lope_rig *rig)
{
    (void)rig;
    if (asset->clip_count == 0)
        return;
    const lope_load_def def = fuzz_load_def();
    lope_asset *doll;
    lope_error error = {0};
    PROMISE(lope_asset_load_memory(fuzz_doll().data, fuzz_doll().size, &def, &doll, NULL) ==
            LOPE_OK);
    fuzz_ok(lp_asset_bind_clips(doll, asset, NULL, &error), &error);
    lope_asset_destroy(doll);
}

static void retarget_to_itself(lope_asset *asset, const lope_rig *rig)
{
    if (!rig || asset->clip_count == 0 || has_long_clip(asset))
        return;
    lope_retargeter_def def;
    lope_retargeter_def_init(&def, sizeof def);
    def.source = def.target = rig;
    lope_retargeter *retargeter;
    lope_error error = {0};
    if (!fuzz_ok(lope_retargeter_create(&def, &retargeter, &error), &error))
        return;
    lope_clip *clip;
    if (fuzz_ok(
            lope_retargeter_create_clip(retargeter, lope_asset_clip(asset, 0), 5, &clip, &error),
            &error))
        lope_clip_destroy(clip);
    lope_retargeter_destroy(retargeter);
}

static void normalise(lope_asset *asset, const lope_rig *rig)
{
    const lope_vec3 forward = rig ? lope_rig_forward(rig) : (lope_vec3){1, 0, 0};
    lope_error error = {0};
    if (fuzz_ok(lp_asset_normalise(asset, 0.5f, forward, &error), &error))
        write_gltf(asset, rig);
}

void fuzz_use_asset(lope_asset *asset)
{
    static void (*const ways[])(lope_asset *, const lope_rig *) = {
        write_gltf, write_pack,         write_unity,        run_scene,
        check_feet, give_clips_to_doll, retarget_to_itself, normalise};
    check_surfaces(asset);
    lope_rig *rig;
    lope_error error = {0};
    fuzz_ok(lope_asset_create_rig(asset, NULL, &rig, &error), &error);
    play(asset, rig);
    for (int32_t i = 0; i < LP_COUNT(ways); i++)
        if (fuzz_takes(i, LP_COUNT(ways)))
            ways[i](asset, rig);
    lope_rig_destroy(rig);
    lope_asset_destroy(asset);
}

void fuzz_use_bytes(lp_bytes input, const lope_load_def *def)
{
    lope_asset *asset;
    lope_error error = {0};
    if (fuzz_ok(lope_asset_load_memory(input.data, input.size, def, &asset, &error), &error))
        fuzz_use_asset(asset);
    else
        PROMISE(!asset);
}
