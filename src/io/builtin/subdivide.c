/* Catmull-Clark subdivision of a closed mesh of quads. */
#include "io/builtin/cage.h"

typedef struct edge {
    int32_t far_end;
    int32_t next; /* Another edge of the same near end, or 0. */
} edge;

/* The finer mesh's vertices are the old ones moved, then one for each quad, then for each edge. */
typedef struct refinement {
    const lp_cage *coarse;
    lp_cage fine;
    int32_t *valences;
    int32_t *first_edges; /* Per old vertex: its edges to higher vertices. */
    edge *edges;          /* Numbered as their vertices are. */
} refinement;

static int32_t edge_vertex(refinement *work, int32_t a, int32_t b)
{
    const int32_t near_end = mini(a, b), far_end = maxi(a, b);
    for (int32_t e = work->first_edges[near_end]; e; e = work->edges[e].next)
        if (work->edges[e].far_end == far_end)
            return e;
    const int32_t added = work->fine.vertex_count++;
    work->edges[added] = (edge){far_end, work->first_edges[near_end]};
    work->first_edges[near_end] = added;
    return added;
}

/* Splits a quad in four, and adds its share to the new vertices on its edges and corners. */
static void split_quad(refinement *work, int32_t index)
{
    const lp_quad *quad = &work->coarse->quads[index];
    const lp_cage_vertex *from = work->coarse->vertices;
    lp_cage_vertex *to = work->fine.vertices;
    const int32_t middle = work->coarse->vertex_count + index;
    int32_t sides[4];
    for (int32_t k = 0; k < 4; k++) {
        lp_cage_accumulate(&to[middle], &from[quad->corners[k]], 0.25f);
        sides[k] = edge_vertex(work, quad->corners[k], quad->corners[(k + 1) % 4]);
    }
    for (int32_t k = 0; k < 4; k++) {
        const int32_t corner = quad->corners[k], next = quad->corners[(k + 1) % 4];
        const float n = (float)work->valences[corner];
        lp_cage_accumulate(&to[sides[k]], &from[corner], 0.25f);
        lp_cage_accumulate(&to[sides[k]], &to[middle], 0.25f);
        lp_cage_accumulate(&to[corner], &from[corner], (n - 2) / (n * n));
        lp_cage_accumulate(&to[corner], &from[next], 1 / (n * n));
        lp_cage_accumulate(&to[corner], &to[middle], 1 / (n * n));
        work->fine.quads[4 * index + k] =
            (lp_quad){{corner, sides[k], middle, sides[(k + 3) % 4]}, quad->material};
    }
}

void lp_cage_subdivide(lp_cage *cage)
{
    lp_arena *arena = cage->arena;
    const int32_t quad_count = 4 * cage->quad_count;
    const int32_t room = cage->vertex_count + cage->quad_count + quad_count;
    refinement work = {
        .coarse = cage,
        .fine = {arena, LP_NEW(arena, lp_cage_vertex, room), LP_NEW(arena, lp_quad, quad_count),
                 cage->vertex_count + cage->quad_count, room, quad_count, quad_count},
        .valences = LP_NEW(arena, int32_t, cage->vertex_count),
        .first_edges = LP_NEW(arena, int32_t, cage->vertex_count),
        .edges = LP_NEW(arena, edge, room),
    };
    if (arena->failed)
        return;
    for (int32_t i = 0; i < quad_count; i++)
        work.valences[cage->quads[i / 4].corners[i % 4]]++;
    for (int32_t i = 0; i < cage->quad_count; i++)
        split_quad(&work, i);
    *cage = work.fine;
}
