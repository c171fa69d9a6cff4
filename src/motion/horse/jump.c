/* A jump has five stages: the fores lift, the hinds push, it flies, the fores land, and it
 * recovers. Its curves shape the body. This sets the stages' lengths, times the footfalls, and
 * bends the trunk's keyed height into the arc that gravity allows. */
#include "motion/horse/horse.h"

static const float withers_height = 1.6f / (float)LP_HORSE_HIP_HEIGHT; /* Hip heights. */
/* At the usual size. */
static const float fastest_approach = 14; /* Metres a second. */
static const float longest_flight = 5;    /* Seconds. */

bool lp_leap_aim(const lope_horse *horse, float height, float distance, lp_act *act)
{
    const float size = horse->frame.size, tempo = horse->frame.tempo,
                withers = withers_height * size;
    /* Folded legs make up the rest of the height. A leap too long for any speed goes higher. */
    const float rise = maxf(0.1f * withers, height - 0.55f * withers);
    const float flight =
        maxf(2 * sqrtf(2 * rise / LP_GRAVITY), distance / (fastest_approach * tempo));
    act->leap = (lp_leap){.height = height, .speed = distance / flight, .flight = flight};
    act->strength = clampf(0.4f + 0.52f * height / size, 0.4f, 1);
    return flight <= longest_flight * tempo;
}

/* The foreleg that lands last. */
static int32_t lead_leg(const lope_horse *horse)
{
    const lp_horse_stride *const stride = &horse->state.now.stride;
    return horse->frame.leg_count - SIDE_COUNT +
           (stride->strands[stride->newest].mirrored ? RIGHT : LEFT);
}

/* It takes off from the lead leg's stance, once it has the speed. */
bool lp_leap_is_due(const lope_horse *horse)
{
    const lp_horse_tick *const now = &horse->state.now;
    const float speed = now->act.leap.speed;
    const bool at_speed = now->drive.following || fabsf(now->drive.forward.value - speed) <
                                                      0.03f * (speed + horse->frame.tempo);
    const lp_leg *const lead = &now->gait.legs[lead_leg(horse)];
    return at_speed && (now->gait.standing || (!lead->swinging && lead->phase < 0.125f));
}

/* Seconds for the body to pass over a planted hoof. */
static float stance_seconds(const lope_horse *horse, float hip_heights, float least, float most)
{
    const float speed = maxf(fabsf(horse->state.now.travel.velocity.z), 0.01f),
                tempo = horse->frame.tempo;
    return clampf(hip_heights * horse->frame.size / speed, least * tempo, most * tempo);
}

/* The middle of the trunk, by the curves alone. */
static float keyed_height(const lope_horse *horse, float seconds)
{
    const lp_act *const act = &horse->state.now.act;
    const lp_action_table *const table = horse->moves->actions[LOPE_ACTION_JUMP];
    float keyed[BODY_CHANNELS] = {0};
    for (int32_t i = 0; i < table->def.curve_count; i++)
        if (table->channels[i].legs == 0 && table->channels[i].index <= CHANNEL_TIP)
            keyed[table->channels[i].index] +=
                act->strength *
                lp_curve_once(&table->def.curves[i], act->leap.stages, seconds).value;
    const float tilt =
        (keyed[CHANNEL_WITHERS] - keyed[CHANNEL_CROUP]) * horse->frame.size / horse->frame.length;
    const float reared = tilt + keyed[CHANNEL_REAR];
    return 0.5f * (horse->frame.size * (keyed[CHANNEL_CROUP] + keyed[CHANNEL_WITHERS]) +
                   horse->frame.length *
                       (2 * sine(reared) - sine(tilt) - sine(reared - keyed[CHANNEL_TIP])));
}

static float keyed_climb(const lope_horse *horse, float seconds)
{
    const float moment = 0.004f * horse->frame.tempo;
    return (keyed_height(horse, seconds + moment) - keyed_height(horse, seconds - moment)) /
           (2 * moment);
}

static float ground_ahead(const lope_horse *horse, float seconds)
{
    const lp_travel *const travel = &horse->state.now.travel;
    const lp_ground_view view = horse_view(horse);
    const vec3 way = v3_yaw(v3_scale(travel->velocity, seconds), sin_cos(travel->heading));
    const vec3 slope =
        v3(horse->state.now.stride.slope_x.value, 0, horse->state.now.stride.slope_z.value);
    return lp_ground_probe(&view, v3(way.x, v3_dot(slope, way), way.z)).height;
}

static void fit_arc(const lope_horse *horse, lp_leap *leap)
{
    const float take_off = leap->stages[FLIGHT], landing = leap->stages[LANDING];
    leap->fall = (ground_ahead(horse, take_off) - ground_ahead(horse, landing)) / leap->flight;
    leap->take_off = keyed_height(horse, take_off);
    leap->climb = (keyed_height(horse, landing) - leap->take_off) / leap->flight +
                  0.5f * LP_GRAVITY * leap->flight;
    leap->push = leap->climb - keyed_climb(horse, take_off);
    leap->impact = leap->climb - LP_GRAVITY * leap->flight - keyed_climb(horse, landing);
}

/* When a leg next lands: the hinds to push, then the trailing fore, the lead, and the hinds. */
static float landing_time(const lope_horse *horse, int32_t leg, bool pushed)
{
    const float *const stages = horse->state.now.act.leap.stages,
                       fore = horse->frame.legs[leg].fore;
    const bool lead = leg % SIDE_COUNT == lead_leg(horse) % SIDE_COUNT;
    if (fore == 0 && !pushed)
        return stages[PUSH] - (lead ? 0 : 0.1f * (stages[FLIGHT] - stages[PUSH]));
    return lerpf(stages[RECOVERY], stages[LANDING], fore) +
           (lead ? 0.3f * (stages[RECOVERY] - stages[LANDING]) : 0);
}

void lp_leap_begin(lope_horse *horse, const lp_gait_plan *plan)
{
    lp_horse_tick *const now = &horse->state.now;
    lp_leap *const leap = &now->act.leap;
    const float tempo = horse->frame.tempo;
    /* A harder push is over sooner, or the hocks would have to touch the ground. */
    const float hardest = 0.7f * horse->frame.size / (0.5f * LP_GRAVITY * leap->flight);
    const float lengths[JUMP_STAGES] = {stance_seconds(horse, 2, 0.27f, 0.36f),
                                        minf(stance_seconds(horse, 0.8f, 0.06f, 0.24f), hardest),
                                        leap->flight, stance_seconds(horse, 1.5f, 0.18f, 0.3f),
                                        0.45f * tempo};
    for (int32_t stage = 0; stage < JUMP_STAGES; stage++)
        leap->stages[stage + 1] = leap->stages[stage] + lengths[stage];
    fit_arc(horse, leap);
    /* To the engine, the whole jump is most of one slow stride. */
    leap->cadence = 0.8f / leap->stages[RECOVERY];
    leap->timing_legs = true;
    now->gait.standing = false;
    now->gait.hurry = 0;
    for (int32_t i = 0; i < plan->leg_count; i++) {
        const lp_leg *const leg = &now->gait.legs[i];
        const float natural = maxf(plan->legs[i].duty - leg->phase, 0) / now->stride.cadence;
        leap->lifts[i] = leg->swinging
                             ? 0
                             : minf(natural, (horse->frame.legs[i].fore == 0 ? 0.3f : 0.62f) *
                                                 leap->stages[PUSH]);
        lp_gait_retime(&now->gait, i,
                       leg->swinging ? landing_time(horse, i, false) * leap->cadence : 0.999f);
    }
}

/* The gait takes the legs back just before they land, and is turned to suit them. */
static void hand_back(lope_horse *horse, lp_gait_plan *plan)
{
    lp_horse_tick *const now = &horse->state.now;
    now->act.leap.timing_legs = false;
    for (int32_t i = 0; i < plan->leg_count; i++)
        if (now->gait.legs[i].swinging)
            lp_gait_retime(&now->gait, i,
                           clampf((landing_time(horse, i, true) - now->act.time) * plan->cadence,
                                  1e-3f, 0.98f));
    lp_horse_stride_align(horse);
    lp_horse_stride_plan(horse, plan);
}

void lp_leap_time_legs(lope_horse *horse, lp_gait_plan *plan, float dt)
{
    lp_horse_tick *const now = &horse->state.now;
    const lp_leap *const leap = &now->act.leap;
    const float time = now->act.time;
    if (leap->timing_legs && time + dt >= leap->stages[LANDING])
        hand_back(horse, plan);
    if (!leap->timing_legs)
        return;
    const float stance = plan->legs[0].duty / now->stride.cadence;
    for (int32_t i = 0; i < plan->leg_count; i++) {
        const lp_leg *const leg = &now->gait.legs[i];
        const bool hind = horse->frame.legs[i].fore == 0,
                   pushed = hind && time > 0.6f * leap->stages[PUSH] &&
                            (!leg->swinging || time > leap->stages[FLIGHT] - dt);
        const float lift = pushed ? leap->stages[FLIGHT] : leap->lifts[i];
        /* In the air, a duty only says how far ahead to land. */
        const float next_stance =
            hind && !pushed ? leap->stages[FLIGHT] - leap->stages[PUSH]
                            : minf(stance, stance_seconds(horse, hind ? 0.9f : 0.55f, 0, 0.3f));
        plan->legs[i].duty = leg->swinging ? next_stance * leap->cadence
                                           : leg->phase + maxf(lift - time, 0) * leap->cadence;
        plan->legs[i].touchdown =
            now->gait.phase +
            phase_from_float((landing_time(horse, i, pushed) - time) * leap->cadence);
    }
    plan->resting = false;
    plan->cadence = leap->cadence;
    plan->longest_swing = leap->stages[JUMP_STAGES] * 2;
    plan->quickest = 0;
    plan->fewest_cycles = 0.005f;
    plan->most_cycles = 0.995f;
}

float lp_leap_share(const lp_act *act)
{
    const float *const stages = act->leap.stages;
    return smoothstep(0, stages[PUSH], act->time) *
           smoothstep(stages[JUMP_STAGES], lerpf(stages[LANDING], stages[RECOVERY], 0.5f),
                      act->time);
}

float lp_leap_freedom(const lp_act *act)
{
    const float *const stages = act->leap.stages;
    return smoothstep(stages[PUSH], stages[FLIGHT], act->time) *
           smoothstep(stages[RECOVERY], stages[LANDING], act->time);
}

float lp_leap_rise(const lope_horse *horse)
{
    const lp_leap *const leap = &horse->state.now.act.leap;
    const float *const stages = leap->stages, time = horse->state.now.act.time;
    if (time < stages[FLIGHT]) {
        const float length = stages[FLIGHT] - stages[PUSH],
                    t = maxf(time - stages[PUSH], 0) / length;
        return leap->push * length * t * t * (t - 1);
    }
    if (time > stages[LANDING]) {
        const float length =
                        minf(stages[RECOVERY] - stages[LANDING],
                             1.2f * (stages[FLIGHT] - stages[PUSH]) + 0.06f * horse->frame.tempo),
                    t = minf((time - stages[LANDING]) / length, 1);
        return leap->impact * length * t * squared(1 - t);
    }
    const float flown = time - stages[FLIGHT];
    return leap->take_off + flown * (leap->climb - 0.5f * LP_GRAVITY * flown) -
           keyed_height(horse, time);
}

/* It peaks as the hoof passes the middle of the jump, where the obstacle is. */
float lp_leap_floor(const lope_horse *horse, const lp_leg_frame *leg)
{
    const lp_leap *const leap = &horse->state.now.act.leap;
    const float *const stages = leap->stages, time = horse->state.now.act.time;
    const float distance = maxf(leap->speed * leap->flight, 0.01f);
    const float early =
        clampf(leg->home.z / distance + lerpf(-0.1f, 0.04f, leg->fore), -0.42f, 0.26f);
    const float over = stages[FLIGHT] + (0.5f - early) * leap->flight, wide = 0.07f * leap->flight;
    const float from = leg->fore == 0 ? stages[FLIGHT] : stages[PUSH],
                to = lerpf(stages[RECOVERY], stages[LANDING], leg->fore);
    return 1.02f * leap->height * smoothstep(from, over - wide, time) *
           smoothstep(to, over + wide, time);
}
