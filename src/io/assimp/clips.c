/* Animations. Each channel is sampled at its own keys and at the ends of its clip. */
#include <stdlib.h>
#include <string.h>

#include "anim/track.h"
#include "io/assimp/scene.h"
#include "io/files.h"

#define USUAL_RATE 30.0
#define LONGEST_CLIP 1e6 /* Seconds. */

/* Some of assimp's animations that play together. */
typedef struct take {
    const lp_ai_scene *scene;
    lp_arena arena;
    struct aiAnimation *const *parts;
    unsigned part_count;
    const lp_collada_clip *listed; /* Or NULL. */
    double ticks;                  /* A second. */
    double start, end;             /* In ticks. */
    double rate;                   /* Frames a second. */
    lp_fbx_span span;
    lope_track *tracks;
    lp_new_weights *weights;
    int32_t track_count, weights_count;
    bool sparse; /* Some rotation has keys more than a frame apart. */
} take;

typedef struct timeline {
    float *times;
    int32_t count, capacity;
} timeline;

static float seconds_of(const take *t, double tick)
{
    return (float)((tick - t->start) / t->ticks);
}

static void add_time(take *t, timeline *line, float time)
{
    float *const times =
        lp_arena_grow(&t->arena, line->times, line->count, &line->capacity, sizeof *times);
    if (times) {
        line->times = times;
        times[line->count++] = time;
    }
}

static int compare_floats(const void *a, const void *b)
{
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

/* In order, from the start of the clip to its end. `dense` adds frames between keys, for what does
 * not run straight from one to the next. */
static timeline settle(take *t, timeline keys, bool dense)
{
    const float end = seconds_of(t, t->end), close = 1e-5f;
    timeline line = {NULL, 0, 0};
    add_time(t, &line, 0);
    add_time(t, &keys, end);
    if (t->arena.failed)
        return (timeline){NULL, 0, 0};
    qsort(keys.times, (size_t)keys.count, sizeof *keys.times, compare_floats);
    for (int32_t i = 0; i < keys.count && keys.times[i] <= end; i++) {
        const float last = line.times[line.count - 1], gap = keys.times[i] - last;
        if (gap < close || (keys.times[i] < end && end - keys.times[i] < close))
            continue;
        const int32_t steps = dense ? (int32_t)fmin(round(gap * t->rate), 1000) : 1;
        for (int32_t k = 1; k < steps; k++)
            add_time(t, &line, last + gap * (float)k / (float)steps);
        add_time(t, &line, keys.times[i]);
    }
    return line;
}

/* Room for `count` keys, as a track that add_key fills. */
static lope_track begin_curve(take *t, lope_path path, int64_t count)
{
    return (lope_track){LP_NEW(&t->arena, float, count),
                        LP_NEW(&t->arena, float, count *track_width(path)),
                        0,
                        0,
                        path,
                        LOPE_LINEAR};
}

static lope_status add_key(take *t, lope_track *curve, timeline *line, double tick,
                           const float *value)
{
    const size_t width = (size_t)track_width(curve->path);
    if (t->arena.failed)
        return LP_NO_MEMORY(t->scene->error);
    const float time = fabs(tick / t->ticks) < 10 * LONGEST_CLIP ? seconds_of(t, tick) : NAN;
    if (!isfinite(time) || !all_finite(value, width))
        return LP_BAD_DATA(t->scene->error, "a key is out of range");
    if (curve->key_count > 0 && time < curve->times[curve->key_count - 1])
        return LP_BAD_DATA(t->scene->error, "its keys go back in time at %g s", (double)time);
    ((float *)curve->times)[curve->key_count] = time;
    memcpy((float *)curve->values + width * (size_t)curve->key_count++, value,
           width * sizeof *value);
    add_time(t, line, time);
    return LOPE_OK;
}

static lope_status read_vectors(take *t, const struct aiVectorKey *keys, unsigned count,
                                lope_track *curve, timeline *line)
{
    *curve = begin_curve(t, curve->path, count);
    for (unsigned i = 0; i < count; i++) {
        const struct aiVector3D v = keys[i].mValue;
        LP_TRY(add_key(t, curve, line, keys[i].mTime, (float[]){v.x, v.y, v.z}));
    }
    return LOPE_OK;
}

static quat quat_of(const struct aiQuatKey *key)
{
    return (quat){key->mValue.x, key->mValue.y, key->mValue.z, key->mValue.w};
}

static float angle_between(const struct aiQuatKey *a, const struct aiQuatKey *b)
{
    return quat_angle(quat_mul(quat_inverse(quat_of(a)), quat_of(b)));
}

/* Where an Euler angle wraps from one frame to the next, assimp adds keys that go the long way
 * round. Gives the key after `last`, passing over those. */
static unsigned next_turn(const take *t, const struct aiQuatKey *keys, unsigned count,
                          unsigned last)
{
    const double frame = t->ticks / t->rate;
    unsigned next = last + 1;
    while (next + 1 < count && next < last + 8 &&
           keys[next].mTime - keys[last].mTime < 0.999 * frame)
        next++;
    if (next >= count || keys[next].mTime - keys[last].mTime > 1.001 * frame)
        return last + 1;
    for (unsigned i = last + 1; i < next; i++)
        if (angle_between(&keys[last], &keys[i]) + angle_between(&keys[i], &keys[next]) >
            angle_between(&keys[last], &keys[next]) + 1)
            return next;
    return last + 1;
}

static lope_status read_turns(take *t, const struct aiQuatKey *keys, unsigned count,
                              lope_track *curve, timeline *line)
{
    *curve = begin_curve(t, LOPE_PATH_ROTATION, count);
    for (unsigned i = 0; i < count; i = next_turn(t, keys, count, i)) {
        const quat given = quat_of(&keys[i]);
        const quat q = isfinite(quat_dot(given, given)) ? quat_unit(given) : given;
        LP_TRY(add_key(t, curve, line, keys[i].mTime, (float[]){q.x, q.y, q.z, q.w}));
        t->sparse |= i > 0 && keys[i].mTime - keys[i - 1].mTime > 2.5 * t->ticks / t->rate &&
                     angle_between(&keys[i - 1], &keys[i]) > 0.1f;
    }
    return LOPE_OK;
}

static lope_transform sample(const lope_track curves[3], float time)
{
    float v[3][4];
    for (int32_t i = 0; i < 3; i++)
        lp_track_evaluate(&curves[i], time, v[i]);
    return (lope_transform){v3_load(v[0]), quat_load(v[1]), v3_load(v[2])};
}

/* A track that stands still keeps only its ends, which give the clip its length. */
static void add_track(take *t, lope_track track)
{
    const int32_t width = track_width(track.path);
    float reach = 1, most = 0;
    for (int64_t i = 0; i < (int64_t)track.key_count * width; i++) {
        reach = maxf(reach, fabsf(track.values[i]));
        most = maxf(most, fabsf(track.values[i] - track.values[i % width]));
    }
    const float ends[2] = {0, track.times[track.key_count - 1]};
    if (most <= 1e-6f * reach && track.key_count > 2) {
        track.times = LP_COPY(&t->arena, float, ends, 2);
        track.key_count = 2;
    }
    for (int32_t i = maxi(t->track_count - 12, 0); track.times && i < t->track_count; i++)
        if (track_same_times(&t->tracks[i], &track))
            track.times = t->tracks[i].times;
    if (track.times)
        t->tracks[t->track_count++] = track;
}

static void add_poses(take *t, int32_t node, const lope_transform *poses, timeline line)
{
    static const lope_path paths[] = {LOPE_PATH_TRANSLATION, LOPE_PATH_ROTATION, LOPE_PATH_SCALE};
    vec3 *const places = LP_NEW(&t->arena, vec3, line.count);
    quat *const turns = LP_NEW(&t->arena, quat, line.count);
    vec3 *const scales = LP_NEW(&t->arena, vec3, line.count);
    if (t->arena.failed)
        return;
    for (int32_t i = 0; i < line.count; i++) {
        places[i] = poses[i].translation;
        turns[i] = quat_near(poses[i].rotation, i > 0 ? turns[i - 1] : poses[i].rotation);
        scales[i] = poses[i].scale;
        t->scene->nodes[node].scaled |= v3_distance(scales[i], v3(1, 1, 1)) > 1e-3f;
    }
    const float *const values[] = {(float *)places, (float *)turns, (float *)scales};
    for (int32_t i = 0; i < LP_COUNT(paths); i++)
        add_track(t, (lope_track){line.times, values[i], line.count, node, paths[i], LOPE_LINEAR});
}

static lope_status add_channel(take *t, const struct aiNodeAnim *channel, int32_t index)
{
    lope_track curves[3] = {{.path = LOPE_PATH_TRANSLATION}, {0}, {.path = LOPE_PATH_SCALE}};
    timeline line = {NULL, 0, 0};
    if (!channel->mNumPositionKeys || !channel->mNumRotationKeys || !channel->mNumScalingKeys)
        return LOPE_OK;
    LP_TRY(read_vectors(t, channel->mPositionKeys, channel->mNumPositionKeys, &curves[0], &line));
    LP_TRY(read_turns(t, channel->mRotationKeys, channel->mNumRotationKeys, &curves[1], &line));
    LP_TRY(read_vectors(t, channel->mScalingKeys, channel->mNumScalingKeys, &curves[2], &line));
    /* Turning about a pivot carries the origin along an arc. */
    const lp_fbx_model *const model = t->scene->nodes[index].model;
    const bool pivots =
        model && !(v3_is_zero(model->rotation_pivot) && v3_is_zero(model->scaling_pivot) &&
                   v3_is_zero(model->scaling_offset));
    line = settle(t, line, pivots);
    lope_transform *const poses = LP_NEW(&t->arena, lope_transform, line.count);
    for (int32_t i = 0; poses && i < line.count; i++)
        poses[i] = lp_ai_place(t->scene, index, sample(curves, line.times[i]));
    if (poses)
        add_poses(t, index, poses, line);
    return t->arena.failed ? LP_NO_MEMORY(t->scene->error) : LOPE_OK;
}

/* A key has the weights of only those shapes that are keyed at its time. */
static lope_status read_shapes(take *t, const struct aiMeshMorphAnim *channel,
                               const lp_ai_node *node, lope_track *curves, timeline *line)
{
    for (const struct aiMeshMorphKey *key = channel->mKeys;
         key < channel->mKeys + channel->mNumKeys; key++) {
        for (unsigned k = 0; k < key->mNumValuesAndWeights; k++) {
            if (key->mValues[k] >= (unsigned)node->shape_count)
                continue;
            lope_track *const curve = &curves[key->mValues[k]];
            const float percent =
                fabs(key->mWeights[k]) < 1e6 ? 100 * (float)key->mWeights[k] : NAN;
            if (!curve->times)
                *curve = begin_curve(t, LOPE_PATH_MORPH, channel->mNumKeys);
            if ((unsigned)curve->key_count < channel->mNumKeys)
                LP_TRY(add_key(t, curve, line, key->mTime, &percent));
        }
    }
    return LOPE_OK;
}

static lope_status add_weights(take *t, const struct aiMeshMorphAnim *channel, int32_t index)
{
    const lp_ai_node *const node = &t->scene->nodes[index];
    lope_track *const curves = LP_NEW(&t->arena, lope_track, node->shape_count);
    float *const percents = LP_COPY(&t->arena, float, node->percents, node->shape_count);
    bool *const driven = LP_NEW(&t->arena, bool, node->target_count);
    timeline line = {NULL, 0, 0};
    if (t->arena.failed)
        return LP_NO_MEMORY(t->scene->error);
    LP_TRY(read_shapes(t, channel, node, curves, &line));
    line = settle(t, line, node->target_count > node->shape_count);
    float *const values = LP_NEW(&t->arena, float, (int64_t)line.count * node->target_count);
    for (int64_t key = 0; values && key < line.count; key++) {
        for (int32_t i = 0; i < node->shape_count; i++) {
            float value[4] = {percents[i]};
            if (curves[i].key_count > 0)
                lp_track_evaluate(&curves[i], line.times[key], value);
            percents[i] = value[0];
            for (int32_t k = 0; k < node->shapes[i].frame_count; k++)
                driven[node->shapes[i].first_target + k] = curves[i].key_count > 0;
        }
        lp_ai_morph_weights(node, percents, values + key * node->target_count);
    }
    t->weights[t->weights_count++] =
        (lp_new_weights){{line.times, values, line.count, index, LOPE_PATH_MORPH, LOPE_LINEAR},
                         node->target_count,
                         driven};
    return t->arena.failed ? LP_NO_MEMORY(t->scene->error) : LOPE_OK;
}

static int32_t node_of(const lp_ai_scene *scene, const struct aiNodeAnim *channel)
{
    return lp_ai_find_node(scene, lp_ai_text(scene, &channel->mNodeName));
}

/* In FBX, "*" and the number of a geometry follow the name. Only the first has its shapes here. */
static int32_t morphed_node(const lp_ai_scene *scene, const struct aiMeshMorphAnim *channel)
{
    const char *const name = lp_ai_text(scene, &channel->mName);
    const size_t length = strlen(name);
    const bool numbered = scene->survey && length >= 2 && strcmp(name + length - 2, "*0") == 0;
    const int32_t node = lp_ai_find_node(
        scene,
        numbered ? lp_arena_format(&scene->asset->arena, "%.*s", (int)length - 2, name) : name);
    return node != LOPE_NONE && scene->nodes[node].target_count > 0 ? node : LOPE_NONE;
}

static lope_status add_part(take *t, const struct aiAnimation *part)
{
    lope_status status = LOPE_OK;
    int32_t node = LOPE_NONE;
    for (unsigned i = 0; i < part->mNumChannels && status == LOPE_OK; i++)
        if ((node = node_of(t->scene, part->mChannels[i])) != LOPE_NONE)
            status = add_channel(t, part->mChannels[i], node);
    for (unsigned i = 0; i < part->mNumMorphMeshChannels && status == LOPE_OK; i++)
        if ((node = morphed_node(t->scene, part->mMorphMeshChannels[i])) != LOPE_NONE)
            status = add_weights(t, part->mMorphMeshChannels[i], node);
    if (status != LOPE_OK)
        lp_error_prefix(t->scene->error, "node '%s'", t->scene->nodes[node].name);
    return status;
}

/* What a take leaves alone stands as it was saved, which may not be at rest. */
static void hold_saved_pose(take *t)
{
    bool *const keyed = LP_NEW(&t->arena, bool, t->scene->node_count);
    const timeline line = settle(t, (timeline){NULL, 0, 0}, false);
    for (int32_t i = 0; keyed && i < t->track_count; i++)
        keyed[t->tracks[i].target] = true;
    for (int32_t i = 0; i < t->scene->node_count && !t->arena.failed; i++) {
        const lp_ai_node *const node = &t->scene->nodes[i];
        if (keyed && !keyed[i] && !transform_equal(&node->rest, &node->saved))
            add_poses(t, i, (lope_transform[]){node->saved, node->saved}, line);
    }
}

static void widen(double *first, double *last, double from, double to)
{
    *first = fmin(*first, from);
    *last = fmax(*last, to);
}

static void find_keys(take *t)
{
    double first = INFINITY, last = -INFINITY;
    for (unsigned i = 0; i < t->part_count; i++) {
        const struct aiAnimation *const part = t->parts[i];
        for (unsigned k = 0; k < part->mNumChannels; k++) {
            const struct aiNodeAnim *const c = part->mChannels[k];
            if (c->mNumPositionKeys > 0)
                widen(&first, &last, c->mPositionKeys[0].mTime,
                      c->mPositionKeys[c->mNumPositionKeys - 1].mTime);
        }
        for (unsigned k = 0; k < part->mNumMorphMeshChannels; k++) {
            const struct aiMeshMorphAnim *const c = part->mMorphMeshChannels[k];
            if (c->mNumKeys > 0)
                widen(&first, &last, c->mKeys[0].mTime, c->mKeys[c->mNumKeys - 1].mTime);
        }
    }
    t->start = first > last ? 0 : first;
    t->end = fmax(last, t->start);
}

/* assimp makes up names for what COLLADA leaves unnamed. */
static const char *name_of(const take *t)
{
    return t->listed          ? t->listed->name
           : t->scene->survey ? lp_ai_text(t->scene, &t->parts[0]->mName)
                              : "";
}

/* From the span of its keys to its own range, if it has one. The range of a file's only take may be
 * just what an editor's timeline happened to show, so it must cover most of the keys. */
static void choose_range(take *t)
{
    const lp_ai_scene *const scene = t->scene;
    if (scene->survey)
        t->span = lp_fbx_claim_span(scene->survey, name_of(t));
    else if (t->listed)
        t->span = (lp_fbx_span){0, t->listed->start, t->listed->end};
    const double from = (t->span.start - t->span.origin) * t->ticks,
                 to = (t->span.stop - t->span.origin) * t->ticks, keyed = t->end - t->start;
    const double kept = fmin(to, t->end) - fmax(from, t->start);
    const bool alone = scene->survey && scene->source->mNumAnimations == 1;
    /* Some COLLADA exporters count each clip's keys from 0, wherever its range begins. */
    const bool shifted = t->listed && fabs(to - from - keyed) < 1e-3 * t->ticks;
    if (to <= from || shifted || (alone && kept < keyed / 2)) {
        t->span.start = t->span.origin + t->start / t->ticks;
        t->span.stop = t->span.origin + t->end / t->ticks;
    } else if (scene->parcel->as_is) {
        widen(&t->start, &t->end, from, to);
    } else {
        if (alone && keyed - kept > 1.5 * t->ticks / t->rate)
            lp_warn(&scene->asset->warner, "keys-dropped",
                    "clip '%s': %.2f s of its keys lie outside its range, and are left out",
                    name_of(t), (keyed - kept) / t->ticks);
        t->start = from;
        t->end = to;
    }
}

static json_t *make_details(const take *t)
{
    const double start = t->span.origin + t->start / t->ticks;
    return t->scene->parcel->as_is
               ? json_pack("{sf sf sf sf}", "fps", t->rate, "start", start, "from",
                           t->span.start - start, "length", t->span.stop - t->span.start)
               : json_pack("{so}", "fps", lp_json_float((float)t->rate));
}

static lope_status write_take(take *t)
{
    const lp_ai_scene *const scene = t->scene;
    const char *const name = name_of(t);
    if (t->sparse && scene->survey && scene->survey->has_curves)
        lp_warn(&scene->asset->warner, "curves-straightened",
                "clip '%s' has curves or steps between its keys, which become straight lines; bake "
                "the animation when exporting",
                name);
    json_t *const details = make_details(t);
    const lp_new_clip clip = {
        .name = name, .tracks = t->tracks, .track_count = t->track_count, .details = details};
    const lope_status status =
        lp_edit_add_morphing_clip(scene->asset, &clip, t->weights, t->weights_count, scene->error);
    json_decref(details);
    return status;
}

static lope_status add_take(take *t)
{
    const double ticks = t->parts[0]->mTicksPerSecond;
    t->ticks = ticks > 1e-3 && ticks < 1e6 ? ticks : 25;
    t->rate = t->scene->survey && t->ticks > 1 ? t->ticks : USUAL_RATE;
    find_keys(t);
    choose_range(t);
    if (!((t->end - t->start) / t->ticks < LONGEST_CLIP))
        return LP_BAD_DATA(t->scene->error, "its length is out of range");
    int64_t channels = 0;
    for (unsigned i = 0; i < t->part_count; i++)
        channels += (int64_t)t->parts[i]->mNumChannels + t->parts[i]->mNumMorphMeshChannels;
    t->tracks = LP_NEW(&t->arena, lope_track, 3 * (channels + t->scene->node_count));
    t->weights = LP_NEW(&t->arena, lp_new_weights, channels);
    for (unsigned i = 0; i < t->part_count && !t->arena.failed; i++)
        LP_TRY(add_part(t, t->parts[i]));
    if (t->track_count + t->weights_count > 0)
        hold_saved_pose(t);
    if (t->arena.failed)
        return LP_NO_MEMORY(t->scene->error);
    if (t->track_count + t->weights_count > 0)
        return write_take(t);
    lp_warn(&t->scene->asset->warner, "clip-dropped", "clip '%s' moves nothing, and is left out",
            name_of(t));
    return LOPE_OK;
}

/* How many of the animations can play together, since each moves other nodes. */
static unsigned count_together(take *t, unsigned most)
{
    bool *const moved = LP_NEW(&t->arena, bool, t->scene->node_count);
    for (unsigned i = 0; moved && i < most; i++) {
        for (unsigned k = 0; k < t->parts[i]->mNumChannels; k++) {
            const int32_t node = node_of(t->scene, t->parts[i]->mChannels[k]);
            if (node != LOPE_NONE && moved[node] && i > 0)
                return i;
            if (node != LOPE_NONE)
                moved[node] = true;
        }
    }
    return most;
}

lope_status lp_ai_add_clips(const lp_ai_scene *scene, const struct aiScene *source,
                            const lp_collada_clip *listed)
{
    lope_status status = LOPE_OK;
    for (unsigned i = 0; i < source->mNumAnimations && status == LOPE_OK;) {
        take t = {.scene = scene,
                  .arena = lp_arena_like(&scene->asset->arena),
                  .parts = source->mAnimations + i};
        t.part_count = scene->survey ? 1 : count_together(&t, source->mNumAnimations - i);
        t.listed = i == 0 ? listed : NULL;
        status = add_take(&t);
        if (status != LOPE_OK)
            lp_error_prefix(scene->error, "clip '%s'", name_of(&t));
        i += t.part_count;
        lp_arena_release(t.arena);
    }
    return status;
}
