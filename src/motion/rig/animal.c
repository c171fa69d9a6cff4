/* Decides whether a model is an animal, and settles its legs and facing. */
#include "motion/rig/animal.h"

enum {
    MOST_LISTED = 2 * MOST_PAIRS
};

static const lp_leg_choices NOTHING_CHOSEN = {UNSETTLED, UNSETTLED, UNSETTLED, UNSETTLED,
                                              UNSETTLED};

/* The chains found on each side, hindmost first. */
typedef struct standing {
    lp_bone_path paths[SIDE_COUNT][MOST_LISTED];
    int32_t counts[SIDE_COUNT];
} standing;

static lp_leg_choices choices_of(const lp_choices *choices, int32_t pair, int32_t side)
{
    return (lp_leg_choices){
        choices->animal[LOPE_PART_BLADE][side][pair], choices->animal[LOPE_PART_THIGH][side][pair],
        choices->animal[LOPE_PART_SHIN][side][pair], choices->animal[LOPE_PART_FOOT][side][pair],
        choices->animal[LOPE_PART_TOE][side][pair]};
}

/* The highest joint that was chosen, or a negative number. */
static int32_t first_chosen(const lp_leg_choices *chosen)
{
    const int32_t joints[] = {chosen->upper, chosen->blade, chosen->lower, chosen->foot};
    for (int32_t i = 0; i < LP_COUNT(joints); i++)
        if (joints[i] >= 0)
            return joints[i];
    return chosen->toe;
}

static void unlist(standing *found, int32_t side, int32_t at)
{
    found->counts[side]--;
    for (; at < found->counts[side]; at++)
        found->paths[side][at] = found->paths[side][at + 1];
}

static float distance_to_twin(const lp_survey *survey, const standing *found, int32_t side,
                              int32_t at)
{
    const vec3 top = survey->bones[found->paths[side][at].joints[0]].position;
    float nearest = INFINITY;
    for (int32_t i = 0; i < found->counts[1 - side]; i++) {
        const vec3 other = survey->bones[found->paths[1 - side][i].joints[0]].position;
        nearest = minf(nearest, v3_distance(v3(-top.x, top.y, top.z), other));
    }
    return nearest;
}

/* A chain with no twin is a strap, a bent tail or a prop. */
static void list_pairs(const lp_survey *survey, standing *found)
{
    for (int32_t side = 0; side < SIDE_COUNT; side++)
        found->counts[side] = lp_animal_list_legs(survey, side, found->paths[side], MOST_LISTED);
    while (found->counts[LEFT] != found->counts[RIGHT]) {
        const int32_t side = found->counts[LEFT] > found->counts[RIGHT] ? LEFT : RIGHT;
        int32_t loneliest = 0;
        for (int32_t i = 1; i < found->counts[side]; i++)
            if (distance_to_twin(survey, found, side, i) >
                distance_to_twin(survey, found, side, loneliest))
                loneliest = i;
        unlist(found, side, loneliest);
    }
}

/* From `top` through the lowest joint that was chosen below it, and on to the ground. */
static lp_bone_path path_through(const lp_survey *survey, int32_t top, const lp_leg_choices *chosen)
{
    const int32_t joints[] = {chosen->lower, chosen->foot, chosen->toe};
    int32_t via = top;
    for (int32_t i = 0; i < LP_COUNT(joints); i++)
        if (joints[i] >= 0 && survey_within(survey, joints[i], via))
            via = joints[i];
    const lp_bone_path rest = lp_animal_path_down(survey, via);
    return lp_bone_path_below(survey, survey->bones[top].parent, path_last(&rest));
}

/* Takes the chain that a chosen joint lies on out of the list. The path is empty if none does. */
static lp_bone_path claim(const lp_survey *survey, standing *found, int32_t side,
                          const lp_leg_choices *chosen)
{
    const int32_t joint = first_chosen(chosen);
    int32_t top = chosen->upper >= 0 ? chosen->upper : chosen->blade;
    for (int32_t i = 0; joint >= 0 && i < found->counts[side]; i++)
        if (survey_related(survey, joint, found->paths[side][i].joints[0])) {
            top = top >= 0 ? top : found->paths[side][i].joints[0];
            unlist(found, side, i);
            break;
        }
    return top >= 0 ? path_through(survey, top, chosen) : (lp_bone_path){0};
}

static lope_status place_side(lp_analysis *analysis, standing *found, int32_t side,
                              lope_error *error)
{
    lp_animal *animal = &analysis->rig->animal;
    const int32_t pair_count = animal->leg_count / SIDE_COUNT;
    lp_bone_path paths[MOST_PAIRS];
    for (int32_t pair = 0; pair < pair_count; pair++) {
        const lp_leg_choices chosen = choices_of(&analysis->choices, pair, side);
        paths[pair] = claim(&analysis->survey, found, side, &chosen);
    }
    for (int32_t pair = 0, next = 0; pair < pair_count; pair++) {
        const lp_leg_choices chosen = choices_of(&analysis->choices, pair, side);
        if (paths[pair].count == 0 && next == found->counts[side])
            return LP_BAD_DATA(
                error,
                "found too few legs for an animal with %d; it must stand (+Y up) in "
                "its rest pose. If it does, set %s in a rig map",
                animal->leg_count,
                lp_animal_entry(animal->leg_count, LOPE_PART_THIGH, side, pair).text);
        if (paths[pair].count == 0)
            paths[pair] = found->paths[side][next++];
        animal->legs[pair * SIDE_COUNT + side] = lp_animal_make_leg(
            &analysis->survey, &paths[pair], &chosen, pair_count == 2 && pair == 1);
    }
    return LOPE_OK;
}

static float apex_of(const lp_survey *survey, const lp_animal_leg *leg)
{
    return survey->bones[leg->bones[0]].branch_joints.high.y - survey->floor;
}

static bool bears_weight(const lp_survey *survey, const lp_animal_leg *pair)
{
    const lp_limb left = leg_as_limb(&pair[LEFT]), right = leg_as_limb(&pair[RIGHT]);
    const float sole = minf(lp_sole_height(survey, &left), lp_sole_height(survey, &right));
    return sole - survey->floor < (survey->has_flesh ? 0.08f : 0.25f) * apex_of(survey, pair);
}

/* A long skirt or an ape's arms reach the ground too, but from one upright trunk. */
static bool stands_as_animal(const lp_survey *survey, const lp_animal *animal)
{
    const lp_animal_leg *hind = animal->legs, *front = &animal->legs[animal->leg_count - 2];
    for (int32_t i = 0; i < animal->leg_count; i += SIDE_COUNT)
        if (!bears_weight(survey, &animal->legs[i]))
            return false;
    const lp_limb_pair pairs[] = {{{leg_as_limb(hind), leg_as_limb(hind + 1)}, 0, true},
                                  {{leg_as_limb(front), leg_as_limb(front + 1)}, 0, true}};
    const float size = minf(apex_of(survey, hind), apex_of(survey, front));
    return !lp_are_two_bipeds(survey, &pairs[0], &pairs[1]) &&
           (leg_top(survey, front).z - leg_top(survey, hind).z > 0.45f * size ||
            front->tip.z - hind->tip.z > 1.4f * size);
}

/* Legs as they would be with nothing chosen, for judging the build and the facing. */
static void sketch_legs(lp_analysis *analysis, const standing *found)
{
    lp_animal *animal = &analysis->rig->animal;
    const int32_t count = found->counts[LEFT];
    animal->leg_count = SIDE_COUNT * mini(count, MOST_PAIRS);
    for (int32_t i = 0; i < animal->leg_count; i++) {
        const int32_t pair = i + SIDE_COUNT < animal->leg_count ? i / SIDE_COUNT : count - 1;
        animal->legs[i] = lp_animal_make_leg(&analysis->survey, &found->paths[i % SIDE_COUNT][pair],
                                             &NOTHING_CHOSEN, false);
    }
}

/* Above 0 if the joints chosen for the left are at +X. */
static float chosen_sides(const lp_analysis *analysis)
{
    float sum = 0;
    for (int32_t i = 0; i < MOST_LEGS; i++) {
        const lp_leg_choices chosen =
            choices_of(&analysis->choices, i / SIDE_COUNT, i % SIDE_COUNT);
        if (first_chosen(&chosen) >= 0)
            sum += side_sign(i % SIDE_COUNT) *
                   analysis->survey.bones[first_chosen(&chosen)].position.x;
    }
    return sum;
}

static bool faces_ahead(const lp_analysis *analysis, vec3 ahead)
{
    if (chosen_sides(analysis) != 0)
        return chosen_sides(analysis) > 0;
    const float vote = analysis->rig->animal.leg_count ? lp_animal_facing_vote(analysis) : 0;
    if (fabsf(vote) < 1)
        lp_warn(&analysis->warner, "rig-facing",
                "unsure which way the model faces, since neither its shape nor its joints' names "
                "tell; to settle it, set forward in a rig map");
    /* With next to no evidence, follow glTF, in which models face +Z. */
    return vote + 0.5f * ahead.z >= 0;
}

static lope_status enter_character_space(lp_analysis *analysis, const lope_matrix *frame,
                                         lope_error *error)
{
    lp_animal *animal = &analysis->rig->animal;
    const lp_survey *survey = &analysis->survey;
    lope_matrix to_model;
    lp_matrix_invert(frame, &to_model);
    vec3 middle = {0};
    float ground = INFINITY;
    for (int32_t i = 0; i < animal->leg_count; i++) {
        const lp_limb limb = leg_as_limb(&animal->legs[i]);
        ground = minf(ground, lp_sole_height(survey, &limb));
        middle = v3_madd(middle, leg_top(survey, &animal->legs[i]), 1 / (float)animal->leg_count);
    }
    const float hips =
        (leg_top(survey, &animal->legs[LEFT]).y + leg_top(survey, &animal->legs[RIGHT]).y) / 2;
    LP_TRY(lp_enter_character_space(
        analysis, matrix_point(&to_model, v3(middle.x, ground, middle.z)), hips, error));
    for (int32_t i = 0; i < animal->leg_count; i++)
        animal->legs[i].tip = matrix_point(&analysis->rig->to_character,
                                           matrix_point(&to_model, animal->legs[i].tip));
    return LOPE_OK;
}

lope_status lp_animal_find(lp_analysis *analysis, lope_error *error)
{
    lope_rig *rig = analysis->rig;
    const lp_choices *choices = &analysis->choices;
    lope_matrix frame;
    standing found;
    vec3 ahead = lp_animal_align(analysis, &frame);
    list_pairs(&analysis->survey, &found);
    sketch_legs(analysis, &found);
    if (!choices->is_animal &&
        (rig->animal.leg_count < 4 || !stands_as_animal(&analysis->survey, &rig->animal))) {
        rig->animal = (lp_animal){0};
        return LOPE_OK;
    }
    if (choices->leg_count == 0 && found.counts[LEFT] > MOST_PAIRS)
        return LP_FAIL(
            error, LOPE_ERROR_UNSUPPORTED,
            "the model stands on more than %d legs; name those that are to walk in a rig "
            "map (roles.legs), and set its kind",
            MOST_LEGS);
    if (v3_is_zero(rig->forward) && !faces_ahead(analysis, ahead)) {
        /* As if it had been given, so that a rig map of the result gives the same bits. */
        rig->forward = v3_sub(v3(0, 0, 0), ahead);
        ahead = lp_animal_align(analysis, &frame);
        list_pairs(&analysis->survey, &found);
    }
    rig->forward = ahead;
    rig->animal.leg_count = choices->leg_count
                                ? choices->leg_count
                                : SIDE_COUNT * maxi(found.counts[LEFT], choices->least_pairs);
    LP_TRY(place_side(analysis, &found, LEFT, error));
    LP_TRY(place_side(analysis, &found, RIGHT, error));
    LP_TRY(enter_character_space(analysis, &frame, error));
    LP_TRY(lp_animal_find_trunk(analysis, error));
    lp_animal_find_ears_and_mane(analysis);
    rig->animal.horse = lp_animal_is_horse(analysis);
    return lp_animal_check(analysis, error);
}
