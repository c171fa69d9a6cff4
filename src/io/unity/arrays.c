/* Whole arrays of numbers: plain, in hex, and packed into bits. */
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "io/unity/store.h"

static int32_t hex_value(char digit)
{
    const char lower = (char)(digit | 0x20);
    return digit >= '0' && digit <= '9'   ? digit - '0'
           : lower >= 'a' && lower <= 'f' ? lower - 'a' + 10
                                          : LOPE_NONE;
}

static lp_bytes from_hex(lp_unity_value value)
{
    const char *const text = value.datum->text;
    const size_t size = (size_t)value.datum->count / 2;
    if (value.datum->count % 2)
        LP_UNITY_FAULT(value, "it has an odd number of hex digits");
    uint8_t *const bytes = LP_UNITY_NEW(value.object->store, uint8_t, (int64_t)size);
    for (size_t i = 0; bytes && i < size; i++) {
        const int32_t high = hex_value(text[2 * i]), low = hex_value(text[2 * i + 1]);
        if (high < 0 || low < 0) {
            LP_UNITY_FAULT(value, "byte %zu is not two hex digits", i);
            return (lp_bytes){NULL, 0};
        }
        bytes[i] = (uint8_t)(high * 16 + low);
    }
    return (lp_bytes){bytes, bytes ? size : 0};
}

lp_bytes lp_unity_bytes(lp_unity_value value)
{
    const lp_unity_kind kind = lp_unity_kind_of(value);
    if (kind == KIND_ABSENT)
        return (lp_bytes){NULL, 0};
    if (kind == KIND_TEXT && !value.type)
        return from_hex(value);
    if (value.type && (kind == KIND_TEXT || kind == KIND_LIST) && !value.datum->items)
        return (lp_bytes){record_of(value.object)->bytes.data + value.place + sizeof(int32_t),
                          (size_t)value.datum->count * value.type->fields->size};
    const int32_t count = lp_unity_count(value);
    uint8_t *const bytes = LP_UNITY_NEW(value.object->store, uint8_t, count);
    for (int32_t i = 0; bytes && i < count; i++)
        bytes[i] = (uint8_t)lp_unity_integer(lp_unity_item(value, i), 0);
    return (lp_bytes){bytes, bytes ? (size_t)count : 0};
}

typedef union word {
    uint32_t bits;
    float real;
} word;

static word *read_words(lp_unity_value value, bool reals, int32_t *count)
{
    *count = 0;
    if (!lp_unity_has(value))
        return NULL;
    const bool hex = lp_unity_kind_of(value) == KIND_TEXT;
    const lp_bytes bytes = hex ? lp_unity_bytes(value) : (lp_bytes){NULL, 0};
    if (bytes.size % sizeof(word))
        LP_UNITY_FAULT(value, "its %zu bytes are not whole 32-bit numbers", bytes.size);
    const int32_t size = hex ? (int32_t)(bytes.size / sizeof(word)) : lp_unity_count(value);
    word *const words = LP_UNITY_NEW(value.object->store, word, size);
    for (int32_t i = 0; words && i < size; i++) {
        if (bytes.data)
            words[i].bits = (uint32_t)little_endian(bytes.data + 4 * (size_t)i, 4);
        else if (reals)
            words[i].real = lp_unity_float(lp_unity_item(value, i), 0);
        else
            words[i].bits = (uint32_t)lp_unity_integer(lp_unity_item(value, i), 0);
    }
    *count = lp_unity_ok(value.object->store) ? size : 0;
    return words;
}

const uint32_t *lp_unity_words(lp_unity_value value, int32_t *count)
{
    return (const uint32_t *)read_words(value, false, count);
}

const float *lp_unity_floats(lp_unity_value value, int32_t *count)
{
    return (const float *)read_words(value, true, count);
}

const uint32_t *lp_unity_packed_words(lp_unity_value vector, int32_t *count)
{
    /* Equal values take no bits, so no data bounds their number. */
    const int64_t most_without_data = 1 << 24;
    *count = 0;
    const int64_t size = lp_unity_integer(lp_unity_get(vector, "m_NumItems"), 0);
    if (size == 0)
        return NULL;
    const int64_t width = lp_unity_integer(lp_unity_get(vector, "m_BitSize"), 32);
    const lp_bytes data = lp_unity_bytes(lp_unity_get(vector, "m_Data"));
    if (width < 0 || width > 32 || size < 0 || size > INT32_MAX ||
        size > (width ? (int64_t)data.size * 8 / width : most_without_data)) {
        LP_UNITY_FAULT(vector, "%" PRId64 " values of %" PRId64 " bits do not fit in %zu bytes",
                       size, width, data.size);
        return NULL;
    }
    uint32_t *const words = LP_UNITY_NEW(vector.object->store, uint32_t, size);
    for (int64_t i = 0; words && width && i < size; i++) {
        const uint64_t bit = (uint64_t)(i * width), span = (bit % 8 + (uint64_t)width + 7) / 8;
        words[i] = (uint32_t)(little_endian(data.data + bit / 8, span) >> bit % 8 &
                              (((uint64_t)1 << width) - 1));
    }
    *count = words ? (int32_t)size : 0;
    return words;
}

const float *lp_unity_packed_floats(lp_unity_value vector, int32_t *count)
{
    const uint32_t *const words = lp_unity_packed_words(vector, count);
    if (!words)
        return NULL;
    const double start = lp_unity_finite(lp_unity_get(vector, "m_Start"), 0);
    const double range = lp_unity_finite(lp_unity_get(vector, "m_Range"), 0);
    const double top = ldexp(1, (int)lp_unity_integer(lp_unity_get(vector, "m_BitSize"), 32)) - 1;
    float *const floats = LP_UNITY_NEW(vector.object->store, float, *count);
    if (!floats)
        *count = 0;
    for (int32_t i = 0; i < *count; i++)
        floats[i] = (float)(start + (top > 0 ? range * words[i] / top : 0));
    return floats;
}
