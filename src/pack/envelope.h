/* The header that a pack starts with: what it is, its version, its checksum and its size. */
#ifndef LP_PACK_ENVELOPE_H
#define LP_PACK_ENVELOPE_H

#include <lope/base.h>

enum {
    PACK_VERSION = 1,
    ENVELOPE_SIZE = 24
};

static inline uint64_t little_endian_load(const uint8_t *bytes, int32_t size)
{
    uint64_t value = 0;
    for (int32_t i = 0; i < size; i++)
        value |= (uint64_t)bytes[i] << 8 * i;
    return value;
}

static inline void little_endian_store(uint8_t *bytes, int32_t size, uint64_t value)
{
    for (int32_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)(value >> 8 * i);
}

/* Whether the bytes start as a pack does, sound or not. */
bool lp_envelope_claims(const uint8_t *bytes, size_t size);
lope_status lp_envelope_check(const uint8_t *bytes, size_t size, lope_error *error);
/* Writes the first ENVELOPE_SIZE bytes, to suit the rest. */
void lp_envelope_seal(uint8_t *bytes, size_t size);

#endif
