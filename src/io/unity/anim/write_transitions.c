/* A graph's transitions, in the narrower terms that Unity has. */
#include <float.h>
#include <math.h>

#include "io/unity/anim/draft.h"
#include "io/unity/anim/write_controller.h"

enum {
    MOST_SPLITS = 4
};

static bool is_group(const lp_controller_writer *writer, int32_t state)
{
    return state == LOPE_NONE || lope_graph_state(writer->graph, state)->group;
}

/* The number of the last entry that always holds, which is Unity's default. Or LOPE_NONE. */
static int32_t last_entry(const lp_controller_writer *writer, int32_t layer, int32_t group)
{
    const lope_graph_transition_def *def;
    int32_t last = LOPE_NONE;
    for (int32_t i = 0; (def = lope_graph_transition(writer->graph, i)); i++)
        if (def->kind == LOPE_TRANSITION_ENTRY && def->layer == layer && def->from == group &&
            def->condition_count == 0)
            last = i;
    return last;
}

int32_t lp_default_state(const lp_controller_writer *writer, int32_t layer, int32_t group)
{
    /* Entries cannot lead in a circle, so this ends. */
    do {
        const lope_graph_transition_def *const entry =
            lope_graph_transition(writer->graph, last_entry(writer, layer, group));
        int32_t next = entry ? entry->to : LOPE_NONE;
        for (int32_t i = 0; next == LOPE_NONE && i < writer->state_count; i++)
            if (lope_graph_state(writer->graph, i)->layer == layer &&
                lope_graph_state(writer->graph, i)->parent == group)
                next = i;
        group = next;
    } while (group != LOPE_NONE && is_group(writer, group));
    return group;
}

/* Unity can ask only whether a float is above or below, so "differs" takes a transition for each.
 */
static bool splits(const lp_controller_writer *writer, const lope_condition *condition)
{
    return condition->comparison == LOPE_NOT_EQUAL &&
           lope_graph_parameter(writer->graph, condition->parameter)->type == LOPE_PARAMETER_FLOAT;
}

static lp_arrow **add_arrows(lp_controller_writer *writer, lp_arrow **last, int32_t index,
                             lope_transition_kind kind, int32_t from)
{
    const lope_graph_transition_def *const def = lope_graph_transition(writer->graph, index);
    int32_t split_count = 0;
    for (int32_t i = 0; i < def->condition_count; i++)
        split_count += splits(writer, &def->conditions[i]);
    if (split_count > MOST_SPLITS) {
        lp_name_list_add(&writer->lost, "transitions that test many floats with !=");
        return last;
    }
    if (def->inertial)
        lp_name_list_add(&writer->lost, "inertial blends, which become fades");
    for (uint32_t variant = 0; variant < 1U << split_count; variant++) {
        lp_arrow *const arrow = LP_NEW(&writer->export->arena, lp_arrow, 1);
        if (!arrow)
            break;
        *arrow = (lp_arrow){
            def, kind, from, variant, lp_controller_id(writer, "transition", index, from), NULL};
        *last = arrow;
        last = &arrow->next;
    }
    return last;
}

static bool is_in_group(const lp_controller_writer *writer, int32_t state, int32_t group)
{
    while (state != LOPE_NONE && state != group)
        state = lope_graph_state(writer->graph, state)->parent;
    return state == group;
}

/* Unity's any-state covers a whole layer and cannot exit, so other kinds go on each state. */
static bool must_be_copied(const lope_graph_transition_def *def)
{
    return def->kind == LOPE_TRANSITION_ANY && (def->from != LOPE_NONE || def->to == LOPE_NONE);
}

void lp_arrows_plan(lp_controller_writer *writer)
{
    lp_arrow **last = &writer->arrows;
    const lope_graph_transition_def *def;
    for (int32_t i = 0; (def = lope_graph_transition(writer->graph, i)); i++)
        for (int32_t state = 0; must_be_copied(def) && state < writer->state_count; state++)
            if (!is_group(writer, state) &&
                lope_graph_state(writer->graph, state)->layer == def->layer &&
                is_in_group(writer, state, def->from) && (def->to_self || def->to != state))
                last = add_arrows(writer, last, i, LOPE_TRANSITION_FROM, state);
    for (int32_t i = 0; (def = lope_graph_transition(writer->graph, i)); i++) {
        const int32_t usual = def->kind == LOPE_TRANSITION_ENTRY
                                  ? last_entry(writer, def->layer, def->from)
                                  : LOPE_NONE;
        /* A default state needs no arrow, and entries after it are never tried. */
        const bool implied =
            usual != LOPE_NONE && (i > usual || (i == usual && !is_group(writer, def->to)));
        if (!must_be_copied(def) && !implied)
            last = add_arrows(writer, last, i, def->kind, def->from);
    }
}

void lp_arrows_list(lp_controller_writer *writer, const char *key, lope_transition_kind kind,
                    int32_t layer, int32_t from)
{
    lp_yaml_list(&writer->yaml, key);
    for (const lp_arrow *arrow = writer->arrows; arrow; arrow = arrow->next)
        if (arrow->kind == kind && arrow->def->layer == layer && arrow->from == from)
            lp_yaml_local(&writer->yaml, NULL, arrow->id);
    lp_yaml_end(&writer->yaml);
}

static void write_test(lp_controller_writer *writer, const char *name, int32_t mode,
                       float threshold)
{
    lp_yaml_map(&writer->yaml, NULL);
    lp_yaml_integer(&writer->yaml, "m_ConditionMode", mode);
    lp_yaml_text(&writer->yaml, "m_ConditionEvent", name);
    lp_yaml_float(&writer->yaml, "m_EventTreshold", threshold);
    lp_yaml_end(&writer->yaml);
}

/* Next to 0 are only numbers so small that Unity's CPU may flush them. */
static float just_beyond(float value, float towards)
{
    return value == 0 ? copysignf(FLT_MIN, towards) : nextafterf(value, towards);
}

/* "At least" is "above" the number just below, be that a whole one or a float. */
static void write_condition(lp_controller_writer *writer, lope_condition condition)
{
    const lope_graph_parameter_def *const parameter =
        lope_graph_parameter(writer->graph, condition.parameter);
    const char *const name = parameter->name;
    const lope_comparison how = condition.comparison;
    const bool whole = parameter->type == LOPE_PARAMETER_INT;
    const float value = (float)condition.value;
    if (parameter->type >= LOPE_PARAMETER_BOOL) {
        write_test(writer, name, condition_holds(condition, 1) ? MODE_IF : MODE_IF_NOT, 0);
    } else if (how == LOPE_GREATER || how == LOPE_LESS) {
        write_test(writer, name, how == LOPE_GREATER ? MODE_GREATER : MODE_LESS,
                   !whole                ? value
                   : how == LOPE_GREATER ? floorf(value)
                                         : ceilf(value));
    } else if (whole && (how == LOPE_EQUAL || how == LOPE_NOT_EQUAL)) {
        write_test(writer, name, how == LOPE_EQUAL ? MODE_EQUALS : MODE_NOT_EQUAL, value);
    } else {
        if (how != LOPE_AT_MOST)
            write_test(writer, name, MODE_GREATER,
                       whole ? ceilf(value) - 1 : just_beyond(value, -INFINITY));
        if (how != LOPE_AT_LEAST)
            write_test(writer, name, MODE_LESS,
                       whole ? floorf(value) + 1 : just_beyond(value, INFINITY));
    }
}

static void write_timing(lp_yaml *yaml, const lope_graph_transition_def *def)
{
    lp_yaml_integer(yaml, "serializedVersion", 3);
    lp_yaml_float(yaml, "m_TransitionDuration", def->duration);
    lp_yaml_float(yaml, "m_TransitionOffset", def->offset);
    lp_yaml_float(yaml, "m_ExitTime", def->exit_time < 0 ? 0.75F : def->exit_time);
    lp_yaml_integer(yaml, "m_HasExitTime", def->exit_time >= 0);
    lp_yaml_integer(yaml, "m_HasFixedDuration", !def->relative);
    lp_yaml_integer(yaml, "m_InterruptionSource", def->interruption);
    lp_yaml_integer(yaml, "m_OrderedInterruption", def->ordered);
    lp_yaml_integer(yaml, "m_CanTransitionToSelf",
                    def->kind != LOPE_TRANSITION_ANY || def->to_self);
}

static void write_arrow(lp_controller_writer *writer, const lp_arrow *arrow)
{
    lp_yaml *const yaml = &writer->yaml;
    const lope_graph_transition_def *const def = arrow->def;
    const bool timed = arrow->kind == LOPE_TRANSITION_ANY || !is_group(writer, arrow->from);
    const int64_t target = def->to == LOPE_NONE ? 0 : writer->state_ids[def->to];
    lp_yaml_object(yaml, timed ? UNITY_TRANSITION : UNITY_ENTRY_TRANSITION, arrow->id,
                   timed ? "AnimatorStateTransition" : "AnimatorTransition");
    lp_yaml_preamble(yaml, 1);
    lp_yaml_text(yaml, "m_Name", "");
    lp_yaml_list(yaml, "m_Conditions");
    uint32_t variant = arrow->variant;
    for (int32_t i = 0; i < def->condition_count; i++) {
        lope_condition condition = def->conditions[i];
        if (splits(writer, &condition)) {
            condition.comparison = variant & 1 ? LOPE_GREATER : LOPE_LESS;
            variant >>= 1;
        }
        write_condition(writer, condition);
    }
    lp_yaml_end(yaml);
    lp_yaml_local(yaml, "m_DstStateMachine", is_group(writer, def->to) ? target : 0);
    lp_yaml_local(yaml, "m_DstState", is_group(writer, def->to) ? 0 : target);
    lp_yaml_lines(yaml, "m_Solo: 0\nm_Mute: 0\n");
    lp_yaml_integer(yaml, "m_IsExit", def->to == LOPE_NONE);
    if (timed)
        write_timing(yaml, def);
    else
        lp_yaml_integer(yaml, "serializedVersion", 1);
}

void lp_arrows_write(lp_controller_writer *writer)
{
    for (const lp_arrow *arrow = writer->arrows; arrow; arrow = arrow->next)
        write_arrow(writer, arrow);
}
