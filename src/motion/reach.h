/* Reads and adjusts a finished pose in the rig's character space, whatever its bone axes. */
#ifndef LP_REACH_H
#define LP_REACH_H

#include "anim/joints.h"
#include "motion/rig/rig.h"

/* How a joint has moved from rest. */
typedef struct lp_carrier {
    lope_matrix move; /* Takes a point at rest to where the joint has carried it. */
    quat turn;
} lp_carrier;

/* Where the limb's last bone starts or, if that is its only one, ends. */
static inline vec3 reach_rest_middle(const lope_rig *rig, const lp_limb *limb)
{
    return limb->lower == LOPE_NONE ? limb->tip : rig_rest_position(rig, limb->lower);
}

/* The last joint that the limb has. */
static inline int32_t reach_last_joint(const lp_limb *limb)
{
    return limb->end != LOPE_NONE     ? limb->end
           : limb->lower != LOPE_NONE ? limb->lower
                                      : limb->upper;
}

lp_carrier lp_reach_carrier(const lope_rig *rig, const lope_pose *pose, int32_t joint);
vec3 lp_reach_position(const lope_rig *rig, const lope_pose *pose, int32_t joint);
void lp_reach_turn(const lope_rig *rig, lope_pose *pose, int32_t joint, quat turn);
void lp_reach_move(const lope_rig *rig, lope_pose *pose, int32_t joint, vec3 to);

/* The rotation that takes +Z along `along`, and +Y as near to `up` as it can. */
quat lp_reach_frame(vec3 along, vec3 up);
/* The axis about which a positive turn folds the limb at rest. If it is too straight to tell, its
 * middle joint is taken to point along `point`. */
vec3 lp_reach_rest_hinge(const lope_rig *rig, const lp_limb *limb, vec3 point);

/* Unlike lope_ik_two_bone's, this limb need not end at a joint that hangs from it. */
typedef struct lp_reach {
    int32_t upper, lower;
    vec3 end;                      /* A point that `lower` carries, where it is now. */
    vec3 upper_hinge, lower_hinge; /* As each bone carries the hinge now. */
    vec3 target;
    vec3 pole; /* The way that the middle joint should point. */
} lp_reach;

/* Returns where the end gets to. */
vec3 lp_reach_solve(const lope_rig *rig, lope_pose *pose, const lp_reach *limb);

#endif
