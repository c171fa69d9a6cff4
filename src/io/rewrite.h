/* Changes the space that a document's data is expressed in. New values are gathered first and
 * stored at the end, so that they take the slots of the accessors that they replace. */
#ifndef LP_REWRITE_H
#define LP_REWRITE_H

#include "io/gltf/decode.h"
#include "io/gltf/storage.h"

typedef struct lp_rewriter {
    lp_reader reader;
    lp_usage before;
    struct lp_replacement **by_source; /* Per accessor, so that what was shared stays shared. */
    struct lp_reference *references, **last;
} lp_rewriter;

/* Turns, then multiplies, then shifts. */
typedef struct lp_similarity {
    lope_quat turn;
    double factor;
    lope_vec3 shift;
} lp_similarity;

typedef enum lp_quantity {
    QUANTITY_POINT,
    QUANTITY_OFFSET,    /* Takes no shift. */
    QUANTITY_DIRECTION, /* Stays unit length; a tangent's fourth number is left alone. */
    QUANTITY_ROTATION,
} lp_quantity;

/* A node's new local transform: its translation goes through `move`, its rotation through the
 * same turn, and its scale is multiplied by `scale`. */
typedef struct lp_node_change {
    lp_similarity move;
    double scale;
} lp_node_change;

static inline lp_similarity similarity_scaling(double factor)
{
    return (lp_similarity){{0, 0, 0, 1}, factor, {0, 0, 0}};
}

void lp_rewrite_begin(lp_rewriter *rewriter, lope_asset *asset, lope_error *error);
/* Does nothing if the attribute is left out. */
void lp_rewrite_attribute(lp_rewriter *rewriter, lp_field attributes, const char *name,
                          lp_quantity quantity, lp_similarity map);
void lp_rewrite_inverse_binds(lp_rewriter *rewriter, int32_t skin, const lope_matrix *matrices,
                              int32_t count);
/* At rest and in every animation. There is a change for each node of the asset's skeleton. */
void lp_rewrite_nodes(lp_rewriter *rewriter, const lp_node_change *changes);
/* Stores the new data and decodes the asset. */
lope_status lp_rewrite_end(lp_rewriter *rewriter);

#endif
