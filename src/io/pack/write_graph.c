/* A state machine, as the defs that its graph was built from. */
#include <lope/asset_machine.h>

#include "io/pack/packer.h"

static void put_clip_number(lp_packer *packer, const char *name, const lope_clip *clip)
{
    const int32_t number = asset_clip_index(packer->asset, clip);
    if (number != LOPE_NONE)
        lp_put_integer(&packer->out, name, packer->clip_numbers[number], LOPE_NONE);
}

/* Leaves the record open. */
static size_t begin_record(lp_writer *out, const char *name, const lp_member *members,
                           const void *def, const void *usual)
{
    const size_t begun = lp_put_begin(out, name);
    lp_put_members(out, members, def, usual);
    return begun;
}

static void put_layers(lp_writer *out, const lope_graph *graph, int32_t joint_count)
{
    lope_graph_layer_def usual;
    lope_graph_layer_def_init(&usual, sizeof usual);
    const lope_graph_layer_def *def;
    for (int32_t i = 0; (def = lope_graph_layer(graph, i)); i++) {
        const size_t begun = begin_record(out, "layer", lp_layer_members, def, &usual);
        lp_put_floats(out, "mask", def->mask, joint_count);
        lp_put_end(out, begun);
    }
}

static void put_states(lp_writer *out, const lope_graph *graph)
{
    lope_graph_state_def usual;
    lope_graph_state_def_init(&usual, sizeof usual);
    const lope_graph_state_def *def;
    for (int32_t i = 0; (def = lope_graph_state(graph, i)); i++)
        lp_put_end(out, begin_record(out, "state", lp_state_members, def, &usual));
}

static void put_motions(lp_packer *packer, const lope_graph *graph)
{
    lope_graph_motion_def usual;
    lope_graph_motion_def_init(&usual, sizeof usual);
    const lope_graph_motion_def *def;
    for (int32_t i = 0; (def = lope_graph_motion(graph, i)); i++) {
        const size_t begun = begin_record(&packer->out, "motion", lp_motion_members, def, &usual);
        put_clip_number(packer, "clip", def->clip);
        put_clip_number(packer, "reference", def->reference);
        lp_put_end(&packer->out, begun);
    }
}

static void put_transitions(lp_writer *out, const lope_graph *graph)
{
    lope_graph_transition_def usual;
    lope_graph_transition_def_init(&usual, sizeof usual);
    const lope_graph_transition_def *def;
    for (int32_t i = 0; (def = lope_graph_transition(graph, i)); i++) {
        const size_t begun = begin_record(out, "transition", lp_transition_members, def, &usual);
        for (int32_t k = 0; k < def->condition_count; k++)
            lp_put_end(out, begin_record(out, "condition", lp_condition_members,
                                         &def->conditions[k], NULL));
        lp_put_end(out, begun);
    }
}

void lp_pack_put_graph(lp_packer *packer, int32_t machine)
{
    const lope_graph *const graph = packer->graphs[machine];
    lp_writer *const out = &packer->out;
    const size_t begun =
        begin_record(out, "graph", lp_graph_members, lope_graph_about(graph), NULL);
    lp_put_integer(out, "node", lope_asset_machine_node(packer->asset, machine), LOPE_NONE);
    const lope_graph_parameter_def *parameter;
    for (int32_t i = 0; (parameter = lope_graph_parameter(graph, i)); i++)
        lp_put_end(out, begin_record(out, "parameter", lp_parameter_members, parameter, NULL));
    put_layers(out, graph, lope_skeleton_joint_count(packer->asset->skeleton));
    put_states(out, graph);
    put_motions(packer, graph);
    put_transitions(out, graph);
    lp_put_end(out, begun);
}
