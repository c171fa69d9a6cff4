/* Textures. A file names them by their paths on its author's machine, so they are looked for by
 * name too, in the model's folder and the usual ones below it. */
#include <string.h>

#include "base/vector.h"
#include "io/assimp/parcel.h"
#include "io/folders.h"
#include "io/gltf/storage.h"
#include "io/scratch.h"
#include "io/unity/pixels.h"

typedef struct finder {
    lope_asset *asset;
    const lp_origin *origin;
    lp_arena *scratch;
    const char *found; /* The name of the file that was read. */
    lp_bytes bytes;
    lope_error *error;
    lope_status status;
} finder;

const char *lp_picture_name(const char *path)
{
    const char *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\')
        name--;
    return name;
}

static bool try_path(finder *f, const char *path)
{
    const char *const uri = lp_uri_encode(f->scratch, path);
    f->found = lp_picture_name(path);
    return uri && lp_uri_load(f->asset, f->origin, uri, &f->bytes, NULL) == LOPE_OK;
}

static bool is_usable(const char *name)
{
    return lp_path_has_extension(name, ".png") || lp_path_has_extension(name, ".jpg") ||
           lp_path_has_extension(name, ".jpeg") || lp_path_has_extension(name, ".tga");
}

/* In any case, as on Windows, and as any kind that can be used: a PSD often has a PNG beside it. */
static bool try_likenesses(finder *f, const char *folder, const char *name)
{
    const char *const model = f->origin->path, *const stem = lp_path_stem(f->scratch, name);
    lp_listing listing = {0};
    if (!model || f->origin->open)
        return false;
    lp_folder_list(lp_arena_format(f->scratch, "%.*s%s", (int)(lp_path_name(model) - model), model,
                                   *folder ? folder : "."),
                   false, f->scratch, &listing, NULL);
    for (int32_t i = 0; i < listing.count; i++) {
        const char *const other = lp_path_name(listing.paths[i]);
        const char *const other_stem = is_usable(other) ? lp_path_stem(f->scratch, other) : "";
        if (*stem && strlen(other_stem) == strlen(stem) &&
            lp_path_has_extension(other_stem, stem) &&
            try_path(f, lp_path_join(f->scratch, folder, other)))
            return true;
    }
    return false;
}

/* The name of the folder that it was in, unless that leads elsewhere. */
static const char *own_folder(lp_arena *arena, const char *path)
{
    const int length = (int)(lp_picture_name(path) - path) - 1;
    const char *const name = lp_picture_name(lp_arena_format(arena, "%.*s", maxi(length, 0), path));
    return *name == '.' || strchr(name, ':') ? "" : name;
}

static bool find(finder *f, const char *path)
{
    const char *const name = lp_picture_name(path);
    const char *const folders[] = {
        "",
        own_folder(f->scratch, path),
        lp_arena_format(f->scratch, "%s.fbm",
                        lp_path_stem(f->scratch, f->origin->path ? f->origin->path : "model")),
        "textures",
        "Textures",
        "texture",
        "Texture",
        "tex",
        "images",
        "Images",
        "maps",
        "Maps"};
    const bool usable = is_usable(name);
    if (usable && try_path(f, path))
        return true;
    for (int32_t i = 0; usable && i < LP_COUNT(folders); i++)
        if (try_path(f, lp_path_join(f->scratch, folders[i], name)))
            return true;
    for (int32_t i = 0; i < LP_COUNT(folders); i++)
        if (try_likenesses(f, folders[i], name))
            return true;
    return !usable && (try_path(f, path) || try_path(f, name));
}

static lp_bytes usable_bytes(finder *f, const lp_picture *picture)
{
    const char *const name = lp_picture_name(picture->path);
    f->found = name;
    f->bytes = picture->bytes;
    if (f->bytes.size == 0 && !find(f, picture->path)) {
        lp_warn(&f->asset->warner, "image-missing",
                "texture %s is left out: it is not in the model's folder, or in one such as "
                "\"textures\" below it",
                name);
        return (lp_bytes){NULL, 0};
    }
    if (lp_unity_media_type(f->bytes))
        return f->bytes;
    lp_bytes png = {NULL, 0};
    if (lp_path_has_extension(f->found, ".tga"))
        f->status = lp_tga_to_png(f->asset, f->bytes, &png, f->error);
    if (!png.data && f->status == LOPE_OK)
        lp_warn(&f->asset->warner, "texture-format",
                "texture %s is left out: lope takes PNG, JPEG and TGA; save it as one of those",
                name);
    return png;
}

static lope_status add_texture(lope_asset *asset, const lp_origin *origin,
                               const lp_picture *picture, int32_t *texture, lope_error *error)
{
    json_t *const document = asset->document.json;
    lp_arena scratch = lp_arena_like(&asset->arena);
    finder f = {.asset = asset, .origin = origin, .scratch = &scratch, .error = error};
    const lp_bytes bytes = usable_bytes(&f, picture);
    int32_t image = LOPE_NONE;
    if (bytes.data)
        image = lp_edit_append(asset, document, "images",
                               json_pack("{ss ss si}", "name",
                                         lp_path_stem(&scratch, lp_picture_name(picture->path)),
                                         "mimeType", lp_unity_media_type(bytes), "bufferView",
                                         lp_storage_add_view(asset, bytes, TARGET_NONE, 0)));
    asset->arena.failed |= scratch.failed;
    lp_arena_release(scratch);
    *texture = image == LOPE_NONE ? LOPE_NONE
                                  : lp_edit_append(asset, document, "textures",
                                                   json_pack("{si}", "source", image));
    if (f.status != LOPE_OK)
        lp_error_prefix(error, "texture %s", lp_picture_name(picture->path));
    return f.status;
}

/* False if the map is not there, or has to go. */
static bool point_map(const lp_parcel *parcel, const int32_t *textures, json_t *owner,
                      const char *key)
{
    json_t *const info = json_object_get(owner, key);
    const json_int_t picture = json_integer_value(json_object_get(info, "index"));
    if (!info || picture < 0 || picture >= parcel->picture_count ||
        textures[picture] == LOPE_NONE) {
        json_object_del(owner, key);
        return false;
    }
    json_t *const document = parcel->asset->document.json;
    lp_edit_set(parcel->asset, info, "index", json_integer(textures[picture]));
    if (json_object_get(info, "extensions") && !json_object_get(document, "extensionsUsed"))
        lp_edit_append(parcel->asset, document, "extensionsUsed",
                       json_string("KHR_texture_transform"));
    return true;
}

/* A map takes the place of its colour in these formats, where glTF multiplies the two. */
static void point_material(const lp_parcel *parcel, const int32_t *textures, json_t *material)
{
    json_t *const surface = json_object_get(material, "pbrMetallicRoughness");
    const bool coloured = point_map(parcel, textures, surface, "baseColorTexture");
    for (size_t i = 0; coloured && i < 3; i++)
        json_real_set(json_array_get(json_object_get(surface, "baseColorFactor"), i), 1);
    if (point_map(parcel, textures, material, "emissiveTexture"))
        lp_edit_set(parcel->asset, material, "emissiveFactor", json_pack("[iii]", 1, 1, 1));
    point_map(parcel, textures, material, "normalTexture");
    point_map(parcel, textures, material, "occlusionTexture");
}

lope_status lp_parcel_attach_pictures(const lp_parcel *parcel, const lp_origin *origin,
                                      lope_error *error)
{
    lope_asset *const asset = parcel->asset;
    const json_t *const materials = json_object_get(asset->document.json, "materials");
    int32_t *const textures = LP_NEW(&asset->arena, int32_t, parcel->picture_count);
    for (int32_t i = 0; textures && i < parcel->picture_count; i++)
        LP_TRY(add_texture(asset, origin, &parcel->pictures[i], &textures[i], error));
    for (size_t i = 0; textures && i < json_array_size(materials); i++)
        point_material(parcel, textures, json_array_get(materials, i));
    return asset->arena.failed ? LP_NO_MEMORY(error) : LOPE_OK;
}
