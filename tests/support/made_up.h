/* Seeded random skeletons, poses and tracks. A failure to build one fails the test. */
#ifndef MADE_UP_H
#define MADE_UP_H

#include "support/exact.h"

enum {
    MADE_UP_JOINTS = 24, /* The most; the counts that tests use cover every remainder by 8. */
    MADE_UP_MORPHS = 3,
    MADE_UP_KEYS = 32,
};

typedef struct dice {
    uint64_t state;
} dice;

float roll(dice *d, float low, float high);
/* From 0 to count - 1. */
int32_t roll_index(dice *d, int32_t count);
lope_vec3 roll_vec3(dice *d, float size);
lope_quat roll_quat(dice *d);
/* With uneven scale, negative on some axes. */
lope_transform roll_transform(dice *d);

/* A forest, numbered in no order, with MADE_UP_MORPHS morphs on joint 0. */
lope_skeleton *made_up_skeleton(dice *d, int32_t joint_count, lope_isa isa);
/* Each joint the child of the one before. */
lope_skeleton *made_up_chain(const lope_transform *rest, int32_t joint_count);
lope_pose *rest_pose(const lope_skeleton *skeleton);
lope_pose *made_up_pose(dice *d, const lope_skeleton *skeleton);
lope_transform plain_offset(float x, float y, float z);

typedef struct made_up_keys {
    float times[MADE_UP_KEYS];
    float values[MADE_UP_KEYS * 3 * 4];
} made_up_keys;

typedef struct made_up_style {
    lope_interpolation interpolation;
    bool irregular; /* Otherwise keyed at 30 Hz from 0. */
    float vigour;   /* The most that a component changes from key to key. */
} made_up_style;

/* Rotation keys come in either sign. The track points into `keys`. */
lope_track made_up_track(dice *d, int32_t target, lope_path path, made_up_style style,
                         made_up_keys *keys);
lope_clip_def clip_def_of(const lope_skeleton *skeleton, const lope_track *tracks, int32_t count);
lope_clip *clip_from(const lope_clip_def *def);

/* Counts what passes through it, and gives NULL for request number `fail_at`, from 1. */
typedef struct tally {
    int32_t requests, live, fail_at;
} tally;

lope_allocator tally_allocator(tally *count);

#endif
