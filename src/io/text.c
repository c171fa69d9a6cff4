#include "io/text.h"

#include <string.h>

#include "base/utf8.h"

bool lp_text_begins(lp_bytes text, const char *start)
{
    return text.size >= strlen(start) && memcmp(text.data, start, strlen(start)) == 0;
}

lp_bytes lp_text_without_mark(lp_bytes text)
{
    return lp_text_begins(text, "\xEF\xBB\xBF") ? (lp_bytes){text.data + 3, text.size - 3} : text;
}

static bool is_plain(uint8_t byte)
{
    return (byte >= ' ' && byte <= '~') || byte == '\t' || byte == '\r' || byte == '\n';
}

bool lp_text_is_wide(lp_bytes text)
{
    if (lp_text_begins(text, "\xFF\xFE") || lp_text_begins(text, "\xFE\xFF"))
        return true;
    /* Every format here begins in ASCII, of which UTF-16 leaves each other byte zero. */
    const size_t high = text.size > 0 && text.data[0] != 0;
    for (size_t at = 0; at < 8; at += 2)
        if (at + 2 > text.size || text.data[at + high] != 0 || !is_plain(text.data[at + 1 - high]))
            return false;
    return true;
}

lope_status lp_text_open(lp_bytes *text, lope_error *error)
{
    if (lp_text_is_wide(*text))
        return LP_BAD_DATA(error, "the text is UTF-16; save it as UTF-8");
    *text = lp_text_without_mark(*text);
    return LOPE_OK;
}

bool lp_text_is_utf8(lp_bytes text)
{
    for (size_t at = 0; at < text.size;) {
        const size_t size = utf8_character_size(text.data + at, text.size - at);
        if (size == 0)
            return false;
        at += size;
    }
    return true;
}

void lp_text_repair(const uint8_t *text, size_t size, char *clean)
{
    static const char replacement[] = "\xEF\xBF\xBD";
    for (size_t at = 0; at < size;) {
        const size_t good = utf8_character_size(text + at, size - at);
        memcpy(clean, good ? (const char *)text + at : replacement, good ? good : 3);
        clean += good ? good : 3;
        at += good ? good : 1;
    }
}

const char *lp_text_clean(lp_arena *arena, const char *text)
{
    const lp_bytes bytes = {(const uint8_t *)text, strlen(text)};
    if (lp_text_is_utf8(bytes))
        return text;
    char *const clean = LP_NEW(arena, char, 3 * (int64_t)bytes.size + 1);
    if (clean)
        lp_text_repair(bytes.data, bytes.size, clean);
    return clean ? clean : "";
}

const char *lp_text_advice(const char *text)
{
    if (strstr(text, "\u00A0"))
        return "; it has a no-break space, which should be a plain one";
    if (strstr(text, "\u201C") || strstr(text, "\u201E") || strstr(text, "\u2018"))
        return "; it has curly quotes, which should be straight";
    return strstr(text, "\u2212") ? "; it has a long minus sign, which should be a hyphen" : "";
}
