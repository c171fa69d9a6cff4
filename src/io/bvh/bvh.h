/* Biovision's motion capture format. */
#ifndef LP_BVH_H
#define LP_BVH_H

#include "io/asset.h"

/* As people type them, from LOPE_UP_Y on. */
extern const char *const lp_up_axis_words[LOPE_UP_MINUS_X];

bool lp_bvh_claims(lp_bytes bytes);
/* Fills the asset's document with a skeleton and its clip, in metres with +Y up. */
lope_status lp_bvh_read(lope_asset *asset, lp_bytes bytes, const lope_load_def *def,
                        lope_error *error);

#endif
