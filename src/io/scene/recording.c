#include "io/scene/recording.h"

#include "anim/track.h"
#include "io/edit.h"
#include "io/files.h"

/* Floats tell frames apart up to here, even at the highest rate. */
static const double longest_seconds = 3600;
/* Keys nearer than this are one. */
static const double instant = 5e-4;

/* One path of one node, or all its morph weights. Only one that changes is given frames. */
typedef struct channel {
    float *values;
    int32_t node, first_morph, width;
    lope_path path;
} channel;

struct lp_recording {
    lp_arena arena;
    const lope_asset *asset;
    lope_scene *scene;
    lope_pose *first;
    double fps, start;
    channel *channels;
    float *times;
    lope_event *events;
    int32_t channel_count, frame_count, frame_capacity, event_count, event_capacity;
    int32_t next_frame; /* On the even grid. */
};

static void list_channels(lp_recording *recording)
{
    const lope_skeleton *const skeleton = recording->scene->skeleton;
    channel *const list = recording->channels = LP_NEW(
        &recording->arena, channel, 3 * (int64_t)skeleton->joint_count + skeleton->morph_count);
    int32_t count = 0;
    for (int32_t node = 0; list && node < skeleton->joint_count; node++)
        for (lope_path path = LOPE_PATH_TRANSLATION; path <= LOPE_PATH_SCALE; path++)
            list[count++] = (channel){NULL, node, 0, track_width(path), path};
    for (int32_t morph = 0; list && morph < skeleton->morph_count; morph++) {
        const int32_t node = skeleton->morph_joints[morph];
        if (morph == 0 || node != skeleton->morph_joints[morph - 1])
            list[count++] = (channel){NULL, node, morph, 0, LOPE_PATH_MORPH};
        list[count - 1].width++;
    }
    recording->channel_count = count;
}

static float value_in(const lope_pose *pose, const channel *of, int32_t part)
{
    return of->path == LOPE_PATH_MORPH
               ? pose->morphs[of->first_morph + part]
               : block_get(pose->blocks, of->node, track_row(of->path) + part);
}

/* By more than rounding. */
static bool differs(const lope_pose *a, const lope_pose *b, const channel *of)
{
    for (int32_t part = 0; part < of->width; part++) {
        const float value = value_in(a, of, part);
        if (!(fabsf(value - value_in(b, of, part)) <= 1e-6f * maxf(fabsf(value), 1)))
            return true;
    }
    return false;
}

static void fill(float *values, const lope_pose *pose, const channel *of, int32_t from, int32_t to)
{
    for (int64_t frame = from; values && frame < to; frame++)
        for (int32_t part = 0; part < of->width; part++)
            values[frame * of->width + part] = value_in(pose, of, part);
}

static void *enlarged(lp_arena *arena, const void *items, int64_t used, int64_t capacity,
                      size_t size)
{
    void *const larger = lp_arena_array(arena, capacity, size);
    return larger && used > 0 ? memcpy(larger, items, (size_t)used * size) : larger;
}

static void make_room(lp_recording *recording)
{
    const int32_t used = recording->frame_count, capacity = maxi(2 * used, 64);
    recording->frame_capacity = capacity;
    recording->times = enlarged(&recording->arena, recording->times, used, capacity, sizeof(float));
    for (channel *at = recording->channels; at < recording->channels + recording->channel_count;
         at++)
        if (at->values)
            at->values = enlarged(&recording->arena, at->values, used, capacity,
                                  (size_t)at->width * sizeof(float));
}

static void take_frame(lp_recording *recording)
{
    const lope_pose *const pose = recording->scene->pose;
    const int32_t frame = recording->frame_count;
    if (frame == recording->frame_capacity)
        make_room(recording);
    if (recording->arena.failed)
        return;
    recording->times[recording->frame_count++] = (float)lp_recording_seconds(recording);
    recording->scene->work += recording->channel_count;
    for (channel *at = recording->channels; at < recording->channels + recording->channel_count;
         at++) {
        if (!at->values && differs(pose, recording->first, at)) {
            at->values = lp_arena_array(&recording->arena, recording->frame_capacity,
                                        (size_t)at->width * sizeof(float));
            fill(at->values, recording->first, at, 0, frame);
        }
        fill(at->values, pose, at, frame, frame + 1);
    }
}

static void take_events(lp_recording *recording)
{
    const lope_scene *const scene = recording->scene;
    const int32_t needed = recording->event_count + scene->event_count;
    if (needed > recording->event_capacity) {
        recording->event_capacity = 2 * needed;
        recording->events = enlarged(&recording->arena, recording->events, recording->event_count,
                                     recording->event_capacity, sizeof(lope_event));
    }
    for (int32_t i = 0; i < scene->event_count && !recording->arena.failed; i++)
        recording->events[recording->event_count++] =
            (lope_event){lp_arena_string(&recording->arena, scene->events[i].name),
                         (float)(scene->events[i].time - recording->start)};
}

lope_status lp_recording_create(const lope_asset *asset, lope_scene *scene, double fps,
                                lp_recording **recording, lope_error *error)
{
    *recording = NULL;
    if (!asset || !scene || scene->skeleton != asset->skeleton)
        return LP_BAD_ARGUMENT(error, "the scene was not made from this asset");
    if (fps != 0 && !(fps >= 1 && fps <= LP_MOST_BAKED_FPS))
        return LP_BAD_ARGUMENT(error, "fps: %g is not from 1 to %g", fps, LP_MOST_BAKED_FPS);
    lp_recording *const made = lp_owner_create(&asset->arena.allocator, sizeof *made);
    if (!made)
        return LP_NO_MEMORY(error);
    made->arena.limit = asset->arena.limit;
    made->asset = asset;
    made->scene = scene;
    made->fps = fps > 0 ? fps : lp_scene_usual_fps(scene);
    made->start = scene->time;
    made->next_frame = 1;
    list_channels(made);
    lope_scene_update(scene, 0);
    if (lope_pose_create(scene->skeleton, &made->arena.allocator, &made->first, NULL) == LOPE_OK) {
        lope_pose_copy(scene->pose, made->first);
        take_frame(made);
    }
    if (made->frame_count == 0) {
        lp_recording_destroy(made);
        return LP_NO_MEMORY(error);
    }
    *recording = made;
    return LOPE_OK;
}

void lp_recording_destroy(lp_recording *recording)
{
    if (recording)
        lope_pose_destroy(recording->first);
    lp_owner_destroy(recording);
}

double lp_recording_fps(const lp_recording *recording)
{
    return recording->fps;
}

double lp_recording_seconds(const lp_recording *recording)
{
    return recording->scene->time - recording->start;
}

lope_status lp_recording_step(lp_recording *recording, double *seconds, lope_error *error)
{
    const double elapsed = lp_recording_seconds(recording);
    if (elapsed + *seconds > longest_seconds + instant)
        return LP_BAD_ARGUMENT(error, "a baked clip may last %g seconds at most", longest_seconds);
    const double wait = fmax(recording->next_frame / recording->fps - elapsed, 0);
    const double step = *seconds < wait + 1e-9 ? *seconds : wait;
    lope_scene_update(recording->scene, step);
    *seconds -= step;
    take_events(recording);
    if (step > wait - 1e-9) {
        take_frame(recording);
        recording->next_frame = (int32_t)(lp_recording_seconds(recording) * recording->fps + 1.001);
    }
    return recording->arena.failed ? LP_NO_MEMORY(error) : LOPE_OK;
}

static lope_track held_track(const lp_recording *recording, const channel *of, const float *ends,
                             lp_arena *arena)
{
    float *const values = LP_NEW(arena, float, 2 * of->width);
    fill(values, recording->first, of, 0, 2);
    return (lope_track){ends, values, 2, of->node, of->path, LOPE_LINEAR};
}

/* It has no values if the channel stayed where its node was placed. */
static lope_track make_track(const lp_recording *recording, const channel *of, const float *ends,
                             lp_arena *arena)
{
    if (!of->values && differs(recording->first, recording->scene->placed, of))
        return held_track(recording, of, ends, arena);
    return (lope_track){recording->times, of->values, recording->frame_count,
                        of->node,         of->path,   LOPE_LINEAR};
}

static lope_status add_clip(lp_recording *recording, const char *name, lope_asset *copy,
                            lope_error *error)
{
    const float ends[] = {0, recording->times[recording->frame_count - 1]};
    lope_track *const tracks = LP_NEW(&copy->arena, lope_track, recording->channel_count);
    lp_new_weights *const weights = LP_NEW(&copy->arena, lp_new_weights, recording->channel_count);
    lp_new_clip clip = {name, tracks, 0, recording->events, recording->event_count, NULL};
    int32_t weights_count = 0;
    for (int32_t i = 0; i < recording->channel_count && !copy->arena.failed; i++) {
        const channel *const of = &recording->channels[i];
        const lope_track track = make_track(recording, of, ends, &copy->arena);
        if (track.values && of->path == LOPE_PATH_MORPH)
            weights[weights_count++] = (lp_new_weights){track, of->width, NULL};
        else if (track.values)
            tracks[clip.track_count++] = track;
    }
    /* A clip needs a track, even where all stood still. */
    if (clip.track_count + weights_count == 0 && recording->channel_count > 0 && tracks)
        tracks[clip.track_count++] = held_track(recording, recording->channels, ends, &copy->arena);
    if (copy->arena.failed)
        return LP_NO_MEMORY(error);
    for (int32_t i = 0; i < recording->event_count; i++)
        recording->events[i].time = clampf(recording->events[i].time, 0, ends[1]);
    json_t *const details =
        json_pack("{ssso}", "kind", "scene", "fps", lp_json_float((float)recording->fps));
    clip.details = details;
    const lope_status status =
        lp_edit_add_morphing_clip(copy, &clip, weights, weights_count, error);
    json_decref(details);
    return status;
}

lope_status lp_recording_store(lp_recording *recording, const char *name, lope_asset **copy,
                               lope_error *error)
{
    *copy = NULL;
    const int32_t whole_frames = recording->frame_count;
    if (!recording->arena.failed &&
        lp_recording_seconds(recording) > recording->times[whole_frames - 1] + instant)
        take_frame(recording);
    if (recording->arena.failed)
        return LP_NO_MEMORY(error);
    if (recording->frame_count < 2)
        return LP_BAD_ARGUMENT(error, "no time has passed, so there is nothing to bake");
    lope_status status = lp_scene_store(recording->asset, recording->scene, false, copy, error);
    if (status == LOPE_OK)
        status = add_clip(recording, name, *copy, error);
    recording->frame_count = whole_frames; /* It may go on, if the file cannot be written. */
    if (status != LOPE_OK) {
        lope_asset_destroy(*copy);
        *copy = NULL;
    }
    return status;
}
