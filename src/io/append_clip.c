/* Writes a finished clip back into a document. */
#include <stdio.h>
#include <stdlib.h>

#include "anim/clip.h"
#include "base/spelling.h"
#include "base/vector.h"
#include "io/bind.h"
#include "io/edit.h"

static bool is_taken(const lope_asset *asset, const char *name)
{
    const json_t *const animations = json_object_get(asset->document.json, "animations");
    for (size_t i = 0; i < json_array_size(animations); i++) {
        const char *const other =
            json_string_value(json_object_get(json_array_get(animations, i), "name"));
        if (other && lp_same_name(other, name))
            return true;
    }
    return false;
}

/* The least from 2 that no clip has after this name. `room` has space for the name with any. */
static int32_t free_number(const lope_asset *asset, const char *name, char *room, size_t size,
                           lp_arena *scratch)
{
    const json_t *const animations = json_object_get(asset->document.json, "animations");
    const int32_t end = (int32_t)json_array_size(animations) + 3;
    bool *const taken = LP_NEW(scratch, bool, end);
    for (size_t i = 0; taken && i < json_array_size(animations); i++) {
        const char *const other =
            json_string_value(json_object_get(json_array_get(animations, i), "name"));
        const char *const mark = other ? strrchr(other, '_') : NULL;
        const long number = mark ? strtol(mark + 1, NULL, 10) : 0;
        if (number < 2 || number >= end)
            continue;
        snprintf(room, size, "%s_%d", name, (int)number);
        taken[number] |= lp_same_name(other, room);
    }
    int32_t number = 2;
    while (taken && taken[number])
        number++;
    return number;
}

/* Engines keep one clip of each name. */
static const char *free_name(const lope_asset *asset, const char *name, lp_arena *scratch)
{
    if (!name || !is_taken(asset, name))
        return name;
    const size_t size = strlen(name) + sizeof "_2147483647";
    char *const numbered = LP_NEW(scratch, char, (int64_t)size);
    if (!numbered)
        return NULL;
    snprintf(numbered, size, "%s_%d", name, free_number(asset, name, numbered, size, scratch));
    lp_warn(&asset->warner, "clip-renamed", "it has a clip '%s' already, so the new one is '%s'",
            name, numbered);
    return numbered;
}

/* The morphs from `first` are one node's. Those that move came from one channel, and so share
 * their times. */
static lp_new_weights interleave(const lope_clip *clip, const lope_track *const *moving,
                                 int32_t first, int32_t width, lp_arena *scratch)
{
    bool *const driven = LP_NEW(scratch, bool, width);
    lope_track track = lp_clip_constant_track(clip, first, LOPE_PATH_MORPH, scratch);
    for (int32_t i = 0; i < width; i++)
        track = moving[first + i] ? *moving[first + i] : track;
    const int64_t count = (int64_t)track.key_count * track_values_per_key(&track);
    float *const values = LP_NEW(scratch, float, count *width);
    for (int32_t i = 0; !scratch->failed && i < width; i++) {
        driven[i] = clip_keys(clip->keyed, first + i, LOPE_PATH_MORPH);
        for (int64_t at = 0; at < count; at++) {
            const bool tangent = track.interpolation == LOPE_CUBICSPLINE && at % 3 != 1;
            const float constant = tangent ? 0 : clip->morphs[first + i];
            values[at * width + i] = moving[first + i] ? moving[first + i]->values[at] : constant;
        }
    }
    track.values = values;
    track.target = clip->skeleton->morph_joints[first];
    return (lp_new_weights){track, width, driven};
}

static lp_new_weights *gather_weights(const lope_clip *clip, lp_arena *scratch, int32_t *count)
{
    const lope_skeleton *const skeleton = clip->skeleton;
    const lope_track **const moving = LP_NEW(scratch, const lope_track *, skeleton->morph_count);
    lp_new_weights *const weights = LP_NEW(scratch, lp_new_weights, skeleton->morph_count);
    for (int32_t i = 0; !scratch->failed && i < clip->track_count; i++)
        if (clip->tracks[i].path == LOPE_PATH_MORPH)
            moving[clip->tracks[i].target] = &clip->tracks[i];
    for (int32_t first = 0, end = 0; !scratch->failed && first < skeleton->morph_count;
         first = end) {
        bool keyed = false;
        for (; end < skeleton->morph_count &&
               skeleton->morph_joints[end] == skeleton->morph_joints[first];
             end++)
            keyed |= clip_keys(clip->keyed, end, LOPE_PATH_MORPH);
        if (keyed)
            weights[(*count)++] = interleave(clip, moving, first, end - first, scratch);
    }
    return weights;
}

/* In glTF a clip ends with its last key, so one whose longest track is gone needs another. */
static int32_t hold_to_end(const lope_clip *clip, lope_track *tracks, int32_t count,
                           lp_arena *scratch)
{
    for (int32_t i = 0; i < count; i++)
        if (tracks[i].times[tracks[i].key_count - 1] >= clip->duration)
            return count;
    for (int32_t joint = 0; joint < clip->skeleton->joint_count; joint++)
        if (!clip_keys(clip->keyed, joint, LOPE_PATH_SCALE)) {
            tracks[count] = lp_clip_constant_track(clip, joint, LOPE_PATH_SCALE, scratch);
            return count + 1;
        }
    return count;
}

static lope_status append(lope_asset *asset, lp_new_clip *made, const lope_clip *clip,
                          lp_arena *scratch, lope_error *error)
{
    int32_t count = 0, weights_count = 0;
    const lope_track *const all = lp_clip_all_tracks(clip, scratch, &count);
    const lp_new_weights *const weights = gather_weights(clip, scratch, &weights_count);
    lope_track *const tracks = LP_NEW(scratch, lope_track, count + 1);
    if (scratch->failed)
        return LP_NO_MEMORY(error);
    memcpy(tracks, all, (size_t)count * sizeof *tracks);
    count = hold_to_end(clip, tracks, count, scratch);
    made->name = free_name(asset, made->name, scratch);
    if (scratch->failed)
        return LP_NO_MEMORY(error);
    for (int32_t i = 0; i < count; i++) {
        if (i > 0 && track_same_times(&tracks[i], &tracks[i - 1]))
            tracks[i].times = tracks[i - 1].times; /* Stored once. */
        if (tracks[i].path != LOPE_PATH_MORPH)
            tracks[made->track_count++] = tracks[i];
    }
    made->tracks = tracks;
    return lp_edit_add_morphing_clip(asset, made, weights, weights_count, error);
}

lope_status lp_asset_append_clip(lope_asset *asset, const char *name, const lope_clip *clip,
                                 const json_t *details, lope_error *error)
{
    /* The same events in `details` also hold what they pass. */
    const bool listed =
        json_array_size(json_object_get(details, "events")) == (size_t)clip->event_count;
    lp_new_clip made = {name, NULL, 0, clip->events, listed ? 0 : clip->event_count, details};
    lp_arena scratch = lp_arena_like(&asset->arena);
    const lope_status status = append(asset, &made, clip, &scratch, error);
    lp_arena_release(scratch);
    return status;
}
