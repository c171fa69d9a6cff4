/* A character's rig and style are fixed when it is made, so changing them makes another. */
#include "script/commands/drivers.h"

static void carry_on_horse(lope_horse *horse, const lope_horse *old, float turn_rate)
{
    lope_horse_set_pace(horse, lope_horse_gait(old), fabsf(lope_horse_speed(old)));
    lope_horse_set_turn_rate(horse, turn_rate);
}

static lope_status carry_on(lp_call *call, lp_character *character, const lp_character *old)
{
    if (character_kind(character) != character_kind(old))
        return LOPE_OK;
    character->input = old->input;
    if (character->rider)
        return LOPE_OK;
    character->speed = old->speed;
    character->turn_rate = old->turn_rate;
    character->walker = old->walker;
    character->walker.cue = 0;
    character->lock = old->lock;
    lp_character_move(character, lp_character_place(old));
    if (character->horse)
        carry_on_horse(character->horse, old->horse, old->turn_rate);
    return character->lock.on
               ? lp_character_pose_locked(character, call->console->tuning, call->error)
               : LOPE_OK;
}

lope_rig_def lp_corrections_def(const lp_corrections *corrections)
{
    lope_rig_def rig;
    lope_rig_def_init(&rig, sizeof rig);
    rig.choices = corrections->choices;
    rig.choice_count = corrections->count;
    rig.forward = corrections->forward;
    return rig;
}

static lope_status remake(lp_call *call, const lp_character *old, lope_character_def def,
                          const lp_corrections *corrections, float unit, lope_driver_id *driver)
{
    const lope_rig_def rig = lp_corrections_def(corrections);
    def.rig = &rig;
    LP_TRY(lp_add_character(call, old->node, def, unit, driver));
    return carry_on(call, lp_driver_find(call->scene, *driver, LOPE_DRIVER_CHARACTER)->character,
                    old);
}

lope_status lp_remake_character(lp_call *call, const lp_character *old, lope_style style,
                                const lp_corrections *corrections, float unit,
                                lope_driver_id *driver)
{
    const lp_character *rider = old->first_rider;
    while (rider && !lp_character_active(call->scene, rider))
        rider = rider->next_rider;
    lope_character_def def = lp_console_characters(call->console);
    def.style = style;
    if (old->mount)
        def.mount = driver_id(call->scene, lp_character_driver(call->scene, old->mount));
    LP_TRY(remake(call, old, def, corrections, unit, driver));
    if (!rider)
        return LOPE_OK;
    lope_driver_id seated;
    def.mount = *driver;
    return remake(call, rider, def, &rider->corrections, rider->rig->unit, &seated);
}
