/* A gait steps by whole ticks, whatever the host's frame rate, so that every rate makes the same
 * choices. What is left over is stepped too, for the pose's sake, but is undone by the next update.
 */
#ifndef LP_TICKS_H
#define LP_TICKS_H

#include "motion/gait/footing.h"

/* Seconds, at the usual size. After a longer pause, nobody could say where the feet should be. */
static const float longest_update = 3;
/* Shorter steps have no measurable velocity; they are saved up. */
static const float shortest_update = 1e-4f;
static const float fastest_travel = 35; /* Metres a second. */

/* Where the host has put the character. */
typedef struct lp_placement {
    lope_point origin;
    float heading;
} lp_placement;

/* At `time` into an update of `dt`, which ends exactly at `to`. */
static inline lp_placement placement_between(lp_placement from, lp_placement to, float time,
                                             float dt)
{
    if (time >= dt)
        return to;
    return (lp_placement){
        point_add(from.origin, v3_scale(point_sub(to.origin, from.origin), time / dt)),
        wrap_angle(from.heading + wrap_angle(to.heading - from.heading) * time / dt)};
}

static inline bool in_world(lope_point point)
{
    const double farthest = 1e12; /* Metres. */
    return fabs(point.x) < farthest && fabs(point.y) < farthest && fabs(point.z) < farthest;
}

/* A smaller body moves more quickly, and so ticks more often. */
static inline float tick_length(float tempo)
{
    return tempo > 0.6f ? 1.0f / 60 : tempo > 0.3f ? 1.0f / 120 : 1.0f / 240;
}

/* When the step that begins at `start` ends, within an update of `dt`. `since_tick` becomes its
 * length if it falls short of a tick, and 0 otherwise. */
static inline float tick_end(float start, float tick, float dt, float *since_tick)
{
    const float end = start + tick < dt - shortest_update ? start + tick : dt;
    *since_tick = end - start < tick - shortest_update ? end - start : 0;
    return end;
}

#endif
