/* State machines. */
#include "base/spelling.h"
#include "io/files.h"
#include "io/machine/machine.h"
#include "script/commands/drivers.h"

static json_t *states_json(const lp_running_machine *running)
{
    json_t *const states = json_object();
    const lope_graph_layer_def *layer;
    for (int32_t i = 0; (layer = lope_graph_layer(running->graph, i)); i++) {
        const lope_layer_status *const status = lope_machine_status(running->machine, i);
        const char *const state = lope_graph_state_path(running->graph, status->state);
        if (state)
            json_object_set_new(states, layer->name, lp_name_json(state));
    }
    return states;
}

static json_t *parameters_json(const lp_running_machine *running)
{
    json_t *const values = json_object();
    const lope_graph_parameter_def *parameter;
    for (int32_t i = 0; (parameter = lope_graph_parameter(running->graph, i)); i++) {
        const double value = lope_machine_get(running->machine, i);
        json_object_set_new(values, parameter->name,
                            parameter->type == LOPE_PARAMETER_FLOAT ? lp_json_float((float)value)
                            : parameter->type == LOPE_PARAMETER_INT
                                ? json_integer((json_int_t)value)
                                : json_boolean(value != 0));
    }
    return values;
}

json_t *lp_describe_machine(const lp_running_machine *running)
{
    const lope_layer_status *const first = lope_machine_status(running->machine, 0);
    return json_pack("{sssosososo}", "kind", "machine", "name",
                     lp_name_json(lope_graph_about(running->graph)->name), "state",
                     lp_name_json(first ? lope_graph_state_path(running->graph, first->state) : ""),
                     "states", states_json(running), "parameters", parameters_json(running));
}

/* The machine on the node or above it; or else the only one below. */
static lope_status find_machine(lp_call *call, const lp_running_machine **running)
{
    const int32_t node = call->values[0].index;
    const lp_scene_driver *found = lp_driver_above(call->scene, node, LOPE_DRIVER_MACHINE);
    found = found ? found : lp_only_driver_below(call->scene, node, LOPE_DRIVER_MACHINE);
    if (!found)
        return LP_BAD_ARGUMENT(call->error,
                               "no one machine runs on \"%s\"; anim.list shows those that do, and "
                               "machine.load adds one",
                               lp_node_path(call, node));
    *running = &found->machine;
    return LOPE_OK;
}

static lope_status list_parameters(lp_call *call, lp_words *words)
{
    const lp_running_machine *running;
    LP_TRY(find_machine(call, &running));
    for (int32_t i = 0; lope_graph_parameter(running->graph, i); i++)
        lp_words_add(call, words, lope_graph_parameter(running->graph, i)->name);
    return LOPE_OK;
}

static lope_status set(lp_call *call)
{
    const lp_running_machine *running;
    LP_TRY(find_machine(call, &running));
    const int32_t index = call->values[1].index;
    const lope_graph_parameter_def *const parameter = lope_graph_parameter(running->graph, index);
    const bool flag = parameter->type >= LOPE_PARAMETER_BOOL;
    const lp_parameter type = {"value", flag ? VALUE_FLAG : VALUE_NUMBER, .least = -1e9,
                               .most = 1e9};
    const char *const text = call->values[2].text;
    if (!text && parameter->type != LOPE_PARAMETER_TRIGGER)
        return LP_BAD_ARGUMENT(call->error, "%s is a %s, and needs a value", parameter->name,
                               lp_parameter_types[parameter->type]);
    lp_value value;
    LP_TRY(lp_value_read(call, &type, text ? text : "true", &value));
    if (lope_machine_set(running->machine, index, flag ? value.index : value.number) != LOPE_OK)
        return LP_BAD_ARGUMENT(call->error, "%s takes whole numbers; the nearest is %.0f",
                               parameter->name, value.number);
    call->console->posed = false;
    lp_say(call, "%s = %s", parameter->name, value.text);
    return LOPE_OK;
}

/* Past the first layer, a state's path begins with its layer's name. */
static lope_status list_states(lp_call *call, lp_words *words)
{
    const lp_running_machine *running;
    LP_TRY(find_machine(call, &running));
    const lope_graph_state_def *state;
    for (int32_t i = 0; (state = lope_graph_state(running->graph, i)); i++) {
        const char *const path = lope_graph_state_path(running->graph, i);
        lp_words_add(call, words,
                     state->layer == 0
                         ? path
                         : lp_format(call, "%s/%s",
                                     lope_graph_layer(running->graph, state->layer)->name, path));
    }
    return LOPE_OK;
}

static lope_status play(lp_call *call)
{
    const lp_running_machine *running;
    LP_TRY(find_machine(call, &running));
    if (lope_machine_play(running->machine, call->values[1].index, (float)call->values[2].number,
                          0) != LOPE_OK)
        return LP_BAD_ARGUMENT(call->error, "%s cannot be played", call->values[1].text);
    return LOPE_OK;
}

static lope_status status(lp_call *call)
{
    const lp_running_machine *running;
    LP_TRY(find_machine(call, &running));
    return lp_give_and_say(call, lp_describe_machine(running));
}

static lope_status list_stored(lp_call *call, lp_words *words)
{
    LP_TRY(lp_need_asset(call));
    for (int32_t i = 0; i < lope_asset_machine_count(call->asset); i++)
        if (lope_asset_machine_node(call->asset, i) == call->values[0].index)
            lp_words_add(call, words, lope_asset_machine_name(call->asset, i));
    return LOPE_OK;
}

/* The node's machine of that name, or with NULL its first. */
static lope_status run_stored(lp_call *call, int32_t node, const char *name)
{
    for (int32_t i = 0; i < lope_asset_machine_count(call->asset); i++) {
        if (lope_asset_machine_node(call->asset, i) != node ||
            (name && !lp_same_name(name, lope_asset_machine_name(call->asset, i))))
            continue;
        lope_driver_id driver;
        LP_TRY(lp_drop_drivers(call, node, LOPE_DRIVER_MACHINE, false));
        LP_TRY(lp_asset_run_machine(call->asset, call->scene, i, &driver, call->error));
        return lp_keep_driver(call, driver);
    }
    return LP_BAD_ARGUMENT(call->error, "\"%s\" has no machine; machine.load adds one",
                           lp_node_path(call, node));
}

static lope_status start(lp_call *call)
{
    LP_TRY(lp_need_asset(call));
    return run_stored(call, call->values[0].index, call->values[1].text);
}

static lope_status add_file(lp_call *call, lope_asset *asset, void *index)
{
    LP_TRY(lp_asset_decode(asset, call->error));
    return lp_machine_load(asset, call->values[1].text, call->values[0].index, index, call->error);
}

static lope_status load(lp_call *call)
{
    int32_t index = LOPE_NONE;
    LP_TRY(lp_rebuild_world(call, add_file, &index));
    return run_stored(call, call->values[0].index, lope_asset_machine_name(call->asset, index));
}

const lp_command lp_machine_commands[] = {
    {"machine.load", "Runs a state machine from a JSON file on a node", "Armature robot.json", load,
     .parameters = {BRANCH("path"), OF_TYPE(INPUT, "file", NULL, )}},
    {"machine.start", "Starts one of a node's state machines afresh", "Armature", start,
     .parameters = {BRANCH("path"), OF_TYPE(WORD, "machine", "", .list = list_stored)}},
    {"machine.set", "Sets a machine's parameter; a trigger needs no value", "Armature greet", set,
     .parameters = {BRANCH("path"), OF_TYPE(WORD, "parameter", NULL, .list = list_parameters),
                    OF_TYPE(TEXT, "value", "", )}},
    {"machine.play", "Fades a machine to a state", "Armature Idle 0.25", play,
     .parameters = {BRANCH("path"), OF_TYPE(WORD, "state", NULL, .list = list_states),
                    NUMBER("fade", "0.25", "seconds", 0, 1e3, )}},
    {"machine.get", "Gives a machine's states and parameters, as JSON", "Armature", status,
     .parameters = {BRANCH("path")}},
    {0},
};
