/* What differs between the kinds of character that a host can drive. */
#ifndef LP_DRIVER_H
#define LP_DRIVER_H

#include "io/bake/set.h"

typedef struct lp_driver {
    /* Fills in the stage's tempo, vocabulary and legs. */
    lope_status (*learn)(lp_stage *stage, lope_error *error);
    lope_status (*list_set)(const lp_stage *stage, lp_set *set, lope_error *error);
    /* When the last cue's own movement is over. */
    lope_status (*script_end)(const lp_stage *stage, const lp_script *script, double *end,
                              lope_error *error);

    /* Makes the character and runs it up, as lp_host_start says. */
    lope_status (*start)(lp_host *host, lope_error *error);
    void (*finish)(lp_host *host);
    lope_status (*obey)(lp_host *host, const lp_cue *cue, lope_error *error);
    /* Does what it had planned for `now`, and sets `next` if it plans more. May be NULL. */
    lope_status (*keep_time)(lp_host *host, double now, double *next, lope_error *error);
    /* One update, in which it calls lp_host_cover and then lp_host_moved. */
    lope_status (*step)(lp_host *host, double dt, lope_error *error);

    lope_status (*pose)(const lp_host *host);
    float (*phase)(const lp_host *host);
    bool (*stepping)(const lp_host *host);
    /* Seconds that a stride takes just now, or the idle's loop. */
    double (*cycle)(const lp_host *host);
    bool (*foot_down)(const lp_host *host, int32_t leg);
} lp_driver;

extern const lp_driver lp_biped_driver, lp_animal_driver;

/* What the host does for its driver. */

lope_status lp_host_note(lp_host *host, const char *name, double time, lope_error *error);
/* Times this close count as one, since a sliver of an update would be all rounding error. */
double lp_host_sliver(const lp_host *host);
/* Goes back along the course and the ground, so that a run-up is on the origin's own floor. */
void lp_host_back_up(lp_host *host, double seconds);
/* Winds on the clock and the odometers. */
void lp_host_cover(lp_host *host, lp_planar velocity, double dt);
/* Swings the chains and times the cycle. */
lope_status lp_host_moved(lp_host *host, double dt, lope_error *error);
/* Warns, once. */
void lp_host_miss_ground(lp_host *host);
lope_status lp_host_out_of_range(const lp_host *host, lope_error *error);

/* What each driver shares with its set. */

/* Seconds at a tempo of 1: from a biped's cue to jump to its take-off. */
#define LP_CROUCH_SECONDS 0.3

enum {
    BIPED_IDLE,
    BIPED_WALK,
    BIPED_RUN,
    BIPED_SPRINT,
    BIPED_BACK,
    BIPED_AUTO
};

/* At a tempo of 1. */
float lp_biped_usual_speed(int32_t gait);
lope_status lp_biped_list_set(const lp_stage *stage, lp_set *set, lope_error *error);
/* With no host, its ground is level. */
lope_status lp_animal_create(const lp_stage *stage, lp_host *host, lope_horse **horse,
                             lope_error *error);
lope_status lp_animal_create_rider(const lp_stage *stage, lope_horse *horse, lope_rider **rider,
                                   lope_error *error);
lope_status lp_animal_list_set(const lp_stage *stage, lp_set *set, lope_error *error);

#endif
