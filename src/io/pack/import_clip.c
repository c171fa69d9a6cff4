/* A pack's clip as an animation: each frame becomes a key. */
#include <string.h>

#include "anim/frames.h"
#include "io/bind.h"
#include "io/edit.h"
#include "io/files.h"
#include "io/pack/pack.h"

/* glTF forbids two keys at one time, so the second comes an instant later. */
static void part_times(float *times, int32_t count)
{
    for (int32_t i = 1; times && i < count; i++)
        times[i] = fmaxf(times[i], nextafterf(times[i - 1], INFINITY));
}

static void key_frames(const lp_frames *frames, const lp_framed *framed, lope_track *track,
                       lp_arena *scratch)
{
    const int32_t count = frames->frame_count, width = track_width(track->path);
    float *const times = LP_NEW(scratch, float, count);
    float *const values = LP_NEW(scratch, float, (int64_t)count *width);
    for (int32_t frame = 0; !scratch->failed && frame < count; frame++) {
        times[frame] = grid_time((lp_grid){frames->start, frames->end, count - 1}, frame);
        for (int32_t i = 0; i < width; i++)
            values[(ptrdiff_t)frame * width + i] =
                level_value(framed->low[i], framed->high[i], framed->bits[i],
                            lp_frames_level(frames, framed, frame, i));
    }
    *track = (lope_track){times, values, count, track->target, track->path, LOPE_LINEAR};
}

static lope_status check_morphs(const lope_clip *clip, lp_arena *scratch, lope_error *error)
{
    const lope_skeleton *const skeleton = clip->skeleton;
    const lope_track **const firsts = LP_NEW(scratch, const lope_track *, skeleton->joint_count);
    if (!firsts)
        return LP_NO_MEMORY(error);
    for (const lope_track *track = clip->tracks; track < clip->tracks + clip->track_count;
         track++) {
        if (track->path != LOPE_PATH_MORPH)
            continue;
        const int32_t node = skeleton->morph_joints[track->target];
        firsts[node] = firsts[node] ? firsts[node] : track;
        if (!track_same_times(firsts[node], track) ||
            firsts[node]->interpolation != track->interpolation)
            return LP_FAIL(error, LOPE_ERROR_UNSUPPORTED,
                           "the morphs of node %d are keyed unlike, which glTF cannot hold", node);
    }
    return LOPE_OK;
}

static lope_status make_exact(const lope_clip *clip, const bool *has_mesh, lp_arena *scratch,
                              lope_clip **exact, lope_error *error)
{
    LP_TRY(check_morphs(clip, scratch, error));
    lope_clip_def def = lp_clip_def_like(clip, clip->skeleton, &scratch->allocator);
    int32_t count;
    lope_track *const tracks = lp_clip_all_tracks(clip, scratch, &count);
    for (int32_t i = 0; !scratch->failed && i < count; i++) {
        lope_track track = tracks[i];
        lp_framed framed;
        if (track.path == LOPE_PATH_MORPH && !has_mesh[clip->skeleton->morph_joints[track.target]])
            continue;
        if (lp_frames_find(&clip->frames, track.target, track.path, &framed))
            key_frames(&clip->frames, &framed, &track, scratch);
        float *const times = LP_COPY(scratch, float, track.times, track.key_count);
        part_times(times, track.key_count);
        track.times = times;
        tracks[def.track_count++] = track;
    }
    def.tracks = tracks;
    return scratch->failed ? LP_NO_MEMORY(error) : lope_clip_create(&def, exact, error);
}

static lope_status read_details(const char *text, json_t **details, lope_error *error)
{
    if (!text)
        return LOPE_OK;
    lope_status status = lp_json_parse((lp_bytes){(const uint8_t *)text, strlen(text)},
                                       JSON_ALLOW_NUL, details, error);
    if (status == LOPE_OK && !json_is_object(*details))
        status = LP_BAD_DATA(error, "it must be a JSON object");
    if (status != LOPE_OK)
        lp_error_prefix(error, "details");
    return status;
}

lope_status lp_pack_import_clip(lope_asset *asset, const lp_pack_item *item, const bool *has_mesh,
                                lope_error *error)
{
    if (((const lope_clip *)item->thing)->skeleton->joint_count == 0) {
        lp_warn(&asset->warner, "clip-dropped", "clip '%s' has no node to move, and is left out",
                item->name ? item->name : "");
        return LOPE_OK;
    }
    lp_arena scratch = lp_arena_like(&asset->arena);
    lope_clip *exact = NULL;
    json_t *details = NULL;
    lope_status status = read_details(item->details, &details, error);
    if (status == LOPE_OK)
        status = make_exact(item->thing, has_mesh, &scratch, &exact, error);
    /* It is named afterwards, so that a name which two clips share stays as it is. */
    if (status == LOPE_OK)
        status = lp_asset_append_clip(asset, NULL, exact, details, error);
    const json_t *const list = json_object_get(asset->document.json, "animations");
    if (status == LOPE_OK && item->name)
        lp_edit_set(asset, json_array_get(list, json_array_size(list) - 1), "name",
                    json_string(item->name));
    json_decref(details);
    lope_clip_destroy(exact);
    lp_arena_release(scratch);
    return status;
}
