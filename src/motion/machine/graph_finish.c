/* What can only be checked or worked out once a graph is whole. */
#include <string.h>

#include "base/error.h"
#include "base/hash.h"
#include "base/vector.h"
#include "motion/machine/graph.h"

typedef enum visit {
    UNSEEN,
    ON_THE_WAY,
    SOUND,
} visit;

typedef struct entry_search {
    const lope_graph *graph;
    uint8_t *visits; /* Per state. */
    lope_error *error;
} entry_search;

/* Exits only lead outward or to an entry, so entries are the one way to go round for ever. */
static lope_status follow_entries(const entry_search *search, int32_t state, int32_t depth)
{
    const lope_graph *const graph = search->graph;
    if (state == LOPE_NONE || !graph->states[state].def.group || search->visits[state] == SOUND)
        return LOPE_OK;
    const lp_graph_state *const group = &graph->states[state];
    if (search->visits[state] == ON_THE_WAY || depth > 2 * MOST_NESTING)
        return LP_BAD_DATA(search->error, "layer \"%.80s\": entering \"%.200s\" %s",
                           graph->layers[group->def.layer].def.name, group->path,
                           search->visits[state] == ON_THE_WAY
                               ? "leads back to it; an entry must end at a state"
                               : "is part of too long a chain of entries");
    search->visits[state] = ON_THE_WAY;
    int32_t fallback = group->routes.children.first;
    for (int32_t i = group->routes.transitions[LOPE_TRANSITION_ENTRY].first; i != LOPE_NONE;
         i = graph->transitions[i].next) {
        LP_TRY(follow_entries(search, graph->transitions[i].def.to, depth + 1));
        fallback = graph->transitions[i].def.condition_count ? fallback : LOPE_NONE;
    }
    LP_TRY(follow_entries(search, fallback, depth + 1));
    search->visits[state] = SOUND;
    return LOPE_OK;
}

static void widen(lp_mix_span *span, int32_t joint)
{
    const int32_t block = joint / BLOCK_WIDTH;
    span->first = span->end ? mini(span->first, block) : block;
    span->end = maxi(span->end, block + 1);
}

static void survey_motion(lope_graph *graph, const lp_graph_motion *motion)
{
    const lope_skeleton *const skeleton = graph->def.skeleton;
    lp_graph_layer *const layer = &graph->layers[motion->layer];
    const lope_clip *const clip = motion->clip;
    const bool gait = motion_is_gait(motion->def.kind);
    for (int32_t joint = 0; (clip || gait) && joint < skeleton->joint_count; joint++) {
        const int32_t twin = graph->mirrors ? graph->mirror.joints[joint].twin : joint;
        if (graph_mask(graph, motion->layer, joint) > 0 &&
            (gait || clip_moves(clip->keyed, joint) || clip_moves(clip->keyed, twin)))
            widen(&layer->span, joint);
    }
    for (int32_t morph = 0; clip && morph < skeleton->morph_count; morph++)
        if (clip_keys(clip->keyed, morph, LOPE_PATH_MORPH))
            layer->span.morph_count = skeleton->morph_count;
    graph->travels |= gait || (clip && clip->root.joint != LOPE_NONE);
    graph->has_events |= clip && clip->event_count > 0;
}

static void make_mirror(lope_graph *graph, lp_arena *scratch)
{
    const int32_t joint_count = graph->def.skeleton->joint_count;
    bool *const moved = LP_NEW(scratch, bool, joint_count);
    if (!moved)
        return;
    for (int32_t i = 0; i < graph->motion_count; i++) {
        const lp_graph_motion *const motion = &graph->motions[i];
        for (int32_t joint = 0; joint < joint_count; joint++)
            moved[joint] |= motion_is_gait(motion->def.kind) ||
                            (motion->clip && clip_moves(motion->clip->keyed, joint));
    }
    graph->mirror = lp_mirror_make(graph->def.skeleton, moved, &graph->arena, scratch);
}

static void survey(lope_graph *graph, int32_t *motions_in_state)
{
    graph->most_leaves = 1;
    for (int32_t i = 0; i < graph->motion_count; i++) {
        survey_motion(graph, &graph->motions[i]);
        const int32_t count = ++motions_in_state[graph->motions[i].def.state];
        graph->most_leaves = maxi(graph->most_leaves, count);
    }
    for (int32_t i = 0; i < graph->state_count; i++)
        graph->layers[graph->states[i].def.layer].keeps |= graph->states[i].def.keep;
    for (int32_t i = 0; i < graph->layer_count; i++)
        graph->layers[i].keeps = graph->layers[graph_leader(graph, i)].keeps;
}

/* Of its shape, whatever its skeleton. */
static uint64_t fingerprint(const lope_graph *graph)
{
    const int32_t counts[] = {graph->layer_count, graph->motion_count, graph->transition_count};
    uint64_t hash = hash_bytes(HASH_START, LP_VERSION, sizeof LP_VERSION);
    hash = hash_bytes(hash, counts, sizeof counts);
    for (int32_t i = 0; i < graph->parameter_count; i++)
        hash = hash_bytes(hash, graph->parameters[i].name, strlen(graph->parameters[i].name) + 1);
    for (int32_t i = 0; i < graph->state_count; i++) {
        hash = hash_bytes(hash, graph->states[i].path, strlen(graph->states[i].path) + 1);
        hash = hash_bytes(hash, &graph->states[i].def.layer, sizeof graph->states[i].def.layer);
    }
    for (int32_t i = 0; i < graph->motion_count; i++)
        hash = hash_bytes(hash, &graph->motions[i].def.kind, sizeof graph->motions[i].def.kind);
    return hash;
}

static lope_status finish(lope_graph *graph, lp_arena *scratch, lope_error *error)
{
    const entry_search search = {graph, LP_NEW(scratch, uint8_t, graph->state_count), error};
    int32_t *const counts = LP_NEW(scratch, int32_t, graph->state_count);
    if (graph->mirrors)
        make_mirror(graph, scratch);
    if (scratch->failed || graph->arena.failed)
        return LP_NO_MEMORY(error);
    for (int32_t i = 0; i < graph->state_count; i++)
        LP_TRY(follow_entries(&search, i, 0));
    survey(graph, counts);
    graph->fingerprint = fingerprint(graph);
    graph->finished = true;
    return LOPE_OK;
}

lope_status lope_graph_finish(lope_graph *graph, lope_error *error)
{
    if (!graph)
        return LP_BAD_ARGUMENT(error, "the graph is NULL");
    if (graph->finished)
        return LOPE_OK;
    lp_arena scratch = lp_arena_make(graph->def.allocator);
    const lope_status status = finish(graph, &scratch, error);
    lp_arena_release(scratch);
    return status;
}
