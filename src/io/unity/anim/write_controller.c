/* A graph as an AnimatorController, with its states, state machines and masks. */
#include "io/unity/anim/write_controller.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/vector.h"
#include "io/unity/anim/draft.h"

enum {
    CONTROLLER_FILE_ID = 9100000,
    MASK_FILE_ID = 31900000,
    BODY_PARTS = 13,
    GRID_ROWS = 8
};

int64_t lp_controller_id(lp_controller_writer *writer, const char *kind, int32_t a, int32_t b)
{
    char place[64];
    snprintf(place, sizeof place, "%s %d %d", kind, a, b);
    return lp_unity_export_id(writer->export, place, writer->name);
}

typedef struct mask_element {
    const char *path;
    float weight;
} mask_element;

/* Each just before those below it, which is how the editor finds the tree. */
static int compare_elements(const void *a, const void *b)
{
    const unsigned char *x = (const unsigned char *)((const mask_element *)a)->path;
    const unsigned char *y = (const unsigned char *)((const mask_element *)b)->path;
    for (; *x && *x == *y; x++)
        y++;
    return (*x == '/' ? 1 : 2 * *x) - (*y == '/' ? 1 : 2 * *y);
}

static lp_unity_reference write_mask(lp_controller_writer *writer,
                                     const lope_graph_layer_def *layer)
{
    lp_unity_export *const export = writer->export;
    const int32_t joints = lope_skeleton_joint_count(export->asset->skeleton);
    mask_element *const elements =
        layer->mask ? LP_NEW(&export->arena, mask_element, joints + 1) : NULL;
    if (!elements)
        return (lp_unity_reference){0};
    size_t count = 0;
    if (writer->root >= joints)
        elements[count++] = (mask_element){"", 1};
    for (int32_t i = 0; i < joints; i++) {
        if (!lp_part_is_within(export, i, writer->root))
            continue;
        elements[count++] = (mask_element){lp_part_path(export, i, writer->root), layer->mask[i]};
        if (layer->mask[i] > 0 && layer->mask[i] < 1)
            lp_name_list_add(&writer->lost, "partial mask weights, which Unity takes as on");
    }
    qsort(elements, count, sizeof *elements, compare_elements);
    uint8_t body[4 * BODY_PARTS] = {0};
    for (size_t i = 0; i < sizeof body; i += 4)
        body[i] = 1;
    lp_yaml yaml = {.arena = &export->arena};
    lp_yaml_object(&yaml, UNITY_MASK, MASK_FILE_ID, "AvatarMask");
    lp_yaml_preamble(&yaml, 0);
    lp_yaml_text(&yaml, "m_Name", layer->name);
    lp_yaml_hex(&yaml, "m_Mask", (lp_bytes){body, sizeof body});
    lp_yaml_list(&yaml, "m_Elements");
    for (size_t i = 0; i < count; i++) {
        lp_yaml_map(&yaml, NULL);
        lp_yaml_text(&yaml, "m_Path", elements[i].path);
        lp_yaml_float(&yaml, "m_Weight", elements[i].weight);
        lp_yaml_end(&yaml);
    }
    return lp_unity_export_file(export, "Masks", layer->name, ".mask", MASK_FILE_ID,
                                lp_yaml_finish(&yaml));
}

static void write_parameter(lp_yaml *yaml, const char *name, lope_parameter_type type, double value)
{
    static const int32_t types[] = {UNITY_FLOAT, UNITY_INT, UNITY_BOOL, UNITY_TRIGGER};
    lp_yaml_map(yaml, NULL);
    lp_yaml_text(yaml, "m_Name", name);
    lp_yaml_integer(yaml, "m_Type", types[type]);
    lp_yaml_float(yaml, "m_DefaultFloat", type == LOPE_PARAMETER_FLOAT ? (float)value : 0);
    lp_yaml_integer(yaml, "m_DefaultInt", type == LOPE_PARAMETER_INT ? (int64_t)value : 0);
    lp_yaml_integer(yaml, "m_DefaultBool", type >= LOPE_PARAMETER_BOOL && value != 0);
    lp_yaml_local(yaml, "m_Controller", CONTROLLER_FILE_ID);
    lp_yaml_end(yaml);
}

static void write_parameters(lp_controller_writer *writer)
{
    lp_yaml_list(&writer->yaml, "m_AnimatorParameters");
    const lope_graph_parameter_def *def;
    for (int32_t i = 0; (def = lope_graph_parameter(writer->graph, i)); i++)
        write_parameter(&writer->yaml, def->name, def->type, def->value);
    for (int32_t i = 0; i < writer->motion_count; i++) {
        char name[32];
        float value;
        if (lp_motion_needs_parameter(writer, i, name, &value))
            write_parameter(&writer->yaml, name, LOPE_PARAMETER_FLOAT, value);
    }
    lp_yaml_end(&writer->yaml);
}

static void write_layer(lp_controller_writer *writer, int32_t index, int64_t machine)
{
    lp_yaml *const yaml = &writer->yaml;
    const lope_graph_layer_def *const layer = lope_graph_layer(writer->graph, index);
    const float weight = clampf(lp_amount_at_start(writer->graph, layer->weight), 0, 1);
    if (layer->weight.parameter != LOPE_NONE || (index == 0 && weight != 1))
        lp_name_list_add(&writer->lost, "the weight of layer '%s'", layer->name);
    lp_yaml_map(yaml, NULL);
    lp_yaml_integer(yaml, "serializedVersion", 5);
    lp_yaml_text(yaml, "m_Name", layer->name);
    lp_yaml_local(yaml, "m_StateMachine", machine);
    lp_yaml_reference(yaml, "m_Mask", write_mask(writer, layer));
    lp_yaml_list(yaml, "m_Motions");
    for (int32_t i = 0; i < writer->motion_count; i++) {
        const lope_graph_motion_def *const motion = lope_graph_motion(writer->graph, i);
        if (motion->parent != LOPE_NONE || motion->layer != index || layer->sync == LOPE_NONE)
            continue;
        lp_yaml_map(yaml, NULL);
        lp_yaml_integer(yaml, "serializedVersion", 2);
        lp_yaml_local(yaml, "m_State", writer->state_ids[motion->state]);
        lp_yaml_reference(yaml, "m_Motion", writer->motions[i]);
        lp_yaml_end(yaml);
    }
    lp_yaml_end(yaml);
    lp_yaml_lines(yaml, "m_Behaviours: []\n");
    lp_yaml_integer(yaml, "m_BlendingMode", layer->additive);
    lp_yaml_integer(yaml, "m_SyncedLayerIndex", layer->sync);
    lp_yaml_float(yaml, "m_DefaultWeight", index == 0 ? 0 : weight);
    lp_yaml_integer(yaml, "m_IKPass", 0);
    lp_yaml_integer(yaml, "m_SyncedLayerAffectsTiming", layer->sync_timing);
    lp_yaml_local(yaml, "m_Controller", CONTROLLER_FILE_ID);
    lp_yaml_end(yaml);
}

/* The editor's graph shows them in columns, beside the entry. `placed` counts those so far. */
static void write_children(lp_controller_writer *writer, int32_t layer, int32_t group, bool groups,
                           int32_t *placed)
{
    lp_yaml *const yaml = &writer->yaml;
    lp_yaml_list(yaml, groups ? "m_ChildStateMachines" : "m_ChildStates");
    for (int32_t i = 0; i < writer->state_count; i++) {
        const lope_graph_state_def *const state = lope_graph_state(writer->graph, i);
        if (state->layer != layer || state->parent != group || state->group != groups)
            continue;
        const int32_t column = *placed / GRID_ROWS, row = (*placed)++ % GRID_ROWS;
        lp_yaml_map(yaml, NULL);
        lp_yaml_integer(yaml, "serializedVersion", 1);
        lp_yaml_local(yaml, groups ? "m_StateMachine" : "m_State", writer->state_ids[i]);
        lp_yaml_vector(yaml, "m_Position", "xyz",
                       (const float[]){(float)(300 + 280 * column), (float)(20 + 80 * row), 0});
        lp_yaml_end(yaml);
    }
    lp_yaml_end(yaml);
}

static void write_exits(lp_controller_writer *writer, int32_t layer, int32_t group)
{
    lp_yaml *const yaml = &writer->yaml;
    bool any = false;
    for (int32_t i = 0; i < writer->state_count; i++) {
        const lope_graph_state_def *const state = lope_graph_state(writer->graph, i);
        if (state->layer != layer || state->parent != group || !state->group)
            continue;
        if (!any)
            lp_yaml_list(yaml, "m_StateMachineTransitions");
        any = true;
        lp_yaml_map(yaml, NULL);
        lp_yaml_local(yaml, "first", writer->state_ids[i]);
        lp_arrows_list(writer, "second", LOPE_TRANSITION_FROM, layer, i);
        lp_yaml_end(yaml);
    }
    if (any)
        lp_yaml_end(yaml);
    else
        lp_yaml_lines(yaml, "m_StateMachineTransitions: {}\n");
}

static void write_machine(lp_controller_writer *writer, int64_t id, const char *name, int32_t layer,
                          int32_t group)
{
    lp_yaml *const yaml = &writer->yaml;
    const int32_t usual = lp_default_state(writer, layer, group);
    int32_t placed = 0;
    lp_yaml_object(yaml, UNITY_STATE_MACHINE, id, "AnimatorStateMachine");
    lp_yaml_integer(yaml, "serializedVersion", 6);
    lp_yaml_preamble(yaml, 1);
    lp_yaml_text(yaml, "m_Name", name);
    write_children(writer, layer, group, false, &placed);
    write_children(writer, layer, group, true, &placed);
    lp_arrows_list(writer, "m_AnyStateTransitions", LOPE_TRANSITION_ANY, layer, group);
    lp_arrows_list(writer, "m_EntryTransitions", LOPE_TRANSITION_ENTRY, layer, group);
    write_exits(writer, layer, group);
    lp_yaml_lines(yaml, "m_StateMachineBehaviours: []\n"
                        "m_AnyStatePosition: {x: 50, y: 20, z: 0}\n"
                        "m_EntryPosition: {x: 50, y: 120, z: 0}\n"
                        "m_ExitPosition: {x: 50, y: 220, z: 0}\n"
                        "m_ParentStateMachinePosition: {x: 20, y: 320, z: 0}\n");
    lp_yaml_local(yaml, "m_DefaultState", usual == LOPE_NONE ? 0 : writer->state_ids[usual]);
}

/* Unity has no timing on a state's own motion, so that goes into the state. */
static lp_unity_reference fold_motion(lp_controller_writer *writer, int32_t index,
                                      lope_graph_state_def *state)
{
    for (int32_t i = 0; i < writer->motion_count; i++) {
        const lope_graph_motion_def *const motion = lope_graph_motion(writer->graph, i);
        if (motion->parent != LOPE_NONE || motion->state != index || motion->layer != LOPE_NONE)
            continue;
        state->speed.scale *= motion->time_scale;
        if (state->cycle_offset.parameter == LOPE_NONE)
            state->cycle_offset.scale += lp_motion_offset(writer, motion);
        if (state->mirror.parameter == LOPE_NONE)
            state->mirror.scale = (state->mirror.scale != 0) != motion->mirror;
        return writer->motions[i];
    }
    return (lp_unity_reference){0};
}

static void write_state(lp_controller_writer *writer, int32_t index)
{
    lp_yaml *const yaml = &writer->yaml;
    const lope_graph *const graph = writer->graph;
    lope_graph_state_def state = *lope_graph_state(graph, index);
    const lp_unity_reference motion = fold_motion(writer, index, &state);
    const bool offset_driven = state.cycle_offset.parameter != LOPE_NONE;
    const bool mirror_driven = state.mirror.parameter != LOPE_NONE;
    if (offset_driven && state.cycle_offset.scale != 1)
        lp_name_list_add(&writer->lost, "the scale of the cycle offset of '%s'", state.name);
    if (state.mirror.scale != 0)
        lp_name_list_add(&writer->lost, "mirroring, which Unity does only for humanoids");
    lp_yaml_object(yaml, UNITY_STATE, writer->state_ids[index], "AnimatorState");
    lp_yaml_integer(yaml, "serializedVersion", 6);
    lp_yaml_preamble(yaml, 1);
    lp_yaml_text(yaml, "m_Name", state.name);
    lp_yaml_float(yaml, "m_Speed", state.speed.scale);
    lp_yaml_float(yaml, "m_CycleOffset", offset_driven ? 0 : state.cycle_offset.scale);
    lp_arrows_list(writer, "m_Transitions", LOPE_TRANSITION_FROM, state.layer, index);
    lp_yaml_lines(yaml, "m_StateMachineBehaviours: []\nm_Position: {x: 50, y: 50, z: 0}\n"
                        "m_IKOnFeet: 0\n");
    lp_yaml_integer(yaml, "m_WriteDefaultValues", !state.keep);
    lp_yaml_integer(yaml, "m_Mirror", !mirror_driven && state.mirror.scale != 0);
    lp_yaml_integer(yaml, "m_SpeedParameterActive", state.speed.parameter != LOPE_NONE);
    lp_yaml_integer(yaml, "m_MirrorParameterActive", mirror_driven);
    lp_yaml_integer(yaml, "m_CycleOffsetParameterActive", offset_driven);
    lp_yaml_integer(yaml, "m_TimeParameterActive", state.time_parameter != LOPE_NONE);
    lp_yaml_reference(yaml, "m_Motion", motion);
    lp_yaml_text(yaml, "m_Tag", "");
    lp_yaml_text(yaml, "m_SpeedParameter", lp_parameter_name(graph, state.speed.parameter));
    lp_yaml_text(yaml, "m_MirrorParameter", lp_parameter_name(graph, state.mirror.parameter));
    lp_yaml_text(yaml, "m_CycleOffsetParameter",
                 lp_parameter_name(graph, state.cycle_offset.parameter));
    lp_yaml_text(yaml, "m_TimeParameter", lp_parameter_name(graph, state.time_parameter));
}

static void write_objects(lp_controller_writer *writer, const int64_t *machines,
                          int32_t layer_count)
{
    lp_yaml *const yaml = &writer->yaml;
    lp_yaml_object(yaml, UNITY_CONTROLLER, CONTROLLER_FILE_ID, "AnimatorController");
    lp_yaml_preamble(yaml, 0);
    lp_yaml_text(yaml, "m_Name", writer->name);
    lp_yaml_integer(yaml, "serializedVersion", 5);
    write_parameters(writer);
    lp_yaml_list(yaml, "m_AnimatorLayers");
    for (int32_t i = 0; i < layer_count; i++)
        write_layer(writer, i, machines[i]);
    lp_yaml_end(yaml);
    for (int32_t i = 0; i < layer_count; i++)
        write_machine(writer, machines[i], lope_graph_layer(writer->graph, i)->name, i, LOPE_NONE);
    for (int32_t i = 0; i < writer->state_count; i++) {
        const lope_graph_state_def *const state = lope_graph_state(writer->graph, i);
        if (state->group)
            write_machine(writer, writer->state_ids[i], state->name, state->layer, i);
        else
            write_state(writer, i);
    }
    lp_arrows_write(writer);
    lp_motions_write_trees(writer);
}

lp_unity_reference lp_write_controller(lp_clip_shelf *shelf, const lope_graph *graph, int32_t root)
{
    lp_unity_export *const export = shelf->export;
    const lope_graph_def *const about = lope_graph_about(graph);
    lp_controller_writer writer = {shelf, export,
                                   graph, *about->name ? about->name : export->name,
                                   root,  .yaml.arena = &export->arena};
    int32_t layer_count = 0;
    while (lope_graph_layer(graph, layer_count))
        layer_count++;
    while (lope_graph_state(graph, writer.state_count))
        writer.state_count++;
    while (lope_graph_motion(graph, writer.motion_count))
        writer.motion_count++;
    int64_t *const machines = LP_NEW(&export->arena, int64_t, layer_count);
    writer.state_ids = LP_NEW(&export->arena, int64_t, writer.state_count);
    writer.motions = LP_NEW(&export->arena, lp_unity_reference, writer.motion_count);
    if (export->arena.failed)
        return (lp_unity_reference){0};
    for (int32_t i = 0; i < layer_count; i++)
        machines[i] = lp_controller_id(&writer, "layer", i, 0);
    for (int32_t i = 0; i < writer.state_count; i++)
        writer.state_ids[i] = lp_controller_id(&writer, "state", i, 0);
    lp_motions_plan(&writer);
    lp_arrows_plan(&writer);
    write_objects(&writer, machines, layer_count);
    if (about->root_joint != LOPE_NONE && about->root_joint != root)
        lp_name_list_add(&writer.lost, "the root motion of '%s', which stays in the pose",
                         export->parts[about->root_joint].name);
    if (writer.lost.count > 0)
        lp_warn(&export->asset->warner, "controller-part-dropped",
                "in Unity, machine '%s' loses %s", writer.name, writer.lost.text);
    return lp_unity_export_file(export, "Animations", writer.name, ".controller",
                                CONTROLLER_FILE_ID, lp_yaml_finish(&writer.yaml));
}
