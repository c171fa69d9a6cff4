/* A graph defines a state machine: parameters, layers, states, their motions and transitions.
 * Once finished it never changes, so any number of machines (<lope/machine.h>) and threads share
 * it. With lope_io, <lope/asset_machine.h> makes one from JSON. docs/formats/machines.md has the
 * rules.
 *
 *     lope_graph_create(&def, &graph, &error);
 *     lope_graph_add_layer(graph, &layer, &error);
 *     lope_graph_state_def state;
 *     lope_graph_state_def_init(&state, sizeof state);
 *     state.name = "Idle";
 *     lope_graph_add_state(graph, &state, &error);
 *     ...
 *     lope_graph_finish(graph, &error);
 *
 * Things of each kind are numbered from 0 as they are added, and refer only to what came before.
 * Adding one kind after another, in this header's order, what the getters give makes a copy.
 */
#ifndef LOPE_GRAPH_H
#define LOPE_GRAPH_H

#include <lope/clip.h>

typedef struct lope_graph lope_graph;

typedef struct lope_graph_def {
    size_t size;
    const lope_allocator *allocator;
    const lope_skeleton *skeleton;
    const char *name; /**< Default "". */
    /** Takes root motion from this joint in clips that have no root_joint of their own.
     *  A compressed clip that moves it needs its own. Default LOPE_NONE. */
    int32_t root_joint;
    lope_root_motion root_motion;
} lope_graph_def;

LOPE_API void lope_graph_def_init(lope_graph_def *def, size_t size);
LOPE_API lope_status lope_graph_create(const lope_graph_def *def, lope_graph **graph,
                                       lope_error *error);
LOPE_API void lope_graph_destroy(lope_graph *graph);

typedef enum lope_parameter_type {
    LOPE_PARAMETER_FLOAT = 0,
    LOPE_PARAMETER_INT = 1,
    LOPE_PARAMETER_BOOL = 2,
    LOPE_PARAMETER_TRIGGER = 3, /**< A bool that is cleared by the transition that uses it. */
} lope_parameter_type;

typedef struct lope_graph_parameter_def {
    size_t size;
    const char *name;
    double value; /**< At the start. Default 0. */
    lope_parameter_type type;
    int32_t reserved; /**< Leave as it is. */
} lope_graph_parameter_def;

/** `scale` times a parameter, or `scale` alone if the parameter is LOPE_NONE. */
typedef struct lope_amount {
    float scale;
    int32_t parameter;
} lope_amount;

/** A layer changes only what its clips have tracks for; the rest shows through from below. */
typedef struct lope_graph_layer_def {
    size_t size;
    const char *name;
    const float *mask;  /**< Per joint, 0 to 1. Default NULL: all 1. */
    lope_amount weight; /**< Clamped to 0 to 1. Default 1. */
    /** An earlier layer whose states it follows, with motions of its own. Default LOPE_NONE. */
    int32_t sync;
    bool sync_timing; /**< Its motions' lengths count too, by its weight. */
    bool additive;
    uint8_t reserved[2]; /**< Leave as it is. */
} lope_graph_layer_def;

/** A state's time is in cycles of its motion: 1 is the end of the first. */
typedef struct lope_graph_state_def {
    size_t size;
    const char *name; /**< Without a slash, and unlike its siblings'. */
    int32_t layer;
    int32_t parent;           /**< The group that it is in. Default LOPE_NONE. */
    lope_amount speed;        /**< Default 1. A negative scale plays from the end. */
    lope_amount cycle_offset; /**< Cycles added to the time shown. Default 0. */
    lope_amount mirror;       /**< Swaps left and right unless 0, the default. */
    int32_t time_parameter;   /**< Gives the time shown. Default LOPE_NONE. */
    bool group;               /**< A sub-machine: it holds states, and plays nothing itself. */
    bool keep;                /**< What it has no track for stays as the layer last had it. */
    uint8_t reserved[2];      /**< Leave as it is. */
} lope_graph_state_def;

typedef enum lope_motion_kind {
    LOPE_MOTION_CLIP = 0,
    LOPE_MOTION_1D = 1,
    LOPE_MOTION_SIMPLE_DIRECTIONAL = 2,
    LOPE_MOTION_FREEFORM_DIRECTIONAL = 3,
    LOPE_MOTION_FREEFORM_CARTESIAN = 4,
    LOPE_MOTION_DIRECT = 5,
    LOPE_MOTION_BIPED = 6,
    LOPE_MOTION_HORSE = 7,
} lope_motion_kind;

/** A clip, a blend tree or a gait. It belongs to a tree, or else to a state. */
typedef struct lope_graph_motion_def {
    size_t size;
    /** Must outlive the graph. Default NULL: plays nothing. */
    const lope_clip *clip;
    /** What an additive layer subtracts, at `reference_time`. Default NULL: the clip itself. */
    const lope_clip *reference;
    /** For a horse, names among its moves. Default NULL: the gait by speed, and no action. */
    const char *gait, *action;
    lope_motion_kind kind;
    int32_t parent; /**< The tree that it is in. Default LOPE_NONE. */
    int32_t state;  /**< Without a parent, the state that plays it. */
    int32_t layer;  /**< A synced layer that plays it for that state. Default LOPE_NONE. */
    lope_wrap wrap; /**< Default LOPE_WRAP_LOOP. */
    float reference_time;
    int32_t x_parameter, y_parameter; /**< What a 1D or 2D tree blends by. */
    float x, y;                       /**< Its place in a 1D or 2D tree. */
    lope_amount weight;               /**< Its weight in a direct tree. Default 1. */
    float time_scale;                 /**< Not 0; negative plays backward. Default 1. */
    float cycle_offset;
    /** A gait's m/s forward, m/s to the left, and radians a second to the left. Default 0. */
    lope_amount speed, strafe, turn_rate;
    /** An action's strength, default 1. For "jump", its height, and its distance, default 3. */
    lope_amount strength, distance;
    bool mirror;
    bool normalise;      /**< A direct tree scales its children's weights to sum to 1. */
    uint8_t reserved[6]; /**< Leave as it is. */
} lope_graph_motion_def;

typedef enum lope_comparison {
    LOPE_EQUAL = 0,
    LOPE_NOT_EQUAL = 1,
    LOPE_GREATER = 2,
    LOPE_LESS = 3,
    LOPE_AT_LEAST = 4,
    LOPE_AT_MOST = 5,
} lope_comparison;

/** True is 1 and false is 0. */
typedef struct lope_condition {
    int32_t parameter;
    lope_comparison comparison;
    double value;
} lope_condition;

typedef enum lope_transition_kind {
    LOPE_TRANSITION_FROM = 0,  /**< Leaves the state `from`, or goes on when that group exits. */
    LOPE_TRANSITION_ANY = 1,   /**< Leaves any state in the group `from`, or in the layer. */
    LOPE_TRANSITION_ENTRY = 2, /**< Picks where the group `from`, or the layer, begins. */
} lope_transition_kind;

/** Whose transitions may cut a fade short. Any-state transitions always may. */
typedef enum lope_interruption {
    LOPE_INTERRUPT_NONE = 0,
    LOPE_INTERRUPT_SOURCE = 1,
    LOPE_INTERRUPT_TARGET = 2,
    LOPE_INTERRUPT_SOURCE_THEN_TARGET = 3,
    LOPE_INTERRUPT_TARGET_THEN_SOURCE = 4,
} lope_interruption;

/** They are tried in the order added. Entries and a group's exits use only conditions and `to`. */
typedef struct lope_graph_transition_def {
    size_t size;
    const lope_condition *conditions; /**< All must hold. */
    int32_t condition_count;
    lope_transition_kind kind;
    int32_t layer;
    int32_t from;    /**< Default LOPE_NONE: the layer. */
    int32_t to;      /**< A state or a group. Default LOPE_NONE: out of the group that it is in. */
    float exit_time; /**< The source's time at which it may fire. Default -1: any. */
    float duration;  /**< Seconds of blending. Default 0. */
    float offset;    /**< The target's time at the start. */
    lope_interruption interruption;
    bool relative; /**< `duration` is in the source's cycles. */
    bool ordered;  /**< Only what is tried before it may interrupt it. Default true. */
    bool to_self;  /**< An any-state transition may restart the state that is playing. */
    bool inertial; /**< Switches at once and lets the difference die away, instead of fading. */
} lope_graph_transition_def;

LOPE_API void lope_graph_parameter_def_init(lope_graph_parameter_def *def, size_t size);
LOPE_API void lope_graph_layer_def_init(lope_graph_layer_def *def, size_t size);
LOPE_API void lope_graph_state_def_init(lope_graph_state_def *def, size_t size);
LOPE_API void lope_graph_motion_def_init(lope_graph_motion_def *def, size_t size);
LOPE_API void lope_graph_transition_def_init(lope_graph_transition_def *def, size_t size);

LOPE_API lope_status lope_graph_add_parameter(lope_graph *graph,
                                              const lope_graph_parameter_def *def,
                                              lope_error *error);
LOPE_API lope_status lope_graph_add_layer(lope_graph *graph, const lope_graph_layer_def *def,
                                          lope_error *error);
LOPE_API lope_status lope_graph_add_state(lope_graph *graph, const lope_graph_state_def *def,
                                          lope_error *error);
LOPE_API lope_status lope_graph_add_motion(lope_graph *graph, const lope_graph_motion_def *def,
                                           lope_error *error);
LOPE_API lope_status lope_graph_add_transition(lope_graph *graph,
                                               const lope_graph_transition_def *def,
                                               lope_error *error);
/** Checks the whole, such as that entries do not lead in a circle. Nothing can be added after. */
LOPE_API lope_status lope_graph_finish(lope_graph *graph, lope_error *error);

LOPE_API int32_t lope_graph_parameter_count(const lope_graph *graph);
LOPE_API int32_t lope_graph_layer_count(const lope_graph *graph);
LOPE_API int32_t lope_graph_state_count(const lope_graph *graph);
LOPE_API int32_t lope_graph_motion_count(const lope_graph *graph);
LOPE_API int32_t lope_graph_transition_count(const lope_graph *graph);
/** What was added, valid until the next addition; NULL past the last. */
LOPE_API const lope_graph_def *lope_graph_about(const lope_graph *graph);
LOPE_API const lope_graph_parameter_def *lope_graph_parameter(const lope_graph *graph,
                                                              int32_t index);
LOPE_API const lope_graph_layer_def *lope_graph_layer(const lope_graph *graph, int32_t index);
LOPE_API const lope_graph_state_def *lope_graph_state(const lope_graph *graph, int32_t index);
LOPE_API const lope_graph_motion_def *lope_graph_motion(const lope_graph *graph, int32_t index);
LOPE_API const lope_graph_transition_def *lope_graph_transition(const lope_graph *graph,
                                                                int32_t index);
/** Its groups' names and its own, such as "Air/Fall"; NULL if there is no such state. */
LOPE_API const char *lope_graph_state_path(const lope_graph *graph, int32_t state);

/** LOPE_NONE if there is none. */
LOPE_API int32_t lope_graph_find_parameter(const lope_graph *graph, const char *name);
LOPE_API int32_t lope_graph_find_layer(const lope_graph *graph, const char *name);
LOPE_API int32_t lope_graph_find_state(const lope_graph *graph, int32_t layer, const char *path);
/** Whether a state is a gait, so that its machines need a rig. */
LOPE_API bool lope_graph_needs_rig(const lope_graph *graph);

#endif
