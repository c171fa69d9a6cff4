#include "io/terrain.h"
#include "io/confine.h"

#include <stdlib.h>

#include "base/number.h"
#include "base/vector.h"
#include "io/posed.h"
#include "io/system/system.h"
#include "io/terrain_grid.h"

static const double steepest_degrees = 80, shortest_run = 0.01, largest_step = 100;

struct lp_terrain {
    lp_arena arena;
    lp_terrain_shape shape;
    double level;
    double gradient; /* Of a plane, ahead. */
    double rise;     /* Of stairs. */
    vec3 normal;
    lp_terrain_grid grid;
};

/* What follows "word:", "" for the word alone, and NULL for any other spec. */
static const char *after_word(const char *spec, const char *word)
{
    const size_t length = strlen(word);
    if (strncmp(spec, word, length) != 0)
        return NULL;
    return spec[length] == ':' ? spec + length + 1 : spec[length] ? NULL : "";
}

static lope_status make_slope(lp_terrain *terrain, const char *spec, const char *numbers,
                              lope_error *error)
{
    double degrees;
    if (!lp_number_parse_list(numbers, &degrees, 1) || fabs(degrees) > steepest_degrees)
        return LP_BAD_ARGUMENT(error,
                               "ground '%s': write slope:DEG, from -%g to %g, as in slope:15%s",
                               spec, steepest_degrees, steepest_degrees, lp_number_advice(numbers));
    const sine_cosine angle = sin_cos((float)degrees * LP_DEGREE);
    terrain->gradient = (double)angle.sin / angle.cos;
    terrain->normal = v3_madd(v3(0, angle.cos, 0), terrain->shape.forward, -angle.sin);
    return LOPE_OK;
}

static lope_status make_stairs(lp_terrain *terrain, const lp_terrain_def *def, const char *numbers,
                               lope_error *error)
{
    double step[2];
    if (!lp_number_parse_list(numbers, step, 2) || fabs(step[0]) > largest_step ||
        step[1] < shortest_run || step[1] > largest_step)
        return LP_BAD_ARGUMENT(error,
                               "ground '%s': write stairs:RISE,RUN in metres, as in "
                               "stairs:0.17,0.28; neither may pass %g, and RUN is at least %g%s",
                               def->spec, largest_step, shortest_run,
                               strchr(numbers, '.') ? "" : lp_number_advice(numbers));
    terrain->shape.kind = TERRAIN_STAIRS;
    terrain->shape.first_step = 1.0 / def->unit;
    terrain->shape.run = step[1] / def->unit;
    terrain->rise = step[0] / def->unit;
    return LOPE_OK;
}

static lope_status take_triangles(lp_terrain *terrain, const lp_posed *posed, const char *path,
                                  lope_error *error)
{
    int64_t count = 0;
    for (int32_t i = 0; i < posed->surface_count; i++)
        count += posed->surfaces[i].primitive->triangle_count;
    if (count == 0)
        return LP_BAD_DATA(error, "%s: there are no triangles to stand on", path);
    vec3 *next = count <= INT32_MAX / 3 ? LP_NEW(&terrain->arena, vec3, count * 3) : NULL;
    if (!next)
        return LP_NO_MEMORY(error);
    terrain->shape.kind = TERRAIN_MESH;
    terrain->shape.corners = next;
    terrain->shape.triangle_count = (int32_t)count;
    for (int32_t i = 0; i < posed->surface_count; i++) {
        const lp_posed_surface *const surface = &posed->surfaces[i];
        for (int32_t k = 0; k < surface->primitive->triangle_count * 3; k++)
            *next++ = surface->positions[surface->primitive->triangles[k]];
    }
    return lp_terrain_grid_build(&terrain->grid, terrain->shape.corners, (int32_t)count,
                                 &terrain->arena)
               ? LOPE_OK
               : LP_NO_MEMORY(error);
}

/* A bare word that names no file is more likely a mistyped ground than a missing model. */
static bool is_mistyped(const char *spec)
{
    const bool bare = !strpbrk(spec, "./") || strchr(spec, ':');
    return bare && !after_word(spec, "builtin") && lp_system_facts(spec).kind == LP_FILE_ABSENT;
}

static lope_status load_mesh(lp_terrain *terrain, const char *path, const lp_limits *limits,
                             lope_error *error)
{
    lope_load_def load;
    lope_load_def_init(&load, sizeof load);
    if (limits)
        lp_limits_store(limits, &load);
    lope_asset *asset;
    LP_TRY(lope_asset_load_file(path, &load, &asset, error));
    lp_posed *posed;
    lope_status status = lp_posed_create(asset, &posed, error);
    if (status == LOPE_OK)
        status = take_triangles(terrain, posed, path, error);
    lp_posed_destroy(posed);
    lope_asset_destroy(asset);
    return status;
}

static lope_status build(lp_terrain *terrain, const lp_terrain_def *def, lope_error *error)
{
    terrain->shape.forward = v3_unit(v3_flat(def->forward));
    terrain->level = def->level;
    terrain->normal = v3(0, 1, 0);
    if (!v3_finite(def->forward) || v3_is_zero(terrain->shape.forward) || !isfinite(def->level) ||
        !isfinite(def->unit) || def->unit <= 0)
        return LP_BAD_ARGUMENT(error, "a ground needs a level forward direction, a finite level "
                                      "and a unit above 0");
    if (!def->spec || strcmp(def->spec, "flat") == 0)
        return LOPE_OK;
    const char *const slope = after_word(def->spec, "slope");
    const char *const stairs = after_word(def->spec, "stairs");
    if (slope)
        return make_slope(terrain, def->spec, slope, error);
    if (stairs)
        return make_stairs(terrain, def, stairs, error);
    if (is_mistyped(def->spec))
        return LP_BAD_ARGUMENT(
            error, "ground '%s': write flat, slope:DEG, stairs:RISE,RUN or a model file's path",
            def->spec);
    return load_mesh(terrain, def->spec, def->limits, error);
}

lope_status lp_terrain_check_recorded(const char *spec, const char *model, lope_error *error)
{
    if (!spec || strcmp(spec, "flat") == 0 || after_word(spec, "slope") ||
        after_word(spec, "stairs") || strncmp(spec, "builtin:", strlen("builtin:")) == 0)
        return LOPE_OK;
    /* On Windows, even to look for a path that begins so is to call another computer. */
    const bool remote = strspn(spec, "/\\") > 1;
    if (remote || !lp_path_is_beside(spec, model))
        return LP_FAIL(error, LOPE_ERROR_FILE,
                       "%.400s is not a file in or below the model's folder", spec);
    if (lp_file_is_special(spec)) /* A pipe or terminal would never end. */
        return LP_FAIL(error, LOPE_ERROR_FILE, "%.400s is not a plain file", spec);
    return LOPE_OK;
}

lope_status lp_terrain_create(const lp_terrain_def *def, lp_terrain **terrain, lope_error *error)
{
    lp_terrain *const made = lp_owner_create(NULL, sizeof *made);
    const lope_status status = made ? build(made, def, error) : LP_NO_MEMORY(error);
    *terrain = lp_owner_keep(made, status);
    return status;
}

void lp_terrain_destroy(lp_terrain *terrain)
{
    lp_owner_destroy(terrain);
}

bool lp_terrain_height(const lp_terrain *terrain, double x, double y, double z, double *height,
                       vec3 *normal)
{
    vec3 unwanted;
    normal = normal ? normal : &unwanted;
    const lp_terrain_shape *const shape = &terrain->shape;
    if (!isfinite(x) || !isfinite(z))
        return false;
    if (shape->kind == TERRAIN_MESH)
        return lp_terrain_grid_height(&terrain->grid, x, y, z, height, normal);
    const double ahead = x * shape->forward.x + z * shape->forward.z;
    *height = terrain->level + ahead * terrain->gradient;
    if (shape->kind == TERRAIN_STAIRS && ahead >= shape->first_step)
        *height += terrain->rise * (floor((ahead - shape->first_step) / shape->run) + 1);
    *normal = terrain->normal;
    return true;
}

const lp_terrain_shape *lp_terrain_describe(const lp_terrain *terrain)
{
    return &terrain->shape;
}
