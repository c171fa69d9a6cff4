/* A workload is one piece of work, done by lope's public API and by the reference.
 * To add one, write its method and give it a row in workloads.c. */
#ifndef BENCH_WORKLOAD_H
#define BENCH_WORKLOAD_H

#include "bench/subject.h"

typedef struct bench_workload bench_workload;

/* One workload being measured. */
typedef struct bench_job {
    const bench_workload *workload;
    const bench_subject *subject;
    lp_arena arena;
    void *data;   /* The method's own. */
    double items; /* Joints, vertices or solves in one run. */
} bench_job;

/* The largest difference between two outputs, and the largest value in them. */
typedef struct bench_gap {
    float widest, largest;
} bench_gap;

/* Outputs go to the heap through calls that the compiler cannot see into, so none is dropped. */
typedef lope_status bench_run_fn(const bench_job *job, uint32_t tick);

typedef struct bench_method {
    const char *unit;
    /* LOPE_ERROR_UNSUPPORTED leaves the workload out, as not suiting this subject. */
    lope_status (*prepare)(bench_job *job, lope_error *error);
    bench_run_fn *run;
    /* These three may be NULL. `compare` follows a run of each at the same tick. */
    bench_run_fn *reference;
    void (*compare)(const bench_job *job, bench_gap *gap);
    void (*release)(void *data);
} bench_method;

enum {
    BENCH_DENSE = 1,        /* Plays the longest clip. */
    BENCH_COLD = 2,         /* From many copies of it. */
    BENCH_LAYERED = 4,      /* With a masked layer and an additive one. */
    BENCH_FAR = 8,          /* With fingers and toes left out. */
    BENCH_TWO_THREADS = 16, /* And so timed by the wall clock. */
    BENCH_STAGED = 32       /* Samples and blends in separate calls. */
};

struct bench_workload {
    const char *name;
    const bench_method *method;
    int32_t count; /* Of layers or characters. */
    uint32_t traits;
};

enum {
    BENCH_MOST_WORKLOADS = 64
};

extern const bench_workload bench_workloads[];
extern const int32_t bench_workload_count;

extern const bench_method bench_play, bench_seek, bench_blend, bench_hierarchy, bench_palette,
    bench_frame, bench_crowd, bench_crowd_alone, bench_crowd_on_two, bench_skin, bench_ik,
    bench_gait_biped, bench_gait_horse;

/* The first `count` numbers, from 0 to 1, of the sequence that all workloads share. */
float *bench_random(lp_arena *arena, int32_t count);

void bench_compare_floats(bench_gap *gap, const float *a, const float *b, int64_t count);
void bench_compare_poses(bench_gap *gap, const bench_subject *subject, int32_t index);
void bench_compare_matrices(bench_gap *gap, const lope_matrix *a, const reference_matrix *b,
                            int64_t count);

#endif
