/* A graph's life, its defs' defaults, and looking things up. */
#include "motion/machine/graph.h"

#include "anim/joints.h"
#include "base/def.h"
#include "base/error.h"
#include "base/spelling.h"

LP_NO_TAIL_PADDING(lope_graph_def, root_motion);
LP_NO_TAIL_PADDING(lope_graph_parameter_def, reserved);
LP_NO_TAIL_PADDING(lope_graph_layer_def, reserved);
LP_NO_TAIL_PADDING(lope_graph_state_def, reserved);
LP_NO_TAIL_PADDING(lope_graph_motion_def, reserved);
LP_NO_TAIL_PADDING(lope_graph_transition_def, inertial);

static const lope_amount zero = {0, LOPE_NONE}, one = {1, LOPE_NONE};

void lope_graph_def_init(lope_graph_def *def, size_t size)
{
    const lope_graph_def defaults = {.name = "", .root_joint = LOPE_NONE};
    def_write(def, size, &defaults, sizeof defaults);
}

void lope_graph_parameter_def_init(lope_graph_parameter_def *def, size_t size)
{
    const lope_graph_parameter_def defaults = {.type = LOPE_PARAMETER_FLOAT};
    def_write(def, size, &defaults, sizeof defaults);
}

void lope_graph_layer_def_init(lope_graph_layer_def *def, size_t size)
{
    const lope_graph_layer_def defaults = {.weight = one, .sync = LOPE_NONE};
    def_write(def, size, &defaults, sizeof defaults);
}

void lope_graph_state_def_init(lope_graph_state_def *def, size_t size)
{
    const lope_graph_state_def defaults = {.parent = LOPE_NONE,
                                           .speed = one,
                                           .cycle_offset = zero,
                                           .mirror = zero,
                                           .time_parameter = LOPE_NONE};
    def_write(def, size, &defaults, sizeof defaults);
}

void lope_graph_motion_def_init(lope_graph_motion_def *def, size_t size)
{
    const lope_graph_motion_def defaults = {.parent = LOPE_NONE,
                                            .state = LOPE_NONE,
                                            .layer = LOPE_NONE,
                                            .wrap = LOPE_WRAP_LOOP,
                                            .x_parameter = LOPE_NONE,
                                            .y_parameter = LOPE_NONE,
                                            .weight = one,
                                            .time_scale = 1,
                                            .speed = zero,
                                            .strafe = zero,
                                            .turn_rate = zero,
                                            .strength = one,
                                            .distance = {3, LOPE_NONE}};
    def_write(def, size, &defaults, sizeof defaults);
}

void lope_graph_transition_def_init(lope_graph_transition_def *def, size_t size)
{
    const lope_graph_transition_def defaults = {
        .from = LOPE_NONE, .to = LOPE_NONE, .exit_time = -1, .ordered = true};
    def_write(def, size, &defaults, sizeof defaults);
}

lope_status lope_graph_create(const lope_graph_def *def, lope_graph **graph, lope_error *error)
{
    lope_graph_def full;
    *graph = NULL;
    if (!LP_READ_DEF(lope_graph_def, full, def))
        return LP_UNINITIALISED(error, lope_graph_def);
    if (!full.skeleton)
        return LP_BAD_ARGUMENT(error, "a graph needs a skeleton");
    if ((full.root_joint != LOPE_NONE && !skeleton_has_joint(full.skeleton, full.root_joint)) ||
        (uint32_t)full.root_motion > LOPE_ROOT_TRAVEL_AND_YAW)
        return LP_BAD_ARGUMENT(error, "root_joint %d or root_motion %d does not exist",
                               full.root_joint, (int)full.root_motion);
    lope_graph *const made = lp_owner_create(full.allocator, sizeof *made);
    if (!made)
        return LP_NO_MEMORY(error);
    made->parts = lp_arena_allocator(&made->arena);
    made->def = full;
    made->def.allocator = &made->arena.allocator;
    made->def.name = lp_arena_string(&made->arena, full.name ? full.name : "");
    const lope_status status = made->arena.failed ? LP_NO_MEMORY(error) : LOPE_OK;
    *graph = lp_owner_keep(made, status);
    return status;
}

void lope_graph_destroy(lope_graph *graph)
{
    lp_owner_destroy(graph);
}

int32_t lope_graph_parameter_count(const lope_graph *graph)
{
    return graph ? graph->parameter_count : 0;
}

int32_t lope_graph_layer_count(const lope_graph *graph)
{
    return graph ? graph->layer_count : 0;
}

int32_t lope_graph_state_count(const lope_graph *graph)
{
    return graph ? graph->state_count : 0;
}

int32_t lope_graph_motion_count(const lope_graph *graph)
{
    return graph ? graph->motion_count : 0;
}

int32_t lope_graph_transition_count(const lope_graph *graph)
{
    return graph ? graph->transition_count : 0;
}

const lope_graph_def *lope_graph_about(const lope_graph *graph)
{
    return graph ? &graph->def : NULL;
}

const lope_graph_parameter_def *lope_graph_parameter(const lope_graph *graph, int32_t index)
{
    return graph && index >= 0 && index < graph->parameter_count ? &graph->parameters[index] : NULL;
}

const lope_graph_layer_def *lope_graph_layer(const lope_graph *graph, int32_t index)
{
    return graph && index >= 0 && index < graph->layer_count ? &graph->layers[index].def : NULL;
}

const lope_graph_state_def *lope_graph_state(const lope_graph *graph, int32_t index)
{
    return graph && index >= 0 && index < graph->state_count ? &graph->states[index].def : NULL;
}

const lope_graph_motion_def *lope_graph_motion(const lope_graph *graph, int32_t index)
{
    return graph && index >= 0 && index < graph->motion_count ? &graph->motions[index].def : NULL;
}

const lope_graph_transition_def *lope_graph_transition(const lope_graph *graph, int32_t index)
{
    return graph && index >= 0 && index < graph->transition_count ? &graph->transitions[index].def
                                                                  : NULL;
}

int32_t lope_graph_find_parameter(const lope_graph *graph, const char *name)
{
    if (!graph)
        return LOPE_NONE;
    for (int32_t i = 0; name && i < graph->parameter_count; i++)
        if (lp_same_name(graph->parameters[i].name, name))
            return i;
    return LOPE_NONE;
}

int32_t lope_graph_find_layer(const lope_graph *graph, const char *name)
{
    if (!graph)
        return LOPE_NONE;
    for (int32_t i = 0; name && i < graph->layer_count; i++)
        if (lp_same_name(graph->layers[i].def.name, name))
            return i;
    return LOPE_NONE;
}

const char *lope_graph_state_path(const lope_graph *graph, int32_t state)
{
    return lope_graph_state(graph, state) ? graph->states[state].path : NULL;
}

int32_t lp_graph_find_within(const lope_graph *graph, int32_t layer, int32_t group,
                             const char *path)
{
    for (;;) {
        const size_t length = strcspn(path, "/");
        int32_t child = graph_routes(graph, layer, group)->children.first;
        for (; child != LOPE_NONE; child = graph->states[child].next) {
            const char *const name = graph->states[child].def.name;
            if (lp_name_ends_path(path, path + length, name, false))
                break;
        }
        if (child == LOPE_NONE || !path[length])
            return child;
        group = child;
        path += length + 1;
    }
}

int32_t lope_graph_find_state(const lope_graph *graph, int32_t layer, const char *path)
{
    return path && lope_graph_layer(graph, layer)
               ? lp_graph_find_within(graph, graph_leader(graph, layer), LOPE_NONE, path)
               : LOPE_NONE;
}

int32_t lp_graph_motion_of(const lope_graph *graph, int32_t layer, int32_t state)
{
    int32_t motion = state == LOPE_NONE ? LOPE_NONE : graph->states[state].motions.first;
    while (motion != LOPE_NONE && graph->motions[motion].layer != layer)
        motion = graph->motions[motion].next;
    return motion;
}

bool lope_graph_needs_rig(const lope_graph *graph)
{
    return graph && motion_is_gait(graph->gait);
}
