/* Samples evenly spaced frames. Included by kernels.c. */
#include "anim/kernels/wide.h"

typedef struct frame_cursor {
    const int16_t *before, *after;
    const lp_row *steps;
    lanes t;
} frame_cursor;

SIMD_INLINE void sample_part(frame_cursor *cursor, bool moves, int32_t count, const lp_row *centres,
                             lp_row *out)
{
    if (!moves) {
        SIMD_UNROLL
        for (int32_t row = 0; row < count; row++)
            for (int32_t lane = 0; lane < BLOCK_WIDTH; lane += LANE_COUNT)
                lanes_store(out[row].lane + lane, lanes_load(centres[row].lane + lane));
        return;
    }
    for (int32_t lane = 0; lane < BLOCK_WIDTH; lane += LANE_COUNT) {
        lanes values[4];
        SIMD_UNROLL
        for (int32_t row = 0; row < count; row++) {
            const int32_t at = row * BLOCK_WIDTH + lane;
            const lanes a = lanes_load_int16(cursor->before + at),
                        b = lanes_load_int16(cursor->after + at);
            values[row] = (a + (b - a) * cursor->t) * lanes_load(cursor->steps[row].lane + lane) +
                          lanes_load(centres[row].lane + lane);
        }
        if (count == 4)
            wide_quat_normalise(values);
        SIMD_UNROLL
        for (int32_t row = 0; row < count; row++)
            lanes_store(out[row].lane + lane, values[row]);
    }
    cursor->before += (ptrdiff_t)count * BLOCK_WIDTH;
    cursor->after += (ptrdiff_t)count * BLOCK_WIDTH;
    cursor->steps += count;
}

static void sample(const lp_frames *frames, int32_t frame, float t, lope_pose *out)
{
    const ptrdiff_t stride = (ptrdiff_t)frames->row_count * BLOCK_WIDTH;
    const int16_t *const before = frames->values + frame * stride;
    frame_cursor cursor = {before, before + stride, frames->steps, lanes_splat(t)};
    const uint8_t *const moving = frames->moving;
    const lp_pose_block *const centres = frames->centres;
    lp_pose_block *const blocks = out->blocks;
    const int32_t block_count = out->skeleton->block_count;
    for (int32_t block = 0; block < block_count; block++) {
        const lp_row *const from = centres[block].rows;
        lp_row *const to = blocks[block].rows;
        const uint32_t parts = moving[block];
        sample_part(&cursor, parts & MOVING_TRANSLATION, 3, from + ROW_TRANSLATION,
                    to + ROW_TRANSLATION);
        sample_part(&cursor, parts & MOVING_ROTATION, 4, from + ROW_ROTATION, to + ROW_ROTATION);
        sample_part(&cursor, parts & MOVING_SCALE, 3, from + ROW_SCALE, to + ROW_SCALE);
    }
}
