/* Small glTF files, sketched in a test's own text. A sketch is JSON with ' for ", in which data
 * stands where glTF wants an index:
 *
 *     {'f3': [0, 0, 1]}          an accessor: a type letter as in Python's struct (b B h H I f),
 *                                a width (1 to 4, or 16), then n if normalized
 *     {'fv': [1, 2], 'byteStride': 8}    a bufferView
 *     {'accessor': {...}}        an accessor, spelt out
 *
 * The bytes are packed here, with none of the library's writing code. */
#ifndef SKETCH_IO_H
#define SKETCH_IO_H

#include "io/asset.h"
#include "support/made_up.h"

#define assert_vec3(v, X, Y, Z)                                                                    \
    assert_small(exact_distance(exact_from(v), (exact_vec){X, Y, Z}), 1e-4)
#define assert_says(text, phrase) sketch_check_phrase((text), (phrase), __FILE__, __LINE__)

enum {
    SKETCH_CAPACITY = 1 << 15,
    SKETCH_VERTICES = 8,
    SKETCH_NODES = 16,
};

typedef struct sketch_file {
    uint8_t bytes[SKETCH_CAPACITY];
    size_t size;
} sketch_file;

/* What the latest load, and any edit since, has reported. */
typedef struct sketch_report {
    char warnings[4096]; /* "code: message", a line each. */
    lope_error error;
} sketch_report;

extern sketch_report reported;

void sketch_check_phrase(const char *text, const char *phrase, const char *file, int line);

/* Its warnings go to `reported`, which this clears. */
lope_load_def sketch_load_def(void);
/* Good until the next call. */
sketch_file *sketch_glb(const char *sketch);
lope_status sketch_try(const char *sketch, lope_asset **asset);
lope_asset *sketch_load(const char *sketch);
void sketch_refused(const char *sketch, lope_status status, const char *phrase);

/* In the test's working folder. Text has ' for ". */
void put_bytes(const char *path, const void *bytes, size_t size);
void put_text(const char *path, const char *text);
/* Good until the next call. A zero byte follows. */
sketch_file *get_bytes(const char *path);
lope_asset *load_path(const char *path);
/* Destroys the asset, and gives what loads from its saved copy. */
lope_asset *save_and_reload(lope_asset *asset, const char *path);

/* By a path such as "nodes/0/name"; NULL if it is not there. */
json_t *json_at(const lope_asset *asset, const char *path);
void assert_json(const lope_asset *asset, const char *path, const char *expected);

typedef struct posed_sketch {
    lope_matrix world[SKETCH_NODES];
    lope_vec3 positions[SKETCH_VERTICES], normals[SKETCH_VERTICES];
} posed_sketch;

/* Through the public API. `clip` is LOPE_NONE for the rest pose, `surface` for no vertices. */
posed_sketch pose_sketch(const lope_asset *asset, int32_t clip, float seconds, int32_t surface);
lope_vec3 node_at(const lope_asset *asset, int32_t clip, float seconds, int32_t node);

/* A model with a little of everything: a turned armature in centimetres, a matrix node between
 * joints, all three interpolations, a shared sampler, morphs, a prop on a joint, and a camera. */
extern const char sketch_puppet[];

#endif
