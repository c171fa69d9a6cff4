/* What files and reports call the legs. */
#ifndef LP_LEG_NAMES_H
#define LP_LEG_NAMES_H

#include "motion/rig/rig.h"

/* Legs count left then right, hindmost pair first. */
static inline const char *leg_name(int32_t leg, int32_t leg_count)
{
    static const char *const names[SIDE_COUNT * MOST_PAIRS] = {
        "hind_left",    "hind_right",    "middle_left", "middle_right",
        "middle2_left", "middle2_right", "front_left",  "front_right"};
    if (leg_count == SIDE_COUNT)
        return leg == LEFT ? "left" : "right";
    return names[leg < leg_count - SIDE_COUNT ? leg : leg - leg_count + SIDE_COUNT * MOST_PAIRS];
}

#endif
