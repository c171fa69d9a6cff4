/* A bundle's blocks, unpacked on demand.
 *
 * LZ4 blocks are small and stand alone, so the last few are kept. An LZMA block is the whole bundle
 * and unpacks only from its start, so its pages are kept as they go by, except those that hold
 * nothing but sound and video. Blocks that are larger or more than Unity makes them are unpacked
 * at most twice, whatever the order of reading. */
#include <inttypes.h>
#include <lz4.h>
#include <lzma.h>
#include <string.h>

#include "io/files.h"
#include "io/unity/source.h"

enum {
    KEPT_BLOCKS = 16,
    LARGEST_PASSING_BLOCK = 1 << 17,
    PAGE_SIZE = 1 << 16,
    LZMA_PROPERTIES_SIZE = 5,
};

typedef struct buffer {
    uint8_t *bytes;
    size_t capacity;
    const lp_unity_block *block; /* Whose bytes they are. */
} buffer;

typedef struct lp_unity_unpacker {
    buffer input, passing, kept[KEPT_BLOCKS];
    int32_t oldest;
    lzma_allocator allocator;
    lzma_stream stream;
    const lp_unity_block *streaming;
    uint64_t fed, next_page;
} lp_unity_unpacker;

static uint64_t least(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static uint8_t *reserve(lp_unity_store *store, buffer *b, size_t size)
{
    if (!b->bytes || size > b->capacity) {
        b->capacity = size > 2 * b->capacity ? size : 2 * b->capacity;
        b->bytes = LP_UNITY_NEW(store, uint8_t, (int64_t)b->capacity);
    }
    return b->bytes;
}

static void fail(const lp_unity_bundle *bundle, uint64_t offset, const char *method)
{
    lp_unity_fail_file(bundle->store, bundle->name, LOPE_ERROR_DATA,
                       "offset %" PRIu64 ": its %s data is damaged or encrypted", offset, method);
}

static const uint8_t *lz4_block(lp_unity_bundle *bundle, lp_unity_block *block)
{
    lp_unity_unpacker *const u = bundle->unpacker;
    if (block->whole)
        return block->whole;
    for (int32_t i = 0; i < KEPT_BLOCKS; i++)
        if (u->kept[i].block == block)
            return u->kept[i].bytes;
    buffer own = {0};
    buffer *const slot = block->size > LARGEST_PASSING_BLOCK ? &own : &u->kept[u->oldest];
    u->oldest = (u->oldest + 1) % KEPT_BLOCKS;
    u->streaming = NULL; /* Its input is about to be overwritten. */
    if (block->size > LZ4_MAX_INPUT_SIZE || block->packed_size > LZ4_MAX_INPUT_SIZE)
        fail(bundle, block->packed_start, "LZ4");
    uint8_t *const input = reserve(bundle->store, &u->input, block->packed_size);
    if (!input || !reserve(bundle->store, slot, block->size) ||
        !lp_unity_fetch(bundle->store, &bundle->packed, block->packed_start, block->packed_size,
                        input))
        return NULL;
    slot->block = block;
    block->whole = own.bytes;
    if (LZ4_decompress_safe((const char *)input, (char *)slot->bytes, (int)block->packed_size,
                            (int)block->size) == (int)block->size)
        return slot->bytes;
    fail(bundle, block->packed_start, "LZ4");
    return NULL;
}

static void *lzma_allocate(void *arena, size_t count, size_t size)
{
    return lp_arena_array(arena, (int64_t)(count * size), 1);
}

/* The arena outlives the decoder. */
static void lzma_release(void *arena, void *memory)
{
    (void)arena;
    (void)memory;
}

static void start_stream(lp_unity_bundle *bundle, const lp_unity_block *block)
{
    lp_unity_unpacker *const u = bundle->unpacker;
    uint8_t properties[LZMA_PROPERTIES_SIZE];
    lzma_filter filters[] = {{LZMA_FILTER_LZMA1, NULL}, {LZMA_VLI_UNKNOWN, NULL}};
    u->allocator = (lzma_allocator){lzma_allocate, lzma_release, &bundle->store->arena};
    u->stream.allocator = &u->allocator;
    u->stream.avail_in = 0;
    u->streaming = block;
    u->fed = sizeof properties;
    u->next_page = 0;
    if (block->packed_size < sizeof properties ||
        !lp_unity_fetch(bundle->store, &bundle->packed, block->packed_start, sizeof properties,
                        properties) ||
        lzma_properties_decode(filters, &u->allocator, properties, sizeof properties) != LZMA_OK) {
        fail(bundle, block->packed_start, "LZMA");
        return;
    }
    lzma_options_lzma *const options = filters[0].options;
    options->dict_size = (uint32_t)least(options->dict_size, block->size);
    if (lzma_raw_decoder(&u->stream, filters) != LZMA_OK)
        fail(bundle, block->packed_start, "LZMA");
}

static void stream_page(lp_unity_bundle *bundle, uint8_t *page, size_t size)
{
    lp_unity_unpacker *const u = bundle->unpacker;
    const lp_unity_block *const block = u->streaming;
    uint8_t *const input = reserve(bundle->store, &u->input, PAGE_SIZE);
    u->stream.next_out = page;
    u->stream.avail_out = size;
    while (u->stream.avail_out > 0 && lp_unity_ok(bundle->store)) {
        if (u->stream.avail_in == 0) {
            u->stream.next_in = input;
            u->stream.avail_in = (size_t)least(PAGE_SIZE, block->packed_size - u->fed);
            lp_unity_fetch(bundle->store, &bundle->packed, block->packed_start + u->fed,
                           u->stream.avail_in, input);
            u->fed += u->stream.avail_in;
        }
        const lzma_ret result = lzma_code(&u->stream, LZMA_RUN);
        if (result != LZMA_OK && u->stream.avail_out > 0)
            fail(bundle, block->packed_start + u->fed - u->stream.avail_in, "LZMA");
    }
}

static bool is_media(const lp_unity_bundle *bundle, uint64_t start, uint64_t size)
{
    for (int32_t i = 0; i < bundle->member_count; i++) {
        const lp_unity_member *const member = &bundle->members[i];
        if (start >= member->source.start &&
            start + size <= member->source.start + member->source.size)
            return lp_path_has_extension(member->name, ".resource");
    }
    return false;
}

static const uint8_t *lzma_page(lp_unity_bundle *bundle, lp_unity_block *block, uint64_t wanted)
{
    lp_unity_unpacker *const u = bundle->unpacker;
    const bool begun = block->pages;
    if (!begun)
        block->pages = LP_UNITY_NEW(bundle->store, uint8_t *, block->size / PAGE_SIZE + 1);
    if (!block->pages || block->pages[wanted])
        return block->pages ? block->pages[wanted] : NULL;
    const bool afresh = u->streaming != block || u->next_page > wanted, keep_all = begun && afresh;
    const uint64_t last = keep_all ? (block->size - 1) / PAGE_SIZE : wanted;
    if (afresh)
        start_stream(bundle, block);
    for (; u->next_page <= last && lp_unity_ok(bundle->store); u->next_page++) {
        const uint64_t start = u->next_page * PAGE_SIZE;
        const size_t size = (size_t)least(PAGE_SIZE, block->size - start);
        uint8_t **const page = &block->pages[u->next_page];
        if (!*page &&
            (keep_all || u->next_page == wanted || !is_media(bundle, block->start + start, size)))
            *page = LP_UNITY_NEW(bundle->store, uint8_t, (int64_t)size);
        stream_page(bundle, *page ? *page : reserve(bundle->store, &u->passing, PAGE_SIZE), size);
    }
    return lp_unity_ok(bundle->store) ? block->pages[wanted] : NULL;
}

static lp_unity_block *block_at(const lp_unity_bundle *bundle, uint64_t offset)
{
    int32_t low = 0;
    for (int32_t high = bundle->block_count; high - low > 1;) {
        const int32_t middle = low + (high - low) / 2;
        *(bundle->blocks[middle].start <= offset ? &low : &high) = middle;
    }
    return &bundle->blocks[low];
}

void lp_unity_unpack(lp_unity_bundle *bundle, uint64_t offset, size_t size, uint8_t *bytes)
{
    if (!bundle->unpacker)
        bundle->unpacker = LP_UNITY_NEW(bundle->store, lp_unity_unpacker, 1);
    while (size > 0 && lp_unity_ok(bundle->store)) {
        lp_unity_block *const block = block_at(bundle, offset);
        uint64_t within = offset - block->start;
        size_t part = (size_t)least(size, block->size - within);
        const uint8_t *from = NULL;
        if (block->compression == COMPRESSION_NONE) {
            lp_unity_fetch(bundle->store, &bundle->packed, block->packed_start + within, part,
                           bytes);
        } else if (block->compression == COMPRESSION_LZMA) {
            from = lzma_page(bundle, block, within / PAGE_SIZE);
            within %= PAGE_SIZE;
            part = (size_t)least(part, PAGE_SIZE - within);
        } else {
            from = lz4_block(bundle, block);
        }
        if (from)
            memcpy(bytes, from + within, part);
        offset += part;
        bytes += part;
        size -= part;
    }
}
