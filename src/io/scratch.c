#include "io/scratch.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/number.h"
#include "io/system/system.h"

void *lp_arena_grow(lp_arena *arena, void *items, int32_t count, int32_t *capacity, size_t size)
{
    if (count < *capacity)
        return items;
    const int64_t wanted = 2 * (int64_t)count + 8;
    void *const larger = lp_arena_array(arena, wanted <= INT32_MAX ? wanted : -1, size);
    if (!larger)
        return NULL;
    *capacity = (int32_t)wanted;
    return count ? memcpy(larger, items, (size_t)count * size) : larger;
}

const char *lp_arena_format(lp_arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = lp_vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *const text = LP_NEW(arena, char, length < 0 ? -1 : (int64_t)length + 1);
    if (!text)
        return "";
    va_start(arguments, format);
    lp_vsnprintf(text, (size_t)length + 1, format, arguments);
    va_end(arguments);
    return text;
}

static bool is_separator(char letter)
{
    return strchr(LP_PATH_SEPARATORS, letter) != NULL;
}

const char *lp_path_join(lp_arena *arena, const char *folder, const char *name)
{
    const size_t length = strlen(folder);
    return lp_arena_format(arena, "%s%s%s", folder,
                           length && !is_separator(folder[length - 1]) ? "/" : "", name);
}

const char *lp_path_stem(lp_arena *arena, const char *path)
{
    size_t end = strlen(path);
    while (end > 1 && is_separator(path[end - 1]))
        end--;
    size_t start = end, dot = end;
    for (; start > 0 && !is_separator(path[start - 1]); start--)
        if (dot == end && path[start - 1] == '.')
            dot = start - 1;
    return lp_arena_format(arena, "%.*s", (int)((dot > start ? dot : end) - start), path + start);
}
