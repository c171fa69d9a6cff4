/* Finds the arms, among wings, hair and whatever else hangs from the upper body. */
#include "motion/rig/analysis.h"

/* Scores of one arm. One of human shape with no names gets about 1, and one of one piece -4. */
static const float PLAUSIBLE = -7;

/* Fingers branch from a hand. If they branch from the forearm instead, there is no hand. */
static float hand_evidence(const lp_survey *survey, const lp_limb *arm)
{
    if (arm->end == LOPE_NONE)
        return 0;
    const lp_bone *hand = &survey->bones[arm->end];
    if (hand->chains >= 2)
        return 1.2f;
    return hand->parent != LOPE_NONE && survey->bones[hand->parent].chains >= 3 ? -2 : 0;
}

static float score_arm(const lp_survey *survey, const lp_limb *arm, int32_t side)
{
    const lope_rig *rig = survey->rig;
    const float outward = side == LEFT ? 1 : -1;
    const vec3 shoulder = survey->bones[arm->upper].position;
    const vec3 hip = survey->bones[rig->legs[side].upper].position;
    const vec3 elbow = arm->lower == LOPE_NONE ? arm->tip : survey->bones[arm->lower].position;
    const float length =
        (v3_distance(shoulder, elbow) + v3_distance(elbow, arm->tip)) / survey->height;
    if (lp_limbs_overlap(survey, arm, &rig->legs[LEFT]) ||
        lp_limbs_overlap(survey, arm, &rig->legs[RIGHT]) ||
        !(shoulder.y - hip.y > 0.05f * survey->height) || !(length > 0.08f) ||
        !(outward * shoulder.x > 0.005f * survey->height) || outward * elbow.x <= 0)
        return UNFIT;
    const vec3 way = v3_unit(v3_sub(elbow, shoulder));
    /* A collarbone starts near the spine; wings start behind it, and sweep up and back. */
    const float narrowness = excess(1, outward * shoulder.x / maxf(fabsf(hip.x), 1e-15f));
    const float astray = excess(fabsf(shoulder.z) / survey->height, 0.04f) +
                         2 * excess(outward * shoulder.x / survey->height, 0.18f);
    return 2 * logarithm(minf(length, 0.28f) / 0.28f) - 3 * excess(length, 0.55f) - 2 * narrowness -
           minf(10 * astray, 4) - 3 * excess(way.y, 0.2f) - 3 * excess(-way.z, 0.25f) +
           0.7f * outward * way.x + hand_evidence(survey, arm);
}

/* Hair and ears hang from the head, with nothing but the head above them. */
static float score_arms(const lp_survey *survey, const lp_limb *a, const lp_limb *b)
{
    const vec3 left = survey->bones[a->upper].position, right = survey->bones[b->upper].position;
    const int32_t fork = lp_survey_fork(survey, a->upper, b->upper);
    const bool on_head = fork != LOPE_NONE && (survey->bones[fork].words & WORD_HEAD);
    const float level = (left.y - survey->floor) / survey->height;
    return -10 * (fabsf(left.x + right.x) + fabsf(left.z - right.z)) / survey->height -
           40 * excess(level, 0.86f) - (on_head ? 8.0f : 0);
}

static const lp_limb_kind ARM = {LOPE_PART_UPPER_ARM, WORD_ARM, score_arm, score_arms};

/* With no pair, an arm must be settled or named to count. */
static lp_limb lone_arm(const lp_limb_search *search, int32_t side)
{
    const lp_candidate *best = &search->lists[side].items[0];
    if (search->lists[side].count == 0)
        return limb_absent();
    const bool named = search->survey->bones[best->limb.upper].words & WORD_ARM;
    const bool credible = lp_limb_is_chosen(search, side) || (named && best->score > PLAUSIBLE);
    return credible ? best->limb : limb_absent();
}

void lp_find_arms(lp_analysis *analysis)
{
    lp_limb_search *search = &analysis->search;
    search->kind = &ARM;
    lp_limbs_list(search);
    const lp_limb_pair pair = lp_limbs_best(search);
    const bool paired = pair.found && pair.score > 2 * PLAUSIBLE;
    if (paired)
        lp_limbs_warn_of_rivals(search, &pair, &analysis->warner);
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        lp_limb *arm = &analysis->rig->arms[side];
        *arm = paired ? pair.limbs[side] : lone_arm(search, side);
        if (arm->upper == LOPE_NONE &&
            analysis->choices.joints[LOPE_PART_UPPER_ARM][side] == UNSETTLED)
            lp_warn(&analysis->warner, "rig-missing",
                    "found no %s; set %s in a rig map, to null if there is none",
                    lp_role_name(LOPE_PART_UPPER_ARM, side).text,
                    lp_role_entry(LOPE_PART_UPPER_ARM, side).text);
    }
}
