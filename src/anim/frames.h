/* Resamples an exact clip into evenly spaced 16-bit frames. */
#ifndef LP_FRAMES_H
#define LP_FRAMES_H

#include "anim/clip.h"

/* Tracks marked in `keep` stay as keys; the others become `intervals` + 1 frames. */
lope_status lp_frames_build(const lope_clip *source, const bool *keep, int32_t intervals,
                            const lope_allocator *allocator, lope_clip **clip, lope_error *error);

#endif
