/* What lies behind object.h: files, their objects, and the trees that values point into. */
#ifndef LP_UNITY_STORE_H
#define LP_UNITY_STORE_H

#include "io/scratch.h"
#include "io/unity/object.h"

enum {
    UNITY_GUID_LENGTH = 32,
    UNITY_PRIMITIVE_COUNT = 6,
};

typedef enum lp_unity_kind {
    KIND_ABSENT,
    KIND_TEXT,
    KIND_MAP,
    KIND_LIST,
    KIND_SIGNED, /* These three only in binary files. */
    KIND_UNSIGNED,
    KIND_REAL,
    KIND_POINTER, /* A reference made by instancing a prefab. */
} lp_unity_kind;

/* A node of a binary file's type tree. */
typedef struct lp_unity_type {
    const char *type, *name;
    const struct lp_unity_type *fields; /* A list has one: its element. */
    int32_t field_count;
    lp_unity_kind kind;
    bool fixed;    /* It always takes `size` bytes, and its fields lie at their `offset`. */
    bool aligned;  /* Padding to four bytes follows it. */
    uint64_t size; /* The least, unless fixed. */
    uint64_t offset;
} lp_unity_type;

/* A node of a parsed object. Binary data of a fixed size has none: its type tells all. */
typedef struct lp_unity_datum {
    const char *key;
    union {
        const char *text;
        const struct lp_unity_datum *items; /* NULL in a binary list of fixed elements. */
        lp_unity_value *values;             /* When overridden. */
        struct lp_unity_record *target;
    };
    uint32_t place; /* A line, or an offset in the object. */
    int32_t count, capacity;
    uint8_t kind;
    bool overridden;
} lp_unity_datum;

/* An object, as its file lists it. */
typedef struct lp_unity_record {
    lp_unity_object object;
    struct lp_unity_record *original; /* What an instance's object copies; else itself. */
    uint64_t place;                   /* The line of its header, or its offset. */
    lp_bytes bytes;                   /* In a binary file, only the size until it is parsed. */
    const lp_unity_type *layout;      /* NULL for text. */
    lp_unity_value fields;
    bool parsed;
    bool stripped; /* It stands for an object of an instance. */
    bool removed;
    int32_t node;
    int32_t climb;   /* Which search for a root has passed through it, or 0. */
    void *converted; /* What the importer has made of a mesh or material. */
} lp_unity_record;

typedef struct lp_unity_slot {
    int64_t id;
    lp_unity_record *record;
} lp_unity_slot;

/* Bytes that are read on demand: a file, memory, or part of a bundle's unpacked data. */
typedef struct lp_unity_source {
    const char *path;
    const uint8_t *memory;
    struct lp_unity_bundle *bundle;
    uint64_t start, size;
} lp_unity_source;

typedef struct lp_unity_external {
    const char *guid; /* NULL if it has none. */
    const char *path;
} lp_unity_external;

struct lp_unity_file {
    lp_unity_store *store;
    const char *name;   /* For messages; "" for the input itself. */
    const char *path;   /* Of it, or of its bundle. NULL in memory. */
    const char *editor; /* The version that wrote a binary file, or "". */
    lp_unity_source source;
    lp_unity_record **records; /* In the file's order. */
    lp_unity_slot *slots;      /* By id. */
    int32_t record_count, slot_count;
    const lp_unity_external *externals;
    int32_t external_count;
    struct lp_unity_fbx *fbx; /* The model whose objects it holds, or NULL. */
    bool instancing;          /* Catches a prefab that contains itself. */
};

struct lp_unity_store {
    lp_arena arena;
    lope_asset *asset;
    lope_error *error;
    lope_status status;
    const char *input; /* The path, or NULL if no other file may be opened. */
    uint8_t *pool;     /* Small allocations are cut from this. */
    size_t pool_left;
    json_t *warned;                /* A set. */
    json_t *primitives, *textures; /* Those made so far, by what they were made of. */
    json_t *known;                 /* Paths, GUIDs and archive names, to numbers of `places`. */
    struct lp_unity_place **places;
    struct lp_unity_mesh *built_in_meshes[UNITY_PRIMITIVE_COUNT];
    int32_t place_count, place_capacity;
    bool found_metas, found_bundles;
    uint64_t instanced_count; /* Of Transforms. */
    const char *boundary;     /* The folder that no link may lead out of, once it is known. */
    bool skin_spans_roots;
};

/* Something that a reference can lead to. It is opened on first use. */
typedef struct lp_unity_place {
    const char *name; /* For messages. */
    lp_unity_source source;
    bool opened;
    lp_unity_file *file;      /* NULL unless it holds objects. */
    struct lp_unity_fbx *fbx; /* Once a reference has led to a model. */
    struct lp_unity_bundle *bundle;
} lp_unity_place;

static inline lp_unity_record *record_of(const lp_unity_object *object)
{
    return (lp_unity_record *)object;
}

static inline uint64_t little_endian(const uint8_t *bytes, uint64_t size)
{
    uint64_t value = 0;
    while (size-- > 0)
        value = value << 8 | bytes[size];
    return value;
}

/* store.c */

lp_unity_store *lp_unity_store_create(lope_asset *asset, lope_error *error);
void lp_unity_store_destroy(lp_unity_store *store);
/* Zeroed, and cheaper than the arena for small sizes. NULL after any fault. */
void *lp_unity_allocate(lp_unity_store *store, int64_t count, size_t size);
#define LP_UNITY_NEW(store, type, count) ((type *)lp_unity_allocate((store), (count), sizeof(type)))
/* A copy in which what is not UTF-8 has become U+FFFD. Never NULL. */
const char *lp_unity_clean_text(lp_unity_store *store, const void *text, size_t size);
const char *lp_unity_lower_case(lp_unity_store *store, const char *text);
/* A fault in a file as a whole; `name` is as lp_unity_file has it. */
void lp_unity_fail_file(lp_unity_store *store, const char *name, lope_status status,
                        const char *format, ...) LP_PRINTF(4, 5);
/* Takes over the failure of a call that was given the store's error. */
bool lp_unity_adopt(lp_unity_store *store, lope_status status);
/* False, after a fault at `place`, if the amount passes that limit. */
bool lp_unity_within(lp_unity_value place, lp_limit limit, uint64_t amount);
/* True the first time that it sees the text, so that a warning is given once. */
bool lp_unity_is_news(lp_unity_store *store, const char *text);
/* Such as `Mesh "Body"`. A component is called by its GameObject's name. */
const char *lp_unity_describe(const lp_unity_object *object);

lp_unity_file *lp_unity_file_create(const lp_unity_place *place, lp_unity_store *store,
                                    int64_t most_records);
lp_unity_record *lp_unity_file_add(lp_unity_file *file, int64_t id, int32_t class_id);
/* After slots have been added. The second also checks that their ids differ. */
void lp_unity_file_sort(lp_unity_file *file);
void lp_unity_file_index(lp_unity_file *file);
lp_unity_slot *lp_unity_file_find(const lp_unity_file *file, int64_t id);

/* Clips, controllers, override controllers and masks. */
bool lp_unity_is_animation(int32_t class_id);
bool lp_unity_is_transform(const lp_unity_object *object);
/* Whether it is a Transform without a parent. */
bool lp_unity_is_root(const lp_unity_object *object);

/* value.c */

lp_unity_kind lp_unity_kind_of(lp_unity_value value);

/* text.c and serialized.c */

bool lp_unity_is_text(lp_bytes head);
lp_unity_file *lp_unity_open_text(lp_unity_store *store, const lp_unity_place *place);
lp_unity_value lp_unity_parse_text(lp_unity_record *record);
bool lp_unity_is_serialized(lp_bytes head);
lp_unity_file *lp_unity_open_serialized(lp_unity_store *store, const lp_unity_place *place);
lp_unity_value lp_unity_parse_binary(lp_unity_record *record);

#endif
