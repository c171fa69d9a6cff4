/* The node hierarchy, as a skeleton. */
#include "anim/layout.h"
#include "base/matrix.h"
#include "io/gltf/decode.h"

void lp_mark_descendants(const lope_skeleton *skeleton, bool *marks)
{
    for (int32_t i = skeleton->root_count; i < skeleton->joint_count; i++)
        marks[skeleton->order[i].joint] |= marks[skeleton->order[i].parent];
}

static lope_transform decompose(lp_field field)
{
    float columns[16] = {0};
    lp_field_floats(field, columns, 16);
    const lope_matrix matrix = lp_matrix_load(columns);
    const lope_transform transform = lp_matrix_decompose(&matrix);
    if (!transform_finite(&transform)) {
        LP_FAULT(field, "its numbers are too large");
        return transform_identity();
    }
    const lope_matrix rebuilt = lp_matrix_compose(&transform);
    bool sheared = false;
    for (int32_t c = 0; c < 3; c++)
        sheared |= v3_distance(matrix_column(&matrix, c), matrix_column(&rebuilt, c)) >
                   1e-3f * v3_length(matrix_column(&matrix, c));
    if (sheared)
        lp_field_warn(field, "shear-ignored", "glTF allows no shear, and poses leave it out");
    return transform;
}

lope_transform lp_node_transform(lp_field node)
{
    const lp_field matrix = lp_field_get(node, "matrix");
    if (matrix.json)
        return decompose(matrix);
    float translation[3] = {0, 0, 0}, rotation[4] = {0, 0, 0, 1}, scale[3] = {1, 1, 1};
    lp_field_floats(lp_field_get(node, "translation"), translation, 3);
    lp_field_floats(lp_field_get(node, "rotation"), rotation, 4);
    lp_field_floats(lp_field_get(node, "scale"), scale, 3);
    const quat turn = quat_load(rotation);
    if (!isnormal(quat_dot(turn, turn)))
        lp_field_warn(lp_field_get(node, "rotation"), "rotation-ignored",
                      "it has no usable length, so it counts as no rotation");
    return (lope_transform){v3_load(translation), quat_unit(turn), v3_load(scale)};
}

static const int32_t *read_parents(lp_decoder *decoder, lp_field nodes)
{
    int32_t *const parents = LP_NEW(decoder->arena, int32_t, decoder->node_count);
    for (int32_t i = 0; parents && i < decoder->node_count; i++)
        parents[i] = LOPE_NONE;
    for (int32_t i = 0; parents && i < decoder->node_count; i++) {
        const lp_field children = lp_field_get(lp_field_item(nodes, i), "children");
        for (int32_t k = 0; k < lp_field_count(children); k++) {
            const lp_field item = lp_field_item(children, k);
            const int32_t child = lp_field_index(item, "nodes");
            if (child == LOPE_NONE)
                break;
            if (parents[child] != LOPE_NONE && parents[child] != i)
                LP_FAULT(item, "node %d is already a child of node %d", child, parents[child]);
            parents[child] = i;
        }
    }
    return parents;
}

/* Every node with a mesh has its own weights for that mesh's targets. */
static void read_morphs(lp_decoder *decoder, lp_field nodes, lope_skeleton_def *def)
{
    for (int32_t i = 0; i < decoder->node_count && reader_ok(nodes.reader); i++) {
        const int32_t mesh =
            lp_field_index(lp_field_get(lp_field_item(nodes, i), "mesh"), "meshes");
        const int32_t count = mesh == LOPE_NONE ? 0 : decoder->asset->meshes[mesh].target_count;
        decoder->nodes[i] = (lp_node){mesh, def->morph_count, count};
        if (count > INT32_MAX - def->morph_count)
            LP_FAULT(nodes, "there are too many morph targets");
        else
            def->morph_count += count;
    }
    float *const rest = LP_NEW(decoder->arena, float, def->morph_count);
    int32_t *const joints = LP_NEW(decoder->arena, int32_t, def->morph_count);
    for (int32_t i = 0; i < decoder->node_count && reader_ok(nodes.reader); i++) {
        const lp_node *const node = &decoder->nodes[i];
        lp_field weights = lp_field_get(lp_field_item(nodes, i), "weights");
        if (!weights.json)
            weights = lp_field_get(lp_field_entry(nodes.reader, "meshes", node->mesh), "weights");
        for (int32_t k = 0; k < node->morph_count; k++) {
            rest[node->first_morph + k] = lp_field_float(lp_field_item(weights, k), 0);
            joints[node->first_morph + k] = i;
        }
    }
    def->morph_rest = rest;
    def->morph_joints = joints;
}

void lp_decode_nodes(lp_decoder *decoder)
{
    const lp_field nodes = lp_field_top(&decoder->reader, "nodes");
    const int32_t count = decoder->node_count = lp_field_count(nodes);
    decoder->nodes = LP_NEW(decoder->arena, lp_node, count);
    decoder->marks = LP_NEW(decoder->arena, bool, count);
    lope_transform *const rest = LP_NEW(decoder->arena, lope_transform, count);
    const char **const names = LP_NEW(decoder->arena, const char *, count);
    for (int32_t i = 0; i < count && reader_ok(nodes.reader); i++) {
        const lp_field node = lp_field_item(nodes, i);
        rest[i] = lp_node_transform(node);
        names[i] = lp_field_string(lp_field_get(node, "name"), NULL);
        lp_field_index(lp_field_get(node, "camera"), "cameras");
    }
    lope_skeleton_def def;
    lope_skeleton_def_init(&def, sizeof def);
    def.allocator = &decoder->allocator;
    def.joint_count = count;
    def.parents = read_parents(decoder, nodes);
    def.rest = rest;
    def.names = names;
    read_morphs(decoder, nodes, &def);
    lope_skeleton *skeleton = NULL;
    if (reader_ok(nodes.reader))
        lp_field_adopt(nodes, lope_skeleton_create(&def, &skeleton, nodes.reader->error));
    if (skeleton)
        decoder->asset->skeleton = skeleton;
}
