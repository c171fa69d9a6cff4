/* Checked access to glTF's JSON. A field knows its own path, so a fault names its place. The first
 * fault sticks, and from then on every getter gives its fallback, so a run of reads needs one
 * check. */
#ifndef LP_GLTF_FIELD_H
#define LP_GLTF_FIELD_H

#include "io/asset.h"

typedef struct lp_reader {
    lope_asset *asset;
    lope_error *error;
    lope_status status;
} lp_reader;

typedef struct lp_field {
    lp_reader *reader;
    json_t *json; /* NULL if the file leaves it out. */
    char path[112];
} lp_field;

/* Also notices that the asset's arena has run out. */
static inline bool reader_ok(lp_reader *reader)
{
    if (reader->status == LOPE_OK && reader->asset->arena.failed)
        reader->status = LP_NO_MEMORY(reader->error);
    return reader->status == LOPE_OK;
}

static inline lope_status reader_status(lp_reader *reader)
{
    return reader_ok(reader) ? LOPE_OK : reader->status;
}

void lp_field_fail(lp_field field, lope_status status, const char *format, ...) LP_PRINTF(3, 4);
#define LP_FAULT(field, ...) lp_field_fail((field), LOPE_ERROR_DATA, __VA_ARGS__)
/* Takes over the failure of a call that was given the reader's error. */
void lp_field_adopt(lp_field field, lope_status status);
/* Silent once the asset has been decoded, so that decoding again repeats nothing. */
void lp_field_warn(lp_field field, const char *code, const char *format, ...) LP_PRINTF(3, 4);

lp_field lp_field_root(lp_reader *reader);
/* A top-level member, and one of its items. */
lp_field lp_field_top(lp_reader *reader, const char *key);
lp_field lp_field_entry(lp_reader *reader, const char *list, int32_t index);
lp_field lp_field_get(lp_field object, const char *key);
lp_field lp_field_item(lp_field array, int32_t index);
lp_field lp_field_extension(lp_field object, const char *name);
/* A fault if it is left out. */
lp_field lp_field_need(lp_field object, const char *key);

/* Of an array; 0 if it is left out. */
int32_t lp_field_count(lp_field array);
int64_t lp_field_integer(lp_field field, int64_t low, int64_t high, int64_t fallback);
/* An index into a top-level list, or LOPE_NONE. */
int32_t lp_field_index(lp_field field, const char *list);
/* The entry of a top-level list that the field refers to; left out if the field is. */
lp_field lp_field_follow(lp_field field, const char *list);
float lp_field_float(lp_field field, float fallback);
/* Leaves `values` as they are if the field is left out. */
void lp_field_floats(lp_field field, float *values, int32_t count);
bool lp_field_bool(lp_field field);
const char *lp_field_string(lp_field field, const char *fallback);
/* Its place among `choices`, a list that ends in NULL. The first is the fallback. */
int32_t lp_field_choice(lp_field field, const char *const *choices);

#endif
