/* Saves a document as .glb, or as .gltf with a .bin. All views go into one buffer, in order. */
#include <stdio.h>
#include <string.h>

#include "io/confine.h"
#include "io/gltf/gltf.h"
#include "io/gltf/vrm.h"
#include "io/scratch.h"

typedef struct writer {
    const lope_asset *asset;
    lp_arena arena;
    json_t *json; /* A copy of the document's, as deep as saving changes it. */
    lp_bytes bin;
} writer;

static size_t padded(size_t size)
{
    return (size + 3) & ~(size_t)3;
}

/* glTF allows no empty view. */
static size_t saved_size(lp_bytes view)
{
    return view.size > 0 ? view.size : 1;
}

static void set(writer *w, json_t *object, const char *key, json_t *value)
{
    if (json_object_set_new(object, key, value) != 0)
        w->arena.failed = true;
}

/* Unlike json_copy, this notices a member that could not be added. */
static json_t *copy_object(writer *w, json_t *object)
{
    json_t *const copy = json_object();
    if (!copy || (json_is_object(object) && json_object_update(copy, object) != 0))
        w->arena.failed = true;
    return copy;
}

static void lay_out_views(writer *w)
{
    const lp_document *const document = &w->asset->document;
    const json_t *const originals = json_object_get(document->json, "bufferViews");
    uint64_t total = 0;
    for (int32_t i = 0; i < document->view_count; i++)
        total += padded(saved_size(document->views[i]));
    uint8_t *const data = LP_NEW(&w->arena, uint8_t, (int64_t)total);
    json_t *const views = json_array();
    size_t offset = 0;
    for (int32_t i = 0; data && i < document->view_count; i++) {
        const lp_bytes bytes = document->views[i];
        json_t *const view = copy_object(w, json_array_get(originals, (size_t)i));
        set(w, view, "buffer", json_integer(0));
        set(w, view, "byteOffset", json_integer((json_int_t)offset));
        set(w, view, "byteLength", json_integer((json_int_t)saved_size(bytes)));
        w->arena.failed |= json_array_append_new(views, view) != 0;
        if (bytes.size > 0)
            memcpy(data + offset, bytes.data, bytes.size);
        offset += padded(saved_size(bytes));
    }
    set(w, w->json, "bufferViews", views);
    w->bin = (lp_bytes){data, offset};
}

/* The first buffer's name and extras carry over. `uri` is NULL in a GLB. */
static void describe_buffer(writer *w, const char *uri)
{
    if (w->bin.size == 0) {
        json_object_del(w->json, "buffers");
        return;
    }
    json_t *const buffer = copy_object(w, json_array_get(json_object_get(w->json, "buffers"), 0));
    json_object_del(buffer, "uri");
    if (uri)
        set(w, buffer, "uri", json_string(uri));
    set(w, buffer, "byteLength", json_integer((json_int_t)w->bin.size));
    set(w, w->json, "buffers", json_pack("[o]", buffer));
}

/* glTF allows none. */
static void drop_empty_lists(json_t *json)
{
    const char *key;
    json_t *value;
    void *next;
    json_object_foreach_safe(json, next, key, value)
    {
        if (json_is_array(value) && json_array_size(value) == 0 && strcmp(key, "extras") != 0)
            json_object_del(json, key);
    }
}

static lope_status dump(writer *w, size_t flags, lp_bytes *text, lope_error *error)
{
    drop_empty_lists(w->json);
    return lp_json_dump(w->json, flags, &w->arena, text, error);
}

static uint8_t *put_chunk(uint8_t *at, uint32_t type, lp_bytes bytes, char padding)
{
    const uint32_t header[] = {(uint32_t)padded(bytes.size), type};
    memcpy(at, header, sizeof header);
    at += sizeof header;
    memcpy(at, bytes.data, bytes.size);
    memset(at + bytes.size, padding, header[0] - bytes.size);
    return at + header[0];
}

static lope_status make_glb(writer *w, lp_bytes *file, lope_error *error)
{
    lp_bytes text;
    describe_buffer(w, NULL);
    LP_TRY(dump(w, JSON_COMPACT, &text, error));
    const uint64_t size = (uint64_t)GLB_HEADER_SIZE + GLB_CHUNK_HEADER_SIZE + padded(text.size) +
                          (w->bin.size > 0 ? GLB_CHUNK_HEADER_SIZE + w->bin.size : 0);
    if (size > UINT32_MAX)
        return LP_FAIL(error, LOPE_ERROR_UNSUPPORTED, "a GLB cannot hold 4 GiB; save it as .gltf");
    uint8_t *const data = LP_NEW(&w->arena, uint8_t, (int64_t)size);
    if (!data)
        return LP_NO_MEMORY(error);
    const uint32_t header[] = {GLB_MAGIC, GLB_VERSION, (uint32_t)size};
    memcpy(data, header, sizeof header);
    uint8_t *const next = put_chunk(data + sizeof header, GLB_JSON, text, ' ');
    if (w->bin.size > 0)
        put_chunk(next, GLB_BIN, w->bin, 0);
    *file = (lp_bytes){data, (size_t)size};
    return LOPE_OK;
}

static bool was_read(const lope_asset *asset, const char *path)
{
    for (const lp_input *input = asset->inputs; input; input = input->next)
        if (lp_file_same(input->path, path))
            return true;
    return false;
}

/* "out.bin", or "out-2.bin" if the model that was loaded depends on that, or if it would lead
 * out of the folder. */
static const char *choose_bin_path(writer *w, const char *path)
{
    const int stem = (int)(strlen(path) - strlen(".gltf"));
    const size_t size = (size_t)stem + sizeof "-2147483647.bin";
    char *const chosen = LP_NEW(&w->arena, char, (int64_t)size);
    if (!chosen)
        return NULL;
    snprintf(chosen, size, "%.*s.bin", stem, path);
    /* A reader would take these for a folder separator and a scheme. */
    for (char *at = chosen + (lp_path_name(path) - path); (at = strpbrk(at, "\\:"));)
        *at = '_';
    const char *const folder =
        lp_arena_format(&w->arena, "%.*s", (int)(lp_path_name(path) - path), path);
    for (int32_t number = 2;
         was_read(w->asset, chosen) || !lp_path_is_safe_to_write(chosen, folder); number++)
        snprintf(chosen + stem, size - (size_t)stem, "-%d.bin", number);
    return chosen;
}

static lope_status make_gltf(writer *w, const char *path, lp_output *bin, lp_bytes *file,
                             lope_error *error)
{
    *bin = (lp_output){choose_bin_path(w, path), w->bin};
    if (!bin->path)
        return LP_NO_MEMORY(error);
    describe_buffer(w, lp_uri_encode(&w->arena, lp_path_name(bin->path)));
    return dump(w, JSON_INDENT(1), file, error);
}

static lope_status save(writer *w, const char *path, lope_error *error)
{
    lp_output model = {path, {0}}, bin = {NULL, {0}};
    w->json = copy_object(w, w->asset->document.json);
    lay_out_views(w);
    const lope_status status = !lp_path_has_extension(path, ".gltf")
                                   ? make_glb(w, &model.bytes, error)
                                   : make_gltf(w, path, &bin, &model.bytes, error);
    if (status != LOPE_OK) {
        lp_error_prefix(error, "%s", path);
        return status;
    }
    return bin.bytes.size > 0 ? lp_file_write_pair(bin, model, error)
                              : lp_file_write(path, model.bytes, error);
}

bool lp_gltf_can_write(const char *path)
{
    return lp_path_has_extension(path, ".glb") || lp_path_has_extension(path, ".gltf") ||
           lp_path_has_extension(path, ".vrm");
}

lope_status lope_asset_save(const lope_asset *asset, const char *path, lope_error *error)
{
    if (!asset || !path)
        return LP_BAD_ARGUMENT(error, "saving needs an asset and a path");
    if (!lp_gltf_can_write(path))
        return LP_FAIL(error, LOPE_ERROR_UNSUPPORTED, "%s: the name must end in .glb or .gltf",
                       path);
    if (lp_path_has_extension(path, ".vrm") && !lp_vrm_is_avatar(asset))
        return LP_FAIL(error, LOPE_ERROR_UNSUPPORTED,
                       "%s: only a VRM avatar can be saved as one; end the name in .glb or .gltf",
                       path);
    writer w = {.asset = asset, .arena = lp_arena_like(&asset->arena)};
    w.arena.failed = asset->arena.failed; /* An edit ran out of memory half way. */
    const lope_status status = save(&w, path, error);
    json_decref(w.json);
    lp_arena_release(w.arena);
    return status;
}
