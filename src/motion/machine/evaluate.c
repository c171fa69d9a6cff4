/* The pose, as a function of the machine's state. */
#include "motion/machine/machine.h"

static void add_leaf(lope_machine *machine, lp_mix mix, const lp_leaf *leaf, double phase,
                     float weight)
{
    const lope_graph *const graph = machine->graph;
    const lp_graph_motion *const motion = &graph->motions[leaf->motion];
    const lope_clip *const clip = motion->clip;
    if (clip)
        lope_clip_sample(
            clip, lope_clip_wrap(clip, motion->def.wrap, lp_voice_seconds(graph, leaf, phase)),
            machine->sample);
    else if (motion_is_gait(motion->def.kind))
        lp_body_pose(machine, machine->sample);
    else
        return;
    lope_pose *pose = machine->sample;
    const lope_pose *reference = motion->reference;
    const uint8_t *keyed = clip ? clip->keyed : machine->gait_keyed;
    if (leaf->mirror) {
        lp_mirror_pose(&graph->mirror, pose, machine->mirrored);
        lp_mirror_keyed(&graph->mirror, graph->def.skeleton, keyed, machine->mirrored_keyed);
        pose = machine->mirrored;
        keyed = machine->mirrored_keyed;
        if (reference) {
            lp_mirror_pose(&graph->mirror, reference, machine->sample);
            reference = machine->sample;
        }
    }
    if (reference)
        lope_pose_difference(pose, reference, pose);
    lp_mix_add_pose(mix, pose, keyed, weight * leaf->weight);
}

static void add_voice(lope_machine *machine, lp_mix mix, int32_t layer, const lp_voice *voice,
                      lp_machine_moment moment, float weight)
{
    if (voice->state == LOPE_NONE || weight <= 0)
        return;
    const lope_graph_state_def *const state = &machine->graph->states[voice->state].def;
    const double phase =
        lp_voice_phase(state, voice->time + voice->rate * moment.ahead, moment.values) +
        (double)amount_of(state->cycle_offset, moment.values);
    const lp_mix own = state->keep ? (lp_mix){mix.span, machine->state_mix} : mix;
    if (state->keep)
        lp_mix_clear(own);
    const int32_t count = lp_voice_leaves(machine, layer, voice->state, moment.values);
    for (int32_t i = 0; i < count; i++)
        add_leaf(machine, own, &machine->leaves[i], phase, state->keep ? 1 : weight);
    if (state->keep) {
        lp_mix_fill(own, machine->work[layer].kept);
        lp_mix_add(mix, own, weight);
    }
}

lp_mix lp_machine_mix(lope_machine *machine, int32_t layer, lp_machine_moment moment)
{
    const lp_layer_run *const run = machine_leader(machine, layer);
    const lp_mix mix = {machine->graph->layers[layer].span, machine->layer_mix};
    const float fade = run_fade(run, moment.ahead);
    lp_mix_clear(mix);
    if (run->frozen)
        lp_mix_add(mix, machine->work[layer].frozen, 1 - fade);
    else
        add_voice(machine, mix, layer, &run->previous, moment, 1 - fade);
    add_voice(machine, mix, layer, &run->current, moment, fade);
    return mix;
}

void lp_machine_layer(lope_machine *machine, lp_machine_moment moment, lope_pose *pose)
{
    for (int32_t i = 0; i < machine->graph->layer_count; i++) {
        const lp_graph_layer *const layer = &machine->graph->layers[i];
        const float weight = machine_weight(machine, i, moment.values);
        if (weight > 0 && lp_mix_size(layer->span) > 0)
            lp_mix_apply(lp_machine_mix(machine, i, moment), layer->def.mask, weight,
                         layer->def.additive, pose);
    }
}

lope_status lope_machine_apply(lope_machine *machine, lope_pose *pose)
{
    if (!machine || !pose || pose->skeleton != machine->graph->def.skeleton)
        return LOPE_ERROR_ARGUMENT;
    lp_machine_layer(machine, (lp_machine_moment){machine->shown, 0}, pose);
    lp_inertia_apply(machine, 0, pose);
    return LOPE_OK;
}

lope_status lope_machine_pose(lope_machine *machine, lope_pose *pose)
{
    if (!machine)
        return LOPE_ERROR_ARGUMENT;
    if (pose && pose->skeleton == machine->graph->def.skeleton)
        lope_pose_reset(pose);
    return lope_machine_apply(machine, pose);
}
