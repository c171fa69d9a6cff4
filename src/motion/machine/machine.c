/* A machine's life, its parameters, and saving it. */
#include "motion/machine/machine.h"

#include "base/def.h"
#include "base/error.h"
#include "base/hash.h"
#include "base/matrix.h"

LP_NO_TAIL_PADDING(lope_machine_def, reserved);

void lope_machine_def_init(lope_machine_def *def, size_t size)
{
    const lope_machine_def defaults = {.event_capacity = 32};
    def_write(def, size, &defaults, sizeof defaults);
}

/* The next part of the saved block. With no block, it only counts. */
static void *carve(lope_machine *machine, size_t size)
{
    void *const part = machine->run ? (char *)machine->run + machine->saved_size : NULL;
    machine->saved_size += (size + 7) / 8 * 8;
    return part;
}

static void lay_out(lope_machine *machine)
{
    const lope_graph *const graph = machine->graph;
    const lope_skeleton *const skeleton = graph->def.skeleton;
    machine->saved_size = 0;
    carve(machine, sizeof *machine->run);
    machine->layers = carve(machine, (size_t)graph->layer_count * sizeof *machine->layers);
    machine->values = carve(machine, (size_t)graph->parameter_count * sizeof *machine->values);
    machine->shown = carve(machine, (size_t)graph->parameter_count * sizeof *machine->shown);
    for (int32_t i = 0; i < graph->layer_count; i++) {
        const lp_mix_span span = graph->layers[i].span;
        machine->work[i].frozen = (lp_mix){span, carve(machine, lp_mix_size(span))};
        if (graph->layers[i].keeps)
            machine->work[i].kept = (lp_mix){span, carve(machine, lp_mix_size(span))};
    }
    if (!graph->inertial)
        return;
    machine->inertia_clocks =
        carve(machine, (size_t)skeleton->joint_count * sizeof *machine->inertia_clocks);
    machine->inertia_channels = carve(machine, (size_t)lp_inertia_channel_count(skeleton) *
                                                   sizeof *machine->inertia_channels);
}

static void make_poses(lope_machine *machine)
{
    const lope_graph *const graph = machine->graph;
    const lope_skeleton *const skeleton = graph->def.skeleton;
    lope_pose_create(skeleton, &machine->parts, &machine->sample, NULL);
    if (graph->mirrors) {
        lope_pose_create(skeleton, &machine->parts, &machine->mirrored, NULL);
        machine->mirrored_keyed = LP_NEW(&machine->arena, uint8_t, clip_keyed_size(skeleton));
    }
    for (int32_t i = 0; graph->inertial && i < LP_COUNT(machine->inertia_poses); i++)
        lope_pose_create(skeleton, &machine->parts, &machine->inertia_poses[i], NULL);
    size_t widest = 0, widest_kept = 0;
    for (int32_t i = 0; i < graph->layer_count; i++) {
        const size_t size = lp_mix_size(graph->layers[i].span);
        widest = size > widest ? size : widest;
        widest_kept = graph->layers[i].keeps && size > widest_kept ? size : widest_kept;
    }
    machine->layer_mix = LP_NEW(&machine->arena, char, (int64_t)widest);
    machine->state_mix = LP_NEW(&machine->arena, char, (int64_t)widest_kept);
}

static void begin(lope_machine *machine)
{
    const lope_graph *const graph = machine->graph;
    const uint64_t sizes[] = {lope_machine_state_size(machine),
                              (uint64_t)graph->def.skeleton->joint_count};
    uint8_t bytes[sizeof sizes];
    memcpy(bytes, sizes, sizeof sizes);
    machine->run->fingerprint = hash_bytes(graph->fingerprint, bytes, sizeof bytes);
    machine->run->gait_motion = LOPE_NONE;
    machine->root_motion = transform_identity();
    for (int32_t i = 0; i < graph->parameter_count; i++)
        machine->values[i] = machine->shown[i] = graph->parameters[i].value;
    for (int32_t i = 0; i < graph->layer_count; i++)
        machine->layers[i] = (lp_layer_run){.previous.state = LOPE_NONE,
                                            .transition = LOPE_NONE,
                                            .weight_scale = graph->layers[i].def.weight.scale,
                                            .asked_state = LOPE_NONE};
    lp_machine_enter_layers(machine);
}

static lope_status fill(lope_machine *machine, const lope_machine_def *def, lope_error *error)
{
    const lope_graph *const graph = def->graph;
    lp_arena *const arena = &machine->arena;
    machine->parts = lp_arena_allocator(arena);
    machine->graph = graph;
    machine->event_capacity = def->event_capacity;
    machine->events = LP_NEW(arena, lope_machine_event, def->event_capacity);
    machine->fired = LP_NEW(arena, int32_t, def->event_capacity);
    machine->work = LP_NEW(arena, lp_layer_work, graph->layer_count);
    machine->used = LP_NEW(arena, bool, graph->parameter_count);
    machine->leaves = LP_NEW(arena, lp_leaf, graph->most_leaves);
    make_poses(machine);
    if (arena->failed)
        return LP_NO_MEMORY(error);
    lay_out(machine);
    machine->run = lp_arena_array(arena, 1, machine->saved_size);
    if (!machine->run)
        return LP_NO_MEMORY(error);
    lay_out(machine);
    if (lope_graph_needs_rig(graph))
        LP_TRY(lp_body_create(machine, def, error));
    begin(machine);
    return LOPE_OK;
}

lope_status lope_machine_create(const lope_machine_def *def, lope_machine **machine,
                                lope_error *error)
{
    lope_machine_def full;
    *machine = NULL;
    if (!LP_READ_DEF(lope_machine_def, full, def))
        return LP_UNINITIALISED(error, lope_machine_def);
    if (!full.graph || !full.graph->finished)
        return LP_BAD_ARGUMENT(error, "a machine needs a graph, after lope_graph_finish");
    if (full.event_capacity < 0)
        return LP_BAD_ARGUMENT(error, "event_capacity: it must be 0 or more");
    lope_machine *const made = lp_owner_create(full.allocator, sizeof *made);
    const lope_status status = made ? fill(made, &full, error) : LP_NO_MEMORY(error);
    *machine = lp_owner_keep(made, status);
    return status;
}

void lope_machine_destroy(lope_machine *machine)
{
    lp_owner_destroy(machine);
}

lope_status lope_machine_set(lope_machine *machine, int32_t parameter, double value)
{
    if (!machine)
        return LOPE_ERROR_ARGUMENT;
    const lope_graph_parameter_def *const def = lope_graph_parameter(machine->graph, parameter);
    if (!def || !parameter_take(def->type, value, &machine->values[parameter]))
        return LOPE_ERROR_ARGUMENT;
    if (!machine->run->started)
        machine->shown[parameter] = machine->values[parameter];
    return LOPE_OK;
}

double lope_machine_get(const lope_machine *machine, int32_t parameter)
{
    return machine && lope_graph_parameter(machine->graph, parameter) ? machine->values[parameter]
                                                                      : 0;
}

lope_status lope_machine_set_weight(lope_machine *machine, int32_t layer, float weight)
{
    if (!machine || !lope_graph_layer(machine->graph, layer) || !(weight >= 0 && weight <= 1))
        return LOPE_ERROR_ARGUMENT;
    machine->layers[layer].weight_scale = weight;
    return LOPE_OK;
}

lope_status lope_machine_play(lope_machine *machine, int32_t state, float seconds, float offset)
{
    if (!machine)
        return LOPE_ERROR_ARGUMENT;
    const lope_graph_state_def *const def = lope_graph_state(machine->graph, state);
    if (!def || !(seconds >= 0 && isfinite(seconds)) || !isfinite(offset))
        return LOPE_ERROR_ARGUMENT;
    lp_layer_run *const run = &machine->layers[def->layer];
    run->asked_state = state;
    run->asked_seconds = seconds;
    run->asked_offset = offset;
    return LOPE_OK;
}

const lope_layer_status *lope_machine_status(lope_machine *machine, int32_t layer)
{
    if (!machine || !lope_graph_layer(machine->graph, layer))
        return NULL;
    const lp_layer_run *const run = machine_leader(machine, layer);
    machine->work[layer].status =
        (lope_layer_status){run->current.time, run->current.state, run->previous.state,
                            run_fade(run, 0), machine_weight(machine, layer, machine->shown)};
    return &machine->work[layer].status;
}

size_t lope_machine_state_size(const lope_machine *machine)
{
    if (!machine)
        return 0;
    return machine->saved_size + (machine->biped   ? lope_biped_state_size(machine->biped)
                                  : machine->horse ? lope_horse_state_size(machine->horse)
                                                   : 0);
}

lope_status lope_machine_save(const lope_machine *machine, void *state, size_t size)
{
    if (!machine || !state || size < lope_machine_state_size(machine))
        return LOPE_ERROR_ARGUMENT;
    memcpy(state, machine->run, machine->saved_size);
    char *const body = (char *)state + machine->saved_size;
    size -= machine->saved_size;
    return machine->biped   ? lope_biped_save(machine->biped, body, size)
           : machine->horse ? lope_horse_save(machine->horse, body, size)
                            : LOPE_OK;
}

static bool state_of(const lope_graph *graph, int32_t layer, int32_t state)
{
    const lope_graph_state_def *const def = lope_graph_state(graph, state);
    return state == LOPE_NONE || (def && def->layer == layer);
}

/* Whether the bytes are of this graph, with every number that is used as an index in range. */
static bool suits(const lope_machine *machine, const char *bytes)
{
    const lope_graph *const graph = machine->graph;
    lp_machine_run run;
    memcpy(&run, bytes, sizeof run);
    const lope_graph_motion_def *const gait = lope_graph_motion(graph, run.gait_motion);
    if (run.fingerprint != machine->run->fingerprint ||
        (run.gait_motion != LOPE_NONE && !(gait && motion_is_gait(gait->kind))))
        return false;
    for (int32_t i = 0; i < graph->layer_count; i++) {
        lp_layer_run layer;
        memcpy(&layer, bytes + sizeof run + (size_t)i * sizeof layer, sizeof layer);
        if (!state_of(graph, i, layer.current.state) || !state_of(graph, i, layer.previous.state) ||
            !state_of(graph, i, layer.asked_state))
            return false;
    }
    return true;
}

lope_status lope_machine_restore(lope_machine *machine, const void *state, size_t size)
{
    if (!machine || !state || size < lope_machine_state_size(machine))
        return LOPE_ERROR_ARGUMENT;
    if (!suits(machine, state))
        return LOPE_ERROR_DATA;
    const char *const body = (const char *)state + machine->saved_size;
    if (machine->biped)
        LP_TRY(lope_biped_restore(machine->biped, body, size - machine->saved_size));
    if (machine->horse)
        LP_TRY(lope_horse_restore(machine->horse, body, size - machine->saved_size));
    memcpy(machine->run, state, machine->saved_size);
    machine->event_count = 0;
    machine->root_motion = transform_identity();
    return LOPE_OK;
}
