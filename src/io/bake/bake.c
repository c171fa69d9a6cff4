#include "io/bake/bake.h"

#include "base/matrix.h"
#include "io/bake/carrier.h"
#include "io/bake/details.h"
#include "io/bake/names.h"
#include "io/bake/prepare.h"
#include "io/bake/set.h"
#include "io/bake/single.h"
#include "io/bake/tracks.h"
#include "io/edit.h"
#include "io/files.h"

static const size_t memory_limit = (size_t)1 << 30U;

typedef struct baker {
    lp_arena arena;
    lope_asset *asset;
    const lp_bake_def *def;
    lope_rig *rig;
    lp_terrain *terrain;
    lp_stage stage;
    int32_t root; /* Or LOPE_NONE. */
    lp_take *takes;
} baker;

static lope_status set_stage(baker *bake, lope_error *error)
{
    const lope_rig *const rig = bake->rig;
    lope_matrix to_model;
    lp_matrix_invert(&rig->to_character, &to_model);
    const vec3 stance = matrix_origin(&to_model);
    const lp_terrain_def ground = {bake->def->ground, rig->forward, stance.y, rig->unit};
    LP_TRY(lp_terrain_create(&ground, &bake->terrain, error));
    bake->stage = (lp_stage){.arena = &bake->arena,
                             .warner = &bake->asset->warner,
                             .rig = rig,
                             .tuning = bake->def->tuning,
                             .terrain = bake->terrain,
                             .chain_names = bake->def->springs,
                             .style = bake->def->style,
                             .fps = bake->def->fps,
                             .tempo = sqrt(rig->hip_height / LP_HUMAN_HIP_HEIGHT),
                             .stance = stance};
    return lope_pose_create(rig->skeleton, NULL, &bake->stage.pose, error);
}

static lope_status record(baker *bake, lope_error *error)
{
    const lp_bake_def *const def = bake->def;
    bake->takes = LP_NEW(&bake->arena, lp_take, def->pick_count);
    if (!bake->takes)
        return LP_NO_MEMORY(error);
    for (int32_t i = 0; i < def->pick_count; i++) {
        lp_take *const take = &bake->takes[i];
        LP_TRY(def->script ? lp_single_record(&bake->stage, def->script, def->seconds, take, error)
                           : lp_set_record(&bake->stage, def->picks[i].member, take, error));
        if (def->travel != TRAVEL_NONE)
            LP_TRY(lp_carrier_apply(take, &bake->stage, error));
        if (def->progress)
            def->progress("baking", i + 1, def->pick_count);
    }
    return LOPE_OK;
}

static lope_status make_room(baker *bake, lope_error *error)
{
    const int32_t count = bake->asset->clip_count;
    bool *const replaced = LP_NEW(&bake->arena, bool, count);
    if (!replaced)
        return LP_NO_MEMORY(error);
    LP_TRY(lp_name_takes(bake->asset, bake->def, bake->takes, replaced, &bake->arena, error));
    for (int32_t i = count - 1; i >= 0; i--)
        if (replaced[i])
            LP_TRY(lp_edit_remove_clip(bake->asset, i, error));
    return LOPE_OK;
}

/* All the clips key what any of them moves, so that blending leaves nothing behind. */
static lp_keyed *choose_channels(baker *bake)
{
    lp_keyed *const keyed = LP_NEW(&bake->arena, lp_keyed, bake->takes[0].joint_count);
    if (!keyed)
        return NULL;
    keyed[bake->rig->hips].paths[LOPE_PATH_ROTATION] = true;
    if (bake->def->travel == TRAVEL_ON_ROOT)
        keyed[bake->root] = (lp_keyed){{true, true}};
    for (int32_t i = 0; i < bake->def->pick_count; i++)
        lp_tracks_mark(&bake->takes[i], &bake->stage, keyed);
    return keyed;
}

static lope_status add_clip(baker *bake, const lp_take *take, const lp_keyed *keyed,
                            lope_error *error)
{
    lope_track *tracks;
    int32_t count;
    LP_TRY(lp_tracks_build(take, &bake->stage, keyed, &tracks, &count, error));
    json_t *const details = lp_take_details(take, &bake->stage, bake->def);
    if (!details)
        return LP_NO_MEMORY(error);
    const lp_new_clip clip = {take->name, tracks, count, take->events, take->event_count, details};
    const lope_status status = lp_edit_add_clip(bake->asset, &clip, error);
    json_decref(details);
    return status;
}

static lope_status run(baker *bake, json_t **summary, lope_error *error)
{
    LP_TRY(lp_prepare_model(bake->asset, bake->def, &bake->arena, &bake->rig, &bake->root, error));
    LP_TRY(lp_json_check_text(bake->def->ground, error));
    LP_TRY(set_stage(bake, error));
    LP_TRY(record(bake, error));
    LP_TRY(make_room(bake, error));
    const lp_keyed *const keyed = choose_channels(bake);
    if (!keyed)
        return LP_NO_MEMORY(error);
    for (int32_t i = 0; i < bake->def->pick_count; i++)
        LP_TRY(add_clip(bake, &bake->takes[i], keyed, error));
    *summary = lp_takes_summary(bake->takes, &bake->stage, bake->def, bake->root);
    return *summary ? LOPE_OK : LP_NO_MEMORY(error);
}

lope_status lp_bake(lope_asset *asset, const lp_bake_def *def, json_t **summary, lope_error *error)
{
    baker bake = {.arena = lp_arena_make(NULL), .asset = asset, .def = def, .root = LOPE_NONE};
    bake.arena.limit = memory_limit;
    *summary = NULL;
    const lope_status status = run(&bake, summary, error);
    lope_pose_destroy(bake.stage.pose);
    lp_terrain_destroy(bake.terrain);
    lope_rig_destroy(bake.rig);
    lp_arena_release(bake.arena);
    return status == LOPE_OK ? lp_asset_decode(asset, error) : status;
}
