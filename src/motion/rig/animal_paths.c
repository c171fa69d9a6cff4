/* Finds the chains of bones on which an animal stands. Heights are over the model's lowest point,
 * and most are judged against the chain's own highest joint, its apex. */
#include "motion/rig/animal.h"

enum {
    MOST_CANDIDATES = 96,
    MOST_BARE_BONES =
        4096 /* Beyond which a search for feet under every leaf would take too long. */
};

typedef struct candidate {
    int32_t top, end;
    vec3 tip;
    float apex, score;
} candidate;

lp_bone_path lp_bone_path_below(const lp_survey *survey, int32_t top, int32_t bottom)
{
    lp_bone_path path = {0};
    for (int32_t at = bottom; at != top && at != LOPE_NONE && path.count < MOST_PATH_JOINTS;
         at = survey->bones[at].parent)
        path.count++;
    for (int32_t i = path.count - 1; i >= 0; i--) {
        path.joints[i] = bottom;
        bottom = survey->bones[bottom].parent;
    }
    return path;
}

vec3 lp_animal_bone_end(const lp_survey *survey, int32_t joint)
{
    const lp_bone *bone = &survey->bones[joint];
    const lp_extent *flesh = &bone->branch_flesh;
    if (flesh->count) {
        /* A slanting bone ends at the far side of its flesh, less its own thickness. */
        const vec3 size = v3_sub(flesh->high, flesh->low);
        const float radius = minf(size.x, size.z) / 2;
        const vec3 far = v3_lerp(bone->position, extent_centre(flesh), 2),
                   in = v3(radius, 0, radius);
        const vec3 end = v3_min(v3_max(far, v3_add(flesh->low, in)), v3_sub(flesh->high, in));
        return v3(end.x, flesh->low.y, end.z);
    }
    if (bone->parent == LOPE_NONE)
        return bone->position;
    const vec3 end = v3_lerp(survey->bones[bone->parent].position, bone->position, 2);
    const float drop = bone->position.y - end.y, room = bone->position.y - survey->floor;
    return drop > room ? v3_lerp(bone->position, end, room / drop) : end;
}

static bool is_beside(const lp_survey *survey, int32_t joint, float outward)
{
    return joint != LOPE_NONE && !(survey->bones[joint].words & WORD_ACCESSORY) &&
           outward * survey->bones[joint].position.x > 0.008f * survey->height;
}

static bool is_loose(const lp_survey *survey, const lp_bone *bone, float outward, float apex)
{
    if (bone->position.y - survey->floor > 0.25f * apex ||
        bone_extent(bone)->high.y - survey->floor > 0.45f * apex)
        return false;
    if (survey->has_flesh && bone->own_flesh.count == 0)
        return false;
    if (!is_beside(survey, bone->parent, outward))
        return true;
    return survey->has_flesh &&
           survey->bones[bone->parent].branch_flesh.count == bone->branch_flesh.count;
}

int32_t lp_animal_loose_foot(const lp_survey *survey, int32_t top, vec3 tip)
{
    const float apex = survey->bones[top].branch_joints.high.y - survey->floor;
    const float outward = tip.x > 0 ? 1 : -1;
    float nearest = 0.35f * apex;
    int32_t foot = LOPE_NONE;
    for (int32_t i = 0; i < survey->count; i++) {
        const int32_t joint = survey->order[i];
        const float distance = v3_length(v3_flat(v3_sub(survey->bones[joint].position, tip)));
        if (distance < nearest && is_beside(survey, joint, outward) &&
            !survey_related(survey, joint, top) &&
            is_loose(survey, &survey->bones[joint], outward, apex)) {
            nearest = distance;
            foot = joint;
        }
    }
    return foot;
}

/* The score is the length of the chain, less for controls and twist bones. */
static candidate measure(const lp_survey *survey, int32_t top, int32_t end)
{
    const lp_bone_path path = lp_bone_path_below(survey, survey->bones[top].parent, end);
    const lp_bone *last = &survey->bones[end];
    candidate chain = {top, end, last->position, 0, 0};
    if (last->branch_flesh.count)
        chain.tip = lp_animal_bone_end(survey, end);
    for (int32_t i = 0; i < path.count; i++) {
        const lp_bone *bone = &survey->bones[path.joints[i]];
        chain.apex = maxf(chain.apex, bone->position.y - survey->floor);
        if (i > 0)
            chain.score += (bone->words & WORD_HELPER ? 0.9f : 1) *
                           v3_distance(bone->position, survey->bones[bone->parent].position);
    }
    return chain;
}

static bool moves_flesh(const lp_survey *survey, int32_t joint)
{
    return !survey->has_flesh || survey->bones[joint].own_flesh.count > 0;
}

lp_bone_path lp_animal_path_down(const lp_survey *survey, int32_t top)
{
    const lp_bone *bone = &survey->bones[top];
    int32_t end = top;
    float best = -INFINITY;
    for (int32_t at = bone->first + 1; at <= bone->last; at++) {
        const int32_t joint = survey->order[at];
        if (survey->bones[joint].depth - bone->depth >= MOST_PATH_JOINTS / 2 ||
            (bone->branch_flesh.count && !moves_flesh(survey, joint)))
            continue;
        const candidate chain = measure(survey, top, joint);
        if (chain.score - chain.tip.y > best) {
            best = chain.score - chain.tip.y;
            end = joint;
        }
    }
    return lp_bone_path_below(survey, bone->parent, end);
}

/* Round from the side, about a joint at its middle: even a leg of one bone hangs from its top. */
static bool is_wheel(const lp_survey *survey, const candidate *chain)
{
    const lp_bone *last = &survey->bones[chain->end];
    const vec3 size = v3_sub(last->own_flesh.high, last->own_flesh.low);
    const vec3 off = v3_sub(extent_centre(&last->own_flesh), last->position);
    return last->own_flesh.count > 0 && size.y > 1.2f * chain->apex &&
           fabsf(maxf(size.x, size.z) - size.y) < 0.15f * size.y && fabsf(off.y) < 0.1f * size.y;
}

static bool stands(const lp_survey *survey, candidate *chain)
{
    if (is_wheel(survey, chain))
        return false;
    const lp_bone *last = &survey->bones[chain->end];
    /* With no mesh, only a foot below it shows where a shin ends. */
    if (!survey->has_flesh && survey->count <= MOST_BARE_BONES && bone_is_leaf(last) &&
        chain->top != chain->end && chain->tip.y - survey->floor > 0.3f * chain->apex) {
        const int32_t foot =
            lp_animal_loose_foot(survey, chain->top, lp_animal_bone_end(survey, chain->end));
        if (foot != LOPE_NONE)
            chain->tip = survey->bones[foot].position;
    }
    const float clearance = chain->tip.y - survey->floor;
    const float length = chain->score + v3_distance(last->position, chain->tip);
    return chain->apex > 0.12f * survey->height && clearance < 0.3f * chain->apex &&
           chain->apex - clearance > 0.27f * length;
}

/* Toes, twist bones and control chains all end near the leg that they belong to. */
static bool same_leg(const candidate *a, const candidate *b)
{
    const float apart = v3_length(v3_flat(v3_sub(a->tip, b->tip))) / maxf(a->apex, b->apex);
    return apart < (a->top == b->top ? 0.5f : 0.15f);
}

static int32_t gather(const lp_survey *survey, float outward, candidate *chains)
{
    int32_t count = 0;
    /* Ends come before the joints above them, so each leg is first met near its foot. */
    for (int32_t i = survey->count - 1; i >= 0 && count < MOST_CANDIDATES; i--) {
        const int32_t end = survey->order[i];
        if (!is_beside(survey, end, outward) || !moves_flesh(survey, end))
            continue;
        int32_t top = end;
        for (int32_t n = 1;
             n < MOST_PATH_JOINTS / 2 && is_beside(survey, survey->bones[top].parent, outward); n++)
            top = survey->bones[top].parent;
        candidate chain = measure(survey, top, end);
        if (!stands(survey, &chain))
            continue;
        int32_t at = 0;
        while (at < count && !same_leg(&chains[at], &chain) &&
               !survey_within(survey, chains[at].end, end))
            at++;
        if (at == count || chain.score > chains[at].score)
            chains[at] = chain;
        count += at == count;
    }
    return count;
}

/* A joint that carries two legs belongs to neither. */
static lp_bone_path own_path(const lp_survey *survey, const candidate *chains, int32_t count,
                             const candidate *chain)
{
    lp_bone_path path = lp_bone_path_below(survey, survey->bones[chain->top].parent, chain->end);
    for (const candidate *other = chains; other < chains + count; other++)
        while (other != chain && path.count > 1 &&
               survey_within(survey, other->end, path.joints[0]))
            path_remove(&path, 0);
    return path;
}

static float place_along(const lp_survey *survey, const lp_bone_path *path)
{
    return survey->bones[path->joints[0]].position.z + survey->bones[path_last(path)].position.z;
}

int32_t lp_animal_list_legs(const lp_survey *survey, int32_t side, lp_bone_path *paths,
                            int32_t capacity)
{
    candidate chains[MOST_CANDIDATES];
    const int32_t count = gather(survey, side_sign(side), chains);
    float highest = 0;
    for (int32_t i = 0; i < count; i++)
        highest = maxf(highest, chains[i].apex);
    int32_t listed = 0;
    for (int32_t i = 0; i < count && listed < capacity; i++) {
        if (chains[i].apex < 0.35f * highest)
            continue; /* A detached foot. */
        const lp_bone_path path = own_path(survey, chains, count, &chains[i]);
        int32_t at = listed++;
        for (; at > 0 && place_along(survey, &paths[at - 1]) > place_along(survey, &path); at--)
            paths[at] = paths[at - 1];
        paths[at] = path;
    }
    return listed;
}
