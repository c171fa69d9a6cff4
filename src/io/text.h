/* What every reader of text shares. Text is UTF-8. */
#ifndef LP_TEXT_H
#define LP_TEXT_H

#include <string.h>

#include "io/asset.h"

static inline lp_bytes text_bytes(const char *text)
{
    return (lp_bytes){(const uint8_t *)text, strlen(text)};
}

bool lp_text_begins(lp_bytes text, const char *start);
lp_bytes lp_text_without_mark(lp_bytes text);
/* UTF-16 or UTF-32, with a byte order mark or without. */
bool lp_text_is_wide(lp_bytes text);
/* Skips a byte order mark, and refuses wide text. */
lope_status lp_text_open(lp_bytes *text, lope_error *error);

bool lp_text_is_utf8(lp_bytes text);
/* Replaces what is not UTF-8 with U+FFFD. `clean` has room for three times `size`. */
void lp_text_repair(const uint8_t *text, size_t size, char *clean);
/* The text itself if it is UTF-8, and otherwise a repaired copy; "" if memory ran out. */
const char *lp_text_clean(lp_arena *arena, const char *text);

/* What to add to a complaint about text that was pasted from a web page or a word processor, and
 * has characters which only look right; or else "". */
const char *lp_text_advice(const char *text);

#define LP_NOT_UTF8 "is not UTF-8, but in another encoding such as Latin-1; save it as UTF-8"

#endif
