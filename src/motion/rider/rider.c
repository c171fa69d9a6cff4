/* A rider's life, and what a host may ask of it between updates. */
#include "motion/rider/rider.h"

#include "base/def.h"
#include "base/error.h"
#include "motion/gait/fingerprint.h"

LP_NO_TAIL_PADDING(lope_rider_def, rest_slack);

static const float closed_hand = 1.4f;

void lope_rider_def_init(lope_rider_def *def, size_t size)
{
    const lope_rider_def defaults = {.rest_slack = 0.05f};
    def_write(def, size, &defaults, sizeof defaults);
}

static lope_status check_def(const lope_rider_def *def, lope_error *error)
{
    if (!def->rig || !def->horse)
        return LP_BAD_ARGUMENT(error, "a rider needs a rig and a horse");
    if (def->rig->animal.leg_count > 0)
        return LP_FAIL(error, LOPE_ERROR_UNSUPPORTED,
                       "a rider must be a biped, and this rig has %d legs",
                       def->rig->animal.leg_count);
    if (!isfinite(def->scale) || def->scale < 0)
        return LP_BAD_ARGUMENT(error, "scale must be a number above 0, or 0 to suit the horse");
    if (!(def->rest_slack >= 0 && def->rest_slack <= 0.5f))
        return LP_BAD_ARGUMENT(error, "rest_slack must be from 0 to 0.5 metres");
    const lope_rig *const horse = lp_horse_rig(def->horse);
    if (def->saddle &&
        !(v3_length(matrix_point(&horse->to_character, *def->saddle)) < 10 * horse->hip_height))
        return LP_BAD_ARGUMENT(error, "saddle must be a point on the horse, in its model space");
    return LOPE_OK;
}

static lope_status fill(lope_rider *rider, const lope_rider_def *def, lope_error *error)
{
    const lope_rig *const horse = lp_horse_rig(def->horse);
    rider->rig = def->rig;
    rider->horse = def->horse;
    rider->rest_slack = def->rest_slack;
    rider->tempo = sqrtf(horse->hip_height / (float)LP_HORSE_HIP_HEIGHT);
    lp_matrix_invert(&horse->to_character, &rider->to_horse_model);
    LP_TRY(lope_pose_create(def->rig->skeleton, def->allocator, &rider->fists, error));
    lp_hands_curl(def->rig, closed_hand, rider->fists->blocks);
    lp_anatomy_measure(def->rig, &rider->anatomy);
    lp_saddle_measure(horse, def->saddle, &rider->saddle);
    lp_tack_bind(horse, &rider->tack);
    LP_TRY(lp_rider_fit(rider, def->scale, def->allocator, error));

    const float facts[] = {(float)sizeof rider->state, (float)rig_bone_count(def->rig),
                           rider->fit.hip_height, rider->fit.hips.y, rider->fit.hips.z};
    rider->state.fingerprint = lp_fingerprint(facts, LP_COUNT(facts));
    lope_rider_input input;
    lope_rider_input_init(&input, sizeof input);
    lp_rider_step(rider, &input, -1);
    return LOPE_OK;
}

lope_status lope_rider_create(const lope_rider_def *def, lope_rider **rider, lope_error *error)
{
    lope_rider_def full;
    *rider = NULL;
    if (!LP_READ_DEF(lope_rider_def, full, def))
        return LP_UNINITIALISED(error, lope_rider_def);
    LP_TRY(check_def(&full, error));
    lope_rider *const made = lp_owner_create(full.allocator, sizeof *made);
    const lope_status status = made ? fill(made, &full, error) : LP_NO_MEMORY(error);
    if (status == LOPE_OK)
        *rider = made;
    else
        lope_rider_destroy(made);
    return status;
}

void lope_rider_destroy(lope_rider *rider)
{
    if (!rider)
        return;
    lope_pose_destroy(rider->fists);
    lp_owner_destroy(rider);
}

lope_status lope_rider_pose(const lope_rider *rider, lope_pose *pose, lope_pose *horse_pose)
{
    if (!rider)
        return LOPE_ERROR_ARGUMENT;
    const lope_rig *const horse = rider->saddle.rig;
    if (horse_pose && horse_pose->skeleton != horse->skeleton)
        return LOPE_ERROR_ARGUMENT;
    LP_TRY(lope_pose_copy(rider->fists, pose));
    lp_poser_apply(&rider->anatomy.poser, rider->anatomy.handles, rider->state.posture,
                   pose->blocks);
    if (horse_pose)
        lp_tack_apply(horse, &rider->tack, lp_horse_mount(rider->horse), rider->state.tack,
                      horse_pose);
    return LOPE_OK;
}

lope_transform lope_rider_transform(const lope_rider *rider)
{
    if (!rider)
        return transform_identity();
    const float scale = rider->fit.scale;
    const lope_matrix seated = lp_matrix_compose(
        &(lope_transform){rider->fit.origin, quat_identity(), v3(scale, scale, scale)});
    const lope_matrix to_horse = lp_matrix_mul(&seated, &rider->rig->to_character);
    const lope_matrix whole = lp_matrix_mul(&rider->to_horse_model, &to_horse);
    return lp_matrix_decompose(&whole);
}

float lope_rider_rein_tension(const lope_rider *rider)
{
    return rider ? rider->state.tension : 0;
}

float lope_rider_rein_slack(const lope_rider *rider)
{
    return rider ? slack_for(rider, rider->state.tension) : 0;
}

lope_vec3 lope_rider_rein_point(const lope_rider *rider, lope_side side, float along)
{
    if (!rider)
        return v3(0, 0, 0);
    const lp_rider_state *const state = &rider->state;
    const int32_t rein = side == LOPE_SIDE_LEFT ? LEFT : RIGHT;
    const float t = along > 0 ? minf(along, 1) : 0;
    const vec3 bit = state->tack[TACK_BIT + rein].position,
               hand = state->tack[TACK_REIN + rein].position;

    return matrix_point(&rider->to_horse_model,
                        v3_madd(v3_lerp(bit, hand, t), state->bows[rein], 4 * t * (1 - t)));
}

size_t lope_rider_state_size(const lope_rider *rider)
{
    return sizeof rider->state;
}

lope_status lope_rider_save(const lope_rider *rider, void *state, size_t size)
{
    return rider ? lp_state_save(&rider->state, sizeof rider->state, state, size)
                 : LOPE_ERROR_ARGUMENT;
}

lope_status lope_rider_restore(lope_rider *rider, const void *state, size_t size)
{
    return rider ? lp_state_restore(&rider->state, sizeof rider->state, state, size)
                 : LOPE_ERROR_ARGUMENT;
}
