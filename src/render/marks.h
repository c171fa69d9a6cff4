/* Flat, unlit, see-through shapes on the ground, such as footprints. */
#ifndef LP_MARKS_H
#define LP_MARKS_H

#include <lope/base.h>

enum {
    MOST_MARKS = 160,
    MARK_SIDES = 16,
    MARK_CORNERS = 6 * MARK_SIDES
};

/* Three corners to a triangle, in model space. Set the count to 0 to clear them. */
typedef struct lp_marks {
    lope_vec3 corners[MOST_MARKS * MARK_CORNERS];
    float colours[MOST_MARKS * MARK_CORNERS][4];
    int32_t corner_count;
} lp_marks;

typedef struct lp_oval {
    lope_vec3 centre, ahead; /* It is tilted as `ahead`, a unit vector, is. */
    float length, width;
    float hole;      /* As a share of its size. */
    float colour[4]; /* Linear. */
} lp_oval;

/* Those past the most are left out. */
void lp_marks_add(lp_marks *marks, const lp_oval *oval);

#endif
