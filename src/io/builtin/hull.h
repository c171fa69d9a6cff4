/* Shapes the left half of a long body from its outline in side view, in millimetres. */
#ifndef LP_HULL_H
#define LP_HULL_H

#include "io/builtin/loft.h"

enum {
    HULL_SIDES = 24,
    HULL_WIDTHS = 5
};

/* A place on the plane x = 0, whose +Z is tipped down by `pitch` degrees. */
typedef struct lp_hull_frame {
    vec3 origin;
    float pitch;
} lp_hull_frame;

/* A slice from the top line to the bottom line. */
typedef struct lp_rib {
    float top_z, top_y, bottom_z, bottom_y;
    float widths[HULL_WIDTHS]; /* From the middle: 7, 25, 50, 75 and 93% of the way down. */
    int32_t joint, other_joint;
    float other_weight;
} lp_rib;

/* In metres, in the model's space. */
vec3 lp_frame_point(const lp_hull_frame *frame, vec3 local);
/* The reverse. */
vec3 lp_frame_local(const lp_hull_frame *frame, vec3 point);
/* Its +Z, in the model's space. */
vec3 lp_frame_ahead(const lp_hull_frame *frame);

/* Its vertices run from the top, by way of +X. */
lp_loop lp_hull_loop(lp_cage *cage, const lp_hull_frame *frame, const lp_rib *rib);
/* Covers loops that run from back to front, and closes both ends. */
void lp_hull_cover(lp_cage *cage, const lp_loop *loops, int32_t count, int32_t material);

#endif
