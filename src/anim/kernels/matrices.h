/* Local poses to model matrices, and those to palettes. Included by kernels.c. */
#include "anim/kernels/wide.h"

/* Writes the first `wanted` lanes, or all of them. */
SIMD_INLINE void store_local_matrices(const lp_pose_block *block, int32_t lane, int32_t wanted,
                                      lope_matrix *out)
{
    const wide_transform pose = wide_load(block, lane);
    lanes m[12];
    wide_compose(&pose, m);
    SIMD_UNROLL
    for (ptrdiff_t row = 0; row < 3; row++)
        lanes_to_fours(m + 4 * row);
    if (wanted >= LANE_COUNT) {
        lanes_store_matrices(out, m);
        return;
    }
    SIMD_UNROLL
    for (int32_t i = 0; i < LANE_COUNT - 1; i++) {
        SIMD_UNROLL
        for (ptrdiff_t row = 0; row < 3; row++)
            if (i < wanted)
                lanes_store_four(out[i].rows[row], m + 4 * row, i);
    }
}

SIMD_INLINE const lope_matrix *matrix_at(const lope_matrix *matrices, ptrdiff_t offset)
{
    return (const lope_matrix *)((const char *)matrices + offset);
}

SIMD_INLINE void bind_slot(const spread_matrix *joint, const lope_matrix *inverse_binds,
                           ptrdiff_t slot, lope_matrix *palette)
{
    matrix_product(joint, matrix_at(inverse_binds, slot), (lope_matrix *)((char *)palette + slot));
}

/* Without a skin, it writes only `model`. */
SIMD_INLINE void take_rounds(const lope_pose *pose, const lope_skin *skin, lope_matrix *model,
                             lope_matrix *palette)
{
    const lope_skeleton *const skeleton = pose->skeleton;
    const lp_pose_block *const blocks = pose->blocks;
    const int32_t count = skeleton->joint_count;
    const lp_product *product = skin ? skin->products : skeleton->products;
    const lope_matrix *const inverse_binds = skin ? skin->inverse_binds : NULL;
    const lp_round *const last = skeleton->rounds + skeleton->block_count;
    for (const lp_round *round = skeleton->rounds; round < last; round++) {
        const int32_t block = round->block;
        for (int32_t lane = 0; lane < BLOCK_WIDTH; lane += LANE_COUNT) {
            const int32_t first = block * BLOCK_WIDTH + lane;
            if (first >= count - LANE_COUNT + 1 && first < count)
                store_local_matrices(&blocks[block], lane, count - first, model + first);
            else if (first < count)
                store_local_matrices(&blocks[block], lane, LANE_COUNT, model + first);
        }
        for (const lp_product *const end = product + round->product_count; product < end;
             product++) {
            const ptrdiff_t slot = product->parent_slot;
            lope_matrix *const joint = (lope_matrix *)((char *)model + product->joint);
            const spread_matrix parent = matrix_spread(matrix_at(model, product->parent));
            matrix_product(&parent, joint, joint);
            if (skin && slot >= 0)
                bind_slot(&parent, inverse_binds, slot, palette);
        }
    }
}

static void to_model(const lope_pose *pose, lope_matrix *model)
{
    take_rounds(pose, NULL, model, NULL);
}

static void to_palette(const lope_pose *pose, const lope_skin *skin, lope_matrix *model,
                       lope_matrix *out)
{
    const lope_matrix *const inverse_binds = skin->inverse_binds;
    take_rounds(pose, skin, model, out);
    const lp_product *const end = skin->leaves + skin->leaf_count;
    for (const lp_product *leaf = skin->leaves; leaf < end; leaf++) {
        const spread_matrix joint = matrix_spread(matrix_at(model, leaf->parent));
        bind_slot(&joint, inverse_binds, leaf->parent_slot, out);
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
    if (slot == last) {
        const spread_matrix joint = matrix_spread(matrix_at(model, joints[slot]));
        matrix_product(&joint, &inverse_binds[slot], &out[slot]);
    }
}
