/* The roles of a character's joints: showing, correcting and saving them. */
#include "io/files.h"
#include "io/rigging.h"
#include "script/commands/drivers.h"

const char *const lp_json_extension[] = {".json", NULL};

static lope_status find_character(const lp_call *call, const lp_character **character)
{
    const lp_scene_driver *const driver = lp_character_at(call, call->values[0].index);
    if (!driver)
        return LP_BAD_ARGUMENT(call->error, "it has no rig yet; character.attach finds one");
    *character = driver->character;
    return LOPE_OK;
}

/* As in a rig map, below "roles". */
static const char *role_word(lp_call *call, const lope_rig *rig, lope_role role)
{
    const int32_t legs = rig->animal.leg_count;
    const lp_phrase entry = legs ? lp_animal_entry(legs, role.part, side_of(role), role.index)
                                 : lp_role_entry(role.part, side_of(role));
    return lp_format(call, "%s", entry.text + strlen("roles."));
}

static lope_status list_roles(lp_call *call, lp_words *words)
{
    const lp_character *character;
    lope_role_choice roles[MOST_ROLES];
    LP_TRY(find_character(call, &character));
    const int32_t count = lp_rig_list_roles(character->rig, roles);
    for (int32_t i = 0; i < count; i++)
        lp_words_add(call, words, role_word(call, character->rig, roles[i].role));
    return LOPE_OK;
}

/* The count, if it is not among them. */
static int32_t correction_of(const lp_corrections *corrections, lope_role role)
{
    int32_t at = 0;
    for (; at < corrections->count; at++) {
        const lope_role other = corrections->choices[at].role;
        if (other.part == role.part && other.side == role.side && other.index == role.index)
            break;
    }
    return at;
}

static lope_status get(lp_call *call)
{
    const lp_character *character;
    lope_role_choice roles[MOST_ROLES];
    LP_TRY(find_character(call, &character));
    LP_TRY(lp_give(call, json_array()));
    const int32_t count = lp_rig_list_roles(character->rig, roles);
    for (int32_t i = 0; i < count; i++) {
        const lope_role role = roles[i].role;
        const int32_t node = character_node(call->scene, character, roles[i].joint);
        const char *const word = role_word(call, character->rig, role);
        const char *const name = lope_skeleton_name(call->scene->skeleton, node);
        const bool set =
            correction_of(&character->corrections, role) < character->corrections.count;
        lp_say(call, "%-24s%s%s", word,
               node == LOPE_NONE ? "none" : lp_format(call, "%s (#%d)", name ? name : "", node),
               set ? ", as set" : "");
        lp_give_item(call, json_pack("{sssssoso*sb}", "role", word, "side",
                                     lp_side_names[role.side], "name", lp_name_json(name), "node",
                                     node == LOPE_NONE ? NULL : json_integer(node), "set", set));
    }
    return LOPE_OK;
}

static lope_status correct(lp_call *call, const lp_character *character,
                           const lp_corrections *corrections, float unit)
{
    lope_driver_id id;
    LP_TRY(lp_remake_character(call, character, character->style, corrections, unit, &id));
    return lp_conclude_order(call, lp_driver_find(call->scene, id, LOPE_DRIVER_CHARACTER), LOPE_OK);
}

static lope_status set(lp_call *call)
{
    const lp_character *character;
    lope_role_choice roles[MOST_ROLES];
    LP_TRY(find_character(call, &character));
    lp_rig_list_roles(character->rig, roles);
    const lope_role_choice choice = {roles[call->values[1].index].role, call->values[2].index};
    if (choice.joint != LOPE_NONE && !branch_holds(call->scene, character->node, choice.joint))
        return LP_BAD_ARGUMENT(call->error, "\"%s\" is not a joint of \"%s\"",
                               lp_node_path(call, choice.joint),
                               lp_node_path(call, character->node));
    lp_corrections corrections = character->corrections;
    const int32_t at = correction_of(&corrections, choice.role);
    if (at == MOST_ROLES)
        return LP_BAD_ARGUMENT(call->error, "too many roles are set; rig.reset clears them");
    corrections.choices[at] = choice;
    corrections.count = maxi(corrections.count, at + 1);
    return correct(call, character, &corrections, character->rig->unit);
}

static lope_status reset(lp_call *call)
{
    const lp_character *character;
    LP_TRY(find_character(call, &character));
    return correct(call, character, &(lp_corrections){0}, character->rig->unit);
}

/* A map is also the way in for a model whose rig cannot be found. */
static lope_status load(lp_call *call)
{
    const bool *bones;
    lp_rig_map map;
    LP_TRY(lp_need_asset(call));
    LP_TRY(lp_asset_mark_bones(call->asset, &call->arena, &bones, call->error));
    LP_TRY(lp_rig_map_read(call->values[1].text, call->asset, bones, &map, call->error));
    lp_corrections corrections = {.count = map.choice_count, .forward = map.forward};
    memcpy(corrections.choices, map.choices, sizeof map.choices);
    const lp_scene_driver *const old = lp_character_at(call, call->values[0].index);
    const int32_t node = old ? old->node : lp_body_root(call, call->values[0].index);
    for (int32_t i = 0; i < map.choice_count; i++)
        if (map.choices[i].joint != LOPE_NONE &&
            !branch_holds(call->scene, node, map.choices[i].joint))
            return LP_BAD_DATA(call->error, "%s: \"%s\" is not a joint of \"%s\"",
                               call->values[1].text, lp_node_path(call, map.choices[i].joint),
                               lp_node_path(call, node));
    if (old)
        return correct(call, old->character, &corrections,
                       map.unit > 0 ? map.unit : old->character->rig->unit);
    const lope_rig_def rig = lp_corrections_def(&corrections);
    lope_character_def def = lp_console_characters(call->console);
    def.rig = &rig;
    lope_driver_id id;
    LP_TRY(lp_add_character(call, node, def, map.unit > 0 ? map.unit : 1, &id));
    return lp_conclude_order(call, lp_driver_find(call->scene, id, LOPE_DRIVER_CHARACTER), LOPE_OK);
}

/* From the joints of the character's own skeleton to the scene's nodes. */
static void renumber(const lp_call *call, const lp_character *character, json_t *json)
{
    json_t *const node = json_object_get(json, "node");
    if (json_is_integer(node))
        json_integer_set(node,
                         character_node(call->scene, character, (int32_t)json_integer_value(node)));
    for (size_t i = 0; i < json_array_size(json); i++)
        renumber(call, character, json_array_get(json, i));
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at))
        renumber(call, character, json_object_iter_value(at));
}

static lope_status save(lp_call *call)
{
    const lp_character *character;
    LP_TRY(find_character(call, &character));
    LP_TRY(lp_give(call, lp_rig_to_json(character->rig)));
    renumber(call, character, call->result);
    LP_TRY(lp_json_write(call->values[1].text, call->result, call->error));
    lp_say(call, "Wrote %s", call->values[1].text);
    return LOPE_OK;
}

const lp_command lp_rig_commands[] = {
    {"rig.get", "Lists a character's roles, and the joint that has each", "Runner", get,
     .parameters = {BRANCH("path")}},
    {"rig.set", "Gives a role to a joint, or to none; the rest are found around it",
     "Runner legs.left.toe", set,
     .parameters = {BRANCH("path"), OF_TYPE(WORD, "role", NULL, .list = list_roles),
                    OF_TYPE(NODE, "joint", "", )}},
    {"rig.reset", "Forgets the roles that were set", "Runner", reset,
     .parameters = {BRANCH("path")}},
    {"rig.save", "Writes a character's rig map, for --rig", "Runner rig.json", save,
     .parameters = {BRANCH("path"), OF_TYPE(OUTPUT, "file", NULL, .words = lp_json_extension)}},
    {"rig.load", "Makes a model a character by a rig map", "Runner rig.json", load,
     .parameters = {BRANCH("path"), OF_TYPE(INPUT, "file", NULL, )}},
    {0},
};
