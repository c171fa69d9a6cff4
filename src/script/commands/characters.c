/* Making characters, and a biped's orders. The first order that a model gets makes it one. */
#include "io/files.h"
#include "motion/rig/rig.h"
#include "script/commands/drivers.h"

static const double survey_cost = 1e6; /* Lua instructions. */

json_t *lp_describe_character(lp_call *call, const lp_character *character)
{
    const char *const kind = lp_character_names[character_kind(character)];
    const lope_rider_input *const input = &character->input;
    if (character->rider)
        return json_pack("{sssosbsbsbso}", "kind", kind, "horse",
                         lp_name_json(lp_node_path(call, character->mount->node)), "attacking",
                         input->attacking, "has_target", input->has_target, "sitting",
                         input->sitting, "rein_tension",
                         lp_json_float(lope_rider_rein_tension(character->rider)));
    json_t *const turn_rate = lp_json_float(character->turn_rate / LP_DEGREE);
    if (character->biped)
        return json_pack("{sssososs}", "kind", kind, "speed", lp_json_float(character->speed),
                         "turn_rate", turn_rate, "style", lp_style_names[character->style]);
    const lope_horse *const horse = character->horse;
    const lope_moves *const moves = call->console->characters.moves;
    return json_pack("{ssss*sososs*}", "kind", kind, "gait",
                     lope_moves_gait_name(moves, lope_horse_gait(horse)), "speed",
                     lp_json_float(lope_horse_speed(horse)), "turn_rate", turn_rate, "action",
                     lope_moves_action_name(moves, lope_horse_action(horse)));
}

lp_scene_driver *lp_character_at(const lp_call *call, int32_t node)
{
    const int32_t root = lp_body_root(call, node);
    lp_scene_driver *const above = lp_driver_above(call->scene, root, LOPE_DRIVER_CHARACTER);
    return above ? above : lp_only_driver_below(call->scene, root, LOPE_DRIVER_CHARACTER);
}

lope_status lp_add_character(lp_call *call, int32_t node, lope_character_def def, float unit,
                             lope_driver_id *driver)
{
    lope_scene *const scene = call->scene;
    const lope_node_id id = lope_scene_node(scene, node);
    LP_TRY(lp_budget_charge(&call->console->budget, survey_cost, call->error));
    LP_TRY(lp_drop_drivers(call, node, LOPE_DRIVER_CHARACTER, true));
    lope_rig_def joints_alone;
    lope_rig_def_init(&joints_alone, sizeof joints_alone);
    joints_alone = def.rig ? *def.rig : joints_alone;
    joints_alone.unit = unit;
    def.rig = &joints_alone;
    const lope_status status =
        call->asset ? lp_asset_add_character(call->asset, scene, id, def, unit, driver, call->error)
                    : lope_scene_add_character(scene, id, &def, driver, call->error);
    if (status != LOPE_OK) {
        lp_error_prefix(call->error, "\"%s\"", lp_node_path(call, node));
        return status;
    }
    return lp_history_do(call->console, (lp_change){.kind = CHANGE_ADD, .driver = *driver},
                         call->error);
}

lope_status lp_refuse_kind(const lp_call *call, lp_character_kind is, lp_character_kind wanted)
{
    return LP_BAD_ARGUMENT(call->error, "that is a %s, not a %s; see 'help %s'",
                           lp_character_names[is], lp_character_names[wanted],
                           lp_character_names[is]);
}

lope_status lp_summon(lp_call *call, int32_t value, lp_character_kind kind,
                      lp_scene_driver **driver)
{
    const int32_t node = call->values[value].index;
    *driver = lp_character_at(call, node);
    if (!*driver && kind == CHARACTER_RIDER)
        return LP_BAD_ARGUMENT(call->error, "it is not riding; rider.mount seats it");
    if (!*driver) {
        lope_character_def def = lp_console_characters(call->console);
        lope_driver_id id;
        LP_TRY(lp_add_character(call, lp_body_root(call, node), def, 1, &id));
        *driver = lp_driver_find(call->scene, id, LOPE_DRIVER_CHARACTER);
    }
    const lp_character_kind is = character_kind((*driver)->character);
    return is == kind ? LOPE_OK : lp_refuse_kind(call, is, kind);
}

lope_status lp_conclude_order(lp_call *call, const lp_scene_driver *driver, lope_status status)
{
    call->console->posed = false;
    if (status == LOPE_ERROR_BUSY)
        return LP_FAIL(call->error, status, "it has not finished its last action; step first");
    if (status != LOPE_OK)
        return LP_FAIL(call->error, status,
                       "it cannot do that: it is too much, or not for its legs");
    return lp_give(call, lp_report_driver(call, driver));
}

static lope_status attach(lp_call *call)
{
    const lp_scene_driver *const old = lp_character_at(call, call->values[0].index);
    const int32_t node = old ? old->node : lp_body_root(call, call->values[0].index);
    lope_character_def def = lp_console_characters(call->console);
    lope_driver_id id;
    def.style = (lope_style)call->values[2].index;
    LP_TRY(lp_add_character(call, node, def, (float)call->values[1].number, &id));
    return lp_conclude_order(call, lp_driver_find(call->scene, id, LOPE_DRIVER_CHARACTER), LOPE_OK);
}

lope_status lp_drive(lp_call *call)
{
    lp_scene_driver *driver;
    LP_TRY(lp_summon(call, 0, (lp_character_kind)call->command->variant, &driver));
    return lp_conclude_order(call, driver,
                             lope_scene_steer(call->scene, driver_id(call->scene, driver),
                                              (float)call->values[1].number,
                                              (float)call->values[2].number * LP_DEGREE));
}

static lope_status biped_jump(lp_call *call)
{
    lp_scene_driver *driver;
    LP_TRY(lp_summon(call, 0, CHARACTER_BIPED, &driver));
    return lp_conclude_order(call, driver,
                             lope_scene_jump(call->scene, driver_id(call->scene, driver),
                                             (float)call->values[1].number));
}

static lope_status biped_hit(lp_call *call)
{
    lp_scene_driver *driver;
    LP_TRY(lp_summon(call, 0, CHARACTER_BIPED, &driver));
    const vec3 push = v3_scale(call->values[1].axis, (float)call->values[2].number);
    return lp_conclude_order(call, driver, lope_biped_hit(driver->character->biped, push));
}

static json_t *progress_json(const lp_call *call, const lp_character *character)
{
    if (character->biped)
        return lp_biped_progress(character);
    return character->horse ? lp_horse_progress(call, character->horse) : json_object();
}

static lope_status get(lp_call *call)
{
    const lp_scene_driver *const driver = lp_character_at(call, call->values[0].index);
    if (!driver)
        return LP_BAD_ARGUMENT(call->error, "it is not being driven; anim.list shows what is");
    json_t *const json = lp_describe_character(call, driver->character);
    call->arena.failed |= json_object_update_new(json, progress_json(call, driver->character)) != 0;
    return lp_give_and_say(call, json);
}

const lp_command lp_character_commands[] = {
    {"biped.drive",
     "Walks or runs a biped",
     "Human 1.4 20",
     lp_drive,
     {BRANCH("path"), NUMBER("speed", NULL, "m/s", -25, 25, ), TURN_RATE},
     .variant = CHARACTER_BIPED},
    {"biped.jump", "Makes a biped jump", "Human 0.4", biped_jump,
     .parameters = {BRANCH("path"), NUMBER("height", "0.4", "metres", 0.01, 10, )}},
    {"biped.hit", "Shoves a biped along one of the scene's axes", "Human left", biped_hit,
     .parameters = {BRANCH("path"), OF_TYPE(AXIS, "axis", "forward", ),
                    NUMBER("speed", "1", "m/s", 0, 10, )}},
    {"character.attach", "Makes a model a biped or a horse afresh, in a unit or style of its own",
     "Human unit=1 style=smooth", attach,
     .parameters = {BRANCH("path"), NUMBER("unit", "1", "metres", 1e-6, 1e6, ),
                    OF_TYPE(WORD, "style", "planted", .words = lp_style_names)}},
    {"character.get", "Gives what a biped, horse or rider is doing, as JSON", "Human", get,
     .parameters = {BRANCH("path")}},
    {0},
};
