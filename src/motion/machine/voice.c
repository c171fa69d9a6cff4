/* How a state's time runs, and what it shows. */
#include "motion/machine/machine.h"

int32_t lp_voice_leaves(lope_machine *machine, int32_t layer, int32_t state, const double *values)
{
    const lope_graph *const graph = machine->graph;
    const int32_t count =
        lp_tree_leaves(graph, lp_graph_motion_of(graph, layer, state), values, machine->leaves);
    if (count > 0 && amount_of(graph->states[state].def.mirror, values) != 0)
        for (int32_t i = 0; i < count; i++)
            machine->leaves[i].mirror = !machine->leaves[i].mirror;
    return count;
}

static double length_in(lope_machine *machine, int32_t layer, int32_t state)
{
    const int32_t count = lp_voice_leaves(machine, layer, state, machine->values);
    return lp_tree_length(machine->graph, machine->leaves, count);
}

void lp_voice_find_rate(lope_machine *machine, lp_voice *voice)
{
    const lope_graph *const graph = machine->graph;
    voice->rate = 0;
    if (voice->state == LOPE_NONE)
        return;
    const lp_graph_state *const state = &graph->states[voice->state];
    double length = length_in(machine, state->def.layer, voice->state);
    for (int32_t i = state->motions.first; i != LOPE_NONE; i = graph->motions[i].next) {
        const int32_t layer = graph->motions[i].layer;
        if (lp_body_acting(machine, i))
            return;
        if (layer != state->def.layer && graph->layers[layer].def.sync_timing)
            length += (length_in(machine, layer, voice->state) - length) *
                      (double)machine_weight(machine, layer, machine->values);
    }
    const lope_amount speed = {fabsf(state->def.speed.scale), state->def.speed.parameter};
    voice->rate = (double)amount_of(speed, machine->values) / length;
}

double lp_voice_phase(const lope_graph_state_def *state, double time, const double *values)
{
    if (state->time_parameter != LOPE_NONE)
        return (double)amount_of((lope_amount){1, state->time_parameter}, values);
    return state->speed.scale < 0 ? 1 - time : time;
}

double lp_voice_seconds(const lope_graph *graph, const lp_leaf *leaf, double phase)
{
    return ((double)leaf->direction * phase + (double)leaf->shift) *
           (double)graph->motions[leaf->motion].clip->duration;
}
