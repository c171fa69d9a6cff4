/* Unity's primitives, which no file holds. Sizes are Unity's; the vertices are our own. */
#include <string.h>

#include "base/trig.h"
#include "base/vector.h"
#include "io/unity/mesh.h"

enum {
    SIDES = 24,  /* Around a round shape. */
    QUARTER = 6, /* Bands from a pole to the equator. */
    MOST_VERTICES = (SIDES + 1) * (2 * QUARTER + 2),
};

typedef struct maker {
    lp_unity_mesh *mesh;
    uint32_t *indices;
    int32_t index_count;
} maker;

static void add_vertex(const maker *m, vec3 position, vec3 normal, float u, float v)
{
    const lp_unity_attribute *const channels = m->mesh->channels;
    const ptrdiff_t index = m->mesh->vertex_count++;
    memcpy(channels[CHANNEL_POSITION].values + 3 * index, &position, sizeof position);
    memcpy(channels[CHANNEL_NORMAL].values + 3 * index, &normal, sizeof normal);
    memcpy(channels[CHANNEL_UV].values + 2 * index, (float[]){u, v}, 2 * sizeof(float));
}

/* Those at a pole have no area. */
static void add_triangle(maker *m, int32_t a, int32_t b, int32_t c)
{
    const vec3 *const positions = (const vec3 *)m->mesh->channels[CHANNEL_POSITION].values;
    if (v3_is_zero(
            v3_cross(v3_sub(positions[b], positions[a]), v3_sub(positions[c], positions[a]))))
        return;
    m->indices[m->index_count++] = (uint32_t)a;
    m->indices[m->index_count++] = (uint32_t)b;
    m->indices[m->index_count++] = (uint32_t)c;
}

/* Joins the last row of vertices to the one below it. Seen from the front, rows run rightwards. */
static void join_rows(maker *m, int32_t cells)
{
    const int32_t upper = m->mesh->vertex_count - cells - 1, lower = upper - cells - 1;
    for (int32_t i = 0; i < cells; i++) {
        add_triangle(m, lower + i, upper + i, upper + i + 1);
        add_triangle(m, lower + i, upper + i + 1, lower + i + 1);
    }
}

/* A square of cells that are one unit wide, `height` along its normal. */
static void add_square(maker *m, vec3 normal, vec3 up, float height, int32_t cells)
{
    const vec3 right = v3_cross(normal, up);
    const float size = (float)cells;
    for (int32_t row = 0; row <= cells; row++) {
        const vec3 middle = v3_add(v3_scale(normal, height), v3_scale(up, (float)row - size / 2));
        for (int32_t i = 0; i <= cells; i++)
            add_vertex(m, v3_add(middle, v3_scale(right, (float)i - size / 2)), normal,
                       (float)i / size, (float)row / size);
        if (row > 0)
            join_rows(m, cells);
    }
}

/* `slope` has the normal's parts upwards and outwards. The shape reaches `top` either way. */
static void add_ring(maker *m, float radius, float y, sine_cosine slope, float top, bool joined)
{
    for (int32_t i = 0; i <= SIDES; i++) {
        const sine_cosine turn = sin_cos(2 * LP_PI * (float)(i % SIDES) / SIDES);
        add_vertex(m, v3(radius * turn.cos, y, radius * turn.sin),
                   v3(slope.cos * turn.cos, slope.sin, slope.cos * turn.sin), (float)i / SIDES,
                   (y / top + 1) / 2);
    }
    if (joined)
        join_rows(m, SIDES);
}

/* Two half spheres, each `offset` from the middle. */
static void add_rounded(maker *m, float offset)
{
    for (int32_t side = -1; side <= 1; side += 2) {
        const int32_t first = side < 0 ? -QUARTER : offset == 0;
        for (int32_t band = first; band <= (side < 0 ? 0 : QUARTER); band++) {
            const sine_cosine slope = sin_cos(LP_PI / 2 * (float)band / QUARTER);
            add_ring(m, band * side == QUARTER ? 0 : slope.cos / 2,
                     slope.sin / 2 + (float)side * offset, slope, offset + 0.5f, band > -QUARTER);
        }
    }
}

static void make_cube(maker *m)
{
    for (int32_t side = -1; side <= 1; side += 2) {
        const float sign = (float)side;
        add_square(m, v3(sign, 0, 0), v3(0, 1, 0), 0.5f, 1);
        add_square(m, v3(0, sign, 0), v3(0, 0, -sign), 0.5f, 1);
        add_square(m, v3(0, 0, sign), v3(0, 1, 0), 0.5f, 1);
    }
}

static void make_cylinder(maker *m)
{
    const sine_cosine down = {-1, 0}, out = {0, 1}, up = {1, 0};
    add_ring(m, 0, -1, down, 1, false);
    add_ring(m, 0.5f, -1, down, 1, true);
    add_ring(m, 0.5f, -1, out, 1, false);
    add_ring(m, 0.5f, 1, out, 1, true);
    add_ring(m, 0.5f, 1, up, 1, false);
    add_ring(m, 0, 1, up, 1, true);
}

static void make_sphere(maker *m)
{
    add_rounded(m, 0);
}

static void make_capsule(maker *m)
{
    add_rounded(m, 0.5f);
}

static void make_plane(maker *m)
{
    add_square(m, v3(0, 1, 0), v3(0, 0, -1), 0, 10);
}

static void make_quad(maker *m)
{
    add_square(m, v3(0, 0, -1), v3(0, 1, 0), 0, 1);
}

typedef struct primitive {
    int64_t id;
    const char *name;
    void (*make)(maker *m);
} primitive;

static const primitive primitives[UNITY_PRIMITIVE_COUNT] = {
    {10202, "Cube", make_cube},     {10206, "Cylinder", make_cylinder},
    {10207, "Sphere", make_sphere}, {10208, "Capsule", make_capsule},
    {10209, "Plane", make_plane},   {10210, "Quad", make_quad}};

static lp_unity_mesh *make_mesh(const lp_unity_object *user, const primitive *shape)
{
    maker m = {LP_UNITY_NEW(user->store, lp_unity_mesh, 1),
               LP_UNITY_NEW(user->store, uint32_t, (int64_t)6 * MOST_VERTICES), 0};
    lp_unity_submesh *const submesh = LP_UNITY_NEW(user->store, lp_unity_submesh, 1);
    if (!m.mesh || !m.indices || !submesh)
        return NULL;
    *m.mesh = (lp_unity_mesh){.object = user,
                              .name = shape->name,
                              .vertex_count = MOST_VERTICES,
                              .submeshes = submesh,
                              .submesh_count = 1};
    if (!lp_unity_add_channel(m.mesh, CHANNEL_POSITION, 3) ||
        !lp_unity_add_channel(m.mesh, CHANNEL_NORMAL, 3) ||
        !lp_unity_add_channel(m.mesh, CHANNEL_UV, 2))
        return NULL;
    m.mesh->vertex_count = 0;
    shape->make(&m);
    *submesh = (lp_unity_submesh){m.indices, m.index_count, TOPOLOGY_TRIANGLES};
    return m.mesh;
}

lp_unity_mesh *lp_unity_built_in_mesh(lp_unity_value reference)
{
    const int64_t id = lp_unity_is_built_in(reference) ? lp_unity_id_of(reference) : 0;
    for (int32_t i = 0; i < UNITY_PRIMITIVE_COUNT; i++) {
        if (primitives[i].id != id)
            continue;
        lp_unity_mesh **const made = &reference.object->store->built_in_meshes[i];
        return *made ? *made : (*made = make_mesh(reference.object, &primitives[i]));
    }
    return NULL;
}
