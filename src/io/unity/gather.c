/* A node's primitives joined into one mesh, as Unity has it. */
#include <stdio.h>
#include <string.h>

#include "io/gltf/accessor.h"
#include "io/unity/model.h"

static const json_t *primitive_json(const lp_unity_export *export, const lp_unity_gathered *mesh,
                                    const lp_unity_piece *piece)
{
    return json_array_get(
        json_object_get(document_item(export->asset, "meshes", mesh->mesh), "primitives"),
        (size_t)piece->index);
}

/* What the typed view has no use for. NULL if it is absent or unfit. Reading goes through a copy of
 * the asset, so that what it allocates is the export's. */
static const float *read_attribute(lp_unity_export *export, const json_t *attributes,
                                   const char *name, int32_t width, int32_t count)
{
    const int32_t index = index_member(attributes, name);
    if (index == LOPE_NONE)
        return NULL;
    lope_asset borrowed = *export->asset;
    borrowed.arena = export->arena;
    lope_error fault = {LOPE_OK, "it has the wrong size"};
    lp_reader reader = {&borrowed, &fault, LOPE_OK};
    const lp_accessor accessor = lp_accessor_open(&reader, index);
    const float *const values = accessor.width == width && accessor.count == count
                                    ? lp_accessor_finite(&reader, &accessor)
                                    : NULL;
    export->arena = borrowed.arena;
    if (values && reader_ok(&reader))
        return values;
    lp_warn(&export->asset->warner, "attribute-dropped", "%s is left out: %s", name, fault.message);
    return NULL;
}

const float *lp_unity_deltas(lp_unity_export *export, const lp_unity_gathered *mesh,
                             const lp_unity_piece *piece, int32_t target, const char *attribute)
{
    const json_t *const targets = json_object_get(primitive_json(export, mesh, piece), "targets");
    return read_attribute(export, json_array_get(targets, (size_t)target), attribute, 3,
                          piece->primitive->vertex_count);
}

/* Unity's shaders need normals. */
static void add_face_normals(const lp_primitive *p, lp_unity_vertex *vertices)
{
    for (const uint32_t *t = p->triangles; t < p->triangles + 3 * (int64_t)p->triangle_count;
         t += 3) {
        const vec3 face = v3_cross(v3_sub(p->positions[t[1]], p->positions[t[0]]),
                                   v3_sub(p->positions[t[2]], p->positions[t[0]]));
        for (int32_t k = 0; k < 3; k++)
            vertices[t[k]].normal = v3_add(vertices[t[k]].normal, face);
    }
}

/* Returns whether any weight was left out. */
static bool keep_heaviest(const lp_primitive *p, int64_t index, lp_unity_vertex *vertex)
{
    int32_t weighted = 0;
    for (int64_t at = index * p->influence_count; at < (index + 1) * p->influence_count; at++) {
        weighted += p->weights[at] > 0;
        for (int32_t k = UNITY_INFLUENCES - 1; k >= 0 && p->weights[at] > vertex->weights[k]; k--) {
            if (k + 1 < UNITY_INFLUENCES) {
                vertex->weights[k + 1] = vertex->weights[k];
                vertex->bones[k + 1] = vertex->bones[k];
            }
            vertex->weights[k] = p->weights[at];
            vertex->bones[k] = (uint32_t)p->slots[at];
        }
    }
    const float sum =
        vertex->weights[0] + vertex->weights[1] + vertex->weights[2] + vertex->weights[3];
    for (int32_t k = 0; weighted > UNITY_INFLUENCES && k < UNITY_INFLUENCES; k++)
        vertex->weights[k] /= sum;
    return weighted > UNITY_INFLUENCES;
}

static void gather_uvs(lp_unity_export *export, lp_unity_gathered *mesh,
                       const lp_unity_piece *piece, const json_t *attributes)
{
    const lp_primitive *const p = piece->primitive;
    for (int32_t set = 0; set < UNITY_UV_SETS; set++) {
        char name[32];
        snprintf(name, sizeof name, "TEXCOORD_%d", set);
        /* The first is the main texture's, with its transform applied. */
        const float *const uvs = set == 0 && p->uvs
                                     ? p->uvs
                                     : read_attribute(export, attributes, name, 2, p->vertex_count);
        for (int32_t i = 0; uvs && i < p->vertex_count; i++) {
            mesh->vertices[piece->first_vertex + i].uvs[set][0] = uvs[2 * i];
            mesh->vertices[piece->first_vertex + i].uvs[set][1] = 1 - uvs[2 * i + 1];
            mesh->uv_count = maxi(mesh->uv_count, set + 1);
        }
    }
}

/* Returns how many vertices lost weights. */
static int32_t gather_piece(lp_unity_export *export, lp_unity_gathered *mesh,
                            const lp_unity_piece *piece)
{
    const lp_primitive *const p = piece->primitive;
    const json_t *const attributes =
        json_object_get(primitive_json(export, mesh, piece), "attributes");
    const float *const tangents = read_attribute(export, attributes, "TANGENT", 4, p->vertex_count);
    lp_unity_vertex *const vertices = mesh->vertices + piece->first_vertex;
    int32_t cut = 0;
    mesh->has_tangents |= tangents != NULL;
    mesh->has_colours |= p->colours != NULL;
    if (!p->normals)
        add_face_normals(p, vertices);
    for (int32_t i = 0; i < p->vertex_count; i++) {
        lp_unity_vertex *const v = &vertices[i];
        v->position = mirror_vector(export->mirror, p->positions[i]);
        v->normal = mirror_vector(export->mirror,
                                  p->normals ? p->normals[i] : v3_unit_or(v->normal, v3(0, 1, 0)));
        const vec3 t =
            tangents ? mirror_vector(export->mirror, v3_load(tangents + 4 * i)) : v3(1, 0, 0);
        memcpy(v->tangent, (float[]){t.x, t.y, t.z, tangents ? -tangents[4 * i + 3] : 1},
               sizeof v->tangent);
        memcpy(v->colour, p->colours ? p->colours + 4 * i : (float[]){1, 1, 1, 1},
               sizeof v->colour);
        if (mesh->bone_count && p->influence_count) {
            cut += keep_heaviest(p, i, v);
        } else if (mesh->bone_count) {
            v->weights[0] = 1;
            v->bones[0] = (uint32_t)mesh->bone_count - 1;
        }
    }
    gather_uvs(export, mesh, piece, attributes);
    return cut;
}

/* A rigid primitive among skinned ones follows its node, which becomes one more bone. */
static void gather_bones(lp_unity_export *export, int32_t node, lp_unity_gathered *mesh)
{
    const int32_t index = index_member(document_item(export->asset, "nodes", node), "skin");
    int32_t rigid = 0;
    for (int32_t i = 0; i < mesh->piece_count; i++)
        rigid += mesh->pieces[i].primitive->influence_count == 0;
    if (index == LOPE_NONE || rigid == mesh->piece_count)
        return;
    const lp_asset_skin *const skin = &export->asset->skins[index];
    mesh->bone_count = skin->joint_count + (rigid > 0);
    mesh->bones = LP_NEW(&export->arena, int32_t, mesh->bone_count);
    mesh->binds = LP_NEW(&export->arena, lope_matrix, mesh->bone_count);
    for (int32_t i = 0; mesh->bones && mesh->binds && i < mesh->bone_count; i++) {
        mesh->bones[i] = i < skin->joint_count ? skin->joints[i] : node;
        mesh->binds[i] = i < skin->joint_count
                             ? mirror_matrix(export->mirror, skin->inverse_binds[i])
                             : matrix_identity();
    }
}

lope_status lp_unity_gather(lp_unity_export *export, int32_t node, lp_unity_gathered *mesh)
{
    const lope_asset *const asset = export->asset;
    *mesh = (lp_unity_gathered){.mesh = index_member(document_item(asset, "nodes", node), "mesh")};
    const lp_asset_mesh *const from = &asset->meshes[mesh->mesh];
    mesh->pieces = LP_NEW(&export->arena, lp_unity_piece, from->primitive_count);
    for (int32_t i = 0; mesh->pieces && i < from->primitive_count; i++) {
        const lp_primitive *const p = &from->primitives[i];
        if (p->vertex_count > INT32_MAX / 4 - mesh->vertex_count)
            return LP_NO_MEMORY(export->error);
        if (p->triangle_count == 0) {
            lp_warn(&asset->warner, "primitive-dropped",
                    "meshes[%d].primitives[%d] is left out: it has no triangles", mesh->mesh, i);
            continue;
        }
        mesh->pieces[mesh->piece_count++] = (lp_unity_piece){p, i, mesh->vertex_count};
        mesh->vertex_count += p->vertex_count;
    }
    mesh->vertices = LP_NEW(&export->arena, lp_unity_vertex, mesh->vertex_count);
    gather_bones(export, node, mesh);
    int32_t cut = 0;
    for (int32_t i = 0; !export->arena.failed && i < mesh->piece_count; i++)
        cut += gather_piece(export, mesh, &mesh->pieces[i]);
    if (cut)
        lp_warn(&asset->warner, "influences-dropped",
                "meshes[%d]: %d vertices keep only their %d heaviest bones", mesh->mesh, cut,
                UNITY_INFLUENCES);
    return export->arena.failed ? LP_NO_MEMORY(export->error) : LOPE_OK;
}
