/* Any biped sits any horse: on the saddle, feet in the stirrups, hands on the reins, with a seat
 * for each gait and action.
 *
 *     lope_rider_def def;
 *     lope_rider_def_init(&def, sizeof def);
 *     def.rig = biped_rig;
 *     def.horse = horse;
 *     lope_rider_create(&def, &rider, &error);
 *
 *     lope_horse_update(horse, dt);
 *     lope_rider_update(rider, NULL, dt);
 *     lope_horse_pose(horse, horse_pose);
 *     lope_rider_pose(rider, rider_pose, horse_pose);
 *
 * Draw the rider's pose as a child of the horse's model, at lope_rider_transform.
 * Only lope_rider_create allocates. The same calls give the same pose, to the bit, on every CPU.
 */
#ifndef LOPE_RIDER_H
#define LOPE_RIDER_H

#include <lope/biped.h>
#include <lope/horse.h>

typedef struct lope_rider lope_rider;

typedef struct lope_rider_def {
    size_t size;
    const lope_allocator *allocator;
    /** A biped's. Must outlive the rider. */
    const lope_rig *rig;
    /** Must outlive the rider, whose updates set how much it bobs. */
    lope_horse *horse;
    /** The point sat on, in the horse's model space at rest. Default NULL: its joint named
     *  "saddle", or else a place behind its withers. */
    const lope_vec3 *saddle;
    /** Multiplies the rider's size in metres. Default 0: 1 if that suits the horse, and otherwise
     *  the size that does. */
    float scale;
    /** Metres by which loose reins sag, from 0 to 0.5, on the usual horse. Default 0.05. */
    float rest_slack;
} lope_rider_def;

LOPE_API void lope_rider_def_init(lope_rider_def *def, size_t size);
/** The rider starts in the seat that goes with what the horse is doing. */
LOPE_API lope_status lope_rider_create(const lope_rider_def *def, lope_rider **rider,
                                       lope_error *error);
LOPE_API void lope_rider_destroy(lope_rider *rider);

/** Changes are eased. */
typedef struct lope_rider_input {
    size_t size;
    /** What the head and shoulders turn to, by `look_weight`, in the world. */
    lope_point look_at;
    /** 0 to 1. Default 0. */
    float look_weight;
    /** How hard it rides, from 0 to 1: tightens the reins, and adds up to a fifth to the horse's
     *  bob. Default LOPE_BY_SPEED: the horse's speed as a share of a gallop. */
    float speed;
    /** The arm that an attack frees. Default LOPE_SIDE_RIGHT. */
    lope_side weapon_side;
    /** Tightens the reins. */
    bool has_target;
    /** Tightens the reins, takes both in one hand, and raises the weapon arm. */
    bool attacking;
    /** Sits to the trot. Default false: rises to it, except in an attack. */
    bool sitting;
    uint8_t reserved; /**< Leave as it is. */
} lope_rider_input;

LOPE_API void lope_rider_input_init(lope_rider_input *input, size_t size);
/** Call after the horse's update, with the same `dt`. NULL input means the defaults. Input that is
 *  not finite is refused, changing nothing. */
LOPE_API lope_status lope_rider_update(lope_rider *rider, const lope_rider_input *input, float dt);
/** Writes the whole of `pose`, and moves the stirrups and reins in `horse_pose`, which
 *  lope_horse_pose has filled. `horse_pose` may be NULL. */
LOPE_API lope_status lope_rider_pose(const lope_rider *rider, lope_pose *pose,
                                     lope_pose *horse_pose);
/** From the rider's model space to the horse's. It never changes: the motion is in the pose. */
LOPE_API lope_transform lope_rider_transform(const lope_rider *rider);

/** The speed, plus 0.25 with a target, plus 0.35 in an attack, and at most 1. */
LOPE_API float lope_rider_rein_tension(const lope_rider *rider);
/** The rest slack times (1 - tension), and at least 0.01. */
LOPE_API float lope_rider_rein_slack(const lope_rider *rider);
/** A point on a rein, from 0 at the bit to 1 at the hand, in the horse's model space: for drawing
 *  reins on a horse that has none. */
LOPE_API lope_vec3 lope_rider_rein_point(const lope_rider *rider, lope_side side, float along);

/** For rollback, along with the horse's. The bytes suit any rider made from the same def in the
 *  same build of lope, and are refused elsewhere. They are not for storing. */
LOPE_API size_t lope_rider_state_size(const lope_rider *rider);
LOPE_API lope_status lope_rider_save(const lope_rider *rider, void *state, size_t size);
LOPE_API lope_status lope_rider_restore(lope_rider *rider, const void *state, size_t size);

#endif
