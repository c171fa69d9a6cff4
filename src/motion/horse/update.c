/* Takes a horse through time, whether it steers itself or follows its host. */
#include "motion/horse/horse.h"

static lp_placement placement_of(const lope_horse *horse, lope_point position, float heading)
{
    heading = wrap_angle(heading);
    return (lp_placement){point_add(position, v3_yaw(horse->origin_offset, sin_cos(heading))),
                          wrap_angle(heading + horse->facing)};
}

static uint32_t hooves_down(const lope_horse *horse)
{
    const lp_horse_tick *const now = &horse->state.now;
    uint32_t down = 0;
    for (int32_t i = 0; i < horse->frame.leg_count; i++)
        if (!now->gait.legs[i].swinging && now->act.legs[i][LEG_CARRY] <= 0 &&
            now->act.step_lifts[i] == 0)
            down |= 1U << (uint32_t)i;
    return down;
}

void lp_horse_put(lope_horse *horse, lp_placement place)
{
    lp_horse_tick *const now = &horse->state.now;
    const float turned = wrap_angle(place.heading - now->travel.heading);
    horse->state.since_tick = 0;
    now->travel.origin = place.origin;
    now->travel.heading = now->host_heading = place.heading;
    now->travel.support = (lp_anchor){0};
    if (horse_is_jumping(horse)) {
        /* Its legs are on the jump's own timing, so they come along as they are. */
        const lp_carry turn = {.turn = quat_about_y(turned), .yaw = turned};
        for (lp_leg *leg = now->gait.legs; leg < now->gait.legs + horse->frame.leg_count; leg++)
            lp_leg_carry(leg, &turn, (lope_point){0, 0, 0});
    } else {
        const vec3 slope = lp_horse_survey_slope(horse);
        const lp_ground_view view = horse_view(horse);
        lp_gait_plan plan;
        now->stride.slope_x = (lp_eased){slope.x, 0};
        now->stride.slope_z = (lp_eased){slope.z, 0};
        lp_horse_stride_plan(horse, &plan);
        now->gait.standing = now->stride.resting;
        lp_gait_seat(&now->gait, &plan, &now->travel, &view);
        lp_anchor_attach(&now->travel.support, &horse->world, now->gait.legs[0].anchor.platform);
    }
    now->down = hooves_down(horse);
    lp_horse_solve(horse, 0);
}

static void record_fall(lope_horse *horse, int32_t leg, float time)
{
    lp_horse_state *const state = &horse->state;
    const lp_leg *const fallen = &state->now.gait.legs[leg];
    lp_anchor_attach(&state->now.travel.support, &horse->world, fallen->anchor.platform);
    /* A landing after the last tick is stepped through again, but told only once. */
    if ((int32_t)(++state->now.landings - state->landings_told) <= 0)
        return;
    state->landings_told = state->now.landings;
    if (state->fall_count == MOST_HOOF_FALLS)
        memmove(state->falls, state->falls + 1, (size_t)--state->fall_count * sizeof *state->falls);
    vec3 step = v3_yaw(v3(0, 0, state->now.act.legs[leg][LEG_STEP] * horse->frame.size),
                       sin_cos(state->now.travel.heading));
    step.y = v3_dot(fallen->now.slope, step) + state->now.act.step_rises[leg];
    state->falls[state->fall_count++] = (lope_hoof_fall){
        point_add(state->now.travel.origin, v3_add(fallen->now.at, step)), fallen->anchor.platform,
        maxf(time, 0), leg % SIDE_COUNT == LEFT ? LOPE_SIDE_LEFT : LOPE_SIDE_RIGHT,
        leg / SIDE_COUNT};
}

static void record_falls(lope_horse *horse, lp_landings landings, float start, float dt)
{
    lp_horse_tick *const now = &horse->state.now;
    const uint32_t down = hooves_down(horse);
    uint32_t untold = down & ~now->down;
    now->down = down;
    while (untold != 0) {
        int32_t first = 0;
        float earliest = INFINITY;
        for (int32_t i = 0; i < horse->frame.leg_count; i++) {
            const float share = landings.share[i] >= 0 ? landings.share[i] : 1;
            if ((untold >> (uint32_t)i & 1U) && share < earliest) {
                first = i;
                earliest = share;
            }
        }
        untold &= ~(1U << (uint32_t)first);
        record_fall(horse, first, start + earliest * dt);
    }
}

/* The orders become what the host is doing, so that steering can take over smoothly. */
static void heed_host(lope_horse *horse)
{
    lp_horse_tick *const now = &horse->state.now;
    const float speed = now->travel.velocity.z;
    now->orders =
        (lp_orders){.gait = lp_horse_gait_near(horse, horse->thresholds, speed, now->orders.gait),
                    .lead = now->orders.lead,
                    .speed = speed};
    now->drive = (lp_drive){
        speed, {speed, 0}, {now->travel.velocity.x, 0}, {now->travel.turn_rate, 0}, true};
}

/* Hooves are aimed by the speed that it will soon have, or a stop would leave them all ahead. */
static lp_travel expected_travel(const lope_horse *horse)
{
    lp_travel travel = horse->state.now.travel;
    const float speed = fabsf(travel.velocity.z);
    travel.velocity.z += clampf(0.2f * horse->frame.tempo * horse->state.now.stride.speed.rate,
                                -0.7f * speed, 0.7f * speed);
    return travel;
}

static void step(lope_horse *horse, vec3 shift, float start, float dt)
{
    lp_horse_tick *const now = &horse->state.now;
    lp_travel_step(&now->travel, shift, now->host_heading, dt, horse->frame.tempo);
    /* With no ground to ask, the floor is wherever the host's height puts it. */
    lp_gait_rebase(&now->gait, horse->frame.leg_count,
                   horse->world.ground ? shift : v3_flat(shift));
    if (now->drive.following)
        heed_host(horse);
    lp_horse_balance(horse, dt);
    lp_horse_stride_step(horse, dt);
    lp_gait_plan plan;
    lp_horse_stride_plan(horse, &plan);
    if (now->gait.standing)
        lp_gait_line_up(&now->gait, &plan);
    lp_horse_act(horse, &plan, dt);
    const lp_ground_view view = horse_view(horse);
    const lp_travel expected = expected_travel(horse);
    record_falls(horse, lp_gait_step(&now->gait, &plan, &expected, &view, dt), start, dt);
}

/* `reported` is carried along too. */
static void ride_platforms(lope_horse *horse, lp_placement *reported)
{
    lp_horse_tick *const now = &horse->state.now;
    const lp_ground_view view = horse_view(horse);
    lp_carry carry;
    lp_gait_ride(&now->gait, horse->frame.leg_count, &view);
    if (!lp_travel_ride(&now->travel, &horse->world, &carry))
        return;
    *reported = (lp_placement){lp_carry_point(&carry, reported->origin),
                               wrap_angle(reported->heading + carry.yaw)};
    now->host_heading = wrap_angle(now->host_heading + carry.yaw);
    lp_gait_rebase(&now->gait, horse->frame.leg_count, point_sub(now->travel.origin, view.origin));
}

/* Goes back to the last whole tick, and returns where the horse was before that. */
static lp_placement rewind_to_tick(lope_horse *horse)
{
    lp_horse_state *const state = &horse->state;
    lp_placement from = {state->now.travel.origin, state->now.host_heading};
    if (state->since_tick > 0)
        state->now = state->last_tick;
    if (horse->world.platform)
        ride_platforms(horse, &from);
    return from;
}

/* With no `to`, it steers itself. */
static void advance(lope_horse *horse, lp_placement from, const lp_placement *to, float dt)
{
    lp_horse_state *const state = &horse->state;
    lp_horse_tick *const now = &state->now;
    const float tick = tick_length(horse->frame.tempo);
    now->drive.following = to != NULL;
    for (float start = -state->since_tick; start < dt;) {
        const float end = tick_end(start, tick, dt, &state->since_tick);
        if (state->since_tick > 0)
            state->last_tick = *now;
        if (to) {
            const lp_placement place = placement_between(from, *to, end, dt);
            now->host_heading = place.heading;
            step(horse, point_sub(place.origin, now->travel.origin), start, end - start);
            now->travel.origin = place.origin;
        } else {
            step(horse, lp_horse_drive(horse, end - start), start, end - start);
        }
        start = end;
    }
    lp_horse_solve(horse, dt);
}

/* As when the ground drops away, or a lift that was never named as a platform takes it up. */
static bool has_left_its_hooves(const lope_horse *horse)
{
    const lp_leg *const legs = horse->state.now.gait.legs;
    const float hind = legs[0].now.at.y, fore = legs[horse->frame.leg_count - 1].now.at.y;
    return !horse_is_jumping(horse) && hind * fore > 0 &&
           minf(fabsf(hind), fabsf(fore)) > horse->frame.size;
}

/* Returns 0 if there is still too little to step by. */
static float begin_update(lp_horse_state *state, float dt)
{
    dt += state->unspent;
    state->fall_count = 0;
    state->unspent = dt < shortest_update ? dt : 0;
    return dt - state->unspent;
}

static void put_on_ground(lope_horse *horse, lp_placement place)
{
    horse->state.placed = true;
    horse->state.now.travel.origin = place.origin;
    const lp_ground_view view = horse_view(horse);
    place.origin.y += (double)lp_ground_probe(&view, v3(0, 0, 0)).height;
    lp_horse_put(horse, place);
}

lope_status lope_horse_place(lope_horse *horse, lope_point position, float heading)
{
    if (!horse || !in_world(position) || !isfinite(heading))
        return LOPE_ERROR_ARGUMENT;
    put_on_ground(horse, placement_of(horse, position, heading));
    return LOPE_OK;
}

lope_status lope_horse_update(lope_horse *horse, float dt)
{
    if (!horse)
        return LOPE_ERROR_ARGUMENT;
    lp_horse_state *const state = &horse->state;
    if (!(dt >= 0 && dt < INFINITY))
        return LOPE_ERROR_ARGUMENT;
    if (!state->placed || has_left_its_hooves(horse))
        put_on_ground(horse, (lp_placement){state->now.travel.origin, state->now.host_heading});
    dt = begin_update(state, minf(dt, LP_LONGEST_STEERING));
    if (dt > 0)
        advance(horse, rewind_to_tick(horse), NULL, dt);
    return LOPE_OK;
}

lope_status lope_horse_follow(lope_horse *horse, lope_point position, float heading, float dt)
{
    if (!horse)
        return LOPE_ERROR_ARGUMENT;
    lp_horse_state *const state = &horse->state;
    if (!in_world(position) || !isfinite(heading) || !(dt >= 0 && dt < INFINITY))
        return LOPE_ERROR_ARGUMENT;
    const lp_placement to = placement_of(horse, position, heading);
    dt = begin_update(state, dt);
    if (state->placed && dt == 0)
        return LOPE_OK;
    const lp_placement from = rewind_to_tick(horse);
    const float tempo = horse->frame.tempo,
                most = fastest_travel * tempo * dt + 0.5f * horse->frame.size;
    if (!state->placed || dt > longest_update * tempo ||
        v3_length(point_sub(to.origin, from.origin)) > most || has_left_its_hooves(horse))
        lp_horse_put(horse, to);
    else
        advance(horse, from, &to, dt);
    state->placed = true;
    return LOPE_OK;
}
