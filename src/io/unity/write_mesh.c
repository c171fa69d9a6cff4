/* A Mesh asset, as Unity 2019 and later write one. */
#include <stddef.h>
#include <string.h>

#include "io/unity/mesh.h"
#include "io/unity/model.h"

enum {
    MESH_FILE_ID = 4300000,
    FORMAT_U32 = 10,
    STREAM_ALIGNMENT = 16,
};

void lp_unity_write_vec3(lp_yaml *yaml, const char *key, vec3 v)
{
    lp_yaml_vector(yaml, key, "xyz", (float[]){v.x + 0.0f, v.y + 0.0f, v.z + 0.0f}); /* No -0. */
}

void lp_unity_write_box(lp_yaml *yaml, const char *key, lp_unity_box box)
{
    lp_yaml_map(yaml, key);
    lp_unity_write_vec3(yaml, "m_Center", v3_lerp(box.low, box.high, 0.5f));
    lp_unity_write_vec3(yaml, "m_Extent", v3_scale(v3_sub(box.high, box.low), 0.5f));
    lp_yaml_end(yaml);
}

static lp_unity_box box_of(const lp_unity_vertex *vertices, int32_t count)
{
    lp_unity_box box = box_empty();
    for (int32_t i = 0; i < count; i++)
        box = box_with(box, vertices[i].position);
    return box;
}

static uint8_t *put_number(uint8_t *at, uint32_t value, int32_t size)
{
    for (int32_t i = 0; i < size; i++)
        *at++ = (uint8_t)(value >> 8 * i);
    return at;
}

static int32_t index_size(const lp_unity_gathered *mesh)
{
    return mesh->vertex_count > UINT16_MAX ? 4 : 2;
}

/* Returns the bytes of all their indices. */
static int64_t write_submeshes(lp_yaml *yaml, const lp_unity_gathered *mesh)
{
    int64_t size = 0;
    lp_yaml_list(yaml, "m_SubMeshes");
    for (const lp_unity_piece *piece = mesh->pieces; piece < mesh->pieces + mesh->piece_count;
         piece++) {
        lp_yaml_map(yaml, NULL);
        lp_yaml_integer(yaml, "serializedVersion", 2);
        lp_yaml_integer(yaml, "firstByte", size);
        lp_yaml_integer(yaml, "indexCount", 3 * (int64_t)piece->primitive->triangle_count);
        lp_yaml_lines(yaml, "topology: 0\nbaseVertex: 0\n");
        lp_yaml_integer(yaml, "firstVertex", piece->first_vertex);
        lp_yaml_integer(yaml, "vertexCount", piece->primitive->vertex_count);
        lp_unity_write_box(
            yaml, "localAABB",
            box_of(mesh->vertices + piece->first_vertex, piece->primitive->vertex_count));
        lp_yaml_end(yaml);
        size += 3 * (int64_t)piece->primitive->triangle_count * index_size(mesh);
    }
    lp_yaml_end(yaml);
    return size;
}

static void write_indices(lp_yaml *yaml, const lp_unity_gathered *mesh, int64_t size)
{
    static const int32_t reversed[] = {0, 1, -1};
    uint8_t *const bytes = LP_NEW(yaml->arena, uint8_t, size), *at = bytes;
    for (const lp_unity_piece *piece = mesh->pieces;
         bytes && piece < mesh->pieces + mesh->piece_count; piece++)
        for (int64_t i = 0; i < 3 * (int64_t)piece->primitive->triangle_count; i++)
            at = put_number(at,
                            (uint32_t)piece->first_vertex +
                                piece->primitive->triangles[i + reversed[i % 3]],
                            index_size(mesh));
    lp_yaml_integer(yaml, "m_IndexFormat", index_size(mesh) == 4);
    lp_yaml_hex(yaml, "m_IndexBuffer", (lp_bytes){bytes, bytes ? (size_t)size : 0});
}

typedef struct frame {
    int32_t count;
    bool has[3];
} frame;

static void write_deltas(lp_unity_export *export, lp_yaml *yaml, const lp_unity_gathered *mesh,
                         const lp_unity_piece *piece, int32_t target, frame *written)
{
    static const char *const attributes[] = {"POSITION", "NORMAL", "TANGENT"}, *const keys[] = {
                                                                                   "vertex",
                                                                                   "normal",
                                                                                   "tangent"};
    const float *deltas[3];
    for (int32_t k = 0; k < 3; k++) {
        deltas[k] = lp_unity_deltas(export, mesh, piece, target, attributes[k]);
        written->has[k] |= deltas[k] != NULL;
    }
    for (int32_t i = 0; i < piece->primitive->vertex_count; i++) {
        vec3 moves[3];
        for (int32_t k = 0; k < 3; k++)
            moves[k] =
                deltas[k] ? mirror_vector(export->mirror, v3_load(deltas[k] + 3 * i)) : v3(0, 0, 0);
        if (v3_is_zero(moves[0]) && v3_is_zero(moves[1]) && v3_is_zero(moves[2]))
            continue;
        lp_yaml_map(yaml, NULL);
        for (int32_t k = 0; k < 3; k++)
            lp_unity_write_vec3(yaml, keys[k], moves[k]);
        lp_yaml_integer(yaml, "index", piece->first_vertex + i);
        lp_yaml_end(yaml);
        written->count++;
    }
}

static void write_frames(lp_unity_export *export, lp_yaml *yaml, const lp_unity_gathered *mesh)
{
    const int32_t count = export->asset->meshes[mesh->mesh].target_count;
    frame *const frames = LP_NEW(&export->arena, frame, count);
    lp_yaml_list(yaml, "vertices");
    for (int32_t target = 0; frames && target < count; target++)
        for (int32_t i = 0; i < mesh->piece_count; i++)
            write_deltas(export, yaml, mesh, &mesh->pieces[i], target, &frames[target]);
    lp_yaml_end(yaml);
    lp_yaml_list(yaml, "shapes");
    for (int64_t target = 0, first = 0; frames && target < count; first += frames[target++].count) {
        lp_yaml_map(yaml, NULL);
        lp_yaml_integer(yaml, "firstVertex", first);
        lp_yaml_integer(yaml, "vertexCount", frames[target].count);
        lp_yaml_integer(yaml, "hasNormals", frames[target].has[1]);
        lp_yaml_integer(yaml, "hasTangents", frames[target].has[2]);
        lp_yaml_end(yaml);
    }
    lp_yaml_end(yaml);
}

static void write_channels(lp_yaml *yaml, const lp_unity_part *part)
{
    lp_yaml_list(yaml, "channels");
    for (int32_t i = 0; i < part->shape_count; i++) {
        lp_yaml_map(yaml, NULL);
        lp_yaml_text(yaml, "name", part->shapes[i].name);
        lp_yaml_integer(yaml, "nameHash", part->shapes[i].hash);
        lp_yaml_integer(yaml, "frameIndex", part->shapes[i].first_target);
        lp_yaml_integer(yaml, "frameCount", part->shapes[i].frame_count);
        lp_yaml_end(yaml);
    }
    lp_yaml_end(yaml);
    lp_yaml_list(yaml, "fullWeights");
    for (int32_t i = 0; i < part->shape_count; i++)
        for (int32_t k = 0; k < part->shapes[i].frame_count; k++)
            lp_yaml_float(yaml, NULL, part->shapes[i].full_weights[k]);
    lp_yaml_end(yaml);
}

static void write_bind_poses(lp_yaml *yaml, const lp_unity_gathered *mesh)
{
    lp_yaml_list(yaml, "m_BindPose");
    for (int32_t bone = 0; bone < mesh->bone_count; bone++) {
        lp_yaml_map(yaml, NULL);
        for (int32_t i = 0; i < 16; i++)
            lp_yaml_float(yaml, (char[]){'e', (char)('0' + i / 4), (char)('0' + i % 4), 0},
                          i < 12 ? mesh->binds[bone].rows[i / 4][i % 4] : (float)(i == 15));
        lp_yaml_end(yaml);
    }
    lp_yaml_end(yaml);
}

static void write_bones(lp_unity_export *export, lp_yaml *yaml, const lp_unity_gathered *mesh)
{
    uint8_t *const hashes = lp_arena_array(&export->arena, mesh->bone_count, 4);
    lp_unity_box *const boxes = LP_NEW(&export->arena, lp_unity_box, mesh->bone_count);
    if (!hashes || !boxes)
        return;
    for (int32_t i = 0; i < mesh->bone_count; i++) {
        put_number(hashes + 4 * i, lp_unity_hash(0, export->parts[mesh->bones[i]].path), 4);
        boxes[i] = box_empty();
    }
    for (const lp_unity_vertex *v = mesh->vertices; v < mesh->vertices + mesh->vertex_count; v++)
        for (int32_t k = 0; k < UNITY_INFLUENCES && v->weights[k] > 0; k++)
            boxes[v->bones[k]] =
                box_with(boxes[v->bones[k]], matrix_point(&mesh->binds[v->bones[k]], v->position));
    lp_yaml_hex(yaml, "m_BoneNameHashes", (lp_bytes){hashes, 4 * (size_t)mesh->bone_count});
    lp_yaml_integer(yaml, "m_RootBoneNameHash",
                    mesh->bone_count ? (int64_t)little_endian(hashes, 4) : 0);
    lp_yaml_list(yaml, "m_BonesAABB");
    for (int32_t i = 0; i < mesh->bone_count; i++) {
        lp_yaml_map(yaml, NULL);
        lp_unity_write_vec3(yaml, "m_Min", boxes[i].low);
        lp_unity_write_vec3(yaml, "m_Max", boxes[i].high);
        lp_yaml_end(yaml);
    }
    lp_yaml_end(yaml);
}

/* Every component takes four bytes. */
typedef struct slot {
    size_t member; /* Its offset in lp_unity_vertex. */
    int32_t width, stream;
} slot;

/* Unity deforms what is in the first stream, and wants weights alone in the last. */
static void choose_slots(const lp_unity_gathered *mesh, bool deforms, slot slots[CHANNEL_COUNT])
{
    const int32_t still = deforms && (mesh->has_colours || mesh->uv_count);
    const int32_t influences = mesh->bone_count ? UNITY_INFLUENCES : 0;
    slots[CHANNEL_POSITION] = (slot){offsetof(lp_unity_vertex, position), 3, 0};
    slots[CHANNEL_NORMAL] = (slot){offsetof(lp_unity_vertex, normal), 3, 0};
    slots[CHANNEL_TANGENT] = (slot){offsetof(lp_unity_vertex, tangent), 4 * mesh->has_tangents, 0};
    slots[CHANNEL_COLOUR] = (slot){offsetof(lp_unity_vertex, colour), 4 * mesh->has_colours, still};
    for (int32_t set = 0; set < UNITY_UV_SETS; set++)
        slots[CHANNEL_UV + set] =
            (slot){offsetof(lp_unity_vertex, uvs) + (size_t)set * sizeof(float[2]),
                   set < mesh->uv_count ? 2 : 0, still};
    slots[CHANNEL_WEIGHTS] = (slot){offsetof(lp_unity_vertex, weights), influences, still + 1};
    slots[CHANNEL_BONES] = (slot){offsetof(lp_unity_vertex, bones), influences, still + 1};
}

static uint8_t *fill_stream(uint8_t *at, const lp_unity_gathered *mesh, const slot *slots,
                            int32_t stream)
{
    for (int32_t i = 0; i < mesh->vertex_count; i++) {
        for (const slot *s = slots; s < slots + CHANNEL_COUNT; s++) {
            for (int32_t k = 0; s->stream == stream && k < s->width; k++) {
                uint32_t bits;
                memcpy(&bits, (const uint8_t *)&mesh->vertices[i] + s->member + 4 * (size_t)k,
                       sizeof bits);
                at = put_number(at, bits, 4);
            }
        }
    }
    return at;
}

static void write_vertices(lp_yaml *yaml, const lp_unity_gathered *mesh, bool deforms)
{
    slot slots[CHANNEL_COUNT];
    int64_t strides[3] = {0, 0, 0};
    choose_slots(mesh, deforms, slots);
    lp_yaml_map(yaml, "m_VertexData");
    lp_yaml_integer(yaml, "serializedVersion", 3);
    lp_yaml_integer(yaml, "m_VertexCount", mesh->vertex_count);
    lp_yaml_list(yaml, "m_Channels");
    for (int32_t i = 0; i < CHANNEL_COUNT; i++) {
        lp_yaml_map(yaml, NULL);
        lp_yaml_integer(yaml, "stream", slots[i].width ? slots[i].stream : 0);
        lp_yaml_integer(yaml, "offset", slots[i].width ? strides[slots[i].stream] : 0);
        lp_yaml_integer(yaml, "format", slots[i].width && i == CHANNEL_BONES ? FORMAT_U32 : 0);
        lp_yaml_integer(yaml, "dimension", slots[i].width);
        lp_yaml_end(yaml);
        strides[slots[i].stream] += 4 * slots[i].width;
    }
    lp_yaml_end(yaml);
    uint8_t *const bytes =
        LP_NEW(yaml->arena, uint8_t,
               (strides[0] + strides[1] + strides[2]) * mesh->vertex_count + 2 * STREAM_ALIGNMENT);
    size_t size = 0;
    for (int32_t stream = 0; bytes && stream < 3 && strides[stream]; stream++)
        size = (size_t)(fill_stream(bytes + size + -size % STREAM_ALIGNMENT, mesh, slots, stream) -
                        bytes);
    lp_yaml_integer(yaml, "m_DataSize", (int64_t)size);
    lp_yaml_hex(yaml, "_typelessdata", (lp_bytes){bytes, size});
    lp_yaml_end(yaml);
}

static void write_no_compression(lp_yaml *yaml)
{
    static const struct {
        const char *name;
        bool floats;
    } vectors[] = {{"m_Vertices", true},      {"m_UV", true},          {"m_Normals", true},
                   {"m_Tangents", true},      {"m_Weights", false},    {"m_NormalSigns", false},
                   {"m_TangentSigns", false}, {"m_FloatColors", true}, {"m_BoneIndices", false},
                   {"m_Triangles", false}};
    lp_yaml_map(yaml, "m_CompressedMesh");
    for (size_t i = 0; i < sizeof vectors / sizeof *vectors; i++) {
        lp_yaml_map(yaml, vectors[i].name);
        lp_yaml_lines(yaml, vectors[i].floats ? "m_NumItems: 0\nm_Range: 0\nm_Start: 0\n"
                                              : "m_NumItems: 0\n");
        lp_yaml_lines(yaml, "m_Data: \nm_BitSize: 0\n");
        lp_yaml_end(yaml);
    }
    lp_yaml_integer(yaml, "m_UVInfo", 0);
    lp_yaml_end(yaml);
}

lp_unity_reference lp_unity_write_mesh(lp_unity_export *export, const lp_unity_part *part,
                                       const lp_unity_gathered *mesh)
{
    const char *const name =
        name_or(document_item(export->asset, "meshes", mesh->mesh), part->name);
    lp_yaml yaml = {.arena = &export->arena};
    lp_yaml_object(&yaml, UNITY_MESH, MESH_FILE_ID, "Mesh");
    lp_yaml_preamble(&yaml, 0);
    lp_yaml_text(&yaml, "m_Name", name);
    lp_yaml_integer(&yaml, "serializedVersion", 10);
    const int64_t index_bytes = write_submeshes(&yaml, mesh);
    lp_yaml_map(&yaml, "m_Shapes");
    write_frames(export, &yaml, mesh);
    write_channels(&yaml, part);
    lp_yaml_end(&yaml);
    write_bind_poses(&yaml, mesh);
    write_bones(export, &yaml, mesh);
    lp_yaml_lines(&yaml, "m_VariableBoneCountWeights:\n  m_Data: \nm_MeshCompression: 0\n"
                         "m_IsReadable: 1\nm_KeepVertices: 0\nm_KeepIndices: 0\n");
    write_indices(&yaml, mesh, index_bytes);
    write_vertices(&yaml, mesh, mesh->bone_count || part->shape_count);
    write_no_compression(&yaml);
    lp_unity_write_box(&yaml, "m_LocalAABB", box_of(mesh->vertices, mesh->vertex_count));
    lp_yaml_lines(
        &yaml, "m_MeshUsageFlags: 0\nm_BakedConvexCollisionMesh: \nm_BakedTriangleCollisionMesh: \n"
               "m_MeshMetrics[0]: 1\nm_MeshMetrics[1]: 1\nm_MeshOptimizationFlags: 1\n"
               "m_StreamData:\n  serializedVersion: 2\n  offset: 0\n  size: 0\n  path: \n");
    return lp_unity_export_file(export, "Meshes", name, ".asset", MESH_FILE_ID,
                                lp_yaml_finish(&yaml));
}
