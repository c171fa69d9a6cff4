/* Retargeting works in the two rigs' character spaces, on turns from rest, so that no bone's own
 * axes matter. Links give the target's joints their turns; the body is then placed, and each leg
 * bent until its foot is where the source's is, scaled. */
#ifndef LP_RETARGETER_H
#define LP_RETARGETER_H

#include <lope/retarget.h>

#include "base/error.h"
#include "motion/rig/animal.h"

/* A joint as posed, in character space. */
typedef struct lp_posed_joint {
    vec3 position;
    quat turn; /* From rest. */
} lp_posed_joint;

typedef struct lp_source_joint {
    lp_posed_joint now;
    quat unrest; /* Undoes its rotation at rest. */
    bool used;
} lp_source_joint;

/* One that is neither turned nor placed follows its parent. */
typedef struct lp_target_joint {
    lp_posed_joint now;
    quat parent_rest;
    int32_t from, to; /* It turns as a source joint `share` of the way between these. */
    float share;
    quat align; /* Applied first: takes the bone at rest to lie as the source's does. */
    bool linked, turned, placed;
} lp_target_joint;

/* A point that a joint carries, at rest. */
typedef struct lp_carried_point {
    int32_t joint;
    vec3 point;
} lp_carried_point;

enum {
    HEEL,
    BALL,
    ANCHOR_COUNT,
    OUTLINE_DIRECTIONS = 24
};

typedef struct lp_leg_shape {
    lp_animal_leg leg;
    lp_carried_point ankle, anchors[ANCHOR_COUNT];
    lp_carried_point
        outline[2 * OUTLINE_DIRECTIONS]; /* The outermost points of the foot and the toe. */
    int32_t outline_count;
    vec3 hinges[MOST_LEG_BONES]; /* From the second bone: a positive turn about it folds the leg. */
    float bends[MOST_LEG_BONES]; /* At rest, about those. */
    float length;
} lp_leg_shape;

typedef struct lp_leg_link {
    lp_leg_shape source, target;
    /* From the source's anchors, scaled, to where the target's are in the same stance. */
    vec3 offsets[ANCHOR_COUNT];
    float oversize; /* The share of the target foot's length that the source's, scaled, lacks. */
} lp_leg_link;

struct lope_retargeter {
    lp_arena arena;
    const lope_rig *source, *target;
    lp_source_joint *sources;
    lp_target_joint *targets;
    lope_matrix *model; /* The source's. */
    lp_leg_link legs[MOST_LEGS];
    int32_t leg_count;
    float scale;                      /* Target metres to a source metre. */
    vec3 body_offset;                 /* Like a leg's offsets, for the middle of the legs' tops. */
    int32_t source_root, target_root; /* Both, or LOPE_NONE. */
};

static inline vec3 stance_carry(const lp_posed_joint *now, const lope_rig *rig,
                                lp_carried_point anchor)
{
    const vec3 offset = v3_sub(anchor.point, rig_rest_position(rig, anchor.joint));
    return v3_add(now->position, quat_rotate(now->turn, offset));
}

static inline vec3 source_point(const lope_retargeter *r, lp_carried_point anchor)
{
    return stance_carry(&r->sources[anchor.joint].now, r->source, anchor);
}

static inline vec3 target_point(const lope_retargeter *r, lp_carried_point anchor)
{
    return stance_carry(&r->targets[anchor.joint].now, r->target, anchor);
}

/* Does nothing if either joint is LOPE_NONE. */
void lp_retarget_link(lope_retargeter *r, int32_t target, int32_t source, quat align);
/* `before`, and then the least turn that lays the first direction along the second. */
quat lp_retarget_align(quat before, vec3 target, vec3 source);

void lp_retarget_link_trunk(lope_retargeter *r);
lope_status lp_retarget_link_arms(lope_retargeter *r, lope_error *error);
/* Also sets the scale. */
void lp_retarget_link_legs(lope_retargeter *r);

/* Brings the target joints that follow their parents up to date; `afresh`, also those that are yet
 * to be placed or solved. */
void lp_retarget_follow(lope_retargeter *r, bool afresh);
/* Places the body, and bends the legs. */
void lp_retarget_stand(lope_retargeter *r);

#endif
