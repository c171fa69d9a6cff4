/* Four lanes in the compiler's own vectors, which become SSE2, NEON, WebAssembly SIMD or plain
 * floats. Every operation rounds as IEEE 754 says, so all of them give the same bits.
 * Included by simd.h. */
#include <math.h>

enum {
    LANE_COUNT = 4
};
typedef float lanes __attribute__((vector_size(16)));
typedef int32_t lane_bits __attribute__((vector_size(16)));

/* Picks four lanes; b's are numbered from 4. */
#ifdef __clang__
#define LANES_PICK(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define LANES_PICK(a, b, ...) __builtin_shuffle(a, b, (lane_bits){__VA_ARGS__})
#endif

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

SIMD_INLINE lanes load_two_pairs(const uint8_t *from, const uint32_t *offsets)
{
    typedef int64_t pairs __attribute__((vector_size(16)));
    int64_t first, second;
    memcpy(&first, from + offsets[0], sizeof first);
    memcpy(&second, from + offsets[1], sizeof second);
    return (lanes)(pairs){first, second};
}

SIMD_INLINE void lanes_load_pairs(const uint8_t *const from[2], const uint32_t *offsets,
                                  lane_bits words[2][2])
{
    SIMD_UNROLL
    for (int32_t i = 0; i < 2; i++) {
        const lanes a = load_two_pairs(from[i], offsets), b = load_two_pairs(from[i], offsets + 2);
        words[i][0] = (lane_bits)LANES_PICK(a, b, 0, 2, 4, 6);
        words[i][1] = (lane_bits)LANES_PICK(a, b, 1, 3, 5, 7);
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
        for (int32_t k = 0; k < 2 * LANE_COUNT; k++)
            words[i][k % 2][k / 2] = (int32_t)__builtin_bswap32((uint32_t)words[i][k % 2][k / 2]);
#endif
    }
}

SIMD_INLINE void lanes_load_four_pairs(const uint8_t *const from[2], const uint32_t *offsets,
                                       lane_bits words[2][2])
{
    lanes_load_pairs(from, offsets, words);
}

SIMD_INLINE void lanes_to_fours(lanes v[4])
{
    const lanes ab_low = LANES_PICK(v[0], v[1], 0, 4, 1, 5),
                ab_high = LANES_PICK(v[0], v[1], 2, 6, 3, 7);
    const lanes cd_low = LANES_PICK(v[2], v[3], 0, 4, 1, 5),
                cd_high = LANES_PICK(v[2], v[3], 2, 6, 3, 7);
    v[0] = LANES_PICK(ab_low, cd_low, 0, 1, 4, 5);
    v[1] = LANES_PICK(ab_low, cd_low, 2, 3, 6, 7);
    v[2] = LANES_PICK(ab_high, cd_high, 0, 1, 4, 5);
    v[3] = LANES_PICK(ab_high, cd_high, 2, 3, 6, 7);
}

SIMD_INLINE void lanes_store_four(void *to, const lanes fours[4], int32_t lane)
{
    memcpy(to, &fours[lane], sizeof *fours);
}

SIMD_INLINE void lanes_transpose(char *rows, ptrdiff_t stride)
{
    lanes v[4];
    SIMD_UNROLL
    for (ptrdiff_t i = 0; i < 4; i++)
        memcpy(&v[i], rows + i * stride, sizeof *v);
    lanes_to_fours(v);
    SIMD_UNROLL
    for (ptrdiff_t i = 0; i < 4; i++)
        memcpy(rows + i * stride, &v[i], sizeof *v);
}

SIMD_INLINE void lanes_store_matrices(lope_matrix *to, const lanes fours[12])
{
    SIMD_UNROLL
    for (ptrdiff_t i = 0; i < 12; i++)
        memcpy(to[i / 3].rows[i % 3], &fours[i % 3 * 4 + i / 3], sizeof *fours);
}

SIMD_INLINE void lanes_store_vec3(lope_vec3 *to, lanes x, lanes y, lanes z)
{
    const lanes xy = LANES_PICK(x, y, 0, 2, 4, 6), yz = LANES_PICK(y, z, 1, 3, 5, 7),
                zx = LANES_PICK(z, x, 0, 2, 5, 7);
    const lanes packed[3] = {LANES_PICK(xy, zx, 0, 2, 4, 6), LANES_PICK(yz, xy, 0, 2, 5, 7),
                             LANES_PICK(zx, yz, 1, 3, 5, 7)};
    SIMD_UNROLL
    for (size_t i = 0; i < 3; i++)
        memcpy((char *)to + i * sizeof *packed, &packed[i], sizeof *packed);
}

/* As integers, since SSE2 can then do it without first copying the register. */
#define LANES_SPREAD(v, i) ((lanes)LANES_PICK((lane_bits)(v), (lane_bits)(v), i, i, i, i))

typedef struct spread_matrix {
    lanes rows[3][4];
} spread_matrix;

SIMD_INLINE spread_matrix matrix_spread(const lope_matrix *a)
{
    spread_matrix spread;
    SIMD_UNROLL
    for (int32_t i = 0; i < 3; i++) {
        lanes row;
        memcpy(&row, a->rows[i], sizeof row);
        spread.rows[i][0] = LANES_SPREAD(row, 0);
        spread.rows[i][1] = LANES_SPREAD(row, 1);
        spread.rows[i][2] = LANES_SPREAD(row, 2);
        spread.rows[i][3] = (lanes)((lane_bits)row & (lane_bits){0, 0, 0, -1});
    }
    return spread;
}

SIMD_INLINE void matrix_product(const spread_matrix *a, const lope_matrix *b, lope_matrix *out)
{
    lanes rows[3];
    SIMD_UNROLL
    for (int32_t i = 0; i < 3; i++)
        memcpy(&rows[i], b->rows[i], sizeof *rows);
    SIMD_UNROLL
    for (int32_t i = 0; i < 3; i++) {
        const lanes *const by = a->rows[i];
        const lanes row = (by[3] + by[0] * rows[0]) + (by[1] * rows[1] + by[2] * rows[2]);
        memcpy(out->rows[i], &row, sizeof row);
    }
}

/* out[0] = first b[0], and out[1] = second b[1]. */
SIMD_INLINE void matrix_product_pair(const lope_matrix *first, const lope_matrix *second,
                                     const lope_matrix b[2], lope_matrix out[2])
{
    SIMD_UNROLL
    for (int32_t i = 0; i < 2; i++) {
        const spread_matrix spread = matrix_spread(i == 0 ? first : second);
        matrix_product(&spread, &b[i], &out[i]);
    }
}
