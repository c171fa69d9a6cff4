/* The model's hierarchy and renderers, as a prefab in Unity's space. */
#include "anim/joints.h"
#include "io/edit.h"
#include "io/text.h"
#include "io/unity/fbx/fbx.h"
#include "io/unity/model.h"

/* Per node, and last for a root that is none. */
typedef struct part {
    int64_t game_object, transform, renderer, filter;
    int32_t parent, first_child, next_sibling;
    const lp_surface *surface; /* The first of its mesh, or NULL. */
    bool deforms;
} part;

typedef struct writer {
    lp_unity_fbx *fbx;
    const lope_asset *model;
    lp_yaml yaml;
    part *parts;
    int32_t count, top;
    int64_t *meshes; /* Per mesh of the model, its id once it is written. */
    const lp_unity_reference *materials;
} writer;

/* A lone top node is the root itself, unless it is a bone. */
static int32_t choose_root(const lp_unity_fbx *fbx)
{
    const json_t *const tops = json_object_get(document_item(fbx->model, "scenes", 0), "nodes");
    return json_array_size(tops) != 1 || fbx->facts.begins_with_bone ||
                   lp_unity_integer(lp_unity_fbx_setting(fbx, "preserveHierarchy"), 0)
               ? LOPE_NONE
               : 0;
}

/* Twins among siblings are numbered from 1. Parents come first. */
static void name_part(const writer *w, int32_t node, json_t *taken)
{
    lp_unity_fbx *const fbx = w->fbx;
    lp_arena *const arena = &fbx->store->arena;
    const char *const above = fbx->paths[w->parts[node].parent];
    const char *name = name_or(document_item(w->model, "nodes", node), "");
    const char *path = lp_path_join(arena, above, *name ? name : "_");
    const json_int_t twins = json_integer_value(json_object_get(taken, path));
    lp_edit_set(fbx->store->asset, taken, path, json_integer(twins + 1));
    if (twins > 0) {
        name = lp_arena_format(arena, "%s %lld", name, (long long)twins);
        path = lp_arena_format(arena, "%s %lld", path, (long long)twins);
    }
    fbx->names[node] = name;
    fbx->paths[node] = path;
}

static void link_parts(const writer *w)
{
    lp_unity_fbx *const fbx = w->fbx;
    for (int32_t i = 0; i <= w->count; i++)
        w->parts[i].parent = w->parts[i].first_child = w->parts[i].next_sibling = LOPE_NONE;
    for (int32_t i = w->count - 1; i >= 0 && i != w->top; i--) {
        const int32_t parent = w->model->skeleton->parents[i];
        w->parts[i].parent = parent == LOPE_NONE ? w->top : parent;
        w->parts[i].next_sibling = w->parts[w->parts[i].parent].first_child;
        w->parts[w->parts[i].parent].first_child = i;
    }
    for (int32_t i = w->model->surface_count - 1; i >= 0; i--) {
        const lp_surface *const surface = &w->model->surfaces[i];
        w->parts[surface->exposed.node].surface = surface;
        w->parts[surface->exposed.node].deforms =
            surface->skin != LOPE_NONE || surface->exposed.morph_count > 0;
    }
    lp_arena *const arena = &fbx->store->arena;
    fbx->names[w->top] = lp_text_clean(arena, lp_path_stem(arena, fbx->place->source.path));
    fbx->paths[w->top] = "";
    json_t *const taken = json_object();
    for (int32_t i = 0; i < w->count; i++)
        if (i != w->top)
            name_part(w, i, taken);
    json_decref(taken);
}

static void give_ids(const writer *w, int32_t node)
{
    part *const p = &w->parts[node];
    p->game_object = lp_unity_fbx_node_id(w->fbx, UNITY_GAME_OBJECT, "GameObject", node);
    p->transform = lp_unity_fbx_node_id(w->fbx, UNITY_TRANSFORM, "Transform", node);
    if (p->deforms) {
        p->renderer =
            lp_unity_fbx_node_id(w->fbx, UNITY_SKINNED_RENDERER, "SkinnedMeshRenderer", node);
    } else if (p->surface) {
        p->filter = lp_unity_fbx_node_id(w->fbx, UNITY_MESH_FILTER, "MeshFilter", node);
        p->renderer = lp_unity_fbx_node_id(w->fbx, UNITY_MESH_RENDERER, "MeshRenderer", node);
    }
}

static void write_game_object(writer *w, int32_t node, int64_t player)
{
    const part *const p = &w->parts[node];
    const int64_t components[] = {p->transform, p->filter, p->renderer, player};
    lp_yaml_object(&w->yaml, UNITY_GAME_OBJECT, p->game_object, "GameObject");
    lp_yaml_text(&w->yaml, "m_Name", w->fbx->names[node]);
    lp_yaml_list(&w->yaml, "m_Component");
    for (int32_t i = 0; i < LP_COUNT(components); i++) {
        if (components[i] == 0)
            continue;
        lp_yaml_map(&w->yaml, NULL);
        lp_yaml_local(&w->yaml, "component", components[i]);
        lp_yaml_end(&w->yaml);
    }
}

static void begin_component(writer *w, int32_t node, int32_t class_id, int64_t id, const char *type)
{
    lp_yaml_object(&w->yaml, class_id, id, type);
    lp_yaml_local(&w->yaml, "m_GameObject", w->parts[node].game_object);
}

static void write_transform(writer *w, int32_t node)
{
    const part *const p = &w->parts[node];
    const lope_transform rest = mirror_transform(
        LOPE_MIRROR_X, node < w->count ? block_get_transform(w->model->skeleton->rest, node)
                                       : transform_identity());
    const quat q = rest.rotation;
    begin_component(w, node, UNITY_TRANSFORM, p->transform, "Transform");
    lp_unity_write_vec3(&w->yaml, "m_LocalPosition", v3_scale(rest.translation, w->fbx->scale));
    lp_yaml_vector(&w->yaml, "m_LocalRotation", "xyzw", (float[]){q.x, q.y, q.z, q.w});
    lp_unity_write_vec3(&w->yaml, "m_LocalScale", rest.scale);
    lp_yaml_local(&w->yaml, "m_Father", node == w->top ? 0 : w->parts[p->parent].transform);
    lp_yaml_list(&w->yaml, "m_Children");
    for (int32_t i = p->first_child; i != LOPE_NONE; i = w->parts[i].next_sibling)
        lp_yaml_local(&w->yaml, NULL, w->parts[i].transform);
}

static int64_t write_mesh(writer *w, int32_t node, int32_t mesh)
{
    if (w->meshes[mesh] != 0)
        return w->meshes[mesh];
    const char *const name = name_or(document_item(w->model, "meshes", mesh), "");
    w->meshes[mesh] = lp_unity_fbx_id(w->fbx, UNITY_MESH, "Mesh", name, name);
    lp_yaml_object(&w->yaml, UNITY_MESH, w->meshes[mesh], "Mesh");
    lp_yaml_text(&w->yaml, "m_Name", name);
    lp_yaml_integer(&w->yaml, "surface", w->parts[node].surface - w->model->surfaces);
    return w->meshes[mesh];
}

static void write_bones(writer *w, const lp_asset_skin *skin)
{
    const int32_t *const order = lp_unity_fbx_bone_order(w->fbx, skin);
    lp_yaml_list(&w->yaml, "m_Bones");
    for (int32_t i = 0; order && i < skin->joint_count; i++)
        lp_yaml_local(&w->yaml, NULL, w->parts[skin->joints[order[i]]].transform);
    lp_yaml_end(&w->yaml);
}

static void write_shape_weights(writer *w, int32_t node, int32_t mesh)
{
    const json_t *const listed =
        json_object_get(document_item(w->model, "meshes", mesh), "weights");
    const int32_t target_count = w->model->meshes[mesh].target_count;
    const bool kept =
        lp_unity_integer(lp_unity_fbx_setting(w->fbx, "importBlendShapeDeformPercent"), 0);
    float *const weights = LP_UNITY_NEW(w->fbx->store, float, target_count);
    for (int32_t i = 0; weights && kept && i < target_count; i++)
        weights[i] = (float)json_number_value(json_array_get(listed, (size_t)i));
    int32_t count;
    const lp_unity_shape *const shapes = lp_unity_fbx_shapes(w->fbx, node, &count);
    lp_yaml_list(&w->yaml, "m_BlendShapeWeights");
    for (int32_t i = 0; weights && i < count; i++)
        lp_yaml_float(&w->yaml, NULL, lp_unity_fbx_shape_weight(&shapes[i], weights));
    lp_yaml_end(&w->yaml);
}

static void write_renderer(writer *w, int32_t node)
{
    const part *const p = &w->parts[node];
    const int32_t mesh = index_member(document_item(w->model, "nodes", node), "mesh");
    const int64_t id = write_mesh(w, node, mesh);
    if (p->deforms) {
        begin_component(w, node, UNITY_SKINNED_RENDERER, p->renderer, "SkinnedMeshRenderer");
        lp_yaml_local(&w->yaml, "m_Mesh", id);
        write_shape_weights(w, node, mesh);
    } else {
        begin_component(w, node, UNITY_MESH_FILTER, p->filter, "MeshFilter");
        lp_yaml_local(&w->yaml, "m_Mesh", id);
        begin_component(w, node, UNITY_MESH_RENDERER, p->renderer, "MeshRenderer");
    }
    if (p->surface->skin != LOPE_NONE)
        write_bones(w, &w->model->skins[p->surface->skin]);
    lp_yaml_list(&w->yaml, "m_Materials");
    for (int32_t i = 0; i < w->model->meshes[mesh].primitive_count; i++) {
        const int32_t material = w->model->meshes[mesh].primitives[i].material;
        lp_yaml_reference(&w->yaml, NULL,
                          material == LOPE_NONE ? (lp_unity_reference){0} : w->materials[material]);
    }
}

/* The root's Animator or Animation, and the clips. Gives the former's id, or 0. */
static int64_t write_player(writer *w)
{
    int32_t count;
    const int64_t *const clips = lp_unity_fbx_write_clips(w->fbx, &w->yaml, &count);
    const int64_t type =
        lp_unity_integer(lp_unity_fbx_setting(w->fbx, "animationType"), ANIMATION_GENERIC);
    const bool legacy = type == ANIMATION_LEGACY;
    if (type == 0 || (!legacy && !lp_unity_integer(lp_unity_fbx_setting(w->fbx, "avatarSetup"), 1)))
        return 0;
    const int32_t class_id = legacy ? UNITY_ANIMATION : UNITY_ANIMATOR;
    const char *const name = legacy ? "Animation" : "Animator";
    const int64_t id = lp_unity_fbx_node_id(w->fbx, class_id, name, w->top);
    begin_component(w, w->top, class_id, id, name);
    if (!legacy)
        return id;
    lp_yaml_lines(&w->yaml, "m_Enabled: 1\nm_PlayAutomatically: 1\n");
    lp_yaml_local(&w->yaml, "m_Animation", count > 0 ? clips[0] : 0);
    lp_yaml_list(&w->yaml, "m_Animations");
    for (int32_t i = 0; i < count; i++)
        lp_yaml_local(&w->yaml, NULL, clips[i]);
    return id;
}

lp_bytes lp_unity_fbx_write_prefab(lp_unity_fbx *fbx)
{
    lp_unity_store *const store = fbx->store;
    writer w = {.fbx = fbx,
                .model = fbx->model,
                .yaml = {.arena = &store->arena},
                .count = fbx->model->skeleton->joint_count};
    fbx->root = choose_root(fbx);
    w.top = fbx->root == LOPE_NONE ? w.count : fbx->root;
    w.parts = LP_UNITY_NEW(store, part, w.count + 1);
    w.meshes = LP_UNITY_NEW(store, int64_t, fbx->model->mesh_count);
    fbx->names = LP_UNITY_NEW(store, const char *, w.count + 1);
    fbx->paths = LP_UNITY_NEW(store, const char *, w.count + 1);
    w.materials = lp_unity_fbx_write_materials(fbx, &w.yaml);
    if (!w.parts || !w.meshes || !fbx->names || !fbx->paths || !w.materials)
        return (lp_bytes){NULL, 0};
    link_parts(&w);
    const int32_t end = w.count + (fbx->root == LOPE_NONE);
    for (int32_t i = 0; i < end; i++)
        give_ids(&w, i);
    const int64_t player = write_player(&w);
    for (int32_t i = 0; i < end && lp_unity_ok(store); i++) {
        write_game_object(&w, i, i == w.top ? player : 0);
        write_transform(&w, i);
        if (w.parts[i].surface)
            write_renderer(&w, i);
    }
    return lp_yaml_finish(&w.yaml);
}
