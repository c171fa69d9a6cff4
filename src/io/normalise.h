/* Brings a model to the conventions that engines expect. */
#ifndef LP_NORMALISE_H
#define LP_NORMALISE_H

#include "io/asset.h"

/* Makes it metres, facing +Z, with unit bone scale: every world position, at rest and in every
 * clip, is the old one times `unit`, turned about +Y to take `forward` to +Z. Node numbers stay.
 * Warns of scale that has to stay. Needs the typed view to be current, and ends by decoding. */
lope_status lp_asset_normalise(lope_asset *asset, float unit, lope_vec3 forward, lope_error *error);

#endif
