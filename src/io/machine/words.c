#include "io/machine/words.h"

#include <string.h>

#include "anim/joints.h"
#include "io/machine/machine.h"

const char *const lp_parameter_types[] = {"float", "int", "bool", "trigger", NULL};
const char *const lp_comparison_words[] = {"==", "!=", ">", "<", ">=", "<=", NULL};
const char *const lp_interruption_words[] = {
    "none", "source", "target", "source_then_target", "target_then_source", NULL};
const char *const lp_tree_words[] = {
    "1d", "simple_directional", "freeform_directional", "freeform_cartesian", "direct", NULL};
const char *const lp_gait_words[] = {"biped", "horse", NULL};

/* Compared from the end, since a name may itself hold slashes. */
static bool lies_at(const lope_skeleton *skeleton, int32_t node, int32_t joint, const char *path)
{
    size_t left = strlen(path);
    while (joint != node && joint != LOPE_NONE) {
        const char *const name = lope_skeleton_name(skeleton, joint);
        const size_t length = name ? strlen(name) : 0;
        if (!name || length > left || memcmp(path + left - length, name, length) != 0)
            return false;
        left -= length;
        joint = skeleton->parents[joint];
        if (left == 0)
            return joint == node;
        if (path[--left] != '/')
            return false;
    }
    return false;
}

int32_t lp_machine_joint(const lope_skeleton *skeleton, int32_t node, const char *path)
{
    if (!path[0])
        return node;
    const char *const slash = strrchr(path, '/'), *const last = slash ? slash + 1 : path;
    int32_t named = LOPE_NONE, named_count = 0;
    for (int32_t joint = 0; joint < skeleton->joint_count; joint++) {
        if (lies_at(skeleton, node, joint, path))
            return joint;
        const char *const name = lope_skeleton_name(skeleton, joint);
        if (name && (strcmp(name, last) == 0 || strcmp(name, path) == 0) &&
            (node == LOPE_NONE || lp_skeleton_within(skeleton, joint, node))) {
            named = joint;
            named_count++;
        }
    }
    return named_count == 1 ? named : LOPE_NONE;
}
