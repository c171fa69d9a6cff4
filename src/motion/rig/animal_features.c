/* An animal's ears and mane, and whether it is a horse. */
#include "motion/rig/animal.h"

static bool hangs_from_neck(const lope_rig *rig, const lp_survey *survey, int32_t joint)
{
    const int32_t parent = survey->bones[joint].parent;
    return parent != LOPE_NONE && !survey_within(survey, rig->head, joint) &&
           (parent == rig->head || joint_list_has(&rig->animal.neck, parent));
}

/* Above 0 for a branch that could be an ear: beside the poll, and standing highest. */
static float score_ear(const lope_rig *rig, const lp_survey *survey, int32_t joint, int32_t side)
{
    const lp_bone *bone = &survey->bones[joint], *head = &survey->bones[rig->head];
    const vec3 offset = v3_scale(v3_sub(bone->position, head->position), 1 / rig->hip_height);
    if (side_sign(side) * offset.x < 0.015f || !bone_shows(survey, bone))
        return 0;
    if (bone->words & WORD_EAR)
        return 10 - 0.01f * (float)bone->depth;
    if ((bone->words & WORD_ACCESSORY) || !hangs_from_neck(rig, survey, joint) || offset.y < 0 ||
        v3_length(offset) > 0.35f)
        return 0;
    return maxf(bone_extent(bone)->high.y - head->position.y, 0) / survey->height;
}

static int32_t find_ear(const lope_rig *rig, const lp_survey *survey, int32_t side)
{
    int32_t ear = LOPE_NONE;
    float best = 0;
    for (int32_t i = 0; rig->head != LOPE_NONE && i < survey->count; i++) {
        const float score = score_ear(rig, survey, survey->order[i], side);
        ear = score > best ? survey->order[i] : ear;
        best = maxf(score, best);
    }
    return ear;
}

/* A lock starts on the crest and stays near it, where reins hang low. */
static bool is_lock(const lope_rig *rig, const lp_survey *survey, int32_t joint)
{
    const lp_bone *bone = &survey->bones[joint];
    if (!hangs_from_neck(rig, survey, joint) || !bone_shows(survey, bone) ||
        joint == rig->animal.ears[LEFT] || joint == rig->animal.ears[RIGHT])
        return false;
    if (bone->words & (WORD_ACCESSORY | WORD_HELPER | WORD_NECK))
        return bone->words & WORD_MANE;
    const lp_extent *extent = bone_extent(bone);
    return bone->position.y > survey->bones[bone->parent].position.y &&
           fabsf(bone->position.x) < 0.03f * rig->hip_height &&
           extent->low.y > survey->bones[bone->parent].position.y - 0.2f * rig->hip_height;
}

void lp_animal_find_ears_and_mane(lp_analysis *analysis)
{
    lope_rig *rig = analysis->rig;
    const lp_survey *survey = &analysis->survey;
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        const int32_t chosen = analysis->choices.animal[LOPE_PART_EAR][side][0];
        rig->animal.ears[side] = chosen == UNSETTLED ? find_ear(rig, survey, side) : chosen;
    }
    if (lp_joint_list_chosen(&analysis->choices, LOPE_PART_MANE, &rig->animal.mane))
        return;
    lp_bone_path locks = {0};
    for (int32_t i = 0; i < survey->count && locks.count < MOST_PATH_JOINTS; i++)
        if (is_lock(rig, survey, survey->order[i]))
            locks.joints[locks.count++] = survey->order[i];
    rig->animal.mane = lp_joint_list_thin(locks.joints, locks.count);
}

/* Long legs under a short trunk, a head carried high, and short feet. */
static bool is_built_like_horse(const lope_rig *rig, const lp_survey *survey)
{
    const lp_animal_leg *hind = &rig->animal.legs[0], *fore = &rig->animal.legs[SIDE_COUNT];
    const float size = rig->hip_height;
    const lp_extent none = {0};
    const lp_extent *foot =
        hind->foot == LOPE_NONE ? &none : bone_extent(&survey->bones[hind->foot]);
    return rig->head != LOPE_NONE && survey->bones[rig->head].position.y > 1.3f * size &&
           leg_top(survey, fore).z - leg_top(survey, hind).z < 1.4f * size &&
           foot->high.z - foot->low.z < 0.22f * size && fabsf(hind->tip.x) < 0.35f * size;
}

bool lp_animal_is_horse(const lp_analysis *analysis)
{
    const lope_rig *rig = analysis->rig;
    if (analysis->choices.species != LOPE_SPECIES_UNKNOWN)
        return analysis->choices.species == LOPE_SPECIES_HORSE;
    int32_t words = 0;
    for (int32_t node = 0; node < lope_skeleton_joint_count(rig->skeleton); node++)
        words |= analysis->survey.bones[node].words;
    if (rig->animal.leg_count != 4 || (words & (WORD_HORSE | WORD_PAWED)) == WORD_PAWED)
        return false;
    return (words & WORD_HORSE) || is_built_like_horse(rig, &analysis->survey);
}
