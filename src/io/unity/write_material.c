/* A material for the Standard shader, which the render pipelines' converters can upgrade. */
#include <string.h>

#include "io/unity/model.h"
#include "io/unity/pixels.h"
#include "io/unity/srgb.h"

enum {
    MATERIAL_FILE_ID = 2100000,
    WRAP_CLAMP = 33071,
    WRAP_MIRROR = 33648,
};

/* What the Standard shader's inspector sets for each of its modes. */
typedef struct mode {
    const char *keywords, *tag;
    int32_t queue;
    float source_blend, target_blend, writes_depth;
} mode;

static const mode modes[] = {{"", NULL, -1, 1, 0, 1},
                             {"_ALPHATEST_ON", "TransparentCutout", 2450, 1, 0, 1},
                             {"_ALPHABLEND_ON", "Transparent", 3000, 5, 10, 0}};

static const lp_unity_reference standard_shader = {46, "0000000000000000f000000000000000", 0};

static int wrap_mode(int32_t wrap)
{
    return wrap == WRAP_CLAMP ? 1 : wrap == WRAP_MIRROR ? 2 : 0;
}

static lp_unity_reference write_picture(lp_unity_export *export, const lp_material *material,
                                        const char *name)
{
    const lp_bytes bytes = export->asset->images[material->image];
    const char *const type = lp_unity_media_type(bytes);
    if (!type) {
        lp_warn(&export->asset->warner, "texture-format",
                "images[%d] is left out: it is missing, or neither PNG nor JPEG", material->image);
        return (lp_unity_reference){0};
    }
    const char *const settings = lp_arena_format(
        &export->arena,
        "TextureImporter:\n  internalIDToNameTable: []\n  externalObjects: {}\n  "
        "serializedVersion: 11\n"
        "  mipmaps:\n    mipMapMode: 0\n    enableMipMap: 1\n    sRGBTexture: 1\n"
        "  textureSettings:\n    serializedVersion: 2\n    filterMode: %d\n    aniso: 1\n    "
        "mipBias: 0\n"
        "    wrapU: %d\n    wrapV: %d\n    wrapW: 0\n  alphaUsage: 1\n  textureType: 0\n  "
        "textureShape: 1\n",
        !material->nearest, wrap_mode(material->wrap[0]), wrap_mode(material->wrap[1]));
    return lp_unity_export_picture(
        export, name_or(document_item(export->asset, "images", material->image), name),
        strcmp(type, "image/png") == 0 ? ".png" : ".jpg", settings, bytes);
}

static void write_number(lp_yaml *yaml, const char *key, float value)
{
    lp_yaml_map(yaml, NULL);
    lp_yaml_float(yaml, key, value);
    lp_yaml_end(yaml);
}

static float factor(const json_t *model, const char *key)
{
    const json_t *const value = json_object_get(model, key);
    return json_is_number(value) ? (float)fmin(fmax(json_number_value(value), 0), 1) : 1;
}

static void write_numbers(lp_yaml *yaml, const json_t *json, const lp_material *material,
                          int32_t mode_index)
{
    const json_t *const model = json_object_get(json, "pbrMetallicRoughness");
    /* Without its map, a factor of 1 would make the whole surface metal. */
    const bool mapped = !model || json_object_get(model, "metallicRoughnessTexture");
    lp_yaml_list(yaml, "m_Floats");
    write_number(yaml, "_Cull", json_is_true(json_object_get(json, "doubleSided")) ? 0 : 2);
    write_number(yaml, "_Cutoff", material->alpha_cutoff > 0 ? material->alpha_cutoff : 0.5f);
    write_number(yaml, "_DstBlend", modes[mode_index].target_blend);
    write_number(yaml, "_Glossiness", 1 - factor(model, "roughnessFactor"));
    write_number(yaml, "_Metallic", mapped ? 0 : factor(model, "metallicFactor"));
    write_number(yaml, "_Mode", (float)mode_index);
    write_number(yaml, "_SrcBlend", modes[mode_index].source_blend);
    write_number(yaml, "_ZWrite", modes[mode_index].writes_depth);
    lp_yaml_end(yaml);
}

static void write_looks(lp_yaml *yaml, const json_t *json, const lp_material *material,
                        int32_t mode_index, lp_unity_reference picture)
{
    lp_yaml_map(yaml, "m_SavedProperties");
    lp_yaml_integer(yaml, "serializedVersion", 3);
    lp_yaml_list(yaml, "m_TexEnvs");
    lp_yaml_map(yaml, NULL);
    lp_yaml_map(yaml, "_MainTex");
    lp_yaml_reference(yaml, "m_Texture", picture);
    lp_yaml_lines(yaml, "m_Scale: {x: 1, y: 1}\nm_Offset: {x: 0, y: 0}\n");
    for (int32_t level = 0; level < 3; level++)
        lp_yaml_end(yaml);
    write_numbers(yaml, json, material, mode_index);
    float colour[4];
    for (int32_t i = 0; i < 4; i++)
        colour[i] = i == 3 ? material->colour[i] : srgb_encode(material->colour[i]);
    lp_yaml_list(yaml, "m_Colors");
    lp_yaml_map(yaml, NULL);
    lp_yaml_vector(yaml, "_Color", "rgba", colour);
}

static void report_dropped(lp_unity_export *export, const json_t *json, const char *name)
{
    static const char *const keys[] = {
        "normalTexture",  "occlusionTexture",         "emissiveTexture",
        "emissiveFactor", "metallicRoughnessTexture", "extensions"};
    const char *list = "";
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++)
        if (json_object_get(json, keys[i]) ||
            json_object_get(json_object_get(json, "pbrMetallicRoughness"), keys[i]))
            list = lp_arena_format(&export->arena, "%s%s%s", list, *list ? ", " : "", keys[i]);
    if (*list)
        lp_warn(&export->asset->warner, "textures-dropped", "material '%s': these are left out: %s",
                name, list);
}

lp_unity_reference lp_unity_write_material(lp_unity_export *export, int32_t index,
                                           lp_unity_reference *pictures)
{
    const lp_material *const material = &export->asset->materials[index];
    const json_t *const json = document_item(export->asset, "materials", index);
    const char *const name = name_or(json, lp_arena_format(&export->arena, "material_%d", index));
    const int32_t mode_index = material->blended ? 2 : material->alpha_cutoff > 0;
    report_dropped(export, json, name);
    if (material->image != LOPE_NONE && pictures[material->image].id == 0)
        pictures[material->image] = write_picture(export, material, name);
    lp_yaml yaml = {.arena = &export->arena};
    lp_yaml_object(&yaml, UNITY_MATERIAL, MATERIAL_FILE_ID, "Material");
    lp_yaml_integer(&yaml, "serializedVersion", 6);
    lp_yaml_preamble(&yaml, 0);
    lp_yaml_text(&yaml, "m_Name", name);
    lp_yaml_reference(&yaml, "m_Shader", standard_shader);
    lp_yaml_text(&yaml, "m_ShaderKeywords", modes[mode_index].keywords);
    lp_yaml_lines(&yaml, "m_LightmapFlags: 4\nm_EnableInstancingVariants: 0\nm_DoubleSidedGI: 0\n");
    lp_yaml_integer(&yaml, "m_CustomRenderQueue", modes[mode_index].queue);
    lp_yaml_map(&yaml, "stringTagMap");
    if (modes[mode_index].tag)
        lp_yaml_text(&yaml, "RenderType", modes[mode_index].tag);
    lp_yaml_end(&yaml);
    lp_yaml_lines(&yaml, "disabledShaderPasses: []\n");
    write_looks(&yaml, json, material, mode_index,
                material->image == LOPE_NONE ? (lp_unity_reference){0} : pictures[material->image]);
    return lp_unity_export_file(export, "Materials", name, ".mat", MATERIAL_FILE_ID,
                                lp_yaml_finish(&yaml));
}
