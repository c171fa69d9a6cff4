/* A horse's life, and what a host may ask about it. */
#include "motion/horse/horse.h"

#include "base/def.h"
#include "base/error.h"
#include "motion/gait/fingerprint.h"

LP_NO_TAIL_PADDING(lope_horse_def, reserved);

void lope_horse_def_init(lope_horse_def *def, size_t size)
{
    const lope_horse_def defaults = {.thresholds = LOPE_THRESHOLDS_GAME};
    def_write(def, size, &defaults, sizeof defaults);
}

static bool goes_within(const lope_horse_profile *profile, float limit)
{
    const float offsets[] = {profile->stride - 1, profile->knee_action - 1, profile->bob - 1,
                             profile->nod - 1,    profile->head_carriage,   profile->tail_carriage};
    for (int32_t i = 0; i < LP_COUNT(offsets); i++)
        if (!(fabsf(offsets[i]) <= limit))
            return false;
    return true;
}

bool lp_horse_goes_as_usual(const lope_horse *horse)
{
    return goes_within(&horse->profile, 0);
}

static lope_status take_profile(lope_horse *horse, const lope_horse_profile *given,
                                lope_error *error)
{
    lope_horse_profile *const profile = &horse->profile;
    lope_horse_profile_init(profile, sizeof *profile);
    if (given && !LP_READ_DEF(lope_horse_profile, *profile, given))
        return LP_UNINITIALISED(error, lope_horse_profile);
    if (!goes_within(profile, 0.5f))
        return LP_BAD_ARGUMENT(error,
                               "a profile's way of going must be within 0.5 of the usual one");
    return LOPE_OK;
}

static uint64_t fingerprint(const lope_horse *horse)
{
    const float facts[] = {(float)sizeof horse->state,       (float)rig_bone_count(horse->rig),
                           (float)horse->frame.handle_count, horse->frame.size,
                           (float)horse->moves->gait_count,  (float)horse->moves->action_count};
    return lp_fingerprint(facts, LP_COUNT(facts));
}

static lope_status fill(lope_horse *horse, const lope_horse_def *def, lope_error *error)
{
    const lope_rig *const rig = horse->rig = def->rig;
    LP_TRY(take_profile(horse, def->profile, error));
    if (!def->moves)
        LP_TRY(lope_moves_create(def->allocator, &horse->own_moves, error));
    horse->moves = def->moves ? def->moves : horse->own_moves;
    horse->thresholds = def->thresholds;
    lp_frame_measure(rig, &horse->frame);
    if (!horse_has_gait(horse, LOPE_GAIT_WALK))
        return LP_FAIL(error, LOPE_ERROR_UNSUPPORTED,
                       "the rig has %d legs, but the walk is for %d; give it moves whose \"walk\" "
                       "has a touchdown for each leg",
                       horse->frame.leg_count, horse_gait(horse, LOPE_GAIT_WALK)->leg_count);
    horse->origin_offset = rig_origin_offset(rig);
    horse->facing = arc_tangent(rig->forward.x, rig->forward.z);

    /* It has a pose from the start, found without troubling the host's ground. */
    horse->state.fingerprint = fingerprint(horse);
    horse->state.now.act.action = LOPE_NONE;
    lp_horse_stride_begin(horse);
    lp_horse_put(horse, (lp_placement){point_add((lope_point){0, 0, 0}, horse->origin_offset),
                                       horse->facing});
    horse->world = (lp_world){def->ground, def->platform, def->user};
    return LOPE_OK;
}

lope_status lope_horse_create(const lope_horse_def *def, lope_horse **horse, lope_error *error)
{
    lope_horse_def full;
    *horse = NULL;
    if (!LP_READ_DEF(lope_horse_def, full, def))
        return LP_UNINITIALISED(error, lope_horse_def);
    if (!full.rig || (uint32_t)full.thresholds > LOPE_THRESHOLDS_NATURAL)
        return LP_BAD_ARGUMENT(error, "a horse needs a rig, and one of the sets of thresholds");
    if (full.rig->animal.leg_count == 0)
        return LP_FAIL(error, LOPE_ERROR_UNSUPPORTED,
                       "the rig is a biped, which can walk, run and jump as a lope_biped; a horse "
                       "needs four or more legs");
    lope_horse *const made = lp_owner_create(full.allocator, sizeof *made);
    const lope_status status = made ? fill(made, &full, error) : LP_NO_MEMORY(error);
    if (status == LOPE_OK)
        *horse = made;
    else
        lope_horse_destroy(made);
    return status;
}

void lope_horse_destroy(lope_horse *horse)
{
    if (horse)
        lope_moves_destroy(horse->own_moves);
    lp_owner_destroy(horse);
}

lope_status lope_horse_pose(const lope_horse *horse, lope_pose *pose)
{
    if (!horse || !pose || pose->skeleton != horse->rig->skeleton)
        return LOPE_ERROR_ARGUMENT;
    lope_pose_reset(pose);
    lp_poser_apply(&horse->frame.poser, horse->frame.handles, horse->state.posture, pose->blocks);
    return LOPE_OK;
}

float lope_horse_heading(const lope_horse *horse)
{
    return horse ? wrap_angle(horse->state.now.host_heading - horse->facing) : 0;
}

lope_point lope_horse_position(const lope_horse *horse)
{
    if (!horse)
        return (lope_point){0, 0, 0};
    return point_add(horse->state.now.travel.origin, v3_yaw(v3_scale(horse->origin_offset, -1),
                                                            sin_cos(lope_horse_heading(horse))));
}

int32_t lope_horse_gait(const lope_horse *horse)
{
    return horse ? horse->state.now.orders.gait : LOPE_NONE;
}

float lope_horse_speed(const lope_horse *horse)
{
    return horse ? horse->state.now.orders.speed : 0;
}

int32_t lope_horse_current_gait(const lope_horse *horse)
{
    if (!horse)
        return LOPE_NONE;
    const lp_horse_tick *const now = &horse->state.now;
    return now->gait.standing ? LOPE_GAIT_IDLE : now->stride.strands[now->stride.newest].gait;
}

float lope_horse_current_speed(const lope_horse *horse)
{
    return horse ? horse->state.now.drive.forward.value : 0;
}

float lope_horse_bob(const lope_horse *horse)
{
    return horse ? horse->state.bob : 0;
}

float lope_horse_stride_cycle(const lope_horse *horse)
{
    if (!horse)
        return 0;
    if (horse->state.now.gait.standing)
        return horse_gait(horse, LOPE_GAIT_IDLE)->stride_time * horse->frame.tempo;
    return 1 / horse->state.now.stride.cadence;
}

lope_side lope_horse_lead(const lope_horse *horse)
{
    if (!horse || !horse_gait(horse, lope_horse_current_gait(horse))->leads)
        return LOPE_SIDE_CENTRE;
    return horse->state.now.stride.right_lead ? LOPE_SIDE_RIGHT : LOPE_SIDE_LEFT;
}

int32_t lope_horse_action(const lope_horse *horse)
{
    return horse ? horse->state.now.act.action : LOPE_NONE;
}

bool lope_horse_hoof_down(const lope_horse *horse, lope_side side, int32_t pair)
{
    if (!horse || (side != LOPE_SIDE_LEFT && side != LOPE_SIDE_RIGHT) || pair < 0 ||
        pair >= MOST_PAIRS)
        return false;
    return horse->state.now.down >>
               (uint32_t)(pair * SIDE_COUNT + (side == LOPE_SIDE_LEFT ? LEFT : RIGHT)) &
           1U;
}

int32_t lope_horse_hoof_fall_count(const lope_horse *horse)
{
    return horse ? horse->state.fall_count : 0;
}

const lope_hoof_fall *lope_horse_hoof_fall(const lope_horse *horse, int32_t index)
{
    return horse && index >= 0 && index < horse->state.fall_count ? &horse->state.falls[index]
                                                                  : NULL;
}

size_t lope_horse_state_size(const lope_horse *horse)
{
    return sizeof horse->state;
}

lope_status lope_horse_save(const lope_horse *horse, void *state, size_t size)
{
    return horse ? lp_state_save(&horse->state, sizeof horse->state, state, size)
                 : LOPE_ERROR_ARGUMENT;
}

lope_status lope_horse_restore(lope_horse *horse, const void *state, size_t size)
{
    return horse ? lp_state_restore(&horse->state, sizeof horse->state, state, size)
                 : LOPE_ERROR_ARGUMENT;
}

const lope_rig *lp_horse_rig(const lope_horse *horse)
{
    return horse->rig;
}

const lp_mount *lp_horse_mount(const lope_horse *horse)
{
    return &horse->state.mount;
}

void lp_horse_set_intensity(lope_horse *horse, float intensity)
{
    horse->state.intensity = clampf(intensity, 0, 3);
}
