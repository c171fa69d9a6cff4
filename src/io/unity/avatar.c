/* Bones that "Optimize Game Objects" removed, rebuilt from the Avatar. */
#include <string.h>

#include "io/unity/convert.h"

static const char *bone_name(lp_unity_import *import, lp_unity_value names, uint32_t hash)
{
    for (int32_t i = 0; i < lp_unity_count(names); i++) {
        lp_unity_value key, path;
        lp_unity_entry(names, i, &key, &path);
        if ((uint32_t)lp_unity_integer(key, 0) == hash)
            return lp_path_name(lp_unity_text(path, ""));
    }
    if (lp_unity_ok(import->store))
        lp_warn(&import->asset->warner, "unresolved-hash",
                "%s has no name for the bone with hash %u", lp_unity_describe(names.object), hash);
    return lp_arena_format(import->scratch, "bone_%u", hash);
}

void lp_unity_rebuild_bones(lp_unity_import *import, int32_t root)
{
    const lp_unity_object *const animator =
        lp_unity_component(&import->nodes[root], UNITY_ANIMATOR);
    if (lp_unity_integer(LP_UNITY_FIELD(animator, "m_HasTransformHierarchy"), 1))
        return;
    const lp_unity_object *const avatar =
        lp_unity_follow(LP_UNITY_FIELD(animator, "m_Avatar"), UNITY_AVATAR);
    const lp_unity_value skeleton = LP_UNITY_FIELD(avatar, "m_Avatar.m_AvatarSkeleton.data");
    const lp_unity_value bones = lp_unity_get(skeleton, "m_Node");
    const lp_unity_value poses = LP_UNITY_FIELD(avatar, "m_Avatar.m_DefaultPose.data.m_X");
    int32_t count;
    const uint32_t *const hashes = lp_unity_words(lp_unity_get(skeleton, "m_ID"), &count);
    if (lp_unity_count(bones) != count || lp_unity_count(poses) != count)
        LP_UNITY_FAULT(skeleton, "it has %d bones, %d names and %d poses", lp_unity_count(bones),
                       count, lp_unity_count(poses));
    /* Bone 0 is the Animator's own object. */
    const int32_t before_first = import->node_count - 1;
    for (int32_t i = 1; i < count && lp_unity_ok(import->store); i++) {
        const lp_unity_value above = lp_unity_need(lp_unity_item(bones, i), "m_ParentId");
        const lp_unity_value pose = lp_unity_item(poses, i);
        const int64_t parent = lp_unity_integer(above, 0);
        if (parent >= i)
            LP_UNITY_FAULT(above, "bone %d comes before its parent", i);
        const lope_transform rest =
            lp_unity_transform(import->mirror, lp_unity_need(pose, "t"), lp_unity_need(pose, "q"),
                               lp_unity_need(pose, "s"));
        const char *const name = bone_name(import, LP_UNITY_FIELD(avatar, "m_TOS"), hashes[i]);
        if (lp_unity_ok(import->store))
            lp_unity_add_node(import, name, parent > 0 ? before_first + (int32_t)parent : root,
                              &rest);
    }
}
