/* A controller on its way to being a state machine. The text and the built form both fill one in,
 * and it becomes a graph once its clips are in the document. */
#ifndef LP_UNITY_DRAFT_H
#define LP_UNITY_DRAFT_H

#include <lope/graph.h>

#include "io/unity/anim/cast.h"

enum {
    DEEPEST_NESTING = 32, /* Of blend trees, sub-machines and override controllers. */
    TO_LAYER = -2,        /* A transition's target: wherever the layer begins. */
};

/* Unity's parameter types and condition modes. */
enum {
    UNITY_FLOAT = 1,
    UNITY_INT = 3,
    UNITY_BOOL = 4,
    UNITY_TRIGGER = 9
};
enum {
    MODE_IF = 1,
    MODE_IF_NOT,
    MODE_GREATER,
    MODE_LESS,
    MODE_EQUALS = 6,
    MODE_NOT_EQUAL
};

typedef struct lp_draft_list {
    void *items;
    int32_t count, capacity;
} lp_draft_list;

typedef struct lp_draft_layer {
    lope_graph_layer_def def;
    lp_unity_value mask; /* A list of transforms and weights; absent or empty for all. */
} lp_draft_layer;

typedef struct lp_draft_state {
    lope_graph_state_def def;
    const lp_unity_object *object; /* In the text form. */
} lp_draft_state;

typedef struct lp_draft_motion {
    lope_graph_motion_def def;
    const lp_role *clip, *reference;
} lp_draft_motion;

typedef struct lp_draft {
    lp_cast *cast;
    lp_clip_stage *stage; /* If it begins as NULL, the first clip picks it. */
    const char *name;
    const lp_unity_object *controller;
    const lp_unity_object *overrides[DEEPEST_NESTING]; /* Outermost first. */
    int32_t override_count;
    bool root_motion;
    lp_draft_list parameters, layers, states, motions, transitions;
    lp_name_list lost;
    struct lp_draft *next;
} lp_draft;

static inline lp_draft_state *draft_state(const lp_draft *draft, int32_t index)
{
    return (lp_draft_state *)draft->states.items + index;
}

static inline lope_graph_parameter_def *draft_parameter(const lp_draft *draft, int32_t index)
{
    return (lope_graph_parameter_def *)draft->parameters.items + index;
}

static inline bool condition_holds(lope_condition condition, double value)
{
    const lope_comparison how = condition.comparison;
    if (value == condition.value)
        return how == LOPE_EQUAL || how == LOPE_AT_LEAST || how == LOPE_AT_MOST;
    return how == LOPE_NOT_EQUAL ||
           (value > condition.value ? how == LOPE_GREATER || how == LOPE_AT_LEAST
                                    : how == LOPE_LESS || how == LOPE_AT_MOST);
}

/* Follows override controllers, and reads what they lead to. NULL if it cannot be converted. */
lp_draft *lp_draft_read(lp_cast *cast, const lp_unity_object *controller, lp_clip_stage *stage);
/* Needs the asset to be decoded. */
lope_status lp_draft_commit(const lp_draft *draft);

/* The rest is for the readers of the two forms. After a fault, indices are LOPE_NONE. */
void lp_draft_read_text(lp_draft *draft);
void lp_draft_read_built(lp_draft *draft);

void lp_draft_add_parameter(lp_draft *draft, const char *name, int64_t type, double value);
/* Unity reads a float that does not exist as 0, so this adds one. */
int32_t lp_draft_need_parameter(lp_draft *draft, const char *name);
/* Reads the fields that the two forms share. `sync` is an earlier layer, or LOPE_NONE. */
int32_t lp_draft_add_layer(lp_draft *draft, lp_unity_value source, const char *name, int32_t sync,
                           lp_unity_value mask);

/* The names of the parameters that drive a state; NULL for those that none does. */
typedef struct lp_state_drivers {
    const char *speed, *cycle_offset, *mirror, *time;
} lp_state_drivers;

/* Without `drivers`, adds a group. */
int32_t lp_draft_add_state(lp_draft *draft, lp_unity_value source, const char *name, int32_t layer,
                           int32_t parent, const lp_state_drivers *drivers);

/* The place of a state's motion; `layer` is a synced one, or LOPE_NONE. */
lope_graph_motion_def lp_draft_motion_of(int32_t state, int32_t layer);
/* `x` and `y` name what it blends by. */
int32_t lp_draft_add_tree(lp_draft *draft, lope_graph_motion_def def, lp_unity_value type,
                          const char *x, const char *y);
/* What the override controllers put in place of a clip; otherwise the same reference. */
lp_unity_value lp_draft_override(const lp_draft *draft, lp_unity_value reference);
/* `clip` may be NULL, and then plays nothing. */
void lp_draft_add_clip(lp_draft *draft, lope_graph_motion_def def, const lp_unity_object *clip);

typedef struct lp_draft_transition {
    lope_graph_transition_def def;
    lope_condition *conditions;
    bool never; /* One of its conditions cannot hold. */
} lp_draft_transition;

lp_draft_transition lp_draft_begin_transition(lp_draft *draft, lope_transition_kind kind,
                                              int32_t layer, int32_t from, int32_t most_conditions);
void lp_draft_add_condition(lp_draft *draft, lp_draft_transition *transition, const char *parameter,
                            lp_unity_value mode, lp_unity_value threshold);
/* `source` gives the timing, unless it only chooses where to go. */
void lp_draft_end_transition(lp_draft *draft, lp_draft_transition *transition,
                             lp_unity_value source, int32_t to);

#endif
