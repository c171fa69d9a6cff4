/* What new clips are called, and which old ones they replace. */
#ifndef LP_BAKE_NAMES_H
#define LP_BAKE_NAMES_H

#include "io/bake/bake.h"
#include "io/bake/take.h"

/* Names each take that has no name chosen, and marks in `replaced` each of the asset's clips that
 * must go: for a set, the last set; for a script, an earlier script's clip of the same name. */
lope_status lp_name_takes(const lope_asset *asset, const lp_bake_def *def, lp_take *takes,
                          int32_t count, bool *replaced, lp_arena *arena, lope_error *error);

/* What extras.lope.kind says of the clips that `def` makes. */
const char *lp_bake_kind(const lp_bake_def *def);

#endif
