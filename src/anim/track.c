#include "anim/track.h"

#include "anim/joints.h"
#include "base/error.h"

static int64_t float_count(const lope_track *track)
{
    return (int64_t)track->key_count * track_values_per_key(track) * track_width(track->path);
}

static const float *key_value(const lope_track *track, int32_t key)
{
    const ptrdiff_t index = track->interpolation == LOPE_CUBICSPLINE ? 3 * (ptrdiff_t)key + 1 : key;
    return track->values + index * track_width(track->path);
}

lope_status lp_track_check(const lope_track *track, const lope_skeleton *skeleton,
                           lope_error *error)
{
    if ((uint32_t)track->path > LOPE_PATH_MORPH ||
        (uint32_t)track->interpolation > LOPE_CUBICSPLINE)
        return LP_BAD_ARGUMENT(error, "its path or interpolation is unknown");
    const bool morph = track->path == LOPE_PATH_MORPH;
    if (track->target < 0 ||
        track->target >= (morph ? skeleton->morph_count : skeleton->joint_count))
        return LP_BAD_DATA(error, "%s %d does not exist", morph ? "morph" : "joint", track->target);
    if (track->key_count < 1 || !track->times || !track->values)
        return LP_BAD_DATA(error, "it has no keys");
    for (int32_t key = 0; key < track->key_count; key++) {
        const float time = track->times[key];
        if (!isfinite(time) || time < (key ? track->times[key - 1] : 0))
            return LP_BAD_DATA(
                error, "key %d is at %g s; times must start at 0 or later and never decrease", key,
                (double)time);
    }
    if (!all_finite(track->values, (size_t)float_count(track)))
        return LP_BAD_DATA(error, "a value is not finite");
    for (int32_t key = 0; track->path == LOPE_PATH_ROTATION && key < track->key_count; key++) {
        const quat rotation = quat_load(key_value(track, key));
        if (!isnormal(quat_dot(rotation, rotation)))
            return LP_BAD_DATA(error, "the rotation at key %d has no usable length", key);
    }
    return LOPE_OK;
}

lope_track lp_track_copy(lp_arena *arena, const lope_track *track)
{
    lope_track copy = *track;
    copy.times = LP_COPY(arena, float, track->times, track->key_count);
    copy.values = LP_COPY(arena, float, track->values, float_count(track));
    return copy;
}

bool lp_track_is_constant(const lope_track *track)
{
    const int32_t width = track_width(track->path);
    const float *const first = key_value(track, 0);
    for (int32_t key = 0; key < track->key_count; key++) {
        const float *const value = key_value(track, key);
        for (int32_t i = 0; i < width; i++) {
            const bool sloped = track->interpolation == LOPE_CUBICSPLINE &&
                                (value[i - width] != 0 || value[i + width] != 0);
            if (value[i] != first[i] || sloped)
                return false;
        }
    }
    return true;
}

/* The last key at or before `seconds`, or the first. */
static int32_t find_key(const lope_track *track, float seconds)
{
    int32_t low = 0;
    for (int32_t span = track->key_count; span > 1; span -= span / 2)
        low += track->times[low + span / 2] <= seconds ? span / 2 : 0;
    return low;
}

static void hermite(const float *a, const float *b, int32_t width, float span, float u,
                    float value[4])
{
    const float rise = u * u * (3 - 2 * u), leave = span * u * (1 - u) * (1 - u),
                arrive = span * u * u * (u - 1);
    for (int32_t i = 0; i < width; i++)
        value[i] = lerpf(a[i], b[i], rise) + leave * a[i + width] + arrive * b[i - width];
}

void lp_track_evaluate(const lope_track *track, float seconds, float value[4])
{
    const int32_t key = find_key(track, seconds), width = track_width(track->path);
    const float *const a = key_value(track, key);
    memset(value, 0, 4 * sizeof *value);
    if (key + 1 == track->key_count || seconds <= track->times[key] ||
        track->interpolation == LOPE_STEP) {
        memcpy(value, a, (size_t)width * sizeof *value);
    } else {
        const float *const b = key_value(track, key + 1);
        const float span = track->times[key + 1] - track->times[key],
                    u = (seconds - track->times[key]) / span;
        if (track->interpolation == LOPE_CUBICSPLINE) {
            hermite(a, b, width, span, u, value);
        } else if (track->path == LOPE_PATH_ROTATION) {
            const quat rotation = quat_slerp(quat_unit(quat_load(a)), quat_unit(quat_load(b)), u);
            memcpy(value, &rotation, sizeof rotation);
            return;
        } else {
            for (int32_t i = 0; i < width; i++)
                value[i] = lerpf(a[i], b[i], u);
        }
    }
    if (track->path == LOPE_PATH_ROTATION) {
        const quat rotation = quat_unit(quat_load(value));
        memcpy(value, &rotation, sizeof rotation);
    }
}

void lp_track_apply(const lope_track *track, float seconds, lp_pose_block *blocks, float *morphs)
{
    float value[4];
    lp_track_evaluate(track, seconds, value);
    if (track->path == LOPE_PATH_MORPH)
        morphs[track->target] = value[0];
    else if (track->path == LOPE_PATH_ROTATION)
        block_set_rotation(blocks, track->target, quat_load(value));
    else
        block_set_vec3(blocks, track->target, track_row(track->path), v3_load(value));
}
