/* Data URIs, and relative ones that stay in the model's folder. */
#include <stdio.h>
#include <string.h>

#include "io/confine.h"
#include "io/gltf/gltf.h"
#include "io/respell.h"
#include "io/scratch.h"

#define LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
#define DIGITS "0123456789"

static int32_t hex_digit(char c)
{
    const char *const digits = DIGITS "abcdefABCDEF", *const at = c ? strchr(digits, c) : NULL;
    return !at ? LOPE_NONE : (int32_t)(at - digits < 16 ? at - digits : at - digits - 6);
}

/* A percent sign that begins no escape stands for itself, as exporters that do not encode mean. */
static char *percent_decode(lp_arena *arena, const char *text, size_t *length)
{
    char *const decoded = lp_arena_string(arena, text);
    for (*length = 0; decoded && *text; text++) {
        const bool escape = *text == '%' && hex_digit(text[1]) >= 0 && hex_digit(text[2]) >= 0;
        decoded[(*length)++] =
            escape ? (char)(hex_digit(text[1]) * 16 + hex_digit(text[2])) : *text;
        text += escape ? 2 : 0;
    }
    if (decoded)
        decoded[*length] = 0;
    return decoded;
}

/* In place, since the bytes are fewer than their digits. */
static lope_status base64_decode(uint8_t *data, size_t *size, lope_error *error)
{
    static const char digits[] = LETTERS DIGITS "+/";
    int8_t values[256];
    memset(values, LOPE_NONE, sizeof values);
    for (int8_t i = 0; digits[i]; i++)
        values[(uint8_t)digits[i]] = i;
    size_t written = 0;
    uint32_t bits = 0, held = 0;
    for (size_t i = 0; i < *size; i++) {
        if (values[data[i]] < 0 && (!data[i] || !strchr("= \r\n", data[i])))
            return LP_BAD_DATA(error, "character %zu of the data is not base64", i + 1);
        if (values[data[i]] < 0)
            continue;
        bits = bits << 6 | (uint8_t)values[data[i]];
        held += 6;
        if (held >= 8) {
            held -= 8;
            data[written++] = (uint8_t)(bits >> held);
        }
    }
    *size = written;
    return LOPE_OK;
}

static lope_status load_data(lp_arena *arena, const char *uri, lp_bytes *bytes, lope_error *error)
{
    static const char mark[] = ";base64,";
    const char *const comma = strchr(uri, ',');
    if (!comma)
        return LP_BAD_DATA(error, "the data URI has no comma");
    uint8_t *const data = (uint8_t *)percent_decode(arena, comma + 1, &bytes->size);
    if (!data)
        return LP_NO_MEMORY(error);
    bytes->data = data;
    const char *const marked = strstr(uri, mark);
    return marked && marked < comma ? base64_decode(data, &bytes->size, error) : LOPE_OK;
}

/* Resolves "." and ".." in place. False if the path is absolute, has a scheme, or climbs out. */
static bool confine(char *path)
{
    if (strspn(path, "/\\") > 0 || path[strcspn(path, ":/\\")] == ':')
        return false;
    size_t length = 0;
    for (const char *part = path; *part;) {
        const size_t size = strcspn(part, "/\\");
        const char *const next = part + size + (part[size] != 0);
        if (size == 2 && part[0] == '.' && part[1] == '.') {
            if (length == 0)
                return false;
            while (length > 0 && path[--length] != '/') {
            }
        } else if (size > 1 || (size == 1 && part[0] != '.')) {
            if (length > 0)
                path[length++] = '/';
            memmove(path + length, part, size);
            length += size;
        }
        part = next;
    }
    path[length] = 0;
    return path[strcspn(path, ":/")] != ':'; /* "./C:x" has become a drive's. */
}

static lope_status load_from_host(lope_asset *asset, const lp_origin *origin, const char *name,
                                  lp_bytes *bytes, lope_error *error)
{
    const void *data = NULL;
    size_t size = 0;
    if (!origin->open(origin->user, name, &data, &size))
        return LP_FAIL(error, LOPE_ERROR_FILE, "%s: cannot read: it was not found", name);
    LP_TRY(lp_meter_input(asset, size, error));
    *bytes = (lp_bytes){LP_COPY(&asset->arena, uint8_t, data, (int64_t)size), size};
    return bytes->data ? LOPE_OK : LP_NO_MEMORY(error);
}

/* Notes the file among the asset's inputs. */
static const char *path_beside(lope_asset *asset, const char *model, const char *name, bool on_disk)
{
    lp_arena *const arena = &asset->arena;
    const char *const folder =
        lp_arena_format(arena, "%.*s", (int)(lp_path_name(model) - model), model);
    const char *const path = lp_arena_format(arena, "%s%s", folder,
                                             on_disk ? lp_path_respell(arena, folder, name) : name);
    lp_input *const input = LP_NEW(arena, lp_input, 1);
    if (arena->failed)
        return NULL;
    *input = (lp_input){path, asset->inputs};
    asset->inputs = input;
    return path;
}

lope_status lp_uri_load(lope_asset *asset, const lp_origin *origin, const char *uri,
                        lp_bytes *bytes, lope_error *error)
{
    if (strncmp(uri, "data:", strlen("data:")) == 0)
        return load_data(&asset->arena, uri, bytes, error);
    size_t length;
    char *const name = percent_decode(&asset->arena, uri, &length);
    if (!name)
        return LP_NO_MEMORY(error);
    if (strlen(name) != length || !confine(name))
        return LP_BAD_DATA(error,
                           "\"%.200s\" is not in or below the model's folder; move it there, or "
                           "export the model as .glb",
                           uri);
    const char *const path =
        origin->path ? path_beside(asset, origin->path, name, !origin->open) : NULL;
    if (origin->open)
        return load_from_host(asset, origin, name, bytes, error);
    if (!origin->path)
        return LP_FAIL(error, LOPE_ERROR_FILE,
                       "%s: a model in memory needs lope_load_def.open to read other files", name);
    if (!path)
        return LP_NO_MEMORY(error);
    if (lp_system_own_facts(path).kind != LP_FILE_ABSENT && !lp_path_is_beside(path, origin->path))
        return LP_FAIL(error, LOPE_ERROR_FILE,
                       "%s: cannot read: a link leads out of the model's folder; copy the file in",
                       path);
    if (lp_file_is_special(path))
        return LP_FAIL(error, LOPE_ERROR_FILE, "%s: cannot read: it is not a plain file", path);
    return lp_asset_read_input(asset, path, &asset->arena, bytes, error);
}

const char *lp_uri_encode(lp_arena *arena, const char *name)
{
    char *const uri = LP_NEW(arena, char, 3 * (int64_t)strlen(name) + 1);
    for (char *at = uri; uri && *name; name++) {
        if (strchr(LETTERS DIGITS "-._~", *name))
            *at++ = *name;
        else
            at += snprintf(at, sizeof "%FF", "%%%02X", (unsigned char)*name);
    }
    return uri;
}
