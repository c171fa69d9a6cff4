#include "motion/horse/curve.h"

#include "base/vector.h"

static float chord(lope_curve_key a, lope_curve_key b)
{
    return b.time > a.time ? (b.value - a.value) / (b.time - a.time) : 0;
}

/* The harmonic mean is 0 at a peak, and never steep enough to overshoot. */
static float tangent(float before, float after)
{
    return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

/* Between the middle two keys. */
static lp_curve_value between(const lope_curve_key keys[4], float time)
{
    const float span = keys[2].time - keys[1].time, slope = chord(keys[1], keys[2]);
    if (!(span > 0))
        return (lp_curve_value){keys[1].value, 0};
    const float t = (time - keys[1].time) / span;
    const float first = tangent(chord(keys[0], keys[1]), slope),
                last = tangent(slope, chord(keys[2], keys[3]));
    const float square = 3 * slope - 2 * first - last, cube = first + last - 2 * slope;
    return (lp_curve_value){keys[1].value + span * t * (first + t * (square + t * cube)),
                            first + t * (2 * square + 3 * t * cube)};
}

float lp_curve_cycle(const lope_curve *curve, float phase)
{
    const int32_t count = curve->key_count;
    int32_t next = 0;
    while (next < count && curve->keys[next].time <= phase)
        next++;
    lope_curve_key around[4];
    for (int32_t i = 0; i < 4; i++) {
        const int32_t place = next - 2 + i + 2 * count, turns = place / count - 2;
        around[i] = curve->keys[place % count];
        around[i].time += (float)turns;
    }
    return between(around, phase).value;
}

static lope_curve_key in_seconds(lope_curve_key key, const float *stages)
{
    const int32_t stage = (int32_t)minf(key.time, JUMP_STAGES - 1);
    key.time = stages ? lerpf(stages[stage], stages[stage + 1], key.time - (float)stage) : key.time;
    return key;
}

lp_curve_value lp_curve_once(const lope_curve *curve, const float stages[JUMP_STAGES + 1],
                             float seconds)
{
    int32_t next = 0;
    while (next < curve->key_count && in_seconds(curve->keys[next], stages).time <= seconds)
        next++;
    lope_curve_key around[4];
    for (int32_t i = 0; i < 4; i++)
        around[i] =
            in_seconds(curve->keys[mini(maxi(next - 2 + i, 0), curve->key_count - 1)], stages);
    return between(around, seconds);
}
