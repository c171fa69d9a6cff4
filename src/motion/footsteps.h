/* What the event of a clip, a machine or a scene is called when a foot lands. */
#ifndef LP_FOOTSTEPS_H
#define LP_FOOTSTEPS_H

#include <lope/biped.h>
#include <lope/horse.h>

#include "motion/rig/rig.h"

static inline const char *footstep_name(const lope_footstep *step)
{
    return step->side == LOPE_SIDE_LEFT ? "footstep_left" : "footstep_right";
}

static inline const char *hoof_fall_name(const lope_hoof_fall *fall, int32_t leg_count)
{
    static const char *const names[][SIDE_COUNT] = {
        {"footstep_hind_left", "footstep_hind_right"},
        {"footstep_middle_left", "footstep_middle_right"},
        {"footstep_middle2_left", "footstep_middle2_right"},
        {"footstep_front_left", "footstep_front_right"}};
    const bool front = fall->pair == leg_count / SIDE_COUNT - 1;
    return names[front ? LP_COUNT(names) - 1 : fall->pair][fall->side == LOPE_SIDE_RIGHT];
}

#endif
