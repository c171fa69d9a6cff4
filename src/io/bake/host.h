/* Plays a game's part: moves a character through the world as a script says. */
#ifndef LP_HOST_H
#define LP_HOST_H

#include "io/bake/chains.h"
#include "io/bake/script.h"
#include "io/bake/stage.h"

typedef struct lp_host_moment {
    const char *name;
    double time;
} lp_host_moment;

typedef struct lp_biped_drive lp_biped_drive;
typedef struct lp_animal_drive lp_animal_drive;

/* What a jump clears, and when the body is over it. */
typedef struct lp_fence {
    double time, height;
    struct lp_fence *next;
} lp_fence;

typedef struct lp_host {
    const lp_stage *stage;
    lp_script script; /* As the cues so far have changed it. */
    /* What the driver keeps. */
    union {
        lp_biped_drive *biped;
        lp_animal_drive *animal;
    };
    lp_chains chains;
    double time;
    lp_place place;
    lp_course course;
    int32_t next_cue;
    /* Since the start: what an odometer on each axis, and one along the path, would show. */
    lp_planar covered;
    double path;
    /* The cadence may vary within a cycle, so cycles are timed. The period is 0 until one has been.
     */
    double phase, cycle_start, period;
    int32_t cycle_count;
    lp_host_moment *moments; /* Footsteps, take-offs and landings so far, in order. */
    int32_t moment_count, moment_capacity;
    lp_fence *fences; /* In order. */
    bool left_ground;
} lp_host;

/* Runs up to the origin, to pass it in steady motion at time 0 and heading 0. The host must stay
 * where it is in memory. Call lp_host_finish whether or not this succeeds. */
lope_status lp_host_start(lp_host *host, const lp_stage *stage, const lp_script *script,
                          lope_error *error);
void lp_host_finish(lp_host *host);
/* Does nothing for a time that has passed. */
lope_status lp_host_advance(lp_host *host, double time, lope_error *error);
/* Writes the stage's poses, having moved the chains on by `dt`. */
lope_status lp_host_pose(const lp_host *host, double dt);
/* The seconds after which steady motion repeats. */
double lp_host_period(const lp_host *host);

#endif
