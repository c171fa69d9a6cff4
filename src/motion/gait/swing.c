#include "motion/gait/swing.h"

enum {
    PATH_SAMPLES = 16
};

static const float steering_rate = 45; /* A second. */
static const lp_clearance no_clearance = {0, 0.5f, 0.5f};

/* The share of the way covered. Flat at both ends, so the foot leaves and meets the ground still.
 */
static float progress(const lp_leg *leg, float swing)
{
    return smoothstep(0, 1, swing) -
           29 * leg->late_swing * squared(swing * (1 - swing)) * (1 - swing);
}

static float left_to_go(const lp_leg *leg, float swing)
{
    return squared(1 - swing) *
           (1 + 2 * swing + 29 * leg->late_swing * swing * swing * (1 - swing));
}

static lp_foothold foothold_lerp(const lp_foothold *a, const lp_foothold *b, float t)
{
    return (lp_foothold){v3_lerp(a->at, b->at, t), v3_lerp(a->slope, b->slope, t),
                         wrap_angle(a->yaw + wrap_angle(b->yaw - a->yaw) * t)};
}

static bool on_one_plane(const lp_leg *leg, const lp_ground_view *view)
{
    const vec3 step = v3_sub(leg->goal.at, leg->from.at),
               middle = v3_madd(leg->from.at, step, 0.5f);
    const float tolerance = 0.003f * view->size;
    return fabsf(step.y - v3_dot(leg->goal.slope, step)) < tolerance &&
           fabsf(lp_ground_probe(view, middle).height - middle.y) < tolerance;
}

/* How far the ground stands above a flat foot on the straight way, at this share of the swing. */
static float obstruction(const lp_leg *leg, const lp_ground_view *view, const lp_sole *sole,
                         float swing)
{
    const float along = progress(leg, swing), margin = 0.015f * view->size;
    const lp_foothold hold = foothold_lerp(&leg->from, &leg->goal, along);
    const vec3 forward = v3_yaw(v3(0, 0, 1), sin_cos(hold.yaw)),
               aside = v3(forward.z * sole->half_width, 0, -forward.x * sole->half_width);
    const float ends[] = {sole->heel - margin, sole->tip + margin};
    float most = 0;
    for (int32_t end = 0; end < LP_COUNT(ends); end++) {
        const float ground =
            lp_ground_span(view, v3_madd(hold.at, forward, ends[end]), aside).height;
        most = maxf(most, ground - hold.at.y - v3_dot(hold.slope, forward) * ends[end]);
    }
    return most;
}

/* The gentlest arch that clears every sample. */
static lp_clearance survey_path(const lp_leg *leg, const lp_ground_view *view, const lp_sole *sole)
{
    const float negligible = 0.004f * view->size, spacing = 1.0f / PATH_SAMPLES;
    float heights[PATH_SAMPLES] = {0}, highest = 0;
    for (int32_t i = 1; i < PATH_SAMPLES; i++) {
        heights[i] = obstruction(leg, view, sole, (float)i * spacing);
        highest = maxf(highest, heights[i]);
    }
    if (highest < negligible)
        return no_clearance;
    lp_clearance arch = {1.15f * highest, no_clearance.up_by, no_clearance.down_from};
    for (int32_t i = 1; i < PATH_SAMPLES; i++) {
        if (heights[i] < negligible)
            continue;
        /* The share of the arch's ramp at which it is this high: smoothstep's inverse. An edge
         * may be anywhere between the samples, so it must be there a little early. */
        const float ramp = 0.5f - sine(arc_sine(1 - 2 * heights[i] / arch.height) / 3);
        arch.up_by = clampf(((float)i - 0.8f) * spacing / ramp, 0.16f, arch.up_by);
        arch.down_from =
            clampf(1 - ((float)(PATH_SAMPLES - i) - 0.8f) * spacing / ramp, arch.down_from, 0.82f);
    }
    return arch;
}

static void fit_goal(lp_leg *leg, const lp_ground_view *view, const lp_sole *sole)
{
    bool on_edge;
    leg->goal.at = leg->wish;
    lp_anchor_attach(&leg->anchor, view->world, lp_ground_fit(view, sole, &leg->goal, &on_edge));
    leg->wish.y = leg->goal.at.y;
    leg->nudge = v3_sub(leg->goal.at, leg->wish);
    const bool plain = !view->world->ground || (!on_edge && on_one_plane(leg, view));
    leg->wanted_clearance = plain ? no_clearance : survey_path(leg, view, sole);
    leg->uneven = leg->uneven || on_edge || leg->wanted_clearance.height > 0.05f * view->size;
}

void lp_swing_begin(lp_leg *leg, const lp_ground_view *view, const lp_sole *sole, lp_foothold wish)
{
    leg->swinging = true;
    leg->uneven = false;
    leg->swing = 0;
    leg->from = leg->now;
    leg->goal = wish;
    leg->wish = wish.at;
    leg->wish.y = leg->now.at.y + v3_dot(leg->now.slope, v3_sub(wish.at, leg->now.at));
    fit_goal(leg, view, sole);
    leg->clearance = leg->wanted_clearance;
}

/* Covers its share of whatever is left, so the foot never jumps, however the goal does. */
void lp_swing_move(lp_leg *leg, const lp_foothold *goal, float swing)
{
    const float before = left_to_go(leg, leg->swing), after = left_to_go(leg, swing);
    leg->now = after > 0 && before > 0 ? foothold_lerp(goal, &leg->now, after / before) : *goal;
    leg->swing = swing;
}

void lp_swing_advance(lp_leg *leg, const lp_ground_view *view, const lp_sole *sole,
                      lp_foothold wish, float swing, float dt)
{
    const float middle = 0.5f * (leg->swing + swing);
    const float freedom =
        leg->uneven ? smoothstep(0.5f, 0.25f, middle) : smoothstep(0.85f, 0.5f, middle);
    const lp_foothold before = leg->goal;
    if (freedom > 0) {
        const float share = 1 - exponential(-steering_rate * freedom * dt);
        leg->wish = v3_madd(leg->wish, v3_flat(v3_sub(wish.at, leg->wish)), share);
        leg->goal.yaw = wrap_angle(leg->goal.yaw + wrap_angle(wish.yaw - leg->goal.yaw) * share);
        /* A goal that holds still, as in steady travel, costs the host no more ray casts. */
        const vec3 drift = v3_sub(v3_add(leg->wish, leg->nudge), leg->goal.at);
        if (v3_dot(drift, drift) > squared(0.002f * view->size) || !view->world->ground)
            fit_goal(leg, view, sole);
    }
    if (leg->clearance.height > 0 || leg->wanted_clearance.height > 0) {
        const float share = 1 - exponential(-0.5f * steering_rate * dt);
        leg->clearance.height = lerpf(leg->clearance.height, leg->wanted_clearance.height, share);
        leg->clearance.up_by = lerpf(leg->clearance.up_by, leg->wanted_clearance.up_by, share);
        leg->clearance.down_from =
            lerpf(leg->clearance.down_from, leg->wanted_clearance.down_from, share);
    }
    const lp_foothold mean = foothold_lerp(&before, &leg->goal, 0.5f);
    lp_swing_move(leg, &mean, swing);
}
