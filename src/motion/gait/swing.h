/* One foot's way from one foothold to the next. */
#ifndef LP_SWING_H
#define LP_SWING_H

#include "motion/gait/gait.h"

/* Starts from where the leg is now, towards `wish`. */
void lp_swing_begin(lp_leg *leg, const lp_ground_view *view, const lp_sole *sole, lp_foothold wish);
/* Steers towards a newer wish, less and less as the foot comes down, and moves on to `swing`. */
void lp_swing_advance(lp_leg *leg, const lp_ground_view *view, const lp_sole *sole,
                      lp_foothold wish, float swing, float dt);
/* Moves on without steering. At 1 the foot is at its goal. */
void lp_swing_move(lp_leg *leg, const lp_foothold *goal, float swing);

/* How far above `now` the sole must be to clear the ground. */
static inline float swing_clearance(const lp_leg *leg)
{
    const lp_clearance *const arch = &leg->clearance;
    return arch->height > 0 ? arch->height * smoothstep(0, arch->up_by, leg->swing) *
                                  smoothstep(1, arch->down_from, leg->swing)
                            : 0;
}

#endif
