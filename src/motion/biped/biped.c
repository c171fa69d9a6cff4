/* A biped's life, and what a host may ask of it between updates. */
#include "motion/biped/biped.h"

#include "base/def.h"
#include "base/error.h"
#include "motion/gait/fingerprint.h"

LP_NO_TAIL_PADDING(lope_biped_def, reserved);

static const float walking_curl = 0.3f, running_curl = 1;

void lope_biped_def_init(lope_biped_def *def, size_t size)
{
    const lope_biped_def defaults = {.style = LOPE_STYLE_PLANTED};
    def_write(def, size, &defaults, sizeof defaults);
}

static bool legs_differ(const lp_key *a, const lp_key *b, int32_t count)
{
    /* A tuning that went through a file in degrees comes back a rounding away. */
    float difference = 0;
    for (int32_t i = 0; i < count; i++)
        for (int32_t side = 0; side < SIDE_COUNT; side++)
            difference +=
                fabsf(a[i].hip[side] - b[i].hip[side]) + fabsf(a[i].knee[side] - b[i].knee[side]);
    return difference > 1e-4f;
}

static void take_tuning(lope_biped *biped, const lope_tuning *tuning)
{
    biped->tuning = lp_tuning_resolve(tuning);
    biped->keys_tuned = legs_differ(biped->tuning.run, biped->usual.run, RUN_KEY_COUNT) ||
                        legs_differ(biped->tuning.walk, biped->usual.walk, WALK_KEY_COUNT);
    lope_pose_reset(biped->walking_hands);
    lope_pose_reset(biped->running_hands);
    if (biped->style == LOPE_STYLE_STEPPED)
        return;
    lp_hands_curl(biped->rig, walking_curl * biped->tuning.grip, biped->walking_hands->blocks);
    lp_hands_curl(biped->rig, running_curl * biped->tuning.grip, biped->running_hands->blocks);
}

static uint64_t fingerprint(const lope_biped *biped)
{
    const float facts[] = {(float)sizeof biped->state, (float)biped->style,
                           (float)rig_bone_count(biped->rig), biped->anatomy.hip_height,
                           biped->anatomy.size};
    return lp_fingerprint(facts, LP_COUNT(facts));
}

static lope_status fill(lope_biped *biped, const lope_biped_def *def, lope_error *error)
{
    const lope_rig *const rig = def->rig;
    LP_TRY(lope_pose_create(rig->skeleton, def->allocator, &biped->walking_hands, error));
    LP_TRY(lope_pose_create(rig->skeleton, def->allocator, &biped->running_hands, error));
    biped->rig = rig;
    biped->style = def->style;
    biped->usual = lp_tuning_resolve(NULL);
    lp_anatomy_measure(rig, &biped->anatomy);
    take_tuning(biped, def->tuning);
    biped->origin_offset = rig_origin_offset(rig);
    biped->facing = arc_tangent(rig->forward.x, rig->forward.z);

    /* It has a pose from the start, found without troubling the host's ground. */
    biped->state.fingerprint = fingerprint(biped);
    biped->state.gait.standing = true;
    lp_biped_place(biped, (lope_point){0, 0, 0}, 0);
    lp_biped_solve(biped, 0);
    if (def->style == LOPE_STYLE_PLANTED)
        biped->world = (lp_world){def->ground, def->platform, def->user};
    return LOPE_OK;
}

lope_status lope_biped_create(const lope_biped_def *def, lope_biped **biped, lope_error *error)
{
    lope_biped_def full;
    *biped = NULL;
    if (!LP_READ_DEF(lope_biped_def, full, def))
        return LP_UNINITIALISED(error, lope_biped_def);
    if (!full.rig || (uint32_t)full.style > LOPE_STYLE_STEPPED)
        return LP_BAD_ARGUMENT(error, "a biped needs a rig, and one of the styles");
    LP_TRY(lp_rig_require_biped(full.rig, "lope_biped", error));
    lope_biped *const made = lp_owner_create(full.allocator, sizeof *made);
    const lope_status status = made ? fill(made, &full, error) : LP_NO_MEMORY(error);
    if (status == LOPE_OK)
        *biped = made;
    else
        lope_biped_destroy(made);
    return status;
}

void lope_biped_destroy(lope_biped *biped)
{
    if (!biped)
        return;
    lope_pose_destroy(biped->walking_hands);
    lope_pose_destroy(biped->running_hands);
    lp_owner_destroy(biped);
}

void lope_biped_tune(lope_biped *biped, const lope_tuning *tuning)
{
    if (!biped)
        return;
    take_tuning(biped, tuning);
    lp_stride_shape(biped);
    lp_biped_solve(biped, 0);
}

lope_status lope_biped_pose(const lope_biped *biped, lope_pose *pose)
{
    if (!biped)
        return LOPE_ERROR_ARGUMENT;
    const float run = biped->state.stride.run;
    const lope_layer hands[] = {{biped->walking_hands, NULL, 1 - run, LOPE_LAYER_MIX},
                                {biped->running_hands, NULL, run, LOPE_LAYER_MIX}};
    if (run > 0 && run < 1 && biped->style != LOPE_STYLE_STEPPED)
        LP_TRY(lope_pose_blend(hands, LP_COUNT(hands), pose));
    else
        LP_TRY(lope_pose_copy(hands[run > 0].pose, pose));
    lp_poser_apply(&biped->anatomy.poser, biped->anatomy.handles, biped->state.posture,
                   pose->blocks);
    return LOPE_OK;
}

float lope_biped_phase(const lope_biped *biped)
{
    return biped ? phase_to_float(biped->state.gait.phase) : 0;
}
float lope_biped_cadence(const lope_biped *biped)
{
    return biped ? biped->state.gait.cadence : 0;
}
float lope_biped_walk_factor(const lope_biped *biped)
{
    return biped ? 1 - biped->state.stride.run : 0;
}

bool lope_biped_foot_down(const lope_biped *biped, lope_side side)
{
    if (!biped)
        return false;
    const lp_biped_state *const state = &biped->state;
    if (side != LOPE_SIDE_LEFT && side != LOPE_SIDE_RIGHT)
        return false;
    if (biped->style == LOPE_STYLE_PLANTED)
        return !state->reactions.airborne &&
               !state->gait.legs[side == LOPE_SIDE_LEFT ? LEFT : RIGHT].swinging;
    return state->gait.standing ||
           (lp_keyed_stance_side(state->gait.phase) == LEFT) == (side == LOPE_SIDE_LEFT);
}

int32_t lope_biped_footstep_count(const lope_biped *biped)
{
    return biped ? biped->state.footstep_count : 0;
}

const lope_footstep *lope_biped_footstep(const lope_biped *biped, int32_t index)
{
    return biped && index >= 0 && index < biped->state.footstep_count
               ? &biped->state.footsteps[index]
               : NULL;
}

size_t lope_biped_state_size(const lope_biped *biped)
{
    return sizeof biped->state;
}

lope_status lope_biped_save(const lope_biped *biped, void *state, size_t size)
{
    return biped ? lp_state_save(&biped->state, sizeof biped->state, state, size)
                 : LOPE_ERROR_ARGUMENT;
}

lope_status lope_biped_restore(lope_biped *biped, const void *state, size_t size)
{
    uint32_t footsteps;
    if (!biped || !state || size < sizeof biped->state)
        return LOPE_ERROR_ARGUMENT;
    memcpy(&footsteps, (const char *)state + offsetof(lp_biped_state, footstep_count),
           sizeof footsteps);
    return footsteps > MOST_FOOTSTEPS
               ? LOPE_ERROR_DATA
               : lp_state_restore(&biped->state, sizeof biped->state, state, size);
}
