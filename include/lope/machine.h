/* A machine plays a graph (<lope/graph.h>) for one character.
 *
 *     lope_machine_def def;
 *     lope_machine_def_init(&def, sizeof def);
 *     def.graph = graph;
 *     lope_machine_create(&def, &machine, &error);
 *
 *     lope_machine_set(machine, lope_graph_find_parameter(graph, "speed"), 2.5);
 *     lope_machine_update(machine, dt);
 *     lope_machine_pose(machine, pose);
 *
 * Only lope_machine_create allocates. The same calls give the same states, events and root motion,
 * to the bit, on every CPU. An argument that is not finite, or names nothing, gives
 * LOPE_ERROR_ARGUMENT and changes nothing.
 */
#ifndef LOPE_MACHINE_H
#define LOPE_MACHINE_H

#include <lope/graph.h>
#include <lope/ground.h>
#include <lope/moves.h>
#include <lope/rig.h>
#include <lope/tuning.h>

typedef struct lope_machine lope_machine;

typedef struct lope_machine_def {
    size_t size;
    const lope_allocator *allocator;
    /** Finished. Must outlive the machine. */
    const lope_graph *graph;
    /** For gait states, as in lope_biped_def and lope_horse_def. Only the rig is needed. */
    const lope_rig *rig;
    const lope_tuning *tuning;
    const lope_moves *moves;
    lope_ground_fn *ground;
    lope_platform_fn *platform;
    void *user;
    /** The most events that one update reports; later ones are dropped. Default 32. */
    int32_t event_capacity;
    int32_t reserved; /**< Leave as it is. */
} lope_machine_def;

LOPE_API void lope_machine_def_init(lope_machine_def *def, size_t size);
/** The first update enters each layer afresh, by the parameters as they are then. */
LOPE_API lope_status lope_machine_create(const lope_machine_def *def, lope_machine **machine,
                                         lope_error *error);
LOPE_API void lope_machine_destroy(lope_machine *machine);

/** An int takes whole numbers only. A bool or a trigger becomes 1 unless `value` is 0. */
LOPE_API lope_status lope_machine_set(lope_machine *machine, int32_t parameter, double value);
/** 0 if there is no such parameter. */
LOPE_API double lope_machine_get(const lope_machine *machine, int32_t parameter);
/** Replaces the scale of a layer's weight, with one from 0 to 1. */
LOPE_API lope_status lope_machine_set_weight(lope_machine *machine, int32_t layer, float weight);
/** At the next update, fades over `seconds` to a state or group, starting at its time `offset`. */
LOPE_API lope_status lope_machine_play(lope_machine *machine, int32_t state, float seconds,
                                       float offset);
/** Tells gait states where the model's origin is. Only `ground` and `platform` need this, and only
 *  when the host has moved the model other than by the root motion. */
LOPE_API lope_status lope_machine_place(lope_machine *machine, lope_point position, float heading);

/** Moves on by `dt` seconds, 0 or more. Exit times and fades fall where they do within it. */
LOPE_API lope_status lope_machine_update(lope_machine *machine, float dt);
/** Writes the whole pose; what no layer moves is at rest. */
LOPE_API lope_status lope_machine_pose(lope_machine *machine, lope_pose *pose);
/** The same, but what no layer moves stays as it is in `pose`. */
LOPE_API lope_status lope_machine_apply(lope_machine *machine, lope_pose *pose);
/** How the last update moved the character, as lope_clip_root_motion gives it. */
LOPE_API lope_transform lope_machine_root_motion(const lope_machine *machine);

/** The machine owns these until its next call, and later releases may add fields. */
typedef struct lope_layer_status {
    double time;      /**< The state's, in cycles. */
    int32_t state;    /**< The one last entered; LOPE_NONE in a layer without states. */
    int32_t previous; /**< The one that is fading out, or LOPE_NONE. */
    float fade;       /**< The state's share, from 0 to 1. */
    float weight;     /**< The layer's. */
} lope_layer_status;

/** NULL if there is no such layer. */
LOPE_API const lope_layer_status *lope_machine_status(lope_machine *machine, int32_t layer);

typedef enum lope_machine_event_kind {
    LOPE_MACHINE_CLIP_EVENT = 0,
    LOPE_MACHINE_ENTER = 1,    /**< Named by the state's path. */
    LOPE_MACHINE_LEAVE = 2,    /**< Likewise; as the fade out of it begins. */
    LOPE_MACHINE_FOOTSTEP = 3, /**< Of a gait; "footstep_left", "footstep_hind_left" and so on. */
} lope_machine_event_kind;

/** The machine owns these until its next update, and later releases may add fields and kinds. */
typedef struct lope_machine_event {
    const char *name;
    lope_machine_event_kind kind;
    int32_t layer, state;
    float time;   /**< Seconds into the update. */
    float weight; /**< The share that its clip had in the pose. */
} lope_machine_event;

/** What happened during the last update, in order. */
LOPE_API int32_t lope_machine_event_count(const lope_machine *machine);
LOPE_API const lope_machine_event *lope_machine_event_at(const lope_machine *machine,
                                                         int32_t index);

/** For rollback: a restored machine replays bit for bit. The bytes suit any machine of the same
 *  graph and rig in the same build of lope, and are refused elsewhere. They are not for storing. */
LOPE_API size_t lope_machine_state_size(const lope_machine *machine);
LOPE_API lope_status lope_machine_save(const lope_machine *machine, void *state, size_t size);
LOPE_API lope_status lope_machine_restore(lope_machine *machine, const void *state, size_t size);

#endif
