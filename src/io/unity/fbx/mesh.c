/* One of the model's meshes in Unity's space, with a submesh for each primitive. */
#include <stdlib.h>
#include <string.h>

#include "io/gltf/accessor.h"
#include "io/unity/fbx/fbx.h"
#include "io/unity/model.h"

typedef struct gatherer {
    const lp_unity_fbx *fbx;
    lp_unity_mesh *mesh;
    lp_reader reader;
    int32_t index; /* Of the model's mesh. */
    const lp_asset_mesh *source;
    const int32_t *bones; /* Per slot of the skin, Unity's number. */
} gatherer;

static int32_t mesh_at(const lp_unity_fbx *fbx, int32_t node)
{
    return index_member(document_item(fbx->model, "nodes", node), "mesh");
}

static const char *target_name(const json_t *mesh, int32_t target)
{
    const json_t *const names = json_object_get(json_object_get(mesh, "extras"), "targetNames");
    const char *const name = json_string_value(json_array_get(names, (size_t)target));
    return name ? name : "";
}

/* A shape is named by its last target, so they are found from the end. */
lp_unity_shape *lp_unity_fbx_shapes(const lp_unity_fbx *fbx, int32_t node, int32_t *count)
{
    const json_t *const mesh = document_item(fbx->model, "meshes", mesh_at(fbx, node));
    const int32_t targets = fbx->model->meshes[mesh_at(fbx, node)].target_count;
    lp_unity_shape *const shapes = LP_UNITY_NEW(fbx->store, lp_unity_shape, targets);
    float *const full = LP_UNITY_NEW(fbx->store, float, targets);
    *count = 0;
    if (!shapes || !full || !lp_unity_integer(lp_unity_fbx_setting(fbx, "importBlendShapes"), 1))
        return NULL;
    for (int32_t end = targets; end > 0;) {
        const char *const name = target_name(mesh, end - 1);
        const json_t *const listed = json_object_get(lp_unity_extra(mesh, "frames"), name);
        const int32_t frames = mini(maxi((int32_t)json_array_size(listed), 1), end);
        end -= frames;
        for (int32_t i = 0; i < frames; i++)
            full[end + i] =
                listed ? (float)json_number_value(json_array_get(listed, (size_t)i)) : 100;
        shapes[targets - ++*count] =
            (lp_unity_shape){name, lp_unity_hash(0, name), end, frames, full + end};
    }
    return shapes + targets - *count;
}

float lp_unity_fbx_shape_weight(const lp_unity_shape *shape, const float *weights)
{
    float sum = 0;
    for (int32_t i = 0; i < shape->frame_count; i++)
        sum += weights[shape->first_target + i] * shape->full_weights[i];
    return sum;
}

static int compare_keys(const void *a, const void *b)
{
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

const int32_t *lp_unity_fbx_bone_order(const lp_unity_fbx *fbx, const lp_asset_skin *skin)
{
    const int32_t count = skin->joint_count;
    int64_t *const keys = LP_UNITY_NEW(fbx->store, int64_t, count);
    int32_t *const order = LP_UNITY_NEW(fbx->store, int32_t, count);
    if (!keys || !order)
        return NULL;
    for (int32_t i = 0; i < count; i++)
        keys[i] = (int64_t)skin->joints[i] * count + i;
    qsort(keys, (size_t)count, sizeof *keys, compare_keys);
    for (int32_t i = 0; i < count; i++)
        order[i] = (int32_t)(keys[i] % count);
    return order;
}

static void take_skin(gatherer *g, const lp_asset_skin *skin)
{
    lp_unity_store *const store = g->fbx->store;
    const int32_t *const order = lp_unity_fbx_bone_order(g->fbx, skin);
    int32_t *const numbers = LP_UNITY_NEW(store, int32_t, skin->joint_count);
    lp_unity_bone *const bones = LP_UNITY_NEW(store, lp_unity_bone, skin->joint_count);
    if (!order || !numbers || !bones)
        return;
    for (int32_t i = 0; i < skin->joint_count; i++) {
        numbers[order[i]] = i;
        bones[i] = (lp_unity_bone){g->fbx->names[skin->joints[order[i]]],
                                   mirror_matrix(LOPE_MIRROR_X, skin->inverse_binds[order[i]])};
        for (int32_t row = 0; row < 3; row++)
            bones[i].bind.rows[row][3] *= g->fbx->scale;
    }
    g->bones = numbers;
    g->mesh->bones = bones;
    g->mesh->bone_count = skin->joint_count;
    int32_t width = 0;
    for (int32_t i = 0; i < g->source->primitive_count; i++)
        width = maxi(width, g->source->primitives[i].influence_count);
    lp_unity_add_channel(g->mesh, CHANNEL_WEIGHTS, width);
    lp_unity_add_channel(g->mesh, CHANNEL_BONES, width);
}

static void take_influences(const gatherer *g, const lp_primitive *primitive, int64_t first)
{
    const lp_unity_attribute weights = g->mesh->channels[CHANNEL_WEIGHTS],
                             bones = g->mesh->channels[CHANNEL_BONES];
    const int32_t width = primitive->influence_count;
    for (int64_t i = 0;
         weights.values && bones.values && i < (int64_t)primitive->vertex_count * width; i++) {
        const int64_t at = (first + i / width) * weights.width + i % width;
        weights.values[at] = primitive->weights[i];
        bones.values[at] = primitive->weights[i] > 0 ? (float)g->bones[primitive->slots[i]] : 0;
    }
}

static float to_unity(const gatherer *g, int32_t channel, int32_t component, float value)
{
    if (channel >= CHANNEL_UV)
        return component == 1 ? 1 - value : value;
    if (channel == CHANNEL_COLOUR)
        return value;
    return (component % 3 == 0 ? -value : value) *
           (channel == CHANNEL_POSITION ? g->fbx->scale : 1);
}

static void take_attributes(gatherer *g, int32_t primitive, int64_t first)
{
    static const char *const names[] = {"POSITION", "NORMAL", "TANGENT", "COLOR_0"};
    const lp_field list =
        lp_field_get(lp_field_entry(&g->reader, "meshes", g->index), "primitives");
    const lp_field attributes = lp_field_get(lp_field_item(list, primitive), "attributes");
    for (int32_t channel = 0; channel < CHANNEL_WEIGHTS; channel++) {
        const lp_field field = lp_field_get(
            attributes, channel < CHANNEL_UV ? names[channel]
                                             : lp_arena_format(&g->fbx->store->arena, "TEXCOORD_%d",
                                                               channel - CHANNEL_UV));
        if (!field.json)
            continue;
        const lp_accessor accessor = lp_accessor_follow(field, 0);
        const float *const values = lp_accessor_floats(&g->reader, &accessor);
        const lp_unity_attribute *const to = &g->mesh->channels[channel];
        if (!values || (!to->values &&
                        !lp_unity_add_channel(g->mesh, (lp_unity_channel)channel, accessor.width)))
            return;
        for (int64_t i = 0; i < (int64_t)accessor.count * to->width; i++)
            to->values[first * to->width + i] =
                to_unity(g, channel, (int32_t)(i % to->width), values[i]);
    }
}

static lp_unity_submesh take_triangles(const gatherer *g, const lp_primitive *primitive,
                                       int32_t first)
{
    static const int32_t reversed[] = {0, 1, -1};
    const int32_t count = 3 * primitive->triangle_count;
    uint32_t *const indices = LP_UNITY_NEW(g->fbx->store, uint32_t, count);
    for (int32_t i = 0; indices && i < count; i++)
        indices[i] = (uint32_t)first + primitive->triangles[i + reversed[i % 3]];
    return (lp_unity_submesh){indices, indices ? count : 0, TOPOLOGY_TRIANGLES};
}

/* NULL if no primitive has them. */
static const lope_vec3 *take_deltas(const gatherer *g, int32_t target, bool normals)
{
    vec3 *deltas = NULL;
    int32_t first = 0;
    for (const lp_primitive *p = g->source->primitives;
         p < g->source->primitives + g->source->primitive_count; first += p++->vertex_count) {
        const vec3 *const own = normals ? p->targets[target].normals : p->targets[target].positions;
        if (own && !deltas)
            deltas = LP_UNITY_NEW(g->fbx->store, vec3, g->mesh->vertex_count);
        for (int32_t i = 0; own && deltas && i < p->vertex_count; i++)
            deltas[first + i] =
                v3_scale(mirror_vector(LOPE_MIRROR_X, own[i]), normals ? 1 : g->fbx->scale);
    }
    return deltas;
}

static void take_shapes(const gatherer *g, int32_t node)
{
    lp_unity_mesh *const mesh = g->mesh;
    mesh->shapes = lp_unity_fbx_shapes(g->fbx, node, &mesh->shape_count);
    mesh->frames = LP_UNITY_NEW(g->fbx->store, lp_unity_frame, g->source->target_count);
    for (int32_t i = 0; mesh->shapes && mesh->frames && i < g->source->target_count; i++) {
        const vec3 *const normals = take_deltas(g, i, true);
        mesh->frames[mesh->frame_count++] = (lp_unity_frame){
            .name = target_name(document_item(g->fbx->model, "meshes", g->index), i),
            .has_normals = normals != NULL,
            .deltas = {take_deltas(g, i, false), normals}};
    }
}

void lp_unity_fbx_read_mesh(lp_unity_mesh *mesh)
{
    const lp_unity_fbx *const fbx = mesh->object->file->fbx;
    const lp_surface *const surface =
        &fbx->model->surfaces[lp_unity_integer(LP_UNITY_FIELD(mesh->object, "surface"), 0)];
    gatherer g = {.fbx = fbx,
                  .mesh = mesh,
                  .reader = {fbx->model, fbx->store->error, LOPE_OK},
                  .index = mesh_at(fbx, surface->exposed.node)};
    g.source = &fbx->model->meshes[g.index];
    for (int32_t i = 0; i < g.source->primitive_count; i++)
        mesh->vertex_count += g.source->primitives[i].vertex_count;
    if (surface->skin != LOPE_NONE)
        take_skin(&g, &fbx->model->skins[surface->skin]);
    mesh->submeshes = LP_UNITY_NEW(fbx->store, lp_unity_submesh, g.source->primitive_count);
    for (int32_t i = 0, first = 0; mesh->submeshes && i < g.source->primitive_count; i++) {
        const lp_primitive *const primitive = &g.source->primitives[i];
        take_attributes(&g, i, first);
        take_influences(&g, primitive, first);
        mesh->submeshes[mesh->submesh_count++] = take_triangles(&g, primitive, first);
        first += primitive->vertex_count;
    }
    take_shapes(&g, surface->exposed.node);
    lp_unity_adopt(fbx->store, reader_status(&g.reader));
}
