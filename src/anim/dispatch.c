#include "anim/kernels.h"

const lp_kernels *lp_kernels_choose(lope_isa isa)
{
#ifdef LP_HAVE_AVX2
    __builtin_cpu_init();
    if (isa == LOPE_ISA_BEST && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
        return &lp_kernels_avx2;
#endif
    (void)isa;
    return &lp_kernels_portable;
}

const char *lope_isa_name(lope_isa isa)
{
    return lp_kernels_choose(isa)->name;
}
