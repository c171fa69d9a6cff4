/* Smoothing in time and in value. The filters are solved in closed form, so they are stable and
 * agree for steps of any length. */
#ifndef LP_EASING_H
#define LP_EASING_H

#include "base/vector.h"

#define LP_GRAVITY 9.81f

/* A critically damped spring. */
typedef struct lp_eased {
    float value, rate;
} lp_eased;

/* One step of a spring of some stiffness, shared by all that use it. */
typedef struct lp_easing {
    float stiffness; /* Radians a second. */
    float dt, decay;
} lp_easing;

static inline lp_easing easing_for(float stiffness, float dt)
{
    return (lp_easing){stiffness, dt, exponential(-stiffness * dt)};
}

static inline void ease(lp_eased *spring, float target, lp_easing by)
{
    const float gap = spring->value - target, drift = (spring->rate + by.stiffness * gap) * by.dt;
    spring->value = target + (gap + drift) * by.decay;
    spring->rate = (spring->rate - by.stiffness * drift) * by.decay;
    /* Come to rest, rather than decay into the slow subnormal numbers. */
    if (fabsf(spring->value - target) < 1e-7f && fabsf(spring->rate) < 1e-5f)
        *spring = (lp_eased){target, 0};
}

/* For a target that moved steadily from `from` to `to` during the step. */
static inline void ease_along(lp_eased *spring, float from, float to, lp_easing by)
{
    const float pace = (to - from) / by.dt, lag = 2 * pace / by.stiffness;
    lp_eased behind = {spring->value - from + lag, spring->rate - pace};
    ease(&behind, 0, by);
    *spring = (lp_eased){behind.value + to - lag, behind.rate + pace};
}

/* Returns what a velocity that eases like this covers during the step. */
static inline float glide(lp_eased *velocity, float target, lp_easing by)
{
    const lp_eased before = *velocity;
    ease(velocity, target, by);
    return target * by.dt -
           (velocity->rate - before.rate + 2 * by.stiffness * (velocity->value - before.value)) /
               squared(by.stiffness);
}

/* One step of a spring that overshoots. */
typedef struct lp_swaying {
    float per_second, lag_seconds;
    float gap_by_gap, gap_by_rate, rate_by_gap, rate_by_rate;
} lp_swaying;

/* `damping` is under 1, and `dt` over 0. */
static inline lp_swaying swaying_for(float stiffness, float damping, float dt)
{
    const float frequency = stiffness * complement(damping), drag = damping * stiffness;
    const sine_cosine turned = sin_cos(frequency * dt);
    const float decay = exponential(-drag * dt), held = decay * turned.cos,
                swung = decay * turned.sin / frequency;
    return (lp_swaying){1 / dt, 2 * damping / stiffness,     held + drag * swung,
                        swung,  -squared(stiffness) * swung, held - drag * swung};
}

static inline void sway_along(lp_eased *spring, float from, float to, const lp_swaying *by)
{
    const float pace = (to - from) * by->per_second, lag = pace * by->lag_seconds;
    const float gap = spring->value - from + lag, rate = spring->rate - pace;
    spring->value = to - lag + gap * by->gap_by_gap + rate * by->gap_by_rate;
    spring->rate = pace + gap * by->rate_by_gap + rate * by->rate_by_rate;
    if (fabsf(spring->value - to) < 1e-7f && fabsf(spring->rate) < 1e-5f)
        *spring = (lp_eased){to, 0};
}

/* Like x near 0, but never as far out as `limit`. */
static inline float soft_limit(float x, float limit)
{
    return x * limit / sqrtf(x * x + limit * limit);
}

/* The lesser, with the corner rounded over `width`. */
static inline float soft_min(float a, float b, float width)
{
    const float overlap = width - fabsf(a - b);
    return minf(a, b) - (overlap > 0 ? overlap * overlap / (4 * width) : 0);
}

static inline float soft_max(float a, float b, float width)
{
    return -soft_min(-a, -b, width);
}

/* The greater of two that are 0 or more, rounded by less as the lesser nears 0. */
static inline float rounded_max(float a, float b)
{
    return soft_max(a, b, 0.5f * minf(a, b));
}

/* Rises from 0 to 1 at `peak` and falls back to 0 at 1, flat at all three. */
static inline float hump(float peak, float t)
{
    return t < peak ? smoothstep(0, peak, t) : smoothstep(1, peak, t);
}

#endif
