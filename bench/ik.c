/* Solves the left leg for scattered targets, in poses through the first clip. */
#include <lope/ik.h>

#include "base/matrix.h"
#include "bench/workload.h"

enum {
    SOLVES = 256
};

typedef struct legs {
    lope_pose *poses[SOLVES];
    lope_two_bone_def defs[SOLVES];
} legs;

static int32_t left(const lope_rig *rig, lope_part part)
{
    return rig ? lope_rig_joint(rig, (lope_role){part, LOPE_SIDE_LEFT, 0}) : LOPE_NONE;
}

static void aim(const bench_subject *s, const float random[3], lope_two_bone_def *def)
{
    const vec3 scatter = v3_scale(v3_sub(v3_load(random), v3(0.5f, 0.5f, 0.5f)), 0.2f);
    def->target = v3_add(v3_add(matrix_origin(&s->model[def->end]), scatter), v3(0, 0.15f, 0));
    def->pole = matrix_column(&s->model[def->middle], 1);
    def->hinge = v3(0, 0, 1);
}

static lope_status prepare(bench_job *job, lope_error *error)
{
    const bench_subject *const s = job->subject;
    const bench_clip *const clip = s->roles[CLIP_FIRST];
    lope_two_bone_def def;
    lope_two_bone_def_init(&def, sizeof def);
    def.upper = left(s->rig, LOPE_PART_THIGH);
    def.middle = left(s->rig, LOPE_PART_SHIN);
    def.end = left(s->rig, LOPE_PART_FOOT);
    if (lope_ik_two_bone(&def, s->poses[0], NULL) != LOPE_OK)
        return LP_FAIL(error, LOPE_ERROR_UNSUPPORTED, "no leg of two bones was found");
    const float *const random = bench_random(&job->arena, 3 * SOLVES);
    legs *const all = job->data = LP_NEW(&job->arena, legs, 1);
    if (job->arena.failed)
        return LP_NO_MEMORY(error);
    for (ptrdiff_t i = 0; i < SOLVES; i++) {
        LP_TRY(lope_pose_create(lope_asset_skeleton(s->asset), NULL, &all->poses[i], error));
        lope_clip_sample(clip->packed, clip->duration * (float)i / SOLVES, all->poses[i]);
        lope_pose_to_model(all->poses[i], s->model, s->joint_count);
        all->defs[i] = def;
        aim(s, random + 3 * i, &all->defs[i]);
    }
    job->items = 1;
    return LOPE_OK;
}

/* Every other lap takes a neighbour's target, so that no leg starts out solved. */
static lope_status run(const bench_job *job, uint32_t tick)
{
    const legs *const all = job->data;
    return lope_ik_two_bone(&all->defs[(tick + tick / SOLVES % 2) % SOLVES],
                            all->poses[tick % SOLVES], NULL);
}

static void release(void *data)
{
    for (int32_t i = 0; i < SOLVES; i++)
        lope_pose_destroy(((legs *)data)->poses[i]);
}

const bench_method bench_ik = {"solve", prepare, run, NULL, NULL, release};
