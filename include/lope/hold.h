/* Equipment: puts a rig's hands on a prop, over any pose, and says where props go.
 *
 *     lope_holder_create(rig, NULL, &holder, &error);
 *     lope_hold_def rifle;
 *     lope_hold_def_init(&rifle, sizeof rifle);
 *     lope_hold_def_preset(&rifle, LOPE_HOLD_RIFLE);
 *
 *     lope_biped_pose(biped, pose);
 *     lope_holder_apply(holder, &rifle, pose, &rifle_matrix);
 *     lope_holder_socket(holder, pose, LOPE_SOCKET_BACK, &pack_matrix);
 *
 * Axes are anatomical, whatever those of the bones: +X to the character's left, +Y up, +Z forward.
 * A hand's are those of a handshake: +Z from wrist to knuckles, +Y out of the thumb's side.
 * Matrices take a prop, in metres, to model space.
 * A holder never changes, so threads and characters share it. Only lope_holder_create allocates.
 */
#ifndef LOPE_HOLD_H
#define LOPE_HOLD_H

#include <lope/pose.h>
#include <lope/rig.h>

typedef struct lope_holder lope_holder;

/** Measures the rig's hands and trunk. The rig must outlive the holder. */
LOPE_API lope_status lope_holder_create(const lope_rig *rig, const lope_allocator *allocator,
                                        lope_holder **holder, lope_error *error);
LOPE_API void lope_holder_destroy(lope_holder *holder);
/** Metres from shoulder to fist: the unit of a hold's positions. About 0.6 on a human. */
LOPE_API float lope_holder_reach(const lope_holder *holder);

/** Where a hand goes, in the prop's space. */
typedef struct lope_grip {
    lope_vec3 position; /**< Of the middle of the fist, in reaches. */
    lope_quat rotation; /**< Of the hand. Default identity: around an upright handle. */
    float curl;         /**< From 0, fingers as modelled, to 1, the default, around a handle. */
    float weight;       /**< 0 to 1. Default 0: this arm is left alone. */
} lope_grip;

typedef struct lope_hold_def {
    size_t size;
    /** Scales `weight` for each joint. Default NULL: all 1. */
    const lope_mask *mask;
    /** The prop's origin, in reaches from the front of the chest at shoulder height. The chest
     *  carries it. It is drawn in if a hand could not reach. */
    lope_vec3 position;
    /** The prop's turn from the character's axes. Default identity. */
    lope_quat rotation;
    lope_grip left, right;
    /** From 0, the default, turning with the chest, to 1, ignoring its twist and lean. */
    float steady;
    /** 0 to 1. Default 1. Ramp it to raise and lower the prop. */
    float weight;
    int32_t reserved; /**< Leave as it is. */
} lope_hold_def;

typedef enum lope_hold_preset {
    /** Raised in the left hand, along +Y. */
    LOPE_HOLD_TORCH = 0,
    /** Low and ready in the right hand, the blade along +Y. */
    LOPE_HOLD_SWORD = 1,
    /** Levelled along +Z, the origin in the right hand and the left under the barrel. */
    LOPE_HOLD_RIFLE = 2,
    /** Around the origin, between flat hands 0.6 reaches apart. */
    LOPE_HOLD_BOX = 3,
} lope_hold_preset;

LOPE_API void lope_hold_def_init(lope_hold_def *def, size_t size);
/** Sets an initialised def's `position`, `rotation`, grips and `steady`. */
LOPE_API lope_status lope_hold_def_preset(lope_hold_def *def, lope_hold_preset preset);

/** Turns the joints of the arms that grip, and no others. `prop`, if not NULL, gets the prop's
 *  matrix; as `weight` falls, it stays in the hand with the heavier grip, or else the right. */
LOPE_API lope_status lope_holder_apply(const lope_holder *holder, const lope_hold_def *def,
                                       lope_pose *pose, lope_matrix *prop);

/** Those of the body are on its surface, and have the character's axes at rest. */
typedef enum lope_socket {
    LOPE_SOCKET_LEFT_HAND = 0, /**< In the middle of the fist. */
    LOPE_SOCKET_RIGHT_HAND = 1,
    LOPE_SOCKET_LEFT_HIP = 2,
    LOPE_SOCKET_RIGHT_HIP = 3,
    LOPE_SOCKET_BACK = 4, /**< Between the shoulder blades. */
    LOPE_SOCKET_HEAD = 5, /**< On the crown. */
} lope_socket;

/** On a rig without the arm or the head, the chest carries the socket. */
LOPE_API lope_status lope_holder_socket(const lope_holder *holder, const lope_pose *pose,
                                        lope_socket socket, lope_matrix *matrix);

typedef enum lope_region {
    /** The spine from above the last joint that carries a leg, with the arms and head. */
    LOPE_REGION_UPPER_BODY = 0,
    /** From the collarbone out. */
    LOPE_REGION_LEFT_ARM = 1,
    LOPE_REGION_RIGHT_ARM = 2,
} lope_region;

/** Sets the joints of a region, none of which moves a leg, and leaves the others as they are. */
LOPE_API lope_status lope_mask_set_region(lope_mask *mask, const lope_rig *rig, lope_region region,
                                          float weight);

#endif
