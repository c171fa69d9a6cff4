#include "script/commands/drivers.h"

json_t *lp_name_json(const char *name)
{
    json_t *const json = json_string(name ? name : "");
    return json ? json : json_string("?");
}

static json_t *describe(lp_call *call, const lp_scene_driver *driver)
{
    switch (driver->kind) {
    case LOPE_DRIVER_COMPONENT:
        return lp_describe_component(call, &driver->component.def);
    case LOPE_DRIVER_PLAYER:
        return lp_describe_player(call, driver->player);
    case LOPE_DRIVER_CONSTRAINT:
        return lp_describe_constraint(call, &driver->constraint);
    case LOPE_DRIVER_MACHINE:
        return lp_describe_machine(&driver->machine);
    default:
        return lp_describe_character(call, driver->character);
    }
}

static const char *setting_text(lp_call *call, const json_t *value)
{
    if (json_is_number(value))
        return lp_format(call, "%g", json_number_value(value));
    if (json_is_boolean(value))
        return json_is_true(value) ? "true" : "false";
    const char *const text = json_string_value(value);
    return text && strchr(text, ' ') ? lp_format(call, "\"%s\"", text) : text;
}

json_t *lp_report_driver(lp_call *call, const lp_scene_driver *driver)
{
    json_t *const report = describe(call, driver);
    const char *line = lp_node_path(call, driver->node), *key;
    json_t *value;
    json_object_foreach(call->typed ? report : NULL, key, value)
    {
        const char *const text = setting_text(call, value);
        if (strcmp(key, "kind") == 0)
            line = lp_format(call, "%s: %s", line, text);
        else if (text)
            line = lp_format(call, "%s %s=%s", line, key, text);
    }
    lp_say(call, "%s", line);
    call->arena.failed |=
        json_object_set_new(report, "path", lp_name_json(lp_node_address(call, driver->node))) != 0;
    return report;
}

lope_status lp_keep_driver(lp_call *call, lope_driver_id driver)
{
    LP_TRY(lp_history_do(call->console, (lp_change){.kind = CHANGE_ADD, .driver = driver},
                         call->error));
    return lp_give(call,
                   lp_report_driver(call, lp_driver_find(call->scene, driver, LOPE_DRIVER_NONE)));
}

lope_status lp_drop_driver(lp_call *call, const lp_scene_driver *driver)
{
    if (driver->kind == LOPE_DRIVER_CHARACTER)
        for (const lp_character *at = driver->character->first_rider; at; at = at->next_rider)
            if (lp_character_active(call->scene, at))
                LP_TRY(lp_drop_driver(call, lp_character_driver(call->scene, at)));
    const lp_change change = {.kind = CHANGE_REMOVE, .driver = driver_id(call->scene, driver)};
    return lp_history_do(call->console, change, call->error);
}

static lope_status drop_on_node(lp_call *call, int32_t node, lope_driver_kind kind)
{
    LP_EACH_ON_NODE(driver, call->scene, node)
    {
        if (driver->enabled && (kind == LOPE_DRIVER_NONE || driver->kind == kind))
            LP_TRY(lp_drop_driver(call, driver));
    }
    return LOPE_OK;
}

lope_status lp_drop_drivers(lp_call *call, int32_t node, lope_driver_kind kind, bool below)
{
    const lp_branch branch = branch_of(call->scene, node);
    LP_TRY(lp_budget_charge(&call->console->budget, below ? branch.count : 1, call->error));
    LP_TRY(drop_on_node(call, node, kind));
    for (int32_t i = 0; below && i < branch.count; i++)
        LP_TRY(drop_on_node(call, branch.joints[i], kind));
    return LOPE_OK;
}

lp_scene_driver *lp_driver_above(const lope_scene *scene, int32_t node, lope_driver_kind kind)
{
    for (;; node = scene->skeleton->parents[node]) {
        LP_EACH_ON_NODE(driver, scene, node)
        {
            if (driver->enabled && driver->kind == kind)
                return driver;
        }
        if (node == LOPE_NONE)
            return NULL;
    }
}

lp_scene_driver *lp_only_driver_below(const lope_scene *scene, int32_t node, lope_driver_kind kind)
{
    lp_scene_driver *found = NULL;
    int32_t count = 0;
    LP_EACH_DRIVER(driver, scene)
    {
        if (driver->enabled && driver->kind == kind && branch_holds(scene, node, driver->node)) {
            found = driver;
            count++;
        }
    }
    return count == 1 ? found : NULL;
}

/* Raises the root until it holds the joint too. */
static void widen(const lope_scene *scene, int32_t *root, bool first, int32_t joint)
{
    *root = first ? joint : *root;
    while (!branch_holds(scene, *root, joint))
        *root = scene->skeleton->parents[*root];
}

int32_t lp_body_root(const lp_call *call, int32_t node)
{
    const lope_asset *const asset = call->asset;
    int32_t root = node, skins = 0;
    for (int32_t i = 0; asset && i < asset->surface_count; i++) {
        const lp_surface *const surface = &asset->surfaces[i];
        if (surface->skin == LOPE_NONE || (node != LOPE_NONE && surface->exposed.node != node))
            continue;
        const lp_asset_skin *const skin = &asset->skins[surface->skin];
        for (int32_t slot = 0; slot < skin->joint_count; slot++)
            widen(call->scene, &root, skins == 0 && slot == 0, skin->joints[slot]);
        skins++;
    }
    return root;
}
