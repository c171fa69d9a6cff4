/* A figure is a skeleton and a cage, which become a skinned glTF model. */
#ifndef LP_FIGURE_H
#define LP_FIGURE_H

#include "io/asset.h"
#include "io/builtin/cage.h"

/* Joints rest unrotated, so their axes are the model's. */
typedef struct lp_figure_joint {
    const char *name;
    int32_t parent; /* Joint 0 is the only root. */
    vec3 position;  /* In millimetres, in the model's space. */
    int32_t twin;   /* The joint on the other side, or itself. */
} lp_figure_joint;

/* In place of a colour: the vertices have their own. */
#define FIGURE_PAINTED UINT32_MAX

typedef struct lp_figure_material {
    const char *name;
    uint32_t colour; /* sRGB, as 0xRRGGBB. */
    float roughness;
} lp_figure_material;

typedef struct lp_figure {
    const char *name;
    const lp_figure_joint *joints;
    const lp_figure_material *materials; /* Each must be used. */
    int32_t joint_count, material_count;
    void (*shape)(lp_cage *cage);                       /* Builds the left half. */
    void (*finish)(lp_cage *surface, const void *user); /* Works on both, once smooth. Optional. */
    const void *user;
} lp_figure;

extern const lp_figure lp_human;

vec3 lp_linear_colour(vec3 encoded);
/* Both halves, not yet subdivided. */
lp_cage lp_figure_cage(const lp_figure *figure, lp_arena *arena);
/* Fills an asset's empty document. */
lope_status lp_figure_write(const lp_figure *figure, lope_asset *asset, lope_error *error);

#endif
