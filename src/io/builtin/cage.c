#include "io/builtin/cage.h"

#include <string.h>

#define WELD_DISTANCE 1e-5f

/* Returns an array with room for one more item, unless the arena has failed. */
static void *grow(lp_arena *arena, void *items, int32_t count, int32_t *capacity, size_t size)
{
    if (count < *capacity)
        return items;
    const int32_t wanted = maxi(256, 2 * count);
    void *larger = lp_arena_array(arena, wanted, size);
    if (!larger)
        return items;
    *capacity = wanted;
    return count ? memcpy(larger, items, (size_t)count * size) : larger;
}

int32_t lp_cage_add_vertex(lp_cage *cage, const lp_cage_vertex *vertex)
{
    cage->vertices = grow(cage->arena, cage->vertices, cage->vertex_count, &cage->vertex_capacity,
                          sizeof *vertex);
    if (cage->arena->failed)
        return LOPE_NONE;
    cage->vertices[cage->vertex_count] = *vertex;
    return cage->vertex_count++;
}

void lp_cage_add_quad(lp_cage *cage, lp_quad quad)
{
    cage->quads =
        grow(cage->arena, cage->quads, cage->quad_count, &cage->quad_capacity, sizeof quad);
    if (!cage->arena->failed)
        cage->quads[cage->quad_count++] = quad;
}

void lp_cage_cut(lp_cage *cage, int32_t vertex)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < cage->quad_count; i++) {
        const int32_t *c = cage->quads[i].corners;
        if (c[0] != vertex && c[1] != vertex && c[2] != vertex && c[3] != vertex)
            cage->quads[kept++] = cage->quads[i];
    }
    cage->quad_count = kept;
}

void lp_cage_accumulate(lp_cage_vertex *sum, const lp_cage_vertex *term, float factor)
{
    sum->position = v3_madd(sum->position, term->position, factor);
    sum->colour = v3_madd(sum->colour, term->colour, factor);
    for (int32_t j = 0; j < CAGE_MAX_JOINTS; j++)
        sum->weights[j] += term->weights[j] * factor;
}

static vec3 diagonal(const lp_cage *cage, const lp_quad *quad, int32_t corner)
{
    return v3_sub(cage->vertices[quad->corners[corner + 2]].position,
                  cage->vertices[quad->corners[corner]].position);
}

vec3 *lp_cage_normals(const lp_cage *cage)
{
    vec3 *normals = LP_NEW(cage->arena, vec3, cage->vertex_count);
    for (int32_t i = 0; normals && i < cage->quad_count; i++) {
        const lp_quad *quad = &cage->quads[i];
        const vec3 normal = v3_unit(v3_cross(diagonal(cage, quad, 0), diagonal(cage, quad, 1)));
        for (int32_t k = 0; k < 4; k++)
            normals[quad->corners[k]] = v3_add(normals[quad->corners[k]], normal);
    }
    for (int32_t i = 0; normals && i < cage->vertex_count; i++)
        normals[i] = v3_unit_or(normals[i], v3(0, 1, 0));
    return normals;
}

void lp_cage_hand_over(lp_cage_vertex *vertex, int32_t joint, float share)
{
    for (int32_t j = 0; j < CAGE_MAX_JOINTS; j++)
        vertex->weights[j] *= 1 - share;
    vertex->weights[joint] += share;
}

void lp_cage_paint(lp_cage *cage, vec3 centre, float radius, int32_t joint, float strength)
{
    for (int32_t i = 0; i < cage->vertex_count; i++) {
        lp_cage_vertex *vertex = &cage->vertices[i];
        const float share = strength * smoothstep(radius, 0, v3_distance(vertex->position, centre));
        lp_cage_hand_over(vertex, joint, share);
    }
}

typedef struct neighbours {
    float weights[CAGE_MAX_JOINTS];
    float count;
} neighbours;

static void sum_neighbours(const lp_cage *cage, neighbours *sums)
{
    memset(sums, 0, (size_t)cage->vertex_count * sizeof *sums);
    for (int32_t i = 0; i < 4 * cage->quad_count; i++) {
        const int32_t *corners = cage->quads[i / 4].corners;
        const float *weights = cage->vertices[corners[(i + 1) % 4]].weights;
        neighbours *sum = &sums[corners[i % 4]];
        for (int32_t j = 0; j < CAGE_MAX_JOINTS; j++)
            sum->weights[j] += weights[j];
        sum->count++;
    }
}

void lp_cage_blur_weights(lp_cage *cage, int32_t passes, float (*strength)(vec3 position))
{
    neighbours *sums = LP_NEW(cage->arena, neighbours, cage->vertex_count);
    for (int32_t pass = 0; sums && pass < passes; pass++) {
        sum_neighbours(cage, sums);
        for (int32_t i = 0; i < cage->vertex_count; i++) {
            lp_cage_vertex *vertex = &cage->vertices[i];
            /* Going all the way would let a chequered pattern last. */
            const float share = 0.8f * strength(vertex->position);
            for (int32_t j = 0; j < CAGE_MAX_JOINTS && share > 0 && sums[i].count > 0; j++)
                vertex->weights[j] =
                    lerpf(vertex->weights[j], sums[i].weights[j] / sums[i].count, share);
        }
    }
}

static void drop_right_half(lp_cage *cage)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < cage->quad_count; i++) {
        float x = 0;
        for (int32_t k = 0; k < 4; k++)
            x += cage->vertices[cage->quads[i].corners[k]].position.x;
        if (x > 0)
            cage->quads[kept++] = cage->quads[i];
    }
    cage->quad_count = kept;
}

/* A vertex on the seam is its own reflection, and shares its weights between the sides. */
static int32_t reflect(lp_cage *cage, int32_t index, const int32_t *twins, int32_t joint_count)
{
    lp_cage_vertex *source = &cage->vertices[index];
    lp_cage_vertex image = {.position = v3_mul(source->position, v3(-1, 1, 1)),
                            .colour = source->colour};
    for (int32_t j = 0; j < joint_count; j++)
        image.weights[twins[j]] = source->weights[j];
    if (fabsf(source->position.x) > WELD_DISTANCE)
        return lp_cage_add_vertex(cage, &image);
    source->position.x = 0;
    for (int32_t j = 0; j < joint_count; j++)
        source->weights[j] = (source->weights[j] + image.weights[j]) / 2;
    return index;
}

void lp_cage_mirror(lp_cage *cage, const int32_t *twins, int32_t joint_count)
{
    const int32_t vertex_count = cage->vertex_count;
    int32_t *images = LP_NEW(cage->arena, int32_t, vertex_count);
    if (cage->arena->failed)
        return;
    drop_right_half(cage);
    for (int32_t i = 0; i < vertex_count; i++)
        images[i] = reflect(cage, i, twins, joint_count);
    for (int32_t i = 0, count = cage->quad_count; i < count; i++) {
        const lp_quad quad = cage->quads[i];
        const int32_t *c = quad.corners;
        lp_cage_add_quad(cage, (lp_quad){{images[c[0]], images[c[3]], images[c[2]], images[c[1]]},
                                         quad.material});
    }
}

void lp_cage_stand(lp_cage *cage)
{
    for (int32_t i = 0; i < cage->vertex_count; i++)
        cage->vertices[i].position.y = maxf(cage->vertices[i].position.y, 0);
}
