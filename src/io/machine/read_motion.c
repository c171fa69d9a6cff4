/* Clips, trees and gaits. */
#include <stdio.h>
#include <string.h>

#include "base/trig.h"
#include "io/extension.h"
#include "io/machine/reading.h"
#include "io/machine/words.h"

static lope_motion_kind read_kind(lp_field field)
{
    const lp_field gait = lp_field_get(field, "procedural"), tree = lp_field_get(field, "blend");
    if (gait.json)
        return (lope_motion_kind)(LOPE_MOTION_BIPED + lp_read_word(gait, lp_gait_words, 0));
    if (tree.json || lp_field_get(field, "children").json)
        return (lope_motion_kind)(LOPE_MOTION_1D +
                                  lp_read_word(lp_field_need(field, "blend"), lp_tree_words, 0));
    return LOPE_MOTION_CLIP;
}

static const char *keys_of(lope_motion_kind kind)
{
    switch (kind) {
    case LOPE_MOTION_CLIP:
        return "clip wrap reference reference_time time_scale cycle_offset blend procedural";
    case LOPE_MOTION_1D:
        return "blend children x time_scale cycle_offset";
    case LOPE_MOTION_DIRECT:
        return "blend children normalise time_scale cycle_offset";
    case LOPE_MOTION_BIPED:
        return "procedural speed strafe turn_rate";
    case LOPE_MOTION_HORSE:
        return "procedural speed strafe turn_rate gait action strength distance";
    default:
        return "blend children x y time_scale cycle_offset";
    }
}

/* `tree` is the kind of its parent, or LOPE_MOTION_CLIP if it has none. */
static void read_place(lp_machine_reader *reader, lp_field field, lope_motion_kind tree,
                       lope_graph_motion_def *def)
{
    char keys[160];
    snprintf(keys, sizeof keys, "%s mirror %s", keys_of(def->kind),
             tree == LOPE_MOTION_CLIP     ? ""
             : tree == LOPE_MOTION_DIRECT ? "weight"
                                          : "at");
    lp_read_members(field, keys);
    float at[2] = {0, 0};
    if (tree == LOPE_MOTION_DIRECT)
        def->weight = lp_read_amount(reader, lp_field_get(field, "weight"), def->weight);
    else if (tree == LOPE_MOTION_1D)
        at[0] = lp_field_float(lp_field_need(field, "at"), 0);
    else if (tree != LOPE_MOTION_CLIP)
        lp_field_floats(lp_field_need(field, "at"), at, 2);
    def->x = at[0];
    def->y = at[1];
}

static void read_gait(lp_machine_reader *reader, lp_field field, lope_graph_motion_def *def)
{
    def->speed = lp_read_amount(reader, lp_field_get(field, "speed"), def->speed);
    def->strafe = lp_read_amount(reader, lp_field_get(field, "strafe"), def->strafe);
    def->turn_rate = lp_read_amount(reader, lp_field_get(field, "turn_rate"), def->turn_rate);
    def->turn_rate.scale *= LP_DEGREE;
    def->gait = lp_field_string(lp_field_get(field, "gait"), NULL);
    def->action = lp_field_string(lp_field_get(field, "action"), NULL);
    def->strength = lp_read_amount(reader, lp_field_get(field, "strength"), def->strength);
    def->distance = lp_read_amount(reader, lp_field_get(field, "distance"), def->distance);
}

static void read_members(lp_machine_reader *reader, lp_field field, lope_graph_motion_def *def)
{
    def->clip = lp_read_clip(reader, lp_field_get(field, "clip"));
    def->wrap = (lope_wrap)lp_read_word(lp_field_get(field, "wrap"), lp_wrap_names, LOPE_WRAP_LOOP);
    def->reference = lp_read_clip(reader, lp_field_get(field, "reference"));
    def->reference_time = lp_read_at_least_zero(lp_field_get(field, "reference_time"), 0);
    def->time_scale = lp_field_float(lp_field_get(field, "time_scale"), 1);
    def->cycle_offset = lp_field_float(lp_field_get(field, "cycle_offset"), 0);
    def->mirror = lp_field_bool(lp_field_get(field, "mirror"));
    def->normalise = lp_field_bool(lp_field_get(field, "normalise"));
    if (motion_is_gait(def->kind))
        read_gait(reader, field, def);
    if (!motion_is_tree(def->kind) || def->kind == LOPE_MOTION_DIRECT)
        return;
    def->x_parameter = lp_read_parameter(reader, lp_field_need(field, "x"));
    if (def->kind != LOPE_MOTION_1D)
        def->y_parameter = lp_read_parameter(reader, lp_field_need(field, "y"));
}

/* Keeps room in the path for its end, which says the most. */
static lp_field abbreviate(lp_field field)
{
    enum {
        HEAD = 44,
        TAIL = 24
    };
    const size_t length = strlen(field.path);
    if (length > HEAD + TAIL + 3) {
        memmove(field.path + HEAD + 3, field.path + length - TAIL, TAIL + 1);
        memset(field.path + HEAD, '.', 3);
    }
    return field;
}

/* Recursive: the graph refuses trees that nest too deep. */
static void read_tree(lp_machine_reader *reader, lp_field field, int32_t state, int32_t parent)
{
    const lope_graph *const graph = reader->graph;
    lope_graph_motion_def def;
    lope_graph_motion_def_init(&def, sizeof def);
    def.state = state;
    def.parent = parent;
    def.layer = graph->states[state].def.layer == reader->layer ? LOPE_NONE : reader->layer;
    const lope_motion_kind tree =
        parent == LOPE_NONE ? LOPE_MOTION_CLIP : graph->motions[parent].def.kind;
    if ((json_is_string(field.json) || json_is_number(field.json)) &&
        (tree == LOPE_MOTION_CLIP || tree == LOPE_MOTION_DIRECT)) {
        def.clip = lp_read_clip(reader, field);
        LP_ADD(reader, field, motion, &def);
        return;
    }
    def.kind = read_kind(field);
    read_place(reader, field, tree, &def);
    read_members(reader, field, &def);
    const int32_t index = graph->motion_count;
    LP_ADD(reader, field, motion, &def);
    const lp_field children = lp_field_get(abbreviate(field), "children");
    for (int32_t i = 0; i < lp_field_count(children); i++)
        read_tree(reader, lp_field_item(children, i), state, index);
}

void lp_read_motion(lp_machine_reader *reader, lp_field field, int32_t state)
{
    if (field.json && reader_ok(&reader->fields))
        read_tree(reader, field, state, LOPE_NONE);
}
