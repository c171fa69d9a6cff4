/* From a capture to a glTF document. */
#include "io/bvh/bvh.h"
#include "io/bvh/capture.h"
#include "io/edit.h"
#include "io/scratch.h"
#include "io/text.h"

bool lp_bvh_claims(lp_bytes bytes)
{
    const lp_bvh_words words = lp_bvh_words_of(lp_text_without_mark(bytes), NULL);
    return lp_bvh_is(&words, "hierarchy") || lp_bvh_is(&words, "root");
}

static bool moves(const lp_bvh_capture *capture, const lp_bvh_joint *joint)
{
    const lope_transform first = lp_bvh_local(joint, capture->frame_count ? 0 : BVH_ZERO_POSE);
    for (int32_t frame = 1; frame < capture->frame_count; frame++) {
        const lope_transform later = lp_bvh_local(joint, frame);
        if (!transform_equal(&first, &later))
            return true;
    }
    return false;
}

/* A root that stays behind while the hips walk off is a mark on the floor, and no bone. */
static int32_t first_bone(const lp_bvh_capture *capture)
{
    int32_t joint = 0;
    while (joint < capture->hips && !moves(capture, &capture->joints[joint]))
        joint++;
    return joint;
}

/* Each tree gets a skin, which is how other programs know its nodes for bones. */
static void add_nodes(lope_asset *asset, const lp_bvh_capture *capture)
{
    json_t *const document = asset->document.json, *skin = NULL;
    const int32_t first = first_bone(capture);
    lp_edit_append(asset, document, "scenes", json_object());
    lp_edit_set(asset, document, "scene", json_integer(0));
    for (int32_t i = 0; i < capture->joint_count && !asset->arena.failed; i++) {
        const lp_bvh_joint *const joint = &capture->joints[i];
        lp_edit_append(asset, document, "nodes",
                       lp_edit_named_object(*joint->name ? joint->name : NULL));
        lp_edit_set_transform(asset, i, &joint->rest);
        lp_edit_hang_node(asset, i, joint->parent);
        if (joint->parent == LOPE_NONE) {
            skin = json_object();
            lp_edit_append(asset, document, "skins", skin);
        }
        if (i >= first && !asset->arena.failed)
            lp_edit_append(asset, skin, "joints", json_integer(i));
    }
}

static int32_t list_tracks(const lp_bvh_capture *capture, const float *times, lope_track *tracks)
{
    static const lope_path paths[] = {LOPE_PATH_TRANSLATION, LOPE_PATH_ROTATION, LOPE_PATH_SCALE};
    int32_t count = 0;
    for (int32_t i = 0; i < capture->joint_count; i++) {
        const lp_bvh_joint *const joint = &capture->joints[i];
        const void *const values[] = {joint->translations, joint->rotations, joint->scales};
        for (int32_t p = 0; p < LP_COUNT(paths); p++)
            if (values[p])
                tracks[count++] = (lope_track){.target = i,
                                               .path = paths[p],
                                               .interpolation = LOPE_LINEAR,
                                               .key_count = capture->frame_count,
                                               .times = times,
                                               .values = values[p]};
    }
    return count;
}

/* A path need not be UTF-8, which a name must be. */
static const char *clip_name(const lope_asset *asset, lp_arena *scratch)
{
    const char *const stem = lp_path_stem(scratch, asset->warner.source);
    return lp_text_is_utf8(text_bytes(stem)) ? stem : "motion";
}

static lope_status add_clip(lope_asset *asset, const lp_bvh_capture *capture, lope_error *error)
{
    if (capture->frame_count == 0) {
        lp_warn(capture->warner, "bvh-frames", "it holds a skeleton, but no frames");
        return LOPE_OK;
    }
    float *const times = LP_NEW(capture->arena, float, capture->frame_count);
    lope_track *const tracks =
        LP_NEW(capture->arena, lope_track, 3 * (int64_t)capture->joint_count);
    lp_new_clip clip = {.name = clip_name(asset, capture->arena), .tracks = tracks};
    if (capture->arena->failed)
        return LP_NO_MEMORY(error);
    for (int32_t frame = 1; frame < capture->frame_count; frame++)
        times[frame] = (float)(frame * capture->frame_time);
    clip.track_count = list_tracks(capture, times, tracks);
    json_t *const details = json_pack("{sb}", "rest_key", true);
    clip.details = capture->calibrated ? details : NULL;
    const lope_status status =
        details ? lp_edit_add_clip(asset, &clip, error) : LP_NO_MEMORY(error);
    json_decref(details);
    return status;
}

static lope_status import(lope_asset *asset, lp_bytes text, const lope_load_def *def,
                          lp_arena *scratch, lope_error *error)
{
    lp_bvh_capture capture = {.arena = scratch, .warner = &asset->warner, .limits = &asset->limits};
    LP_TRY(lp_text_open(&text, error));
    lp_bvh_words words = lp_bvh_words_of(text, error);
    LP_TRY(lp_bvh_read_hierarchy(&capture, &words));
    LP_TRY(lp_bvh_read_motion(&capture, &words));
    LP_TRY(lp_bvh_convert_space(&capture, def, error));
    LP_TRY(lp_bvh_choose_rest(&capture, error));
    add_nodes(asset, &capture);
    return asset->arena.failed ? LP_NO_MEMORY(error) : add_clip(asset, &capture, error);
}

lope_status lp_bvh_read(lope_asset *asset, lp_bytes bytes, const lope_load_def *def,
                        lope_error *error)
{
    if (!(def->bvh_unit >= 0 && def->bvh_unit <= 1e3f))
        return LP_BAD_ARGUMENT(error,
                               "bvh_unit must be up to 1000 metres, or 0 to have it guessed");
    if ((unsigned)def->bvh_up > LOPE_UP_MINUS_X)
        return LP_BAD_ARGUMENT(error, "%d is not a lope_up_axis", (int)def->bvh_up);
    lp_arena scratch = lp_arena_like(&asset->arena);
    const lope_status status = import(asset, bytes, def, &scratch, error);
    lp_arena_release(scratch);
    return status;
}
