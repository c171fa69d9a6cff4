/* Telling UTF-8 from other bytes. */
#ifndef LP_UTF8_H
#define LP_UTF8_H

#include <lope/base.h>

/* The bytes of the character at `text`. 0 for NUL, and for all but a character's shortest form. */
static inline size_t utf8_character_size(const uint8_t *text, size_t left)
{
    if (text[0] < 0x80)
        return text[0] != 0;
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const size_t size = text[0] >= 0xF0 ? 4 : text[0] >= 0xE0 ? 3 : 2;
    if (text[0] < 0xC0 || text[0] > 0xF4 || size > left)
        return 0;
    uint32_t code = text[0] & (0x7Fu >> size);
    for (size_t i = 1; i < size; i++) {
        if ((text[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3F);
    }
    return code >= least[size] && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF) ? size : 0;
}

#endif
