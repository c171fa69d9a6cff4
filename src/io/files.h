/* Whole files in, and whole files out. */
#ifndef LP_FILES_H
#define LP_FILES_H

#include "io/asset.h"
#include "io/system/system.h"

/* Errors begin with the path. */
lope_status lp_file_read(const char *path, lp_arena *arena, lp_bytes *bytes, lope_error *error);
/* Exactly `size` bytes from `offset`. */
lope_status lp_file_read_part(const char *path, uint64_t offset, size_t size, uint8_t *bytes,
                              lope_error *error);
/* Writes under a temporary name and renames, so that a failure leaves what was there. */
lope_status lp_file_write(const char *path, lp_bytes bytes, lope_error *error);

typedef struct lp_output {
    const char *path;
    lp_bytes bytes;
} lp_output;

/* For two files that belong together: neither is renamed until both are written. */
lope_status lp_file_write_pair(lp_output first, lp_output second, lope_error *error);
/* Whether two paths lead to one existing file. */
bool lp_file_same(const char *a, const char *b);
/* Whether it is a folder, pipe or device. */
bool lp_file_is_special(const char *path);

/* Ignores case. `extension` includes the dot. */
bool lp_path_has_extension(const char *path, const char *extension);
/* What follows the last slash. */
const char *lp_path_name(const char *path);

/* Skips a byte order mark. Errors give the line and column; the caller adds the file. */
lope_status lp_json_parse(lp_bytes text, size_t flags, json_t **json, lope_error *error);
lope_status lp_json_read(const char *path, json_t **json, lope_error *error);
/* Indented, with numbers as short as a float allows. */
lope_status lp_json_write(const char *path, const json_t *json, lope_error *error);
/* Fails unless JSON can hold the text, which may be NULL. */
lope_status lp_json_check_text(const char *text, lope_error *error);
/* The shortest decimal that reads back as `value`: 0.1, not 0.100000001. NULL if not finite. */
json_t *lp_json_float(float value);
json_t *lp_json_floats(const float *values, int32_t count);
json_t *lp_json_vector(lope_vec3 v);
/* Text in which every number keeps its value, ending in a newline. */
lope_status lp_json_dump(const json_t *json, size_t flags, lp_arena *arena, lp_bytes *text,
                         lope_error *error);

/* The candidate that `text` is most likely a mistyping of, or NULL. Entries may be NULL. */
const char *lp_nearest(const char *text, const char *const *candidates, int32_t count);

#endif
