#include "motion/rig/survey.h"

#include "anim/joints.h"

static void extent_join(lp_extent *extent, const lp_extent *other)
{
    if (other->count == 0)
        return;
    extent->low = extent->count ? v3_min(extent->low, other->low) : other->low;
    extent->high = extent->count ? v3_max(extent->high, other->high) : other->high;
    extent->count += other->count;
}

/* Gives every node, bone or not, the nearest bone above it. */
static void link_bones(lp_survey *survey)
{
    const lope_skeleton *skeleton = survey->rig->skeleton;
    for (int32_t i = 0; i < skeleton->joint_count; i++) {
        const int32_t joint = skeleton->order[i].joint, node = skeleton->parents[joint];
        lp_bone *bone = &survey->bones[joint];
        const bool direct = node == LOPE_NONE || survey->rig->bones[node];
        bone->parent = direct ? node : survey->bones[node].parent;
        bone->depth = bone->parent == LOPE_NONE ? 0 : survey->bones[bone->parent].depth + 1;
        bone->words = lp_name_words(lope_skeleton_name(skeleton, joint));
    }
}

/* Without recursion, since a file may nest its nodes to any depth. */
static void order_bones(lp_survey *survey, int32_t *descendants)
{
    const lope_skeleton *skeleton = survey->rig->skeleton;
    for (int32_t i = skeleton->joint_count - 1; i >= 0; i--) {
        const int32_t joint = skeleton->order[i].joint, parent = survey->bones[joint].parent;
        if (survey->rig->bones[joint] && parent != LOPE_NONE) {
            descendants[parent] += descendants[joint] + 1;
            survey->bones[parent].chains += descendants[joint] > 0;
        }
    }
    for (int32_t i = 0; i < skeleton->joint_count; i++) {
        const int32_t joint = skeleton->order[i].joint;
        lp_bone *bone = &survey->bones[joint];
        if (!survey->rig->bones[joint])
            continue;
        const bool root = bone->parent == LOPE_NONE;
        bone->first = root ? survey->count : survey->bones[bone->parent].last + 1;
        bone->last = bone->first; /* Grows as its children take their places. */
        *(root ? &survey->count : &survey->bones[bone->parent].last) += descendants[joint] + 1;
        survey->order[bone->first] = joint;
    }
}

/* A left bone under a right one, or a leg under an arm, is rare in any real naming scheme. */
static bool names_contradict(const lp_survey *survey)
{
    static const int32_t traits[] = {WORD_ANY_SIDE, WORD_ANY_LIMB | WORD_HEAD};
    int32_t compared = 0, contrary = 0;
    for (int32_t i = 0; i < survey->count; i++) {
        const lp_bone *bone = &survey->bones[survey->order[i]];
        for (int32_t t = 0; bone->parent != LOPE_NONE && t < LP_COUNT(traits); t++) {
            const int32_t mine = bone->words & traits[t];
            const int32_t parents = survey->bones[bone->parent].words & traits[t];
            /* A foreleg's names mix those of arms and legs. */
            const bool foreleg = mine == WORD_LEG && parents == WORD_ARM &&
                                 ((bone->words | survey->bones[bone->parent].words) & WORD_FRONT);
            compared += mine && parents;
            contrary += mine && parents && !(mine & parents) && !foreleg;
        }
    }
    return contrary * 6 > compared;
}

lope_status lp_survey_make(lope_rig *rig, const lope_vec3 *points, lp_arena *scratch,
                           lp_survey *survey, lope_error *error)
{
    const int32_t joint_count = rig->skeleton->joint_count;
    *survey = (lp_survey){.rig = rig, .points = points};
    survey->model = LP_NEW(scratch, lope_matrix, joint_count);
    survey->bones = LP_NEW(scratch, lp_bone, joint_count);
    survey->order = LP_NEW(scratch, int32_t, joint_count);
    int32_t *descendants = LP_NEW(scratch, int32_t, joint_count);
    if (scratch->failed)
        return LP_NO_MEMORY(error);

    lp_skeleton_rest_model(rig->skeleton, survey->model);
    for (int32_t joint = 0; joint < joint_count; joint++)
        if (!matrix_finite(&survey->model[joint]))
            return LP_BAD_DATA(error, "the rest pose of node %d is too large to compute", joint);
    link_bones(survey);
    order_bones(survey, descendants);
    survey->names_ignored = names_contradict(survey);
    for (int32_t joint = 0; survey->names_ignored && joint < joint_count; joint++)
        survey->bones[joint].words = 0;

    for (int32_t i = 0; i < rig->flesh_count; i++) {
        int32_t *joint = &rig->flesh[i].joint;
        if (!rig->bones[*joint] && survey->bones[*joint].parent != LOPE_NONE)
            *joint = survey->bones[*joint].parent;
        survey->has_flesh |= rig->bones[*joint];
    }
    return LOPE_OK;
}

void lp_survey_measure(lp_survey *survey, const lope_matrix *frame)
{
    const lope_rig *rig = survey->rig;
    for (int32_t joint = 0; joint < rig->skeleton->joint_count; joint++) {
        lp_bone *bone = &survey->bones[joint];
        bone->position = matrix_point(frame, matrix_origin(&survey->model[joint]));
        bone->own_flesh = bone->branch_flesh = (lp_extent){0};
        bone->branch_joints = (lp_extent){bone->position, bone->position, 1};
    }
    for (int32_t i = 0; i < rig->flesh_count; i++) {
        const vec3 point = matrix_point(frame, survey->points[i]);
        extent_join(&survey->bones[rig->flesh[i].joint].own_flesh, &(lp_extent){point, point, 1});
    }
    lp_extent whole = {0};
    for (int32_t i = survey->count - 1; i >= 0; i--) {
        lp_bone *bone = &survey->bones[survey->order[i]];
        extent_join(&bone->branch_flesh, &bone->own_flesh);
        extent_join(&whole, survey->has_flesh ? &bone->own_flesh : &bone->branch_joints);
        if (bone->parent != LOPE_NONE) {
            extent_join(&survey->bones[bone->parent].branch_flesh, &bone->branch_flesh);
            extent_join(&survey->bones[bone->parent].branch_joints, &bone->branch_joints);
        }
    }
    survey->floor = whole.low.y;
    survey->height = whole.high.y - whole.low.y;
}

int32_t lp_survey_fork(const lp_survey *survey, int32_t a, int32_t b)
{
    while (a != LOPE_NONE && !survey_within(survey, b, a))
        a = survey->bones[a].parent;
    return a;
}
