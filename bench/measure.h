/* Times a workload beside the reference, after checking that they do the same work. */
#ifndef BENCH_MEASURE_H
#define BENCH_MEASURE_H

#include "bench/workload.h"

typedef struct bench_result {
    const bench_workload *workload;
    double ns, reference_ns; /* For each item. */
    double difference;       /* As a share of the largest value compared. */
} bench_result;

/* What the workload has no reference for is NaN. */
lope_status bench_measure(const bench_subject *subject, const bench_workload *workload,
                          bench_result *result, lope_error *error);

#endif
