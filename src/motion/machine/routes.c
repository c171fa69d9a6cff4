/* Conditions, and the way through groups' exits and entries. */
#include "motion/machine/machine.h"

static bool compare(double value, const lope_condition *condition)
{
    switch (condition->comparison) {
    case LOPE_EQUAL:
        return value == condition->value;
    case LOPE_NOT_EQUAL:
        return value != condition->value;
    case LOPE_GREATER:
        return value > condition->value;
    case LOPE_LESS:
        return value < condition->value;
    case LOPE_AT_LEAST:
        return value >= condition->value;
    default:
        return value <= condition->value;
    }
}

bool lp_conditions_hold(const lope_machine *machine, const lope_graph_transition_def *def)
{
    for (int32_t i = 0; i < def->condition_count; i++)
        if (!compare(machine->values[def->conditions[i].parameter], &def->conditions[i]))
            return false;
    return true;
}

static void use_triggers(lope_machine *machine, const lope_graph_transition_def *def)
{
    for (int32_t i = 0; i < def->condition_count; i++) {
        const int32_t parameter = def->conditions[i].parameter;
        machine->used[parameter] =
            machine->graph->parameters[parameter].type == LOPE_PARAMETER_TRIGGER;
    }
}

static const lope_graph_transition_def *first_that_holds(lope_machine *machine, lp_links list,
                                                         bool use)
{
    const lp_graph_transition *const all = machine->graph->transitions;
    for (int32_t i = list.first; i != LOPE_NONE; i = all[i].next) {
        if (!lp_conditions_hold(machine, &all[i].def))
            continue;
        if (use)
            use_triggers(machine, &all[i].def);
        return &all[i].def;
    }
    return NULL;
}

/* This ends, since lope_graph_finish refuses circles. */
int32_t lp_route_enter(lope_machine *machine, int32_t layer, int32_t state, bool use)
{
    const lope_graph *const graph = machine->graph;
    if (state != LOPE_NONE && !graph->states[state].def.group)
        return state;
    do {
        const lp_routes *const routes = graph_routes(graph, layer, state);
        const lope_graph_transition_def *const entry =
            first_that_holds(machine, routes->transitions[LOPE_TRANSITION_ENTRY], use);
        state = entry ? entry->to : routes->children.first;
    } while (state != LOPE_NONE && graph->states[state].def.group);
    return state;
}

int32_t lp_route_transition(lope_machine *machine, const lope_graph_transition_def *def, bool use)
{
    const lope_graph *const graph = machine->graph;
    if (use)
        use_triggers(machine, def);
    int32_t to = def->to;
    int32_t group =
        def->kind == LOPE_TRANSITION_FROM ? graph->states[def->from].def.parent : def->from;
    while (to == LOPE_NONE && group != LOPE_NONE) {
        const lope_graph_transition_def *const onward = first_that_holds(
            machine, graph->states[group].routes.transitions[LOPE_TRANSITION_FROM], use);
        group = graph->states[group].def.parent;
        to = onward ? onward->to : group;
    }
    return lp_route_enter(machine, def->layer, to, use);
}
