/* From a file's bytes to a document that needs no other file. */
#include <string.h>

#include "io/files.h"
#include "io/gltf/gltf.h"
#include "io/json_cost.h"
#include "io/text.h"

typedef struct container {
    lp_bytes json, bin;
} container;

static uint32_t word_at(lp_bytes bytes, size_t offset)
{
    uint32_t word;
    memcpy(&word, bytes.data + offset, sizeof word);
    return word;
}

static lope_status split_chunks(lope_asset *asset, lp_bytes file, container *parts,
                                lope_error *error)
{
    for (size_t at = GLB_HEADER_SIZE; at < file.size;) {
        const size_t left = file.size - at;
        if (left < GLB_CHUNK_HEADER_SIZE || word_at(file, at) > left - GLB_CHUNK_HEADER_SIZE)
            return LP_BAD_DATA(error, "byte %zu: the chunk runs past the end of the GLB", at);
        const lp_bytes chunk = {file.data + at + GLB_CHUNK_HEADER_SIZE, word_at(file, at)};
        const uint32_t type = word_at(file, at + 4);
        if (at == GLB_HEADER_SIZE && type != GLB_JSON)
            return LP_BAD_DATA(error, "byte %zu: the first chunk of a GLB must be JSON", at);
        if (at == GLB_HEADER_SIZE)
            parts->json = chunk;
        else if (type == GLB_BIN && !parts->bin.data)
            parts->bin = chunk;
        else
            lp_warn(&asset->warner, "chunk-dropped",
                    "byte %zu: a chunk of unknown type 0x%08X will not be saved", at, type);
        at += GLB_CHUNK_HEADER_SIZE + chunk.size;
    }
    /* Some writers pad the text with zeros where spaces are required. */
    while (parts->json.size > 0 && parts->json.data[parts->json.size - 1] == 0)
        parts->json.size--;
    return LOPE_OK;
}

static lope_status open_glb(lope_asset *asset, lp_bytes file, container *parts, lope_error *error)
{
    if (file.size < GLB_HEADER_SIZE)
        return LP_BAD_DATA(error, "the file is cut short, inside its GLB header");
    const uint32_t version = word_at(file, 4), length = word_at(file, 8);
    if (version != GLB_VERSION)
        return LP_FAIL(error, LOPE_ERROR_UNSUPPORTED,
                       "byte 4: GLB version %u is not supported; export it as glTF 2.0", version);
    if (length > file.size)
        return LP_BAD_DATA(error, "the file is cut short: it has %zu of %u bytes; copy it again",
                           file.size, length);
    return split_chunks(asset, (lp_bytes){file.data, length}, parts, error);
}

static bool may_be_json(lp_bytes file)
{
    size_t at = file.size - lp_text_without_mark(file).size;
    while (at < file.size && file.data[at] && strchr(" \t\r\n", file.data[at]))
        at++;
    /* The JSON parser has the better message for nothing at all, and for UTF-16. */
    return at == file.size || file.data[at] == '{' || lp_text_is_wide(file);
}

static lope_status open_container(lope_asset *asset, lp_bytes file, container *parts,
                                  lope_error *error)
{
    if (lp_text_begins(file, "glTF"))
        return open_glb(asset, file, parts, error);
    if (file.size == 0)
        return LP_BAD_DATA(error, "it is empty");
    parts->json = file;
    if (may_be_json(file))
        return LOPE_OK;
    if (lp_text_begins(file, "version https://git-lfs"))
        return LP_BAD_DATA(error, "this is a Git LFS pointer, not the model; run git lfs pull");
    return LP_BAD_DATA(error, "byte 0: this is not a glTF file, nor FBX, COLLADA, BVH, a pack or "
                              "Unity's; export the model as .glb or .gltf");
}

static void check_version(lp_reader *reader)
{
    const lp_field asset = lp_field_top(reader, "asset");
    if (!asset.json)
        LP_FAULT(asset, "it is missing, so this JSON is not a glTF file");
    const lp_field version = lp_field_need(asset, "version");
    const lp_field least = lp_field_get(asset, "minVersion");
    const char *const text = lp_field_string(version, "2.0");
    if (strncmp(text, "2.", 2) != 0 && strcmp(text, "2") != 0)
        lp_field_fail(version, LOPE_ERROR_UNSUPPORTED,
                      "glTF %.20s is not supported; export it as glTF 2.0", text);
    if (strcmp(lp_field_string(least, "2.0"), "2.0") != 0)
        lp_field_fail(least, LOPE_ERROR_UNSUPPORTED, "it needs more than glTF 2.0");
}

lope_status lp_gltf_read(lope_asset *asset, lp_bytes bytes, const lp_origin *origin,
                         lope_error *error)
{
    container parts = {{0}, {0}};
    json_t *json;
    LP_TRY(open_container(asset, bytes, &parts, error));
    LP_TRY(lp_json_admit(asset, parts.json, error));
    LP_TRY(lp_json_parse(parts.json, JSON_ALLOW_NUL, &json, error));
    json_decref(asset->document.json);
    asset->document.json = json;

    lp_reader reader = {asset, error, LOPE_OK};
    check_version(&reader);
    lp_gltf_check_extensions(&reader);
    lp_gltf_load_views(&reader, origin, parts.bin);
    lp_draco_decode_all(&reader);
    lp_gltf_embed_images(&reader, origin);
    return reader_status(&reader);
}
