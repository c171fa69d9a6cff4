/* The character that is measured, in lope's form and in the reference's. */
#ifndef BENCH_SUBJECT_H
#define BENCH_SUBJECT_H

#include <lope/asset_rig.h>

#include "bench/reference.h"
#include "io/asset.h"

/* The first three clips that move, repeated if there are fewer, and the longest. */
typedef enum bench_role {
    CLIP_FIRST,
    CLIP_SECOND,
    CLIP_THIRD,
    CLIP_LONGEST,
    CLIP_ROLES
} bench_role;

enum {
    BENCH_LAYERS = 4
};

typedef struct bench_clip {
    int32_t index; /* In the asset. */
    float duration;
    lope_clip *packed;
    reference_clip plain;
} bench_clip;

typedef struct bench_subject {
    lp_arena arena;
    const lope_asset *asset;
    const lp_surface *surface; /* The skinned one with the most vertices. */
    lope_isa isa;
    int32_t joint_count;
    bench_clip clips[CLIP_ROLES]; /* No two the same. */
    int32_t clip_count;
    const bench_clip *roles[CLIP_ROLES];
    lope_skin *skin; /* Every joint, bound at rest. */
    lope_rig *rig;   /* NULL if none was found. */
    reference_skeleton plain;
    /* How far the two may differ, given that the reference only interpolates linearly. */
    float allowed_difference;

    /* Scratch that all workloads share. Blends go to the last pose. */
    lope_pose *poses[BENCH_LAYERS + 1];
    reference_joint *plain_poses[BENCH_LAYERS + 1];
    lope_matrix *model;
    reference_matrix *plain_model;
} bench_subject;

/* The asset must outlive it. Its skeleton is switched to the kernels of `isa`. */
lope_status bench_subject_create(lope_asset *asset, lope_isa isa, bench_subject **subject,
                                 lope_error *error);
void bench_subject_destroy(bench_subject *subject);

/* A skin of every joint, given their matrices at rest. Fills in `inverses`. */
lope_status bench_bind_at_rest(const lope_skeleton *skeleton, const lope_matrix *rest,
                               lope_matrix *inverses, lp_arena *arena, lope_skin **skin,
                               lope_error *error);

reference_joint bench_plain_joint(const lope_pose *pose, int32_t joint);

#endif
