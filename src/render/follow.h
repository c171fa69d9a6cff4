/* The path of a camera that keeps up with a clip. It takes its height from the ground and smooths
 * the rest, so the body's bob and sway stay in the picture instead of moving it. */
#ifndef LP_FOLLOW_H
#define LP_FOLLOW_H

#include "io/terrain.h"
#include "render/subject.h"

typedef struct lp_follow {
    lp_bounds *extents; /* At even times, from the clip's start to its end. */
    lope_vec3 *path;    /* As many points, on the ground. */
    int32_t count;
    float duration;
    float size;   /* The subject's longest side, on average. */
    float lowest; /* Of the whole clip. */
} lp_follow;

/* Plays the clip through. Then choose a ground, and plan. */
lope_status lp_follow_survey(lp_follow *follow, lp_subject *subject, lp_arena *arena,
                             lope_error *error);
/* False if memory ran out. The path of a clip that stays in place is a single spot. */
bool lp_follow_plan(lp_follow *follow, const lp_terrain *terrain, lp_arena *arena);
lope_vec3 lp_follow_at(const lp_follow *follow, float seconds);

#endif
