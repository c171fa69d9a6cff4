/* Slots for accessors and bufferViews. Nothing is ever renumbered: a slot that falls out of use is
 * emptied and marked vacant, to be filled by the next addition or cut off the end of its list. */
#ifndef LP_GLTF_STORAGE_H
#define LP_GLTF_STORAGE_H

#include "io/edit.h"

/* Both return the index, or LOPE_NONE with the asset's arena marked as failed.
 * The bytes must last as long as the asset. A stride of 0 means packed. */
int32_t lp_storage_add_view(lope_asset *asset, lp_bytes bytes, lp_view_target target,
                            size_t stride);
int32_t lp_storage_add_accessor(lope_asset *asset, int32_t view, size_t offset, int32_t count,
                                int32_t width, lp_component component);

/* Which slots the document refers to. */
typedef struct lp_usage {
    bool *accessors, *views;
    int32_t accessor_count, view_count;
} lp_usage;

lp_usage lp_storage_usage(lope_asset *asset);
/* Vacates what was in use `before` and no longer is. What never seemed to be in use stays, since
 * an unknown extension may refer to it. */
void lp_storage_sweep(lope_asset *asset, const lp_usage *before);

#endif
