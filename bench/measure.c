/* A busy machine only ever adds time, so the least of many short batches is the best estimate.
 * The very least is passed over, since a virtual machine's clock now and then reads short.
 * The two sides take turns, so that a slow spell falls on both. */
#include "bench/measure.h"

#include <math.h>

#include "io/system/system.h"

static const double batch_ns = 5e5, budget_ns = 2.5e8;
/* One frame of a crowd is a whole batch or more, so it takes longer to gather as many. */
static const double crowd_budget_ns = 7.5e8;

enum {
    LEAST_ROUNDS = 2,
    BATCHES_PER_ROUND = 3, /* The first two warm the caches that the other side has just used. */
    CROWD_SIZE = 1000,
    COMPARED_TICKS = 2,
    TICKS_APART = 37,
};

static const size_t memory_limit = (size_t)1 << 31U;

typedef struct contender {
    bench_run_fn *run;
    uint32_t tick, runs_per_batch;
    double least_ns, next_ns; /* For one run: the least so far, and the next to least. */
} contender;

static double now_ns(const bench_job *job)
{
    return 1e9 * (job->workload->traits & BENCH_TWO_THREADS ? lp_system_seconds()
                                                            : lp_system_thread_seconds());
}

/* Batches grow until they are long enough to time. */
static lope_status time_batch(const bench_job *job, contender *c)
{
    for (;; c->runs_per_batch *= 2) {
        const double start = now_ns(job);
        for (uint32_t i = 0; i < c->runs_per_batch; i++)
            LP_TRY(c->run(job, c->tick++));
        const double taken = now_ns(job) - start;
        if (taken >= batch_ns) {
            const double ns = taken / c->runs_per_batch;
            c->next_ns = fmin(c->next_ns, fmax(c->least_ns, ns));
            c->least_ns = fmin(c->least_ns, ns);
            return LOPE_OK;
        }
    }
}

static lope_status race(const bench_job *job, bench_result *result)
{
    const bench_method *const method = job->workload->method;
    contender sides[] = {{method->run, 0, 1, INFINITY, NAN},
                         {method->reference, 0, 1, INFINITY, NAN}};
    const double end =
        now_ns(job) +
        (job->workload->count >= CROWD_SIZE && method->reference ? crowd_budget_ns : budget_ns);
    for (int32_t round = 0; round < LEAST_ROUNDS || now_ns(job) < end; round++)
        for (contender *side = sides; side < sides + 2 && side->run; side++)
            for (int32_t batch = 0; batch < BATCHES_PER_ROUND; batch++)
                LP_TRY(time_batch(job, side));
    result->ns = sides[0].next_ns / job->items;
    result->reference_ns = sides[1].next_ns / job->items;
    return LOPE_OK;
}

static lope_status compare(const bench_job *job, bench_result *result)
{
    const bench_method *const method = job->workload->method;
    bench_gap gap = {0, 1};
    for (uint32_t i = 1; method->compare && i <= COMPARED_TICKS; i++) {
        LP_TRY(method->run(job, i * TICKS_APART));
        LP_TRY(method->reference(job, i * TICKS_APART));
        method->compare(job, &gap);
    }
    result->difference = method->compare ? (double)(gap.widest / gap.largest) : (double)NAN;
    return LOPE_OK;
}

static lope_status measure(bench_job *job, bench_result *result, lope_error *error)
{
    LP_TRY(job->workload->method->prepare(job, error));
    if (compare(job, result) != LOPE_OK || race(job, result) != LOPE_OK)
        return LP_BAD_DATA(error, "the library refused the work");
    if (result->difference > (double)job->subject->allowed_difference)
        return LP_BAD_DATA(error,
                           "lope and the reference differ by %.2g%%, so their times mean nothing",
                           100 * result->difference);
    return LOPE_OK;
}

lope_status bench_measure(const bench_subject *subject, const bench_workload *workload,
                          bench_result *result, lope_error *error)
{
    bench_job job = {workload, subject, lp_arena_make(NULL), NULL, subject->joint_count};
    job.arena.limit = memory_limit;
    result->workload = workload;
    const lope_status status = measure(&job, result, error);
    if (job.data && workload->method->release)
        workload->method->release(job.data);
    lp_arena_release(job.arena);
    if (status != LOPE_OK)
        lp_error_prefix(error, "workload %s", workload->name);
    return status;
}
