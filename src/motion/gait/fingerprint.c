#include "motion/gait/fingerprint.h"

#include "base/hash.h"

uint64_t lp_fingerprint(const float *facts, int32_t count)
{
    const uint64_t hash = hash_bytes(HASH_START, facts, (size_t)count * sizeof *facts);
    return hash_bytes(hash, LP_VERSION, sizeof LP_VERSION);
}
