/* Reading parts of files and bundles, without holding the whole. */
#ifndef LP_UNITY_SOURCE_H
#define LP_UNITY_SOURCE_H

#include "io/unity/store.h"

enum {
    UNITY_HEAD_SIZE = 256 /* Enough to tell a file's kind. */
};

typedef struct lp_unity_member {
    const char *name;
    lp_unity_source source;
    bool serialized;
    lp_unity_place *place;
} lp_unity_member;

typedef struct lp_unity_bundle {
    lp_unity_store *store;
    const char *name, *editor, *compression;
    lp_unity_source packed;
    lp_unity_member *members;
    struct lp_unity_block *blocks;
    int32_t member_count, block_count;
    struct lp_unity_unpacker *unpacker;
} lp_unity_bundle;

typedef enum lp_unity_compression {
    COMPRESSION_NONE,
    COMPRESSION_LZMA,
    COMPRESSION_LZ4,
    COMPRESSION_LZ4_HIGH,
} lp_unity_compression;

typedef struct lp_unity_block {
    uint64_t start, packed_start; /* In the unpacked data, and in the file. */
    uint32_t size, packed_size;
    lp_unity_compression compression;
    uint8_t **pages; /* Those of an LZMA block that are kept. */
    uint8_t *whole;  /* A large LZ4 block's bytes, once they are unpacked. */
} lp_unity_block;

/* The range must lie within the source. False after a fault. */
bool lp_unity_fetch(lp_unity_store *store, const lp_unity_source *source, uint64_t offset,
                    size_t size, uint8_t *bytes);
/* The same, into the store. NULL after a fault. */
const uint8_t *lp_unity_load(lp_unity_store *store, const lp_unity_source *source, uint64_t offset,
                             uint64_t size);
lp_bytes lp_unity_head(lp_unity_store *store, const lp_unity_source *source,
                       uint8_t head[UNITY_HEAD_SIZE]);

bool lp_unity_is_bundle(lp_bytes head);
/* Reads only the directory. NULL after a fault. */
lp_unity_bundle *lp_unity_open_bundle(lp_unity_store *store, const lp_unity_place *place);
/* Reads from the blocks as if they were unpacked and joined. */
void lp_unity_unpack(lp_unity_bundle *bundle, uint64_t offset, size_t size, uint8_t *bytes);

/* Reads a header in order. Past the end it gives zeros, and is `spent`. */
typedef struct lp_unity_cursor {
    lp_bytes bytes;
    size_t at;
    bool big_endian, spent;
} lp_unity_cursor;

/* NULL if there are not that many. */
const uint8_t *lp_unity_take(lp_unity_cursor *cursor, uint64_t size);
uint64_t lp_unity_take_number(lp_unity_cursor *cursor, uint64_t size);
/* A 32-bit count, or 0 unless as many items of at least `item_size` bytes can follow. */
int32_t lp_unity_take_count(lp_unity_cursor *cursor, size_t item_size);
const char *lp_unity_take_text(lp_unity_cursor *cursor, lp_unity_store *store);
void lp_unity_align(lp_unity_cursor *cursor, size_t alignment);

/* NULL, with the cursor spent, if it is damaged. */
const lp_unity_type *lp_unity_take_type_tree(lp_unity_cursor *cursor, lp_unity_store *store,
                                             uint64_t version);

#endif
