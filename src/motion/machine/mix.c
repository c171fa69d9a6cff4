#include "motion/machine/mix.h"

#include <string.h>

#include "anim/clip.h"
#include "anim/kernels/wide.h"
#include "base/vector.h"

enum {
    PART_COUNT = LOPE_PATH_SCALE + 1
};

typedef struct mix_block {
    lp_pose_block sum;
    lp_row weights[PART_COUNT]; /* By lope_path. */
} mix_block;

typedef struct mix_morph {
    float sum, weight;
} mix_morph;

static mix_block *block_of(lp_mix mix, int32_t block)
{
    return (mix_block *)mix.memory + (block - mix.span.first);
}

static mix_morph *morphs_of(lp_mix mix)
{
    return (mix_morph *)block_of(mix, mix.span.end);
}

size_t lp_mix_size(lp_mix_span span)
{
    return (size_t)(span.end - span.first) * sizeof(mix_block) +
           (size_t)span.morph_count * sizeof(mix_morph);
}

void lp_mix_clear(lp_mix mix)
{
    memset(mix.memory, 0, lp_mix_size(mix.span));
}

void lp_mix_copy_overlap(lp_mix from, lp_mix to)
{
    for (int32_t block = maxi(from.span.first, to.span.first);
         block < mini(from.span.end, to.span.end); block++)
        *block_of(to, block) = *block_of(from, block);
    for (int32_t morph = 0; morph < mini(from.span.morph_count, to.span.morph_count); morph++)
        morphs_of(to)[morph] = morphs_of(from)[morph];
}

void lp_mix_copy(lp_mix from, lp_mix to)
{
    memcpy(to.memory, from.memory, lp_mix_size(from.span));
}

/* sum += pose * shares, with rotations on the sum's side of the sphere so that none cancel. */
SIMD_INLINE void accumulate(wide_transform *sum, const wide_transform *pose,
                            const lanes shares[PART_COUNT])
{
    const lanes turned =
        lanes_flip(shares[LOPE_PATH_ROTATION],
                   wide_quat_dot(sum->rows + ROW_ROTATION, pose->rows + ROW_ROTATION));
    SIMD_UNROLL
    for (int32_t row = 0; row < ROW_COUNT; row++)
        sum->rows[row] += pose->rows[row] * (row < ROW_ROTATION ? shares[LOPE_PATH_TRANSLATION]
                                             : row < ROW_SCALE  ? turned
                                                                : shares[LOPE_PATH_SCALE]);
}

/* `weights` are those that `pose` has gathered already. */
SIMD_INLINE void add_lanes(mix_block *to, int32_t lane, const lp_pose_block *pose,
                           const lp_row weights[PART_COUNT], const lanes shares[PART_COUNT])
{
    wide_transform sum = wide_load(&to->sum, lane);
    const wide_transform added = wide_load(pose, lane);
    accumulate(&sum, &added, shares);
    wide_store(&to->sum, lane, &sum);
    for (int32_t part = 0; part < PART_COUNT; part++) {
        float *const total = to->weights[part].lane + lane;
        lanes_store(total, lanes_load(total) +
                               (weights ? shares[part] * lanes_load(weights[part].lane + lane)
                                        : shares[part]));
    }
}

void lp_mix_add_pose(lp_mix mix, const lope_pose *pose, const uint8_t *keyed, float weight)
{
    for (int32_t block = mix.span.first; block < mix.span.end; block++) {
        for (int32_t lane = 0; lane < BLOCK_WIDTH; lane += LANE_COUNT) {
            const uint8_t *const bits = keyed + (ptrdiff_t)block * BLOCK_WIDTH + lane;
            lanes shares[PART_COUNT];
            SIMD_UNROLL
            for (int32_t part = 0; part < PART_COUNT; part++) {
                float flags[LANE_COUNT];
                SIMD_UNROLL
                for (int32_t i = 0; i < LANE_COUNT; i++)
                    flags[i] = (float)(bits[i] >> part & 1);
                shares[part] = lanes_load(flags) * weight;
            }
            add_lanes(block_of(mix, block), lane, &pose->blocks[block], NULL, shares);
        }
    }
    mix_morph *const morphs = morphs_of(mix);
    for (int32_t i = 0; i < mix.span.morph_count; i++)
        if (clip_keys(keyed, i, LOPE_PATH_MORPH))
            morphs[i] =
                (mix_morph){morphs[i].sum + weight * pose->morphs[i], morphs[i].weight + weight};
}

/* Adds `weight` of the other, less `crowding` times the weight that is there already. */
static void add_mix(lp_mix mix, lp_mix other, float weight, float crowding)
{
    for (int32_t block = mix.span.first; block < mix.span.end; block++) {
        mix_block *const to = block_of(mix, block);
        const mix_block *const from = block_of(other, block);
        for (int32_t lane = 0; lane < BLOCK_WIDTH; lane += LANE_COUNT) {
            lanes shares[PART_COUNT];
            for (int32_t part = 0; part < PART_COUNT; part++)
                shares[part] = lanes_max(
                    weight - crowding * lanes_load(to->weights[part].lane + lane), lanes_splat(0));
            add_lanes(to, lane, &from->sum, from->weights, shares);
        }
    }
    mix_morph *const to = morphs_of(mix);
    const mix_morph *const from = morphs_of(other);
    for (int32_t i = 0; i < mix.span.morph_count; i++) {
        const float share = maxf(weight - crowding * to[i].weight, 0);
        to[i] = (mix_morph){to[i].sum + share * from[i].sum, to[i].weight + share * from[i].weight};
    }
}

void lp_mix_add(lp_mix mix, lp_mix other, float weight)
{
    add_mix(mix, other, weight, 0);
}

void lp_mix_fill(lp_mix mix, lp_mix other)
{
    add_mix(mix, other, 1, 1);
}

/* `left` is the share that the mix leaves of each part. */
SIMD_INLINE void override(wide_transform *pose, const wide_transform *sum, lanes share,
                          const lanes left[PART_COUNT])
{
    const lanes rotation_left = lanes_max(left[LOPE_PATH_ROTATION], lanes_splat(0));
    SIMD_UNROLL
    for (int32_t row = 0; row < ROW_COUNT; row++)
        pose->rows[row] *= row < ROW_ROTATION ? left[LOPE_PATH_TRANSLATION]
                           : row < ROW_SCALE  ? rotation_left
                                              : left[LOPE_PATH_SCALE];
    accumulate(pose, sum, (const lanes[]){share, share, share});
}

SIMD_INLINE void add_difference(wide_transform *pose, const wide_transform *sum, lanes share,
                                const lanes left[PART_COUNT])
{
    for (int32_t i = 0; i < 3; i++) {
        pose->rows[ROW_TRANSLATION + i] += sum->rows[ROW_TRANSLATION + i] * share;
        pose->rows[ROW_SCALE + i] *= left[LOPE_PATH_SCALE] + sum->rows[ROW_SCALE + i] * share;
    }
    const lanes *const d = sum->rows + ROW_ROTATION;
    const lanes turned = lanes_flip(share, d[3]);
    const lanes turn[4] = {d[0] * turned, d[1] * turned, d[2] * turned,
                           d[3] * turned + lanes_max(left[LOPE_PATH_ROTATION], lanes_splat(0))};
    wide_quat_turn(pose->rows + ROW_ROTATION, turn);
}

void lp_mix_apply(lp_mix mix, const float *mask, float weight, bool additive, lope_pose *pose)
{
    for (int32_t block = mix.span.first; block < mix.span.end; block++) {
        const mix_block *const from = block_of(mix, block);
        for (int32_t lane = 0; lane < BLOCK_WIDTH; lane += LANE_COUNT) {
            const lanes share =
                mask ? weight * lanes_load(mask + (ptrdiff_t)block * BLOCK_WIDTH + lane)
                     : lanes_splat(weight);
            lanes left[PART_COUNT];
            for (int32_t part = 0; part < PART_COUNT; part++)
                left[part] = 1.0f - share * lanes_load(from->weights[part].lane + lane);
            const wide_transform sum = wide_load(&from->sum, lane);
            wide_transform result = wide_load(&pose->blocks[block], lane);
            if (additive)
                add_difference(&result, &sum, share, left);
            else
                override(&result, &sum, share, left);
            wide_quat_normalise(result.rows + ROW_ROTATION);
            wide_store(&pose->blocks[block], lane, &result);
        }
    }
    const mix_morph *const morphs = morphs_of(mix);
    for (int32_t i = 0; i < mix.span.morph_count; i++) {
        const float share = mask ? weight * mask[pose->skeleton->morph_joints[i]] : weight;
        const float left = additive ? 1 : 1 - share * morphs[i].weight;
        pose->morphs[i] = pose->morphs[i] * left + share * morphs[i].sum;
    }
}
