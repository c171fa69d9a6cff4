/* Four lanes in the compiler's own vectors, which become SSE2, NEON or plain floats.
 * Included by simd.h. */
#include <math.h>

enum {
    LANE_COUNT = 4
};
typedef float lanes __attribute__((vector_size(16)));

SIMD_INLINE lanes lanes_splat(float value)
{
    return (lanes){value, value, value, value};
}

SIMD_INLINE lanes lanes_inverse_sqrt(lanes v)
{
    return 1.0f / (lanes){sqrtf(v[0]), sqrtf(v[1]), sqrtf(v[2]), sqrtf(v[3])};
}

SIMD_INLINE lanes lanes_min(lanes a, lanes b)
{
    SIMD_UNROLL
    for (int32_t i = 0; i < LANE_COUNT; i++)
        a[i] = a[i] < b[i] ? a[i] : b[i];
    return a;
}

SIMD_INLINE lanes lanes_max(lanes a, lanes b)
{
    return -lanes_min(-a, -b);
}

SIMD_INLINE lanes lanes_load_int16(const int16_t *from)
{
    typedef int16_t narrow __attribute__((vector_size(8)));
    typedef int32_t wide __attribute__((vector_size(16)));
    narrow packed;
    memcpy(&packed, from, sizeof packed);
    return __builtin_convertvector(__builtin_convertvector(packed, wide), lanes);
}

/* Writes one row of four matrices, from that row's four elements. */
SIMD_INLINE void lanes_store_row(lope_matrix *to, int32_t row, lanes a, lanes b, lanes c, lanes d)
{
    SIMD_UNROLL
    for (int32_t i = 0; i < LANE_COUNT; i++) {
        const lanes elements = {a[i], b[i], c[i], d[i]};
        memcpy(to[i].rows[row], &elements, sizeof elements);
    }
}

SIMD_INLINE void lanes_store_vec3(lope_vec3 *to, lanes x, lanes y, lanes z)
{
    SIMD_UNROLL
    for (int32_t i = 0; i < LANE_COUNT; i++)
        to[i] = (lope_vec3){x[i], y[i], z[i]};
}

/* out = a b. `out` may be `b`. */
SIMD_INLINE void matrix_product(const lope_matrix *a, const lope_matrix *b, lope_matrix *out)
{
    lanes rows[3];
    memcpy(rows, b, sizeof rows);
    SIMD_UNROLL
    for (int32_t i = 0; i < 3; i++) {
        const float *const by = a->rows[i];
        const lanes row =
            (lanes){0, 0, 0, by[3]} + by[0] * rows[0] + by[1] * rows[1] + by[2] * rows[2];
        memcpy(out->rows[i], &row, sizeof row);
    }
}

/* out[0] = first b[0], and out[1] = second b[1]. */
SIMD_INLINE void matrix_product_pair(const lope_matrix *first, const lope_matrix *second,
                                     const lope_matrix b[2], lope_matrix out[2])
{
    matrix_product(first, &b[0], &out[0]);
    matrix_product(second, &b[1], &out[1]);
}
