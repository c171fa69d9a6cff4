/* Turns a posture, which is given in character space, into a skeleton's local transforms.
 * This is the only place where a gait meets a bone's own axes. */
#ifndef LP_POSER_H
#define LP_POSER_H

#include "anim/joints.h"
#include "motion/rig/rig.h"

/* A joint that a gait moves. Those between handles stay at rest and are carried along. */
typedef struct lp_handle {
    int32_t joint;  /* LOPE_NONE if the rig lacks it. */
    int32_t anchor; /* The nearest handle above it, or LOPE_NONE. */
    bool placed;    /* Its position is given too, not only its turn. */
    bool located;   /* Its position is given, but only to spare working it out. */

    vec3 rest_position;
    lope_matrix parent_inverse;
} lp_handle;

typedef float lp_four __attribute__((vector_size(16)));

typedef struct lp_four_quats {
    lp_four x, y, z, w;
} lp_four_quats;

/* Four handles that are turned at once. A short batch repeats its last. */
typedef struct lp_handle_batch {
    lp_four_quats into_parent; /* From character space to the parent's. */
    lp_four_quats at_rest;     /* From the joint's own space to character space. */
    /* For each: its own bearing, its anchor's or else LOPE_NONE, and its joint. */
    int32_t handles[4], anchors[4], joints[4];
    bool places; /* Any of them is placed. */
} lp_handle_batch;

enum {
    MOST_HANDLES = 96
};

typedef struct lp_poser {
    lp_handle_batch batches[MOST_HANDLES / 4];
    int32_t batch_count;
} lp_poser;

typedef struct lp_bearing {
    quat turn;     /* From the rest pose. */
    vec3 position; /* Of a placed or located handle. */
} lp_bearing;

/* Completes at most MOST_HANDLES handles whose `joint` and `placed` are set. A joint's second
 * handle is dropped. */
void lp_poser_bind(const lope_rig *rig, lp_handle *handles, int32_t count, lp_poser *poser);
void lp_poser_apply(const lp_poser *poser, const lp_handle *handles, const lp_bearing *bearings,
                    lp_pose_block *blocks);

/* Turns one joint of a rest pose about a character-space axis, as its parent lies at rest. */
void lp_poser_bend(const lope_rig *rig, int32_t joint, quat turn, lp_pose_block *blocks);

#endif
