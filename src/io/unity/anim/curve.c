#include "io/unity/anim/curve.h"

#include <math.h>

enum {
    MOST_UNROLLED_KEYS = 1 << 18,
    BISECTIONS = 40
};

lope_status lp_curve_check(const lp_curve *curve, lope_error *error)
{
    for (int32_t i = 0; i < curve->count; i++) {
        const lp_curve_key *const key = &curve->keys[i];
        if (!isfinite(key->time) || !isfinite(key->value) || isnan(key->in_slope) ||
            isnan(key->out_slope) || !isfinite(key->in_weight) || !isfinite(key->out_weight))
            return LP_BAD_DATA(error, "key %d holds a number that is not finite", i);
        if (i > 0 && key->time < key[-1].time)
            return LP_BAD_DATA(error, "key %d is at %g s, earlier than the one before it", i,
                               (double)key->time);
    }
    return LOPE_OK;
}

static lp_curve_key reversed(lp_curve_key key)
{
    const int weighted = (key.weighted & WEIGHTED_IN ? WEIGHTED_OUT : 0) |
                         (key.weighted & WEIGHTED_OUT ? WEIGHTED_IN : 0);
    return (lp_curve_key){key.time,       key.value,     -key.out_slope,   -key.in_slope,
                          key.out_weight, key.in_weight, (uint8_t)weighted};
}

lope_status lp_curve_unroll(lp_curve *curve, float start, float stop, lp_arena *arena,
                            lope_error *error)
{
    const double first = curve->keys[0].time, span = curve->keys[curve->count - 1].time - first;
    if (span <= 0)
        return LOPE_OK;
    const double low = curve->before == CURVE_CLAMP ? 0 : fmin(0, floor((start - first) / span));
    const double high = curve->after == CURVE_CLAMP ? 1 : fmax(1, ceil((stop - first) / span));
    if (high - low == 1)
        return LOPE_OK;
    if ((high - low) * curve->count > MOST_UNROLLED_KEYS)
        return LP_BAD_DATA(error, "it repeats %g times within the clip, which is too often",
                           high - low);
    lp_curve_key *const keys = LP_NEW(arena, lp_curve_key, (int64_t)(high - low) * curve->count);
    if (!keys)
        return LP_NO_MEMORY(error);
    int32_t count = 0;
    for (int32_t pass = (int32_t)low; pass < (int32_t)high; pass++) {
        const bool back =
            pass % 2 != 0 && (pass < 0 ? curve->before : curve->after) == CURVE_PING_PONG;
        for (int32_t i = 0; i < curve->count; i++, count++) {
            keys[count] = back ? reversed(curve->keys[curve->count - 1 - i]) : curve->keys[i];
            const double into = keys[count].time - first;
            keys[count].time = (float)(first + pass * span + (back ? span - into : into));
            if (count > 0)
                keys[count].time = fmaxf(keys[count].time, keys[count - 1].time);
        }
    }
    *curve = (lp_curve){keys, count, CURVE_CLAMP, CURVE_CLAMP};
    return LOPE_OK;
}

static bool is_step(const lp_curve_key *a, const lp_curve_key *b)
{
    return isinf(a->out_slope) || isinf(b->in_slope);
}

static double out_weight(const lp_curve_key *key)
{
    return key->weighted & WEIGHTED_OUT ? key->out_weight : 1.0 / 3;
}

static double in_weight(const lp_curve_key *key)
{
    return key->weighted & WEIGHTED_IN ? key->in_weight : 1.0 / 3;
}

/* Weights of a third make the plain cubic. */
static bool is_weighted(const lp_curve_key *a, const lp_curve_key *b)
{
    return fabs(out_weight(a) - 1.0 / 3) > 1e-7 || fabs(in_weight(b) - 1.0 / 3) > 1e-7;
}

static double bezier(double p0, double p1, double p2, double p3, double u)
{
    const double v = 1 - u;
    return v * v * v * p0 + 3 * v * u * (v * p1 + u * p2) + u * u * u * p3;
}

static double weighted_value(const lp_curve_key *a, const lp_curve_key *b, double share)
{
    const double span = (double)b->time - a->time, leave = out_weight(a), arrive = in_weight(b);
    if (share <= 0 || share >= 1)
        return share <= 0 ? a->value : b->value;
    double low = 0, high = 1;
    for (int32_t i = 0; i < BISECTIONS; i++) {
        const double middle = (low + high) / 2;
        *(bezier(0, leave, 1 - arrive, 1, middle) < share ? &low : &high) = middle;
    }
    return bezier(a->value, a->value + leave * span * a->out_slope,
                  b->value - arrive * span * b->in_slope, b->value, (low + high) / 2);
}

static lp_curve_point segment_at(const lp_curve_key *a, const lp_curve_key *b, double time)
{
    /* Minus infinity alone takes the next value at once; otherwise a step holds. */
    if (is_step(a, b))
        return (lp_curve_point){
            a->out_slope == INFINITY || b->in_slope == INFINITY ? a->value : b->value, 0};
    const double span = (double)b->time - a->time, u = (time - a->time) / span, v = 1 - u;
    if (is_weighted(a, b))
        return (lp_curve_point){weighted_value(a, b, u), 0};
    const double rise = (double)b->value - a->value, m0 = a->out_slope, m1 = b->in_slope;
    return (lp_curve_point){u == 1 ? b->value
                                   : a->value + rise * u * u * (3 - 2 * u) +
                                         span * u * v * (v * m0 - u * m1),
                            6 * u * v * rise / span + m0 * v * (1 - 3 * u) + m1 * u * (3 * u - 2)};
}

lp_curve_point lp_curve_at(const lp_curve *curve, double time, lp_side side)
{
    int32_t passed = 0;
    for (int32_t end = curve->count; passed < end;) {
        const int32_t middle = passed + (end - passed) / 2;
        const double key = curve->keys[middle].time;
        if (side == SIDE_AFTER ? key <= time : key < time)
            passed = middle + 1;
        else
            end = middle;
    }
    if (passed == 0 || passed == curve->count)
        return (lp_curve_point){curve->keys[passed ? passed - 1 : 0].value, 0};
    return segment_at(&curve->keys[passed - 1], &curve->keys[passed], time);
}

static float chord(const lp_curve_key *a, const lp_curve_key *b)
{
    return b->time > a->time ? (b->value - a->value) / (b->time - a->time) : 0;
}

static lp_curve_shape segment_shape(const lp_curve_key *a, const lp_curve_key *b)
{
    if (is_step(a, b) || a->time == b->time)
        return a->value == b->value ? SHAPE_CONSTANT : SHAPE_STEPS;
    const float slope = chord(a, b), slack = 1e-6F * fabsf(slope);
    if (fabsf(a->out_slope - slope) <= slack && fabsf(b->in_slope - slope) <= slack)
        return slope == 0 ? SHAPE_CONSTANT : SHAPE_LINES;
    return is_weighted(a, b) ? SHAPE_WEIGHTED : SHAPE_CUBICS;
}

lp_curve_shape lp_curve_shape_of(const lp_curve *curve)
{
    lp_curve_shape shape = SHAPE_CONSTANT;
    for (int32_t i = 1; i < curve->count; i++) {
        const lp_curve_key *const a = &curve->keys[i - 1], *const b = &curve->keys[i];
        lp_curve_shape segment = segment_shape(a, b);
        /* A weighted line is a line, but gives no slope for a cubic to copy. */
        if (segment == SHAPE_LINES && is_weighted(a, b))
            segment = SHAPE_WEIGHTED;
        shape = segment > shape ? segment : shape;
    }
    return shape;
}

void lp_curve_straighten(lp_curve *curve)
{
    for (int32_t i = 1; i < curve->count; i++)
        curve->keys[i - 1].out_slope = curve->keys[i].in_slope =
            chord(&curve->keys[i - 1], &curve->keys[i]);
}
