/* Finds the two legs that a model stands on, or says why it has none. */
#include "motion/rig/analysis.h"

/* Scores of a pair. Legs of human shape with no names get about 0, and legs of one piece -12. */
static const float PLAUSIBLE = -19, CONVINCING = -4;

static float downwardness(vec3 from, vec3 to)
{
    return -v3_unit(v3_sub(to, from)).y;
}

/* A foot sticks out from its ankle; the hem of a skirt does not. */
static float foot_evidence(const lp_bone *foot, float hip_height)
{
    const vec3 offset = v3_flat(v3_sub(extent_centre(bone_extent(foot)), foot->position));
    return minf(15 * v3_length(offset) / hip_height, 0.7f);
}

static float score_leg(const lp_survey *survey, const lp_limb *leg, int32_t side)
{
    (void)side;
    const lp_bone *last = &survey->bones[limb_last(leg)];
    const vec3 hip = survey->bones[leg->upper].position;
    const float hip_height = hip.y - survey->floor;
    if (!(hip_height > 0.05f * survey->height) || downwardness(hip, leg->tip) < 0.5f)
        return UNFIT;
    const float clearance =
        fabsf(minf(bone_extent(last)->low.y, leg->tip.y) - survey->floor) / hip_height;
    if (clearance > 0.45f)
        return UNFIT;
    const vec3 knee =
        leg->lower == LOPE_NONE ? v3_lerp(hip, leg->tip, 0.5f) : survey->bones[leg->lower].position;
    const float ankle_height = (leg->tip.y - survey->floor) / hip_height;
    return 3.5f * logarithm(minf(hip_height / survey->height, 0.7f) / 0.5f) -
           3 * (2 - downwardness(hip, knee) - downwardness(knee, leg->tip)) -
           (survey->has_flesh ? 12.0f : 6.0f) * clearance - 8 * excess(ankle_height, 0.28f) +
           (leg->end != LOPE_NONE ? foot_evidence(last, hip_height) : 0);
}

static float score_legs(const lp_survey *survey, const lp_limb *a, const lp_limb *b)
{
    const vec3 hip_a = survey->bones[a->upper].position, hip_b = survey->bones[b->upper].position;
    const float hip_height = maxf(hip_a.y, hip_b.y) - survey->floor;
    const float width = v3_length(v3_flat(v3_sub(hip_a, hip_b))) / hip_height;
    if (!(width > 0.02f))
        return UNFIT;
    const bool crossed = v3_dot(v3_sub(a->tip, b->tip), v3_sub(hip_a, hip_b)) < 0;
    return -20 * excess(0.1f, width) - 4 * excess(width, 1) - (crossed ? 2.0f : 0);
}

static const lp_limb_kind LEG = {LOPE_PART_THIGH, WORD_LEG, score_leg, score_legs};

static lp_limb_pair search_legs(lp_analysis *analysis, const lope_matrix *frame)
{
    lp_survey_measure(&analysis->survey, frame);
    analysis->search.kind = &LEG;
    lp_limbs_list(&analysis->search);
    return lp_limbs_best(&analysis->search);
}

static vec3 middle_of_hips(const lp_survey *survey, const lp_limb_pair *legs)
{
    return v3_lerp(survey->bones[legs->limbs[LEFT].upper].position,
                   survey->bones[legs->limbs[RIGHT].upper].position, 0.5f);
}

bool lp_are_two_bipeds(const lp_survey *survey, const lp_limb_pair *a, const lp_limb_pair *b)
{
    const lp_limb_pair *const pairs[] = {a, b};
    int32_t forks[2];
    for (int32_t i = 0; i < 2; i++) {
        forks[i] =
            lp_survey_fork(survey, pairs[i]->limbs[LEFT].upper, pairs[i]->limbs[RIGHT].upper);
        if (forks[i] == LOPE_NONE ||
            bone_extent(&survey->bones[forks[i]])->high.y - survey->floor <
                1.5f * (middle_of_hips(survey, pairs[i]).y - survey->floor))
            return false;
    }
    return !survey_related(survey, forks[0], forks[1]);
}

/* Whether `other` holds up the same body as `legs`, from well in front of them or behind. */
static bool shares_the_load(const lp_survey *survey, const lp_limb_pair *legs,
                            const lp_limb_pair *other)
{
    const vec3 hips = middle_of_hips(survey, legs), shoulders = middle_of_hips(survey, other);
    const float hip_height = hips.y - survey->floor;
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        const lp_limb *limb = &other->limbs[side];
        const float bottom = bone_extent(&survey->bones[limb_last(limb)])->low.y;
        if (lp_limbs_overlap(survey, limb, &legs->limbs[LEFT]) ||
            lp_limbs_overlap(survey, limb, &legs->limbs[RIGHT]) ||
            (survey->bones[limb->upper].words & WORD_ACCESSORY) ||
            bottom - survey->floor > (survey->has_flesh ? 0.06f : 0.25f) * hip_height)
            return false;
    }
    const vec3 across = v3_unit(v3_sub(survey->bones[legs->limbs[LEFT].upper].position, hips));
    return !lp_are_two_bipeds(survey, legs, other) &&
           shoulders.y - survey->floor > 0.5f * hip_height &&
           v3_length(v3_flat(v3_reject(v3_sub(shoulders, hips), across))) > 0.45f * hip_height;
}

static bool has_more_legs(const lp_limb_search *search, const lp_limb_pair *legs)
{
    for (int32_t a = 0; a < search->lists[LEFT].count; a++)
        for (int32_t b = 0; b < a; b++) {
            const lp_limb_pair other = lp_limbs_pair(search, a, b);
            if (other.found && other.score > PLAUSIBLE &&
                shares_the_load(search->survey, legs, &other))
                return true;
        }
    return false;
}

/* The axis that the model stands along much better than along +Y, or NULL. */
static const char *better_up(lp_analysis *analysis, float upright_score)
{
    static const struct {
        const char *name;
        lope_matrix frame;
    } others[] = {
        {"+Z", {{{1, 0, 0, 0}, {0, 0, 1, 0}, {0, -1, 0, 0}}}},
        {"-Z", {{{1, 0, 0, 0}, {0, 0, -1, 0}, {0, 1, 0, 0}}}},
        {"+X", {{{0, -1, 0, 0}, {1, 0, 0, 0}, {0, 0, 1, 0}}}},
        {"-X", {{{0, 1, 0, 0}, {-1, 0, 0, 0}, {0, 0, 1, 0}}}},
        {"-Y", {{{-1, 0, 0, 0}, {0, -1, 0, 0}, {0, 0, 1, 0}}}},
    };
    const char *up = NULL;
    float best = maxf(upright_score + 3, 2 * CONVINCING);
    for (int32_t i = 0; i < LP_COUNT(others); i++) {
        const lp_limb_pair legs = search_legs(analysis, &others[i].frame);
        const bool joined = legs.found && lp_survey_fork(&analysis->survey, legs.limbs[LEFT].upper,
                                                         legs.limbs[RIGHT].upper) != LOPE_NONE;
        if (joined && legs.score > best) {
            best = legs.score;
            up = others[i].name;
        }
    }
    return up;
}

static lope_status refuse_non_biped(lp_analysis *analysis, const lp_limb_pair *legs,
                                    lope_error *error)
{
    if (legs->score > PLAUSIBLE && has_more_legs(&analysis->search, legs))
        return LP_FAIL(
            error, LOPE_ERROR_UNSUPPORTED,
            "the model seems to stand on four legs, but they could not be told apart; in a "
            "rig map, set the upper of roles.legs.hind_left and the others, or of "
            "roles.legs.left and right if it is a biped");
    if (legs->score > CONVINCING)
        return LOPE_OK;
    const char *up = better_up(analysis, legs->score);
    if (up)
        return LP_BAD_DATA(error,
                           "found no legs under the model, which seems to lie with its head along "
                           "%s; export it with +Y up, or set roles.legs in a rig map",
                           up);
    const lope_matrix identity = matrix_identity();
    search_legs(analysis, &identity);
    return LOPE_OK;
}

lope_status lp_find_legs(lp_analysis *analysis, lope_error *error)
{
    const lope_matrix identity = matrix_identity();
    lp_limb_pair legs = search_legs(analysis, &identity);
    const bool chosen =
        lp_limb_is_chosen(&analysis->search, LEFT) || lp_limb_is_chosen(&analysis->search, RIGHT);
    if (!chosen)
        LP_TRY(refuse_non_biped(analysis, &legs, error));
    if (!legs.found || (!chosen && !(legs.score > PLAUSIBLE)))
        return LP_BAD_DATA(
            error, "found no pair of legs; a biped must stand upright (+Y) in its rest pose. If it "
                   "does, set roles.legs.left.upper and roles.legs.right.upper in a rig map");
    LP_TRY(lp_find_facing(analysis, &legs, error));
    lp_limbs_warn_of_rivals(&analysis->search, &legs, &analysis->warner);
    analysis->rig->legs[LEFT] = legs.limbs[LEFT];
    analysis->rig->legs[RIGHT] = legs.limbs[RIGHT];
    return LOPE_OK;
}
