/* One table of kernels, for the instruction set that this file is being compiled for. */
#include "anim/kernels.h"

#include "anim/kernels/blend.h"
#include "anim/kernels/crowd.h"
#include "anim/kernels/deform.h"
#include "anim/kernels/matrices.h"
#include "anim/kernels/sample.h"

#ifdef LP_SIMD_AVX2
const lp_kernels lp_kernels_avx2 = {"avx2",   LANE_COUNT, sample, blend,
                                    to_model, palette,    deform, crowd};
#else
const lp_kernels lp_kernels_portable = {"portable", LANE_COUNT, sample, blend,
                                        to_model,   palette,    deform, crowd};
#endif
