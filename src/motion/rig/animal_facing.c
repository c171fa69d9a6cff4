/* An animal's plane of symmetry, and which end of it is the front. */
#include "motion/rig/animal.h"

enum {
    MOST_PLANES = 24,
    MOST_SAMPLES = 96,
    SIBLINGS_TRIED = 12
};

typedef struct plane {
    vec3 across, point;
    float score;
} plane;

/* How many bones have a mirror image, which may be themselves. */
static float symmetry(const lp_survey *survey, const plane *mirror)
{
    float score = 0;
    for (int32_t i = 0; i < survey->count; i += survey->count / MOST_SAMPLES + 1) {
        const vec3 at = survey->bones[survey->order[i]].position;
        const vec3 image =
            v3_madd(at, mirror->across, -2 * v3_dot(v3_sub(at, mirror->point), mirror->across));
        float nearest = 0.1f * survey->height;
        for (int32_t j = 0; j < survey->count; j++)
            nearest = minf(nearest, v3_distance(image, survey->bones[survey->order[j]].position));
        score += 1 - nearest / (0.1f * survey->height);
    }
    return score;
}

/* One lopsided pair must not turn the whole animal off its axis. But a long body that really is a
 * few degrees off would have both its forelegs on one side. */
static plane bisector(const lp_survey *survey, int32_t a, int32_t b)
{
    const vec3 left = survey->bones[a].position, right = survey->bones[b].position;
    const plane exact = {v3_unit(v3_flat(v3_sub(left, right))), v3_lerp(left, right, 0.5f), 0};
    const plane snapped = {lp_snap_to_axis(exact.across), exact.point, 0};
    const bool askew = v3_distance(exact.across, snapped.across) > 0.1f * LP_DEGREE &&
                       symmetry(survey, &exact) > 1.02f * symmetry(survey, &snapped);
    return askew ? exact : snapped;
}

static bool are_twins(const lp_survey *survey, const lp_bone *a, const lp_bone *b)
{
    return a->last - a->first == b->last - b->first &&
           fabsf(a->position.y - b->position.y) < 0.05f * survey->height;
}

/* Twin branches may start at one point, so the first joints that stand apart give the plane. */
static plane plane_of_twins(const lp_survey *survey, const lp_bone *a, const lp_bone *b)
{
    for (int32_t i = 0; i <= mini(a->last - a->first, 2); i++) {
        const int32_t left = survey->order[a->first + i], right = survey->order[b->first + i];
        const vec3 apart = v3_sub(survey->bones[left].position, survey->bones[right].position);
        if (v3_length(v3_flat(apart)) > 0.02f * survey->height)
            return bisector(survey, left, right);
    }
    return (plane){0};
}

static bool is_new(const lp_survey *survey, const plane *planes, int32_t count, const plane *next)
{
    for (int32_t i = 0; i < count; i++)
        if (fabsf(v3_dot(planes[i].across, next->across)) > 0.9999f &&
            fabsf(v3_dot(v3_sub(planes[i].point, next->point), next->across)) <
                0.002f * survey->height)
            return false;
    return !v3_is_zero(next->across);
}

static int32_t list_planes(const lp_survey *survey, plane *planes)
{
    int32_t count = 0;
    for (int32_t i = 0; i < survey->count; i++) {
        const lp_bone *a = &survey->bones[survey->order[i]];
        int32_t at = a->last + 1;
        for (int32_t n = 0; n < SIBLINGS_TRIED && at < survey->count && count < MOST_PLANES; n++) {
            const lp_bone *b = &survey->bones[survey->order[at]];
            if (b->parent != a->parent)
                break;
            planes[count] = are_twins(survey, a, b) ? plane_of_twins(survey, a, b) : (plane){0};
            count += is_new(survey, planes, count, &planes[count]);
            at = b->last + 1;
        }
    }
    return count;
}

static plane most_symmetric_plane(const lp_analysis *analysis)
{
    const lp_survey *survey = &analysis->survey;
    plane planes[MOST_PLANES], best = {v3(1, 0, 0), v3(0, 0, 0), -1};
    const int32_t count = list_planes(survey, planes);
    for (int32_t i = 0; i < count; i++) {
        planes[i].score = symmetry(survey, &planes[i]);
        if (planes[i].score > best.score &&
            fabsf(v3_dot(planes[i].across, analysis->rig->forward)) < 0.5f)
            best = planes[i];
    }
    return best;
}

/* Chosen legs overrule the search only where they differ from it, so that a rig map of what was
 * found gives the same bits. */
static plane find_plane(const lp_analysis *analysis)
{
    const lp_survey *survey = &analysis->survey;
    const plane found = most_symmetric_plane(analysis);
    for (int32_t pair = 0; pair < MOST_PAIRS; pair++) {
        const int32_t left = analysis->choices.animal[LOPE_PART_THIGH][LEFT][pair];
        const int32_t right = analysis->choices.animal[LOPE_PART_THIGH][RIGHT][pair];
        const plane chosen = left >= 0 && right >= 0 ? bisector(survey, left, right) : (plane){0};
        if (v3_is_zero(chosen.across))
            continue;
        const float apart = fabsf(v3_dot(v3_sub(found.point, chosen.point), chosen.across));
        const bool agree = !v3_is_zero(analysis->rig->forward) && found.score >= 0 &&
                           apart < 0.02f * survey->height;
        return agree ? found : chosen;
    }
    return found;
}

vec3 lp_animal_align(lp_analysis *analysis, lope_matrix *frame)
{
    *frame = matrix_identity();
    lp_survey_measure(&analysis->survey, frame);
    const plane mirror = find_plane(analysis);
    const vec3 ahead = v3_is_zero(analysis->rig->forward) ? v3_cross(mirror.across, v3(0, 1, 0))
                                                          : analysis->rig->forward;
    *frame = lp_frame_facing(ahead, v3_flat(mirror.point), 1);
    lp_survey_measure(&analysis->survey, frame);
    return ahead;
}

static float sign_of(float value, float full)
{
    return clampf(value / maxf(full, 1e-15f), -1, 1);
}

static float name_vote(const lp_survey *survey, float middle)
{
    float ends = 0, sides = 0;
    for (int32_t i = 0; i < survey->count; i++) {
        const lp_bone *bone = &survey->bones[survey->order[i]];
        const int32_t end = !!(bone->words & (WORD_HEAD | WORD_NECK | WORD_FRONT | WORD_ARM)) -
                            !!(bone->words & (WORD_TAIL | WORD_HIND));
        const int32_t side = !!(bone->words & WORD_LEFT) - !!(bone->words & WORD_RIGHT);
        const bool mirrored = matrix_determinant(&survey->model[survey->order[i]]) < 0;
        ends += (float)end * sign_of(bone->position.z - middle, 0.1f * survey->height);
        sides +=
            (float)(mirrored ? -side : side) * sign_of(bone->position.x, 0.02f * survey->height);
    }
    return 5 * sign_of(ends, 2) + 2 * sign_of(sides, 4);
}

/* Feet point forward, and the last joint of a hind leg points back. */
static float leg_vote(const lp_survey *survey, const lp_animal_leg *leg)
{
    const float length = v3_distance(leg_top(survey, leg), leg->tip);
    const lp_bone *last = &survey->bones[leg->bones[leg->bone_count - 1]];
    const float hock = sign_of(leg->tip.z + leg_top(survey, leg).z - 2 * last->position.z, length);
    if (leg->foot == LOPE_NONE)
        return hock;
    const vec3 foot = extent_centre(bone_extent(&survey->bones[leg->foot]));
    return hock + sign_of(foot.z - leg->tip.z, 0.02f * length);
}

/* Beyond the legs, a head is higher than a tail, and has joints off the middle, such as ears. */
static float end_vote(const lp_survey *survey, float back, float front)
{
    float heights[2] = {survey->floor, survey->floor}, paired = 0;
    for (int32_t i = 0; i < survey->count; i++) {
        const lp_bone *bone = &survey->bones[survey->order[i]];
        const int32_t end = (bone->position.z > front) - (bone->position.z < back);
        if (end == 0 || !bone_shows(survey, bone))
            continue;
        heights[end > 0] = maxf(heights[end > 0], bone_extent(bone)->high.y);
        if (bone->position.y > survey->floor + 0.7f * survey->height &&
            fabsf(bone->position.x) > 0.02f * survey->height)
            paired += (float)end;
    }
    return 1.5f * sign_of(heights[1] - heights[0], 0.15f * survey->height) + sign_of(paired, 2);
}

float lp_animal_facing_vote(const lp_analysis *analysis)
{
    const lp_survey *survey = &analysis->survey;
    const lp_animal *animal = &analysis->rig->animal;
    const float back = leg_top(survey, &animal->legs[0]).z;
    const float front = leg_top(survey, &animal->legs[animal->leg_count - 1]).z;
    float vote = name_vote(survey, (back + front) / 2) + end_vote(survey, back, front);
    for (int32_t i = 0; i < animal->leg_count; i++)
        vote += 2 * leg_vote(survey, &animal->legs[i]) / (float)animal->leg_count;
    const int32_t head = analysis->choices.animal[LOPE_PART_HEAD][LEFT][0];
    if (head >= 0)
        vote += 20 * sign_of(survey->bones[head].position.z - (back + front) / 2, front - back);
    return vote;
}
