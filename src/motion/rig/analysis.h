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
float lp_sole_height(const lp_survey *survey, const lp_limb *leg);
/* Fixes character space, and measures in it from here on. `origin` and the height of the hips are
 * in model space. */
lope_status lp_enter_character_space(lp_analysis *analysis, vec3 origin, float hips,
                                     lope_error *error);
void lp_find_toes(lp_analysis *analysis);
void lp_find_arms(lp_analysis *analysis);
/* Sets the hips, chest and head. */
lope_status lp_find_trunk(lp_analysis *analysis, lope_error *error);

/* To a space in which `origin` is zero and `forward` is +Z. */
lope_matrix lp_frame_facing(vec3 forward, vec3 origin, float scale);
/* A level direction that is nearly along an axis becomes that axis. */
vec3 lp_snap_to_axis(vec3 way);
/* Each of two bipeds in one file has a whole body of its own above its legs. */
bool lp_are_two_bipeds(const lp_survey *survey, const lp_limb_pair *a, const lp_limb_pair *b);
/* The nearest node, bone or not, that both hang from. LOPE_NONE for `b` is ignored. */
int32_t lp_common_node(const lope_skeleton *skeleton, int32_t a, int32_t b);

#endif
