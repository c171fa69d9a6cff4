/* Writes chunks, as pack/chunk.h reads them. A failure to allocate sticks. */
#ifndef LP_PACK_WRITER_H
#define LP_PACK_WRITER_H

#include "pack/schema.h"

typedef struct lp_writer {
    lope_allocator allocator;
    uint8_t *bytes;
    size_t size, capacity;
    bool failed;
} lp_writer;

/* It starts with room for the envelope. */
lp_writer lp_writer_make(const lope_allocator *allocator);
void lp_writer_release(lp_writer *writer);

/* What is written between these two is the chunk's payload. */
size_t lp_put_begin(lp_writer *writer, const char *name);
void lp_put_end(lp_writer *writer, size_t begun);
/* Begins a record that has a name of its own, unless that is NULL. */
size_t lp_put_named(lp_writer *writer, const char *name, const char *own_name);
void lp_put_raw(lp_writer *writer, const void *bytes, size_t size);

/* Each writes a whole chunk, or nothing for a NULL array or text, or a count of 0. */
void lp_put_bytes(lp_writer *writer, const char *name, const void *bytes, size_t size);
void lp_put_text(lp_writer *writer, const char *name, const char *text);
void lp_put_texts(lp_writer *writer, const char *name, const char *const *texts, int32_t count);
void lp_put_integers(lp_writer *writer, const char *name, const int32_t *values, int64_t count);
void lp_put_floats(lp_writer *writer, const char *name, const void *values, int64_t count);

/* Nothing if the value is the one that a reader assumes. */
void lp_put_integer(lp_writer *writer, const char *name, int32_t value, int32_t usual);
void lp_put_float(lp_writer *writer, const char *name, float value);
/* Leaves out those that are the same in `usual`, which may be NULL. */
void lp_put_members(lp_writer *writer, const lp_member *members, const void *object,
                    const void *usual);

#endif
