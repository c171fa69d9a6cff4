/* Resamples an exact clip into evenly spaced frames of bit fields. */
#ifndef LP_FRAMES_H
#define LP_FRAMES_H

#include <math.h>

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

typedef struct lp_sampled {
    float value[4];
} lp_sampled;

/* How one track lies in a frame. Each component has 2^bits even levels from low to high. */
typedef struct lp_packing {
    const lope_track *track;
    float low[4], high[4];
    int32_t bits[4];
    uint32_t window; /* lp_frames_pack chooses it. */
} lp_packing;

typedef struct lp_frames_source {
    lp_grid grid;
    const lp_packing *packings;
    int32_t count;
    /* Gives a track's value, within its range, at each time of the grid. */
    void (*sample)(const void *user, const lope_track *track, lp_sampled *samples);
    const void *user;
} lp_frames_source;

/* Gives frames to a clip that has only its constant pose and keys. */
lope_status lp_frames_pack(lope_clip *clip, const lp_frames_source *source, lp_arena *scratch,
                           lope_error *error);

/* Call after changing the centres. */
void lp_frames_note_resting(lp_frames *frames, const lope_skeleton *skeleton);

/* The way back: one track of a clip's frames. */
typedef struct lp_framed {
    float low[4], high[4];
    int32_t bits[4];
    uint32_t masks[4], window;
} lp_framed;

/* False if the frames do not move that part of the joint. */
bool lp_frames_find(const lp_frames *frames, int32_t joint, lope_path path, lp_framed *framed);
/* Whether they shift or turn the joint, which then cannot give root motion. */
bool lp_frames_carry(const lp_frames *frames, int32_t joint);
uint32_t lp_frames_level(const lp_frames *frames, const lp_framed *framed, int32_t frame,
                         int32_t component);

static inline float level_value(float low, float high, int32_t bits, uint32_t level)
{
    const double share = bits > 0 ? level / (double)((1U << bits) - 1) : 0;
    return (float)fmin((double)low + ((double)high - (double)low) * share, (double)high);
}

#endif
