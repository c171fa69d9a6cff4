/* Eight lanes, with AVX2 and FMA. Included by simd.h. */
#include <immintrin.h>

enum {
    LANE_COUNT = 8
};
typedef float lanes __attribute__((vector_size(32)));
typedef int32_t lane_bits __attribute__((vector_size(32)));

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

/* As a double, this is only a load. The empty statement stops Clang from trading the loads and
 * blends below for shuffles, which take nearly twice as long. */
SIMD_INLINE lanes splat_pair(const uint8_t *from)
{
    double pair;
    memcpy(&pair, from, sizeof pair);
    __m256d pairs = _mm256_set1_pd(pair);
    __asm__("" : "+x"(pairs));
    return (lanes)pairs;
}

/* The pairs at offsets 0, 1, 4 and 5, from each of two places. This is several times faster than a
 * gather. Each offset is used up at once, or they would not fit in the registers. */
SIMD_INLINE void load_four_pairs(const uint8_t *const from[2], const uint32_t *offsets,
                                 lanes out[2])
{
    lanes halves[2][2];
    SIMD_UNROLL
    for (ptrdiff_t half = 0; half < 2; half++) {
        SIMD_UNROLL
        for (int32_t i = 0; i < 2; i++)
            halves[half][i] = _mm256_blend_ps(splat_pair(from[i] + offsets[4 * half]),
                                              splat_pair(from[i] + offsets[4 * half + 1]), 0xcc);
    }
    out[0] = _mm256_blend_ps(halves[0][0], halves[1][0], 0xf0);
    out[1] = _mm256_blend_ps(halves[0][1], halves[1][1], 0xf0);
}

SIMD_INLINE void lanes_load_pairs(const uint8_t *const from[2], const uint32_t *offsets,
                                  lane_bits words[2][2])
{
    lanes a[2], b[2];
    load_four_pairs(from, offsets, a);
    load_four_pairs(from, offsets + 2, b);
    SIMD_UNROLL
    for (int32_t i = 0; i < 2; i++) {
        words[i][0] = (lane_bits)_mm256_shuffle_ps(a[i], b[i], 0x88);
        words[i][1] = (lane_bits)_mm256_shuffle_ps(a[i], b[i], 0xdd);
    }
}

/* The same, with four offsets that serve both halves. */
SIMD_INLINE void lanes_load_four_pairs(const uint8_t *const from[2], const uint32_t *offsets,
                                       lane_bits words[2][2])
{
    SIMD_UNROLL
    for (int32_t i = 0; i < 2; i++) {
        const lanes a = _mm256_blend_ps(splat_pair(from[i] + offsets[0]),
                                        splat_pair(from[i] + offsets[1]), 0xcc),
                    b = _mm256_blend_ps(splat_pair(from[i] + offsets[2]),
                                        splat_pair(from[i] + offsets[3]), 0xcc);
        words[i][0] = (lane_bits)_mm256_shuffle_ps(a, b, 0x88);
        words[i][1] = (lane_bits)_mm256_shuffle_ps(a, b, 0xdd);
    }
}

SIMD_INLINE void lanes_to_fours(lanes v[4])
{
    const lanes ab_low = _mm256_unpacklo_ps(v[0], v[1]), ab_high = _mm256_unpackhi_ps(v[0], v[1]);
    const lanes cd_low = _mm256_unpacklo_ps(v[2], v[3]), cd_high = _mm256_unpackhi_ps(v[2], v[3]);
    v[0] = _mm256_shuffle_ps(ab_low, cd_low, 0x44);
    v[1] = _mm256_shuffle_ps(ab_low, cd_low, 0xee);
    v[2] = _mm256_shuffle_ps(ab_high, cd_high, 0x44);
    v[3] = _mm256_shuffle_ps(ab_high, cd_high, 0xee);
}

SIMD_INLINE void lanes_store_four(void *to, const lanes fours[4], int32_t lane)
{
    _mm_storeu_ps(to, lane < 4 ? _mm256_castps256_ps128(fours[lane % 4])
                               : _mm256_extractf128_ps(fours[lane % 4], 1));
}

SIMD_INLINE void lanes_transpose(char *rows, ptrdiff_t stride)
{
    lanes v[8];
    SIMD_UNROLL
    for (ptrdiff_t i = 0; i < 8; i++) {
        const char *const low = rows + i % 4 * stride + i / 4 * 16;
        v[i] = _mm256_loadu2_m128((const float *)(low + 4 * stride), (const float *)low);
    }
    lanes_to_fours(v);
    lanes_to_fours(v + 4);
    SIMD_UNROLL
    for (ptrdiff_t i = 0; i < 8; i++)
        _mm256_storeu_ps((float *)(rows + i * stride), v[i]);
}

SIMD_INLINE lanes low_halves(lanes a, lanes b)
{
    return _mm256_insertf128_ps(a, _mm256_castps256_ps128(b), 1);
}

SIMD_INLINE lanes high_halves(lanes a, lanes b)
{
    return _mm256_permute2f128_ps(a, b, 0x31);
}

/* Whole registers at a time, since there is only one store a cycle. */
SIMD_INLINE void lanes_store_matrices(lope_matrix *to, const lanes fours[12])
{
    float *const floats = (float *)to;
    SIMD_UNROLL
    for (ptrdiff_t i = 0; i < 12; i += 2) {
        const lanes a = fours[i % 3 * 4 + i / 3], b = fours[(i + 1) % 3 * 4 + (i + 1) / 3];
        _mm256_storeu_ps(floats + 4 * i, low_halves(a, b));
        _mm256_storeu_ps(floats + 4 * i + 48, high_halves(a, b));
    }
}

SIMD_INLINE void lanes_store_vec3(lope_vec3 *to, lanes x, lanes y, lanes z)
{
    const lanes xy = _mm256_shuffle_ps(x, y, 0x88), yz = _mm256_shuffle_ps(y, z, 0xdd),
                zx = _mm256_shuffle_ps(z, x, 0xd8);
    float *const floats = (float *)to;
    const lanes fours[3] = {_mm256_shuffle_ps(xy, zx, 0x88), _mm256_shuffle_ps(yz, xy, 0xd8),
                            _mm256_shuffle_ps(zx, yz, 0xdd)};
    _mm256_storeu_ps(floats, low_halves(fours[0], fours[1]));
    _mm256_storeu_ps(floats + 8, _mm256_blend_ps(fours[2], fours[0], 0xf0));
    _mm256_storeu_ps(floats + 16, high_halves(fours[1], fours[2]));
}

/* Two rows of a left factor: each of their first three elements across its half, and then the last
 * in its own place. */
typedef struct spread_rows {
    lanes x, y, z, shift;
} spread_rows;

SIMD_INLINE spread_rows spread_two_rows(lanes rows)
{
    return (spread_rows){_mm256_shuffle_ps(rows, rows, 0x00), _mm256_shuffle_ps(rows, rows, 0x55),
                         _mm256_shuffle_ps(rows, rows, 0xaa),
                         _mm256_blend_ps(_mm256_setzero_ps(), rows, 0x88)};
}

/* Each row times the matrix whose rows are in the same half of `b`. */
SIMD_INLINE lanes two_row_product(spread_rows a, const lanes b[3])
{
    return _mm256_fmadd_ps(a.z, b[2],
                           _mm256_fmadd_ps(a.y, b[1], _mm256_fmadd_ps(a.x, b[0], a.shift)));
}

SIMD_INLINE void load_rows_twice(const lope_matrix *from, lanes rows[3])
{
    SIMD_UNROLL
    for (int32_t row = 0; row < 3; row++)
        rows[row] = _mm256_broadcast_ps((const __m128 *)from->rows[row]);
}

/* Two rows fill a register, and the third has half of one. */
typedef struct spread_matrix {
    spread_rows top;
    __m128 x, y, z, shift;
} spread_matrix;

SIMD_INLINE spread_matrix matrix_spread(const lope_matrix *a)
{
    const __m128 last = _mm_loadu_ps(a->rows[2]);
    return (spread_matrix){spread_two_rows(_mm256_loadu_ps((const float *)a)),
                           _mm_shuffle_ps(last, last, 0x00), _mm_shuffle_ps(last, last, 0x55),
                           _mm_shuffle_ps(last, last, 0xaa),
                           _mm_blend_ps(_mm_setzero_ps(), last, 0x8)};
}

SIMD_INLINE void matrix_product(const spread_matrix *a, const lope_matrix *b, lope_matrix *out)
{
    lanes by[3];
    load_rows_twice(b, by);
    __m128 last = _mm_fmadd_ps(a->x, _mm256_castps256_ps128(by[0]), a->shift);
    last = _mm_fmadd_ps(a->y, _mm256_castps256_ps128(by[1]), last);
    last = _mm_fmadd_ps(a->z, _mm256_castps256_ps128(by[2]), last);
    _mm256_storeu_ps((float *)out, two_row_product(a->top, by));
    _mm_storeu_ps(out->rows[2], last);
}

/* out[0] = first b[0], and out[1] = second b[1]. Their six rows fill three registers. */
SIMD_INLINE void matrix_product_pair(const lope_matrix *first, const lope_matrix *second,
                                     const lope_matrix b[2], lope_matrix out[2])
{
    lanes by[2][3], both[3];
    load_rows_twice(&b[0], by[0]);
    load_rows_twice(&b[1], by[1]);
    SIMD_UNROLL
    for (int32_t row = 0; row < 3; row++)
        both[row] = _mm256_blend_ps(by[0][row], by[1][row], 0xf0);
    const lanes rows[3] = {_mm256_loadu_ps((const float *)first),
                           _mm256_loadu2_m128(second->rows[0], first->rows[2]),
                           _mm256_loadu_ps((const float *)second + 4)};
    float *const floats = (float *)out;
    _mm256_storeu_ps(floats, two_row_product(spread_two_rows(rows[0]), by[0]));
    _mm256_storeu_ps(floats + 8, two_row_product(spread_two_rows(rows[1]), both));
    _mm256_storeu_ps(floats + 16, two_row_product(spread_two_rows(rows[2]), by[1]));
}
