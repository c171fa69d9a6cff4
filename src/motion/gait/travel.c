#include "motion/gait/travel.h"

static const float smoothing_rate = 25;           /* A second. */
static const float fastest_turn = 1.25f * LP_TAU; /* Radians a second. */

/* Returns the mean over the step. */
static float follow(float *smoothed, float measured, float decay, float mean_decay)
{
    const float gap = fabsf(*smoothed - measured) > 1e-7f ? *smoothed - measured : 0;
    *smoothed = measured + gap * decay;
    return measured + gap * mean_decay;
}

void lp_travel_step(lp_travel *travel, vec3 shift, float heading, float dt, float tempo)
{
    const float most = fastest_turn / tempo * dt,
                turn = clampf(wrap_angle(heading - travel->heading), -most, most);
    const vec3 velocity = v3_scale(v3_unyaw(shift, sin_cos(travel->heading + 0.5f * turn)), 1 / dt);
    const float exponent = smoothing_rate / tempo * dt, decay = exponential(-exponent);
    const float mean_decay = exponent > 0.01f ? (1 - decay) / exponent : 1 - 0.5f * exponent;
    travel->mean_velocity.x = follow(&travel->velocity.x, velocity.x, decay, mean_decay);
    travel->mean_velocity.z = follow(&travel->velocity.z, velocity.z, decay, mean_decay);
    travel->mean_turn_rate = follow(&travel->turn_rate, turn / dt, decay, mean_decay);
    travel->speed = v3_length(v3_flat(velocity));
    travel->climb = velocity.y;
    travel->heading = wrap_angle(travel->heading + turn);
    travel->origin = point_add(travel->origin, shift);
}

bool lp_travel_ride(lp_travel *travel, const lp_world *world, lp_carry *carry)
{
    if (!lp_anchor_follow(&travel->support, world, carry))
        return false;
    travel->origin = lp_carry_point(carry, travel->origin);
    travel->heading = wrap_angle(travel->heading + carry->yaw);
    return true;
}
