/* Bipeds, horses and riders. The first order that a model gets makes it a character. */
#include "io/files.h"
#include "motion/rig/rig.h"
#include "script/commands/drivers.h"

static const double survey_cost = 1e6;                                     /* Lua instructions. */
static const char *const side_words[] = {"either", "left", "right", NULL}; /* By lope_side. */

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

static lope_status refuse_kind(const lp_call *call, lp_character_kind is, lp_character_kind wanted)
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
    return is == kind ? LOPE_OK : refuse_kind(call, is, kind);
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

static lope_status drive(lp_call *call)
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

static lope_status list_gaits(lp_call *call, lp_words *words)
{
    for (int32_t i = 0; lope_moves_gait_name(call->console->characters.moves, i); i++)
        lp_words_add(call, words, lope_moves_gait_name(call->console->characters.moves, i));
    return LOPE_OK;
}

/* The jump has a command of its own. */
static lope_status list_actions(lp_call *call, lp_words *words)
{
    for (int32_t i = 0; lope_moves_action_name(call->console->characters.moves, i); i++)
        if (i != LOPE_ACTION_JUMP)
            lp_words_add(call, words, lope_moves_action_name(call->console->characters.moves, i));
    return LOPE_OK;
}

typedef enum horse_order {
    ORDER_ACCELERATE,
    ORDER_DECELERATE,
    ORDER_PERFORM,
    ORDER_GAIT,
    ORDER_LEAD,
    ORDER_TURN,
    ORDER_SIDE_STEP,
    ORDER_REAR,
    ORDER_KICK,
    ORDER_BUCK,
    ORDER_JUMP,
} horse_order;

static lope_status pass_order(lope_horse *horse, horse_order order, const lp_value *values)
{
    const float first = (float)values[1].number, second = (float)values[2].number;
    switch (order) {
    case ORDER_ACCELERATE:
        return lope_horse_accelerate(horse, first);
    case ORDER_DECELERATE:
        return lope_horse_decelerate(horse, first);
    case ORDER_PERFORM:
        return lope_horse_perform(horse, values[1].index + (values[1].index >= LOPE_ACTION_JUMP),
                                  second);
    case ORDER_GAIT:
        return values[2].text ? lope_horse_set_pace(horse, values[1].index, second)
                              : lope_horse_set_gait(horse, values[1].index);
    case ORDER_LEAD:
        return lope_horse_set_lead(horse, (lope_side)values[1].index);
    case ORDER_TURN:
        return lope_horse_turn(horse, first * LP_DEGREE, second);
    case ORDER_SIDE_STEP:
        return lope_horse_side_step(horse, (lope_side)(LOPE_SIDE_LEFT + values[1].index), second);
    case ORDER_REAR:
        return lope_horse_rear(horse, first);
    case ORDER_KICK:
        return lope_horse_kick(horse, values[1].index == 0, second);
    case ORDER_BUCK:
        return lope_horse_buck(horse, first);
    default:
        return lope_horse_jump(horse, first, second);
    }
}

static lope_status order_horse(lp_call *call)
{
    lp_scene_driver *driver;
    LP_TRY(lp_summon(call, 0, CHARACTER_HORSE, &driver));
    return lp_conclude_order(
        call, driver,
        pass_order(driver->character->horse, (horse_order)call->command->variant, call->values));
}

static lope_status mount(lp_call *call)
{
    lp_scene_driver *horse;
    LP_TRY(lp_summon(call, 1, CHARACTER_HORSE, &horse));
    const lp_scene_driver *const old = lp_character_at(call, call->values[0].index);
    if (old && old->character->horse)
        return refuse_kind(call, CHARACTER_HORSE, CHARACTER_BIPED);
    for (const lp_character *at = horse->character->first_rider; at; at = at->next_rider)
        if (lp_character_active(call->scene, at) && (!old || at != old->character))
            return LP_BAD_ARGUMENT(call->error, "\"%s\" rides it already; anim.stop takes it off",
                                   lp_node_path(call, at->node));
    lope_character_def def = lp_console_characters(call->console);
    lope_driver_id id;
    def.mount = driver_id(call->scene, horse);
    LP_TRY(lp_add_character(call, old ? old->node : lp_body_root(call, call->values[0].index), def,
                            old ? old->character->rig->unit : 1, &id));
    return lp_conclude_order(call, lp_driver_find(call->scene, id, LOPE_DRIVER_CHARACTER), LOPE_OK);
}

static lope_status set_rider(lp_call *call)
{
    lp_scene_driver *driver;
    LP_TRY(lp_summon(call, 0, CHARACTER_RIDER, &driver));
    lope_rider_input input = driver->character->input;
    bool *const flags[] = {&input.attacking, &input.has_target, &input.sitting};
    for (int32_t i = 0; i < LP_COUNT(flags); i++)
        if (call->values[i + 1].text)
            *flags[i] = call->values[i + 1].index;
    return lp_conclude_order(
        call, driver,
        lope_scene_set_rider_input(call->scene, driver_id(call->scene, driver), &input));
}

static json_t *progress_json(const lp_call *call, const lp_character *character)
{
    const lope_horse *const horse = character->horse;
    if (character->biped)
        return lp_biped_progress(character);
    if (!horse)
        return json_object();
    return json_pack(
        "{ss*sosososossso}", "current_gait",
        lope_moves_gait_name(call->console->characters.moves, lope_horse_current_gait(horse)),
        "current_speed", lp_json_float(lope_horse_current_speed(horse)), "heading",
        lp_json_float(lope_horse_heading(horse) / LP_DEGREE), "phase",
        lp_json_float(lope_horse_phase(horse)), "bob", lp_json_float(lope_horse_bob(horse)), "lead",
        side_words[lope_horse_lead(horse)], "stride_time",
        lp_json_float(lope_horse_stride_cycle(horse)));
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

static const char *const leg_words[] = {"hind", "fore", NULL};

#define TURN_RATE NUMBER("turn_rate", "0", "degrees a second, to the left", -225, 225, )
#define STRENGTH(label) NUMBER(label, "1", NULL, 0, 1, )

const lp_command lp_character_commands[] = {
    {"biped.drive",
     "Walks or runs a biped",
     "Human 1.4 20",
     drive,
     {BRANCH("path"), NUMBER("speed", NULL, "m/s", -25, 25, ), TURN_RATE},
     .variant = CHARACTER_BIPED},
    {"biped.jump", "Makes a biped jump", "Human 0.4", biped_jump,
     .parameters = {BRANCH("path"), NUMBER("height", "0.4", "metres", 0.01, 10, )}},
    {"biped.hit", "Shoves a biped along one of the scene's axes", "Human left", biped_hit,
     .parameters = {BRANCH("path"), OF_TYPE(AXIS, "axis", "forward", ),
                    NUMBER("speed", "1", "m/s", 0, 10, )}},
    {"horse.drive",
     "Rides a horse at a speed, which picks its gait",
     "Horse 4 15",
     drive,
     {BRANCH("path"), NUMBER("speed", NULL, "m/s", -1, 25, ), TURN_RATE},
     .variant = CHARACTER_HORSE},
    {"horse.gait",
     "Asks a horse for a gait",
     "Horse canter",
     order_horse,
     {BRANCH("path"), OF_TYPE(WORD, "gait", NULL, .list = list_gaits),
      NUMBER("speed", "", "m/s", 0, 25, )},
     .variant = ORDER_GAIT},
    {"horse.accelerate",
     "Adds to a horse's speed, which picks its gait",
     "Horse 2",
     order_horse,
     {BRANCH("path"), NUMBER("speed", NULL, "m/s", 0, 25, )},
     .variant = ORDER_ACCELERATE},
    {"horse.decelerate",
     "Takes from a horse's speed, down to a halt",
     "Horse 1",
     order_horse,
     {BRANCH("path"), NUMBER("speed", NULL, "m/s", 0, 25, )},
     .variant = ORDER_DECELERATE},
    {"horse.lead",
     "Asks for a lead in the canter and gallop",
     "Horse right",
     order_horse,
     {BRANCH("path"), OF_TYPE(WORD, "lead", NULL, .words = side_words)},
     .variant = ORDER_LEAD},
    {"horse.turn",
     "Turns a horse by an angle",
     "Horse 90",
     order_horse,
     {BRANCH("path"), NUMBER("angle", NULL, "degrees, to the left", -3600, 3600, ),
      NUMBER("banking", "0", NULL, -1, 1, )},
     .variant = ORDER_TURN},
    {"horse.side_step",
     "Moves a horse sideways",
     "Horse left 1",
     order_horse,
     {BRANCH("path"), OF_TYPE(WORD, "side", NULL, .words = side_words + LOPE_SIDE_LEFT),
      NUMBER("distance", "1", "metres", 0, 100, )},
     .variant = ORDER_SIDE_STEP},
    {"horse.rear",
     "Makes a horse rear",
     "Horse",
     order_horse,
     {BRANCH("path"), STRENGTH("height")},
     .variant = ORDER_REAR},
    {"horse.kick",
     "Makes a horse kick",
     "Horse hind",
     order_horse,
     {BRANCH("path"), OF_TYPE(WORD, "legs", "hind", .words = leg_words), STRENGTH("power")},
     .variant = ORDER_KICK},
    {"horse.buck",
     "Makes a horse buck",
     "Horse",
     order_horse,
     {BRANCH("path"), STRENGTH("intensity")},
     .variant = ORDER_BUCK},
    {"horse.jump",
     "Makes a horse jump",
     "Horse 1 3",
     order_horse,
     {BRANCH("path"), NUMBER("height", "1", "metres", 0, 10, ),
      NUMBER("distance", "3", "metres", 0, 30, )},
     .variant = ORDER_JUMP},
    {"horse.perform",
     "Makes a horse do any action of its moves",
     "Horse kick_fore 0.5",
     order_horse,
     {BRANCH("path"), OF_TYPE(WORD, "action", NULL, .list = list_actions), STRENGTH("strength")},
     .variant = ORDER_PERFORM},
    {"rider.mount", "Seats a biped on a horse", "Human Horse", mount,
     .parameters = {NODE("path"), NODE("horse")}},
    {"rider.set", "Changes what a rider is doing", "Human attacking=true", set_rider,
     .parameters = {NODE("path"), OF_TYPE(FLAG, "attacking", "", ),
                    OF_TYPE(FLAG, "has_target", "", ), OF_TYPE(FLAG, "sitting", "", )}},
    {"character.attach", "Makes a model a biped or a horse afresh, in a unit or style of its own",
     "Human unit=1 style=smooth", attach,
     .parameters = {BRANCH("path"), NUMBER("unit", "1", "metres", 1e-6, 1e6, ),
                    OF_TYPE(WORD, "style", "planted", .words = lp_style_names)}},
    {"character.get", "Gives what a biped, horse or rider is doing, as JSON", "Human", get,
     .parameters = {BRANCH("path")}},
    {0},
};
