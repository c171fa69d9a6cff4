#include "motion/horse/moves.h"

#include "base/def.h"
#include "base/error.h"
#include "base/spelling.h"
#include "motion/gait/gait.h"
#include "motion/horse/curve.h"
#include "motion/horse/seats.h"

LP_NO_TAIL_PADDING(lope_gait_def, reserved);
LP_NO_TAIL_PADDING(lope_action_def, reserved);

static const float longest_action = 600; /* Seconds. */
static const float greatest_value = 3;   /* Radians or hip heights. */

void lope_gait_def_init(lope_gait_def *def, size_t size)
{
    const lope_gait_def defaults = {.speed = 1.5f,
                                    .stride_time = 1.2f,
                                    .duty = 0.62f,
                                    .quickening = 0.4f,
                                    .front_lift = 0.12f,
                                    .hind_lift = 0.12f,
                                    .sink = 0.15f};
    def_write(def, size, &defaults, sizeof defaults);
}

void lope_action_def_init(lope_action_def *def, size_t size)
{
    const lope_action_def defaults = {.halts = true};
    def_write(def, size, &defaults, sizeof defaults);
}

static lope_status check_range(const char *field, float value, float low, float high,
                               lope_error *error)
{
    if (value >= low && value <= high)
        return LOPE_OK;
    return LP_BAD_ARGUMENT(error, "%s is %g; it must be from %g to %g", field, (double)value,
                           (double)low, (double)high);
}

/* Times rise from 0 to `last` at most. */
static lope_status check_keys(const lope_curve *curve, float last, lope_error *error)
{
    if (!curve->keys || curve->key_count < 1)
        return LP_BAD_ARGUMENT(error, "it has no keys");
    for (int32_t i = 0; i < curve->key_count; i++) {
        LP_TRY(check_range("a key's time", curve->keys[i].time, 0, last, error));
        if (!(fabsf(curve->keys[i].value) <= greatest_value))
            return LP_BAD_ARGUMENT(error,
                                   "key %d is beyond 3 hip heights, or 3 radians (171 degrees)", i);
        if (i > 0 && curve->keys[i].time < curve->keys[i - 1].time + 1e-4f)
            return LP_BAD_ARGUMENT(error, "key %d is not later than the one before", i);
    }
    return LOPE_OK;
}

static lope_status check_curve(const lope_curve *curve, bool repeats, float last, lope_error *error)
{
    lp_channel channel;
    if (!lp_channel_find(curve->channel, &channel))
        return LP_BAD_ARGUMENT(error, "there is no such channel");
    if (repeats && channel.legs != 0)
        return LP_BAD_ARGUMENT(error, "only an action can move legs by curves");
    LP_TRY(check_keys(curve, last, error));
    if (!repeats && (curve->keys[0].value != 0 || curve->keys[curve->key_count - 1].value != 0))
        return LP_BAD_ARGUMENT(error,
                               "its first and last keys must be 0, or the animal would jerk");
    return LOPE_OK;
}

static lope_status check_curves(const lope_curve *curves, int32_t count, bool repeats, float last,
                                lope_error *error)
{
    if (count < 0 || (count > 0 && !curves))
        return LP_BAD_ARGUMENT(error, "its curves are missing");
    for (int32_t i = 0; i < count; i++) {
        if (!curves[i].channel)
            return LP_BAD_ARGUMENT(error, "curve %d names no channel", i);
        const lope_status status = check_curve(&curves[i], repeats, last, error);
        if (status != LOPE_OK) {
            lp_error_prefix(error, "curve \"%s\"", curves[i].channel);
            return status;
        }
    }
    return LOPE_OK;
}

static lope_status check_footfalls(const lope_gait_def *def, int32_t index, lope_error *error)
{
    if (index == LOPE_GAIT_IDLE)
        return def->leg_count == 0 ? LOPE_OK : LP_BAD_ARGUMENT(error, "it cannot have touchdowns");
    if (!def->touchdowns || def->leg_count < 4 || def->leg_count > MOST_LEGS ||
        def->leg_count % 2 != 0)
        return LP_BAD_ARGUMENT(error, "it needs touchdowns for 4, 6 or 8 legs, not %d",
                               def->leg_count);
    for (int32_t i = 0; i < def->leg_count; i++)
        LP_TRY(check_range("a touchdown", def->touchdowns[i], 0, 0.9999f, error));
    if (index == LOPE_GAIT_BACK || (index > LOPE_GAIT_BACK && def->speed < 0))
        return check_range("speed", def->speed, -25, -0.01f, error);
    return check_range("speed", def->speed, 0.01f, 25, error);
}

static lope_status check_gait(const lope_gait_def *def, int32_t index, lope_error *error)
{
    LP_TRY(check_footfalls(def, index, error));
    LP_TRY(check_range("stride_time", def->stride_time, 0.1f, 60, error));
    LP_TRY(check_range("duty", def->duty, 0.1f, 0.9f, error));
    LP_TRY(check_range("quickening", def->quickening, 0, 0.9f, error));
    LP_TRY(check_range("front_lift", def->front_lift, 0, 0.6f, error));
    LP_TRY(check_range("hind_lift", def->hind_lift, 0, 0.6f, error));
    LP_TRY(check_range("sink", def->sink, 0, 1, error));
    LP_TRY(check_range("flourish", def->flourish, 0, 1, error));
    return check_curves(def->curves, def->curve_count, true, 0.9999f, error);
}

/* One array of both. NULL if memory runs out. */
static const lope_curve *copy_curves(lp_arena *arena, const lope_curve *curves, int32_t count,
                                     lp_seat seat)
{
    lope_curve *const copies = LP_NEW(arena, lope_curve, (int64_t)count + seat.curve_count);
    for (int32_t i = 0; copies && i < count + seat.curve_count; i++) {
        const lope_curve *const curve = i < count ? &curves[i] : &seat.curves[i - count];
        copies[i] = (lope_curve){lp_arena_string(arena, curve->channel),
                                 LP_COPY(arena, lope_curve_key, curve->keys, curve->key_count),
                                 curve->key_count};
    }
    return arena->failed ? NULL : copies;
}

static lope_status keep_gait(lope_moves *moves, int32_t index, lope_gait_def def, lp_seat seat,
                             lope_error *error)
{
    moves->arena.failed = false;
    lp_gait_table *const gait = LP_NEW(&moves->arena, lp_gait_table, 1);
    def.name = lp_arena_string(&moves->arena, def.name);
    def.touchdowns =
        def.leg_count > 0 ? LP_COPY(&moves->arena, float, def.touchdowns, def.leg_count) : NULL;
    def.curves = copy_curves(&moves->arena, def.curves, def.curve_count, seat);
    def.curve_count += seat.curve_count;
    def.speed = index == LOPE_GAIT_IDLE ? 0 : def.speed;
    if (!gait || !def.curves)
        return LP_NO_MEMORY(error);
    gait->def = def;
    for (const lope_curve *curve = def.curves; curve < def.curves + def.curve_count; curve++) {
        lp_channel channel;
        const bool known = lp_channel_find(curve->channel, &channel);
        for (int32_t i = 0; known && i < STRIDE_SAMPLES; i++)
            gait->samples[i][channel.index] += lp_curve_cycle(curve, (float)i / STRIDE_SAMPLES);
    }
    for (int32_t i = 0; i < STRIDE_SAMPLES; i++)
        for (int32_t channel = 0; channel < BODY_CHANNELS; channel++)
            gait->means[channel] += gait->samples[i][channel] / STRIDE_SAMPLES;
    moves->gaits[index] = gait;
    moves->gait_count = maxi(moves->gait_count, index + 1);
    return LOPE_OK;
}

static lope_status keep_action(lope_moves *moves, int32_t index, lope_action_def def, lp_seat seat,
                               lope_error *error)
{
    moves->arena.failed = false;
    lp_action_table *const action = LP_NEW(&moves->arena, lp_action_table, 1);
    lp_channel *const channels =
        LP_NEW(&moves->arena, lp_channel, (int64_t)def.curve_count + seat.curve_count);
    def.name = lp_arena_string(&moves->arena, def.name);
    def.curves = copy_curves(&moves->arena, def.curves, def.curve_count, seat);
    def.curve_count += seat.curve_count;
    if (!action || !channels || !def.curves)
        return LP_NO_MEMORY(error);
    *action = (lp_action_table){def, channels, 0};
    for (int32_t i = 0; i < def.curve_count; i++) {
        lp_channel_find(def.curves[i].channel, &channels[i]);
        action->duration =
            maxf(action->duration, def.curves[i].keys[def.curves[i].key_count - 1].time);
    }
    moves->actions[index] = action;
    moves->action_count = maxi(moves->action_count, index + 1);
    return LOPE_OK;
}

/* The number that a move gets: that of its namesake, or the next. */
static lope_status number(const char *name, int32_t count, int32_t *index, lope_error *error)
{
    if (!name || !*name)
        return LP_BAD_ARGUMENT(error, "a gait or an action needs a name");
    *index = *index == LOPE_NONE ? count : *index;
    if (*index == MOST_MOVES)
        return LP_BAD_ARGUMENT(error, "\"%s\": a set holds at most %d gaits and as many actions",
                               name, MOST_MOVES);
    return LOPE_OK;
}

lope_status lope_moves_add_gait(lope_moves *moves, const lope_gait_def *def, lope_error *error)
{
    if (!moves)
        return LP_BAD_ARGUMENT(error, "the set of moves is NULL");
    lope_gait_def full;
    if (!LP_READ_DEF(lope_gait_def, full, def))
        return LP_UNINITIALISED(error, lope_gait_def);
    int32_t index = lope_moves_find_gait(moves, full.name);
    LP_TRY(number(full.name, moves->gait_count, &index, error));
    const lope_status status = check_gait(&full, index, error);
    if (status == LOPE_OK)
        return keep_gait(moves, index, full, (lp_seat){NULL, 0}, error);
    lp_error_prefix(error, "gait \"%s\"", full.name);
    return status;
}

lope_status lope_moves_add_action(lope_moves *moves, const lope_action_def *def, lope_error *error)
{
    if (!moves)
        return LP_BAD_ARGUMENT(error, "the set of moves is NULL");
    lope_action_def full;
    if (!LP_READ_DEF(lope_action_def, full, def))
        return LP_UNINITIALISED(error, lope_action_def);
    int32_t index = lope_moves_find_action(moves, full.name);
    LP_TRY(number(full.name, moves->action_count, &index, error));
    const lope_status status =
        full.curve_count == 0
            ? LP_BAD_ARGUMENT(error, "it has no curves")
            : check_curves(full.curves, full.curve_count, false,
                           index == LOPE_ACTION_JUMP ? JUMP_STAGES : longest_action, error);
    if (status == LOPE_OK)
        return keep_action(moves, index, full, (lp_seat){NULL, 0}, error);
    lp_error_prefix(error, "action \"%s\"", full.name);
    return status;
}

static lope_status keep_own(lope_moves *moves, lope_error *error)
{
    for (int32_t gait = 0; gait <= LOPE_GAIT_BACK; gait++)
        LP_TRY(keep_gait(moves, gait, lp_own_gait(gait), lp_gait_seat_curves(gait), error));
    for (int32_t action = 0; action <= LOPE_ACTION_JUMP; action++)
        LP_TRY(keep_action(moves, action, lp_own_action(action), lp_action_seat_curves(action),
                           error));
    return LOPE_OK;
}

lope_status lope_moves_create(const lope_allocator *allocator, lope_moves **moves,
                              lope_error *error)
{
    lope_moves *const made = lp_owner_create(allocator, sizeof *made);
    const lope_status status = made ? keep_own(made, error) : LP_NO_MEMORY(error);
    *moves = lp_owner_keep(made, status);
    return status;
}

void lope_moves_destroy(lope_moves *moves)
{
    lp_owner_destroy(moves);
}

int32_t lope_moves_find_gait(const lope_moves *moves, const char *name)
{
    if (!moves)
        return LOPE_NONE;
    for (int32_t i = 0; name && i < moves->gait_count; i++)
        if (lp_same_name(moves->gaits[i]->def.name, name))
            return i;
    return LOPE_NONE;
}

int32_t lope_moves_find_action(const lope_moves *moves, const char *name)
{
    if (!moves)
        return LOPE_NONE;
    for (int32_t i = 0; name && i < moves->action_count; i++)
        if (lp_same_name(moves->actions[i]->def.name, name))
            return i;
    return LOPE_NONE;
}

int32_t lope_moves_gait_count(const lope_moves *moves)
{
    return moves ? moves->gait_count : 0;
}

int32_t lope_moves_action_count(const lope_moves *moves)
{
    return moves ? moves->action_count : 0;
}

const char *lope_moves_gait_name(const lope_moves *moves, int32_t gait)
{
    return moves && gait >= 0 && gait < moves->gait_count ? moves->gaits[gait]->def.name : NULL;
}

const char *lope_moves_action_name(const lope_moves *moves, int32_t action)
{
    return moves && action >= 0 && action < moves->action_count ? moves->actions[action]->def.name
                                                                : NULL;
}

#define MIRROR_SIGN(id, name, angle, sided) (sided) ? -1.0f : 1.0f,

void lp_gait_table_sample(const lp_gait_table *gait, float phase, bool mirrored, float weight,
                          float channels[BODY_CHANNELS])
{
    static const float signs[] = {LP_BODY_CHANNELS(MIRROR_SIGN)};
    const uint32_t at = (uint32_t)(phase * STRIDE_SAMPLES);
    const float t = phase * STRIDE_SAMPLES - (float)at, half = 0.5f * weight;
    /* Catmull-Rom. */
    const float weights[] = {-half * t * squared(1 - t), half * (2 + t * t * (3 * t - 5)),
                             half * t * (1 + t * (4 - 3 * t)), half * t * t * (t - 1)};
    float sum[BODY_CHANNELS] = {0};
    for (uint32_t row = 0; row < 4; row++)
        for (int32_t i = 0; i < BODY_CHANNELS; i++)
            sum[i] += weights[row] * gait->samples[(at + row - 1) % STRIDE_SAMPLES][i];
    for (int32_t i = 0; i < BODY_CHANNELS; i++)
        channels[i] += sum[i] * (mirrored ? signs[i] : 1);
}
