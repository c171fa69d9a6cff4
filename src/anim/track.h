/* Exact evaluation of keyed tracks, as the glTF specification defines it. */
#ifndef LP_TRACK_H
#define LP_TRACK_H

#include <string.h>

#include <lope/clip.h>

#include "anim/layout.h"

/* Floats in one value. */
static inline int32_t track_width(lope_path path)
{
    return path == LOPE_PATH_ROTATION ? 4 : path == LOPE_PATH_MORPH ? 1 : 3;
}

static inline int32_t track_values_per_key(const lope_track *track)
{
    return track->interpolation == LOPE_CUBICSPLINE ? 3 : 1;
}

/* The first row of a pose block that a joint's track writes. */
static inline int32_t track_row(lope_path path)
{
    return path == LOPE_PATH_TRANSLATION ? ROW_TRANSLATION
           : path == LOPE_PATH_ROTATION  ? ROW_ROTATION
                                         : ROW_SCALE;
}

static inline bool track_same_times(const lope_track *a, const lope_track *b)
{
    return a->key_count == b->key_count &&
           memcmp(a->times, b->times, (size_t)a->key_count * sizeof *a->times) == 0;
}

lope_status lp_track_check(const lope_track *track, const lope_skeleton *skeleton,
                           lope_error *error);
/* Check the arena for failure afterwards. */
lope_track lp_track_copy(lp_arena *arena, const lope_track *track);
bool lp_track_is_constant(const lope_track *track);

/* Rotations come out unit length. */
void lp_track_evaluate(const lope_track *track, float seconds, float value[4]);
void lp_track_apply(const lope_track *track, float seconds, lp_pose_block *blocks, float *morphs);

#endif
