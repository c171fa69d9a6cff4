/* Eight lanes, with AVX2 and FMA. Included by simd.h. */
#include <immintrin.h>

enum {
    LANE_COUNT = 8
};
typedef float lanes __attribute__((vector_size(32)));

SIMD_INLINE lanes lanes_splat(float value)
{
    return _mm256_set1_ps(value);
}
SIMD_INLINE lanes lanes_min(lanes a, lanes b)
{
    return _mm256_min_ps(a, b);
}
SIMD_INLINE lanes lanes_max(lanes a, lanes b)
{
    return _mm256_max_ps(a, b);
}

/* The estimate and one Newton step are good to 3e-7, and leave the divider free. */
SIMD_INLINE lanes lanes_inverse_sqrt(lanes value)
{
    const lanes guess = _mm256_rsqrt_ps(value);
    return guess * (1.5f - (0.5f * value) * (guess * guess));
}

SIMD_INLINE lanes lanes_load_int16(const int16_t *from)
{
    return _mm256_cvtepi32_ps(_mm256_cvtepi16_epi32(_mm_loadu_si128((const __m128i *)from)));
}

/* Writes one row of eight matrices, from that row's four elements. */
SIMD_INLINE void lanes_store_row(lope_matrix *to, int32_t row, lanes a, lanes b, lanes c, lanes d)
{
    const lanes ab_low = _mm256_unpacklo_ps(a, b), ab_high = _mm256_unpackhi_ps(a, b);
    const lanes cd_low = _mm256_unpacklo_ps(c, d), cd_high = _mm256_unpackhi_ps(c, d);
    const lanes pairs[4] = {
        _mm256_shuffle_ps(ab_low, cd_low, 0x44), _mm256_shuffle_ps(ab_low, cd_low, 0xee),
        _mm256_shuffle_ps(ab_high, cd_high, 0x44), _mm256_shuffle_ps(ab_high, cd_high, 0xee)};
    SIMD_UNROLL
    for (int32_t i = 0; i < 4; i++)
        _mm256_storeu2_m128(to[i + 4].rows[row], to[i].rows[row], pairs[i]);
}

SIMD_INLINE void lanes_store_vec3(lope_vec3 *to, lanes x, lanes y, lanes z)
{
    const lanes xy = _mm256_shuffle_ps(x, y, 0x88), yz = _mm256_shuffle_ps(y, z, 0xdd),
                zx = _mm256_shuffle_ps(z, x, 0xd8);
    float *const floats = (float *)to;
    _mm256_storeu2_m128(floats + 12, floats, _mm256_shuffle_ps(xy, zx, 0x88));
    _mm256_storeu2_m128(floats + 16, floats + 4, _mm256_shuffle_ps(yz, xy, 0xd8));
    _mm256_storeu2_m128(floats + 20, floats + 8, _mm256_shuffle_ps(zx, yz, 0xdd));
}

/* Each half of `rows` times the matrix whose rows are in that half of the others. */
SIMD_INLINE lanes two_row_product(lanes rows, lanes b0, lanes b1, lanes b2)
{
    lanes sum = _mm256_blend_ps(_mm256_setzero_ps(), rows, 0x88);
    sum = _mm256_fmadd_ps(_mm256_shuffle_ps(rows, rows, 0x00), b0, sum);
    sum = _mm256_fmadd_ps(_mm256_shuffle_ps(rows, rows, 0x55), b1, sum);
    return _mm256_fmadd_ps(_mm256_shuffle_ps(rows, rows, 0xaa), b2, sum);
}

/* out = a b, two rows in one register and the third in half of one. `out` may be `b`. */
SIMD_INLINE void matrix_product(const lope_matrix *a, const lope_matrix *b, lope_matrix *out)
{
    const lanes b0 = _mm256_broadcast_ps((const __m128 *)b->rows[0]);
    const lanes b1 = _mm256_broadcast_ps((const __m128 *)b->rows[1]);
    const lanes b2 = _mm256_broadcast_ps((const __m128 *)b->rows[2]);
    const lanes top = _mm256_loadu_ps((const float *)a);
    const __m128 last = _mm_loadu_ps(a->rows[2]);
    const lanes two = two_row_product(top, b0, b1, b2);
    __m128 one = _mm_blend_ps(_mm_setzero_ps(), last, 0x8);
    one = _mm_fmadd_ps(_mm_shuffle_ps(last, last, 0x00), _mm256_castps256_ps128(b0), one);
    one = _mm_fmadd_ps(_mm_shuffle_ps(last, last, 0x55), _mm256_castps256_ps128(b1), one);
    one = _mm_fmadd_ps(_mm_shuffle_ps(last, last, 0xaa), _mm256_castps256_ps128(b2), one);
    _mm256_storeu_ps((float *)out, two);
    _mm_storeu_ps(out->rows[2], one);
}

/* out[0] = first b[0], and out[1] = second b[1]. The two third rows share a register. */
SIMD_INLINE void matrix_product_pair(const lope_matrix *first, const lope_matrix *second,
                                     const lope_matrix b[2], lope_matrix out[2])
{
    lanes by[2][3], both[3];
    SIMD_UNROLL
    for (int32_t row = 0; row < 3; row++) {
        by[0][row] = _mm256_broadcast_ps((const __m128 *)b[0].rows[row]);
        by[1][row] = _mm256_broadcast_ps((const __m128 *)b[1].rows[row]);
        both[row] = _mm256_blend_ps(by[0][row], by[1][row], 0xf0);
    }
    const lanes tops[2] = {_mm256_loadu_ps((const float *)first),
                           _mm256_loadu_ps((const float *)second)};
    const lanes thirds = _mm256_loadu2_m128(second->rows[2], first->rows[2]);
    SIMD_UNROLL
    for (int32_t i = 0; i < 2; i++)
        _mm256_storeu_ps((float *)&out[i], two_row_product(tops[i], by[i][0], by[i][1], by[i][2]));
    _mm256_storeu2_m128(out[1].rows[2], out[0].rows[2],
                        two_row_product(thirds, both[0], both[1], both[2]));
}
