/* Blends layers. A block is finished before it is written, so the output may be a layer.
 * Included by kernels.c. */
#include "anim/kernels/wide.h"

/* sum += pose * weight, with rotations on the sum's side of the sphere so that none cancel. */
SIMD_INLINE void accumulate(wide_transform *sum, const lp_pose_block *block, int32_t lane,
                            lanes weight)
{
    const wide_transform pose = wide_load(block, lane);
    const lanes turned =
        lanes_flip(weight, wide_quat_dot(sum->rows + ROW_ROTATION, pose.rows + ROW_ROTATION));
    SIMD_UNROLL
    for (int32_t row = 0; row < ROW_COUNT; row++)
        sum->rows[row] +=
            pose.rows[row] * (row >= ROW_ROTATION && row < ROW_SCALE ? turned : weight);
}

SIMD_INLINE void scale_all(wide_transform *pose, lanes factor)
{
    SIMD_UNROLL
    for (int32_t row = 0; row < ROW_COUNT; row++)
        pose->rows[row] *= factor;
}

SIMD_INLINE void add_difference(wide_transform *pose, const lp_pose_block *block, int32_t lane,
                                lanes weight)
{
    wide_transform delta = wide_load(block, lane);
    SIMD_UNROLL
    for (int32_t i = 0; i < 3; i++) {
        pose->rows[ROW_TRANSLATION + i] += delta.rows[ROW_TRANSLATION + i] * weight;
        pose->rows[ROW_SCALE + i] *= 1.0f + (delta.rows[ROW_SCALE + i] - 1.0f) * weight;
    }
    lanes *const q = pose->rows + ROW_ROTATION;
    const lanes *const d = delta.rows + ROW_ROTATION;
    const lanes turned = lanes_flip(weight, d[3]);
    const lanes turn[4] = {d[0] * turned, d[1] * turned, d[2] * turned,
                           1.0f + (d[3] * turned - weight)};
    wide_quat_turn(q, turn);
}

SIMD_INLINE lanes layer_weight(const lope_layer *layer, int32_t block, int32_t lane)
{
    const lanes weight = lanes_splat(layer->weight);
    return layer->mask
               ? weight * lanes_load(layer->mask->weights + (ptrdiff_t)block * BLOCK_WIDTH + lane)
               : weight;
}

SIMD_INLINE void blend_any(const lope_layer *layers, int32_t count, int32_t block, int32_t lane,
                           lope_pose *out)
{
    const lanes zero = lanes_splat(0), one = lanes_splat(1);
    wide_transform sum = {{zero}};
    lanes total = zero;
    for (int32_t i = 0; i < count; i++) {
        if (layers[i].mode != LOPE_LAYER_MIX)
            continue;
        const lanes weight = layer_weight(&layers[i], block, lane);
        accumulate(&sum, &layers[i].pose->blocks[block], lane, weight);
        total += weight;
    }
    accumulate(&sum, &out->skeleton->rest[block], lane, lanes_max(one - total, zero));
    scale_all(&sum, one / lanes_max(total, one));
    wide_quat_normalise(sum.rows + ROW_ROTATION);
    for (int32_t i = 0; i < count; i++) {
        if (layers[i].mode == LOPE_LAYER_MIX)
            continue;
        const lanes weight = layer_weight(&layers[i], block, lane);
        if (layers[i].mode == LOPE_LAYER_ADD) {
            add_difference(&sum, &layers[i].pose->blocks[block], lane, weight);
        } else {
            scale_all(&sum, one - lanes_min(weight, one));
            accumulate(&sum, &layers[i].pose->blocks[block], lane, lanes_min(weight, one));
        }
        wide_quat_normalise(sum.rows + ROW_ROTATION);
    }
    wide_store(&out->blocks[block], lane, &sum);
}

/* The usual case: whole-body MIX layers that leave no share to the rest pose. */
SIMD_INLINE void blend_plain(const lope_layer *layers, int32_t count, float scale,
                             const uint8_t *skipped, lope_pose *out)
{
    const int32_t block_count = out->skeleton->block_count;
    lp_pose_block *const blocks = out->blocks;
    const lp_pose_block *const first = layers[0].pose->blocks;
    const lp_pose_block *const second = layers[1].pose->blocks;
    const lanes first_weight = lanes_splat(layers[0].weight * scale),
                second_weight = lanes_splat(layers[1].weight * scale);
    for (int32_t block = 0; block < block_count; block++) {
        if (block_is_skipped(skipped, block))
            continue;
        for (int32_t lane = 0; lane < BLOCK_WIDTH; lane += LANE_COUNT) {
            wide_transform sum = wide_load(&first[block], lane);
            scale_all(&sum, first_weight);
            accumulate(&sum, &second[block], lane, second_weight);
            for (int32_t i = 2; i < count; i++)
                accumulate(&sum, &layers[i].pose->blocks[block], lane,
                           lanes_splat(layers[i].weight * scale));
            wide_quat_normalise(sum.rows + ROW_ROTATION);
            wide_store(&blocks[block], lane, &sum);
        }
    }
}

static void blend(const lope_layer *layers, int32_t count, const uint8_t *skipped, lope_pose *out)
{
    bool plain = count >= 2;
    float total = 0;
    for (int32_t i = 0; i < count; i++) {
        plain = plain && layers[i].mode == LOPE_LAYER_MIX && !layers[i].mask;
        total += layers[i].weight;
    }
    plain = plain && total > 0.999999f;
    if (plain && count == 2)
        blend_plain(layers, 2, 1 / total, skipped, out);
    else if (plain)
        blend_plain(layers, count, 1 / total, skipped, out);
    else
        for (int32_t block = 0; block < out->skeleton->block_count; block++)
            for (int32_t lane = 0; !block_is_skipped(skipped, block) && lane < BLOCK_WIDTH;
                 lane += LANE_COUNT)
                blend_any(layers, count, block, lane, out);
}
