/* A submesh as a glTF primitive, mirrored. */
#include <stdio.h>
#include <string.h>

#include "base/vector.h"
#include "io/gltf/storage.h"
#include "io/unity/mesh.h"

enum {
    MODE_POINTS = 0,
    MODE_LINES = 1,
    MODE_LINE_STRIP = 3,
    MODE_TRIANGLES = 4,
};

/* The mesh's vertices that one submesh uses, in their order. */
typedef struct part {
    lp_unity_import *import;
    const lp_unity_mesh *mesh;
    int32_t *numbers; /* Per vertex of the mesh: its number here, or LOPE_NONE. */
    int32_t *vertices;
    int32_t count;
    float *values; /* Room for four a vertex. */
} part;

static void choose_vertices(part *p, const lp_unity_submesh *submesh)
{
    /* A lone submesh keeps even unused vertices, so that their numbers stay Unity's. */
    for (int32_t i = 0; p->mesh->submesh_count > 1 && i < p->mesh->vertex_count; i++)
        p->numbers[i] = LOPE_NONE;
    for (int32_t i = 0; i < submesh->index_count; i++)
        p->numbers[submesh->indices[i]] = 0;
    for (int32_t i = 0; i < p->mesh->vertex_count; i++) {
        if (p->numbers[i] != LOPE_NONE) {
            p->numbers[i] = p->count;
            p->vertices[p->count++] = i;
        }
    }
}

/* Components that the channel lacks are 0, or 1 in fourth place unless they are influences. */
static float component(const part *p, int32_t channel, int32_t vertex, int32_t k)
{
    const lp_unity_attribute *const a = &p->mesh->channels[channel];
    return k < a->width ? a->values[(int64_t)p->vertices[vertex] * a->width + k]
                        : (float)(k == 3 && channel < CHANNEL_WEIGHTS);
}

static void store_vector(float *to, vec3 v)
{
    memcpy(to, &v, sizeof v);
}

static void convert_vertex(const part *p, int32_t channel, int32_t vertex, float *v, int32_t width)
{
    for (int32_t k = 0; k < width; k++)
        v[k] = component(p, channel, vertex, k);
    if (channel >= CHANNEL_UV) {
        v[1] = 1 - v[1];
    } else if (channel == CHANNEL_COLOUR) {
        for (int32_t k = 0; k < width; k++)
            v[k] = clampf(v[k], 0, 1);
    } else {
        const vec3 mirrored = mirror_vector(p->import->mirror, v3_load(v));
        store_vector(
            v, channel == CHANNEL_POSITION
                   ? mirrored
                   : v3_unit_or(mirrored, channel == CHANNEL_NORMAL ? v3(0, 1, 0) : v3(1, 0, 0)));
        if (channel == CHANNEL_TANGENT)
            v[3] = v[3] < 0 ? 1 : -1;
    }
}

static void set_attribute(const part *p, json_t *attributes, const char *name, int32_t width,
                          lp_component type)
{
    lope_asset *const asset = p->import->asset;
    lp_edit_set(asset, attributes, name,
                json_integer(lp_edit_add_accessor(asset, p->values, p->count, width, type,
                                                  TARGET_VERTICES)));
}

static void add_channel(const part *p, json_t *attributes, int32_t channel, const char *name,
                        int32_t width)
{
    if (!p->mesh->channels[channel].values)
        return;
    for (int32_t i = 0; i < p->count; i++)
        convert_vertex(p, channel, i, p->values + i * width, width);
    set_attribute(p, attributes, name, width, COMPONENT_FLOAT);
}

static void add_influences(const part *p, json_t *attributes)
{
    char name[32];
    for (int32_t first = 0; first < p->mesh->channels[CHANNEL_BONES].width; first += 4) {
        for (int32_t i = 0; i < 4 * p->count; i++) {
            const uint16_t bone = (uint16_t)component(p, CHANNEL_BONES, i / 4, first + i % 4);
            memcpy((uint8_t *)p->values + (size_t)i * sizeof bone, &bone, sizeof bone);
        }
        snprintf(name, sizeof name, "JOINTS_%d", first / 4);
        set_attribute(p, attributes, name, 4, COMPONENT_UNSIGNED_SHORT);
        for (int32_t i = 0; i < 4 * p->count; i++)
            p->values[i] = component(p, CHANNEL_WEIGHTS, i / 4, first + i % 4);
        snprintf(name, sizeof name, "WEIGHTS_%d", first / 4);
        set_attribute(p, attributes, name, 4, COMPONENT_FLOAT);
    }
}

static json_t *make_attributes(const part *p, bool skinned)
{
    json_t *const attributes = json_object();
    add_channel(p, attributes, CHANNEL_POSITION, "POSITION", 3);
    add_channel(p, attributes, CHANNEL_NORMAL, "NORMAL", 3);
    if (p->mesh->channels[CHANNEL_NORMAL].values)
        add_channel(p, attributes, CHANNEL_TANGENT, "TANGENT", 4);
    add_channel(p, attributes, CHANNEL_COLOUR, "COLOR_0", 4);
    /* glTF's sets are numbered without gaps. */
    for (int32_t channel = CHANNEL_UV, set = 0; channel < CHANNEL_WEIGHTS; channel++) {
        char name[32];
        snprintf(name, sizeof name, "TEXCOORD_%d", set);
        add_channel(p, attributes, channel, name, 2);
        set += p->mesh->channels[channel].values != NULL;
    }
    if (skinned)
        add_influences(p, attributes);
    return attributes;
}

static void add_deltas(const part *p, json_t *target, const lp_unity_frame *frame,
                       const char *field, const char *name)
{
    memset(p->values, 0, (size_t)p->count * 3 * sizeof *p->values);
    const vec3 *const dense =
        strcmp(name, "NORMAL") == 0 ? frame->deltas.normals : frame->deltas.positions;
    for (int32_t i = 0; dense && i < p->count; i++)
        store_vector(p->values + 3 * i, mirror_vector(p->import->mirror, dense[p->vertices[i]]));
    for (int32_t i = 0; i < frame->count; i++) {
        const lp_unity_value entry = lp_unity_item(frame->vertices, frame->first + i);
        const int64_t index = lp_unity_integer(lp_unity_need(entry, "index"), 0);
        if (index < 0 || index >= p->mesh->vertex_count)
            LP_UNITY_FAULT(entry, "it moves vertex %lld of %d", (long long)index,
                           p->mesh->vertex_count);
        else if (p->numbers[index] != LOPE_NONE)
            store_vector(p->values + 3 * p->numbers[index],
                         mirror_vector(p->import->mirror,
                                       lp_unity_vec3(lp_unity_get(entry, field), v3(0, 0, 0))));
    }
    set_attribute(p, target, name, 3, COMPONENT_FLOAT);
}

static void add_targets(const part *p, json_t *primitive)
{
    const json_t *const attributes = json_object_get(primitive, "attributes");
    for (int32_t i = 0; i < p->mesh->frame_count && lp_unity_ok(p->import->store); i++) {
        const lp_unity_frame *const frame = &p->mesh->frames[i];
        json_t *const target = json_object();
        add_deltas(p, target, frame, "vertex", "POSITION");
        if (frame->has_normals && json_object_get(attributes, "NORMAL"))
            add_deltas(p, target, frame, "normal", "NORMAL");
        if (frame->has_tangents && json_object_get(attributes, "TANGENT"))
            add_deltas(p, target, frame, "tangent", "TANGENT");
        lp_edit_append(p->import->asset, primitive, "targets", target);
    }
}

static int32_t add_indices(const part *p, const lp_unity_submesh *submesh, void *room)
{
    static const int32_t reversed[] = {0, 1, -1};
    const bool wide = p->count > UINT16_MAX;
    for (int32_t i = 0; i < submesh->index_count; i++) {
        const int32_t at = i + (submesh->topology == TOPOLOGY_TRIANGLES ? reversed[i % 3] : 0);
        const int32_t number = p->numbers[submesh->indices[at]];
        if (wide)
            ((uint32_t *)room)[i] = (uint32_t)number;
        else
            ((uint16_t *)room)[i] = (uint16_t)number;
    }
    return lp_edit_add_accessor(p->import->asset, room, submesh->index_count, 1,
                                wide ? COMPONENT_UNSIGNED_INT : COMPONENT_UNSIGNED_SHORT,
                                TARGET_INDICES);
}

json_t *lp_unity_primitive(lp_unity_import *import, const lp_unity_mesh *mesh, int32_t submesh,
                           bool skinned)
{
    static const int32_t modes[] = {[TOPOLOGY_TRIANGLES] = MODE_TRIANGLES,
                                    [TOPOLOGY_LINES] = MODE_LINES,
                                    [TOPOLOGY_LINE_STRIP] = MODE_LINE_STRIP,
                                    [TOPOLOGY_POINTS] = MODE_POINTS};
    const lp_unity_submesh *const from = &mesh->submeshes[submesh];
    if (from->index_count < (from->topology == TOPOLOGY_LINE_STRIP ? 2 : 1) ||
        !lp_unity_ok(import->store))
        return NULL;
    lp_arena arena = lp_arena_like(import->scratch);
    part p = {import,
              mesh,
              LP_NEW(&arena, int32_t, mesh->vertex_count),
              LP_NEW(&arena, int32_t, mesh->vertex_count),
              0,
              LP_NEW(&arena, float, 4 * mesh->vertex_count)};
    uint32_t *const room = LP_NEW(&arena, uint32_t, from->index_count);
    json_t *primitive = NULL;
    if (p.numbers && p.vertices && p.values && room) {
        choose_vertices(&p, from);
        json_t *const attributes = make_attributes(&p, skinned);
        primitive = json_pack("{so si si}", "attributes", attributes, "indices",
                              add_indices(&p, from, room), "mode", modes[from->topology]);
        add_targets(&p, primitive);
    }
    import->scratch->failed |= !primitive;
    lp_arena_release(arena);
    return primitive;
}
