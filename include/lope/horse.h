/* A horse, or any rig with four or more legs, goes through its gaits and actions with no clips.
 *
 *     lope_horse_def def;
 *     lope_horse_def_init(&def, sizeof def);
 *     def.rig = rig;
 *     lope_horse_create(&def, &horse, &error);
 *
 *     lope_horse_set_gait(horse, LOPE_GAIT_TROT);
 *     lope_horse_accelerate(horse, 2);
 *     lope_horse_update(horse, dt);
 *     lope_horse_pose(horse, pose);
 *
 * Draw the pose scaled by the rig's unit, turned by lope_horse_heading about +Y, and moved to
 * lope_horse_position. A host that moves the horse itself calls lope_horse_follow instead.
 *
 * Speeds and times in these comments are for the usual horse, 1.3 m at the hip; for a rig k times
 * that size, multiply them by the square root of k. Arguments are always true metres and seconds.
 * One that is not finite, or names nothing, gives LOPE_ERROR_ARGUMENT and changes nothing.
 * Only lope_horse_create allocates. The same calls give the same steps, to the bit, on every CPU.
 */
#ifndef LOPE_HORSE_H
#define LOPE_HORSE_H

#include <lope/ground.h>
#include <lope/horse_profile.h>
#include <lope/moves.h>
#include <lope/pose.h>
#include <lope/rig.h>

typedef struct lope_horse lope_horse;

/** The speeds, in m/s, at which the walk, trot, canter and gallop begin. */
typedef enum lope_thresholds {
    LOPE_THRESHOLDS_GAME = 0,    /**< 0.5, 3, 5.5, and above 8. */
    LOPE_THRESHOLDS_NATURAL = 1, /**< 0.1, 2.1, 5, and above 8. */
} lope_thresholds;

typedef struct lope_horse_def {
    size_t size;
    const lope_allocator *allocator;
    /** Must outlive the horse. */
    const lope_rig *rig;
    /** Must outlive the horse, unchanged. Default NULL: the horse's own gaits and actions. */
    const lope_moves *moves;
    /** Its way of going. Default NULL: the usual one. */
    const lope_horse_profile *profile;
    /** Default NULL: level ground under the model's hooves, wherever it is. */
    lope_ground_fn *ground;
    /** Default NULL: no ground moves. */
    lope_platform_fn *platform;
    /** Passed to `ground` and `platform`. */
    void *user;
    lope_thresholds thresholds;
    int32_t reserved; /**< Leave as it is. */
} lope_horse_def;

LOPE_API void lope_horse_def_init(lope_horse_def *def, size_t size);
/** It starts standing at the origin, at heading 0. */
LOPE_API lope_status lope_horse_create(const lope_horse_def *def, lope_horse **horse,
                                       lope_error *error);
LOPE_API void lope_horse_destroy(lope_horse *horse);

/** Asks for a gait at its usual speed: 0, 1.5, 4, 6.5 or 10 m/s, or 0.8 backward. The horse gets
 *  there through the gaits between. LOPE_ERROR_UNSUPPORTED if it is for another number of legs. */
LOPE_API lope_status lope_horse_set_gait(lope_horse *horse, int32_t gait);
/** The same, at any speed from 0 to 25 m/s, or to 1 m/s backward. */
LOPE_API lope_status lope_horse_set_pace(lope_horse *horse, int32_t gait, float speed);
/** Asks for a speed, negative for backward, and picks the gait by the thresholds. */
LOPE_API lope_status lope_horse_set_speed(lope_horse *horse, float speed);
/** Add to the speed asked for, or take from it, stopping at 0, and pick the gait likewise. */
LOPE_API lope_status lope_horse_accelerate(lope_horse *horse, float speed);
LOPE_API lope_status lope_horse_decelerate(lope_horse *horse, float speed);
/** Asks for a lead, which changes in the air. LOPE_SIDE_CENTRE, as at first, leaves it to the
 *  horse, which takes the inside lead in a turn. */
LOPE_API lope_status lope_horse_set_lead(lope_horse *horse, lope_side lead);

/** Turns by `yaw` radians more, positive to the left; on the spot, if it is standing. Meanwhile
 *  `banking`, from -1 to 1, adds to the lean that the speed calls for: 1 is 20 degrees to the left,
 *  which is also the most that it leans. */
LOPE_API lope_status lope_horse_turn(lope_horse *horse, float yaw, float banking);
/** Keeps turning, at up to 4 radians a second, until told otherwise. */
LOPE_API lope_status lope_horse_set_turn_rate(lope_horse *horse, float rate);
/** Moves `distance` metres more to one side, at up to 0.6 m/s, crossing its legs. */
LOPE_API lope_status lope_horse_side_step(lope_horse *horse, lope_side side, float distance);

/** One action runs at a time, and ends by itself: asking during another gives LOPE_ERROR_BUSY.
 *  Strengths are clamped to 0 to 1. A rear slows to a stop first. */
LOPE_API lope_status lope_horse_rear(lope_horse *horse, float height);
LOPE_API lope_status lope_horse_kick(lope_horse *horse, bool hind, float power);
LOPE_API lope_status lope_horse_buck(lope_horse *horse, float intensity);
/** The hooves clear `height` metres, and it flies `distance` metres; both are at least 0. It first
 *  takes the speed that this needs. The rise is in the pose, not in the position. */
LOPE_API lope_status lope_horse_jump(lope_horse *horse, float height, float distance);
/** Any action of its moves but the jump. */
LOPE_API lope_status lope_horse_perform(lope_horse *horse, int32_t action, float strength);

/** Puts the model's origin somewhere else, on any ground there. The hooves replant, and it keeps
 *  its pace. */
LOPE_API lope_status lope_horse_place(lope_horse *horse, lope_point position, float heading);
/** Moves on by `dt` seconds, 0 or more, going where it has been told. */
LOPE_API lope_status lope_horse_update(lope_horse *horse, float dt);
/** Moves on by `dt` seconds, to where the host has put the model's origin. The gait follows the
 *  speed that this shows, with 0.35 m/s of slack about each threshold. Actions still play. */
LOPE_API lope_status lope_horse_follow(lope_horse *horse, lope_point position, float heading,
                                       float dt);
/** Writes the whole pose; joints that it does not move are at rest. */
LOPE_API lope_status lope_horse_pose(const lope_horse *horse, lope_pose *pose);

LOPE_API lope_point lope_horse_position(const lope_horse *horse);
/** Radians about +Y, from -pi to pi. At 0 the model faces as it was made. */
LOPE_API float lope_horse_heading(const lope_horse *horse);
/** The gait and the speed last asked for. */
LOPE_API int32_t lope_horse_gait(const lope_horse *horse);
LOPE_API float lope_horse_speed(const lope_horse *horse);
/** The gait that the legs are in on the way there, and the speed so far. */
LOPE_API int32_t lope_horse_current_gait(const lope_horse *horse);
LOPE_API float lope_horse_current_speed(const lope_horse *horse);
/** From 0 to just under 1, as in the gait's table. It never jumps. */
LOPE_API float lope_horse_phase(const lope_horse *horse);
/** Metres by which the middle of the trunk is above its standing height. */
LOPE_API float lope_horse_bob(const lope_horse *horse);
/** Seconds that a stride takes, or the idle's loop; always over 0. */
LOPE_API float lope_horse_stride_cycle(const lope_horse *horse);
/** LOPE_SIDE_CENTRE in a gait that has no lead. */
LOPE_API lope_side lope_horse_lead(const lope_horse *horse);
/** The action that is running or being prepared, or LOPE_NONE. */
LOPE_API int32_t lope_horse_action(const lope_horse *horse);
/** Pairs of legs count from the hindmost: 0 is hind, and 1 is front on four legs. */
LOPE_API bool lope_horse_hoof_down(const lope_horse *horse, lope_side side, int32_t pair);

/** The horse owns these until its next update, and later releases may add fields. */
typedef struct lope_hoof_fall {
    lope_point position; /**< On the ground. */
    uint64_t platform;
    float time; /**< Seconds into the update. */
    lope_side side;
    int32_t pair;
} lope_hoof_fall;

/** The hooves that landed during the last update, in order. A long one may drop the earliest. */
LOPE_API int32_t lope_horse_hoof_fall_count(const lope_horse *horse);
LOPE_API const lope_hoof_fall *lope_horse_hoof_fall(const lope_horse *horse, int32_t index);

/** For rollback: a restored horse replays bit for bit. The bytes suit any horse of the same rig
 *  and moves in the same build of lope, and are refused elsewhere. They are not for storing. */
LOPE_API size_t lope_horse_state_size(const lope_horse *horse);
LOPE_API lope_status lope_horse_save(const lope_horse *horse, void *state, size_t size);
LOPE_API lope_status lope_horse_restore(lope_horse *horse, const void *state, size_t size);

#endif
