/* Inverse kinematics on a local pose. Targets are in model space. Nothing here allocates.
 *
 *     lope_two_bone_def arm;
 *     lope_two_bone_def_init(&arm, sizeof arm);
 *     arm.upper = shoulder;
 *     arm.middle = elbow;
 *     arm.end = wrist;
 *     arm.target = door_handle;
 *     lope_ik_two_bone(&arm, pose, NULL);
 */
#ifndef LOPE_IK_H
#define LOPE_IK_H

#include <lope/pose.h>

typedef struct lope_two_bone_def {
    size_t size;
    /** Each a descendant of the one before; joints between them stay as they are. */
    int32_t upper, middle, end;
    /** Where `end` should be. */
    lope_vec3 target;
    /** The model-space direction that the knee or elbow should point. Default zero: as now. */
    lope_vec3 pole;
    /** The middle joint's axis, in its own space, about which a positive turn folds the limb.
     *  Default zero: the plane that it is bent in now or, if it is straight, the pole's. */
    lope_vec3 hinge;
    /** The share of full reach, 0 to 1, over which the limb eases into being straight instead of
     *  snapping. Default 0. Beyond about 0.02 the limb looks permanently bent. */
    float soften;
    /** 0 to 1. Default 1. */
    float weight;
} lope_two_bone_def;

LOPE_API void lope_two_bone_def_init(lope_two_bone_def *def, size_t size);
/** Turns `upper` and `middle`. `miss`, if not NULL, gets the distance left to the target. */
LOPE_API lope_status lope_ik_two_bone(const lope_two_bone_def *def, lope_pose *pose, float *miss);

typedef struct lope_aim_def {
    size_t size;
    int32_t joint;
    /** The point to aim at. */
    lope_vec3 target;
    /** The axis to aim, in the joint's own space. Default +Z. */
    lope_vec3 forward;
    /** Where that axis starts, in the joint's space: an eye or a muzzle. Default zero. */
    lope_vec3 offset;
    /** An axis in the joint's space to keep towards `pole`. Default zero: turn the least. */
    lope_vec3 up;
    /** A model-space direction. Default +Y. */
    lope_vec3 pole;
    /** The most that the joint may turn, in radians. Default pi: no limit. */
    float max_angle;
    /** 0 to 1. Default 1. Aim a chain from its root up, with rising weights, to share the turn. */
    float weight;
} lope_aim_def;

LOPE_API void lope_aim_def_init(lope_aim_def *def, size_t size);
LOPE_API lope_status lope_ik_aim(const lope_aim_def *def, lope_pose *pose);

#endif
