/* Making characters, and telling them what to do. */
#include "scene/character.h"

#include "base/def.h"
#include "motion/gait/easing.h"
#include "motion/rig/rig.h"

LP_NO_TAIL_PADDING(lope_character_def, reserved);

static const float fastest = 25, fastest_turn = 4, highest_jump = 10, crouch_seconds = 0.3f;

void lope_character_def_init(lope_character_def *def, size_t size)
{
    const lope_character_def defaults = {.style = LOPE_STYLE_PLANTED};
    def_write(def, size, &defaults, sizeof defaults);
}

void lp_character_destroy(lp_character *character)
{
    if (character->mount) {
        lp_character **link = &character->mount->first_rider;
        while (*link != character)
            link = &(*link)->next_rider;
        *link = character->next_rider;
    }
    lope_rider_destroy(character->rider);
    lope_horse_destroy(character->horse);
    lope_biped_destroy(character->biped);
    lope_pose_destroy(character->pose);
    lope_rig_destroy(character->rig);
    lope_skeleton_destroy(character->skeleton);
    lp_owner_destroy(character);
}

lp_scene_driver *lp_character_driver(const lope_scene *scene, const lp_character *character)
{
    lp_scene_driver *driver = &scene->drivers[scene->on_node[character->node].first];
    while (driver->kind != LOPE_DRIVER_CHARACTER || driver->character != character)
        driver = &scene->drivers[driver->next[LIST_NODE]];
    return driver;
}

bool lp_character_active(const lope_scene *scene, const lp_character *character)
{
    return lp_character_driver(scene, character)->enabled &&
           (!character->mount || lp_character_driver(scene, character->mount)->enabled);
}

static lp_character *character_of(const lope_scene *scene, lope_driver_id driver)
{
    const lp_scene_driver *const found = lp_driver_find(scene, driver, LOPE_DRIVER_CHARACTER);
    return found ? found->character : NULL;
}

static lope_status make_biped(lp_character *character, const lope_character_def *def,
                              lope_error *error)
{
    lope_biped_def biped;
    lope_biped_def_init(&biped, sizeof biped);
    biped.allocator = &character->arena.allocator;
    biped.rig = character->rig;
    biped.tuning = def->tuning;
    biped.ground = def->ground;
    biped.user = def->user;
    biped.style = def->style;
    character->walker.walk_factor = LOPE_BY_SPEED;
    return lope_biped_create(&biped, &character->biped, error);
}

static lope_status make_horse(lp_character *character, const lope_character_def *def,
                              lope_error *error)
{
    lope_horse_def horse;
    lope_horse_def_init(&horse, sizeof horse);
    horse.allocator = &character->arena.allocator;
    horse.rig = character->rig;
    horse.moves = def->moves;
    horse.profile = def->profile;
    horse.ground = def->ground;
    horse.user = def->user;
    return lope_horse_create(&horse, &character->horse, error);
}

static lope_status make_rider(const lope_scene *scene, lp_character *character, lope_driver_id id,
                              lope_error *error)
{
    lp_character *const mount = character_of(scene, id);
    if (!mount || !mount->horse)
        return LP_BAD_ARGUMENT(error, "mount: it is not a horse of this scene");
    if (branch_holds(scene, mount->node, character->node) ||
        branch_holds(scene, character->node, mount->node))
        return LP_BAD_ARGUMENT(error, "neither a horse nor its rider may hang from the other");
    lope_rider_def rider;
    lope_rider_def_init(&rider, sizeof rider);
    rider.allocator = &character->arena.allocator;
    rider.rig = character->rig;
    rider.horse = mount->horse;
    LP_TRY(lope_rider_create(&rider, &character->rider, error));
    lope_rider_input_init(&character->input, sizeof character->input);
    character->mount = mount;
    character->next_rider = mount->first_rider;
    mount->first_rider = character;
    return LOPE_OK;
}

static lope_status fill(const lope_scene *scene, lp_character *character,
                        const lope_character_def *def, lope_error *error)
{
    character->ground = def->ground;
    character->user = def->user;
    character->style = def->style;
    character->moves = def->moves;
    LP_TRY(lp_character_survey(scene, character, def->rig, error));
    if (def->mount.bits)
        return make_rider(scene, character, def->mount, error);
    LP_TRY(character->rig->animal.leg_count > 0 ? make_horse(character, def, error)
                                                : make_biped(character, def, error));
    lp_character_start(character);
    return LOPE_OK;
}

lope_status lope_scene_add_character(lope_scene *scene, lope_node_id node,
                                     const lope_character_def *def, lope_driver_id *driver,
                                     lope_error *error)
{
    lope_character_def full;
    lp_scene_driver added = {.kind = LOPE_DRIVER_CHARACTER};
    LP_TRY(lp_scene_need_node(scene, node, "node", true, &added.node, error));
    if (!LP_READ_DEF(lope_character_def, full, def))
        return LP_UNINITIALISED(error, lope_character_def);
    added.character = lp_owner_create(&scene->arena.allocator, sizeof *added.character);
    if (!added.character)
        return LP_NO_MEMORY(error);
    added.character->node = added.node;
    const lope_status status = fill(scene, added.character, &full, error);
    if (status == LOPE_OK)
        return lp_driver_add(scene, added, driver, error);
    lp_character_destroy(added.character);
    return status;
}

lope_status lope_scene_steer(lope_scene *scene, lope_driver_id driver, float speed, float turn_rate)
{
    lp_character *const character = character_of(scene, driver);
    if (!character || character->rider ||
        !(fabsf(speed) <= fastest && fabsf(turn_rate) <= fastest_turn))
        return LOPE_ERROR_ARGUMENT;
    if (character->horse) {
        /* The same speed again must not undo a gait that was asked for by name. */
        if (speed != lope_horse_speed(character->horse))
            LP_TRY(lope_horse_set_speed(character->horse, speed));
        LP_TRY(lope_horse_set_turn_rate(character->horse, turn_rate));
    }
    character->walker.cue = 0;
    character->speed = speed;
    character->turn_rate = turn_rate;
    return LOPE_OK;
}

lope_status lope_scene_jump(lope_scene *scene, lope_driver_id driver, float height)
{
    lp_character *const character = character_of(scene, driver);
    if (!character || !character->biped || !(height > 0 && height <= highest_jump))
        return LOPE_ERROR_ARGUMENT;
    lp_walker *const walker = &character->walker;
    if (scene->time < walker->landing)
        return LOPE_ERROR_BUSY;
    const float climb = sqrtf(2 * LP_GRAVITY * height);
    LP_TRY(lope_biped_prepare_jump(character->biped, crouch_seconds, climb));
    walker->climb = climb;
    walker->take_off = scene->time + crouch_seconds;
    walker->landing = walker->take_off + 2 * climb / LP_GRAVITY;
    return LOPE_OK;
}

lope_status lope_scene_set_rider_input(lope_scene *scene, lope_driver_id driver,
                                       const lope_rider_input *input)
{
    lp_character *const character = character_of(scene, driver);
    lope_rider_input full;
    if (!character || !character->rider || !LP_READ_DEF(lope_rider_input, full, input))
        return LOPE_ERROR_ARGUMENT;
    LP_TRY(lope_rider_update(character->rider, &full, 0));
    character->input = full;
    return LOPE_OK;
}

lope_biped *lope_scene_biped(lope_scene *scene, lope_driver_id driver)
{
    const lp_character *const character = character_of(scene, driver);
    return character ? character->biped : NULL;
}

lope_horse *lope_scene_horse(lope_scene *scene, lope_driver_id driver)
{
    const lp_character *const character = character_of(scene, driver);
    return character ? character->horse : NULL;
}

lope_rider *lope_scene_rider(lope_scene *scene, lope_driver_id driver)
{
    const lp_character *const character = character_of(scene, driver);
    return character ? character->rider : NULL;
}
