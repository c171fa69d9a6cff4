/* Gives an asset a caller's clip. It is not decoded again, since that would make a new skeleton. */
#include <string.h>

#include "anim/clip.h"
#include "io/bind.h"

/* glTF has one channel for all of a node's morphs. */
static lope_status check_morphs(const lope_clip *clip, lp_arena *scratch, lope_error *error)
{
    const lope_skeleton *const skeleton = clip->skeleton;
    const lope_track **const firsts = LP_NEW(scratch, const lope_track *, skeleton->joint_count);
    if (!firsts)
        return LP_NO_MEMORY(error);
    for (int32_t i = 0; i < clip->track_count; i++) {
        const lope_track *const track = &clip->tracks[i];
        if (track->path != LOPE_PATH_MORPH)
            continue;
        const int32_t node = skeleton->morph_joints[track->target];
        const lope_track *const first = firsts[node] ? firsts[node] : track;
        if (!track_same_times(track, first) || track->interpolation != first->interpolation)
            return LP_FAIL(error, LOPE_ERROR_UNSUPPORTED,
                           "morphs %d and %d are of one node, so glTF needs them to have the same "
                           "key times and interpolation",
                           first->target, track->target);
        firsts[node] = first;
    }
    return LOPE_OK;
}

static bool make_room(lope_asset *asset)
{
    if (asset->clip_count < asset->clip_capacity)
        return true;
    const int32_t capacity = 2 * asset->clip_count + 1;
    lp_asset_clip *const clips = LP_NEW(&asset->arena, lp_asset_clip, capacity);
    if (!clips)
        return false;
    if (asset->clip_count > 0)
        memcpy(clips, asset->clips, (size_t)asset->clip_count * sizeof *clips);
    asset->clips = clips;
    asset->clip_capacity = capacity;
    return true;
}

/* It may differ from the name asked for. */
static const char *last_name(lope_asset *asset)
{
    const json_t *const animations = json_object_get(asset->document.json, "animations");
    const json_t *const last = json_array_get(animations, json_array_size(animations) - 1);
    return lp_arena_string(&asset->arena, json_string_value(json_object_get(last, "name")));
}

lope_status lope_asset_add_clip(lope_asset *asset, const char *name, const lope_clip *clip,
                                lope_error *error)
{
    if (!asset || !clip || clip->skeleton != asset->skeleton)
        return LP_BAD_ARGUMENT(error, "this needs an asset, and a clip for its skeleton");
    lp_arena scratch = lp_arena_make(&asset->arena.allocator);
    const lope_status status = check_morphs(clip, &scratch, error);
    lp_arena_release(scratch);
    LP_TRY(status);
    const lope_allocator allocator = lp_arena_allocator(&asset->arena);
    lope_clip *copy;
    LP_TRY(lope_clip_create_with_root(clip, LOPE_NONE, LOPE_ROOT_TRAVEL, &allocator, &copy, error));
    if (!make_room(asset))
        return LP_NO_MEMORY(error);
    LP_TRY(lp_asset_append_clip(asset, name, copy, NULL, error));
    asset->clips[asset->clip_count++] = (lp_asset_clip){last_name(asset), copy, NULL};
    return asset->arena.failed ? LP_NO_MEMORY(error) : LOPE_OK;
}
