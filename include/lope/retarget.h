/* Plays one character's motion on another whose names, bone axes, rest pose or proportions differ.
 * Joints are paired by their rigs' roles. Travel scales with leg length, and feet that were planted
 * stay planted. Both rigs must have as many legs.
 *
 *     lope_retargeter_def def;
 *     lope_retargeter_def_init(&def, sizeof def);
 *     def.source = mannequin_rig;
 *     def.target = knight_rig;
 *     lope_retargeter_create(&def, &retargeter, &error);
 *     lope_retargeter_create_clip(retargeter, walk, 0, &knight_walk, &error);
 *
 * or, every frame, for motion that is blended or generated:
 *
 *     lope_retargeter_pose(retargeter, mannequin_pose, knight_pose);
 *
 * A retargeter remembers nothing between calls, so many characters can share one; but it works in
 * its own memory, so only one thread at a time may use it. The rigs must outlive it.
 */
#ifndef LOPE_RETARGET_H
#define LOPE_RETARGET_H

#include <lope/clip.h>
#include <lope/rig.h>

typedef struct lope_retargeter lope_retargeter;

typedef struct lope_retargeter_def {
    size_t size;
    const lope_allocator *allocator;
    const lope_rig *source, *target;
} lope_retargeter_def;

LOPE_API void lope_retargeter_def_init(lope_retargeter_def *def, size_t size);
LOPE_API lope_status lope_retargeter_create(const lope_retargeter_def *def,
                                            lope_retargeter **retargeter, lope_error *error);
LOPE_API void lope_retargeter_destroy(lope_retargeter *retargeter);

/** Writes the whole of `target`: joints with no role, and morphs, are at rest. Does not allocate.
 *  Refuses a source that is too large to compute, and leaves `target` as it was. */
LOPE_API lope_status lope_retargeter_pose(lope_retargeter *retargeter, const lope_pose *source,
                                          lope_pose *target);

/** Turns a move of the whole source, such as lope_clip_root_motion gives, into the target's. */
LOPE_API lope_transform lope_retargeter_motion(const lope_retargeter *retargeter,
                                               const lope_transform *motion);

/** Makes an exact clip for the target, with the source's events and root motion, keyed `fps` times
 *  a second; 0 means as often as the source is, from 30 to 120. It takes the retargeter's
 *  allocator, and may outlive it. */
LOPE_API lope_status lope_retargeter_create_clip(lope_retargeter *retargeter,
                                                 const lope_clip *source, float fps,
                                                 lope_clip **clip, lope_error *error);

#endif
