#include "anim/clip.h"

#include "anim/blend.h"
#include "anim/joints.h"
#include "anim/kernels.h"
#include "base/def.h"
#include "base/error.h"

LP_NO_TAIL_PADDING(lope_clip_def, reserved);

void lope_clip_def_init(lope_clip_def *def, size_t size)
{
    const lope_clip_def defaults = {.root_joint = LOPE_NONE, .root_motion = LOPE_ROOT_TRAVEL};
    def_write(def, size, &defaults, sizeof defaults);
}

static lope_status check_tracks(const lope_clip_def *def, lp_arena *scratch, lope_error *error)
{
    uint8_t *const keyed =
        LP_NEW(scratch, uint8_t, maxi(def->skeleton->joint_count, def->skeleton->morph_count));
    if (!keyed)
        return LP_NO_MEMORY(error);
    for (int32_t i = 0; i < def->track_count; i++) {
        const lope_track *const track = &def->tracks[i];
        lope_status status = lp_track_check(track, def->skeleton, error);
        if (status == LOPE_OK && (keyed[track->target] & (1U << track->path)))
            status = LP_BAD_DATA(error, "an earlier track has the same target and path");
        if (status != LOPE_OK) {
            lp_error_prefix(error, "tracks[%d]", i);
            return status;
        }
        keyed[track->target] |= (uint8_t)(1U << track->path);
    }
    return LOPE_OK;
}

static lope_status check_def(const lope_clip_def *def, lope_error *error)
{
    if (!def->skeleton || def->track_count < 0 || def->event_count < 0 ||
        (def->track_count && !def->tracks) || (def->event_count && !def->events))
        return LP_BAD_ARGUMENT(error, "a clip needs a skeleton, and an array for each count");
    if (!isfinite(def->duration) || def->duration < 0)
        return LP_BAD_ARGUMENT(error, "duration: it must be finite, and 0 or more");
    lp_arena scratch = lp_arena_make(def->allocator);
    const lope_status status = check_tracks(def, &scratch, error);
    lp_arena_release(scratch);
    return status;
}

void lp_clip_copy_events(lope_clip *clip, const lope_event *events, int32_t count)
{
    clip->events = LP_NEW(&clip->arena, lope_event, count);
    clip->event_count = count;
    /* Insertion keeps simultaneous events in the order given, and most lists come sorted. */
    for (int32_t i = 0; clip->events && i < count; i++) {
        int32_t at = i;
        for (; at > 0 && clip->events[at - 1].time > events[i].time; at--)
            clip->events[at] = clip->events[at - 1];
        clip->events[at] = (lope_event){
            lp_arena_string(&clip->arena, events[i].name ? events[i].name : ""), events[i].time};
    }
}

static lope_status fill(lope_clip *clip, const lope_clip_def *def, lope_error *error)
{
    const lope_skeleton *const skeleton = def->skeleton;
    lp_arena *const arena = &clip->arena;
    clip->skeleton = skeleton;
    clip->duration = def->duration;
    clip->frames.centres = LP_COPY(arena, lp_pose_block, skeleton->rest, skeleton->block_count);
    clip->morphs = LP_COPY(arena, float, skeleton->morph_rest, skeleton->morph_count);
    clip->tracks = LP_NEW(arena, lope_track, def->track_count);
    clip->keyed = LP_NEW(arena, uint8_t, clip_keyed_size(skeleton));
    lp_clip_copy_events(clip, def->events, def->event_count);
    for (int32_t i = 0; !arena->failed && i < def->track_count; i++) {
        const lope_track *const track = &def->tracks[i];
        clip->keyed[track->target] |= (uint8_t)(1U << track->path);
        if (def->duration == 0)
            clip->duration = maxf(clip->duration, track->times[track->key_count - 1]);
        if (lp_track_is_constant(track))
            lp_track_apply(track, 0, clip->frames.centres, clip->morphs);
        else
            clip->tracks[clip->track_count++] = lp_track_copy(arena, track);
    }
    if (arena->failed)
        return LP_NO_MEMORY(error);
    for (int32_t i = 0; i < def->event_count; i++)
        if (!(def->events[i].time >= 0 && def->events[i].time <= clip->duration))
            return LP_BAD_DATA(error, "events[%d]: %g s is outside the clip, which lasts %g s", i,
                               (double)def->events[i].time, (double)clip->duration);
    return lp_root_bind(clip, def->root_joint, def->root_motion, error);
}

lope_status lope_clip_create(const lope_clip_def *def, lope_clip **clip, lope_error *error)
{
    lope_clip_def full;
    *clip = NULL;
    if (!LP_READ_DEF(lope_clip_def, full, def))
        return LP_UNINITIALISED(error, lope_clip_def);
    LP_TRY(check_def(&full, error));
    lope_clip *const made = lp_owner_create(full.allocator, sizeof *made);
    const lope_status status = made ? fill(made, &full, error) : LP_NO_MEMORY(error);
    *clip = lp_owner_keep(made, status);
    return status;
}

void lope_clip_destroy(lope_clip *clip)
{
    lp_owner_destroy(clip);
}
float lope_clip_duration(const lope_clip *clip)
{
    return clip ? clip->duration : 0;
}
float lope_clip_measured_error(const lope_clip *clip)
{
    return clip ? clip->measured_error : 0;
}
size_t lope_clip_memory(const lope_clip *clip)
{
    return clip ? clip->arena.bytes : 0;
}

static lp_moment moment_at(const lp_frames *frames, float seconds)
{
    const float position =
        (clampf(seconds, frames->start, frames->end) - frames->start) * frames->rate;
    const int32_t frame = mini((int32_t)position, frames->frame_count - 2);
    return (lp_moment){frames, frame, position - (float)frame};
}

void lp_clip_sample(const lope_clip *clip, float seconds, const lp_kernels *kernels,
                    const uint8_t *skipped, lope_pose *pose)
{
    const lope_skeleton *const skeleton = clip->skeleton;
    const lp_frames *const frames = &clip->frames;
    seconds = clampf(seconds, 0, clip->duration);
    if (frames->row_count > 0) {
        const lp_moment moment = moment_at(frames, seconds);
        kernels->sample(&moment, skipped, pose);
    } else {
        memcpy(pose->blocks, frames->centres, (size_t)skeleton->block_count * sizeof *pose->blocks);
    }
    if (skeleton->morph_count > 0)
        memcpy(pose->morphs, clip->morphs, (size_t)skeleton->morph_count * sizeof *pose->morphs);
    for (int32_t i = 0; i < clip->track_count; i++)
        lp_track_apply(&clip->tracks[i], seconds, pose->blocks, pose->morphs);
    if (clip->root.joint != LOPE_NONE)
        lp_root_remove(&clip->root, seconds, pose->blocks);
}

lope_status lope_clip_sample(const lope_clip *clip, float seconds, lope_pose *pose)
{
    if (!clip || pose->skeleton != clip->skeleton || isnan(seconds))
        return LOPE_ERROR_ARGUMENT;
    lp_clip_sample(clip, seconds, clip->skeleton->kernels, NULL, pose);
    return LOPE_OK;
}

void lp_clip_mix(const lope_clip *const clips[2], const float seconds[2], float share,
                 const uint8_t *skipped, lope_pose *scratch, lope_pose *pose)
{
    const lope_skeleton *const skeleton = pose->skeleton;
    if (clip_is_all_frames(clips[0]) && clip_is_all_frames(clips[1])) {
        const lp_moment moments[2] = {moment_at(&clips[0]->frames, seconds[0]),
                                      moment_at(&clips[1]->frames, seconds[1])};
        skeleton->kernels->sample_mix(moments, share, skipped, pose);
        for (int32_t morph = 0; morph < skeleton->morph_count; morph++)
            pose->morphs[morph] = lerpf(clips[0]->morphs[morph], clips[1]->morphs[morph], share);
        return;
    }
    const lope_layer layers[] = {{pose, NULL, 1 - share, LOPE_LAYER_MIX},
                                 {scratch, NULL, share, LOPE_LAYER_MIX}};
    lp_clip_sample(clips[0], seconds[0], skeleton->kernels, skipped, pose);
    lp_clip_sample(clips[1], seconds[1], skeleton->kernels, skipped, scratch);
    lp_pose_blend(layers, 2, skipped, pose);
}

lope_status lope_clip_mix(const lope_clip *first, float first_seconds, const lope_clip *second,
                          float second_seconds, float share, lope_pose *scratch, lope_pose *pose)
{
    if (!first || !second)
        return LOPE_ERROR_ARGUMENT;
    const lope_skeleton *const skeleton = pose->skeleton;
    if (first->skeleton != skeleton || second->skeleton != skeleton ||
        scratch->skeleton != skeleton || scratch == pose || isnan(first_seconds) ||
        isnan(second_seconds) || !(share >= 0 && share <= 1))
        return LOPE_ERROR_ARGUMENT;
    lp_clip_mix((const lope_clip *[]){first, second}, (float[]){first_seconds, second_seconds},
                share, NULL, scratch, pose);
    return LOPE_OK;
}
