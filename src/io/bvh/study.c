/* What the motion tells of a body. */
#include <float.h>

#include "io/bvh/rest.h"

enum {
    MOST_SAMPLES = 128
};

float lp_bvh_lowest(const lp_bvh_capture *capture, const lp_bvh_place *places)
{
    float lowest = FLT_MAX;
    for (int32_t i = capture->hips; i < capture->joint_count; i++)
        lowest = minf(lowest, places[i].position.y);
    return lowest;
}

static float hip_height(const lp_bvh_study *study, int32_t sample)
{
    return study->samples[sample].places[study->capture->hips].position.y -
           study->samples[sample].lowest;
}

static void compare_with_tallest(const lp_bvh_study *study)
{
    const int32_t hips = study->capture->hips;
    for (int32_t i = 0; i < study->sample_count; i++) {
        lp_bvh_sample *const sample = &study->samples[i];
        const quat turn = quat_mul(study->samples[study->tallest].places[hips].rotation,
                                   quat_inverse(sample->places[hips].rotation));
        sample->unheaded = quat_unit((quat){0, turn.y, 0, turn.w});
        sample->upright = hip_height(study, i) >= 0.85f * hip_height(study, study->tallest);
    }
}

lp_bvh_study lp_bvh_study_of(lp_bvh_capture *capture)
{
    const int32_t first = capture->calibrated, frames = capture->frame_count - first;
    const int32_t count = mini(frames, MOST_SAMPLES);
    lp_bvh_study study = {capture, LP_NEW(capture->arena, lp_bvh_sample, count), count, 0,
                          LP_NEW(capture->arena, lp_bvh_place, capture->joint_count)};
    for (int32_t i = 0; i < count; i++) {
        lp_bvh_place *const places = LP_NEW(capture->arena, lp_bvh_place, capture->joint_count);
        if (capture->arena->failed)
            return study;
        const int32_t frame = first + (int32_t)((int64_t)i * frames / count);
        lp_bvh_place_joints(capture, frame, places);
        study.samples[i] = (lp_bvh_sample){
            .places = places, .frame = frame, .lowest = lp_bvh_lowest(capture, places)};
        study.tallest =
            hip_height(&study, i) > hip_height(&study, study.tallest) ? i : study.tallest;
    }
    compare_with_tallest(&study);
    return study;
}

bool lp_bvh_zero_pose_is_lifelike(const lp_bvh_study *study)
{
    /* Arms that hang from a T pose leave this near 0.7. Bones all along one axis give 0 or less. */
    static const float LEAST_MEAN_COSINE = 0.35f;
    const lp_bvh_capture *const capture = study->capture;
    float agreement = 0, length = 0;
    for (int32_t s = 0; s < study->sample_count; s++) {
        const lp_bvh_place *const places = study->samples[s].places;
        for (int32_t i = capture->hips + 1; i < capture->joint_count; i++) {
            const lp_bvh_joint *const joint = &capture->joints[i];
            if (joint->parent == LOPE_NONE)
                break;
            const vec3 bone = v3_sub(places[i].position, places[joint->parent].position);
            agreement +=
                v3_dot(joint->offset, v3_unit(quat_unrotate(places[capture->hips].rotation, bone)));
            length += v3_length(bone);
        }
    }
    return agreement >= LEAST_MEAN_COSINE * length;
}

vec3 lp_bvh_usual_up(const lp_bvh_study *study)
{
    vec3 sum = {0};
    for (int32_t i = 0; i < study->sample_count; i++)
        sum = v3_add(sum, quat_unrotate(study->samples[i].places[study->capture->hips].rotation,
                                        v3(0, 1, 0)));
    return v3_unit_or(sum, v3(0, 1, 0));
}

quat lp_bvh_usual_rotation(const lp_bvh_study *study, int32_t joint, int32_t low, float slack)
{
    const lp_bvh_sample *const end = study->samples + study->sample_count;
    float lowest = FLT_MAX;
    for (const lp_bvh_sample *sample = study->samples; sample < end; sample++)
        if (sample->upright)
            lowest = minf(lowest, sample->places[low].position.y);
    quat sum = {0, 0, 0, 0};
    for (const lp_bvh_sample *sample = study->samples; sample < end; sample++)
        if (sample->upright && sample->places[low].position.y - lowest <= slack)
            sum = quat_add(
                sum, quat_near(quat_mul(sample->unheaded, sample->places[joint].rotation), sum));
    return quat_unit(sum);
}

/* The mean of the samples near the lowest, since a captured foot dips below the floor at times. */
float lp_bvh_floor(const lp_bvh_study *study, float size)
{
    float lowest = FLT_MAX, sum = 0;
    int32_t count = 0;
    for (int32_t i = 0; i < study->sample_count; i++)
        if (study->samples[i].upright)
            lowest = minf(lowest, study->samples[i].lowest);
    for (int32_t i = 0; i < study->sample_count; i++)
        if (fabsf(study->samples[i].lowest - lowest) <= 0.05f * size) {
            sum += study->samples[i].lowest;
            count++;
        }
    /* A take may be spent wholly in the air, or on a ladder. */
    return count == 0 || lowest > 0.25f * size ? 0 : sum / (float)count;
}
