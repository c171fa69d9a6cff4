/* Takes a biped from the last place that its host reported to the next. */
#include "base/def.h"
#include "motion/biped/biped.h"

LP_NO_TAIL_PADDING(lope_biped_input, reserved);

/* Seconds, on a human. Longer updates are cut into steps, so that no footstep is skipped. */
static const float longest_step = 1.0f / 50;
/* Of a longer pause, nobody could say where the feet should be. */
static const float longest_update = 3;
/* Shorter steps have no measurable velocity; they are saved up. */
static const float shortest_update = 1e-4f;
static const float fastest_travel = 35; /* Metres a second. */
static const double farthest = 1e12;    /* Metres. */

static const lp_world no_world = {NULL, NULL, NULL};

void lope_biped_input_init(lope_biped_input *input, size_t size)
{
    const lope_biped_input defaults = {.walk_factor = LOPE_BY_SPEED};
    def_write(input, size, &defaults, sizeof defaults);
}

static bool in_world(lope_point point)
{
    return fabs(point.x) < farthest && fabs(point.y) < farthest && fabs(point.z) < farthest;
}

static bool is_sound(const lope_biped_input *input, float dt)
{
    return in_world(input->position) && in_world(input->look_at) && isfinite(input->heading) &&
           isfinite(input->walk_factor) && isfinite(input->look_weight) && isfinite(dt) && dt >= 0;
}

static lp_survey survey_of(const lope_biped *biped)
{
    return (lp_survey){&biped->world, biped->state.travel.origin, biped->anatomy.size};
}

void lp_biped_solve(lope_biped *biped, float dt)
{
    lp_biped_state *const state = &biped->state;
    if (biped->style != LOPE_STYLE_PLANTED) {
        lp_keyed_solve(biped, dt);
        return;
    }
    const float key_phase =
        phase_to_float(state->gait.phase) + lp_stride_key_offset(&state->stride);
    const lp_trunk_pose trunk = lp_carriage_pose(biped, key_phase, dt);
    lp_trunk_apply(&biped->anatomy, &trunk, state->posture);
    lp_legs_solve(biped, &trunk, key_phase);
    const float lag = wrap_angle(state->travel.heading - state->host_heading);
    if (fabsf(lag) < 1e-6f)
        return;
    const quat turn = quat_about_y(lag);
    for (lp_bearing *bearing = state->posture; bearing < state->posture + HANDLE_COUNT; bearing++)
        *bearing =
            (lp_bearing){quat_mul(turn, bearing->turn), quat_rotate(turn, bearing->position)};
}

/* In the air, the feet go with the body as if it had a floor of its own. */
static void seat_feet(lope_biped *biped)
{
    lp_biped_state *const state = &biped->state;
    lp_survey survey = survey_of(biped);
    lp_gait_plan plan;
    survey.world = state->reactions.airborne ? &no_world : survey.world;
    lp_stride_plan(biped, &plan);
    lp_gait_seat(&state->gait, &plan, &state->travel, &survey);
    if (!state->reactions.airborne)
        lp_anchor_attach(&state->travel.support, &biped->world,
                         state->gait.legs[RIGHT].anchor.platform);
}

void lp_biped_place(lope_biped *biped, lope_point origin, float heading)
{
    lp_biped_state *const state = &biped->state;
    state->travel.origin = origin;
    state->travel.heading = state->host_heading = heading;
    state->travel.support = (lp_anchor){0};
    state->reactions.take_off_level = origin.y;
    lp_stride_shape(biped);
    seat_feet(biped);
}

static void record_footstep(lope_biped *biped, int32_t side, float time)
{
    lp_biped_state *const state = &biped->state;
    const lp_leg *const leg = &state->gait.legs[side];
    if (state->footstep_count == MOST_FOOTSTEPS)
        memmove(state->footsteps, state->footsteps + 1,
                (size_t)--state->footstep_count * sizeof *state->footsteps);
    const vec3 at = biped->style == LOPE_STYLE_PLANTED ? leg->now.at : v3(0, 0, 0);
    state->footsteps[state->footstep_count++] =
        (lope_footstep){point_add(state->travel.origin, at), leg->anchor.platform, time,
                        side == LEFT ? LOPE_SIDE_LEFT : LOPE_SIDE_RIGHT};
    lp_anchor_attach(&state->travel.support, &biped->world, leg->anchor.platform);
}

static void change_footing(lope_biped *biped, bool airborne, float time)
{
    lp_biped_state *const state = &biped->state;
    lp_biped_solve(biped, 0);
    const lp_foot_pose before[SIDE_COUNT] = {state->feet[LEFT], state->feet[RIGHT]};
    const float hips_before = state->hips_height;
    state->reactions.airborne = airborne;
    state->reactions.take_off_level = state->travel.origin.y;
    seat_feet(biped);
    lp_biped_solve(biped, 0);
    lp_reactions_bridge(biped, before, hips_before);
    for (int32_t side = 0; !airborne && side < SIDE_COUNT; side++)
        if (!state->gait.legs[side].swinging)
            record_footstep(biped, side, time);
}

/* Whatever the platform underfoot did is not travel. */
static void ride_platforms(lope_biped *biped)
{
    lp_biped_state *const state = &biped->state;
    const lp_survey survey = survey_of(biped);
    lp_carry carry;
    lp_gait_ride(&state->gait, SIDE_COUNT, &survey);
    if (!lp_anchor_follow(&state->travel.support, &biped->world, &carry))
        return;
    state->travel.origin = lp_carry_point(&carry, survey.origin);
    state->travel.heading = wrap_angle(state->travel.heading + carry.yaw);
    state->host_heading = wrap_angle(state->host_heading + carry.yaw);
    lp_gait_rebase(&state->gait, SIDE_COUNT, point_sub(state->travel.origin, survey.origin));
}

static void step_keyed(lope_biped *biped, vec3 shift, float start, float dt)
{
    const int32_t before = lp_keyed_stance_side(biped->state.gait.phase);
    lp_keyed_step(biped, shift, dt);
    if (lp_keyed_stance_side(biped->state.gait.phase) != before)
        record_footstep(biped, 1 - before, start + dt);
}

static void step(lope_biped *biped, const lope_biped_input *input, vec3 shift, float start,
                 float dt)
{
    lp_biped_state *const state = &biped->state;
    lp_travel_step(&state->travel, shift, state->host_heading, dt, biped->anatomy.tempo);
    lp_pace_step(biped, input->walk_factor, dt);
    lp_stride_shape(biped);
    if (biped->style != LOPE_STYLE_PLANTED) {
        step_keyed(biped, shift, start, dt);
        return;
    }
    const lp_survey survey = survey_of(biped);
    lp_gait_plan plan;
    lp_reactions_step(biped, input, &survey, dt);
    lp_stride_plan(biped, &plan);
    if (state->reactions.airborne) {
        lp_gait_coast(&state->gait, &plan, dt);
        seat_feet(biped);
        return;
    }
    lp_gait_rebase(&state->gait, SIDE_COUNT, shift);
    const lp_landings landings = lp_gait_step(&state->gait, &plan, &state->travel, &survey, dt);
    for (int32_t side = 0; side < SIDE_COUNT; side++)
        if (landings.share[side] >= 0)
            record_footstep(biped, side, start + landings.share[side] * dt);
}

static void travel_to(lope_biped *biped, const lope_biped_input *input, lope_point origin,
                      float heading, float dt)
{
    lp_biped_state *const state = &biped->state;
    const bool airborne = input->airborne && biped->style == LOPE_STYLE_PLANTED;
    const float climb_before = state->travel.climb, heading_before = state->host_heading,
                turn = wrap_angle(heading - heading_before);
    if (airborne && !state->reactions.airborne)
        change_footing(biped, true, 0);
    const int32_t count = 1 + (int32_t)(dt / (longest_step * biped->anatomy.tempo));
    const float share = 1 / (float)count;
    const vec3 shift = v3_scale(point_sub(origin, state->travel.origin), share);
    for (int32_t i = 0; i < count; i++) {
        state->host_heading = heading_before + turn * share * (float)(i + 1);
        step(biped, input, shift, dt * share * (float)i, dt * share);
    }
    state->travel.origin = origin;
    state->host_heading = heading;
    if (!airborne && state->reactions.airborne) {
        change_footing(biped, false, dt);
        /* The ground cuts the last step of a fall short, so the one before shows its speed. */
        lp_reactions_land(biped, -minf(climb_before, state->travel.climb));
    }
}

static bool is_leap(const lope_biped *biped, const lope_biped_input *input, lope_point origin,
                    float dt)
{
    const vec3 shift = point_sub(origin, biped->state.travel.origin);
    const float tempo = biped->anatomy.tempo,
                most = fastest_travel * tempo * dt + 0.5f * biped->anatomy.size;
    const bool falling = input->airborne || biped->state.reactions.airborne;
    return v3_length(v3_flat(shift)) > most || fabsf(shift.y) > (falling ? 10 * most : most) ||
           dt > longest_update * tempo;
}

lope_status lope_biped_update(lope_biped *biped, const lope_biped_input *input, float dt)
{
    lp_biped_state *const state = &biped->state;
    lope_biped_input full;
    if (!LP_READ_DEF(lope_biped_input, full, input) || !is_sound(&full, dt))
        return LOPE_ERROR_ARGUMENT;
    full.walk_factor = minf(full.walk_factor, 1);
    full.look_weight = clampf(full.look_weight, 0, 1);
    const float host_heading = wrap_angle(full.heading),
                heading = wrap_angle(host_heading + biped->facing);
    const lope_point origin =
        point_add(full.position, v3_yaw(biped->origin_offset, sin_cos(host_heading)));
    state->footstep_count = 0;
    dt += state->unspent;
    state->unspent = 0;
    if (biped->world.platform && state->placed)
        ride_platforms(biped);
    if (!state->placed || full.teleported || is_leap(biped, &full, origin, dt)) {
        state->placed = true;
        state->reactions.airborne = full.airborne && biped->style == LOPE_STYLE_PLANTED;
        lp_biped_place(biped, origin, heading);
        lp_biped_solve(biped, 0);
    } else if (dt < shortest_update) {
        state->unspent = dt;
    } else {
        travel_to(biped, &full, origin, heading, dt);
        lp_biped_solve(biped, dt);
    }
    return LOPE_OK;
}
