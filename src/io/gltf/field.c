#include "io/gltf/field.h"

#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/number.h"

void lp_field_adopt(lp_field field, lope_status status)
{
    if (status == LOPE_OK)
        return;
    field.reader->status = status;
    if (field.path[0])
        lp_error_prefix(field.reader->error, "%s", field.path);
}

void lp_field_fail(lp_field field, lope_status status, const char *format, ...)
{
    if (!reader_ok(field.reader))
        return;
    lope_error cause;
    va_list arguments;
    va_start(arguments, format);
    lp_vsnprintf(cause.message, sizeof cause.message, format, arguments);
    va_end(arguments);
    lp_field_adopt(field, LP_FAIL(field.reader->error, status, "%s", cause.message));
}

void lp_field_warn(lp_field field, const char *code, const char *format, ...)
{
    if (!reader_ok(field.reader) || field.reader->asset->decoded)
        return;
    lope_error cause;
    va_list arguments;
    va_start(arguments, format);
    lp_vsnprintf(cause.message, sizeof cause.message, format, arguments);
    va_end(arguments);
    lp_warn(&field.reader->asset->warner, code, "%s%s%s", field.path, field.path[0] ? ": " : "",
            cause.message);
}

static void extend_path(lp_field *field, const char *text)
{
    size_t length = strlen(field->path);
    for (; *text && length + 1 < sizeof field->path; text++)
        field->path[length++] = *text;
    field->path[length] = 0;
}

/* Whether the field is there, and of the type that was tested for. */
static bool usable(const lp_field *field, bool right_type, const char *type)
{
    if (field->json && !right_type)
        LP_FAULT(*field, "it must be %s", type);
    return field->json && reader_ok(field->reader);
}

lp_field lp_field_root(lp_reader *reader)
{
    return (lp_field){reader, reader->asset->document.json, ""};
}

lp_field lp_field_top(lp_reader *reader, const char *key)
{
    return lp_field_get(lp_field_root(reader), key);
}

lp_field lp_field_entry(lp_reader *reader, const char *list, int32_t index)
{
    return lp_field_item(lp_field_top(reader, list), index);
}

lp_field lp_field_get(lp_field object, const char *key)
{
    const bool present = usable(&object, json_is_object(object.json), "an object");
    object.json = present ? json_object_get(object.json, key) : NULL;
    if (json_is_null(object.json)) /* Some exporters write null for what they leave out. */
        object.json = NULL;
    extend_path(&object, object.path[0] ? "." : "");
    extend_path(&object, key);
    return object;
}

lp_field lp_field_item(lp_field array, int32_t index)
{
    const bool present = index >= 0 && index < lp_field_count(array);
    array.json = present ? json_array_get(array.json, (size_t)index) : NULL;
    char subscript[16];
    snprintf(subscript, sizeof subscript, "[%d]", index);
    extend_path(&array, subscript);
    return array;
}

lp_field lp_field_extension(lp_field object, const char *name)
{
    return lp_field_get(lp_field_get(object, "extensions"), name);
}

lp_field lp_field_need(lp_field object, const char *key)
{
    const lp_field field = lp_field_get(object, key);
    if (!field.json)
        LP_FAULT(field, "it is missing");
    return field;
}

int32_t lp_field_count(lp_field array)
{
    const bool fits = json_is_array(array.json) && json_array_size(array.json) < INT32_MAX;
    return usable(&array, fits, "an array") ? (int32_t)json_array_size(array.json) : 0;
}

int64_t lp_field_integer(lp_field field, int64_t low, int64_t high, int64_t fallback)
{
    const double value = json_number_value(field.json);
    if (!usable(&field, json_is_number(field.json) && value == floor(value), "a whole number"))
        return fallback;
    if (value >= (double)low && value <= (double)high)
        return (int64_t)value;
    LP_FAULT(field, "%.15g is not from %lld to %lld", value, (long long)low, (long long)high);
    return fallback;
}

int32_t lp_field_index(lp_field field, const char *list)
{
    if (!field.json)
        return LOPE_NONE;
    const int32_t count = lp_field_count(lp_field_top(field.reader, list));
    const int32_t index = (int32_t)lp_field_integer(field, 0, INT32_MAX, LOPE_NONE);
    if (index < count)
        return index;
    LP_FAULT(field, "%s[%d] does not exist (the file has %d); export it again", list, index, count);
    return LOPE_NONE;
}

lp_field lp_field_follow(lp_field field, const char *list)
{
    return lp_field_entry(field.reader, list, lp_field_index(field, list));
}

float lp_field_float(lp_field field, float fallback)
{
    const double value = json_number_value(field.json);
    const bool fits = json_is_number(field.json) && fabs(value) <= FLT_MAX;
    return usable(&field, fits, "a number that fits a float") ? (float)value : fallback;
}

void lp_field_floats(lp_field field, float *values, int32_t count)
{
    if (field.json && lp_field_count(field) != count)
        LP_FAULT(field, "it must have %d numbers", count);
    for (int32_t i = 0; field.json && i < count; i++)
        values[i] = lp_field_float(lp_field_item(field, i), values[i]);
}

bool lp_field_bool(lp_field field)
{
    return usable(&field, json_is_boolean(field.json), "true or false") && json_is_true(field.json);
}

const char *lp_field_string(lp_field field, const char *fallback)
{
    return usable(&field, json_is_string(field.json), "a string") ? json_string_value(field.json)
                                                                  : fallback;
}

int32_t lp_field_choice(lp_field field, const char *const *choices)
{
    const char *const text = lp_field_string(field, choices[0]);
    for (int32_t i = 0; choices[i]; i++)
        if (strcmp(text, choices[i]) == 0)
            return i;
    LP_FAULT(field, "\"%.60s\" is not a value that glTF defines", text);
    return 0;
}
