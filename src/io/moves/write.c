/* The file is for people to copy from, so each curve is kept to one line. */
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "io/json_parts.h"
#include "io/moves/format.h"

enum {
    LIST_DEPTH = 4 /* Of the members of "curves". */
};

static json_t *number(double value)
{
    return value == round(value) ? json_integer((json_int_t)value) : json_real(value);
}

static json_t *keys_to_json(const lope_curve *curve)
{
    lp_channel channel;
    const double unit = lp_channel_find(curve->channel, &channel) && channel.angle ? LP_DEGREE : 1;
    json_t *const keys = json_array();
    for (const lope_curve_key *key = curve->keys; key < curve->keys + curve->key_count; key++) {
        if (json_array_append_new(
                keys, json_pack("[oo]", number(key->time), number(key->value / unit))) != 0) {
            json_decref(keys);
            return NULL;
        }
    }
    return keys;
}

static json_t *curves_to_json(const lope_curve *curves, int32_t count)
{
    json_t *all = json_object();
    for (int32_t i = 0; i < count; i++)
        all = with_member(all, curves[i].channel, keys_to_json(&curves[i]));
    return all;
}

static json_t *gait_to_json(lope_gait_def def)
{
    json_t *gait = json_object();
    if (def.leg_count > 0) {
        json_t *touchdowns = json_object();
        for (int32_t leg = 0; leg < def.leg_count; leg++)
            touchdowns = with_member(touchdowns, lp_animal_leg_name(def.leg_count, leg),
                                     number(def.touchdowns[leg]));
        gait = with_member(gait, "touchdowns", touchdowns);
    }
    for (const lp_gait_number *n = gait_numbers; n < gait_numbers + LP_COUNT(gait_numbers); n++)
        gait = with_member(gait, n->key, number(*gait_number(&def, n) / n->unit));
    gait = with_member(gait, "leads", json_boolean(def.leads));
    return with_member(gait, "curves", curves_to_json(def.curves, def.curve_count));
}

static json_t *moves_to_json(const lope_moves *moves)
{
    json_t *gaits = json_object(), *actions = json_object();
    for (int32_t i = 0; i < moves->gait_count; i++)
        gaits = with_member(gaits, moves->gaits[i]->def.name, gait_to_json(moves->gaits[i]->def));
    for (int32_t i = 0; i < moves->action_count; i++) {
        const lope_action_def *const def = &moves->actions[i]->def;
        actions = with_member(actions, def->name,
                              json_pack("{sbso}", "halts", def->halts, "curves",
                                        curves_to_json(def->curves, def->curve_count)));
    }
    return json_pack("{sisoso}", "version", MOVES_VERSION, "gaits", gaits, "actions", actions);
}

typedef struct text {
    char *bytes;
    size_t size, capacity;
} text;

/* A json_dump_callback_t. */
static int append(const char *bytes, size_t size, void *user)
{
    text *const out = user;
    if (out->size + size > out->capacity) {
        char *const larger = realloc(out->bytes, 2 * (out->size + size));
        if (!larger)
            return -1;
        *out = (text){larger, out->size, 2 * (out->size + size)};
    }
    for (size_t i = 0; i < size; i++)
        out->bytes[out->size++] = bytes[i];
    return 0;
}

static bool put(text *out, const char *words)
{
    return append(words, strlen(words), out) == 0;
}

static bool start_line(text *out, int32_t depth)
{
    bool sound = put(out, "\n");
    for (int32_t i = 0; i < depth; i++)
        sound = sound && put(out, "  ");
    return sound;
}

static bool print(json_t *json, int32_t depth, text *out)
{
    if (depth == LIST_DEPTH || json_object_size(json) == 0)
        return json_dump_callback(json, append, out, JSON_ENCODE_ANY | JSON_REAL_PRECISION(6)) == 0;
    bool sound = true;
    const char *before = "{";
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
        json_t *const key = json_string(json_object_iter_key(at));
        sound = sound && put(out, before) && start_line(out, depth + 1) &&
                print(key, LIST_DEPTH, out) && put(out, ": ") &&
                print(json_object_iter_value(at), depth + 1, out);
        json_decref(key);
        before = ",";
    }
    return sound && start_line(out, depth) && put(out, "}");
}

lope_status lope_moves_save(const lope_moves *moves, const char *path, lope_error *error)
{
    if (!moves || !path)
        return LP_BAD_ARGUMENT(error, "saving moves needs a set and a path");
    text out = {0};
    json_t *const json = moves_to_json(moves);
    const bool printed = json && print(json, 0, &out) && put(&out, "\n");
    json_decref(json);
    const lope_status status =
        printed ? lp_file_write(path, (lp_bytes){(uint8_t *)out.bytes, out.size}, error)
                : LP_NO_MEMORY(error);
    free(out.bytes);
    return status;
}
