/* Transforms of LANE_COUNT joints at once. */
#ifndef LP_KERNELS_WIDE_H
#define LP_KERNELS_WIDE_H

#include "anim/layout.h"
#include "base/simd/simd.h"

typedef struct wide_transform {
    lanes rows[ROW_COUNT];
} wide_transform;

SIMD_INLINE wide_transform wide_load(const lp_pose_block *block, int32_t lane)
{
    wide_transform wide;
    SIMD_UNROLL
    for (int32_t row = 0; row < ROW_COUNT; row++)
        wide.rows[row] = lanes_load(block->rows[row].lane + lane);
    return wide;
}

SIMD_INLINE void wide_store(lp_pose_block *block, int32_t lane, const wide_transform *wide)
{
    SIMD_UNROLL
    for (int32_t row = 0; row < ROW_COUNT; row++)
        lanes_store(block->rows[row].lane + lane, wide->rows[row]);
}

SIMD_INLINE lanes wide_quat_dot(const lanes a[4], const lanes b[4])
{
    return (a[0] * b[0] + a[1] * b[1]) + (a[2] * b[2] + a[3] * b[3]);
}

/* q = q * turn */
SIMD_INLINE void wide_quat_turn(lanes q[4], const lanes turn[4])
{
    const lanes x = turn[0], y = turn[1], z = turn[2], w = turn[3];
    const lanes product[4] = {
        q[3] * x + q[0] * w + q[1] * z - q[2] * y, q[3] * y - q[0] * z + q[1] * w + q[2] * x,
        q[3] * z + q[0] * y - q[1] * x + q[2] * w, q[3] * w - q[0] * x - q[1] * y - q[2] * z};
    SIMD_UNROLL
    for (int32_t i = 0; i < 4; i++)
        q[i] = product[i];
}

SIMD_INLINE void wide_quat_normalise(lanes q[4])
{
    const lanes scale = lanes_inverse_sqrt(wide_quat_dot(q, q));
    SIMD_UNROLL
    for (int32_t i = 0; i < 4; i++)
        q[i] *= scale;
}

/* The elements of a lope_matrix, row by row. */
SIMD_INLINE void wide_compose(const wide_transform *pose, lanes m[12])
{
    const lanes *const t = pose->rows + ROW_TRANSLATION, *const q = pose->rows + ROW_ROTATION,
                       *const s = pose->rows + ROW_SCALE;
    const lanes x2 = q[0] + q[0], y2 = q[1] + q[1], z2 = q[2] + q[2];
    const lanes wx = q[3] * x2, wy = q[3] * y2, wz = q[3] * z2;
    const lanes not_yy = 1.0f - q[1] * y2, not_xx = 1.0f - q[0] * x2;
    m[0] = (not_yy - q[2] * z2) * s[0];
    m[1] = (q[0] * y2 - wz) * s[1];
    m[2] = (q[0] * z2 + wy) * s[2];
    m[3] = t[0];
    m[4] = (q[0] * y2 + wz) * s[0];
    m[5] = (not_xx - q[2] * z2) * s[1];
    m[6] = (q[1] * z2 - wx) * s[2];
    m[7] = t[1];
    m[8] = (q[0] * z2 - wy) * s[0];
    m[9] = (q[1] * z2 + wx) * s[1];
    m[10] = (not_yy - q[0] * x2) * s[2];
    m[11] = t[2];
}

#endif
