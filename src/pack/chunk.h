/* Reads a pack's chunks, with every size checked. A chunk has a name and a payload, which is
 * either values or, in a record, more chunks. The first fault sticks, and after it every read gives
 * nothing, so a run of reads needs one check before its results are used. */
#ifndef LP_PACK_CHUNK_H
#define LP_PACK_CHUNK_H

#include "base/arena.h"
#include "base/error.h"

typedef struct lp_chunk_reader {
    const uint8_t *file; /* For saying where a fault is. */
    lp_arena *kept, *scratch;
    lope_error *error;
    lope_status status;
} lp_chunk_reader;

typedef struct lp_chunk {
    lp_chunk_reader *reader;
    const struct lp_chunk *record; /* That it is in; NULL for the file itself. */
    const char *name;
    int32_t index;       /* Among those of its name, or LOPE_NONE if there may be only one. */
    const uint8_t *data; /* NULL if it is absent. */
    size_t size;
} lp_chunk;

/* Also notices if an arena has run out. */
bool lp_chunk_ok(const lp_chunk *chunk);
void lp_chunk_fault(const lp_chunk *chunk, const char *format, ...) LP_PRINTF(2, 3);
/* Takes the result of a create function that was given the reader's error. */
void lp_chunk_adopt(const lp_chunk *chunk, lope_status status);

/* A record must outlive the chunks that are found in it. */
lp_chunk lp_chunk_find(const lp_chunk *record, const char *name);
int32_t lp_chunk_count(const lp_chunk *record, const char *name);
/* for (lp_chunk clip = chunk_list(file, "clip"); lp_chunk_next(&clip);) */
bool lp_chunk_next(lp_chunk *chunk);

static inline lp_chunk chunk_list(const lp_chunk *record, const char *name)
{
    return (lp_chunk){record->reader, record, name, LOPE_NONE, NULL, 0};
}

static inline bool chunk_has(const lp_chunk *record, const char *name)
{
    return lp_chunk_find(record, name).data;
}

/* Each reads the chunk `name` of a record, and gives `usual` if it is absent. */
int32_t lp_chunk_integer(const lp_chunk *record, const char *name, int32_t low, int32_t high,
                         int32_t usual);
float lp_chunk_float(const lp_chunk *record, const char *name, float usual);
double lp_chunk_double(const lp_chunk *record, const char *name, double usual);
/* Its place in `words`, which ends in NULL. */
int32_t lp_chunk_word(const lp_chunk *record, const char *name, const char *const *words,
                      int32_t usual);
/* From 0 to count - 1. It must be there. */
int32_t lp_chunk_index(const lp_chunk *record, const char *name, int32_t count);
/* NULL if it is absent. */
const char *lp_chunk_text(const lp_chunk *record, const char *name, lp_arena *arena);

/* How many a chunk holds; 0 if it is absent. */
int32_t lp_chunk_integer_count(const lp_chunk *record, const char *name);
int32_t lp_chunk_float_count(const lp_chunk *record, const char *name, int32_t width);
/* Each needs exactly `count`, and gives NULL after a fault. */
int32_t *lp_chunk_integers(const lp_chunk *record, const char *name, int64_t count, int32_t low,
                           int32_t high, lp_arena *arena);
float *lp_chunk_floats(const lp_chunk *record, const char *name, int64_t count, lp_arena *arena);
/* All NULL if the chunk is absent. */
const char **lp_chunk_texts(const lp_chunk *record, const char *name, int32_t count,
                            lp_arena *arena);

#endif
