/* Resamples an exact clip into evenly spaced frames of bit fields. */
#ifndef LP_FRAMES_H
#define LP_FRAMES_H

#include "anim/clip.h"

/* What becomes of a track. */
typedef enum lp_track_form {
    FORM_STILL,  /* Its first value. */
    FORM_FRAMES, /* A value at each time of the grid. */
    FORM_KEYS,   /* As it is. */
} lp_track_form;

/* `intervals` + 1 evenly spaced times. */
typedef struct lp_grid {
    float start, end;
    int32_t intervals;
} lp_grid;

static inline float grid_time(lp_grid grid, int32_t index)
{
    return (float)((double)grid.start +
                   ((double)grid.end - (double)grid.start) * index / grid.intervals);
}

typedef struct lp_frames_plan {
    lp_grid grid;
    const lp_track_form *forms; /* Per track. */
    /* Per track: the widest gap allowed between a component's levels. 0 is as fine as can be. */
    const float *quanta;
} lp_frames_plan;

lope_status lp_frames_build(const lope_clip *source, const lp_frames_plan *plan,
                            const lope_allocator *allocator, lope_clip **clip, lope_error *error);

#endif
