/* A level of detail: the plan by which a crowd's kernel goes from local poses to palettes. */
#ifndef LP_DETAIL_H
#define LP_DETAIL_H

#include "anim/layout.h"

/* Steps go depth first, so only one model matrix for each depth need be kept. */
typedef struct lp_step {
    int32_t joint, depth;
    int32_t binding_count;
    lope_vec3 translation, scale; /* At rest. */
} lp_step;

/* The step's model matrix times this goes to `slot_count` slots. A joint that is left out adds its
 * rest transform to its inverse bind, which mostly makes that the same as its parent's. */
typedef struct lp_binding {
    lope_matrix matrix;
    int32_t slot_count;
} lp_binding;

typedef struct lp_detail {
    lp_step *steps;
    lp_binding *bindings; /* The steps' lists, end to end. */
    ptrdiff_t *slots;     /* The bindings' lists, as matrix offsets. */
    uint8_t *skipped;     /* Per block: EVERY_PART if no step reads it, or else 0. */
    int32_t step_count, block_count, depth_count;
} lp_detail;

/* One matrix for each of up to BLOCK_WIDTH characters. */
typedef struct lp_matrix_rows {
    lp_row elements[12];
} lp_matrix_rows;

/* `moved` may be NULL, for every joint. Check the arena for failure afterwards. */
void lp_detail_plan(lp_detail *detail, const lope_skin *skin, const lope_mask *moved,
                    lp_arena *arena);

#endif
