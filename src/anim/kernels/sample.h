/* Samples evenly spaced frames; layout.h describes them. Included by kernels.c. */
#include "anim/kernels/wide.h"

typedef struct frame_cursor {
    const uint8_t *before, *after;
    const lp_windows *windows;
    const lp_field_row *fields;
    lanes t;
} frame_cursor;

SIMD_INLINE void decode_part(const frame_cursor *at, int32_t count, const lp_row *centres,
                             int32_t lane, lp_row *out)
{
    lane_bits before[2], after[2];
    lanes_load_pairs(at->before, at->windows->lane + lane, before);
    lanes_load_pairs(at->after, at->windows->lane + lane, after);
    lanes values[4];
    SIMD_UNROLL
    for (int32_t row = 0; row < count; row++) {
        const lane_bits mask = lanes_load_bits(at->fields[row].masks + lane);
        const lanes a = lanes_from_integers(before[row / 2] & mask),
                    b = lanes_from_integers(after[row / 2] & mask);
        values[row] = (a + (b - a) * at->t) * lanes_load(at->fields[row].steps.lane + lane) +
                      lanes_load(centres[row].lane + lane);
    }
    if (count == 4)
        wide_quat_normalise(values);
    SIMD_UNROLL
    for (int32_t row = 0; row < count; row++)
        lanes_store(out[row].lane + lane, values[row]);
}

SIMD_INLINE void copy_part(int32_t count, const lp_row *centres, int32_t lane, lp_row *out)
{
    SIMD_UNROLL
    for (int32_t row = 0; row < count; row++)
        lanes_store(out[row].lane + lane, lanes_load(centres[row].lane + lane));
}

SIMD_INLINE void sample_part(frame_cursor *at, bool moves, bool wanted, int32_t count,
                             const lp_row *centres, lp_row *out)
{
    SIMD_UNROLL
    for (int32_t lane = 0; lane < BLOCK_WIDTH; lane += LANE_COUNT) {
        if (wanted && moves)
            decode_part(at, count, centres, lane, out);
        else if (wanted)
            copy_part(count, centres, lane, out);
    }
    if (moves) {
        at->windows++;
        at->fields += count;
    }
}

SIMD_INLINE void sample_block(frame_cursor *at, uint32_t parts, bool wanted, const lp_row *from,
                              lp_row *to)
{
    sample_part(at, parts & MOVING_TRANSLATION, wanted, 3, from + ROW_TRANSLATION,
                to + ROW_TRANSLATION);
    sample_part(at, parts & MOVING_ROTATION, wanted, 4, from + ROW_ROTATION, to + ROW_ROTATION);
    sample_part(at, parts & MOVING_SCALE, wanted, 3, from + ROW_SCALE, to + ROW_SCALE);
}

static void sample(const lp_frames *frames, int32_t frame, float t, const bool *skipped,
                   lope_pose *out)
{
    const uint8_t *const before = frames->bytes + (ptrdiff_t)frame * frames->frame_size;
    frame_cursor at = {before, before + frames->frame_size, frames->windows, frames->fields,
                       lanes_splat(t)};
    const uint8_t *const moving = frames->moving;
    const lp_pose_block *const centres = frames->centres;
    lp_pose_block *const blocks = out->blocks;
    const int32_t block_count = out->skeleton->block_count;
    for (int32_t block = 0; block < block_count; block++) {
        if (skipped && skipped[block])
            sample_block(&at, moving[block], false, centres[block].rows, blocks[block].rows);
        else
            sample_block(&at, moving[block], true, centres[block].rows, blocks[block].rows);
    }
}
