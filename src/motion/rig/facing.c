/* Which way a model faces. The hip joints give the axis, and a vote gives the sign. */
#include "motion/rig/analysis.h"

static const float SNAP_COSINE = 0.985f; /* Ten degrees. */
static const float CLEAR_VOTE = 1.0f;

vec3 lp_snap_to_axis(vec3 way)
{
    if (fabsf(way.x) > SNAP_COSINE)
        return v3(way.x > 0 ? 1 : -1, 0, 0);
    return fabsf(way.z) > SNAP_COSINE ? v3(0, 0, way.z > 0 ? 1 : -1) : way;
}

/* From -1 to 1, reached when `offset` is `full` along `forward`. */
static float lean(vec3 offset, vec3 forward, float full)
{
    return clampf(v3_dot(offset, forward) / maxf(full, 1e-15f), -1, 1);
}

/* Toes and the flesh of the foot lie ahead of the ankle, and a knee bends forward. */
static float shape_vote(const lp_survey *survey, const lp_limb *leg, vec3 forward)
{
    const lp_bone *last = &survey->bones[limb_last(leg)];
    const vec3 hip = survey->bones[leg->upper].position;
    const float length = v3_distance(hip, leg->tip);
    float vote = 0;
    if (leg->end != LOPE_NONE)
        vote +=
            lean(v3_sub(extent_centre(&last->branch_joints), leg->tip), forward, 0.02f * length);
    if (last->branch_flesh.count)
        vote += (leg->end != LOPE_NONE ? 1.0f : 0.4f) *
                lean(v3_sub(extent_centre(&last->branch_flesh), leg->tip), forward, 0.03f * length);
    if (leg->lower != LOPE_NONE) {
        const vec3 thigh = v3_sub(survey->bones[leg->lower].position, hip);
        vote +=
            0.4f * lean(v3_reject(thigh, v3_unit(v3_sub(leg->tip, hip))), forward, 0.03f * length);
    }
    return vote;
}

/* Positive if the names call the first leg the left one. A mirrored body has them swapped. */
static float name_vote(const lp_survey *survey, const lp_limb_pair *legs)
{
    const int32_t a = legs->limbs[LEFT].upper, b = legs->limbs[RIGHT].upper;
    const int32_t first = survey->bones[a].words, second = survey->bones[b].words;
    const int32_t votes = !!(first & WORD_LEFT) - !!(first & WORD_RIGHT) + !!(second & WORD_RIGHT) -
                          !!(second & WORD_LEFT);
    const bool mirrored =
        matrix_determinant(&survey->model[a]) < 0 && matrix_determinant(&survey->model[b]) < 0;
    return (mirrored ? -1.0f : 1.0f) * (float)votes;
}

/* Whether the model faces `forward` rather than away from it. */
static bool vote_on(const lp_analysis *analysis, const lp_limb_pair *legs, vec3 forward)
{
    const lp_survey *survey = &analysis->survey;
    const float shape = shape_vote(survey, &legs->limbs[LEFT], forward) +
                        shape_vote(survey, &legs->limbs[RIGHT], forward);
    const bool chosen =
        lp_limb_is_chosen(&analysis->search, LEFT) || lp_limb_is_chosen(&analysis->search, RIGHT);
    if (chosen) {
        if (shape < -CLEAR_VOTE)
            lp_warn(&analysis->warner, "rig-facing",
                    "with the legs on the sides given, the feet point backwards; check "
                    "roles.legs.left and roles.legs.right in the rig map, or set forward");
        return true;
    }
    const float names = name_vote(survey, legs), total = shape + names;
    const bool conflict = shape * names < 0 && fabsf(shape) > CLEAR_VOTE;
    if (conflict || fabsf(total) < CLEAR_VOTE)
        lp_warn(
            &analysis->warner, "rig-facing",
            "unsure which way the model faces, since %s; to settle it, set forward in a rig map",
            conflict ? "its feet and the sides in its joints' names disagree"
                     : "neither its feet nor its joints' names tell");
    /* With next to no evidence, follow glTF, in which models face +Z. */
    return total + 0.5f * CLEAR_VOTE * forward.z >= 0;
}

lope_status lp_find_facing(lp_analysis *analysis, lp_limb_pair *legs, lope_error *error)
{
    lope_rig *rig = analysis->rig;
    const lp_bone *bones = analysis->survey.bones;
    const vec3 across = v3_unit_or(v3_flat(v3_sub(bones[legs->limbs[LEFT].upper].position,
                                                  bones[legs->limbs[RIGHT].upper].position)),
                                   v3(1, 0, 0));
    /* The facing, if the first leg is the left one. */
    const vec3 forward = lp_snap_to_axis(v3_cross(across, v3(0, 1, 0)));
    if (v3_is_zero(rig->forward))
        rig->forward = vote_on(analysis, legs, forward) ? forward : v3_sub(v3(0, 0, 0), forward);

    const float agreement = v3_dot(rig->forward, forward);
    if (fabsf(agreement) < 0.5f)
        return LP_BAD_DATA(error, "forward runs from one hip to the other, so neither leg would be "
                                  "the left; give the direction that the model faces");
    if (agreement > 0)
        return LOPE_OK;
    if (lp_limb_is_chosen(&analysis->search, LEFT) || lp_limb_is_chosen(&analysis->search, RIGHT))
        return LP_BAD_DATA(error,
                           "facing forward as given, roles.legs.left is on the model's right; "
                           "swap the sides, or leave them out to have them found");
    const lp_limb first = legs->limbs[LEFT];
    legs->limbs[LEFT] = legs->limbs[RIGHT];
    legs->limbs[RIGHT] = first;
    return LOPE_OK;
}
