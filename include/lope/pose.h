/* A pose holds every joint's local transform and every morph weight of one skeleton.
 * Only the create functions here allocate; the rest are safe on any thread, a pose to a thread.
 *
 *     lope_clip_sample(walk, seconds, a);
 *     lope_clip_sample(wave, seconds, b);
 *     const lope_layer layers[] = {{a, NULL, 1.0f, LOPE_LAYER_MIX},
 *                                  {b, upper_body, 0.8f, LOPE_LAYER_OVERRIDE}};
 *     lope_pose_blend(layers, 2, a);
 *     lope_pose_to_model(a, matrices, joint_count);
 */
#ifndef LOPE_POSE_H
#define LOPE_POSE_H

#include <lope/skeleton.h>

typedef struct lope_pose lope_pose;

/** The new pose is at rest. */
LOPE_API lope_status lope_pose_create(const lope_skeleton *skeleton,
                                      const lope_allocator *allocator, lope_pose **pose,
                                      lope_error *error);
LOPE_API void lope_pose_destroy(lope_pose *pose);

LOPE_API const lope_skeleton *lope_pose_skeleton(const lope_pose *pose);

LOPE_API void lope_pose_reset(lope_pose *pose);
LOPE_API lope_status lope_pose_copy(const lope_pose *from, lope_pose *to);

/** Identity for a joint that does not exist. */
LOPE_API lope_transform lope_pose_get(const lope_pose *pose, int32_t joint);
/** Normalises the rotation. Refuses numbers that are not finite. */
LOPE_API lope_status lope_pose_set(lope_pose *pose, int32_t joint, const lope_transform *local);
/** The skeleton's morph_count weights, to read or write, valid while the pose lives. */
LOPE_API float *lope_pose_morphs(lope_pose *pose);
/** The same, for a pose that may only be read, such as a scene's. */
LOPE_API const float *lope_pose_get_morphs(const lope_pose *pose);

/** Writes each joint's model-space matrix. `count` is the array's length, at least joint_count. */
LOPE_API lope_status lope_pose_to_model(const lope_pose *pose, lope_matrix *model, int32_t count);

/** A weight from 0 to 1 for each joint, which scales a layer's. */
typedef struct lope_mask lope_mask;

/** The new mask is zero everywhere. */
LOPE_API lope_status lope_mask_create(const lope_skeleton *skeleton,
                                      const lope_allocator *allocator, lope_mask **mask,
                                      lope_error *error);
LOPE_API void lope_mask_destroy(lope_mask *mask);
LOPE_API lope_status lope_mask_set(lope_mask *mask, int32_t joint, float weight);
/** Sets `joint` and all that hangs from it. */
LOPE_API lope_status lope_mask_set_branch(lope_mask *mask, int32_t joint, float weight);

typedef enum lope_layer_mode {
    /** Averaged with the other MIX layers, before any other kind applies. Where their weights sum
     *  to less than 1, the rest pose makes up the difference. */
    LOPE_LAYER_MIX = 0,
    /** Replaces that share of the result so far. Weights over 1 count as 1. */
    LOPE_LAYER_OVERRIDE = 1,
    /** Adds a pose made by lope_pose_difference to the result so far. */
    LOPE_LAYER_ADD = 2,
} lope_layer_mode;

typedef struct lope_layer {
    const lope_pose *pose;
    const lope_mask *mask; /**< NULL for the whole body. */
    float weight;          /**< 0 or more. */
    lope_layer_mode mode;
} lope_layer;

/** Blends any number of layers. `out` may be one of their poses. */
LOPE_API lope_status lope_pose_blend(const lope_layer *layers, int32_t count, lope_pose *out);

/** Writes the additive pose that takes `reference` to `pose`. `out` may be either. */
LOPE_API lope_status lope_pose_difference(const lope_pose *pose, const lope_pose *reference,
                                          lope_pose *out);

#endif
