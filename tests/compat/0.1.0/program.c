/* A program as a user of release 0.1.0 wrote it. Every later release must compile it and run it,
 * unchanged. It takes the folder tests/compat, and writes into the current one. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <lope/lope_script.h>

/* The doll of 0.1.0.lope. */
enum {
    HIPS = 0,
    CHEST = 1,
    HEAD = 2,
    LEFT_ARM = 6,
    LEFT_FOREARM = 7,
    LEFT_HAND = 8,
    JOINTS = 16
};

static const float DT = 1.0f / 60;
static const char *folder;
static lope_error error;

static void expect(bool holds, const char *what, int line)
{
    if (holds)
        return;
    fprintf(stderr, "line %d: %s (last error: %s)\n", line, what, error.message);
    exit(EXIT_FAILURE);
}

#define EXPECT(condition) expect((condition), #condition, __LINE__)
#define OK(call) EXPECT((call) == LOPE_OK)
#define NEAR(a, b, tolerance) EXPECT(fabs((double)(a) - (double)(b)) <= (tolerance))
#define SAME(a, b) EXPECT(strcmp((a), (b)) == 0)
#define DEF(type, name)                                                                            \
    type name;                                                                                     \
    type##_init(&(name), sizeof(name))

static const char *kept(const char *name)
{
    static char path[4096];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return path;
}

static void *allocate(void *user, size_t size)
{
    ++*(int *)user;
    return malloc(size);
}

static void release(void *user, void *memory)
{
    --*(int *)user;
    free(memory);
}

static bool hill(void *user, lope_point from, lope_ground *ground)
{
    ground->height = *(const double *)user * from.z;
    ground->normal = (lope_vec3){0, 1, -(float)*(const double *)user};
    return true;
}

static lope_pack *load_pack(const char *path, const lope_allocator *allocator)
{
    static char bytes[1 << 18];
    FILE *const file = fopen(path, "rb");
    EXPECT(file != NULL);
    const size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    DEF(lope_pack_def, def);
    def.allocator = allocator;
    lope_pack *pack;
    OK(lope_pack_load(bytes, size, &def, &pack, &error));
    EXPECT(lope_pack_load(bytes, size / 2, &def, &(lope_pack *){NULL}, NULL) == LOPE_ERROR_DATA);
    return pack;
}

static const lope_clip *clip_named(const lope_pack *pack, const char *name)
{
    return lope_pack_clip(pack, lope_pack_find(pack, LOPE_PACK_CLIP, name));
}

static lope_vec3 place_of(const lope_pose *pose, int32_t joint)
{
    lope_matrix model[JOINTS];
    OK(lope_pose_to_model(pose, model, JOINTS));
    return (lope_vec3){model[joint].rows[0][3], model[joint].rows[1][3], model[joint].rows[2][3]};
}

static float arm_angle(const lope_pose *pose)
{
    const lope_quat turn = lope_pose_get(pose, LEFT_ARM).rotation;
    return 2 * atan2f(turn.z, turn.w);
}

static void skin_a_point(const lope_skeleton *skeleton, const lope_pose *pose)
{
    DEF(lope_skin_def, skin_def);
    skin_def.skeleton = skeleton;
    skin_def.joints = (const int32_t[]){1};
    skin_def.slot_count = 1;
    DEF(lope_mesh_def, mesh_def);
    mesh_def.positions = &(const lope_vec3){1, 0, 0};
    mesh_def.vertex_count = 1;
    lope_skin *skin;
    lope_mesh *mesh;
    OK(lope_skin_create(&skin_def, &skin, &error));
    OK(lope_mesh_create(&mesh_def, &mesh, &error));
    lope_matrix model[2], palette;
    lope_vec3 moved;
    OK(lope_pose_to_model(pose, model, 2));
    OK(lope_skin_palette(skin, model, 2, &palette, lope_skin_slot_count(skin)));
    DEF(lope_deform_def, job);
    job.palette = &palette;
    job.positions = &moved;
    job.slot_count = job.vertex_count = lope_mesh_vertex_count(mesh);
    OK(lope_mesh_deform(mesh, &job));
    EXPECT(fabsf(moved.x - 1) + fabsf(moved.y - 1) + fabsf(moved.z - 0.5f) < 1e-3f);
    lope_mesh_destroy(mesh);
    lope_skin_destroy(skin);
}

static void build_from_nothing(void)
{
    DEF(lope_skeleton_def, def);
    def.joint_count = 2;
    def.parents = (const int32_t[]){LOPE_NONE, 0};
    def.names = (const char *const[]){"root", "tip"};
    def.rest = (const lope_transform[]){{{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}},
                                        {{0, 1, 0}, {0, 0, 0, 1}, {1, 1, 1}}};
    lope_skeleton *skeleton;
    OK(lope_skeleton_create(&def, &skeleton, &error));
    EXPECT(lope_skeleton_parent(skeleton, lope_skeleton_find(skeleton, "tip")) == 0);

    const float times[] = {0, 1}, places[] = {0, 0, 0, 0, 0, 2};
    DEF(lope_clip_def, clip_def);
    clip_def.skeleton = skeleton;
    clip_def.tracks = &(const lope_track){times, places, 2, 0, LOPE_PATH_TRANSLATION, LOPE_LINEAR};
    clip_def.events = &(const lope_event){"half", 0.5f};
    clip_def.track_count = clip_def.event_count = 1;
    DEF(lope_compress_def, compress_def);
    lope_clip *exact, *fast, *rooted;
    lope_pose *pose;
    OK(lope_clip_create(&clip_def, &exact, &error));
    OK(lope_clip_compress(exact, &compress_def, &fast, &error));
    OK(lope_clip_create_with_root(exact, 0, LOPE_ROOT_TRAVEL, NULL, &rooted, &error));
    OK(lope_pose_create(skeleton, NULL, &pose, &error));
    OK(lope_clip_sample(fast, lope_clip_wrap(fast, LOPE_WRAP_PING_PONG, 1.75), pose));
    skin_a_point(lope_pose_skeleton(pose), pose);
    int32_t fired[4];
    EXPECT(lope_clip_events(fast, LOPE_WRAP_LOOP, 0, 2.75, fired, 4) == 3);
    SAME(lope_clip_event(fast, fired[2])->name, "half");
    NEAR(lope_clip_root_motion(rooted, LOPE_WRAP_LOOP, 0, 2.5).translation.z, 5, 1e-5);
    EXPECT(lope_clip_measured_error(fast) <= compress_def.tolerance);
    lope_pose_destroy(pose);
    lope_clip_destroy(rooted);
    lope_clip_destroy(fast);
    lope_clip_destroy(exact);
    lope_skeleton_destroy(skeleton);
}

static void blend(const lope_pack *pack, lope_pose *pose)
{
    const lope_clip *const wave = clip_named(pack, "Wave");
    lope_pose *other;
    lope_mask *mask;
    OK(lope_pose_create(lope_pack_skeleton(pack), NULL, &other, &error));
    OK(lope_mask_create(lope_pack_skeleton(pack), NULL, &mask, &error));
    OK(lope_clip_mix(wave, 0.2f, wave, 0.6f, 0.5f, other, pose));
    NEAR(arm_angle(pose), 0.4, 5e-3);
    NEAR(lope_pose_get_morphs(pose)[0], 0.4, 1e-3);
    OK(lope_mask_set_region(mask, lope_pack_rig(pack, 0), LOPE_REGION_LEFT_ARM, 1));
    OK(lope_mask_set_branch(mask, HEAD, 0));
    lope_pose_reset(other);
    OK(lope_pose_difference(pose, other, other));
    const lope_layer layers[] = {{pose, NULL, 1, LOPE_LAYER_MIX}, {other, mask, 1, LOPE_LAYER_ADD}};
    OK(lope_pose_blend(layers, 2, pose));
    OK(lope_pose_copy(pose, other));
    NEAR(arm_angle(other), 0.8, 1e-2);
    lope_mask_destroy(mask);
    lope_pose_destroy(other);
}

static void reach_and_hold(const lope_rig *rig, lope_pose *pose)
{
    lope_pose_reset(pose);
    DEF(lope_two_bone_def, arm);
    arm.upper = LEFT_ARM;
    arm.middle = LEFT_FOREARM;
    arm.end = lope_rig_joint(rig, (lope_role){LOPE_PART_HAND, LOPE_SIDE_LEFT, 0});
    arm.target = place_of(pose, LEFT_ARM);
    arm.target.z += 0.3f;
    arm.pole = (lope_vec3){0, -1, 0};
    float miss;
    OK(lope_ik_two_bone(&arm, pose, &miss));
    NEAR(place_of(pose, LEFT_HAND).z, arm.target.z, 1e-4);
    DEF(lope_aim_def, gaze);
    gaze.joint = HEAD;
    gaze.target = place_of(pose, HEAD);
    gaze.target.x += 1;
    OK(lope_ik_aim(&gaze, pose));
    NEAR(lope_pose_get(pose, HEAD).rotation.y, sqrt(0.5), 1e-4);

    lope_holder *holder;
    lope_matrix prop, fist;
    DEF(lope_hold_def, sword);
    OK(lope_holder_create(rig, NULL, &holder, &error));
    OK(lope_hold_def_preset(&sword, LOPE_HOLD_SWORD));
    OK(lope_holder_apply(holder, &sword, pose, &prop));
    OK(lope_holder_socket(holder, pose, LOPE_SOCKET_RIGHT_HAND, &fist));
    NEAR(prop.rows[2][3], fist.rows[2][3], 0.1 * lope_holder_reach(holder));
    lope_holder_destroy(holder);
}

static void plant_and_swing(const lope_pack *pack, lope_pose *pose)
{
    double slope = 0.2;
    DEF(lope_planter_def, def);
    def.rig = lope_pack_rig(pack, 0);
    def.ground = hill;
    def.user = &slope;
    DEF(lope_spring_def, spring_def);
    spring_def.skeleton = lope_rig_skeleton(def.rig);
    spring_def.first = spring_def.last = HEAD;
    spring_def.gravity = (lope_vec3){9, 0, 0};
    lope_planter *planter;
    lope_spring *spring;
    OK(lope_planter_create(&def, &planter, &error));
    OK(lope_spring_create(&spring_def, &spring, &error));
    DEF(lope_planter_input, input);
    DEF(lope_spring_input, spring_input);
    input.position = (lope_point){0, 0.1, 1}; /* 10 cm under the hill. */
    lope_pose_reset(pose);
    const float standing = place_of(pose, HIPS).y;
    for (int frame = 0; frame < 120; frame++) {
        lope_pose_reset(pose);
        OK(lope_planter_update(planter, &input, DT, pose));
        OK(lope_spring_update(spring, &spring_input, DT, pose));
    }
    EXPECT(lope_planter_foot_down(planter, LOPE_SIDE_LEFT));
    NEAR(place_of(pose, HIPS).y, standing + 0.1, 0.03);
    EXPECT(lope_pose_get(pose, HEAD).rotation.z < -0.01f);
    const size_t size = lope_planter_state_size(planter) + lope_spring_state_size(spring);
    void *const state = malloc(size);
    OK(lope_planter_save(planter, state, size));
    OK(lope_planter_restore(planter, state, size));
    OK(lope_spring_save(spring, state, size));
    OK(lope_spring_restore(spring, state, size));
    free(state);
    lope_spring_destroy(spring);
    lope_planter_destroy(planter);
}

static int walk_on(lope_biped *biped, int first_frame)
{
    DEF(lope_biped_input, input);
    int steps = 0;
    for (int frame = first_frame; frame < first_frame + 240; frame++) {
        input.position.z = 1.4 * DT * frame;
        OK(lope_biped_update(biped, &input, DT));
        for (int32_t i = 0; i < lope_biped_footstep_count(biped); i++, steps++)
            NEAR(lope_biped_footstep(biped, i)->position.z, input.position.z, 1);
    }
    return steps;
}

static void walk(const lope_pack *pack, lope_pose *pose)
{
    DEF(lope_biped_def, def);
    def.rig = lope_pack_rig(pack, 0);
    def.tuning = lope_pack_tuning(pack, 0);
    lope_biped *biped;
    OK(lope_biped_create(&def, &biped, &error));
    NEAR(walk_on(biped, 0), 8, 3);
    void *const state = malloc(lope_biped_state_size(biped));
    OK(lope_biped_save(biped, state, lope_biped_state_size(biped)));
    walk_on(biped, 240);
    const float phase = lope_biped_phase(biped);
    OK(lope_biped_restore(biped, state, lope_biped_state_size(biped)));
    walk_on(biped, 240);
    EXPECT(lope_biped_phase(biped) == phase && lope_biped_walk_factor(biped) > 0.9f);
    NEAR(lope_biped_cadence(biped), 0.9, 0.3);
    lope_biped_tune(biped, NULL);
    OK(lope_biped_hit(biped, (lope_vec3){1, 0, 0}));
    OK(lope_biped_prepare_jump(biped, 0.3f, 3));
    OK(lope_biped_pose(biped, pose));
    free(state);
    lope_biped_destroy(biped);
}

static void count_finished(void *user, int32_t member, lope_pose *pose)
{
    NEAR(arm_angle(pose), 0.25 * member, 5e-3);
    ++*(int *)user;
}

static void run_a_crowd(const lope_pack *pack)
{
    const lope_pack_surface *const cape =
        lope_pack_surface_at(pack, lope_pack_find(pack, LOPE_PACK_SURFACE, "cape"));
    EXPECT(cape->triangle_count == 2 && cape->vertices->vertex_count == 4);
    SAME(lope_pack_material_at(pack, cape->material)->image_type, "image/png");
    DEF(lope_crowd_def, def);
    def.skin = cape->skin;
    lope_crowd *crowd;
    OK(lope_crowd_create(&def, &crowd, &error));
    lope_clip_layer layers[3];
    lope_member members[3];
    lope_matrix palettes[3 * JOINTS];
    for (int i = 0; i < 3; i++) {
        layers[i] = (lope_clip_layer){clip_named(pack, "Wave"), NULL, NULL, 0.25f * (float)i, 1, 0};
        members[i] = (lope_member){.layers = &layers[i], .layer_count = 1};
    }
    int finished = 0;
    DEF(lope_batch_def, batch);
    batch.members = members;
    batch.member_size = sizeof *members;
    batch.member_count = 3;
    batch.palettes = palettes;
    batch.matrix_count = sizeof palettes / sizeof *palettes;
    batch.finish = count_finished;
    batch.user = &finished;
    OK(lope_crowd_run(crowd, &batch, 0, 3, 0, &error));
    EXPECT(finished == 3);
    NEAR(palettes[2 * lope_skin_slot_count(cape->skin) + LEFT_ARM].rows[1][0], sin(0.5), 5e-3);
    lope_crowd_destroy(crowd);
}

static lope_graph *make_graph(const lope_skeleton *skeleton, const lope_clip *wave)
{
    lope_graph *graph;
    DEF(lope_graph_def, def);
    def.skeleton = skeleton;
    def.name = "Greeter";
    OK(lope_graph_create(&def, &graph, &error));
    DEF(lope_graph_parameter_def, parameter);
    parameter.name = "greet";
    parameter.type = LOPE_PARAMETER_TRIGGER;
    OK(lope_graph_add_parameter(graph, &parameter, &error));
    DEF(lope_graph_layer_def, layer);
    layer.name = "Base";
    OK(lope_graph_add_layer(graph, &layer, &error));
    DEF(lope_graph_state_def, state);
    for (int i = 0; i < 2; i++) {
        state.name = i == 0 ? "Still" : "Wave";
        OK(lope_graph_add_state(graph, &state, &error));
    }
    DEF(lope_graph_motion_def, motion);
    motion.state = 1;
    motion.clip = wave;
    OK(lope_graph_add_motion(graph, &motion, &error));
    DEF(lope_graph_transition_def, transition);
    transition.from = 0;
    transition.to = 1;
    transition.conditions = &(const lope_condition){0, LOPE_EQUAL, 1};
    transition.condition_count = 1;
    OK(lope_graph_add_transition(graph, &transition, &error));
    OK(lope_graph_finish(graph, &error));
    EXPECT(lope_graph_state_count(graph) == 2 && lope_graph_transition(graph, 0)->to == 1);
    return graph;
}

static void play_a_machine(const lope_pack *pack, lope_pose *pose)
{
    lope_graph *const graph = make_graph(lope_pack_skeleton(pack), clip_named(pack, "Wave"));
    DEF(lope_machine_def, def);
    def.graph = graph;
    lope_machine *machine;
    OK(lope_machine_create(&def, &machine, &error));
    OK(lope_machine_update(machine, 0.1f));
    OK(lope_machine_set(machine, lope_graph_find_parameter(graph, "greet"), 1));
    OK(lope_machine_update(machine, 0.5f));
    EXPECT(lope_machine_status(machine, 0)->state == lope_graph_find_state(graph, 0, "Wave"));
    SAME(lope_machine_event_at(machine, lope_machine_event_count(machine) - 1)->name, "hello");
    void *const state = malloc(lope_machine_state_size(machine));
    OK(lope_machine_save(machine, state, lope_machine_state_size(machine)));
    OK(lope_machine_play(machine, 0, 0, 0));
    OK(lope_machine_update(machine, 0.1f));
    OK(lope_machine_restore(machine, state, lope_machine_state_size(machine)));
    OK(lope_machine_pose(machine, pose));
    NEAR(arm_angle(pose), 0.5, 5e-3);
    EXPECT(lope_machine_get(machine, 0) == 0);
    free(state);
    lope_machine_destroy(machine);
    lope_graph_destroy(graph);
}

static void drive_a_scene(const lope_pack *pack)
{
    DEF(lope_scene_def, def);
    def.skeleton = lope_pack_skeleton(pack);
    lope_scene *scene;
    OK(lope_scene_create(&def, &scene, &error));
    const lope_node_id head = lope_scene_find(scene, "chest/head");
    char path[64];
    lope_scene_path(scene, head, path, sizeof path);
    SAME(path, "hips/chest/head");
    lope_component_def turn;
    lope_component_def_init(&turn, sizeof turn, LOPE_COMPONENT_ROTATE);
    turn.speed = 2;
    DEF(lope_player_def, player);
    player.clip = clip_named(pack, "Wave");
    DEF(lope_constraint_def, aim);
    aim.kind = LOPE_CONSTRAINT_AIM;
    aim.target = head;
    lope_driver_id turning, aiming;
    OK(lope_scene_add_component(scene, head, &turn, &turning, &error));
    OK(lope_scene_add_player(scene, lope_scene_node(scene, CHEST), &player, NULL, &error));
    OK(lope_scene_add_constraint(scene, lope_scene_node(scene, LEFT_HAND), &aim, &aiming, &error));
    OK(lope_scene_update(scene, 0.5));
    NEAR(lope_pose_get(lope_scene_pose(scene), HEAD).rotation.z, sin(0.5), 1e-5);
    NEAR(arm_angle(lope_scene_pose(scene)), lope_scene_time(scene), 5e-3);
    EXPECT(lope_scene_event_count(scene) == 1 && lope_scene_event_at(scene, 0)->time == 0.25);
    OK(lope_scene_enable(scene, turning, false));
    OK(lope_scene_remove(scene, aiming));
    EXPECT(lope_scene_driver_kind(scene, aiming) == LOPE_DRIVER_NONE);
    EXPECT(lope_scene_next_driver(scene, head, (lope_driver_id){0}).bits == turning.bits);
    lope_scene_destroy(scene);
}

static void ride_for(lope_horse *horse, lope_rider *rider, int seconds)
{
    DEF(lope_rider_input, input);
    for (int frame = 0; frame < 60 * seconds; frame++) {
        OK(lope_horse_update(horse, DT));
        OK(lope_rider_update(rider, &input, DT));
    }
}

static void give_orders(lope_horse *horse, lope_rider *rider, const lope_moves *moves)
{
    OK(lope_horse_place(horse, (lope_point){100, 0, 0}, 0));
    OK(lope_horse_set_gait(horse, LOPE_GAIT_TROT));
    ride_for(horse, rider, 5);
    EXPECT(lope_horse_current_gait(horse) == LOPE_GAIT_TROT && lope_horse_position(horse).z > 10);
    NEAR(lope_horse_current_speed(horse), 4, 0.1);
    OK(lope_horse_accelerate(horse, 2.5f));
    OK(lope_horse_set_lead(horse, LOPE_SIDE_RIGHT));
    OK(lope_horse_turn(horse, 0.5f, 0));
    ride_for(horse, rider, 5);
    EXPECT(lope_horse_gait(horse) == LOPE_GAIT_CANTER && lope_horse_lead(horse) == LOPE_SIDE_RIGHT);
    NEAR(lope_horse_heading(horse), 0.5, 0.01);
    OK(lope_horse_jump(horse, 1, 3));
    EXPECT(lope_horse_rear(horse, 1) == LOPE_ERROR_BUSY);
    EXPECT(lope_horse_action(horse) == LOPE_ACTION_JUMP);
    ride_for(horse, rider, 5);
    OK(lope_horse_set_gait(horse, lope_moves_find_gait(moves, "amble")));
    OK(lope_horse_perform(horse, lope_moves_find_action(moves, "nod"), 1));
    NEAR(lope_horse_speed(horse), 2.25, 0.05);
}

static void ride(const lope_rig *rider_rig, lope_pose *rider_pose)
{
    DEF(lope_horse_profile, profile);
    OK(lope_horse_profile_make(&profile, 7, profile.leather, profile.cloth));
    profile.hip_height = 1.3f;
    DEF(lope_load_def, load);
    load.horse_profile = &profile;
    lope_asset *model;
    lope_rig *rig;
    lope_moves *moves;
    OK(lope_asset_load_file("builtin:horse", &load, &model, &error));
    OK(lope_asset_create_rig(model, NULL, &rig, &error));
    EXPECT(lope_rig_leg_count(rig) == 4 && lope_rig_species(rig) == LOPE_SPECIES_HORSE);
    OK(lope_moves_create(NULL, &moves, &error));
    OK(lope_moves_load(moves, kept("0.1.0/moves.json"), &error));
    DEF(lope_horse_def, def);
    def.rig = rig;
    def.moves = moves;
    def.profile = &profile;
    DEF(lope_rider_def, rider_def);
    rider_def.rig = rider_rig;
    lope_rider *rider;
    lope_pose *pose;
    OK(lope_horse_create(&def, &rider_def.horse, &error));
    OK(lope_rider_create(&rider_def, &rider, &error));
    OK(lope_pose_create(lope_asset_skeleton(model), NULL, &pose, &error));
    give_orders(rider_def.horse, rider, moves);
    OK(lope_horse_pose(rider_def.horse, pose));
    OK(lope_rider_pose(rider, rider_pose, pose));
    NEAR(lope_rider_rein_point(rider, LOPE_SIDE_LEFT, 1).y, 1.8, 0.4);
    lope_pose_destroy(pose);
    lope_rider_destroy(rider);
    lope_horse_destroy(rider_def.horse);
    lope_moves_destroy(moves);
    lope_rig_destroy(rig);
    lope_asset_destroy(model);
}

static void move_clips(const lope_asset *from, const lope_rig *from_rig, lope_asset *to)
{
    const lope_clip *const wave = lope_asset_clip(from, lope_asset_find_clip(from, "Wave"));
    DEF(lope_rig_def, rig_def);
    rig_def.skeleton = lope_asset_skeleton(to);
    lope_rig *rig;
    OK(lope_rig_create(&rig_def, &rig, &error));
    DEF(lope_retargeter_def, def);
    def.source = from_rig;
    def.target = rig;
    DEF(lope_binding_def, binding_def);
    binding_def.source = lope_asset_skeleton(from);
    binding_def.target = rig_def.skeleton;
    lope_retargeter *retargeter;
    lope_binding *binding;
    lope_clip *adapted, *bound;
    OK(lope_retargeter_create(&def, &retargeter, &error));
    OK(lope_retargeter_create_clip(retargeter, wave, 0, &adapted, &error));
    OK(lope_binding_create(&binding_def, &binding, &error));
    OK(lope_binding_create_clip(binding, wave, &bound, &error));
    SAME(lope_skeleton_name(rig_def.skeleton, lope_binding_match(binding, HEAD)->joint), "Head");
    OK(lope_asset_add_clip(to, "Greet", adapted, &error));
    lope_clip_destroy(bound);
    lope_clip_destroy(adapted);
    lope_binding_destroy(binding);
    lope_retargeter_destroy(retargeter);
    lope_rig_destroy(rig);
}

static void build_a_pack(const lope_rig *doll_rig, const lope_asset *doll)
{
    lope_asset *human;
    lope_tuning *tuning;
    OK(lope_asset_load_file("builtin:human", NULL, &human, &error));
    move_clips(doll, doll_rig, human);
    OK(lope_tuning_create(NULL, &tuning, &error));
    OK(lope_tuning_load_file(tuning, kept("0.1.0/tuning.json"), &error));
    DEF(lope_asset_pack_def, def);
    def.tuning = tuning;
    def.omit_meshes = true;
    OK(lope_asset_save_pack(human, &def, "human.lope", &error));
    lope_pack *const pack = load_pack("human.lope", NULL);
    SAME(lope_clip_event(clip_named(pack, "Greet"), 0)->name, "hello");
    NEAR(lope_tuning_get(lope_pack_tuning(pack, 0), lope_tuning_find("planted.bounce")), .97, 1e-6);
    lope_pack_destroy(pack);
    lope_tuning_destroy(tuning);
    lope_asset_destroy(human);
}

static void bake_a_walk(const lope_asset *doll)
{
    lope_scene *scene;
    lope_driver_id walker;
    DEF(lope_character_def, character);
    OK(lope_asset_create_scene(doll, &scene, &error));
    const lope_node_id whole = lope_scene_find(scene, "/");
    OK(lope_scene_remove(scene, lope_scene_next_driver(scene, whole, (lope_driver_id){0})));
    OK(lope_asset_add_character(doll, scene, whole, &character, &walker, &error));
    OK(lope_scene_steer(scene, walker, 1.4f, 0));
    EXPECT(lope_scene_biped(scene, walker) && !lope_scene_horse(scene, walker));
    OK(lope_asset_save_scene(doll, scene, "scene.glb", &error));
    DEF(lope_scene_bake_def, def);
    def.seconds = 2;
    OK(lope_asset_bake_scene(doll, scene, &def, "baked.glb", &error));
    lope_scene_destroy(scene);
    lope_asset *baked;
    OK(lope_asset_load_file("baked.glb", NULL, &baked, &error));
    const lope_clip *const clip = lope_asset_clip(baked, lope_asset_find_clip(baked, "Scene"));
    EXPECT(lope_clip_duration(clip) == 2 && lope_clip_event_count(clip) >= 2);
    lope_asset_destroy(baked);
}

static void use_files(void)
{
    lope_asset *doll;
    lope_rig *rig;
    lope_graph *graph;
    OK(lope_asset_load_file(kept("0.1.0.lope"), NULL, &doll, &error));
    EXPECT(lope_asset_surface_count(doll) == JOINTS && lope_asset_material(doll, 0)->double_sided);
    DEF(lope_asset_rig_def, def);
    def.map_path = kept("0.1.0/rig.json");
    OK(lope_asset_create_rig(doll, &def, &rig, &error));
    EXPECT(lope_rig_unit(rig) == 0.5f && lope_rig_forward(rig).z == -1);
    lope_rig_destroy(rig);
    OK(lope_asset_create_rig(doll, NULL, &rig, &error));
    build_a_pack(rig, doll);
    bake_a_walk(doll);
    OK(lope_asset_load_machine(doll, kept("0.1.0/machine.json"), LOPE_NONE, &error));
    OK(lope_asset_create_graph(doll, lope_asset_machine_count(doll) - 1, &graph, &error));
    EXPECT(lope_graph_needs_rig(graph) && lope_graph_find_layer(graph, "Limp") == 2);
    OK(lope_asset_save(doll, "doll.glb", &error));
    lope_graph_destroy(graph);
    lope_rig_destroy(rig);
    lope_asset_destroy(doll);
}

static void keep_line(void *user, const char *line)
{
    snprintf(user, 80, "%s", line);
}

static void use_a_console(void)
{
    static const char script[] = "step(2) print(time())";
    char line[80] = "";
    DEF(lope_console_def, def);
    def.print = keep_line;
    def.user = line;
    lope_console *console;
    OK(lope_console_create(&def, &console, &error));
    OK(lope_console_open(console, "builtin:yard", &error));
    OK(lope_console_execute(console, "step 1", &error));
    OK(lope_console_run_lua(console, "mod.lua", script, strlen(script), &error));
    EXPECT(line[0] == '3' && lope_scene_time(lope_console_scene(console)) == 3);
    EXPECT(lope_console_complete(console, "anim.rotate Prope", keep_line, line) == 12);
    EXPECT(strstr(line, "Propeller") && lope_asset_clip_count(lope_console_asset(console)) > 0);
    lope_console_destroy(console);
}

int main(int argc, char **argv)
{
    EXPECT(argc == 2 && lope_version_number() >= LOPE_VERSION_NUMBER);
    folder = argv[1];
    char version[40];
    const int number = lope_version_number();
    snprintf(version, sizeof version, "%d.%d.%d", number / 1000000, number / 1000 % 1000,
             number % 1000);
    SAME(lope_version(), version);
    SAME(lope_status_name(LOPE_ERROR_BUSY), "LOPE_ERROR_BUSY");

    int held = 0;
    const lope_allocator allocator = {allocate, release, &held};
    lope_pack *const pack = load_pack(kept("0.1.0.lope"), &allocator);
    lope_pose *pose;
    OK(lope_pose_create(lope_pack_skeleton(pack), &allocator, &pose, &error));
    EXPECT(held > 0);
    build_from_nothing();
    blend(pack, pose);
    reach_and_hold(lope_pack_rig(pack, 0), pose);
    plant_and_swing(pack, pose);
    walk(pack, pose);
    run_a_crowd(pack);
    play_a_machine(pack, pose);
    drive_a_scene(pack);
    ride(lope_pack_rig(pack, 0), pose);
    use_files();
    use_a_console();
    lope_pose_destroy(pose);
    lope_pack_destroy(pack);
    EXPECT(held == 0);
    return EXIT_SUCCESS;
}
