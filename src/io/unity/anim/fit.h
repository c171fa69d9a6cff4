/* From Unity's curves to the keys of one glTF sampler: exact where glTF can say the same, and
 * otherwise straight pieces, cut until they are within a tolerance. */
#ifndef LP_UNITY_FIT_H
#define LP_UNITY_FIT_H

#include <lope/clip.h>

#include "io/unity/anim/curve.h"

typedef enum lp_curve_kind {
    CURVES_POSITION,
    CURVES_QUATERNION,
    CURVES_EULER, /* Degrees. */
    CURVES_SCALE,
    CURVES_WEIGHTS,
} lp_curve_kind;

/* How a morph target follows its blend shape's curve: it is 1 at `full`, and falls to 0 at the
 * shapes on either side. It does not stop falling or rising where there is no shape beyond. */
typedef struct lp_morph_ramp {
    float below, full, above;
    bool first, last, next_to_last;
} lp_morph_ramp;

typedef struct lp_curve_set {
    lp_curve_kind kind;
    const lp_curve *curves; /* Checked, and clamping. */
    int32_t count;
    int32_t euler_order;        /* Unity's number, 0 to 5. */
    const lp_morph_ramp *ramps; /* One a curve, for weights. */
} lp_curve_set;

typedef struct lp_sampler {
    float *times, *values; /* As glTF lays them out, but still in Unity's axes. */
    int32_t key_count, width;
    lope_interpolation interpolation;
} lp_sampler;

/* The keys span `start` to `stop`, and count from `start`. */
lope_status lp_curves_fit(const lp_curve_set *set, float start, float stop, lp_arena *arena,
                          lp_sampler *sampler, lope_error *error);

#endif
