/* The UnityFS container: its header, and its table of blocks and members. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "io/unity/source.h"

enum {
    FIRST_PADDED_VERSION = 7,
    NEWEST_VERSION = 8,
    PADDING = 16,
    MASK_COMPRESSION = 0x3F,
    FLAG_TABLE_AT_END = 0x80,
    FLAG_PADDED_DATA = 0x200, /* Older editors mark encryption with it. */
    FLAGS_ENCRYPTED = 0x1400,
    MEMBER_SERIALIZED = 4,
    /* No stream unpacks to more than this many times its size. */
    LZ4_BEST_RATIO = 256,
    LZMA_BEST_RATIO = 8192,
};

#define FAULT(bundle, ...)                                                                         \
    lp_unity_fail_file((bundle)->store, (bundle)->name, LOPE_ERROR_DATA, __VA_ARGS__)
#define REFUSE(bundle, ...)                                                                        \
    lp_unity_fail_file((bundle)->store, (bundle)->name, LOPE_ERROR_UNSUPPORTED, __VA_ARGS__)

bool lp_unity_is_bundle(lp_bytes head)
{
    static const char *const marks[] = {"UnityFS", "UnityWeb", "UnityRaw"};
    for (size_t i = 0; i < sizeof marks / sizeof *marks; i++)
        if (head.size > strlen(marks[i]) && memcmp(head.data, marks[i], strlen(marks[i]) + 1) == 0)
            return true;
    return false;
}

/* 2020.3.34f1 gives 2020003034. A version that was stripped gives 0. */
static int64_t release_number(const char *editor)
{
    int64_t number = 0;
    for (int32_t i = 0; i < 3; i++) {
        char *end;
        number = number * 1000 + strtol(editor, &end, 10) % 10000;
        editor = *end ? end + 1 : end;
    }
    return number;
}

static bool is_encrypted(uint64_t flags, int64_t release)
{
    const bool old = (release > 0 && release < 2020003034) ||
                     (release >= 2021000000 && release < 2021003002) ||
                     (release >= 2022000000 && release < 2022001001);
    return flags & (old ? FLAG_PADDED_DATA : FLAGS_ENCRYPTED);
}

static void check_block(lp_unity_bundle *bundle, const lp_unity_block *block)
{
    const uint64_t ratio =
        block->compression == COMPRESSION_LZMA ? LZMA_BEST_RATIO : LZ4_BEST_RATIO;
    const uint64_t room = bundle->packed.size;
    if (block->compression > COMPRESSION_LZ4_HIGH)
        REFUSE(bundle,
               "offset %" PRIu64
               ": compression %d is not Unity's own, so the bundle is encrypted or damaged",
               block->packed_start, (int)block->compression);
    else if (block->packed_start > room || block->packed_size > room - block->packed_start)
        FAULT(bundle, "offset %" PRIu64 ": a block of %u bytes lies past the end of the file",
              block->packed_start, block->packed_size);
    else if (block->compression == COMPRESSION_NONE ? block->size != block->packed_size
                                                    : block->size > block->packed_size * ratio)
        FAULT(bundle, "offset %" PRIu64 ": a block of %u bytes cannot unpack to %u",
              block->packed_start, block->packed_size, block->size);
}

static uint64_t read_blocks(lp_unity_bundle *bundle, lp_unity_cursor *table, uint64_t packed_start)
{
    static const char *const names[] = {"none", "LZMA", "LZ4", "LZ4"};
    lp_unity_take(table, 16);
    bundle->block_count = lp_unity_take_count(table, 10);
    bundle->blocks = LP_UNITY_NEW(bundle->store, lp_unity_block, bundle->block_count);
    bundle->compression = names[COMPRESSION_NONE];
    uint64_t start = 0;
    for (int32_t i = 0; i < bundle->block_count && lp_unity_ok(bundle->store); i++) {
        lp_unity_block *const block = &bundle->blocks[i];
        block->size = (uint32_t)lp_unity_take_number(table, 4);
        block->packed_size = (uint32_t)lp_unity_take_number(table, 4);
        block->compression = lp_unity_take_number(table, 2) & MASK_COMPRESSION;
        block->start = start;
        block->packed_start = packed_start;
        check_block(bundle, block);
        if (block->compression != COMPRESSION_NONE && lp_unity_ok(bundle->store))
            bundle->compression = names[block->compression];
        start += block->size;
        packed_start += block->packed_size;
    }
    return start;
}

static void read_members(lp_unity_bundle *bundle, lp_unity_cursor *table, uint64_t room)
{
    bundle->member_count = lp_unity_take_count(table, 21);
    bundle->members = LP_UNITY_NEW(bundle->store, lp_unity_member, bundle->member_count);
    for (int32_t i = 0; i < bundle->member_count && lp_unity_ok(bundle->store); i++) {
        lp_unity_member *const member = &bundle->members[i];
        const uint64_t start = lp_unity_take_number(table, 8);
        const uint64_t size = lp_unity_take_number(table, 8);
        member->source = (lp_unity_source){bundle->packed.path, NULL, bundle, start, size};
        member->serialized = lp_unity_take_number(table, 4) & MEMBER_SERIALIZED;
        member->name = lp_unity_take_text(table, bundle->store);
        if (start > room || size > room - start)
            FAULT(bundle, "%.100s: offset %" PRIu64 ": it lies past the end of the bundle's data",
                  member->name, start);
    }
}

static lp_bytes unpack_table(lp_unity_bundle *bundle, lp_unity_block *block)
{
    check_block(bundle, block);
    lp_unity_bundle alone = *bundle;
    alone.blocks = block;
    alone.block_count = 1;
    const lp_unity_source source = {.bundle = &alone, .size = block->size};
    const uint8_t *const table = lp_unity_load(bundle->store, &source, 0, block->size);
    return (lp_bytes){table, table ? block->size : 0};
}

/* Some editors of 2019.4 pad a header of version 6. */
static bool is_padded(lp_unity_cursor cursor, uint64_t version, int64_t release)
{
    const size_t size = -cursor.at % PADDING;
    const uint8_t *const bytes = lp_unity_take(&cursor, size);
    return version >= FIRST_PADDED_VERSION ||
           (release >= 2019004000 && bytes && memcmp(bytes, (uint8_t[PADDING]){0}, size) == 0);
}

lp_unity_bundle *lp_unity_open_bundle(lp_unity_store *store, const lp_unity_place *place)
{
    uint8_t head[UNITY_HEAD_SIZE];
    lp_unity_cursor cursor = {lp_unity_head(store, &place->source, head), 0, true, false};
    lp_unity_bundle *const bundle = LP_UNITY_NEW(store, lp_unity_bundle, 1);
    if (!bundle)
        return NULL;
    *bundle = (lp_unity_bundle){.store = store, .name = place->name, .packed = place->source};
    const char *const mark = lp_unity_take_text(&cursor, store);
    const uint64_t version = lp_unity_take_number(&cursor, 4);
    lp_unity_take_text(&cursor, store);
    bundle->editor = lp_unity_take_text(&cursor, store);
    const int64_t release = release_number(bundle->editor);
    const uint64_t size = lp_unity_take_number(&cursor, 8);
    lp_unity_block block = {.packed_size = (uint32_t)lp_unity_take_number(&cursor, 4)};
    block.size = (uint32_t)lp_unity_take_number(&cursor, 4);
    const uint64_t flags = lp_unity_take_number(&cursor, 4);
    if (is_padded(cursor, version, release))
        lp_unity_align(&cursor, PADDING);

    if (strcmp(mark, "UnityFS") != 0 || version > NEWEST_VERSION)
        REFUSE(bundle,
               "it is a %s bundle of version %" PRIu64
               "; lope reads UnityFS up to version %d (Unity 5.3 to 6.6)",
               mark, version, NEWEST_VERSION);
    else if (cursor.spent)
        FAULT(bundle, "offset %zu: its header is cut short", cursor.at);
    else if (size > place->source.size)
        FAULT(bundle, "it is cut short: it has %" PRIu64 " of its %" PRIu64 " bytes",
              place->source.size, size);
    else if (is_encrypted(flags, release))
        REFUSE(bundle, "it is encrypted; use a bundle built without encryption, or the project");

    block.compression = flags & MASK_COMPRESSION;
    block.packed_start = flags & FLAG_TABLE_AT_END ? size - block.packed_size : cursor.at;
    uint64_t data_start = cursor.at + (flags & FLAG_TABLE_AT_END ? 0 : block.packed_size);
    data_start += flags & FLAG_PADDED_DATA ? -data_start % PADDING : 0;
    lp_unity_cursor table = {unpack_table(bundle, &block), 0, true, false};
    if (!table.bytes.data)
        return NULL;
    read_members(bundle, &table, read_blocks(bundle, &table, data_start));
    if (table.spent)
        FAULT(bundle, "offset %" PRIu64 ": its table of contents is damaged", block.packed_start);
    return lp_unity_ok(store) ? bundle : NULL;
}
