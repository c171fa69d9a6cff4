/* As much of a material as all shaders share: colour, main texture, transparency and gloss. */
#include <string.h>

#include "base/vector.h"
#include "io/edit.h"
#include "io/unity/convert.h"
#include "io/unity/fbx/fbx.h"
#include "io/unity/srgb.h"

/* A material keeps the properties of every shader that it has had. These lists put those of the
 * render pipelines first, and end in the one that Unity's built-in shaders use. */
static const char *const texture_names[] = {
    "_BaseMap", "_BaseColorMap", "baseColorTexture", "_BaseTexture",   "_Albedo",  "_AlbedoMap",
    "_Diffuse", "_DiffuseMap",   "_MainTexture",     "_UnlitColorMap", "_MainTex", NULL};
static const char *const colour_names[] = {"_BaseColor", "baseColorFactor", "_Color", NULL};
static const char *const gloss_names[] = {"_Smoothness", "_Glossiness", NULL};

enum {
    MODE_CUTOUT = 1
};

typedef struct properties {
    lp_unity_value textures, floats, colours;
    bool built_in;
} properties;

static const char *key_name(lp_unity_value key)
{
    return lp_unity_text(lp_unity_is_map(key) ? lp_unity_get(key, "name") : key, "");
}

static lp_unity_value property(lp_unity_value dictionary, const char *name)
{
    for (int32_t i = 0; i < lp_unity_count(dictionary); i++) {
        lp_unity_value key, value;
        lp_unity_entry(dictionary, i, &key, &value);
        if (strcmp(key_name(key), name) == 0)
            return value;
    }
    return lp_unity_fields(NULL);
}

static bool has_texture(lp_unity_value slot)
{
    return !lp_unity_is_null(lp_unity_get(slot, "m_Texture"));
}

static lp_unity_value first_of(const properties *p, lp_unity_value dictionary,
                               const char *const *names, bool (*is_set)(lp_unity_value))
{
    for (; names[1]; names++)
        if (!p->built_in && is_set(property(dictionary, *names)))
            break;
    return property(dictionary, *names);
}

/* A shader of a game's own has names of its own, which mostly say what they hold. */
static lp_unity_value main_texture(const properties *p)
{
    static const char *const signs[] = {"albedo", "diffuse", "_dif", "basecol", "base_col", "main"};
    const lp_unity_value usual = first_of(p, p->textures, texture_names, has_texture);
    if (p->built_in || has_texture(usual))
        return usual;
    for (int32_t i = 0; i < lp_unity_count(p->textures); i++) {
        lp_unity_value key, slot;
        lp_unity_entry(p->textures, i, &key, &slot);
        const char *const name = lp_unity_lower_case(slot.object->store, key_name(key));
        for (size_t k = 0; k < sizeof signs / sizeof *signs; k++)
            if (strstr(name, signs[k]) && !strstr(name, "detail") && has_texture(slot))
                return slot;
    }
    return usual;
}

static float number(const properties *p, const char *name, float fallback)
{
    return lp_unity_float(property(p->floats, name), fallback);
}

static float unit_range(float value)
{
    return value > 0 ? minf(value, 1) : 0;
}

static json_t *base_colour(const properties *p)
{
    float colour[4] = {1, 1, 1, 1};
    lp_unity_vector(first_of(p, p->colours, colour_names, lp_unity_has), colour, 4);
    for (int32_t i = 0; i < 4; i++) {
        const float c = unit_range(colour[i]);
        colour[i] = i == 3 ? c : srgb_decode(c);
    }
    return lp_json_floats(colour, 4);
}

static void declare_extension(lope_asset *asset, const char *name)
{
    const json_t *const used = json_object_get(asset->document.json, "extensionsUsed");
    for (size_t i = 0; i < json_array_size(used); i++)
        if (strcmp(json_string_value(json_array_get(used, i)), name) == 0)
            return;
    lp_edit_append(asset, asset->document.json, "extensionsUsed", json_string(name));
}

static void set_texture(lp_unity_import *import, json_t *model, lp_unity_value slot)
{
    const int32_t texture = lp_unity_add_texture(import, lp_unity_get(slot, "m_Texture"));
    if (texture == LOPE_NONE)
        return;
    json_t *const info = json_pack("{si}", "index", texture);
    float scale[2] = {1, 1}, offset[2] = {0, 0};
    lp_unity_vector(lp_unity_get(slot, "m_Scale"), scale, 2);
    lp_unity_vector(lp_unity_get(slot, "m_Offset"), offset, 2);
    offset[1] = 1 - scale[1] - offset[1]; /* V runs the other way. */
    if ((scale[0] != 1 || scale[1] != 1 || offset[0] != 0 || offset[1] != 0) &&
        all_finite(scale, 2) && all_finite(offset, 2)) {
        lp_edit_set(import->asset, info, "extensions",
                    json_pack("{s{so so}}", "KHR_texture_transform", "offset",
                              lp_json_floats(offset, 2), "scale", lp_json_floats(scale, 2)));
        declare_extension(import->asset, "KHR_texture_transform");
    }
    lp_edit_set(import->asset, model, "baseColorTexture", info);
}

static void set_transparency(lope_asset *asset, json_t *json, const properties *p)
{
    const float surface = p->built_in ? -1 : number(p, "_Surface", number(p, "_SurfaceType", -1));
    const float mode = surface < 0 ? number(p, "_Mode", 0) : 0;
    const float clip =
        surface < 0 ? 0 : number(p, "_AlphaClip", number(p, "_AlphaCutoffEnable", 0));
    if (surface > 0 || mode > MODE_CUTOUT) {
        lp_edit_set(asset, json, "alphaMode", json_string("BLEND"));
    } else if (clip > 0 || mode == MODE_CUTOUT) {
        lp_edit_set(asset, json, "alphaMode", json_string("MASK"));
        lp_edit_set(asset, json, "alphaCutoff",
                    lp_json_float(unit_range(number(p, "_Cutoff", 0.5f))));
    }
    if (number(p, "_Cull", number(p, "_CullMode", 2)) == 0)
        lp_edit_set(asset, json, "doubleSided", json_true());
}

/* Where a map overrides the sliders, they say nothing of the surface. */
static void set_finish(lope_asset *asset, json_t *model, const properties *p)
{
    const bool mapped = has_texture(property(p->textures, "_MetallicGlossMap")) ||
                        has_texture(property(p->textures, "_MaskMap"));
    const float gloss =
        mapped ? 0.5f : lp_unity_float(first_of(p, p->floats, gloss_names, lp_unity_has), 0);
    lp_edit_set(asset, model, "metallicFactor",
                lp_json_float(mapped ? 0 : unit_range(number(p, "_Metallic", 0))));
    lp_edit_set(asset, model, "roughnessFactor", lp_json_float(1 - unit_range(gloss)));
}

static void report_other_textures(lp_unity_import *import, const properties *p, lp_unity_value kept)
{
    const char *list = "";
    for (int32_t i = 0; i < lp_unity_count(p->textures); i++) {
        lp_unity_value key, slot;
        lp_unity_entry(p->textures, i, &key, &slot);
        const lp_unity_value texture = lp_unity_get(slot, "m_Texture");
        if (!lp_unity_is_null(texture) && (lp_unity_id_of(texture) != lp_unity_id_of(kept) ||
                                           lp_unity_place_of(texture) != lp_unity_place_of(kept)))
            list = lp_arena_format(import->scratch, "%.400s%s%s", list, *list ? ", " : "",
                                   key_name(key));
    }
    if (*list && lp_unity_ok(import->store))
        lp_warn(&import->asset->warner, "textures-dropped", "%s: these textures are left out: %s",
                lp_unity_describe(p->textures.object), list);
}

static int32_t write_material(lp_unity_import *import, const lp_unity_object *object, bool textured)
{
    lope_asset *const asset = import->asset;
    const lp_unity_value saved = LP_UNITY_FIELD(object, "m_SavedProperties");
    const properties p = {lp_unity_get(saved, "m_TexEnvs"), lp_unity_get(saved, "m_Floats"),
                          lp_unity_get(saved, "m_Colors"),
                          lp_unity_is_built_in(LP_UNITY_FIELD(object, "m_Shader"))};
    const lp_unity_value slot = textured ? main_texture(&p) : lp_unity_fields(NULL);
    json_t *const json = lp_edit_named_object(lp_unity_name(object)), *const model = json_object();
    lp_edit_set(asset, model, "baseColorFactor", base_colour(&p));
    set_texture(import, model, slot);
    set_finish(asset, model, &p);
    lp_edit_set(asset, json, "pbrMetallicRoughness", model);
    set_transparency(asset, json, &p);
    report_other_textures(import, &p, lp_unity_get(slot, "m_Texture"));
    return lp_edit_append(asset, asset->document.json, "materials", json);
}

int32_t lp_unity_add_material(lp_unity_import *import, lp_unity_value reference, bool textured)
{
    /* Unity's default materials are as plain as glTF's. */
    const lp_unity_object *const object =
        lp_unity_is_built_in(reference) ? NULL : lp_unity_follow(reference, UNITY_MATERIAL);
    if (!object)
        return LOPE_NONE;
    if (object->file->fbx)
        return lp_unity_fbx_add_material(object);
    if (!record_of(object)->converted)
        record_of(object)->converted =
            LP_COPY(import->scratch, int32_t, ((int32_t[]){LOPE_NONE, LOPE_NONE}), 2);
    int32_t *const made = record_of(object)->converted;
    if (made && made[textured] == LOPE_NONE)
        made[textured] = write_material(import, object, textured);
    return made ? made[textured] : LOPE_NONE;
}
