/* The components that draw a node's mesh. */
#include <string.h>

#include "anim/layout.h"
#include "io/unity/convert.h"
#include "io/unity/model.h"

static const lp_unity_reference default_material = {10303, "0000000000000000f000000000000000", 0};

/* A Mesh holds bind poses, so each pair of mesh and skin makes one. */
typedef struct written_mesh {
    int32_t skin;
    lp_unity_gathered gathered;
    lp_unity_reference reference;
    struct written_mesh *next;
} written_mesh;

typedef struct writer {
    lp_unity_export *export;
    written_mesh **meshes; /* A list for each of the asset's. */
    lp_unity_reference *materials, *pictures;
} writer;

static void write_materials(const writer *w, const lp_unity_gathered *mesh)
{
    lp_yaml *const yaml = &w->export->prefab;
    lp_yaml_list(yaml, "m_Materials");
    for (int32_t i = 0; i < mesh->piece_count; i++) {
        const int32_t material = mesh->pieces[i].primitive->material;
        if (material != LOPE_NONE && w->materials[material].id == 0)
            w->materials[material] = lp_unity_write_material(w->export, material, w->pictures);
        lp_yaml_reference(yaml, NULL,
                          material == LOPE_NONE ? default_material : w->materials[material]);
    }
    lp_yaml_end(yaml);
}

static void write_common(const writer *w, const json_t *node, const lp_unity_gathered *mesh)
{
    lp_yaml *const yaml = &w->export->prefab;
    lp_yaml_integer(yaml, "m_Enabled", !json_is_false(lp_unity_extra(node, "enabled")));
    lp_yaml_lines(
        yaml, "m_CastShadows: 1\nm_ReceiveShadows: 1\nm_DynamicOccludee: 1\nm_MotionVectors: 1\n"
              "m_LightProbeUsage: 1\nm_ReflectionProbeUsage: 1\nm_RenderingLayerMask: "
              "1\nm_RendererPriority: 0\n");
    write_materials(w, mesh);
    lp_yaml_lines(
        yaml,
        "m_StaticBatchInfo:\n  firstSubMesh: 0\n  subMeshCount: 0\nm_StaticBatchRoot: {fileID: 0}\n"
        "m_ProbeAnchor: {fileID: 0}\nm_LightProbeVolumeOverride: {fileID: 0}\nm_ScaleInLightmap: "
        "1\n"
        "m_ReceiveGI: 1\nm_PreserveUVs: 0\nm_IgnoreNormalsForChartDetection: 0\nm_ImportantGI: 0\n"
        "m_StitchLightmapSeams: 1\nm_SelectedEditorRenderState: 3\nm_MinimumChartSize: 4\n"
        "m_AutoUVMaxDistance: 0.5\nm_AutoUVMaxAngle: 89\nm_LightmapParameters: {fileID: 0}\n"
        "m_SortingLayerID: 0\nm_SortingLayer: 0\nm_SortingOrder: 0\n");
}

/* The one that came from Unity, or else the first bone's highest ancestor among the bones. */
static int32_t root_bone(const lp_unity_export *export, const json_t *node,
                         const lp_unity_gathered *mesh)
{
    const char *const kept = json_string_value(lp_unity_extra(node, "root_bone"));
    int32_t highest = mesh->bone_count ? mesh->bones[0] : LOPE_NONE;
    for (int32_t i = 0; kept && i < mesh->bone_count; i++)
        for (int32_t part = mesh->bones[i]; part != LOPE_NONE; part = export->parts[part].parent)
            if (strcmp(export->parts[part].name, kept) == 0)
                return part;
    for (int32_t part = highest; part != LOPE_NONE; part = export->parts[part].parent)
        for (int32_t i = 0; i < mesh->bone_count; i++)
            highest = mesh->bones[i] == part ? part : highest;
    return highest;
}

static vec3 json_vec3(const json_t *array)
{
    float v[3];
    for (size_t i = 0; i < 3; i++)
        v[i] = (float)fmin(fmax(json_number_value(json_array_get(array, i)), -1e30), 1e30);
    return v3_load(v);
}

/* In the root bone's space. New bounds cover the bind pose with room for limbs to swing. */
static lp_unity_box bounds(const lp_unity_export *export, const json_t *node,
                           const lp_unity_gathered *mesh, int32_t root)
{
    const json_t *const kept = lp_unity_extra(node, "bounds");
    vec3 centre = mirror_vector(export->mirror, json_vec3(json_object_get(kept, "center")));
    vec3 extent = json_vec3(json_object_get(kept, "extent"));
    if (!kept) {
        lope_matrix bind = matrix_identity();
        for (int32_t i = 0; i < mesh->bone_count; i++)
            bind = mesh->bones[i] == root ? mesh->binds[i] : bind;
        lp_unity_box box = box_empty();
        for (int32_t i = 0; i < mesh->vertex_count; i++)
            box = box_with(box, matrix_point(&bind, mesh->vertices[i].position));
        const float radius = v3_distance(box.low, box.high) / 2;
        centre = v3_lerp(box.low, box.high, 0.5f);
        extent = v3(radius, radius, radius);
    }
    return (lp_unity_box){v3_sub(centre, extent), v3_add(centre, extent)};
}

static void write_shape_weights(lp_unity_export *export, int32_t node, int32_t mesh)
{
    const json_t *weights = json_object_get(document_item(export->asset, "nodes", node), "weights");
    weights = weights ? weights
                      : json_object_get(document_item(export->asset, "meshes", mesh), "weights");
    lp_yaml_list(&export->prefab, "m_BlendShapeWeights");
    for (int32_t i = 0; i < export->parts[node].shape_count; i++) {
        const lp_unity_shape *const shape = &export->parts[node].shapes[i];
        float weight = 0;
        for (int32_t k = 0; k < shape->frame_count; k++)
            weight += shape->full_weights[k] *
                      (float)json_number_value(
                          json_array_get(weights, (size_t)shape->first_target + (size_t)k));
        lp_yaml_float(&export->prefab, NULL, weight);
    }
    lp_yaml_end(&export->prefab);
}

static void write_skinned(const writer *w, int32_t node, const written_mesh *written)
{
    lp_unity_export *const export = w->export;
    lp_yaml *const yaml = &export->prefab;
    const lp_unity_gathered *const mesh = &written->gathered;
    const json_t *const json = document_item(export->asset, "nodes", node);
    const int32_t root = root_bone(export, json, mesh);
    lp_unity_export_component(export, node, UNITY_SKINNED_RENDERER, "SkinnedMeshRenderer");
    write_common(w, json, mesh);
    lp_yaml_lines(yaml, "serializedVersion: 2\nm_Quality: 0\nm_UpdateWhenOffscreen: "
                        "0\nm_SkinnedMotionVectors: 1\n");
    lp_yaml_reference(yaml, "m_Mesh", written->reference);
    lp_yaml_list(yaml, "m_Bones");
    for (int32_t i = 0; i < mesh->bone_count; i++)
        lp_yaml_local(yaml, NULL, export->parts[mesh->bones[i]].transform);
    lp_yaml_end(yaml);
    write_shape_weights(export, node, mesh->mesh);
    lp_yaml_local(yaml, "m_RootBone", root == LOPE_NONE ? 0 : export->parts[root].transform);
    lp_unity_write_box(yaml, "m_AABB", bounds(export, json, mesh, root));
    lp_yaml_integer(yaml, "m_DirtyAABB", 0);
}

static void write_rigid(const writer *w, int32_t node, const written_mesh *written)
{
    lp_unity_export_component(w->export, node, UNITY_MESH_FILTER, "MeshFilter");
    lp_yaml_reference(&w->export->prefab, "m_Mesh", written->reference);
    lp_unity_export_component(w->export, node, UNITY_MESH_RENDERER, "MeshRenderer");
    write_common(w, document_item(w->export->asset, "nodes", node), &written->gathered);
}

static lope_status write_node(const writer *w, int32_t node)
{
    lp_unity_export *const export = w->export;
    const json_t *const json = document_item(export->asset, "nodes", node);
    const int32_t mesh = index_member(json, "mesh"), skin = index_member(json, "skin");
    if (mesh == LOPE_NONE)
        return LOPE_OK;
    written_mesh *written = w->meshes[mesh];
    while (written && written->skin != skin)
        written = written->next;
    if (!written) {
        written = LP_NEW(&export->arena, written_mesh, 1);
        if (!written)
            return LP_NO_MEMORY(export->error);
        *written = (written_mesh){.skin = skin, .next = w->meshes[mesh]};
        w->meshes[mesh] = written;
        LP_TRY(lp_unity_gather(export, node, &written->gathered));
        if (written->gathered.piece_count)
            written->reference =
                lp_unity_write_mesh(export, &export->parts[node], &written->gathered);
    }
    if (written->gathered.piece_count)
        (written->gathered.bone_count || export->parts[node].shape_count
             ? write_skinned
             : write_rigid)(w, node, written);
    return LOPE_OK;
}

lope_status lp_unity_write_renderers(lp_unity_export *export)
{
    const lope_asset *const asset = export->asset;
    const writer w = {export, LP_NEW(&export->arena, written_mesh *, asset->mesh_count),
                      LP_NEW(&export->arena, lp_unity_reference, asset->material_count),
                      LP_NEW(&export->arena, lp_unity_reference, asset->image_count)};
    if (!w.meshes || !w.materials || !w.pictures)
        return LP_NO_MEMORY(export->error);
    for (int32_t node = 0; node < asset->skeleton->joint_count; node++)
        LP_TRY(write_node(&w, node));
    return LOPE_OK;
}
