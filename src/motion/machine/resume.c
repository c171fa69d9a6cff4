/* Hands a machine's progress to one whose skeleton has more joints at its end, or fewer. */
#include "motion/hand_over.h"
#include "motion/machine/machine.h"

static bool resume_body(lope_machine *machine, const lope_machine *old, lp_arena *scratch)
{
    return old->horse ? horse_hand_over(old->horse, machine->horse, scratch)
                      : old->biped && biped_hand_over(old->biped, machine->biped, scratch);
}

/* A new joint has no offset to lose. */
static void resume_inertia(lope_machine *machine, const lope_machine *old)
{
    const lope_skeleton *const ours = machine->graph->def.skeleton;
    const lope_skeleton *const theirs = old->graph->def.skeleton;
    const size_t joints = (size_t)mini(ours->joint_count, theirs->joint_count);
    const size_t morphs = (size_t)mini(ours->morph_count, theirs->morph_count);
    const int64_t our_morphs = lp_inertia_channel_count(ours) - ours->morph_count;
    const int64_t their_morphs = lp_inertia_channel_count(theirs) - theirs->morph_count;
    memcpy(machine->inertia_clocks, old->inertia_clocks, joints * sizeof *old->inertia_clocks);
    memcpy(machine->inertia_channels, old->inertia_channels,
           (size_t)(our_morphs < their_morphs ? our_morphs : their_morphs) *
               sizeof *old->inertia_channels);
    memcpy(machine->inertia_channels + our_morphs, old->inertia_channels + their_morphs,
           morphs * sizeof *old->inertia_channels);
}

bool lp_machine_resume(lope_machine *machine, const lope_machine *old, lp_arena *scratch)
{
    const lope_graph *const graph = machine->graph;
    if (graph->fingerprint != old->graph->fingerprint)
        return false;
    const uint64_t fingerprint = machine->run->fingerprint;
    *machine->run = *old->run;
    machine->run->fingerprint = fingerprint;
    memcpy(machine->values, old->values, (size_t)graph->parameter_count * sizeof *old->values);
    memcpy(machine->shown, old->shown, (size_t)graph->parameter_count * sizeof *old->shown);
    for (int32_t i = 0; i < graph->layer_count; i++) {
        machine->layers[i] = old->layers[i];
        lp_mix_copy_overlap(old->work[i].frozen, machine->work[i].frozen);
        if (graph->layers[i].keeps && old->graph->layers[i].keeps)
            lp_mix_copy_overlap(old->work[i].kept, machine->work[i].kept);
    }
    if (graph->inertial && old->graph->inertial)
        resume_inertia(machine, old);
    else
        machine->run->inertia_until = 0;
    if (machine->rig && !resume_body(machine, old, scratch)) {
        machine->run->body_placed = false;
        machine->run->horse_speed = INFINITY;
    }
    return true;
}
