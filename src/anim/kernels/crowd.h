/* Local poses to palettes, with a character in each lane. No lane affects another, so a character's
 * palette does not depend on its company. Included by kernels.c. */
#include "anim/kernels/wide.h"

SIMD_INLINE void transpose_rows(lp_row *rows, int32_t count, ptrdiff_t stride)
{
    for (int32_t row = 0; row < count; row++)
        for (int32_t lane = 0; lane < BLOCK_WIDTH; lane += LANE_COUNT)
            lanes_transpose((char *)(rows[row].lane + lane), stride);
}

/* Afterwards the place that held one character's joints holds one joint of all the characters. */
SIMD_INLINE void transpose_poses(int32_t block_count, const uint8_t *skipped, lp_pose_block *poses)
{
    const ptrdiff_t stride = block_count * (ptrdiff_t)sizeof *poses;
    for (int32_t block = 0; block < block_count; block++) {
        const int32_t first = skipped[block] & MOVING_TRANSLATION ? ROW_ROTATION : ROW_TRANSLATION;
        const int32_t end = skipped[block] & MOVING_SCALE ? ROW_SCALE : ROW_COUNT;
        if (skipped[block] != EVERY_PART)
            transpose_rows(poses[block].rows + first, end - first, stride);
    }
}

SIMD_INLINE void place_joint(const lanes local[12], int32_t depth, lp_matrix_rows *models)
{
    lp_row *const model = models[depth].elements;
    if (depth == 0) {
        SIMD_UNROLL
        for (int32_t e = 0; e < 12; e++)
            lanes_store(model[e].lane, local[e]);
        return;
    }
    SIMD_UNROLL
    for (int32_t row = 0; row < 12; row += 4) {
        const lp_row *const parent = models[depth - 1].elements + row;
        const lanes x = lanes_load(parent[0].lane), y = lanes_load(parent[1].lane),
                    z = lanes_load(parent[2].lane);
        SIMD_UNROLL
        for (int32_t i = 0; i < 3; i++)
            lanes_store(model[row + i].lane, x * local[i] + y * local[4 + i] + z * local[8 + i]);
        lanes_store(model[row + 3].lane,
                    lanes_load(parent[3].lane) + x * local[3] + y * local[7] + z * local[11]);
    }
}

SIMD_INLINE void write_binding(const lp_row *model, const lp_binding *binding,
                               const ptrdiff_t *slots, int32_t slot_count,
                               const lp_palettes *palettes)
{
    const float(*const by)[4] = binding->matrix.rows;
    lanes out[12];
    SIMD_UNROLL
    for (int32_t row = 0; row < 12; row += 4) {
        const lp_row *const from = model + row;
        const lanes x = lanes_load(from[0].lane), y = lanes_load(from[1].lane),
                    z = lanes_load(from[2].lane);
        SIMD_UNROLL
        for (int32_t i = 0; i < 3; i++)
            out[row + i] = x * by[0][i] + y * by[1][i] + z * by[2][i];
        out[row + 3] = lanes_load(from[3].lane) + x * by[0][3] + y * by[1][3] + z * by[2][3];
        lanes_to_fours(out + row);
    }
    for (int32_t i = 0; i < slot_count; i++) {
        const ptrdiff_t offset = slots[i];
        SIMD_UNROLL
        for (int32_t lane = 0; lane < LANE_COUNT; lane++) {
            lope_matrix *const to = (lope_matrix *)((char *)palettes->lane[lane] + offset);
            /* It may be past the end. NOLINTNEXTLINE(performance-no-int-to-ptr) */
            __builtin_prefetch((const void *)((uintptr_t)to + palettes->fetch_ahead), 1);
            SIMD_UNROLL
            for (ptrdiff_t row = 0; row < 3; row++)
                lanes_store_four(to->rows[row], out + 4 * row, lane);
        }
    }
}

SIMD_INLINE void read_vector(const lp_row *rows, int32_t lane, const lope_vec3 *rest, bool resting,
                             lanes out[3])
{
    if (resting) {
        out[0] = lanes_splat(rest->x);
        out[1] = lanes_splat(rest->y);
        out[2] = lanes_splat(rest->z);
        return;
    }
    SIMD_UNROLL
    for (int32_t i = 0; i < 3; i++)
        out[i] = lanes_load(rows[i].lane + lane);
}

SIMD_INLINE void compose_joint(const lp_detail *plan, const uint8_t *skipped,
                               const lp_pose_block *poses, const lp_step *step, lanes local[12])
{
    const uint32_t joint = (uint32_t)step->joint, place = joint % LANE_COUNT;
    const uint32_t resting = skipped[joint / BLOCK_WIDTH];
    const int32_t lane = (int32_t)(joint % BLOCK_WIDTH - place);
    const lp_row *const rows =
        poses[(size_t)place * (size_t)plan->block_count + joint / BLOCK_WIDTH].rows;
    wide_transform pose;
    read_vector(rows + ROW_TRANSLATION, lane, &step->translation, resting & MOVING_TRANSLATION,
                pose.rows + ROW_TRANSLATION);
    read_vector(rows + ROW_SCALE, lane, &step->scale, resting & MOVING_SCALE,
                pose.rows + ROW_SCALE);
    SIMD_UNROLL
    for (int32_t row = ROW_ROTATION; row < ROW_SCALE; row++)
        pose.rows[row] = lanes_load(rows[row].lane + lane);
    wide_compose(&pose, local);
}

static void crowd(const lp_detail *detail, const uint8_t *skipped, lp_pose_block *poses,
                  lp_matrix_rows *models, const lp_palettes *shared_palettes)
{
    /* Copies, which the compiler knows that the stores leave alone. */
    const lp_detail plan = *detail;
    const lp_palettes palettes = *shared_palettes;
    transpose_poses(plan.block_count, skipped, poses);
    const lp_binding *binding = plan.bindings;
    const ptrdiff_t *slots = plan.slots;
    lanes local[12];
    compose_joint(&plan, skipped, poses, plan.steps, local);
    const lp_step *const last = plan.steps + plan.step_count - 1;
    for (const lp_step *step = plan.steps; step <= last; step++) {
        place_joint(local, step->depth, models);
        /* The next joint's work fills the wait for this one's. */
        compose_joint(&plan, skipped, poses, step + (step < last), local);
        const lp_row *const model = models[step->depth].elements;
        for (const lp_binding *const end = binding + step->binding_count; binding < end;
             binding++) {
            const int32_t slot_count = binding->slot_count;
            if (slot_count == 1)
                write_binding(model, binding, slots, 1, &palettes);
            else
                write_binding(model, binding, slots, slot_count, &palettes);
            slots += slot_count;
        }
    }
}
