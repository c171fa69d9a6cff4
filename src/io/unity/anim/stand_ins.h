/* Clips that came without a model have stand-in nodes, whose paths count from an Animator that is
 * not there, and may be known only by hash. */
#ifndef LP_UNITY_STAND_INS_H
#define LP_UNITY_STAND_INS_H

#include "io/asset.h"

/* Finds the model's node below which most of those paths exist, and gives the stand-ins the names
 * and parents that they have there, so that they bind by exact path. Then `clips` is good only for
 * binding. Does nothing if it has no stand-ins. */
lope_status lp_unity_place_stand_ins(lope_asset *clips, const lope_asset *model, lope_error *error);

/* Whether it came from clips and controllers alone, of which none could be converted. */
bool lp_unity_is_barren(const lope_asset *asset);

#endif
