#include "render/ground.h"

#include "render/shaders.h"

enum {
    MOST_PIECES = 256,
    PIECE_CORNERS = 24
};

static const float half_ramp = 0.8f; /* Of its width, in stage units. */

/* A band of ground that runs ahead. */
typedef struct strip {
    const lp_terrain *terrain;
    vec3 forward, left;
    float sides[2]; /* To the left of the origin. */
    float bottom;
    vec3 corners[MOST_PIECES * PIECE_CORNERS];
    float colours[MOST_PIECES * PIECE_CORNERS][4];
    int32_t count;
    float shade; /* Of what is being added. */
} strip;

void lp_ground_init(lp_ground *ground, const lp_terrain *terrain)
{
    const lp_terrain_shape *const shape = lp_terrain_describe(terrain);
    *ground = (lp_ground){.terrain = terrain};
    lp_batch_set(&ground->batch, ATTRIBUTE_POSITION, shape->corners, shape->triangle_count * 3);
}

void lp_ground_release(lp_ground *ground)
{
    lp_batch_release(&ground->batch);
}

static float height_ahead(const strip *band, double ahead)
{
    double height = 0;
    lp_terrain_height(band->terrain, ahead * band->forward.x, 0, ahead * band->forward.z, &height,
                      NULL);
    return (float)height;
}

static vec3 point_at(const strip *band, double ahead, int32_t side, float height)
{
    return v3_madd(v3_madd(v3(0, height, 0), band->forward, (float)ahead), band->left,
                   band->sides[side]);
}

static void add_quad(strip *band, vec3 a, vec3 b, vec3 c, vec3 d)
{
    const vec3 corners[] = {a, b, c, a, c, d};
    const float colour[4] = {band->shade, band->shade, band->shade, 1};
    for (int32_t i = 0; i < LP_COUNT(corners); i++) {
        memcpy(band->colours[band->count], colour, sizeof colour);
        band->corners[band->count++] = corners[i];
    }
}

static void add_top(strip *band, double from, float from_height, double to, float to_height)
{
    add_quad(band, point_at(band, from, 0, from_height), point_at(band, to, 0, to_height),
             point_at(band, to, 1, to_height), point_at(band, from, 1, from_height));
}

/* A top with a wall down each side, whose edge shows the profile from a low camera. */
static void add_block(strip *band, double from, float from_height, double to, float to_height)
{
    add_top(band, from, from_height, to, to_height);
    for (int32_t side = 0; side < 2; side++)
        add_quad(band, point_at(band, from, side, from_height), point_at(band, to, side, to_height),
                 point_at(band, to, side, minf(band->bottom, to_height)),
                 point_at(band, from, side, minf(band->bottom, from_height)));
}

static void add_stairs(strip *band, const lp_terrain_shape *shape, double from, double to)
{
    /* Steps too fine to draw are drawn several at a time. */
    const double run = shape->run * ceil((to - from) / shape->run / (MOST_PIECES - 2));
    const double first = fmax(floor((from - shape->first_step) / run) + 1, 0);
    for (int32_t i = 0; i < MOST_PIECES && from < to; i++) {
        const double edge = fmin(shape->first_step + (first + i) * run, to);
        const float height = height_ahead(band, (from + edge) / 2);
        /* Seen from above, treads of one shade would merge. */
        band->shade = fmod(first + i, 2) < 1 ? 1 : 0.86f;
        add_block(band, from, height, edge, height);
        add_top(band, edge, height, edge, height_ahead(band, edge + run / 2));
        from = edge;
    }
}

static void lay_strip(lp_ground *ground, const lp_camera *camera, vec3 left)
{
    const lp_terrain_shape *const shape = lp_terrain_describe(ground->terrain);
    const float far = LP_GROUND_REACH * camera->radius, aside = v3_dot(camera->focus, left);
    const double from = v3_dot(camera->focus, shape->forward) - far, to = from + 2 * far;
    strip band = {ground->terrain, shape->forward, left, .bottom = camera->focus.y - far,
                  .shade = 1};
    const float start = height_ahead(&band, from), end = height_ahead(&band, to);
    const bool level = shape->kind == TERRAIN_PLANE && start == end;
    const float half_width = level ? far : half_ramp * camera->radius;
    band.sides[0] = aside - half_width;
    band.sides[1] = aside + half_width;
    if (shape->kind == TERRAIN_STAIRS)
        add_stairs(&band, shape, from, to);
    else
        add_block(&band, from, start, to, end);
    lp_batch_set(&ground->batch, ATTRIBUTE_POSITION, band.corners, band.count);
    lp_batch_set(&ground->batch, ATTRIBUTE_COLOUR, band.colours, band.count);
}

void lp_ground_draw(lp_ground *ground, const lp_camera *camera, lp_ground_grid grid, GLuint program)
{
    const lp_terrain_shape *const shape = lp_terrain_describe(ground->terrain);
    const vec3 left = v3_cross(v3(0, 1, 0), shape->forward);
    if (shape->kind != TERRAIN_MESH)
        lay_strip(ground, camera, left);
    const vec3 centre = v3_add(camera->focus, grid.shift);
    lp_shader_float(program, "reach", LP_GROUND_REACH);
    lp_shader_vec3(program, "grid_ahead", v3_scale(shape->forward, camera->radius / grid.cell));
    lp_shader_vec3(program, "grid_across", v3_scale(left, camera->radius / grid.cell));
    lp_shader_vec3(program, "grid_offset",
                   v3(fraction(v3_dot(centre, shape->forward) / grid.cell),
                      fraction(v3_dot(centre, left) / grid.cell), 0));
    lp_batch_draw(&ground->batch, 1);
}

float lp_grid_cell(float size)
{
    const float wanted = size / 4, decade = powf(10, floorf(log10f(wanted)));
    const float digit = wanted / decade;
    return decade * (digit < 1.5f ? 1.0f : digit < 3.3f ? 2.0f : digit < 7.5f ? 5.0f : 10.0f);
}
