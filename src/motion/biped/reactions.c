/* Jumps, landings, blows and gaze: what happens to a body besides travelling. */
#include "motion/biped/biped.h"

/* Radians a second, on a human. */
static const float landing_stiffness = 11, reeling_stiffness = 7, fading_stiffness = 24;

static const float deepest_crouch = 0.26f; /* Leg sizes. */
static const float still_bent = 0.25f;     /* The share of the crouch that is left at take-off. */
static const float farthest_reel = 0.18f;
static const float most_look_yaw = 80 * LP_DEGREE, most_look_pitch = 50 * LP_DEGREE;

/* A critically damped spring that is struck at this speed just reaches `distance`. */
static float speed_to_reach(float distance, float stiffness)
{
    return distance * stiffness * 2.71828f;
}

lope_status lope_biped_prepare_jump(lope_biped *biped, float seconds, float speed)
{
    if (!biped || !(seconds > 0 && speed >= 0) || !isfinite(seconds) || !isfinite(speed))
        return LOPE_ERROR_ARGUMENT;
    lp_reactions *const reactions = &biped->state.reactions;
    const float room = deepest_crouch * biped->anatomy.size * (1 - 0.7f * biped->state.stride.run);
    biped->state.since_tick = 0;
    /* An earlier crouch is handed to the spring, so that starting again does not snap. */
    reactions->sink.value = lp_reactions_crouch(biped);
    reactions->wind_up_seconds = reactions->wind_up_left = seconds;
    reactions->wind_up_depth = minf(4.0f / 27 * speed * seconds, room);
    return LOPE_OK;
}

lope_status lope_biped_hit(lope_biped *biped, lope_vec3 push)
{
    if (!biped || !v3_finite(push) || !isfinite(v3_length(push)))
        return LOPE_ERROR_ARGUMENT;
    lp_reactions *const reactions = &biped->state.reactions;
    const float most = speed_to_reach(farthest_reel * biped->anatomy.size,
                                      reeling_stiffness / biped->anatomy.tempo);
    const vec3 felt = v3_add(v3_unyaw(v3_flat(push), sin_cos(biped->state.travel.heading)),
                             v3(reactions->reel_x.rate, 0, reactions->reel_z.rate));
    const float share = most / maxf(v3_length(felt), most);
    biped->state.since_tick = 0;
    reactions->reel_x.rate = felt.x * share;
    reactions->reel_z.rate = felt.z * share;
    lp_reactions_land(biped, -0.5f * push.y);
    return LOPE_OK;
}

/* The dip t^2 (1 - t) starts at rest, and ends rising at the speed of the jump. */
float lp_reactions_crouch(const lope_biped *biped)
{
    const lp_reactions *const reactions = &biped->state.reactions;
    const float left =
        reactions->wind_up_left > 0 ? reactions->wind_up_left / reactions->wind_up_seconds : 0;
    const float dip =
        left > 0 ? squared(1 - left) * (5.8f * left + still_bent * (1 + 2 * left)) : 0;
    const float crouch = reactions->sink.value - reactions->wind_up_depth * dip;
    return maxf(crouch, -1.5f * deepest_crouch * biped->anatomy.size);
}

void lp_reactions_land(lope_biped *biped, float falling_speed)
{
    const float room = deepest_crouch * biped->anatomy.size * (1 - 0.5f * biped->state.stride.run);
    const float most = speed_to_reach(room, landing_stiffness / biped->anatomy.tempo);
    lp_eased *const sink = &biped->state.reactions.sink;
    sink->rate = maxf(sink->rate - maxf(falling_speed, 0), -most);
}

void lp_reactions_bridge(lope_biped *biped, const lp_foot_pose before[SIDE_COUNT],
                         float hips_before)
{
    lp_biped_state *const state = &biped->state;
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        lp_residue *const residue = &state->reactions.feet[side];
        const vec3 jolt = v3_sub(before[side].ankle, state->feet[side].ankle);
        residue->x.value += jolt.x;
        residue->y.value += jolt.y;
        residue->z.value += jolt.z;
        residue->pitch.value += before[side].pitch - state->feet[side].pitch;
    }
    state->reactions.sink.value += hips_before - state->hips_height;
    state->reactions.fading = true;
}

static void fade_residues(lp_reactions *reactions, lp_easing easing)
{
    float left = 0;
    for (lp_residue *residue = reactions->feet; residue < reactions->feet + SIDE_COUNT; residue++) {
        lp_eased *const parts[] = {&residue->x, &residue->y, &residue->z, &residue->pitch};
        for (int32_t i = 0; i < LP_COUNT(parts); i++) {
            ease(parts[i], 0, easing);
            left += fabsf(parts[i]->value);
        }
    }
    reactions->fading = left > 0;
}

static lp_probe look_down(lope_biped *biped, const lp_ground_view *view)
{
    lp_biped_state *const state = &biped->state;
    const lp_probe below =
        view->world->ground
            ? lp_ground_probe(view, v3(0, -0.5f * view->size, 0))
            : (lp_probe){.height = (float)(state->reactions.take_off_level - view->origin.y),
                         .found = true};
    state->reactions.floor = point_add(view->origin, v3(0, below.height, 0));
    state->reactions.floor_slope = below.slope;
    state->reactions.over_floor = view->world->ground && below.found;
    return below;
}

/* The knees come up in the air, and go down again in time to meet the ground. */
static float tuck_target(const lope_biped *biped, const lp_ground_view *view, lp_probe below)
{
    const lp_biped_state *const state = &biped->state;
    const float soon = -below.height + 0.14f * biped->anatomy.tempo * minf(state->travel.climb, 0);
    /* With no ground in sight, it falls half ready to land. */
    if (!below.found || below.height > 0.5f * view->size)
        return 0.4f;
    return smoothstep(0.1f * view->size, 0.5f * view->size, soon);
}

static void follow_gaze(lope_biped *biped, const lope_biped_input *input, lp_easing easing)
{
    lp_reactions *const reactions = &biped->state.reactions;
    float yaw = 0, pitch = 0;
    if (input->look_weight > 0) {
        const vec3 offset = v3_unyaw(point_sub(input->look_at, biped->state.travel.origin),
                                     sin_cos(biped->state.travel.heading));
        const vec3 line = v3_unit(v3_sub(offset, biped->anatomy.eyes));
        const float bearing = arc_tangent(line.x, line.z);
        /* What is right behind is given up, or the head would whip from shoulder to shoulder. */
        const float weight = input->look_weight * smoothstep(LP_PI, 0.75f * LP_PI, fabsf(bearing));
        yaw = weight * clampf(bearing, -most_look_yaw, most_look_yaw);
        pitch = weight * clampf(-arc_sine(line.y), -most_look_pitch, most_look_pitch);
    }
    ease(&reactions->look_yaw, yaw, easing);
    ease(&reactions->look_pitch, pitch, easing);
    ease(&reactions->looking, input->look_weight, easing);
}

static bool is_calm(const lp_reactions *reactions)
{
    const lp_eased springs[] = {reactions->sink,   reactions->reel_x, reactions->reel_z,
                                reactions->flight, reactions->tuck,   reactions->throw_arms,
                                reactions->looking};
    float stir = reactions->wind_up_left;
    for (int32_t i = 0; i < LP_COUNT(springs); i++)
        stir += fabsf(springs[i].value) + fabsf(springs[i].rate);
    return stir == 0 && !reactions->airborne && !reactions->fading;
}

void lp_reactions_step(lope_biped *biped, const lope_biped_input *input, const lp_ground_view *view,
                       float dt)
{
    lp_reactions *const reactions = &biped->state.reactions;
    if (input->look_weight == 0 && is_calm(reactions))
        return;
    const float tempo = biped->anatomy.tempo;
    const lp_easing landing = easing_for(landing_stiffness / tempo, dt),
                    reeling = easing_for(reeling_stiffness / tempo, dt);
    const lp_easing fading = easing_for(fading_stiffness / tempo, dt);
    if (reactions->wind_up_left > 0 && reactions->wind_up_left <= dt)
        reactions->sink.value -= still_bent * reactions->wind_up_depth;
    reactions->wind_up_left = maxf(reactions->wind_up_left - dt, 0);
    const bool crouching = reactions->wind_up_left > 0.45f * reactions->wind_up_seconds;
    const float rising =
        reactions->airborne ? smoothstep(-3 * tempo, 2 * tempo, biped->state.travel.climb) : 0;
    ease(&reactions->throw_arms,
         crouching                     ? -1.2f
         : reactions->wind_up_left > 0 ? 1.2f
                                       : lerpf(0.3f * reactions->flight.value, 1, rising),
         easing_for(15 / tempo, dt));
    ease(&reactions->sink, 0, landing);
    ease(&reactions->reel_x, 0, reeling);
    ease(&reactions->reel_z, 0, reeling);
    ease(&reactions->flight, reactions->airborne ? 1.0f : 0.0f, landing);
    ease(&reactions->tuck,
         reactions->airborne ? tuck_target(biped, view, look_down(biped, view)) : 0, fading);
    fade_residues(reactions, fading);
    follow_gaze(biped, input, landing);
}
