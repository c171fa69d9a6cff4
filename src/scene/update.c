/* The order of an update, and the events that it reports. */
#include "scene/character.h"

/* Seconds. Characters and machines tick, so an endless step would never return. */
static const double longest_step = 1e9;

typedef struct stage {
    lope_driver_kind kind;
    void (*apply)(lope_scene *scene, lp_scene_driver *driver);
} stage;

/* Riders are seated after components so that they follow a bobbing horse, and constraints come
 * last so that they see where their targets ended up. */
static const stage stages[] = {
    {LOPE_DRIVER_CHARACTER, lp_character_apply}, {LOPE_DRIVER_MACHINE, lp_running_machine_apply},
    {LOPE_DRIVER_PLAYER, lp_player_apply},       {LOPE_DRIVER_COMPONENT, lp_component_apply},
    {LOPE_DRIVER_CHARACTER, lp_character_seat},  {LOPE_DRIVER_CONSTRAINT, lp_constraint_apply},
};

/* When the list is full, the latest event is the one that is lost. */
void lp_scene_emit(lope_scene *scene, const lp_scene_driver *driver, const char *name, double time)
{
    int32_t at = scene->event_count;
    for (; at > 0 && scene->events[at - 1].time > time; at--)
        if (at < scene->event_capacity)
            scene->events[at] = scene->events[at - 1];
    if (at < scene->event_capacity)
        scene->events[at] = (lope_scene_event){name, driver_id(scene, driver), time};
    scene->event_count += scene->event_count < scene->event_capacity;
}

static void advance(lope_scene *scene, double dt)
{
    /* A compensated sum: five million plain ones would be out by tens of microseconds. */
    const double step = dt - scene->time_error, until = fmax(scene->time + step, scene->time);
    LP_EACH_DRIVER(driver, scene)
    {
        scene->work++;
        if (driver->enabled && driver->kind == LOPE_DRIVER_PLAYER)
            lp_player_advance(scene, driver, until);
        else if (driver->enabled && driver->kind == LOPE_DRIVER_MACHINE)
            lp_running_machine_advance(scene, driver, until);
        else if (driver->enabled && driver->kind == LOPE_DRIVER_CHARACTER)
            lp_character_advance(scene, driver, until);
    }
    scene->time_error = (until - scene->time) - step;
    scene->time = until;
}

lope_status lope_scene_update(lope_scene *scene, double dt)
{
    if (!(dt >= 0 && dt <= longest_step))
        return LOPE_ERROR_ARGUMENT;
    scene->event_count = 0;
    if (dt > 0)
        advance(scene, dt);
    lope_pose_copy(scene->placed, scene->pose);
    scene->work += scene->skeleton->block_count;
    for (const stage *now = stages; now < stages + LP_COUNT(stages); now++)
        LP_EACH_DRIVER(driver, scene)
        {
            scene->work++;
            if (driver->enabled && driver->kind == now->kind)
                now->apply(scene, driver);
        }
    return LOPE_OK;
}

int32_t lope_scene_event_count(const lope_scene *scene)
{
    return scene->event_count;
}

const lope_scene_event *lope_scene_event_at(const lope_scene *scene, int32_t index)
{
    return index >= 0 && index < scene->event_count ? &scene->events[index] : NULL;
}
