/* Tells a saved state that suits an object from one that does not. */
#ifndef LP_FINGERPRINT_H
#define LP_FINGERPRINT_H

#include <lope/base.h>

/* Of the build, and of whatever else the state depends on. */
uint64_t lp_fingerprint(const float *facts, int32_t count);

#endif
