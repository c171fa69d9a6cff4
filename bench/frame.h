/* What the characters of a frame workload play, for the stages, the crowd and the reference. */
#ifndef BENCH_FRAME_H
#define BENCH_FRAME_H

#include "bench/workload.h"

typedef struct bench_cast {
    const bench_clip *clips[2];
    uint32_t cycle; /* Ticks in one loop of a clip. */
    float lag;      /* The second clip's phase, after the first's. */
    float *random;  /* Per character: a phase, and a share for the second clip. */
    lope_matrix *palettes;
    reference_matrix *plain_palettes; /* NULL if the workload has no reference. */
    struct bench_batch *batch;        /* The crowd's own. */
} bench_cast;

typedef struct bench_cue {
    float seconds[2], weights[2];
} bench_cue;

static inline float cast_advance(const bench_cast *c, uint32_t tick)
{
    return (float)(tick % c->cycle) / (float)c->cycle;
}

static inline bench_cue cast_cue(const bench_cast *c, ptrdiff_t character, float advance)
{
    const float first = c->random[2 * character] + advance, second = first + c->lag;
    const float share = 0.1f + 0.8f * c->random[2 * character + 1];
    return (bench_cue){{(first - (float)(int32_t)first) * c->clips[0]->duration,
                        (second - (float)(int32_t)second) * c->clips[1]->duration},
                       {1 - share, share}};
}

/* Makes the job's data a bench_cast. */
lope_status bench_cast_prepare(bench_job *job, lope_error *error);
lope_status bench_cast_run_plainly(const bench_job *job, uint32_t tick);
void bench_cast_compare(const bench_job *job, bench_gap *gap);

#endif
