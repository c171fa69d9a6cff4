/* A tuning's values, as the gaits read them. Angles are radians, positive forward. */
#ifndef LP_TUNING_H
#define LP_TUNING_H

#include <lope/tuning.h>

#include "motion/rig/rig.h"

/* After this long a human's idle repeats, which baked loops rely on. */
#define LP_IDLE_SECONDS 8.0

/* Per side. A knee is its inside angle, so pi is straight. */
typedef struct lp_key {
    float shoulder[SIDE_COUNT], hip[SIDE_COUNT], knee[SIDE_COUNT];
} lp_key;

enum {
    RUN_KEY_COUNT = 4,
    WALK_KEY_COUNT = 3
};

typedef struct lp_tuning_values {
    lp_key run[RUN_KEY_COUNT];   /* Reach right, pass left, reach left, pass right. */
    lp_key walk[WALK_KEY_COUNT]; /* Stride right, neutral, stride left. */
    float run_elbow, walk_elbow; /* Flexion. */
    float stride, arm_spread;
    /* The planted style's, each a multiple of what people do. */
    float bounce, sway, twist, lean, arm_swing, step_width, step_height, follow_through, grip;
} lp_tuning_values;

/* NULL gives the usual values. */
lp_tuning_values lp_tuning_resolve(const lope_tuning *tuning);
void lp_tuning_assign(lope_tuning *tuning, const lp_tuning_values *values);
bool lp_tuning_equal(const lp_tuning_values *a, const lp_tuning_values *b);

#endif
