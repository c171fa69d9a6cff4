/* From a path to a node, or to an error that names the likely one. */
#include "io/files.h"
#include "script/console.h"

static const double comparison_cost = 20, suggestion_cost = 200; /* Lua instructions a node. */

/* By the last segment, and among nodes of that name by the whole path. */
static const char *nearest_path(lp_call *call, const char *path)
{
    const lope_skeleton *const skeleton = call->scene->skeleton;
    const char *const name =
        lp_nearest(lp_path_name(path), (const char *const *)skeleton->names, skeleton->joint_count);
    lp_words paths = {0};
    for (int32_t node = 0; node < skeleton->joint_count; node++)
        if (!name || (skeleton->names[node] && strcmp(skeleton->names[node], name) == 0))
            lp_words_add(call, &paths, lp_node_path(call, node));
    const char *const nearest = lp_nearest(path, paths.items, paths.count);
    return nearest ? nearest : name && paths.count > 0 ? paths.items[0] : NULL;
}

static lope_status refuse(lp_call *call, const char *path)
{
    const int32_t count = call->scene->skeleton->joint_count;
    if (count == 0)
        return LP_BAD_ARGUMENT(
            call->error, "no node '%.200s': the scene is empty; try scene.open builtin:yard", path);
    LP_TRY(lp_budget_charge(&call->console->budget, suggestion_cost * count, call->error));
    const char *const nearest = nearest_path(call, path);
    return nearest ? LP_BAD_ARGUMENT(call->error, "no node '%.200s'; did you mean \"%s\"?", path,
                                     nearest)
                   : LP_BAD_ARGUMENT(call->error, "no node '%.200s'; 'tree' and 'find' show them",
                                     path);
}

lope_status lp_node_read(lp_call *call, const char *path, bool whole, int32_t *node)
{
    const lp_path_match match = lp_scene_match(call->scene, path);
    LP_TRY(lp_budget_charge(&call->console->budget, comparison_cost * match.compared, call->error));
    *node = match.joint;
    if (!match.rule)
        return refuse(call, path);
    if (match.rival != LOPE_NONE)
        return LP_BAD_ARGUMENT(call->error,
                               "'%.200s' could be \"%s\" (#%d) or \"%s\" (#%d); give more of the "
                               "path, or the number",
                               path, lp_node_path(call, match.joint), match.joint,
                               lp_node_path(call, match.rival), match.rival);
    if (match.joint == LOPE_NONE && !whole)
        return LP_BAD_ARGUMENT(call->error, "'/' is the whole scene; name one node");
    return LOPE_OK;
}
