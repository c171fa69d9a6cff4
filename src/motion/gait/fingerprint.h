/* Tells a saved state that suits an object from one that does not. */
#ifndef LP_FINGERPRINT_H
#define LP_FINGERPRINT_H

#include <lope/base.h>

/* Of the build, and of whatever else the state depends on. */
uint64_t lp_fingerprint(const float *facts, int32_t count);

/* For a state, `own`, that is one block of plain data and begins with its fingerprint. */
lope_status lp_state_save(const void *own, size_t own_size, void *state, size_t size);
lope_status lp_state_restore(void *own, size_t own_size, const void *state, size_t size);

#endif
