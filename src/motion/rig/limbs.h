/* The search that legs and arms share. Every chain that could be a limb gets a score, and the best
 * mirrored pair wins. Scores are sums of evidence in which 1 is a good hint, such as a fitting
 * name, and 3 is nearly decisive. */
#ifndef LP_RIG_LIMBS_H
#define LP_RIG_LIMBS_H

#include "motion/rig/roles.h"
#include "motion/rig/survey.h"

enum {
    SHORTLIST_SIZE = 48
};

/* The score of a chain that cannot be this limb. A settled role overrules it. */
#define UNFIT (-1000.0f)

typedef struct lp_candidate {
    lp_limb limb;
    float score;
} lp_candidate;

typedef struct lp_shortlist {
    lp_candidate items[SHORTLIST_SIZE]; /* Best first. */
    int32_t count;
} lp_shortlist;

typedef struct lp_limb_pair {
    lp_limb limbs[SIDE_COUNT];
    float score;
    bool found;
} lp_limb_pair;

typedef struct lp_limb_kind {
    lope_part upper; /* The lower part and the end follow it in lope_part. */
    lp_word word;
    /* What only this kind of limb looks like, alone and as a pair. */
    float (*score)(const lp_survey *survey, const lp_limb *limb, int32_t side);
    float (*score_pair)(const lp_survey *survey, const lp_limb *a, const lp_limb *b);
} lp_limb_kind;

typedef struct lp_limb_search {
    const lp_survey *survey;
    const lp_choices *choices;
    const lp_limb_kind *kind;
    lp_shortlist lists[SIDE_COUNT];
} lp_limb_search;

static inline lp_limb limb_absent(void)
{
    return (lp_limb){LOPE_NONE, LOPE_NONE, LOPE_NONE, LOPE_NONE, false, {0, 0, 0}};
}

/* The joint furthest along it. */
static inline int32_t limb_last(const lp_limb *limb)
{
    if (limb->end != LOPE_NONE)
        return limb->end;
    return limb->lower != LOPE_NONE ? limb->lower : limb->upper;
}

/* How far `value` is beyond `limit`, or 0. */
static inline float excess(float value, float limit)
{
    return maxf(value - limit, 0);
}

vec3 lp_limb_tip(const lp_survey *survey, const lp_limb *limb, lp_word kind);
bool lp_limbs_overlap(const lp_survey *survey, const lp_limb *a, const lp_limb *b);
/* Whether the caller named any of this limb's joints. */
bool lp_limb_is_chosen(const lp_limb_search *search, int32_t side);

/* Fills the shortlists. */
void lp_limbs_list(lp_limb_search *search);
/* Pairs the LEFT list's item `a` with the RIGHT list's item `b`. */
lp_limb_pair lp_limbs_pair(const lp_limb_search *search, int32_t a, int32_t b);
lp_limb_pair lp_limbs_best(const lp_limb_search *search);
/* Warns of each role for which another joint came close. */
void lp_limbs_warn_of_rivals(const lp_limb_search *search, const lp_limb_pair *best,
                             const lp_warner *warner);

/* The evidence that any limb gives: proportions, joints passed over, flesh and names. */
float lp_limb_score(const lp_survey *survey, const lp_limb *limb, lp_word kind);

#endif
