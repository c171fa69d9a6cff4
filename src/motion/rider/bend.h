/* Bends a limb of two bones to reach a point. */
#ifndef LP_BEND_H
#define LP_BEND_H

#include "motion/gait/easing.h"
#include "motion/gait/limb.h"

/* The circle on which the middle joint can lie. */
typedef struct lp_bend {
    vec3 line; /* Unit, toward the end. */
    float span, along, radius;
    float cos_flexion;
} lp_bend;

/* It slows over `soft`, a share of its length, as it nears straight, where the joint would snap. */
static inline lp_bend bend_toward(const lp_bones *bones, vec3 offset, float soft)
{
    const float length = bones->upper + bones->lower, distance = maxf(v3_length(offset), 1e-9f);
    const float span = clampf(soft_min(distance, 0.98f * length, soft * length),
                              fabsf(bones->upper - bones->lower) + 0.02f * length, length);
    const float along =
        (squared(span) + squared(bones->upper) - squared(bones->lower)) / (2 * span);
    return (lp_bend){v3_scale(offset, 1 / distance), span, along,
                     sqrtf(maxf(squared(bones->upper) - squared(along), 0)),
                     bones_cos_flexion(bones, span)};
}

/* `pole` is the unit direction of the middle joint, square to the line. */
static inline vec3 bend_middle(const lp_bend *bend, vec3 pole)
{
    return v3_madd(v3_scale(bend->line, bend->along), pole, bend->radius);
}

/* The upper bone's frame. `way` is 1 for a knee, and -1 for an elbow, which folds forward. */
static inline quat bend_frame(const lp_bend *bend, const lp_bones *bones, vec3 pole, float way)
{
    const vec3 x = v3_scale(v3_cross(pole, bend->line), way),
               y = v3_scale(bend_middle(bend, pole), -1 / bones->upper);
    return quat_from_basis(x, y, v3_cross(x, y));
}

/* The least rotation from a unit vector toward any other that is not its opposite. */
static inline quat turn_toward(vec3 from, vec3 to)
{
    return quat_unit(quat_from_parts(v3_cross(from, to), v3_length(to) + v3_dot(from, to)));
}

#endif
