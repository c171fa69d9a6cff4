/* The bulk work. The files in kernels/ are compiled once for each instruction set.
 * Callers have checked every argument. */
#ifndef LP_KERNELS_H
#define LP_KERNELS_H

#include "anim/layout.h"

typedef struct lp_kernels {
    const char *name;
    /* Interpolates from `frame` to the next by `t`. */
    void (*sample)(const lp_frames *frames, int32_t frame, float t, lope_pose *out);
    void (*blend)(const lope_layer *layers, int32_t count, lope_pose *out);
    void (*to_model)(const lope_pose *pose, lope_matrix *model);
    void (*palette)(const lope_skin *skin, const lope_matrix *model, lope_matrix *palette);
    void (*deform)(const lope_mesh *mesh, const lope_deform_def *job);
} lp_kernels;

extern const lp_kernels lp_kernels_portable;
extern const lp_kernels lp_kernels_avx2;

const lp_kernels *lp_kernels_choose(lope_isa isa);

#endif
