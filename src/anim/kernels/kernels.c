/* One table of kernels, for the instruction set that this file is being compiled for. */
#if defined(LP_SIMD_AVX2) && !defined(__clang__)
/* GCC otherwise hoists loads out of branches, only to spill them, which costs 7% of a frame. */
#pragma GCC optimize("no-tree-pre", "no-code-hoisting", "schedule-insns", "sched-pressure")
#endif

#include "anim/kernels.h"

#include "anim/kernels/blend.h"
#include "anim/kernels/crowd.h"
#include "anim/kernels/deform.h"
#include "anim/kernels/matrices.h"
#include "anim/kernels/sample.h"

#ifdef LP_SIMD_AVX2
#define TABLE lp_kernels_avx2
#define NAME "avx2"
#else
#define TABLE lp_kernels_portable
#define NAME "portable"
#endif

const lp_kernels TABLE = {.name = NAME,
                          .lane_count = LANE_COUNT,
                          .sample = sample,
                          .sample_mix = sample_mix,
                          .blend = blend,
                          .to_model = to_model,
                          .palette = palette,
                          .to_palette = to_palette,
                          .deform = deform,
                          .crowd = crowd};
