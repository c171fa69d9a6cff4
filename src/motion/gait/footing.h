/* Finds places for feet on the host's ground, and keeps them there when the ground moves.
 * Positions are floats from a nearby origin, in world axes, so distance costs no precision. */
#ifndef LP_FOOTING_H
#define LP_FOOTING_H

#include <lope/ground.h>

#include "motion/gait/sole.h"

typedef struct lp_world {
    lope_ground_fn *ground;
    lope_platform_fn *platform;
    void *user;
} lp_world;

/* Where a foot lies, or would lie, flat. */
typedef struct lp_foothold {
    vec3 at;    /* On the ground, below the ankle. */
    vec3 slope; /* The rise for each metre along X and Z; y is 0. */
    float yaw;
} lp_foothold;

/* Where a platform was when last seen. */
typedef struct lp_anchor {
    uint64_t platform; /* 0 for still ground. */
    lope_point position;
    lope_quat rotation;
} lp_anchor;

/* The ground as one character sees it at one moment. */
typedef struct lp_ground_view {
    const lp_world *world;
    lope_point origin;
    float size; /* The legs' length, which scales every tolerance. */
} lp_ground_view;

typedef struct lp_probe {
    float height;
    vec3 slope;
    uint64_t platform;
    bool found; /* If not, the rest describes level ground at the height asked about. */
} lp_probe;

static inline lope_point point_add(lope_point p, vec3 v)
{
    return (lope_point){p.x + (double)v.x, p.y + (double)v.y, p.z + (double)v.z};
}

static inline vec3 point_sub(lope_point a, lope_point b)
{
    return v3((float)(a.x - b.x), (float)(a.y - b.y), (float)(a.z - b.z));
}

/* The ground within a step above `near`, or anywhere below it. */
lp_probe lp_ground_probe(const lp_ground_view *view, vec3 near);

/* The ground that would bear a bar from `near - aside` to `near + aside`, taken to its middle. */
lp_probe lp_ground_span(const lp_ground_view *view, vec3 near, vec3 aside);

/* Lays a foot on the ground near `hold`, moving it off any edge, which `on_edge` reports.
 * Returns the platform there. */
uint64_t lp_ground_fit(const lp_ground_view *view, const lp_sole *sole, lp_foothold *hold,
                       bool *on_edge);

/* What a platform did between two looks at it. */
typedef struct lp_carry {
    lope_point from, to;
    lope_quat turn;
    float yaw;
} lp_carry;

void lp_anchor_attach(lp_anchor *anchor, const lp_world *world, uint64_t platform);
/* False if the ground is still. */
bool lp_anchor_follow(lp_anchor *anchor, const lp_world *world, lp_carry *carry);
lope_point lp_carry_point(const lp_carry *carry, lope_point point);
void lp_carry_foothold(const lp_carry *carry, lope_point origin, lp_foothold *hold);

#endif
