#include <stdio.h>

#include "base/vector.h"
#include "io/bake/driver.h"
#include "motion/horse/moves.h"

enum {
    MANOEUVRE_COUNT = 4
};

/* For the usual horse. The jump's distance is what a canter covers during its flight. */
static const double turn_rate = 60 * LP_DEGREE, jump_height = 1.2, jump_distance = 3.3;

static const char *with_side(const char *stem, lope_side side, lp_arena *arena)
{
    const size_t size = strlen(stem) + sizeof "_right";
    char *const name = LP_NEW(arena, char, (int64_t)size);
    if (name)
        snprintf(name, size, "%s_%s", stem, side == LOPE_SIDE_LEFT ? "left" : "right");
    return name;
}

static lp_script *add_loop(lp_set *set, const char *motion, int32_t gait)
{
    lp_set_member *const member = &set->members[set->count++];
    *member = (lp_set_member){.motion = motion, .script = lp_script_of(gait), .loop = true};
    return &member->script;
}

static void add_gait(const lp_stage *stage, int32_t gait, lp_set *set)
{
    const char *const name = stage->known.gaits.names[gait];
    if (!stage->breeding.moves->gaits[gait]->def.leads) {
        add_loop(set, name, gait);
        return;
    }
    for (lope_side side = LOPE_SIDE_LEFT; side <= LOPE_SIDE_RIGHT; side++)
        add_loop(set, with_side(name, side, stage->arena), gait)->lead = side;
}

static void add_manoeuvres(const lp_stage *stage, lp_set *set)
{
    add_loop(set, "turn_left", LOPE_GAIT_IDLE)->turn_rate = turn_rate / stage->tempo;
    add_loop(set, "turn_right", LOPE_GAIT_IDLE)->turn_rate = -turn_rate / stage->tempo;
    add_loop(set, "strafe_left", LOPE_GAIT_IDLE)->aside = LOPE_SIDE_LEFT;
    add_loop(set, "strafe_right", LOPE_GAIT_IDLE)->aside = LOPE_SIDE_RIGHT;
}

static void add_action(const lp_stage *stage, int32_t action, lp_set *set)
{
    const char *const name = stage->known.actions.names[action];
    lp_set_member *const member = &set->members[set->count++];
    *member =
        (lp_set_member){.motion = name,
                        .script = lp_script_of(LOPE_GAIT_IDLE),
                        .cue = {.text = name, .kind = CUE_ACTION, .choice = action, .values = {1}}};
    if (action != LOPE_ACTION_JUMP)
        return;
    const double size = stage->tempo * stage->tempo;
    member->cue = (lp_cue){
        .text = name, .kind = CUE_JUMP, .values = {jump_height * size, jump_distance * size}};
    if (stage->known.gaits.names[LOPE_GAIT_CANTER])
        member->script.gait = LOPE_GAIT_CANTER;
}

lope_status lp_animal_list_set(const lp_stage *stage, lp_set *set, lope_error *error)
{
    const lp_vocabulary *const known = &stage->known;
    const int32_t most = 2 * known->gaits.count + MANOEUVRE_COUNT + known->actions.count;
    *set = (lp_set){LP_NEW(stage->arena, lp_set_member, most), 0};
    if (!set->members)
        return LP_NO_MEMORY(error);
    /* The last is "auto". */
    for (int32_t gait = 0; gait + 1 < known->gaits.count; gait++)
        if (known->gaits.names[gait])
            add_gait(stage, gait, set);
    add_manoeuvres(stage, set);
    for (int32_t action = 0; action < known->actions.count; action++)
        add_action(stage, action, set);
    return stage->arena->failed ? LP_NO_MEMORY(error) : LOPE_OK;
}
