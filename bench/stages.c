/* Each stage of a frame by itself: sampling, blending, the hierarchy and the palette. */
#include "base/vector.h"
#include "bench/workload.h"

enum {
    TIME_COUNT = 1024,
    SEEK_COUNT = 256
};

static const bench_clip *played(const bench_job *job)
{
    return job->subject->roles[job->workload->traits & BENCH_DENSE ? CLIP_LONGEST : CLIP_FIRST];
}

static lope_status prepare_play(bench_job *job, lope_error *error)
{
    float *const times = job->data = LP_NEW(&job->arena, float, TIME_COUNT);
    for (int32_t i = 0; times && i < TIME_COUNT; i++)
        times[i] = lope_clip_wrap(played(job)->packed, LOPE_WRAP_LOOP, i / 60.0);
    return times ? LOPE_OK : LP_NO_MEMORY(error);
}

static lope_status prepare_seek(bench_job *job, lope_error *error)
{
    float *const times = job->data = bench_random(&job->arena, TIME_COUNT);
    for (int32_t i = TIME_COUNT - 1; times && i >= 0; i--)
        times[i] = times[i % SEEK_COUNT] * played(job)->duration;
    return times ? LOPE_OK : LP_NO_MEMORY(error);
}

static lope_status sample(const bench_job *job, uint32_t tick)
{
    const float *const times = job->data;
    return lope_clip_sample(played(job)->packed, times[tick % TIME_COUNT], job->subject->poses[0]);
}

static lope_status sample_plainly(const bench_job *job, uint32_t tick)
{
    const float *const times = job->data;
    reference_sample(&played(job)->plain, times[tick % TIME_COUNT], job->subject->plain_poses[0]);
    return LOPE_OK;
}

static void compare_samples(const bench_job *job, bench_gap *gap)
{
    bench_compare_poses(gap, job->subject, 0);
}

const bench_method bench_play = {"joint",        prepare_play,    sample,
                                 sample_plainly, compare_samples, NULL};
const bench_method bench_seek = {"joint",        prepare_seek,    sample,
                                 sample_plainly, compare_samples, NULL};

typedef struct stage {
    lope_layer layers[BENCH_LAYERS];
    const float *weights;
    lope_matrix *palette;
    reference_matrix *plain_palette;
} stage;

static lope_status prepare_stage(bench_job *job, lope_error *error)
{
    static const bench_role roles[BENCH_LAYERS] = {CLIP_FIRST, CLIP_SECOND, CLIP_THIRD, CLIP_FIRST};
    static const float phases[BENCH_LAYERS] = {0.3f, 0.3f, 0.3f, 0.7f};
    static const float two[BENCH_LAYERS] = {0.6f, 0.4f}, four[] = {0.4f, 0.3f, 0.2f, 0.1f};
    const bench_subject *const s = job->subject;
    stage *const made = job->data = LP_NEW(&job->arena, stage, 1);
    if (!made)
        return LP_NO_MEMORY(error);
    made->weights = job->workload->count == 2 ? two : four;
    for (int32_t i = 0; i < BENCH_LAYERS; i++) {
        const bench_clip *const clip = s->roles[roles[i]];
        lope_clip_sample(clip->packed, phases[i] * clip->duration, s->poses[i]);
        reference_sample(&clip->plain, phases[i] * clip->duration, s->plain_poses[i]);
        made->layers[i] = (lope_layer){s->poses[i], NULL, made->weights[i], LOPE_LAYER_MIX};
    }
    made->palette = LP_NEW(&job->arena, lope_matrix, s->joint_count);
    made->plain_palette = LP_NEW(&job->arena, reference_matrix, s->joint_count);
    return job->arena.failed ? LP_NO_MEMORY(error) : LOPE_OK;
}

static lope_status blend(const bench_job *job, uint32_t tick)
{
    (void)tick;
    const stage *const data = job->data;
    return lope_pose_blend(data->layers, job->workload->count, job->subject->poses[BENCH_LAYERS]);
}

static lope_status blend_plainly(const bench_job *job, uint32_t tick)
{
    (void)tick;
    const bench_subject *const s = job->subject;
    const stage *const data = job->data;
    reference_blend(s->plain_poses, data->weights, job->workload->count, s->joint_count,
                    s->plain_poses[BENCH_LAYERS]);
    return LOPE_OK;
}

static void compare_blends(const bench_job *job, bench_gap *gap)
{
    bench_compare_poses(gap, job->subject, BENCH_LAYERS);
}

const bench_method bench_blend = {"joint",       prepare_stage,  blend,
                                  blend_plainly, compare_blends, NULL};

static lope_status hierarchy(const bench_job *job, uint32_t tick)
{
    (void)tick;
    const bench_subject *const s = job->subject;
    return lope_pose_to_model(s->poses[0], s->model, s->joint_count);
}

static lope_status hierarchy_plainly(const bench_job *job, uint32_t tick)
{
    (void)tick;
    const bench_subject *const s = job->subject;
    reference_hierarchy(&s->plain, s->plain_poses[0], s->plain_model);
    return LOPE_OK;
}

static void compare_hierarchies(const bench_job *job, bench_gap *gap)
{
    const bench_subject *const s = job->subject;
    bench_compare_matrices(gap, s->model, s->plain_model, s->joint_count);
}

const bench_method bench_hierarchy = {"joint",           prepare_stage,       hierarchy,
                                      hierarchy_plainly, compare_hierarchies, NULL};

static lope_status palette(const bench_job *job, uint32_t tick)
{
    const bench_subject *const s = job->subject;
    const stage *const data = job->data;
    (void)tick;
    return lope_pose_to_palette(s->poses[0], s->skin, s->model, s->joint_count, data->palette,
                                s->joint_count);
}

static lope_status palette_plainly(const bench_job *job, uint32_t tick)
{
    const stage *const data = job->data;
    LP_TRY(hierarchy_plainly(job, tick));
    reference_palette(&job->subject->plain, job->subject->plain_model, data->plain_palette);
    return LOPE_OK;
}

static void compare_palettes(const bench_job *job, bench_gap *gap)
{
    const stage *const data = job->data;
    bench_compare_matrices(gap, data->palette, data->plain_palette, job->subject->joint_count);
}

const bench_method bench_palette = {"joint",         prepare_stage,    palette,
                                    palette_plainly, compare_palettes, NULL};
