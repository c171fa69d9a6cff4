/* Rigid meshes made of flat-shaded prisms. */
#ifndef LP_PROPS_H
#define LP_PROPS_H

#include "io/asset.h"

typedef enum lp_prop_axis {
    AXIS_X,
    AXIS_Y,
    AXIS_Z,
} lp_prop_axis;

typedef struct lp_prop_part {
    uint32_t colour; /* sRGB, as 0xRRGGBB. */
    lope_vec3 centre, size;
    lp_prop_axis axis;
    int32_t sides; /* Four make a box. */
    float taper;   /* The far end's size, as a share of the near end's. */
} lp_prop_part;

/* Appends a mesh with vertex colours and material 0. Returns its index, or LOPE_NONE. */
int32_t lp_prop_mesh(lope_asset *asset, const char *name, const lp_prop_part *parts, int32_t count);

#endif
