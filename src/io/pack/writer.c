#include "io/pack/writer.h"

#include <string.h>

#include "pack/envelope.h"

enum {
    MOST_NUMBER_SIZE = 10
};

static bool make_room(lp_writer *writer, size_t more)
{
    if (writer->failed || more <= writer->capacity - writer->size)
        return !writer->failed;
    const size_t needed = writer->size + more;
    uint8_t *const larger = needed <= SIZE_MAX / 2
                                ? writer->allocator.allocate(writer->allocator.user, 2 * needed)
                                : NULL;
    writer->failed = !larger;
    if (!larger)
        return false;
    if (writer->bytes)
        memcpy(larger, writer->bytes, writer->size);
    lp_writer_release(writer);
    writer->bytes = larger;
    writer->capacity = 2 * needed;
    return true;
}

void lp_put_raw(lp_writer *writer, const void *bytes, size_t size)
{
    if (size == 0 || !make_room(writer, size))
        return;
    memcpy(writer->bytes + writer->size, bytes, size);
    writer->size += size;
}

lp_writer lp_writer_make(const lope_allocator *allocator)
{
    lp_writer writer = {.allocator = *allocator};
    lp_put_raw(&writer, (const uint8_t[ENVELOPE_SIZE]){0}, ENVELOPE_SIZE);
    return writer;
}

void lp_writer_release(lp_writer *writer)
{
    if (writer->bytes)
        writer->allocator.release(writer->allocator.user, writer->bytes);
    writer->bytes = NULL;
}

static size_t encode_number(uint64_t number, uint8_t bytes[MOST_NUMBER_SIZE])
{
    size_t size = 0;
    for (; number >= 0x80; number >>= 7)
        bytes[size++] = (uint8_t)(number | 0x80);
    bytes[size++] = (uint8_t)number;
    return size;
}

static void put_number(lp_writer *writer, uint64_t number)
{
    uint8_t bytes[MOST_NUMBER_SIZE];
    lp_put_raw(writer, bytes, encode_number(number, bytes));
}

static void put_bits(lp_writer *writer, uint64_t bits, int32_t size)
{
    uint8_t bytes[sizeof bits];
    little_endian_store(bytes, size, bits);
    lp_put_raw(writer, bytes, (size_t)size);
}

size_t lp_put_begin(lp_writer *writer, const char *name)
{
    put_number(writer, strlen(name));
    lp_put_raw(writer, name, strlen(name));
    return writer->size;
}

/* Only now is it known how many bytes the size takes. */
void lp_put_end(lp_writer *writer, size_t begun)
{
    uint8_t bytes[MOST_NUMBER_SIZE];
    const size_t payload = writer->size - begun, size = encode_number(payload, bytes);
    if (!make_room(writer, size))
        return;
    memmove(writer->bytes + begun + size, writer->bytes + begun, payload);
    memcpy(writer->bytes + begun, bytes, size);
    writer->size += size;
}

size_t lp_put_named(lp_writer *writer, const char *name, const char *own_name)
{
    const size_t begun = lp_put_begin(writer, name);
    lp_put_text(writer, "name", own_name);
    return begun;
}

void lp_put_bytes(lp_writer *writer, const char *name, const void *bytes, size_t size)
{
    if (!bytes)
        return;
    const size_t begun = lp_put_begin(writer, name);
    lp_put_raw(writer, bytes, size);
    lp_put_end(writer, begun);
}

void lp_put_text(lp_writer *writer, const char *name, const char *text)
{
    lp_put_bytes(writer, name, text, text ? strlen(text) : 0);
}

void lp_put_texts(lp_writer *writer, const char *name, const char *const *texts, int32_t count)
{
    if (!texts || count == 0)
        return;
    const size_t begun = lp_put_begin(writer, name);
    for (int32_t i = 0; i < count; i++) {
        put_number(writer, texts[i] ? strlen(texts[i]) + 1 : 0);
        lp_put_raw(writer, texts[i], texts[i] ? strlen(texts[i]) : 0);
    }
    lp_put_end(writer, begun);
}

void lp_put_integers(lp_writer *writer, const char *name, const int32_t *values, int64_t count)
{
    if (!values || count == 0)
        return;
    const size_t begun = lp_put_begin(writer, name);
    for (int64_t i = 0; i < count; i++)
        put_number(writer, (uint64_t)values[i] + 1);
    lp_put_end(writer, begun);
}

void lp_put_floats(lp_writer *writer, const char *name, const void *values, int64_t count)
{
    if (!values || count == 0)
        return;
    const size_t begun = lp_put_begin(writer, name);
    for (size_t i = 0; i < (size_t)count; i++) {
        uint32_t bits;
        memcpy(&bits, (const char *)values + i * sizeof bits, sizeof bits);
        put_bits(writer, bits, sizeof bits);
    }
    lp_put_end(writer, begun);
}

void lp_put_integer(lp_writer *writer, const char *name, int32_t value, int32_t usual)
{
    lp_put_integers(writer, name, &value, value != usual);
}

void lp_put_float(lp_writer *writer, const char *name, float value)
{
    lp_put_floats(writer, name, &value, 1);
}

static void put_member(lp_writer *writer, const lp_member *member, const void *value)
{
    const char *const name = member->name;
    const bool nests = member->type == MEMBER_DOUBLE || member->type == MEMBER_AMOUNT;
    const size_t begun = nests ? lp_put_begin(writer, name) : 0;
    uint64_t bits;
    int32_t word;
    switch (member->type) {
    case MEMBER_FLOATS:
        lp_put_floats(writer, name, value, (int64_t)(member->size / sizeof(float)));
        break;
    case MEMBER_DOUBLE:
        memcpy(&bits, value, sizeof bits);
        put_bits(writer, bits, sizeof bits);
        break;
    case MEMBER_INTEGER:
        lp_put_integers(writer, name, value, 1);
        break;
    case MEMBER_FLAG:
        lp_put_integers(writer, name, &(int32_t){*(const bool *)value}, 1);
        break;
    case MEMBER_WORD:
        memcpy(&word, value, sizeof word);
        lp_put_text(writer, name, member->words[word]);
        break;
    case MEMBER_TEXT:
        lp_put_text(writer, name, *(const char *const *)value);
        break;
    case MEMBER_AMOUNT:
        lp_put_members(writer, lp_amount_members, value, NULL);
        break;
    }
    if (nests)
        lp_put_end(writer, begun);
}

void lp_put_members(lp_writer *writer, const lp_member *members, const void *object,
                    const void *usual)
{
    for (const lp_member *member = members; member->name; member++) {
        const char *const value = (const char *)object + member->offset;
        if (!usual || member->type == MEMBER_TEXT ||
            memcmp(value, (const char *)usual + member->offset, member->size) != 0)
            put_member(writer, member, value);
    }
}
