#include "motion/gait/fingerprint.h"

/* FNV-1a. */
static uint64_t mix(uint64_t hash, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3U;
    return hash;
}

uint64_t lp_fingerprint(const float *facts, int32_t count)
{
    return mix(mix(0xcbf29ce484222325U, facts, (size_t)count * sizeof *facts), LP_VERSION,
               sizeof LP_VERSION);
}
