/* The steps that find a rig, in order. Legs and facing work in model space; the rest, once those
 * have fixed it, in character space. */
#ifndef LP_RIG_ANALYSIS_H
#define LP_RIG_ANALYSIS_H

#include "motion/rig/limbs.h"

typedef struct lp_analysis {
    lope_rig *rig;
    lp_survey survey;
    lp_choices choices;
    lp_limb_search search;
    lp_warner warner;
} lp_analysis;

/* Sets the legs, short of their toes, and `forward`, unless the caller has. */
lope_status lp_find_legs(lp_analysis *analysis, lope_error *error);
/* Sets `forward` for this pair of legs, and swaps them if the first is not the left. */
lope_status lp_find_facing(lp_analysis *analysis, lp_limb_pair *legs, lope_error *error);
/* The model-space height of the lowest sole. */
float lp_find_ground(const lp_analysis *analysis);
void lp_find_toes(lp_analysis *analysis);
void lp_find_arms(lp_analysis *analysis);
/* Sets the hips, chest and head. */
lope_status lp_find_trunk(lp_analysis *analysis, lope_error *error);

#endif
