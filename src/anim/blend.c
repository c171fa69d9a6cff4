#include "anim/blend.h"

#include "anim/joints.h"
#include "anim/kernels.h"
#include "anim/kernels/wide.h"
#include "base/error.h"

lope_status lope_mask_create(const lope_skeleton *skeleton, const lope_allocator *allocator,
                             lope_mask **mask, lope_error *error)
{
    *mask = NULL;
    if (!skeleton)
        return LP_BAD_ARGUMENT(error, "a mask needs a skeleton");
    lope_mask *const made = lp_owner_create(allocator, sizeof *made);
    if (!made)
        return LP_NO_MEMORY(error);
    made->skeleton = skeleton;
    const int32_t padded_count = skeleton->block_count * BLOCK_WIDTH;
    made->weights = LP_NEW(&made->arena, float, padded_count);
    const lope_status status = made->weights ? LOPE_OK : LP_NO_MEMORY(error);
    *mask = lp_owner_keep(made, status);
    return status;
}

void lope_mask_destroy(lope_mask *mask)
{
    lp_owner_destroy(mask);
}

lope_status lope_mask_set(lope_mask *mask, int32_t joint, float weight)
{
    if (!skeleton_has_joint(mask->skeleton, joint) || !(weight >= 0 && weight <= 1))
        return LOPE_ERROR_ARGUMENT;
    mask->weights[joint] = weight;
    return LOPE_OK;
}

lope_status lope_mask_set_branch(lope_mask *mask, int32_t joint, float weight)
{
    LP_TRY(lope_mask_set(mask, joint, weight));
    for (int32_t other = 0; other < mask->skeleton->joint_count; other++)
        if (lp_skeleton_within(mask->skeleton, other, joint))
            mask->weights[other] = weight;
    return LOPE_OK;
}

static float blend_morph(const lope_layer *layers, int32_t count, const lope_skeleton *skeleton,
                         int32_t morph)
{
    const int32_t joint = skeleton->morph_joints[morph];
    float value = 0, total = 0;
    for (int32_t i = 0; i < count; i++) {
        const float weight =
            layers[i].weight * (layers[i].mask ? layers[i].mask->weights[joint] : 1);
        if (layers[i].mode == LOPE_LAYER_MIX) {
            value += weight * layers[i].pose->morphs[morph];
            total += weight;
        }
    }
    value = (value + maxf(1 - total, 0) * skeleton->morph_rest[morph]) / maxf(total, 1);
    for (int32_t i = 0; i < count; i++) {
        const float weight =
            layers[i].weight * (layers[i].mask ? layers[i].mask->weights[joint] : 1);
        if (layers[i].mode == LOPE_LAYER_OVERRIDE)
            value = lerpf(value, layers[i].pose->morphs[morph], minf(weight, 1));
        else if (layers[i].mode == LOPE_LAYER_ADD)
            value += weight * layers[i].pose->morphs[morph];
    }
    return value;
}

void lp_pose_blend(const lope_layer *layers, int32_t count, const uint8_t *skipped, lope_pose *out)
{
    const lope_skeleton *const skeleton = out->skeleton;
    skeleton->kernels->blend(layers, count, skipped, out);
    for (int32_t morph = 0; morph < skeleton->morph_count; morph++)
        out->morphs[morph] = blend_morph(layers, count, skeleton, morph);
}

lope_status lope_pose_blend(const lope_layer *layers, int32_t count, lope_pose *out)
{
    if (count < 0 || (count > 0 && !layers))
        return LOPE_ERROR_ARGUMENT;
    for (int32_t i = 0; i < count; i++)
        if (!layer_suits(&layers[i], out->skeleton))
            return LOPE_ERROR_ARGUMENT;
    lp_pose_blend(layers, count, NULL, out);
    return LOPE_OK;
}

/* 1 where the reference is all but 0. */
SIMD_INLINE lanes ratio(lanes scale, lanes reference)
{
    const lane_bits usable = lanes_flip(reference, reference) > 1e-12f;
    const lane_bits one = (lane_bits)lanes_splat(1) & ~usable;
    return (lanes)(((lane_bits)scale & usable) | one) /
           (lanes)(((lane_bits)reference & usable) | one);
}

SIMD_INLINE void subtract(const lp_pose_block *pose, const lp_pose_block *reference, int32_t lane,
                          lp_pose_block *out)
{
    const wide_transform to = wide_load(pose, lane);
    wide_transform delta = wide_load(reference, lane);
    lanes *const rows = delta.rows;
    SIMD_UNROLL
    for (int32_t i = 0; i < 3; i++) {
        rows[ROW_TRANSLATION + i] = to.rows[ROW_TRANSLATION + i] - rows[ROW_TRANSLATION + i];
        rows[ROW_ROTATION + i] = -rows[ROW_ROTATION + i];
        rows[ROW_SCALE + i] = ratio(to.rows[ROW_SCALE + i], rows[ROW_SCALE + i]);
    }
    wide_quat_turn(rows + ROW_ROTATION, to.rows + ROW_ROTATION);
    wide_store(out, lane, &delta);
}

lope_status lope_pose_difference(const lope_pose *pose, const lope_pose *reference, lope_pose *out)
{
    const lope_skeleton *const skeleton = out->skeleton;
    if (pose->skeleton != skeleton || reference->skeleton != skeleton)
        return LOPE_ERROR_ARGUMENT;
    for (int32_t block = 0; block < skeleton->block_count; block++)
        for (int32_t lane = 0; lane < BLOCK_WIDTH; lane += LANE_COUNT)
            subtract(&pose->blocks[block], &reference->blocks[block], lane, &out->blocks[block]);
    for (int32_t morph = 0; morph < skeleton->morph_count; morph++)
        out->morphs[morph] = pose->morphs[morph] - reference->morphs[morph];
    return LOPE_OK;
}
