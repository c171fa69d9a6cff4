/* Gives one asset the clips of another. */
#ifndef LP_BIND_H
#define LP_BIND_H

#include <lope/binding.h>

#include "io/asset.h"

/* Writes an exact clip, made for the asset's skeleton, into its document. A name that is taken gets
 * a number, with a warning. `details` is more for extras.lope, or NULL. Decode afterwards. */
lope_status lp_asset_append_clip(lope_asset *asset, const char *name, const lope_clip *clip,
                                 const json_t *details, lope_error *error);

/* Appends all of `source`'s clips by bone name, warns of what is left out or in doubt, and decodes.
 * `report`, if not NULL, gets what docs/commands/retargeting.md describes; the caller owns it. */
lope_status lp_asset_bind_clips(lope_asset *asset, const lope_asset *source, json_t **report,
                                lope_error *error);

/* So that saving `asset` spares the files that `source` was read from. A failure sticks in its
 * arena. */
void lp_asset_share_inputs(lope_asset *asset, const lope_asset *source);

#endif
