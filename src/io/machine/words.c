#include "io/machine/words.h"

#include <string.h>

#include "anim/joints.h"
#include "base/spelling.h"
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
    for (const char *end = path + strlen(path); joint != node && joint != LOPE_NONE; end--) {
        const char *const name = lope_skeleton_name(skeleton, joint);
        end = name ? lp_name_ends_path(path, end, name, false) : NULL;
        if (!end)
            return false;
        joint = skeleton->parents[joint];
        if (end == path)
            return joint == node;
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
        if (name && (lp_same_name(name, last) || lp_same_name(name, path)) &&
            (node == LOPE_NONE || lp_skeleton_within(skeleton, joint, node))) {
            named = joint;
            named_count++;
        }
    }
    return named_count == 1 ? named : LOPE_NONE;
}
