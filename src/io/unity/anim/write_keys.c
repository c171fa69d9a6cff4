#include "io/unity/anim/write_keys.h"

#include "anim/track.h"
#include "base/quaternion.h"
#include "io/unity/anim/clip.h"

/* Of the arc between unit quaternions. A cubic then follows a slerp within 2e-5 radians. */
#define LONGEST_ARC 0.25F

static quat key_rotation(const lope_track *track, int32_t key)
{
    return quat_unit(quat_load(track->values + 4 * (ptrdiff_t)key));
}

static int32_t pieces_between(quat a, quat b)
{
    return 1 + (int32_t)(acosf(minf(1, fabsf(quat_dot(a, b)))) / LONGEST_ARC);
}

/* Unity neither slerps nor takes the shorter way, so keys get one sign and the slopes of a slerp.
 */
static void add_turn(lp_keyframes *out, float time, quat rotation)
{
    lp_keyframe *const key = &out->keys[out->count++];
    const quat from = out->count > 1 ? quat_load(key[-1].value) : rotation;
    const quat to = quat_near(rotation, from);
    key->time = time;
    memcpy(key->value, &to, sizeof to);
    if (out->count == 1 || time <= key[-1].time)
        return;
    const quat chord = quat_add(to, quat_scale(from, -1));
    const double arc = 2 * asin(sqrt((double)quat_dot(chord, chord)) / 2);
    const double rate = (arc > 0 ? arc / sin(arc) : 1) / ((double)time - key[-1].time);
    for (int32_t i = 0; i < 4; i++) {
        key[-1].out[i] = (float)(rate * (key->value[i] - cos(arc) * key[-1].value[i]));
        key->in[i] = (float)(rate * (cos(arc) * key->value[i] - key[-1].value[i]));
    }
}

static lp_keyframes slerp_keys(const lope_track *track, lp_arena *arena)
{
    int64_t count = 1;
    for (int32_t i = 1; i < track->key_count; i++)
        count += pieces_between(key_rotation(track, i - 1), key_rotation(track, i));
    lp_keyframes out = {LP_NEW(arena, lp_keyframe, count), 0, 4};
    if (!out.keys)
        return out;
    add_turn(&out, track->times[0], key_rotation(track, 0));
    for (int32_t i = 1; i < track->key_count; i++) {
        const quat from = key_rotation(track, i - 1), to = key_rotation(track, i);
        const int32_t pieces = pieces_between(from, to);
        for (int32_t piece = 1; piece < pieces; piece++) {
            const float share = (float)piece / (float)pieces;
            add_turn(&out, lerpf(track->times[i - 1], track->times[i], share),
                     quat_slerp(from, to, share));
        }
        add_turn(&out, track->times[i], to);
    }
    return out;
}

static lp_keyframes copied_keys(const lope_track *track, lp_arena *arena)
{
    const int32_t width = track_width(track->path);
    lp_keyframes out = {LP_NEW(arena, lp_keyframe, track->key_count), 0, width};
    for (; out.keys && out.count < track->key_count; out.count++) {
        lp_keyframe *const key = &out.keys[out.count];
        const float *const values =
            track->values + (ptrdiff_t)out.count * width * track_values_per_key(track);
        key->time = track->times[out.count];
        for (int32_t i = 0; i < width; i++) {
            const bool cubic = track->interpolation == LOPE_CUBICSPLINE;
            key->value[i] = values[cubic ? width + i : i];
            if (cubic) {
                key->in[i] = values[i];
                key->out[i] = values[2 * width + i];
            } else if (out.count > 0 && key->time > key[-1].time) {
                key->in[i] = key[-1].out[i] =
                    (key->value[i] - key[-1].value[i]) / (key->time - key[-1].time);
            }
        }
    }
    return out;
}

lp_keyframes lp_keys_of_track(const lope_track *track, lope_mirror mirror, lp_arena *arena)
{
    const lp_keyframes out =
        track->path == LOPE_PATH_ROTATION && track->interpolation == LOPE_LINEAR
            ? slerp_keys(track, arena)
            : copied_keys(track, arena);
    for (lp_keyframe *key = out.keys; key && key < out.keys + out.count; key++) {
        lp_mirror_value(mirror, track->path, key->value);
        lp_mirror_value(mirror, track->path, key->in);
        lp_mirror_value(mirror, track->path, key->out);
        for (int32_t i = 0; track->interpolation == LOPE_STEP && i < out.width; i++)
            key->in[i] = key->out[i] = INFINITY;
    }
    return out;
}

static void write_numbers(lp_yaml *yaml, const char *key, const float *values, int32_t width)
{
    if (width == 1)
        lp_yaml_float(yaml, key, values[0]);
    else
        lp_yaml_vector(yaml, key, width == 3 ? "xyz" : "xyzw", values);
}

void lp_keys_write(lp_yaml *yaml, lp_keyframes keys)
{
    static const float thirds[4] = {1.0F / 3, 1.0F / 3, 1.0F / 3, 1.0F / 3};
    lp_yaml_map(yaml, "curve");
    lp_yaml_integer(yaml, "serializedVersion", 2);
    lp_yaml_list(yaml, "m_Curve");
    for (int32_t i = 0; i < keys.count; i++) {
        lp_yaml_map(yaml, NULL);
        lp_yaml_integer(yaml, "serializedVersion", 3);
        lp_yaml_float(yaml, "time", keys.keys[i].time);
        write_numbers(yaml, "value", keys.keys[i].value, keys.width);
        yaml->slopes = true;
        write_numbers(yaml, "inSlope", keys.keys[i].in, keys.width);
        write_numbers(yaml, "outSlope", keys.keys[i].out, keys.width);
        yaml->slopes = false;
        lp_yaml_lines(yaml, "tangentMode: 0\nweightedMode: 0\n");
        write_numbers(yaml, "inWeight", thirds, keys.width);
        write_numbers(yaml, "outWeight", thirds, keys.width);
        lp_yaml_end(yaml);
    }
    lp_yaml_end(yaml);
    lp_yaml_lines(yaml, "m_PreInfinity: 2\nm_PostInfinity: 2\nm_RotationOrder: 4\n");
    lp_yaml_end(yaml);
}
