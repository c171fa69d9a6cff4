/* A machine. All that lasts from one update to the next lies in one block with no pointers in it,
 * which is what gets saved; the rest is working space. */
#ifndef LP_MACHINE_MACHINE_H
#define LP_MACHINE_MACHINE_H

#include <lope/biped.h>
#include <lope/horse.h>
#include <lope/machine.h>

#include "base/vector.h"
#include "motion/machine/parameter.h"
#include "motion/machine/tree.h"

enum {
    MOST_HOPS = 16 /* Transitions in one layer at one instant. */
};

/* Times this close, in seconds or cycles, are the same: sums of float steps never land exactly. */
#define LP_SAME_TIME 1e-6

/* A state that is playing. */
typedef struct lp_voice {
    double time; /* Cycles since it began, plus its offset. */
    double rate; /* Cycles a second. */
    double mark; /* The next exit time on its way, or infinity. */
    int32_t state;
    int32_t fresh; /* True until its first step. */
} lp_voice;

/* A synced layer has only its weight and mixes, and takes the rest from its leader. */
typedef struct lp_layer_run {
    lp_voice current, previous;
    double faded, fade_length; /* Seconds. The length is 0 when there is no fade. */
    int32_t transition;        /* The one that began the fade, or LOPE_NONE. */
    int32_t frozen;            /* True if the fade is from a mix, and `previous` only keeps time. */
    float weight_scale;
    int32_t asked_state; /* By lope_machine_play, or LOPE_NONE. */
    float asked_seconds, asked_offset;
} lp_layer_run;

/* Turns about +Y, after shifting. */
typedef struct lp_move {
    vec3 shift;
    float yaw;
} lp_move;

typedef struct lp_machine_run {
    uint64_t fingerprint;
    double clock;         /* Seconds since it was made. */
    double inertia_until; /* By that clock. */
    lope_point position;  /* In the world, in metres, as the root motion leaves it. */
    float heading;
    vec3 velocity;        /* In model space, in metres a second: the biped's, or the clips'. */
    int32_t gait_motion;  /* What drives the body, or LOPE_NONE. */
    int32_t action_waits; /* True until the horse has begun that motion's action. */
    float horse_speed;    /* As last asked for. */
    int32_t body_placed;  /* False if the body sat out the last step. */
    int32_t started, unused;
} lp_machine_run;

/* When a joint's offset began to die away, and how long that takes. */
typedef struct lp_inertia_clock {
    double start, length;
} lp_inertia_clock;

typedef struct lp_inertia_channel {
    float offset, velocity;
} lp_inertia_channel;

typedef struct lp_layer_work {
    lp_mix frozen, kept; /* In the saved block. */
    lope_layer_status status;
    int32_t taken[MOST_HOPS], taken_count; /* At this instant. */
    double inertia;                        /* Seconds of it that this instant has asked for. */
} lp_layer_work;

typedef struct lp_horse_moves {
    int32_t gait, action; /* Or LOPE_NONE. */
} lp_horse_moves;

struct lope_machine {
    lp_arena arena;
    lope_allocator parts; /* Takes from the arena. */
    const lope_graph *graph;

    size_t saved_size;
    lp_machine_run *run; /* The start of the saved block. */
    double *values;      /* Per parameter, as set. */
    double *shown;       /* The same as of the last step, which is what the pose follows. */
    lp_layer_run *layers;
    lp_inertia_clock *inertia_clocks;     /* Per joint. */
    lp_inertia_channel *inertia_channels; /* Nine to a joint, then one to a morph. */

    lp_layer_work *work;
    bool *used; /* Per parameter: a transition has used this trigger. */
    lp_leaf *leaves;
    void *layer_mix, *state_mix;
    lope_pose *sample, *mirrored;
    uint8_t *mirrored_keyed;
    lope_pose *inertia_poses[4];

    const lope_rig *rig;
    lope_biped *biped;
    lope_horse *horse;
    lp_horse_moves *horse_moves; /* Per motion. */
    uint8_t *gait_keyed;
    lope_ground_fn *ground;
    void *user;

    lope_machine_event *events;
    int32_t *fired; /* Room for as many of one clip's. */
    int32_t event_count, event_capacity;
    double elapsed; /* Seconds into the update. */
    lope_transform root_motion;
};

static inline lp_layer_run *machine_leader(const lope_machine *machine, int32_t layer)
{
    return &machine->layers[graph_leader(machine->graph, layer)];
}

static inline bool run_fades(const lp_layer_run *run)
{
    return run->fade_length > 0;
}

/* The current state's share, `ahead` seconds from now. */
static inline float run_fade(const lp_layer_run *run, double ahead)
{
    return run_fades(run) ? (float)fmin(fmax((run->faded + ahead) / run->fade_length, 0), 1) : 1;
}

static inline float machine_weight(const lope_machine *machine, int32_t layer, const double *values)
{
    const lope_amount weight = {machine->layers[layer].weight_scale,
                                machine->graph->layers[layer].def.weight.parameter};
    return clampf(amount_of(weight, values), 0, 1);
}

/* voice.c. The voice must have a state, but for the first two. */
/* Fills the machine's leaves with what a layer plays in a state, and returns how many. */
int32_t lp_voice_leaves(lope_machine *machine, int32_t layer, int32_t state, const double *values);
void lp_voice_find_rate(lope_machine *machine, lp_voice *voice);
/* The time shown when the state's own is `time`, without its cycle offset. */
double lp_voice_phase(const lope_graph_state_def *state, double time, const double *values);
/* Unwrapped seconds in a leaf's clip. */
double lp_voice_seconds(const lope_graph *graph, const lp_leaf *leaf, double phase);

/* transitions.c */
void lp_machine_enter_layers(lope_machine *machine);
/* Takes every transition that is due at this instant. */
void lp_machine_settle(lope_machine *machine);
/* Seconds until an exit time or the end of a fade, or infinity. Sets every voice's rate and mark.
 */
double lp_machine_next_stop(lope_machine *machine);

/* routes.c */
bool lp_conditions_hold(const lope_machine *machine, const lope_graph_transition_def *def);
/* The state where a transition ends up, through exits and entries, or LOPE_NONE. With `use`,
 * marks the triggers along the way. */
int32_t lp_route_transition(lope_machine *machine, const lope_graph_transition_def *def, bool use);
/* The same for entering a state, a group, or with LOPE_NONE the layer. */
int32_t lp_route_enter(lope_machine *machine, int32_t layer, int32_t state, bool use);

/* resume.c. False, with nothing changed, unless the two graphs have the same shape. */
bool lp_machine_resume(lope_machine *machine, const lope_machine *old, lp_arena *scratch);

/* events.c */
void lp_machine_report(lope_machine *machine, lope_machine_event event);
/* Those that a clip passes between two unwrapped times, in a step of `dt` from now. `event` gives
 * all but their names and times. */
void lp_machine_report_clip(lope_machine *machine, const lp_graph_motion *motion, double from,
                            double to, double dt, lope_machine_event event);

/* evaluate.c */
typedef struct lp_machine_moment {
    const double *values;
    double ahead; /* Seconds from now, at the voices' present rates. */
} lp_machine_moment;

/* Good until the next call. */
lp_mix lp_machine_mix(lope_machine *machine, int32_t layer, lp_machine_moment moment);
/* Lays every layer over the pose, without inertia. */
void lp_machine_layer(lope_machine *machine, lp_machine_moment moment, lope_pose *pose);

/* inertia.c */
int64_t lp_inertia_channel_count(const lope_skeleton *skeleton);
/* Notes the pose and its velocity before a switch. */
void lp_inertia_note(lope_machine *machine);
/* After the switch, starts the offsets of each layer that asked for inertia. */
void lp_inertia_begin(lope_machine *machine);
void lp_inertia_apply(const lope_machine *machine, double ahead, lope_pose *pose);

/* body.c: the biped or horse of gait states. */
lope_status lp_body_create(lope_machine *machine, const lope_machine_def *def, lope_error *error);
void lp_body_enter(lope_machine *machine, int32_t state);
/* Whether this motion's action is yet to end. */
bool lp_body_acting(const lope_machine *machine, int32_t motion);
/* Returns how the gait would move the model. */
lp_move lp_body_advance(lope_machine *machine, float dt);
/* Tells it how the model did move. */
void lp_body_moved(lope_machine *machine, lp_move move, float dt);
void lp_body_pose(const lope_machine *machine, lope_pose *pose);
int32_t lp_body_joint(const lope_machine *machine);

#endif
