#include "motion/gait/gait.h"

#include "motion/gait/swing.h"

/* A resting foot further from home than this steps again. */
static const float home_aside = 0.07f, home_ahead = 0.18f; /* Leg lengths. */
static const float first_stir = 0.008f;
static const float home_yaw = 10 * LP_DEGREE;

static const float most_hurry = 1.7f;     /* Times the cadence asked for. */
static const float hurry_rate = 14;       /* A second. */
static const float longest_step = 0.12f;  /* Cycles. */
static const float settling_swing = 0.5f; /* Cycles. */

/* Where the leg's home will be in `seconds`, if the body keeps to its arc. */
static lp_foothold home_in(const lp_leg_plan *leg, const lp_travel *travel, float seconds)
{
    /* Looking further round a tight turn than this would only tangle the legs. */
    const float turn = clampf(travel->turn_rate * seconds, -1.4f, 1.4f), square = turn * turn;
    const float chord = seconds * (1 - square * (1.0f / 24 - square * (1.0f / 1920)));
    const vec3 body =
        v3_yaw(v3_scale(travel->velocity, chord), sin_cos(travel->heading + 0.5f * turn));
    const vec3 home = v3_yaw(leg->home, sin_cos(travel->heading + turn));
    return (lp_foothold){.at = v3_add(body, home),
                         .yaw = wrap_angle(travel->heading + turn + leg->yaw)};
}

/* The foothold of a stance that begins `cycles` from now. */
static lp_foothold foothold_for(const lp_gait_plan *plan, int32_t leg, const lp_travel *travel,
                                float cycles, float cadence)
{
    const float stance = plan->lead * plan->legs[leg].duty / maxf(plan->cadence, 0.25f * cadence);
    return home_in(&plan->legs[leg], travel, cycles / cadence + stance);
}

static float swing_at(const lp_leg *leg, lp_phase phase)
{
    return lerpf(leg->head_start, 1,
                 phase_to_float(phase - leg->lifted_at) / (1 - phase_to_float(leg->lifted_at)));
}

/* How much later than it would a leg that lifts at `at` should land: the short way round to its
 * planned touchdown, as far as one swing may go. */
static lp_phase delay_for(const lp_gait_plan *plan, int32_t index, const lp_leg *leg, lp_phase at)
{
    if (plan->most_cycles == 0)
        return 0;
    const lp_phase exact = plan->legs[index].touchdown - leg->touchdown;
    const float cycles = phase_to_float(exact - at),
                middle = 0.5f * (plan->fewest_cycles + plan->most_cycles);
    if (cycles >= plan->fewest_cycles && cycles <= plan->most_cycles)
        return exact;
    return at + phase_from_float(fraction(cycles - middle) < 0.5f ? plan->most_cycles
                                                                  : plan->fewest_cycles);
}

/* Where in a step a leg leaves the ground. One that can be retimed and is late or stranded goes
 * from the step's end, so that stepping through a tick again cannot find it further on. */
static lp_phase lift_point(const lp_gait_plan *plan, lp_phase before, lp_phase after, lp_phase due)
{
    if (after >= due && due > before)
        return due;
    return plan->most_cycles > 0 ? after : before;
}

static void lift(lp_leg *leg, lp_phase phase, const lp_gait_plan *plan, int32_t index,
                 const lp_ground_view *view, lp_foothold wish)
{
    leg->lifted_at = phase;
    leg->head_start = 0;
    leg->late_swing = plan->late_swing;
    lp_swing_begin(leg, view, plan->legs[index].sole, wish);
}

void lp_gait_seat(lp_gait *gait, const lp_gait_plan *plan, const lp_travel *travel,
                  const lp_ground_view *view)
{
    const float cadence = maxf(plan->cadence, 0.1f);
    for (int32_t i = 0; i < plan->leg_count; i++) {
        const lp_leg_plan *const wanted = &plan->legs[i];
        const lp_phase phase = gait->phase - wanted->touchdown,
                       lift_at = phase_from_float(wanted->duty);
        lp_leg *const leg = &gait->legs[i];
        bool on_edge;
        *leg = (lp_leg){.touchdown = wanted->touchdown, .phase = phase_to_float(phase)};
        leg->now = gait->standing ? home_in(wanted, travel, 0)
                                  : foothold_for(plan, i, travel, -leg->phase, cadence);
        lp_anchor_attach(&leg->anchor, view->world,
                         lp_ground_fit(view, wanted->sole, &leg->now, &on_edge));
        leg->from = leg->goal = leg->now;
        leg->wish = leg->now.at;
        if (gait->standing || phase < lift_at)
            continue;
        lift(leg, lift_at, plan, i, view, foothold_for(plan, i, travel, 1 - leg->phase, cadence));
        lp_swing_move(leg, &leg->goal, swing_at(leg, phase));
    }
}

void lp_gait_rebase(lp_gait *gait, int32_t leg_count, vec3 shift)
{
    for (lp_leg *leg = gait->legs; leg < gait->legs + leg_count; leg++) {
        leg->now.at = v3_sub(leg->now.at, shift);
        leg->goal.at = v3_sub(leg->goal.at, shift);
        leg->wish = v3_sub(leg->wish, shift);
        leg->from.at = v3_sub(leg->from.at, shift);
    }
}

void lp_leg_carry(lp_leg *leg, const lp_carry *carry, lope_point origin)
{
    lp_carry_foothold(carry, origin, &leg->now);
    lp_carry_foothold(carry, origin, &leg->goal);
    leg->wish = point_sub(lp_carry_point(carry, point_add(origin, leg->wish)), origin);
    lp_carry_foothold(carry, origin, &leg->from);
}

void lp_gait_ride(lp_gait *gait, int32_t leg_count, const lp_ground_view *view)
{
    lp_carry carry;
    for (lp_leg *leg = gait->legs; leg < gait->legs + leg_count; leg++)
        if (lp_anchor_follow(&leg->anchor, view->world, &carry))
            lp_leg_carry(leg, &carry, view->origin);
}

/* From where a foot belongs to where it stands, in the body's frame, leaving out any shift that
 * an edge forced on it. */
static vec3 displacement(const lp_leg *leg, const lp_leg_plan *plan, sine_cosine heading)
{
    return v3_flat(v3_sub(v3_unyaw(v3_sub(leg->now.at, leg->nudge), heading), plan->home));
}

static bool is_home(const lp_leg *leg, const lp_leg_plan *plan, const lp_travel *travel,
                    sine_cosine heading, float size, float patience)
{
    const vec3 off = displacement(leg, plan, heading);
    return !leg->swinging && fabsf(off.x) < home_aside * size * patience &&
           fabsf(off.z) < home_ahead * size * patience &&
           fabsf(wrap_angle(leg->now.yaw - travel->heading - plan->yaw)) < home_yaw * patience;
}

/* Distance sets the cadence, but for three cases that run on time: a foot in the air, a foot
 * about to be left behind, and feet that are not yet home after a stop. */
static float choose_cadence(lp_gait *gait, const lp_gait_plan *plan, const lp_travel *travel,
                            sine_cosine heading, float size, float dt)
{
    const float speed = v3_length(travel->mean_velocity);
    float cadence = 0, hurry = 0;
    /* Having stood, it takes more to set it shuffling again. */
    const float patience = gait->standing ? 1.4f : 1;
    bool home = plan->resting;
    for (int32_t i = 0; i < plan->leg_count; i++) {
        const lp_leg *const leg = &gait->legs[i];
        home = home && is_home(leg, &plan->legs[i], travel, heading, size, patience);
        if (leg->swinging) {
            cadence = maxf(cadence, (1 - phase_to_float(leg->lifted_at)) / plan->longest_swing);
        } else if (!plan->resting && speed > 0) {
            /* The body has made this step's move already, but the phase has not. */
            const float behind =
                -v3_dot(displacement(leg, &plan->legs[i], heading), travel->mean_velocity) / speed -
                speed * dt;
            const float needed = (plan->legs[i].duty - leg->phase) * speed /
                                 maxf(plan->reach - behind, 0.05f * size);
            hurry = maxf(hurry, minf(needed, minf(most_hurry * plan->cadence, plan->quickest)) -
                                    plan->cadence);
        }
    }
    if (hurry > 0 || gait->hurry > 0)
        gait->hurry = maxf(lerpf(hurry - 1e-3f, gait->hurry, exponential(-hurry_rate * dt)), 0);
    cadence = maxf(cadence, plan->cadence + gait->hurry);
    gait->standing = home;
    return plan->resting && !home ? maxf(cadence, settling_swing / plan->longest_swing) : cadence;
}

/* From a standstill, the leg whose turn is next goes at once. */
static int32_t first_to_step(const lp_gait *gait, const lp_gait_plan *plan)
{
    int32_t first = 0;
    for (int32_t i = 1; i < plan->leg_count; i++)
        if (plan->legs[i].duty - gait->legs[i].phase <
            plan->legs[first].duty - gait->legs[first].phase)
            first = i;
    return first;
}

/* Setting off waits for a little travel, and returns the share of this step that comes after it.
 * A threshold on speed alone would fall on different ticks at different frame rates. */
static float set_off(lp_gait *gait, const lp_travel *travel, float size, float dt)
{
    const float moved = (travel->speed + 0.2f * size * fabsf(travel->mean_turn_rate)) * dt;
    gait->stirred = moved > 1e-3f * size * dt ? gait->stirred + moved : 0;
    return moved > 1e-3f * size * dt ? clampf((gait->stirred - first_stir * size) / moved, 0, 1)
                                     : 1;
}

lp_landings lp_gait_step(lp_gait *gait, const lp_gait_plan *plan, const lp_travel *travel,
                         const lp_ground_view *view, float dt)
{
    const sine_cosine heading = sin_cos(travel->heading);
    const bool stood = gait->standing;
    gait->cadence = choose_cadence(gait, plan, travel, heading, view->size, dt);
    const float share = stood ? set_off(gait, travel, view->size, dt) : 1;
    gait->standing = gait->standing || share == 0;
    gait->stirred = gait->standing ? gait->stirred : 0;
    const int32_t starter = stood && !gait->standing ? first_to_step(gait, plan) : LOPE_NONE;
    const float cadence = maxf(gait->cadence, 0.1f);
    const float cycles =
        starter == LOPE_NONE
            ? gait->cadence * dt
            : maxf(gait->cadence, settling_swing / plan->longest_swing) * dt * share;
    const lp_phase advance = gait->standing ? 0 : phase_from_float(minf(cycles, longest_step));
    lp_landings landings;
    for (int32_t i = 0; i < plan->leg_count; i++) {
        const lp_leg_plan *const wanted = &plan->legs[i];
        lp_leg *const leg = &gait->legs[i];
        const lp_phase before = gait->phase - leg->touchdown, after = before + advance,
                       lift_at = phase_from_float(wanted->duty);
        leg->phase = phase_to_float(after);
        landings.share[i] = -1;
        if (leg->swinging && after < before) {
            leg->swinging = false;
            lp_swing_move(leg, &leg->goal, 1);
            landings.share[i] = 1 - (float)after / (float)advance;
        } else if (leg->swinging) {
            lp_swing_advance(leg, view, wanted->sole,
                             foothold_for(plan, i, travel, 1 - leg->phase, cadence),
                             swing_at(leg, after), dt);
        } else if (!gait->standing) {
            const bool stranded =
                v3_length(displacement(leg, wanted, heading)) > 1.15f * plan->reach;
            if (after < lift_at && i != starter && !stranded)
                continue;
            if (plan->resting && plan->sparing &&
                is_home(leg, wanted, travel, heading, view->size, 1))
                continue;
            const lp_phase at = lift_point(plan, before, after, lift_at),
                           delay = delay_for(plan, i, leg, at);
            leg->touchdown += delay;
            leg->phase = phase_to_float(after - delay);
            lift(leg, at - delay, plan, i, view,
                 foothold_for(plan, i, travel, 1 - leg->phase, cadence));
            lp_swing_move(leg, &leg->goal, swing_at(leg, after - delay));
        }
    }
    gait->phase += advance;
    gait->cadence = gait->standing ? 0 : gait->cadence;
    return landings;
}

void lp_gait_retime(lp_gait *gait, int32_t leg, float cycles)
{
    lp_leg *const retimed = &gait->legs[leg];
    retimed->touchdown = gait->phase + phase_from_float(cycles);
    retimed->lifted_at = gait->phase - retimed->touchdown;
    retimed->phase = phase_to_float(retimed->lifted_at);
    retimed->head_start = retimed->swing;
}

void lp_gait_line_up(lp_gait *gait, const lp_gait_plan *plan)
{
    float waits[MOST_LEGS], least = 1;
    for (int32_t i = 0; i < plan->leg_count; i++) {
        waits[i] =
            fraction(plan->legs[i].duty - phase_to_float(gait->phase - plan->legs[i].touchdown));
        least = minf(least, waits[i]);
    }
    /* Closer together than in a stride, since each foot starts from the middle of its stance. */
    for (int32_t i = 0; i < plan->leg_count; i++)
        lp_gait_retime(gait, i, 1 - maxf(plan->legs[i].duty - 0.75f * (waits[i] - least), 0));
}

void lp_gait_coast(lp_gait *gait, const lp_gait_plan *plan, float dt)
{
    lp_phase to_touchdown = UINT32_MAX;
    for (int32_t i = 0; i < plan->leg_count; i++) {
        const lp_phase wait = plan->legs[i].touchdown - gait->phase;
        to_touchdown = wait < to_touchdown ? wait : to_touchdown;
    }
    /* Slowing as it nears, so that the legs come to rest instead of stopping dead. */
    const float wait = phase_to_float(to_touchdown);
    const float cadence = minf(maxf(plan->cadence, settling_swing / plan->longest_swing),
                               (0.03f + 5 * wait) / plan->longest_swing);
    const lp_phase advance =
        gait->standing ? 0 : phase_from_float(minf(cadence * dt, longest_step));
    gait->phase += advance < to_touchdown ? advance : to_touchdown;
    gait->cadence = 0;
}
