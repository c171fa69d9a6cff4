#include "io/bake/bake.h"

#include "base/matrix.h"
#include "io/bake/carrier.h"
#include "io/bake/details.h"
#include "io/bake/driver.h"
#include "io/bake/mounting.h"
#include "io/bake/names.h"
#include "io/bake/prepare.h"
#include "io/bake/set.h"
#include "io/bake/single.h"
#include "io/bake/tracks.h"
#include "io/edit.h"
#include "io/files.h"
#include "io/rigging.h"

typedef struct baker {
    lp_arena arena;
    lope_asset *asset;
    const lp_bake_def *def;
    lope_rig *rig, *rider_rig;
    lp_terrain *terrain;
    lp_stage stage;
    int32_t root; /* Or LOPE_NONE. */
    lp_take *takes;
    int32_t take_count;
} baker;

/* Between keys at 60 Hz, a galloping hoof would dip into the ground. A set adds keys as needed. */
static double fps_of(const baker *bake)
{
    if (bake->def->fps > 0)
        return bake->def->fps;
    return !bake->def->gait ? 30 : bake->rig->animal.leg_count > 0 ? 120 : 60;
}

static lope_status set_stage(baker *bake, lope_error *error)
{
    const lope_rig *const rig = bake->rig;
    lope_matrix to_model;
    lp_matrix_invert(&rig->to_character, &to_model);
    const vec3 stance = matrix_origin(&to_model);
    const lp_terrain_def ground = {bake->def->ground, rig->forward, stance.y, rig->unit,
                                   &bake->asset->limits};
    LP_TRY(lp_terrain_create(&ground, &bake->terrain, error));
    bake->stage =
        (lp_stage){.arena = &bake->arena,
                   .warner = &bake->asset->warner,
                   .rig = rig,
                   .skeleton = rig->skeleton,
                   .tuning = bake->def->tuning,
                   .terrain = bake->terrain,
                   .chain_names = bake->def->springs,
                   .style = bake->def->style,
                   .fps = fps_of(bake),
                   .driver = rig->animal.leg_count > 0 ? &lp_animal_driver : &lp_biped_driver,
                   .breeding = bake->def->breeding,
                   .stance = stance};
    LP_TRY(bake->stage.driver->learn(&bake->stage, error));
    return lope_pose_create(rig->skeleton, NULL, &bake->stage.pose, error);
}

static lope_status check_options(const baker *bake, lope_error *error)
{
    const int32_t legs = bake->stage.leg_count;
    const bool animal = bake->stage.known.animal;
    const char *const stray = animal ? bake->def->biped_option : bake->def->animal_option;
    if (stray)
        return LP_BAD_ARGUMENT(error, "%s is for %s, and this model has %d legs", stray,
                               animal ? "bipeds" : "animals", legs);
    return LOPE_OK;
}

static lope_status mount(baker *bake, lope_error *error)
{
    const lp_bake_def *const def = bake->def;
    lp_stage_rider *const rider = &bake->stage.rider;
    LP_TRY(lope_asset_create_rig(def->rider, &def->rider_rig, &bake->rider_rig, error));
    if (bake->rider_rig->animal.leg_count > 0)
        return LP_BAD_DATA(error, "%s: a rider is a biped, and this has %d legs",
                           def->rider->warner.source, bake->rider_rig->animal.leg_count);
    *rider = (lp_stage_rider){.rig = bake->rider_rig, .scale = def->rider_scale};
    LP_TRY(lope_pose_create(def->rider->skeleton, NULL, &rider->pose, error));
    return lp_mount_rider(bake->asset, def->rider, bake->root, &bake->stage, error);
}

static lope_status read_script(baker *bake, lp_script *script, lope_error *error)
{
    const lp_vocabulary *const known = &bake->stage.known;
    const char *const *const texts = bake->def->cues;
    *script = bake->def->script;
    LP_TRY(lp_gait_find(known, bake->def->gait, &script->gait, error));
    if (script->speed > 0 && strcmp(known->gaits.names[script->gait], "idle") == 0)
        return LP_BAD_ARGUMENT(error, "--gait idle has no speed; use --gait auto");
    while (texts && texts[script->cue_count])
        script->cue_count++;
    lp_cue *const cues = LP_NEW(&bake->arena, lp_cue, script->cue_count);
    if (!cues)
        return LP_NO_MEMORY(error);
    for (int32_t i = 0; texts && texts[i]; i++)
        LP_TRY(lp_cue_parse(known, texts[i], &cues[i], error));
    lp_cues_sort(cues, script->cue_count);
    script->cues = cues;
    return LOPE_OK;
}

static lope_status record_single(baker *bake, lope_error *error)
{
    lp_script script;
    LP_TRY(read_script(bake, &script, error));
    bake->takes = LP_NEW(&bake->arena, lp_take, 1);
    if (!bake->takes)
        return LP_NO_MEMORY(error);
    bake->take_count = 1;
    LP_TRY(lp_single_record(&bake->stage, &script, bake->def->seconds, bake->takes, error));
    bake->takes->name = bake->def->name;
    return LOPE_OK;
}

static lope_status record_set(baker *bake, lope_error *error)
{
    lp_set set;
    LP_TRY(lp_set_pick(&bake->stage, bake->def->clips, &set, error));
    bake->takes = LP_NEW(&bake->arena, lp_take, set.count);
    if (!bake->takes)
        return LP_NO_MEMORY(error);
    bake->take_count = set.count;
    for (int32_t i = 0; i < set.count; i++) {
        LP_TRY(lp_set_record(&bake->stage, &set.members[i], &bake->takes[i], error));
        bake->takes[i].name = set.members[i].name;
        if (bake->def->progress)
            bake->def->progress("baking", i + 1, set.count);
    }
    return LOPE_OK;
}

static lope_status record(baker *bake, lope_error *error)
{
    LP_TRY(bake->def->gait ? record_single(bake, error) : record_set(bake, error));
    for (int32_t i = 0; bake->def->travel != TRAVEL_NONE && i < bake->take_count; i++)
        LP_TRY(lp_carrier_apply(&bake->takes[i], &bake->stage, error));
    return LOPE_OK;
}

static lope_status make_room(baker *bake, lope_error *error)
{
    const int32_t count = bake->asset->clip_count;
    bool *const replaced = LP_NEW(&bake->arena, bool, count);
    if (!replaced)
        return LP_NO_MEMORY(error);
    LP_TRY(lp_name_takes(bake->asset, bake->def, bake->takes, bake->take_count, replaced,
                         &bake->arena, error));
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
    keyed[rig_body(bake->rig)].paths[LOPE_PATH_ROTATION] = true;
    if (bake->def->travel == TRAVEL_ON_ROOT)
        keyed[bake->root] = (lp_keyed){{true, true}};
    for (int32_t i = 0; i < bake->take_count; i++)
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
    LP_TRY(lp_asset_refuse_rider(bake->asset, error));
    LP_TRY(lp_prepare_model(bake->asset, bake->def, &bake->arena, &bake->rig, &bake->root, error));
    LP_TRY(lp_json_check_text(bake->def->ground, error));
    LP_TRY(set_stage(bake, error));
    LP_TRY(check_options(bake, error));
    if (bake->def->rider)
        LP_TRY(mount(bake, error));
    LP_TRY(record(bake, error));
    LP_TRY(make_room(bake, error));
    const lp_keyed *const keyed = choose_channels(bake);
    if (!keyed)
        return LP_NO_MEMORY(error);
    for (int32_t i = 0; i < bake->take_count; i++)
        LP_TRY(add_clip(bake, &bake->takes[i], keyed, error));
    *summary = lp_takes_summary(bake->takes, bake->take_count, &bake->stage, bake->def, bake->root);
    return *summary ? LOPE_OK : LP_NO_MEMORY(error);
}

lope_status lp_bake(lope_asset *asset, const lp_bake_def *def, json_t **summary, lope_error *error)
{
    baker bake = {
        .arena = lp_arena_like(&asset->arena), .asset = asset, .def = def, .root = LOPE_NONE};
    *summary = NULL;
    const lope_status status = run(&bake, summary, error);
    lope_pose_destroy(bake.stage.pose);
    lp_terrain_destroy(bake.terrain);
    lope_pose_destroy(bake.stage.rider.pose);
    lope_rig_destroy(bake.rider_rig);
    lope_rig_destroy(bake.rig);
    lp_arena_release(bake.arena);
    return status == LOPE_OK ? lp_asset_decode(asset, error) : status;
}
