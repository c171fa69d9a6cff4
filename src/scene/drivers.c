/* The pool of drivers. Each is on two lists, the scene's and its node's, in the order added. */
#include "scene/character.h"

lp_scene_driver *lp_driver_find(const lope_scene *scene, lope_driver_id id, lope_driver_kind kind)
{
    const uint32_t number = (uint32_t)id.bits;
    if (number < 1 || number > (uint32_t)scene->driver_capacity)
        return NULL;
    lp_scene_driver *const driver = &scene->drivers[number - 1];
    return driver->kind != LOPE_DRIVER_NONE && driver->generation == id.bits >> 32U &&
                   (kind == LOPE_DRIVER_NONE || kind == driver->kind)
               ? driver
               : NULL;
}

static void release_contents(lp_scene_driver *driver)
{
    if (driver->kind == LOPE_DRIVER_PLAYER)
        lp_owner_destroy(driver->player);
    else if (driver->kind == LOPE_DRIVER_MACHINE)
        lp_running_machine_release(&driver->machine);
    else if (driver->kind == LOPE_DRIVER_CHARACTER)
        lp_character_destroy(driver->character);
}

void lp_drivers_release(lope_scene *scene)
{
    /* Last first, so that a rider goes before its horse. */
    for (int32_t at = scene->all.last; at != LOPE_NONE;
         at = scene->drivers[at].previous[LIST_SCENE])
        release_contents(&scene->drivers[at]);
    if (scene->drivers)
        scene->arena.allocator.release(scene->arena.allocator.user, scene->drivers);
}

static bool grow(lope_scene *scene)
{
    const lope_allocator allocator = scene->arena.allocator;
    const int32_t used = scene->driver_capacity;
    if (used > INT32_MAX / 2 / (int32_t)sizeof(lp_scene_driver))
        return false;
    const int32_t capacity = maxi(2 * used, 8);
    lp_scene_driver *const drivers =
        allocator.allocate(allocator.user, (size_t)capacity * sizeof *drivers);
    if (!drivers)
        return false;
    if (scene->drivers) {
        memcpy(drivers, scene->drivers, (size_t)used * sizeof *drivers);
        allocator.release(allocator.user, scene->drivers);
    }
    for (int32_t i = used; i < capacity; i++)
        drivers[i] = (lp_scene_driver){.next = {i + 1 < capacity ? i + 1 : LOPE_NONE}};
    scene->drivers = drivers;
    scene->driver_capacity = capacity;
    scene->first_free = used;
    return true;
}

static lp_list_ends *ends_of(lope_scene *scene, const lp_scene_driver *driver, lp_driver_list list)
{
    return list == LIST_SCENE ? &scene->all : &scene->on_node[driver->node];
}

lope_status lp_driver_add(lope_scene *scene, lp_scene_driver driver, lope_driver_id *id,
                          lope_error *error)
{
    if (scene->first_free == LOPE_NONE && !grow(scene)) {
        release_contents(&driver);
        return LP_NO_MEMORY(error);
    }
    const int32_t slot = scene->first_free;
    scene->first_free = scene->drivers[slot].next[LIST_SCENE];
    driver.generation = scene->drivers[slot].generation;
    driver.enabled = true;
    for (lp_driver_list list = 0; list < LIST_COUNT; list++) {
        lp_list_ends *const ends = ends_of(scene, &driver, list);
        driver.previous[list] = ends->last;
        driver.next[list] = LOPE_NONE;
        *(ends->last == LOPE_NONE ? &ends->first : &scene->drivers[ends->last].next[list]) = slot;
        ends->last = slot;
    }
    scene->drivers[slot] = driver;
    if (id)
        *id = driver_id(scene, &scene->drivers[slot]);
    return LOPE_OK;
}

static void free_slot(lope_scene *scene, lp_scene_driver *driver)
{
    for (lp_driver_list list = 0; list < LIST_COUNT; list++) {
        lp_list_ends *const ends = ends_of(scene, driver, list);
        const int32_t previous = driver->previous[list], next = driver->next[list];
        *(previous == LOPE_NONE ? &ends->first : &scene->drivers[previous].next[list]) = next;
        *(next == LOPE_NONE ? &ends->last : &scene->drivers[next].previous[list]) = previous;
    }
    release_contents(driver);
    *driver = (lp_scene_driver){.generation = driver->generation + 1, .next = {scene->first_free}};
    scene->first_free = (int32_t)(driver - scene->drivers);
}

lope_status lope_scene_remove(lope_scene *scene, lope_driver_id driver)
{
    lp_scene_driver *const found = lp_driver_find(scene, driver, LOPE_DRIVER_NONE);
    if (!found)
        return LOPE_ERROR_ARGUMENT;
    while (found->kind == LOPE_DRIVER_CHARACTER && found->character->first_rider)
        free_slot(scene, lp_character_driver(scene, found->character->first_rider));
    free_slot(scene, found);
    scene->event_count = 0; /* Their names may have gone with it. */
    return LOPE_OK;
}

lope_driver_id lope_scene_next_driver(const lope_scene *scene, lope_node_id node,
                                      lope_driver_id after)
{
    int32_t joint = LOPE_NONE;
    const lp_scene_driver *const last = lp_driver_find(scene, after, LOPE_DRIVER_NONE);
    if ((node.bits && !lp_scene_resolve(scene, node, &joint)) || (after.bits && !last) ||
        (node.bits && last && last->node != joint))
        return (lope_driver_id){0};
    const lp_list_ends ends = node.bits ? scene->on_node[joint] : scene->all;
    const int32_t slot = last ? last->next[node.bits ? LIST_NODE : LIST_SCENE] : ends.first;
    return driver_id(scene, driver_at(scene, slot));
}

lope_driver_kind lope_scene_driver_kind(const lope_scene *scene, lope_driver_id driver)
{
    const lp_scene_driver *const found = lp_driver_find(scene, driver, LOPE_DRIVER_NONE);
    return found ? found->kind : LOPE_DRIVER_NONE;
}

lope_node_id lope_scene_driver_node(const lope_scene *scene, lope_driver_id driver)
{
    const lp_scene_driver *const found = lp_driver_find(scene, driver, LOPE_DRIVER_NONE);
    return found ? lope_scene_node(scene, found->node) : (lope_node_id){0};
}

lope_status lope_scene_enable(lope_scene *scene, lope_driver_id driver, bool enabled)
{
    lp_scene_driver *const found = lp_driver_find(scene, driver, LOPE_DRIVER_NONE);
    if (!found)
        return LOPE_ERROR_ARGUMENT;
    found->enabled = enabled;
    return LOPE_OK;
}

bool lope_scene_enabled(const lope_scene *scene, lope_driver_id driver)
{
    const lp_scene_driver *const found = lp_driver_find(scene, driver, LOPE_DRIVER_NONE);
    return found && found->enabled;
}
