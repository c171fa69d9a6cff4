/* Rigs from assets, and rig maps. */
#ifndef LP_RIGGING_H
#define LP_RIGGING_H

#include <lope/asset_rig.h>

#include "io/asset.h"

/* The JSON of `lope rig --json`, which is also a rig map. NULL if memory ran out. */
json_t *lp_rig_to_json(const lope_rig *rig);

#endif
