/* Show jumps, standing where a baked clip says that it clears them. */
#ifndef LP_FENCES_H
#define LP_FENCES_H

#include "io/asset.h"

/* Three corners to a triangle, in model space. */
typedef struct lp_fences {
    lope_vec3 *corners;
    float (*colours)[4];
    int32_t corner_count;
} lp_fences;

/* `clip` may be LOPE_NONE. False if memory ran out. */
bool lp_fences_build(const lope_asset *asset, int32_t clip, lp_arena *arena, lp_fences *fences);

#endif
