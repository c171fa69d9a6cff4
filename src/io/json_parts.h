/* Reading the members of JSON objects, and building values without a check at each step. */
#ifndef LP_JSON_PARTS_H
#define LP_JSON_PARTS_H

#include <jansson.h>

#include <lope/base.h>

/* 0 if there is no such number. */
static inline double number_member(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

/* NULL if there is no such text. */
static inline const char *text_member(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

/* LOPE_NONE if there is no such number. Loading checks only the indices that it follows, so any
 * other may be that of nothing. */
static inline int32_t index_member(const json_t *object, const char *key)
{
    const json_t *const index = json_object_get(object, key);
    const double number = json_number_value(index);
    if (!json_is_number(index))
        return LOPE_NONE;
    return number >= 0 && number < INT32_MAX ? (int32_t)number : INT32_MAX;
}

/* These take both values, and give NULL if either is. */
static inline json_t *with_member(json_t *object, const char *key, json_t *value)
{
    if (json_object_set_new(object, key, value) == 0)
        return object;
    json_decref(object);
    return NULL;
}

static inline json_t *with_item(json_t *array, json_t *item)
{
    if (json_array_append_new(array, item) == 0)
        return array;
    json_decref(array);
    return NULL;
}

#endif
