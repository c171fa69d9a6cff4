/* Moving through an object's fields, and reading single values. */
#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "base/spelling.h"
#include "io/unity/store.h"

static lp_unity_value absent(lp_unity_value from)
{
    return (lp_unity_value){from.object, from.key, NULL, NULL, from.place};
}

lp_unity_kind lp_unity_kind_of(lp_unity_value value)
{
    if (!value.object || value.object->store->status != LOPE_OK)
        return KIND_ABSENT;
    return value.type ? value.type->kind : value.datum ? value.datum->kind : KIND_ABSENT;
}

lp_unity_value lp_unity_fields(const lp_unity_object *object)
{
    lp_unity_record *const record = record_of(object);
    if (!record || !lp_unity_ok(object->store))
        return (lp_unity_value){.object = object};
    if (record->parsed)
        return record->fields;
    if (record->original != record) {
        record->fields = lp_unity_fields(&record->original->object);
        record->bytes = record->original->bytes;
    } else {
        record->fields =
            record->layout ? lp_unity_parse_binary(record) : lp_unity_parse_text(record);
    }
    record->fields.object = object;
    record->parsed = true;
    return record->fields;
}

const char *lp_unity_name(const lp_unity_object *object)
{
    return lp_unity_text(LP_UNITY_FIELD(object, "m_Name"), "");
}

bool lp_unity_has(lp_unity_value value)
{
    return lp_unity_kind_of(value) != KIND_ABSENT;
}

bool lp_unity_is_map(lp_unity_value value)
{
    return lp_unity_kind_of(value) == KIND_MAP;
}

bool lp_unity_is_list(lp_unity_value value)
{
    return lp_unity_kind_of(value) == KIND_LIST;
}

/* Text files write an empty string, and an empty array of numbers, as nothing at all. */
static bool is_blank(lp_unity_value value)
{
    const lp_unity_kind kind = lp_unity_kind_of(value);
    return kind == KIND_ABSENT || (kind == KIND_TEXT && value.datum->count == 0);
}

int32_t lp_unity_count(lp_unity_value value)
{
    if (lp_unity_is_map(value) && value.type)
        return value.type->field_count;
    if (lp_unity_is_map(value) || lp_unity_is_list(value))
        return value.datum->count;
    if (!is_blank(value))
        LP_UNITY_FAULT(value, "expected a list or fields, not a single value");
    return 0;
}

static lp_unity_value binary_item(lp_unity_value value, int32_t index)
{
    const bool list = value.type->kind == KIND_LIST;
    const lp_unity_type *const type = &value.type->fields[list ? 0 : index];
    lp_unity_value item = {value.object, list ? value.key : type->name, NULL, type, value.place};
    if (value.datum && value.datum->items) {
        item.datum = &value.datum->items[index];
        item.place = item.datum->place;
    } else {
        item.place += list ? sizeof(int32_t) + (size_t)index * type->size : type->offset;
    }
    return item;
}

lp_unity_value lp_unity_item(lp_unity_value value, int32_t index)
{
    if (index < 0 || index >= lp_unity_count(value))
        return absent(value);
    if (value.type)
        return binary_item(value, index);
    if (value.datum->overridden)
        return value.datum->values[index];
    const lp_unity_datum *const item = &value.datum->items[index];
    return (lp_unity_value){value.object, item->key ? item->key : value.key, item, NULL,
                            item->place};
}

const char *lp_unity_key(lp_unity_value field)
{
    return field.key ? field.key : "";
}

static lp_unity_value member(lp_unity_value map, const char *name, size_t length)
{
    if (lp_unity_kind_of(map) == KIND_POINTER || is_blank(map))
        return absent(map);
    if (!lp_unity_is_map(map)) {
        LP_UNITY_FAULT(map, "expected fields, such as %.*s", (int)length, name);
        return absent(map);
    }
    for (int32_t i = 0, count = lp_unity_count(map); i < count; i++) {
        const lp_unity_value field = lp_unity_item(map, i);
        if (strncmp(lp_unity_key(field), name, length) == 0 && !field.key[length])
            return field;
    }
    return absent(map);
}

lp_unity_value lp_unity_get(lp_unity_value map, const char *path)
{
    for (;;) {
        const size_t length = strcspn(path, ".");
        map = member(map, path, length);
        if (!path[length])
            return map;
        path += length + 1;
    }
}

lp_unity_value lp_unity_need(lp_unity_value map, const char *path)
{
    const lp_unity_value value = lp_unity_get(map, path);
    if (!lp_unity_has(value))
        LP_UNITY_FAULT(map, "%s is missing", path);
    return value;
}

void lp_unity_entry(lp_unity_value dictionary, int32_t index, lp_unity_value *key,
                    lp_unity_value *value)
{
    *value = lp_unity_item(dictionary, index);
    *key = absent(*value);
    if (lp_unity_is_list(dictionary) && lp_unity_count(*value) == 1)
        *value = lp_unity_item(*value, 0);
    if (lp_unity_is_map(*value) && lp_unity_has(lp_unity_get(*value, "first"))) {
        *key = lp_unity_get(*value, "first");
        *value = lp_unity_need(*value, "second");
        return;
    }
    lp_unity_datum *const name =
        lp_unity_has(*value) ? LP_UNITY_NEW(value->object->store, lp_unity_datum, 1) : NULL;
    if (!name)
        return;
    name->kind = KIND_TEXT;
    name->text = lp_unity_key(*value);
    name->count = (int32_t)strlen(name->text);
    key->datum = name;
}

const char *lp_unity_text(lp_unity_value value, const char *fallback)
{
    const lp_unity_kind kind = lp_unity_kind_of(value);
    if (kind == KIND_TEXT && value.type) {
        const lp_bytes bytes = lp_unity_bytes(value);
        return lp_unity_clean_text(value.object->store, bytes.data, bytes.size);
    }
    if (kind == KIND_TEXT)
        return value.datum->text;
    if (kind != KIND_ABSENT)
        LP_UNITY_FAULT(value, "expected text");
    return fallback;
}

static uint64_t binary_bits(lp_unity_value value)
{
    const uint64_t size = value.type->size;
    const uint64_t bits = little_endian(record_of(value.object)->bytes.data + value.place, size);
    const uint64_t sign = (uint64_t)1 << (8 * size - 1) % 64;
    return value.type->kind == KIND_SIGNED ? (bits ^ sign) - sign : bits;
}

static double binary_real(lp_unity_value value)
{
    const union {
        uint64_t bits;
        double real;
    } wide = {binary_bits(value)};
    const union {
        uint32_t bits;
        float real;
    } narrow = {(uint32_t)wide.bits};
    return value.type->size == sizeof(float) ? narrow.real : wide.real;
}

static bool parse_real(const char *text, double *real)
{
    const char *const word = text + (*text == '-' || *text == '+');
    if (lp_same_letters(word, "infinity", SIZE_MAX) || lp_same_letters(word, "inf", SIZE_MAX))
        *real = *text == '-' ? -HUGE_VAL : HUGE_VAL;
    else if (lp_same_letters(word, "nan", SIZE_MAX))
        *real = NAN;
    else
        return *text && lp_number_scan(text, strlen(text), real) == strlen(text);
    return true;
}

static double number(lp_unity_value value, double fallback)
{
    double real = fallback;
    switch (lp_unity_kind_of(value)) {
    case KIND_ABSENT:
        return fallback;
    case KIND_REAL:
        return binary_real(value);
    case KIND_SIGNED:
        return (double)(int64_t)binary_bits(value);
    case KIND_UNSIGNED:
        return (double)binary_bits(value);
    case KIND_TEXT:
        if (parse_real(lp_unity_text(value, ""), &real))
            return real;
        LP_UNITY_FAULT(value, "expected a number, not \"%.40s\"%s", lp_unity_text(value, ""),
                       lp_number_advice(lp_unity_text(value, "")));
        return fallback;
    default:
        LP_UNITY_FAULT(value, "expected a number");
        return fallback;
    }
}

static bool parse_integer(const char *text, int64_t *integer)
{
    char *end;
    errno = 0;
    *integer = *text == '-' ? strtoll(text, &end, 10) : (int64_t)strtoull(text, &end, 10);
    return end != text && !*end && errno == 0;
}

int64_t lp_unity_integer(lp_unity_value value, int64_t fallback)
{
    const lp_unity_kind kind = lp_unity_kind_of(value);
    int64_t integer;
    if (kind == KIND_ABSENT)
        return fallback;
    if (kind == KIND_SIGNED || kind == KIND_UNSIGNED)
        return (int64_t)binary_bits(value);
    if (kind == KIND_TEXT && parse_integer(lp_unity_text(value, ""), &integer))
        return integer;
    const double real = number(value, NAN);
    if (fabs(real) < 0x1p53 && real == floor(real))
        return (int64_t)real;
    LP_UNITY_FAULT(value, "expected a whole number, not %g", real);
    return fallback;
}

float lp_unity_float(lp_unity_value value, float fallback)
{
    const double real = number(value, fallback);
    /* FLT_MAX is written in few digits, and may round to a little more than itself. */
    if (fabs(real) > FLT_MAX)
        return copysignf(fabs(real) < 1.000001 * FLT_MAX ? FLT_MAX : INFINITY, real < 0 ? -1 : 1);
    return (float)real;
}

float lp_unity_finite(lp_unity_value value, float fallback)
{
    const float real = lp_unity_float(value, fallback);
    if (isfinite(real) || !lp_unity_has(value))
        return real;
    LP_UNITY_FAULT(value, "expected a finite number, not %g", (double)real);
    return fallback;
}

void lp_unity_vector(lp_unity_value value, float *values, int32_t count)
{
    if (!lp_unity_has(value))
        return;
    if (count == 1 && !lp_unity_is_map(value)) {
        *values = lp_unity_float(value, *values);
        return;
    }
    if (lp_unity_count(value) < count)
        LP_UNITY_FAULT(value, "expected %d numbers", count);
    /* People and scripts that write YAML may put the fields in any order. */
    const char *const names = lp_unity_has(member(value, "r", 1)) ? "rgba" : "xyzw";
    const bool named = count <= 4 && lp_unity_has(member(value, names, 1));
    for (int32_t i = 0; i < count; i++) {
        const lp_unity_value field = named ? member(value, names + i, 1) : lp_unity_item(value, i);
        if (!lp_unity_has(field))
            LP_UNITY_FAULT(value, "%c is missing", names[i % 4]);
        values[i] = lp_unity_float(field, values[i]);
    }
}
