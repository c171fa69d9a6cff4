/* The operations that kernels are written against. `lanes` is LANE_COUNT floats and takes C's
 * arithmetic operators, as `lane_bits` does for as many integers. The rest comes from one header
 * for each width, including these:
 *
 *     lanes_load_pairs   Two 32-bit words for each lane, from its own offset in each of two places.
 *     lanes_to_fours     Regroups four vectors, so that lanes_store_four can write one lane of
 *                        each, side by side; or lanes_store_matrices all lanes of three such rows.
 *     lanes_transpose    Transposes a square of floats in place; its rows are `stride` bytes apart.
 *     matrix_spread      Readies a left factor. That is half the work of a product, and can serve
 *                        several.
 *     matrix_product     out = a b. `out` may be `b`.
 */
#ifndef LP_SIMD_H
#define LP_SIMD_H

#include <string.h>

#include <lope/base.h>

#define SIMD_INLINE static inline __attribute__((always_inline))
/* Clang unrolls these loops unasked; asked, it does so before their lengths are known. */
#ifdef __clang__
#define SIMD_UNROLL
#else
#define SIMD_UNROLL _Pragma("GCC unroll 16")
#endif

#ifdef LP_SIMD_AVX2
#include "base/simd/avx2.h"
#else
#include "base/simd/portable.h"
#endif

SIMD_INLINE lane_bits lanes_load_bits(const uint32_t *from)
{
    lane_bits value;
    memcpy(&value, from, sizeof value);
    return value;
}

SIMD_INLINE lanes lanes_from_integers(lane_bits value)
{
    return __builtin_convertvector(value, lanes);
}

SIMD_INLINE lanes lanes_load(const float *from)
{
    lanes value;
    memcpy(&value, from, sizeof value);
    return value;
}

SIMD_INLINE void lanes_store(float *to, lanes value)
{
    memcpy(to, &value, sizeof value);
}

/* Negates the lanes where `sign` is negative. */
SIMD_INLINE lanes lanes_flip(lanes value, lanes sign)
{
    return (lanes)((lane_bits)value ^ ((lane_bits)sign & INT32_MIN));
}

#endif
