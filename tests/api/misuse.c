/* Calls every public function with NULL, wrong indices, NaN and other skeletons' objects. Each call
 * gets a process of its own, so that all start from the same kit and one run lists every fault. */
#include "api/misuse.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    EXIT_WORKED = 10,
    EXIT_REFUSED = 11,
    PATIENCE = 120 /* Seconds, after which a call has hung. */
};

static kit sound; /* Never destroyed, and so never a leak. */

#define INIT(member) lope_##member##_init(&k->member, sizeof k->member)
#define MUST(call) must((call), #call)
#define CREATE(object) MUST(lope_##object##_create(&k->object##_def, &k->object, &k->error))

static void must(lope_status status, const char *call)
{
    if (status == LOPE_OK)
        return;
    fprintf(stderr, "%s: %s\n", call, sound.error.message);
    exit(EXIT_FAILURE);
}

void ignore_line(void *user, const char *line)
{
    (void)user;
    (void)line;
}

static int32_t left(const kit *k, lope_part part)
{
    return lope_rig_joint(k->rig, (lope_role){part, LOPE_SIDE_LEFT, 0});
}

static void make_poses_and_clips(kit *k)
{
    static const int32_t parents[] = {LOPE_NONE};
    static const float times[] = {0, 1}, places[] = {0, 0, 0, 0, 0, 1};
    static const lope_track track = {times, places, 2, 0, LOPE_PATH_TRANSLATION, LOPE_LINEAR};
    INIT(skeleton_def);
    k->skeleton_def.parents = parents;
    k->skeleton_def.joint_count = 1;
    static lope_skeleton *foreign;
    MUST(lope_skeleton_create(&k->skeleton_def, &foreign, &k->error));
    MUST(lope_pose_create(foreign, NULL, &k->foreign_pose, &k->error));
    MUST(lope_pose_create(k->skeleton, NULL, &k->pose, &k->error));
    MUST(lope_pose_create(k->skeleton, NULL, &k->second_pose, &k->error));
    MUST(lope_mask_create(k->skeleton, NULL, &k->mask, &k->error));
    MUST(lope_pose_to_model(k->pose, k->model, MOST_JOINTS));
    k->layer = (lope_layer){k->pose, NULL, 1, LOPE_LAYER_MIX};
    k->transform = lope_pose_get(k->pose, 0);
    INIT(clip_def);
    k->clip_def.skeleton = foreign;
    k->clip_def.tracks = &track;
    k->clip_def.track_count = 1;
    MUST(lope_clip_create(&k->clip_def, &k->foreign_clip, &k->error));
    k->clip_def.skeleton = k->skeleton;
    k->clip_def.root_joint = 0;
    CREATE(clip);
    INIT(compress_def);
    MUST(lope_asset_add_clip(k->asset, "Slide", k->clip, &k->error));
}

static void make_skins(kit *k)
{
    static const int32_t joint = 0;
    static const lope_vec3 point = {0, 1, 0};
    static const lope_member member = {0};
    INIT(skin_def);
    k->skin_def.skeleton = k->skeleton;
    k->skin_def.joints = &joint;
    k->skin_def.slot_count = 1;
    CREATE(skin);
    INIT(mesh_def);
    k->mesh_def.positions = &point;
    k->mesh_def.vertex_count = 1;
    CREATE(mesh);
    INIT(deform_def);
    k->deform_def.palette = k->model;
    k->deform_def.positions = (lope_vec3 *)k->room;
    k->deform_def.slot_count = k->deform_def.vertex_count = 1;
    INIT(crowd_def);
    k->crowd_def.skin = k->skin;
    CREATE(crowd);
    INIT(batch_def);
    k->batch_def.members = &member;
    k->batch_def.member_size = sizeof member;
    k->batch_def.member_count = 1;
    k->batch_def.palettes = (lope_matrix *)k->room;
    k->batch_def.matrix_count = 1;
}

static void make_adjusters(kit *k)
{
    INIT(two_bone_def);
    k->two_bone_def.upper = left(k, LOPE_PART_THIGH);
    k->two_bone_def.middle = left(k, LOPE_PART_SHIN);
    k->two_bone_def.end = left(k, LOPE_PART_FOOT);
    INIT(aim_def);
    k->aim_def.joint = left(k, LOPE_PART_HAND);
    INIT(spring_def);
    k->spring_def.skeleton = k->skeleton;
    k->spring_def.first = k->spring_def.last = left(k, LOPE_PART_HAND);
    CREATE(spring);
    INIT(spring_input);
    INIT(planter_def);
    k->planter_def.rig = k->rig;
    CREATE(planter);
    INIT(planter_input);
    INIT(hold_def);
    MUST(lope_holder_create(k->rig, NULL, &k->holder, &k->error));
    INIT(binding_def);
    k->binding_def.source = k->binding_def.target = k->skeleton;
    CREATE(binding);
    INIT(retargeter_def);
    k->retargeter_def.source = k->retargeter_def.target = k->rig;
    CREATE(retargeter);
}

static void make_moves(kit *k)
{
    static const float touchdowns[] = {0, 0.5f, 0.25f, 0.75f};
    static const lope_curve_key dip[] = {{0, 0}, {0.5f, -0.5f}, {1, 0}};
    static const lope_curve curve = {"neck", dip, 3};
    MUST(lope_tuning_create(NULL, &k->tuning, &k->error));
    MUST(lope_moves_create(NULL, &k->moves, &k->error));
    INIT(gait_def);
    k->gait_def.name = "amble";
    k->gait_def.touchdowns = touchdowns;
    k->gait_def.leg_count = 4;
    INIT(action_def);
    k->action_def.name = "nod";
    k->action_def.curves = &curve;
    k->action_def.curve_count = 1;
}

static void make_characters(kit *k)
{
    static lope_asset *horse;
    static lope_rig *horse_rig;
    INIT(rig_def);
    k->rig_def.skeleton = k->skeleton;
    INIT(biped_def);
    k->biped_def.rig = k->rig;
    CREATE(biped);
    INIT(biped_input);
    MUST(lope_asset_load_file("builtin:horse", NULL, &horse, &k->error));
    MUST(lope_asset_create_rig(horse, NULL, &horse_rig, &k->error));
    MUST(lope_pose_create(lope_asset_skeleton(horse), NULL, &k->horse_pose, &k->error));
    INIT(horse_def);
    k->horse_def.rig = horse_rig;
    CREATE(horse);
    INIT(horse_profile);
    INIT(rider_def);
    k->rider_def.rig = k->rig;
    k->rider_def.horse = k->horse;
    CREATE(rider);
    INIT(rider_input);
}

/* Leaves the defs ready to add one more of each kind. */
static lope_graph *begin_graph(kit *k)
{
    lope_graph *graph;
    INIT(graph_def);
    k->graph_def.skeleton = k->skeleton;
    MUST(lope_graph_create(&k->graph_def, &graph, &k->error));
    INIT(graph_parameter_def);
    INIT(graph_layer_def);
    INIT(graph_state_def);
    k->graph_parameter_def.name = k->graph_layer_def.name = k->graph_state_def.name = "first";
    MUST(lope_graph_add_parameter(graph, &k->graph_parameter_def, &k->error));
    MUST(lope_graph_add_layer(graph, &k->graph_layer_def, &k->error));
    MUST(lope_graph_add_state(graph, &k->graph_state_def, &k->error));
    k->graph_parameter_def.name = k->graph_layer_def.name = k->graph_state_def.name = "second";
    INIT(graph_motion_def);
    k->graph_motion_def.state = 0;
    k->graph_motion_def.clip = k->clip;
    INIT(graph_transition_def);
    k->graph_transition_def.from = 0;
    k->graph_transition_def.exit_time = 1;
    return graph;
}

static void make_machine(kit *k)
{
    k->open_graph = begin_graph(k);
    k->graph = begin_graph(k);
    MUST(lope_graph_finish(k->graph, &k->error));
    INIT(machine_def);
    k->machine_def.graph = k->graph;
    CREATE(machine);
    MUST(lope_asset_add_machine(k->asset, k->graph, LOPE_NONE, &k->error));
    MUST(lope_asset_save_machine(k->asset, 0, "machine.json", &k->error));
}

static void make_scenes(kit *k)
{
    INIT(scene_def);
    k->scene_def.skeleton = k->skeleton;
    CREATE(scene);
    k->node = lope_scene_node(k->scene, left(k, LOPE_PART_HAND));
    k->whole = lope_scene_node(k->scene, LOPE_NONE);
    lope_component_def_init(&k->component_def, sizeof k->component_def, LOPE_COMPONENT_BOB);
    MUST(lope_scene_add_component(k->scene, k->node, &k->component_def, &k->component, &k->error));
    INIT(player_def);
    k->player_def.clip = k->clip;
    INIT(constraint_def);
    k->constraint_def.target = lope_scene_node(k->scene, left(k, LOPE_PART_FOOT));
    INIT(character_def);
    INIT(scene_bake_def);
    k->scene_bake_def.seconds = 0.1;
    MUST(lope_scene_create(&k->scene_def, &k->empty_scene, &k->error));
    MUST(lope_scene_create(&k->scene_def, &k->walking_scene, &k->error));
    MUST(lope_asset_add_character(k->asset, k->walking_scene, k->whole, NULL, &k->walker,
                                  &k->error));
}

static void make_console(kit *k)
{
    static const char *const lines[] = {"scene.add builtin:horse Mare",
                                        "scene.add builtin:human Ann", "rider.mount Ann Mare"};
    INIT(console_def);
    CREATE(console);
    for (size_t i = 0; i < sizeof lines / sizeof *lines; i++)
        MUST(lope_console_execute(k->console, lines[i], &k->error));
    k->riding_scene = lope_console_scene(k->console);
    k->riding = lope_scene_next_driver(k->riding_scene, lope_scene_find(k->riding_scene, "Ann"),
                                       (lope_driver_id){0});
}

static void make_kit(kit *k)
{
    FILE *const file = fopen("empty.json", "w");
    MUST(file && fputs(EMPTY_JSON, file) >= 0 && fclose(file) == 0 ? LOPE_OK : LOPE_ERROR_FILE);
    INIT(load_def);
    INIT(pack_def);
    INIT(asset_rig_def);
    INIT(asset_pack_def);
    k->pack_bytes = read_pack_bytes(KEPT_PACK_PATH);
    MUST(lope_pack_load(k->pack_bytes.data, k->pack_bytes.size, NULL, &k->pack, &k->error));
    MUST(lope_asset_load_file("builtin:human", NULL, &k->asset, &k->error));
    MUST(lope_asset_create_rig(k->asset, NULL, &k->rig, &k->error));
    k->skeleton = (lope_skeleton *)lope_asset_skeleton(k->asset);
    make_poses_and_clips(k);
    make_skins(k);
    make_adjusters(k);
    make_moves(k);
    make_characters(k);
    make_machine(k);
    make_scenes(k);
    make_console(k);
}

/* NULL if it did as expected. */
static const char *fault_of(const misuse *trial)
{
    const pid_t child = fork();
    if (child == 0) {
        alarm(PATIENCE);
        _exit(trial->call(&sound) ? EXIT_WORKED : EXIT_REFUSED);
    }
    int ending = 0;
    if (child < 0 || waitpid(child, &ending, 0) != child)
        return "could not be run";
    const int code = WIFEXITED(ending) ? WEXITSTATUS(ending) : 0;
    if (code == EXIT_WORKED)
        return trial->expected == FAILS ? "was accepted" : NULL;
    if (code == EXIT_REFUSED)
        return trial->expected == SUCCEEDS ? "was refused" : NULL;
    return "crashed";
}

int main(void)
{
    make_kit(&sound);
    int32_t count = 0, faults = 0;
    for (; misuses[count].label; count++) {
        const char *const fault = fault_of(&misuses[count]);
        if (fault)
            fprintf(stderr, "%s %s\n", misuses[count].label, fault);
        faults += fault != NULL;
    }
    printf("%d calls, %d faults\n", count, faults);
    return faults == 0 && count > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
