#include "base/matrix.h"
#include "bench/workload.h"

const bench_workload bench_workloads[] = {
    {"play", &bench_play, 1, 0},
    {"play_dense", &bench_play, 1, BENCH_DENSE},
    {"seek", &bench_seek, 1, 0},
    {"seek_dense", &bench_seek, 1, BENCH_DENSE},
    {"blend2", &bench_blend, 2, 0},
    {"blend4", &bench_blend, 4, 0},
    {"hierarchy", &bench_hierarchy, 1, 0},
    {"palette", &bench_palette, 1, 0},
    {"frame_1", &bench_frame, 1, 0},
    {"staged_frame_1", &bench_frame, 1, BENCH_STAGED},
    {"frame_1000", &bench_crowd, 1000, 0},
    {"frame_10000", &bench_crowd, 10000, 0},
    {"frame_100000", &bench_crowd_alone, 100000, 0},
    {"dense_frame_1", &bench_frame, 1, BENCH_DENSE},
    {"dense_frame_10000", &bench_crowd, 10000, BENCH_DENSE},
    {"cold_frame_10000", &bench_crowd_alone, 10000, BENCH_DENSE | BENCH_COLD},
    {"layered_frame_1000", &bench_crowd_alone, 1000, BENCH_LAYERED},
    {"far_frame_1000", &bench_crowd_alone, 1000, BENCH_FAR},
    {"two_thread_frame_10000", &bench_crowd_on_two, 10000, BENCH_TWO_THREADS},
    {"skin", &bench_skin, 1, 0},
    {"ik", &bench_ik, 1, 0},
    {"gait_biped", &bench_gait_biped, 1, 0},
    {"gait_horse", &bench_gait_horse, 1, 0},
};
const int32_t bench_workload_count = LP_COUNT(bench_workloads);
_Static_assert(LP_COUNT(bench_workloads) <= BENCH_MOST_WORKLOADS, "too many workloads");

float *bench_random(lp_arena *arena, int32_t count)
{
    float *const numbers = LP_NEW(arena, float, count);
    uint32_t x = 1;
    for (int32_t i = 0; numbers && i < count; i++) {
        x = 1664525U * x + 1013904223U;
        numbers[i] = (float)(x >> 8U) / 16777216.0f;
    }
    return numbers;
}

void bench_compare_floats(bench_gap *gap, const float *a, const float *b, int64_t count)
{
    for (int64_t i = 0; i < count; i++) {
        const float difference = fabsf(a[i] - b[i]);
        gap->widest = maxf(gap->widest, isnan(difference) ? INFINITY : difference);
        gap->largest = maxf(fabsf(b[i]), gap->largest);
    }
}

void bench_compare_poses(bench_gap *gap, const bench_subject *subject, int32_t index)
{
    for (int32_t joint = 0; joint < subject->joint_count; joint++) {
        reference_joint ours = bench_plain_joint(subject->poses[index], joint);
        const float *const theirs = subject->plain_poses[index][joint].values;
        const quat rotation = quat_near(quat_load(ours.values + REFERENCE_ROTATION),
                                        quat_load(theirs + REFERENCE_ROTATION));
        memcpy(ours.values + REFERENCE_ROTATION, &rotation, sizeof rotation);
        bench_compare_floats(gap, ours.values, theirs, REFERENCE_FLOATS);
    }
}

void bench_compare_matrices(bench_gap *gap, const lope_matrix *a, const reference_matrix *b,
                            int64_t count)
{
    for (int64_t i = 0; i < count; i++) {
        reference_matrix ours;
        lp_matrix_store(&a[i], ours.m);
        bench_compare_floats(gap, ours.m, b[i].m, LP_COUNT(ours.m));
    }
}
