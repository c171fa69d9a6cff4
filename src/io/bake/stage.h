/* What all the clips of one bake share. The stage owns none of it. */
#ifndef LP_STAGE_H
#define LP_STAGE_H

#include <lope/biped.h>

#include "base/error.h"
#include "io/terrain.h"
#include "motion/rig/rig.h"

typedef struct lp_stage {
    lp_arena *arena;
    const lp_warner *warner;
    const lope_rig *rig;
    const lope_tuning *tuning;
    const lp_terrain *terrain;
    lope_pose *pose;                /* Scratch. */
    const char *const *chain_names; /* Joints that start a spring; ends with NULL, or is NULL. */
    lope_style style;
    double fps;
    /* Multiplies the speeds and times that suit a hip height of 0.9 m. */
    double tempo;
    /* The point on the ground below the hips, at rest, in model space. */
    lope_vec3 stance;
} lp_stage;

/* Where the model's origin is, in metres, and its heading, which is not wrapped. */
typedef struct lp_place {
    lope_point position;
    double heading;
} lp_place;

#endif
