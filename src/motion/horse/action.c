/* Plays an action's curves over whatever the gait is doing. */
#include "motion/horse/horse.h"

/* A stepping hoof rises with its speed, so no curve can drag it. */
static const float step_lift_seconds = 0.06f, highest_step = 0.1f; /* Hip heights. */

/* Seconds that it may shuffle, on ground where its hooves never feel at home, before it acts
 * anyway. */
static const float patience = 3;

bool lp_horse_is_halted(const lope_horse *horse)
{
    const int32_t action = horse->state.now.act.action;
    return action != LOPE_NONE && action != LOPE_ACTION_JUMP &&
           horse->moves->actions[action]->def.halts;
}

static bool is_due(const lope_horse *horse)
{
    const lp_horse_tick *const now = &horse->state.now;
    if (now->act.action == LOPE_ACTION_JUMP)
        return lp_leap_is_due(horse);
    /* A host that moves it is the one to stop it. */
    return !lp_horse_is_halted(horse) || now->gait.standing || now->drive.following ||
           now->act.waited > patience * horse->frame.tempo;
}

static void add_to_legs(lope_horse *horse, lp_channel channel, lp_curve_value point)
{
    lp_act *const act = &horse->state.now.act;
    /* A leg is carried or not, however gently; and only a standing one steps. */
    const float share = channel.index == LEG_CARRY  ? minf(10 * act->strength, 1)
                        : channel.index == LEG_STEP ? (act->from_a_stand ? act->strength : 0)
                                                    : act->strength;
    for (int32_t i = 0; i < horse->frame.leg_count; i++) {
        if (!(channel.legs & horse->frame.legs[i].name_bit))
            continue;
        act->legs[i][channel.index] += share * point.value;
        if (channel.index == LEG_STEP)
            act->step_lifts[i] +=
                soft_limit(step_lift_seconds * share * fabsf(point.rate), highest_step);
    }
}

/* How the ground where a hoof has stepped to differs from the plane of its foothold. */
static void survey_steps(lope_horse *horse, float dt)
{
    lp_horse_tick *const now = &horse->state.now;
    const lp_ground_view view = horse_view(horse);
    for (int32_t i = 0; horse->world.ground && i < horse->frame.leg_count; i++) {
        if (now->act.step_lifts[i] == 0)
            continue;
        const lp_foothold *const hold = &now->gait.legs[i].now;
        const vec3 step = v3_yaw(v3(0, 0, now->act.legs[i][LEG_STEP] * horse->frame.size),
                                 sin_cos(now->travel.heading));
        const float rise = lp_ground_probe(&view, v3_add(hold->at, step)).height -
                           lp_ground_probe(&view, hold->at).height - v3_dot(hold->slope, step);
        const float most = 4 * horse->frame.tempo * dt;
        now->act.step_rises[i] =
            clampf(rise, now->act.step_rises[i] - most, now->act.step_rises[i] + most);
    }
}

static void sample(lope_horse *horse)
{
    lp_act *const act = &horse->state.now.act;
    const lp_action_table *const table = horse->moves->actions[act->action];
    const bool jump = act->action == LOPE_ACTION_JUMP;
    memset(act->body, 0, sizeof act->body);
    memset(act->legs, 0, sizeof act->legs);
    memset(act->step_lifts, 0, sizeof act->step_lifts);
    for (int32_t i = 0; i < table->def.curve_count; i++) {
        const lp_curve_value point =
            lp_curve_once(&table->def.curves[i], jump ? act->leap.stages : NULL,
                          jump ? act->time : act->time / horse->frame.tempo);
        if (table->channels[i].legs != 0)
            add_to_legs(horse, table->channels[i], point);
        else
            act->body[table->channels[i].index] += act->strength * point.value;
    }
}

void lp_horse_act(lope_horse *horse, lp_gait_plan *plan, float dt)
{
    lp_act *const act = &horse->state.now.act;
    if (act->action == LOPE_NONE)
        return;
    act->waited += horse->state.now.stride.resting ? dt : 0;
    const bool jump = act->action == LOPE_ACTION_JUMP;
    if (!act->begun) {
        if (!is_due(horse))
            return;
        if (jump)
            lp_leap_begin(horse, plan);
        act->from_a_stand = horse->state.now.gait.standing;
        act->begun = true;
    }
    if (jump)
        lp_leap_time_legs(horse, plan, dt);
    act->time += dt;
    if (act->time >= (jump ? act->leap.stages[JUMP_STAGES]
                           : horse->moves->actions[act->action]->duration * horse->frame.tempo)) {
        *act = (lp_act){.action = LOPE_NONE};
        return;
    }
    sample(horse);
    survey_steps(horse, dt);
}
