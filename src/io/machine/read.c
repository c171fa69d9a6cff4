/* From JSON to a graph. A layer's states are all added before anything that names them. */
#include <stdio.h>
#include <string.h>

#include "anim/joints.h"
#include "io/machine/reading.h"
#include "io/machine/words.h"

static void read_parameter(lp_machine_reader *reader, lp_field field)
{
    lope_graph_parameter_def def;
    lope_graph_parameter_def_init(&def, sizeof def);
    lp_read_members(field, "name type default");
    def.name = lp_field_string(lp_field_need(field, "name"), NULL);
    def.type = (lope_parameter_type)lp_read_word(lp_field_get(field, "type"), lp_parameter_types,
                                                 LOPE_PARAMETER_FLOAT);
    def.value = lp_read_value(lp_field_get(field, "default"));
    LP_ADD(reader, field, parameter, &def);
}

static lope_condition read_condition(lp_machine_reader *reader, lp_field field)
{
    lope_condition condition = {LOPE_NONE, LOPE_NOT_EQUAL, 0};
    if (json_is_string(field.json)) {
        condition.parameter = lp_read_parameter(reader, field);
        const lope_graph_parameter_def *const def =
            lope_graph_parameter(reader->graph, condition.parameter);
        if (def && def->type != LOPE_PARAMETER_BOOL && def->type != LOPE_PARAMETER_TRIGGER)
            LP_FAULT(field,
                     "\"%.80s\" is a number, so compare it in a list of its own: "
                     "\"when\": [[\"%.80s\", \">\", 0]]",
                     def->name, def->name);
        return condition;
    }
    if (json_array_size(field.json) != 3)
        LP_FAULT(field,
                 "a condition is a bool's or a trigger's name, or like [\"speed\", \">\", 2]");
    condition.parameter = lp_read_parameter(reader, lp_field_item(field, 0));
    condition.comparison =
        (lope_comparison)lp_read_word(lp_field_item(field, 1), lp_comparison_words, 0);
    condition.value = lp_read_value(lp_field_item(field, 2));
    return condition;
}

static void read_timing(lp_field field, lope_graph_transition_def *def)
{
    def->exit_time = lp_read_at_least_zero(lp_field_get(field, "exit_time"), def->exit_time);
    def->duration = lp_read_at_least_zero(lp_field_get(field, "duration"), 0);
    def->offset = lp_field_float(lp_field_get(field, "offset"), 0);
    def->interruption = (lope_interruption)lp_read_word(lp_field_get(field, "interruption"),
                                                        lp_interruption_words, 0);
    def->relative = lp_field_bool(lp_field_get(field, "relative"));
    def->ordered = lp_read_flag(lp_field_get(field, "ordered"), true);
    def->to_self = lp_field_bool(lp_field_get(field, "to_self"));
    def->inertial = lp_field_bool(lp_field_get(field, "inertial"));
}

static lope_graph_transition_def blank_transition(const lp_machine_reader *reader,
                                                  lope_transition_kind kind, int32_t from)
{
    lope_graph_transition_def def;
    lope_graph_transition_def_init(&def, sizeof def);
    def.layer = reader->layer;
    def.kind = kind;
    def.from = from;
    return def;
}

static void read_transition(lp_machine_reader *reader, lp_field field, lope_transition_kind kind,
                            int32_t from)
{
    lope_graph_transition_def def = blank_transition(reader, kind, from);
    const lope_graph_state_def *const source =
        kind == LOPE_TRANSITION_FROM ? &reader->graph->states[from].def : NULL;
    const bool timed = kind == LOPE_TRANSITION_ANY || (source && !source->group);
    lp_read_members(field, timed ? "to exit when exit_time duration relative offset inertial "
                                   "interruption ordered to_self"
                                 : "to exit when");
    const lp_field to = lp_field_get(field, "to"), when = lp_field_get(field, "when");
    if (lp_field_bool(lp_field_get(field, "exit")) == (to.json != NULL))
        LP_FAULT(field, "it needs either \"to\" or \"exit\": true");
    def.to = lp_read_state(reader, to, lp_field_string(to, NULL), source ? source->parent : from);
    def.condition_count = lp_field_count(when);
    lope_condition *const conditions =
        LP_NEW(&reader->scratch, lope_condition, def.condition_count);
    if (!conditions)
        lp_field_fail(field, LOPE_ERROR_MEMORY, "out of memory");
    for (int32_t i = 0; conditions && i < def.condition_count; i++)
        conditions[i] = read_condition(reader, lp_field_item(when, i));
    def.conditions = conditions;
    read_timing(field, &def);
    LP_ADD(reader, field, transition, &def);
}

static void read_transitions(lp_machine_reader *reader, lp_field list, lope_transition_kind kind,
                             int32_t from)
{
    for (int32_t i = 0; i < lp_field_count(list); i++)
        read_transition(reader, lp_field_item(list, i), kind, from);
}

/* From here on a state is known by its path, which is easier to find than its numbers. */
static lp_field by_path(const lp_machine_reader *reader, lp_field field, int32_t state)
{
    const char *const path = reader->graph->states[state].path;
    if (strlen(path) <= 48)
        snprintf(field.path, sizeof field.path, "layers[%d].states[\"%s\"]", reader->layer, path);
    return field;
}

/* Recursive: the graph refuses groups that nest too deep. */
static void add_states(lp_machine_reader *reader, lp_field list, int32_t parent)
{
    for (int32_t i = 0; i < lp_field_count(list); i++) {
        const lp_field field = lp_field_item(list, i), mirror = lp_field_get(field, "mirror");
        lope_graph_state_def def;
        lope_graph_state_def_init(&def, sizeof def);
        def.group = lp_field_get(field, "states").json != NULL;
        lp_read_members(field, def.group ? "name states entry default any transitions"
                                         : "name motion speed cycle_offset time mirror keep "
                                           "transitions states");
        def.name = lp_field_string(lp_field_need(field, "name"), NULL);
        def.layer = reader->layer;
        def.parent = parent;
        def.speed = lp_read_amount(reader, lp_field_get(field, "speed"), def.speed);
        def.cycle_offset =
            lp_read_amount(reader, lp_field_get(field, "cycle_offset"), def.cycle_offset);
        def.time_parameter = lp_read_parameter(reader, lp_field_get(field, "time"));
        def.mirror = json_is_boolean(mirror.json)
                         ? (lope_amount){json_is_true(mirror.json), LOPE_NONE}
                         : lp_read_amount(reader, mirror, def.mirror);
        def.keep = lp_field_bool(lp_field_get(field, "keep"));
        const int32_t state = reader->graph->state_count;
        LP_ADD(reader, field, state, &def);
        if (def.group && reader_ok(&reader->fields))
            add_states(reader, lp_field_get(by_path(reader, field, state), "states"), state);
    }
}

/* `group` is LOPE_NONE for the layer itself. */
static void connect_group(lp_machine_reader *reader, lp_field field, int32_t group)
{
    if (!reader_ok(&reader->fields))
        return;
    read_transitions(reader, lp_field_get(field, "any"), LOPE_TRANSITION_ANY, group);
    read_transitions(reader, lp_field_get(field, "entry"), LOPE_TRANSITION_ENTRY, group);
    const lp_field fallback = lp_field_get(field, "default");
    lope_graph_transition_def def = blank_transition(reader, LOPE_TRANSITION_ENTRY, group);
    def.to = lp_read_state(reader, fallback, lp_field_string(fallback, NULL), group);
    if (fallback.json)
        LP_ADD(reader, fallback, transition, &def);

    const lp_field list = lp_field_get(field, "states");
    int32_t state = graph_routes(reader->graph, reader->layer, group)->children.first;
    for (int32_t i = 0; i < lp_field_count(list); i++, state = reader->graph->states[state].next) {
        const lp_field item = by_path(reader, lp_field_item(list, i), state);
        lp_read_motion(reader, lp_field_get(item, "motion"), state);
        read_transitions(reader, lp_field_get(item, "transitions"), LOPE_TRANSITION_FROM, state);
        if (reader->graph->states[state].def.group)
            connect_group(reader, item, state);
    }
}

static void read_mask_entry(lp_machine_reader *reader, lp_field entry, float *mask)
{
    const lope_skeleton *const skeleton = reader->fields.asset->skeleton;
    float weight = 1;
    bool branch = true;
    if (json_is_object(entry.json)) {
        lp_read_members(entry, "joint weight branch");
        weight = lp_field_float(lp_field_get(entry, "weight"), 1);
        if (weight < 0 || weight > 1)
            LP_FAULT(lp_field_get(entry, "weight"), "it must be from 0 to 1");
        branch = lp_read_flag(lp_field_get(entry, "branch"), true);
        entry = lp_field_need(entry, "joint");
    }
    const int32_t top = lp_read_joint(reader, entry);
    if (top == LOPE_NONE)
        return;
    mask[top] = weight;
    for (int32_t joint = 0; branch && joint < skeleton->joint_count; joint++)
        if (lp_skeleton_within(skeleton, joint, top))
            mask[joint] = weight;
}

static const float *read_mask(lp_machine_reader *reader, lp_field list)
{
    if (!list.json)
        return NULL;
    float *const mask =
        LP_NEW(&reader->scratch, float, reader->fields.asset->skeleton->joint_count);
    if (!mask)
        lp_field_fail(list, LOPE_ERROR_MEMORY, "out of memory");
    for (int32_t i = 0; mask && i < lp_field_count(list); i++)
        read_mask_entry(reader, lp_field_item(list, i), mask);
    return mask;
}

static void read_synced_motions(lp_machine_reader *reader, lp_field motions)
{
    if (motions.json && !json_is_object(motions.json))
        LP_FAULT(motions, "it must be an object, with a member for each state");
    for (void *at = json_object_iter(motions.json); at;
         at = json_object_iter_next(motions.json, at)) {
        const char *const name = json_object_iter_key(at);
        const int32_t state = lp_read_state(reader, motions, name, LOPE_NONE);
        lp_read_motion(reader, lp_field_get(motions, name), state);
    }
}

static void read_layer(lp_machine_reader *reader, lp_field field)
{
    lope_graph_layer_def def;
    lope_graph_layer_def_init(&def, sizeof def);
    def.sync = lp_read_layer(reader, lp_field_get(field, "sync"));
    lp_read_members(field, def.sync == LOPE_NONE
                               ? "name weight additive mask states default entry any sync"
                               : "name weight additive mask sync sync_timing motions");
    def.name = lp_field_string(lp_field_need(field, "name"), NULL);
    def.weight = lp_read_amount(reader, lp_field_get(field, "weight"), def.weight);
    def.additive = lp_field_bool(lp_field_get(field, "additive"));
    def.sync_timing = lp_field_bool(lp_field_get(field, "sync_timing"));
    def.mask = read_mask(reader, lp_field_get(field, "mask"));
    reader->layer = reader->graph->layer_count;
    LP_ADD(reader, field, layer, &def);
    add_states(reader, lp_field_get(field, "states"), LOPE_NONE);
    connect_group(reader, field, LOPE_NONE);
    read_synced_motions(reader, lp_field_get(field, "motions"));
}

static void create_graph(lp_machine_reader *reader, lp_field top)
{
    const lp_field version = lp_field_need(top, "version");
    if (lp_field_integer(version, 1, INT32_MAX, 1) > MACHINE_VERSION)
        lp_field_fail(version, LOPE_ERROR_UNSUPPORTED,
                      "it is from a newer lope; this one reads version %d", MACHINE_VERSION);
    lp_read_members(top, "version name node parameters root_motion layers");
    lope_graph_def def;
    lope_graph_def_init(&def, sizeof def);
    def.allocator = &reader->fields.asset->arena.allocator;
    def.skeleton = reader->fields.asset->skeleton;
    def.name = lp_field_string(lp_field_get(top, "name"), "");
    const lp_field root = lp_field_get(top, "root_motion");
    if (root.json) {
        lp_read_members(root, "joint yaw");
        def.root_joint = lp_read_joint(reader, lp_field_need(root, "joint"));
        if (lp_field_bool(lp_field_get(root, "yaw")))
            def.root_motion = LOPE_ROOT_TRAVEL_AND_YAW;
    }
    if (reader_ok(&reader->fields))
        lp_field_adopt(top, lope_graph_create(&def, &reader->graph, reader->fields.error));
}

lope_status lp_machine_read(const lope_asset *asset, const json_t *json, int32_t node,
                            lope_graph **graph, lope_error *error)
{
    /* Fields change neither the asset nor the JSON. */
    lp_machine_reader reader = {.fields = {(lope_asset *)asset, error, LOPE_OK},
                                .scratch = lp_arena_like(&asset->arena),
                                .node = node};
    const lp_field top = {&reader.fields, (json_t *)json, ""};
    if (node != LOPE_NONE && !skeleton_has_joint(asset->skeleton, node))
        lp_field_fail(top, LOPE_ERROR_ARGUMENT, "node %d does not exist", node);
    create_graph(&reader, top);
    const lp_field parameters = lp_field_get(top, "parameters");
    for (int32_t i = 0; i < lp_field_count(parameters); i++)
        read_parameter(&reader, lp_field_item(parameters, i));
    const lp_field layers = lp_field_need(top, "layers");
    for (int32_t i = 0; i < lp_field_count(layers); i++)
        read_layer(&reader, lp_field_item(layers, i));
    if (reader_ok(&reader.fields))
        lp_field_adopt(top, lope_graph_finish(reader.graph, error));
    lp_arena_release(reader.scratch);
    *graph = lp_owner_keep(reader.graph, reader.fields.status);
    return reader.fields.status;
}
