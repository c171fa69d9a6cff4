/* Transcendental functions that give the same bits on every CPU, which libm's do not.
 * They are truncated series, good to about one part in ten million. */
#ifndef LP_TRIG_H
#define LP_TRIG_H

#include <math.h>
#include <stdint.h>
#include <string.h>

#define LP_PI 3.14159265358979f
#define LP_TAU 6.28318530717959f
#define LP_DEGREE (LP_PI / 180.0f)

typedef struct sine_cosine {
    float sin, cos;
} sine_cosine;

/* To nearest, for |x| < 2^22: the sum has no bits left for a fraction. */
static inline float round_small(float x)
{
    return (x + 12582912.0f) - 12582912.0f;
}

/* For |x| <= pi / 4. The terms go in pairs, so that fewer operations wait for one another. */
static inline sine_cosine sin_cos_small(float x)
{
    const float q = x * x, qq = q * q;
    const float odd = (-1.0f / 6 + q * (1.0f / 120)) + qq * (-1.0f / 5040 + q * (1.0f / 362880));
    const float even = (-0.5f + q * (1.0f / 24)) + qq * (-1.0f / 720 + q * (1.0f / 40320));
    return (sine_cosine){x + x * q * odd, 1 + q * even};
}

/* Full accuracy for |angle| < 1000; wrap anything that grows without end. */
static inline sine_cosine sin_cos(float angle)
{
    if (fabsf(angle) <= LP_PI / 4)
        return sin_cos_small(angle);
    const float quarters = round_small(angle * (2.0f / LP_PI));
    const sine_cosine rest =
        sin_cos_small((angle - quarters * 1.5703125f) - quarters * 4.83826795e-4f);
    const uint32_t quadrant = fabsf(quarters) < 4e6f ? (uint32_t)(int32_t)quarters : 0;
    const sine_cosine half = (quadrant & 1U) ? (sine_cosine){rest.cos, -rest.sin} : rest;
    return (quadrant & 2U) ? (sine_cosine){-half.sin, -half.cos} : half;
}

/* Of half of each of four angles, for quaternions, in the time that one takes. They must lie
 * between -pi and pi, which spares the reduction. */
static inline void half_angles(float a, float b, float c, float d, sine_cosine out[4])
{
    typedef float four __attribute__((vector_size(16)));
    const four x = (four){a, b, c, d} * 0.5f, q = x * x, qq = q * q;
    const four sines =
        x * ((1 - q * (1.0f / 6)) + qq * ((1.0f / 120 - q * (1.0f / 5040)) +
                                          qq * (1.0f / 362880 - q * (1.0f / 39916800))));
    const four cosines =
        (1 - q * 0.5f) +
        qq * ((1.0f / 24 - q * (1.0f / 720)) +
              qq * ((1.0f / 40320 - q * (1.0f / 3628800)) + qq * (1.0f / 479001600)));
    for (int32_t i = 0; i < 4; i++)
        out[i] = (sine_cosine){sines[i], cosines[i]};
}

static inline float sine(float angle)
{
    return sin_cos(angle).sin;
}

static inline float cosine(float angle)
{
    return sin_cos(angle).cos;
}

static inline float arc_tangent(float y, float x)
{
    const float ax = fabsf(x), ay = fabsf(y);
    const float high = ax > ay ? ax : ay, low = ax > ay ? ay : ax;
    if (high == 0)
        return 0;
    /* Past tan(pi/8), measure from the diagonal, where the series converges as quickly. */
    const int past = low > 0.41421356f * high;
    const float t = past ? (low - high) / (low + high) : low / high;
    const float q = t * t, qq = q * q;
    const float head = (-1.0f / 3 + q * (1.0f / 5)) + qq * (-1.0f / 7 + q * (1.0f / 9));
    const float tail = (-1.0f / 11 + q * (1.0f / 13)) - qq * (1.0f / 15);
    float angle = t + t * q * (head + qq * qq * tail);
    angle += past ? LP_PI / 4 : 0;
    angle = ay > ax ? LP_PI / 2 - angle : angle;
    angle = x < 0 ? LP_PI - angle : angle;
    return y < 0 ? -angle : angle;
}

/* The other leg of a right triangle whose hypotenuse is 1; 0 beyond the domain. */
static inline float complement(float leg)
{
    const float square = (1 - leg) * (1 + leg);
    return square > 0 ? sqrtf(square) : 0;
}

static inline float arc_cosine(float c)
{
    return arc_tangent(complement(c), c);
}

static inline float arc_sine(float s)
{
    return arc_tangent(s, complement(s));
}

/* Into [-pi, pi], from any number of turns. */
static inline float wrap_turns(double angle)
{
    return (float)remainder(angle, 6.283185307179586);
}

/* The same, and free for an angle that is there already. */
static inline float wrap_angle(float angle)
{
    return fabsf(angle) <= LP_PI ? angle : wrap_turns((double)angle);
}

static inline float exponential(float x)
{
    if (!(x >= -87.0f))
        return isnan(x) ? x : 0;
    x = x > 88.0f ? 88.0f : x;
    const float doublings = round_small(x * 1.44269504f);
    const float r = (x - doublings * 0.693359375f) + doublings * 2.12194440e-4f;
    const float tail = 1.0f / 24 + r * (1.0f / 120 + r * (1.0f / 720 + r * (1.0f / 5040)));
    const uint32_t bits = (uint32_t)((int32_t)doublings + 127) << 23U;
    float scale;
    memcpy(&scale, &bits, sizeof scale);
    return scale * (1 + r * (1 + r * (0.5f + r * (1.0f / 6 + r * tail))));
}

/* For x > 0. */
static inline float logarithm(float x)
{
    int exponent;
    const float mantissa = frexpf(x, &exponent) * 1.41421356f;
    const float t = (mantissa - 1) / (mantissa + 1), q = t * t;
    const float series =
        2 * t * (1 + q * (1.0f / 3 + q * (1.0f / 5 + q * (1.0f / 7 + q * (1.0f / 9)))));
    return series + ((float)exponent - 0.5f) * 0.693147181f;
}

static inline float power(float base, float exponent)
{
    return base > 0 ? exponential(exponent * logarithm(base)) : 0;
}

#endif
