/* Unity's objects, read alike from text and from binary files.
 *
 * A value is a cursor into an object. Asking for a field that is not there gives an absent value,
 * whose getters give their fallbacks: layouts shift between releases. A field of the wrong kind is
 * a fault. The first fault sticks in the store and names file, object and line or offset; from then
 * on every getter gives its fallback and every count is 0, so a run of reads needs one check.
 * All that is returned lives as long as the store. */
#ifndef LP_UNITY_OBJECT_H
#define LP_UNITY_OBJECT_H

#include "io/asset.h"

typedef enum lp_unity_class {
    UNITY_GAME_OBJECT = 1,
    UNITY_TRANSFORM = 4,
    UNITY_MATERIAL = 21,
    UNITY_MESH_RENDERER = 23,
    UNITY_TEXTURE = 28,
    UNITY_MESH_FILTER = 33,
    UNITY_MESH = 43,
    UNITY_CLIP = 74,
    UNITY_AVATAR = 90,
    UNITY_CONTROLLER = 91,
    UNITY_ANIMATOR = 95,
    UNITY_ANIMATION = 111,
    UNITY_BEHAVIOUR = 114,
    UNITY_SCRIPT = 115,
    UNITY_SKINNED_RENDERER = 137,
    UNITY_BUNDLE = 142,
    UNITY_BLEND_TREE = 206,
    UNITY_OVERRIDE_CONTROLLER = 221,
    UNITY_RECT_TRANSFORM = 224,
    UNITY_MASK = 319,
    UNITY_PREFAB_INSTANCE = 1001,
    UNITY_OLD_MASK = 1011, /* Read as UNITY_MASK. */
    UNITY_TRANSITION = 1101,
    UNITY_STATE = 1102,
    UNITY_STATE_MACHINE = 1107,
    UNITY_ENTRY_TRANSITION = 1109,
} lp_unity_class;

/* Every file that one conversion reads. */
typedef struct lp_unity_store lp_unity_store;
typedef struct lp_unity_file lp_unity_file;

/* Two references to one object give the same pointer. Each instance of a prefab has its own. */
typedef struct lp_unity_object {
    lp_unity_store *store;
    lp_unity_file *file;
    const char *type; /* Such as "AnimationClip". */
    int64_t id;
    int32_t class_id;
} lp_unity_object;

typedef struct lp_unity_value {
    const lp_unity_object *object;
    /* The rest is private. */
    const char *key;
    const struct lp_unity_datum *datum;
    const struct lp_unity_type *type;
    size_t place;
} lp_unity_value;

/* These also notice that memory has run out. */
bool lp_unity_ok(lp_unity_store *store);
lope_status lp_unity_status(lp_unity_store *store);
/* Sets the store's fault, unless it has one. An absent value stands for the one that lacks it. */
void lp_unity_fail(lp_unity_value value, lope_status status, const char *format, ...)
    LP_PRINTF(3, 4);
#define LP_UNITY_FAULT(value, ...) lp_unity_fail((value), LOPE_ERROR_DATA, __VA_ARGS__)

/* An object's fields, parsed on first use. Absent for NULL, so lookups can be chained. */
lp_unity_value lp_unity_fields(const lp_unity_object *object);
/* Its m_Name, or "". */
const char *lp_unity_name(const lp_unity_object *object);

bool lp_unity_has(lp_unity_value value);
bool lp_unity_is_map(lp_unity_value value);
bool lp_unity_is_list(lp_unity_value value);
/* `path` is a field's name, or several joined by dots: "m_MuscleClip.m_Clip.data". */
lp_unity_value lp_unity_get(lp_unity_value map, const char *path);
/* A fault if it is absent. */
lp_unity_value lp_unity_need(lp_unity_value map, const char *path);
#define LP_UNITY_FIELD(object, path) lp_unity_get(lp_unity_fields(object), (path))

/* Items of a list or fields of a map, each reached in constant time; 0 if absent. */
int32_t lp_unity_count(lp_unity_value value);
lp_unity_value lp_unity_item(lp_unity_value value, int32_t index);
/* The name of a field that lp_unity_item gave. */
const char *lp_unity_key(lp_unity_value field);
/* An entry of a dictionary. Binary files have lists of {first, second}; text has those, or lists
 * of maps of one field, or a plain map. A field's name then comes as a text value, unless the
 * field is such a pair: Unity 5 calls every one "data". */
void lp_unity_entry(lp_unity_value dictionary, int32_t index, lp_unity_value *key,
                    lp_unity_value *value);

/* Booleans are integers. A u32 is never negative; a u64 wraps. */
int64_t lp_unity_integer(lp_unity_value value, int64_t fallback);
/* May be infinite or NaN, as slopes are. */
float lp_unity_float(lp_unity_value value, float fallback);
/* A fault unless it is finite. */
float lp_unity_finite(lp_unity_value value, float fallback);
/* Valid UTF-8: other bytes become U+FFFD. */
const char *lp_unity_text(lp_unity_value value, const char *fallback);
/* The first `count` fields of a vector, quaternion or colour, or a lone number if `count` is 1.
 * Leaves `values` as they are if it is absent. They may be infinite or NaN. */
void lp_unity_vector(lp_unity_value value, float *values, int32_t count);

/* Whole arrays, from a list or from the hex string that text files use. Empty if absent. */
lp_bytes lp_unity_bytes(lp_unity_value value);
const uint32_t *lp_unity_words(lp_unity_value value, int32_t *count);
const float *lp_unity_floats(lp_unity_value value, int32_t *count);

/* The m_NumItems values of a packed bit vector: {m_NumItems, m_Data, m_BitSize}, and for floats
 * m_Start and m_Range. Without m_BitSize, as in packed quaternions, each has 32 bits. */
const uint32_t *lp_unity_packed_words(lp_unity_value vector, int32_t *count);
const float *lp_unity_packed_floats(lp_unity_value vector, int32_t *count);

/* Whether a reference is absent or to nothing. */
bool lp_unity_is_null(lp_unity_value reference);
/* NULL if it is null, or leads to what is missing or cannot be read, such as part of a .blend. The
 * latter gets a warning that names it. `class_id` 0 accepts any; another class also warns. */
const lp_unity_object *lp_unity_follow(lp_unity_value reference, int32_t class_id);
/* The same for any class, without the warning. */
const lp_unity_object *lp_unity_peek(lp_unity_value reference);

/* The CRC-32 by which built files name paths, blend shapes and states. Start from 0; pass a hash
 * to continue it with more text. */
uint32_t lp_unity_hash(uint32_t hash, const char *text);

#endif
