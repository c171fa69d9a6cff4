/* A biped walks, runs, turns, stops and jumps wherever its host takes it, with no clips.
 * The host says where the model is; the biped gives the pose that goes with that.
 *
 *     lope_biped_def def;
 *     lope_biped_def_init(&def, sizeof def);
 *     def.rig = rig;
 *     lope_biped_create(&def, &biped, &error);
 *
 *     lope_biped_input input;
 *     lope_biped_input_init(&input, sizeof input);
 *     input.position = position;
 *     input.heading = heading;
 *     lope_biped_update(biped, &input, dt);
 *     lope_biped_pose(biped, pose);
 *
 * Draw the pose scaled by the rig's unit, turned by `heading` about +Y, and moved to `position`.
 * Only lope_biped_create allocates. The same inputs give the same steps, to the bit, on every CPU.
 */
#ifndef LOPE_BIPED_H
#define LOPE_BIPED_H

#include <lope/ground.h>
#include <lope/pose.h>
#include <lope/rig.h>
#include <lope/tuning.h>

typedef struct lope_biped lope_biped;

typedef enum lope_style {
    /** Planned footsteps that hold their place on any ground, under a living body. */
    LOPE_STYLE_PLANTED = 0,
    /** Interpolates the tuning's key poses. Feet slide. */
    LOPE_STYLE_SMOOTH = 1,
    /** Switches between the key poses as they are, and freezes on stopping. */
    LOPE_STYLE_STEPPED = 2,
} lope_style;

typedef struct lope_biped_def {
    size_t size;
    const lope_allocator *allocator;
    /** Must outlive the biped. */
    const lope_rig *rig;
    /** Default NULL: the usual values. */
    const lope_tuning *tuning;
    /** Default NULL: level ground under the model's soles, wherever it is. */
    lope_ground_fn *ground;
    /** Default NULL: no ground moves. */
    lope_platform_fn *platform;
    /** Passed to `ground` and `platform`. */
    void *user;
    /** Default LOPE_STYLE_PLANTED, the only one that heeds the ground, jumps, hits and gaze. */
    lope_style style;
    int32_t reserved; /**< Leave as it is. */
} lope_biped_def;

LOPE_API void lope_biped_def_init(lope_biped_def *def, size_t size);
/** The first update puts the biped in the world, standing. */
LOPE_API lope_status lope_biped_create(const lope_biped_def *def, lope_biped **biped,
                                       lope_error *error);
LOPE_API void lope_biped_destroy(lope_biped *biped);
/** Copies a tuning in, at any time. NULL restores the usual values. */
LOPE_API void lope_biped_tune(lope_biped *biped, const lope_tuning *tuning);

/** For `walk_factor`: walk or run as the speed suggests. */
#define LOPE_BY_SPEED (-1.0f)

typedef struct lope_biped_input {
    size_t size;
    /** Where the model's origin is. Its height need only be within a step of the ground's. */
    lope_point position;
    /** What the head turns to, by `look_weight`. */
    lope_point look_at;
    /** Radians about +Y; positive turns left. At 0 the model faces as it was made.
     *  It need not face the way it travels. */
    float heading;
    /** From 0, a run, to 1, a walk; changes are eased. Default LOPE_BY_SPEED. */
    float walk_factor;
    /** 0 to 1; changes are eased. Default 0. */
    float look_weight;
    /** True while the host has it in the air. It lands as hard as it was falling. */
    bool airborne;
    /** True if it did not travel here: the feet replant, and it keeps its pace.
     *  A move too fast for any gait is taken as one anyway. */
    bool teleported;
    uint8_t reserved[2]; /**< Leave as it is. */
} lope_biped_input;

LOPE_API void lope_biped_input_init(lope_biped_input *input, size_t size);
/** Moves on by `dt` seconds, 0 or more. Input that is not finite is refused, changing nothing. */
LOPE_API lope_status lope_biped_update(lope_biped *biped, const lope_biped_input *input, float dt);
/** Writes the whole pose; joints that the gait does not move are at rest. */
LOPE_API lope_status lope_biped_pose(const lope_biped *biped, lope_pose *pose);

/** Crouches and springs, to leave the ground in `seconds` at `speed` m/s upward. Optional: the
 *  host still does the jumping. About 0.3 s looks right on a human. */
LOPE_API lope_status lope_biped_prepare_jump(lope_biped *biped, float seconds, float speed);
/** Reels from a blow and recovers. `push` is the world velocity that it gives the chest, in m/s:
 *  1 is a shove, and 3 about the most that shows. */
LOPE_API lope_status lope_biped_hit(lope_biped *biped, lope_vec3 push);

/** From 0 to just under 1, by distance. Planted, the right foot lands at 0 and the left at 0.5. */
LOPE_API float lope_biped_phase(const lope_biped *biped);
/** Cycles, of two steps each, a second, at this moment; 0 when standing or in the air. */
LOPE_API float lope_biped_cadence(const lope_biped *biped);
/** From 0, running, to 1, walking or standing. */
LOPE_API float lope_biped_walk_factor(const lope_biped *biped);
LOPE_API bool lope_biped_foot_down(const lope_biped *biped, lope_side side);

/** The biped owns these until its next update, and later releases may add fields. */
typedef struct lope_footstep {
    lope_point position; /**< On the ground, below the ankle. */
    uint64_t platform;
    float time; /**< Seconds into the update. */
    lope_side side;
} lope_footstep;

/** The feet that landed during the last update, in order. A long one may drop the earliest. */
LOPE_API int32_t lope_biped_footstep_count(const lope_biped *biped);
LOPE_API const lope_footstep *lope_biped_footstep(const lope_biped *biped, int32_t index);

/** For rollback: a restored biped replays bit for bit. The bytes suit any biped of the same rig
 *  and style in the same build of lope, and are refused elsewhere. They are not for storing. */
LOPE_API size_t lope_biped_state_size(const lope_biped *biped);
LOPE_API lope_status lope_biped_save(const lope_biped *biped, void *state, size_t size);
LOPE_API lope_status lope_biped_restore(lope_biped *biped, const void *state, size_t size);

#endif
