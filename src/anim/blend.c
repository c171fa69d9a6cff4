#include "anim/joints.h"
#include "anim/kernels.h"
#include "base/error.h"

/* Keeps sums of weights, and their squares, finite. */
static const float heaviest_layer = 1e9f;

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

lope_status lope_pose_blend(const lope_layer *layers, int32_t count, lope_pose *out)
{
    const lope_skeleton *const skeleton = out->skeleton;
    if (count < 0 || (count > 0 && !layers))
        return LOPE_ERROR_ARGUMENT;
    for (int32_t i = 0; i < count; i++) {
        const lope_layer *const layer = &layers[i];
        if (!layer->pose || layer->pose->skeleton != skeleton ||
            (layer->mask && layer->mask->skeleton != skeleton) ||
            !(layer->weight >= 0 && layer->weight <= heaviest_layer) ||
            (uint32_t)layer->mode > LOPE_LAYER_ADD)
            return LOPE_ERROR_ARGUMENT;
    }
    skeleton->kernels->blend(layers, count, out);
    for (int32_t morph = 0; morph < skeleton->morph_count; morph++)
        out->morphs[morph] = blend_morph(layers, count, skeleton, morph);
    return LOPE_OK;
}

static float ratio(float scale, float reference)
{
    return fabsf(reference) > 1e-12f ? scale / reference : 1;
}

lope_status lope_pose_difference(const lope_pose *pose, const lope_pose *reference, lope_pose *out)
{
    const lope_skeleton *const skeleton = out->skeleton;
    if (pose->skeleton != skeleton || reference->skeleton != skeleton)
        return LOPE_ERROR_ARGUMENT;
    for (int32_t joint = 0; joint < skeleton->joint_count; joint++) {
        const lope_transform to = block_get_transform(pose->blocks, joint),
                             from = block_get_transform(reference->blocks, joint);
        const lope_transform delta = {v3_sub(to.translation, from.translation),
                                      quat_mul(quat_inverse(from.rotation), to.rotation),
                                      v3(ratio(to.scale.x, from.scale.x),
                                         ratio(to.scale.y, from.scale.y),
                                         ratio(to.scale.z, from.scale.z))};
        block_set_transform(out->blocks, joint, &delta);
    }
    for (int32_t morph = 0; morph < skeleton->morph_count; morph++)
        out->morphs[morph] = pose->morphs[morph] - reference->morphs[morph];
    return LOPE_OK;
}
