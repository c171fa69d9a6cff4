/* A limb of two bones with a hinge between them, in anatomical terms.
 * A bone's frame has X along the hinge and the bone along -Y, so the identity hangs straight. */
#ifndef LP_LIMB_H
#define LP_LIMB_H

#include "base/quaternion.h"

typedef struct lp_bones {
    float upper, lower;              /* Lengths. */
    quat upper_unrest, lower_unrest; /* The inverses of their frames at rest. */
} lp_bones;

static inline quat bone_frame(vec3 direction, vec3 hinge)
{
    const vec3 y = v3_scale(direction, -1), x = v3_unit_or(v3_reject(hinge, y), v3(1, 0, 0));
    return quat_from_basis(x, y, v3_cross(x, y));
}

static inline lp_bones bones_measure(vec3 top, vec3 middle, vec3 end, vec3 hinge)
{
    const vec3 upper = v3_unit_or(v3_sub(middle, top), v3(0, -1, 0)),
               lower = v3_unit_or(v3_sub(end, middle), upper);
    return (lp_bones){v3_distance(top, middle), v3_distance(middle, end),
                      quat_inverse(bone_frame(upper, hinge)),
                      quat_inverse(bone_frame(lower, hinge))};
}

/* From end to end, with the hinge flexed by an angle of this cosine. */
static inline float bones_span(const lp_bones *bones, float cos_flexion)
{
    return sqrtf(maxf(squared(bones->upper) + squared(bones->lower) +
                          2 * bones->upper * bones->lower * cos_flexion,
                      0));
}

/* Over 1 where the span is out of reach. */
static inline float bones_cos_flexion(const lp_bones *bones, float span)
{
    return (squared(span) - squared(bones->upper) - squared(bones->lower)) /
           (2 * bones->upper * bones->lower);
}

/* About +X, by the angle from 0 to pi that has this cosine. */
static inline quat hinge_by_cosine(float c)
{
    c = clampf(c, -1, 1);
    return (quat){sqrtf(0.5f - 0.5f * c), 0, 0, sqrtf(0.5f + 0.5f * c)};
}

#endif
