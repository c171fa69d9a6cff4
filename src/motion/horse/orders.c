/* What a host may tell a horse. Nothing here moves it. */
#include "motion/horse/horse.h"

static const float fastest_turn = 4;     /* Radians a second, at the usual size. */
static const float least_banking = 0.6f; /* Seconds, likewise. */
static const float most_owed = 1e4f;     /* Radians or metres; floats could not count more down. */

/* An order holds from the present on, so the part of a tick that has passed must not be stepped
 * again. One that changes nothing leaves the ticks as they are. */
static lope_status give(lope_horse *horse, lp_orders orders)
{
    lp_orders *const standing = &horse->state.now.orders;
    const bool same = orders.gait == standing->gait && orders.lead == standing->lead &&
                      orders.speed == standing->speed && orders.turn_rate == standing->turn_rate &&
                      orders.yaw == standing->yaw && orders.side == standing->side &&
                      orders.banking == standing->banking &&
                      orders.banking_seconds == standing->banking_seconds;
    horse->state.since_tick = same ? horse->state.since_tick : 0;
    *standing = orders;
    return LOPE_OK;
}

static lope_status order_pace(lope_horse *horse, int32_t gait, float speed)
{
    lp_orders orders = horse->state.now.orders;
    orders.gait = gait;
    orders.speed = speed;
    return give(horse, orders);
}

static bool is_gait(const lope_horse *horse, int32_t gait)
{
    return gait >= 0 && gait < horse->moves->gait_count;
}

static float within_bounds(const lope_horse *horse, float speed, float usual)
{
    return clampf(speed, minf(-LP_TOP_BACKING, usual) * horse->frame.tempo,
                  LP_TOP_SPEED * horse->frame.tempo);
}

lope_status lope_horse_set_pace(lope_horse *horse, int32_t gait, float speed)
{
    if (!horse || !is_gait(horse, gait) || !isfinite(speed))
        return LOPE_ERROR_ARGUMENT;
    if (!horse_has_gait(horse, gait))
        return LOPE_ERROR_UNSUPPORTED;
    const float usual = horse_gait(horse, gait)->speed;
    return order_pace(horse, gait,
                      within_bounds(horse, usual < 0 ? -fabsf(speed) : maxf(speed, 0), usual));
}

lope_status lope_horse_set_gait(lope_horse *horse, int32_t gait)
{
    if (!horse || !is_gait(horse, gait))
        return LOPE_ERROR_ARGUMENT;
    return lope_horse_set_pace(horse, gait, horse_gait(horse, gait)->speed * horse->frame.tempo);
}

lope_status lope_horse_set_speed(lope_horse *horse, float speed)
{
    if (!horse || !isfinite(speed))
        return LOPE_ERROR_ARGUMENT;
    speed = within_bounds(horse, speed, 0);
    return order_pace(horse, lp_horse_gait_at(horse, horse->thresholds, speed), speed);
}

lope_status lope_horse_accelerate(lope_horse *horse, float speed)
{
    if (!horse || !isfinite(speed))
        return LOPE_ERROR_ARGUMENT;
    const float before = horse->state.now.orders.speed;
    return lope_horse_set_speed(horse, maxf(before + speed, minf(before, 0)));
}

lope_status lope_horse_decelerate(lope_horse *horse, float speed)
{
    if (!horse)
        return LOPE_ERROR_ARGUMENT;
    /* Backing, too, slows towards a standstill. */
    const float before = horse->state.now.orders.speed;
    if (before < 0 && isfinite(speed))
        return lope_horse_set_speed(horse, minf(before + speed, 0));
    return lope_horse_accelerate(horse, -speed);
}

lope_status lope_horse_set_lead(lope_horse *horse, lope_side lead)
{
    if (!horse || (uint32_t)lead > LOPE_SIDE_RIGHT)
        return LOPE_ERROR_ARGUMENT;
    lp_orders orders = horse->state.now.orders;
    orders.lead = lead;
    return give(horse, orders);
}

lope_status lope_horse_turn(lope_horse *horse, float yaw, float banking)
{
    if (!horse || !isfinite(yaw) || !isfinite(banking))
        return LOPE_ERROR_ARGUMENT;
    lp_orders orders = horse->state.now.orders;
    orders.yaw = clampf(orders.yaw + yaw, -most_owed, most_owed);
    orders.banking = clampf(banking, -1, 1);
    orders.banking_seconds = banking != 0 ? least_banking * horse->frame.tempo : 0;
    return give(horse, orders);
}

lope_status lope_horse_set_turn_rate(lope_horse *horse, float rate)
{
    if (!horse || !isfinite(rate))
        return LOPE_ERROR_ARGUMENT;
    const float most = fastest_turn / horse->frame.tempo;
    lp_orders orders = horse->state.now.orders;
    orders.turn_rate = clampf(rate, -most, most);
    return give(horse, orders);
}

lope_status lope_horse_side_step(lope_horse *horse, lope_side side, float distance)
{
    if (!horse || (side != LOPE_SIDE_LEFT && side != LOPE_SIDE_RIGHT) || !isfinite(distance))
        return LOPE_ERROR_ARGUMENT;
    lp_orders orders = horse->state.now.orders;
    orders.side = clampf(orders.side + (side == LOPE_SIDE_LEFT ? distance : -distance), -most_owed,
                         most_owed);
    return give(horse, orders);
}

static lope_status begin(lope_horse *horse, const lp_act *act)
{
    if (horse->state.now.act.action != LOPE_NONE)
        return LOPE_ERROR_BUSY;
    horse->state.since_tick = 0;
    horse->state.now.act = *act;
    return LOPE_OK;
}

lope_status lope_horse_perform(lope_horse *horse, int32_t action, float strength)
{
    if (!horse || action < 0 || action >= horse->moves->action_count ||
        action == LOPE_ACTION_JUMP || !isfinite(strength))
        return LOPE_ERROR_ARGUMENT;
    return begin(horse, &(lp_act){.action = action, .strength = clampf(strength, 0, 1)});
}

lope_status lope_horse_rear(lope_horse *horse, float height)
{
    if (!horse)
        return LOPE_ERROR_ARGUMENT;
    return lope_horse_perform(horse, LOPE_ACTION_REAR, height);
}

lope_status lope_horse_kick(lope_horse *horse, bool hind, float power)
{
    if (!horse)
        return LOPE_ERROR_ARGUMENT;
    return lope_horse_perform(horse, hind ? LOPE_ACTION_KICK_HIND : LOPE_ACTION_KICK_FORE, power);
}

lope_status lope_horse_buck(lope_horse *horse, float intensity)
{
    if (!horse)
        return LOPE_ERROR_ARGUMENT;
    return lope_horse_perform(horse, LOPE_ACTION_BUCK, intensity);
}

lope_status lope_horse_jump(lope_horse *horse, float height, float distance)
{
    if (!horse)
        return LOPE_ERROR_ARGUMENT;
    lp_act act = {.action = LOPE_ACTION_JUMP};
    if (!isfinite(height) || !isfinite(distance) ||
        !lp_leap_aim(horse, maxf(height, 0), maxf(distance, 0), &act))
        return LOPE_ERROR_ARGUMENT;
    return begin(horse, &act);
}
