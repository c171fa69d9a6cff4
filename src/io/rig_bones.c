/* Which of an asset's nodes are bones. */
#include "anim/joints.h"
#include "io/rigging.h"

/* A skin with fewer joints than this may be only a cape or a tail. */
enum {
    SMALL_SKIN = 10
};

typedef struct node_facts {
    bool has_mesh, has_children, below_joint;
    int32_t mesh_leaves, joints; /* Among its children. */
} node_facts;

static void gather_facts(const lope_asset *asset, const bool *joints, node_facts *nodes)
{
    const lope_skeleton *skeleton = asset->skeleton;
    for (int32_t i = 0; i < asset->surface_count; i++)
        nodes[asset->surfaces[i].exposed.node].has_mesh = true;
    for (int32_t i = skeleton->root_count; i < skeleton->joint_count; i++) {
        const lp_link link = skeleton->order[i];
        nodes[link.joint].below_joint = joints[link.parent] || nodes[link.parent].below_joint;
        nodes[link.parent].has_children = true;
        nodes[link.parent].joints += joints[link.joint];
    }
    for (int32_t i = skeleton->root_count; i < skeleton->joint_count; i++) {
        const lp_link link = skeleton->order[i];
        nodes[link.parent].mesh_leaves +=
            nodes[link.joint].has_mesh && !nodes[link.joint].has_children;
    }
}

/* A mesh that only gives its parent a shape, with no pivot of its own. */
static bool is_dressing(const lope_skeleton *skeleton, const node_facts *nodes, int32_t node)
{
    const int32_t parent = skeleton->parents[node];
    if (parent == LOPE_NONE || !nodes[node].has_mesh || nodes[node].has_children)
        return false;
    return (!nodes[parent].has_mesh && nodes[parent].mesh_leaves == 1) ||
           v3_is_zero(block_get_vec3(skeleton->rest, node, ROW_TRANSLATION));
}

static bool is_made_of_rigid_parts(const lope_asset *asset, const node_facts *nodes,
                                   const bool *joints)
{
    int32_t joint_count = 0, rigid_count = 0;
    for (int32_t node = 0; node < asset->skeleton->joint_count; node++) {
        joint_count += joints[node];
        rigid_count += nodes[node].has_mesh && !joints[node] && !nodes[node].below_joint;
    }
    return joint_count == 0 || (joint_count < SMALL_SKIN && rigid_count > joint_count + 1);
}

int32_t lp_asset_find_rider(const lope_asset *asset)
{
    const json_t *const nodes = json_object_get(asset->document.json, "nodes");
    for (int32_t node = 0; node < asset->skeleton->joint_count; node++) {
        const json_t *const extras = json_object_get(json_array_get(nodes, (size_t)node), "extras");
        if (json_is_true(json_object_get(json_object_get(extras, "lope"), "rider")))
            return node;
    }
    return LOPE_NONE;
}

lope_status lp_asset_refuse_rider(const lope_asset *asset, lope_error *error)
{
    return lp_asset_find_rider(asset) == LOPE_NONE
               ? LOPE_OK
               : LP_BAD_DATA(
                     error,
                     "%s: it has a rider, who would be left behind; start from the horse alone",
                     asset->warner.source);
}

lope_status lp_asset_mark_bones(const lope_asset *asset, lp_arena *arena, const bool **bones,
                                lope_error *error)
{
    const lope_skeleton *skeleton = asset->skeleton;
    bool *marks = LP_NEW(arena, bool, skeleton->joint_count);
    node_facts *nodes = LP_NEW(arena, node_facts, skeleton->joint_count);
    if (arena->failed)
        return LP_NO_MEMORY(error);
    for (int32_t s = 0; s < asset->skin_count; s++)
        for (int32_t i = 0; i < asset->skins[s].joint_count; i++)
            marks[asset->skins[s].joints[i]] = true;
    gather_facts(asset, marks, nodes);
    const bool rigid = is_made_of_rigid_parts(asset, nodes, marks);
    for (int32_t node = 0; node < skeleton->joint_count; node++) {
        /* Some exporters leave a joint with no weights out of the skin, even a hand or a chest. */
        const bool fork = nodes[node].below_joint && nodes[node].joints >= 2;
        marks[node] |= fork || (rigid && !is_dressing(skeleton, nodes, node));
    }
    const int32_t rider = lp_asset_find_rider(asset);
    for (int32_t node = 0; rider != LOPE_NONE && node < skeleton->joint_count; node++)
        marks[node] = marks[node] && !lp_skeleton_within(skeleton, node, rider);
    *bones = marks;
    return LOPE_OK;
}
