/* What all the clips of one bake share. The stage owns none of it. */
#ifndef LP_STAGE_H
#define LP_STAGE_H

#include <lope/rider.h>

#include "base/error.h"
#include "io/bake/script.h"
#include "io/terrain.h"
#include "motion/rig/rig.h"
#include "motion/steering.h"

enum {
    MOST_STAGE_LEGS = SIDE_COUNT * MOST_PAIRS
};

typedef struct lp_stage_leg {
    int32_t top, knee, last; /* The latter two may be LOPE_NONE. */
    int32_t foot;            /* The joint that carries the sole, or LOPE_NONE. */
    lope_vec3 heel;          /* At rest, in character space. */
    float length;            /* Of the sole. */
} lp_stage_leg;

/* How an animal differs from the usual horse. */
typedef struct lp_breeding {
    const lope_moves *moves;
    const lope_horse_profile *profile; /* Or NULL. */
    lope_thresholds thresholds;
} lp_breeding;

/* In the stage's skeleton, a rider's joints follow its horse's, and then comes their holder. */
typedef struct lp_stage_rider {
    const lope_rig *rig; /* NULL if there is no rider. */
    lope_pose *pose;     /* Scratch. */
    float scale;         /* As in lope_rider_def. */
    int32_t holder;
} lp_stage_rider;

typedef struct lp_stage {
    lp_arena *arena;
    const lp_warner *warner;
    const lope_rig *rig;
    const lope_skeleton *skeleton; /* The rig's, and any rider's. */
    lp_stage_rider rider;
    const struct lp_driver *driver;
    lp_vocabulary known;
    lp_stage_leg legs[MOST_STAGE_LEGS];
    int32_t leg_count;
    const lope_tuning *tuning;
    lp_breeding breeding;
    const lp_terrain *terrain;
    lope_pose *pose;                /* Scratch. */
    const char *const *chain_names; /* Joints that start a spring; ends with NULL, or is NULL. */
    lope_style style;
    double fps;
    /* Multiplies the speeds and times that suit the usual human, or the usual horse. */
    double tempo;
    /* The point on the ground below the hips, at rest, in model space. */
    lope_vec3 stance;
} lp_stage;

static inline lope_status lp_stage_check_speed(const lp_stage *stage, double speed, double most,
                                               lope_error *error)
{
    if (speed <= most)
        return LOPE_OK;
    return LP_BAD_ARGUMENT(error,
                           "%.3g m/s is too fast for hips %.3g m high, which reach %.3g m/s; if "
                           "the model is not in metres, give --unit",
                           speed, stage->rig->hip_height, most);
}

#endif
