/* Samples evenly spaced frames; layout.h describes them. Included by kernels.c. */
#include "anim/kernels/wide.h"

typedef struct frame_cursor {
    const uint8_t *frames[2]; /* Before and after. */
    const lp_windows *windows;
    const lp_field_row *fields;
    lanes t;
} frame_cursor;

SIMD_INLINE frame_cursor cursor_at(const lp_moment *moment)
{
    const lp_frames *const frames = moment->frames;
    const uint8_t *const before = frames->bytes + (ptrdiff_t)moment->frame * frames->frame_size;
    return (frame_cursor){{before, before + frames->frame_size},
                          frames->windows,
                          frames->fields,
                          lanes_splat(moment->t)};
}

SIMD_INLINE void cursor_pass(frame_cursor *at, bool moves, int32_t count)
{
    if (moves) {
        at->windows++;
        at->fields += count;
    }
}

SIMD_INLINE void cursor_pass_block(frame_cursor *at, uint32_t parts)
{
    cursor_pass(at, parts & MOVING_TRANSLATION, 3);
    cursor_pass(at, parts & MOVING_ROTATION, 4);
    cursor_pass(at, parts & MOVING_SCALE, 3);
}

/* With fewer lanes than a block, they may all be still though their part moves. */
SIMD_INLINE bool lanes_are_still(const frame_cursor *at, int32_t lane)
{
    uint64_t pairs[2];
    memcpy(pairs, at->windows->lane + lane, sizeof pairs);
    return (int32_t)LANE_COUNT == 4 && (pairs[0] | pairs[1]) == 0;
}

SIMD_INLINE void read_part(const frame_cursor *at, bool moves, int32_t count, const lp_row *centres,
                           int32_t lane, lanes values[4])
{
    if (!moves || lanes_are_still(at, lane)) {
        SIMD_UNROLL
        for (int32_t row = 0; row < count; row++)
            values[row] = lanes_load(centres[row].lane + lane);
        return;
    }
    lane_bits words[2][2];
    if ((int32_t)LANE_COUNT == BLOCK_WIDTH && at->windows->folded[0] != UNFOLDED)
        lanes_load_four_pairs(at->frames, at->windows->folded, words);
    else
        lanes_load_pairs(at->frames, at->windows->lane + lane, words);
    SIMD_UNROLL
    for (int32_t row = 0; row < count; row++) {
        const lane_bits mask = lanes_load_bits(at->fields[row].masks + lane);
        const lanes a = lanes_from_integers(words[0][row / 2] & mask),
                    b = lanes_from_integers(words[1][row / 2] & mask);
        values[row] = (a + (b - a) * at->t) * lanes_load(at->fields[row].steps.lane + lane) +
                      lanes_load(centres[row].lane + lane);
    }
}

SIMD_INLINE void sample_part(frame_cursor *at, bool moves, int32_t count, const lp_row *centres,
                             lp_row *out)
{
    SIMD_UNROLL
    for (int32_t lane = 0; lane < BLOCK_WIDTH; lane += LANE_COUNT) {
        lanes values[4];
        read_part(at, moves, count, centres, lane, values);
        if (count == 4 && moves)
            wide_quat_normalise(values);
        SIMD_UNROLL
        for (int32_t row = 0; row < count; row++)
            lanes_store(out[row].lane + lane, values[row]);
    }
    cursor_pass(at, moves, count);
}

static void sample(const lp_moment *moment, const uint8_t *skipped, lope_pose *out)
{
    frame_cursor at = cursor_at(moment);
    const uint8_t *const moving = moment->frames->moving;
    const lp_pose_block *const centres = moment->frames->centres;
    lp_pose_block *const blocks = out->blocks;
    const int32_t block_count = out->skeleton->block_count;
    for (int32_t block = 0; block < block_count; block++) {
        const lp_row *const from = centres[block].rows;
        lp_row *const to = blocks[block].rows;
        const uint32_t parts = moving[block];
        if (block_is_skipped(skipped, block)) {
            cursor_pass_block(&at, parts);
            continue;
        }
        sample_part(&at, parts & MOVING_TRANSLATION, 3, from + ROW_TRANSLATION,
                    to + ROW_TRANSLATION);
        sample_part(&at, parts & MOVING_ROTATION, 4, from + ROW_ROTATION, to + ROW_ROTATION);
        sample_part(&at, parts & MOVING_SCALE, 3, from + ROW_SCALE, to + ROW_SCALE);
    }
}

/* One block of each of two clips. */
typedef struct block_pair {
    const lp_row *centres[2];
    uint32_t parts[2];
} block_pair;

/* Scaling b by this weighs the two as if both had been normalised, with one root for two. */
SIMD_INLINE lanes length_ratio(const lanes a[4], const lanes b[4])
{
    const lanes a_square = wide_quat_dot(a, a);
    return a_square * lanes_inverse_sqrt(a_square * wide_quat_dot(b, b));
}

SIMD_INLINE void normalise_block(lp_pose_block *block)
{
    lp_row *const rows = block->rows + ROW_ROTATION;
    SIMD_UNROLL
    for (int32_t lane = 0; lane < BLOCK_WIDTH; lane += LANE_COUNT) {
        lanes q[4];
        SIMD_UNROLL
        for (int32_t i = 0; i < 4; i++)
            q[i] = lanes_load(rows[i].lane + lane);
        wide_quat_normalise(q);
        SIMD_UNROLL
        for (int32_t i = 0; i < 4; i++)
            lanes_store(rows[i].lane + lane, q[i]);
    }
}

/* Where both clips agree, it gives their value to the bit. */
SIMD_INLINE void mix_vectors(frame_cursor at[2], const block_pair *pair, lp_moving part,
                             int32_t first, lanes share, lp_row *out)
{
    SIMD_UNROLL
    for (int32_t lane = 0; lane < BLOCK_WIDTH; lane += LANE_COUNT) {
        lanes a[4], b[4];
        read_part(&at[0], pair->parts[0] & part, 3, pair->centres[0] + first, lane, a);
        read_part(&at[1], pair->parts[1] & part, 3, pair->centres[1] + first, lane, b);
        SIMD_UNROLL
        for (int32_t row = 0; row < 3; row++)
            lanes_store(out[first + row].lane + lane, a[row] - (a[row] - b[row]) * share);
    }
    cursor_pass(&at[0], pair->parts[0] & part, 3);
    cursor_pass(&at[1], pair->parts[1] & part, 3);
}

/* Leaves them any length. */
SIMD_INLINE void mix_rotations(frame_cursor at[2], const block_pair *pair, lanes share, lp_row *out)
{
    const bool moves[2] = {pair->parts[0] & MOVING_ROTATION, pair->parts[1] & MOVING_ROTATION};
    SIMD_UNROLL
    for (int32_t lane = 0; lane < BLOCK_WIDTH; lane += LANE_COUNT) {
        lanes a[4], b[4];
        read_part(&at[0], moves[0], 4, pair->centres[0] + ROW_ROTATION, lane, a);
        read_part(&at[1], moves[1], 4, pair->centres[1] + ROW_ROTATION, lane, b);
        lanes weight = lanes_flip(share, wide_quat_dot(a, b));
        if (moves[0] || moves[1])
            weight *= length_ratio(a, b);
        SIMD_UNROLL
        for (int32_t row = 0; row < 4; row++)
            lanes_store(out[ROW_ROTATION + row].lane + lane,
                        (a[row] - a[row] * share) + b[row] * weight);
    }
    cursor_pass(&at[0], moves[0], 4);
    cursor_pass(&at[1], moves[1], 4);
}

/* Most parts are still in both clips. Saying so outright spares them the tests. */
SIMD_INLINE void mix_part(frame_cursor at[2], const block_pair *pair, lp_moving part, lanes share,
                          lp_row *out)
{
    const block_pair still = {{pair->centres[0], pair->centres[1]}, {0, 0}};
    const int32_t first = part == MOVING_SCALE ? ROW_SCALE : ROW_TRANSLATION;
    const bool moves = (pair->parts[0] | pair->parts[1]) & part;
    if (part == MOVING_ROTATION && moves)
        mix_rotations(at, pair, share, out);
    else if (part == MOVING_ROTATION)
        mix_rotations(at, &still, share, out);
    else if (__builtin_expect(moves, false))
        mix_vectors(at, pair, part, first, share, out);
    else
        mix_vectors(at, &still, part, first, share, out);
}

SIMD_INLINE void mix_blocks(const lp_moment moments[2], float share, const uint8_t *skipped,
                            lope_pose *out)
{
    frame_cursor at[2] = {cursor_at(&moments[0]), cursor_at(&moments[1])};
    const lp_frames first = *moments[0].frames, second = *moments[1].frames;
    const lanes shares = lanes_splat(share);
    lp_pose_block *const blocks = out->blocks;
    const int32_t block_count = out->skeleton->block_count;
    for (int32_t block = 0; block < block_count; block++) {
        const block_pair pair = {{first.centres[block].rows, second.centres[block].rows},
                                 {first.moving[block], second.moving[block]}};
        const uint32_t unread = skipped ? skipped[block] : 0;
        if (unread == EVERY_PART) {
            cursor_pass_block(&at[0], pair.parts[0]);
            cursor_pass_block(&at[1], pair.parts[1]);
            continue;
        }
        /* Only a part that is still is ever skipped by itself. */
        if (!(unread & MOVING_TRANSLATION))
            mix_part(at, &pair, MOVING_TRANSLATION, shares, blocks[block].rows);
        mix_part(at, &pair, MOVING_ROTATION, shares, blocks[block].rows);
        if (!(unread & MOVING_SCALE))
            mix_part(at, &pair, MOVING_SCALE, shares, blocks[block].rows);
    }
    /* A pass of its own, since the CPU cannot overlap chains that are any longer. */
    for (int32_t block = 0; block < block_count; block++)
        if (!block_is_skipped(skipped, block))
            normalise_block(&blocks[block]);
}

static void sample_mix(const lp_moment moments[2], float share, const uint8_t *skipped,
                       lope_pose *out)
{
    if (skipped)
        mix_blocks(moments, share, skipped, out);
    else
        mix_blocks(moments, share, NULL, out);
}
