/* A pack's images, materials, skins and meshes, in glTF's terms and with the same numbers. */
#include <stdio.h>
#include <string.h>

#include "anim/layout.h"
#include "base/matrix.h"
#include "io/files.h"
#include "io/gltf/samplers.h"
#include "io/gltf/storage.h"
#include "io/pack/pack.h"

enum {
    SET_SIZE = 4 /* Influences in each JOINTS_n and WEIGHTS_n. */
};

/* Appends an object to a list of the document, and returns it; NULL if memory ran out. */
static json_t *add_named(lope_asset *asset, const char *list, const lp_pack_item *item)
{
    json_t *const object = lp_edit_named_object(item->name);
    return lp_edit_append(asset, asset->document.json, list, object) == LOPE_NONE ? NULL : object;
}

static void declare(lope_asset *asset, const char *list, const char *extension)
{
    const json_t *const names = json_object_get(asset->document.json, list);
    for (size_t i = 0; i < json_array_size(names); i++)
        if (strcmp(json_string_value(json_array_get(names, i)), extension) == 0)
            return;
    lp_edit_append(asset, asset->document.json, list, json_string(extension));
}

static void extend(lope_asset *asset, json_t *object, const char *extension, json_t *value)
{
    lp_edit_set(asset, object, "extensions", json_pack("{so}", extension, value));
    declare(asset, "extensionsUsed", extension);
}

static void add_image(lope_asset *asset, const lp_pack_item *item)
{
    const lp_pack_image *const image = item->thing;
    json_t *const json = add_named(asset, "images", item);
    const lp_bytes bytes = {image->bytes, image->size};
    lp_edit_set(asset, json, "bufferView",
                json_integer(lp_storage_add_view(asset, bytes, TARGET_NONE, 0)));
    lp_edit_set(asset, json, "mimeType", json_string(image->type));
}

static int32_t add_texture(lope_asset *asset, const lope_pack *pack, const lope_material *material)
{
    static const int32_t wraps[] = {WRAP_REPEAT, WRAP_CLAMP, WRAP_MIRROR};
    int32_t image = 0;
    while (((const lp_pack_image *)lp_pack_thing(pack, PACK_IMAGE, image))->bytes !=
           material->image)
        image++;
    json_t *const sampler =
        json_pack("{sisi}", "wrapS", wraps[material->wrap_u], "wrapT", wraps[material->wrap_v]);
    if (material->nearest)
        lp_edit_set(asset, sampler, "magFilter", json_integer(FILTER_NEAREST));
    json_t *const texture = json_pack(
        "{si}", "sampler", lp_edit_append(asset, asset->document.json, "samplers", sampler));
    const char *const extension =
        strcmp(material->image_type, "image/webp") == 0   ? "EXT_texture_webp"
        : strcmp(material->image_type, "image/ktx2") == 0 ? "KHR_texture_basisu"
                                                          : NULL;
    if (extension) {
        extend(asset, texture, extension, json_pack("{si}", "source", image));
        declare(asset, "extensionsRequired", extension);
    } else {
        lp_edit_set(asset, texture, "source", json_integer(image));
    }
    return lp_edit_append(asset, asset->document.json, "textures", texture);
}

static void add_material(lope_asset *asset, const lope_pack *pack, const lp_pack_item *item)
{
    const lope_material *const material = item->thing;
    json_t *const json = add_named(asset, "materials", item);
    json_t *const model = json_pack(
        "{sososo}", "baseColorFactor", lp_json_floats(material->colour, 4), "metallicFactor",
        lp_json_float(material->metallic), "roughnessFactor", lp_json_float(material->roughness));
    if (material->image)
        lp_edit_set(asset, model, "baseColorTexture",
                    json_pack("{si}", "index", add_texture(asset, pack, material)));
    lp_edit_set(asset, json, "pbrMetallicRoughness", model);
    if (material->blended || material->alpha_cutoff > 0)
        lp_edit_set(asset, json, "alphaMode", json_string(material->blended ? "BLEND" : "MASK"));
    if (!material->blended && material->alpha_cutoff > 0)
        lp_edit_set(asset, json, "alphaCutoff", lp_json_float(material->alpha_cutoff));
    if (material->double_sided)
        lp_edit_set(asset, json, "doubleSided", json_true());
    if (material->unlit)
        extend(asset, json, "KHR_materials_unlit", json_object());
}

static void add_skin(lope_asset *asset, const lp_pack_item *item)
{
    const lope_skin_def *const def = &((const lp_pack_skin *)item->thing)->def;
    json_t *const json = add_named(asset, "skins", item);
    float *const columns = LP_NEW(&asset->arena, float, 16 * (int64_t)def->slot_count);
    if (!columns)
        return;
    for (ptrdiff_t i = 0; i < def->slot_count; i++) {
        lp_edit_append(asset, json, "joints", json_integer(def->joints[i]));
        lp_matrix_store(&def->inverse_binds[i], columns + 16 * i);
    }
    lp_edit_set(asset, json, "inverseBindMatrices",
                json_integer(lp_edit_add_accessor(asset, columns, def->slot_count, 16,
                                                  COMPONENT_FLOAT, TARGET_NONE)));
}

static void set_attribute(lope_asset *asset, json_t *attributes, const char *name,
                          const void *values, int32_t count, int32_t width, lp_component component)
{
    if (values && count > 0)
        lp_edit_set(asset, attributes, name,
                    json_integer(lp_edit_add_accessor(asset, values, count, width, component,
                                                      TARGET_VERTICES)));
}

static void add_influences(lope_asset *asset, json_t *attributes, const lope_mesh_def *def,
                           int32_t set)
{
    const int64_t total = (int64_t)def->vertex_count * SET_SIZE;
    uint16_t *const slots = LP_NEW(&asset->arena, uint16_t, total);
    float *const weights = LP_NEW(&asset->arena, float, total);
    for (int64_t i = 0; !asset->arena.failed && i < total; i++) {
        const int64_t influence = set * SET_SIZE + i % SET_SIZE;
        if (influence < def->influence_count) {
            slots[i] = (uint16_t)def->slots[i / SET_SIZE * def->influence_count + influence];
            weights[i] = def->weights[i / SET_SIZE * def->influence_count + influence];
        }
    }
    char name[32];
    snprintf(name, sizeof name, "JOINTS_%d", set);
    set_attribute(asset, attributes, name, slots, def->vertex_count, SET_SIZE,
                  COMPONENT_UNSIGNED_SHORT);
    snprintf(name, sizeof name, "WEIGHTS_%d", set);
    set_attribute(asset, attributes, name, weights, def->vertex_count, SET_SIZE, COMPONENT_FLOAT);
}

static void add_targets(lope_asset *asset, json_t *json, const lope_mesh_def *def)
{
    const int32_t count = def->vertex_count;
    for (int32_t i = 0; i < def->target_count && !asset->arena.failed; i++) {
        const lope_morph_target from = def->targets[i];
        /* glTF has no empty target. */
        const vec3 *const positions =
            from.positions || from.normals ? from.positions : LP_NEW(&asset->arena, vec3, count);
        json_t *const target = json_object();
        set_attribute(asset, target, "POSITION", positions, count, 3, COMPONENT_FLOAT);
        set_attribute(asset, target, "NORMAL", from.normals, count, 3, COMPONENT_FLOAT);
        lp_edit_append(asset, json, "targets", target);
    }
}

static json_t *make_primitive(lope_asset *asset, const lp_pack_primitive *primitive)
{
    const lope_mesh_def *const def = &primitive->defs[true];
    const lope_surface *const surface = &primitive->surface;
    const int32_t count = def->vertex_count;
    json_t *const json = json_object(), *const attributes = json_object();
    set_attribute(asset, attributes, "POSITION", def->positions, count, 3, COMPONENT_FLOAT);
    set_attribute(asset, attributes, "NORMAL", def->normals, count, 3, COMPONENT_FLOAT);
    set_attribute(asset, attributes, "TEXCOORD_0", surface->uvs, count, 2, COMPONENT_FLOAT);
    set_attribute(asset, attributes, "COLOR_0", surface->colours, count, 4, COMPONENT_FLOAT);
    for (int32_t set = 0; set * SET_SIZE < def->influence_count; set++)
        add_influences(asset, attributes, def, set);
    lp_edit_set(asset, json, "attributes", attributes);
    if (surface->triangle_count > 0)
        lp_edit_set(asset, json, "indices",
                    json_integer(lp_edit_add_accessor(asset, surface->triangles,
                                                      3 * surface->triangle_count, 1,
                                                      COMPONENT_UNSIGNED_INT, TARGET_INDICES)));
    else
        lp_edit_set(asset, json, "mode", json_integer(0)); /* Points. */
    if (surface->material != LOPE_NONE)
        lp_edit_set(asset, json, "material", json_integer(surface->material));
    add_targets(asset, json, def);
    return json;
}

static void add_mesh(lope_asset *asset, const lp_pack_item *item)
{
    const lp_pack_mesh *const mesh = item->thing;
    json_t *const json = add_named(asset, "meshes", item), *const extras = json_object();
    lp_edit_set(asset, json, "primitives", json_array());
    for (int32_t i = 0; i < mesh->primitive_count; i++)
        lp_edit_append(asset, json, "primitives", make_primitive(asset, &mesh->primitives[i]));
    bool named = false;
    for (int32_t i = 0; i < mesh->target_count; i++) {
        const char *const name = mesh->target_names[i];
        named = named || name;
        lp_edit_append(asset, extras, "targetNames", json_string(name ? name : ""));
    }
    if (named)
        lp_edit_set(asset, json, "extras", json_incref(extras));
    json_decref(extras);
}

static void add_instance(lope_asset *asset, const lope_pack *pack, const lp_pack_instance *instance)
{
    const lp_pack_mesh *const mesh = lp_pack_thing(pack, PACK_MESH, instance->mesh);
    json_t *const node =
        json_array_get(json_object_get(asset->document.json, "nodes"), (size_t)instance->node);
    lp_edit_set(asset, node, "mesh", json_integer(instance->mesh));
    if (instance->skin != LOPE_NONE)
        lp_edit_set(asset, node, "skin", json_integer(instance->skin));
    if (mesh->target_count > 0)
        lp_edit_set(
            asset, node, "weights",
            lp_json_floats(pack->skeleton->morph_rest + instance->first_morph, mesh->target_count));
}

void lp_pack_import_model(lope_asset *asset, const lope_pack *pack, bool *has_mesh)
{
    for (int32_t i = 0; i < pack_count(pack, PACK_IMAGE); i++)
        add_image(asset, &pack->shelves[PACK_IMAGE].items[i]);
    for (int32_t i = 0; i < pack_count(pack, LOPE_PACK_MATERIAL); i++)
        add_material(asset, pack, &pack->shelves[LOPE_PACK_MATERIAL].items[i]);
    for (int32_t i = 0; i < pack_count(pack, PACK_SKIN); i++)
        add_skin(asset, &pack->shelves[PACK_SKIN].items[i]);
    for (int32_t i = 0; i < pack_count(pack, PACK_MESH); i++)
        add_mesh(asset, &pack->shelves[PACK_MESH].items[i]);
    for (int32_t i = 0; i < pack_count(pack, PACK_INSTANCE); i++) {
        const lp_pack_instance *const instance = lp_pack_thing(pack, PACK_INSTANCE, i);
        add_instance(asset, pack, instance);
        has_mesh[instance->node] = true;
    }
}
