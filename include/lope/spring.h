/* Secondary motion: a chain of joints, such as hair or a tail, trails behind the body and swings
 * back. Apply it to a freshly sampled pose each frame, before any IK that must have the last word.
 *
 *     lope_spring_def def;
 *     lope_spring_def_init(&def, sizeof def);
 *     def.skeleton = skeleton;
 *     def.first = tail_base;
 *     def.last = tail_end;
 *     lope_spring_create(&def, &spring, &error);
 *
 *     lope_spring_input input;
 *     lope_spring_input_init(&input, sizeof input);
 *     input.position = position;
 *     input.heading = heading;
 *     lope_spring_update(spring, &input, dt, pose);
 *
 * Only lope_spring_create allocates. The same inputs give the same bits on every CPU.
 */
#ifndef LOPE_SPRING_H
#define LOPE_SPRING_H

#include <lope/ground.h>
#include <lope/pose.h>

typedef struct lope_spring lope_spring;

typedef struct lope_spring_def {
    size_t size;
    const lope_allocator *allocator;
    const lope_skeleton *skeleton;
    /** The joints from `first` down to `last` turn. They may be the same. */
    int32_t first, last;
    /** Where the chain ends, in the space of `last`. Default zero: the bone that leads to `last`
     *  carries on as far again. */
    lope_vec3 tip;
    /** In the world, in m/s^2. Default zero, since most chains are modelled already hanging. */
    lope_vec3 gravity;
    /** Swings a second at `first`, from 0.01 to 1000. Default 2. Higher is stiffer. */
    float frequency;
    /** From 0, which swings for ever, to 1, which returns without overshooting. Default 0.4. */
    float damping;
    /** The share of the frequency lost by the tip, 0 to 0.9. Default 0.3. More is more whip-like.
     */
    float taper;
    /** The most that each joint turns, in radians, 0 to pi; it eases up to this. Default pi / 6. */
    float max_angle;
    /** Metres in one model unit, > 0. Default 1. */
    float unit;
    int32_t reserved; /**< Leave as it is. */
} lope_spring_def;

LOPE_API void lope_spring_def_init(lope_spring_def *def, size_t size);
/** The chain starts straight, and already moving at whatever pace its first updates show. */
LOPE_API lope_status lope_spring_create(const lope_spring_def *def, lope_spring **spring,
                                        lope_error *error);
LOPE_API void lope_spring_destroy(lope_spring *spring);

typedef struct lope_spring_input {
    size_t size;
    /** Where the model's origin is. */
    lope_point position;
    /** Radians about +Y. */
    float heading;
    /** True if it did not travel here: the chain comes along and keeps its swing.
     *  A move at over 100 m/s is taken as one anyway. */
    bool teleported;
    uint8_t reserved[3]; /**< Leave as it is. */
} lope_spring_input;

LOPE_API void lope_spring_input_init(lope_spring_input *input, size_t size);
/** Moves on by `dt` seconds, 0 or more, and bends the chain in `pose`, which must not hold the
 *  last update's bend. Input that is not finite is refused, changing nothing. */
LOPE_API lope_status lope_spring_update(lope_spring *spring, const lope_spring_input *input,
                                        float dt, lope_pose *pose);

/** For rollback: a restored spring replays bit for bit. The bytes suit any spring on the same
 *  joints in the same build of lope. They are not for storing. */
LOPE_API size_t lope_spring_state_size(const lope_spring *spring);
LOPE_API lope_status lope_spring_save(const lope_spring *spring, void *state, size_t size);
LOPE_API lope_status lope_spring_restore(lope_spring *spring, const void *state, size_t size);

#endif
