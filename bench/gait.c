/* A whole planted update of a biped that runs round a circle, through to its palette.
 * The reference has no gait, so the yardstick is its frame of two blended clips. */
#include <lope/biped.h>

#include "base/vector.h"
#include "bench/workload.h"

enum {
    LAP_TICKS = 1024
};

static const float tick_seconds = 1.0f / 60;
/* A jog for a human; other sizes go at the same Froude number. */
static const float human_speed = 3, human_hip_height = 0.9f;

typedef struct runner {
    lope_biped *biped;
    lope_biped_input lap[LAP_TICKS];
    lope_matrix *palette;
    bench_job yardstick;
} runner;

static void lay_out_lap(const lope_rig *rig, lope_biped_input lap[LAP_TICKS])
{
    const float speed = human_speed * sqrtf(lope_rig_hip_height(rig) / human_hip_height);
    const float radius = speed * tick_seconds * LAP_TICKS / LP_TAU;
    const vec3 forward = lope_rig_forward(rig), right = v3(-forward.z, 0, forward.x);
    for (int32_t i = 0; i < LAP_TICKS; i++) {
        lope_biped_input_init(&lap[i], sizeof lap[i]);
        lap[i].heading = LP_TAU * (float)i / LAP_TICKS;
        const vec3 place = v3_yaw(v3_scale(right, radius), sin_cos(lap[i].heading));
        lap[i].position = (lope_point){(double)place.x, 0, (double)place.z};
    }
}

static lope_status prepare(bench_job *job, lope_error *error)
{
    const bench_subject *const s = job->subject;
    runner *const r = job->data = LP_NEW(&job->arena, runner, 1);
    if (!r)
        return LP_NO_MEMORY(error);
    r->yardstick = (bench_job){job->workload, s, lp_arena_make(NULL), NULL, 0};
    lope_biped_def def;
    lope_biped_def_init(&def, sizeof def);
    def.rig = s->rig;
    if (!s->rig || lope_biped_create(&def, &r->biped, NULL) != LOPE_OK)
        return LP_FAIL(error, LOPE_ERROR_UNSUPPORTED, "no biped was found; see `lope rig`");
    lay_out_lap(s->rig, r->lap);
    r->palette = LP_NEW(&job->arena, lope_matrix, s->joint_count);
    if (!r->palette)
        return LP_NO_MEMORY(error);
    /* Up to speed before the clock starts, so that no batch gets to time standing still. */
    for (int32_t i = 0; i < LAP_TICKS; i++)
        lope_biped_update(r->biped, &r->lap[i], tick_seconds);
    return bench_frame.prepare(&r->yardstick, error);
}

static lope_status run(const bench_job *job, uint32_t tick)
{
    const bench_subject *const s = job->subject;
    const runner *const r = job->data;
    LP_TRY(lope_biped_update(r->biped, &r->lap[tick % LAP_TICKS], tick_seconds));
    LP_TRY(lope_biped_pose(r->biped, s->poses[0]));
    return lope_pose_to_palette(s->poses[0], s->skin, s->model, s->joint_count, r->palette,
                                s->joint_count);
}

static lope_status run_yardstick(const bench_job *job, uint32_t tick)
{
    return bench_frame.reference(&((const runner *)job->data)->yardstick, tick);
}

static void release(void *data)
{
    const runner *const r = data;
    lope_biped_destroy(r->biped);
    lp_arena_release(r->yardstick.arena);
}

const bench_method bench_gait_biped = {"joint", prepare, run, run_yardstick, NULL, release};
