/* An update runs from one exit time or end of a fade to the next, in all layers together, so the
 * outcome does not depend on where the host's frames fall. */
#include <string.h>

#include "base/matrix.h"
#include "motion/machine/machine.h"

enum {
    MOST_SLICES = 600, /* In one update; beyond that they grow. */
    MOST_STEPS = 4096, /* In one update; beyond that, exit times are passed by. */
};

/* Seconds. Blended root motion and gaits are integrated, so they need short steps. */
static const double longest_slice = 1.0 / 50;

/* A layer's root motion over one step, and the share of the whole that it takes. */
typedef struct travel {
    lp_move sum;
    float share;
} travel;

typedef struct step {
    lope_machine *machine;
    double dt;
    lp_move gait;
} step;

static double time_after(const lp_voice *voice, double dt)
{
    const double time = voice->time + voice->rate * dt;
    return dt > 0 && fabs(time - voice->mark) < LP_SAME_TIME ? voice->mark : time;
}

static void add_travel(const step *s, travel *total, const lp_leaf *leaf, lp_move move, float share)
{
    if (leaf->mirror)
        move = (lp_move){lp_mirror_vector(&s->machine->graph->mirror, move.shift), -move.yaw};
    total->sum.shift = v3_madd(total->sum.shift, move.shift, share);
    total->sum.yaw += move.yaw * share;
    total->share += share;
}

static lp_move clip_move(const lp_graph_motion *motion, double from, double to)
{
    const lope_transform moved = lope_clip_root_motion(motion->clip, motion->def.wrap, from, to);
    const quat turn = quat_near(moved.rotation, quat_identity());
    return (lp_move){moved.translation, 2 * arc_tangent(turn.y, turn.w)};
}

/* Reports the events that a voice passes in this step, unless it is `silent`, and adds its travel.
 */
static void play_voice(const step *s, int32_t layer, const lp_voice *voice, float weight,
                       bool silent, travel *total)
{
    lope_machine *const machine = s->machine;
    const lope_graph *const graph = machine->graph;
    const int32_t count = lp_voice_leaves(machine, layer, voice->state, machine->values);
    if (count == 0)
        return;
    const lope_graph_state_def *const state = &graph->states[voice->state].def;
    const double offset = (double)amount_of(state->cycle_offset, machine->values);
    /* A state that has just begun did not come from the time that its parameter showed before. */
    const double *const before = voice->fresh ? machine->values : machine->shown;
    const double first = lp_voice_phase(state, voice->time, before) + offset,
                 last = lp_voice_phase(state, time_after(voice, s->dt), machine->values) + offset;
    for (const lp_leaf *leaf = machine->leaves; leaf < machine->leaves + count; leaf++) {
        const lp_graph_motion *const motion = &graph->motions[leaf->motion];
        const float share = weight * leaf->weight;
        if (motion_is_gait(motion->def.kind))
            add_travel(s, total, leaf, s->gait,
                       share * graph_mask(graph, layer, lp_body_joint(machine)));
        if (!motion->clip)
            continue;
        const double from = lp_voice_seconds(graph, leaf, first),
                     to = lp_voice_seconds(graph, leaf, last);
        if (!silent)
            lp_machine_report_clip(
                machine, motion, from, to, s->dt,
                (lope_machine_event){NULL, LOPE_MACHINE_CLIP_EVENT, layer, voice->state, 0, share});
        const int32_t root = motion->clip->root.joint;
        if (root != LOPE_NONE && clip_moves(motion->clip->keyed, root))
            add_travel(s, total, leaf, clip_move(motion, from, to),
                       share * graph_mask(graph, layer, root));
    }
}

static lp_move play_layers(const step *s)
{
    lope_machine *const machine = s->machine;
    lp_move move = {{0, 0, 0}, 0};
    for (int32_t layer = 0; layer < machine->graph->layer_count; layer++) {
        const lp_layer_run *const run = machine_leader(machine, layer);
        const float weight = machine_weight(machine, layer, machine->values);
        if (weight == 0)
            continue;
        const float fade = run_fade(run, 0.5 * s->dt);
        travel total = {{{0, 0, 0}, 0}, 0};
        play_voice(s, layer, &run->previous, weight * (1 - fade), run->frozen, &total);
        play_voice(s, layer, &run->current, weight * fade, false, &total);
        if (machine->graph->layers[layer].def.additive)
            continue;
        const float left = maxf(1 - total.share, 0);
        move =
            (lp_move){v3_madd(total.sum.shift, move.shift, left), total.sum.yaw + move.yaw * left};
    }
    return move;
}

/* True if it has come to an exit time or the end of a fade. */
static bool advance_layer(lp_layer_run *run, double dt)
{
    run->current.time = time_after(&run->current, dt);
    run->previous.time = time_after(&run->previous, dt);
    run->current.fresh = run->previous.fresh = false;
    run->faded += run_fades(run) ? dt : 0;
    if (run_fades(run) && run->faded > run->fade_length - LP_SAME_TIME) {
        run->previous = (lp_voice){.state = LOPE_NONE};
        run->faded = run->fade_length = 0;
        run->frozen = false;
        return true;
    }
    return run->current.time == run->current.mark || run->previous.time == run->previous.mark;
}

/* Likewise, for any layer. */
static bool advance(lope_machine *machine, double dt)
{
    const lope_graph *const graph = machine->graph;
    if (graph->travels || graph->has_events) {
        const step s = {machine, dt, lp_body_advance(machine, (float)dt)};
        const lp_move move = play_layers(&s);
        lope_transform *const total = &machine->root_motion;
        total->translation = v3_add(total->translation, quat_rotate(total->rotation, move.shift));
        total->rotation = quat_unit(quat_mul(total->rotation, quat_about_y(move.yaw)));
        lp_body_moved(machine, move, (float)dt);
    }
    bool stopped = false;
    for (int32_t layer = 0; layer < graph->layer_count; layer++)
        stopped |= advance_layer(&machine->layers[layer], dt);
    memcpy(machine->shown, machine->values, (size_t)graph->parameter_count * sizeof(double));
    machine->elapsed += dt;
    machine->run->clock += dt;
    return stopped;
}

lope_status lope_machine_update(lope_machine *machine, float dt)
{
    if (!machine || !(dt >= 0 && isfinite(dt)))
        return LOPE_ERROR_ARGUMENT;
    machine->event_count = 0;
    machine->elapsed = 0;
    machine->root_motion = transform_identity();
    if (!machine->run->started) {
        machine->run->started = true;
        lp_machine_enter_layers(machine);
    }
    lp_machine_settle(machine);
    double left = (double)dt;
    const double slice = machine->graph->travels ? fmax(longest_slice, left / MOST_SLICES) : left;
    int32_t steps = 0;
    do {
        const double stop = lp_machine_next_stop(machine);
        const double length = fmin(fmin(left, slice), steps++ < MOST_STEPS ? stop : INFINITY);
        left -= length;
        if (advance(machine, length))
            lp_machine_settle(machine);
    } while (left > 0);
    return LOPE_OK;
}

lope_transform lope_machine_root_motion(const lope_machine *machine)
{
    return machine ? machine->root_motion : transform_identity();
}
