/* Chooses between walking and running, and eases the body into each change of pace. */
#include "motion/biped/biped.h"

/* Froude numbers. People change gait near 0.5. */
static const float run_above = 0.55f, walk_below = 0.45f;

static const float most_legs_yaw = 55 * LP_DEGREE;
static const float most_lean = 0.364f; /* tan 20 degrees */

static float run_target(lope_biped *biped, float walk_factor, float speed)
{
    lp_pace *const pace = &biped->state.pace;
    const float froude = squared(speed) / (LP_GRAVITY * biped->anatomy.size);
    /* The stepped style freezes as it is, so it ignores a speed that is only dying away. */
    if (biped->style != LOPE_STYLE_STEPPED ||
        biped->state.travel.speed > maxf(0.8f * speed, 0.1f * biped->anatomy.tempo))
        pace->running = froude > (pace->running ? walk_below : run_above);
    const float wanted = walk_factor >= 0 ? 1 - walk_factor : pace->running ? 1.0f : 0.0f;
    return biped->style == LOPE_STYLE_STEPPED ? wanted : wanted * smoothstep(0.01f, 0.06f, froude);
}

/* Legs swing best fore and aft, so the hips turn most of the way towards the line of travel. */
static float legs_yaw_target(lp_pace *pace, vec3 velocity, float speed, float tempo)
{
    if (speed < 0.15f * tempo)
        return 0;
    pace->backing = velocity.z < (pace->backing ? -0.17f : -0.42f) * speed;
    const float way = pace->backing ? -1.0f : 1.0f;
    const float angle = arc_tangent(way * velocity.x, way * velocity.z);
    return clampf(0.7f * angle, -most_legs_yaw, most_legs_yaw) *
           smoothstep(0.15f * tempo, 0.8f * tempo, speed);
}

/* On stairs every tread is level, so the slope is taken from the steps as well. */
static vec3 slope_underfoot(const lope_biped *biped)
{
    vec3 sum = v3(0, 0, 0);
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        const lp_leg *const leg = &biped->state.gait.legs[side];
        const vec3 step = v3_sub(leg->goal.at, leg->from.at), across = v3_flat(step);
        const float unexplained = step.y - v3_dot(leg->goal.slope, across);
        const float square = maxf(v3_dot(across, across), squared(0.5f * biped->anatomy.size));
        sum = v3_add(sum, v3_madd(leg->goal.slope, across, unexplained / square));
    }
    return v3_scale(sum, 0.5f / maxf(0.5f * v3_length(sum), 1));
}

void lp_pace_step(lope_biped *biped, float walk_factor, float dt)
{
    lp_pace *const pace = &biped->state.pace;
    const lp_travel *const travel = &biped->state.travel;
    const float tempo = biped->anatomy.tempo;
    const lp_easing gently = easing_for(11 / tempo, dt);
    const vec3 velocity = travel->mean_velocity,
               eased_before = v3(pace->left.value, 0, pace->forward.value);
    const float speed = v3_length(velocity);

    const float run = run_target(biped, walk_factor, speed);
    if (biped->style == LOPE_STYLE_STEPPED)
        pace->run = (lp_eased){run, 0};
    else
        ease(&pace->run, run, gently);
    ease(&pace->forward, velocity.z, gently);
    ease(&pace->left, velocity.x, gently);
    ease(&pace->turn, travel->mean_turn_rate, gently);
    ease(&pace->active, biped->state.gait.standing ? 0.0f : 1.0f, gently);
    ease(&pace->legs_yaw, legs_yaw_target(pace, velocity, speed, tempo), gently);

    /* How far the eased velocity trails is a measure of acceleration that does not lag. */
    const vec3 eased = v3_lerp(eased_before, v3(pace->left.value, 0, pace->forward.value), 0.5f);
    const vec3 turning = v3_scale(v3(velocity.z, 0, -velocity.x), travel->mean_turn_rate);
    const vec3 lean =
        v3_scale(v3_madd(v3(0, 0, turning.z), v3_sub(velocity, eased), 0.5f * gently.stiffness),
                 1 / LP_GRAVITY);
    const float upright = biped->state.reactions.airborne ? 0.0f : 1.0f;
    ease(&pace->lean_forward, upright * clampf(lean.z, -most_lean, most_lean), gently);
    ease(&pace->lean_left, upright * clampf(lean.x, -most_lean, most_lean), gently);

    ease(&pace->bank, upright * clampf(turning.x / LP_GRAVITY, -most_lean, most_lean), gently);

    if (biped->world.ground) {
        const vec3 slope = slope_underfoot(biped);
        const lp_leg *const legs = biped->state.gait.legs;
        const vec3 steps =
            v3_madd(slope, v3_add(legs[LEFT].goal.slope, legs[RIGHT].goal.slope), -0.5f);
        ease(&pace->stepping_down, clampf(-v3_unyaw(steps, sin_cos(travel->heading)).z, 0, 0.7f),
             gently);
        ease(&pace->slope_x, slope.x, gently);
        ease(&pace->slope_z, slope.z, gently);
    }
    const float idle_rate = 1 / ((float)LP_IDLE_SECONDS *
                                 sqrtf(biped->anatomy.hip_height / (float)LP_HUMAN_HIP_HEIGHT));
    pace->idle_phase += dt * idle_rate;
    pace->idle_phase -= pace->idle_phase >= 1 ? 1.0f : 0.0f;
}
