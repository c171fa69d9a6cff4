#include "controllers.h"

#include "io/files.h"
#include "io/machine/machine.h"

static json_t *parameter_json(const lope_graph_parameter_def *def)
{
    json_t *const value = def->type == LOPE_PARAMETER_FLOAT ? lp_json_float((float)def->value)
                          : def->type == LOPE_PARAMETER_INT ? json_integer((json_int_t)def->value)
                                                            : json_boolean(def->value != 0);
    return json_pack("{s:s, s:s, s:o}", "name", def->name, "type", lp_parameter_types[def->type],
                     "default", value);
}

static bool fill(json_t *json, const lope_graph *graph)
{
    int failed = 0;
    for (int32_t i = 0; lope_graph_layer(graph, i); i++)
        failed |= json_array_append_new(json_object_get(json, "layers"),
                                        json_string(lope_graph_layer(graph, i)->name));
    for (int32_t i = 0; lope_graph_state(graph, i); i++) {
        const lope_graph_state_def *const state = lope_graph_state(graph, i);
        if (!state->group)
            failed |=
                json_array_append_new(json_object_get(json, "states"),
                                      json_pack("{s:s, s:s, s:s}", "name", state->name, "path",
                                                lope_graph_state_path(graph, i), "layer",
                                                lope_graph_layer(graph, state->layer)->name));
    }
    for (int32_t i = 0; lope_graph_parameter(graph, i); i++)
        failed |= json_array_append_new(json_object_get(json, "parameters"),
                                        parameter_json(lope_graph_parameter(graph, i)));
    return !failed;
}

json_t *cli_controller_json(const lope_asset *asset, int32_t index)
{
    const int32_t node = lope_asset_machine_node(asset, index);
    json_t *json = json_pack(
        "{s:s, s:o, s:[], s:[], s:[]}", "name", lope_asset_machine_name(asset, index), "node",
        node == LOPE_NONE ? json_null() : json_integer(node), "layers", "states", "parameters");
    lope_graph *graph;
    lope_error error;
    if (lope_asset_create_graph(asset, index, &graph, &error) != LOPE_OK) {
        lp_warn(&(lp_warner){asset->warner.warn, asset->warner.user, NULL}, "machine-unreadable",
                "%s", error.message);
    } else if (!fill(json, graph)) {
        json_decref(json);
        json = NULL;
    }
    lope_graph_destroy(graph);
    return json;
}
