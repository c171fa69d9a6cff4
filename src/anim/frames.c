#include "anim/frames.h"

#include "anim/joints.h"
#include "base/error.h"

static const lope_path parts[] = {LOPE_PATH_TRANSLATION, LOPE_PATH_ROTATION, LOPE_PATH_SCALE};
static const float largest_integer = 32767;

static uint32_t moving_flag(lope_path path)
{
    return path == LOPE_PATH_TRANSLATION ? MOVING_TRANSLATION
           : path == LOPE_PATH_ROTATION  ? MOVING_ROTATION
                                         : MOVING_SCALE;
}

/* Gives each block's moving parts their rows in a frame: first_rows[3 * block + path]. */
static int32_t assign_rows(const uint8_t *moving, int32_t block_count, int32_t *first_rows)
{
    int32_t rows = 0;
    for (int32_t block = 0; block < block_count; block++) {
        for (int32_t part = 0; part < LP_COUNT(parts); part++) {
            first_rows[3 * block + (int32_t)parts[part]] = rows;
            rows += (moving[block] & moving_flag(parts[part])) ? track_width(parts[part]) : 0;
        }
    }
    return rows;
}

typedef struct sampled {
    float value[4];
} sampled;

static void sample_track(const lope_track *track, lp_grid grid, sampled *samples)
{
    for (int32_t frame = 0; frame <= grid.intervals; frame++) {
        float *const value = samples[frame].value;
        lp_track_evaluate(track, grid_time(grid, frame), value);
        /* The kernel interpolates without looking at signs. */
        if (track->path == LOPE_PATH_ROTATION && frame > 0) {
            const quat near = quat_near(quat_load(value), quat_load(samples[frame - 1].value));
            memcpy(value, &near, sizeof near);
        }
    }
}

static void quantise(const lope_track *track, const sampled *samples, int32_t first_row,
                     lp_frames *frames)
{
    const int32_t lane = track->target % BLOCK_WIDTH;
    for (int32_t i = 0; i < track_width(track->path); i++) {
        float low = samples[0].value[i], high = low;
        for (int32_t frame = 1; frame < frames->frame_count; frame++) {
            low = minf(low, samples[frame].value[i]);
            high = maxf(high, samples[frame].value[i]);
        }
        const float centre = 0.5f * low + 0.5f * high,
                    step = (0.5f * high - 0.5f * low) / largest_integer;
        block_set(frames->centres, track->target, track_row(track->path) + i, centre);
        if (!isnormal(step))
            continue;
        frames->steps[first_row + i].lane[lane] = step;
        for (int64_t frame = 0; frame < frames->frame_count; frame++) {
            const float level = clampf((samples[frame].value[i] - centre) / step, -largest_integer,
                                       largest_integer);
            frames->values[(frame * frames->row_count + first_row + i) * BLOCK_WIDTH + lane] =
                (int16_t)round_small(level);
        }
    }
}

static lope_status fill(lope_clip *clip, const lope_clip *source, const lp_track_form *forms,
                        lp_grid grid, lp_arena *scratch, lope_error *error)
{
    const lope_skeleton *const skeleton = source->skeleton;
    lp_arena *const arena = &clip->arena;
    lp_frames *const frames = &clip->frames;
    int32_t kept = 0;
    for (int32_t i = 0; i < source->track_count; i++)
        kept += forms[i] == FORM_KEYS;
    clip->skeleton = skeleton;
    clip->duration = source->duration;
    clip->morphs = LP_COPY(arena, float, source->morphs, skeleton->morph_count);
    clip->tracks = LP_NEW(arena, lope_track, kept);
    clip->keyed = LP_COPY(arena, uint8_t, source->keyed, clip_keyed_size(skeleton));
    lp_clip_copy_events(clip, source->events, source->event_count);
    frames->centres = LP_COPY(arena, lp_pose_block, source->frames.centres, skeleton->block_count);
    frames->moving = LP_NEW(arena, uint8_t, skeleton->block_count);
    frames->frame_count = grid.intervals + 1;
    frames->start = grid.start;
    frames->end = grid.end;
    frames->rate =
        grid.end - grid.start > 1e-30f ? (float)grid.intervals / (grid.end - grid.start) : 0;
    int32_t *const first_rows = LP_NEW(scratch, int32_t, 3 * (int64_t)skeleton->block_count);
    sampled *const samples = LP_NEW(scratch, sampled, frames->frame_count);
    if (arena->failed || scratch->failed)
        return LP_NO_MEMORY(error);

    for (int32_t i = 0; i < source->track_count; i++) {
        const lope_track *const track = &source->tracks[i];
        if (forms[i] == FORM_KEYS)
            clip->tracks[clip->track_count++] = lp_track_copy(arena, track);
        else if (forms[i] == FORM_STILL)
            lp_track_apply(track, 0, frames->centres, clip->morphs);
        else
            frames->moving[track->target / BLOCK_WIDTH] |= (uint8_t)moving_flag(track->path);
    }
    frames->row_count = assign_rows(frames->moving, skeleton->block_count, first_rows);
    frames->steps = LP_NEW(arena, lp_row, frames->row_count);
    frames->values =
        LP_NEW(arena, int16_t, (int64_t)frames->frame_count * frames->row_count * BLOCK_WIDTH);
    if (arena->failed)
        return LP_NO_MEMORY(error);

    for (int32_t i = 0; i < source->track_count; i++) {
        const lope_track *const track = &source->tracks[i];
        if (forms[i] != FORM_FRAMES)
            continue;
        sample_track(track, grid, samples);
        quantise(track, samples,
                 first_rows[3 * (track->target / BLOCK_WIDTH) + (int32_t)track->path], frames);
    }
    return lp_root_bind(clip, source->root.joint, source->root.mode, error);
}

lope_status lp_frames_build(const lope_clip *source, const lp_track_form *forms, lp_grid grid,
                            const lope_allocator *allocator, lope_clip **clip, lope_error *error)
{
    lp_arena scratch = lp_arena_make(allocator);
    lope_clip *const made = lp_owner_create(allocator, sizeof *made);
    const lope_status status =
        made ? fill(made, source, forms, grid, &scratch, error) : LP_NO_MEMORY(error);
    lp_arena_release(scratch);
    *clip = lp_owner_keep(made, status);
    return status;
}
