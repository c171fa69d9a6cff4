/* What is left of a run of bytes. Only chunk.c and values.c touch a pack's bytes through it. */
#ifndef LP_PACK_CURSOR_H
#define LP_PACK_CURSOR_H

#include <string.h>

#include "pack/chunk.h"

typedef struct lp_cursor {
    const uint8_t *at;
    size_t left;
} lp_cursor;

static inline bool cursor_take(lp_cursor *cursor, uint64_t size, lp_cursor *part)
{
    if (size > cursor->left)
        return false;
    *part = (lp_cursor){cursor->at, (size_t)size};
    cursor->at += size;
    cursor->left -= (size_t)size;
    return true;
}

/* LEB128, of up to 63 bits. */
static inline bool cursor_number(lp_cursor *cursor, uint64_t *number)
{
    *number = 0;
    for (int32_t shift = 0; shift < 63 && cursor->left > 0; shift += 7) {
        const uint8_t byte = *cursor->at++;
        cursor->left--;
        *number |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return true;
    }
    return false;
}

static inline bool cursor_is(lp_cursor cursor, const char *text)
{
    return cursor.left == strlen(text) && memcmp(cursor.at, text, cursor.left) == 0;
}

/* Refuses a word or a name that a later release may have added. */
void lp_chunk_too_new(const lp_chunk *chunk, lp_cursor word);

#endif
