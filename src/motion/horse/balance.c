/* The body's unhurried sense of how it is moving, and of the ground that it is on. */
#include "motion/horse/horse.h"

static const float steepest = 0.8f; /* Rise for each metre. */

/* From the ground beyond both ends and both sides, so that stairs count as the ramp they make. */
vec3 lp_horse_survey_slope(const lope_horse *horse)
{
    if (!horse->world.ground)
        return v3(0, 0, 0);
    const lp_ground_view view = horse_view(horse);
    const vec3 forward = v3_yaw(v3(0, 0, 1), sin_cos(horse->state.now.travel.heading));
    const float half = 0.7f * horse->frame.length;
    const lp_probe ahead = lp_ground_probe(&view, v3_scale(forward, half)),
                   behind = lp_ground_probe(&view, v3_scale(forward, -half));
    const vec3 across = v3_reject(v3_lerp(ahead.slope, behind.slope, 0.5f), forward);
    const float rise = (ahead.height - behind.height) / (2 * half);
    /* A drop or a wall is not a slope. */
    return v3_madd(across, forward, fabsf(rise) < 1.5f ? clampf(rise, -steepest, steepest) : 0);
}

void lp_horse_balance(lope_horse *horse, float dt)
{
    lp_horse_tick *const now = &horse->state.now;
    lp_horse_stride *const stride = &now->stride;
    const lp_travel *const travel = &now->travel;
    const lp_easing by = easing_for(8 / horse->frame.tempo, dt);
    ease(&stride->speed, travel->mean_velocity.z, by);
    ease(&stride->left, travel->mean_velocity.x, by);
    ease(&stride->turn, travel->mean_turn_rate, by);
    ease(&stride->surge, clampf(stride->speed.rate, -8, 8), by);
    ease(&stride->intensity, horse->state.intensity, by);

    lp_orders *const orders = &now->orders;
    orders->banking_seconds = maxf(orders->banking_seconds - dt, 0);
    orders->banking = orders->yaw != 0 || orders->banking_seconds > 0 ? orders->banking : 0;
    const float pull = travel->mean_velocity.z * travel->mean_turn_rate;
    const float lean = arc_tangent(pull, LP_GRAVITY) + orders->banking * LP_MOST_BANK;
    ease(&stride->bank, lp_horse_is_halted(horse) ? 0 : clampf(lean, -LP_MOST_BANK, LP_MOST_BANK),
         by);

    if (!horse->world.ground ||
        (horse_is_jumping(horse) && now->act.time < now->act.leap.stages[RECOVERY]))
        return;
    const vec3 slope = lp_horse_survey_slope(horse);
    ease(&stride->slope_x, slope.x, by);
    ease(&stride->slope_z, slope.z, by);
}
