/* Resamples an exact clip into evenly spaced 16-bit frames. */
#ifndef LP_FRAMES_H
#define LP_FRAMES_H

#include "anim/clip.h"

/* What becomes of a track. */
typedef enum lp_track_form {
    FORM_STILL,  /* Its first value. */
    FORM_FRAMES, /* `intervals` + 1 frames. */
    FORM_KEYS,   /* As it is. */
} lp_track_form;

lope_status lp_frames_build(const lope_clip *source, const lp_track_form *forms, int32_t intervals,
                            const lope_allocator *allocator, lope_clip **clip, lope_error *error);

#endif
