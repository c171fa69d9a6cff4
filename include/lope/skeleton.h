/* A skeleton is a hierarchy of joints with a rest pose, and the morph weights that go with it.
 * It never changes once built, so threads share it freely. It must outlive all that is made for it.
 *
 *     const int32_t parents[] = {LOPE_NONE, 0, 1};
 *     lope_skeleton_def def;
 *     lope_skeleton_def_init(&def, sizeof def);
 *     def.joint_count = 3;
 *     def.parents = parents;
 *     def.rest = rest_transforms;
 *     lope_skeleton_create(&def, &skeleton, &error);
 */
#ifndef LOPE_SKELETON_H
#define LOPE_SKELETON_H

#include <lope/base.h>

typedef struct lope_skeleton lope_skeleton;

typedef struct lope_skeleton_def {
    size_t size;
    const lope_allocator *allocator;
    /** Per joint: its parent, or LOPE_NONE. Any order and any number of roots. */
    const int32_t *parents;
    /** Per joint, relative to its parent. Default NULL: all identity. */
    const lope_transform *rest;
    /** Per joint; an entry may be NULL. Default NULL: no names. */
    const char *const *names;
    /** Per morph: its weight at rest. Default NULL: all zero. */
    const float *morph_rest;
    /** Per morph: the joint whose mask weight applies to it. Default NULL: joint 0. */
    const int32_t *morph_joints;
    int32_t joint_count;
    int32_t morph_count;
    /** The kernels for this skeleton's poses, clips and skins. Default LOPE_ISA_BEST. */
    lope_isa isa;
    int32_t reserved; /**< Leave as it is. */
} lope_skeleton_def;

LOPE_API void lope_skeleton_def_init(lope_skeleton_def *def, size_t size);
LOPE_API lope_status lope_skeleton_create(const lope_skeleton_def *def, lope_skeleton **skeleton,
                                          lope_error *error);
LOPE_API void lope_skeleton_destroy(lope_skeleton *skeleton);

LOPE_API int32_t lope_skeleton_joint_count(const lope_skeleton *skeleton);
LOPE_API int32_t lope_skeleton_morph_count(const lope_skeleton *skeleton);
/** LOPE_NONE for a root, or for a joint that does not exist. */
LOPE_API int32_t lope_skeleton_parent(const lope_skeleton *skeleton, int32_t joint);
/** NULL if the joint has no name. */
LOPE_API const char *lope_skeleton_name(const lope_skeleton *skeleton, int32_t joint);
/** The first joint with exactly this name, or LOPE_NONE. */
LOPE_API int32_t lope_skeleton_find(const lope_skeleton *skeleton, const char *name);

#endif
