/* A biped's roles as one table: what the caller settled, and how messages speak of each. */
#ifndef LP_RIG_ROLES_H
#define LP_RIG_ROLES_H

#include "base/error.h"
#include "motion/rig/rig.h"

enum {
    PART_COUNT = LOPE_PART_HAND + 1,
    UNSETTLED = -2 /* Neither a joint nor LOPE_NONE: analysis is to decide. */
};

/* A central part has its entry under LEFT. */
typedef struct lp_choices {
    int32_t joints[PART_COUNT][SIDE_COUNT];
} lp_choices;

typedef struct lp_phrase {
    char text[128];
} lp_phrase;

static inline bool part_is_central(lope_part part)
{
    return part <= LOPE_PART_HEAD;
}

static inline lope_role role_of(lope_part part, int32_t side)
{
    const lope_side sided = side == LEFT ? LOPE_SIDE_LEFT : LOPE_SIDE_RIGHT;
    return (lope_role){part, part_is_central(part) ? LOPE_SIDE_CENTRE : sided, 0};
}

/* The last word of the part's entry in a rig map: "upper", "spine_top". */
const char *lp_part_key(lope_part part);
/* "roles.legs.left.upper" */
lp_phrase lp_role_entry(lope_part part, int32_t side);
/* "left thigh" */
lp_phrase lp_role_name(lope_part part, int32_t side);
/* "'Hips' (node 3)", "node 3" or "no joint" */
lp_phrase lp_joint_phrase(const lope_skeleton *skeleton, int32_t joint);

lope_status lp_choices_read(const lope_rig_def *def, lp_choices *choices, lope_error *error);
/* Whether every choice found a place, and each role hangs from the one that it should. */
lope_status lp_roles_check(const lope_rig *rig, const lp_choices *choices, lope_error *error);

void lp_warn_of_rival(const lp_warner *warner, const lope_skeleton *skeleton, lope_part part,
                      int32_t side, int32_t taken, int32_t rival);

#endif
