/* Makes a scene, with the drivers that an asset stores. */
#include <lope/asset_machine.h>

#include "io/gltf/field.h"
#include "io/scene/stored.h"

typedef struct loader {
    lp_reader reader;
    const lope_asset *asset;
    const lope_character_def *characters;
    lope_scene *scene;
} loader;

static void warn(lp_field field, const char *code, const char *cause)
{
    if (reader_ok(field.reader))
        lp_warn(&field.reader->asset->warner, code, "%s: %s", field.path, cause);
}

/* A later release may have more kinds. */
static int32_t read_kind(lp_field entry, const char *const *names)
{
    const lp_field kind = lp_field_need(entry, "kind");
    lp_field_string(kind, NULL);
    const int32_t found = lp_stored_kind(entry.json, names);
    if (found == LOPE_NONE)
        warn(kind, "driver-ignored", "this lope knows no such kind; it is kept, but not run");
    return found;
}

static int32_t read_word(lp_field field, const char *const *names, int32_t fallback)
{
    const char *const word = lp_field_string(field, names[fallback]);
    for (int32_t i = 0; names[i]; i++)
        if (strcmp(word, names[i]) == 0)
            return i;
    LP_FAULT(field, "\"%.60s\" is not one of its words, such as \"%s\"", word, names[fallback]);
    return fallback;
}

static double read_double(lp_field field, double fallback)
{
    lp_field_float(field, 0);
    return json_is_number(field.json) ? json_number_value(field.json) : fallback;
}

static bool read_flag(lp_field field, bool fallback)
{
    return field.json ? lp_field_bool(field) : fallback;
}

static vec3 read_vector(lp_field field, vec3 fallback)
{
    float values[] = {fallback.x, fallback.y, fallback.z};
    lp_field_floats(field, values, 3);
    return v3_load(values);
}

/* None if it is left out. */
static lope_node_id read_node(const loader *load, lp_field field)
{
    const int32_t node = lp_field_index(field, "nodes");
    return node == LOPE_NONE ? (lope_node_id){0} : lope_scene_node(load->scene, node);
}

static void read_member(lp_field entry, const lp_component_member *member, lope_component_def *def)
{
    const lp_field field = lp_field_get(entry, member->name);
    void *const value = (char *)def + member->offset;
    if (member->type == MEMBER_NUMBER)
        *(double *)value = read_double(field, *(double *)value);
    else if (member->type == MEMBER_AXIS)
        *(vec3 *)value = read_vector(field, *(vec3 *)value);
    else if (member->type == MEMBER_FLAG)
        *(bool *)value = read_flag(field, *(bool *)value);
    else
        def->mode = (lope_oscillation)read_word(field, lp_oscillation_names, (int32_t)def->mode);
}

static void read_component(loader *load, lp_field entry, lope_node_id node)
{
    const int32_t kind = read_kind(entry, lp_component_names);
    if (kind == LOPE_NONE)
        return;
    lope_component_def def;
    lope_component_def_init(&def, sizeof def, (lope_component_kind)kind);
    for (const lp_component_member *member = lp_component_members; member->name; member++)
        if (member->kinds & (1U << def.kind))
            read_member(entry, member, &def);
    if (reader_ok(&load->reader))
        lp_field_adopt(entry,
                       lope_scene_add_component(load->scene, node, &def, NULL, load->reader.error));
}

static void read_player(loader *load, lp_field entry, lope_node_id node)
{
    const lp_field clip = lp_field_need(entry, "clip");
    lope_player_def def;
    lope_player_def_init(&def, sizeof def);
    def.clip = lope_asset_clip(load->asset, lp_stored_clip(load->asset, entry.json));
    def.wrap = (lope_wrap)read_word(lp_field_get(entry, "wrap"), lp_wrap_names, LOPE_WRAP_LOOP);
    def.speed = lp_field_float(lp_field_get(entry, "speed"), 1);
    if (!def.clip)
        warn(clip, "driver-ignored", "the model has no such clip; it is kept, but not played");
    else if (read_flag(lp_field_get(entry, "playing"), true) && reader_ok(&load->reader))
        lp_field_adopt(entry,
                       lope_scene_add_player(load->scene, node, &def, NULL, load->reader.error));
}

static void read_constraint(loader *load, lp_field entry, lope_node_id node)
{
    const int32_t kind = read_kind(entry, lp_constraint_names);
    if (kind == LOPE_NONE)
        return;
    lope_constraint_def def;
    lope_constraint_def_init(&def, sizeof def);
    def.kind = (lope_constraint_kind)kind;
    node = read_node(load, lp_field_need(entry, kind == LOPE_CONSTRAINT_AIM ? "node" : "end"));
    def.target = read_node(load, lp_field_need(entry, "target"));
    def.upper = read_node(load, lp_field_get(entry, "upper"));
    def.middle = read_node(load, lp_field_get(entry, "middle"));
    def.pole = read_node(load, lp_field_get(entry, "pole"));
    def.weight = lp_field_float(lp_field_get(entry, "weight"), def.weight);
    def.rotation_weight = lp_field_float(lp_field_get(entry, "rotation_weight"), 0);
    def.max_angle = lp_field_float(lp_field_get(entry, "max_angle"), def.max_angle);
    def.forward = read_vector(lp_field_get(entry, "forward"), def.forward);
    def.up = read_vector(lp_field_get(entry, "up"), def.up);
    if (reader_ok(&load->reader))
        lp_field_adopt(
            entry, lope_scene_add_constraint(load->scene, node, &def, NULL, load->reader.error));
}

static lope_driver_id horse_on(const loader *load, lp_field field)
{
    LP_EACH_ON_NODE(driver, load->scene, lp_field_index(field, "nodes"))
    {
        if (driver->kind == LOPE_DRIVER_CHARACTER && driver->character->horse)
            return driver_id(load->scene, driver);
    }
    LP_FAULT(field, "no horse comes earlier in the list for that node");
    return (lope_driver_id){0};
}

static void read_gait(loader *load, lp_field field, lope_horse *horse, float speed)
{
    lope_moves *const usual = lp_usual_moves(load->asset);
    if (!usual) {
        lp_field_adopt(field, LP_NO_MEMORY(load->reader.error));
        return;
    }
    const lope_moves *const moves = load->characters->moves ? load->characters->moves : usual;
    const int32_t gait = lope_moves_find_gait(moves, lp_field_string(field, ""));
    if (lope_horse_set_pace(horse, gait, fabsf(speed)) != LOPE_OK) {
        warn(field, "gait-ignored", "it has no such gait, and picks one by speed");
        lope_horse_set_speed(horse, speed);
    }
    lope_moves_destroy(usual);
}

static void read_orders(loader *load, lp_field entry, lope_driver_id driver)
{
    lope_scene *const scene = load->scene;
    if (lope_scene_rider(scene, driver)) {
        lope_rider_input input;
        lope_rider_input_init(&input, sizeof input);
        input.attacking = lp_field_bool(lp_field_get(entry, "attacking"));
        input.has_target = lp_field_bool(lp_field_get(entry, "has_target"));
        input.sitting = lp_field_bool(lp_field_get(entry, "sitting"));
        lope_scene_set_rider_input(scene, driver, &input);
        return;
    }
    const float speed = lp_field_float(lp_field_get(entry, "speed"), 0);
    const float turn_rate = lp_field_float(lp_field_get(entry, "turn_rate"), 0);
    /* A giant's gait may be faster than steering can ask for. */
    const lp_field gait = lp_field_get(entry, "gait");
    const bool by_gait = gait.json && lope_scene_horse(scene, driver);
    if (lope_scene_steer(scene, driver, by_gait ? 0 : speed, turn_rate) != LOPE_OK)
        LP_FAULT(entry, "its speed or its turn_rate is too great");
    else if (by_gait)
        read_gait(load, gait, lope_scene_horse(scene, driver), speed);
}

static lope_rig_def read_corrections(lp_field entry, lope_role_choice choices[MOST_ROLES])
{
    const lp_field roles = lp_field_get(entry, "roles");
    lope_rig_def def;
    lope_rig_def_init(&def, sizeof def);
    def.forward = read_vector(lp_field_get(entry, "forward"), def.forward);
    def.choices = choices;
    def.choice_count = mini(lp_field_count(roles), MOST_ROLES);
    if (lp_field_count(roles) > MOST_ROLES)
        LP_FAULT(roles, "a rig has at most %d", MOST_ROLES);
    for (int32_t i = 0; i < def.choice_count; i++) {
        const lp_field role = lp_field_item(roles, i);
        choices[i] = (lope_role_choice){
            {(lope_part)read_word(lp_field_need(role, "part"), lp_part_names, 0),
             (lope_side)read_word(lp_field_get(role, "side"), lp_side_names, 0),
             (int32_t)lp_field_integer(lp_field_get(role, "index"), 0, MOST_CHAIN_JOINTS - 1, 0)},
            lp_field_index(lp_field_get(role, "node"), "nodes")};
    }
    return def;
}

static void read_character(loader *load, lp_field entry, lope_node_id node)
{
    const int32_t kind = read_kind(entry, lp_character_names);
    if (kind == LOPE_NONE)
        return;
    lope_character_def def = *load->characters;
    node = lope_scene_node(load->scene, lp_field_index(lp_field_get(entry, "node"), "nodes"));
    def.style = (lope_style)read_word(lp_field_get(entry, "style"), lp_style_names, 0);
    if (kind == CHARACTER_RIDER)
        def.mount = horse_on(load, lp_field_need(entry, "mount"));
    const float unit = lp_field_float(lp_field_get(entry, "unit"), 1);
    lope_role_choice choices[MOST_ROLES];
    const lope_rig_def corrections = read_corrections(entry, choices);
    def.rig = &corrections;
    lope_driver_id driver = {0};
    if (reader_ok(&load->reader))
        lp_field_adopt(entry, lp_asset_add_character(load->asset, load->scene, node, def, unit,
                                                     &driver, load->reader.error));
    if (reader_ok(&load->reader))
        read_orders(load, entry, driver);
}

static void read_parameters(const loader *load, lp_field values, lope_driver_id driver)
{
    const lp_running_machine *const running =
        &lp_driver_find(load->scene, driver, LOPE_DRIVER_MACHINE)->machine;
    const lope_graph_parameter_def *parameter;
    for (int32_t i = 0; (parameter = lope_graph_parameter(running->graph, i)); i++) {
        const lp_field field = lp_field_get(values, parameter->name);
        if (lope_machine_set(running->machine, i, read_double(field, parameter->value)) != LOPE_OK)
            LP_FAULT(field, "it does not suit the parameter's type");
    }
}

static lp_field extension_of(loader *load, int32_t node)
{
    return lp_field_extension(node == LOPE_NONE ? lp_field_root(&load->reader)
                                                : lp_field_entry(&load->reader, "nodes", node),
                              EXTENSION_SCENE);
}

static bool runs_a_machine(const lope_scene *scene, int32_t node)
{
    LP_EACH_ON_NODE(driver, scene, node)
    {
        if (driver->kind == LOPE_DRIVER_MACHINE)
            return true;
    }
    return false;
}

/* A node runs the machine that its animator names or, if it has no animator, its first. */
static void read_machine(loader *load, int32_t index)
{
    const int32_t node = lope_asset_machine_node(load->asset, index);
    const char *const name = lope_asset_machine_name(load->asset, index);
    if (!name || node >= load->scene->skeleton->joint_count)
        return;
    const lp_field animator = lp_field_get(extension_of(load, node), "animator");
    const char *const chosen =
        animator.json ? lp_field_string(lp_field_get(animator, "machine"), NULL) : name;
    if (!chosen || strcmp(chosen, name) != 0 || runs_a_machine(load->scene, node) ||
        !reader_ok(&load->reader))
        return;
    lope_driver_id driver;
    const lope_status status =
        lp_asset_run_machine(load->asset, load->scene, index, &driver, load->reader.error);
    if (status == LOPE_OK)
        read_parameters(load, lp_field_get(animator, "parameters"), driver);
    else
        load->reader.status = status;
}

static void read_list(loader *load, int32_t node, const char *key,
                      void (*read)(loader *load, lp_field entry, lope_node_id node))
{
    const lp_field list = lp_field_get(extension_of(load, node), key);
    for (int32_t i = 0; i < lp_field_count(list); i++)
        read(load, lp_field_item(list, i), lope_scene_node(load->scene, node));
}

static void read_drivers(loader *load)
{
    const lp_field version = lp_field_get(extension_of(load, LOPE_NONE), "version");
    if (lp_field_integer(version, 1, INT32_MAX, 1) > SCENE_EXTENSION_VERSION)
        warn(version, "newer-version", "it is from a newer lope; parts may be missed");
    read_list(load, LOPE_NONE, "characters", read_character);
    for (int32_t i = 0; i < lope_asset_machine_count(load->asset); i++)
        read_machine(load, i);
    /* From the top down, so that a clip on a part shows over one on the whole. */
    read_list(load, LOPE_NONE, "players", read_player);
    const lp_branch all = branch_of(load->scene, LOPE_NONE);
    for (int32_t i = 0; i < all.count; i++) {
        read_list(load, all.joints[i], "players", read_player);
        read_list(load, all.joints[i], "components", read_component);
    }
    read_list(load, LOPE_NONE, "constraints", read_constraint);
}

lope_status lp_scene_load(const lope_asset *asset, const lope_character_def *characters,
                          lope_scene **scene, lope_error *error)
{
    *scene = NULL;
    if (!asset)
        return LP_BAD_ARGUMENT(error, "a scene needs an asset");
    lope_scene_def def;
    lope_scene_def_init(&def, sizeof def);
    def.allocator = &asset->arena.allocator;
    def.skeleton = asset->skeleton;
    /* Reading fields changes nothing. */
    loader load = {{(lope_asset *)asset, error, LOPE_OK}, asset, characters, NULL};
    LP_TRY(lope_scene_create(&def, &load.scene, error));
    read_drivers(&load);
    if (!reader_ok(&load.reader)) {
        lp_error_prefix(error, "%s", asset->warner.source);
        lope_scene_destroy(load.scene);
        return load.reader.status;
    }
    *scene = load.scene;
    return lope_scene_update(*scene, 0);
}

lope_status lope_asset_create_scene(const lope_asset *asset, lope_scene **scene, lope_error *error)
{
    lope_character_def characters;
    lope_character_def_init(&characters, sizeof characters);
    return lp_scene_load(asset, &characters, scene, error);
}
