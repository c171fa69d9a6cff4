/* The pack that the first release made, from the doll of tests/cli/packs.py. It is never remade. */
#ifndef KEPT_PACK_H
#define KEPT_PACK_H

#include <lope/pack.h>

#include "support/made_up.h"

#define KEPT_PACK_PATH LOPE_SOURCE_DIR "/tests/compat/0.1.0.lope"

typedef struct pack_bytes {
    uint8_t *data; /* From malloc, and of exactly this size, so that a read past it is caught. */
    size_t size;
} pack_bytes;

pack_bytes read_pack_bytes(const char *path);
pack_bytes copy_pack_bytes(pack_bytes bytes, size_t size);
/* A copy with a few bytes changed, and its checksum made to fit. */
pack_bytes tampered_pack(pack_bytes bytes, dice *d);

#endif
