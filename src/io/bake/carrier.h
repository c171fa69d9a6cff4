/* Puts a take's travel into its joints. */
#ifndef LP_CARRIER_H
#define LP_CARRIER_H

#include "io/bake/take.h"

/* Whether a joint is a bone that hangs from no other bone. */
bool lp_carrier_is_top(const lope_rig *rig, int32_t joint);
/* The one top, if the gait leaves it alone and it is level with the soles or with the model's
 * origin, which engines put on the ground; or LOPE_NONE. */
int32_t lp_carrier_find_root(const lope_rig *rig);
/* Moves every top, and a rider that hangs from none. */
lope_status lp_carrier_apply(lp_take *take, const lp_stage *stage, lope_error *error);

#endif
