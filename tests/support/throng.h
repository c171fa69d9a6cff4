/* A seeded crowd with every kind of layer and level of detail. Failing to make it fails the test.
 */
#ifndef THRONG_H
#define THRONG_H

#include <lope/crowd.h>

#include "support/made_up.h"

enum {
    THRONG_SIZE = 61,
    THRONG_LAYERS = 3,
    THRONG_DETAILS = 2,
    THRONG_WORKERS = 4,
    THRONG_SLOTS = 19,
    THRONG_STRIDE = THRONG_SLOTS + 1,
};

typedef struct throng {
    lope_skeleton *skeleton;
    int32_t joint_count;
    lope_clip *clips[2]; /* One exact, and one compressed. */
    lope_pose *reference;
    bool kept[THRONG_DETAILS][MADE_UP_JOINTS];
    lope_mask *masks[THRONG_DETAILS];
    int32_t joints[THRONG_SLOTS];
    lope_matrix inverse_binds[THRONG_SLOTS];
    lope_skin *skin;
    lope_crowd_def def;
    lope_crowd *crowd;
    lope_clip_layer layers[THRONG_SIZE][THRONG_LAYERS];
    lope_member members[THRONG_SIZE];
    lope_matrix palettes[THRONG_SIZE][THRONG_STRIDE];
    lope_batch_def batch;
} throng;

/* Only the crowd itself uses the allocator. The palettes start blank. */
void throng_create(throng *t, int32_t joint_count, lope_isa isa, const lope_allocator *allocator);
void throng_destroy(throng *t);
void throng_blank(throng *t);
bool throng_is_blank(const lope_matrix *matrix);

#endif
