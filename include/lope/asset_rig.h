/* Finds the rig of a loaded model. Part of the lope_io library.
 *
 *     lope_rig *rig;
 *     lope_asset_create_rig(asset, NULL, &rig, &error);
 */
#ifndef LOPE_ASSET_RIG_H
#define LOPE_ASSET_RIG_H

#include <lope/asset.h>
#include <lope/rig.h>

typedef struct lope_asset_rig_def {
    size_t size;
    /** A rig map, which overrides what is found. Default NULL. */
    const char *map_path;
    /** Metres in one model unit. Default 0: the map's, or else 1. */
    float unit;
    int32_t reserved; /**< Leave as it is. */
} lope_asset_rig_def;

LOPE_API void lope_asset_rig_def_init(lope_asset_rig_def *def, size_t size);
/** Uses the asset's allocator and warning function. Destroy the rig first. `def` may be NULL. */
LOPE_API lope_status lope_asset_create_rig(const lope_asset *asset, const lope_asset_rig_def *def,
                                           lope_rig **rig, lope_error *error);

#endif
