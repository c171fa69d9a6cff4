/* Speed and turn, eased towards what is asked for and followed along exact arcs. */
#ifndef LP_STEERING_H
#define LP_STEERING_H

#include <lope/ground.h>

/* Where the model's origin is, in metres, and its heading, which is not wrapped. */
typedef struct lp_place {
    lope_point position;
    double heading;
} lp_place;

/* In the character's own level axes. */
typedef struct lp_planar {
    double ahead, left;
} lp_planar;

typedef struct lp_course {
    lp_planar velocity;
    double turn_rate;
} lp_course;

/* Changes `course` over `dt`, and returns its mean for that time. Infinite rates act at once. */
lp_course lp_course_approach(lp_course *course, lp_course wanted, double acceleration,
                             double turn_response, double dt);

/* `dt` may be negative. `forward` is where the model faces at heading 0. */
void lp_place_advance(lp_place *place, lp_course course, lope_vec3 forward, double dt);

/* The course that lp_place_advance would follow from one place to the other. */
lp_course lp_course_between(lp_place from, lp_place to, lope_vec3 forward, double dt);

/* `place` as seen from `origin`'s spot and heading. Its height stays. */
lp_place lp_place_from(lp_place origin, lp_place place);

#endif
