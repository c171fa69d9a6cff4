/* Travel is worked out in the scene's space at rest, and put into the tops of a branch. So a
 * character that has been placed elsewhere, or stands on something that moves, goes with it. */
#include "scene/scene.h"

lope_matrix lp_place_matrix(lp_place place, double unit)
{
    const lope_point at = place.position;
    const lope_transform transform = {
        v3((float)(at.x / unit), (float)(at.y / unit), (float)(at.z / unit)),
        quat_about_y(wrap_turns(place.heading)), v3(1, 1, 1)};
    return lp_matrix_compose(&transform);
}

lope_matrix lp_rest_frame(const lope_scene *scene, int32_t node)
{
    const lope_skeleton *const skeleton = scene->skeleton;
    return lp_joint_matrix(skeleton, skeleton->rest, lope_skeleton_parent(skeleton, node),
                           LOPE_NONE);
}

static lope_matrix local_matrix(const lp_pose_block *blocks, int32_t node)
{
    const lope_transform local = block_get_transform(blocks, node);
    return lp_matrix_compose(&local);
}

lope_matrix lp_node_placement(const lope_scene *scene, int32_t node)
{
    const lope_matrix rest = local_matrix(scene->skeleton->rest, node);
    const lope_matrix placed = local_matrix(scene->placed->blocks, node);
    lope_matrix from_rest;
    return lp_matrix_invert(&rest, &from_rest) ? lp_matrix_mul(&placed, &from_rest)
                                               : matrix_identity();
}

void lp_move_node(lope_scene *scene, int32_t node, const lope_matrix *motion)
{
    const lope_matrix local = local_matrix(scene->pose->blocks, node);
    const lope_matrix moved = lp_matrix_mul(motion, &local);
    const lope_transform transform = lp_matrix_decompose(&moved);
    lope_pose_set(scene->pose, node, &transform);
}

void lp_carry_branch(lope_scene *scene, int32_t node, const lope_matrix *travel)
{
    const lp_branch branch = branch_of(scene, node);
    const lope_matrix frame = lp_rest_frame(scene, node);
    for (int32_t at = 0; at < branch.count; at = next_top(scene, branch, at)) {
        const lope_matrix placement = lp_node_placement(scene, branch.joints[at]);
        lope_matrix unplace, inward;
        lp_matrix_invert(&placement, &unplace);
        const lope_matrix outward = lp_matrix_mul(&frame, &unplace);
        if (!lp_matrix_invert(&outward, &inward))
            continue;
        const lope_matrix travelled = lp_matrix_mul(travel, &outward);
        const lope_matrix motion = lp_matrix_mul(&inward, &travelled);
        lp_move_node(scene, branch.joints[at], &motion);
    }
}
