#include "base/vector.h"
#include "io/bake/driver.h"
#include "motion/gait/easing.h"

typedef struct entry {
    const char *motion;
    int32_t gait;
    float speed;                /* Of the gait's usual one. */
    float direction, turn_rate; /* Degrees, at a tempo of 1. */
} entry;

static const entry loops[] = {
    {"idle", BIPED_IDLE, 1, 0, 0},
    {"walk", BIPED_WALK, 1, 0, 0},
    {"run", BIPED_RUN, 1, 0, 0},
    {"back", BIPED_BACK, 1, 0, 0},
    {"strafe_left", BIPED_WALK, 0.6f, 90, 0},
    {"strafe_right", BIPED_WALK, 0.6f, -90, 0},
    {"forward_left", BIPED_WALK, 0.85f, 45, 0},
    {"forward_right", BIPED_WALK, 0.85f, -45, 0},
    {"back_left", BIPED_BACK, 0.9f, -45, 0},
    {"back_right", BIPED_BACK, 0.9f, 45, 0},
    {"turn_left", BIPED_IDLE, 1, 0, 90},
    {"turn_right", BIPED_IDLE, 1, 0, -90},
};

static const char *const jump_parts[] = {"jump_start", "jump_air", "jump_land"};

/* At a tempo of 1. */
static const double flight_seconds = 0.6, recovery_seconds = 0.8;

static lp_set_member loop_of(const lp_stage *stage, const entry *loop)
{
    lp_script script = lp_script_of(loop->gait);
    script.speed = lp_biped_usual_speed(loop->gait) * loop->speed * stage->tempo;
    script.direction = loop->direction * LP_DEGREE;
    script.turn_rate = loop->turn_rate * LP_DEGREE / stage->tempo;
    /* The styles that play key poses only go forward and back. */
    const bool straight = loop->direction == 0 && loop->turn_rate == 0;
    return (lp_set_member){.motion = loop->motion,
                           .script = script,
                           .loop = true,
                           .unsuited = !straight && stage->style != LOPE_STYLE_PLANTED};
}

/* The three parts are cut from one jump, so each begins where the last ended. */
static lp_set_member jump_part(const lp_stage *stage, int32_t part)
{
    const double tempo = stage->tempo, flight = flight_seconds * tempo;
    return (lp_set_member){
        .motion = jump_parts[part],
        .script = lp_script_of(BIPED_IDLE),
        .cue = {.text = "0:jump", .kind = CUE_JUMP, .values = {LP_GRAVITY * flight * flight / 8}},
        .cuts = {LP_CROUCH_SECONDS * tempo, flight, recovery_seconds * tempo},
        .cut_count = part + 1,
        .unsuited = stage->style != LOPE_STYLE_PLANTED};
}

lope_status lp_biped_list_set(const lp_stage *stage, lp_set *set, lope_error *error)
{
    *set = (lp_set){LP_NEW(stage->arena, lp_set_member, LP_COUNT(loops) + LP_COUNT(jump_parts)), 0};
    if (!set->members)
        return LP_NO_MEMORY(error);
    for (int32_t i = 0; i < LP_COUNT(loops); i++)
        set->members[set->count++] = loop_of(stage, &loops[i]);
    for (int32_t i = 0; i < LP_COUNT(jump_parts); i++)
        set->members[set->count++] = jump_part(stage, i);
    return LOPE_OK;
}
