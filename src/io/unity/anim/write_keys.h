/* From a glTF track to Unity's keys, which are always cubic. */
#ifndef LP_UNITY_WRITE_KEYS_H
#define LP_UNITY_WRITE_KEYS_H

#include <lope/clip.h>

#include "io/unity/emit.h"

typedef struct lp_keyframe {
    float time;
    float value[4], in[4], out[4];
} lp_keyframe;

typedef struct lp_keyframes {
    lp_keyframe *keys;
    int32_t count, width;
} lp_keyframes;

/* Mirrored. Empty if memory ran out. */
lp_keyframes lp_keys_of_track(const lope_track *track, lope_mirror mirror, lp_arena *arena);
/* The field "curve". */
void lp_keys_write(lp_yaml *yaml, lp_keyframes keys);

#endif
