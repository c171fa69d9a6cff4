/* Gives every bufferView its bytes. */
#include "io/gltf/accessor.h"
#include "io/gltf/gltf.h"

typedef struct buffer_set {
    const lp_origin *origin;
    lp_bytes bin;
    lp_bytes *loaded; /* On first use: meshopt's fallback buffers need not exist. */
} buffer_set;

static lp_bytes load_buffer(lp_reader *reader, const buffer_set *buffers, int32_t index)
{
    const lp_field buffer = lp_field_entry(reader, "buffers", index);
    const lp_field uri = lp_field_get(buffer, "uri"), length = lp_field_need(buffer, "byteLength");
    const size_t size = (size_t)lp_field_integer(length, 0, UINT32_MAX, 0);
    const char *const text = lp_field_string(uri, NULL);
    lp_bytes bytes = buffers->bin;
    if (text)
        lp_field_adopt(uri,
                       lp_uri_load(reader->asset, buffers->origin, text, &bytes, reader->error));
    else if (index != 0 || !bytes.data)
        LP_FAULT(buffer, "it has no uri, and no binary chunk stands in for it");
    if (bytes.size < size)
        LP_FAULT(buffer, "its data is cut short: there are %zu of %zu bytes", bytes.size, size);
    return (lp_bytes){bytes.data, size};
}

/* `range` has buffer, byteOffset and byteLength. */
static lp_bytes slice(lp_field range, const buffer_set *buffers)
{
    const int32_t index = lp_field_index(lp_field_need(range, "buffer"), "buffers");
    const int64_t offset = lp_field_integer(lp_field_get(range, "byteOffset"), 0, UINT32_MAX, 0);
    const int64_t length = lp_field_integer(lp_field_need(range, "byteLength"), 0, UINT32_MAX, 0);
    if (!reader_ok(range.reader))
        return (lp_bytes){0};
    lp_bytes *const buffer = &buffers->loaded[index];
    if (!buffer->data)
        *buffer = load_buffer(range.reader, buffers, index);
    if (offset + length > (int64_t)buffer->size)
        LP_FAULT(range, "it ends at byte %lld, but buffers[%d] has %zu", (long long)offset + length,
                 index, buffer->size);
    return reader_ok(range.reader) ? (lp_bytes){buffer->data + offset, (size_t)length}
                                   : (lp_bytes){0};
}

static lp_field meshopt_of(lp_field object)
{
    const lp_field ratified = lp_field_extension(object, EXTENSION_MESHOPT_KHR);
    return ratified.json ? ratified : lp_field_extension(object, EXTENSION_MESHOPT);
}

static void drop_meshopt_from(lp_field list)
{
    for (int32_t i = 0; i < lp_field_count(list); i++) {
        lp_gltf_drop_extension(lp_field_item(list, i).json, EXTENSION_MESHOPT);
        lp_gltf_drop_extension(lp_field_item(list, i).json, EXTENSION_MESHOPT_KHR);
    }
}

/* Its filters are lossy, and bounds taken before them would no longer match the data. */
static void refresh_bounds(lp_reader *reader)
{
    const lp_field accessors = lp_field_top(reader, "accessors");
    for (int32_t i = 0; i < lp_field_count(accessors); i++) {
        const lp_field accessor = lp_field_item(accessors, i);
        const lp_field view = lp_field_follow(lp_field_get(accessor, "bufferView"), "bufferViews");
        if (meshopt_of(view).json && lp_field_get(accessor, "min").json)
            lp_accessor_bound(reader, i);
    }
}

static void forget_meshopt(lp_reader *reader)
{
    lp_field_warn(lp_field_root(reader), "decompressed",
                  "its meshopt compression is undone, so a saved copy is larger");
    refresh_bounds(reader);
    drop_meshopt_from(lp_field_top(reader, "bufferViews"));
    drop_meshopt_from(lp_field_top(reader, "buffers"));
    lp_gltf_undeclare_extension(reader->asset, EXTENSION_MESHOPT);
    lp_gltf_undeclare_extension(reader->asset, EXTENSION_MESHOPT_KHR);
}

void lp_gltf_load_views(lp_reader *reader, const lp_origin *origin, lp_bytes bin)
{
    lp_arena *const arena = &reader->asset->arena;
    lp_document *const document = &reader->asset->document;
    const lp_field views = lp_field_top(reader, "bufferViews");
    const lp_field list = lp_field_top(reader, "buffers");
    const buffer_set buffers = {origin, bin, LP_NEW(arena, lp_bytes, lp_field_count(list))};
    document->view_count = document->view_capacity = lp_field_count(views);
    document->views = LP_NEW(arena, lp_bytes, document->view_count);
    bool compressed = false;
    for (int32_t i = 0; i < document->view_count && reader_ok(reader); i++) {
        const lp_field view = lp_field_item(views, i), meshopt = meshopt_of(view);
        document->views[i] = meshopt.json ? lp_meshopt_decode(meshopt, slice(meshopt, &buffers))
                                          : slice(view, &buffers);
        compressed = compressed || meshopt.json;
    }
    for (int32_t i = 0; i < lp_field_count(list) && reader_ok(reader); i++)
        if (!buffers.loaded[i].data && !compressed)
            lp_field_warn(lp_field_item(list, i), "buffer-dropped",
                          "no bufferView uses it, so it will not be saved");
    if (compressed)
        forget_meshopt(reader);
}
