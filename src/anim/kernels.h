/* The bulk work. The files in kernels/ are compiled once for each instruction set.
 * Callers have checked every argument. */
#ifndef LP_KERNELS_H
#define LP_KERNELS_H

#include "anim/detail.h"

/* `t` of the way from a frame to the next. */
typedef struct lp_moment {
    const lp_frames *frames;
    int32_t frame;
    float t;
} lp_moment;

/* Where a crowd's kernel writes. It asks the cache for what lies `fetch_ahead` bytes further on. */
typedef struct lp_palettes {
    lope_matrix *lane[BLOCK_WIDTH];
    size_t fetch_ahead;
} lp_palettes;

typedef struct lp_kernels {
    const char *name;
    int32_t lane_count;
    /* These three need not write the parts flagged in `skipped`; see block_is_skipped. */
    void (*sample)(const lp_moment *moment, const uint8_t *skipped, lope_pose *out);
    void (*sample_mix)(const lp_moment moments[2], float share, const uint8_t *skipped,
                       lope_pose *out);
    void (*blend)(const lope_layer *layers, int32_t count, const uint8_t *skipped, lope_pose *out);
    void (*to_model)(const lope_pose *pose, lope_matrix *model);
    void (*palette)(const lope_skin *skin, const lope_matrix *model, lope_matrix *palette);
    void (*to_palette)(const lope_pose *pose, const lope_skin *skin, lope_matrix *model,
                       lope_matrix *palette);
    void (*deform)(const lope_mesh *mesh, const lope_deform_def *job);
    /* Takes lane_count poses, end to end, and spoils them. `models` is depth_count of scratch.
     * The parts in `skipped` are taken to be at rest. */
    void (*crowd)(const lp_detail *detail, const uint8_t *skipped, lp_pose_block *poses,
                  lp_matrix_rows *models, const lp_palettes *palettes);
} lp_kernels;

extern const lp_kernels lp_kernels_portable;
extern const lp_kernels lp_kernels_avx2;

const lp_kernels *lp_kernels_choose(lope_isa isa);

#endif
