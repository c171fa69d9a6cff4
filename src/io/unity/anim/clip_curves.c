/* Clips stored as lists of keys: all that the editor saves, and legacy ones in a build. */
#include <string.h>

#include "base/vector.h"
#include "io/unity/anim/clip.h"
#include "io/unity/anim/fields.h"

typedef struct curve_reader {
    lp_unity_clip *clip;
    lp_arena *arena;
} curve_reader;

static lp_unity_label label_of(const char *text)
{
    return (lp_unity_label){text, lp_unity_hash(0, text)};
}

static lp_curve_end end_of(lp_unity_value value)
{
    const int64_t mode = lp_unity_integer(value, CURVE_CLAMP);
    return mode == CURVE_PING_PONG || mode == CURVE_REPEAT ? (lp_curve_end)mode : CURVE_CLAMP;
}

/* NULL if memory ran out. `curve` gives what happens beyond its ends. */
static lp_unity_track *add_track(const curve_reader *reader, lp_curve_kind kind,
                                 lp_unity_value path, lp_unity_value curve, int32_t key_count)
{
    const int32_t width = curve_count_of(kind);
    lp_curve_key *const keys = LP_NEW(reader->arena, lp_curve_key, (int64_t)key_count * width);
    if (!keys)
        return NULL;
    lp_unity_track *const track = &reader->clip->tracks[reader->clip->track_count++];
    *track = (lp_unity_track){.kind = kind, .path = label_of(lp_unity_text(path, ""))};
    for (int32_t i = 0; i < width; i++)
        track->curves[i] = (lp_curve){keys + (ptrdiff_t)i * key_count, key_count,
                                      end_of(lp_unity_get(curve, "m_PreInfinity")),
                                      end_of(lp_unity_get(curve, "m_PostInfinity"))};
    return track;
}

static void read_key(lp_unity_value key, lp_unity_track *track, int32_t index)
{
    const int32_t width = curve_count_of(track->kind);
    const float time = lp_unity_finite(lp_unity_need(key, "time"), 0);
    const uint8_t weighted = (uint8_t)(integer_at(key, "weightedMode", 0) & 3);
    float value[4] = {0}, in[4] = {0}, out[4] = {0}, in_weight[4] = {0}, out_weight[4] = {0};
    lp_unity_vector(lp_unity_need(key, "value"), value, width);
    lp_unity_vector(lp_unity_need(key, "inSlope"), in, width);
    lp_unity_vector(lp_unity_need(key, "outSlope"), out, width);
    if (weighted & WEIGHTED_IN)
        lp_unity_vector(lp_unity_need(key, "inWeight"), in_weight, width);
    if (weighted & WEIGHTED_OUT)
        lp_unity_vector(lp_unity_need(key, "outWeight"), out_weight, width);
    for (int32_t i = 0; i < width; i++)
        track->curves[i].keys[index] =
            (lp_curve_key){time, value[i], in[i], out[i], in_weight[i], out_weight[i], weighted};
}

/* Whatever it drives, a curve lengthens a legacy clip. */
static int32_t count_keys(const curve_reader *reader, lp_unity_value keys)
{
    const int32_t count = lp_unity_count(keys);
    if (count > 0)
        reader->clip->stop =
            maxf(reader->clip->stop,
                 lp_unity_finite(lp_unity_need(lp_unity_item(keys, count - 1), "time"), 0));
    return count;
}

/* NULL if it has no keys. */
static lp_unity_track *read_track(const curve_reader *reader, lp_unity_value entry,
                                  lp_curve_kind kind)
{
    const lp_unity_value curve = lp_unity_need(entry, "curve");
    const lp_unity_value keys = lp_unity_need(curve, "m_Curve");
    const int32_t count = count_keys(reader, keys);
    lp_unity_track *const track =
        count > 0 ? add_track(reader, kind, lp_unity_need(entry, "path"), curve, count) : NULL;
    for (int32_t i = 0; track && i < count; i++)
        read_key(lp_unity_item(keys, i), track, i);
    if (track && kind == CURVES_EULER)
        track->euler_order = (int32_t)integer_at(curve, "m_RotationOrder", 4);
    return track;
}

static void unpack_rotation(uint32_t word, float rotation[4])
{
    const uint32_t omitted = word & 3;
    const bool negative = (word & 4) != 0;
    float square = 0;
    word >>= 3;
    for (uint32_t i = 0; i < 4; i++) {
        if (i == omitted)
            continue;
        const uint32_t bits = i == (omitted + 1) % 4 ? 9 : 10, most = (1U << bits) - 1;
        rotation[i] = 2 * (float)(word & most) / (float)most - 1;
        square += squared(rotation[i]);
        word >>= bits;
    }
    rotation[omitted] = sqrtf(maxf(0, 1 - square)) * (negative ? -1.0F : 1.0F);
}

static void read_compressed(const curve_reader *reader, lp_unity_value entry)
{
    int32_t count, value_count, slope_count;
    const uint32_t *const gaps = lp_unity_packed_words(lp_unity_need(entry, "m_Times"), &count);
    const uint32_t *const values =
        lp_unity_packed_words(lp_unity_need(entry, "m_Values"), &value_count);
    const float *const slopes =
        lp_unity_packed_floats(lp_unity_need(entry, "m_Slopes"), &slope_count);
    const int64_t side = 4 * (int64_t)count;
    if (value_count != count || (slope_count != side && slope_count != 2 * side)) {
        LP_UNITY_FAULT(entry, "it has %d times, but %d rotations and %d slopes", count, value_count,
                       slope_count);
        return;
    }
    lp_unity_track *const track =
        count > 0
            ? add_track(reader, CURVES_QUATERNION, lp_unity_need(entry, "m_Path"), entry, count)
            : NULL;
    double hundredths = 0;
    for (int32_t key = 0; track && key < count; key++) {
        float rotation[4];
        unpack_rotation(values[key], rotation);
        hundredths += gaps[key];
        const float *const in = slopes + 4 * (ptrdiff_t)key, *const out = in + (slope_count - side);
        for (int32_t i = 0; i < 4; i++)
            track->curves[i].keys[key] = (lp_curve_key){.time = (float)(hundredths / 100),
                                                        .value = rotation[i],
                                                        .in_slope = in[i],
                                                        .out_slope = out[i]};
    }
    reader->clip->stop = maxf(reader->clip->stop, (float)(hundredths / 100));
}

/* An Animator's other curves are root motion, and parameters that a clip drives. */
static bool is_muscle(const char *attribute)
{
    static const char *const signs[] = {
        " Front-Back", " Left-Right", " Down-Up", " Up-Down", " In-Out", " Stretch", "Jaw Close",
        ".Spread",     "FootT.",      "FootQ.",   "HandT.",   "HandQ.",  "TDOF."};
    for (size_t i = 0; i < sizeof signs / sizeof *signs; i++)
        if (strstr(attribute, signs[i]))
            return true;
    return false;
}

static void read_float(const curve_reader *reader, lp_unity_value entry)
{
    const char *const attribute = lp_unity_text(lp_unity_need(entry, "attribute"), "");
    const int64_t class_id = integer_at(entry, "classID", 0);
    if (count_keys(reader, lp_unity_get(entry, "curve.m_Curve")) == 0)
        return;
    if (class_id == UNITY_SKINNED_RENDERER &&
        strncmp(attribute, SHAPE_PREFIX, strlen(SHAPE_PREFIX)) == 0) {
        lp_unity_track *const track = read_track(reader, entry, CURVES_WEIGHTS);
        if (track)
            track->shape = label_of(attribute + strlen(SHAPE_PREFIX));
    } else if (class_id == UNITY_ANIMATOR && is_muscle(attribute)) {
        reader->clip->muscle_count++;
    } else {
        lp_name_list_add(&reader->clip->others, "%s", attribute);
    }
}

void lp_unity_read_curves(lp_unity_clip *clip, lp_arena *arena)
{
    /* Quaternions come before Euler angles, over which they win. */
    static const struct {
        const char *field;
        lp_curve_kind kind;
    } lists[] = {{"m_PositionCurves", CURVES_POSITION},
                 {"m_RotationCurves", CURVES_QUATERNION},
                 {"m_CompressedRotationCurves", CURVES_QUATERNION},
                 {"m_EulerCurves", CURVES_EULER},
                 {"m_ScaleCurves", CURVES_SCALE},
                 {"m_FloatCurves", CURVES_WEIGHTS}};
    enum {
        COMPRESSED_LIST = 2,
        LIST_COUNT = sizeof lists / sizeof *lists
    };
    const curve_reader reader = {clip, arena};
    int64_t most = 0;
    for (size_t i = 0; i < LIST_COUNT; i++)
        most += lp_unity_count(LP_UNITY_FIELD(clip->object, lists[i].field));
    clip->tracks = LP_NEW(arena, lp_unity_track, most);
    for (size_t i = 0; clip->tracks && i < LIST_COUNT; i++) {
        const lp_unity_value list = LP_UNITY_FIELD(clip->object, lists[i].field);
        for (int32_t item = 0; item < lp_unity_count(list); item++) {
            if (i == COMPRESSED_LIST)
                read_compressed(&reader, lp_unity_item(list, item));
            else if (lists[i].kind == CURVES_WEIGHTS)
                read_float(&reader, lp_unity_item(list, item));
            else
                read_track(&reader, lp_unity_item(list, item), lists[i].kind);
        }
    }
    const lp_unity_value swaps = LP_UNITY_FIELD(clip->object, "m_PPtrCurves");
    for (int32_t i = 0; i < lp_unity_count(swaps); i++) {
        const lp_unity_value entry = lp_unity_item(swaps, i);
        count_keys(&reader, lp_unity_get(entry, "curve"));
        lp_name_list_add(&clip->others, "%s", text_at(entry, "attribute"));
    }
}
