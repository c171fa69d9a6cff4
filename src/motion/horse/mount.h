/* What a rider feels of its horse, as of the horse's last update. In the horse's character space.
 */
#ifndef LP_MOUNT_H
#define LP_MOUNT_H

#include <lope/horse.h>

#include "base/quaternion.h"
#include "motion/horse/channels.h"

/* How a joint has moved from rest: a point p that it carries is now at turn * (p - from) + to. */
typedef struct lp_rigid_move {
    quat turn;
    vec3 from, to;
} lp_rigid_move;

typedef struct lp_mount {
    lp_rigid_move back;            /* Of the rig's `saddle_joint`. */
    lp_rigid_move neck, head;      /* The neck's first joint, and the head. */
    float channels[BODY_CHANNELS]; /* The gaits' and the action's, blended. */
    float bank;                    /* Radians that it leans to the left. */
    float acceleration;            /* Forward, smoothed, in m/s^2. */
} lp_mount;

const lope_rig *lp_horse_rig(const lope_horse *horse);
/* Whether its profile leaves the gaits as they are. */
bool lp_horse_goes_as_usual(const lope_horse *horse);
const lp_mount *lp_horse_mount(const lope_horse *horse);
/* Scales the bob and the breathing, as far as the legs' reach allows. 1 at first; eased. */
void lp_horse_set_intensity(lope_horse *horse, float intensity);

#endif
