/* The clips of a blend tree. */
#ifndef LP_SET_H
#define LP_SET_H

#include "io/bake/take.h"

typedef struct lp_set_member {
    const char *motion;
    const char *name; /* Or NULL: named for its motion, as the engine likes. */
    lp_script script; /* Without cues. */
    bool loop;
    bool unsuited; /* To the stage's style. */
    /* If it is no loop: what it does, and the lengths of the parts up to the one to keep. With no
     * cuts, all of it is kept. */
    lp_cue cue;
    double cuts[3];
    int32_t cut_count;
} lp_set_member;

typedef struct lp_set {
    lp_set_member *members;
    int32_t count;
} lp_set;

/* The members that `list`, as --clips takes it, picks from the character's set; NULL picks all.
 * A mistake gives LOPE_ERROR_ARGUMENT. */
lope_status lp_set_pick(const lp_stage *stage, const char *list, lp_set *picked, lope_error *error);
/* The take lasts a whole number of frames. A loop starts at phase 0. */
lope_status lp_set_record(const lp_stage *stage, const lp_set_member *member, lp_take *take,
                          lope_error *error);

#endif
