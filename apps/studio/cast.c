/* The scene's characters, and which of them is being driven. */
#include "inside.h"

static const studio_character nobody = {NOBODY, KIND_NONE, NOBODY};

static const lp_character *active(const lope_scene *scene, const lp_scene_driver *driver)
{
    return driver->kind == LOPE_DRIVER_CHARACTER && lp_character_active(scene, driver->character)
               ? driver->character
               : NULL;
}

static studio_character describe(const lope_scene *scene, const lp_character *character)
{
    const lp_character *partner = character->mount ? character->mount : character->first_rider;
    while (partner && !lp_character_active(scene, partner))
        partner = partner->next_rider;
    const studio_kind kind = character->rider   ? KIND_RIDER
                             : character->horse ? KIND_HORSE
                                                : KIND_BIPED;
    return (studio_character){character->node, kind, partner ? partner->node : NOBODY};
}

studio_character studio_character_at(const studio *app, int32_t index)
{
    const lope_scene *const scene = app->console->world.scene;
    /* In the order of their nodes, which stays when one is made anew. */
    int32_t last = NOBODY;
    const lp_character *next = NULL;
    for (; index >= 0; index--) {
        next = NULL;
        LP_EACH_DRIVER(driver, scene)
        {
            if (active(scene, driver) && driver->node > last &&
                (!next || driver->node < next->node))
                next = driver->character;
        }
        if (!next)
            return nobody;
        last = next->node;
    }
    return next ? describe(scene, next) : nobody;
}

studio_character studio_character_of(const studio *app, int32_t node)
{
    const lope_scene *const scene = app->console->world.scene;
    const lp_scene_driver *const driver =
        node == NOBODY ? NULL : lp_driver_above(scene, node, LOPE_DRIVER_CHARACTER);
    return driver && active(scene, driver) ? describe(scene, driver->character) : nobody;
}

studio_character studio_character_for(const studio *app, studio_kind kind)
{
    studio_character found = studio_character_of(app, app->driven);
    for (int32_t i = 0; found.kind != kind; i++)
        if ((found = studio_character_at(app, i)).kind == KIND_NONE)
            break;
    return found;
}

const lp_character *studio_find_character(const studio *app, int32_t node)
{
    if (node == NOBODY || studio_character_of(app, node).node != node)
        return NULL;
    return lp_driver_above(app->console->world.scene, node, LOPE_DRIVER_CHARACTER)->character;
}

studio_stance studio_stance_of(const studio *app, const lp_character *character)
{
    const lope_rig *const rig = character->rig;
    const lope_matrix to_scene = lp_character_to_scene(app->console->world.scene, character);
    const vec3 ahead = matrix_direction(&to_scene, rig->forward);
    return (studio_stance){matrix_point(&to_scene, v3_scale(rig_origin_offset(rig), 1 / rig->unit)),
                           v3_unit_or(v3_flat(ahead), v3(0, 0, 1)),
                           v3_length(ahead) * rig->hip_height / rig->unit};
}

void studio_drive(studio *app, int32_t node)
{
    const studio_character chosen = studio_character_of(app, node);
    node = chosen.kind == KIND_RIDER ? chosen.partner : chosen.node;
    if (node == app->driven || node == NOBODY)
        return;
    studio_steer(app, 0);
    const lp_character *const before = studio_find_character(app, app->driven);
    const studio_stance now = studio_stance_of(app, studio_find_character(app, node));
    if (before && app->view.follow)
        app->view.span *= now.size / studio_stance_of(app, before).size;
    app->view.lag = v3_sub(app->view.focus, v3_add(now.at, v3(0, now.size, 0)));
    app->driven = node;
    app->chart = (studio_chart){0};
}

void studio_select(studio *app, int32_t node)
{
    app->selected = node;
    if (node != LOPE_NONE)
        studio_drive(app, node);
}

void studio_recast(studio *app)
{
    const int32_t count = app->console->world.scene->skeleton->joint_count;
    app->selected = app->selected < count ? app->selected : LOPE_NONE;
    const lp_character *const driven =
        app->driven < count ? studio_find_character(app, app->driven) : NULL;
    if (driven && !driven->rider)
        return;
    app->driven = NOBODY;
    studio_drive(app, driven ? driven->node : studio_character_at(app, 0).node);
}

bool studio_is_animated(const studio *app, int32_t node)
{
    LP_EACH_ON_NODE(driver, app->console->world.scene, node)
    {
        if (driver->enabled)
            return true;
    }
    return false;
}

bool studio_is_joint(const studio *app, int32_t node)
{
    const lp_drawn_bones *const bones = app->stage->set.bones;
    return bones && node >= 0 && node < bones->posed->joint_count && bones->shown[node];
}

lope_transform studio_placement(const studio *app, int32_t node)
{
    return lope_pose_get(app->console->world.scene->placed, node);
}

bool studio_is_trigger(const studio *app, const char *path, const char *name)
{
    const lope_scene *const scene = app->console->world.scene;
    const int32_t node = lope_scene_joint(scene, lope_scene_find(scene, path));
    const lp_scene_driver *const driver = lp_driver_above(scene, node, LOPE_DRIVER_MACHINE);
    const lope_graph *const graph = driver ? driver->machine.graph : NULL;
    const lope_graph_parameter_def *const parameter =
        graph ? lope_graph_parameter(graph, lope_graph_find_parameter(graph, name)) : NULL;
    return parameter && parameter->type == LOPE_PARAMETER_TRIGGER;
}

/* The model that the selection is part of, if the scene holds several. */
static int32_t chosen_model(const studio *app)
{
    const lope_asset *const asset = app->console->world.asset;
    int32_t node = asset->skin_count > 1 ? app->selected : LOPE_NONE;
    while (node != LOPE_NONE && asset->skeleton->parents[node] != LOPE_NONE)
        node = asset->skeleton->parents[node];
    return node;
}

bool studio_attach(studio *app)
{
    const studio_word model = studio_node_word(chosen_model(app));
    const int64_t before = studio_last_step(app);
    studio_order(app, WORDS("anim.stop", model.text, "true"), false);
    const bool stopped = studio_last_step(app) != before;
    const bool attached = studio_order(app, WORDS("character.attach", model.text), false);
    if (stopped && attached)
        studio_join_steps(app);
    else if (stopped)
        studio_order(app, WORDS("undo"), false);
    app->view.follow = app->view.follow || attached;
    return attached;
}
