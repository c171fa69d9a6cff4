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

typedef struct lp_prop {
    const char *name;
    int32_t depth; /* Its parent is the last before it that is less deep. */
    lope_vec3 position;
    float yaw; /* Degrees. Props face -Z, which the console calls forward. */
    int32_t part_count;
    const lp_prop_part *parts; /* With none it is a group, or if so named the camera. */
} lp_prop;

#define PARTS(...)                                                                                 \
    LP_COUNT(((const lp_prop_part[]){__VA_ARGS__})), ((const lp_prop_part[]){__VA_ARGS__})
#define BOX(colour, x, y, z, ...)                                                                  \
    {                                                                                              \
        colour, {x, y, z}, {__VA_ARGS__}, AXIS_Y, 4, 1                                             \
    }

/* Fills an asset's empty document with a node for each. */
lope_status lp_props_write(lope_asset *asset, const lp_prop *props, int32_t count,
                           lope_error *error);

#endif
