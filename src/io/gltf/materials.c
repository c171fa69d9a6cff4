/* As much of each material as a preview needs. */
#include "base/vector.h"
#include "io/gltf/decode.h"
#include "io/gltf/samplers.h"

typedef enum alpha_mode {
    ALPHA_OPAQUE,
    ALPHA_MASK,
    ALPHA_BLEND
} alpha_mode;

static const lp_material plain = {
    .colour = {1, 1, 1, 1}, .image = LOPE_NONE, .wrap = {WRAP_REPEAT, WRAP_REPEAT}};
static const lp_uv_mapping unmapped = {0, {{1, 0, 0}, {0, 1, 0}}};

static lp_uv_mapping read_mapping(lp_field info)
{
    const lp_field transform = lp_field_extension(info, "KHR_texture_transform");
    int64_t set = lp_field_integer(lp_field_get(info, "texCoord"), 0, INT32_MAX, 0);
    set = lp_field_integer(lp_field_get(transform, "texCoord"), 0, INT32_MAX, set);
    float offset[2] = {0, 0}, scale[2] = {1, 1};
    lp_field_floats(lp_field_get(transform, "offset"), offset, 2);
    lp_field_floats(lp_field_get(transform, "scale"), scale, 2);
    const float angle = lp_field_float(lp_field_get(transform, "rotation"), 0);
    const float c = cosf(angle), s = sinf(angle);
    return (lp_uv_mapping){
        (int32_t)set,
        {{c * scale[0], s * scale[1], offset[0]}, {-s * scale[0], c * scale[1], offset[1]}}};
}

static int32_t read_wrap(lp_field field)
{
    const int32_t wrap = (int32_t)lp_field_integer(field, 0, INT32_MAX, WRAP_REPEAT);
    if (wrap != WRAP_REPEAT && wrap != WRAP_CLAMP && wrap != WRAP_MIRROR)
        LP_FAULT(field, "%d is not a value that glTF defines", wrap);
    return wrap;
}

static void read_texture(lp_field info, lp_material *material)
{
    const lp_field texture = lp_field_follow(lp_field_get(info, "index"), "textures");
    lp_field source = lp_field_get(texture, "source");
    if (!source.json)
        source = lp_field_get(lp_field_extension(texture, "EXT_texture_webp"), "source");
    if (!source.json)
        source = lp_field_get(lp_field_extension(texture, "KHR_texture_basisu"), "source");
    material->image = lp_field_index(source, "images");
    const lp_field sampler = lp_field_follow(lp_field_get(texture, "sampler"), "samplers");
    material->wrap[0] = read_wrap(lp_field_get(sampler, "wrapS"));
    material->wrap[1] = read_wrap(lp_field_get(sampler, "wrapT"));
    material->nearest =
        lp_field_integer(lp_field_get(sampler, "magFilter"), 0, INT32_MAX, 0) == FILTER_NEAREST;
}

static void read_material(lp_field field, lp_material *material, lp_uv_mapping *mapping)
{
    static const char *const modes[] = {"OPAQUE", "MASK", "BLEND", NULL};
    const lp_field glossy = lp_field_extension(field, "KHR_materials_pbrSpecularGlossiness");
    const lp_field model = glossy.json ? glossy : lp_field_get(field, "pbrMetallicRoughness");
    const lp_field info = lp_field_get(model, glossy.json ? "diffuseTexture" : "baseColorTexture");
    *material = plain;
    lp_field_floats(lp_field_get(model, glossy.json ? "diffuseFactor" : "baseColorFactor"),
                    material->colour, 4);
    read_texture(info, material);
    *mapping = read_mapping(info);
    const alpha_mode mode = (alpha_mode)lp_field_choice(lp_field_get(field, "alphaMode"), modes);
    if (mode == ALPHA_MASK)
        material->alpha_cutoff = lp_field_float(lp_field_get(field, "alphaCutoff"), 0.5f);
    material->blended = mode == ALPHA_BLEND;
    material->unlit = lp_field_extension(field, "KHR_materials_unlit").json;
}

static void decode_images(lp_decoder *decoder)
{
    lope_asset *const asset = decoder->asset;
    const lp_field images = lp_field_top(&decoder->reader, "images");
    asset->image_count = lp_field_count(images);
    asset->images = LP_NEW(decoder->arena, lp_bytes, asset->image_count);
    for (int32_t i = 0; i < asset->image_count && reader_ok(&decoder->reader); i++) {
        const int32_t view =
            lp_field_index(lp_field_get(lp_field_item(images, i), "bufferView"), "bufferViews");
        if (view != LOPE_NONE)
            asset->images[i] = asset->document.views[view];
    }
}

void lp_decode_materials(lp_decoder *decoder)
{
    lope_asset *const asset = decoder->asset;
    decode_images(decoder);
    asset->material_count = lp_field_count(lp_field_top(&decoder->reader, "materials"));
    asset->materials = LP_NEW(decoder->arena, lp_material, asset->material_count);
    decoder->uv_mappings = LP_NEW(decoder->arena, lp_uv_mapping, asset->material_count);
    for (int32_t i = 0; i < asset->material_count && reader_ok(&decoder->reader); i++) {
        /* Its own reader, since a fault in looks is no reason to refuse a model. */
        lope_error fault;
        lp_reader lenient = {asset, &fault, LOPE_OK};
        read_material(lp_field_entry(&lenient, "materials", i), &asset->materials[i],
                      &decoder->uv_mappings[i]);
        if (reader_ok(&lenient))
            continue;
        lp_field_warn(lp_field_root(&decoder->reader), "material-ignored",
                      "%s; materials[%d] is drawn plain", fault.message, i);
        asset->materials[i] = plain;
        decoder->uv_mappings[i] = unmapped;
    }
}
