/* Bone weights, from wherever a release of Unity keeps them, made fit for glTF. */
#include "base/vector.h"
#include "io/unity/mesh.h"

enum {
    MOST_BONES = 65535,
    MOST_INFLUENCES = 255,
};

static bool add_influences(lp_unity_mesh *mesh, int32_t width)
{
    return lp_unity_add_channel(mesh, CHANNEL_WEIGHTS, width) &&
           lp_unity_add_channel(mesh, CHANNEL_BONES, width);
}

/* Before 2018. Each entry has four weights, then four bones. */
static void read_skin_list(lp_unity_mesh *mesh)
{
    const lp_unity_value list = LP_UNITY_FIELD(mesh->object, "m_Skin");
    const int32_t count = lp_unity_count(list);
    if (count && count != mesh->vertex_count)
        LP_UNITY_FAULT(list, "it has %d entries for %d vertices", count, mesh->vertex_count);
    if (count == 0 || !add_influences(mesh, 4))
        return;
    for (int32_t i = 0; i < count; i++) {
        float entry[8] = {0};
        lp_unity_vector(lp_unity_item(list, i), entry, 8);
        for (int32_t k = 0; k < 4; k++) {
            mesh->channels[CHANNEL_WEIGHTS].values[4 * i + k] = isfinite(entry[k]) ? entry[k] : 0;
            mesh->channels[CHANNEL_BONES].values[4 * i + k] = entry[4 + k];
        }
    }
}

/* The most influences of a vertex, if the data is a start for each vertex, an end, and then
 * entries that begin with the vertex's heaviest bone in the 16 bits at `shift`. Else 0. */
static int32_t variable_width(const lp_unity_mesh *mesh, const uint32_t *data, int32_t size,
                              int32_t shift)
{
    const lp_unity_attribute *const bones = &mesh->channels[CHANNEL_BONES];
    uint32_t most = 0;
    if (size <= mesh->vertex_count || data[0] != (uint32_t)mesh->vertex_count + 1)
        return 0;
    for (int32_t i = 0; i < mesh->vertex_count; i++) {
        if (data[i + 1] <= data[i] || data[i + 1] > (uint32_t)size ||
            (float)(data[data[i]] >> shift & UINT16_MAX) != bones->values[i * bones->width])
            return 0;
        most = data[i + 1] - data[i] > most ? data[i + 1] - data[i] : most;
    }
    return most <= MOST_INFLUENCES ? (int32_t)most : 0;
}

/* More than four influences. The channels hold the heaviest four, so they confirm the layout. */
static void read_variable_counts(lp_unity_mesh *mesh)
{
    int32_t size;
    const uint32_t *const data =
        lp_unity_words(LP_UNITY_FIELD(mesh->object, "m_VariableBoneCountWeights.m_Data"), &size);
    if (size == 0)
        return;
    const int32_t shift = variable_width(mesh, data, size, 0) ? 0 : 16;
    const int32_t width = variable_width(mesh, data, size, shift);
    if (width == 0)
        lp_warn(
            &mesh->object->store->asset->warner, "influences-dropped",
            "%s: its further bone weights cannot be read, so each vertex keeps its heaviest four",
            lp_unity_describe(mesh->object));
    if (width == 0 || !add_influences(mesh, width))
        return;
    for (int64_t i = 0; i < mesh->vertex_count; i++) {
        for (uint32_t k = 0; k < data[i + 1] - data[i]; k++) {
            const uint32_t entry = data[data[i] + k];
            mesh->channels[CHANNEL_BONES].values[i * width + k] =
                (float)(entry >> shift & UINT16_MAX);
            mesh->channels[CHANNEL_WEIGHTS].values[i * width + k] =
                (float)(entry >> (16 - shift) & UINT16_MAX);
        }
    }
}

/* glTF wants each bone once, weights that sum to 1, and bone 0 beside a weight of 0. */
static void tidy_vertex(lp_unity_mesh *mesh, float *bones, float *weights, int32_t width)
{
    double sum = 0;
    for (int32_t k = 0; k < width; k++) {
        weights[k] = clampf(weights[k], 0, UINT16_MAX);
        sum += weights[k];
        for (int32_t earlier = 0; earlier < k && weights[k] > 0; earlier++) {
            if (bones[earlier] == bones[k] && weights[earlier] > 0) {
                weights[earlier] += weights[k];
                weights[k] = 0;
            }
        }
    }
    if (sum == 0)
        sum = weights[0] = 1;
    for (int32_t k = 0; k < width; k++) {
        weights[k] = (float)(weights[k] / sum);
        bones[k] = weights[k] > 0 ? bones[k] : 0;
        if (bones[k] >= 0 && bones[k] < MOST_BONES)
            mesh->bone_count = maxi(mesh->bone_count, (int32_t)bones[k] + 1);
        else
            LP_UNITY_FAULT(LP_UNITY_FIELD(mesh->object, "m_VertexData"),
                           "a vertex is weighted to bone %.0f", (double)bones[k]);
    }
}

void lp_unity_read_weights(lp_unity_mesh *mesh)
{
    lp_unity_attribute *const bones = &mesh->channels[CHANNEL_BONES],
                              *const weights = &mesh->channels[CHANNEL_WEIGHTS];
    read_skin_list(mesh);
    if (!bones->values) {
        weights->values = NULL;
        return;
    }
    read_variable_counts(mesh);
    /* With one bone a vertex there are no weights, and zeros come to give that bone all. */
    if (!weights->values && bones->values)
        lp_unity_add_channel(mesh, CHANNEL_WEIGHTS, bones->width);
    if (weights->width != bones->width)
        LP_UNITY_FAULT(LP_UNITY_FIELD(mesh->object, "m_VertexData"),
                       "a vertex has %d weights for %d bones", weights->width, bones->width);
    for (int64_t i = 0; i < mesh->vertex_count && lp_unity_ok(mesh->object->store) &&
                        weights->values && bones->values;
         i++)
        tidy_vertex(mesh, bones->values + i * bones->width, weights->values + i * bones->width,
                    bones->width);
}
