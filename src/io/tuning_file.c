#include <lope/tuning_file.h>

#include <float.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/number.h"
#include "base/vector.h"
#include "io/files.h"
#include "io/settings_file.h"
#include "motion/tuning.h"

enum {
    VERSION = 1,
    NAME_SIZE = 128,
    PARAMETER_COUNT = sizeof(lp_tuning_values) / sizeof(float)
};

/* What a file says, held apart until all of it has proved sound. */
typedef struct settings {
    float values[PARAMETER_COUNT];
    bool given[PARAMETER_COUNT];
} settings;

static float from_written(const lope_parameter *parameter, double written)
{
    return (float)written * (parameter->angle ? LP_DEGREE : 1);
}

/* The shortest decimal that reads back as `value`: 50 degrees, not 49.999996. */
static double to_written(const lope_parameter *parameter, float value)
{
    const double exact = parameter->angle ? (double)value / LP_DEGREE : value;
    for (int32_t digits = 1; digits <= FLT_DECIMAL_DIG; digits++) {
        const double candidate = lp_number_round(exact, digits);
        if (from_written(parameter, candidate) == value)
            return candidate;
    }
    return exact;
}

/* Whether some parameter's name begins with `name` and a dot. */
static bool is_group(const char *name)
{
    const size_t length = strlen(name);
    for (int32_t i = 0; i < PARAMETER_COUNT; i++) {
        const char *const full = lope_tuning_parameter(i)->name;
        if (strncmp(full, name, length) == 0 && full[length] == '.')
            return true;
    }
    return false;
}

/* Compares with the parameters' names cut to as many parts as `name` has, so groups match too. */
static lope_status refuse_name(const char *name, lope_error *error)
{
    char cut[PARAMETER_COUNT][NAME_SIZE];
    const char *candidates[PARAMETER_COUNT];
    for (int32_t i = 0; i < PARAMETER_COUNT; i++) {
        const char *const full = lope_tuning_parameter(i)->name;
        size_t length = strcspn(full, ".");
        for (const char *dot = strchr(name, '.'); dot && full[length]; dot = strchr(dot + 1, '.'))
            length += 1 + strcspn(full + length + 1, ".");
        snprintf(cut[i], sizeof cut[i], "%.*s", (int)length, full);
        candidates[i] = cut[i];
    }
    const char *const nearest = lp_nearest(name, candidates, PARAMETER_COUNT);
    if (nearest)
        return LP_BAD_DATA(error, "%s: there is no such parameter; did you mean '%s'?", name,
                           nearest);
    return LP_BAD_DATA(error, "%s: there is no such parameter; `lope tuning` lists them", name);
}

static lope_status read_value(const json_t *json, int32_t index, settings *read, lope_error *error)
{
    const lope_parameter *const parameter = lope_tuning_parameter(index);
    const double low = to_written(parameter, parameter->low);
    const double high = to_written(parameter, parameter->high);
    const char *const units = parameter->angle ? " degrees" : "";
    if (!json_is_number(json))
        return LP_BAD_DATA(error, "%s: write a number from %g to %g%s, without quotes",
                           parameter->name, low, high, units);
    const double value = json_number_value(json);
    if (value < low || value > high)
        return LP_BAD_DATA(error, "%s: %.9g is outside %g to %g%s", parameter->name, value, low,
                           high, units);
    if (read->given[index])
        return LP_BAD_DATA(error, "%s: it is set twice", parameter->name);
    read->given[index] = true;
    read->values[index] = from_written(parameter, value);
    return LOPE_OK;
}

static lope_status read_group(json_t *group, const char *prefix, settings *read, lope_error *error)
{
    for (void *at = json_object_iter(group); at; at = json_object_iter_next(group, at)) {
        char name[NAME_SIZE];
        snprintf(name, sizeof name, "%s%s%s", prefix, *prefix ? "." : "", json_object_iter_key(at));
        if (strcmp(name, "version") == 0)
            continue;
        json_t *const member = json_object_iter_value(at);
        const int32_t index = lope_tuning_find(name);
        if (index != LOPE_NONE)
            LP_TRY(read_value(member, index, read, error));
        else if (!is_group(name))
            return refuse_name(name, error);
        else if (!json_is_object(member))
            return LP_BAD_DATA(error, "%s: this is a group of parameters; write an object", name);
        else
            LP_TRY(read_group(member, name, read, error));
    }
    return LOPE_OK;
}

static lope_status check_version(const json_t *json, lope_error *error)
{
    const double version = json_number_value(json_object_get(json, "version"));
    if (version > VERSION)
        return LP_FAIL(error, LOPE_ERROR_UNSUPPORTED,
                       "version: it is %g, and lope %s reads tunings up to version %d; update lope",
                       version, lope_version(), VERSION);
    if (version != VERSION)
        return LP_BAD_DATA(error, "a tuning is a JSON object with \"version\": %d in it", VERSION);
    return LOPE_OK;
}

static lope_status apply(json_t *json, lope_tuning *tuning, lope_error *error)
{
    settings read = {0};
    LP_TRY(check_version(json, error));
    LP_TRY(read_group(json, "", &read, error));
    for (int32_t i = 0; i < PARAMETER_COUNT; i++)
        if (read.given[i])
            lope_tuning_set(tuning, i, read.values[i]);
    return LOPE_OK;
}

lope_status lope_tuning_load_file(lope_tuning *tuning, const char *path, lope_error *error)
{
    if (!tuning || !path)
        return LP_BAD_ARGUMENT(error, "loading needs a tuning and a path");
    json_t *json;
    LP_TRY(lp_json_read(path, &json, error));
    const lope_status status = apply(json, tuning, error);
    if (status != LOPE_OK)
        lp_error_prefix(error, "%s", path);
    json_decref(json);
    return status;
}

lope_status lope_tuning_load_memory(lope_tuning *tuning, const void *text, size_t size,
                                    lope_error *error)
{
    if (!tuning || !text)
        return LP_BAD_ARGUMENT(error, "loading needs a tuning and text");
    json_t *json;
    LP_TRY(lp_settings_parse((lp_bytes){text, size}, &json, error));
    const lope_status status = apply(json, tuning, error);
    json_decref(json);
    return status;
}

/* Nests by the dots in `name`. */
static bool store(json_t *group, const char *name, double value)
{
    const size_t length = strcspn(name, ".");
    if (!name[length]) {
        json_t *const number =
            value == floor(value) ? json_integer((json_int_t)value) : json_real(value);
        return json_object_set_new(group, name, number) == 0;
    }
    if (!json_object_getn(group, name, length) &&
        json_object_setn_new(group, name, length, json_object()) != 0)
        return false;
    return store(json_object_getn(group, name, length), name + length + 1, value);
}

lope_status lope_tuning_save(const lope_tuning *tuning, const char *path, lope_error *error)
{
    if (!tuning || !path)
        return LP_BAD_ARGUMENT(error, "saving needs a tuning and a path");
    json_t *const json = json_pack("{si}", "version", VERSION);
    bool whole = json != NULL;
    for (int32_t i = 0; whole && i < PARAMETER_COUNT; i++) {
        const lope_parameter *const parameter = lope_tuning_parameter(i);
        whole = store(json, parameter->name, to_written(parameter, lope_tuning_get(tuning, i)));
    }
    const lope_status status = whole ? lp_json_write(path, json, error) : LP_NO_MEMORY(error);
    json_decref(json);
    return status;
}
