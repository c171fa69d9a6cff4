#include "io/assimp/fbx_records.h"

#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "io/unity/store.h"

enum {
    DEEPEST = 32,
    MOST_VALUES = 64,
    VERSION_OFFSET = 23,
    FIRST_WIDE_VERSION = 7500,
    FIRST_PROPERTY_NUMBER = 4, /* After its name, type, label and flags. */
};

typedef struct parser {
    uint8_t *bytes;
    size_t at, size;
    size_t word; /* The bytes in a binary record's offsets. */
    int32_t line;
    lp_arena *arena;
    lope_error *error;
} parser;

static lope_status add_record(const parser *p, const lp_fbx_record ***last, lp_bytes name,
                              const lp_fbx_value *values, int32_t count, lp_fbx_record **record)
{
    *record = LP_NEW(p->arena, lp_fbx_record, 1);
    lp_fbx_value *const kept = LP_COPY(p->arena, lp_fbx_value, values, count);
    if (!*record || !kept)
        return LP_NO_MEMORY(p->error);
    **record = (lp_fbx_record){.name = name, .values = kept, .value_count = count};
    **last = *record;
    *last = &(*record)->next;
    return LOPE_OK;
}

static lope_status damaged(const parser *p, const char *cause)
{
    return LP_BAD_DATA(p->error, "%s %zu: %s; the file is cut short or damaged",
                       p->word ? "offset" : "line", p->word ? p->at : (size_t)p->line, cause);
}

static lope_status take(parser *p, uint64_t size, size_t end, uint8_t **bytes)
{
    *bytes = p->bytes + p->at;
    if (p->at > end || size > end - p->at)
        return damaged(p, "there is less data than it says");
    p->at += (size_t)size;
    return LOPE_OK;
}

static double read_number(const uint8_t *at, char kind)
{
    const uint64_t bits = little_endian(at, kind == 'D' ? 8 : 4);
    const union {
        uint64_t bits;
        double value;
    } wide = {bits};
    const union {
        uint32_t bits;
        float value;
        int32_t integer;
    } narrow = {(uint32_t)bits};
    return kind == 'D' ? wide.value : kind == 'F' ? (double)narrow.value : (double)narrow.integer;
}

static lope_status read_array(parser *p, size_t end, lp_fbx_value *value)
{
    const uint64_t best_deflate_ratio = 1032;
    const uint64_t width = strchr("dl", value->kind) ? 8 : strchr("fi", value->kind) ? 4 : 1;
    uint8_t *header;
    LP_TRY(take(p, 12, end, &header));
    const uint64_t unpacked = little_endian(header, 4) * width,
                   encoding = little_endian(header + 4, 4);
    value->size = (size_t)little_endian(header + 8, 4);
    if (encoding > 1 ||
        (encoding ? unpacked > value->size * best_deflate_ratio : unpacked != value->size))
        return damaged(p, "an array's count does not fit its size");
    if (encoding)
        value->kind = 0;
    return take(p, value->size, end, &value->at);
}

static lope_status read_binary_value(parser *p, size_t end, lp_fbx_value *value)
{
    static const char scalars[] = "CYIFDL";
    static const uint8_t sizes[] = {1, 2, 4, 4, 8, 8};
    uint8_t *at;
    LP_TRY(take(p, 1, end, &at));
    *value = (lp_fbx_value){.kind = (char)*at};
    if (*at && strchr("fdlibc", *at))
        return read_array(p, end, value);
    if (*at == 'S' || *at == 'R') {
        LP_TRY(take(p, 4, end, &at));
        value->size = (size_t)little_endian(at, 4);
        return take(p, value->size, end, &value->at);
    }
    const char *const scalar = *at ? strchr(scalars, *at) : NULL;
    if (!scalar)
        return damaged(p, "a value is of no known type");
    value->size = sizes[scalar - scalars];
    LP_TRY(take(p, value->size, end, &value->at));
    value->integer = (int64_t)little_endian(value->at, value->size);
    value->number =
        strchr("IFD", *scalar) ? read_number(value->at, *scalar) : (double)value->integer;
    return LOPE_OK;
}

/* A list ends with a record of zeros, or with its parent. */
static lope_status read_binary(parser *p, size_t end, int32_t depth, const lp_fbx_record **last)
{
    while (p->at < end || depth == 0) {
        uint8_t *header, *name;
        LP_TRY(take(p, 3 * p->word + 1, end, &header));
        const uint64_t own_end = little_endian(header, p->word),
                       count = little_endian(header + p->word, p->word);
        if (own_end == 0)
            break;
        if (own_end > end || depth == DEEPEST)
            return damaged(p, "a record reaches past the end of what holds it");
        LP_TRY(take(p, header[3 * p->word], (size_t)own_end, &name));
        lp_fbx_value values[MOST_VALUES + 1];
        int32_t kept = 0;
        for (uint64_t i = 0; i < count; i++, kept += kept < MOST_VALUES)
            LP_TRY(read_binary_value(p, (size_t)own_end, &values[kept]));
        lp_fbx_record *record;
        LP_TRY(add_record(p, &last, (lp_bytes){name, header[3 * p->word]}, values, kept, &record));
        LP_TRY(read_binary(p, (size_t)own_end, depth + 1, &record->children));
        p->at = (size_t)own_end;
    }
    return LOPE_OK;
}

/* Past spaces, commas and comments. 0 at the end. */
static uint8_t peek(parser *p)
{
    for (bool comment = false; p->at < p->size; p->at++) {
        if (p->bytes[p->at] == '\r' && (p->at + 1 == p->size || p->bytes[p->at + 1] != '\n'))
            p->bytes[p->at] = '\n';
        const uint8_t c = p->bytes[p->at];
        comment = c != '\n' && (comment || c == ';');
        p->line += c == '\n';
        if (!comment && c != ',' && c > ' ')
            return c;
    }
    return 0;
}

static size_t word_size(const parser *p)
{
    size_t end = p->at;
    while (end < p->size && p->bytes[end] > ' ' && !strchr(",:;{}\"", p->bytes[end]))
        end++;
    return end - p->at;
}

static bool is_key(const parser *p, size_t size)
{
    size_t end = p->at + size;
    while (end < p->size && (p->bytes[end] == ' ' || p->bytes[end] == '\t'))
        end++;
    return end < p->size && p->bytes[end] == ':';
}

static lope_status read_string(parser *p, lp_fbx_value *value)
{
    uint8_t *const start = p->bytes + p->at + 1;
    const uint8_t *const end = memchr(start, '"', p->size - p->at - 1);
    if (!end)
        return damaged(p, "a quotation never ends");
    *value = (lp_fbx_value){.at = start, .size = (size_t)(end - start), .kind = 'S'};
    p->at += value->size + 2;
    return LOPE_OK;
}

static lp_fbx_value word_value(uint8_t *at, size_t size)
{
    char digits[24] = "";
    memcpy(digits, at, size < sizeof digits ? size : 0);
    lp_fbx_value value = {at, size, 0, strtoll(digits, NULL, 10), 'D'};
    lp_number_scan((const char *)at, size, &value.number);
    return value;
}

/* assimp takes a longer number for 0. */
static void shorten_number(uint8_t *at, size_t size)
{
    char text[32];
    double number;
    if (size < sizeof text || lp_number_scan((const char *)at, size, &number) != size)
        return;
    const int length = lp_snprintf(text, sizeof text, "%.15g", number);
    memset(at, ' ', size);
    memcpy(at, text, (size_t)length);
}

static lope_status read_text_values(parser *p, lp_fbx_value *values, int32_t *kept)
{
    for (uint8_t c; (c = peek(p)) != 0 && c != '{' && c != '}'; *kept += *kept < MOST_VALUES) {
        const size_t size = word_size(p);
        if (c == '"')
            LP_TRY(read_string(p, &values[*kept]));
        else if (is_key(p, size))
            break;
        else if (*kept < MOST_VALUES)
            values[*kept] = word_value(p->bytes + p->at, size);
        shorten_number(p->bytes + p->at, size);
        p->at += size;
    }
    return LOPE_OK;
}

static lope_status read_text(parser *p, int32_t depth, const lp_fbx_record **last)
{
    uint8_t c;
    while ((c = peek(p)) != 0 && (c != '}' || depth == 0)) {
        const lp_bytes name = {p->bytes + p->at, word_size(p)};
        if (!is_key(p, name.size) || depth == DEEPEST)
            return damaged(p, "expected a name and a colon");
        while (p->bytes[p->at++] != ':') {
        }
        lp_fbx_value values[MOST_VALUES + 1];
        int32_t kept = 0;
        lp_fbx_record *record;
        LP_TRY(read_text_values(p, values, &kept));
        LP_TRY(add_record(p, &last, name, values, kept, &record));
        if (peek(p) == '{') {
            p->at++;
            LP_TRY(read_text(p, depth + 1, &record->children));
        }
    }
    p->at += c != 0;
    return c || depth == 0 ? LOPE_OK : damaged(p, "a brace is never closed");
}

lope_status lp_fbx_parse(uint8_t *bytes, size_t size, bool binary, lp_arena *arena,
                         lp_fbx_record *root, lope_error *error)
{
    parser p = {.size = size, .line = 1, .arena = arena, .error = error};
    p.bytes = bytes;
    *root = (lp_fbx_record){0};
    if (!binary)
        return read_text(&p, 0, &root->children);
    uint8_t *header;
    p.word = 4;
    LP_TRY(take(&p, VERSION_OFFSET + 4, size, &header));
    p.word = little_endian(header + VERSION_OFFSET, 4) >= FIRST_WIDE_VERSION ? 8 : 4;
    return read_binary(&p, size, 0, &root->children);
}

static bool spells(const uint8_t *at, size_t size, const char *text)
{
    return size == strlen(text) && memcmp(at, text, size) == 0;
}

bool lp_fbx_named(const lp_fbx_record *record, const char *name)
{
    return record && spells(record->name.data, record->name.size, name);
}

const lp_fbx_record *lp_fbx_first(const lp_fbx_record *record)
{
    return record ? record->children : NULL;
}

const lp_fbx_record *lp_fbx_child(const lp_fbx_record *record, const char *name)
{
    const lp_fbx_record *child = lp_fbx_first(record);
    while (child && !lp_fbx_named(child, name))
        child = child->next;
    return child;
}

lp_fbx_value lp_fbx_value_at(const lp_fbx_record *record, int32_t index)
{
    return record && index < record->value_count ? record->values[index] : (lp_fbx_value){0};
}

bool lp_fbx_says(const lp_fbx_record *record, int32_t index, const char *text)
{
    const lp_fbx_value value = lp_fbx_value_at(record, index);
    return value.at && spells(value.at, value.size, text);
}

const lp_fbx_record *lp_fbx_property(const lp_fbx_record *record, const char *name)
{
    const lp_fbx_record *entry = lp_fbx_first(lp_fbx_child(record, "Properties70"));
    while (entry && !lp_fbx_says(entry, 0, name))
        entry = entry->next;
    return entry;
}

double lp_fbx_number(const lp_fbx_record *property, int32_t index, double fallback)
{
    const lp_fbx_value value = lp_fbx_value_at(property, FIRST_PROPERTY_NUMBER + index);
    return value.at ? value.number : fallback;
}

double lp_fbx_element(const lp_fbx_record *record, int32_t index, double fallback)
{
    const lp_fbx_value written = lp_fbx_value_at(lp_fbx_child(record, "a"), index),
                       array = lp_fbx_value_at(record, 0);
    const size_t width = array.kind == 'd' ? 8 : array.kind == 'i' ? 4 : 0;
    if (width && (size_t)index < array.size / width)
        return read_number(array.at + width * (size_t)index, width == 8 ? 'D' : 'I');
    return written.at ? written.number : fallback;
}
