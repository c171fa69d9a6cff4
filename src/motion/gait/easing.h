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

/* Rises from 0 to 1 at `peak` and falls back to 0 at 1, flat at all three. */
static inline float hump(float peak, float t)
{
    return t < peak ? smoothstep(0, peak, t) : smoothstep(1, peak, t);
}

#endif
