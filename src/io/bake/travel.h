/* Puts a take's travel into its joints. */
#ifndef LP_BAKE_TRAVEL_H
#define LP_BAKE_TRAVEL_H

#include "io/bake/take.h"

/* Whether a joint is a bone that hangs from no other bone. */
bool lp_travel_is_top(const lope_rig *rig, int32_t joint);
/* The one top, if the gait leaves it alone and it is level with the soles or with the model's
 * origin, which engines put on the ground; or LOPE_NONE. */
int32_t lp_travel_find_root(const lope_rig *rig);
/* Moves every top. */
lope_status lp_travel_apply(lp_take *take, const lp_stage *stage, lope_error *error);

#endif
