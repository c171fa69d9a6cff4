/* Keys, buttons and sticks, as commands for the driven character. */
#include "inside.h"

/* clang-format off */
static const studio_action actions[] = {
    {KIND_BIPED, 'X', "Stop",        "b",             "biped.drive",     "0",        NULL},
    {KIND_BIPED, ' ', "Jump",        "a",             "biped.jump",      NULL,       NULL},
    {KIND_BIPED, 'Q', "Shove left",  "leftshoulder",  "biped.hit",       "right",    "1.5"},
    {KIND_BIPED, 'E', "Shove right", "rightshoulder", "biped.hit",       "left",     "1.5"},
    {KIND_BIPED, 'H', "Go home",     "back",          "character.home",  NULL,       NULL},
    {KIND_BIPED, '1', "Straight",    NULL,            "biped.trial",     "straight", NULL},
    {KIND_BIPED, '2', "Circle",      NULL,            "biped.trial",     "circle",   NULL},
    {KIND_BIPED, '3', "Start",       NULL,            "biped.trial",     "start",    NULL},
    {KIND_BIPED, '4', "Abrupt stop", NULL,            "biped.trial",     "stop",     NULL},
    {KIND_HORSE, 'X', "Stop",        "b",             "horse.drive",     "0",        NULL},
    {KIND_HORSE, ' ', "Jump",        "a",             "horse.jump",      NULL,       NULL},
    {KIND_HORSE, 'Q', "Step left",   "leftshoulder",  "horse.side_step", "left",     NULL},
    {KIND_HORSE, 'E', "Step right",  "rightshoulder", "horse.side_step", "right",    NULL},
    {KIND_HORSE, 'R', "Rear",        "y",             "horse.rear",      NULL,       NULL},
    {KIND_HORSE, 'B', "Buck",        "x",             "horse.buck",      NULL,       NULL},
    {KIND_HORSE, 'K', "Kick behind", "dpleft",        "horse.kick",      "hind",     NULL},
    {KIND_HORSE, 'J', "Strike",      "dpright",       "horse.kick",      "fore",     NULL},
    {KIND_HORSE, 'H', "Go home",     "back",          "character.home",  NULL,       NULL},
};
/* clang-format on */

/* Slowest first. A human's are m/s. */
static const float biped_paces[] = {-1, 0, 1.4f, 3.5f, 6};
static const int32_t horse_paces[] = {LOPE_GAIT_BACK, LOPE_GAIT_IDLE,   LOPE_GAIT_WALK,
                                      LOPE_GAIT_TROT, LOPE_GAIT_CANTER, LOPE_GAIT_GALLOP};
static const float biped_turn = 120, horse_turn = 45; /* Degrees a second. */
static const float top_gallop = 11, top_backing = 1;

const studio_action *studio_action_at(int32_t index)
{
    return index < LP_COUNT(actions) ? &actions[index] : NULL;
}

static float tempo_of(const lp_character *character)
{
    return sqrtf(character->rig->hip_height /
                 (float)(character->horse ? LP_HORSE_HIP_HEIGHT : LP_HUMAN_HIP_HEIGHT));
}

/* One that is held for tuning is let go, since whoever gives it an order expects it to move. */
static const lp_character *take_reins(studio *app)
{
    const lp_character *const driven = app->crowd ? NULL : studio_find_character(app, app->driven);
    if (driven && driven->lock.on)
        studio_order(app, WORDS("biped.unlock", studio_node_word(driven->node).text), false);
    app->paused = app->paused && !driven;
    return driven;
}

void studio_perform(studio *app, const studio_action *action)
{
    studio_drive(app, studio_character_for(app, action->kind).node);
    const lp_character *const driven = take_reins(app);
    if (driven)
        studio_order(app,
                     WORDS(action->command, studio_node_word(driven->node).text, action->first,
                           action->second),
                     false);
}

static void ask_for(studio *app, const lp_character *driven, float speed, float turn_rate)
{
    studio_order(app,
                 WORDS(driven->horse ? "horse.drive" : "biped.drive",
                       studio_node_word(driven->node).text,
                       studio_number_word(clampf(speed, driven->horse ? -1 : -25, 25)).text,
                       studio_number_word(clampf(turn_rate, -225, 225)).text),
                 false);
}

static void shift_horse(studio *app, const lp_character *driven, int32_t by)
{
    int32_t at = LP_COUNT(horse_paces) - 1;
    while (at > 0 && horse_paces[at] != lope_horse_gait(driven->horse))
        at--;
    at = mini(maxi(at + by, 0), LP_COUNT(horse_paces) - 1);
    const char *const gait = lope_moves_gait_name(app->console->characters.moves, horse_paces[at]);
    studio_order(app, WORDS("horse.gait", studio_node_word(driven->node).text, gait), false);
}

static void shift_biped(studio *app, const lp_character *driven, int32_t by)
{
    const float tempo = tempo_of(driven), now = driven->speed / tempo;
    int32_t at = by > 0 ? 0 : LP_COUNT(biped_paces) - 1;
    while (at + by >= 0 && at + by < LP_COUNT(biped_paces) &&
           (float)by * (biped_paces[at] - now) < 0.05f)
        at += by;
    ask_for(app, driven, tempo * biped_paces[at], driven->turn_rate / LP_DEGREE);
}

void studio_shift(studio *app, int32_t by)
{
    const lp_character *const driven = take_reins(app);
    if (driven)
        (driven->horse ? shift_horse : shift_biped)(app, driven, by);
}

void studio_steer(studio *app, float turn)
{
    if (turn == app->steering)
        return;
    app->steering = turn;
    const lp_character *const driven = take_reins(app);
    if (driven && driven->horse)
        ask_for(app, driven, lope_horse_speed(driven->horse), turn * horse_turn / tempo_of(driven));
    else if (driven)
        ask_for(app, driven, driven->speed, turn * biped_turn / tempo_of(driven));
}

void studio_throttle(studio *app, float speed)
{
    const lp_character *const driven = take_reins(app);
    if (!driven)
        return;
    const float top = driven->horse ? top_gallop : biped_paces[LP_COUNT(biped_paces) - 1];
    /* Squared, which leaves more of the stick's travel for the slow gaits. */
    ask_for(app, driven, tempo_of(driven) * (speed > 0 ? top * speed * speed : top_backing * speed),
            driven->turn_rate / LP_DEGREE);
}
