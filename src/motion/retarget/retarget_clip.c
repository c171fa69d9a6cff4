/* Retargets a whole clip, frame by frame. */
#include "anim/clip.h"
#include "anim/joints.h"
#include "motion/retarget/retargeter.h"

static const float LEAST_FPS = 30, MOST_FPS = 120;
static const double MOST_VALUES = 2.5e8; /* A gigabyte of keys. */

typedef struct recording {
    lope_retargeter *retargeter;
    const lope_clip *clip;
    lp_arena scratch;
    lope_pose *source, *target;
    lope_clip_def def;
    lope_track *tracks;
    float *times, **values; /* The values are per track. */
    int32_t frame_count;
} recording;

static float usual_rate(const lope_clip *clip)
{
    float rate = clip->frames.row_count > 0 ? clip->frames.rate : 0;
    for (const lope_track *track = clip->tracks; track < clip->tracks + clip->track_count; track++)
        rate = maxf(rate, (float)(track->key_count - 1) / maxf(clip->duration, 1e-6f));
    /* A whole multiple, so that every key of the source has one in the result. */
    return rate < 1 ? LEAST_FPS : minf(rate * ceilf(0.99f * LEAST_FPS / rate), MOST_FPS);
}

static void add_track(recording *rec, int32_t joint, lope_path path)
{
    float *const values =
        LP_NEW(&rec->scratch, float, (int64_t)rec->frame_count *track_width(path));
    rec->values[rec->def.track_count] = values;
    rec->tracks[rec->def.track_count++] =
        (lope_track){rec->times, values, rec->frame_count, joint, path, LOPE_LINEAR};
}

static lope_status make_tracks(recording *rec, float fps, lope_error *error)
{
    const lope_retargeter *const r = rec->retargeter;
    const int32_t joint_count = r->target->skeleton->joint_count;
    const double frames = ceil((double)rec->clip->duration * (double)fps - 1e-3) + 1;
    int32_t width = 0;
    for (int32_t joint = 0; joint < joint_count; joint++)
        width += 4 * r->targets[joint].turned + 3 * r->targets[joint].placed;
    if (frames * width > MOST_VALUES)
        return LP_BAD_DATA(error, "%g s at %g frames a second is too long to retarget",
                           (double)rec->clip->duration, (double)fps);
    rec->frame_count = (int32_t)frames;
    rec->times = LP_NEW(&rec->scratch, float, rec->frame_count);
    rec->values = LP_NEW(&rec->scratch, float *, width);
    rec->def.tracks = rec->tracks = LP_NEW(&rec->scratch, lope_track, width);
    for (int32_t joint = 0; !rec->scratch.failed && joint < joint_count; joint++) {
        if (r->targets[joint].placed)
            add_track(rec, joint, LOPE_PATH_TRANSLATION);
        if (r->targets[joint].turned)
            add_track(rec, joint, LOPE_PATH_ROTATION);
    }
    return rec->scratch.failed ? LP_NO_MEMORY(error) : LOPE_OK;
}

/* Sampling took the root motion out. It goes into the joint that the new clip will take it from. */
static void put_back_motion(recording *rec, float seconds)
{
    const lope_skeleton *const skeleton = rec->target->skeleton;
    lp_pose_block *const blocks = rec->target->blocks;
    const int32_t joint = rec->def.root_joint;
    const lope_transform moved =
        lope_clip_root_motion(rec->clip, LOPE_WRAP_CLAMP, 0, (double)seconds);
    const lope_transform move = lope_retargeter_motion(rec->retargeter, &moved);
    const lope_matrix parent =
        lp_joint_matrix(skeleton, blocks, skeleton->parents[joint], LOPE_NONE);
    lope_matrix to_parent;
    lp_matrix_invert(&parent, &to_parent);
    const vec3 place = matrix_point(&parent, block_get_vec3(blocks, joint, ROW_TRANSLATION));
    const vec3 axis = quat_unrotate(lp_matrix_turning(&parent), quat_vector(move.rotation));
    block_set_vec3(
        blocks, joint, ROW_TRANSLATION,
        matrix_point(&to_parent, v3_add(quat_rotate(move.rotation, place), move.translation)));
    block_set_rotation(
        blocks, joint,
        quat_mul(quat_from_parts(axis, move.rotation.w), block_get_rotation(blocks, joint)));
}

static lope_status record_frame(recording *rec, int32_t frame, lope_error *error)
{
    const float seconds =
        (float)((double)rec->clip->duration * frame / maxi(rec->frame_count - 1, 1));
    rec->times[frame] = seconds;
    lope_clip_sample(rec->clip, seconds, rec->source);
    if (lope_retargeter_pose(rec->retargeter, rec->source, rec->target) != LOPE_OK)
        return LP_BAD_DATA(error, "the pose at %g s is too large to compute", (double)seconds);
    if (rec->def.root_joint != LOPE_NONE)
        put_back_motion(rec, seconds);
    for (int32_t i = 0; i < rec->def.track_count; i++) {
        const lope_track *const track = &rec->tracks[i];
        const int32_t width = track_width(track->path);
        for (int32_t row = 0; row < width; row++)
            rec->values[i][(int64_t)frame * width + row] =
                block_get(rec->target->blocks, track->target, track_row(track->path) + row);
    }
    return LOPE_OK;
}

static lope_status record(recording *rec, float fps, lope_clip **clip, lope_error *error)
{
    const lope_retargeter *const r = rec->retargeter;
    LP_TRY(lope_pose_create(r->source->skeleton, rec->def.allocator, &rec->source, error));
    LP_TRY(lope_pose_create(r->target->skeleton, rec->def.allocator, &rec->target, error));
    LP_TRY(make_tracks(rec, fps, error));
    if (rec->clip->root.joint != LOPE_NONE)
        rec->def.root_joint = r->target_root != LOPE_NONE ? r->target_root : rig_body(r->target);
    for (int32_t frame = 0; frame < rec->frame_count; frame++)
        LP_TRY(record_frame(rec, frame, error));
    return lope_clip_create(&rec->def, clip, error);
}

lope_status lope_retargeter_create_clip(lope_retargeter *retargeter, const lope_clip *source,
                                        float fps, lope_clip **clip, lope_error *error)
{
    *clip = NULL;
    if (!source || source->skeleton != retargeter->source->skeleton)
        return LP_BAD_ARGUMENT(error, "the clip is not for the source rig's skeleton");
    if (!(fps >= 0) || !isfinite(fps))
        return LP_BAD_ARGUMENT(error, "fps must be a number above 0, or 0 for the source's own");
    const lope_allocator *const allocator = &retargeter->arena.allocator;
    recording rec = {.retargeter = retargeter,
                     .clip = source,
                     .scratch = lp_arena_make(allocator),
                     .def = lp_clip_def_like(source, retargeter->target->skeleton, allocator)};
    const lope_status status = record(&rec, fps > 0 ? fps : usual_rate(source), clip, error);
    lope_pose_destroy(rec.source);
    lope_pose_destroy(rec.target);
    lp_arena_release(rec.scratch);
    return status;
}
