#include "motion/gait/fingerprint.h"

#include <string.h>

#include "base/hash.h"

uint64_t lp_fingerprint(const float *facts, int32_t count)
{
    const uint64_t hash = hash_bytes(HASH_START, facts, (size_t)count * sizeof *facts);
    return hash_bytes(hash, LP_VERSION, sizeof LP_VERSION);
}

lope_status lp_state_save(const void *own, size_t own_size, void *state, size_t size)
{
    if (!state || size < own_size)
        return LOPE_ERROR_ARGUMENT;
    memcpy(state, own, own_size);
    return LOPE_OK;
}

lope_status lp_state_restore(void *own, size_t own_size, const void *state, size_t size)
{
    if (!state || size < own_size)
        return LOPE_ERROR_ARGUMENT;
    if (memcmp(state, own, sizeof(uint64_t)) != 0)
        return LOPE_ERROR_DATA;
    memcpy(own, state, own_size);
    return LOPE_OK;
}
