/* The hips, chest and head, which follow from where the limbs join the body. */
#include "anim/joints.h"
#include "motion/rig/analysis.h"

/* Another joint that scores within this of the head puts it in doubt. */
static const float DOUBTFUL_MARGIN = 0.1f;

int32_t lp_common_node(const lope_skeleton *skeleton, int32_t a, int32_t b)
{
    while (a != LOPE_NONE && b != LOPE_NONE && !lp_skeleton_within(skeleton, b, a))
        a = lope_skeleton_parent(skeleton, a);
    return a;
}

static int32_t find_hips(const lp_analysis *analysis, int32_t head)
{
    const lope_rig *rig = analysis->rig;
    const lp_survey *survey = &analysis->survey;
    const int32_t carried[] = {rig->legs[RIGHT].upper, rig->arms[LEFT].upper,
                               rig->arms[RIGHT].upper,
                               analysis->choices.joints[LOPE_PART_CHEST][LEFT], head};
    int32_t bone = rig->legs[LEFT].upper, node = bone;
    for (int32_t i = 0; i < LP_COUNT(carried); i++)
        if (carried[i] >= 0) {
            bone = lp_survey_fork(survey, bone, carried[i]);
            node = lp_common_node(rig->skeleton, node, carried[i]);
        }
    if (bone == LOPE_NONE)
        return node;
    /* 3ds Max hangs the thighs from the spine, below which is the real pelvis. */
    const vec3 middle = v3(0, rig->hip_height, 0);
    const int32_t parent = survey->bones[bone].parent;
    const bool nearer = parent != LOPE_NONE &&
                        survey->bones[parent].position.y < survey->bones[bone].position.y &&
                        v3_distance(survey->bones[parent].position, middle) <
                            0.5f * v3_distance(survey->bones[bone].position, middle);
    return nearer && survey->bones[bone].position.y > 1.05f * rig->hip_height ? parent : bone;
}

/* Where the arms join, or LOPE_NONE. */
static int32_t find_chest(const lp_analysis *analysis)
{
    const lope_rig *rig = analysis->rig;
    const lp_survey *survey = &analysis->survey;
    if (rig->arms[LEFT].upper == LOPE_NONE || rig->arms[RIGHT].upper == LOPE_NONE)
        return LOPE_NONE;
    const int32_t fork = lp_survey_fork(survey, rig->arms[LEFT].upper, rig->arms[RIGHT].upper);
    if (fork == LOPE_NONE)
        return fork;
    /* 3ds Max hangs the collarbones from the neck. */
    const lp_bone *bone = &survey->bones[fork];
    const float rise = bone->position.y - survey->bones[rig->arms[LEFT].upper].position.y;
    const bool neck = (bone->words & WORD_NECK) || rise > 0.025f * survey->height;
    return neck && fork != rig->hips && bone->parent != LOPE_NONE && bone->parent != rig->hips
               ? bone->parent
               : fork;
}

/* The head is high and central, and has the bulk of the flesh up there, or else a tip or a face. */
static float score_head(const lp_survey *survey, const lp_bone *bone)
{
    const lp_extent *flesh = &bone->own_flesh;
    const vec3 size = v3_scale(v3_sub(flesh->high, flesh->low), 1 / survey->height);
    const float top = flesh->count ? flesh->high.y : bone->position.y;
    const float bulk = survey->has_flesh
                           ? 10 * minf(power(size.x * size.y * size.z, 1.0f / 3), 0.15f)
                           : (bone_is_leaf(bone) ? 0 : 1.0f);
    const float astray = 5 * maxf(fabsf(bone->position.x), fabsf(extent_centre(flesh).x)) +
                         0.5f * fabsf(bone->position.z);
    const float name = bone->words & (WORD_HELPER | WORD_ACCESSORY | WORD_ANY_SIDE)
                           ? -1
                           : (bone->words & WORD_HEAD ? 2.0f : 0);
    return 8 * (top - astray) / survey->height + bulk + name;
}

/* The head hangs from what the caller chose to carry it, or else from the same armature. */
static int32_t head_search_top(const lp_analysis *analysis)
{
    const int32_t chest = analysis->choices.joints[LOPE_PART_CHEST][LEFT];
    int32_t top = chest >= 0 ? chest : analysis->rig->hips;
    if (chest >= 0 || analysis->choices.joints[LOPE_PART_HIPS][LEFT] >= 0)
        return top;
    while (analysis->survey.bones[top].parent != LOPE_NONE)
        top = analysis->survey.bones[top].parent;
    const int32_t armature = lope_skeleton_parent(analysis->rig->skeleton, top);
    return analysis->rig->bones[top] && armature != LOPE_NONE ? armature : top;
}

static bool may_be_head(const lp_analysis *analysis, int32_t joint, int32_t top)
{
    const lope_rig *rig = analysis->rig;
    const lp_survey *survey = &analysis->survey;
    const lp_bone *bone = &survey->bones[joint];
    for (int32_t side = 0; side < SIDE_COUNT; side++)
        if (survey_related(survey, joint, rig->arms[side].upper) ||
            survey_related(survey, joint, rig->legs[side].upper))
            return false;
    const float base = rig->chest != LOPE_NONE ? survey->bones[rig->chest].position.y : 0;
    return joint != top && (bone->words & (WORD_ACCESSORY | WORD_HEAD)) != WORD_ACCESSORY &&
           bone->position.y > maxf(base, rig->hip_height) &&
           fabsf(bone->position.x) < 0.08f * survey->height &&
           (!survey->has_flesh || bone->branch_flesh.count > 0 || (bone->words & WORD_HEAD)) &&
           (rig->bones[top] ? survey_within(survey, joint, top)
                            : lp_skeleton_within(rig->skeleton, joint, top));
}

static int32_t find_head(const lp_analysis *analysis)
{
    const lp_survey *survey = &analysis->survey;
    const int32_t top = head_search_top(analysis);
    int32_t head = LOPE_NONE, rival = LOPE_NONE;
    float best = UNFIT, second = UNFIT;
    for (int32_t i = 0; i < survey->count; i++) {
        const int32_t joint = survey->order[i];
        if (!may_be_head(analysis, joint, top))
            continue;
        const float score = score_head(survey, &survey->bones[joint]) +
                            (survey_within(survey, joint, analysis->rig->chest) ? 1.0f : 0);
        if (score > second) {
            rival = score > best ? head : joint;
            second = minf(score, best);
            head = score > best ? joint : head;
            best = maxf(score, best);
        }
    }
    if (head == LOPE_NONE)
        lp_warn(&analysis->warner, "rig-missing",
                "found no head; set roles.head in a rig map, to null if there is none");
    else if (best - second < DOUBTFUL_MARGIN)
        lp_warn_of_rival(&analysis->warner, analysis->rig->skeleton, LOPE_PART_HEAD, LEFT, head,
                         rival);
    return head;
}

/* With no arms to mark it: the highest joint of the spine that is well below the head. */
static int32_t chest_below_head(const lp_analysis *analysis)
{
    const lope_rig *rig = analysis->rig;
    const lp_bone *bones = analysis->survey.bones;
    if (rig->head == LOPE_NONE)
        return rig->hips;
    const float limit = lerpf(rig->hip_height, bones[rig->head].position.y, 0.75f);
    int32_t chest = bones[rig->head].parent;
    while (chest != LOPE_NONE && chest != rig->hips && bones[chest].position.y > limit)
        chest = bones[chest].parent;
    return chest == LOPE_NONE ? rig->hips : chest;
}

static void warn_of_loose_parts(const lp_analysis *analysis)
{
    const lope_rig *rig = analysis->rig;
    const int32_t arm = rig->arms[LEFT].upper;
    if (analysis->choices.joints[LOPE_PART_CHEST][LEFT] != UNSETTLED)
        return;
    if (rig->chest == rig->hips)
        lp_warn(
            &analysis->warner, "rig-missing",
            "found no spine, so the upper body moves with the hips; set roles.spine_top in a rig "
            "map, to null if there is none");
    else if (arm != LOPE_NONE && !lp_skeleton_within(rig->skeleton, arm, rig->chest))
        lp_warn(
            &analysis->warner, "rig-loose",
            "the arms do not hang from the chest, %s, so they will not follow it; export the bones "
            "as one hierarchy, or set roles.spine_top to null in a rig map",
            lp_joint_phrase(rig->skeleton, rig->chest).text);
}

lope_status lp_find_trunk(lp_analysis *analysis, lope_error *error)
{
    lope_rig *rig = analysis->rig;
    const int32_t hips = analysis->choices.joints[LOPE_PART_HIPS][LEFT];
    const int32_t chest = analysis->choices.joints[LOPE_PART_CHEST][LEFT];
    const int32_t head = analysis->choices.joints[LOPE_PART_HEAD][LEFT];
    rig->hips = hips == UNSETTLED ? find_hips(analysis, head) : hips;
    if (rig->hips == LOPE_NONE)
        return LP_BAD_DATA(error,
                           "the limbs hang from separate roots, so no joint can be the hips; "
                           "put them under one node");
    rig->chest = chest == UNSETTLED ? find_chest(analysis) : chest;
    rig->head = head == UNSETTLED ? find_head(analysis) : head;

    /* Rigify keeps the spine that has the flesh apart from the one that has the limbs. */
    if (hips == UNSETTLED)
        rig->hips = find_hips(analysis, rig->head);
    const bool carries_head =
        rig->head == LOPE_NONE || survey_within(&analysis->survey, rig->head, rig->chest);
    if (chest == UNSETTLED && (rig->chest == LOPE_NONE || !carries_head))
        rig->chest = chest_below_head(analysis);
    if (rig->chest == LOPE_NONE)
        rig->chest = rig->hips;
    warn_of_loose_parts(analysis);
    return LOPE_OK;
}
