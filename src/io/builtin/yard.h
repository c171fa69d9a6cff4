/* builtin:yard: props made of blocks and cylinders, for trying the console on. */
#ifndef LP_YARD_H
#define LP_YARD_H

#include "io/asset.h"

/* Fills an asset's empty document. */
lope_status lp_yard_write(lope_asset *asset, lope_error *error);

#endif
