#include "io/unity/emit.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/number.h"

static void put_bytes(lp_yaml *yaml, const char *text, size_t size)
{
    if (size > yaml->capacity - yaml->size) {
        const size_t capacity = 2 * (yaml->size + size);
        char *const larger = LP_NEW(yaml->arena, char, (int64_t)capacity);
        if (!larger)
            return;
        yaml->text = yaml->size ? memcpy(larger, yaml->text, yaml->size) : larger;
        yaml->capacity = capacity;
    }
    if (size > 0)
        memcpy(yaml->text + yaml->size, text, size);
    yaml->size += size;
}

static void put(lp_yaml *yaml, const char *text)
{
    put_bytes(yaml, text, strlen(text));
}

static void put_integer(lp_yaml *yaml, int64_t value)
{
    char text[24];
    snprintf(text, sizeof text, "%" PRId64, value);
    put(yaml, text);
}

static void put_float(lp_yaml *yaml, float value)
{
    if (isinf(value) && yaml->slopes) {
        put(yaml, value < 0 ? "-Infinity" : "Infinity");
        return;
    }
    value = isnan(value) ? 0 : fminf(fmaxf(value, -FLT_MAX), FLT_MAX);
    char text[32];
    int32_t digits = FLT_DIG;
    while (digits < FLT_DECIMAL_DIG && (float)lp_number_round(value, digits) != value)
        digits++;
    lp_snprintf(text, sizeof text, "%.*g", digits, (double)value);
    put(yaml, text);
}

/* A map or list leaves its line open until it is known whether it is empty. A map that is an item
 * of a list has its first field on the dash's line. */
static void begin_line(lp_yaml *yaml)
{
    if (yaml->depth == 0)
        return;
    const int32_t top = yaml->depth - 1;
    const bool first = yaml->levels[top].empty;
    yaml->levels[top].empty = false;
    if (first)
        put(yaml, yaml->levels[top].item ? " " : "\n");
    for (int32_t i = 0; i < yaml->levels[top].indent && !(first && yaml->levels[top].item); i++)
        put(yaml, " ");
}

static void begin_entry(lp_yaml *yaml, const char *key)
{
    begin_line(yaml);
    put(yaml, key ? key : "");
    put(yaml, key ? ":" : "-");
}

static void begin_value(lp_yaml *yaml, const char *key)
{
    begin_entry(yaml, key);
    put(yaml, " ");
}

static void open_level(lp_yaml *yaml, const char *key, bool list)
{
    if (yaml->depth == YAML_DEEPEST) {
        yaml->arena->failed = true;
        return;
    }
    begin_entry(yaml, key);
    const int32_t outer = yaml->depth ? yaml->levels[yaml->depth - 1].indent : 0;
    yaml->levels[yaml->depth].indent = outer + (list && key ? 0 : 2);
    yaml->levels[yaml->depth].list = list;
    yaml->levels[yaml->depth].empty = true;
    yaml->levels[yaml->depth++].item = !key;
}

void lp_yaml_map(lp_yaml *yaml, const char *key)
{
    open_level(yaml, key, false);
}

void lp_yaml_list(lp_yaml *yaml, const char *key)
{
    open_level(yaml, key, true);
}

void lp_yaml_end(lp_yaml *yaml)
{
    if (yaml->depth > 0 && yaml->levels[--yaml->depth].empty)
        put(yaml, yaml->levels[yaml->depth].list ? " []\n" : " {}\n");
}

lp_bytes lp_yaml_finish(lp_yaml *yaml)
{
    while (yaml->depth > 0)
        lp_yaml_end(yaml);
    return (lp_bytes){(const uint8_t *)yaml->text, yaml->size};
}

void lp_yaml_object(lp_yaml *yaml, int32_t class_id, int64_t id, const char *type)
{
    if (lp_yaml_finish(yaml).size == 0)
        put(yaml, "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n");
    put(yaml, "--- !u!");
    put_integer(yaml, class_id);
    put(yaml, " &");
    put_integer(yaml, id);
    put(yaml, "\n");
    lp_yaml_map(yaml, type);
}

void lp_yaml_preamble(lp_yaml *yaml, int32_t hide_flags)
{
    lp_yaml_integer(yaml, "m_ObjectHideFlags", hide_flags);
    lp_yaml_lines(yaml, "m_CorrespondingSourceObject: {fileID: 0}\n"
                        "m_PrefabInstance: {fileID: 0}\n"
                        "m_PrefabAsset: {fileID: 0}\n");
}

void lp_yaml_lines(lp_yaml *yaml, const char *lines)
{
    for (const char *end; (end = strchr(lines, '\n')) != NULL; lines = end + 1) {
        begin_line(yaml);
        put_bytes(yaml, lines, (size_t)(end + 1 - lines));
    }
}

void lp_yaml_integer(lp_yaml *yaml, const char *key, int64_t value)
{
    begin_value(yaml, key);
    put_integer(yaml, value);
    put(yaml, "\n");
}

void lp_yaml_float(lp_yaml *yaml, const char *key, float value)
{
    begin_value(yaml, key);
    put_float(yaml, value);
    put(yaml, "\n");
}

static bool is_plain(const char *text)
{
    const size_t length = strlen(text);
    for (size_t i = 0; i < length; i++)
        if (text[i] < ' ' || text[i] > '~')
            return false;
    return length == 0 ||
           (!strchr(" -?:,[]{}#&*!|>'\"%@`~=<", *text) && !strchr(" :", text[length - 1]) &&
            !strstr(text, ": ") && !strstr(text, " #"));
}

/* Moves past one character of valid UTF-8. */
static uint32_t next_character(const uint8_t **text)
{
    uint32_t code = *(*text)++;
    if (code < 0xC0)
        return code;
    code &= code >= 0xF0 ? 0x07 : code >= 0xE0 ? 0x0F : 0x1F;
    while ((**text & 0xC0) == 0x80)
        code = code << 6 | (*(*text)++ & 0x3F);
    return code;
}

static void put_quoted(lp_yaml *yaml, const uint8_t *text)
{
    put(yaml, "\"");
    while (*text) {
        const unsigned code = next_character(&text);
        char escape[16] = {'\\', (char)code, 0};
        const bool printable = code >= ' ' && code <= '~';
        if (!printable)
            snprintf(escape, sizeof escape, code > 0xFFFF ? "\\U%08X" : "\\u%04X", code);
        put(yaml, escape + (printable && code != '"' && code != '\\'));
    }
    put(yaml, "\"");
}

void lp_yaml_text(lp_yaml *yaml, const char *key, const char *text)
{
    begin_value(yaml, key);
    if (is_plain(text))
        put(yaml, text);
    else
        put_quoted(yaml, (const uint8_t *)text);
    put(yaml, "\n");
}

void lp_yaml_vector(lp_yaml *yaml, const char *key, const char *fields, const float *values)
{
    begin_value(yaml, key);
    for (size_t i = 0; fields[i]; i++) {
        put(yaml, i ? ", " : "{");
        put(yaml, (char[]){fields[i], ':', ' ', 0});
        put_float(yaml, values[i]);
    }
    put(yaml, "}\n");
}

void lp_yaml_reference(lp_yaml *yaml, const char *key, lp_unity_reference reference)
{
    begin_value(yaml, key);
    put(yaml, "{fileID: ");
    put_integer(yaml, reference.id);
    if (reference.guid[0]) {
        put(yaml, ", guid: ");
        put(yaml, reference.guid);
        put(yaml, ", type: ");
        put_integer(yaml, reference.type);
    }
    put(yaml, "}\n");
}

void lp_yaml_local(lp_yaml *yaml, const char *key, int64_t id)
{
    lp_yaml_reference(yaml, key, (lp_unity_reference){.id = id});
}

void lp_yaml_hex(lp_yaml *yaml, const char *key, lp_bytes bytes)
{
    static const char digits[] = "0123456789abcdef";
    begin_value(yaml, key);
    for (size_t i = 0; i < bytes.size; i++)
        put_bytes(yaml, (char[]){digits[bytes.data[i] >> 4], digits[bytes.data[i] & 15]}, 2);
    put(yaml, "\n");
}
