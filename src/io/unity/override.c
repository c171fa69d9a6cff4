/* A prefab instance's overrides. Instances share the parsed original, so each map or list on the
 * way to a change is copied first. */
#include <stdlib.h>
#include <string.h>

#include "io/unity/project.h"

enum {
    LONGEST_LIST = 1 << 20
};

/* NULL if the value is neither map nor list. */
static lp_unity_datum *own(lp_unity_value *value)
{
    if (!lp_unity_is_map(*value) && !lp_unity_is_list(*value))
        return NULL;
    if (value->datum && value->datum->overridden)
        return (lp_unity_datum *)value->datum;
    const int32_t count = lp_unity_count(*value);
    lp_unity_datum *const copy = LP_UNITY_NEW(value->object->store, lp_unity_datum, 1);
    lp_unity_value *const values = LP_UNITY_NEW(value->object->store, lp_unity_value, count);
    if (!copy || !values)
        return NULL;
    for (int32_t i = 0; i < count; i++)
        values[i] = lp_unity_item(*value, i);
    *copy = (lp_unity_datum){.values = values,
                             .count = count,
                             .capacity = count,
                             .kind = (uint8_t)lp_unity_kind_of(*value),
                             .overridden = true};
    value->datum = copy;
    value->type = NULL;
    return copy;
}

/* An absent value at the end of the map or list, or NULL. */
static lp_unity_value *append(const lp_unity_value *parent, lp_unity_datum *datum, const char *key)
{
    lp_unity_value *const values = lp_arena_grow(&parent->object->store->arena, datum->values,
                                                 datum->count, &datum->capacity, sizeof *values);
    if (!values)
        return NULL;
    datum->values = values;
    values[datum->count] =
        (lp_unity_value){.object = parent->object, .key = key, .place = parent->place};
    return &values[datum->count++];
}

/* Makes an empty map or list of what is absent, as a new item of a list is. */
static lp_unity_datum *own_as(lp_unity_value *value, lp_unity_kind kind)
{
    static const lp_unity_datum empty_map = {.kind = KIND_MAP}, empty_list = {.kind = KIND_LIST};
    if (!lp_unity_has(*value)) {
        value->datum = kind == KIND_MAP ? &empty_map : &empty_list;
        value->type = NULL;
    }
    return lp_unity_kind_of(*value) == kind ? own(value) : NULL;
}

static lp_unity_value *field(lp_unity_value *map, const char *name, size_t length)
{
    lp_unity_datum *const datum = own_as(map, KIND_MAP);
    for (int32_t i = 0; datum && i < datum->count; i++)
        if (strncmp(lp_unity_key(datum->values[i]), name, length) == 0 &&
            !lp_unity_key(datum->values[i])[length])
            return &datum->values[i];
    return datum ? append(map, datum, lp_unity_clean_text(map->object->store, name, length)) : NULL;
}

static void resize(lp_unity_value *list, lp_unity_value size)
{
    const int64_t count = lp_unity_integer(size, 0);
    if (count < 0 || count > LONGEST_LIST)
        LP_UNITY_FAULT(size, "a list cannot have %lld items", (long long)count);
    lp_unity_datum *const datum = own_as(list, KIND_LIST);
    while (datum && datum->count < count && append(list, datum, list->key)) {
    }
    if (datum && datum->count > count)
        datum->count = (int32_t)count;
}

/* Unity keeps overrides of items that no longer exist, and ignores them. */
static lp_unity_value *item(lp_unity_value *list, const char *digits)
{
    lp_unity_datum *const datum = own_as(list, KIND_LIST);
    const long index = strtol(digits, NULL, 10);
    return datum && index >= 0 && index < datum->count ? &datum->values[index] : NULL;
}

void lp_unity_override(lp_unity_record *record, const char *path, lp_unity_value value)
{
    static const char item_mark[] = "Array.data[";
    lp_unity_fields(&record->object);
    lp_unity_value *at = &record->fields;
    if (!*path || !lp_unity_ok(record->object.store))
        return;
    while (at && *path) {
        if (strcmp(path, "Array.size") == 0) {
            resize(at, value);
            return;
        }
        const bool indexed = strncmp(path, item_mark, sizeof item_mark - 1) == 0;
        path += indexed ? sizeof item_mark - 1 : 0;
        const size_t length = strcspn(path, ".");
        at = indexed ? item(at, path) : field(at, path, length);
        path += length + (path[length] != 0);
    }
    if (at) {
        value.key = at->key;
        *at = value;
    }
}

void lp_unity_override_append(lp_unity_record *record, const char *list, lp_unity_value value)
{
    lp_unity_fields(&record->object);
    lp_unity_value *const items =
        lp_unity_ok(record->object.store) ? field(&record->fields, list, strlen(list)) : NULL;
    lp_unity_datum *const datum = items ? own_as(items, KIND_LIST) : NULL;
    lp_unity_value *const last = datum ? append(items, datum, items->key) : NULL;
    if (last)
        *last = value;
}

lp_unity_value lp_unity_pointer(lp_unity_record *target)
{
    lp_unity_datum *const datum = LP_UNITY_NEW(target->object.store, lp_unity_datum, 1);
    if (datum)
        *datum = (lp_unity_datum){.target = target, .kind = KIND_POINTER};
    return (lp_unity_value){.object = &target->object, .datum = datum};
}
