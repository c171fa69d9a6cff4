/* FNV-1a, for telling one thing's saved state from another's. */
#ifndef LP_HASH_H
#define LP_HASH_H

#include <lope/base.h>

#define HASH_START UINT64_C(0xcbf29ce484222325)

static inline uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3U;
    return hash;
}

#endif
