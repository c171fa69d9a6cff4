/* A renderer's bones and its mesh's bind poses, as a skin. */
#include <string.h>

#include "base/matrix.h"
#include "io/edit.h"
#include "io/unity/mesh.h"

typedef struct bind_poses {
    lp_unity_value listed;
    const float *packed; /* Unity 4 compresses them with the mesh, column by column. */
    int32_t count;
} bind_poses;

static bind_poses find_bind_poses(const lp_unity_object *mesh)
{
    bind_poses poses = {.listed = LP_UNITY_FIELD(mesh, "m_BindPose")};
    poses.packed =
        lp_unity_packed_floats(LP_UNITY_FIELD(mesh, "m_CompressedMesh.m_BindPoses"), &poses.count);
    poses.count = poses.packed ? poses.count / 16 : lp_unity_count(poses.listed);
    return poses;
}

static lope_matrix read_bind_pose(lope_mirror mirror, const bind_poses *poses, int32_t bone)
{
    lope_matrix m = matrix_identity();
    for (int32_t i = 0; i < 12 && bone < poses->count; i++) {
        const char name[] = {'e', (char)('0' + i / 4), (char)('0' + i % 4), 0};
        m.rows[i / 4][i % 4] =
            poses->packed
                ? poses->packed[16 * bone + i % 4 * 4 + i / 4]
                : lp_unity_finite(lp_unity_need(lp_unity_item(poses->listed, bone), name), 0);
    }
    return mirror_matrix(mirror, m);
}

/* Without m_Bones, bones are named by the hashes of their paths from the Animator. */
static void find_by_hash(lp_unity_import *import, int32_t node, const lp_unity_mesh *mesh,
                         int32_t *joints, int32_t count)
{
    int32_t root = node, named;
    while (import->nodes[root].parent != LOPE_NONE &&
           !lp_unity_component(&import->nodes[root], UNITY_ANIMATOR))
        root = import->nodes[root].parent;
    const uint32_t *const wanted =
        lp_unity_words(LP_UNITY_FIELD(mesh->object, "m_BoneNameHashes"), &named);
    uint32_t *const hashes = LP_UNITY_NEW(import->store, uint32_t, import->node_count - root);
    bool *const below = LP_UNITY_NEW(import->store, bool, import->node_count - root);
    for (int32_t i = root; hashes && below && i < import->node_count; i++) {
        const int32_t parent = import->nodes[i].parent - root;
        below[i - root] = i == root || (parent >= 0 && below[parent]);
        if (!below[i - root])
            continue;
        if (i > root)
            hashes[i - root] = lp_unity_hash(parent ? lp_unity_hash(hashes[parent], "/") : 0,
                                             import->nodes[i].name);
        for (int32_t k = 0; k < mini(count, named); k++)
            if (joints[k] == LOPE_NONE && wanted[k] == hashes[i - root])
                joints[k] = i;
    }
}

/* Puts a renderer's bones in the order of a model's mesh. One that has been renamed takes the first
 * place that no name claims. */
static void match_by_name(lp_unity_import *import, const lp_unity_mesh *mesh, lp_unity_value listed,
                          int32_t *joints)
{
    const int32_t count = lp_unity_count(listed);
    int32_t *const spare = LP_UNITY_NEW(import->store, int32_t, count);
    for (int32_t k = 0; spare && k < count; k++)
        spare[k] = lp_unity_node_of(lp_unity_follow(lp_unity_item(listed, k), 0));
    for (int32_t i = 0; spare && i < mesh->bone_count; i++) {
        joints[i] = LOPE_NONE;
        for (int32_t k = 0; k < count && joints[i] == LOPE_NONE; k++) {
            int32_t *const bone = &spare[(i + k) % count];
            if (*bone != LOPE_NONE && strcmp(import->nodes[*bone].name, mesh->bones[i].name) == 0) {
                joints[i] = *bone;
                *bone = LOPE_NONE;
            }
        }
    }
    for (int32_t i = 0, k = 0; spare && i < mesh->bone_count; i++)
        while (joints[i] == LOPE_NONE && k < count)
            joints[i] = spare[k++];
}

/* glTF has no null joints, and lists a node once. A missing bone gets a joint that holds its
 * vertices where the mesh has them; a repeated one gets a child. Returns how many were missing. */
static int32_t fill_gaps(lp_unity_import *import, int32_t node, int32_t *joints,
                         const lope_matrix *binds, int32_t count)
{
    bool *const used = LP_UNITY_NEW(import->store, bool, import->node_count);
    int32_t missing = 0;
    for (int32_t i = 0; used && i < count; i++) {
        lope_matrix bound = matrix_identity();
        if (joints[i] == LOPE_NONE) {
            const lope_transform rest = lp_matrix_invert(&binds[i], &bound)
                                            ? lp_matrix_decompose(&bound)
                                            : transform_identity();
            joints[i] = lp_unity_add_node(import, lp_arena_format(import->scratch, "bone_%d", i),
                                          node, transform_finite(&rest) ? &rest : NULL);
            missing++;
        } else if (used[joints[i]]) {
            joints[i] = lp_unity_add_node(
                import, lp_arena_format(import->scratch, "%s_%d", import->nodes[joints[i]].name, i),
                joints[i], NULL);
        } else {
            used[joints[i]] = true;
        }
    }
    return missing;
}

static bool is_above_all(const lp_unity_import *import, int32_t root, const int32_t *joints,
                         int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        int32_t node = joints[i];
        while (node > root)
            node = import->nodes[node].parent;
        if (node != root)
            return false;
    }
    return root != LOPE_NONE;
}

static void write_skin(lp_unity_import *import, int32_t node, int32_t root_bone,
                       const int32_t *joints, const lope_matrix *binds, int32_t count)
{
    lope_asset *const asset = import->asset;
    float *const columns = LP_UNITY_NEW(import->store, float, 16 * (int64_t)count);
    if (!columns)
        return;
    json_t *const skin = lp_edit_named_object(import->nodes[node].name);
    for (int32_t i = 0; i < count; i++) {
        lp_matrix_store(&binds[i], columns + 16 * i);
        lp_edit_append(asset, skin, "joints", json_integer(joints[i]));
    }
    lp_edit_set(asset, skin, "inverseBindMatrices",
                json_integer(
                    lp_edit_add_accessor(asset, columns, count, 16, COMPONENT_FLOAT, TARGET_NONE)));
    if (is_above_all(import, root_bone, joints, count))
        lp_edit_set(asset, skin, "skeleton", json_integer(root_bone));
    import->store->skin_spans_roots |=
        !is_above_all(import, lp_unity_top_of(import, joints[0]), joints, count);
    lp_edit_set(asset, lp_unity_node_json(import, node), "skin",
                json_integer(lp_edit_append(asset, asset->document.json, "skins", skin)));
}

void lp_unity_add_skin(lp_unity_import *import, int32_t node, const lp_unity_object *renderer,
                       const lp_unity_mesh *mesh)
{
    const lp_unity_value bones = LP_UNITY_FIELD(renderer, "m_Bones");
    const bind_poses poses = find_bind_poses(mesh->object);
    const int32_t count = maxi(poses.count, mesh->bone_count);
    if (!mesh->bones && count > maxi(poses.count, lp_unity_count(bones)))
        LP_UNITY_FAULT(poses.listed, "there are %d, but a vertex is weighted to bone %d",
                       poses.count, count - 1);
    int32_t *const joints = LP_UNITY_NEW(import->store, int32_t, count);
    lope_matrix *const binds = LP_UNITY_NEW(import->store, lope_matrix, count);
    if (!joints || !binds)
        return;
    for (int32_t i = 0; i < count; i++) {
        joints[i] = lp_unity_node_of(lp_unity_follow(lp_unity_item(bones, i), 0));
        binds[i] = mesh->bones ? mirror_matrix(import->mirror, mesh->bones[i].bind)
                               : read_bind_pose(import->mirror, &poses, i);
    }
    if (mesh->bones)
        match_by_name(import, mesh, bones, joints);
    if (renderer && lp_unity_count(bones) == 0)
        find_by_hash(import, node, mesh, joints, count);
    const int32_t missing = fill_gaps(import, node, joints, binds, count);
    if (missing && lp_unity_ok(import->store))
        lp_warn(&import->asset->warner, "bones-missing",
                "%s: %d of its %d bones are missing; their vertices keep their weights, on new "
                "joints named bone_N",
                lp_unity_describe(renderer ? renderer : mesh->object), missing, count);
    write_skin(import, node,
               lp_unity_node_of(lp_unity_peek(LP_UNITY_FIELD(renderer, "m_RootBone"))), joints,
               binds, count);
}
