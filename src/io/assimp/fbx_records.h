/* The outline of an FBX file, binary or text: a tree of named records, each with a few values.
 * Bulk data is stepped over. */
#ifndef LP_FBX_RECORDS_H
#define LP_FBX_RECORDS_H

#include "io/asset.h"

typedef struct lp_fbx_value {
    uint8_t *at; /* In the file; of a string or an array, its contents. */
    size_t size;
    double number;
    int64_t integer;
    char kind; /* The binary format's letter; in text, 'S' or 'D'. 0 for a compressed array. */
} lp_fbx_value;

typedef struct lp_fbx_record {
    lp_bytes name;
    lp_fbx_value *values; /* No more than the first 64. */
    int32_t value_count;
    const struct lp_fbx_record *children, *next;
} lp_fbx_record;

/* `root` gets the top records as its children. Errors name the offset or line. Text is mended for
 * assimp in place: very long numbers are rounded, and lone carriage returns become newlines. */
lope_status lp_fbx_parse(uint8_t *bytes, size_t size, bool binary, lp_arena *arena,
                         lp_fbx_record *root, lope_error *error);

/* Each of these accepts NULL, so lookups can be chained. */
bool lp_fbx_named(const lp_fbx_record *record, const char *name);
const lp_fbx_record *lp_fbx_first(const lp_fbx_record *record);
const lp_fbx_record *lp_fbx_child(const lp_fbx_record *record, const char *name);
/* Zeroed if it has no such value. */
lp_fbx_value lp_fbx_value_at(const lp_fbx_record *record, int32_t index);
bool lp_fbx_says(const lp_fbx_record *record, int32_t index, const char *text);
/* An entry of its Properties70, and that entry's numbers. */
const lp_fbx_record *lp_fbx_property(const lp_fbx_record *record, const char *name);
double lp_fbx_number(const lp_fbx_record *property, int32_t index, double fallback);
/* Of a record that holds an array of doubles or 32-bit integers. Only short ones can be read. */
double lp_fbx_element(const lp_fbx_record *record, int32_t index, double fallback);

#endif
