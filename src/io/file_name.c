#include "io/file_name.h"

#include <string.h>

#include "base/vector.h"

enum {
    LONGEST_NAME = 100 /* Bytes. */
};

static uint32_t lower_case(uint32_t code)
{
    /* Capitals lie a fixed way before their small letters, or alternate with them. */
    static const struct {
        uint32_t first, last, step, shift;
    } capitals[] = {
        {'A', 'Z', 1, 32},     {0xC0, 0xD6, 1, 32},   {0xD8, 0xDE, 1, 32},  {0x100, 0x136, 2, 1},
        {0x139, 0x147, 2, 1},  {0x14A, 0x176, 2, 1},  {0x179, 0x17D, 2, 1}, {0x391, 0x3AB, 1, 32},
        {0x400, 0x40F, 1, 80}, {0x410, 0x42F, 1, 32}, {0x48A, 0x4BE, 2, 1},
    };
    for (int32_t i = 0; i < LP_COUNT(capitals); i++)
        if (code >= capitals[i].first && code <= capitals[i].last &&
            (code - capitals[i].first) % capitals[i].step == 0)
            return code + capitals[i].shift;
    return code;
}

const char *lp_file_name_fold(lp_arena *arena, const char *name)
{
    uint8_t *const folded = (uint8_t *)lp_arena_string(arena, name);
    for (uint8_t *at = folded; at && *at; at++) {
        if (*at < 0x80) {
            *at = (uint8_t)lower_case(*at);
        } else if ((at[0] & 0xE0U) == 0xC0 && (at[1] & 0xC0U) == 0x80) {
            const uint32_t code = lower_case((at[0] & 0x1FU) << 6 | (at[1] & 0x3FU));
            at[0] = (uint8_t)(0xC0 | code >> 6);
            at[1] = (uint8_t)(0x80 | (code & 0x3FU));
        }
    }
    return folded ? (const char *)folded : "";
}

static bool is_word(const char *text, size_t length, const char *word)
{
    return strlen(word) == length && strncmp(text, word, length) == 0;
}

/* Windows ignores what follows a dot, and spaces before that. */
static bool is_device(const char *folded)
{
    static const char *const whole[] = {"con", "prn", "aux", "nul", "conin$", "conout$"};
    size_t length = strcspn(folded, ".");
    while (length > 0 && folded[length - 1] == ' ')
        length--;
    for (int32_t i = 0; i < LP_COUNT(whole); i++)
        if (is_word(folded, length, whole[i]))
            return true;
    if (length < 4 || (!is_word(folded, 3, "com") && !is_word(folded, 3, "lpt")))
        return false;
    /* The superscripts 1, 2 and 3 count as digits. */
    return length == 4 ? strchr("0123456789", folded[3]) != NULL
                       : length == 5 && folded[3] == '\xC2' && strchr("\xB9\xB2\xB3", folded[4]);
}

const char *lp_file_name_make_safe(lp_arena *arena, const char *name)
{
    int length = strlen(name) < LONGEST_NAME ? (int)strlen(name) : LONGEST_NAME;
    while (length > 0 && (name[length] & 0xC0) == 0x80)
        length--;
    const char *const cut = lp_arena_format(arena, "%.*s", length, name);
    char *const safe = (char *)lp_arena_format(
        arena, "%s%s", !length || is_device(lp_file_name_fold(arena, cut)) ? "_" : "", cut);
    for (size_t i = 0; safe[i]; i++)
        if ((uint8_t)safe[i] < ' ' || strchr("/\\:*?\"<>|\x7F", safe[i]) ||
            (i == 0 && strchr(". ", safe[i])))
            safe[i] = '_';
    return safe;
}
