/* State machines running on a branch, which their root motion carries along. */
#include "base/def.h"
#include "scene/scene.h"

lope_status lope_scene_add_machine(lope_scene *scene, lope_node_id node,
                                   const lope_machine_def *def, lope_driver_id *driver,
                                   lope_error *error)
{
    lope_machine_def full;
    lp_scene_driver added = {.kind = LOPE_DRIVER_MACHINE, .machine = {0}};
    LP_TRY(lp_scene_need_node(scene, node, "node", true, &added.node, error));
    if (!LP_READ_DEF(lope_machine_def, full, def))
        return LP_UNINITIALISED(error, lope_machine_def);
    if (!full.graph || lope_graph_about(full.graph)->skeleton != scene->skeleton)
        return LP_BAD_ARGUMENT(error, "a machine needs a graph for the scene's skeleton");
    full.allocator = full.allocator ? full.allocator : &scene->arena.allocator;
    added.machine.graph = full.graph;
    LP_TRY(lope_machine_create(&full, &added.machine.machine, error));
    return lp_driver_add(scene, added, driver, error);
}

void lp_running_machine_release(lp_running_machine *running)
{
    lope_machine_destroy(running->machine);
    lope_rig_destroy(running->own_rig);
    lope_graph_destroy(running->own_graph);
}

lope_machine *lope_scene_machine(lope_scene *scene, lope_driver_id driver)
{
    const lp_scene_driver *const found = lp_driver_find(scene, driver, LOPE_DRIVER_MACHINE);
    return found ? found->machine.machine : NULL;
}

static void follow_root(lp_running_machine *running)
{
    const lope_transform moved = lope_machine_root_motion(running->machine);
    lp_place *const place = &running->place;
    const vec3 step = v3_yaw(moved.translation, sin_cos(wrap_turns(place->heading)));
    place->position.x += step.x;
    place->position.y += step.y;
    place->position.z += step.z;
    place->heading += 2 * arc_tangent(moved.rotation.y, moved.rotation.w);
}

static void pass_on_events(lope_scene *scene, const lp_scene_driver *driver, double start)
{
    const lope_machine *const machine = driver->machine.machine;
    for (int32_t i = 0; i < lope_machine_event_count(machine); i++) {
        const lope_machine_event *const event = lope_machine_event_at(machine, i);
        if (event->kind == LOPE_MACHINE_CLIP_EVENT || event->kind == LOPE_MACHINE_FOOTSTEP)
            lp_scene_emit(scene, driver, event->name, start + event->time);
    }
}

void lp_running_machine_advance(lope_scene *scene, lp_scene_driver *driver, double until)
{
    for (double now = scene->time; now < until;) {
        const double next = next_tick(now, until);
        lope_machine_update(driver->machine.machine, (float)(next - now));
        follow_root(&driver->machine);
        pass_on_events(scene, driver, now);
        scene->work += TICK_WORK;
        now = next;
    }
}

void lp_running_machine_apply(lope_scene *scene, lp_scene_driver *driver)
{
    const lp_place place = driver->machine.place;
    lope_machine_apply(driver->machine.machine, scene->pose);
    scene->work += scene->skeleton->block_count;
    if (place.position.x == 0 && place.position.y == 0 && place.position.z == 0 &&
        place.heading == 0)
        return;
    const lope_matrix travel = lp_place_matrix(place, 1);
    lp_carry_branch(scene, driver->node, &travel);
}
