/* A mesh's parts put together, and its submeshes. */
#include "io/unity/mesh.h"

#include <inttypes.h>

#include "base/vector.h"
#include "io/unity/fbx/fbx.h"

bool lp_unity_add_channel(lp_unity_mesh *mesh, lp_unity_channel channel, int32_t width)
{
    float *const values =
        LP_UNITY_NEW(mesh->object->store, float, (int64_t)mesh->vertex_count *width);
    mesh->channels[channel] = (lp_unity_attribute){values, width};
    return values;
}

typedef struct index_buffer {
    lp_bytes bytes;
    const uint32_t *unpacked; /* In a compressed mesh. */
    int64_t count, size;
} index_buffer;

static index_buffer read_index_buffer(lp_unity_value fields)
{
    index_buffer buffer = {lp_unity_bytes(lp_unity_get(fields, "m_IndexBuffer")), NULL, 0,
                           lp_unity_integer(lp_unity_get(fields, "m_IndexFormat"), 0) ? 4 : 2};
    int32_t count;
    buffer.unpacked =
        lp_unity_packed_words(lp_unity_get(fields, "m_CompressedMesh.m_Triangles"), &count);
    buffer.count = buffer.unpacked ? count : (int64_t)buffer.bytes.size / buffer.size;
    return buffer;
}

static lp_unity_submesh read_submesh(const lp_unity_mesh *mesh, lp_unity_value field,
                                     const index_buffer *buffer)
{
    static const int32_t quad_corners[] = {0, 1, 2, 0, 2, 3}, group_sizes[] = {3, 1, 6, 2, 1, 1};
    const int64_t first = lp_unity_integer(lp_unity_need(field, "firstByte"), 0) / buffer->size;
    const int64_t listed = lp_unity_integer(lp_unity_need(field, "indexCount"), 0);
    const int64_t topology = lp_unity_integer(lp_unity_get(field, "topology"), 0);
    const uint32_t base = (uint32_t)lp_unity_integer(lp_unity_get(field, "baseVertex"), 0);
    if (first < 0 || listed < 0 || first > buffer->count || listed > buffer->count - first ||
        listed > INT32_MAX / 2)
        LP_UNITY_FAULT(field,
                       "%" PRId64 " indices from %" PRId64 " are more than the mesh's %" PRId64,
                       listed, first, buffer->count);
    if (topology < 0 || topology > TOPOLOGY_POINTS || topology == TOPOLOGY_STRIP)
        LP_UNITY_FAULT(field, "topology %" PRId64 " is not one that Unity has had since version 4",
                       topology);
    if (!lp_unity_ok(mesh->object->store))
        return (lp_unity_submesh){NULL, 0, TOPOLOGY_TRIANGLES};
    const bool quads = topology == TOPOLOGY_QUADS;
    int32_t count = (int32_t)(quads ? listed / 4 * 6 : listed);
    count -= count % group_sizes[topology];
    uint32_t *const indices = LP_UNITY_NEW(mesh->object->store, uint32_t, count);
    for (int32_t i = 0; indices && i < count; i++) {
        const int64_t at = first + (quads ? i / 6 * 4 + quad_corners[i % 6] : i);
        const uint64_t index =
            base + (buffer->unpacked ? buffer->unpacked[at]
                                     : little_endian(buffer->bytes.data + at * buffer->size,
                                                     (uint64_t)buffer->size));
        if (index >= (uint64_t)mesh->vertex_count)
            LP_UNITY_FAULT(field, "index %d is vertex %" PRIu64 " of %d", i, index,
                           mesh->vertex_count);
        indices[i] = (uint32_t)index;
    }
    return (lp_unity_submesh){indices, count,
                              quads ? TOPOLOGY_TRIANGLES : (lp_unity_topology)topology};
}

static void read_submeshes(lp_unity_mesh *mesh, lp_unity_value fields)
{
    const lp_unity_value list = lp_unity_need(fields, "m_SubMeshes");
    const index_buffer buffer = read_index_buffer(fields);
    const int32_t count = lp_unity_count(list);
    mesh->submeshes = LP_UNITY_NEW(mesh->object->store, lp_unity_submesh, count);
    for (; mesh->submeshes && mesh->submesh_count < count; mesh->submesh_count++)
        mesh->submeshes[mesh->submesh_count] =
            read_submesh(mesh, lp_unity_item(list, mesh->submesh_count), &buffer);
}

/* Real meshes have the odd NaN among their tangents and texture coordinates. */
static void zero_what_is_not_finite(const lp_unity_mesh *mesh)
{
    for (int32_t channel = 0; channel < CHANNEL_COUNT; channel++) {
        const lp_unity_attribute *const a = &mesh->channels[channel];
        for (int64_t i = 0; a->values && i < (int64_t)mesh->vertex_count * a->width; i++) {
            if (isfinite(a->values[i]))
                continue;
            a->values[i] = 0;
            if (channel == CHANNEL_POSITION)
                LP_UNITY_FAULT(LP_UNITY_FIELD(mesh->object, "m_VertexData"),
                               "the position of vertex %" PRId64 " is not finite", i / a->width);
        }
    }
}

static void decode(lp_unity_mesh *mesh)
{
    lp_unity_read_vertices(mesh);
    lp_unity_read_compressed(mesh);
    zero_what_is_not_finite(mesh);
    if (mesh->channels[CHANNEL_POSITION].values) {
        lp_unity_read_weights(mesh);
        read_submeshes(mesh, lp_unity_fields(mesh->object));
        lp_unity_read_shapes(mesh);
    }
}

lp_unity_mesh *lp_unity_read_mesh(const lp_unity_object *object)
{
    if (record_of(object)->converted)
        return record_of(object)->converted;
    lp_unity_mesh *const mesh = LP_UNITY_NEW(object->store, lp_unity_mesh, 1);
    if (!mesh)
        return NULL;
    mesh->object = object;
    mesh->name = lp_unity_name(object);
    if (object->file->fbx)
        lp_unity_fbx_read_mesh(mesh);
    else
        decode(mesh);
    record_of(object)->converted = mesh;
    return lp_unity_ok(object->store) ? mesh : NULL;
}
