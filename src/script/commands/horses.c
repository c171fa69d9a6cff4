/* Orders for horses and their riders. */
#include "io/files.h"
#include "script/commands/drivers.h"

static const char *const side_words[] = {"either", "left", "right", NULL}; /* By lope_side. */
static const char *const leg_words[] = {"hind", "fore", NULL};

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
        return lp_refuse_kind(call, CHARACTER_HORSE, CHARACTER_BIPED);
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

json_t *lp_horse_progress(const lp_call *call, const lope_horse *horse)
{
    return json_pack(
        "{ss*sosososossso}", "current_gait",
        lope_moves_gait_name(call->console->characters.moves, lope_horse_current_gait(horse)),
        "current_speed", lp_json_float(lope_horse_current_speed(horse)), "heading",
        lp_json_float(lope_horse_heading(horse) / LP_DEGREE), "phase",
        lp_json_float(lope_horse_phase(horse)), "bob", lp_json_float(lope_horse_bob(horse)), "lead",
        side_words[lope_horse_lead(horse)], "stride_time",
        lp_json_float(lope_horse_stride_cycle(horse)));
}

#define STRENGTH(label) NUMBER(label, "1", NULL, 0, 1, )

const lp_command lp_horse_commands[] = {
    {"horse.drive",
     "Rides a horse at a speed, which picks its gait",
     "Horse 4 15",
     lp_drive,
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
    {0},
};
