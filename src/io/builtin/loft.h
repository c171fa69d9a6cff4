/* Shapes a cage from tables of cross-sections, in millimetres and degrees. */
#ifndef LP_LOFT_H
#define LP_LOFT_H

#include "io/builtin/cage.h"

#define MILLIMETRE 0.001f
#define PER_DEGREE (LP_TAU / 360)
#define LOOP_MAX_SIDES 24

/* An oval, level until it is tilted. Subdivision keeps its size, but rounds off sudden changes. */
typedef struct lp_section {
    vec3 centre;
    float width, front, back; /* From the centre to +-X, to +Z and to -Z. */
    float squareness;         /* 0 for an ellipse, 1 for a box. */
    float pitch, roll;        /* About X, then about Z. */
    int32_t joint, other_joint;
    float other_weight;
    int32_t material; /* Of the band that ends here. */
} lp_section;

/* Vertices from the front, by way of +X, around a section. */
typedef struct lp_loop {
    int32_t vertices[LOOP_MAX_SIDES];
    int32_t count;
} lp_loop;

typedef struct lp_loft {
    const lp_section *sections; /* Two or more. */
    int32_t section_count;
    int32_t sides;   /* Even; a multiple of 4 if it crosses the middle. */
    vec3 origin;     /* The sections' frame: moved here, and turned by `roll` about Z, */
    float roll, yaw; /* after `yaw` about Y. */
} lp_loft;

#define LP_SECTIONS(table) .sections = (table), .section_count = LP_COUNT(table)

/* In metres, in the model's space. */
vec3 lp_loft_point(const lp_loft *loft, vec3 local);

/* A shape of its own, rounded off at both ends. */
void lp_loft_closed(lp_cage *cage, const lp_loft *loft);
/* Grows out of a hole, whose rim has as many sides, and is rounded off at its far end. */
void lp_loft_branch(lp_cage *cage, const lp_loft *loft, const lp_loop *rim);
/* Leaves its first end open, and writes each section's loop so that limbs can be joined on. */
void lp_loft_trunk(lp_cage *cage, const lp_loft *loft, lp_loop *loops);
/* Opens the four quads around a trunk's vertex; `loop` has neighbours on both sides. */
lp_loop lp_loft_socket(lp_cage *cage, const lp_loop *loop, int32_t side);
/* Opens the quads from one loop to the `length`th after it, and from `side` over `breadth` more. */
lp_loop lp_loft_window(lp_cage *cage, const lp_loop *loop, int32_t length, int32_t side,
                       int32_t breadth);
/* Parts a trunk's open end at a new vertex, and gives the left opening. */
lp_loop lp_loft_fork(lp_cage *cage, const lp_loop *end, vec3 crotch, int32_t joint);

#endif
