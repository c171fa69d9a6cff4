/* What the two forms of a clip share: its range, and the checks on its curves. */
#include "io/unity/anim/clip.h"

#include "base/quaternion.h"
#include "io/unity/anim/fields.h"
#include "io/unity/fbx/fbx.h"
#include "io/unity/mirror.h"

const lp_clip_setting lp_clip_settings[] = {{"m_OrientationOffsetY", 0},
                                            {"m_Level", 0},
                                            {"m_CycleOffset", 0},
                                            {"m_LoopBlend", 0},
                                            {"m_LoopBlendOrientation", 0},
                                            {"m_LoopBlendPositionY", 0},
                                            {"m_LoopBlendPositionXZ", 0},
                                            {"m_KeepOriginalOrientation", 0},
                                            {"m_KeepOriginalPositionY", 1},
                                            {"m_KeepOriginalPositionXZ", 0},
                                            {"m_HeightFromFeet", 0},
                                            {"m_Mirror", 0},
                                            {NULL, 0}};

void lp_mirror_value(lope_mirror mirror, lope_path path, float *value)
{
    if (path == LOPE_PATH_TRANSLATION) {
        const vec3 mirrored = mirror_vector(mirror, v3_load(value));
        memcpy(value, &mirrored, sizeof mirrored);
    } else if (path == LOPE_PATH_ROTATION) {
        const quat mirrored = mirror_rotation(mirror, quat_load(value));
        memcpy(value, &mirrored, sizeof mirrored);
    }
}

/* A legacy clip ends at its last key or event. */
static void read_range(lp_unity_clip *clip)
{
    if (!lp_unity_has(lp_unity_get(clip->settings, "m_StopTime"))) {
        const lp_unity_value events = LP_UNITY_FIELD(clip->object, "m_Events");
        for (int32_t i = 0; i < lp_unity_count(events); i++)
            clip->stop = maxf(clip->stop,
                              lp_unity_finite(lp_unity_get(lp_unity_item(events, i), "time"), 0));
        return;
    }
    clip->start = number_at(clip->settings, "m_StartTime", 0);
    clip->stop = number_at(clip->settings, "m_StopTime", 0);
    if (clip->stop < clip->start)
        LP_UNITY_FAULT(clip->settings, "it stops at %g s, before it starts at %g s",
                       (double)clip->stop, (double)clip->start);
}

static void finish_curve(const lp_unity_clip *clip, const lp_unity_track *track, lp_curve *curve,
                         lp_arena *arena)
{
    lope_error error;
    lope_status status =
        curve->count > 0 ? lp_curve_check(curve, &error) : LP_BAD_DATA(&error, "it has no keys");
    if (status == LOPE_OK)
        status = lp_curve_unroll(curve, clip->start, clip->stop, arena, &error);
    if (status != LOPE_OK && track->path.text)
        lp_unity_fail(lp_unity_fields(clip->object), status, "a curve of '%s': %s",
                      track->path.text, error.message);
    else if (status != LOPE_OK)
        lp_unity_fail(lp_unity_fields(clip->object), status, "a curve of path hash %u: %s",
                      track->path.hash, error.message);
}

void lp_unity_read_clip(const lp_unity_object *object, lp_arena *arena, lp_unity_clip *clip)
{
    const lp_unity_value fields = lp_unity_fields(object);
    *clip = (lp_unity_clip){.object = object, .name = lp_unity_name(object)};
    clip->legacy =
        flag_at(fields, "m_Legacy", false) || integer_at(fields, "m_AnimationType", 0) == 1;
    clip->settings =
        lp_unity_get(lp_unity_fields(clip->legacy ? NULL : object), "m_AnimationClipSettings");
    if (!clip->legacy && !lp_unity_has(clip->settings))
        clip->settings = lp_unity_get(fields, "m_MuscleClip");
    if (!lp_unity_has(clip->settings))
        clip->wrap_mode = (int32_t)integer_at(fields, "m_WrapMode", 0);
    else if (flag_at(clip->settings, "m_LoopTime", false))
        clip->wrap_mode = WRAP_LOOP;
    if (object->file->fbx)
        lp_unity_fbx_read_clip(clip, arena);
    else
        lp_unity_read_curves(clip, arena);
    read_range(clip);
    if (maxf(fabsf(clip->start), fabsf(clip->stop)) > LONGEST_CLIP)
        LP_UNITY_FAULT(fields, "it runs from %g to %g s, which is out of range",
                       (double)clip->start, (double)clip->stop);
    if (!clip->legacy && !object->file->fbx &&
        clip->track_count + clip->muscle_count + clip->others.count == 0)
        lp_unity_read_built(clip, arena);
    for (int32_t i = 0; i < clip->track_count; i++) {
        lp_unity_track *const track = &clip->tracks[i];
        if (track->euler_order < 0 || track->euler_order > 5)
            LP_UNITY_FAULT(fields, "%d is not a rotation order", track->euler_order);
        for (int32_t c = 0; c < curve_count_of(track->kind) && lp_unity_ok(object->store); c++)
            finish_curve(clip, track, &track->curves[c], arena);
    }
    if (!lp_unity_ok(object->store))
        clip->track_count = 0;
}
