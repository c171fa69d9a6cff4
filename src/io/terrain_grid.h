/* Triangles filed by the cells that they cover, seen from above. */
#ifndef LP_TERRAIN_GRID_H
#define LP_TERRAIN_GRID_H

#include "base/arena.h"

typedef struct lp_terrain_grid {
    const lope_vec3 *corners; /* Three a triangle; borrowed. */
    int32_t triangle_count;
    int32_t side; /* Cells along each axis. */
    lope_vec3 low, high;
    int64_t *starts; /* Per cell, and one more: where its entries begin. */
    int32_t *entries;
} lp_terrain_grid;

/* False if memory ran out. */
bool lp_terrain_grid_build(lp_terrain_grid *grid, const lope_vec3 *corners, int32_t triangle_count,
                           lp_arena *arena);
/* As lp_terrain_height, but the normal is required. */
bool lp_terrain_grid_height(const lp_terrain_grid *grid, double x, double y, double z,
                            double *height, lope_vec3 *normal);

#endif
