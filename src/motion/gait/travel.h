/* Turns the places that a host reports into a steady pace over the ground underfoot. */
#ifndef LP_TRAVEL_H
#define LP_TRAVEL_H

#include "motion/gait/easing.h"
#include "motion/gait/footing.h"

typedef struct lp_travel {
    lope_point origin; /* On the ground, below the hips. */
    lp_anchor support;
    /* The body's, which trails the host's through a turn that is too quick for feet. */
    float heading;
    /* Along the ground, in the body's frame, where a circle is steady. Smoothed just enough to
     * hide a host's jitter; every metre travelled still comes through. */
    vec3 velocity;
    float turn_rate;
    /* The same, as means over the last step. */
    vec3 mean_velocity;
    float mean_turn_rate;
    float speed, climb; /* Metres a second along the ground and up, unsmoothed. */
} lp_travel;

/* Moves by `shift` and turns towards `heading`. Times scale by `tempo`, which is 1 for a human. */
void lp_travel_step(lp_travel *travel, vec3 shift, float heading, float dt, float tempo);

/* Whatever the platform underfoot did is not travel. False if it is still. */
bool lp_travel_ride(lp_travel *travel, const lp_world *world, lp_carry *carry);

#endif
