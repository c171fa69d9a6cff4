/* Readies a model for baking. */
#ifndef LP_PREPARE_H
#define LP_PREPARE_H

#include "io/bake/bake.h"

/* Finds the rig, then normalises the model and gives it a root if the def calls for those. `root`
 * is LOPE_NONE if none is called for. Destroy `*rig` whether or not this succeeds. */
lope_status lp_prepare_model(lope_asset *asset, const lp_bake_def *def, lp_arena *arena,
                             lope_rig **rig, int32_t *root, lope_error *error);

#endif
