/* Moves every image into a bufferView, so that a saved model needs no other file. */
#include <string.h>

#include "base/vector.h"
#include "io/gltf/gltf.h"
#include "io/gltf/storage.h"

static const char *sniff_mime_type(lp_bytes bytes)
{
    static const struct {
        size_t offset;
        const char *signature, *type;
    } kinds[] = {
        {0, "\x89PNG", "image/png"},   {0, "\xFF\xD8\xFF", "image/jpeg"},
        {8, "WEBP", "image/webp"},     {1, "KTX 20", "image/ktx2"},
        {4, "ftypavif", "image/avif"}, {0, "DDS ", "image/vnd-ms.dds"},
        {0, "GIF8", "image/gif"},      {0, "BM", "image/bmp"},
    };
    for (int32_t i = 0; i < LP_COUNT(kinds); i++) {
        const size_t length = strlen(kinds[i].signature);
        if (bytes.size >= kinds[i].offset + length &&
            memcmp(bytes.data + kinds[i].offset, kinds[i].signature, length) == 0)
            return kinds[i].type;
    }
    return NULL;
}

static void embed(lp_field image, const lp_origin *origin)
{
    lope_asset *const asset = image.reader->asset;
    const char *const uri = lp_field_string(lp_field_get(image, "uri"), NULL);
    if (!uri || lp_field_get(image, "bufferView").json)
        return;
    lp_bytes bytes;
    lope_error cause;
    if (lp_uri_load(asset, origin, uri, &bytes, &cause) != LOPE_OK) {
        lp_field_warn(image, "image-missing", "%s; the link is kept", cause.message);
        return;
    }
    const char *const type = sniff_mime_type(bytes);
    if (!type) {
        lp_field_warn(image, "image-missing",
                      "\"%.100s\" is not an image of a known kind; the link is kept", uri);
        return;
    }
    const int32_t view = lp_storage_add_view(asset, bytes, TARGET_NONE, 0);
    lp_edit_set(asset, image.json, "bufferView", json_integer(view));
    lp_edit_set(asset, image.json, "mimeType", json_string(type));
    json_object_del(image.json, "uri");
}

void lp_gltf_embed_images(lp_reader *reader, const lp_origin *origin)
{
    const lp_field images = lp_field_top(reader, "images");
    for (int32_t i = 0; i < lp_field_count(images); i++)
        embed(lp_field_item(images, i), origin);
}
