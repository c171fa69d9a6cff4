/* Built clips: scalar curves that are streamed, dense or constant, and bindings that take them in
 * that order. */
#include <float.h>
#include <string.h>

#include "base/vector.h"
#include "io/scratch.h"
#include "io/unity/anim/clip.h"
#include "io/unity/anim/fields.h"

enum {
    WORDS_PER_KEY = 5,
    FIRST_HUMAN_ATTRIBUTE = 14, /* Those before it are root motion. */
    OLD_FIRST_ORDER = 10,       /* Unity 5 numbers rotation orders from here. */
};

/* From its time on, a streamed curve is ((a x + b) x + c) x + d. */
typedef struct cubic {
    float time, a, b, c, d;
} cubic;

typedef struct stream {
    cubic *cubics;
    int32_t count;
} stream;

typedef struct built_reader {
    lp_unity_clip *clip;
    lp_arena *arena;
    stream *streams;
    const float *samples, *constants;
    int64_t stream_count, dense_count, frame_count;
    int32_t constant_count;
    float dense_start, dense_rate;
} built_reader;

/* Counts each curve's keys, and stores them too once there is room. */
static void scan_frames(built_reader *reader, lp_unity_value data, const uint32_t *words,
                        int32_t count)
{
    for (int32_t at = 0; at < count;) {
        if (count - at < 2 || words[at + 1] > (uint32_t)(count - at - 2) / WORDS_PER_KEY) {
            LP_UNITY_FAULT(data, "the frame at word %d runs past the end", at);
            return;
        }
        cubic key;
        memcpy(&key.time, &words[at], sizeof key.time);
        const int32_t end = at + 2 + (int32_t)words[at + 1] * WORDS_PER_KEY;
        for (at += 2; at < end; at += WORDS_PER_KEY) {
            if (words[at] >= reader->stream_count) {
                LP_UNITY_FAULT(data, "word %d keys curve %u, but there are %lld", at, words[at],
                               (long long)reader->stream_count);
                return;
            }
            float terms[4];
            memcpy(terms, &words[at + 1], sizeof terms);
            stream *const curve = &reader->streams[words[at]];
            if (key.time == INFINITY)
                continue;
            if (curve->cubics)
                curve->cubics[curve->count] =
                    (cubic){key.time, terms[0], terms[1], terms[2], terms[3]};
            curve->count++;
        }
    }
}

static void read_streams(built_reader *reader, lp_unity_value streamed)
{
    const lp_unity_value data = lp_unity_get(streamed, "data");
    int32_t count;
    const uint32_t *const words = lp_unity_words(data, &count);
    const int64_t smooth = integer_at(streamed, "curveCount", 0),
                  discrete = integer_at(streamed, "discreteCurveCount", 0);
    if (smooth < 0 || discrete < 0 || smooth > count / WORDS_PER_KEY - discrete) {
        LP_UNITY_FAULT(streamed, "%d words cannot hold its curves", count);
        return;
    }
    reader->stream_count = smooth + discrete;
    reader->streams = LP_NEW(reader->arena, stream, reader->stream_count);
    cubic *next = LP_NEW(reader->arena, cubic, count / WORDS_PER_KEY);
    if (!reader->streams || !next)
        return;
    scan_frames(reader, data, words, count);
    for (int64_t i = 0; i < reader->stream_count; i++) {
        const int32_t keys = reader->streams[i].count;
        reader->streams[i] = (stream){next, 0};
        next += keys;
    }
    scan_frames(reader, data, words, count);
}

static void read_dense(built_reader *reader, lp_unity_value dense)
{
    int32_t count;
    reader->samples = lp_unity_floats(lp_unity_get(dense, "m_SampleArray"), &count);
    reader->dense_count = integer_at(dense, "m_CurveCount", 0);
    if (reader->dense_count == 0)
        return;
    reader->frame_count = lp_unity_integer(lp_unity_need(dense, "m_FrameCount"), 0);
    reader->dense_start = number_at(dense, "m_BeginTime", 0);
    reader->dense_rate = lp_unity_finite(lp_unity_need(dense, "m_SampleRate"), 0);
    if (reader->dense_count < 0 || reader->frame_count < 1 ||
        reader->frame_count > count / reader->dense_count)
        LP_UNITY_FAULT(dense, "%d samples are not %lld frames of %lld curves", count,
                       (long long)reader->frame_count, (long long)reader->dense_count);
    if (reader->dense_rate <= 0)
        LP_UNITY_FAULT(dense, "its sample rate is %g", (double)reader->dense_rate);
}

static lp_curve new_curve(const built_reader *reader, int64_t capacity)
{
    return (lp_curve){LP_NEW(reader->arena, lp_curve_key, capacity), 0, CURVE_CLAMP, CURVE_CLAMP};
}

/* Ends the curve with where a cubic is at `time`. Returns how far rounding may have moved that. */
static double add_cubic_end(lp_curve *curve, const cubic *piece, float time)
{
    const double x = (double)time - piece->time, a = piece->a, b = piece->b, c = piece->c;
    curve->keys[curve->count++] =
        (lp_curve_key){.time = time,
                       .value = (float)(((a * x + b) * x + c) * x + piece->d),
                       .in_slope = (float)((3 * a * x + 2 * b) * x + c)};
    return 1e-4 * (((fabs(a) * x + fabs(b)) * x + fabs(c)) * x + fabsf(piece->d));
}

static lp_curve streamed_curve(const built_reader *reader, const stream *source)
{
    lp_curve curve = new_curve(reader, 2 * (int64_t)source->count + 1);
    const cubic *before = NULL;
    for (int32_t i = 0; curve.keys && i < source->count; i++) {
        const cubic *const piece = &source->cubics[i];
        lp_curve_key key = {.time = piece->time, .value = piece->d, .out_slope = piece->c};
        /* The first frame, at the lowest float, says what holds until the first real key. */
        if (piece->time <= -FLT_MAX) {
            key.time = i + 1 < source->count ? piece[1].time : 0;
            curve.keys[curve.count++] = key;
            continue;
        }
        if (before && before->a == 0 && before->b == 0 && before->c == 0) {
            key.in_slope = before->d == piece->d ? 0 : INFINITY;
        } else if (before) {
            const double slack = add_cubic_end(&curve, before, piece->time);
            key.in_slope = curve.keys[curve.count - 1].in_slope;
            curve.count -= fabsf(curve.keys[curve.count - 1].value - piece->d) <= slack;
        }
        curve.keys[curve.count++] = key;
        before = piece;
    }
    if (before && before->time < reader->clip->stop)
        add_cubic_end(&curve, before, reader->clip->stop);
    return curve;
}

static lp_curve dense_curve(const built_reader *reader, int64_t index)
{
    lp_curve curve = new_curve(reader, reader->frame_count);
    for (; curve.keys && curve.count < reader->frame_count; curve.count++)
        curve.keys[curve.count] =
            (lp_curve_key){.time = reader->dense_start + (float)curve.count / reader->dense_rate,
                           .value = reader->samples[curve.count * reader->dense_count + index]};
    lp_curve_straighten(&curve);
    return curve;
}

static lp_curve numbered_curve(const built_reader *reader, int64_t index)
{
    if (index < reader->stream_count)
        return streamed_curve(reader, &reader->streams[index]);
    index -= reader->stream_count;
    if (index < reader->dense_count)
        return dense_curve(reader, index);
    lp_curve curve = new_curve(reader, 1);
    if (curve.keys)
        curve.keys[curve.count++].value = reader->constants[index - reader->dense_count];
    return curve;
}

static void name_other(lp_unity_clip *clip, int64_t class_id, uint32_t attribute)
{
    static const char *const usual[] = {"m_IsActive", "m_Enabled", "m_Weight",     "m_Intensity",
                                        "m_Alpha",    "m_Color.r", "m_Color.g",    "m_Color.b",
                                        "m_Color.a",  "m_Volume",  "field of view"};
    for (size_t i = 0; i < sizeof usual / sizeof *usual; i++) {
        if (lp_unity_hash(0, usual[i]) == attribute) {
            lp_name_list_add(&clip->others, "%s", usual[i]);
            return;
        }
    }
    if (class_id == UNITY_ANIMATOR && attribute < FIRST_HUMAN_ATTRIBUTE)
        lp_name_list_add(&clip->others, "the Animator's own root motion");
    else
        lp_name_list_add(&clip->others, "property hash %u of class %lld", attribute,
                         (long long)class_id);
}

/* False if it drives what glTF has no place for. */
static bool read_binding(lp_unity_clip *clip, lp_unity_value binding, lp_unity_track *track)
{
    static const lp_curve_kind kinds[] = {CURVES_POSITION, CURVES_QUATERNION, CURVES_SCALE,
                                          CURVES_EULER};
    const int64_t class_id = integer_at(binding, "typeID", integer_at(binding, "classID", 0));
    const uint32_t attribute = (uint32_t)lp_unity_integer(lp_unity_need(binding, "attribute"), 0);
    const int64_t custom = integer_at(binding, "customType", 0);
    *track = (lp_unity_track){.path.hash =
                                  (uint32_t)lp_unity_integer(lp_unity_need(binding, "path"), 0)};
    if (class_id == UNITY_TRANSFORM && attribute >= 1 && attribute <= 4) {
        track->kind = kinds[attribute - 1];
        if (track->kind == CURVES_EULER)
            track->euler_order =
                (int32_t)(custom - (custom >= OLD_FIRST_ORDER ? OLD_FIRST_ORDER : 0));
        return true;
    }
    if (class_id == UNITY_SKINNED_RENDERER && custom == CUSTOM_BLEND_SHAPE) {
        track->kind = CURVES_WEIGHTS;
        track->shape.hash = attribute;
        return true;
    }
    if (custom == CUSTOM_ANIMATOR && attribute >= FIRST_HUMAN_ATTRIBUTE)
        clip->muscle_count++;
    else
        name_other(clip, class_id, attribute);
    return false;
}

void lp_unity_read_built(lp_unity_clip *clip, lp_arena *arena)
{
    const lp_unity_value data = LP_UNITY_FIELD(clip->object, "m_MuscleClip.m_Clip.data");
    const lp_unity_value bindings =
        LP_UNITY_FIELD(clip->object, "m_ClipBindingConstant.genericBindings");
    if (!lp_unity_has(data))
        return;
    built_reader reader = {.clip = clip, .arena = arena};
    read_streams(&reader, lp_unity_get(data, "m_StreamedClip"));
    read_dense(&reader, lp_unity_get(data, "m_DenseClip"));
    reader.constants =
        lp_unity_floats(lp_unity_get(data, "m_ConstantClip.data"), &reader.constant_count);
    clip->tracks = LP_NEW(arena, lp_unity_track, lp_unity_count(bindings));
    int32_t pose_count;
    const float *const pose = lp_unity_floats(
        LP_UNITY_FIELD(clip->object, "m_MuscleClip.m_ValueArrayReferencePose"), &pose_count);
    int64_t next = 0;
    /* A fault above makes the count 0. */
    for (int32_t i = 0; clip->tracks && reader.streams && i < lp_unity_count(bindings); i++) {
        lp_unity_track *const track = &clip->tracks[clip->track_count];
        if (!read_binding(clip, lp_unity_item(bindings, i), track)) {
            next++;
            continue;
        }
        const int64_t total = reader.stream_count + reader.dense_count + reader.constant_count;
        if (next + curve_count_of(track->kind) > total) {
            LP_UNITY_FAULT(lp_unity_item(bindings, i), "the clip's %lld curves run out before it",
                           (long long)total);
            return;
        }
        track->reference = pose_count == total ? pose + next : NULL;
        for (int32_t c = 0; c < curve_count_of(track->kind); c++)
            track->curves[c] = numbered_curve(&reader, next++);
        clip->track_count++;
    }
}

bool lp_unity_reference_pose(const lp_unity_clip *clip, lp_arena *arena, lp_unity_clip *pose)
{
    if (clip->track_count == 0 || !clip->tracks->reference)
        return false;
    *pose =
        (lp_unity_clip){.name = lp_arena_format(arena, "%s (reference pose)", clip->name),
                        .tracks = LP_COPY(arena, lp_unity_track, clip->tracks, clip->track_count),
                        .track_count = clip->track_count};
    lp_curve_key *key = LP_NEW(arena, lp_curve_key, 4 * (int64_t)clip->track_count);
    if (!pose->tracks || !key)
        return false;
    for (lp_unity_track *track = pose->tracks; track < pose->tracks + pose->track_count; track++) {
        if (!all_finite(track->reference, (size_t)curve_count_of(track->kind)))
            return false;
        for (int32_t c = 0; c < curve_count_of(track->kind); c++, key++) {
            key->value = track->reference[c];
            track->curves[c] = (lp_curve){key, 1, CURVE_CLAMP, CURVE_CLAMP};
        }
    }
    return true;
}
