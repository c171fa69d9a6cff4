#include "io/unity/anim/fit.h"

#include <float.h>
#include <stdlib.h>

#include "base/quaternion.h"
#include "base/sort.h"

enum {
    MOST_KEYS = 1 << 20,
    PROBES = 5
};

#define TOLERANCE 1e-4     /* Radians; or units, and that share of a movement under one unit. */
#define JUMP_SECONDS 1e-5F /* glTF forbids two keys at one time, so a jump takes this long. */
#define UNIT_SLACK 5e-4    /* How far from unit length a rotation key may be copied. */
#define MOST_DEGREES 90.0  /* In one straight piece, lest whole turns pass between the probes. */
#define HALF_RADIANS_PER_DEGREE (3.14159265358979323846 / 360)

typedef struct fitter {
    const lp_curve_set *set;
    lp_arena *arena;
    lp_sampler out;
    int32_t capacity;
    float start;
    double tolerance;
    float *breaks; /* Every time at which some curve has a key, in order. */
    int32_t break_count;
    float *value, *slope, *other; /* Scratch, each of the sampler's width. */
    bool too_many;
} fitter;

static bool is_rotation(const lp_curve_set *set)
{
    return set->kind == CURVES_QUATERNION || set->kind == CURVES_EULER;
}

static quat euler_rotation(const lp_curve_set *set, double time, lp_side side)
{
    static const uint8_t axes[6][3] = {{0, 1, 2}, {0, 2, 1}, {1, 2, 0},
                                       {1, 0, 2}, {2, 0, 1}, {2, 1, 0}};
    quat rotation = quat_identity();
    for (int32_t i = 0; i < 3; i++) {
        const uint8_t axis = axes[set->euler_order][i];
        const double half =
            lp_curve_at(&set->curves[axis], time, side).value * HALF_RADIANS_PER_DEGREE;
        float turn[4] = {0, 0, 0, (float)cos(half)};
        turn[axis] = (float)sin(half);
        rotation = quat_mul(quat_load(turn), rotation);
    }
    return rotation;
}

static double ramp_weight(const lp_morph_ramp *ramp, double value)
{
    if (value <= ramp->full || ramp->last) {
        const double rise = (value - ramp->below) / (ramp->full - ramp->below);
        return ramp->first ? rise : fmax(rise, 0);
    }
    const double fall = (ramp->above - value) / (ramp->above - ramp->full);
    return ramp->next_to_last ? fall : fmax(fall, 0);
}

/* `slope` may be NULL, and means something only where the curves can be copied. */
static void sample(const lp_curve_set *set, double time, lp_side side, float *value, float *slope)
{
    if (set->kind == CURVES_EULER) {
        const quat rotation = euler_rotation(set, time, side);
        memcpy(value, &rotation, sizeof rotation);
        return;
    }
    for (int32_t i = 0; i < set->count; i++) {
        const lp_curve_point point = lp_curve_at(&set->curves[i], time, side);
        value[i] = (float)(set->ramps ? ramp_weight(&set->ramps[i], point.value) : point.value);
        if (slope)
            slope[i] = (float)(set->ramps ? point.slope / set->ramps[i].full : point.slope);
    }
    if (set->kind == CURVES_QUATERNION && !slope) {
        const quat rotation = quat_unit(quat_load(value));
        memcpy(value, &rotation, sizeof rotation);
    }
}

static void gather_breaks(fitter *fit, float stop, bool ends_only)
{
    int64_t most = 2;
    for (int32_t i = 0; i < fit->set->count && !ends_only; i++)
        most += fit->set->curves[i].count;
    float *const times = fit->breaks = LP_NEW(fit->arena, float, most);
    if (!times)
        return;
    size_t count = 0;
    times[count++] = fit->start;
    times[count++] = stop;
    for (int32_t i = 0; i < fit->set->count && !ends_only; i++)
        for (int32_t key = 0; key < fit->set->curves[i].count; key++)
            times[count++] = clampf(fit->set->curves[i].keys[key].time, fit->start, stop);
    sort_floats(times, count);
    for (size_t i = 0; i < count; i++)
        if (i == 0 || times[i] > times[fit->break_count - 1])
            times[fit->break_count++] = times[i];
}

static double tolerance_for(const lp_curve_set *set)
{
    if (is_rotation(set) || set->ramps)
        return TOLERANCE;
    double extent = 0, size = 0;
    for (int32_t i = 0; i < set->count; i++) {
        const lp_curve_key *const keys = set->curves[i].keys;
        for (int32_t key = 0; key < set->curves[i].count; key++) {
            extent = fmax(extent, fabsf(keys[key].value - keys[0].value));
            size = fmax(size, fabsf(keys[key].value));
        }
    }
    return fmax(TOLERANCE * fmin(1, fmax(extent, 1e-3)), 8 * FLT_EPSILON * size);
}

/* glTF wants rotation keys of unit length, and scaling one would bend the cubics beside it. */
static bool keys_are_unit(fitter *fit)
{
    for (int32_t i = 0; i < 2 * fit->break_count; i++) {
        sample(fit->set, fit->breaks[i / 2], (lp_side)(i % 2), fit->value, fit->slope);
        const quat key = quat_load(fit->value);
        if (fabs(sqrt((double)quat_dot(key, key)) - 1) > UNIT_SLACK)
            return false;
    }
    return true;
}

static bool has_in_betweens(const lp_curve_set *set)
{
    for (int32_t i = 0; set->ramps && i < set->count; i++)
        if (!set->ramps[i].first || !set->ramps[i].last)
            return true;
    return false;
}

static lope_interpolation choose_interpolation(fitter *fit, lp_curve_shape shape)
{
    if (shape == SHAPE_STEPS)
        return LOPE_STEP;
    const bool exact = shape == SHAPE_CUBICS && fit->break_count > 1 &&
                       fit->set->kind != CURVES_EULER && !has_in_betweens(fit->set) &&
                       (fit->set->kind != CURVES_QUATERNION || keys_are_unit(fit));
    return exact ? LOPE_CUBICSPLINE : LOPE_LINEAR;
}

static size_t floats_per_key(const lp_sampler *sampler)
{
    return (size_t)sampler->width * (sampler->interpolation == LOPE_CUBICSPLINE ? 3 : 1);
}

static bool going(const fitter *fit)
{
    return !fit->too_many && !fit->arena->failed;
}

static void grow(fitter *fit)
{
    lp_sampler *const out = &fit->out;
    const size_t per_key = floats_per_key(out), used = (size_t)out->key_count;
    const int32_t capacity = maxi(2 * fit->capacity, fit->break_count + 2);
    fit->too_many = out->key_count - fit->break_count >= MOST_KEYS;
    float *const times = LP_NEW(fit->arena, float, capacity);
    float *const values = LP_NEW(fit->arena, float, (int64_t)per_key *capacity);
    if (!times || !values)
        return;
    if (used > 0) {
        memcpy(times, out->times, used * sizeof *times);
        memcpy(values, out->values, used * per_key * sizeof *values);
    }
    out->times = times;
    out->values = values;
    fit->capacity = capacity;
}

/* Keys the curves as they are at `time`, on one side of it, though at `key_time`. */
static void add_key(fitter *fit, float key_time, float time, lp_side side)
{
    lp_sampler *const out = &fit->out;
    if (out->key_count == fit->capacity && going(fit))
        grow(fit);
    if (!going(fit) || !out->times)
        return;
    /* Counting from the start can round two times into one. */
    if (out->key_count > 0 && key_time - fit->start <= out->times[out->key_count - 1])
        out->key_count--;
    float *const key = out->values + (size_t)out->key_count * floats_per_key(out);
    out->times[out->key_count++] = key_time - fit->start;
    if (out->interpolation == LOPE_CUBICSPLINE)
        sample(fit->set, time, side, key + out->width, key + 2 * (ptrdiff_t)out->width);
    else
        sample(fit->set, time, side, key, NULL);
}

/* The slope with which the last key is reached, and, before a jump, left. */
static void set_arrival(fitter *fit, float time, bool jumps)
{
    const lp_sampler *const out = &fit->out;
    if (out->interpolation != LOPE_CUBICSPLINE || !going(fit))
        return;
    float *const key = out->values + (size_t)(out->key_count - 1) * floats_per_key(out);
    sample(fit->set, time, SIDE_BEFORE, fit->value, key);
    if (jumps)
        memset(key + 2 * (ptrdiff_t)out->width, 0, (size_t)out->width * sizeof *key);
}

static double difference(const fitter *fit, const float *a, const float *b)
{
    double most = 0;
    if (is_rotation(fit->set)) {
        const quat gap =
            quat_add(quat_near(quat_load(a), quat_load(b)), quat_scale(quat_load(b), -1));
        return 2 * sqrt((double)quat_dot(gap, gap));
    }
    for (int32_t i = 0; i < fit->out.width; i++)
        most = fmax(most, fabsf(a[i] - b[i]));
    return most;
}

static bool turns_far(const lp_curve_set *set, double from, double to)
{
    for (int32_t i = 0; set->kind == CURVES_EULER && i < 3; i++)
        if (fabs(lp_curve_at(&set->curves[i], to, SIDE_BEFORE).value -
                 lp_curve_at(&set->curves[i], from, SIDE_AFTER).value) > MOST_DEGREES)
            return true;
    return false;
}

/* Whether a straight piece from the last key, which is at `from`, follows the curves. */
static bool is_straight(fitter *fit, float from, float to)
{
    const int32_t width = fit->out.width;
    const float *const first = fit->out.values + (ptrdiff_t)(fit->out.key_count - 1) * width;
    float *const last = fit->slope, *const between = fit->other;
    sample(fit->set, to, SIDE_BEFORE, last, NULL);
    for (int32_t probe = 1; probe <= PROBES + 1; probe++) {
        const float share = (float)probe / (PROBES + 1);
        const double time = from + ((double)to - from) * share;
        if (turns_far(fit->set, from, time))
            return false;
        sample(fit->set, time, SIDE_BEFORE, fit->value, NULL);
        for (int32_t i = 0; i < width; i++)
            between[i] = lerpf(first[i], last[i], share);
        if (is_rotation(fit->set)) {
            const quat turned = quat_slerp(quat_load(first), quat_load(last), share);
            memcpy(between, &turned, sizeof turned);
        }
        /* The margin is for the worst point, which may lie between two probes. */
        if (difference(fit, fit->value, between) > 0.7 * fit->tolerance)
            return false;
    }
    return true;
}

static float jump_length(float time)
{
    return maxf(JUMP_SECONDS, 4 * FLT_EPSILON * fabsf(time));
}

/* Adds the keys that are needed strictly between two times. */
static void subdivide(fitter *fit, float from, float to)
{
    if (!going(fit) || to - from < 4 * jump_length(to) || is_straight(fit, from, to))
        return;
    const float middle = from + (to - from) / 2;
    subdivide(fit, from, middle);
    add_key(fit, middle, middle, SIDE_AFTER);
    subdivide(fit, middle, to);
}

static bool jumps_at(fitter *fit, float time)
{
    sample(fit->set, time, SIDE_BEFORE, fit->value, NULL);
    sample(fit->set, time, SIDE_AFTER, fit->other, NULL);
    return memcmp(fit->value, fit->other, (size_t)fit->out.width * sizeof(float)) != 0 &&
           difference(fit, fit->value, fit->other) > 1e-2 * fit->tolerance;
}

static void add_piece(fitter *fit, float from, float to)
{
    if (fit->out.interpolation == LOPE_LINEAR)
        subdivide(fit, from, to);
    const float early = to - jump_length(to);
    const bool jumps = fit->out.interpolation != LOPE_STEP && early > from && jumps_at(fit, to);
    if (jumps) {
        add_key(fit, early, early, SIDE_BEFORE);
        set_arrival(fit, early, true);
    }
    add_key(fit, to, to, SIDE_AFTER);
    if (!jumps)
        set_arrival(fit, to, false);
}

lope_status lp_curves_fit(const lp_curve_set *set, float start, float stop, lp_arena *arena,
                          lp_sampler *sampler, lope_error *error)
{
    const int32_t width = is_rotation(set) ? 4 : set->count;
    fitter fit = {.set = set,
                  .arena = arena,
                  .out.width = width,
                  .start = start,
                  .tolerance = tolerance_for(set),
                  .value = LP_NEW(arena, float, width),
                  .slope = LP_NEW(arena, float, width),
                  .other = LP_NEW(arena, float, width)};
    lp_curve_shape shape = SHAPE_CONSTANT;
    for (int32_t i = 0; i < set->count; i++)
        shape = (lp_curve_shape)maxi((int32_t)shape, (int32_t)lp_curve_shape_of(&set->curves[i]));
    gather_breaks(&fit, stop, shape == SHAPE_CONSTANT);
    if (arena->failed)
        return LP_NO_MEMORY(error);
    fit.out.interpolation = choose_interpolation(&fit, shape);
    add_key(&fit, start, start, SIDE_AFTER);
    for (int32_t i = 1; i < fit.break_count && going(&fit); i++)
        add_piece(&fit, fit.breaks[i - 1], fit.breaks[i]);
    if (fit.too_many)
        return LP_BAD_DATA(error, "it moves so wildly that %d keys cannot follow it", MOST_KEYS);
    if (arena->failed)
        return LP_NO_MEMORY(error);
    if (!all_finite(fit.out.values, (size_t)fit.out.key_count * floats_per_key(&fit.out)))
        return LP_BAD_DATA(error, "its values or slopes overflow");
    *sampler = fit.out;
    return LOPE_OK;
}
