#include "anim/joints.h"
#include "anim/kernels.h"
#include "base/error.h"

lope_status lope_pose_create(const lope_skeleton *skeleton, const lope_allocator *allocator,
                             lope_pose **pose, lope_error *error)
{
    *pose = NULL;
    if (!skeleton)
        return LP_BAD_ARGUMENT(error, "a pose needs a skeleton");
    lope_pose *const made = lp_owner_create(allocator, sizeof *made);
    if (!made)
        return LP_NO_MEMORY(error);
    made->skeleton = skeleton;
    made->blocks = LP_COPY(&made->arena, lp_pose_block, skeleton->rest, skeleton->block_count);
    made->morphs = LP_COPY(&made->arena, float, skeleton->morph_rest, skeleton->morph_count);
    const lope_status status = made->arena.failed ? LP_NO_MEMORY(error) : LOPE_OK;
    *pose = lp_owner_keep(made, status);
    return status;
}

void lope_pose_destroy(lope_pose *pose)
{
    lp_owner_destroy(pose);
}

const lope_skeleton *lope_pose_skeleton(const lope_pose *pose)
{
    return pose->skeleton;
}

static void overwrite(lope_pose *pose, const lp_pose_block *blocks, const float *morphs)
{
    memmove(pose->blocks, blocks, (size_t)pose->skeleton->block_count * sizeof *blocks);
    memmove(pose->morphs, morphs, (size_t)pose->skeleton->morph_count * sizeof *morphs);
}

void lope_pose_reset(lope_pose *pose)
{
    overwrite(pose, pose->skeleton->rest, pose->skeleton->morph_rest);
}

lope_status lope_pose_copy(const lope_pose *from, lope_pose *to)
{
    if (from->skeleton != to->skeleton)
        return LOPE_ERROR_ARGUMENT;
    overwrite(to, from->blocks, from->morphs);
    return LOPE_OK;
}

lope_transform lope_pose_get(const lope_pose *pose, int32_t joint)
{
    return skeleton_has_joint(pose->skeleton, joint) ? block_get_transform(pose->blocks, joint)
                                                     : transform_identity();
}

lope_status lope_pose_set(lope_pose *pose, int32_t joint, const lope_transform *local)
{
    if (!skeleton_has_joint(pose->skeleton, joint) || !transform_finite(local))
        return LOPE_ERROR_ARGUMENT;
    const lope_transform unit = {local->translation, quat_unit(local->rotation), local->scale};
    block_set_transform(pose->blocks, joint, &unit);
    return LOPE_OK;
}

float *lope_pose_morphs(lope_pose *pose)
{
    return pose->morphs;
}

const float *lope_pose_get_morphs(const lope_pose *pose)
{
    return pose->morphs;
}

lope_status lope_pose_to_model(const lope_pose *pose, lope_matrix *model, int32_t count)
{
    if (!model || count < pose->skeleton->joint_count)
        return LOPE_ERROR_ARGUMENT;
    pose->skeleton->kernels->to_model(pose, model);
    return LOPE_OK;
}
