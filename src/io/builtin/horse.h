/* builtin:horse. */
#ifndef LP_BUILTIN_HORSE_H
#define LP_BUILTIN_HORSE_H

#include <lope/horse_profile.h>

#include "io/builtin/figure.h"

/* Fills an asset's empty document. `profile` may be NULL. */
lope_status lp_horse_write(const lope_horse_profile *profile, lope_asset *asset, lope_error *error);

#endif
