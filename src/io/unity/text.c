/* Text assets. No YAML parser takes a whole one, so it is split at its objects' headers, and
 * libyaml reads each object when it is first used. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <yaml.h>

#include "io/text.h"
#include "io/unity/source.h"

static lp_bytes after(lp_bytes text, size_t size)
{
    return (lp_bytes){text.data + size, text.size - size};
}

/* With its line break. */
static lp_bytes first_line(lp_bytes text)
{
    const uint8_t *const end = memchr(text.data, '\n', text.size);
    return (lp_bytes){text.data, end ? (size_t)(end - text.data) + 1 : text.size};
}

static lp_bytes trimmed(lp_bytes text)
{
    while (text.size && strchr(" \t\r\n", *text.data))
        text = after(text, 1);
    while (text.size && strchr(" \t\r\n", text.data[text.size - 1]))
        text.size--;
    return text;
}

bool lp_unity_is_text(lp_bytes head)
{
    for (head = lp_text_without_mark(head); head.size; head = after(head, first_line(head).size)) {
        const lp_bytes line = trimmed(first_line(head));
        if (lp_text_begins(line, "%TAG !u!") || lp_text_begins(line, "--- !u!"))
            return true;
        if (line.size && !lp_text_begins(line, "%") && !lp_text_begins(line, "#"))
            return false;
    }
    return false;
}

static lp_unity_record *read_header(lp_unity_file *file, lp_bytes line, uint64_t number)
{
    char header[96] = "", *end = header;
    line = trimmed(line);
    memcpy(header, line.data, line.size < sizeof header ? line.size : 0);
    errno = 0;
    const long class_id = lp_text_begins(line, "--- !u!") ? strtol(header + 7, &end, 10) : -1;
    const char *const anchor = end + strspn(end, " ");
    const int64_t id = *anchor == '&' ? strtoll(anchor + 1, &end, 10) : 0;
    const char *const rest = end + strspn(end, " ");
    if (errno || class_id < 0 || class_id > INT32_MAX || end <= anchor + 1 ||
        (*rest && strcmp(rest, "stripped") != 0)) {
        lp_unity_fail_file(file->store, file->name, LOPE_ERROR_DATA,
                           "line %llu: expected a header such as \"--- !u!74 &7400000\"",
                           (unsigned long long)number);
        return NULL;
    }
    lp_unity_record *const record = lp_unity_file_add(file, id, (int32_t)class_id);
    if (record) {
        record->stripped = *rest;
        record->place = number;
    }
    return record;
}

static void name_type(lp_unity_record *record)
{
    const lp_bytes line = trimmed(first_line(trimmed(record->bytes)));
    const uint8_t *const colon = memchr(line.data, ':', line.size < 64 ? line.size : 64);
    if (colon)
        record->object.type =
            lp_unity_clean_text(record->object.store, line.data, (size_t)(colon - line.data));
}

/* What may come before the first header. */
static bool is_preamble(lp_bytes line)
{
    line = trimmed(line);
    return line.size == 0 || strchr("%#", *line.data);
}

static void split(lp_unity_file *file, lp_bytes text)
{
    lp_unity_record *record = NULL;
    for (uint64_t number = 1; text.size && lp_unity_ok(file->store); number++) {
        const lp_bytes line = first_line(text);
        text = after(text, line.size);
        if (lp_text_begins(line, "<<<<<<<")) {
            lp_unity_fail_file(file->store, file->name, LOPE_ERROR_DATA,
                               "line %llu: it has an unresolved merge conflict",
                               (unsigned long long)number);
        } else if (record ? lp_text_begins(line, "---") : !is_preamble(line)) {
            record = read_header(file, line, number);
            if (record)
                record->bytes = (lp_bytes){text.data, 0};
        } else if (record) {
            record->bytes.size += line.size;
        }
    }
}

lp_unity_file *lp_unity_open_text(lp_unity_store *store, const lp_unity_place *place)
{
    if (place->source.size > INT32_MAX)
        lp_unity_fail_file(store, place->name, LOPE_ERROR_UNSUPPORTED, "it is over 2 GiB of text");
    const uint8_t *const data = lp_unity_load(store, &place->source, 0, place->source.size);
    if (!data)
        return NULL;
    const lp_bytes text = lp_text_without_mark((lp_bytes){data, (size_t)place->source.size});
    int64_t count = 0;
    for (lp_bytes rest = text; rest.size; rest = after(rest, first_line(rest).size))
        count += lp_text_begins(trimmed(first_line(rest)), "---");
    lp_unity_file *const file = lp_unity_file_create(place, store, count);
    if (!file)
        return NULL;
    split(file, text);
    for (int32_t i = 0; i < file->record_count && lp_unity_ok(store); i++)
        name_type(file->records[i]);
    lp_unity_file_index(file);
    return lp_unity_ok(store) ? file : NULL;
}

/* Finished nodes wait on a stack until their parent ends. */
typedef struct builder {
    lp_unity_record *record;
    lp_arena arena;
    lp_unity_datum *stack;
    int32_t count, capacity;
    int32_t *open; /* Where each unfinished parent is on the stack. */
    int32_t depth, open_capacity;
    const char *key;
} builder;

static lp_unity_value at_line(const lp_unity_record *record, size_t lines_in)
{
    return (lp_unity_value){.object = &record->object,
                            .place = (size_t)record->place + 1 + lines_in};
}

static void push(builder *b, lp_unity_datum datum, lp_unity_value place)
{
    if (b->depth && b->stack[b->open[b->depth - 1]].kind == KIND_MAP && !b->key) {
        if (datum.kind != KIND_TEXT)
            LP_UNITY_FAULT(place, "expected the name of a field");
        b->key = datum.text;
        return;
    }
    b->stack = lp_arena_grow(&b->arena, b->stack, b->count, &b->capacity, sizeof datum);
    b->open = lp_arena_grow(&b->arena, b->open, b->depth, &b->open_capacity, sizeof *b->open);
    if (!b->stack || !b->open) {
        place.object->store->arena.failed = true;
        return;
    }
    datum.key = b->key;
    datum.place = (uint32_t)place.place;
    b->key = NULL;
    if (datum.kind != KIND_TEXT && lp_unity_within(place, LIMIT_NESTING, (uint64_t)b->depth + 1))
        b->open[b->depth++] = b->count;
    b->stack[b->count++] = datum;
}

static void close_parent(builder *b)
{
    if (b->depth == 0)
        return;
    lp_unity_datum *const parent = &b->stack[b->open[--b->depth]];
    parent->count = b->count - b->open[b->depth] - 1;
    lp_unity_datum *const items =
        LP_UNITY_NEW(b->record->object.store, lp_unity_datum, parent->count);
    if (items)
        parent->items = memcpy(items, parent + 1, (size_t)parent->count * sizeof *items);
    b->count -= parent->count;
}

static void take_event(builder *b, const yaml_event_t *event)
{
    const lp_unity_value place = at_line(b->record, event->start_mark.line);
    if (event->type == YAML_SCALAR_EVENT) {
        const size_t length = event->data.scalar.length;
        char *const text = LP_UNITY_NEW(place.object->store, char, (int64_t)length + 1);
        if (!text)
            return;
        memcpy(text, event->data.scalar.value, length);
        push(b, (lp_unity_datum){.kind = KIND_TEXT, .text = text, .count = (int32_t)length}, place);
    } else if (event->type == YAML_MAPPING_START_EVENT) {
        push(b, (lp_unity_datum){.kind = KIND_MAP}, place);
    } else if (event->type == YAML_SEQUENCE_START_EVENT) {
        push(b, (lp_unity_datum){.kind = KIND_LIST}, place);
    } else if (event->type == YAML_MAPPING_END_EVENT || event->type == YAML_SEQUENCE_END_EVENT) {
        close_parent(b);
    } else if (event->type == YAML_ALIAS_EVENT) {
        LP_UNITY_FAULT(place, "Unity's files have no aliases; quote text that begins with *");
    }
}

static void report(const yaml_parser_t *parser, const lp_unity_record *record, lp_bytes text)
{
    if (parser->error == YAML_MEMORY_ERROR) {
        record->object.store->arena.failed = true;
        return;
    }
    const bool encoding = parser->error == YAML_READER_ERROR;
    size_t lines = encoding ? 0 : parser->problem_mark.line;
    for (size_t i = 0; encoding && i < parser->problem_offset && i < text.size; i++)
        lines += text.data[i] == '\n';
    LP_UNITY_FAULT(at_line(record, lines), "%s%s", parser->problem,
                   encoding ? "; it is damaged, or not UTF-8" : "");
}

/* False, with no fault, if libyaml refuses an escape and `may_retry`. */
static bool parse(builder *b, lp_bytes text, bool may_retry)
{
    lp_unity_store *const store = b->record->object.store;
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser)) {
        store->arena.failed = true;
        return true;
    }
    yaml_parser_set_encoding(&parser, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(&parser, text.data, text.size);
    bool retry = false;
    for (bool ended = false; !ended && lp_unity_ok(store);) {
        yaml_event_t event;
        if (!yaml_parser_parse(&parser, &event)) {
            retry = may_retry && parser.problem && strstr(parser.problem, "Unicode");
            if (!retry)
                report(&parser, b->record, text);
            break;
        }
        take_event(b, &event);
        ended = event.type == YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
    return !retry;
}

/* The ten bits of a \uXXXX escape in the 1024 codes from `first`, or LOPE_NONE. */
static long surrogate(lp_bytes text, long first)
{
    char digits[5] = "", *end;
    if (text.size < 6 || !lp_text_begins(text, "\\u"))
        return LOPE_NONE;
    memcpy(digits, text.data + 2, 4);
    const long code = strtol(digits, &end, 16) - first;
    return !*end && code >= 0 && code < 1024 ? code : LOPE_NONE;
}

/* Unity writes an emoji as two UTF-16 escapes, where YAML wants one \U. */
static lp_bytes join_surrogates(lp_arena *arena, lp_bytes text)
{
    char *const joined = LP_NEW(arena, char, (int64_t)text.size + 1);
    if (!joined)
        return text;
    size_t size = 0;
    while (text.size) {
        const long high = surrogate(text, 0xD800);
        const long low = high < 0 ? LOPE_NONE : surrogate(after(text, 6), 0xDC00);
        const size_t used = low >= 0 ? 12 : lp_text_begins(text, "\\\\") ? 2 : 1;
        if (low >= 0)
            snprintf(joined + size, 11, "\\U%08X", (unsigned)(0x10000 + high * 1024 + low));
        else
            memcpy(joined + size, text.data, used);
        size += low >= 0 ? 10 : used;
        text = after(text, used);
    }
    return (lp_bytes){(const uint8_t *)joined, size};
}

lp_unity_value lp_unity_parse_text(lp_unity_record *record)
{
    lp_unity_store *const store = record->object.store;
    builder b = {.record = record, .arena = lp_arena_like(&store->arena)};
    if (!parse(&b, record->bytes, true)) {
        b = (builder){.record = record, .arena = b.arena};
        parse(&b, join_surrogates(&b.arena, record->bytes), false);
    }
    lp_unity_value fields = at_line(record, 0);
    if (lp_unity_ok(store)) {
        const lp_unity_datum *const top =
            b.count == 1 && b.stack->kind == KIND_MAP ? b.stack : NULL;
        if (top && top->count > 1)
            fields.place = top->items[1].place;
        if (top && top->count == 1 && top->items->kind == KIND_MAP)
            fields.datum = top->items;
        else
            LP_UNITY_FAULT(fields, "expected one type's name, with its fields indented below it");
    }
    lp_arena_release(b.arena);
    return fields;
}
