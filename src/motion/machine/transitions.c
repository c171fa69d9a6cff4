/* Which transition is due, when the next may be, and taking it. */
#include "motion/machine/machine.h"

/* The lists that a layer may take a transition from, in order, each with the voice that times it.
 */
typedef struct candidates {
    struct {
        int32_t first;
        lp_voice *voice;
    } lists[MOST_NESTING + 3];
    int32_t count;
    int32_t running; /* The transition that is fading, or LOPE_NONE. */
    bool ordered;    /* The search ends there. */
} candidates;

typedef struct change {
    int32_t state, transition;
    double seconds;
    float offset;
    bool inertial;
    lp_voice source;
} change;

static void add_state_list(candidates *found, const lope_graph *graph, lp_voice *voice)
{
    if (voice->state == LOPE_NONE)
        return;
    found->lists[found->count].first =
        graph->states[voice->state].routes.transitions[LOPE_TRANSITION_FROM].first;
    found->lists[found->count++].voice = voice;
}

static void find_candidates(lope_machine *machine, int32_t layer, candidates *found)
{
    const lope_graph *const graph = machine->graph;
    lp_layer_run *const run = &machine->layers[layer];
    int32_t group = run->current.state;
    found->count = group == LOPE_NONE ? 1 : graph->states[group].depth + 1;
    for (int32_t i = found->count - 1; i >= 0; i--) {
        group = group == LOPE_NONE ? LOPE_NONE : graph->states[group].def.parent;
        found->lists[i].first =
            graph_routes(graph, layer, group)->transitions[LOPE_TRANSITION_ANY].first;
        found->lists[i].voice = &run->current;
    }
    found->running = run_fades(run) ? run->transition : LOPE_NONE;
    const lope_graph_transition_def *const running = lope_graph_transition(graph, found->running);
    found->ordered = running && running->ordered;
    const lope_interruption whose = !run_fades(run) ? LOPE_INTERRUPT_TARGET
                                    : running       ? running->interruption
                                                    : LOPE_INTERRUPT_NONE;
    if (whose == LOPE_INTERRUPT_SOURCE || whose == LOPE_INTERRUPT_SOURCE_THEN_TARGET)
        add_state_list(found, graph, &run->previous);
    if (whose != LOPE_INTERRUPT_NONE && whose != LOPE_INTERRUPT_SOURCE)
        add_state_list(found, graph, &run->current);
    if (whose == LOPE_INTERRUPT_TARGET_THEN_SOURCE)
        add_state_list(found, graph, &run->previous);
}

static bool at_exit_time(const lope_graph_transition_def *def, double time)
{
    const double past = time - (double)def->exit_time;
    if (def->exit_time < 0)
        return true;
    /* One that comes but once would be lost for good if it fell within a fade. */
    if (def->exit_time > 1)
        return past > -LP_SAME_TIME && (past < LP_SAME_TIME || def->condition_count == 0);
    const double cycles = floor(past + 0.5);
    return fabs(past - cycles) < LP_SAME_TIME && !(def->exit_time == 1 && cycles == -1);
}

/* The next of a transition's exit times that the voice will reach, or infinity. */
static double next_mark(const lope_graph_transition_def *def, const lp_voice *voice)
{
    const double exit_time = (double)def->exit_time, past = voice->time - exit_time;
    if (exit_time < 0 || voice->rate == 0)
        return INFINITY;
    if (exit_time > 1)
        return (voice->rate > 0 ? -past : past) >= LP_SAME_TIME ? exit_time : INFINITY;
    return exit_time +
           (voice->rate > 0 ? floor(past + LP_SAME_TIME) + 1 : ceil(past - LP_SAME_TIME) - 1);
}

static double seconds_to_mark(lope_machine *machine, int32_t first, lp_voice *voice)
{
    const lp_graph_transition *const all = machine->graph->transitions;
    for (int32_t i = first; i != LOPE_NONE; i = all[i].next) {
        const double mark = next_mark(&all[i].def, voice);
        if (fabs(mark - voice->time) < fabs(voice->mark - voice->time) &&
            lp_conditions_hold(machine, &all[i].def))
            voice->mark = mark;
    }
    return isinf(voice->mark) ? INFINITY : fabs((voice->mark - voice->time) / voice->rate);
}

double lp_machine_next_stop(lope_machine *machine)
{
    double soonest = INFINITY;
    for (int32_t layer = 0; layer < machine->graph->layer_count; layer++) {
        lp_layer_run *const run = &machine->layers[layer];
        lp_voice_find_rate(machine, &run->current);
        lp_voice_find_rate(machine, &run->previous);
        run->current.mark = run->previous.mark = INFINITY;
        if (run_fades(run))
            soonest = fmin(soonest, run->fade_length - run->faded);
        candidates found;
        find_candidates(machine, layer, &found);
        for (int32_t i = 0; i < found.count; i++)
            soonest =
                fmin(soonest, seconds_to_mark(machine, found.lists[i].first, found.lists[i].voice));
    }
    return soonest;
}

/* False if it is not due, or leads nowhere. */
static bool consider(lope_machine *machine, int32_t index, const lp_voice *voice, change *chosen)
{
    const lope_graph_transition_def *const def = &machine->graph->transitions[index].def;
    if (!at_exit_time(def, voice->time) || !lp_conditions_hold(machine, def))
        return false;
    const int32_t state = lp_route_transition(machine, def, false);
    if (state == LOPE_NONE ||
        (def->kind == LOPE_TRANSITION_ANY && !def->to_self && state == voice->state))
        return false;
    *chosen = (change){state, index, (double)def->duration, def->offset, def->inertial, *voice};
    if (def->relative) {
        lp_voice source = *voice;
        lp_voice_find_rate(machine, &source);
        chosen->seconds /= source.rate != 0 ? fabs(source.rate) : 1;
    }
    return true;
}

static bool choose(lope_machine *machine, int32_t layer, change *chosen)
{
    const lp_graph_transition *const all = machine->graph->transitions;
    candidates found;
    find_candidates(machine, layer, &found);
    for (int32_t list = 0; list < found.count; list++) {
        for (int32_t i = found.lists[list].first; i != LOPE_NONE; i = all[i].next) {
            if (i == found.running && found.ordered)
                return false;
            if (i != found.running && consider(machine, i, found.lists[list].voice, chosen))
                return true;
        }
    }
    return false;
}

static void announce(lope_machine *machine, int32_t layer, lope_machine_event_kind kind)
{
    const int32_t state = machine->layers[layer].current.state;
    if (state == LOPE_NONE)
        return;
    lp_machine_report(machine, (lope_machine_event){machine->graph->states[state].path, kind, layer,
                                                    state, (float)machine->elapsed, 1});
    if (kind == LOPE_MACHINE_ENTER)
        lp_body_enter(machine, state);
}

/* Stores what the layer and those synced to it show now. */
static void remember(lope_machine *machine, int32_t leader, bool freeze, bool keep)
{
    for (int32_t layer = leader; layer < machine->graph->layer_count; layer++) {
        if (graph_leader(machine->graph, layer) != leader)
            continue;
        const lp_mix mix = lp_machine_mix(machine, layer, (lp_machine_moment){machine->shown, 0});
        if (freeze)
            lp_mix_copy(mix, machine->work[layer].frozen);
        if (keep)
            lp_mix_copy(mix, machine->work[layer].kept);
    }
}

static bool inertia_asked(const lope_machine *machine)
{
    for (int32_t layer = 0; machine->graph->inertial && layer < machine->graph->layer_count;
         layer++)
        if (machine->work[layer].inertia > 0)
            return true;
    return false;
}

static void take(lope_machine *machine, int32_t layer, const change *chosen)
{
    lp_layer_run *const run = &machine->layers[layer];
    const bool blends = chosen->seconds > LP_SAME_TIME, fades = blends && !chosen->inertial;
    const bool freeze = fades && run_fades(run),
               keep = machine->graph->states[chosen->state].def.keep;
    if (blends && chosen->inertial) {
        if (!inertia_asked(machine))
            lp_inertia_note(machine);
        machine->work[layer].inertia = chosen->seconds;
    }
    if (freeze || keep)
        remember(machine, layer, freeze, keep);
    announce(machine, layer, LOPE_MACHINE_LEAVE);
    run->previous = fades ? chosen->source : (lp_voice){.state = LOPE_NONE};
    run->current =
        (lp_voice){.time = (double)chosen->offset, .state = chosen->state, .fresh = true};
    run->faded = 0;
    run->fade_length = fades ? chosen->seconds : 0;
    run->transition = chosen->transition;
    run->frozen = freeze;
    announce(machine, layer, LOPE_MACHINE_ENTER);
    lp_voice_find_rate(machine, &run->current);
}

/* A transition fires once at most in an instant, so states that lead in a circle cannot hang. */
static bool hop(lope_machine *machine, int32_t layer)
{
    lp_layer_work *const work = &machine->work[layer];
    change chosen;
    if (work->taken_count == MOST_HOPS || !choose(machine, layer, &chosen))
        return false;
    for (int32_t i = 0; i < work->taken_count; i++)
        if (work->taken[i] == chosen.transition)
            return false;
    work->taken[work->taken_count++] = chosen.transition;
    lp_route_transition(machine, &machine->graph->transitions[chosen.transition].def, true);
    take(machine, layer, &chosen);
    return true;
}

static void take_request(lope_machine *machine, int32_t layer)
{
    lp_layer_run *const run = &machine->layers[layer];
    if (run->asked_state == LOPE_NONE)
        return;
    const change asked = {.state = lp_route_enter(machine, layer, run->asked_state, true),
                          .transition = LOPE_NONE,
                          .seconds = (double)run->asked_seconds,
                          .offset = run->asked_offset,
                          .source = run->current};
    run->asked_state = LOPE_NONE;
    if (asked.state != LOPE_NONE)
        take(machine, layer, &asked);
}

static void clear_triggers(lope_machine *machine)
{
    for (int32_t i = 0; i < machine->graph->parameter_count; i++) {
        machine->values[i] = machine->used[i] ? 0 : machine->values[i];
        machine->used[i] = false;
    }
}

void lp_machine_settle(lope_machine *machine)
{
    const int32_t layer_count = machine->graph->layer_count;
    for (int32_t layer = 0; layer < layer_count; layer++) {
        machine->work[layer].taken_count = 0;
        take_request(machine, layer);
    }
    for (bool moved = true; moved;) {
        moved = false;
        for (int32_t layer = 0; layer < layer_count; layer++)
            moved |= hop(machine, layer);
        clear_triggers(machine);
    }
    if (inertia_asked(machine))
        lp_inertia_begin(machine);
}

void lp_machine_enter_layers(lope_machine *machine)
{
    const bool started = machine->run->started;
    for (int32_t layer = 0; layer < machine->graph->layer_count; layer++) {
        machine->layers[layer].current.state = lp_route_enter(machine, layer, LOPE_NONE, started);
        if (started)
            announce(machine, layer, LOPE_MACHINE_ENTER);
    }
}
