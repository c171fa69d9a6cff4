/* Finding, reading, placing and adding nodes. */

#include "base/spelling.h"
#include "io/edit.h"
#include "io/files.h"
#include "script/commands/drivers.h"

enum {
    DEEPEST_INDENT = 40
};

static bool holds_text(const char *text, const char *part)
{
    const size_t length = strlen(part);
    while (*text && !lp_same_letters(text, part, length))
        text++;
    return *text || length == 0;
}

static lope_status find(lp_call *call)
{
    const char *const text = call->values[0].text ? call->values[0].text : "";
    const lp_branch all = branch_of(call->scene, LOPE_NONE);
    LP_TRY(lp_give(call, json_array()));
    for (int32_t i = 0; i < all.count; i++) {
        const char *const path = lp_node_path(call, all.joints[i]);
        if (!holds_text(strchr(text, '/') ? path : lp_path_name(path), text))
            continue;
        const char *const address = lp_node_address(call, all.joints[i]);
        lp_say(call, strcmp(address, path) == 0 ? "%s" : "%s (%s)", path, address);
        lp_give_item(call, lp_name_json(address));
        LP_TRY(lp_budget_charge(&call->console->budget, 1, call->error));
    }
    if (json_array_size(call->result) == 0)
        lp_say(call, "No node has '%s' in its name.", text);
    return LOPE_OK;
}

static bool is_animated(const lope_scene *scene, int32_t node)
{
    LP_EACH_ON_NODE(driver, scene, node)
    {
        if (driver->enabled)
            return true;
    }
    return false;
}

static lope_status tree(lp_call *call)
{
    const lope_scene *const scene = call->scene;
    const lp_branch branch = branch_of(scene, call->values[0].index);
    int32_t *const depths = LP_NEW(&call->arena, int32_t, branch.count);
    LP_TRY(lp_give(call, depths ? json_array() : NULL));
    for (int32_t i = 0; depths && i < branch.count;) {
        const int32_t node = branch.joints[i], parent = scene->skeleton->parents[node];
        if (i > 0 && parent != LOPE_NONE)
            depths[i] = depths[scene->rank[parent] - branch.first_rank] + 1;
        const int32_t hidden =
            depths[i] + 1 >= call->values[1].number ? scene->branch_size[node] - 1 : 0;
        const char *const own = scene->skeleton->names[node];
        const char *const name = own && *own ? own : lp_format(call, "#%d", node);
        lp_say(call, "%*s%s%s%s", 2 * mini(depths[i], DEEPEST_INDENT), "", name,
               is_animated(scene, node) ? " *" : "",
               hidden ? lp_format(call, " (+%d)", hidden) : "");
        lp_give_item(call,
                     json_pack("{sososi}", "name", lp_name_json(name), "path",
                               lp_name_json(lp_node_address(call, node)), "depth", depths[i]));
        i += 1 + hidden;
    }
    return LOPE_OK;
}

static lope_status give_transform(lp_call *call, const lope_transform *transform)
{
    const quat r = transform->rotation;
    if (!transform_finite(transform))
        return LP_BAD_DATA(call->error, "the node's transform has overflowed");
    /* Adding zero turns -0 into 0. */
    const float rotation[] = {r.x + 0.0f, r.y + 0.0f, r.z + 0.0f, r.w + 0.0f};
    return lp_give_and_say(call, json_pack("{sososo}", "translation",
                                           lp_json_vector(transform->translation), "rotation",
                                           lp_json_floats(rotation, 4), "scale",
                                           lp_json_vector(transform->scale)));
}

static lope_status get(lp_call *call)
{
    LP_TRY(lp_need_pose(call));
    const lope_transform local = lope_pose_get(call->scene->pose, call->values[0].index);
    return give_transform(call, &local);
}

static lope_status where(lp_call *call)
{
    LP_TRY(lp_need_pose(call));
    const lope_matrix matrix = lp_joint_matrix(call->scene->skeleton, call->scene->pose->blocks,
                                               call->values[0].index, LOPE_NONE);
    const lope_transform world = lp_matrix_decompose(&matrix);
    return give_transform(call, &world);
}

static vec3 vector_at(const lp_value *values)
{
    return v3((float)values[0].number, (float)values[1].number, (float)values[2].number);
}

static lope_status place(lp_call *call)
{
    const lp_value *const values = call->values;
    lope_transform local = lope_pose_get(call->scene->placed, values[0].index);
    if (call->command->variant == LOPE_PATH_TRANSLATION)
        local.translation = vector_at(values + 1);
    else if (call->command->variant == LOPE_PATH_SCALE)
        local.scale = v3((float)values[1].number, (float)values[values[2].text ? 2 : 1].number,
                         (float)values[values[3].text ? 3 : 1].number);
    else
        local.rotation = quat_mul(
            local.rotation,
            quat_about(values[1].axis, wrap_turns(-values[2].number * RADIANS_PER_DEGREE)));
    const lp_change change = {.kind = CHANGE_PLACE, .node = lp_node_of(call, 0), .local = local};
    return lp_history_do(call->console, change, call->error);
}

static lope_status append_node(lp_call *call, lope_asset *asset, void *user)
{
    (void)user;
    const int32_t node = lp_edit_append(asset, asset->document.json, "nodes",
                                        lp_edit_named_object(call->values[1].text));
    lope_transform local = transform_identity();
    local.translation = vector_at(call->values + 2);
    lp_edit_set_transform(asset, node, &local);
    lp_edit_hang_node(asset, node, call->values[0].index);
    return LOPE_OK;
}

lope_status lp_check_node_name(const lp_call *call, int32_t parent, const char *name)
{
    const lope_skeleton *const skeleton = call->scene->skeleton;
    if (!*name || strchr(name, '/'))
        return LP_BAD_ARGUMENT(call->error, "a node needs a name, without a slash");
    for (int32_t node = 0; node < skeleton->joint_count; node++)
        if (skeleton->parents[node] == parent && skeleton->names[node] &&
            strcmp(skeleton->names[node], name) == 0)
            return LP_BAD_ARGUMENT(call->error,
                                   "there is a \"%.200s\" there already; give another name", name);
    return lp_json_check_text(name, call->error);
}

static lope_status add(lp_call *call)
{
    LP_TRY(lp_check_node_name(call, call->values[0].index, call->values[1].text));
    LP_TRY(lp_rebuild_world(call, append_node, NULL));
    const char *const path = lp_node_address(call, call->scene->skeleton->joint_count - 1);
    lp_say(call, "%s: added", path);
    return lp_give(call, lp_name_json(path));
}

#define FACTOR(label, usual) NUMBER(label, usual, NULL, -1e6, 1e6, )

const lp_command lp_node_commands[] = {
    {"find", "Lists the nodes with some text in their names", "wheel", find,
     .parameters = {OF_TYPE(TEXT, "text", "", )}},
    {"tree", "Shows the hierarchy; * marks what is animated", "Vehicle", tree,
     .parameters = {OF_TYPE(BRANCH, "path", "/", ), NUMBER("depth", "1000", "levels", 1, 1e9, )}},
    {"get", "Gives a node's local transform, as JSON", "Boat/Hull", get,
     .parameters = {NODE("path")}},
    {"where", "Gives a node's transform in the whole scene, as JSON", "Boat/Hull", where,
     .parameters = {NODE("path")}},
    {"node.move",
     "Places a node within its parent",
     "SomeObject 0.5 1.2 2.6",
     place,
     {NODE("path"), LENGTH("x", NULL), LENGTH("y", NULL), LENGTH("z", NULL)},
     .variant = LOPE_PATH_TRANSLATION},
    {"node.turn",
     "Turns a node once, about its own axis",
     "Vehicle up 45",
     place,
     {NODE("path"), OF_TYPE(AXIS, "axis", NULL, ), NUMBER("angle", NULL, "degrees", -1e6, 1e6, )},
     .variant = LOPE_PATH_ROTATION},
    {"node.scale",
     "Sets a node's scale; one number does for all three",
     "SomeObject 2",
     place,
     {NODE("path"), FACTOR("x", NULL), FACTOR("y", ""), FACTOR("z", "")},
     .variant = LOPE_PATH_SCALE},
    {"node.add", "Adds an empty node, such as an IK target", "/ Target 0 1.5 3", add,
     .parameters = {BRANCH("parent"), OF_TYPE(TEXT, "name", NULL, ), LENGTH("x", "0"),
                    LENGTH("y", "0"), LENGTH("z", "0")}},
    {0},
};
