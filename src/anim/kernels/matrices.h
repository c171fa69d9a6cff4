/* Local poses to model matrices, and those to palettes. Included by kernels.c. */
#include "anim/kernels/wide.h"

SIMD_INLINE void store_local_matrices(const lp_pose_block *block, int32_t lane, lope_matrix *out)
{
    const wide_transform pose = wide_load(block, lane);
    lanes m[12];
    wide_compose(&pose, m);
    SIMD_UNROLL
    for (ptrdiff_t row = 0; row < 3; row++) {
        lanes_to_fours(m + 4 * row);
        SIMD_UNROLL
        for (int32_t i = 0; i < LANE_COUNT; i++)
            lanes_store_four(out[i].rows[row], m + 4 * row, i);
    }
}

SIMD_INLINE const lope_matrix *matrix_at(const lope_matrix *matrices, ptrdiff_t offset)
{
    return (const lope_matrix *)((const char *)matrices + offset);
}

static void to_model(const lope_pose *pose, lope_matrix *model)
{
    const lope_skeleton *const skeleton = pose->skeleton;
    const lp_pose_block *const blocks = pose->blocks;
    const int32_t count = skeleton->joint_count, whole = count - count % LANE_COUNT;
    if (whole < count) {
        lope_matrix last[LANE_COUNT];
        store_local_matrices(&blocks[whole / BLOCK_WIDTH], whole % BLOCK_WIDTH, last);
        /* By rows, as they were stored: a wider load would wait for the stores to retire. */
        SIMD_UNROLL
        for (int32_t i = 0; i < LANE_COUNT - 1; i++)
            for (int32_t row = 0; row < 3 && whole + i < count; row++)
                memcpy(model[whole + i].rows[row], last[i].rows[row], sizeof last[i].rows[row]);
    }
    for (uint32_t joint = 0; joint < (uint32_t)whole; joint += LANE_COUNT)
        store_local_matrices(&blocks[joint / BLOCK_WIDTH], (int32_t)(joint % BLOCK_WIDTH),
                             model + joint);
    const lp_product *const end = skeleton->products + (count - skeleton->root_count);
    for (const lp_product *product = skeleton->products; product < end; product++) {
        lope_matrix *const joint = (lope_matrix *)((char *)model + product->joint);
        matrix_product(matrix_at(model, product->parent), joint, joint);
    }
}

static void palette(const lope_skin *skin, const lope_matrix *model, lope_matrix *out)
{
    const ptrdiff_t *const joints = skin->joints;
    const lope_matrix *const inverse_binds = skin->inverse_binds;
    const ptrdiff_t last = skin->slot_count - 1;
    ptrdiff_t slot = 0;
    for (; slot < last; slot += 2)
        matrix_product_pair(matrix_at(model, joints[slot]), matrix_at(model, joints[slot + 1]),
                            &inverse_binds[slot], &out[slot]);
    if (slot == last)
        matrix_product(matrix_at(model, joints[slot]), &inverse_binds[slot], &out[slot]);
}
