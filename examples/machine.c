/* Builds a state machine in code, and plays it: a horse goes at the speed that it is given, and
 * rears when it is startled. The host sets parameters, and gets a pose, root motion and events.
 *
 *     machine [MODEL]
 */
#include <stdio.h>

#include <lope/lope_io.h>

/* Parameters and states are numbered as they are added. */
enum {
    SPEED,
    STARTLED
};
enum {
    GO,
    REAR
};

static bool add_parameter(lope_graph *graph, const char *name, lope_parameter_type type,
                          lope_error *error)
{
    lope_graph_parameter_def def;
    lope_graph_parameter_def_init(&def, sizeof def);
    def.name = name;
    def.type = type;
    return !lope_graph_add_parameter(graph, &def, error);
}

static bool add_state(lope_graph *graph, const char *name, const char *action, lope_error *error)
{
    lope_graph_state_def state;
    lope_graph_state_def_init(&state, sizeof state);
    state.name = name;
    if (lope_graph_add_state(graph, &state, error))
        return false;
    lope_graph_motion_def motion; /* For a clip, set motion.clip and leave the kind. */
    lope_graph_motion_def_init(&motion, sizeof motion);
    motion.state = lope_graph_find_state(graph, 0, name);
    motion.kind = LOPE_MOTION_HORSE;
    motion.speed = (lope_amount){1, SPEED};
    motion.action = action;
    return !lope_graph_add_motion(graph, &motion, error);
}

static bool build(lope_graph *graph, lope_error *error)
{
    lope_graph_layer_def layer;
    lope_graph_layer_def_init(&layer, sizeof layer);
    layer.name = "Base";

    lope_graph_transition_def startle, calm;
    lope_graph_transition_def_init(&startle, sizeof startle);
    startle.kind = LOPE_TRANSITION_ANY;
    startle.to = REAR;
    startle.conditions = &(lope_condition){STARTLED, LOPE_EQUAL, 1};
    startle.condition_count = 1;
    lope_graph_transition_def_init(&calm, sizeof calm);
    calm.from = REAR;
    calm.to = GO;
    calm.exit_time = 0.1f;

    return add_parameter(graph, "speed", LOPE_PARAMETER_FLOAT, error) &&
           add_parameter(graph, "startled", LOPE_PARAMETER_TRIGGER, error) &&
           !lope_graph_add_layer(graph, &layer, error) && add_state(graph, "Go", NULL, error) &&
           add_state(graph, "Rear", "rear", error) &&
           !lope_graph_add_transition(graph, &startle, error) &&
           !lope_graph_add_transition(graph, &calm, error) && !lope_graph_finish(graph, error);
}

static void play(lope_machine *machine, lope_pose *pose)
{
    const float dt = 1.0f / 60;
    float travelled = 0;
    lope_machine_set(machine, SPEED, 1.5);
    for (int frame = 0; frame < 480; frame++) {
        if (frame == 120)
            lope_machine_set(machine, STARTLED, true);
        lope_machine_update(machine, dt);
        lope_machine_pose(machine, pose);
        travelled += lope_machine_root_motion(machine).translation.z;
        for (int32_t i = 0; i < lope_machine_event_count(machine); i++) {
            const lope_machine_event *event = lope_machine_event_at(machine, i);
            if (event->kind == LOPE_MACHINE_ENTER)
                printf("%.2f s, %.2f m: %s\n", (float)frame * dt + event->time, travelled,
                       event->name);
        }
    }
}

int main(int argc, char **argv)
{
    lope_asset *asset = NULL;
    lope_rig *rig = NULL;
    lope_pose *pose = NULL;
    lope_graph *graph = NULL;
    lope_machine *machine = NULL;
    lope_error error;
    bool ok = !lope_asset_load_file(argc > 1 ? argv[1] : "builtin:horse", NULL, &asset, &error) &&
              !lope_asset_create_rig(asset, NULL, &rig, &error) &&
              !lope_pose_create(lope_asset_skeleton(asset), NULL, &pose, &error);

    lope_graph_def graph_def;
    lope_graph_def_init(&graph_def, sizeof graph_def);
    graph_def.skeleton = ok ? lope_asset_skeleton(asset) : NULL;
    ok = ok && !lope_graph_create(&graph_def, &graph, &error) && build(graph, &error);

    lope_machine_def def; /* One graph serves any number of machines. */
    lope_machine_def_init(&def, sizeof def);
    def.graph = graph;
    def.rig = rig;
    ok = ok && !lope_machine_create(&def, &machine, &error);
    if (ok)
        play(machine, pose);
    else
        fprintf(stderr, "%s\n", error.message);

    lope_machine_destroy(machine);
    lope_graph_destroy(graph);
    lope_pose_destroy(pose);
    lope_rig_destroy(rig);
    lope_asset_destroy(asset);
    return !ok;
}
