/* Finding chunks, and saying where one is at fault. values.c reads what they hold. */
#include "pack/chunk.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/number.h"
#include "pack/cursor.h"

enum {
    MOST_SHOWN = 40 /* Characters of a name. */
};

bool lp_chunk_ok(const lp_chunk *chunk)
{
    lp_chunk_reader *const reader = chunk->reader;
    if (reader->status == LOPE_OK && (reader->kept->failed || reader->scratch->failed))
        lp_chunk_adopt(chunk, LP_NO_MEMORY(reader->error));
    return reader->status == LOPE_OK;
}

static void append_path(const lp_chunk *chunk, char *path, size_t size)
{
    if (!chunk->record)
        return;
    append_path(chunk->record, path, size);
    const size_t used = strlen(path);
    if (chunk->index == LOPE_NONE)
        snprintf(path + used, size - used, "%s%s", used ? "." : "", chunk->name);
    else
        snprintf(path + used, size - used, "%s%s[%d]", used ? "." : "", chunk->name, chunk->index);
}

void lp_chunk_adopt(const lp_chunk *chunk, lope_status status)
{
    lp_chunk_reader *const reader = chunk->reader;
    if (status == LOPE_OK || reader->status != LOPE_OK)
        return;
    /* What a create function takes for a wrong call is here a wrong file. */
    reader->status = status == LOPE_ERROR_ARGUMENT ? LOPE_ERROR_DATA : status;
    if (reader->error)
        reader->error->status = reader->status;
    char path[200] = "";
    append_path(chunk, path, sizeof path);
    while (!chunk->data && chunk->record)
        chunk = chunk->record;
    lp_error_prefix(reader->error, "%s, at byte %td", *path ? path : "the list of chunks",
                    chunk->data - reader->file);
}

void lp_chunk_fault(const lp_chunk *chunk, const char *format, ...)
{
    if (!lp_chunk_ok(chunk))
        return;
    char cause[400];
    va_list arguments;
    va_start(arguments, format);
    lp_vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    lp_chunk_adopt(chunk, LP_BAD_DATA(chunk->reader->error, "%s; convert it again", cause));
}

void lp_chunk_too_new(const lp_chunk *chunk, lp_cursor word)
{
    char shown[MOST_SHOWN + 1] = "";
    for (size_t i = 0; i < word.left && i < MOST_SHOWN; i++)
        shown[i] = (char)(word.at[i] >= ' ' && word.at[i] <= '~' ? word.at[i] : '?');
    lp_chunk_adopt(chunk, LP_FAIL(chunk->reader->error, LOPE_ERROR_UNSUPPORTED,
                                  "\"%s\" is unknown, and needs a newer lope", shown));
}

/* A size, and then that many bytes. */
static bool take_sized(lp_cursor *cursor, lp_cursor *part)
{
    uint64_t size;
    return cursor_number(cursor, &size) && cursor_take(cursor, size, part);
}

bool lp_chunk_next(lp_chunk *chunk)
{
    const lp_chunk *const record = chunk->record;
    if (!lp_chunk_ok(record) || !record->data)
        return false;
    const uint8_t *const start = chunk->data ? chunk->data + chunk->size : record->data;
    lp_cursor rest = {start, record->size - (size_t)(start - record->data)}, name, payload;
    while (rest.left > 0) {
        const ptrdiff_t place = rest.at - chunk->reader->file;
        if (!take_sized(&rest, &name) || !take_sized(&rest, &payload) ||
            chunk->index == INT32_MAX - 1) {
            lp_chunk_fault(record, "the chunk at byte %td runs past its end", place);
            return false;
        }
        if (name.left > 0 && *name.at == '!') { /* It must be understood, and none is yet. */
            lp_chunk_too_new(record, name);
            return false;
        }
        if (cursor_is(name, chunk->name)) {
            chunk->data = payload.at;
            chunk->size = payload.left;
            chunk->index++;
            return true;
        }
    }
    return false;
}

lp_chunk lp_chunk_find(const lp_chunk *record, const char *name)
{
    lp_chunk found = chunk_list(record, name);
    while (found.index < 1 && lp_chunk_next(&found))
        continue;
    if (found.index == 1)
        lp_chunk_fault(&found, "there may be only one");
    found.index = LOPE_NONE;
    return lp_chunk_ok(record) ? found : chunk_list(record, name);
}

int32_t lp_chunk_count(const lp_chunk *record, const char *name)
{
    lp_chunk chunk = chunk_list(record, name);
    while (lp_chunk_next(&chunk))
        continue;
    return lp_chunk_ok(record) ? chunk.index + 1 : 0;
}
