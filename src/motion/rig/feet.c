/* Toes, and the ground that the feet stand on. */
#include "motion/rig/analysis.h"

/* The flesh of the lowest part of the leg that has any, or NULL. */
static const lp_extent *lowest_flesh(const lp_survey *survey, const lp_limb *leg)
{
    const int32_t joints[] = {leg->end, leg->lower, leg->upper};
    for (int32_t i = 0; i < LP_COUNT(joints); i++)
        if (joints[i] != LOPE_NONE && survey->bones[joints[i]].branch_flesh.count)
            return &survey->bones[joints[i]].branch_flesh;
    return NULL;
}

float lp_sole_height(const lp_survey *survey, const lp_limb *leg)
{
    const lp_extent *flesh = lowest_flesh(survey, leg);
    if (flesh)
        return flesh->low.y;
    const float lowest = minf(survey->bones[limb_last(leg)].branch_joints.low.y, leg->tip.y);
    const float length = survey->bones[leg->upper].position.y - leg->tip.y;
    /* Most bare skeletons stand on y = 0. Failing that, a person's ankle is this high. */
    if (lowest >= 0 && leg->tip.y < 0.2f * length)
        return 0;
    return minf(lowest, leg->tip.y - (leg->end != LOPE_NONE ? 0.1f * length : 0));
}

float lp_find_ground(const lp_analysis *analysis)
{
    return minf(lp_sole_height(&analysis->survey, &analysis->rig->legs[LEFT]),
                lp_sole_height(&analysis->survey, &analysis->rig->legs[RIGHT]));
}

/* Above 0 for a joint that could be the ball of this foot. */
static float score_toe(const lp_survey *survey, const lp_bone *foot, const lp_bone *bone)
{
    const float ahead = (bone->position.z - foot->position.z) / survey->height;
    const bool named = (bone->words & WORD_DIGIT) && !(bone->words & WORD_HELPER);
    const bool moves =
        survey->has_flesh ? bone->branch_flesh.count > 0 : !(bone->words & WORD_HELPER);
    if (!(ahead > 0.002f) || !(moves || named))
        return 0;
    return (moves ? 4.0f : 2.0f) + (named ? 2.0f : 0) + minf(5 * ahead, 0.5f) -
           (float)(bone->depth - foot->depth);
}

static int32_t find_toe(const lp_survey *survey, int32_t end)
{
    int32_t toe = LOPE_NONE;
    if (end == LOPE_NONE)
        return toe;
    const lp_bone *foot = &survey->bones[end];
    float best = 0;
    for (int32_t at = foot->first + 1; at <= foot->last; at++) {
        const float score = score_toe(survey, foot, &survey->bones[survey->order[at]]);
        if (score > best) {
            best = score;
            toe = survey->order[at];
        }
    }
    return toe;
}

void lp_find_toes(lp_analysis *analysis)
{
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        lp_limb *leg = &analysis->rig->legs[side];
        const int32_t chosen = analysis->choices.joints[LOPE_PART_TOE][side];
        leg->toe = chosen == UNSETTLED ? find_toe(&analysis->survey, leg->end) : chosen;
    }
}
