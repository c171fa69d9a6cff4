/* Rotations. Arguments are unit length unless a function says otherwise. */
#ifndef LP_QUATERNION_H
#define LP_QUATERNION_H

#include "base/vector.h"

typedef lope_quat quat;

static inline quat quat_identity(void)
{
    return (quat){0, 0, 0, 1};
}
static inline quat quat_load(const float *p)
{
    return (quat){p[0], p[1], p[2], p[3]};
}
static inline quat quat_inverse(quat q)
{
    return (quat){-q.x, -q.y, -q.z, q.w};
}
static inline vec3 quat_vector(quat q)
{
    return v3(q.x, q.y, q.z);
}
static inline quat quat_from_parts(vec3 v, float w)
{
    return (quat){v.x, v.y, v.z, w};
}
static inline float quat_dot(quat a, quat b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}
static inline quat quat_scale(quat q, float s)
{
    return (quat){q.x * s, q.y * s, q.z * s, q.w * s};
}
static inline quat quat_add(quat a, quat b)
{
    return (quat){a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w};
}

/* Identity for a quaternion with no length. */
static inline quat quat_unit(quat q)
{
    const float square = quat_dot(q, q);
    return square > 1e-30f && isfinite(square) ? quat_scale(q, 1 / sqrtf(square)) : quat_identity();
}

/* The same rotation, with the sign nearer to `reference`. */
static inline quat quat_near(quat q, quat reference)
{
    return quat_dot(q, reference) < 0 ? quat_scale(q, -1) : q;
}

/* b, then a. Written as four sums of whole vectors, which is half the work on any SIMD unit. */
static inline quat quat_mul(quat a, quat b)
{
    typedef float four __attribute__((vector_size(16)));
    const four by_w = {b.x, b.y, b.z, b.w}, by_x = {b.w, b.z, b.y, b.x},
               by_y = {b.z, b.w, b.x, b.y}, by_z = {b.y, b.x, b.w, b.z};
    const four sum = (a.w * by_w + a.x * (by_x * (four){1, -1, 1, -1})) +
                     (a.y * (by_y * (four){1, 1, -1, -1}) + a.z * (by_z * (four){-1, 1, 1, -1}));
    return (quat){sum[0], sum[1], sum[2], sum[3]};
}

static inline vec3 quat_rotate(quat q, vec3 v)
{
    const vec3 twice = v3_scale(v3_cross(quat_vector(q), v), 2);
    return v3_add(v3_madd(v, twice, q.w), v3_cross(quat_vector(q), twice));
}

/* Where the rotation takes +X, and +Z. */
static inline vec3 quat_x_axis(quat q)
{
    return v3(1 - 2 * (q.y * q.y + q.z * q.z), 2 * (q.x * q.y + q.z * q.w),
              2 * (q.x * q.z - q.y * q.w));
}

static inline vec3 quat_z_axis(quat q)
{
    return v3(2 * (q.x * q.z + q.y * q.w), 2 * (q.y * q.z - q.x * q.w),
              1 - 2 * (q.x * q.x + q.y * q.y));
}

static inline vec3 quat_unrotate(quat q, vec3 v)
{
    return quat_rotate(quat_inverse(q), v);
}

static inline quat quat_about(vec3 axis, float angle)
{
    const sine_cosine half = sin_cos(0.5f * angle);
    return quat_from_parts(v3_scale(axis, half.sin), half.cos);
}

static inline quat quat_about_x(float angle)
{
    const sine_cosine h = sin_cos(0.5f * angle);
    return (quat){h.sin, 0, 0, h.cos};
}
static inline quat quat_about_y(float angle)
{
    const sine_cosine h = sin_cos(0.5f * angle);
    return (quat){0, h.sin, 0, h.cos};
}
static inline quat quat_about_z(float angle)
{
    const sine_cosine h = sin_cos(0.5f * angle);
    return (quat){0, 0, h.sin, h.cos};
}

/* From 0 to pi. */
static inline float quat_angle(quat q)
{
    return 2 * arc_tangent(v3_length(quat_vector(q)), fabsf(q.w));
}

/* The least rotation from one unit vector to another. */
static inline quat quat_between(vec3 from, vec3 to)
{
    const vec3 halfway = v3_add(from, to);
    if (v3_dot(halfway, halfway) < 1e-10f)
        return quat_from_parts(v3_perpendicular(from), 0);
    return quat_unit(quat_from_parts(v3_cross(from, halfway), 0.5f * v3_dot(halfway, halfway)));
}

static inline quat quat_nlerp(quat a, quat b, float t)
{
    return quat_unit(quat_add(quat_scale(a, 1 - t), quat_scale(quat_near(b, a), t)));
}

static inline quat quat_slerp(quat a, quat b, float t)
{
    b = quat_near(b, a);
    const float cos_arc = quat_dot(a, b);
    if (cos_arc > 0.99995f)
        return quat_nlerp(a, b, t);
    const float arc = arc_cosine(cos_arc);
    return quat_unit(quat_add(quat_scale(a, sine((1 - t) * arc)), quat_scale(b, sine(t * arc))));
}

/* The rotation that takes +X, +Y and +Z to a right-handed orthonormal basis. */
static inline quat quat_from_basis(vec3 x, vec3 y, vec3 z)
{
    /* Each candidate is the answer times one of its own components; take the longest. */
    if (x.x + y.y + z.z > 0)
        return quat_unit((quat){y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z});
    if (x.x >= y.y && x.x >= z.z)
        return quat_unit((quat){1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y});
    if (y.y >= z.z)
        return quat_unit((quat){x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z});
    return quat_unit((quat){z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x});
}

#endif
