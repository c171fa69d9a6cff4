/* The grounds that `--ground` names. Positions and heights are in model space and model units.
 *
 *     flat               level
 *     slope:DEG          through `level` at the origin, rising ahead
 *     stairs:RISE,RUN    in metres; level until one metre ahead, then steps without end
 *     FILE               an asset's triangles at rest, where they are
 */
#ifndef LP_TERRAIN_H
#define LP_TERRAIN_H

#include "io/limits.h"

typedef struct lp_terrain lp_terrain;

typedef struct lp_terrain_def {
    const char *spec; /* NULL means flat. */
    lope_vec3 forward;
    float level;
    float unit;              /* Metres in one model unit. */
    const lp_limits *limits; /* For a FILE; NULL for the usual ones. */
} lp_terrain_def;

/* A spec or def that makes no sense gives LOPE_ERROR_ARGUMENT. */
lope_status lp_terrain_create(const lp_terrain_def *def, lp_terrain **terrain, lope_error *error);
void lp_terrain_destroy(lp_terrain *terrain);
/* For a spec that a clip recorded: a FILE must be a plain one, in or below the model's folder. */
lope_status lp_terrain_check_recorded(const char *spec, const char *model, lope_error *error);

/* The highest surface at or below y, or failing that the lowest above; false where there is none.
 * Only a FILE has more than one surface. The normal points up, and may be NULL. */
bool lp_terrain_height(const lp_terrain *terrain, double x, double y, double z, double *height,
                       lope_vec3 *normal);

typedef enum lp_terrain_kind {
    TERRAIN_PLANE,
    TERRAIN_STAIRS,
    TERRAIN_MESH,
} lp_terrain_kind;

/* What drawing needs to know. */
typedef struct lp_terrain_shape {
    lp_terrain_kind kind;
    lope_vec3 forward;        /* Level, of unit length. */
    double first_step, run;   /* Of stairs: risers stand at first_step + n run ahead, n >= 0. */
    const lope_vec3 *corners; /* Of a mesh: three a triangle. */
    int32_t triangle_count;
} lp_terrain_shape;

const lp_terrain_shape *lp_terrain_describe(const lp_terrain *terrain);

#endif
