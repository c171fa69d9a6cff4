/* The one biped or horse that all of a machine's gait states drive. */
#include "base/error.h"
#include "motion/footsteps.h"
#include "motion/gait/footing.h"
#include "motion/machine/machine.h"
#include "motion/rig/rig.h"

/* A biped's host must not jerk it: m/s², and then the most in m/s and in radians a second. */
static const float acceleration = 6, fastest = 25, fastest_turn = 4;
/* In m/s, as far as a horse goes. */
static const float fastest_back = 1, fastest_sideways = 0.6f;
/* How far, in metres or radians, a horse may stray from the model before it is put back. */
static const float stray = 0.1f;

static lope_status find_moves(lope_machine *machine, const lope_moves *moves, lope_error *error)
{
    const lope_graph *const graph = machine->graph;
    for (int32_t i = 0; i < graph->motion_count; i++) {
        const lope_graph_motion_def *const def = &graph->motions[i].def;
        const lp_horse_moves found = {
            def->gait ? lope_moves_find_gait(moves, def->gait) : LOPE_NONE,
            def->action ? lope_moves_find_action(moves, def->action) : LOPE_NONE};
        const bool no_gait = def->gait && found.gait == LOPE_NONE;
        if (no_gait || (def->action && found.action == LOPE_NONE))
            return LP_BAD_DATA(error, "state \"%.200s\": the horse has no %s \"%.80s\"",
                               graph->states[def->state].path, no_gait ? "gait" : "action",
                               no_gait ? def->gait : def->action);
        machine->horse_moves[i] = found;
    }
    return LOPE_OK;
}

static lope_status create_horse(lope_machine *machine, const lope_machine_def *def,
                                lope_error *error)
{
    machine->horse_moves = LP_NEW(&machine->arena, lp_horse_moves, machine->graph->motion_count);
    if (!machine->horse_moves)
        return LP_NO_MEMORY(error);
    lope_moves *usual = NULL;
    if (!def->moves)
        LP_TRY(lope_moves_create(def->allocator, &usual, error));
    const lope_status found = find_moves(machine, usual ? usual : def->moves, error);
    lope_moves_destroy(usual);
    LP_TRY(found);
    lope_horse_def horse;
    lope_horse_def_init(&horse, sizeof horse);
    horse.allocator = &machine->parts;
    horse.rig = def->rig;
    horse.moves = def->moves;
    horse.ground = def->ground;
    horse.platform = def->platform;
    horse.user = def->user;
    return lope_horse_create(&horse, &machine->horse, error);
}

static lope_status create_biped(lope_machine *machine, const lope_machine_def *def,
                                lope_error *error)
{
    lope_biped_def biped;
    lope_biped_def_init(&biped, sizeof biped);
    biped.allocator = &machine->parts;
    biped.rig = def->rig;
    biped.tuning = def->tuning;
    biped.ground = def->ground;
    biped.platform = def->platform;
    biped.user = def->user;
    return lope_biped_create(&biped, &machine->biped, error);
}

lope_status lp_body_create(lope_machine *machine, const lope_machine_def *def, lope_error *error)
{
    const lope_skeleton *const skeleton = machine->graph->def.skeleton;
    if (!def->rig || def->rig->skeleton != skeleton)
        return LP_BAD_ARGUMENT(error, "a machine with gait states needs a rig of its skeleton");
    machine->rig = def->rig;
    machine->ground = def->ground;
    machine->user = def->user;
    machine->gait_keyed = LP_NEW(&machine->arena, uint8_t, clip_keyed_size(skeleton));
    if (!machine->gait_keyed)
        return LP_NO_MEMORY(error);
    for (int32_t joint = 0; joint < skeleton->joint_count; joint++)
        if (def->rig->bones[joint])
            machine->gait_keyed[joint] = 1U << LOPE_PATH_TRANSLATION | 1U << LOPE_PATH_ROTATION;
    return machine->graph->gait == LOPE_MOTION_HORSE ? create_horse(machine, def, error)
                                                     : create_biped(machine, def, error);
}

int32_t lp_body_joint(const lope_machine *machine)
{
    return machine->horse ? machine->rig->animal.body : machine->rig->hips;
}

void lp_body_pose(const lope_machine *machine, lope_pose *pose)
{
    if (machine->horse)
        lope_horse_pose(machine->horse, pose);
    else
        lope_biped_pose(machine->biped, pose);
}

/* The gait state entered last takes the reins. */
void lp_body_enter(lope_machine *machine, int32_t state)
{
    const lope_graph *const graph = machine->graph;
    lp_machine_run *const run = machine->run;
    for (int32_t i = graph->states[state].motions.first; i != LOPE_NONE;
         i = graph->motions[i].next) {
        if (!motion_is_gait(graph->motions[i].def.kind))
            continue;
        run->gait_motion = i;
        run->action_waits = graph->motions[i].def.action != NULL;
        run->horse_speed = INFINITY;
    }
}

bool lp_body_acting(const lope_machine *machine, int32_t motion)
{
    return machine->horse && motion == machine->run->gait_motion &&
           machine->horse_moves[motion].action != LOPE_NONE &&
           (machine->run->action_waits || lope_horse_action(machine->horse) != LOPE_NONE);
}

/* Hands the reins on once their state has gone: to another layer's gait, if there is one. */
static void find_driver(lope_machine *machine)
{
    const lope_graph *const graph = machine->graph;
    lp_machine_run *const run = machine->run;
    if (run->gait_motion == LOPE_NONE)
        return;
    const lp_graph_motion *const driver = &graph->motions[run->gait_motion];
    const lp_layer_run *const own = machine_leader(machine, driver->layer);
    if (own->current.state == driver->def.state || own->previous.state == driver->def.state)
        return;
    run->gait_motion = LOPE_NONE;
    for (int32_t layer = 0; layer < graph->layer_count; layer++)
        if (machine->layers[layer].current.state != LOPE_NONE)
            lp_body_enter(machine, machine->layers[layer].current.state);
    run->action_waits = false;
}

static lope_point offset_point(lope_point point, vec3 shift, float heading)
{
    const vec3 turned = v3_yaw(shift, sin_cos(heading));
    return (lope_point){point.x + (double)turned.x, point.y + (double)turned.y,
                        point.z + (double)turned.z};
}

static void report_footstep(lope_machine *machine, const char *name, float time)
{
    const lp_graph_motion *const motion = &machine->graph->motions[machine->run->gait_motion];
    const lp_layer_run *const run = machine_leader(machine, motion->layer);
    const float fade = run_fade(run, (double)time);
    const float weight = machine_weight(machine, motion->layer, machine->values) *
                         (run->current.state == motion->def.state ? fade : 1 - fade);
    if (weight > 0)
        lp_machine_report(machine, (lope_machine_event){name, LOPE_MACHINE_FOOTSTEP, motion->layer,
                                                        motion->def.state,
                                                        (float)machine->elapsed + time, weight});
}

static float limited(const lope_machine *machine, lope_amount amount, float most)
{
    return clampf(amount_of(amount, machine->values), -most, most);
}

/* How far the model must rise to stand on the ground at a place. */
static float rise_to_ground(const lope_machine *machine, lope_point place)
{
    const double soles = place.y - (double)matrix_origin(&machine->rig->to_character).y;
    const lope_point from = {place.x, soles + (double)machine->rig->hip_height, place.z};
    lope_ground ground = {soles, 0, {0, 1, 0}};
    return machine->ground && machine->ground(machine->user, from, &ground) &&
                   isfinite(ground.height)
               ? (float)(ground.height - soles)
               : 0;
}

static lp_move advance_biped(lope_machine *machine, const lope_graph_motion_def *def, float dt)
{
    lp_machine_run *const run = machine->run;
    const vec3 forward = machine->rig->forward, left = v3_cross(v3(0, 1, 0), forward);
    const vec3 wanted = v3_madd(v3_scale(forward, limited(machine, def->speed, fastest)), left,
                                limited(machine, def->strafe, fastest));
    const vec3 before = run->velocity, change = v3_sub(wanted, before);
    const float most = acceleration * dt, size = v3_length(change);
    run->velocity = size > most ? v3_madd(before, change, most / size) : wanted;

    lp_move move = {.yaw = limited(machine, def->turn_rate, fastest_turn) * dt};
    move.shift =
        v3_yaw(v3_scale(v3_add(before, run->velocity), 0.5f * dt), sin_cos(0.5f * move.yaw));
    move.shift.y = rise_to_ground(machine, offset_point(run->position, move.shift, run->heading));
    lope_biped_input input;
    lope_biped_input_init(&input, sizeof input);
    input.position = offset_point(run->position, move.shift, run->heading);
    input.heading = run->heading + move.yaw;
    input.teleported = !run->body_placed;
    lope_biped_update(machine->biped, &input, dt);
    for (int32_t i = 0; i < lope_biped_footstep_count(machine->biped); i++) {
        const lope_footstep *const step = lope_biped_footstep(machine->biped, i);
        report_footstep(machine, footstep_name(step), step->time);
    }
    return move;
}

static void command_horse(lope_machine *machine, const lope_graph_motion_def *def, float dt)
{
    lp_machine_run *const run = machine->run;
    lope_horse *const horse = machine->horse;
    const lp_horse_moves moves = machine->horse_moves[run->gait_motion];
    const float speed = limited(machine, def->speed, fastest);
    if (speed != run->horse_speed) {
        if (moves.gait == LOPE_NONE)
            lope_horse_set_speed(horse, maxf(speed, -fastest_back));
        else if (speed == 0 || lope_horse_set_pace(horse, moves.gait, fabsf(speed)) != LOPE_OK)
            lope_horse_set_gait(horse, moves.gait);
        run->horse_speed = speed;
    }
    lope_horse_set_turn_rate(horse, limited(machine, def->turn_rate, fastest_turn));
    const float strafe = limited(machine, def->strafe, fastest_sideways);
    if (strafe != 0)
        lope_horse_side_step(horse, strafe > 0 ? LOPE_SIDE_LEFT : LOPE_SIDE_RIGHT,
                             fabsf(strafe) * dt);
    if (!run->action_waits)
        return;
    const float strength = maxf(amount_of(def->strength, machine->values), 0);
    const float distance = maxf(amount_of(def->distance, machine->values), 0);
    const lope_status status = moves.action == LOPE_ACTION_JUMP
                                   ? lope_horse_jump(horse, strength, distance)
                                   : lope_horse_perform(horse, moves.action, strength);
    run->action_waits = status == LOPE_ERROR_BUSY;
}

static lp_move advance_horse(lope_machine *machine, const lope_graph_motion_def *def, float dt)
{
    const lp_machine_run *const run = machine->run;
    lope_horse *const horse = machine->horse;
    const bool strayed =
        v3_length(v3_flat(point_sub(run->position, lope_horse_position(horse)))) > stray ||
        fabsf(wrap_angle(lope_horse_heading(horse) - run->heading)) > stray;
    /* On level ground it does not matter where the horse thinks that it is. */
    if (machine->ground && (strayed || !run->body_placed))
        lope_horse_place(horse, run->position, run->heading);
    const lope_point from = lope_horse_position(horse);
    const float heading = lope_horse_heading(horse);
    command_horse(machine, def, dt);
    lope_horse_update(horse, dt);
    for (int32_t i = 0; i < lope_horse_hoof_fall_count(horse); i++) {
        const lope_hoof_fall *const fall = lope_horse_hoof_fall(horse, i);
        report_footstep(machine, hoof_fall_name(fall, machine->rig->animal.leg_count), fall->time);
    }
    vec3 shift = v3_unyaw(point_sub(lope_horse_position(horse), from), sin_cos(heading));
    shift.y = machine->ground ? point_sub(lope_horse_position(horse), run->position).y : 0;
    return (lp_move){shift, wrap_angle(lope_horse_heading(horse) - heading)};
}

lp_move lp_body_advance(lope_machine *machine, float dt)
{
    lp_machine_run *const run = machine->run;
    lp_move move = {{0, 0, 0}, 0};
    find_driver(machine);
    if (run->gait_motion != LOPE_NONE) {
        const lope_graph_motion_def *const def = &machine->graph->motions[run->gait_motion].def;
        move = machine->horse ? advance_horse(machine, def, dt) : advance_biped(machine, def, dt);
        move.shift = v3_scale(move.shift, 1 / machine->rig->unit);
    }
    run->body_placed = run->gait_motion != LOPE_NONE;
    return move;
}

void lp_body_moved(lope_machine *machine, lp_move move, float dt)
{
    lp_machine_run *const run = machine->run;
    if (!machine->rig)
        return;
    const vec3 shift = v3_scale(move.shift, machine->rig->unit);
    run->position = offset_point(run->position, shift, run->heading);
    run->heading = wrap_angle(run->heading + move.yaw);
    /* So that a gait takes up the pace that the clips before it had. */
    if (run->gait_motion == LOPE_NONE && dt > 0 && v3_length(shift) < fastest * dt)
        run->velocity = v3_flat(v3_scale(shift, 1 / dt));
}

lope_status lope_machine_place(lope_machine *machine, lope_point position, float heading)
{
    if (!machine || !isfinite(position.x + position.y + position.z) || !isfinite(heading))
        return LOPE_ERROR_ARGUMENT;
    machine->run->position = position;
    machine->run->heading = wrap_angle(heading);
    return LOPE_OK;
}
