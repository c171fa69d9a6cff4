/* A whole frame: each character samples two clips, blends them, and makes a
 * palette. */
#include "bench/frame.h"

lope_status bench_cast_prepare(bench_job *job, lope_error *error)
{
    const bench_clip *const *const roles = job->subject->roles;
    const int64_t joints = (int64_t)job->workload->count * job->subject->joint_count;
    if ((uint64_t)joints * sizeof(lope_matrix) > job->arena.limit / 3)
        return LP_FAIL(error, LOPE_ERROR_UNSUPPORTED,
                       "so many palettes of this size are too large");
    bench_cast *const c = job->data = LP_NEW(&job->arena, bench_cast, 1);
    if (!c)
        return LP_NO_MEMORY(error);
    *c = job->workload->traits & BENCH_DENSE
             ? (bench_cast){.clips = {roles[CLIP_LONGEST], roles[CLIP_LONGEST]},
                            .cycle = 900,
                            .lag = 0.5f}
             : (bench_cast){.clips = {roles[CLIP_FIRST], roles[CLIP_SECOND]}, .cycle = 64};
    c->random = bench_random(&job->arena, 2 * job->workload->count);
    c->palettes = LP_NEW(&job->arena, lope_matrix, joints);
    if (job->workload->method->reference)
        c->plain_palettes = LP_NEW(&job->arena, reference_matrix, joints);
    job->items = (double)joints;
    return job->arena.failed ? LP_NO_MEMORY(error) : LOPE_OK;
}

static lope_status in_stages(const bench_subject *s, const bench_cast *c, const bench_cue *now,
                             lope_matrix *palette)
{
    const lope_layer layers[] = {{s->poses[0], NULL, now->weights[0], LOPE_LAYER_MIX},
                                 {s->poses[1], NULL, now->weights[1], LOPE_LAYER_MIX}};
    LP_TRY(lope_clip_sample(c->clips[0]->packed, now->seconds[0], s->poses[0]));
    LP_TRY(lope_clip_sample(c->clips[1]->packed, now->seconds[1], s->poses[1]));
    LP_TRY(lope_pose_blend(layers, 2, s->poses[0]));
    LP_TRY(lope_pose_to_model(s->poses[0], s->model, s->joint_count));
    return lope_skin_palette(s->skin, s->model, s->joint_count, palette, s->joint_count);
}

static lope_status fused(const bench_subject *s, const bench_cast *c, const bench_cue *now,
                         lope_matrix *palette)
{
    LP_TRY(lope_clip_mix(c->clips[0]->packed, now->seconds[0], c->clips[1]->packed, now->seconds[1],
                         now->weights[1], s->poses[1], s->poses[0]));
    return lope_pose_to_palette(s->poses[0], s->skin, s->model, s->joint_count, palette,
                                s->joint_count);
}

static lope_status run(const bench_job *job, uint32_t tick)
{
    const bench_subject *const s = job->subject;
    const bench_cast *const c = job->data;
    const int32_t joints = s->joint_count;
    const float advance = cast_advance(c, tick);
    for (ptrdiff_t i = 0; i < job->workload->count; i++) {
        const bench_cue now = cast_cue(c, i, advance);
        lope_matrix *const palette = c->palettes + i * joints;
        LP_TRY(job->workload->traits & BENCH_STAGED ? in_stages(s, c, &now, palette)
                                                    : fused(s, c, &now, palette));
    }
    return LOPE_OK;
}

lope_status bench_cast_run_plainly(const bench_job *job, uint32_t tick)
{
    const bench_subject *const s = job->subject;
    const bench_cast *const c = job->data;
    const float advance = cast_advance(c, tick);
    for (ptrdiff_t i = 0; i < job->workload->count; i++) {
        const bench_cue now = cast_cue(c, i, advance);
        reference_sample(&c->clips[0]->plain, now.seconds[0], s->plain_poses[0]);
        reference_sample(&c->clips[1]->plain, now.seconds[1], s->plain_poses[1]);
        reference_blend(s->plain_poses, now.weights, 2, s->joint_count, s->plain_poses[0]);
        reference_hierarchy(&s->plain, s->plain_poses[0], s->plain_model);
        reference_palette(&s->plain, s->plain_model, c->plain_palettes + i * s->joint_count);
    }
    return LOPE_OK;
}

void bench_cast_compare(const bench_job *job, bench_gap *gap)
{
    const bench_cast *const c = job->data;
    bench_compare_matrices(gap, c->palettes, c->plain_palettes, (int64_t)job->items);
}

const bench_method bench_frame = {
    "joint", bench_cast_prepare, run, bench_cast_run_plainly, bench_cast_compare, NULL};
