/* Textures as glTF images: PNG and JPEG files as they are, and TGA and Texture2D as PNG. */
#include <png.h>
#include <stdlib.h>
#include <string.h>

#include "io/gltf/storage.h"
#include "io/unity/convert.h"
#include "io/unity/pixels.h"

enum {
    LONGEST_SIDE = 16384,
    FILTER_NEAREST = 9728,
};

typedef struct picture {
    const char *name;
    lp_bytes bytes; /* In the asset's arena. Empty if it is left out. */
    int64_t filter, wrap[2];
} picture;

const char *lp_unity_media_type(lp_bytes bytes)
{
    return bytes.size >= 8 && memcmp(bytes.data, "\x89PNG", 4) == 0        ? "image/png"
           : bytes.size >= 8 && memcmp(bytes.data, "\xFF\xD8\xFF", 3) == 0 ? "image/jpeg"
                                                                           : NULL;
}

/* Into the asset's arena. */
static lp_bytes encode(lope_asset *asset, lp_arena *arena, const uint8_t *pixels, int32_t width,
                       int32_t height)
{
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = (png_uint_32)width,
                     .height = (png_uint_32)height,
                     .format = PNG_FORMAT_RGBA};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    uint8_t *const file = LP_NEW(arena, uint8_t, (int64_t)size);
    lp_bytes bytes = {NULL, 0};
    if (file && png_image_write_to_memory(&png, file, &size, 0, pixels, 0, NULL))
        bytes = (lp_bytes){LP_COPY(&asset->arena, uint8_t, file, (int64_t)size), size};
    arena->failed |= !bytes.data;
    return bytes;
}

static lp_bytes convert_pixels(lp_unity_import *import, int64_t format, const uint8_t *data,
                               int32_t width, int32_t height)
{
    lp_arena arena = lp_arena_like(import->scratch);
    uint8_t *const pixels = lp_arena_array(&arena, (int64_t)width * height, 4);
    lp_bytes bytes = {NULL, 0};
    if (pixels) {
        lp_unity_decode_picture(format, data, width, height, pixels);
        bytes = encode(import->asset, &arena, pixels, width, height);
    }
    import->scratch->failed |= arena.failed;
    lp_arena_release(arena);
    return bytes;
}

lope_status lp_tga_to_png(lope_asset *asset, lp_bytes file, lp_bytes *png, lope_error *error)
{
    int32_t width = 0, height = 0;
    *png = (lp_bytes){NULL, 0};
    if (!lp_tga_measure(file, &width, &height) || width > LONGEST_SIDE || height > LONGEST_SIDE)
        return LOPE_OK;
    LP_TRY(lp_limit_check(&asset->limits, LIMIT_PIXELS, (uint64_t)width * (uint64_t)height, error));
    lp_arena arena = lp_arena_like(&asset->arena);
    uint8_t *const pixels = lp_arena_array(&arena, (int64_t)width * height, 4);
    if (pixels && lp_tga_decode(file, width, height, pixels))
        *png = encode(asset, &arena, pixels, width, height);
    const bool failed = arena.failed;
    lp_arena_release(arena);
    return failed ? LP_NO_MEMORY(error) : LOPE_OK;
}

static lp_bytes convert_tga(lp_unity_import *import, const lp_unity_place *place)
{
    lp_arena arena = lp_arena_like(import->scratch);
    lp_bytes file = {NULL, 0}, bytes;
    lope_error cause;
    lp_unity_adopt(import->store, lp_asset_read_input(import->asset, place->source.path, &arena,
                                                      &file, import->error));
    if (lp_tga_to_png(import->asset, file, &bytes, &cause) != LOPE_OK)
        lp_unity_fail_file(import->store, place->name, cause.status, "%s", cause.message);
    import->scratch->failed |= arena.failed;
    lp_arena_release(arena);
    if (!bytes.data && lp_unity_ok(import->store))
        lp_warn(&import->asset->warner, "texture-format",
                "%s is left out: it is damaged, or not a TGA file", place->name);
    return bytes;
}

static const char *format_family(int64_t format)
{
    return format == 28 || format == 29 || format == 64 || format == 65 ? " (Crunch)"
           : format >= 30 && format <= 33                               ? " (PVRTC)"
           : format == 34 || (format >= 41 && format <= 47)             ? " (ETC)"
           : format >= 48 && format <= 59                               ? " (ASTC)"
                                                                        : "";
}

static lp_bytes read_pixels(lp_unity_import *import, lp_unity_value fields)
{
    const int64_t width = lp_unity_integer(lp_unity_need(fields, "m_Width"), 0);
    const int64_t height = lp_unity_integer(lp_unity_need(fields, "m_Height"), 0);
    const int64_t format = lp_unity_integer(lp_unity_need(fields, "m_TextureFormat"), 0);
    if (width < 0 || height < 0 || width > LONGEST_SIDE || height > LONGEST_SIDE)
        LP_UNITY_FAULT(fields, "no texture is %lld by %lld", (long long)width, (long long)height);
    if (!lp_unity_ok(import->store) || width == 0 || height == 0 ||
        !lp_unity_within(fields, LIMIT_PIXELS, (uint64_t)(width * height)))
        return (lp_bytes){NULL, 0};
    const uint64_t size = lp_unity_picture_size(format, (int32_t)width, (int32_t)height);
    if (size == 0) {
        lp_warn(&import->asset->warner, "texture-format",
                "%s is left out: it has format %lld%s; lope reads uncompressed, DXT1, DXT5 and BC7",
                lp_unity_describe(fields.object), (long long)format, format_family(format));
        return (lp_bytes){NULL, 0};
    }
    const lp_unity_value outside = lp_unity_get(fields, "m_StreamData"),
                         text = lp_unity_get(fields, "_typelessdata");
    const bool streamed = lp_unity_integer(lp_unity_get(outside, "size"), 0) != 0;
    const lp_bytes data =
        streamed ? lp_unity_streamed(outside, size)
                 : lp_unity_bytes(lp_unity_has(text) ? text : lp_unity_get(fields, "image data"));
    if (data.size >= size)
        return convert_pixels(import, format, data.data, (int32_t)width, (int32_t)height);
    if (data.data || !streamed)
        LP_UNITY_FAULT(fields, "its pixels need %llu bytes, and it has %zu",
                       (unsigned long long)size, data.size);
    return (lp_bytes){NULL, 0};
}

static picture from_object(lp_unity_import *import, const lp_unity_object *object)
{
    const lp_unity_value settings = LP_UNITY_FIELD(object, "m_TextureSettings");
    const int64_t wrap = lp_unity_integer(lp_unity_get(settings, "m_WrapMode"), 0);
    return (picture){lp_unity_name(object),
                     read_pixels(import, lp_unity_fields(object)),
                     lp_unity_integer(lp_unity_get(settings, "m_FilterMode"), 1),
                     {lp_unity_integer(lp_unity_get(settings, "m_WrapU"), wrap),
                      lp_unity_integer(lp_unity_get(settings, "m_WrapV"), wrap)}};
}

static int64_t setting(lp_unity_store *store, const char *path, const char *key, int64_t fallback)
{
    const char *const text = lp_unity_meta_value(store, path, key);
    return *text ? strtol(text, NULL, 10) : fallback;
}

static picture from_file(lp_unity_import *import, const lp_unity_place *place)
{
    lp_unity_store *const store = import->store;
    const char *const path = place->source.path, *const stem = lp_path_stem(import->scratch, path);
    picture p = {lp_unity_clean_text(store, stem, strlen(stem)),
                 {NULL, 0},
                 setting(store, path, "filterMode", 1),
                 {setting(store, path, "wrapU", 0), setting(store, path, "wrapV", 0)}};
    uint8_t head[UNITY_HEAD_SIZE];
    if (lp_unity_media_type(lp_unity_head(store, &place->source, head)))
        lp_unity_adopt(store, lp_asset_read_input(import->asset, path, &import->asset->arena,
                                                  &p.bytes, import->error));
    else if (lp_path_has_extension(path, ".tga")) /* It has no magic number. */
        p.bytes = convert_tga(import, place);
    else if (lp_unity_ok(store))
        lp_warn(&import->asset->warner, "texture-format",
                "%s is left out: lope takes PNG, JPEG and TGA; save it as one of those",
                place->name);
    lp_unity_note_input(store, path);
    return p;
}

static int32_t write_texture(lope_asset *asset, const picture *p)
{
    static const int32_t wraps[] = {10497, 33071, 33648, 33648}; /* Repeat, clamp, mirror, once. */
    json_t *const document = asset->document.json;
    if (!p->bytes.data)
        return LOPE_NONE;
    json_t *const sampler =
        json_pack("{si si}", "wrapS", wraps[p->wrap[0] > 0 ? p->wrap[0] % 4 : 0], "wrapT",
                  wraps[p->wrap[1] > 0 ? p->wrap[1] % 4 : 0]);
    if (p->filter == 0)
        lp_edit_set(asset, sampler, "magFilter", json_integer(FILTER_NEAREST));
    const int32_t view = lp_storage_add_view(asset, p->bytes, TARGET_NONE, 0);
    const int32_t image =
        lp_edit_append(asset, document, "images",
                       json_pack("{ss ss si}", "name", p->name, "mimeType",
                                 lp_unity_media_type(p->bytes), "bufferView", view));
    return lp_edit_append(asset, document, "textures",
                          json_pack("{si si}", "source", image, "sampler",
                                    lp_edit_append(asset, document, "samplers", sampler)));
}

int32_t lp_unity_add_texture(lp_unity_import *import, lp_unity_value reference)
{
    lp_unity_place *const place = lp_unity_is_null(reference) ? NULL : lp_unity_place_of(reference);
    const bool file = place && !place->source.bundle && !lp_unity_open(import->store, place);
    const lp_unity_object *const object = file ? NULL : lp_unity_follow(reference, UNITY_TEXTURE);
    if ((!file && !object) || !lp_unity_ok(import->store))
        return LOPE_NONE;
    const char *const key =
        lp_arena_format(import->scratch, "%p", file ? (const void *)place : (const void *)object);
    const json_t *const made = json_object_get(import->store->textures, key);
    if (made)
        return (int32_t)json_integer_value(made);
    const picture p = file ? from_file(import, place) : from_object(import, object);
    const int32_t index = write_texture(import->asset, &p);
    lp_edit_set(import->asset, import->store->textures, key, json_integer(index));
    return index;
}
