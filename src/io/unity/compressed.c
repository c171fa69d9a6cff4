/* m_CompressedMesh: each channel as a packed bit vector. */
#include <math.h>
#include <string.h>

#include "io/unity/mesh.h"

enum {
    WHOLE_WEIGHT = 31,
    UV_PRESENT = 4,
};

static bool has_enough(lp_unity_value field, int64_t count, int64_t needed)
{
    if (count < needed)
        LP_UNITY_FAULT(field, "it has %lld values, where the vertices need %lld", (long long)count,
                       (long long)needed);
    return count >= needed;
}

static void copy_channel(lp_unity_mesh *mesh, lp_unity_channel channel, int32_t width,
                         const float *values)
{
    if (lp_unity_add_channel(mesh, channel, width))
        memcpy(mesh->channels[channel].values, values,
               (size_t)mesh->vertex_count * (size_t)width * sizeof *values);
}

/* Unit vectors keep x and y, and a sign for each further component. */
static void read_directions(lp_unity_mesh *mesh, lp_unity_channel channel, int32_t width,
                            lp_unity_value packed, lp_unity_value packed_signs)
{
    int32_t count, sign_count;
    const float *const pairs = lp_unity_packed_floats(packed, &count);
    const uint32_t *signs = lp_unity_packed_words(packed_signs, &sign_count);
    if (count == 0 || !has_enough(packed, count, 2 * (int64_t)mesh->vertex_count) ||
        !has_enough(packed_signs, sign_count, (int64_t)(width - 2) * mesh->vertex_count) ||
        !lp_unity_add_channel(mesh, channel, width))
        return;
    float *value = mesh->channels[channel].values;
    for (int32_t i = 0; i < mesh->vertex_count; i++) {
        const float x = pairs[2 * i], y = pairs[2 * i + 1], z = sqrtf(fmaxf(1 - x * x - y * y, 0));
        *value++ = x;
        *value++ = y;
        *value++ = *signs++ ? z : -z;
        if (width == 4)
            *value++ = *signs++ ? 1 : -1;
    }
}

static void read_uvs(lp_unity_mesh *mesh, lp_unity_value field)
{
    const lp_unity_value packed = lp_unity_get(field, "m_UV");
    int32_t count;
    const float *const values = lp_unity_packed_floats(packed, &count);
    uint64_t info = (uint64_t)lp_unity_integer(lp_unity_get(field, "m_UVInfo"), 0);
    if (info == 0) /* One or two sets of two. */
        info = count >= 4 * (int64_t)mesh->vertex_count ? 0x55 : 0x5;
    int64_t used = 0;
    for (int32_t channel = CHANNEL_UV; count && channel < CHANNEL_WEIGHTS; channel++, info >>= 4) {
        const int32_t width = (int32_t)(info & 3) + 1;
        const int64_t size = (int64_t)mesh->vertex_count * width;
        if (!(info & UV_PRESENT) || !has_enough(packed, count, used + size))
            continue;
        copy_channel(mesh, (lp_unity_channel)channel, width, values + used);
        used += size;
    }
}

/* A vertex ends when its weights reach 31. A fourth weight is whatever three leave over. */
static void read_influences(lp_unity_mesh *mesh, lp_unity_value field)
{
    const lp_unity_value packed = lp_unity_get(field, "m_Weights"),
                         packed_bones = lp_unity_get(field, "m_BoneIndices");
    int32_t count, bone_count, used = 0, bones_used = 0;
    const uint32_t *const weights = lp_unity_packed_words(packed, &count);
    const uint32_t *const bones = lp_unity_packed_words(packed_bones, &bone_count);
    if (count == 0 || !lp_unity_add_channel(mesh, CHANNEL_WEIGHTS, 4) ||
        !lp_unity_add_channel(mesh, CHANNEL_BONES, 4))
        return;
    for (int32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        int64_t left = WHOLE_WEIGHT;
        for (int32_t k = 0; k < 4 && left > 0; k++) {
            if ((k < 3 && !has_enough(packed, count, used + 1)) ||
                !has_enough(packed_bones, bone_count, bones_used + 1))
                return;
            const int64_t weight = k < 3 ? weights[used++] : left;
            left -= weight;
            mesh->channels[CHANNEL_WEIGHTS].values[4 * vertex + k] = (float)weight / WHOLE_WEIGHT;
            mesh->channels[CHANNEL_BONES].values[4 * vertex + k] = (float)bones[bones_used++];
        }
    }
}

/* Unity 4 packs a colour's four bytes as one number. */
static void read_colours(lp_unity_mesh *mesh, lp_unity_value field)
{
    const lp_unity_value packed = lp_unity_get(field, "m_FloatColors"),
                         packed_bytes = lp_unity_get(field, "m_Colors");
    int32_t count;
    const float *const colours = lp_unity_packed_floats(packed, &count);
    if (count && has_enough(packed, count, 4 * (int64_t)mesh->vertex_count))
        copy_channel(mesh, CHANNEL_COLOUR, 4, colours);
    const uint32_t *const words = lp_unity_packed_words(packed_bytes, &count);
    if (count == 0 || !has_enough(packed_bytes, count, mesh->vertex_count) ||
        !lp_unity_add_channel(mesh, CHANNEL_COLOUR, 4))
        return;
    for (int32_t i = 0; i < 4 * mesh->vertex_count; i++)
        mesh->channels[CHANNEL_COLOUR].values[i] =
            (float)(words[i / 4] >> i % 4 * 8 & UINT8_MAX) / UINT8_MAX;
}

void lp_unity_read_compressed(lp_unity_mesh *mesh)
{
    const lp_unity_value field = LP_UNITY_FIELD(mesh->object, "m_CompressedMesh");
    const lp_unity_value packed = lp_unity_get(field, "m_Vertices");
    int32_t count;
    const float *const positions = lp_unity_packed_floats(packed, &count);
    if (count == 0)
        return;
    if (count % 3 || count / 3 > INT32_MAX / 16 ||
        (mesh->vertex_count && mesh->vertex_count != count / 3)) {
        LP_UNITY_FAULT(packed, "%d values are not three for each vertex", count);
        return;
    }
    mesh->vertex_count = count / 3;
    copy_channel(mesh, CHANNEL_POSITION, 3, positions);
    read_directions(mesh, CHANNEL_NORMAL, 3, lp_unity_get(field, "m_Normals"),
                    lp_unity_get(field, "m_NormalSigns"));
    read_directions(mesh, CHANNEL_TANGENT, 4, lp_unity_get(field, "m_Tangents"),
                    lp_unity_get(field, "m_TangentSigns"));
    read_uvs(mesh, field);
    read_influences(mesh, field);
    read_colours(mesh, field);
}
