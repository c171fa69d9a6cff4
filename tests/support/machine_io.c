#include "support/machine_io.h"

#include <stdio.h>
#include <string.h>

#define SAMPLER(width, seconds, values)                                                            \
    "{'input': {'f1': [0, " #seconds "]}, 'output': {'f" #width "': [" values "]}}"
#define CHANNEL(sampler, node, path)                                                               \
    "{'sampler': " #sampler ", 'target': {'node': " #node ", 'path': '" path "'}}"
#define CLIP(name, samplers, channels, events)                                                     \
    "{'name': '" name "', 'samplers': [" samplers "], 'channels': [" channels "],"                 \
    " 'extras': {'lope': {'version': 1, 'events': [" events "]}}}"
#define SLIDE(name, node, seconds, values, events)                                                 \
    CLIP(name, SAMPLER(3, seconds, values), CHANNEL(0, node, "translation"), events)
#define SWING(name, node, places, turns)                                                           \
    CLIP(name, SAMPLER(3, 1, places) "," SAMPLER(4, 1, turns),                                     \
         CHANNEL(0, node, "translation") "," CHANNEL(1, node, "rotation"), "")

/* The right arm's axes are not the left's, as in many rigs. */
// clang-format off
static const char model[] =
    "{'nodes': [{'name': 'Root', 'children': [1, 2, 3, 4]},"
    " {'name': 'Arm.L', 'translation': [1, 0, 0]},"
    " {'name': 'Arm.R', 'translation': [-1, 0, 0], 'rotation': [0, 1, 0, 0]},"
    " {'name': 'Hips'}, {'name': 'Face', 'mesh': 0}],"
    "'meshes': [{'primitives': [{'attributes': {'POSITION': {'f3': [0,0,0, 1,0,0, 0,1,0]}},"
    " 'targets': [{'POSITION': {'f3': [0,0,1, 0,0,1, 0,0,1]}}]}]}],"
    "'animations': ["
    SLIDE("Zero", 0, 1, "0,0,0, 0,0,0", "") ","
    SLIDE("Ten", 0, 1, "10,0,0, 10,0,0", "") ","
    SLIDE("Hundred", 0, 1, "100,0,0, 100,0,0", "") ","
    SLIDE("Ramp", 0, 1, "0,0,0, 1,0,0",
          "{'time': 0.25, 'name': 'tick'}, {'time': 0.75, 'name': 'tock'}") ","
    SLIDE("Slow", 0, 2, "0,0,0, 1,0,0", "{'time': 1, 'name': 'half'}") ","
    SLIDE("Stride", 3, 1, "0,0,0, 0,0,2", "{'time': 0.25, 'name': 'tick'}") ","
    SWING("Wave", 1, "1,0,0, 2,1,0", "0,0,0,1, 0,0,0.7071068,0.7071068") ","
    SWING("Veer", 3, "0,0,0, 1,0,2", "0,0,0,1, 0,0.7071068,0,0.7071068") ","
    CLIP("Smile", SAMPLER(1, 1, "0, 1"), CHANNEL(0, 4, "weights"), "") "]}";
// clang-format on

const char machine_of_everything[] =
    "'name': 'All', 'root_motion': {'joint': 'Hips', 'yaw': true}, 'layers': ["
    "{'name': 'Base', 'default': 'Move', 'entry': [{'to': 'Idle', 'when': ['b']}],"
    " 'any': [{'to': 'Air', 'when': ['t'], 'duration': 0.3, 'to_self': true}], 'states': ["
    "  {'name': 'Idle', 'motion': {'clip': 'Ramp', 'wrap': 'ping_pong'}, 'keep': true,"
    "   'speed': {'parameter': 'y', 'scale': -2}, 'transitions': ["
    "    {'to': 'Move', 'when': [['x', '>', 0.1]], 'duration': 0.4, 'interruption': 'target',"
    "     'ordered': false}]},"
    "  {'name': 'Move', 'mirror': 'a', 'cycle_offset': 0.25, 'motion': {'blend': '1d', 'x': 'x',"
    "   'children': [{'clip': 'Stride', 'at': -1, 'time_scale': -2}, {'at': 0, 'blend':"
    "    'freeform_directional', 'x': 'x', 'y': 'y', 'children': [{'clip': 'Slow', 'at': [0, 0]},"
    "     {'clip': 'Wave', 'at': [0, 1], 'mirror': true}, {'clip': 'Veer', 'at': [1, 0]}]},"
    "    {'clip': 'Veer', 'at': 1, 'cycle_offset': 0.5}]},"
    "   'transitions': [{'to': 'Idle', 'when': [['x', '<=', 0.1], ['n', '!=', 2]],"
    "    'exit_time': 0.6, 'duration': 0.5, 'relative': true, 'offset': 0.2}]},"
    "  {'name': 'Air', 'transitions': [{'to': 'Idle', 'when': ['a']}], 'states': ["
    "   {'name': 'Rise', 'motion': {'clip': 'Wave', 'wrap': 'clamp'}, 'speed': 3,"
    "    'transitions': [{'to': 'Fall', 'exit_time': 1, 'duration': 0.2, 'inertial': true}]},"
    "   {'name': 'Fall', 'motion': 'Smile', 'time': 'y',"
    "    'transitions': [{'exit': true, 'exit_time': 0.37, 'duration': 0.11}]}]}]},"
    "{'name': 'Hurt', 'sync': 'Base', 'sync_timing': true, 'weight': 0.4,"
    " 'mask': ['Root', {'joint': 'Hips', 'weight': 0.5}], 'motions': {'Rise': 'Slow'}},"
    "{'name': 'Extra', 'additive': true, 'weight': 'y', 'states': [{'name': 'On', 'motion':"
    " {'blend': 'direct', 'normalise': true, 'children': [{'clip': 'Smile', 'weight': 'x'},"
    "  {'clip': 'Wave', 'reference': 'Wave', 'reference_time': 0.5}]}}]}]";

lope_asset *machine_model(void)
{
    return sketch_load(model);
}

lope_status machine_try(lope_asset *asset, const char *members)
{
    char text[8192];
    snprintf(text, sizeof text,
             "{'version': 1, 'parameters': [{'name': 'x'}, {'name': 'y'},"
             " {'name': 'n', 'type': 'int'}, {'name': 'a', 'type': 'bool'},"
             " {'name': 'b', 'type': 'bool'}, {'name': 't', 'type': 'trigger'},"
             " {'name': 'u', 'type': 'trigger'}], %s}",
             members);
    put_text("machine.json", text);
    return lope_asset_load_machine(asset, "machine.json", LOPE_NONE, &reported.error);
}

player player_of(lope_asset *asset, lope_machine_def *def)
{
    player p = {.asset = asset};
    lope_machine_def usual;
    lope_machine_def_init(&usual, sizeof usual);
    def = def ? def : &usual;
    assert_ok(lope_asset_create_graph(asset, 0, &p.graph, NULL));
    def->graph = p.graph;
    if (lope_machine_create(def, &p.machine, &reported.error) != LOPE_OK)
        fail_msg("%s", reported.error.message);
    p.pose = rest_pose(lope_asset_skeleton(asset));
    return p;
}

player player_make(const char *members)
{
    lope_asset *const asset = machine_model();
    if (machine_try(asset, members) != LOPE_OK)
        fail_msg("%s", reported.error.message);
    return player_of(asset, NULL);
}

player player_of_layer(const char *members)
{
    char text[4096];
    snprintf(text, sizeof text, "'layers': [{'name': 'Base', %s}]", members);
    return player_make(text);
}

void player_release(player *p)
{
    lope_pose_destroy(p->pose);
    lope_machine_destroy(p->machine);
    lope_graph_destroy(p->graph);
    lope_asset_destroy(p->asset);
}

void player_set(const player *p, const char *parameter, double value)
{
    assert_ok(lope_machine_set(p->machine, lope_graph_find_parameter(p->graph, parameter), value));
}

double player_get(const player *p, const char *parameter)
{
    return lope_machine_get(p->machine, lope_graph_find_parameter(p->graph, parameter));
}

void player_step(const player *p, float dt)
{
    assert_ok(lope_machine_update(p->machine, dt));
}

lope_transform player_joint(const player *p, int32_t joint)
{
    assert_ok(lope_machine_pose(p->machine, p->pose));
    return lope_pose_get(p->pose, joint);
}

float player_x(const player *p)
{
    return player_joint(p, NODE_ROOT).translation.x;
}

const char *player_state(const player *p, int32_t layer)
{
    const char *const path =
        lope_graph_state_path(p->graph, lope_machine_status(p->machine, layer)->state);
    return path ? path : "";
}

const char *player_events(const player *p)
{
    static char text[4096];
    text[0] = 0;
    for (int32_t i = 0; i < lope_machine_event_count(p->machine); i++) {
        const lope_machine_event *const event = lope_machine_event_at(p->machine, i);
        snprintf(text + strlen(text), sizeof text - strlen(text), "%s%s%s", i ? " " : "",
                 event->kind == LOPE_MACHINE_ENTER   ? "+"
                 : event->kind == LOPE_MACHINE_LEAVE ? "-"
                                                     : "",
                 event->name);
    }
    return text;
}

void player_meddle(const player *p, dice *d)
{
    static const char *const names[] = {"x", "y", "n", "a", "b", "t"};
    for (int32_t i = 0; i < 6; i++)
        if (roll_index(d, 4) == 0)
            player_set(p, names[i], i < 2 ? roll(d, -1.2f, 1.2f) : (float)roll_index(d, 3));
}
