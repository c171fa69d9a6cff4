/* A scene's nodes are fixed, so adding one makes another scene. This lets that one carry on. */
#include "motion/hand_over.h"
#include "motion/machine/machine.h"
#include "scene/character.h"

static void resume_placements(lope_scene *scene, const lope_scene *old)
{
    const lope_skeleton *const ours = scene->skeleton, *const theirs = old->skeleton;
    for (int32_t node = 0; node < mini(ours->joint_count, theirs->joint_count); node++) {
        const lope_transform placed = block_get_transform(old->placed->blocks, node);
        const lope_transform was = block_get_transform(theirs->rest, node);
        const lope_transform rest = block_get_transform(ours->rest, node);
        block_set_transform(scene->placed->blocks, node,
                            transform_equal(&placed, &was) ? &rest : &placed);
    }
    for (int32_t morph = 0; morph < mini(ours->morph_count, theirs->morph_count); morph++)
        scene->placed->morphs[morph] = old->placed->morphs[morph];
}

/* Where the rig has changed, a horse keeps its place, and a biped takes the leap for a teleport. */
static void resume_character(lp_character *character, const lp_character *old, lp_arena *scratch)
{
    character->walker = old->walker;
    character->speed = old->speed;
    character->lock = old->lock;
    if (old->biped)
        biped_hand_over(old->biped, character->biped, scratch);
    else if (old->rider)
        rider_hand_over(old->rider, character->rider, scratch);
    else if (character->horse && !horse_hand_over(old->horse, character->horse, scratch))
        lope_horse_place(character->horse, lope_horse_position(old->horse),
                         lope_horse_heading(old->horse));
}

/* By node, since a new one shifts the joints that follow it in a character's own skeleton. */
static void resume_locked_pose(const lope_scene *scene, lp_character *character,
                               const lope_scene *old_scene, const lp_character *old)
{
    const int32_t first_rank = branch_of(scene, character->node).first_rank;
    for (int32_t joint = 1; joint < old->skeleton->joint_count; joint++) {
        const int32_t node = character_node(old_scene, old, joint);
        const lope_transform held = lope_pose_get(old->pose, joint);
        if (node < scene->skeleton->joint_count)
            lope_pose_set(character->pose, 1 + scene->rank[node] - first_rank, &held);
    }
}

static void resume_driver(lp_scene_driver *driver, const lp_scene_driver *old, lp_arena *scratch)
{
    if (driver->kind == LOPE_DRIVER_COMPONENT)
        driver->component = old->component;
    else if (driver->kind == LOPE_DRIVER_PLAYER)
        lp_player_resume(driver->player, old->player);
    else if (driver->kind == LOPE_DRIVER_CHARACTER)
        resume_character(driver->character, old->character, scratch);
    else if (driver->kind == LOPE_DRIVER_MACHINE &&
             lp_machine_resume(driver->machine.machine, old->machine.machine, scratch))
        driver->machine.place = old->machine.place;
}

/* The first of a kind that is on, from `slot` along its node's list; or NULL. */
static lp_scene_driver *next_running(const lope_scene *scene, int32_t slot, lope_driver_kind kind)
{
    LP_EACH_IN(driver, scene, LIST_NODE, slot)
    {
        if (driver->enabled && driver->kind == kind &&
            (kind != LOPE_DRIVER_CHARACTER || lp_character_active(scene, driver->character)))
            return driver;
    }
    return NULL;
}

static void resume_kind(lope_scene *scene, const lope_scene *old, int32_t node,
                        lope_driver_kind kind, lp_arena *scratch)
{
    lp_scene_driver *ours = next_running(scene, scene->on_node[node].first, kind);
    const lp_scene_driver *theirs = next_running(old, old->on_node[node].first, kind);
    while (ours && theirs) {
        resume_driver(ours, theirs, scratch);
        if (kind == LOPE_DRIVER_CHARACTER && theirs->character->lock.on)
            resume_locked_pose(scene, ours->character, old, theirs->character);
        ours = next_running(scene, ours->next[LIST_NODE], kind);
        theirs = next_running(old, theirs->next[LIST_NODE], kind);
    }
}

void lp_scene_resume(lope_scene *scene, const lope_scene *old)
{
    const int32_t shared = mini(scene->skeleton->joint_count, old->skeleton->joint_count);
    lp_arena scratch = lp_arena_make(&scene->arena.allocator);
    scene->time = old->time;
    scene->time_error = old->time_error;
    resume_placements(scene, old);
    for (int32_t node = LOPE_NONE; node < shared; node++)
        for (lope_driver_kind kind = LOPE_DRIVER_COMPONENT; kind <= LOPE_DRIVER_CHARACTER; kind++)
            resume_kind(scene, old, node, kind, &scratch);
    lp_arena_release(scratch);
    lope_scene_update(scene, 0);
}
