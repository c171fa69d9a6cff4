/* The machines in an asset's document: each is its file's JSON, with a `node` if it has one. */
#include <string.h>

#include "base/spelling.h"
#include "io/edit.h"
#include "io/extension.h"
#include "io/files.h"
#include "io/machine/machine.h"

static json_t *stored_list(const lope_asset *asset)
{
    return json_object_get(lp_extension_find(asset, LOPE_NONE), "machines");
}

static const json_t *stored(const lope_asset *asset, int32_t index)
{
    return json_array_get(stored_list(asset), (size_t)index);
}

static const char *name_of(const json_t *machine)
{
    const char *const name = json_string_value(json_object_get(machine, "name"));
    return name ? name : "";
}

int32_t lope_asset_machine_count(const lope_asset *asset)
{
    return asset ? (int32_t)json_array_size(stored_list(asset)) : 0;
}

const char *lope_asset_machine_name(const lope_asset *asset, int32_t index)
{
    return asset && stored(asset, index) ? name_of(stored(asset, index)) : NULL;
}

int32_t lope_asset_machine_node(const lope_asset *asset, int32_t index)
{
    if (!asset)
        return LOPE_NONE;
    const json_t *const node = json_object_get(stored(asset, index), "node");
    const double number = json_is_number(node) ? json_number_value(node) : -1;
    return number >= 0 && number < lope_skeleton_joint_count(asset->skeleton) &&
                   number == (int32_t)number
               ? (int32_t)number
               : LOPE_NONE;
}

static int32_t find_stored(const lope_asset *asset, int32_t node, const char *name)
{
    for (int32_t i = 0; i < lope_asset_machine_count(asset); i++)
        if (lope_asset_machine_node(asset, i) == node &&
            lp_same_name(name_of(stored(asset, i)), name))
            return i;
    return LOPE_NONE;
}

static lope_status no_machine(const lope_asset *asset, int32_t index, lope_error *error)
{
    return LP_BAD_ARGUMENT(error, "%s: there is no machine %d (it has %d)", asset->warner.source,
                           index, lope_asset_machine_count(asset));
}

lope_status lope_asset_create_graph(const lope_asset *asset, int32_t index, lope_graph **graph,
                                    lope_error *error)
{
    *graph = NULL;
    if (!asset)
        return LP_BAD_ARGUMENT(error, "the asset is NULL");
    const json_t *const json = stored(asset, index);
    const int32_t node = lope_asset_machine_node(asset, index);
    if (!json)
        return no_machine(asset, index, error);
    const lope_status status = node == LOPE_NONE && json_object_get(json, "node")
                                   ? LP_BAD_DATA(error, "node: it must be a node's number")
                                   : lp_machine_read(asset, json, node, graph, error);
    if (status != LOPE_OK)
        lp_error_prefix(error, "%s: machine %d \"%.80s\"", asset->warner.source, index,
                        name_of(json));
    return status;
}

lope_status lp_machine_add(lope_asset *asset, const json_t *json, int32_t node, lope_error *error)
{
    lope_graph *graph;
    LP_TRY(lp_machine_read(asset, json, node, &graph, error));
    lope_graph_destroy(graph);
    json_t *const copy = json_deep_copy(json);
    json_object_del(copy, "node");
    if (!copy || (node != LOPE_NONE && json_object_set_new(copy, "node", json_integer(node)))) {
        json_decref(copy);
        return LP_NO_MEMORY(error);
    }
    const int32_t twin = find_stored(asset, node, name_of(copy));
    if (twin != LOPE_NONE)
        return json_array_set_new(stored_list(asset), (size_t)twin, copy) ? LP_NO_MEMORY(error)
                                                                          : LOPE_OK;
    lp_edit_append(asset, lp_extension_edit(asset, LOPE_NONE), "machines", copy);
    return asset->arena.failed ? LP_NO_MEMORY(error) : LOPE_OK;
}

void lp_machine_remove(lope_asset *asset, int32_t index)
{
    json_array_remove(stored_list(asset), (size_t)index);
}

lope_status lp_machine_load(lope_asset *asset, const char *path, int32_t node, int32_t *index,
                            lope_error *error)
{
    json_t *json;
    LP_TRY(lp_json_read(path, &json, error));
    /* A file name that is not UTF-8 leaves it unnamed. */
    if (json_is_object(json) && !json_object_get(json, "name"))
        json_object_set_new(json, "name",
                            json_stringn(lp_path_name(path), strcspn(lp_path_name(path), ".")));
    const lope_status status =
        json_object_get(json, "node")
            ? LP_BAD_DATA(error, "node: a file has none; choose the node when adding it")
            : lp_machine_add(asset, json, node, error);
    *index = find_stored(asset, node, name_of(json));
    json_decref(json);
    if (status != LOPE_OK)
        lp_error_prefix(error, "%s", path);
    return status;
}

lope_status lope_asset_load_machine(lope_asset *asset, const char *path, int32_t node,
                                    lope_error *error)
{
    if (!asset)
        return LP_BAD_ARGUMENT(error, "the asset is NULL");
    int32_t index;
    return path ? lp_machine_load(asset, path, node, &index, error)
                : LP_BAD_ARGUMENT(error, "the path is NULL");
}

lope_status lope_asset_add_machine(lope_asset *asset, const lope_graph *graph, int32_t node,
                                   lope_error *error)
{
    if (!asset)
        return LP_BAD_ARGUMENT(error, "the asset is NULL");
    json_t *json;
    LP_TRY(lp_machine_write(asset, graph, node, &json, error));
    const lope_status status = lp_machine_add(asset, json, node, error);
    json_decref(json);
    return status;
}

lope_status lope_asset_save_machine(const lope_asset *asset, int32_t index, const char *path,
                                    lope_error *error)
{
    if (!asset || !path)
        return LP_BAD_ARGUMENT(error, "saving needs an asset and a path");
    if (!stored(asset, index))
        return no_machine(asset, index, error);
    json_t *const copy = json_deep_copy(stored(asset, index));
    json_object_del(copy, "node");
    const lope_status status = copy ? lp_json_write(path, copy, error) : LP_NO_MEMORY(error);
    json_decref(copy);
    return status;
}
