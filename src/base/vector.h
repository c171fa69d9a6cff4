/* Scalars and three-component vectors. */
#ifndef LP_VECTOR_H
#define LP_VECTOR_H

#include <lope/base.h>

#include "base/trig.h"

#define LP_COUNT(array) ((int32_t)(sizeof(array) / sizeof((array)[0])))

typedef lope_vec3 vec3;

static inline float minf(float a, float b)
{
    return a < b ? a : b;
}
static inline float maxf(float a, float b)
{
    return a > b ? a : b;
}
static inline float clampf(float x, float low, float high)
{
    return minf(maxf(x, low), high);
}
static inline float lerpf(float a, float b, float t)
{
    return a + (b - a) * t;
}
static inline float squared(float x)
{
    return x * x;
}
static inline float fraction(float x)
{
    const float f = x - floorf(x);
    return f < 1 ? f : 0;
}
static inline int32_t mini(int32_t a, int32_t b)
{
    return a < b ? a : b;
}
static inline int32_t maxi(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

/* 0 at `from`, 1 at `to`, flat at both. */
static inline float smoothstep(float from, float to, float x)
{
    const float t = clampf((x - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}

static inline bool all_finite(const float *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!isfinite(values[i]))
            return false;
    return true;
}

static inline vec3 v3(float x, float y, float z)
{
    return (vec3){x, y, z};
}
static inline vec3 v3_load(const float *p)
{
    return v3(p[0], p[1], p[2]);
}
static inline vec3 v3_add(vec3 a, vec3 b)
{
    return v3(a.x + b.x, a.y + b.y, a.z + b.z);
}
static inline vec3 v3_sub(vec3 a, vec3 b)
{
    return v3(a.x - b.x, a.y - b.y, a.z - b.z);
}
static inline vec3 v3_mul(vec3 a, vec3 b)
{
    return v3(a.x * b.x, a.y * b.y, a.z * b.z);
}
static inline vec3 v3_scale(vec3 a, float s)
{
    return v3(a.x * s, a.y * s, a.z * s);
}
/* a + b s */
static inline vec3 v3_madd(vec3 a, vec3 b, float s)
{
    return v3_add(a, v3_scale(b, s));
}
static inline vec3 v3_lerp(vec3 a, vec3 b, float t)
{
    return v3_madd(a, v3_sub(b, a), t);
}
static inline vec3 v3_min(vec3 a, vec3 b)
{
    return v3(minf(a.x, b.x), minf(a.y, b.y), minf(a.z, b.z));
}
static inline vec3 v3_max(vec3 a, vec3 b)
{
    return v3(maxf(a.x, b.x), maxf(a.y, b.y), maxf(a.z, b.z));
}
static inline vec3 v3_flat(vec3 a)
{
    return v3(a.x, 0, a.z);
}
static inline float v3_dot(vec3 a, vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline float v3_length(vec3 a)
{
    return sqrtf(v3_dot(a, a));
}
static inline float v3_distance(vec3 a, vec3 b)
{
    return v3_length(v3_sub(a, b));
}
static inline bool v3_finite(vec3 a)
{
    return isfinite(a.x) && isfinite(a.y) && isfinite(a.z);
}
static inline bool v3_is_zero(vec3 a)
{
    return a.x == 0 && a.y == 0 && a.z == 0;
}

static inline vec3 v3_cross(vec3 a, vec3 b)
{
    return v3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline vec3 v3_unit_or(vec3 a, vec3 fallback)
{
    const float square = v3_dot(a, a);
    return square > 1e-30f ? v3_scale(a, 1 / sqrtf(square)) : fallback;
}

static inline vec3 v3_unit(vec3 a)
{
    return v3_unit_or(a, v3(0, 0, 0));
}

/* The part of `a` that is square to a unit axis. */
static inline vec3 v3_reject(vec3 a, vec3 axis)
{
    return v3_madd(a, axis, -v3_dot(a, axis));
}

static inline vec3 v3_perpendicular(vec3 a)
{
    return v3_unit_or(fabsf(a.x) > fabsf(a.z) ? v3(-a.y, a.x, 0) : v3(0, -a.z, a.y), v3(1, 0, 0));
}

/* Turns about +Y. */
static inline vec3 v3_yaw(vec3 a, sine_cosine yaw)
{
    return v3(yaw.cos * a.x + yaw.sin * a.z, a.y, yaw.cos * a.z - yaw.sin * a.x);
}

static inline vec3 v3_unyaw(vec3 a, sine_cosine yaw)
{
    return v3_yaw(a, (sine_cosine){-yaw.sin, yaw.cos});
}

#endif
