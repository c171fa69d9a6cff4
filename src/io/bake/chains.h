/* Hair, tails and the like, which swing on springs while a clip is baked. */
#ifndef LP_CHAINS_H
#define LP_CHAINS_H

#include <lope/spring.h>

#include "io/bake/stage.h"

typedef struct lp_chains {
    lope_spring **springs;
    int32_t count;
} lp_chains;

/* One for each of the stage's chain names. Call lp_chains_destroy whether or not this succeeds. */
lope_status lp_chains_create(const lp_stage *stage, lp_chains *chains, lope_error *error);
void lp_chains_destroy(lp_chains *chains);
/* Moves on by `dt`, which may be 0, and bends the chains in `pose`. */
lope_status lp_chains_update(const lp_chains *chains, lp_place place, double dt, lope_pose *pose);

#endif
