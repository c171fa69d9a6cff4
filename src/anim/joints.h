/* One joint at a time: for solvers and set-up code. Indices are not checked. */
#ifndef LP_JOINTS_H
#define LP_JOINTS_H

#include "anim/layout.h"
#include "base/matrix.h"

static inline float block_get(const lp_pose_block *blocks, int32_t joint, int32_t row)
{
    return blocks[(uint32_t)joint / BLOCK_WIDTH].rows[row].lane[(uint32_t)joint % BLOCK_WIDTH];
}

static inline void block_set(lp_pose_block *blocks, int32_t joint, int32_t row, float value)
{
    blocks[(uint32_t)joint / BLOCK_WIDTH].rows[row].lane[(uint32_t)joint % BLOCK_WIDTH] = value;
}

static inline vec3 block_get_vec3(const lp_pose_block *blocks, int32_t joint, int32_t row)
{
    return v3(block_get(blocks, joint, row), block_get(blocks, joint, row + 1),
              block_get(blocks, joint, row + 2));
}

static inline void block_set_vec3(lp_pose_block *blocks, int32_t joint, int32_t row, vec3 value)
{
    block_set(blocks, joint, row, value.x);
    block_set(blocks, joint, row + 1, value.y);
    block_set(blocks, joint, row + 2, value.z);
}

static inline quat block_get_rotation(const lp_pose_block *blocks, int32_t joint)
{
    return quat_from_parts(block_get_vec3(blocks, joint, ROW_ROTATION),
                           block_get(blocks, joint, ROW_ROTATION + 3));
}

static inline void block_set_rotation(lp_pose_block *blocks, int32_t joint, quat rotation)
{
    block_set_vec3(blocks, joint, ROW_ROTATION, quat_vector(rotation));
    block_set(blocks, joint, ROW_ROTATION + 3, rotation.w);
}

static inline lope_transform block_get_transform(const lp_pose_block *blocks, int32_t joint)
{
    return (lope_transform){block_get_vec3(blocks, joint, ROW_TRANSLATION),
                            block_get_rotation(blocks, joint),
                            block_get_vec3(blocks, joint, ROW_SCALE)};
}

static inline void block_set_transform(lp_pose_block *blocks, int32_t joint,
                                       const lope_transform *local)
{
    block_set_vec3(blocks, joint, ROW_TRANSLATION, local->translation);
    block_set_rotation(blocks, joint, local->rotation);
    block_set_vec3(blocks, joint, ROW_SCALE, local->scale);
}

static inline bool skeleton_has_joint(const lope_skeleton *skeleton, int32_t joint)
{
    return joint >= 0 && joint < skeleton->joint_count;
}

/* Whether `joint` is `top` or hangs from it. */
bool lp_skeleton_within(const lope_skeleton *skeleton, int32_t joint, int32_t top);

/* From the space of `joint` to that of its ancestor `top`. LOPE_NONE is model space. */
lope_matrix lp_joint_matrix(const lope_skeleton *skeleton, const lp_pose_block *blocks,
                            int32_t joint, int32_t top);

/* Every joint's model matrix at rest, with the same bits on every CPU. */
void lp_skeleton_rest_model(const lope_skeleton *skeleton, lope_matrix *model);

#endif
