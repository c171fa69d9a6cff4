#include "pack/envelope.h"

#include <string.h>

#include "base/error.h"

enum {
    NAME_SIZE = 5,
    VERSION_AT = 8,
    CHECKSUM_AT = 12,
    SIZE_AT = 16, /* The checksum covers all from here on. */
};

/* As in PNG, its last bytes show up a transfer that took the file for text. */
static const uint8_t signature[VERSION_AT] = {0x89, 'L', 'O', 'P', 'E', '\r', '\n', 0x1a};

/* CRC-32 as in zlib, four bytes at a time. Making the tables takes about as long as 2 kB do. */
static uint32_t checksum(const uint8_t *bytes, size_t size)
{
    uint32_t tables[4][256];
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t rest = byte;
        for (int32_t bit = 0; bit < 8; bit++)
            rest = rest >> 1 ^ (rest & 1 ? 0xedb88320U : 0);
        tables[0][byte] = rest;
    }
    for (int32_t i = 1; i < 4; i++)
        for (int32_t byte = 0; byte < 256; byte++)
            tables[i][byte] = tables[i - 1][byte] >> 8 ^ tables[0][tables[i - 1][byte] & 0xff];
    uint32_t sum = UINT32_MAX;
    for (; size >= 4; size -= 4, bytes += 4)
        sum = tables[3][(sum ^ bytes[0]) & 0xff] ^ tables[2][(sum >> 8 ^ bytes[1]) & 0xff] ^
              tables[1][(sum >> 16 ^ bytes[2]) & 0xff] ^ tables[0][sum >> 24 ^ bytes[3]];
    for (size_t i = 0; i < size; i++)
        sum = sum >> 8 ^ tables[0][(sum ^ bytes[i]) & 0xff];
    return ~sum;
}

bool lp_envelope_claims(const uint8_t *bytes, size_t size)
{
    return size >= NAME_SIZE && memcmp(bytes, signature, NAME_SIZE) == 0;
}

lope_status lp_envelope_check(const uint8_t *bytes, size_t size, lope_error *error)
{
    if (!lp_envelope_claims(bytes, size))
        return LP_BAD_DATA(error, "header: this is not a pack; `lope convert` makes one");
    if (size < ENVELOPE_SIZE)
        return LP_BAD_DATA(error, "header: it is cut short, at %zu bytes; copy it again", size);
    if (memcmp(bytes, signature, sizeof signature) != 0)
        return LP_BAD_DATA(error, "header: its line endings were changed; copy it as binary");
    const uint32_t version = (uint32_t)little_endian_load(bytes + VERSION_AT, 4);
    if (version != PACK_VERSION)
        return LP_FAIL(error, version ? LOPE_ERROR_UNSUPPORTED : LOPE_ERROR_DATA,
                       "header: it is of version %u, and this lope reads version %d%s", version,
                       PACK_VERSION, version ? "; it needs a newer lope" : "");
    const unsigned long long stated = little_endian_load(bytes + SIZE_AT, 8);
    if (stated != size)
        return LP_BAD_DATA(error, "header: it is %s: it has %zu bytes, not %llu; copy it again",
                           size < stated ? "cut short" : "too long", size, stated);
    if (checksum(bytes + SIZE_AT, size - SIZE_AT) != little_endian_load(bytes + CHECKSUM_AT, 4))
        return LP_BAD_DATA(error, "header: the checksum does not fit, so some bytes have changed; "
                                  "copy or convert it again");
    return LOPE_OK;
}

void lp_envelope_seal(uint8_t *bytes, size_t size)
{
    memcpy(bytes, signature, sizeof signature);
    little_endian_store(bytes + VERSION_AT, 4, PACK_VERSION);
    little_endian_store(bytes + SIZE_AT, 8, size);
    little_endian_store(bytes + CHECKSUM_AT, 4, checksum(bytes + SIZE_AT, size - SIZE_AT));
}
