#include "io/unity/source.h"

#include <string.h>

#include "io/files.h"

bool lp_unity_fetch(lp_unity_store *store, const lp_unity_source *source, uint64_t offset,
                    size_t size, uint8_t *bytes)
{
    if (!lp_unity_ok(store) || size == 0)
        return lp_unity_ok(store);
    offset += source->start;
    if (source->bundle)
        lp_unity_unpack(source->bundle, offset, size, bytes);
    else if (source->memory)
        memcpy(bytes, source->memory + offset, size);
    else if (lp_unity_adopt(store, lp_meter_input(store->asset, size, store->error)))
        lp_unity_adopt(store, lp_file_read_part(source->path, offset, size, bytes, store->error));
    return lp_unity_ok(store);
}

const uint8_t *lp_unity_load(lp_unity_store *store, const lp_unity_source *source, uint64_t offset,
                             uint64_t size)
{
    if (source->memory)
        return lp_unity_ok(store) ? source->memory + source->start + offset : NULL;
    uint8_t *const bytes = LP_UNITY_NEW(store, uint8_t, (int64_t)size);
    return bytes && lp_unity_fetch(store, source, offset, (size_t)size, bytes) ? bytes : NULL;
}

lp_bytes lp_unity_head(lp_unity_store *store, const lp_unity_source *source,
                       uint8_t head[UNITY_HEAD_SIZE])
{
    const size_t size = source->size < UNITY_HEAD_SIZE ? (size_t)source->size : UNITY_HEAD_SIZE;
    return (lp_bytes){head, lp_unity_fetch(store, source, 0, size, head) ? size : 0};
}

const uint8_t *lp_unity_take(lp_unity_cursor *cursor, uint64_t size)
{
    if (cursor->spent || size > cursor->bytes.size - cursor->at) {
        cursor->spent = true;
        return NULL;
    }
    cursor->at += (size_t)size;
    return cursor->bytes.data + cursor->at - size;
}

uint64_t lp_unity_take_number(lp_unity_cursor *cursor, uint64_t size)
{
    const uint8_t *const bytes = lp_unity_take(cursor, size);
    uint64_t number = 0;
    for (uint64_t i = 0; bytes && i < size; i++)
        number = number << 8 | bytes[cursor->big_endian ? i : size - 1 - i];
    return number;
}

int32_t lp_unity_take_count(lp_unity_cursor *cursor, size_t item_size)
{
    const uint64_t count = lp_unity_take_number(cursor, 4);
    if (count <= INT32_MAX && count <= (cursor->bytes.size - cursor->at) / item_size)
        return (int32_t)count;
    cursor->at -= 4;
    cursor->spent = true;
    return 0;
}

const char *lp_unity_take_text(lp_unity_cursor *cursor, lp_unity_store *store)
{
    const uint8_t *const start = lp_unity_take(cursor, 0);
    const uint8_t *const end = start ? memchr(start, 0, cursor->bytes.size - cursor->at) : NULL;
    if (!end) {
        cursor->spent = true;
        return "";
    }
    cursor->at += (size_t)(end - start) + 1;
    return lp_unity_clean_text(store, start, (size_t)(end - start));
}

void lp_unity_align(lp_unity_cursor *cursor, size_t alignment)
{
    lp_unity_take(cursor, -cursor->at % alignment);
}
