#include "io/terrain_grid.h"

#include "base/vector.h"

enum {
    MOST_SIDE = 1024,
    MOST_ENTRIES_PER_TRIANGLE = 32
};

/* As a share of a triangle's size, so that nothing falls through a shared edge. */
static const double edge_slack = 1e-6;

typedef struct cell_range {
    int32_t x0, x1, z0, z1;
} cell_range;

static int32_t cell_along(const lp_terrain_grid *grid, double at, double low, double high)
{
    const double cell = high > low ? (at - low) / (high - low) * grid->side : 0;
    return cell >= grid->side ? grid->side - 1 : cell > 0 ? (int32_t)cell : 0;
}

static cell_range cells_of(const lp_terrain_grid *grid, int32_t triangle)
{
    const vec3 *const p = grid->corners + (size_t)triangle * 3;
    const vec3 low = v3_min(p[0], v3_min(p[1], p[2])), high = v3_max(p[0], v3_max(p[1], p[2]));
    return (cell_range){cell_along(grid, low.x, grid->low.x, grid->high.x),
                        cell_along(grid, high.x, grid->low.x, grid->high.x),
                        cell_along(grid, low.z, grid->low.z, grid->high.z),
                        cell_along(grid, high.z, grid->low.z, grid->high.z)};
}

static int64_t count_entries(const lp_terrain_grid *grid)
{
    int64_t count = 0;
    for (int32_t i = 0; i < grid->triangle_count; i++) {
        const cell_range cells = cells_of(grid, i);
        count += (int64_t)(cells.x1 - cells.x0 + 1) * (cells.z1 - cells.z0 + 1);
    }
    return count;
}

/* A counting sort: the first pass sizes each cell, and the second fills it from its end. */
static void file_triangles(lp_terrain_grid *grid, bool filling)
{
    for (int32_t i = 0; i < grid->triangle_count; i++) {
        const cell_range cells = cells_of(grid, i);
        for (int32_t z = cells.z0; z <= cells.z1; z++)
            for (int32_t x = cells.x0; x <= cells.x1; x++) {
                int64_t *const start = &grid->starts[z * grid->side + x];
                if (filling)
                    grid->entries[--*start] = i;
                else
                    ++*start;
            }
    }
}

bool lp_terrain_grid_build(lp_terrain_grid *grid, const vec3 *corners, int32_t triangle_count,
                           lp_arena *arena)
{
    *grid = (lp_terrain_grid){corners, triangle_count, .low = corners[0], .high = corners[0]};
    for (size_t i = 0; i < (size_t)triangle_count * 3; i++) {
        grid->low = v3_min(grid->low, corners[i]);
        grid->high = v3_max(grid->high, corners[i]);
    }
    /* Many long triangles would fill a fine grid with entries in quadratic number. */
    grid->side = mini((int32_t)sqrtf((float)triangle_count), MOST_SIDE);
    while (count_entries(grid) > (int64_t)triangle_count * MOST_ENTRIES_PER_TRIANGLE)
        grid->side /= 2;
    const int32_t cell_count = grid->side * grid->side;
    grid->starts = LP_NEW(arena, int64_t, cell_count + 1);
    grid->entries = LP_NEW(arena, int32_t, count_entries(grid));
    if (!grid->starts || !grid->entries)
        return false;
    file_triangles(grid, false);
    for (int32_t i = 1; i <= cell_count; i++)
        grid->starts[i] += grid->starts[i - 1];
    file_triangles(grid, true);
    return true;
}

static bool triangle_height(const vec3 p[3], double x, double z, double *height)
{
    const double bx = (double)p[1].x - p[0].x, bz = (double)p[1].z - p[0].z;
    const double cx = (double)p[2].x - p[0].x, cz = (double)p[2].z - p[0].z;
    const double area = bx * cz - bz * cx;
    if (area == 0)
        return false;
    const double b = ((x - p[0].x) * cz - (z - p[0].z) * cx) / area;
    const double c = ((z - p[0].z) * bx - (x - p[0].x) * bz) / area;
    *height = p[0].y + b * ((double)p[1].y - p[0].y) + c * ((double)p[2].y - p[0].y);
    return b >= -edge_slack && c >= -edge_slack && b + c <= 1 + edge_slack;
}

static bool is_better(double candidate, double best, double y)
{
    return best <= y ? candidate <= y && candidate > best : candidate < best;
}

bool lp_terrain_grid_height(const lp_terrain_grid *grid, double x, double y, double z,
                            double *height, vec3 *normal)
{
    const int32_t cell = cell_along(grid, z, grid->low.z, grid->high.z) * grid->side +
                         cell_along(grid, x, grid->low.x, grid->high.x);
    const vec3 *best = NULL;
    for (int64_t i = grid->starts[cell]; i < grid->starts[cell + 1]; i++) {
        const vec3 *const p = grid->corners + (size_t)grid->entries[i] * 3;
        double candidate;
        if (triangle_height(p, x, z, &candidate) && (!best || is_better(candidate, *height, y))) {
            best = p;
            *height = candidate;
        }
    }
    if (!best)
        return false;
    const vec3 across = v3_cross(v3_sub(best[1], best[0]), v3_sub(best[2], best[0]));
    *normal = v3_unit_or(v3_scale(across, across.y < 0 ? -1.0f : 1.0f), v3(0, 1, 0));
    return true;
}
