/* Mutations of binary files, whose sizes and offsets must go on agreeing. */
#include "mutate.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

#include "base/vector.h"
#include "io/gltf/gltf.h"
#include "pack/cursor.h"
#include "pack/envelope.h"

enum {
    MOST_CHUNKS = 256, /* Of a record's, that may be picked. */
    LONGEST_NUMBER = 10,
};

static uint64_t dice;

void mutate_seed(uint32_t seed)
{
    dice = seed;
}

size_t mutate_roll(size_t count)
{
    dice = dice * 6364136223846793005U + 1442695040888963407U;
    return count ? (size_t)(dice >> 33) % count : 0;
}

bool mutate_splice(fuzz_buffer *buffer, size_t at, size_t removed, lp_bytes added)
{
    if (buffer->size - removed + added.size > buffer->capacity)
        return false;
    uint8_t *const copy = malloc(added.size + 1);
    if (added.size)
        memcpy(copy, added.data, added.size);
    memmove(buffer->data + at + added.size, buffer->data + at + removed,
            buffer->size - at - removed);
    memcpy(buffer->data + at, copy, added.size);
    buffer->size = buffer->size - removed + added.size;
    free(copy);
    return true;
}

static void mutate_bytes(fuzz_buffer *buffer)
{
    if (buffer->capacity > 0)
        buffer->size = LLVMFuzzerMutate(buffer->data, buffer->size, buffer->capacity);
}

static uint32_t other_word(uint32_t word)
{
    static const float reals[] = {-1,   0.5f,  1,      2,       1e-8f,   1e-20f,   1e-42f,   1e4f,
                                  1e9f, 1e19f, -1e30f, FLT_MAX, FLT_MIN, -FLT_MAX, INFINITY, NAN};
    const uint32_t near[] = {0,
                             word + 1,
                             word - 1,
                             word * 2,
                             word / 2,
                             INT32_MAX,
                             UINT32_MAX,
                             (uint32_t)mutate_roll(70),
                             word ^ 1U << mutate_roll(32)};
    word = near[mutate_roll(LP_COUNT(near))];
    if (mutate_roll(3) == 0)
        memcpy(&word, &reals[mutate_roll(LP_COUNT(reals))], sizeof word);
    return word;
}

/* Leaves every byte where it is. */
static void mutate_in_place(fuzz_buffer *buffer)
{
    if (buffer->size >= 4 && mutate_roll(3)) {
        /* Values follow headers and type trees of any length, so words count from the end. */
        const size_t words = buffer->size / (mutate_roll(2) ? 4 : 24);
        uint8_t *const at = buffer->data + buffer->size - 4 * (1 + mutate_roll(words));
        little_endian_store(at, 4, other_word((uint32_t)little_endian_load(at, 4)));
    } else if (buffer->size > 0) {
        const size_t at = mutate_roll(buffer->size), left = buffer->size - at;
        const size_t size = 1 + mutate_roll(left < 32 ? left : 32);
        LLVMFuzzerMutate(buffer->data + at, size, size);
    }
}

/* Mutates a part as if it were the whole, and gives its new size. */
static size_t mutate_part(fuzz_buffer *buffer, size_t at, size_t size, void (*how)(fuzz_buffer *))
{
    const size_t room = buffer->capacity - buffer->size;
    const size_t capacity = size + (room > LONGEST_NUMBER ? room - LONGEST_NUMBER : 0);
    fuzz_buffer part = {memcpy(malloc(capacity + 1), buffer->data + at, size), size, capacity};
    how(&part);
    mutate_splice(buffer, at, size, (lp_bytes){part.data, part.size});
    free(part.data);
    return part.size;
}

static void mutate_gltf(fuzz_buffer *buffer)
{
    const size_t start = GLB_HEADER_SIZE + GLB_CHUNK_HEADER_SIZE;
    if (buffer->size < start || little_endian_load(buffer->data, 4) != GLB_MAGIC) {
        mutate_text(buffer);
        return;
    }
    const size_t size = little_endian_load(buffer->data + GLB_HEADER_SIZE, 4);
    if (size > buffer->size - start)
        mutate_bytes(buffer);
    else if (mutate_roll(4) == 0)
        mutate_part(buffer, start + size, buffer->size - start - size, mutate_in_place);
    else
        little_endian_store(buffer->data + GLB_HEADER_SIZE, 4,
                            mutate_part(buffer, start, size, mutate_text));
    little_endian_store(buffer->data + 8, 4, buffer->size);
}

/* Offsets in a record. */
typedef struct chunk_place {
    size_t start, size_at, payload, end;
} chunk_place;

/* 0 unless the bytes are all chunks. */
static size_t list_chunks(const fuzz_buffer *record, chunk_place places[MOST_CHUNKS])
{
    size_t count = 0;
    for (lp_cursor rest = {record->data, record->size}, part; rest.left && count < MOST_CHUNKS;) {
        chunk_place *const place = &places[count++];
        uint64_t size;
        place->start = record->size - rest.left;
        if (!cursor_number(&rest, &size) || !cursor_take(&rest, size, &part) || size == 0)
            return 0;
        place->size_at = record->size - rest.left;
        if (!cursor_number(&rest, &size) || !cursor_take(&rest, size, &part))
            return 0;
        place->end = record->size - rest.left;
        place->payload = place->end - part.left;
    }
    return count;
}

static void mutate_record(fuzz_buffer *record)
{
    chunk_place places[MOST_CHUNKS];
    const size_t count = list_chunks(record, places);
    if (count == 0) {
        (mutate_roll(2) ? mutate_in_place : mutate_bytes)(record);
        return;
    }
    const chunk_place place = places[mutate_roll(count)];
    const lp_bytes whole = {record->data + place.start, place.end - place.start};
    const size_t choice = mutate_roll(16);
    if (choice < 3) { /* Removes it, or repeats it. */
        mutate_splice(record, place.start, choice ? whole.size : 0, choice ? (lp_bytes){0} : whole);
        return;
    }
    size_t size = mutate_part(record, place.payload, place.end - place.payload, mutate_record);
    uint8_t number[LONGEST_NUMBER];
    size_t length = 0;
    for (; size > 0 || length == 0; size >>= 7)
        number[length++] = (uint8_t)((size & 0x7f) | (size > 0x7f ? 0x80 : 0));
    mutate_splice(record, place.size_at, place.payload - place.size_at, (lp_bytes){number, length});
}

void mutate(fuzz_buffer *buffer, fuzz_shape shape)
{
    if (mutate_roll(12) == 0 || (shape == SHAPE_PACK && buffer->size < ENVELOPE_SIZE))
        mutate_bytes(buffer);
    else if (shape == SHAPE_TEXT)
        mutate_text(buffer);
    else if (shape == SHAPE_GLTF)
        mutate_gltf(buffer);
    else if (shape == SHAPE_BINARY)
        mutate_in_place(buffer);
    else
        mutate_part(buffer, ENVELOPE_SIZE, buffer->size - ENVELOPE_SIZE, mutate_record);
}
