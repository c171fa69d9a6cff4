#include "io/bake/take.h"

#include "anim/joints.h"
#include "io/bake/driver.h"

enum {
    MOST_KEYS = 1000000
};

/* In hip heights: how far interpolation may move a planted foot. */
static const float foot_tolerance = 0.001f;

static lope_status allocate(lp_take *take, const lp_stage *stage, lp_take_timing timing,
                            lope_error *error)
{
    const double count = fmax(ceil(timing.seconds / timing.interval - 0.01), 1) + 1;
    take->joint_count = stage->skeleton->joint_count;
    lope_transform *joints = NULL;
    if (count <= MOST_KEYS) {
        take->key_count = (int32_t)count;
        take->keys = LP_NEW(stage->arena, lp_take_key, take->key_count);
        joints = LP_NEW(stage->arena, lope_transform, (int64_t)take->key_count * take->joint_count);
    }
    if (!joints)
        return LP_FAIL(error, LOPE_ERROR_MEMORY,
                       "%.0f poses of %d nodes are too many to hold; lower --seconds or --fps, "
                       "raise --limit memory=N, or if the model is not in metres, give --unit",
                       count, take->joint_count);
    for (int32_t i = 0; i < take->key_count; i++)
        take->keys[i].joints = joints + (int64_t)i * take->joint_count;
    return LOPE_OK;
}

static lope_transform posed_joint(const lp_stage *stage, int32_t joint)
{
    const int32_t own = stage->rig->skeleton->joint_count;
    if (joint < own)
        return block_get_transform(stage->pose->blocks, joint);
    return joint < stage->rider.holder ? block_get_transform(stage->rider.pose->blocks, joint - own)
                                       : block_get_transform(stage->skeleton->rest, joint);
}

static lope_status capture(lp_take_key *key, const lp_host *host, lope_error *error)
{
    bool sound = lp_host_pose(host, 0) == LOPE_OK;
    for (int32_t joint = 0; joint < host->stage->skeleton->joint_count; joint++) {
        key->joints[joint] = posed_joint(host->stage, joint);
        sound = sound && transform_finite(&key->joints[joint]);
    }
    for (int32_t leg = 0; leg < host->stage->leg_count; leg++)
        key->foot_down[leg] = host->stage->driver->foot_down(host, leg);
    return sound ? LOPE_OK
                 : LP_BAD_DATA(error, "at %.2f s the pose is out of the range of numbers",
                               host->time);
}

/* A cycle's footstep at the seam may be timed just either side of it. It belongs at the start. */
static lope_status gather_events(lp_take *take, const lp_host *host, double start,
                                 lp_take_timing timing, lope_error *error)
{
    const double from = start - timing.seconds * (timing.cycle ? 0.005 : 1e-6);
    take->events = LP_NEW(host->stage->arena, lope_event, host->moment_count);
    take->event_count = 0;
    if (!take->events)
        return LP_NO_MEMORY(error);
    for (int32_t i = 0; i < host->moment_count; i++) {
        const lp_host_moment *const moment = &host->moments[i];
        const double share = (moment->time - start) / timing.seconds;
        if (moment->time >= from && moment->time < from + timing.seconds)
            take->events[take->event_count++] =
                (lope_event){moment->name, share < 1e-4 ? 0 : (float)(share * timing.duration)};
    }
    return LOPE_OK;
}

lope_status lp_take_record(lp_take *take, lp_host *host, lp_take_timing timing, lope_error *error)
{
    LP_TRY(allocate(take, host->stage, timing, error));
    const lp_host start = *host;
    for (int32_t i = 0; i < take->key_count; i++) {
        lp_take_key *const key = &take->keys[i];
        const double elapsed = i + 1 < take->key_count ? i * timing.interval : timing.seconds;
        LP_TRY(lp_host_advance(host, start.time + elapsed, error));
        LP_TRY(capture(key, host, error));
        key->time = (float)(elapsed / timing.seconds * timing.duration);
        key->place = lp_place_from(start.place, host->place);
    }
    take->course = (lp_course){{(host->covered.ahead - start.covered.ahead) / timing.duration,
                                (host->covered.left - start.covered.left) / timing.duration},
                               (host->place.heading - start.place.heading) / timing.duration};
    take->speed = (host->path - start.path) / timing.duration;
    take->fences = host->fences;
    take->start = start.time;
    return gather_events(take, host, start.time, timing, error);
}

/* A joint's model matrix part of the way between two keys, as a player would interpolate it. */
static lope_matrix joint_between(const lope_skeleton *skeleton, const lp_take_key *from,
                                 const lp_take_key *to, float share, int32_t joint)
{
    lope_matrix model = matrix_identity();
    for (; joint != LOPE_NONE; joint = skeleton->parents[joint]) {
        const lope_transform *const a = &from->joints[joint], *const b = &to->joints[joint];
        const lope_transform mixed = {v3_lerp(a->translation, b->translation, share),
                                      quat_slerp(a->rotation, b->rotation, share), a->scale};
        const lope_matrix local = lp_matrix_compose(&mixed);
        model = lp_matrix_mul(&local, &model);
    }
    return model;
}

static lope_matrix joint_at(const lope_skeleton *skeleton, const lp_take_key *key, int32_t joint)
{
    return joint_between(skeleton, key, key, 0, joint);
}

float lp_take_seam(const lp_take *take, const lp_stage *stage)
{
    const lope_rig *const rig = stage->rig;
    float worst = 0;
    for (int32_t joint = 0; joint < take->joint_count; joint++) {
        const lope_matrix first = joint_at(stage->skeleton, &take->keys[0], joint);
        const lope_matrix last = joint_at(stage->skeleton, &take->keys[take->key_count - 1], joint);
        worst = maxf(worst, v3_distance(matrix_origin(&first), matrix_origin(&last)));
    }
    return worst * rig->unit / rig->hip_height;
}

void lp_take_close(lp_take *take)
{
    const int32_t last = take->key_count - 1;
    for (int32_t joint = 0; joint < take->joint_count; joint++) {
        const lope_transform first = take->keys[0].joints[joint];
        lope_transform *const end = &take->keys[last].joints[joint];
        const vec3 shift = v3_sub(first.translation, end->translation);
        const quat turn = quat_mul(first.rotation, quat_inverse(end->rotation));
        for (int32_t i = 1; i < last; i++) {
            lope_transform *const local = &take->keys[i].joints[joint];
            const float share = take->keys[i].time / take_duration(take);
            local->translation = v3_madd(local->translation, shift, share);
            local->rotation = quat_mul(quat_nlerp(quat_identity(), turn, share), local->rotation);
        }
        *end = first;
    }
}

/* How far a sole strays at key `index` if only every `stride`th key is kept, in metres. */
static float sole_error(const lp_take *take, const lope_rig *rig, const lp_stage_leg *leg,
                        int32_t index, int32_t stride)
{
    const int32_t foot = leg->foot;
    const lp_take_key *const from = &take->keys[index - index % stride];
    const lope_matrix exact = joint_at(rig->skeleton, &take->keys[index], foot);
    const lope_matrix played = joint_between(rig->skeleton, from, from + stride,
                                             (float)(index % stride) / (float)stride, foot);
    lope_matrix to_foot;
    lp_matrix_invert(&rig->rest[foot], &to_foot);
    const vec3 heel = leg->heel, ball = v3_add(heel, v3(0, 0, leg->length));
    const vec3 points[] = {matrix_point(&to_foot, heel), matrix_point(&to_foot, ball)};
    float worst = 0;
    for (int32_t i = 0; i < LP_COUNT(points); i++)
        worst = maxf(
            worst, v3_distance(matrix_point(&exact, points[i]), matrix_point(&played, points[i])));
    return worst * rig->unit;
}

static bool feet_hold(const lp_take *take, const lp_stage *stage, int32_t stride)
{
    const lope_rig *const rig = stage->rig;
    for (int32_t i = 0; i + 1 < take->key_count; i++) {
        for (int32_t k = 0; k < stage->leg_count; k++) {
            const lp_stage_leg *const leg = &stage->legs[k];
            if (take->keys[i].foot_down[k] && leg->foot != LOPE_NONE &&
                sole_error(take, rig, leg, i, stride) > foot_tolerance * rig->hip_height)
                return false;
        }
    }
    return true;
}

void lp_take_thin(lp_take *take, const lp_stage *stage, int32_t per_frame)
{
    int32_t stride = per_frame;
    while (stride > 1 && !feet_hold(take, stage, stride))
        stride /= 2;
    take->key_count = (take->key_count - 1) / stride + 1;
    for (int32_t i = 0; i < take->key_count; i++)
        take->keys[i] = take->keys[i * stride];
}
