/* A graph is the defs that it was given, in flat arrays, linked into lists as they are added. */
#ifndef LP_MACHINE_GRAPH_H
#define LP_MACHINE_GRAPH_H

#include <lope/graph.h>

#include "anim/clip.h"
#include "motion/machine/mirror.h"
#include "motion/machine/mix.h"

enum {
    MOST_NESTING = 32 /* Of groups, and of trees. */
};

/* Both are LOPE_NONE when it is empty. Each item holds the number of the next. */
typedef struct lp_links {
    int32_t first, last;
} lp_links;

/* What hangs from a state, a group or a layer. */
typedef struct lp_routes {
    lp_links transitions[LOPE_TRANSITION_ENTRY + 1]; /* By kind. */
    lp_links children;
} lp_routes;

typedef struct lp_graph_layer {
    lope_graph_layer_def def;
    lp_routes routes;
    lp_mix_span span; /* All that its motions can change. */
    bool keeps;       /* A state that it plays has `keep`. */
} lp_graph_layer;

typedef struct lp_graph_state {
    lope_graph_state_def def;
    const char *path;
    lp_routes routes;
    lp_links motions; /* Its own, and those of synced layers. */
    int32_t next, depth;
} lp_graph_state;

typedef struct lp_graph_motion {
    lope_graph_motion_def def;
    /* The def's clip, or a view of its data that has the graph's root joint. */
    const lope_clip *clip;
    lope_pose *reference; /* In an additive layer. */
    lp_links children;
    int32_t layer; /* The one that plays it. */
    int32_t next, depth, child_count;
} lp_graph_motion;

typedef struct lp_graph_transition {
    lope_graph_transition_def def;
    int32_t next;
} lp_graph_transition;

struct lope_graph {
    lp_arena arena;
    lope_allocator parts; /* Takes from the arena. */
    lope_graph_def def;
    lope_graph_parameter_def *parameters;
    lp_graph_layer *layers;
    lp_graph_state *states;
    lp_graph_motion *motions;
    lp_graph_transition *transitions;
    int32_t parameter_count, layer_count, state_count, motion_count, transition_count;
    int32_t most_leaves;   /* In any one state. */
    lope_motion_kind gait; /* LOPE_MOTION_CLIP if no state is one. */
    lp_mirror mirror;      /* Made only if `mirrors`. */
    uint64_t fingerprint;
    bool finished, mirrors, inertial, travels, has_events;
};

static inline bool motion_is_gait(lope_motion_kind kind)
{
    return kind == LOPE_MOTION_BIPED || kind == LOPE_MOTION_HORSE;
}

static inline bool motion_is_tree(lope_motion_kind kind)
{
    return kind >= LOPE_MOTION_1D && kind <= LOPE_MOTION_DIRECT;
}

/* `state` is LOPE_NONE for the layer's own. */
static inline lp_routes *graph_routes(const lope_graph *graph, int32_t layer, int32_t state)
{
    return state == LOPE_NONE ? &graph->layers[layer].routes : &graph->states[state].routes;
}

/* The layer whose states this one plays. */
static inline int32_t graph_leader(const lope_graph *graph, int32_t layer)
{
    return graph->layers[layer].def.sync == LOPE_NONE ? layer : graph->layers[layer].def.sync;
}

static inline float graph_mask(const lope_graph *graph, int32_t layer, int32_t joint)
{
    return graph->layers[layer].def.mask ? graph->layers[layer].def.mask[joint] : 1;
}

/* What a layer plays in a state, or LOPE_NONE. The state may be LOPE_NONE too. */
int32_t lp_graph_motion_of(const lope_graph *graph, int32_t layer, int32_t state);
/* Follows a slash path down from a group, or with LOPE_NONE from the layer. */
int32_t lp_graph_find_within(const lope_graph *graph, int32_t layer, int32_t group,
                             const char *path);

#endif
