/* What a baked clip says about itself, in the file and beside it. Each is NULL on failure. */
#ifndef LP_DETAILS_H
#define LP_DETAILS_H

#include "io/bake/bake.h"
#include "io/bake/take.h"

/* The members of a clip's extras.lope. */
json_t *lp_take_details(const lp_take *take, const lp_stage *stage, const lp_bake_def *def);
/* The same for all the takes, with their names, lengths and events. `root` may be LOPE_NONE. */
json_t *lp_takes_summary(const lp_take *takes, int32_t count, const lp_stage *stage,
                         const lp_bake_def *def, int32_t root);

#endif
