/* Motion capture as BVH. */
#include "fuzz.h"

void fuzz_bvh(lp_bytes input)
{
    const lope_load_def def = fuzz_load_def();
    fuzz_use_bytes(input, &def);
}
