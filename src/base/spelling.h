/* Comparing UTF-8 names. An accented letter may be one character, as keyboards type it, or a letter
 * and a mark, as macOS stores it; here they are the same. Case is ASCII's only, since <ctype.h>
 * follows the host's locale. */
#ifndef LP_SPELLING_H
#define LP_SPELLING_H

#include <lope/base.h>

static inline char ascii_lower(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static inline char ascii_upper(char c)
{
    return (char)(c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c);
}

/* Reads text as letters and marks. */
typedef struct lp_spelling {
    const char *at, *end;
    uint32_t parts[3];
    int32_t waiting;
    bool any_case;
} lp_spelling;

static inline lp_spelling spelling_of(const char *text, size_t size, bool any_case)
{
    return (lp_spelling){text, text + size, {0}, 0, any_case};
}

/* 0 at the end. */
uint32_t lp_spelling_next(lp_spelling *spelling);

bool lp_same_name(const char *a, const char *b);
/* A name may itself hold slashes. These give where it starts, if the text from `path` to `end` has
 * it for its last whole segments; and where it ends, if it is the path's first. Otherwise NULL. */
const char *lp_name_ends_path(const char *path, const char *end, const char *name, bool any_case);
const char *lp_name_begins_path(const char *path, const char *name);

/* Whether strncasecmp would give 0 in the C locale. */
bool lp_same_letters(const char *a, const char *b, size_t most);

#endif
