/* Blending, for callers that check layers themselves. */
#ifndef LP_BLEND_H
#define LP_BLEND_H

#include "anim/layout.h"

static inline bool layer_suits(const lope_layer *layer, const lope_skeleton *skeleton)
{
    /* Keeps sums of weights, and their squares, finite. */
    const float heaviest = 1e9f;
    return layer->pose && layer->pose->skeleton == skeleton &&
           (!layer->mask || layer->mask->skeleton == skeleton) && layer->weight >= 0 &&
           layer->weight <= heaviest && (uint32_t)layer->mode <= LOPE_LAYER_ADD;
}

/* Leaves alone the blocks marked in `skipped`, which may be NULL. */
void lp_pose_blend(const lope_layer *layers, int32_t count, const uint8_t *skipped, lope_pose *out);

#endif
