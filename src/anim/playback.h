/* Where an unwrapped time falls among a clip's repeats. */
#ifndef LP_PLAYBACK_H
#define LP_PLAYBACK_H

#include <lope/clip.h>

typedef struct lp_lap {
    int64_t index; /* Whole periods since time 0. */
    double offset; /* Seconds into this one, from 0 to just under the period. */
} lp_lap;

/* For a finite time and a period over 0. */
lp_lap lp_lap_at(double time, double period);

#endif
