/* A clip's channels: at rest, held, framed or keyed. */
#include <string.h>

#include "anim/frames.h"
#include "anim/joints.h"
#include "io/pack/packer.h"

/* The channels of one path that have no keys. */
typedef struct channels {
    int32_t *at_rest, *held, *framed, *bits;
    float *values, *ranges;
    lp_framed *fields;
    int32_t rest_count, held_count, framed_count;
} channels;

static void constant_value(const lp_pose_block *blocks, const float *morphs, int32_t target,
                           lope_path path, float value[4])
{
    for (int32_t i = 0; i < track_width(path); i++)
        value[i] = path == LOPE_PATH_MORPH ? morphs[target]
                                           : block_get(blocks, target, track_row(path) + i);
}

static void sort_channel(const lope_clip *clip, int32_t target, lope_path path, channels *sorted)
{
    const ptrdiff_t width = track_width(path);
    lp_framed *const framed = &sorted->fields[sorted->framed_count];
    if (lp_frames_find(&clip->frames, target, path, framed)) {
        for (ptrdiff_t i = 0, at = sorted->framed_count * width; i < width; i++, at++) {
            sorted->bits[at] = framed->bits[i];
            sorted->ranges[2 * at] = framed->low[i];
            sorted->ranges[2 * at + 1] = framed->high[i];
        }
        sorted->framed[sorted->framed_count++] = target;
        return;
    }
    float *const value = sorted->values + sorted->held_count * width, rest[4];
    constant_value(clip->frames.centres, clip->morphs, target, path, value);
    constant_value(clip->skeleton->rest, clip->skeleton->morph_rest, target, path, rest);
    if (memcmp(value, rest, (size_t)width * sizeof *rest) == 0)
        sorted->at_rest[sorted->rest_count++] = target;
    else
        sorted->held[sorted->held_count++] = target;
}

static void put_levels(lp_writer *out, const lp_frames *frames, const channels *sorted)
{
    const size_t begun = lp_put_begin(out, "levels");
    uint32_t waiting = 0;
    int32_t held = 0;
    for (const lp_framed *framed = sorted->fields; framed < sorted->fields + sorted->framed_count;
         framed++)
        for (int32_t frame = 0; frame < frames->frame_count; frame++)
            for (int32_t i = 0; i < 4; i++) {
                waiting |= lp_frames_level(frames, framed, frame, i) << held;
                for (held += framed->bits[i]; held >= 8; held -= 8, waiting >>= 8)
                    lp_put_raw(out, &(uint8_t){(uint8_t)waiting}, 1);
            }
    lp_put_raw(out, &(uint8_t){(uint8_t)waiting}, held > 0);
    lp_put_end(out, begun);
}

static void put_channels(lp_writer *out, const lope_clip *clip, const uint8_t *keyless,
                         lope_path path, channels sorted)
{
    const int64_t width = track_width(path);
    for (int32_t target = 0; target < clip_keyed_size(clip->skeleton); target++)
        if (clip_keys(keyless, target, path))
            sort_channel(clip, target, path, &sorted);
    if (sorted.rest_count + sorted.held_count + sorted.framed_count == 0)
        return;
    const size_t begun = lp_put_begin(out, "channels");
    lp_put_text(out, "path", lp_pack_paths[path]);
    lp_put_integers(out, "at_rest", sorted.at_rest, sorted.rest_count);
    lp_put_integers(out, "held", sorted.held, sorted.held_count);
    lp_put_floats(out, "values", sorted.values, sorted.held_count * width);
    lp_put_integers(out, "framed", sorted.framed, sorted.framed_count);
    lp_put_integers(out, "bits", sorted.bits, sorted.framed_count * width);
    lp_put_floats(out, "ranges", sorted.ranges, 2 * sorted.framed_count * width);
    if (sorted.framed_count > 0)
        put_levels(out, &clip->frames, &sorted);
    lp_put_end(out, begun);
}

static void put_track(lp_writer *out, const lope_track *track, const lope_track *before)
{
    const size_t begun = lp_put_begin(out, "track");
    lp_put_text(out, "path", lp_pack_paths[track->path]);
    lp_put_integer(out, "target", track->target, LOPE_NONE);
    if (track->interpolation != LOPE_LINEAR)
        lp_put_text(out, "interpolation", lp_pack_interpolations[track->interpolation]);
    if (!before || !track_same_times(track, before))
        lp_put_floats(out, "times", track->times, track->key_count);
    lp_put_floats(out, "values", track->values,
                  (int64_t)track->key_count * track_values_per_key(track) *
                      track_width(track->path));
    lp_put_end(out, begun);
}

static void put_timing(lp_writer *out, const lope_clip *clip)
{
    lp_put_float(out, "duration", clip->duration);
    if (clip->frames.frame_count > 0) {
        lp_put_float(out, "error", clip->measured_error);
        const size_t begun = lp_put_begin(out, "frames");
        lp_put_integer(out, "count", clip->frames.frame_count, LOPE_NONE);
        lp_put_float(out, "start", clip->frames.start);
        lp_put_float(out, "end", clip->frames.end);
        lp_put_end(out, begun);
    }
    for (int32_t i = 0; i < clip->event_count; i++) {
        const size_t begun = lp_put_named(out, "event", clip->events[i].name);
        lp_put_float(out, "time", clip->events[i].time);
        lp_put_end(out, begun);
    }
}

void lp_pack_put_clip(lp_packer *packer, const lope_clip *clip)
{
    lp_arena scratch = lp_arena_like(&packer->arena);
    const int64_t most = clip_keyed_size(clip->skeleton);
    uint8_t *const keyless = LP_COPY(&scratch, uint8_t, clip->keyed, most);
    const channels room = {.at_rest = LP_NEW(&scratch, int32_t, most),
                           .held = LP_NEW(&scratch, int32_t, most),
                           .framed = LP_NEW(&scratch, int32_t, most),
                           .bits = LP_NEW(&scratch, int32_t, 4 * most),
                           .values = LP_NEW(&scratch, float, 4 * most),
                           .ranges = LP_NEW(&scratch, float, 8 * most),
                           .fields = LP_NEW(&scratch, lp_framed, most)};
    put_timing(&packer->out, clip);
    for (int32_t i = 0; !scratch.failed && i < clip->track_count; i++) {
        const lope_track *const track = &clip->tracks[i];
        keyless[track->target] &= (uint8_t) ~(1U << track->path);
        put_track(&packer->out, track, i > 0 ? track - 1 : NULL);
    }
    for (lope_path path = LOPE_PATH_TRANSLATION; !scratch.failed && path <= LOPE_PATH_MORPH; path++)
        put_channels(&packer->out, clip, keyless, path, room);
    packer->arena.failed |= scratch.failed;
    lp_arena_release(scratch);
}
