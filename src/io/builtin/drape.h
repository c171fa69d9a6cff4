/* Lays straps, pads and locks of hair on a smooth body, in millimetres and degrees. They take the
 * weights of the skin under them, and so move with it. Each is a closed surface. */
#ifndef LP_DRAPE_H
#define LP_DRAPE_H

#include "io/builtin/hull.h"

/* The body is the cage's first material, as it was when the form was made. */
typedef struct lp_form {
    lp_cage *cage;
    const vec3 *normals;
    int32_t quad_count;
} lp_form;

/* A cross-section of a strand. */
typedef struct lp_knot {
    lp_cage_vertex vertex;
    vec3 normal;            /* Which way its flat side faces, roughly. */
    float width, thickness; /* From the centre. */
} lp_knot;

/* Along the Z of a frame that lies inside the body, then out: 0 is up, and 90 to the left. */
typedef struct lp_drape_point {
    float along, angle;
} lp_drape_point;

/* One line across a pad, from `reach` on the right to `reach` on the left. */
typedef struct lp_pad_row {
    float along, reach;
    float lift, crown; /* Off the skin everywhere, and higher again in the middle. */
} lp_pad_row;

typedef struct lp_pad {
    const lp_pad_row *rows; /* From back to front. */
    int32_t row_count;
    int32_t columns; /* Even. */
    int32_t material, hem_material;
} lp_pad;

lp_form lp_form_make(lp_cage *cage);
/* The knot that lies `lift` above the skin there, as yet with no size. */
lp_knot lp_form_knot(const lp_form *form, const lp_hull_frame *axis, lp_drape_point bearing,
                     float lift);

/* Joins two or more knots. `sides` is even, and 4 makes a flat strap. */
void lp_drape_strand(lp_cage *cage, const lp_knot *knots, int32_t count, int32_t sides,
                     int32_t material);
void lp_drape_pad(const lp_form *form, const lp_hull_frame *axis, const lp_pad *pad);

#endif
