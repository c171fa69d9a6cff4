/* What chunks hold: integers, floats, words and text. Nothing is allocated for a count until the
 * chunk is known to hold that many. */
#include <math.h>

#include "base/utf8.h"
#include "pack/cursor.h"
#include "pack/envelope.h"

static lp_cursor payload_of(const lp_chunk *chunk)
{
    return (lp_cursor){chunk->data, chunk->size};
}

static bool holds(const lp_chunk *chunk, uint64_t held, int64_t count)
{
    if (!chunk->data && count > 0)
        lp_chunk_fault(chunk, "it is missing");
    else if (held != (uint64_t)count)
        lp_chunk_fault(chunk, "it holds %llu numbers, where there must be %lld",
                       (unsigned long long)held, (long long)count);
    return lp_chunk_ok(chunk);
}

static int32_t integers_in(const lp_chunk *chunk)
{
    size_t count = 0;
    for (size_t i = 0; i < chunk->size; i++)
        count += chunk->data[i] < 0x80;
    if (count > INT32_MAX || (chunk->size > 0 && chunk->data[chunk->size - 1] >= 0x80))
        lp_chunk_fault(chunk, "its last number has no end");
    return lp_chunk_ok(chunk) ? (int32_t)count : 0;
}

/* Each is stored plus one, so that LOPE_NONE fits. */
static bool decode_integers(const lp_chunk *chunk, int32_t low, int32_t high, int32_t *values)
{
    lp_cursor rest = payload_of(chunk);
    for (int32_t i = 0; rest.left > 0; i++) {
        uint64_t stored;
        const int64_t value = cursor_number(&rest, &stored) ? (int64_t)stored - 1 : INT64_MAX;
        if (value < low || value > high) {
            if (high < low)
                lp_chunk_fault(chunk, "number %d refers to something of which there is none", i);
            else
                lp_chunk_fault(chunk, "number %d is %lld, and must be from %d to %d", i,
                               (long long)value, low, high);
            return false;
        }
        values[i] = (int32_t)value;
    }
    return true;
}

int32_t lp_chunk_integer_count(const lp_chunk *record, const char *name)
{
    const lp_chunk chunk = lp_chunk_find(record, name);
    return integers_in(&chunk);
}

int32_t *lp_chunk_integers(const lp_chunk *record, const char *name, int64_t count, int32_t low,
                           int32_t high, lp_arena *arena)
{
    const lp_chunk chunk = lp_chunk_find(record, name);
    if (!holds(&chunk, (uint64_t)integers_in(&chunk), count))
        return NULL;
    int32_t *const values = LP_NEW(arena, int32_t, count);
    return lp_chunk_ok(&chunk) && decode_integers(&chunk, low, high, values) ? values : NULL;
}

int32_t lp_chunk_integer(const lp_chunk *record, const char *name, int32_t low, int32_t high,
                         int32_t usual)
{
    const lp_chunk chunk = lp_chunk_find(record, name);
    if (chunk.data && holds(&chunk, (uint64_t)integers_in(&chunk), 1))
        decode_integers(&chunk, low, high, &usual);
    return usual;
}

int32_t lp_chunk_index(const lp_chunk *record, const char *name, int32_t count)
{
    const lp_chunk chunk = lp_chunk_find(record, name);
    int32_t index = 0;
    if (holds(&chunk, (uint64_t)integers_in(&chunk), 1))
        decode_integers(&chunk, 0, count - 1, &index);
    return index;
}

static int32_t items_in(const lp_chunk *chunk, size_t item_size)
{
    if (chunk->size % item_size != 0 || chunk->size / item_size > INT32_MAX)
        lp_chunk_fault(chunk, "its %zu bytes are not a whole number of values of %zu", chunk->size,
                       item_size);
    return lp_chunk_ok(chunk) ? (int32_t)(chunk->size / item_size) : 0;
}

static bool decode_floats(const lp_chunk *chunk, float *values)
{
    for (size_t i = 0; i < chunk->size / sizeof *values; i++) {
        const uint32_t bits = (uint32_t)little_endian_load(chunk->data + i * sizeof bits, 4);
        memcpy(&values[i], &bits, sizeof bits);
        if (!isfinite(values[i])) {
            lp_chunk_fault(chunk, "number %zu is not finite", i);
            return false;
        }
    }
    return true;
}

int32_t lp_chunk_float_count(const lp_chunk *record, const char *name, int32_t width)
{
    const lp_chunk chunk = lp_chunk_find(record, name);
    return items_in(&chunk, (size_t)width * sizeof(float));
}

float *lp_chunk_floats(const lp_chunk *record, const char *name, int64_t count, lp_arena *arena)
{
    const lp_chunk chunk = lp_chunk_find(record, name);
    if (!holds(&chunk, (uint64_t)items_in(&chunk, sizeof(float)), count))
        return NULL;
    float *const values = LP_NEW(arena, float, count);
    return lp_chunk_ok(&chunk) && decode_floats(&chunk, values) ? values : NULL;
}

float lp_chunk_float(const lp_chunk *record, const char *name, float usual)
{
    const lp_chunk chunk = lp_chunk_find(record, name);
    float value = usual;
    const bool read = chunk.data && holds(&chunk, (uint64_t)items_in(&chunk, sizeof value), 1) &&
                      decode_floats(&chunk, &value);
    return read ? value : usual;
}

double lp_chunk_double(const lp_chunk *record, const char *name, double usual)
{
    const lp_chunk chunk = lp_chunk_find(record, name);
    double value;
    if (!chunk.data || !holds(&chunk, (uint64_t)items_in(&chunk, sizeof value), 1))
        return usual;
    const uint64_t bits = little_endian_load(chunk.data, sizeof bits);
    memcpy(&value, &bits, sizeof bits);
    if (!isfinite(value))
        lp_chunk_fault(&chunk, "it is not finite");
    return isfinite(value) ? value : usual;
}

int32_t lp_chunk_word(const lp_chunk *record, const char *name, const char *const *words,
                      int32_t usual)
{
    const lp_chunk chunk = lp_chunk_find(record, name);
    if (!chunk.data)
        return usual;
    for (int32_t i = 0; words[i]; i++)
        if (cursor_is(payload_of(&chunk), words[i]))
            return i;
    lp_chunk_too_new(&chunk, payload_of(&chunk));
    return usual;
}

static const char *copy_text(const lp_chunk *chunk, lp_cursor text, lp_arena *arena)
{
    for (size_t at = 0, size; at < text.left; at += size)
        if ((size = utf8_character_size(text.at + at, text.left - at)) == 0) {
            lp_chunk_fault(chunk, "it is not UTF-8 text");
            return NULL;
        }
    char *const copy = LP_NEW(arena, char, (int64_t)text.left + 1);
    return copy ? memcpy(copy, text.at, text.left) : NULL;
}

const char *lp_chunk_text(const lp_chunk *record, const char *name, lp_arena *arena)
{
    const lp_chunk chunk = lp_chunk_find(record, name);
    return chunk.data ? copy_text(&chunk, payload_of(&chunk), arena) : NULL;
}

const char **lp_chunk_texts(const lp_chunk *record, const char *name, int32_t count,
                            lp_arena *arena)
{
    const lp_chunk chunk = lp_chunk_find(record, name);
    const char **const texts = LP_NEW(arena, const char *, count);
    lp_cursor rest = payload_of(&chunk), text;
    for (int32_t i = 0; chunk.data && i < count && lp_chunk_ok(&chunk); i++) {
        uint64_t stored; /* Its length plus one, or 0 for none. */
        if (!cursor_number(&rest, &stored) || (stored && !cursor_take(&rest, stored - 1, &text)))
            lp_chunk_fault(&chunk, "it ends in text %d of %d", i, count);
        else if (stored)
            texts[i] = copy_text(&chunk, text, arena);
    }
    if (rest.left > 0)
        lp_chunk_fault(&chunk, "it holds more than %d texts", count);
    return lp_chunk_ok(&chunk) ? texts : NULL;
}
