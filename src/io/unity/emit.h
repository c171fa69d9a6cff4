/* Writes Unity's dialect of YAML, laid out as the editor lays it out. Running out of memory sticks
 * in the arena. In a list, pass NULL for the key. Keys are ours; values may be anyone's. */
#ifndef LP_UNITY_EMIT_H
#define LP_UNITY_EMIT_H

#include "io/asset.h"

enum {
    YAML_DEEPEST = 32
};

/* Zeroed but for the arena, it is an empty text. */
typedef struct lp_yaml {
    lp_arena *arena;
    char *text;
    size_t size, capacity;
    struct {
        int32_t indent;
        bool list, empty, item;
    } levels[YAML_DEEPEST];
    int32_t depth;
    bool slopes; /* Are being written; only they may be infinite. */
} lp_yaml;

typedef struct lp_unity_reference {
    int64_t id;    /* 0 for null. */
    char guid[33]; /* Empty within the file. */
    int32_t type;  /* 2 a native asset, 3 an imported file or a script, 0 built in. */
} lp_unity_reference;

/* Ends the object before it, if any, and begins one: its header, and its type as an open map. */
void lp_yaml_object(lp_yaml *yaml, int32_t class_id, int64_t id, const char *type);
/* m_ObjectHideFlags and the three prefab references with which most objects begin. */
void lp_yaml_preamble(lp_yaml *yaml, int32_t hide_flags);
/* Each is closed by lp_yaml_end, as {} or [] if nothing was put in it. */
void lp_yaml_map(lp_yaml *yaml, const char *key);
void lp_yaml_list(lp_yaml *yaml, const char *key);
void lp_yaml_end(lp_yaml *yaml);

void lp_yaml_integer(lp_yaml *yaml, const char *key, int64_t value);
/* As short as reads back exactly. What has overflowed becomes the largest float. */
void lp_yaml_float(lp_yaml *yaml, const char *key, float value);
/* Quoted and escaped where need be. */
void lp_yaml_text(lp_yaml *yaml, const char *key, const char *text);
/* A flow map with a field for each letter of `fields`, such as "xyz" or "rgba". */
void lp_yaml_vector(lp_yaml *yaml, const char *key, const char *fields, const float *values);
void lp_yaml_reference(lp_yaml *yaml, const char *key, lp_unity_reference reference);
/* A reference within the file, or null for 0. */
void lp_yaml_local(lp_yaml *yaml, const char *key, int64_t id);
void lp_yaml_hex(lp_yaml *yaml, const char *key, lp_bytes bytes);
/* Constant fields of the open map, as they are, each line ending in a newline. */
void lp_yaml_lines(lp_yaml *yaml, const char *lines);

/* Closes what is open. */
lp_bytes lp_yaml_finish(lp_yaml *yaml);

#endif
