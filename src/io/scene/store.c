/* Writes a scene into a copy of its asset. What the file had that this lope cannot run stays. */
#include <float.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/number.h"
#include "io/edit.h"
#include "io/files.h"
#include "io/gltf/gltf.h"
#include "io/machine/machine.h"
#include "io/scene/stored.h"
#include "motion/rig/roles.h"

typedef struct storer {
    const lope_asset *source;
    const lope_scene *scene;
    lope_asset *copy;
    bool placements; /* They become the copy's rest pose. */
} storer;

static void store_placements(const storer *store)
{
    const lope_skeleton *const skeleton = store->scene->skeleton;
    for (int32_t node = 0; node < skeleton->joint_count; node++) {
        const lope_transform placed = lope_pose_get(store->scene->placed, node);
        const lope_transform rest = block_get_transform(skeleton->rest, node);
        if (!transform_equal(&placed, &rest))
            lp_edit_set_transform(store->copy, node, &placed);
    }
}

static void store_morphs(const storer *store)
{
    const lope_skeleton *const skeleton = store->scene->skeleton;
    for (int32_t i = 0; i < store->source->surface_count; i++) {
        const lope_surface *const surface = &store->source->surfaces[i].exposed;
        const float *const weights = store->scene->placed->morphs + surface->first_morph;
        bool changed = false;
        for (int32_t k = 0; k < surface->morph_count; k++)
            changed = changed || weights[k] != skeleton->morph_rest[surface->first_morph + k];
        if (changed)
            lp_edit_set(store->copy, document_node(store->copy, surface->node), "weights",
                        lp_json_floats(weights, surface->morph_count));
    }
}

static void remove_known(json_t *extension, const char *key, const char *const *kinds)
{
    json_t *const list = json_object_get(extension, key);
    for (size_t i = json_array_size(list); i-- > 0;)
        if (lp_stored_kind(json_array_get(list, i), kinds) != LOPE_NONE)
            json_array_remove(list, i);
    if (json_array_size(list) == 0)
        json_object_del(extension, key);
}

/* Players stay, switched off, since they say how each clip plays. */
static void clear(const storer *store, int32_t node)
{
    json_t *const extension = lp_extension_find(store->copy, node);
    remove_known(extension, "components", lp_component_names);
    remove_known(extension, "constraints", lp_constraint_names);
    remove_known(extension, "characters", lp_character_names);
    const json_t *const players = json_object_get(extension, "players");
    for (size_t i = 0; i < json_array_size(players); i++)
        if (lp_stored_clip(store->source, json_array_get(players, i)) != LOPE_NONE)
            lp_edit_set(store->copy, json_array_get(players, i), "playing", json_false());
    if (extension && json_object_size(extension) == 0)
        lp_gltf_drop_extension(document_node(store->copy, node), EXTENSION_SCENE);
}

/* Fifteen digits lose nothing that a year would show, and keep the whole file's numbers short. */
static json_t *double_json(double value)
{
    return json_real(lp_number_round(value, DBL_DIG));
}

static json_t *member_json(const lope_component_def *def, const lp_component_member *member)
{
    const void *const value = (const char *)def + member->offset;
    if (member->type == MEMBER_NUMBER)
        return double_json(*(const double *)value);
    if (member->type == MEMBER_AXIS)
        return lp_json_vector(*(const vec3 *)value);
    return member->type == MEMBER_FLAG ? json_boolean(*(const bool *)value)
                                       : json_string(lp_oscillation_names[def->mode]);
}

static void store_component(const storer *store, const lp_scene_driver *driver)
{
    const lope_component_def *const def = &driver->component.def;
    json_t *const entry = json_pack("{ss}", "kind", lp_component_names[def->kind]);
    for (const lp_component_member *member = lp_component_members; member->name; member++)
        if (member->kinds & (1U << def->kind))
            lp_edit_set(store->copy, entry, member->name, member_json(def, member));
    lp_edit_append(store->copy, lp_extension_edit(store->copy, driver->node), "components", entry);
}

static lope_status store_player(const storer *store, const lp_scene_driver *driver,
                                lope_error *error)
{
    const lope_player_def *const def = lp_player_def(driver->player);
    const int32_t clip = asset_clip_index(store->source, def->clip);
    if (clip == LOPE_NONE)
        return LP_BAD_ARGUMENT(error, "a clip is playing that is not one of the asset's");
    const json_t *const players =
        json_object_get(lp_extension_find(store->copy, driver->node), "players");
    for (size_t i = 0; i < json_array_size(players); i++) {
        json_t *const entry = json_array_get(players, i);
        if (lp_stored_clip(store->source, entry) == clip &&
            json_is_false(json_object_get(entry, "playing"))) {
            lp_edit_set(store->copy, entry, "wrap", json_string(lp_wrap_names[def->wrap]));
            lp_edit_set(store->copy, entry, "speed", lp_json_float(def->speed));
            lp_edit_set(store->copy, entry, "playing", json_true());
            return LOPE_OK;
        }
    }
    lp_extension_add_player(store->copy,
                            &(lp_stored_player){driver->node, clip, def->wrap, def->speed, true});
    return LOPE_OK;
}

static void store_constraint(const storer *store, const lp_scene_driver *driver)
{
    const lope_scene *const scene = store->scene;
    const lope_constraint_def *const def = &driver->constraint;
    const int32_t target = lope_scene_joint(scene, def->target);
    if (def->kind == LOPE_CONSTRAINT_AIM)
        lp_extension_add_aim(store->copy,
                             &(lp_stored_aim){driver->node, target, def->forward, def->up,
                                              def->weight, minf(def->max_angle, LP_PI)});
    else
        lp_extension_add_two_bone(
            store->copy, &(lp_stored_two_bone){lope_scene_joint(scene, def->upper),
                                               lope_scene_joint(scene, def->middle), driver->node,
                                               target, lope_scene_joint(scene, def->pole),
                                               def->weight, def->rotation_weight});
}

static json_t *orders_json(const storer *store, const lp_character *character)
{
    const lope_rider_input *const input = &character->input;
    if (character->rider)
        return json_pack("{sisbsbsb}", "mount", character->mount->node, "attacking",
                         input->attacking, "has_target", input->has_target, "sitting",
                         input->sitting);
    if (character->biped)
        return json_pack("{sososs}", "speed", lp_json_float(character->speed), "turn_rate",
                         lp_json_float(character->turn_rate), "style",
                         lp_style_names[character->style]);
    lope_moves *const usual = lp_usual_moves(store->source);
    const lope_moves *const moves = character->moves ? character->moves : usual;
    json_t *const orders =
        moves ? json_pack("{sososs*}", "speed", lp_json_float(lope_horse_speed(character->horse)),
                          "turn_rate", lp_json_float(character->turn_rate), "gait",
                          lope_moves_gait_name(moves, lope_horse_gait(character->horse)))
              : NULL;
    lope_moves_destroy(usual);
    return orders;
}

/* A character is rigged at rest, and then moved to its place. In the copy its place is its rest, so
 * the unit must make up for any scaling. Nothing can for a tilt. */
static float stored_unit(const storer *store, const lp_character *character)
{
    const lope_scene *const scene = store->scene;
    const int32_t top = branch_of(scene, character->node).joints[0];
    const lope_matrix rest =
        lp_joint_matrix(scene->skeleton, scene->skeleton->rest, top, LOPE_NONE);
    const lope_matrix placed =
        lp_joint_matrix(scene->skeleton, scene->placed->blocks, top, LOPE_NONE);
    lope_matrix from_rest;
    if (!store->placements || character->rider || !lp_matrix_invert(&rest, &from_rest))
        return character->rig->unit;
    const lope_matrix change = lp_matrix_mul(&placed, &from_rest);
    const vec3 up = matrix_direction(&change, v3(0, 1, 0));
    const float slack = 1e-3f * up.y;
    if (v3_length(v3_flat(up)) < slack &&
        fabsf(v3_length(matrix_direction(&change, v3(1, 0, 0))) - up.y) < slack &&
        fabsf(v3_length(matrix_direction(&change, v3(0, 0, 1))) - up.y) < slack)
        return character->rig->unit / (fabsf(up.y - 1) < 1e-5f ? 1 : up.y);
    lp_warn(
        &store->source->warner, "character-tilted",
        "the character on %s has been tilted or squashed; once loaded it will be rigged as it now "
        "stands, and move differently or not at all. Baking keeps its motion",
        lp_joint_phrase(scene->skeleton, top).text);
    return character->rig->unit;
}

static void store_corrections(lope_asset *copy, json_t *entry, const lp_corrections *corrections)
{
    if (!v3_is_zero(corrections->forward))
        lp_edit_set(copy, entry, "forward", lp_json_vector(corrections->forward));
    for (int32_t i = 0; i < corrections->count; i++) {
        const lope_role_choice choice = corrections->choices[i];
        json_t *const role = json_pack("{sssssi}", "part", lp_part_names[choice.role.part], "side",
                                       lp_side_names[choice.role.side], "index", choice.role.index);
        if (choice.joint != LOPE_NONE)
            lp_edit_set(copy, role, "node", json_integer(choice.joint));
        lp_edit_append(copy, entry, "roles", role);
    }
}

static void store_character(const storer *store, const lp_character *character)
{
    lope_asset *const copy = store->copy;
    json_t *const entry = json_pack("{ss}", "kind", lp_character_names[character_kind(character)]);
    if (character->node != LOPE_NONE)
        lp_edit_set(copy, entry, "node", json_integer(character->node));
    lp_edit_set(copy, entry, "unit", lp_json_float(stored_unit(store, character)));
    store_corrections(copy, entry, &character->corrections);
    copy->arena.failed |= json_object_update_new(entry, orders_json(store, character)) != 0;
    lp_edit_append(copy, lp_extension_edit(copy, LOPE_NONE), "characters", entry);
}

/* For a graph that the host built. */
static lope_status store_graph(const storer *store, const lp_scene_driver *driver,
                               lope_error *error)
{
    json_t *json;
    if (!store->copy->skeleton)
        LP_TRY(lp_asset_decode(store->copy, error));
    LP_TRY(lp_machine_write(store->source, driver->machine.graph, driver->node, &json, error));
    const lope_status status = lp_machine_add(store->copy, json, driver->node, error);
    json_decref(json);
    return status;
}

static lope_status store_machine(const storer *store, const lp_scene_driver *driver,
                                 lope_error *error)
{
    const lp_running_machine *const running = &driver->machine;
    if (!running->own_graph)
        LP_TRY(store_graph(store, driver, error));
    json_t *const values = json_object();
    const lope_graph_parameter_def *parameter;
    for (int32_t i = 0; (parameter = lope_graph_parameter(running->graph, i)); i++) {
        const double value = lope_machine_get(running->machine, i);
        if (parameter->type != LOPE_PARAMETER_TRIGGER && value != parameter->value)
            lp_edit_set(store->copy, values, parameter->name,
                        parameter->type == LOPE_PARAMETER_FLOAT ? lp_json_float((float)value)
                                                                : json_integer((json_int_t)value));
    }
    lp_edit_set(store->copy, lp_extension_edit(store->copy, driver->node), "animator",
                json_pack("{ssso}", "machine", lope_graph_about(running->graph)->name, "parameters",
                          values));
    return LOPE_OK;
}

static lope_status store_driver(const storer *store, const lp_scene_driver *driver,
                                lope_error *error)
{
    if (driver->kind == LOPE_DRIVER_PLAYER)
        return store_player(store, driver, error);
    if (driver->kind == LOPE_DRIVER_MACHINE)
        return store_machine(store, driver, error);
    if (driver->kind == LOPE_DRIVER_COMPONENT)
        store_component(store, driver);
    else if (driver->kind == LOPE_DRIVER_CONSTRAINT)
        store_constraint(store, driver);
    else if (lp_character_active(store->scene, driver->character))
        store_character(store, driver->character);
    return LOPE_OK;
}

static lope_status store_drivers(const storer *store, lope_error *error)
{
    for (int32_t node = LOPE_NONE; node < store->scene->skeleton->joint_count; node++)
        clear(store, node);
    /* An animator that names no machine keeps a stopped one from starting. */
    for (int32_t i = 0; i < lope_asset_machine_count(store->source); i++)
        lp_edit_set(store->copy,
                    lp_extension_edit(store->copy, lope_asset_machine_node(store->source, i)),
                    "animator", json_object());
    LP_EACH_DRIVER(driver, store->scene)
    {
        if (driver->enabled)
            LP_TRY(store_driver(store, driver, error));
    }
    return LOPE_OK;
}

static void drop_drivers(const storer *store)
{
    for (int32_t node = LOPE_NONE; node < store->scene->skeleton->joint_count; node++)
        lp_gltf_drop_extension(document_node(store->copy, node), EXTENSION_SCENE);
    lp_gltf_undeclare_extension(store->copy, EXTENSION_SCENE);
}

static lope_status store_scene(const lope_asset *asset, const lope_scene *scene, bool placements,
                               bool drivers, lope_asset **copy, lope_error *error)
{
    storer store = {asset, scene, NULL, placements};
    *copy = NULL;
    if (!asset || !scene || scene->skeleton != asset->skeleton)
        return LP_BAD_ARGUMENT(error, "the scene was not made from this asset");
    LP_TRY(lp_asset_copy(asset, &store.copy, error));
    if (placements)
        store_placements(&store);
    store_morphs(&store);
    if (!drivers)
        drop_drivers(&store);
    lope_status status = drivers ? store_drivers(&store, error) : LOPE_OK;
    if (status == LOPE_OK && store.copy->arena.failed)
        status = LP_NO_MEMORY(error);
    if (status == LOPE_OK)
        *copy = store.copy;
    else
        lope_asset_destroy(store.copy);
    return status;
}

lope_status lp_scene_store(const lope_asset *asset, const lope_scene *scene, bool drivers,
                           lope_asset **copy, lope_error *error)
{
    LP_TRY(store_scene(asset, scene, true, drivers, copy, error));
    if (drivers)
        lp_scene_warn_of_unsaved(asset, scene);
    return LOPE_OK;
}

lope_status lp_scene_store_drivers(const lope_asset *asset, const lope_scene *scene,
                                   lope_asset **copy, lope_error *error)
{
    return store_scene(asset, scene, false, true, copy, error);
}

lope_status lope_asset_save_scene(const lope_asset *asset, const lope_scene *scene,
                                  const char *path, lope_error *error)
{
    lope_asset *copy;
    LP_TRY(lp_scene_store(asset, scene, true, &copy, error));
    const lope_status status = lope_asset_save(copy, path, error);
    lope_asset_destroy(copy);
    return status;
}
