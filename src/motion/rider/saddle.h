/* What a rider needs to know of a horse's build. All is at rest, in its character space. */
#ifndef LP_SADDLE_H
#define LP_SADDLE_H

#include "motion/rig/rig.h"

enum {
    BARREL_FACES = 24,
    TOPLINE_STEPS = 128
};

typedef struct lp_saddle {
    const lope_rig *rig;
    float size; /* 1 for the usual horse. */
    vec3 seat;
    vec3 bars[SIDE_COUNT]; /* Where the stirrup leathers hang from. */
    vec3 bits[SIDE_COUNT];
    /* The left half of the barrel's cross-section, as a convex outline: from the seat, how far out
     * each face lies, from the one that looks down to the one that looks up. */
    float barrel[BARREL_FACES];
    float topline[TOPLINE_STEPS]; /* Heights, from tail to nose. */
} lp_saddle;

/* `seat` is in model space, or NULL to find it. */
void lp_saddle_measure(const lope_rig *rig, const vec3 *seat, lp_saddle *saddle);
/* How far a point on either side is outside the barrel. */
float lp_saddle_clearance(const lp_saddle *saddle, vec3 point);
/* The height of the back, withers or crest at this place along the horse. */
float lp_saddle_topline(const lp_saddle *saddle, float z);
/* From the midline to the side of the neck beside a point. */
float lp_saddle_neck_width(const lp_saddle *saddle, vec3 point);

#endif
