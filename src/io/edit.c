/* The small edits that the others are made of. */
#include "io/edit.h"

#include "base/matrix.h"
#include "io/files.h"
#include "io/gltf/accessor.h"
#include "io/gltf/storage.h"
#include "io/json_cost.h"

/* While another format is being turned into glTF, the document counts against the limits. */
static void claim(lope_asset *asset, const json_t *value)
{
    if (asset->arena.meter && !meter_take(asset->arena.meter, lp_json_value_cost(value)))
        asset->arena.failed = true;
}

void lp_edit_set(lope_asset *asset, json_t *object, const char *key, json_t *value)
{
    claim(asset, value);
    if (json_object_set_new(object, key, value) != 0)
        asset->arena.failed = true;
}

int32_t lp_edit_append(lope_asset *asset, json_t *object, const char *key, json_t *value)
{
    if (!json_is_array(json_object_get(object, key)))
        lp_edit_set(asset, object, key, json_array());
    json_t *const list = json_object_get(object, key);
    claim(asset, value);
    if (json_array_append_new(list, value) != 0)
        asset->arena.failed = true;
    return asset->arena.failed ? LOPE_NONE : (int32_t)json_array_size(list) - 1;
}

json_t *lp_edit_named_object(const char *name)
{
    return name ? json_pack("{ss}", "name", name) : json_object();
}

void lp_edit_hang_node(lope_asset *asset, int32_t node, int32_t parent)
{
    const json_t *const root = asset->document.json;
    const bool top = parent == LOPE_NONE;
    const size_t index =
        top ? (size_t)json_number_value(json_object_get(root, "scene")) : (size_t)parent;
    json_t *const owner = json_array_get(json_object_get(root, top ? "scenes" : "nodes"), index);
    if (owner)
        lp_edit_append(asset, owner, top ? "nodes" : "children", json_integer(node));
}

void lp_edit_join_roots(lope_asset *asset, const char *name)
{
    json_t *const document = asset->document.json;
    json_t *const scene = json_array_get(json_object_get(document, "scenes"), 0);
    const int32_t top = lp_edit_append(
        asset, document, "nodes",
        json_pack("{ss sO}", "name", name, "children", json_object_get(scene, "nodes")));
    lp_edit_set(asset, scene, "nodes", json_pack("[i]", top));
}

static void set_unless_default(lope_asset *asset, json_t *node, const char *key,
                               const float *values, const float *defaults, int32_t count)
{
    bool differs = false;
    for (int32_t i = 0; i < count; i++)
        differs = differs || values[i] != defaults[i];
    if (differs)
        lp_edit_set(asset, node, key, lp_json_floats(values, count));
    else
        json_object_del(node, key);
}

void lp_edit_set_transform(lope_asset *asset, int32_t node, const lope_transform *transform)
{
    json_t *const json =
        json_array_get(json_object_get(asset->document.json, "nodes"), (size_t)node);
    const vec3 t = transform->translation, s = transform->scale;
    const quat r = transform->rotation;
    json_object_del(json, "matrix");
    set_unless_default(asset, json, "translation", (float[]){t.x, t.y, t.z}, (float[]){0, 0, 0}, 3);
    set_unless_default(asset, json, "rotation", (float[]){r.x, r.y, r.z, r.w},
                       (float[]){0, 0, 0, 1}, 4);
    set_unless_default(asset, json, "scale", (float[]){s.x, s.y, s.z}, (float[]){1, 1, 1}, 3);
}

int32_t lp_edit_add_accessor(lope_asset *asset, const void *elements, int32_t count, int32_t width,
                             lp_component component, lp_view_target target)
{
    const size_t size = (size_t)width * lp_component_size(component);
    /* Each vertex must start on a multiple of four bytes. */
    const size_t stride = target == TARGET_VERTICES ? (size + 3) & ~(size_t)3 : size;
    uint8_t *const data = lp_arena_array(&asset->arena, count, stride);
    if (!data)
        return LOPE_NONE;
    for (size_t i = 0; i < (size_t)count; i++)
        memcpy(data + i * stride, (const uint8_t *)elements + i * size, size);
    const int32_t view = lp_storage_add_view(asset, (lp_bytes){data, (size_t)count * stride},
                                             target, stride == size ? 0 : stride);
    const int32_t index = lp_storage_add_accessor(asset, view, 0, count, width, component);
    /* A fault in the elements is for lp_asset_decode to report. */
    if (component == COMPONENT_FLOAT)
        lp_accessor_bound(&(lp_reader){asset, NULL, LOPE_OK}, index);
    return asset->arena.failed ? LOPE_NONE : index;
}
