/* The bones at the top of a rig, which carry its travel. */
#ifndef LP_RIG_ROOT_H
#define LP_RIG_ROOT_H

#include "motion/rig/rig.h"

/* Whether a joint is a bone that hangs from no other bone. */
bool lp_rig_is_top(const lope_rig *rig, int32_t joint);
/* The top above the body, if it is level with the soles or with the model's origin, which engines
 * put on the ground; or LOPE_NONE. There may be other tops beside it. */
int32_t lp_rig_find_root(const lope_rig *rig);

#endif
