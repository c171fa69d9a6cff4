/* Binary serialized files: a table of types and objects, and each object read by its type tree. */
#include <inttypes.h>
#include <string.h>

#include "io/unity/source.h"

enum {
    OLDEST_VERSION = 14,
    FIRST_VERSION_WITH_STRIPPING = 15,
    FIRST_VERSION_WITH_TYPE_NUMBERS = 16, /* Before, objects name a class, or a script below 0. */
    FIRST_VERSION_WITH_SHORT_ENTRIES = 17,
    FIRST_VERSION_WITH_DEPENDENCIES = 21,
    FIRST_WIDE_VERSION = 22,
    FIRST_VERSION_WITH_TREE_HEADERS = 23,
    NEWEST_VERSION = 23,
    HASH_SIZE = 16,
};

typedef struct header {
    uint64_t table_size, file_size, version, data_start;
    size_t size;
    bool big_endian, plausible;
} header;

typedef struct class_entry {
    int32_t id;
    bool stripped;
    const lp_unity_type *layout;
} class_entry;

static header read_header(lp_bytes head)
{
    lp_unity_cursor cursor = {head, 0, true, false};
    header h;
    h.table_size = lp_unity_take_number(&cursor, 4);
    h.file_size = lp_unity_take_number(&cursor, 4);
    h.version = lp_unity_take_number(&cursor, 4);
    h.data_start = lp_unity_take_number(&cursor, 4);
    const uint64_t order = lp_unity_take_number(&cursor, 4);
    if (h.version >= FIRST_WIDE_VERSION) {
        h.table_size = lp_unity_take_number(&cursor, 4);
        h.file_size = lp_unity_take_number(&cursor, 8);
        h.data_start = lp_unity_take_number(&cursor, 8);
        lp_unity_take(&cursor, 8);
    }
    h.size = cursor.at;
    h.big_endian = order != 0;
    /* There is no magic number to go by. */
    h.plausible = !cursor.spent && h.version >= 9 && h.version < 64 &&
                  (order == 0 || order == 1 << 24) && h.table_size > 0 &&
                  h.table_size + h.size <= h.data_start && h.data_start <= h.file_size;
    return h;
}

bool lp_unity_is_serialized(lp_bytes head)
{
    return read_header(head).plausible;
}

static bool check_header(lp_unity_store *store, const lp_unity_place *place, const header *h)
{
    if (!h->plausible)
        lp_unity_fail_file(store, place->name, LOPE_ERROR_DATA,
                           "offset 0: its header is damaged or encrypted");
    else if (h->version < OLDEST_VERSION || h->version > NEWEST_VERSION || h->big_endian)
        lp_unity_fail_file(store, place->name, LOPE_ERROR_UNSUPPORTED,
                           "it is a %sserialized file of version %" PRIu64
                           "; lope reads %d to %d (Unity 5 to 6.6)",
                           h->big_endian ? "big-endian " : "", h->version, OLDEST_VERSION,
                           NEWEST_VERSION);
    else if (h->file_size > place->source.size)
        lp_unity_fail_file(store, place->name, LOPE_ERROR_DATA,
                           "it is cut short: it has %" PRIu64 " of its %" PRIu64 " bytes",
                           place->source.size, h->file_size);
    return lp_unity_ok(store);
}

static void refuse_without_trees(lp_unity_store *store, const lp_unity_place *place)
{
    lp_unity_fail_file(store, place->name, LOPE_ERROR_UNSUPPORTED,
                       "it has no type trees, as in a player's own data or a bundle built with "
                       "DisableWriteTypeTree or with its trees extracted; use a bundle built with "
                       "them, or the project");
}

/* A hash and a size come first, and then a mark and a version. NULL if the tree is elsewhere. */
static const lp_unity_type *take_headed_tree(lp_unity_cursor *cursor, lp_unity_store *store,
                                             uint64_t version)
{
    lp_unity_take(cursor, HASH_SIZE);
    const size_t size = (size_t)lp_unity_take_count(cursor, 1), end = cursor->at + size;
    if (size == 0)
        return NULL;
    lp_unity_take(cursor, 8);
    const lp_unity_type *const layout = lp_unity_take_type_tree(cursor, store, version);
    if (cursor->at < end && !cursor->spent)
        cursor->at = end;
    return layout;
}

static class_entry read_class(lp_unity_store *store, lp_unity_cursor *cursor, uint64_t version)
{
    class_entry entry = {.id = (int32_t)lp_unity_take_number(cursor, 4)};
    const bool numbered = version >= FIRST_VERSION_WITH_TYPE_NUMBERS;
    const bool script = numbered ? entry.id == UNITY_BEHAVIOUR : entry.id < 0;
    entry.stripped = numbered && lp_unity_take_number(cursor, 1);
    lp_unity_take(cursor, version >= FIRST_VERSION_WITH_SHORT_ENTRIES ? 2 : 0);
    lp_unity_take(cursor, script ? 2 * HASH_SIZE : HASH_SIZE);
    entry.layout = version >= FIRST_VERSION_WITH_TREE_HEADERS
                       ? take_headed_tree(cursor, store, version)
                       : lp_unity_take_type_tree(cursor, store, version);
    if (version >= FIRST_VERSION_WITH_DEPENDENCIES)
        lp_unity_take(cursor, 4 * (uint64_t)lp_unity_take_count(cursor, 4));
    return entry;
}

static const class_entry *read_classes(lp_unity_store *store, const lp_unity_place *place,
                                       lp_unity_cursor *cursor, uint64_t version, int32_t *count)
{
    if (!lp_unity_take_number(cursor, 1) && !cursor->spent)
        refuse_without_trees(store, place);
    *count = lp_unity_take_count(cursor, 4 + HASH_SIZE);
    class_entry *const classes = LP_UNITY_NEW(store, class_entry, *count);
    for (int32_t i = 0; classes && i < *count && !cursor->spent; i++) {
        classes[i] = read_class(store, cursor, version);
        if (!classes[i].layout && !cursor->spent)
            refuse_without_trees(store, place);
    }
    return classes;
}

/* The end of an object's entry. Its layout is NULL if the file lists no such type. */
static class_entry take_class_of(lp_unity_cursor *cursor, uint64_t version,
                                 const class_entry *classes, int32_t count)
{
    const int32_t type = (int32_t)lp_unity_take_number(cursor, 4);
    class_entry entry = {0};
    if (version < FIRST_VERSION_WITH_TYPE_NUMBERS) {
        entry.id = (int32_t)lp_unity_take_number(cursor, 2);
        for (int32_t i = 0; i < count && !entry.layout; i++)
            entry.layout = classes[i].id == type ? classes[i].layout : NULL;
    } else if (type >= 0 && type < count) {
        entry = classes[type];
    }
    if (version < FIRST_VERSION_WITH_SHORT_ENTRIES) {
        lp_unity_take(cursor, 2);
        entry.stripped = version >= FIRST_VERSION_WITH_STRIPPING && lp_unity_take_number(cursor, 1);
    }
    return entry;
}

static void read_object(lp_unity_file *file, lp_unity_cursor *cursor, const header *h,
                        const class_entry *classes, int32_t class_count)
{
    lp_unity_align(cursor, 4);
    const int64_t id = (int64_t)lp_unity_take_number(cursor, 8);
    const uint64_t start = lp_unity_take_number(cursor, h->version >= FIRST_WIDE_VERSION ? 8 : 4);
    const uint64_t size = lp_unity_take_number(cursor, 4);
    const class_entry type = take_class_of(cursor, h->version, classes, class_count);
    const uint64_t room = h->file_size - h->data_start;
    if (cursor->spent)
        return;
    if (!type.layout || start > room || size > room - start) {
        lp_unity_fail_file(file->store, file->name, LOPE_ERROR_DATA,
                           "object %" PRId64 ", listed before offset %zu: %s", id, cursor->at,
                           !type.layout ? "its type does not exist"
                                        : "it lies past the end of the file");
        return;
    }
    lp_unity_record *const record = lp_unity_file_add(file, id, type.id);
    if (!record)
        return;
    record->layout = type.layout;
    record->object.type = record->layout->type;
    record->stripped = type.stripped;
    record->place = h->data_start + start;
    record->bytes.size = (size_t)size;
}

/* Spelled as in .meta files, with the low digit of each byte first. */
static const char *take_guid(lp_unity_store *store, lp_unity_cursor *cursor)
{
    const uint8_t *const bytes = lp_unity_take(cursor, HASH_SIZE);
    char *const guid = LP_UNITY_NEW(store, char, UNITY_GUID_LENGTH + 1);
    if (!bytes || !guid || !(little_endian(bytes, 8) | little_endian(bytes + 8, 8)))
        return NULL;
    for (int32_t i = 0; i < UNITY_GUID_LENGTH; i++)
        guid[i] = "0123456789abcdef"[bytes[i / 2] >> i % 2 * 4 & 15];
    return guid;
}

static void read_externals(lp_unity_file *file, lp_unity_cursor *cursor)
{
    for (int32_t scripts = lp_unity_take_count(cursor, 12); scripts > 0; scripts--) {
        lp_unity_take(cursor, 4);
        lp_unity_align(cursor, 4);
        lp_unity_take(cursor, 8);
    }
    const int32_t count = lp_unity_take_count(cursor, HASH_SIZE + 6);
    lp_unity_external *const externals = LP_UNITY_NEW(file->store, lp_unity_external, count);
    for (int32_t i = 0; externals && i < count; i++) {
        lp_unity_take_text(cursor, file->store);
        externals[i].guid = take_guid(file->store, cursor);
        lp_unity_take(cursor, 4);
        externals[i].path = lp_unity_take_text(cursor, file->store);
    }
    file->externals = externals;
    file->external_count = externals ? count : 0;
}

lp_unity_file *lp_unity_open_serialized(lp_unity_store *store, const lp_unity_place *place)
{
    uint8_t head[UNITY_HEAD_SIZE];
    const header h = read_header(lp_unity_head(store, &place->source, head));
    if (!check_header(store, place, &h))
        return NULL;
    const size_t size = h.size + (size_t)h.table_size;
    lp_unity_cursor cursor = {
        {lp_unity_load(store, &place->source, 0, size), size}, h.size, false, false};
    if (!cursor.bytes.data)
        return NULL;
    const char *const editor = lp_unity_take_text(&cursor, store);
    lp_unity_take(&cursor, 4);
    int32_t class_count;
    const class_entry *const classes = read_classes(store, place, &cursor, h.version, &class_count);
    const int32_t count = lp_unity_take_count(&cursor, 20);
    lp_unity_file *const file = lp_unity_file_create(place, store, count);
    if (!file || !classes)
        return NULL;
    file->editor = editor;
    for (int32_t i = 0; i < count && lp_unity_ok(store); i++)
        read_object(file, &cursor, &h, classes, class_count);
    read_externals(file, &cursor);
    if (cursor.spent)
        lp_unity_fail_file(store, place->name, LOPE_ERROR_DATA,
                           "offset %zu: its table of types and objects is damaged", cursor.at);
    lp_unity_file_index(file);
    return lp_unity_ok(store) ? file : NULL;
}

static void walk(const lp_unity_object *object, lp_unity_cursor *cursor, const lp_unity_type *type,
                 const char *key, lp_unity_datum *datum);

static void walk_list(lp_unity_value list, lp_unity_cursor *cursor, lp_unity_datum *datum)
{
    const lp_unity_type *const element = list.type->fields;
    const uint64_t count = lp_unity_take_number(cursor, 4), left = cursor->bytes.size - cursor->at;
    if (count > INT32_MAX || count > left / (element->size ? element->size : 1)) {
        LP_UNITY_FAULT(list, "%" PRIu64 " items cannot fit in the %" PRIu64 " bytes that are left",
                       count, left);
        return;
    }
    datum->count = (int32_t)count;
    if (element->fixed && !element->aligned) {
        lp_unity_take(cursor, count * element->size);
        return;
    }
    lp_unity_datum *const items = LP_UNITY_NEW(list.object->store, lp_unity_datum, datum->count);
    datum->items = items;
    for (int32_t i = 0; items && i < datum->count && lp_unity_ok(list.object->store); i++)
        walk(list.object, cursor, element, list.key, &items[i]);
}

static void walk(const lp_unity_object *object, lp_unity_cursor *cursor, const lp_unity_type *type,
                 const char *key, lp_unity_datum *datum)
{
    const lp_unity_value value = {object, key, datum, type, cursor->at};
    datum->place = (uint32_t)cursor->at;
    if (type->fixed) {
        lp_unity_take(cursor, type->size);
    } else if (type->kind != KIND_MAP) {
        walk_list(value, cursor, datum);
    } else {
        lp_unity_datum *const items =
            LP_UNITY_NEW(object->store, lp_unity_datum, type->field_count);
        datum->items = items;
        for (int32_t i = 0; items && i < type->field_count && lp_unity_ok(object->store); i++)
            walk(object, cursor, &type->fields[i], type->fields[i].name, &items[i]);
    }
    if (type->aligned && cursor->at < cursor->bytes.size)
        lp_unity_align(cursor, 4);
    if (cursor->spent)
        LP_UNITY_FAULT(value, "it runs past the end of the object");
}

/* A script's [SerializeReference] data comes last, in layouts of its own, and is left unread. */
static const lp_unity_type *without_registry(lp_unity_store *store, const lp_unity_type *layout)
{
    const int32_t last = layout->field_count - 1;
    if (layout->kind != KIND_MAP || last < 0 ||
        strcmp(layout->fields[last].type, "ManagedReferencesRegistry") != 0)
        return layout;
    lp_unity_type *const shorter = LP_UNITY_NEW(store, lp_unity_type, 1);
    if (!shorter)
        return layout;
    *shorter = *layout;
    shorter->field_count = last;
    return shorter;
}

lp_unity_value lp_unity_parse_binary(lp_unity_record *record)
{
    const lp_unity_object *const object = &record->object;
    const lp_unity_type *const layout = without_registry(object->store, record->layout);
    lp_unity_datum *const datum = LP_UNITY_NEW(object->store, lp_unity_datum, 1);
    record->bytes.data =
        lp_unity_load(object->store, &object->file->source, record->place, record->bytes.size);
    if (!datum || !record->bytes.data)
        return (lp_unity_value){.object = object};
    lp_unity_cursor cursor = {record->bytes, 0, false, false};
    walk(object, &cursor, layout, NULL, datum);
    if (layout == record->layout && cursor.at < record->bytes.size)
        LP_UNITY_FAULT(((lp_unity_value){.object = object, .place = cursor.at}),
                       "its fields end %zu bytes before it does", record->bytes.size - cursor.at);
    return (lp_unity_value){object, NULL, datum, layout, 0};
}
