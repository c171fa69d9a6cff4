/* What misuse.c shares with the table that misuse.py writes. */
#ifndef MISUSE_H
#define MISUSE_H

#include <math.h>
#include <string.h>

#include <lope/lope_script.h>

#include "support/kept_pack.h"

#define EMPTY_JSON "{\"version\": 1}"

enum {
    MOST_JOINTS = 256
};

/* One of everything, all sound, and for builtin:human unless its name says otherwise. */
typedef struct kit {
    lope_asset *asset;
    lope_pack *pack;
    lope_skeleton *skeleton;
    lope_pose *pose, *second_pose, *horse_pose, *foreign_pose;
    lope_clip *clip, *foreign_clip;
    lope_mask *mask;
    lope_skin *skin;
    lope_mesh *mesh;
    lope_rig *rig;
    lope_tuning *tuning;
    lope_moves *moves;
    lope_biped *biped;
    lope_horse *horse;
    lope_rider *rider;
    lope_planter *planter;
    lope_spring *spring;
    lope_holder *holder;
    lope_binding *binding;
    lope_retargeter *retargeter;
    lope_crowd *crowd;
    lope_graph *graph, *open_graph;
    lope_machine *machine;
    lope_scene *scene, *empty_scene, *walking_scene, *riding_scene;
    lope_console *console;
    lope_node_id node, whole;
    lope_driver_id component, walker, riding, new_driver;

    lope_skeleton_def skeleton_def;
    lope_clip_def clip_def;
    lope_compress_def compress_def;
    lope_skin_def skin_def;
    lope_mesh_def mesh_def;
    lope_deform_def deform_def;
    lope_two_bone_def two_bone_def;
    lope_aim_def aim_def;
    lope_rig_def rig_def;
    lope_biped_def biped_def;
    lope_biped_input biped_input;
    lope_horse_def horse_def;
    lope_horse_profile horse_profile;
    lope_gait_def gait_def;
    lope_action_def action_def;
    lope_rider_def rider_def;
    lope_rider_input rider_input;
    lope_planter_def planter_def;
    lope_planter_input planter_input;
    lope_spring_def spring_def;
    lope_spring_input spring_input;
    lope_hold_def hold_def;
    lope_binding_def binding_def;
    lope_retargeter_def retargeter_def;
    lope_crowd_def crowd_def;
    lope_batch_def batch_def;
    lope_graph_def graph_def;
    lope_graph_parameter_def graph_parameter_def;
    lope_graph_layer_def graph_layer_def;
    lope_graph_state_def graph_state_def;
    lope_graph_motion_def graph_motion_def;
    lope_graph_transition_def graph_transition_def;
    lope_machine_def machine_def;
    lope_scene_def scene_def;
    lope_component_def component_def;
    lope_player_def player_def;
    lope_constraint_def constraint_def;
    lope_character_def character_def;
    lope_pack_def pack_def;
    lope_load_def load_def;
    lope_asset_rig_def asset_rig_def;
    lope_asset_pack_def asset_pack_def;
    lope_scene_bake_def scene_bake_def;
    lope_console_def console_def;

    void *made; /* By a create function. */
    lope_layer layer;
    lope_transform transform;
    lope_error error;
    pack_bytes pack_bytes;
    lope_matrix model[MOST_JOINTS];
    double room[1 << 15]; /* For whatever a call writes. */
} kit;

typedef enum expectation {
    SURVIVES,
    SUCCEEDS,
    FAILS /* With an error, or NULL. */
} expectation;

typedef struct misuse {
    const char *label;
    bool (*call)(kit *k); /* True if it worked. */
    expectation expected;
} misuse;

/* Ends with a zeroed one. */
extern const misuse misuses[];

void ignore_line(void *user, const char *line);

#endif
