#include "motion/reach.h"

static lope_matrix character_matrix(const lope_rig *rig, const lope_pose *pose, int32_t joint)
{
    const lope_matrix model = lp_joint_matrix(rig->skeleton, pose->blocks, joint, LOPE_NONE);
    return lp_matrix_mul(&rig->to_character, &model);
}

lp_carrier lp_reach_carrier(const lope_rig *rig, const lope_pose *pose, int32_t joint)
{
    const lope_matrix posed = character_matrix(rig, pose, joint);
    lope_matrix from_rest;
    lp_matrix_invert(&rig->rest[joint], &from_rest);
    const lope_matrix move = lp_matrix_mul(&posed, &from_rest);
    return (lp_carrier){move, lp_matrix_turning(&move)};
}

vec3 lp_reach_position(const lope_rig *rig, const lope_pose *pose, int32_t joint)
{
    const lope_matrix posed = character_matrix(rig, pose, joint);
    return matrix_origin(&posed);
}

void lp_reach_turn(const lope_rig *rig, lope_pose *pose, int32_t joint, quat turn)
{
    const lope_matrix parent = character_matrix(rig, pose, rig->skeleton->parents[joint]);
    const vec3 axis = quat_unrotate(lp_matrix_turning(&parent), quat_vector(turn));
    const quat local = block_get_rotation(pose->blocks, joint);
    block_set_rotation(pose->blocks, joint,
                       quat_unit(quat_mul(quat_from_parts(axis, turn.w), local)));
}

void lp_reach_move(const lope_rig *rig, lope_pose *pose, int32_t joint, vec3 to)
{
    const lope_matrix parent = character_matrix(rig, pose, rig->skeleton->parents[joint]);
    lope_matrix inward;
    if (lp_matrix_invert(&parent, &inward))
        block_set_vec3(pose->blocks, joint, ROW_TRANSLATION, matrix_point(&inward, to));
}

quat lp_reach_frame(vec3 along, vec3 up)
{
    const vec3 z = v3_unit_or(along, v3(0, 0, 1));
    const vec3 y = v3_unit_or(v3_reject(up, z), v3_perpendicular(z));
    return quat_from_basis(v3_cross(y, z), y, z);
}

vec3 lp_reach_rest_hinge(const lope_rig *rig, const lp_limb *limb, vec3 point)
{
    const float clearly_bent = 0.35f; /* The sine of 20 degrees. */
    const vec3 middle = reach_rest_middle(rig, limb);
    const vec3 upper = v3_unit(v3_sub(middle, rig_rest_position(rig, limb->upper)));
    const vec3 bend = v3_cross(upper, v3_unit(v3_sub(limb->tip, middle)));
    return v3_unit_or(v3_length(bend) > clearly_bent ? bend : v3_cross(point, upper), v3(1, 0, 0));
}

static quat bone_turn(vec3 bone, vec3 hinge, vec3 new_bone, vec3 new_hinge)
{
    return quat_mul(lp_reach_frame(new_bone, new_hinge), quat_inverse(lp_reach_frame(bone, hinge)));
}

vec3 lp_reach_solve(const lope_rig *rig, lope_pose *pose, const lp_reach *limb)
{
    const vec3 root = lp_reach_position(rig, pose, limb->upper),
               middle = lp_reach_position(rig, pose, limb->lower);
    const vec3 upper = v3_sub(middle, root), lower = v3_sub(limb->end, middle);
    const float a = v3_length(upper), b = v3_length(lower);
    if (!isnormal(a * b))
        return limb->end;
    const vec3 to_target = v3_sub(limb->target, root), aim = v3_unit_or(to_target, v3_unit(upper));
    const float span = clampf(v3_length(to_target), fabsf(a - b) + 1e-3f * minf(a, b), a + b);
    const float along = (a * a - b * b + span * span) / (2 * span);
    const vec3 out = v3_unit_or(v3_reject(limb->pole, aim), v3_perpendicular(aim));
    const vec3 new_upper =
        v3_madd(v3_scale(aim, along), out, sqrtf(maxf(a * a - along * along, 0)));
    const vec3 new_lower = v3_sub(v3_scale(aim, span), new_upper), hinge = v3_cross(out, aim);

    const quat upper_turn = bone_turn(upper, limb->upper_hinge, new_upper, hinge);
    const quat lower_turn = bone_turn(lower, limb->lower_hinge, new_lower, hinge);
    lp_reach_turn(rig, pose, limb->upper, upper_turn);
    lp_reach_turn(rig, pose, limb->lower, quat_mul(lower_turn, quat_inverse(upper_turn)));
    return v3_madd(root, aim, span);
}
