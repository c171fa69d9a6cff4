/* Steers a horse that its host does not move: from orders to a shift and a turn. */
#include "motion/horse/horse.h"

/* At the usual size. */
static const float speeding_up = 4, slowing_down = 5; /* Metres a second, each second. */
static const float side_speed = 0.55f;                /* Metres a second. */
static const float spot_turn = 1.1f;                  /* Radians a second. */
static const float most_pull = 0.45f * LP_GRAVITY;    /* Sideways, in a turn. */
static const float promptness = 11;                   /* Radians a second. */

/* Takes this step's part of what is left, and returns it as a rate. */
static float spend(float *left, float most_rate, float dt)
{
    const float spent = clampf(*left, -most_rate * dt, most_rate * dt);
    *left -= spent;
    return spent / dt;
}

static float ground_rise(const lope_horse *horse, vec3 shift, float dt)
{
    const lp_act *const act = &horse->state.now.act;
    /* In flight, whatever is being jumped must not jolt it. */
    if (horse_is_jumping(horse) && act->time >= act->leap.stages[FLIGHT] &&
        act->time < act->leap.stages[LANDING])
        return -act->leap.fall * dt;
    const lp_ground_view view = horse_view(horse);
    return lp_ground_probe(&view, shift).height;
}

vec3 lp_horse_drive(lope_horse *horse, float dt)
{
    lp_horse_tick *const now = &horse->state.now;
    lp_drive *const drive = &now->drive;
    const float tempo = horse->frame.tempo;
    const bool leaping = now->act.action == LOPE_ACTION_JUMP, halted = lp_horse_is_halted(horse);
    const float wanted = leaping ? now->act.leap.speed : halted ? 0 : now->orders.speed;
    const float most =
        (fabsf(wanted) > fabsf(drive->ramp) && wanted * drive->ramp >= 0 ? speeding_up
                                                                         : slowing_down) *
        dt;
    drive->ramp = clampf(wanted, drive->ramp - most, drive->ramp + most);

    float turn = 0, left = 0;
    if (!halted && !horse_is_jumping(horse)) {
        turn = now->orders.turn_rate +
               spend(&now->orders.yaw,
                     minf(spot_turn / tempo, most_pull / maxf(drive->ramp, 0.01f)), dt);
        left = spend(&now->orders.side, side_speed * tempo, dt);
    }
    const lp_easing by = easing_for(promptness / tempo, dt);
    const float turned = glide(&drive->turn, turn, by);
    const vec3 way = v3(glide(&drive->left, left, by), 0, glide(&drive->forward, drive->ramp, by));
    vec3 shift = v3_yaw(way, sin_cos(now->host_heading + 0.5f * turned));
    now->host_heading = wrap_angle(now->host_heading + turned);
    shift.y = ground_rise(horse, shift, dt);
    return shift;
}
