/* A cage is a coarse, closed mesh of quads that subdivision turns into a smooth skinned surface.
 * It is symmetric about x = 0, so only its left (+X) half is built, and then mirrored. */
#ifndef LP_CAGE_H
#define LP_CAGE_H

#include "base/arena.h"
#include "base/vector.h"

#define CAGE_MAX_JOINTS 56

typedef struct lp_cage_vertex {
    vec3 position;
    vec3 colour; /* sRGB. Only painted materials show it. */
    float weights[CAGE_MAX_JOINTS];
} lp_cage_vertex;

typedef struct lp_quad {
    int32_t corners[4]; /* Counter-clockwise, seen from outside. */
    int32_t material;
} lp_quad;

/* Once its arena has failed, every function here does nothing: check that at the end. */
typedef struct lp_cage {
    lp_arena *arena;
    lp_cage_vertex *vertices;
    lp_quad *quads;
    int32_t vertex_count, vertex_capacity, quad_count, quad_capacity;
} lp_cage;

int32_t lp_cage_add_vertex(lp_cage *cage, const lp_cage_vertex *vertex);
void lp_cage_add_quad(lp_cage *cage, lp_quad quad);
/* Removes a vertex's quads, which leaves a hole. */
void lp_cage_cut(lp_cage *cage, int32_t vertex);

/* Adds a share of one vertex's position, colour and weights to another's. */
void lp_cage_accumulate(lp_cage_vertex *sum, const lp_cage_vertex *term, float factor);
/* One for each vertex, of unit length; NULL if the arena has failed. */
vec3 *lp_cage_normals(const lp_cage *cage);

/* Gives a joint `share` of a vertex, at the cost of the others. */
void lp_cage_hand_over(lp_cage_vertex *vertex, int32_t joint, float share);
/* Hands `strength` of the weight at `centre` to a joint, fading to none at `radius`. */
void lp_cage_paint(lp_cage *cage, vec3 centre, float radius, int32_t joint, float strength);

/* Evens out the weights of neighbours, so that skin slides rather than folds. `strength` gives 0
 * to 1 for each place. */
void lp_cage_blur_weights(lp_cage *cage, int32_t passes, float (*strength)(vec3 position));

/* Replaces the right half by the left's reflection. `twins` gives each joint's opposite. */
void lp_cage_mirror(lp_cage *cage, const int32_t *twins, int32_t joint_count);
/* One level of Catmull-Clark, on positions and weights alike. */
void lp_cage_subdivide(lp_cage *cage);
/* Lifts what lies under y = 0 onto it, which makes soles flat. */
void lp_cage_stand(lp_cage *cage);

#endif
