/* Blend trees, flattened into the clips that they play. */
#ifndef LP_MACHINE_TREE_H
#define LP_MACHINE_TREE_H

#include "motion/machine/graph.h"

/* At a state's phase p, a leaf is at its own phase `direction * p + shift`. */
typedef struct lp_leaf {
    int32_t motion;
    float weight;
    float direction, shift;
    float stretch; /* Multiplies its length. */
    bool mirror;
} lp_leaf;

/* Writes every leaf that has weight, and returns how many. `leaves` holds the graph's most_leaves.
 * `motion` may be LOPE_NONE. */
int32_t lp_tree_leaves(const lope_graph *graph, int32_t motion, const double *values,
                       lp_leaf *leaves);
/* Seconds in a cycle: the weighted mean of the clips' lengths, or 1 if none has any. */
double lp_tree_length(const lope_graph *graph, const lp_leaf *leaves, int32_t count);

#endif
