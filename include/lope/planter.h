/* A planter fits an authored walk, made on a level floor, to the ground that it is played on.
 * It moves the hips up or down, lays each sole on the ground, and holds a foot still for as long
 * as the clip has it down. It needs no marks in the clip, so the pose may be any blend.
 *
 *     lope_planter_def def;
 *     lope_planter_def_init(&def, sizeof def);
 *     def.rig = rig;
 *     def.ground = hill;
 *     lope_planter_create(&def, &planter, &error);
 *
 *     lope_planter_input input;
 *     lope_planter_input_init(&input, sizeof input);
 *     input.position = position;
 *     input.heading = heading;
 *     lope_clip_sample(walk, seconds, pose);
 *     lope_planter_update(planter, &input, dt, pose);
 *
 * The pose walks in place, and the host moves the model at about the clip's speed.
 * Draw it scaled by the rig's unit, turned by `heading` about +Y, and moved to `position`.
 * Only lope_planter_create allocates.
 */
#ifndef LOPE_PLANTER_H
#define LOPE_PLANTER_H

#include <lope/ground.h>
#include <lope/pose.h>
#include <lope/rig.h>

typedef struct lope_planter lope_planter;

typedef struct lope_planter_def {
    size_t size;
    const lope_allocator *allocator;
    /** Must outlive the planter. */
    const lope_rig *rig;
    /** Default NULL: level ground under the model's soles, wherever it is. */
    lope_ground_fn *ground;
    /** Default NULL: no ground moves. */
    lope_platform_fn *platform;
    /** Passed to `ground` and `platform`. */
    void *user;
} lope_planter_def;

LOPE_API void lope_planter_def_init(lope_planter_def *def, size_t size);
LOPE_API lope_status lope_planter_create(const lope_planter_def *def, lope_planter **planter,
                                         lope_error *error);
LOPE_API void lope_planter_destroy(lope_planter *planter);

typedef struct lope_planter_input {
    size_t size;
    /** Where the model's origin is. Its height need only be within a step of the ground's. */
    lope_point position;
    /** Radians about +Y; positive turns left. At 0 the model faces as it was made. */
    float heading;
    /** 0 to 1; changes are eased. Default 1. Give 0 in the air, or for a clip that sits or lies. */
    float weight;
    /** True if it did not travel here: the feet replant. A move too fast for any gait, or a `dt`
     *  too long to follow the clip across, is taken as one anyway. */
    bool teleported;
    uint8_t reserved[7]; /**< Leave as it is. */
} lope_planter_input;

LOPE_API void lope_planter_input_init(lope_planter_input *input, size_t size);
/** Moves on by `dt` seconds, 0 or more, and adjusts the hips and legs of a freshly sampled pose.
 *  Input that is not finite is refused, changing nothing. */
LOPE_API lope_status lope_planter_update(lope_planter *planter, const lope_planter_input *input,
                                         float dt, lope_pose *pose);
/** Whether the clip had this foot down at the last update. */
LOPE_API bool lope_planter_foot_down(const lope_planter *planter, lope_side side);

/** For rollback: a restored planter replays bit for bit. The bytes suit any planter of the same rig
 *  in the same build of lope, and are refused elsewhere. They are not for storing. */
LOPE_API size_t lope_planter_state_size(const lope_planter *planter);
LOPE_API lope_status lope_planter_save(const lope_planter *planter, void *state, size_t size);
LOPE_API lope_status lope_planter_restore(lope_planter *planter, const void *state, size_t size);

#endif
