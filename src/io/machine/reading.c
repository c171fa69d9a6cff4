/* Members, words and names, with the nearest right one offered for each that is wrong. */
#include "io/machine/reading.h"

#include <stdio.h>
#include <string.h>

#include "anim/joints.h"
#include "base/spelling.h"
#include "io/files.h"
#include "io/machine/words.h"

enum {
    MOST_KEYS = 24
};

typedef const char *name_fn(const lp_machine_reader *reader, int32_t index);

static void refuse(lp_field field, const char *what, const char *text, const char *const *names,
                   int32_t count)
{
    const char *const nearest = lp_nearest(text, names, count);
    if (nearest)
        LP_FAULT(field, "there is no %s \"%.200s\"; did you mean \"%.200s\"?", what, text, nearest);
    else
        LP_FAULT(field, "there is no %s \"%.200s\"", what, text);
}

static void refuse_name(lp_machine_reader *reader, lp_field field, const char *what,
                        const char *text, name_fn *name, int32_t count)
{
    const char **const names = LP_NEW(&reader->scratch, const char *, count);
    for (int32_t i = 0; names && i < count; i++)
        names[i] = name(reader, i);
    refuse(field, what, text, names, names ? count : 0);
}

static void refuse_word(lp_field field, const char *text, const char *const *words, int32_t count)
{
    char list[400] = "";
    for (int32_t i = 0; i < count; i++)
        snprintf(list + strlen(list), sizeof list - strlen(list), "%s%s", i ? ", " : "", words[i]);
    const char *const nearest = lp_nearest(text, words, count);
    if (nearest)
        LP_FAULT(field, "\"%.80s\" does not belong here; did you mean \"%s\"?", text, nearest);
    else
        LP_FAULT(field, "\"%.80s\" does not belong here; use one of %s", text, list);
}

static int32_t place_among(const char *text, const char *const *words, int32_t count)
{
    for (int32_t i = 0; i < count; i++)
        if (strcmp(text, words[i]) == 0)
            return i;
    return LOPE_NONE;
}

void lp_read_members(lp_field object, const char *keys)
{
    if (!json_is_object(object.json))
        LP_FAULT(object, "it must be an object");
    char text[256];
    snprintf(text, sizeof text, "%s comment", keys);
    const char *words[MOST_KEYS];
    int32_t count = 0;
    for (char *word = text; *word && count < MOST_KEYS;) {
        words[count++] = word;
        word += strcspn(word, " ");
        while (*word == ' ')
            *word++ = 0;
    }
    for (void *at = json_object_iter(object.json); at; at = json_object_iter_next(object.json, at))
        if (reader_ok(object.reader) &&
            place_among(json_object_iter_key(at), words, count) == LOPE_NONE)
            refuse_word(object, json_object_iter_key(at), words, count);
}

int32_t lp_read_word(lp_field field, const char *const *words, int32_t fallback)
{
    const char *const text = lp_field_string(field, NULL);
    int32_t count = 0;
    while (words[count])
        count++;
    const int32_t place = text ? place_among(text, words, count) : fallback;
    if (text && place == LOPE_NONE)
        refuse_word(field, text, words, count);
    return place == LOPE_NONE ? fallback : place;
}

bool lp_read_flag(lp_field field, bool fallback)
{
    return field.json ? lp_field_bool(field) : fallback;
}

float lp_read_at_least_zero(lp_field field, float fallback)
{
    const float value = lp_field_float(field, fallback);
    if (field.json && value < 0)
        LP_FAULT(field, "it must be 0 or more");
    return value;
}

double lp_read_value(lp_field field)
{
    if (json_is_boolean(field.json))
        return json_is_true(field.json);
    lp_field_float(field, 0);
    return json_number_value(field.json);
}

static const char *parameter_name(const lp_machine_reader *reader, int32_t index)
{
    return reader->graph->parameters[index].name;
}

int32_t lp_read_parameter(lp_machine_reader *reader, lp_field field)
{
    const char *const name = lp_field_string(field, NULL);
    const int32_t index = lope_graph_find_parameter(reader->graph, name);
    if (name && index == LOPE_NONE)
        refuse_name(reader, field, "parameter", name, parameter_name,
                    reader->graph->parameter_count);
    return index;
}

static const char *layer_name(const lp_machine_reader *reader, int32_t index)
{
    return reader->graph->layers[index].def.name;
}

int32_t lp_read_layer(lp_machine_reader *reader, lp_field field)
{
    const char *const name = lp_field_string(field, NULL);
    const int32_t index = lope_graph_find_layer(reader->graph, name);
    if (name && index == LOPE_NONE)
        refuse_name(reader, field, "earlier layer", name, layer_name, reader->graph->layer_count);
    return index;
}

static const char *joint_name(const lp_machine_reader *reader, int32_t joint)
{
    const lope_skeleton *const skeleton = reader->fields.asset->skeleton;
    return reader->node == LOPE_NONE || lp_skeleton_within(skeleton, joint, reader->node)
               ? lope_skeleton_name(skeleton, joint)
               : NULL;
}

int32_t lp_read_joint(lp_machine_reader *reader, lp_field field)
{
    const lope_skeleton *const skeleton = reader->fields.asset->skeleton;
    if (json_is_number(field.json))
        return (int32_t)lp_field_integer(field, 0, skeleton->joint_count - 1, LOPE_NONE);
    const char *const path = lp_field_string(field, NULL);
    const int32_t joint = path ? lp_machine_joint(skeleton, reader->node, path) : LOPE_NONE;
    if (!path || joint != LOPE_NONE)
        return joint;
    const char *const slash = strrchr(path, '/'), *const last = slash ? slash + 1 : path;
    for (int32_t i = 0; i < skeleton->joint_count; i++)
        if (joint_name(reader, i) && lp_same_name(joint_name(reader, i), last))
            LP_FAULT(field, "several joints are called \"%.200s\"; give its whole path", last);
    refuse_name(reader, field, "joint", last, joint_name, skeleton->joint_count);
    return LOPE_NONE;
}

static const char *clip_name(const lp_machine_reader *reader, int32_t index)
{
    return lope_asset_clip_name(reader->fields.asset, index);
}

const lope_clip *lp_read_clip(lp_machine_reader *reader, lp_field field)
{
    const lope_asset *const asset = reader->fields.asset;
    if (json_is_number(field.json))
        return lope_asset_clip(asset, lp_field_index(field, "animations"));
    const char *const name = lp_field_string(field, NULL);
    const int32_t index = lope_asset_find_clip(asset, name);
    if (name && index == LOPE_NONE)
        refuse_name(reader, field, "clip", name, clip_name, asset->clip_count);
    return lope_asset_clip(asset, index);
}

static const char *state_name(const lp_machine_reader *reader, int32_t index)
{
    const lope_graph_state_def *const state = &reader->graph->states[index].def;
    return state->layer == graph_leader(reader->graph, reader->layer) ? state->name : NULL;
}

static const char *state_path(const lp_machine_reader *reader, int32_t index)
{
    return state_name(reader, index) ? reader->graph->states[index].path : NULL;
}

int32_t lp_read_state(lp_machine_reader *reader, lp_field place, const char *text, int32_t group)
{
    const lope_graph *const graph = reader->graph;
    if (!text || !reader_ok(&reader->fields))
        return LOPE_NONE;
    const int32_t layer = graph_leader(graph, reader->layer);
    const bool absolute = text[0] == '/';
    for (group = absolute ? LOPE_NONE : group;; group = graph->states[group].def.parent) {
        const int32_t state = lp_graph_find_within(graph, layer, group, text + absolute);
        if (state != LOPE_NONE)
            return state;
        if (group == LOPE_NONE)
            break;
    }
    int32_t found = LOPE_NONE;
    for (int32_t i = 0; i < graph->state_count; i++) {
        if (!state_name(reader, i) || !lp_same_name(state_name(reader, i), text))
            continue;
        if (found != LOPE_NONE)
            LP_FAULT(place, "\"%.200s\" could be \"%.200s\" or \"%.200s\"; give its path", text,
                     graph->states[found].path, graph->states[i].path);
        found = i;
    }
    if (found == LOPE_NONE)
        refuse_name(reader, place, "state", text + absolute,
                    strchr(text, '/') ? state_path : state_name, graph->state_count);
    return found;
}

lope_amount lp_read_amount(lp_machine_reader *reader, lp_field field, lope_amount fallback)
{
    if (!field.json)
        return fallback;
    if (json_is_string(field.json))
        return (lope_amount){1, lp_read_parameter(reader, field)};
    if (!json_is_object(field.json))
        return (lope_amount){lp_field_float(field, 0), LOPE_NONE};
    lp_read_members(field, "parameter scale");
    const float scale = lp_field_float(lp_field_get(field, "scale"), 1);
    return (lope_amount){scale, lp_read_parameter(reader, lp_field_need(field, "parameter"))};
}
