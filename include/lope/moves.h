/* The gaits and actions of an animal with four or more legs, as data. A new set holds the horse's.
 * Add your own before any animal uses it; with lope_io, <lope/moves_file.h> reads them as JSON.
 *
 *     static const lope_curve_key dip[] = {{0, 0}, {0.5f, -0.7f}, {1.2f, 0}};
 *     const lope_curve curves[] = {{"neck", dip, 3}};
 *     lope_action_def def;
 *     lope_action_def_init(&def, sizeof def);
 *     def.name = "nod";
 *     def.curves = curves;
 *     def.curve_count = 1;
 *     lope_moves_create(NULL, &moves, &error);
 *     lope_moves_add_action(moves, &def, &error);
 *
 * Speeds and times are for the usual horse, 1.3 m at the hip and 1.6 m at the withers. They scale
 * with the square root of a rig's size. docs/formats/moves.md lists the channels.
 */
#ifndef LOPE_MOVES_H
#define LOPE_MOVES_H

#include <lope/base.h>

typedef struct lope_moves lope_moves;

/** Gaits that every set has. Find the numbers of others by name; do not store them. */
enum {
    LOPE_GAIT_IDLE = 0,
    LOPE_GAIT_WALK = 1,
    LOPE_GAIT_TROT = 2,
    LOPE_GAIT_CANTER = 3,
    LOPE_GAIT_GALLOP = 4,
    LOPE_GAIT_BACK = 5,
};

/** Likewise for actions. */
enum {
    LOPE_ACTION_REAR = 0,
    LOPE_ACTION_KICK_HIND = 1,
    LOPE_ACTION_KICK_FORE = 2,
    LOPE_ACTION_BUCK = 3,
    LOPE_ACTION_JUMP = 4,
};

typedef struct lope_curve_key {
    float time;  /**< A gait's phase, from 0 to under 1, or an action's seconds. Rising. */
    float value; /**< Radians, or hip heights, or a share, as the channel says. */
} lope_curve_key;

/** Passes smoothly through its keys, and never overshoots them. */
typedef struct lope_curve {
    const char *channel;
    const lope_curve_key *keys;
    int32_t key_count;
} lope_curve;

typedef struct lope_gait_def {
    size_t size;
    /** A gait that has this name already is replaced. */
    const char *name;
    /** The phase at which each leg lands, from 0 to under 1: left then right, hindmost pair first.
     *  The gait suits rigs with this many legs. Only "idle" has none. */
    const float *touchdowns;
    /** How the body moves over one stride. */
    const lope_curve *curves;
    int32_t leg_count, curve_count;
    /** The usual speed, in m/s; negative goes backward. Default 1.5. */
    float speed;
    /** Seconds that a stride takes at that speed, 0.1 to 60. Default 1.2. */
    float stride_time;
    /** The share of a stride that a foot is down, 0.1 to 0.9. Default 0.62. */
    float duty;
    /** How much of a change in speed comes from quicker strides, 0 to 0.9. Default 0.4. */
    float quickening;
    /** The share of its length by which a leg shortens as it swings, 0 to 0.6. Default 0.12. */
    float front_lift, hind_lift;
    /** Radians by which a fetlock sinks under load, 0 to 1. Default 0.15. */
    float sink;
    /** How much further than it must a leg swings, 0 to 1. Default 0. */
    float flourish;
    /** True if the table is for the left lead, and its mirror image is the right. */
    bool leads;
    uint8_t reserved[7]; /**< Leave as it is. */
} lope_gait_def;

typedef struct lope_action_def {
    size_t size;
    /** An action that has this name already is replaced. */
    const char *name;
    /** Added to the gait's. Each starts and ends at 0, and the last key ends the action. */
    const lope_curve *curves;
    int32_t curve_count;
    /** Default true: the animal stops first, and moves on afterwards. */
    bool halts;
    uint8_t reserved[3]; /**< Leave as it is. */
} lope_action_def;

LOPE_API lope_status lope_moves_create(const lope_allocator *allocator, lope_moves **moves,
                                       lope_error *error);
LOPE_API void lope_moves_destroy(lope_moves *moves);

LOPE_API void lope_gait_def_init(lope_gait_def *def, size_t size);
LOPE_API lope_status lope_moves_add_gait(lope_moves *moves, const lope_gait_def *def,
                                         lope_error *error);
LOPE_API void lope_action_def_init(lope_action_def *def, size_t size);
LOPE_API lope_status lope_moves_add_action(lope_moves *moves, const lope_action_def *def,
                                           lope_error *error);

LOPE_API int32_t lope_moves_gait_count(const lope_moves *moves);
LOPE_API int32_t lope_moves_action_count(const lope_moves *moves);
/** LOPE_NONE if there is none of that name. */
LOPE_API int32_t lope_moves_find_gait(const lope_moves *moves, const char *name);
LOPE_API int32_t lope_moves_find_action(const lope_moves *moves, const char *name);
/** They are numbered from 0; NULL past the last. */
LOPE_API const char *lope_moves_gait_name(const lope_moves *moves, int32_t gait);
LOPE_API const char *lope_moves_action_name(const lope_moves *moves, int32_t action);

#endif
