/* Puts a rider's model into its horse's file. */
#ifndef LP_MOUNTING_H
#define LP_MOUNTING_H

#include "io/asset.h"
#include "io/bake/stage.h"

/* Appends the rider's nodes and then one that holds them, under `root` unless that is LOPE_NONE.
 * At rest it sits the standing horse. Gives the stage the skeleton of both. */
lope_status lp_mount_rider(lope_asset *asset, const lope_asset *rider, int32_t root,
                           lp_stage *stage, lope_error *error);

#endif
