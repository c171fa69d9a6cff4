#include "io/bake/tracks.h"

#include "anim/joints.h"

/* Rounding error, in radians and in hip heights. */
static const float unmoved = 1e-5f;

/* Whether one path of a joint stays at `reference` throughout. */
static bool stays_at(const lp_take *take, const lp_stage *stage, int32_t joint, lope_path path,
                     const lope_transform *reference)
{
    const lope_rig *const rig = stage->rig;
    const lope_skeleton *const skeleton = stage->skeleton;
    const lope_matrix parent =
        lp_joint_matrix(skeleton, skeleton->rest, skeleton->parents[joint], LOPE_NONE);
    const lope_matrix to_metres = lp_matrix_mul(&rig->to_character, &parent);
    for (int32_t i = 0; i < take->key_count; i++) {
        const lope_transform *const local = &take->keys[i].joints[joint];
        const vec3 shift = v3_sub(local->translation, reference->translation);
        const float change =
            path == LOPE_PATH_ROTATION
                ? quat_angle(quat_mul(local->rotation, quat_inverse(reference->rotation)))
                : v3_length(matrix_direction(&to_metres, shift)) / rig->hip_height;
        if (change > unmoved)
            return false;
    }
    return true;
}

void lp_tracks_mark(const lp_take *take, const lp_stage *stage, lp_keyed *keyed)
{
    for (int32_t joint = 0; joint < take->joint_count; joint++) {
        const lope_transform rest = block_get_transform(stage->skeleton->rest, joint);
        for (lope_path path = LOPE_PATH_TRANSLATION; path <= LOPE_PATH_ROTATION; path++)
            if (!keyed[joint].paths[path])
                keyed[joint].paths[path] = !stays_at(take, stage, joint, path, &rest);
    }
}

/* Signs run on from the rest pose's, so that engines which blend components take the short way. */
static const float *gather(const lp_take *take, const lp_stage *stage, const lope_track *track,
                           bool constant)
{
    const int32_t width = track->path == LOPE_PATH_ROTATION ? 4 : 3;
    float *const values = LP_NEW(stage->arena, float, (int64_t)track->key_count *width);
    quat rotation = block_get_rotation(stage->skeleton->rest, track->target);
    for (int32_t i = 0; values && i < track->key_count; i++) {
        const lope_transform *const local = &take->keys[constant ? 0 : i].joints[track->target];
        rotation = quat_near(quat_unit(local->rotation), rotation);
        const void *const value = width == 4 ? (const void *)&rotation : &local->translation;
        memcpy(values + i * width, value, (size_t)width * sizeof(float));
    }
    return values;
}

lope_status lp_tracks_build(const lp_take *take, const lp_stage *stage, const lp_keyed *keyed,
                            lope_track **tracks, int32_t *count, lope_error *error)
{
    float *const times = LP_NEW(stage->arena, float, take->key_count);
    float *const ends = LP_NEW(stage->arena, float, 2);
    *tracks = LP_NEW(stage->arena, lope_track, 2 * (int64_t)take->joint_count);
    *count = 0;
    if (!times || !ends || !*tracks)
        return LP_NO_MEMORY(error);
    for (int32_t i = 0; i < take->key_count; i++)
        times[i] = take->keys[i].time;
    ends[1] = take_duration(take);
    for (int32_t joint = 0; joint < take->joint_count; joint++) {
        for (lope_path path = LOPE_PATH_TRANSLATION; path <= LOPE_PATH_ROTATION; path++) {
            if (!keyed[joint].paths[path])
                continue;
            const bool constant = stays_at(take, stage, joint, path, &take->keys[0].joints[joint]);
            lope_track *const track = &(*tracks)[(*count)++];
            *track = (lope_track){.times = constant ? ends : times,
                                  .key_count = constant ? 2 : take->key_count,
                                  .target = joint,
                                  .path = path,
                                  .interpolation =
                                      stage->style == LOPE_STYLE_STEPPED ? LOPE_STEP : LOPE_LINEAR};
            track->values = gather(take, stage, track, constant);
        }
    }
    return stage->arena->failed ? LP_NO_MEMORY(error) : LOPE_OK;
}
