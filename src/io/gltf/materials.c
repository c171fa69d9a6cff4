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

static lope_texture_wrap texture_wrap(int32_t number)
{
    return number == WRAP_CLAMP    ? LOPE_TEXTURE_CLAMP
           : number == WRAP_MIRROR ? LOPE_TEXTURE_MIRROR
                                   : LOPE_TEXTURE_REPEAT;
}

static float share_in(const json_t *object, const char *key, float usual)
{
    const json_t *const number = json_object_get(object, key);
    return json_is_number(number) ? (float)fmax(0, fmin(json_number_value(number), 1)) : usual;
}

static const char *copy_text(lope_asset *asset, const json_t *object, const char *key)
{
    return lp_arena_string(&asset->arena, json_string_value(json_object_get(object, key)));
}

static void expose_image(lope_asset *asset, int32_t image, lope_material *material)
{
    if (image == LOPE_NONE || asset->images[image].size == 0)
        return;
    const json_t *const images = json_object_get(asset->document.json, "images");
    const char *const type = copy_text(asset, json_array_get(images, (size_t)image), "mimeType");
    material->image = asset->images[image].data;
    material->image_size = asset->images[image].size;
    material->image_type = type ? type : "application/octet-stream";
}

static void expose(lope_asset *asset, const json_t *json, lp_material *from)
{
    const json_t *const model = json_object_get(json, "pbrMetallicRoughness");
    const bool glossy =
        json_object_get(json_object_get(json, "extensions"), "KHR_materials_pbrSpecularGlossiness");
    from->exposed = (lope_material){
        .name = copy_text(asset, json, "name"),
        .colour = {from->colour[0], from->colour[1], from->colour[2], from->colour[3]},
        .metallic = share_in(model, "metallicFactor", glossy ? 0 : 1),
        .roughness = share_in(model, "roughnessFactor", 1),
        .alpha_cutoff = from->alpha_cutoff,
        .wrap_u = texture_wrap(from->wrap[0]),
        .wrap_v = texture_wrap(from->wrap[1]),
        .nearest = from->nearest,
        .blended = from->blended,
        .unlit = from->unlit,
        .double_sided = json_is_true(json_object_get(json, "doubleSided"))};
    expose_image(asset, from->image, &from->exposed);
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
        const lp_field field = lp_field_entry(&lenient, "materials", i);
        read_material(field, &asset->materials[i], &decoder->uv_mappings[i]);
        if (!reader_ok(&lenient)) {
            lp_field_warn(lp_field_root(&decoder->reader), "material-ignored",
                          "%s; materials[%d] is drawn plain", fault.message, i);
            asset->materials[i] = plain;
            decoder->uv_mappings[i] = unmapped;
        }
        expose(asset, field.json, &asset->materials[i]);
    }
}
