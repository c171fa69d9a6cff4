/* SkinnedMeshRenderer and MeshRenderer: a mesh with materials, on a node. */
#include <string.h>

#include "base/vector.h"
#include "io/edit.h"
#include "io/unity/mesh.h"

/* glTF ties materials and skinning to the mesh, so one Mesh may become several. */
typedef struct lp_unity_use {
    bool skinned;
    int32_t first, count; /* Submeshes. */
    const int32_t *materials;
    int32_t index; /* In the document, or LOPE_NONE if it is empty. */
    struct lp_unity_use *next;
} lp_unity_use;

static void name_targets(lope_asset *asset, json_t *json, const lp_unity_mesh *mesh)
{
    json_t *const extras = json_object(), *const frames = json_object();
    for (int32_t i = 0; i < mesh->frame_count; i++)
        lp_edit_append(asset, extras, "targetNames", json_string(mesh->frames[i].name));
    lp_edit_set(asset, json, "extras", extras);
    for (int32_t i = 0; i < mesh->shape_count; i++) {
        const lp_unity_shape *const shape = &mesh->shapes[i];
        if (shape->frame_count > 1 || shape->full_weights[0] != 100)
            lp_edit_set(asset, frames, shape->name,
                        lp_json_floats(shape->full_weights, shape->frame_count));
    }
    if (json_object_size(frames))
        lp_unity_set_extra(asset, json, "frames", json_incref(frames));
    json_decref(frames);
}

/* A mesh that differs from an earlier use only in its materials shares that one's accessors. */
static json_t *primitive_for(lp_unity_import *import, const lp_unity_mesh *mesh, int32_t submesh,
                             bool skinned)
{
    json_t *const made = import->store->primitives;
    const char *const key =
        lp_arena_format(import->scratch, "%p %d %d", (const void *)mesh, submesh, skinned);
    if (!json_object_get(made, key)) {
        json_t *const primitive = lp_unity_primitive(import, mesh, submesh, skinned);
        if (!primitive)
            return NULL;
        lp_edit_set(import->asset, made, key, primitive);
    }
    json_t *const copy = json_deep_copy(json_object_get(made, key));
    import->scratch->failed |= !copy;
    return copy;
}

static int32_t write_mesh(lp_unity_import *import, const lp_unity_mesh *mesh,
                          const lp_unity_use *use)
{
    lope_asset *const asset = import->asset;
    json_t *const json = lp_edit_named_object(mesh->name);
    for (int32_t i = 0; i < use->count; i++) {
        json_t *const primitive = primitive_for(import, mesh, use->first + i, use->skinned);
        if (!primitive)
            continue;
        if (use->materials[i] != LOPE_NONE)
            lp_edit_set(asset, primitive, "material", json_integer(use->materials[i]));
        lp_edit_append(asset, json, "primitives", primitive);
    }
    if (json && !json_object_get(json, "primitives")) {
        json_decref(json);
        return LOPE_NONE;
    }
    if (mesh->frame_count)
        name_targets(asset, json, mesh);
    return lp_edit_append(asset, asset->document.json, "meshes", json);
}

static int32_t share_mesh(lp_unity_import *import, lp_unity_mesh *mesh, lp_unity_use wanted,
                          lp_unity_value listed)
{
    int32_t *const materials = LP_UNITY_NEW(import->store, int32_t, wanted.count);
    lp_unity_use *const use = LP_UNITY_NEW(import->store, lp_unity_use, 1);
    if (!materials || !use)
        return LOPE_NONE;
    if (wanted.count > 0 && lp_unity_count(listed) > wanted.count)
        lp_warn(&import->asset->warner, "materials-dropped",
                "%s: it has %d materials for %d submeshes, and the last are left out",
                lp_unity_describe(listed.object), lp_unity_count(listed), wanted.count);
    /* glTF does not allow a texture on a mesh that has no coordinates for it. */
    for (int32_t i = 0; i < wanted.count; i++)
        materials[i] = lp_unity_add_material(import, lp_unity_item(listed, i),
                                             mesh->channels[CHANNEL_UV].values);
    for (const lp_unity_use *old = mesh->uses; old; old = old->next)
        if (old->skinned == wanted.skinned && old->first == wanted.first &&
            old->count == wanted.count &&
            memcmp(old->materials, materials, (size_t)wanted.count * sizeof *materials) == 0)
            return old->index;
    *use = wanted;
    use->materials = materials;
    use->index = write_mesh(import, mesh, use);
    use->next = mesh->uses;
    mesh->uses = use;
    return use->index;
}

static void set_shapes(lp_unity_import *import, int32_t node, const lp_unity_object *renderer,
                       const lp_unity_mesh *mesh)
{
    const lp_unity_value listed = LP_UNITY_FIELD(renderer, "m_BlendShapeWeights");
    float *const weights = LP_UNITY_NEW(import->store, float, mesh->frame_count);
    if (!weights || mesh->frame_count == 0)
        return;
    for (int32_t i = 0; i < mesh->shape_count; i++)
        lp_unity_shape_weights(&mesh->shapes[i],
                               clampf(lp_unity_finite(lp_unity_item(listed, i), 0), -1e9f, 1e9f),
                               weights);
    lp_unity_node *const about = &import->nodes[node];
    about->shapes = mesh->shapes;
    about->shape_count = mesh->shape_count;
    about->target_count = mesh->frame_count;
    about->target_weights = weights;
    lp_edit_set(import->asset, lp_unity_node_json(import, node), "weights",
                lp_json_floats(weights, mesh->frame_count));
}

static void keep_settings(lp_unity_import *import, int32_t node, const lp_unity_object *renderer)
{
    json_t *const json = lp_unity_node_json(import, node);
    if (!lp_unity_integer(LP_UNITY_FIELD(renderer, "m_Enabled"), 1))
        lp_unity_set_extra(import->asset, json, "enabled", json_false());
    const int32_t root_bone =
        lp_unity_node_of(lp_unity_peek(LP_UNITY_FIELD(renderer, "m_RootBone")));
    if (root_bone != LOPE_NONE)
        lp_unity_set_extra(import->asset, json, "root_bone",
                           json_string(import->nodes[root_bone].name));
    const vec3 c = mirror_vector(
        import->mirror, lp_unity_vec3(LP_UNITY_FIELD(renderer, "m_AABB.m_Center"), v3(0, 0, 0)));
    const vec3 e = lp_unity_vec3(LP_UNITY_FIELD(renderer, "m_AABB.m_Extent"), v3(0, 0, 0));
    if (!v3_is_zero(e))
        lp_unity_set_extra(import->asset, json, "bounds",
                           json_pack("{so so}", "center",
                                     lp_json_floats((float[]){c.x, c.y, c.z}, 3), "extent",
                                     lp_json_floats((float[]){e.x, e.y, e.z}, 3)));
}

/* A built scene merges static meshes into one, in world space, and gives each renderer a range. */
static int32_t take_batch(lp_unity_import *import, int32_t node, const lp_unity_object *renderer,
                          lp_unity_use *use)
{
    const lp_unity_value batch = LP_UNITY_FIELD(renderer, "m_StaticBatchInfo");
    const int64_t first = lp_unity_integer(lp_unity_get(batch, "firstSubMesh"), 0);
    const int64_t count = lp_unity_integer(lp_unity_get(batch, "subMeshCount"), 0);
    if (count == 0)
        return node;
    if (first < 0 || count < 0 || first > use->count || count > use->count - first) {
        LP_UNITY_FAULT(batch, "it reaches past the mesh's %d submeshes", use->count);
        return LOPE_NONE;
    }
    use->first = (int32_t)first;
    use->count = (int32_t)count;
    return lp_unity_add_node(
        import, import->nodes[node].name,
        lp_unity_node_of(lp_unity_peek(LP_UNITY_FIELD(renderer, "m_StaticBatchRoot"))), NULL);
}

/* `renderer` may be NULL. */
static void attach(lp_unity_import *import, int32_t node, const lp_unity_object *renderer,
                   lp_unity_mesh *mesh)
{
    lp_unity_use use = {.skinned = mesh->bone_count > 0 &&
                                   (!renderer || renderer->class_id == UNITY_SKINNED_RENDERER),
                        .count = mesh->submesh_count};
    node = take_batch(import, node, renderer, &use);
    const int32_t index =
        node == LOPE_NONE ? LOPE_NONE
                          : share_mesh(import, mesh, use, LP_UNITY_FIELD(renderer, "m_Materials"));
    if (index == LOPE_NONE)
        return;
    lp_edit_set(import->asset, lp_unity_node_json(import, node), "mesh", json_integer(index));
    set_shapes(import, node, renderer, mesh);
    keep_settings(import, node, renderer);
    if (use.skinned)
        lp_unity_add_skin(import, node, renderer, mesh);
}

static int64_t layer_of(const lp_unity_object *component)
{
    return lp_unity_integer(
        LP_UNITY_FIELD(lp_unity_peek(LP_UNITY_FIELD(component, "m_GameObject")), "m_Layer"), 0);
}

/* Primitives also serve as hit boxes and map dots, which the game's camera does not draw and which
 * would hide the model. */
static bool is_marker(const lp_unity_import *import, int32_t node, const lp_unity_object *renderer)
{
    const lp_unity_node *const top = &import->nodes[lp_unity_top_of(import, node)];
    const int64_t layer = layer_of(renderer);
    return !lp_unity_integer(LP_UNITY_FIELD(renderer, "m_Enabled"), 1) ||
           (layer != 0 && top->component_count > 0 && layer != layer_of(top->components[0]));
}

static lp_unity_mesh *find_mesh(lp_unity_import *import, int32_t node,
                                const lp_unity_object *renderer, lp_unity_value reference)
{
    lp_unity_mesh *const primitive = lp_unity_built_in_mesh(reference);
    if (!primitive) {
        const lp_unity_object *const object = lp_unity_follow(reference, UNITY_MESH);
        return object ? lp_unity_read_mesh(object) : NULL;
    }
    if (!is_marker(import, node, renderer))
        return primitive;
    const char *const name = lp_unity_describe(renderer);
    if (lp_unity_is_news(import->store, name))
        lp_warn(&import->asset->warner, "built-in-resource",
                "%s: its built-in %s is left out as a marker, being off or on a layer of its own",
                name, primitive->name);
    return NULL;
}

void lp_unity_add_renderer(lp_unity_import *import, int32_t node)
{
    const lp_unity_node *const about = &import->nodes[node];
    const lp_unity_object *const skinned = lp_unity_component(about, UNITY_SKINNED_RENDERER);
    const lp_unity_object *const renderer =
        skinned ? skinned : lp_unity_component(about, UNITY_MESH_RENDERER);
    if (!renderer)
        return;
    const lp_unity_object *const holder =
        skinned ? skinned : lp_unity_component(about, UNITY_MESH_FILTER);
    lp_unity_mesh *const mesh = find_mesh(import, node, renderer, LP_UNITY_FIELD(holder, "m_Mesh"));
    if (mesh)
        attach(import, node, renderer, mesh);
}

void lp_unity_add_loose_mesh(lp_unity_import *import, const lp_unity_object *object)
{
    lp_unity_mesh *const mesh = record_of(object)->converted ? NULL : lp_unity_read_mesh(object);
    const int32_t node =
        mesh ? lp_unity_add_node(import, lp_unity_name(object), LOPE_NONE, NULL) : LOPE_NONE;
    if (node != LOPE_NONE)
        attach(import, node, NULL, mesh);
}
