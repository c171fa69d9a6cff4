/* The joints of a horse's stirrups and reins, which are found by name and moved by its rider. */
#ifndef LP_TACK_H
#define LP_TACK_H

#include "motion/gait/poser.h"
#include "motion/horse/mount.h"

/* A piece's number is its left one plus the side. */
typedef enum lp_tack_piece {
    TACK_LEATHER = 0,
    TACK_STIRRUP = TACK_LEATHER + SIDE_COUNT, /* At the tread. */
    TACK_REIN = TACK_STIRRUP + SIDE_COUNT,    /* At the hand. */
    TACK_SLACK = TACK_REIN + SIDE_COUNT,      /* Draws the middle of the rein after it. */
    TACK_BIT = TACK_SLACK + SIDE_COUNT,
    TACK_MOVED = TACK_BIT + SIDE_COUNT,
    TACK_SADDLE = TACK_MOVED, /* It stays where the horse carries it. */
    TACK_COUNT,
} lp_tack_piece;

typedef struct lp_tack_joint {
    int32_t piece, joint, parent;
    int32_t carrier; /* What moves the parent: a piece, or one of tack.c's own. */
    quat into_parent, at_rest;
    lope_matrix parent_inverse;
} lp_tack_joint;

typedef struct lp_tack {
    lp_tack_joint joints[TACK_MOVED]; /* Those that the horse has, parents first. */
    int32_t count;
    vec3 rest[TACK_MOVED]; /* By piece. */
} lp_tack;

static inline vec3 carried(const lp_rigid_move *move, vec3 point)
{
    return v3_add(quat_rotate(move->turn, v3_sub(point, move->from)), move->to);
}

static inline vec3 uncarried(const lp_rigid_move *move, vec3 point)
{
    return v3_add(quat_unrotate(move->turn, v3_sub(point, move->to)), move->from);
}

/* LOPE_NONE if the horse lacks the piece. */
int32_t lp_tack_find(const lope_rig *rig, int32_t piece);
/* Whether a joint belongs to a stirrup or a rein, and so is no part of the horse's shape. */
bool lp_tack_is_loose(const lope_rig *rig, int32_t joint);
void lp_tack_bind(const lope_rig *rig, lp_tack *tack);
void lp_tack_apply(const lope_rig *rig, const lp_tack *tack, const lp_mount *mount,
                   const lp_bearing bearings[TACK_MOVED], lope_pose *pose);

#endif
