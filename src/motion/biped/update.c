/* Takes a biped from the last place that its host reported to the next. */
#include "base/def.h"
#include "motion/biped/biped.h"
#include "motion/gait/ticks.h"

LP_NO_TAIL_PADDING(lope_biped_input, reserved);

static const lp_world no_world = {NULL, NULL, NULL};

void lope_biped_input_init(lope_biped_input *input, size_t size)
{
    const lope_biped_input defaults = {.walk_factor = LOPE_BY_SPEED};
    def_write(input, size, &defaults, sizeof defaults);
}

static bool is_sound(const lope_biped_input *input, float dt)
{
    return in_world(input->position) && in_world(input->look_at) && isfinite(input->heading) &&
           isfinite(input->walk_factor) && isfinite(input->look_weight) && isfinite(dt) && dt >= 0;
}

static lp_ground_view view_of(const lope_biped *biped)
{
    return (lp_ground_view){&biped->world, biped->state.travel.origin, biped->anatomy.size};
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
    lp_ground_view view = view_of(biped);
    lp_gait_plan plan;
    view.world = state->reactions.airborne ? &no_world : view.world;
    lp_stride_plan(biped, &plan);
    lp_gait_seat(&state->gait, &plan, &state->travel, &view);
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
    lp_anchor_attach(&state->travel.support, &biped->world, leg->anchor.platform);
    /* A landing after the last tick is stepped through again, but told only once. */
    if ((int32_t)(++state->landings - state->landings_told) <= 0)
        return;
    state->landings_told = state->landings;
    if (state->footstep_count == MOST_FOOTSTEPS)
        memmove(state->footsteps, state->footsteps + 1,
                (size_t)--state->footstep_count * sizeof *state->footsteps);
    const vec3 at = biped->style == LOPE_STYLE_PLANTED ? leg->now.at : v3(0, 0, 0);
    state->footsteps[state->footstep_count++] =
        (lope_footstep){point_add(state->travel.origin, at), leg->anchor.platform, maxf(time, 0),
                        side == LEFT ? LOPE_SIDE_LEFT : LOPE_SIDE_RIGHT};
}

static void change_footing(lope_biped *biped, bool airborne, float time)
{
    lp_biped_state *const state = &biped->state;
    lp_biped_solve(biped, 0);
    const lp_foot_pose before[SIDE_COUNT] = {state->feet[LEFT], state->feet[RIGHT]};
    const float hips_before = state->hips_height;
    state->reactions.airborne = airborne;
    state->reactions.over_floor = false;
    state->reactions.take_off_level = state->travel.origin.y;
    seat_feet(biped);
    lp_biped_solve(biped, 0);
    lp_reactions_bridge(biped, before, hips_before);
    for (int32_t side = 0; !airborne && side < SIDE_COUNT; side++)
        if (!state->gait.legs[side].swinging)
            record_footstep(biped, side, time);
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
    lp_stride_refresh(biped);
    if (biped->style != LOPE_STYLE_PLANTED) {
        step_keyed(biped, shift, start, dt);
        return;
    }
    const lp_ground_view view = view_of(biped);
    lp_gait_plan plan;
    lp_reactions_step(biped, input, &view, dt);
    lp_stride_plan(biped, &plan);
    if (state->reactions.airborne) {
        lp_gait_coast(&state->gait, &plan, dt);
        seat_feet(biped);
        return;
    }
    /* With no ground to ask, the floor is wherever the host's height puts it. */
    lp_gait_rebase(&state->gait, SIDE_COUNT, biped->world.ground ? shift : v3_flat(shift));
    const lp_landings landings = lp_gait_step(&state->gait, &plan, &state->travel, &view, dt);
    for (int32_t side = 0; side < SIDE_COUNT; side++)
        if (landings.share[side] >= 0)
            record_footstep(biped, side, start + landings.share[side] * dt);
}

static void keep_tick(lp_biped_state *state)
{
    state->tick = (lp_tick){state->travel,    state->pace,         state->stride,  state->gait,
                            state->reactions, state->host_heading, state->landings};
}

static void return_to_tick(lp_biped_state *state)
{
    state->travel = state->tick.travel;
    state->pace = state->tick.pace;
    state->stride = state->tick.stride;
    state->gait = state->tick.gait;
    state->reactions = state->tick.reactions;
    state->host_heading = state->tick.host_heading;
    state->landings = state->tick.landings;
}

/* Whatever the platform underfoot did is not travel. `reported` is carried along too. */
static void ride_platforms(lope_biped *biped, lp_placement *reported)
{
    lp_biped_state *const state = &biped->state;
    const lp_ground_view view = view_of(biped);
    lp_carry carry;
    lp_gait_ride(&state->gait, SIDE_COUNT, &view);
    if (!lp_travel_ride(&state->travel, &biped->world, &carry))
        return;
    *reported = (lp_placement){lp_carry_point(&carry, reported->origin),
                               wrap_angle(reported->heading + carry.yaw)};

    state->host_heading = wrap_angle(state->host_heading + carry.yaw);
    lp_gait_rebase(&state->gait, SIDE_COUNT, point_sub(state->travel.origin, view.origin));
}

static void travel_to(lope_biped *biped, const lope_biped_input *input, lp_placement from,
                      lp_placement to, float dt)
{
    lp_biped_state *const state = &biped->state;
    const float tick = tick_length(biped->anatomy.tempo);
    for (float start = -state->since_tick; start < dt;) {
        const float end = tick_end(start, tick, dt, &state->since_tick);
        if (state->since_tick > 0)
            keep_tick(state);
        const lp_placement place = placement_between(from, to, end, dt);
        state->host_heading = place.heading;
        step(biped, input, point_sub(place.origin, state->travel.origin), start, end - start);
        state->travel.origin = place.origin;
        start = end;
    }
}

static bool is_leap(const lope_biped *biped, bool airborne, vec3 shift, float dt)
{
    const float tempo = biped->anatomy.tempo,
                most = fastest_travel * tempo * dt + 0.5f * biped->anatomy.size;
    const bool falling = airborne || biped->state.reactions.airborne;
    return v3_length(v3_flat(shift)) > most || fabsf(shift.y) > (falling ? 10 * most : most) ||
           dt > longest_update * tempo;
}

/* As when the host rides a lift that it never named as a platform. */
static bool has_left_its_feet(const lope_biped *biped)
{
    const lp_leg *const legs = biped->state.gait.legs;
    const float left = legs[LEFT].now.at.y, right = legs[RIGHT].now.at.y;
    return biped->style == LOPE_STYLE_PLANTED && left * right > 0 &&
           minf(fabsf(left), fabsf(right)) > 1.2f * biped->anatomy.size;
}

static void teleport(lope_biped *biped, lp_placement to, bool airborne)
{
    biped->state.placed = true;
    biped->state.since_tick = 0;
    biped->state.reactions.airborne = airborne;
    biped->state.reactions.over_floor = false;
    lp_biped_place(biped, to.origin, to.heading);
    lp_biped_solve(biped, 0);
}

static void move(lope_biped *biped, const lope_biped_input *input, lp_placement to, float dt)
{
    lp_biped_state *const state = &biped->state;
    lp_placement from = {state->travel.origin, state->host_heading};
    const float climb_before = state->travel.climb;
    const bool taking_off = input->airborne && !state->reactions.airborne;
    if (taking_off)
        state->since_tick = 0;
    else if (state->since_tick > 0)
        return_to_tick(state);
    if (biped->world.platform)
        ride_platforms(biped, &from);
    if (is_leap(biped, input->airborne, point_sub(to.origin, from.origin), dt) ||
        has_left_its_feet(biped)) {
        teleport(biped, to, input->airborne);
        return;
    }
    if (taking_off)
        change_footing(biped, true, 0);
    travel_to(biped, input, from, to, dt);
    if (!input->airborne && state->reactions.airborne) {
        state->since_tick = 0;
        change_footing(biped, false, dt);
        /* The ground cuts the last step of a fall short, so the one before shows its speed. */
        lp_reactions_land(biped, -minf(climb_before, state->travel.climb));
    }
    lp_biped_solve(biped, dt);
}

lope_status lope_biped_update(lope_biped *biped, const lope_biped_input *input, float dt)
{
    if (!biped)
        return LOPE_ERROR_ARGUMENT;
    lp_biped_state *const state = &biped->state;
    lope_biped_input full;
    if (!LP_READ_DEF(lope_biped_input, full, input) || !is_sound(&full, dt))
        return LOPE_ERROR_ARGUMENT;
    full.walk_factor = minf(full.walk_factor, 1);
    full.look_weight = clampf(full.look_weight, 0, 1);
    full.airborne = full.airborne && biped->style == LOPE_STYLE_PLANTED;
    const float heading = wrap_angle(full.heading);
    const lp_placement to = {
        point_add(full.position, v3_yaw(biped->origin_offset, sin_cos(heading))),
        wrap_angle(heading + biped->facing)};
    state->footstep_count = 0;
    dt += state->unspent;
    state->unspent = 0;
    if (!state->placed || full.teleported)
        teleport(biped, to, full.airborne);
    else if (dt < shortest_update)
        state->unspent = dt;
    else
        move(biped, &full, to, dt);
    return LOPE_OK;
}
