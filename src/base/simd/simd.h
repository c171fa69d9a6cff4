/* The operations that kernels are written against. `lanes` is LANE_COUNT floats and takes C's
 * arithmetic operators; the rest comes from one header for each instruction set. */
#ifndef LP_SIMD_H
#define LP_SIMD_H

#include <string.h>

#include <lope/base.h>

#define SIMD_INLINE static inline __attribute__((always_inline))
#define SIMD_UNROLL _Pragma("GCC unroll 16")

#ifdef LP_SIMD_AVX2
#include "base/simd/avx2.h"
#else
#include "base/simd/portable.h"
#endif

typedef int32_t lane_bits __attribute__((vector_size(sizeof(lanes))));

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
