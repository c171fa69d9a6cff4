/* Materials. A texture's index is that of a picture in the parcel, until pictures.c has run. */
#include <assimp/material.h>
#include <string.h>

#include "io/assimp/scene.h"
#include "io/files.h"

/* The types that may fill one of glTF's maps, best first. */
typedef struct map_kind {
    const char *key;
    enum aiTextureType types[2];
} map_kind;

static const map_kind maps[] = {
    {"baseColorTexture", {aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE}},
    {"normalTexture", {aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA}},
    {"emissiveTexture", {aiTextureType_EMISSION_COLOR, aiTextureType_EMISSIVE}},
    {"occlusionTexture", {aiTextureType_AMBIENT_OCCLUSION, aiTextureType_LIGHTMAP}},
};

typedef struct maker {
    const lp_ai_scene *scene;
    const struct aiMaterial *source;
    json_t *used; /* The paths of the textures that it keeps. */
} maker;

static float number_of(const maker *m, const char *key, unsigned type, unsigned index,
                       float fallback)
{
    ai_real value;
    unsigned count = 1;
    return aiGetMaterialFloatArray(m->source, key, type, index, &value, &count) ==
                       aiReturn_SUCCESS &&
                   count == 1 && isfinite(value)
               ? value
               : fallback;
}

static vec3 colour_of(const maker *m, const char *key, unsigned type, unsigned index, vec3 fallback)
{
    struct aiColor4D c = {0, 0, 0, 1};
    if (aiGetMaterialColor(m->source, key, type, index, &c) != aiReturn_SUCCESS ||
        !v3_finite(v3(c.r, c.g, c.b)))
        return fallback;
    return v3_min(v3_max(v3(c.r, c.g, c.b), v3(0, 0, 0)), v3(1, 1, 1));
}

/* NULL if there is no such text, or it is empty. */
static const char *text_of(const maker *m, const char *key, unsigned type, unsigned index)
{
    struct aiString text;
    return aiGetMaterialString(m->source, key, type, index, &text) == aiReturn_SUCCESS &&
                   text.length > 0
               ? lp_ai_text(m->scene, &text)
               : NULL;
}

static int32_t picture_of(const lp_ai_scene *scene, const char *path)
{
    lp_parcel *const parcel = scene->parcel;
    for (int32_t i = 0; i < parcel->picture_count; i++)
        if (strcmp(parcel->pictures[i].path, path) == 0)
            return i;
    lp_picture picture = {.path = path};
    for (unsigned i = 0; i < scene->source->mNumTextures && !picture.bytes.data; i++) {
        const struct aiTexture *const texture = scene->source->mTextures[i];
        const char *const name = lp_ai_text(scene, &texture->mFilename);
        const bool numbered = strcmp(path, lp_arena_format(&scene->asset->arena, "*%u", i)) == 0;
        if (texture->mHeight == 0 &&
            (numbered || strcmp(lp_picture_name(name), lp_picture_name(path)) == 0))
            picture.bytes = (lp_bytes){(const uint8_t *)texture->pcData, texture->mWidth};
    }
    return lp_parcel_add_picture(parcel, picture);
}

/* glTF's V runs downwards. */
static void add_tiling(const maker *m, enum aiTextureType type, json_t *info)
{
    ai_real t[5] = {0, 0, 1, 1, 0};
    unsigned count = 5;
    aiGetMaterialFloatArray(m->source, AI_MATKEY_UVTRANSFORM(type, 0), t, &count);
    if (!all_finite(t, 5) || (t[0] == 0 && t[1] == 0 && t[2] == 1 && t[3] == 1))
        return;
    lp_edit_set(m->scene->asset, info, "extensions",
                json_pack("{s{so so}}", "KHR_texture_transform", "offset",
                          lp_json_floats((float[]){t[0], 1 - t[1] - t[3]}, 2), "scale",
                          lp_json_floats(t + 2, 2)));
}

static bool add_map(const maker *m, const map_kind *kind, json_t *owner)
{
    lope_asset *const asset = m->scene->asset;
    for (int32_t i = 0; i < LP_COUNT(kind->types); i++) {
        const char *const path = text_of(m, AI_MATKEY_TEXTURE(kind->types[i], 0));
        if (!path)
            continue;
        json_t *const info = json_pack("{si}", "index", picture_of(m->scene, path));
        const float set = number_of(m, AI_MATKEY_UVWSRC(kind->types[i], 0), 0);
        if (set >= 1 && set < AI_MAX_NUMBER_OF_TEXTURECOORDS)
            lp_edit_set(asset, info, "texCoord", json_integer((json_int_t)set));
        add_tiling(m, kind->types[i], info);
        lp_edit_set(asset, owner, kind->key, info);
        lp_edit_set(asset, m->used, path, json_true());
        return true;
    }
    return false;
}

static void report_other_maps(const maker *m, const char *name)
{
    const char *list = "";
    for (unsigned i = 0; i < m->source->mNumProperties; i++) {
        const struct aiMaterialProperty *const property = m->source->mProperties[i];
        const char *const path =
            strcmp(property->mKey.data, _AI_MATKEY_TEXTURE_BASE) == 0
                ? text_of(m, AI_MATKEY_TEXTURE(property->mSemantic, property->mIndex))
                : NULL;
        if (!path || json_object_get(m->used, path))
            continue;
        lp_edit_set(m->scene->asset, m->used, path, json_true());
        list = lp_arena_format(&m->scene->asset->arena, "%.400s%s%s", list, *list ? ", " : "",
                               lp_picture_name(path));
    }
    if (*list)
        lp_warn(&m->scene->asset->warner, "textures-dropped",
                "material '%s': these textures are left out: %s", name ? name : "", list);
}

static json_t *make_surface(const maker *m, json_t *material)
{
    lope_asset *const asset = m->scene->asset;
    json_t *const surface = json_object();
    const bool mapped = add_map(m, &maps[0], surface);
    const vec3 white = v3(1, 1, 1);
    const vec3 colour =
        colour_of(m, AI_MATKEY_BASE_COLOR, colour_of(m, AI_MATKEY_COLOR_DIFFUSE, white));
    /* Exporters disagree on which way it runs, and nobody means a surface to be invisible. */
    const float opacity = number_of(m, AI_MATKEY_OPACITY, 1);
    const float alpha = opacity > 0 && opacity < 1 ? opacity : 1;
    const char *const mask = text_of(m, AI_MATKEY_TEXTURE(aiTextureType_OPACITY, 0));
    if (alpha < 1 || (mapped && mask && json_object_get(m->used, mask)))
        lp_edit_set(asset, material, "alphaMode", json_string("BLEND"));
    lp_edit_set(asset, surface, "baseColorFactor",
                lp_json_floats((float[]){colour.x, colour.y, colour.z, alpha}, 4));
    const float shininess = maxf(number_of(m, AI_MATKEY_SHININESS, 0), 0);
    const float roughness = number_of(m, AI_MATKEY_ROUGHNESS_FACTOR, 1 - sqrtf(shininess) / 10);
    lp_edit_set(asset, surface, "roughnessFactor", lp_json_float(clampf(roughness, 0, 1)));
    lp_edit_set(asset, surface, "metallicFactor",
                lp_json_float(clampf(number_of(m, AI_MATKEY_METALLIC_FACTOR, 0), 0, 1)));
    return surface;
}

static json_t *make_material(const lp_ai_scene *scene, const struct aiMaterial *source)
{
    lope_asset *const asset = scene->asset;
    const maker m = {scene, source, json_object()};
    const char *const name = text_of(&m, AI_MATKEY_NAME);
    json_t *const json = lp_edit_named_object(name);
    lp_edit_set(asset, json, "pbrMetallicRoughness", make_surface(&m, json));
    for (int32_t i = 1; i < LP_COUNT(maps); i++)
        add_map(&m, &maps[i], json);
    const vec3 glow = colour_of(&m, AI_MATKEY_COLOR_EMISSIVE, v3(0, 0, 0));
    if (!v3_is_zero(glow))
        lp_edit_set(asset, json, "emissiveFactor", lp_json_vector(glow));
    if (number_of(&m, AI_MATKEY_TWOSIDED, 0) != 0)
        lp_edit_set(asset, json, "doubleSided", json_true());
    report_other_maps(&m, name);
    json_decref(m.used);
    return json;
}

static int32_t sets_needed(const json_t *material)
{
    int32_t count = 0;
    for (int32_t i = 0; i < LP_COUNT(maps); i++) {
        const json_t *const info = json_object_get(
            i == 0 ? json_object_get(material, "pbrMetallicRoughness") : material, maps[i].key);
        if (info)
            count = maxi(count, 1 + (int32_t)json_integer_value(json_object_get(info, "texCoord")));
    }
    return count;
}

int32_t lp_ai_add_material(const lp_ai_scene *scene, unsigned index, int32_t *uv_sets)
{
    json_t *const document = scene->asset->document.json;
    *uv_sets = 0;
    if (index >= scene->source->mNumMaterials)
        return LOPE_NONE;
    if (scene->materials[index] == 0)
        scene->materials[index] =
            1 + lp_edit_append(scene->asset, document, "materials",
                               make_material(scene, scene->source->mMaterials[index]));
    const int32_t number = scene->materials[index] - 1;
    *uv_sets = sets_needed(json_array_get(json_object_get(document, "materials"), (size_t)number));
    return number;
}
