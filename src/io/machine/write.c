/* From a graph to JSON, leaving out what is at its default. */
#include <string.h>

#include "anim/joints.h"
#include "base/trig.h"
#include "io/extension.h"
#include "io/files.h"
#include "io/machine/machine.h"
#include "io/machine/words.h"
#include "motion/machine/graph.h"

typedef struct writer {
    const lope_asset *asset;
    const lope_graph *graph;
    int32_t node;
    bool failed, foreign_clip;
} writer;

static json_t *put(writer *w, json_t *object, const char *key, json_t *value)
{
    const bool stored = json_object_set_new(object, key, value) == 0;
    w->failed |= !stored;
    return stored ? value : NULL;
}

/* Appends to the array `key`, made if need be. */
static json_t *push(writer *w, json_t *object, const char *key, json_t *value)
{
    json_t *const array = json_object_get(object, key);
    const bool stored =
        json_array_append_new(array ? array : put(w, object, key, json_array()), value) == 0;
    w->failed |= !stored;
    return stored ? value : NULL;
}

static void put_flag(writer *w, json_t *object, const char *key, bool value)
{
    if (value)
        put(w, object, key, json_true());
}

static void put_number(writer *w, json_t *object, const char *key, float value, float usual)
{
    if (value != usual)
        put(w, object, key, lp_json_float(value));
}

static void put_text(writer *w, json_t *object, const char *key, const char *text)
{
    if (text)
        put(w, object, key, json_string(text));
}

static const char *parameter_name(const writer *w, int32_t parameter)
{
    return parameter == LOPE_NONE ? NULL : w->graph->parameters[parameter].name;
}

static void put_amount(writer *w, json_t *object, const char *key, lope_amount amount, float usual)
{
    const char *const name = parameter_name(w, amount.parameter);
    if (!name)
        put_number(w, object, key, amount.scale, usual);
    else if (amount.scale == 1)
        put_text(w, object, key, name);
    else
        put(w, object, key,
            json_pack("{ssso}", "parameter", name, "scale", lp_json_float(amount.scale)));
}

static void put_clip(writer *w, json_t *object, const char *key, const lope_clip *clip)
{
    for (int32_t i = 0; clip && i < w->asset->clip_count; i++) {
        if (w->asset->clips[i].clip == clip) {
            put(w, object, key, lp_extension_clip_reference(w->asset, i));
            return;
        }
    }
    w->foreign_clip |= clip != NULL;
}

static json_t *joint_json(const writer *w, int32_t joint)
{
    const char *const name = lope_skeleton_name(w->asset->skeleton, joint);
    return name && lp_machine_joint(w->asset->skeleton, w->node, name) == joint
               ? json_string(name)
               : json_integer(joint);
}

static json_t *state_json(const writer *w, int32_t state)
{
    return json_sprintf("/%s", w->graph->states[state].path);
}

static json_t *value_json(const lope_graph_parameter_def *parameter, double value)
{
    if (parameter->type == LOPE_PARAMETER_FLOAT)
        return lp_json_float((float)value);
    if (parameter->type != LOPE_PARAMETER_INT && (value == 0 || value == 1))
        return json_boolean(value == 1);
    return value == floor(value) && fabs(value) < 1e15 ? json_integer((json_int_t)value)
                                                       : json_real(value);
}

static void write_gait(writer *w, json_t *json, const lope_graph_motion_def *def)
{
    put_text(w, json, "procedural", lp_gait_words[def->kind - LOPE_MOTION_BIPED]);
    put_amount(w, json, "speed", def->speed, 0);
    put_amount(w, json, "strafe", def->strafe, 0);
    put_amount(w, json, "turn_rate",
               (lope_amount){def->turn_rate.scale / LP_DEGREE, def->turn_rate.parameter}, 0);
    put_text(w, json, "gait", def->gait);
    put_text(w, json, "action", def->action);
    if (def->kind == LOPE_MOTION_HORSE) {
        put_amount(w, json, "strength", def->strength, 1);
        put_amount(w, json, "distance", def->distance, 3);
    }
}

static void write_place(writer *w, json_t *json, const lope_graph_motion_def *def)
{
    const lope_motion_kind tree = w->graph->motions[def->parent].def.kind;
    if (tree == LOPE_MOTION_DIRECT)
        put_amount(w, json, "weight", def->weight, 1);
    else
        put(w, json, "at",
            tree == LOPE_MOTION_1D ? lp_json_float(def->x)
                                   : lp_json_floats((float[]){def->x, def->y}, 2));
}

/* Recursive: a graph's trees are of bounded depth. */
static void write_motion(writer *w, json_t *json, int32_t index)
{
    const lp_graph_motion *const motion = &w->graph->motions[index];
    const lope_graph_motion_def *const def = &motion->def;
    put_flag(w, json, "mirror", def->mirror);
    if (motion_is_gait(def->kind)) {
        write_gait(w, json, def);
        return;
    }
    if (def->kind == LOPE_MOTION_CLIP) {
        put_clip(w, json, "clip", def->clip);
        put_text(w, json, "wrap", def->wrap == LOPE_WRAP_LOOP ? NULL : lp_wrap_names[def->wrap]);
        put_clip(w, json, "reference", def->reference);
        put_number(w, json, "reference_time", maxf(def->reference_time, 0), 0);
    } else {
        const bool direct = def->kind == LOPE_MOTION_DIRECT;
        put_text(w, json, "blend", lp_tree_words[def->kind - LOPE_MOTION_1D]);
        put_flag(w, json, "normalise", direct && def->normalise);
        if (!direct)
            put_text(w, json, "x", parameter_name(w, def->x_parameter));
        if (!direct && def->kind != LOPE_MOTION_1D)
            put_text(w, json, "y", parameter_name(w, def->y_parameter));
    }
    if (def->parent != LOPE_NONE)
        write_place(w, json, def);
    put_number(w, json, "time_scale", def->time_scale, 1);
    put_number(w, json, "cycle_offset", def->cycle_offset, 0);
    for (int32_t i = motion->children.first; i != LOPE_NONE; i = w->graph->motions[i].next)
        write_motion(w, push(w, json, "children", json_object()), i);
}

static void write_transition(writer *w, json_t *json, const lope_graph_transition_def *def)
{
    if (def->to == LOPE_NONE)
        put_flag(w, json, "exit", true);
    else
        put(w, json, "to", state_json(w, def->to));
    for (const lope_condition *c = def->conditions; c < def->conditions + def->condition_count; c++)
        push(w, json, "when",
             json_pack("[sso]", parameter_name(w, c->parameter), lp_comparison_words[c->comparison],
                       value_json(&w->graph->parameters[c->parameter], c->value)));
    if (def->kind == LOPE_TRANSITION_ENTRY ||
        (def->kind == LOPE_TRANSITION_FROM && w->graph->states[def->from].def.group))
        return;
    if (def->exit_time >= 0)
        put(w, json, "exit_time", lp_json_float(def->exit_time));
    put_number(w, json, "duration", def->duration, 0);
    put_flag(w, json, "relative", def->relative);
    put_number(w, json, "offset", def->offset, 0);
    put_flag(w, json, "inertial", def->inertial);
    put_text(w, json, "interruption",
             def->interruption ? lp_interruption_words[def->interruption] : NULL);
    if (!def->ordered)
        put(w, json, "ordered", json_false());
    put_flag(w, json, "to_self", def->to_self);
}

static void write_state(writer *w, json_t *json, int32_t state)
{
    const lope_graph_state_def *const def = &w->graph->states[state].def;
    put_text(w, json, "name", def->name);
    if (def->group) {
        put(w, json, "states", json_array());
        return;
    }
    const int32_t motion = lp_graph_motion_of(w->graph, def->layer, state);
    if (motion != LOPE_NONE)
        write_motion(w, put(w, json, "motion", json_object()), motion);
    put_amount(w, json, "speed", def->speed, 1);
    put_amount(w, json, "cycle_offset", def->cycle_offset, 0);
    put_text(w, json, "time", parameter_name(w, def->time_parameter));
    if (def->mirror.parameter == LOPE_NONE)
        put_flag(w, json, "mirror", def->mirror.scale != 0);
    else
        put_amount(w, json, "mirror", def->mirror, 0);
    put_flag(w, json, "keep", def->keep);
}

/* Recursive: a graph's groups are of bounded depth. */
static void write_routes(writer *w, json_t *json, const lp_routes *routes)
{
    static const char *const lists[] = {"transitions", "any", "entry"};
    const lope_graph *const graph = w->graph;
    for (int32_t i = routes->children.first; i != LOPE_NONE; i = graph->states[i].next) {
        json_t *const child = push(w, json, "states", json_object());
        write_state(w, child, i);
        write_routes(w, child, &graph->states[i].routes);
    }
    for (int32_t kind = 0; kind < LP_COUNT(lists); kind++)
        for (int32_t i = routes->transitions[kind].first; i != LOPE_NONE;
             i = graph->transitions[i].next)
            write_transition(w, push(w, json, lists[kind], json_object()),
                             &graph->transitions[i].def);
}

/* From the roots down, each joint that differs from its parent. */
static void write_mask(writer *w, json_t *json, const float *mask)
{
    const lope_skeleton *const skeleton = w->asset->skeleton;
    put(w, json, "mask", json_array());
    for (const lp_link *link = skeleton->order; link < skeleton->order + skeleton->joint_count;
         link++) {
        const float weight = mask[link->joint];
        if (weight == (link->parent == LOPE_NONE ? 0 : mask[link->parent]))
            continue;
        json_t *const joint = joint_json(w, link->joint);
        push(w, json, "mask",
             weight == 1 ? joint
                         : json_pack("{soso}", "joint", joint, "weight", lp_json_float(weight)));
    }
}

static void write_layer(writer *w, json_t *json, int32_t layer)
{
    const lope_graph *const graph = w->graph;
    const lope_graph_layer_def *const def = &graph->layers[layer].def;
    put_text(w, json, "name", def->name);
    put_amount(w, json, "weight", def->weight, 1);
    put_flag(w, json, "additive", def->additive);
    if (def->mask)
        write_mask(w, json, def->mask);
    write_routes(w, json, &graph->layers[layer].routes);
    if (def->sync == LOPE_NONE)
        return;
    put_text(w, json, "sync", graph->layers[def->sync].def.name);
    put_flag(w, json, "sync_timing", def->sync_timing);
    json_t *const motions = put(w, json, "motions", json_object());
    for (int32_t state = 0; state < graph->state_count; state++) {
        const int32_t motion = lp_graph_motion_of(graph, layer, state);
        if (motion != LOPE_NONE)
            write_motion(w, put(w, motions, graph->states[state].path, json_object()), motion);
    }
}

lope_status lp_machine_write(const lope_asset *asset, const lope_graph *graph, int32_t node,
                             json_t **json, lope_error *error)
{
    *json = NULL;
    if (!graph || !graph->finished || graph->def.skeleton != asset->skeleton)
        return LP_BAD_ARGUMENT(error, "the graph must be finished, and of the asset's skeleton");
    writer w = {.asset = asset, .graph = graph, .node = node};
    json_t *const top = json_pack("{siss}", "version", MACHINE_VERSION, "name", graph->def.name);
    for (int32_t i = 0; i < graph->parameter_count; i++) {
        const lope_graph_parameter_def *const def = &graph->parameters[i];
        push(&w, top, "parameters",
             json_pack("{ssssso}", "name", def->name, "type", lp_parameter_types[def->type],
                       "default", value_json(def, def->value)));
    }
    if (graph->def.root_joint != LOPE_NONE)
        put(&w, top, "root_motion",
            json_pack("{sosb}", "joint", joint_json(&w, graph->def.root_joint), "yaw",
                      graph->def.root_motion == LOPE_ROOT_TRAVEL_AND_YAW));
    put(&w, top, "layers", json_array());
    for (int32_t i = 0; i < graph->layer_count; i++)
        write_layer(&w, push(&w, top, "layers", json_object()), i);
    if (!w.failed && !w.foreign_clip) {
        *json = top;
        return LOPE_OK;
    }
    json_decref(top);
    return w.foreign_clip
               ? LP_BAD_ARGUMENT(error, "the graph plays a clip that is not one of the asset's")
               : LP_FAIL(error, LOPE_ERROR_MEMORY, "out of memory, or a name is not UTF-8");
}
