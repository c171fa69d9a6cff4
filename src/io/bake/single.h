/* One clip that follows a script. */
#ifndef LP_SINGLE_H
#define LP_SINGLE_H

#include "io/bake/take.h"

/* With `seconds` 0, steady motion lasts whole cycles, and a script until it has settled. */
lope_status lp_single_record(const lp_stage *stage, const lp_script *script, double seconds,
                             lp_take *take, lope_error *error);

#endif
