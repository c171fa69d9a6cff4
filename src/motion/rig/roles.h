/* Roles as tables: what the caller settled, and how messages speak of each. */
#ifndef LP_RIG_ROLES_H
#define LP_RIG_ROLES_H

#include "base/error.h"
#include "motion/rig/rig.h"

enum {
    PART_COUNT = LOPE_PART_HAND + 1, /* Of a biped. */
    ALL_PART_COUNT = LOPE_PART_EAR + 1,
    MOST_ROLES = 3 + SIDE_COUNT * (5 * MOST_PAIRS + 1) + 4 * MOST_CHAIN_JOINTS,
    UNSETTLED = -2 /* Neither a joint nor LOPE_NONE: analysis is to decide. */
};

/* A central part has its entry under LEFT. */
typedef struct lp_choices {
    int32_t joints[PART_COUNT][SIDE_COUNT];
    int32_t animal[ALL_PART_COUNT][SIDE_COUNT][MOST_CHAIN_JOINTS];
    bool is_biped, is_animal; /* Neither, if analysis is to decide. */
    int32_t leg_count, least_pairs;
    lope_species species;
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

static inline int32_t side_of(lope_role role)
{
    return role.side == LOPE_SIDE_RIGHT ? RIGHT : LEFT;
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

/* Every role that such a rig can have, with its joint or LOPE_NONE. At most MOST_ROLES. */
int32_t lp_rig_list_roles(const lope_rig *rig, lope_role_choice *choices);
/* Makes `def` give the same roles again. `choices` needs room for MOST_ROLES. */
void lp_rig_settle(const lope_rig *rig, lope_role_choice *choices, lope_rig_def *def);

lope_role lp_animal_role(lope_part part, int32_t side, int32_t index);
bool lp_animal_role_exists(lope_role role);
int32_t lp_animal_joint(const lope_rig *rig, lope_role role);
/* The spine, neck, tail or mane. */
const lp_joint_list *lp_animal_list(const lp_animal *animal, lope_part part);
lope_status lp_animal_choices_read(const lope_rig_def *def, lp_choices *choices, lope_error *error);
/* "quadruped"; "biped" for 0 or 2. */
const char *lp_animal_kind(int32_t leg_count);
/* "hind_left" */
const char *lp_animal_leg_name(int32_t leg_count, int32_t leg);
/* "roles.legs.hind_left.upper", "roles.tail[2]" */
lp_phrase lp_animal_entry(int32_t leg_count, lope_part part, int32_t side, int32_t index);

#endif
