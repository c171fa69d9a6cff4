#include "io/builtin/drape.h"

#include "base/quaternion.h"

#define LARGEST_QUAD 0.15f /* Metres. */
#define EDGE_SLACK 1e-4f   /* So that no ray slips between two triangles. */
#define HEM_ANGLE 4.0f

typedef struct ray {
    vec3 origin, way;
} ray;

typedef struct hit {
    float distance;
    int32_t corners[3];
    float shares[3];
} hit;

lp_form lp_form_make(lp_cage *cage)
{
    return (lp_form){cage, lp_cage_normals(cage), cage->quad_count};
}

/* Keeps the triangle if the ray leaves the body through it, sooner than through any so far. */
static void try_triangle(const lp_cage *cage, ray line, int32_t a, int32_t b, int32_t c, hit *best)
{
    const vec3 corner = cage->vertices[a].position, offset = v3_sub(line.origin, corner);
    const vec3 first = v3_sub(cage->vertices[b].position, corner);
    const vec3 second = v3_sub(cage->vertices[c].position, corner);
    const vec3 normal = v3_cross(first, second), across = v3_cross(line.way, offset);
    const float facing = v3_dot(normal, line.way);
    if (facing <= 0)
        return;
    const float u = v3_dot(across, second) / facing, v = -v3_dot(across, first) / facing;
    const float distance = -v3_dot(normal, offset) / facing;
    if (minf(minf(u, v), 1 - u - v) >= -EDGE_SLACK && distance > 0 && distance < best->distance)
        *best = (hit){distance, {a, b, c}, {1 - u - v, u, v}};
}

static hit cast(const lp_form *form, ray line)
{
    const lp_cage *cage = form->cage;
    hit best = {.distance = INFINITY};
    for (int32_t i = 0; i < form->quad_count; i++) {
        const int32_t *c = cage->quads[i].corners;
        const vec3 aside = v3_cross(v3_sub(cage->vertices[c[0]].position, line.origin), line.way);
        if (v3_dot(aside, aside) > squared(LARGEST_QUAD) || cage->quads[i].material != 0)
            continue;
        try_triangle(cage, line, c[0], c[1], c[2], &best);
        try_triangle(cage, line, c[0], c[2], c[3], &best);
    }
    return best;
}

lp_knot lp_form_knot(const lp_form *form, const lp_hull_frame *axis, lp_drape_point bearing,
                     float lift)
{
    lp_knot knot = {0};
    if (form->cage->arena->failed)
        return knot;
    const sine_cosine out = sin_cos(bearing.angle * PER_DEGREE);
    const vec3 way = quat_rotate(quat_about_x(axis->pitch * PER_DEGREE), v3(out.sin, out.cos, 0));
    const hit found = cast(form, (ray){lp_frame_point(axis, v3(0, 0, bearing.along)), way});
    for (int32_t k = 0; k < 3; k++) {
        lp_cage_accumulate(&knot.vertex, &form->cage->vertices[found.corners[k]], found.shares[k]);
        knot.normal = v3_madd(knot.normal, form->normals[found.corners[k]], found.shares[k]);
    }
    knot.normal = v3_unit_or(knot.normal, way);
    knot.vertex.position = v3_madd(knot.vertex.position, knot.normal, lift * MILLIMETRE);
    return knot;
}

/* Covers the newest `count` rings of vertices, and their ends. The rim of the first two and last
 * two rings and sides is a hem. */
static void cover(lp_cage *cage, int32_t count, int32_t sides, int32_t material, int32_t hem)
{
    const int32_t first = cage->vertex_count - count * sides, last = cage->vertex_count - sides;
    for (int32_t ring = first; ring < last; ring += sides)
        for (int32_t i = 0; i < sides; i++) {
            const int32_t a = ring + i, b = ring + (i + 1) % sides;
            const bool inner = ring > first && ring < last - sides && i > 1 && i < sides - 3;
            lp_cage_add_quad(cage, (lp_quad){{a, a + sides, b + sides, b}, inner ? material : hem});
        }
    for (int32_t i = 0, k = sides - 1; i + 1 < k - 1; i++, k--) {
        lp_cage_add_quad(cage,
                         (lp_quad){{first + i, first + i + 1, first + k - 1, first + k}, hem});
        lp_cage_add_quad(cage, (lp_quad){{last + k, last + k - 1, last + i + 1, last + i}, hem});
    }
}

static void add_ring(lp_cage *cage, const lp_knot *knot, vec3 ahead, int32_t sides)
{
    const vec3 across = v3_unit_or(v3_cross(knot->normal, ahead), v3_perpendicular(ahead));
    const vec3 out = v3_cross(ahead, across);
    for (int32_t i = 0; i < sides; i++) {
        const sine_cosine way = sin_cos(LP_TAU * ((float)i + 0.5f) / (float)sides);
        const float size = MILLIMETRE / cosine(LP_TAU / (float)(2 * sides));
        lp_cage_vertex vertex = knot->vertex;
        vertex.position = v3_madd(vertex.position, across, way.sin * size * knot->width);
        vertex.position = v3_madd(vertex.position, out, way.cos * size * knot->thickness);
        lp_cage_add_vertex(cage, &vertex);
    }
}

void lp_drape_strand(lp_cage *cage, const lp_knot *knots, int32_t count, int32_t sides,
                     int32_t material)
{
    for (int32_t i = 0; i < count; i++) {
        const vec3 ahead = v3_sub(knots[mini(i + 1, count - 1)].vertex.position,
                                  knots[maxi(i - 1, 0)].vertex.position);
        add_ring(cage, &knots[i], v3_unit_or(ahead, v3(0, 0, 1)), sides);
    }
    cover(cage, count, sides, material, material);
}

/* The two outermost columns are the pad's edge, which turns down into the skin. */
static lp_cage_vertex pad_vertex(const lp_form *form, const lp_hull_frame *axis,
                                 const lp_pad_row *row, int32_t column, int32_t columns)
{
    const int32_t from_edge = mini(column, columns - 1 - column);
    const float aside = clampf((float)(2 * column - columns + 1) / (float)(columns - 5), -1, 1);
    /* Closer together at the top, where the withers are sharp. */
    const float spread = aside * (0.6f + 0.4f * fabsf(aside));
    const float angle = spread * (row->reach - (from_edge < 2 ? 0 : HEM_ANGLE));
    lp_knot knot =
        lp_form_knot(form, axis, (lp_drape_point){row->along, angle}, from_edge ? row->lift : -2);
    knot.vertex.position.y += row->crown * MILLIMETRE * complement(angle / row->reach);
    return knot.vertex;
}

void lp_drape_pad(const lp_form *form, const lp_hull_frame *axis, const lp_pad *pad)
{
    for (int32_t row = 0; row < pad->row_count; row++)
        for (int32_t column = 0; column < pad->columns; column++) {
            const lp_cage_vertex vertex =
                pad_vertex(form, axis, &pad->rows[row], column, pad->columns);
            lp_cage_add_vertex(form->cage, &vertex);
        }
    cover(form->cage, pad->row_count, pad->columns, pad->material, pad->hem_material);
}
