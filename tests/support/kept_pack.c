#include "support/kept_pack.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "pack/envelope.h"

pack_bytes read_pack_bytes(const char *path)
{
    FILE *const file = fopen(path, "rb");
    assert_non_null(file);
    assert_int_equal(fseek(file, 0, SEEK_END), 0);
    const size_t size = (size_t)ftell(file);
    const pack_bytes bytes = {malloc(size), size};
    rewind(file);
    assert_int_equal(fread(bytes.data, 1, size, file), size);
    fclose(file);
    return bytes;
}

pack_bytes copy_pack_bytes(pack_bytes bytes, size_t size)
{
    return (pack_bytes){size ? memcpy(malloc(size), bytes.data, size) : NULL, size};
}

pack_bytes tampered_pack(pack_bytes bytes, dice *d)
{
    const pack_bytes copy = copy_pack_bytes(bytes, bytes.size);
    for (int32_t left = 1 + roll_index(d, 3); copy.data && left > 0; left--) {
        uint8_t *const byte =
            copy.data + ENVELOPE_SIZE + roll_index(d, (int32_t)bytes.size - ENVELOPE_SIZE);
        const int32_t values[] = {0,
                                  0x7f,
                                  0xff,
                                  *byte + 1,
                                  *byte - 1,
                                  roll_index(d, 20),
                                  roll_index(d, 256),
                                  *byte ^ 1 << roll_index(d, 8)};
        *byte = (uint8_t)values[roll_index(d, sizeof values / sizeof *values)];
    }
    lp_envelope_seal(copy.data, copy.size);
    return copy;
}
