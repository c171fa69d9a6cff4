/* The store's memory, faults and tables of objects. */
#include "io/unity/store.h"

#include <inttypes.h>
#include <lzma.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "base/spelling.h"
#include "io/text.h"
#include "io/unity/fbx/fbx.h"

#ifdef LP_FUZZING
static const bool pooled = false; /* AddressSanitizer sees no overrun within a pool. */
#else
static const bool pooled = true;
#endif

enum {
    POOL_SIZE = 1 << 16,
    POOL_LARGEST = 1 << 12,
};

lp_unity_store *lp_unity_store_create(lope_asset *asset, lope_error *error)
{
    lp_unity_store *const store = lp_owner_create(&asset->arena.allocator, sizeof *store);
    if (!store)
        return NULL;
    store->arena.limit = asset->arena.limit;
    store->arena.meter = asset->arena.meter;
    store->asset = asset;
    store->error = error;
    store->warned = json_object();
    store->known = json_object();
    store->primitives = json_object();
    store->textures = json_object();
    store->arena.failed = !store->warned || !store->known || !store->primitives || !store->textures;
    return store;
}

void lp_unity_store_destroy(lp_unity_store *store)
{
    for (int32_t i = 0; i < store->place_count; i++)
        lp_unity_fbx_release(store->places[i]->fbx);
    json_decref(store->warned);
    json_decref(store->known);
    json_decref(store->primitives);
    json_decref(store->textures);
    lp_owner_destroy(store);
}

bool lp_unity_ok(lp_unity_store *store)
{
    if (store->status == LOPE_OK && (store->arena.failed || store->asset->arena.failed))
        store->status = LP_NO_MEMORY(store->error);
    return store->status == LOPE_OK;
}

lope_status lp_unity_status(lp_unity_store *store)
{
    return lp_unity_ok(store) ? LOPE_OK : store->status;
}

bool lp_unity_adopt(lp_unity_store *store, lope_status status)
{
    if (store->status == LOPE_OK)
        store->status = status;
    return lp_unity_ok(store);
}

void *lp_unity_allocate(lp_unity_store *store, int64_t count, size_t size)
{
    if (!lp_unity_ok(store))
        return NULL;
    if (!pooled || count < 0 || (uint64_t)count > POOL_LARGEST / size)
        return lp_arena_array(&store->arena, count, size);
    const size_t bytes = ((size_t)count * size + 7) & ~(size_t)7;
    if (!store->pool || bytes > store->pool_left) {
        store->pool = LP_NEW(&store->arena, uint8_t, POOL_SIZE);
        store->pool_left = POOL_SIZE;
    }
    if (!store->pool)
        return NULL;
    store->pool_left -= bytes;
    return store->pool + store->pool_left;
}

const char *lp_unity_clean_text(lp_unity_store *store, const void *text, size_t size)
{
    char *const clean = LP_UNITY_NEW(store, char, 3 * (int64_t)size + 1);
    if (clean)
        lp_text_repair(text, size, clean);
    return clean ? clean : "";
}

const char *lp_unity_lower_case(lp_unity_store *store, const char *text)
{
    char *const lower = LP_UNITY_NEW(store, char, (int64_t)strlen(text) + 1);
    for (size_t i = 0; lower && text[i]; i++)
        lower[i] = ascii_lower(text[i]);
    return lower ? lower : "";
}

static void fail(lp_unity_store *store, lope_status status, const char *format, va_list arguments)
{
    char cause[512];
    lp_vsnprintf(cause, sizeof cause, format, arguments);
    store->status = LP_FAIL(store->error, status, "%s", cause);
}

void lp_unity_fail_file(lp_unity_store *store, const char *name, lope_status status,
                        const char *format, ...)
{
    if (!lp_unity_ok(store))
        return;
    va_list arguments;
    va_start(arguments, format);
    fail(store, status, format, arguments);
    va_end(arguments);
    if (*name)
        lp_error_prefix(store->error, "%s", name);
}

/* Without parsing, and without any fault of its own. */
static const char *name_if_known(const lp_unity_record *record)
{
    const lp_unity_value fields = record->fields;
    if (!lp_unity_is_map(fields))
        return "";
    const lp_unity_value name = lp_unity_get(fields, "m_Name");
    return lp_unity_kind_of(name) == KIND_TEXT ? lp_unity_text(name, "") : "";
}

void lp_unity_fail(lp_unity_value value, lope_status status, const char *format, ...)
{
    const lp_unity_record *const record = record_of(value.object);
    if (!record || !lp_unity_ok(record->object.store))
        return;
    lp_unity_store *const store = record->object.store;
    const char *const name = name_if_known(record);
    va_list arguments;
    va_start(arguments, format);
    fail(store, status, format, arguments);
    va_end(arguments);
    if (value.key)
        lp_error_prefix(store->error, "%.80s", value.key);
    lp_error_prefix(store->error, "%.60s%s%.80s%s (object %" PRId64 "), %s %" PRIu64,
                    record->object.type, *name ? " \"" : "", name, *name ? "\"" : "",
                    record->object.id, record->layout ? "offset" : "line",
                    (uint64_t)value.place + (record->layout ? record->place : 0));
    if (*record->object.file->name)
        lp_error_prefix(store->error, "%s", record->object.file->name);
}

bool lp_unity_within(lp_unity_value place, lp_limit limit, uint64_t amount)
{
    lp_unity_store *const store = place.object->store;
    lope_error excess;
    if (lp_limit_check(&store->asset->limits, limit, amount, &excess) != LOPE_OK)
        lp_unity_fail(place, excess.status, "%s", excess.message);
    return lp_unity_ok(store);
}

bool lp_unity_is_news(lp_unity_store *store, const char *text)
{
    if (!lp_unity_ok(store) || json_object_get(store->warned, text))
        return false;
    store->arena.failed = json_object_set_new_nocheck(store->warned, text, json_null()) != 0;
    return true;
}

const char *lp_unity_describe(const lp_unity_object *object)
{
    const lp_unity_object *const owner = lp_unity_peek(LP_UNITY_FIELD(object, "m_GameObject"));
    const char *const name = lp_unity_name(owner ? owner : object);
    if (!*name)
        return object->type;
    return lp_arena_format(&object->store->arena, "%s %s\"%.100s\"", object->type,
                           owner ? "of " : "", name);
}

uint32_t lp_unity_hash(uint32_t hash, const char *text)
{
    return lzma_crc32((const uint8_t *)text, strlen(text), hash);
}

lp_unity_file *lp_unity_file_create(const lp_unity_place *place, lp_unity_store *store,
                                    int64_t most_records)
{
    lp_unity_file *const file = LP_UNITY_NEW(store, lp_unity_file, 1);
    if (!file)
        return NULL;
    *file = (lp_unity_file){.store = store,
                            .name = place->name,
                            .path = place->source.path,
                            .editor = "",
                            .source = place->source,
                            .records = LP_UNITY_NEW(store, lp_unity_record *, most_records),
                            .slots = LP_UNITY_NEW(store, lp_unity_slot, most_records)};
    return file->records && file->slots ? file : NULL;
}

lp_unity_record *lp_unity_file_add(lp_unity_file *file, int64_t id, int32_t class_id)
{
    lp_unity_record *const record = LP_UNITY_NEW(file->store, lp_unity_record, 1);
    if (!record)
        return NULL;
    record->object = (lp_unity_object){file->store, file, "object", id,
                                       class_id == UNITY_OLD_MASK ? UNITY_MASK : class_id};
    record->original = record;
    record->node = LOPE_NONE;
    file->records[file->record_count++] = record;
    file->slots[file->slot_count++] = (lp_unity_slot){id, record};
    return record;
}

static int compare_slots(const void *a, const void *b)
{
    const int64_t first = ((const lp_unity_slot *)a)->id, second = ((const lp_unity_slot *)b)->id;
    return (first > second) - (first < second);
}

void lp_unity_file_sort(lp_unity_file *file)
{
    qsort(file->slots, (size_t)file->slot_count, sizeof *file->slots, compare_slots);
}

void lp_unity_file_index(lp_unity_file *file)
{
    lp_unity_file_sort(file);
    for (int32_t i = 1; i < file->slot_count; i++)
        if (file->slots[i].id == file->slots[i - 1].id)
            lp_unity_fail_file(file->store, file->name, LOPE_ERROR_DATA,
                               "two objects have the id %" PRId64, file->slots[i].id);
}

lp_unity_slot *lp_unity_file_find(const lp_unity_file *file, int64_t id)
{
    return bsearch(&(lp_unity_slot){id, NULL}, file->slots, (size_t)file->slot_count,
                   sizeof *file->slots, compare_slots);
}

bool lp_unity_is_animation(int32_t class_id)
{
    return class_id == UNITY_CLIP || class_id == UNITY_CONTROLLER ||
           class_id == UNITY_OVERRIDE_CONTROLLER || class_id == UNITY_MASK;
}

bool lp_unity_is_transform(const lp_unity_object *object)
{
    return object->class_id == UNITY_TRANSFORM || object->class_id == UNITY_RECT_TRANSFORM;
}

bool lp_unity_is_root(const lp_unity_object *object)
{
    return lp_unity_is_transform(object) && !record_of(object)->stripped &&
           lp_unity_is_null(LP_UNITY_FIELD(object, "m_Father")) && lp_unity_ok(object->store);
}
