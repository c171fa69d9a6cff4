/* Each addition is checked against what came before, which rules out circles of parents. */
#include "anim/frames.h"
#include "anim/joints.h"
#include "base/def.h"
#include "base/error.h"
#include "motion/machine/graph.h"
#include "motion/machine/parameter.h"

enum {
    MOST_OF_A_KIND = 1 << 14
};

static const lp_links no_links = {LOPE_NONE, LOPE_NONE};

static lp_routes no_routes(void)
{
    return (lp_routes){{no_links, no_links, no_links}, no_links};
}

/* Makes `index` the last of a list, whose items' `next` fields lie `stride` bytes apart. */
static void append(lp_links *list, int32_t index, int32_t *first_next, size_t stride)
{
    if (list->last == LOPE_NONE)
        list->first = index;
    else
        memcpy((char *)first_next + (size_t)list->last * stride, &index, sizeof index);
    list->last = index;
}

#define APPEND(list, index, items) append((list), (index), &(items)->next, sizeof *(items))

/* An array doubles when its count reaches a power of two. It stays as it is on failure. */
static void *with_room(lp_arena *arena, void *items, int32_t count, size_t size)
{
    if (count & (count - 1))
        return items;
    void *const larger = lp_arena_array(arena, maxi(1, 2 * count), size);
    if (larger && count)
        memcpy(larger, items, (size_t)count * size);
    return larger ? larger : items;
}

#define MAKE_ROOM(graph, items, count)                                                             \
    ((graph)->items =                                                                              \
         with_room(&(graph)->arena, (graph)->items, (graph)->count, sizeof *(graph)->items))

static lope_status check_open(const lope_graph *graph, int32_t count, const char *things,
                              lope_error *error)
{
    if (graph->finished)
        return LP_BAD_ARGUMENT(error, "the graph is finished, so nothing can be added");
    if (count >= MOST_OF_A_KIND)
        return LP_BAD_DATA(error, "a machine holds at most %d %s", MOST_OF_A_KIND, things);
    return LOPE_OK;
}

static lope_status check_amount(const lope_graph *graph, lope_amount amount, const char *name,
                                lope_error *error)
{
    if (!isfinite(amount.scale))
        return LP_BAD_ARGUMENT(error, "%s: it must be finite", name);
    if (amount.parameter != LOPE_NONE && !lope_graph_parameter(graph, amount.parameter))
        return LP_BAD_ARGUMENT(error, "%s: parameter %d does not exist", name, amount.parameter);
    return LOPE_OK;
}

/* That the layer has states of its own, and `state` is one of them or LOPE_NONE. */
static lope_status check_place(const lope_graph *graph, int32_t layer, int32_t state,
                               lope_error *error)
{
    if (!lope_graph_layer(graph, layer))
        return LP_BAD_ARGUMENT(error, "layer %d does not exist", layer);
    if (graph_leader(graph, layer) != layer)
        return LP_BAD_DATA(error, "a synced layer has no states or transitions of its own");
    if (state != LOPE_NONE &&
        (!lope_graph_state(graph, state) || graph->states[state].def.layer != layer))
        return LP_BAD_ARGUMENT(error, "layer %d has no state %d", layer, state);
    return LOPE_OK;
}

lope_status lope_graph_add_parameter(lope_graph *graph, const lope_graph_parameter_def *def,
                                     lope_error *error)
{
    if (!graph)
        return LP_BAD_ARGUMENT(error, "the graph is NULL");
    lope_graph_parameter_def full;
    if (!LP_READ_DEF(lope_graph_parameter_def, full, def))
        return LP_UNINITIALISED(error, lope_graph_parameter_def);
    LP_TRY(check_open(graph, graph->parameter_count, "parameters", error));
    if (!full.name || (uint32_t)full.type > LOPE_PARAMETER_TRIGGER)
        return LP_BAD_ARGUMENT(error, "a parameter needs a name and a type");
    if (lope_graph_find_parameter(graph, full.name) != LOPE_NONE)
        return LP_BAD_DATA(error, "there is already a parameter \"%.80s\"", full.name);
    if (!parameter_take(full.type, full.value, &full.value))
        return LP_BAD_DATA(error, "\"%.80s\" cannot hold %g", full.name, full.value);
    full.name = lp_arena_string(&graph->arena, full.name);
    MAKE_ROOM(graph, parameters, parameter_count);
    if (graph->arena.failed)
        return LP_NO_MEMORY(error);
    graph->parameters[graph->parameter_count++] = full;
    return LOPE_OK;
}

static lope_status check_layer(const lope_graph *graph, const lope_graph_layer_def *def,
                               lope_error *error)
{
    if (!def->name)
        return LP_BAD_ARGUMENT(error, "a layer needs a name");
    if (lope_graph_find_layer(graph, def->name) != LOPE_NONE)
        return LP_BAD_DATA(error, "there is already a layer \"%.80s\"", def->name);
    if (def->sync != LOPE_NONE &&
        (!lope_graph_layer(graph, def->sync) || graph_leader(graph, def->sync) != def->sync))
        return LP_BAD_DATA(error, "sync: it must be an earlier layer that is not synced itself");
    for (int32_t i = 0; def->mask && i < graph->def.skeleton->joint_count; i++)
        if (!(def->mask[i] >= 0 && def->mask[i] <= 1))
            return LP_BAD_DATA(error, "mask: the weight of joint %d is not from 0 to 1", i);
    return check_amount(graph, def->weight, "weight", error);
}

lope_status lope_graph_add_layer(lope_graph *graph, const lope_graph_layer_def *def,
                                 lope_error *error)
{
    if (!graph)
        return LP_BAD_ARGUMENT(error, "the graph is NULL");
    lope_graph_layer_def full;
    if (!LP_READ_DEF(lope_graph_layer_def, full, def))
        return LP_UNINITIALISED(error, lope_graph_layer_def);
    LP_TRY(check_open(graph, graph->layer_count, "layers", error));
    LP_TRY(check_layer(graph, &full, error));
    const lope_skeleton *const skeleton = graph->def.skeleton;
    const int32_t padded_count = skeleton->block_count * BLOCK_WIDTH;
    float *const mask = full.mask ? LP_NEW(&graph->arena, float, padded_count) : NULL;
    if (mask)
        full.mask = memcpy(mask, full.mask, (size_t)skeleton->joint_count * sizeof *mask);
    full.name = lp_arena_string(&graph->arena, full.name);
    MAKE_ROOM(graph, layers, layer_count);
    if (graph->arena.failed)
        return LP_NO_MEMORY(error);
    graph->layers[graph->layer_count++] = (lp_graph_layer){.def = full, .routes = no_routes()};
    return LOPE_OK;
}

static lope_status check_state(const lope_graph *graph, const lope_graph_state_def *def,
                               lope_error *error)
{
    LP_TRY(check_place(graph, def->layer, def->parent, error));
    if (!def->name || !def->name[0] || strchr(def->name, '/'))
        return LP_BAD_DATA(error, "a state needs a name, with no slash in it");
    const lp_graph_state *const parent =
        def->parent == LOPE_NONE ? NULL : &graph->states[def->parent];
    if (parent && !parent->def.group)
        return LP_BAD_ARGUMENT(error, "parent: \"%.80s\" is not a group", parent->path);
    if (parent && parent->depth >= MOST_NESTING)
        return LP_BAD_DATA(error, "groups nest at most %d deep", MOST_NESTING);
    if (lp_graph_find_within(graph, def->layer, def->parent, def->name) != LOPE_NONE)
        return LP_BAD_DATA(error, "there is already a state \"%.80s\" here", def->name);
    LP_TRY(check_amount(graph, def->speed, "speed", error));
    LP_TRY(check_amount(graph, def->cycle_offset, "cycle_offset", error));
    LP_TRY(check_amount(graph, def->mirror, "mirror", error));
    return check_amount(graph, (lope_amount){1, def->time_parameter}, "time_parameter", error);
}

static void name_state(lope_graph *graph, lp_graph_state *state)
{
    const int32_t parent = state->def.parent;
    const size_t before = parent == LOPE_NONE ? 0 : strlen(graph->states[parent].path) + 1;
    const size_t size = strlen(state->def.name) + 1;
    char *const path = LP_NEW(&graph->arena, char, (int64_t)(before + size));
    if (!path)
        return;
    if (parent != LOPE_NONE) {
        memcpy(path, graph->states[parent].path, before);
        path[before - 1] = '/';
        state->depth = graph->states[parent].depth + 1;
    }
    state->def.name = memcpy(path + before, state->def.name, size);
    state->path = path;
}

lope_status lope_graph_add_state(lope_graph *graph, const lope_graph_state_def *def,
                                 lope_error *error)
{
    if (!graph)
        return LP_BAD_ARGUMENT(error, "the graph is NULL");
    lp_graph_state state = {.routes = no_routes(), .motions = no_links, .next = LOPE_NONE};
    if (!LP_READ_DEF(lope_graph_state_def, state.def, def))
        return LP_UNINITIALISED(error, lope_graph_state_def);
    LP_TRY(check_open(graph, graph->state_count, "states", error));
    LP_TRY(check_state(graph, &state.def, error));
    name_state(graph, &state);
    MAKE_ROOM(graph, states, state_count);
    if (graph->arena.failed)
        return LP_NO_MEMORY(error);
    const int32_t index = graph->state_count++;
    graph->states[index] = state;
    APPEND(&graph_routes(graph, state.def.layer, state.def.parent)->children, index, graph->states);
    graph->mirrors |= state.def.mirror.scale != 0;
    return LOPE_OK;
}

static lope_status place_in_tree(const lope_graph *graph, lp_graph_motion *motion,
                                 lope_error *error)
{
    const lope_graph_motion_def *const tree = lope_graph_motion(graph, motion->def.parent);
    if (!tree || !motion_is_tree(tree->kind))
        return LP_BAD_ARGUMENT(error, "parent: motion %d is not a tree", motion->def.parent);
    if (motion_is_gait(motion->def.kind))
        return LP_BAD_DATA(error, "a gait cannot be in a tree; give it a state of its own");
    motion->layer = graph->motions[motion->def.parent].layer;
    motion->depth = graph->motions[motion->def.parent].depth + 1;
    motion->def.state = tree->state;
    motion->def.layer = tree->layer;
    return motion->depth > MOST_NESTING
               ? LP_BAD_DATA(error, "trees nest at most %d deep", MOST_NESTING)
               : LOPE_OK;
}

static lope_status place_in_state(const lope_graph *graph, lp_graph_motion *motion,
                                  lope_error *error)
{
    const lope_graph_state_def *const state = lope_graph_state(graph, motion->def.state);
    if (!state)
        return LP_BAD_ARGUMENT(error, "a motion needs a parent or a state");
    if (state->group)
        return LP_BAD_DATA(error, "\"%.80s\" is a group, which plays nothing itself", state->name);
    motion->layer = motion->def.layer == LOPE_NONE ? state->layer : motion->def.layer;
    if (!lope_graph_layer(graph, motion->layer) ||
        graph_leader(graph, motion->layer) != state->layer)
        return LP_BAD_ARGUMENT(error, "layer %d is not synced to the state's", motion->layer);
    if (lp_graph_motion_of(graph, motion->layer, motion->def.state) != LOPE_NONE)
        return LP_BAD_DATA(error, "\"%.80s\" has a motion already", state->name);
    return LOPE_OK;
}

static lope_status check_gait(const lope_graph *graph, const lp_graph_motion *motion,
                              lope_error *error)
{
    const lope_graph_motion_def *const def = &motion->def;
    if (lope_graph_needs_rig(graph) && graph->gait != def->kind)
        return LP_BAD_DATA(error, "one machine cannot be both a biped and a horse");
    if (graph->layers[motion->layer].def.additive)
        return LP_BAD_DATA(error, "a gait cannot be in an additive layer");
    if (def->kind == LOPE_MOTION_BIPED && (def->gait || def->action))
        return LP_BAD_DATA(error, "only a horse has named gaits and actions");
    LP_TRY(check_amount(graph, def->speed, "speed", error));
    LP_TRY(check_amount(graph, def->strafe, "strafe", error));
    LP_TRY(check_amount(graph, def->turn_rate, "turn_rate", error));
    LP_TRY(check_amount(graph, def->strength, "strength", error));
    return check_amount(graph, def->distance, "distance", error);
}

static lope_status check_motion(const lope_graph *graph, const lp_graph_motion *motion,
                                lope_error *error)
{
    const lope_graph_motion_def *const def = &motion->def;
    const float numbers[] = {def->x, def->y, def->time_scale, def->cycle_offset,
                             def->reference_time};
    if ((uint32_t)def->kind > LOPE_MOTION_HORSE || (uint32_t)def->wrap > LOPE_WRAP_PING_PONG)
        return LP_BAD_ARGUMENT(error, "its kind or its wrap does not exist");
    if (!all_finite(numbers, LP_COUNT(numbers)) || def->time_scale == 0)
        return LP_BAD_DATA(error, "its numbers must be finite, and its time_scale not 0");
    if ((def->clip && def->clip->skeleton != graph->def.skeleton) ||
        (def->reference && def->reference->skeleton != graph->def.skeleton))
        return LP_BAD_ARGUMENT(error, "its clip is for another skeleton");
    if (def->clip && def->kind != LOPE_MOTION_CLIP)
        return LP_BAD_ARGUMENT(error, "a tree or a gait has no clip of its own");
    const bool placed = motion_is_tree(def->kind) && def->kind != LOPE_MOTION_DIRECT;
    if (placed && (!lope_graph_parameter(graph, def->x_parameter) ||
                   (def->kind != LOPE_MOTION_1D && !lope_graph_parameter(graph, def->y_parameter))))
        return LP_BAD_ARGUMENT(error, "a tree needs a parameter for each of its axes");
    LP_TRY(check_amount(graph, def->weight, "weight", error));
    return motion_is_gait(def->kind) ? check_gait(graph, motion, error) : LOPE_OK;
}

/* Root motion comes from a view of the clip, so that no keys are copied. */
static lope_status bind_root(lope_graph *graph, const lope_clip **clip, lope_error *error)
{
    const int32_t joint = graph->def.root_joint;
    if (joint == LOPE_NONE || (*clip)->root.joint != LOPE_NONE)
        return LOPE_OK;
    lope_clip *const view = LP_COPY(&graph->arena, lope_clip, *clip, 1);
    if (!view)
        return LP_NO_MEMORY(error);
    *clip = view;
    if (lp_frames_carry(&view->frames, joint))
        return LP_BAD_ARGUMENT(error, "a compressed clip must be made with its root_joint");
    return lp_root_bind(view, joint, graph->def.root_motion, error);
}

static lope_status prepare_clip(lope_graph *graph, lp_graph_motion *motion, lope_error *error)
{
    motion->clip = motion->def.clip;
    LP_TRY(bind_root(graph, &motion->clip, error));
    if (!graph->layers[motion->layer].def.additive)
        return LOPE_OK;
    const lope_clip *reference = motion->def.reference ? motion->def.reference : motion->clip;
    LP_TRY(bind_root(graph, &reference, error));
    LP_TRY(lope_pose_create(graph->def.skeleton, &graph->parts, &motion->reference, error));
    return lope_clip_sample(reference, motion->def.reference_time, motion->reference);
}

lope_status lope_graph_add_motion(lope_graph *graph, const lope_graph_motion_def *def,
                                  lope_error *error)
{
    if (!graph)
        return LP_BAD_ARGUMENT(error, "the graph is NULL");
    lp_graph_motion motion = {.children = no_links, .next = LOPE_NONE};
    if (!LP_READ_DEF(lope_graph_motion_def, motion.def, def))
        return LP_UNINITIALISED(error, lope_graph_motion_def);
    const int32_t parent = motion.def.parent;
    LP_TRY(check_open(graph, graph->motion_count, "motions", error));
    LP_TRY(parent == LOPE_NONE ? place_in_state(graph, &motion, error)
                               : place_in_tree(graph, &motion, error));
    LP_TRY(check_motion(graph, &motion, error));
    if (motion.def.clip)
        LP_TRY(prepare_clip(graph, &motion, error));
    motion.def.gait = lp_arena_string(&graph->arena, motion.def.gait);
    motion.def.action = lp_arena_string(&graph->arena, motion.def.action);
    MAKE_ROOM(graph, motions, motion_count);
    if (graph->arena.failed)
        return LP_NO_MEMORY(error);

    const int32_t index = graph->motion_count++;
    graph->motions[index] = motion;
    if (parent == LOPE_NONE) {
        APPEND(&graph->states[motion.def.state].motions, index, graph->motions);
    } else {
        APPEND(&graph->motions[parent].children, index, graph->motions);
        graph->motions[parent].child_count++;
    }
    graph->gait = motion_is_gait(motion.def.kind) ? motion.def.kind : graph->gait;
    graph->mirrors |= motion.def.mirror;
    return LOPE_OK;
}

static lope_status check_conditions(const lope_graph *graph, const lope_graph_transition_def *def,
                                    lope_error *error)
{
    if (def->condition_count < 0 || (def->condition_count && !def->conditions))
        return LP_BAD_ARGUMENT(error, "conditions: it needs an array for its count");
    for (int32_t i = 0; i < def->condition_count; i++) {
        const lope_condition *const condition = &def->conditions[i];
        if (!lope_graph_parameter(graph, condition->parameter) ||
            (uint32_t)condition->comparison > LOPE_AT_MOST || !(fabs(condition->value) <= FLT_MAX))
            return LP_BAD_ARGUMENT(
                error, "conditions[%d] needs a parameter, a comparison and a finite value", i);
    }
    return LOPE_OK;
}

static lope_status check_transition(const lope_graph *graph, const lope_graph_transition_def *def,
                                    lope_error *error)
{
    LP_TRY(check_place(graph, def->layer, def->from, error));
    LP_TRY(check_place(graph, def->layer, def->to, error));
    LP_TRY(check_conditions(graph, def, error));
    if ((uint32_t)def->kind > LOPE_TRANSITION_ENTRY ||
        (uint32_t)def->interruption > LOPE_INTERRUPT_TARGET_THEN_SOURCE)
        return LP_BAD_ARGUMENT(error, "its kind or its interruption does not exist");
    const bool from_state = def->from != LOPE_NONE && !graph->states[def->from].def.group;
    if (def->kind == LOPE_TRANSITION_FROM ? def->from == LOPE_NONE : from_state)
        return LP_BAD_ARGUMENT(error, "from: it does not suit this kind of transition");
    if (def->kind == LOPE_TRANSITION_ENTRY && def->to == LOPE_NONE)
        return LP_BAD_DATA(error, "an entry must lead to a state or a group");
    const float numbers[] = {def->exit_time, def->duration, def->offset};
    if (!all_finite(numbers, LP_COUNT(numbers)) || def->duration < 0)
        return LP_BAD_DATA(error, "its times must be finite, and its duration 0 or more");
    if ((from_state || def->kind == LOPE_TRANSITION_ANY) && !def->condition_count &&
        def->exit_time < 0)
        return LP_BAD_DATA(error, "it would never fire; give it a condition or an exit_time");
    return LOPE_OK;
}

lope_status lope_graph_add_transition(lope_graph *graph, const lope_graph_transition_def *def,
                                      lope_error *error)
{
    if (!graph)
        return LP_BAD_ARGUMENT(error, "the graph is NULL");
    lope_graph_transition_def full;
    if (!LP_READ_DEF(lope_graph_transition_def, full, def))
        return LP_UNINITIALISED(error, lope_graph_transition_def);
    LP_TRY(check_open(graph, graph->transition_count, "transitions", error));
    LP_TRY(check_transition(graph, &full, error));
    lope_condition *const conditions =
        LP_COPY(&graph->arena, lope_condition, full.conditions, full.condition_count);
    MAKE_ROOM(graph, transitions, transition_count);
    if (graph->arena.failed)
        return LP_NO_MEMORY(error);
    /* Rounded as the parameter is, so that 0.1 equals 0.1. */
    for (int32_t i = 0; i < full.condition_count; i++)
        if (graph->parameters[conditions[i].parameter].type == LOPE_PARAMETER_FLOAT)
            conditions[i].value = (double)(float)conditions[i].value;
    full.conditions = conditions;
    const int32_t index = graph->transition_count++;
    graph->transitions[index] = (lp_graph_transition){full, LOPE_NONE};
    APPEND(&graph_routes(graph, full.layer, full.from)->transitions[full.kind], index,
           graph->transitions);
    graph->inertial |= full.inertial;
    return LOPE_OK;
}
