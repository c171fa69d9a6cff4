/* Puts a take's travel into its joints. */
#ifndef LP_CARRIER_H
#define LP_CARRIER_H

#include "io/bake/take.h"

/* Moves every top, and a rider that hangs from none. */
lope_status lp_carrier_apply(lp_take *take, const lp_stage *stage, lope_error *error);

#endif
