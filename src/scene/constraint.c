/* IK constraints, whose targets are nodes. */
#include <lope/ik.h>

#include "base/def.h"
#include "scene/scene.h"

LP_NO_TAIL_PADDING(lope_constraint_def, up);

void lope_constraint_def_init(lope_constraint_def *def, size_t size)
{
    const lope_constraint_def defaults = {.weight = 1, .max_angle = LP_PI, .forward = {0, 0, 1}};
    def_write(def, size, &defaults, sizeof defaults);
}

/* Gives the joint of `*id`, which must be above `below`, and defaults to its parent. */
static lope_status settle_bone(const lope_scene *scene, const char *argument, int32_t below,
                               lope_node_id *id, int32_t *joint, lope_error *error)
{
    *joint = scene->skeleton->parents[below];
    if (id->bits)
        LP_TRY(lp_scene_need_node(scene, *id, argument, false, joint, error));
    if (*joint == LOPE_NONE || *joint == below || !branch_holds(scene, *joint, below))
        return LP_BAD_ARGUMENT(error,
                               "%s: a two-bone limb needs its end below its middle, and that "
                               "below its upper joint",
                               argument);
    *id = lope_scene_node(scene, *joint);
    return LOPE_OK;
}

static lope_status settle(const lope_scene *scene, int32_t node, lope_constraint_def *def,
                          lope_error *error)
{
    int32_t target, other, top = node;
    LP_TRY(lp_scene_need_node(scene, def->target, "target", false, &target, error));
    if (def->pole.bits)
        LP_TRY(lp_scene_need_node(scene, def->pole, "pole", false, &other, error));
    if (!(def->weight >= 0 && def->weight <= 1 && def->rotation_weight >= 0 &&
          def->rotation_weight <= 1))
        return LP_BAD_ARGUMENT(error, "a constraint's weights must be from 0 to 1");
    if (!v3_finite(def->forward) || v3_is_zero(def->forward) || !v3_finite(def->up) ||
        !(def->max_angle >= 0) || (uint32_t)def->kind > LOPE_CONSTRAINT_AIM)
        return LP_BAD_ARGUMENT(error, "a constraint needs a kind, a forward axis that is not zero, "
                                      "and a max_angle of 0 or more");
    if (def->kind == LOPE_CONSTRAINT_TWO_BONE) {
        LP_TRY(settle_bone(scene, "middle", node, &def->middle, &other, error));
        LP_TRY(settle_bone(scene, "upper", other, &def->upper, &top, error));
    }
    return target == top ? LP_BAD_ARGUMENT(error, "target: a node cannot be its own") : LOPE_OK;
}

lope_status lope_scene_add_constraint(lope_scene *scene, lope_node_id node,
                                      const lope_constraint_def *def, lope_driver_id *driver,
                                      lope_error *error)
{
    lp_scene_driver added = {.kind = LOPE_DRIVER_CONSTRAINT};
    LP_TRY(lp_scene_need_node(scene, node, "node", false, &added.node, error));
    if (!LP_READ_DEF(lope_constraint_def, added.constraint, def))
        return LP_UNINITIALISED(error, lope_constraint_def);
    LP_TRY(settle(scene, added.node, &added.constraint, error));
    return lp_driver_add(scene, added, driver, error);
}

static lope_matrix world_of(lope_scene *scene, int32_t joint)
{
    for (int32_t at = joint; at != LOPE_NONE; at = scene->skeleton->parents[at])
        scene->work++;
    return lp_joint_matrix(scene->skeleton, scene->pose->blocks, joint, LOPE_NONE);
}

static vec3 position_of(lope_scene *scene, lope_node_id node)
{
    const lope_matrix world = world_of(scene, lope_scene_joint(scene, node));
    return matrix_origin(&world);
}

static void orient(lope_scene *scene, int32_t joint, const lope_matrix *target, float weight)
{
    const lope_matrix parent = world_of(scene, scene->skeleton->parents[joint]);
    const quat wanted =
        quat_mul(quat_inverse(lp_matrix_turning(&parent)), lp_matrix_turning(target));
    lp_pose_block *const blocks = scene->pose->blocks;
    block_set_rotation(blocks, joint,
                       quat_slerp(block_get_rotation(blocks, joint), wanted, weight));
}

static void reach(lope_scene *scene, int32_t end, const lope_constraint_def *def)
{
    const lope_matrix target = world_of(scene, lope_scene_joint(scene, def->target));
    lope_two_bone_def limb;
    lope_two_bone_def_init(&limb, sizeof limb);
    limb.upper = lope_scene_joint(scene, def->upper);
    limb.middle = lope_scene_joint(scene, def->middle);
    limb.end = end;
    limb.target = matrix_origin(&target);
    limb.weight = def->weight;
    if (def->pole.bits)
        limb.pole = v3_sub(position_of(scene, def->pole), position_of(scene, def->upper));
    if (lope_ik_two_bone(&limb, scene->pose, NULL) == LOPE_OK && def->rotation_weight > 0)
        orient(scene, end, &target, def->weight * def->rotation_weight);
}

static void aim(lope_scene *scene, int32_t joint, const lope_constraint_def *def)
{
    lope_aim_def sight;
    lope_aim_def_init(&sight, sizeof sight);
    sight.joint = joint;
    sight.target = position_of(scene, def->target);
    sight.forward = def->forward;
    sight.up = def->up;
    sight.max_angle = def->max_angle;
    sight.weight = def->weight;
    lope_ik_aim(&sight, scene->pose);
}

void lp_constraint_apply(lope_scene *scene, lp_scene_driver *driver)
{
    if (driver->constraint.kind == LOPE_CONSTRAINT_TWO_BONE)
        reach(scene, driver->node, &driver->constraint);
    else
        aim(scene, driver->node, &driver->constraint);
}
