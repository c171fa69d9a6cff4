#include "anim/joints.h"
#include "base/def.h"
#include "motion/rig/animal.h"

LP_NO_TAIL_PADDING(lope_rig_def, species);

/* Hip heights in metres, from a toddler's to a giant's. */
static const float SMALLEST_LIFELIKE = 0.25f, LARGEST_LIFELIKE = 3;

void lope_rig_def_init(lope_rig_def *def, size_t size)
{
    const lope_rig_def defaults = {.unit = 1};
    def_write(def, size, &defaults, sizeof defaults);
}

static lope_status check_def(const lope_rig_def *def, lope_error *error)
{
    if (!def->skeleton)
        return LP_BAD_ARGUMENT(error, "a rig needs a skeleton");
    if (!(def->unit > 0) || !isfinite(def->unit))
        return LP_BAD_ARGUMENT(error, "unit must be a number above 0");
    if (!v3_finite(def->forward) ||
        (!v3_is_zero(def->forward) && v3_is_zero(v3_unit(v3_flat(def->forward)))))
        return LP_BAD_ARGUMENT(error,
                               "forward must be a level direction, or zero to have it found");
    if (def->leg_count < 0 || def->leg_count > MOST_LEGS || def->leg_count % SIDE_COUNT)
        return LP_BAD_ARGUMENT(error, "leg_count must be 2, 4, 6 or 8, or 0 to have it found");
    if ((uint32_t)def->species > LOPE_SPECIES_HORSE)
        return LP_BAD_ARGUMENT(error, "species is not one of lope_species");
    if (def->choice_count < 0 || (def->choice_count > 0 && !def->choices))
        return LP_BAD_ARGUMENT(error, "choice_count is %d, but there are no such choices",
                               def->choice_count);
    if (def->point_count < 0 || (def->point_count > 0 && (!def->points || !def->point_joints)))
        return LP_BAD_ARGUMENT(error,
                               "point_count is %d, which needs as many points and point_joints",
                               def->point_count);
    for (int32_t i = 0; i < def->point_count; i++)
        if (!v3_finite(def->points[i]) || !skeleton_has_joint(def->skeleton, def->point_joints[i]))
            return LP_BAD_ARGUMENT(error, "point %d is not finite, or its joint does not exist", i);
    return LOPE_OK;
}

/* Normalising twice can change the last bit, and a rig's own forward must come back as it was. */
static vec3 level_direction(vec3 way)
{
    const vec3 level = v3_flat(way);
    return fabsf(v3_dot(level, level) - 1) < 1e-6f ? level : v3_unit(level);
}

static lope_status copy_def(const lope_rig_def *def, lope_rig *rig, lope_error *error)
{
    const int32_t joint_count = def->skeleton->joint_count;
    rig->skeleton = def->skeleton;
    rig->unit = def->unit;
    rig->forward = level_direction(def->forward);
    rig->rest = LP_NEW(&rig->arena, lope_matrix, joint_count);
    rig->bones = LP_NEW(&rig->arena, bool, joint_count);
    rig->flesh = LP_NEW(&rig->arena, lp_flesh, def->point_count);
    rig->flesh_count = def->point_count;
    if (rig->arena.failed)
        return LP_NO_MEMORY(error);
    for (int32_t joint = 0; joint < joint_count; joint++)
        rig->bones[joint] = !def->bones || def->bones[joint];
    for (int32_t i = 0; i < def->choice_count; i++)
        if (def->choices[i].joint != LOPE_NONE)
            rig->bones[def->choices[i].joint] = true;
    for (int32_t i = 0; i < def->point_count; i++)
        rig->flesh[i].joint = def->point_joints[i];
    return LOPE_OK;
}

lope_matrix lp_frame_facing(vec3 forward, vec3 origin, float scale)
{
    const vec3 ahead = v3_scale(forward, scale), left = v3_cross(v3(0, 1, 0), ahead);
    return (lope_matrix){{{left.x, 0, left.z, -v3_dot(left, origin)},
                          {0, scale, 0, -scale * origin.y},
                          {ahead.x, 0, ahead.z, -v3_dot(ahead, origin)}}};
}

lope_status lp_enter_character_space(lp_analysis *analysis, vec3 origin, float hips,
                                     lope_error *error)
{
    lope_rig *rig = analysis->rig;
    lp_survey *survey = &analysis->survey;
    rig->to_character = lp_frame_facing(rig->forward, origin, rig->unit);
    rig->hip_height = (hips - origin.y) * rig->unit;
    if (!(rig->hip_height > 1e-6f && rig->hip_height < 1e6f))
        return LP_BAD_DATA(error,
                           "the hip joints are %g m above the soles; check the legs, and the "
                           "unit (--unit)",
                           (double)rig->hip_height);

    for (int32_t joint = 0; joint < rig->skeleton->joint_count; joint++)
        rig->rest[joint] = lp_matrix_mul(&rig->to_character, &survey->model[joint]);
    for (int32_t i = 0; i < rig->flesh_count; i++)
        rig->flesh[i].position = matrix_point(&rig->to_character, survey->points[i]);
    lp_survey_measure(survey, &rig->to_character);
    return LOPE_OK;
}

static void warn_of_oddities(const lp_analysis *analysis)
{
    const lope_rig *rig = analysis->rig;
    if (analysis->survey.names_ignored)
        lp_warn(&analysis->warner, "rig-names",
                "the joints' names contradict their hierarchy, so roles were found by shape alone");
    const double usual = rig->animal.horse ? LP_HORSE_HIP_HEIGHT : LP_HUMAN_HIP_HEIGHT;
    for (int32_t side = 0; !rig->animal.leg_count && side < SIDE_COUNT; side++)
        if (rig->legs[side].lower == LOPE_NONE &&
            analysis->choices.joints[LOPE_PART_SHIN][side] == UNSETTLED)
            lp_warn(
                &analysis->warner, "rig-no-knee",
                "the %s has no knee below it, so that leg can only swing from the hip; set %s in a "
                "rig map, to null if that is right",
                lp_role_name(LOPE_PART_THIGH, side).text, lp_role_entry(LOPE_PART_SHIN, side).text);
    const bool may_be_small = rig->animal.leg_count && !rig->animal.horse;
    if ((rig->hip_height < SMALLEST_LIFELIKE && !may_be_small) ||
        rig->hip_height > LARGEST_LIFELIKE)
        lp_warn(
            &analysis->warner, "rig-size",
            "the hips are %.3g m high, far from life size, and gaits are timed by size; if the "
            "model "
            "is not in metres, give the length of its unit (--unit %.2g would make it an adult)",
            (double)rig->hip_height, usual * (double)(rig->unit / rig->hip_height));
}

/* A shin with no foot may slant, so that the part which it stands on is not under the knee. */
static void move_tip_onto_sole(const lope_rig *rig, lp_limb *leg)
{
    if (leg->end != LOPE_NONE || leg->lower == LOPE_NONE)
        return;
    vec3 low = v3(INFINITY, leg->tip.y, INFINITY), high = v3(-INFINITY, leg->tip.y, -INFINITY);
    for (int32_t i = 0; i < rig->flesh_count; i++) {
        const vec3 point = rig->flesh[i].position;
        if (point.y < leg->tip.y + 0.05f * rig->hip_height &&
            lp_skeleton_within(rig->skeleton, rig->flesh[i].joint, leg->lower)) {
            low = v3_min(low, v3(point.x, leg->tip.y, point.z));
            high = v3_max(high, v3(point.x, leg->tip.y, point.z));
        }
    }
    const vec3 nearest = v3_min(v3_max(leg->tip, low), high);
    if (low.x <= high.x && v3_distance(nearest, leg->tip) > 0)
        leg->tip = v3_lerp(low, high, 0.5f);
}

static lope_status find_biped(lp_analysis *analysis, lope_error *error)
{
    lope_rig *rig = analysis->rig;
    LP_TRY(lp_find_legs(analysis, error));
    const vec3 hips = v3_lerp(analysis->survey.bones[rig->legs[LEFT].upper].position,
                              analysis->survey.bones[rig->legs[RIGHT].upper].position, 0.5f);
    LP_TRY(lp_enter_character_space(analysis, v3(hips.x, lp_find_ground(analysis), hips.z), hips.y,
                                    error));
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        rig->legs[side].tip = matrix_point(&rig->to_character, rig->legs[side].tip);
        move_tip_onto_sole(rig, &rig->legs[side]);
    }
    lp_find_toes(analysis);
    lp_find_arms(analysis);
    LP_TRY(lp_find_trunk(analysis, error));
    return lp_roles_check(rig, &analysis->choices, error);
}

static lope_status analyse(const lope_rig_def *def, lope_rig *rig, lp_arena *scratch,
                           lope_error *error)
{
    lp_analysis *analysis = LP_NEW(scratch, lp_analysis, 1);
    if (!analysis)
        return LP_NO_MEMORY(error);
    analysis->rig = rig;
    analysis->warner = (lp_warner){def->warn, def->user, NULL};
    analysis->search.survey = &analysis->survey;
    analysis->search.choices = &analysis->choices;
    LP_TRY(lp_choices_read(def, &analysis->choices, error));
    LP_TRY(copy_def(def, rig, error));
    LP_TRY(lp_survey_make(rig, def->points, scratch, &analysis->survey, error));
    for (int32_t side = 0; side < SIDE_COUNT; side++)
        rig->legs[side] = rig->arms[side] = limb_absent();
    if (!analysis->choices.is_biped)
        LP_TRY(lp_animal_find(analysis, error));
    if (!rig->animal.leg_count)
        LP_TRY(find_biped(analysis, error));
    warn_of_oddities(analysis);
    return LOPE_OK;
}

lope_status lope_rig_create(const lope_rig_def *def, lope_rig **rig, lope_error *error)
{
    lope_rig_def full;
    if (!rig)
        return LP_BAD_ARGUMENT(error, "there is nowhere to put the rig");
    *rig = NULL;
    if (!LP_READ_DEF(lope_rig_def, full, def))
        return LP_UNINITIALISED(error, lope_rig_def);
    LP_TRY(check_def(&full, error));
    lope_rig *made = lp_owner_create(full.allocator, sizeof *made);
    if (!made)
        return LP_NO_MEMORY(error);
    lp_arena scratch = lp_arena_make(full.allocator);
    const lope_status status = analyse(&full, made, &scratch, error);
    lp_arena_release(scratch);
    *rig = lp_owner_keep(made, status);
    return status;
}

void lope_rig_destroy(lope_rig *rig)
{
    lp_owner_destroy(rig);
}

const lope_skeleton *lope_rig_skeleton(const lope_rig *rig)
{
    return rig ? rig->skeleton : NULL;
}

float lope_rig_unit(const lope_rig *rig)
{
    return rig ? rig->unit : 0;
}

int32_t lope_rig_leg_count(const lope_rig *rig)
{
    return rig ? maxi(rig->animal.leg_count, SIDE_COUNT) : 0;
}

lope_species lope_rig_species(const lope_rig *rig)
{
    if (!rig || !rig->animal.leg_count)
        return LOPE_SPECIES_UNKNOWN;
    return rig->animal.horse ? LOPE_SPECIES_HORSE : LOPE_SPECIES_OTHER;
}

lope_status lp_rig_require_biped(const lope_rig *rig, const char *what, lope_error *error)
{
    if (rig->animal.leg_count)
        return LP_FAIL(error, LOPE_ERROR_UNSUPPORTED, "%s is for bipeds, and this rig has %d legs",
                       what, rig->animal.leg_count);
    return LOPE_OK;
}

lope_vec3 lope_rig_forward(const lope_rig *rig)
{
    return rig ? rig->forward : v3(0, 0, 1);
}

float lope_rig_hip_height(const lope_rig *rig)
{
    return rig ? rig->hip_height : 0;
}
