/* A horse canters round a circle under its rider, through to the palettes of both. The model is the
 * horse if it is an animal, and otherwise the rider; a built-in one plays the other part. The
 * yardstick is the reference's frame for the model alone. */
#include <lope/rider.h>

#include "base/matrix.h"
#include "bench/workload.h"
#include "motion/rig/rig.h"

enum {
    HORSE,
    RIDER,
    PAIR,
    WARM_UP_TICKS = 1024
};

static const float tick_seconds = 1.0f / 60, turn_rate = 0.35f;

typedef struct figure {
    const lope_rig *rig;
    lope_pose *pose;
    lope_skin *skin;
    lope_matrix *model, *palette;
    int32_t joint_count;
} figure;

typedef struct pair {
    lope_asset *partner;
    lope_rig *partner_rig;
    figure figures[PAIR];
    lope_horse *horse;
    lope_rider *rider;
    bench_job yardstick;
} pair;

static lope_status dress(const lope_rig *rig, lp_arena *arena, figure *f, lope_error *error)
{
    const int32_t count = lope_skeleton_joint_count(rig->skeleton);
    *f = (figure){.rig = rig,
                  .model = LP_NEW(arena, lope_matrix, count),
                  .palette = LP_NEW(arena, lope_matrix, count),
                  .joint_count = count};
    if (arena->failed)
        return LP_NO_MEMORY(error);
    LP_TRY(lope_pose_create(rig->skeleton, NULL, &f->pose, error));
    LP_TRY(lope_pose_to_model(f->pose, f->model, count));
    return bench_bind_at_rest(rig->skeleton, f->model, f->palette, arena, &f->skin, error);
}

static lope_status mount(pair *p, lope_error *error)
{
    lope_horse_def horse;
    lope_horse_def_init(&horse, sizeof horse);
    horse.rig = p->figures[HORSE].rig;
    LP_TRY(lope_horse_create(&horse, &p->horse, error));
    if (lope_horse_set_gait(p->horse, LOPE_GAIT_CANTER) != LOPE_OK)
        return LP_FAIL(error, LOPE_ERROR_UNSUPPORTED, "it takes four legs to canter");
    lope_horse_set_turn_rate(p->horse, turn_rate);
    lope_rider_def rider;
    lope_rider_def_init(&rider, sizeof rider);
    rider.rig = p->figures[RIDER].rig;
    rider.horse = p->horse;
    return lope_rider_create(&rider, &p->rider, error);
}

static lope_status run(const bench_job *job, uint32_t tick)
{
    (void)tick;
    const pair *const p = job->data;
    LP_TRY(lope_horse_update(p->horse, tick_seconds));
    LP_TRY(lope_rider_update(p->rider, NULL, tick_seconds));
    LP_TRY(lope_horse_pose(p->horse, p->figures[HORSE].pose));
    LP_TRY(lope_rider_pose(p->rider, p->figures[RIDER].pose, p->figures[HORSE].pose));
    for (const figure *f = p->figures; f < p->figures + PAIR; f++)
        LP_TRY(lope_pose_to_palette(f->pose, f->skin, f->model, f->joint_count, f->palette,
                                    f->joint_count));
    return LOPE_OK;
}

static lope_status prepare(bench_job *job, lope_error *error)
{
    const bench_subject *const s = job->subject;
    pair *const p = job->data = LP_NEW(&job->arena, pair, 1);
    if (!p)
        return LP_NO_MEMORY(error);
    p->yardstick = (bench_job){job->workload, s, lp_arena_make(NULL), NULL, 0};
    if (!s->rig)
        return LP_FAIL(error, LOPE_ERROR_UNSUPPORTED, "no rig was found; see `lope rig`");
    const bool animal = s->rig->animal.leg_count > 0;
    LP_TRY(
        lope_asset_load_file(animal ? "builtin:human" : "builtin:horse", NULL, &p->partner, error));
    LP_TRY(lope_asset_create_rig(p->partner, NULL, &p->partner_rig, error));
    LP_TRY(dress(animal ? s->rig : p->partner_rig, &job->arena, &p->figures[HORSE], error));
    LP_TRY(dress(animal ? p->partner_rig : s->rig, &job->arena, &p->figures[RIDER], error));
    LP_TRY(mount(p, error));
    /* Up to speed before the clock starts. */
    for (uint32_t tick = 0; tick < WARM_UP_TICKS; tick++)
        run(job, tick);
    job->items = 1;
    return bench_frame.prepare(&p->yardstick, error);
}

static lope_status run_yardstick(const bench_job *job, uint32_t tick)
{
    return bench_frame.reference(&((const pair *)job->data)->yardstick, tick);
}

static void release(void *data)
{
    const pair *const p = data;
    lope_rider_destroy(p->rider);
    lope_horse_destroy(p->horse);
    for (const figure *f = p->figures; f < p->figures + PAIR; f++) {
        lope_skin_destroy(f->skin);
        lope_pose_destroy(f->pose);
    }
    lope_rig_destroy(p->partner_rig);
    lope_asset_destroy(p->partner);
    lp_arena_release(p->yardstick.arena);
}

const bench_method bench_gait_horse = {"pair", prepare, run, run_yardstick, NULL, release};
