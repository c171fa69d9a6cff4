/* Ticks characters, and puts their poses into the scene's. */
#include "motion/footsteps.h"
#include "motion/gait/easing.h"
#include "scene/character.h"

/* Metres a second squared, and 1/s. */
static const double acceleration = 4, turn_response = 6;

/* The height of the model's origin when its soles are on the ground below `at`. */
static double standing_height(const lp_character *character, lope_point at)
{
    const double sole = -character->rig->to_character.rows[1][3];
    const lope_point hips = {at.x, at.y + sole + character->rig->hip_height, at.z};
    lope_ground ground = {.normal = {0, 1, 0}};
    return character->ground && character->ground(character->user, hips, &ground)
               ? ground.height - sole
               : at.y;
}

/* Above the ground that it would stand on. */
static double jump_height(const lp_walker *walker, double time)
{
    const double flown = time - walker->take_off;
    return flown > 0 && time < walker->landing ? flown * (walker->climb - LP_GRAVITY / 2 * flown)
                                               : 0;
}

static void report_to_biped(lp_character *character, double time, double dt, bool teleported)
{
    const double height = jump_height(&character->walker, time);
    lope_biped_input input;
    lope_biped_input_init(&input, sizeof input);
    input.position = character->walker.place.position;
    input.position.y += height;
    input.heading = wrap_turns(character->walker.place.heading);
    input.airborne = height > 0;
    input.walk_factor = character->walker.walk_factor;
    input.teleported = teleported;
    lope_biped_update(character->biped, &input, (float)dt);
}

lp_place lp_character_place(const lp_character *character)
{
    const lope_horse *const horse = character->horse;
    return horse ? (lp_place){lope_horse_position(horse), lope_horse_heading(horse)}
                 : character->walker.place;
}

void lp_character_move(lp_character *character, lp_place place)
{
    place.position.y = standing_height(character, place.position);
    if (character->horse) {
        lope_horse_place(character->horse, place.position, wrap_turns(place.heading));
        return;
    }
    character->walker.place = place;
    character->walker.take_off = character->walker.landing = 0;
    report_to_biped(character, 0, 0, true);
}

void lp_character_start(lp_character *character)
{
    const double unit = character->rig->unit;
    lp_character_move(character,
                      (lp_place){{character->origin.x * unit, 0, character->origin.z * unit}, 0});
}

static void take_cue(lp_character *character)
{
    lp_walker *const walker = &character->walker;
    walker->cue = 0;
    character->speed = walker->cue_speed;
    if (walker->cue_speed == 0)
        walker->course = (lp_course){0};
}

static void tick_biped(lope_scene *scene, const lp_scene_driver *driver, double now, double next)
{
    lp_character *const character = driver->character;
    lp_walker *const walker = &character->walker;
    if (walker->cue > 0 && now >= walker->cue)
        take_cue(character);
    const lp_course wanted = {{character->speed, 0}, character->turn_rate};
    const lp_course mean =
        jump_height(walker, next) > 0
            ? walker->course
            : lp_course_approach(&walker->course, wanted, acceleration, turn_response, next - now);
    lp_place_advance(&walker->place, mean, character->rig->forward, next - now);
    walker->place.position.y = standing_height(character, walker->place.position);
    report_to_biped(character, next, next - now, false);
    for (int32_t i = 0; i < lope_biped_footstep_count(character->biped); i++) {
        const lope_footstep *const step = lope_biped_footstep(character->biped, i);
        lp_scene_emit(scene, driver, footstep_name(step), now + step->time);
    }
}

static void tick_horse(lope_scene *scene, const lp_scene_driver *driver, double now, double next)
{
    const lp_character *const character = driver->character;
    lope_horse_update(character->horse, (float)(next - now));
    for (const lp_character *at = character->first_rider; at; at = at->next_rider)
        if (lp_character_active(scene, at))
            lope_rider_update(at->rider, &at->input, (float)(next - now));
    for (int32_t i = 0; i < lope_horse_hoof_fall_count(character->horse); i++) {
        const lope_hoof_fall *const fall = lope_horse_hoof_fall(character->horse, i);
        lp_scene_emit(scene, driver, hoof_fall_name(fall, character->rig->animal.leg_count),
                      now + fall->time);
    }
}

void lp_character_advance(lope_scene *scene, lp_scene_driver *driver, double until)
{
    if (driver->character->rider || driver->character->lock.on)
        return;
    for (double now = scene->time; now < until;) {
        const double next = next_tick(now, until);
        (driver->character->horse ? tick_horse : tick_biped)(scene, driver, now, next);
        scene->work += TICK_WORK;
        now = next;
    }
}

/* Nodes that the gait leaves at rest stay where they were placed. */
static void copy_pose(lope_scene *scene, const lp_character *character)
{
    const lp_branch branch = branch_of(scene, character->node);
    for (int32_t i = 0; i < branch.count; i++) {
        const lope_transform local = block_get_transform(character->pose->blocks, i + 1);
        const lope_transform rest = block_get_transform(character->skeleton->rest, i + 1);
        if (character->skeleton->parents[i + 1] == 0 || !transform_equal(&local, &rest))
            block_set_transform(scene->pose->blocks, branch.joints[i], &local);
    }
    scene->work += branch.count;
}

static lope_matrix shifted(lope_matrix matrix, vec3 first)
{
    const lope_matrix shift = matrix_from_columns(v3(1, 0, 0), v3(0, 1, 0), v3(0, 0, 1), first);
    return lp_matrix_mul(&matrix, &shift);
}

static void travel(lope_scene *scene, const lp_character *character, lp_place place)
{
    const lp_branch branch = branch_of(scene, character->node);
    for (int32_t at = 0; at < branch.count; at = next_top(scene, branch, at)) {
        const lope_matrix placement = lp_node_placement(scene, branch.joints[at]);
        lp_move_node(scene, branch.joints[at], &placement);
    }
    const lope_matrix moved =
        shifted(lp_place_matrix(place, character->rig->unit), v3_scale(character->origin, -1));
    lp_carry_branch(scene, character->node, &moved);
}

void lp_character_apply(lope_scene *scene, lp_scene_driver *driver)
{
    const lp_character *const character = driver->character;
    lp_place place = lp_character_place(character);
    if (character->rider)
        return;
    if (character->horse) {
        lope_horse_pose(character->horse, character->pose);
    } else if (!character->lock.on) {
        lope_biped_pose(character->biped, character->pose);
        place.position.y += jump_height(&character->walker, scene->time);
    }
    for (const lp_character *at = character->first_rider; at; at = at->next_rider)
        if (lp_character_active(scene, at)) {
            lope_rider_pose(at->rider, at->pose, character->pose);
            copy_pose(scene, at);
        }
    copy_pose(scene, character);
    travel(scene, character, place);
}

/* Goes by where its first node has ended up. */
lope_matrix lp_character_to_scene(const lope_scene *scene, const lp_character *character)
{
    const lope_matrix in_scene =
        lp_joint_matrix(scene->skeleton, scene->pose->blocks,
                        branch_of(scene, character->node).joints[0], LOPE_NONE);
    const lope_matrix in_model =
        lp_joint_matrix(character->skeleton, character->pose->blocks, 1, LOPE_NONE);
    lope_matrix from_model;
    lp_matrix_invert(&in_model, &from_model);
    return lp_matrix_mul(&in_scene, &from_model);
}

void lp_character_seat(lope_scene *scene, lp_scene_driver *driver)
{
    const lp_character *const character = driver->character;
    if (!character->rider || !lp_character_active(scene, character))
        return;
    const lope_transform seat = lope_rider_transform(character->rider);
    const lope_matrix steps[] = {
        lp_character_to_scene(scene, character->mount), lp_matrix_compose(&seat),
        lp_joint_matrix(character->skeleton, character->skeleton->rest, 0, LOPE_NONE)};
    const lope_matrix parent = lp_joint_matrix(
        scene->skeleton, scene->pose->blocks, scene->skeleton->parents[character->node], LOPE_NONE);
    lope_matrix motion;
    lp_matrix_invert(&parent, &motion);
    for (int32_t i = 0; i < LP_COUNT(steps); i++)
        motion = lp_matrix_mul(&motion, &steps[i]);
    lp_move_node(scene, character->node, &motion);
}
