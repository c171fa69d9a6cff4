#include <float.h>
#include <stdio.h>

#include "base/error.h"
#include "io/moves/format.h"
#include "io/settings_file.h"

enum {
    LONGEST_NAME = 24,
    MOST_LEGS_LISTED = SIDE_COUNT * MOST_PAIRS
};

typedef struct curve_list {
    const lope_curve *curves;
    int32_t count;
} curve_list;

/* Says in which member a failure lies. */
static lope_status within(const char *key, lope_status status, lope_error *error)
{
    if (status != LOPE_OK)
        lp_error_prefix(error, "%.100s", key);
    return status;
}

static lope_status refuse_name(const char *name, const char *noun, const char *const *names,
                               int32_t count, lope_error *error)
{
    const char *const nearest = lp_nearest(name, names, count);
    if (nearest)
        return LP_BAD_DATA(error, "there is no %s '%.100s'; did you mean '%s'?", noun, name,
                           nearest);
    return LP_BAD_DATA(error, "there is no %s '%.100s'; `lope moves -o all.json` shows examples",
                       noun, name);
}

static lope_status check_members(json_t *object, const char *noun, const char *const *names,
                                 int32_t count, lope_error *error)
{
    if (!json_is_object(object))
        return LP_BAD_DATA(error, "write an object, in braces");
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        int32_t i = 0;
        while (i < count && strcmp(names[i], json_object_iter_key(at)) != 0)
            i++;
        if (i == count)
            return refuse_name(json_object_iter_key(at), noun, names, count, error);
    }
    return LOPE_OK;
}

/* These two leave the value alone if the file does. */
static lope_status read_number(const json_t *json, double unit, float *value, lope_error *error)
{
    if (json && (!json_is_number(json) || fabs(json_number_value(json)) > FLT_MAX))
        return LP_BAD_DATA(error, "write a number, without quotes");
    *value = json ? (float)(json_number_value(json) * unit) : *value;
    return LOPE_OK;
}

static lope_status read_flag(const json_t *move, const char *key, bool *value, lope_error *error)
{
    const json_t *const json = json_object_get(move, key);
    if (json && !json_is_boolean(json))
        return LP_BAD_DATA(error, "%s: write true or false, without quotes", key);
    *value = json ? json_is_true(json) : *value;
    return LOPE_OK;
}

static lope_status refuse_channel(const char *name, lope_error *error)
{
#define BODY_NAME(id, text, angle, sided) text,
#define LEG_NAMES(id, text, angle, sided)                                                          \
    "hind." text, "front." text, "hind_left." text, "hind_right." text, "front_left." text,        \
        "front_right." text,
    static const char *const names[] = {LP_BODY_CHANNELS(BODY_NAME) LP_LEG_CHANNELS(LEG_NAMES)};
    return refuse_name(name, "channel", names, LP_COUNT(names), error);
}

static lope_status read_keys(const json_t *list, double unit, lp_arena *arena, lope_curve *curve,
                             lope_error *error)
{
    if (!json_is_array(list))
        return LP_BAD_DATA(error, "write a list of keys, as in [[0, 0], [0.5, 20], [1, 0]]");
    curve->key_count = (int32_t)json_array_size(list);
    lope_curve_key *const keys = LP_NEW(arena, lope_curve_key, curve->key_count);
    if (!keys)
        return LP_NO_MEMORY(error);
    curve->keys = keys;
    for (int32_t i = 0; i < curve->key_count; i++) {
        const json_t *const key = json_array_get(list, (size_t)i);
        if (json_array_size(key) != 2 ||
            read_number(json_array_get(key, 0), 1, &keys[i].time, NULL) != LOPE_OK ||
            read_number(json_array_get(key, 1), unit, &keys[i].value, NULL) != LOPE_OK)
            return LP_BAD_DATA(error, "key %d: write two numbers, [time, value]", i);
    }
    return LOPE_OK;
}

/* The file's curves take the place of any in `list` on the same channels; empty ones just remove
 * them. */
static lope_status read_curves(json_t *object, lp_arena *arena, curve_list *list, lope_error *error)
{
    if (!object)
        return LOPE_OK;
    if (!json_is_object(object))
        return LP_BAD_DATA(error, "write an object, with a list of keys for each channel");
    lope_curve *const curves =
        LP_NEW(arena, lope_curve, list->count + (int64_t)json_object_size(object));
    if (!curves)
        return LP_NO_MEMORY(error);
    int32_t count = 0;
    for (int32_t i = 0; i < list->count; i++)
        if (!json_object_get(object, list->curves[i].channel))
            curves[count++] = list->curves[i];
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        const char *const name = curves[count].channel = json_object_iter_key(at);
        lp_channel channel;
        if (!lp_channel_find(name, &channel))
            return refuse_channel(name, error);
        const lope_status status =
            read_keys(json_object_iter_value(at), channel.angle ? LP_DEGREE : 1, arena,
                      &curves[count], error);
        LP_TRY(within(name, status, error));
        count += curves[count].key_count > 0;
    }
    *list = (curve_list){curves, count};
    return LOPE_OK;
}

static lope_status read_touchdowns(json_t *object, float touchdowns[MOST_LEGS_LISTED],
                                   lope_gait_def *def, lope_error *error)
{
    if (!object)
        return LOPE_OK;
    const char *names[MOST_LEGS_LISTED];
    for (int32_t leg = 0; leg < MOST_LEGS_LISTED; leg++)
        names[leg] = lp_animal_leg_name(MOST_LEGS_LISTED, leg);
    LP_TRY(check_members(object, "leg", names, MOST_LEGS_LISTED, error));
    const int32_t given = (int32_t)json_object_size(object);
    def->leg_count = maxi(given + given % SIDE_COUNT, 2 * SIDE_COUNT);
    def->touchdowns = touchdowns;
    for (int32_t leg = 0; leg < def->leg_count; leg++) {
        const char *const name = lp_animal_leg_name(def->leg_count, leg);
        const json_t *const phase = json_object_get(object, name);
        if (!phase)
            return LP_BAD_DATA(error, "%s is missing", name);
        LP_TRY(within(name, read_number(phase, 1, &touchdowns[leg], error), error));
    }
    return LOPE_OK;
}

typedef int32_t find_fn(const lope_moves *moves, const char *name);

/* LOPE_NONE if the move starts from nothing. */
static lope_status find_source(const lope_moves *moves, const json_t *move, find_fn *find,
                               int32_t *index, lope_error *error)
{
    const json_t *const from = json_object_get(move, "from");
    *index = json_is_string(from) ? find(moves, json_string_value(from)) : LOPE_NONE;
    if (from && *index == LOPE_NONE)
        return LP_BAD_DATA(error, "from: name a move of this kind that is built in or comes "
                                  "earlier; `lope moves` lists them");
    return LOPE_OK;
}

static lope_status read_gait(const lope_moves *moves, json_t *move, lp_arena *arena,
                             lope_gait_def *def, lope_error *error)
{
    const char *members[LP_COUNT(gait_numbers) + 4] = {"from", "touchdowns", "leads", "curves"};
    for (int32_t i = 0; i < LP_COUNT(gait_numbers); i++)
        members[i + 4] = gait_numbers[i].key;
    LP_TRY(check_members(move, "field", members, LP_COUNT(members), error));
    int32_t source;
    LP_TRY(find_source(moves, move, lope_moves_find_gait, &source, error));
    if (source != LOPE_NONE)
        *def = moves->gaits[source]->def;
    for (const lp_gait_number *n = gait_numbers; n < gait_numbers + LP_COUNT(gait_numbers); n++)
        LP_TRY(within(
            n->key, read_number(json_object_get(move, n->key), n->unit, gait_number(def, n), error),
            error));
    if (!(def->sink >= 0 && def->sink <= 1))
        return LP_BAD_DATA(error, "sink: write from 0 to 57 degrees");
    LP_TRY(read_flag(move, "leads", &def->leads, error));
    float *const touchdowns = LP_NEW(arena, float, MOST_LEGS_LISTED);
    if (!touchdowns)
        return LP_NO_MEMORY(error);
    LP_TRY(within("touchdowns",
                  read_touchdowns(json_object_get(move, "touchdowns"), touchdowns, def, error),
                  error));
    curve_list list = {def->curves, def->curve_count};
    LP_TRY(
        within("curves", read_curves(json_object_get(move, "curves"), arena, &list, error), error));
    def->curves = list.curves;
    def->curve_count = list.count;
    return LOPE_OK;
}

static lope_status read_action(const lope_moves *moves, json_t *move, lp_arena *arena,
                               lope_action_def *def, lope_error *error)
{
    static const char *const members[] = {"from", "halts", "curves"};
    LP_TRY(check_members(move, "field", members, LP_COUNT(members), error));
    int32_t source;
    LP_TRY(find_source(moves, move, lope_moves_find_action, &source, error));
    if (source != LOPE_NONE)
        *def = moves->actions[source]->def;
    LP_TRY(read_flag(move, "halts", &def->halts, error));
    curve_list list = {def->curves, def->curve_count};
    LP_TRY(
        within("curves", read_curves(json_object_get(move, "curves"), arena, &list, error), error));
    def->curves = list.curves;
    def->curve_count = list.count;
    return LOPE_OK;
}

static lope_status add_gait(lope_moves *moves, const char *name, json_t *move, lp_arena *arena,
                            lope_error *error)
{
    lope_gait_def def;
    lope_gait_def_init(&def, sizeof def);
    const lope_status status = read_gait(moves, move, arena, &def, error);
    def.name = name;
    if (status == LOPE_OK)
        return lope_moves_add_gait(moves, &def, error);
    lp_error_prefix(error, "gait \"%s\"", name);
    return status;
}

static lope_status add_action(lope_moves *moves, const char *name, json_t *move, lp_arena *arena,
                              lope_error *error)
{
    lope_action_def def;
    lope_action_def_init(&def, sizeof def);
    const lope_status status = read_action(moves, move, arena, &def, error);
    def.name = name;
    if (status == LOPE_OK)
        return lope_moves_add_action(moves, &def, error);
    lp_error_prefix(error, "action \"%s\"", name);
    return status;
}

/* Names are typed in commands and lists, and become the names of clips. */
static lope_status check_name(const char *name, lope_error *error)
{
    const size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_-");
    if (length > 0 && length <= LONGEST_NAME && !name[length])
        return LOPE_OK;
    return LP_BAD_DATA(error, "\"%.100s\": a name is 1 to %d of a-z, 0-9, _ and -", name,
                       LONGEST_NAME);
}

static lope_status add_all(lope_moves *moves, json_t *file, bool gaits, lp_arena *arena,
                           lope_error *error)
{
    const char *const key = gaits ? "gaits" : "actions";
    json_t *const all = json_object_get(file, key);
    if (all && !json_is_object(all))
        return LP_BAD_DATA(error, "%s: write an object, with each under its name", key);
    for (void *at = json_object_iter(all); at; at = json_object_iter_next(all, at)) {
        const char *const name = json_object_iter_key(at);
        LP_TRY(within(key, check_name(name, error), error));
        LP_TRY(
            (gaits ? add_gait : add_action)(moves, name, json_object_iter_value(at), arena, error));
    }
    return LOPE_OK;
}

static lope_status read_file(lope_moves *moves, json_t *file, lp_arena *arena, lope_error *error)
{
    static const char *const members[] = {"version", "gaits", "actions"};
    const double version = json_number_value(json_object_get(file, "version"));
    if (version > MOVES_VERSION)
        return LP_FAIL(error, LOPE_ERROR_UNSUPPORTED,
                       "version: it is %g, and this lope reads moves up to version %d; update lope",
                       version, MOVES_VERSION);
    if (version != MOVES_VERSION)
        return LP_BAD_DATA(error, "a moves file is an object that holds \"version\": %d",
                           MOVES_VERSION);
    LP_TRY(check_members(file, "field", members, LP_COUNT(members), error));
    LP_TRY(add_all(moves, file, true, arena, error));
    return add_all(moves, file, false, arena, error);
}

lope_status lope_moves_load_memory(lope_moves *moves, const void *text, size_t size,
                                   lope_error *error)
{
    if (!moves || (!text && size > 0))
        return LP_BAD_ARGUMENT(error, "loading moves needs a set and some text");
    json_t *file;
    LP_TRY(lp_settings_parse((lp_bytes){text, size}, &file, error));
    lope_moves before = *moves;
    lp_arena arena = lp_arena_make(&moves->arena.allocator);
    lope_status status = read_file(moves, file, &arena, error);
    lp_arena_release(arena);
    json_decref(file);
    if (status == LOPE_OK)
        return LOPE_OK;
    /* Tables are never changed, only replaced, so the old list of them is still good. */
    before.arena = moves->arena;
    *moves = before;
    status = status == LOPE_ERROR_ARGUMENT ? LOPE_ERROR_DATA : status;
    if (error)
        error->status = status;
    return status;
}

lope_status lope_moves_load_file(lope_moves *moves, const char *path, lope_error *error)
{
    if (!moves || !path)
        return LP_BAD_ARGUMENT(error, "loading moves needs a set and a path");
    lp_arena arena = lp_arena_make(&moves->arena.allocator);
    lp_bytes text;
    lope_status status = lp_settings_read(path, &arena, &text, error);
    if (status == LOPE_OK) {
        status = lope_moves_load_memory(moves, text.data, text.size, error);
        if (status != LOPE_OK)
            lp_error_prefix(error, "%s", path);
    }
    lp_arena_release(arena);
    return status;
}
