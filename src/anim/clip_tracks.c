/* Takes a clip apart again, for making another from it. */
#include "anim/clip.h"
#include "anim/joints.h"
#include "base/error.h"

lope_clip_def lp_clip_def_like(const lope_clip *clip, const lope_skeleton *skeleton,
                               const lope_allocator *allocator)
{
    lope_clip_def def;
    lope_clip_def_init(&def, sizeof def);
    def.allocator = allocator;
    def.skeleton = skeleton;
    def.events = clip->events;
    def.event_count = clip->event_count;
    def.duration = clip->duration;
    def.root_motion = clip->root.mode;
    return def;
}

lope_track lp_clip_constant_track(const lope_clip *clip, int32_t target, lope_path path,
                                  lp_arena *arena)
{
    const int32_t width = track_width(path);
    float *const times = LP_NEW(arena, float, 2 + 2 * width);
    if (!times)
        return (lope_track){0};
    float *const values = times + 2;
    times[1] = clip->duration;
    for (int32_t i = 0; i < 2 * width; i++)
        values[i] = path == LOPE_PATH_MORPH
                        ? clip->morphs[target]
                        : block_get(clip->frames.centres, target, track_row(path) + i % width);
    return (lope_track){times, values, clip->duration > 0 ? 2 : 1, target, path, LOPE_LINEAR};
}

lope_track *lp_clip_all_tracks(const lope_clip *clip, lp_arena *arena, int32_t *count)
{
    const int32_t size = clip_keyed_size(clip->skeleton);
    uint8_t *const constant = LP_COPY(arena, uint8_t, clip->keyed, size);
    int64_t total = 0;
    for (int32_t target = 0; target < size; target++)
        total += __builtin_popcount(clip->keyed[target]);
    lope_track *const tracks = LP_NEW(arena, lope_track, total);
    *count = 0;
    for (int32_t i = 0; !arena->failed && i < clip->track_count; i++) {
        tracks[(*count)++] = clip->tracks[i];
        constant[clip->tracks[i].target] &= (uint8_t) ~(1U << clip->tracks[i].path);
    }
    for (int32_t target = 0; !arena->failed && target < size; target++)
        for (lope_path path = LOPE_PATH_TRANSLATION; path <= LOPE_PATH_MORPH; path++)
            if (clip_keys(constant, target, path))
                tracks[(*count)++] = lp_clip_constant_track(clip, target, path, arena);
    return tracks;
}

lope_status lope_clip_create_with_root(const lope_clip *source, int32_t root_joint,
                                       lope_root_motion root_motion,
                                       const lope_allocator *allocator, lope_clip **clip,
                                       lope_error *error)
{
    *clip = NULL;
    if (!source || source->frames.row_count > 0)
        return LP_BAD_ARGUMENT(error, "this needs an exact clip, not a compressed one or NULL");
    lp_arena scratch = lp_arena_make(allocator);
    lope_clip_def def = lp_clip_def_like(source, source->skeleton, allocator);
    def.tracks = lp_clip_all_tracks(source, &scratch, &def.track_count);
    def.root_joint = root_joint;
    def.root_motion = root_motion;
    const lope_status status =
        scratch.failed ? LP_NO_MEMORY(error) : lope_clip_create(&def, clip, error);
    lp_arena_release(scratch);
    return status;
}
