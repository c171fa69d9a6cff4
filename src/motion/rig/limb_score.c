#include "motion/rig/limbs.h"

/* Where a ray from `origin` through the middle of the box leaves it. */
static vec3 far_side(const lp_extent *extent, vec3 origin)
{
    const vec3 centre = extent_centre(extent), half = v3_sub(extent->high, centre);
    const vec3 way = v3_unit(v3_sub(centre, origin));
    const float sizes[] = {half.x, half.y, half.z}, rates[] = {way.x, way.y, way.z};
    float distance = v3_length(half);
    for (int32_t axis = 0; axis < 3; axis++)
        if (fabsf(rates[axis]) > 1e-3f)
            distance = minf(distance, sizes[axis] / fabsf(rates[axis]));
    return v3_madd(centre, way, distance);
}

vec3 lp_limb_tip(const lp_survey *survey, const lp_limb *limb, lp_word kind)
{
    const lp_bone *last = &survey->bones[limb_last(limb)];
    if (limb->end != LOPE_NONE)
        return last->position;
    if (!last->branch_flesh.count &&
        bone_is_leaf(last)) /* Nothing marks it: mirror the bone above. */
        return v3_lerp(survey->bones[limb->upper].position, last->position, 2);
    const lp_extent *extent = bone_extent(last);
    if (kind == WORD_ARM)
        return far_side(extent, last->position);
    const vec3 below = v3_min(v3_max(last->position, extent->low), extent->high);
    return v3(below.x, extent->low.y, below.z);
}

/* A twist bone lies on the line, midway. Any other joint passed over is probably the real one. */
static float cost_of_passing(const lp_bone *bone, vec3 from, vec3 to)
{
    const vec3 line = v3_sub(to, from), offset = v3_sub(bone->position, from);
    const float length = maxf(v3_length(line), 1e-15f);
    const float along = v3_dot(offset, line) / squared(length);
    const float aside = v3_length(v3_reject(offset, v3_unit(line))) / length;
    const bool midway = (along > 0.3f && along < 0.7f) || (bone->words & WORD_HELPER);
    return (midway ? 0.15f : 0.9f) + minf(12 * aside, 2) + (bone->chains >= 2 ? 1.0f : 0);
}

static float cost_between(const lp_survey *survey, int32_t top, int32_t bottom)
{
    const lp_bone *bones = survey->bones;
    float cost = 0;
    if (top == bottom || !survey_within(survey, bottom, top))
        return 0;
    for (int32_t at = bones[bottom].parent; at != top; at = bones[at].parent)
        cost += cost_of_passing(&bones[at], bones[top].position, bones[bottom].position);
    return cost;
}

/* A control moves no vertices. A bone's own may have gone to twist bones that hang beside it. */
static float flesh_evidence(const lp_survey *survey, int32_t joint, int32_t next)
{
    const lp_bone *bone = &survey->bones[joint];
    const int32_t beyond =
        survey_within(survey, next, joint) ? survey->bones[next].branch_flesh.count : 0;
    if (!survey->has_flesh || bone->own_flesh.count > 0)
        return 0;
    return bone->branch_flesh.count > beyond ? -0.1f : -1.8f;
}

static float name_evidence(int32_t words, lp_word kind, lp_word part)
{
    const float doubt = words & WORD_HELPER ? -0.8f : 0;
    if (words & WORD_ACCESSORY)
        return -1.5f;
    if (!(words & (int32_t)kind))
        return words & (WORD_ANY_LIMB | WORD_HEAD | WORD_NECK) ? -1 : doubt;
    if (!(words & WORD_ANY_PART))
        return doubt + 0.6f;
    return doubt + (words & (int32_t)part ? 1.0f : -0.3f);
}

/* The two segments of a limb are of much the same length. */
static float proportion_evidence(const lp_survey *survey, const lp_limb *limb)
{
    if (limb->lower == LOPE_NONE)
        return 0;
    const vec3 middle = survey->bones[limb->lower].position;
    const float upper = v3_distance(survey->bones[limb->upper].position, middle);
    const float lower = v3_distance(middle, limb->tip);
    if (!(minf(upper, lower) > 0.1f * maxf(upper, lower)))
        return UNFIT;
    /* With no joint at its end, the lower segment includes the hand or foot. */
    const float allowed = limb->end == LOPE_NONE && lower > upper ? 0.8f : 0.2f;
    return -2.5f * excess(fabsf(logarithm(upper / lower)), allowed);
}

float lp_limb_score(const lp_survey *survey, const lp_limb *limb, lp_word kind)
{
    static const lp_word parts[] = {WORD_UPPER, WORD_LOWER, WORD_END};
    static const float cost_of_lacking[] = {0, 2.5f, 1.5f};
    const int32_t joints[] = {limb->upper, limb->lower, limb->end};
    float score = proportion_evidence(survey, limb) - (limb->detached ? 0.4f : 0);
    int32_t next = LOPE_NONE;
    for (int32_t i = LP_COUNT(joints) - 1; i >= 0; i--) {
        if (joints[i] == LOPE_NONE) {
            score -= cost_of_lacking[i];
            continue;
        }
        score += flesh_evidence(survey, joints[i], next) - cost_between(survey, joints[i], next) +
                 name_evidence(survey->bones[joints[i]].words, kind, parts[i]);
        next = joints[i];
    }
    return score;
}
