/* What one layer has to say: a weighted sum of poses, with the weight that each translation,
 * rotation, scale and morph has gathered. What is short of 1 is left to the layers below. */
#ifndef LP_MACHINE_MIX_H
#define LP_MACHINE_MIX_H

#include "anim/layout.h"

/* The blocks from `first` to before `end`, and all of the morphs or none. */
typedef struct lp_mix_span {
    int32_t first, end, morph_count;
} lp_mix_span;

typedef struct lp_mix {
    lp_mix_span span;
    void *memory; /* lp_mix_size bytes, with no pointers in them. Zeroes are an empty mix. */
} lp_mix;

size_t lp_mix_size(lp_mix_span span);
void lp_mix_clear(lp_mix mix);
/* Takes only what is `keyed`, as in a clip. */
void lp_mix_add_pose(lp_mix mix, const lope_pose *pose, const uint8_t *keyed, float weight);
/* Only what both spans have. */
void lp_mix_copy_overlap(lp_mix from, lp_mix to);
/* In these, both have the same span. */
void lp_mix_copy(lp_mix from, lp_mix to);
void lp_mix_add(lp_mix mix, lp_mix other, float weight);
/* Makes up from `other` whatever weight the mix lacks. */
void lp_mix_fill(lp_mix mix, lp_mix other);

/* `mask` is padded to whole blocks, or NULL. An additive mix holds differences. */
void lp_mix_apply(lp_mix mix, const float *mask, float weight, bool additive, lope_pose *pose);

#endif
