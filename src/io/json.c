/* JSON as text. */
#include "io/files.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "io/json_load.h"
#include "io/settings_file.h"
#include "io/text.h"

/* Gives a new reference, with whole numbers that a double holds exactly made integers again. */
static json_t *with_integers(json_t *json)
{
    const double value = json_real_value(json);
    if (json_is_real(json) && fabs(value) < 0x1p53 && value == floor(value))
        return json_integer((json_int_t)value);
    for (size_t i = 0; i < json_array_size(json); i++)
        json_array_set_new(json, i, with_integers(json_array_get(json, i)));
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at))
        json_object_iter_set_new(json, at, with_integers(json_object_iter_value(at)));
    return json_incref(json);
}

static json_t *load(lp_bytes text, size_t flags, json_error_t *fault)
{
    json_t *json = lp_json_load(text, flags, fault);
    if (json || !fault->text[0] || json_error_code(fault) != json_error_numeric_overflow)
        return json;
    /* Some exporters spell out FLT_MAX in digits, which jansson refuses as an integer. */
    json_t *const reals = lp_json_load(text, flags | JSON_DECODE_INT_AS_REAL, fault);
    json = with_integers(reals);
    json_decref(reals);
    return json;
}

/* jansson stops just after the token that it refuses: the 5 of {"speed": 1,5}. */
static const char *advice(lp_bytes text, const json_error_t *fault)
{
    if (json_error_code(fault) == json_error_invalid_utf8)
        return "; the text " LP_NOT_UTF8;
    if (strstr(fault->text, "near '/'"))
        return "; JSON has no comments";
    if (strstr(fault->text, "string or '}' expected near '}'") ||
        strstr(fault->text, "token near ']'"))
        return "; is there a comma after the last item?";
    if (*lp_text_advice(fault->text))
        return lp_text_advice(fault->text);
    size_t at = (size_t)fault->position < text.size ? (size_t)fault->position : text.size;
    while (at > 0 && text.data[at - 1] >= '0' && text.data[at - 1] <= '9')
        at--;
    char around[4] = "";
    if (at >= 2 && at < text.size)
        memcpy(around, text.data + at - 2, 3);
    return lp_number_advice(around);
}

lope_status lp_json_parse(lp_bytes text, size_t flags, json_t **json, lope_error *error)
{
    *json = NULL;
    LP_TRY(lp_text_open(&text, error));
    if (text.size == 0)
        return LP_BAD_DATA(error, "it is empty, where JSON was expected");
    json_error_t fault;
    *json = load(text, flags, &fault);
    if (*json)
        return LOPE_OK;
    /* jansson leaves the text empty for most failures to allocate. */
    if (!fault.text[0] || json_error_code(&fault) == json_error_out_of_memory)
        return LP_NO_MEMORY(error);
    return LP_BAD_DATA(error, "line %d, column %d: %s%s", fault.line, fault.column, fault.text,
                       advice(text, &fault));
}

lope_status lp_json_read(const char *path, json_t **json, lope_error *error)
{
    *json = NULL;
    lp_arena arena = lp_arena_make(NULL);
    lp_bytes text;
    lope_status status = lp_settings_read(path, &arena, &text, error);
    if (status == LOPE_OK) {
        status = lp_settings_parse(text, json, error);
        if (status != LOPE_OK)
            lp_error_prefix(error, "%s", path);
    }
    lp_arena_release(arena);
    return status;
}

lope_status lp_json_check_text(const char *text, lope_error *error)
{
    json_error_t fault;
    json_t *const json = json_pack_ex(&fault, 0, "[s?]", text);
    json_decref(json);
    if (!json && json_error_code(&fault) == json_error_invalid_utf8)
        return LP_BAD_ARGUMENT(error, "a name is not valid UTF-8");
    return LOPE_OK;
}

static double shortest_float(double value)
{
    for (int32_t digits = FLT_DIG; digits < FLT_DECIMAL_DIG; digits++) {
        const double candidate = lp_number_round(value, digits);
        if (fabs(value) < 0.5 * FLT_MAX && (float)candidate == (float)value)
            return candidate;
    }
    return lp_number_round(value, FLT_DECIMAL_DIG);
}

json_t *lp_json_float(float value)
{
    return isfinite(value) ? json_real(shortest_float(value)) : NULL;
}

json_t *lp_json_floats(const float *values, int32_t count)
{
    json_t *const array = json_array();
    for (int32_t i = 0; i < count; i++) {
        if (json_array_append_new(array, lp_json_float(values[i])) != 0) {
            json_decref(array);
            return NULL;
        }
    }
    return array;
}

json_t *lp_json_vector(lope_vec3 v)
{
    return lp_json_floats((float[]){v.x, v.y, v.z}, 3);
}

static void visit_reals(json_t *json, void (*visit)(json_t *real, void *user), void *user)
{
    if (json_is_real(json))
        visit(json, user);
    for (size_t i = 0; i < json_array_size(json); i++)
        visit_reals(json_array_get(json, i), visit, user);
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at))
        visit_reals(json_object_iter_value(at), visit, user);
}

static void require_digits(json_t *real, void *user)
{
    int32_t *const digits = user;
    const double value = json_real_value(real);
    if (*digits == DBL_DIG && lp_number_round(value, DBL_DIG) != value)
        *digits = DBL_DECIMAL_DIG;
}

lope_status lp_json_dump(const json_t *json, size_t flags, lp_arena *arena, lp_bytes *text,
                         lope_error *error)
{
    /* jansson takes one precision for the whole text, and its default spells 0.1 in 17 digits. */
    int32_t digits = DBL_DIG;
    visit_reals((json_t *)json, require_digits, &digits);
    flags |= (size_t)JSON_REAL_PRECISION(digits) | JSON_ENCODE_ANY;
    const size_t size = json_dumpb(json, NULL, 0, flags);
    char *const data = size ? LP_NEW(arena, char, (int64_t)size + 1) : NULL;
    if (!data || json_dumpb(json, data, size, flags) != size)
        return LP_NO_MEMORY(error);
    data[size] = '\n';
    *text = (lp_bytes){(const uint8_t *)data, size + 1};
    return LOPE_OK;
}

static void shorten(json_t *real, void *user)
{
    (void)user;
    json_real_set(real, shortest_float(json_real_value(real)));
}

lope_status lp_json_write(const char *path, const json_t *json, lope_error *error)
{
    json_t *const copy = json_deep_copy(json);
    visit_reals(copy, shorten, NULL);
    lp_arena arena = lp_arena_make(NULL);
    lp_bytes text;
    lope_status status = lp_json_dump(copy, JSON_INDENT(2), &arena, &text, error);
    if (status == LOPE_OK)
        status = lp_file_write(path, text, error);
    lp_arena_release(arena);
    json_decref(copy);
    return status;
}
