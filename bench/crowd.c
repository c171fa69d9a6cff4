/* The frames of many characters, through lope_crowd_run. Describing them is part of the time. */

#include <stdatomic.h>

#include <lope/crowd.h>

#include "anim/clip.h"
#include "bench/frame.h"
#include "io/system/system.h"

enum {
    COLD_COPIES = 128,
    MOST_THREADS = 2,
    CHUNK = 256, /* Members described, and then run while they are still in the cache. */
};

typedef struct bench_batch {
    lope_crowd *crowd;
    lope_batch_def def;
    lope_clip_layer *layers;
    int32_t layer_count;
} bench_batch;

/* Sampling reads only the frames, so only those need lie apart. */
static lope_clip *copy_clip(const lope_clip *clip, lp_arena *arena)
{
    const lp_frames *const from = &clip->frames;
    lope_clip *const copy = LP_COPY(arena, lope_clip, clip, 1);
    if (!copy)
        return NULL;
    const int32_t blocks = clip->skeleton->block_count;
    copy->frames.centres = LP_COPY(arena, lp_pose_block, from->centres, blocks);
    copy->frames.moving = LP_COPY(arena, uint8_t, from->moving, blocks);
    copy->frames.resting = LP_COPY(arena, uint8_t, from->resting, blocks);
    copy->frames.windows = LP_COPY(arena, lp_windows, from->windows, from->part_count);
    copy->frames.fields = LP_COPY(arena, lp_field_row, from->fields, from->row_count);
    copy->frames.bytes = LP_COPY(arena, uint8_t, from->bytes, frames_byte_count(from));
    return copy;
}

/* Weight 1 for the branches that hang from a part, on either side, and 0 elsewhere; or the reverse.
 */
static lope_status mask_below(bench_job *job, const lope_part parts[2], bool reverse,
                              lope_mask **mask, lope_error *error)
{
    const bench_subject *const s = job->subject;
    const lope_skeleton *const skeleton = lope_asset_skeleton(s->asset);
    if (!s->rig || lope_rig_leg_count(s->rig) != 2)
        return LP_FAIL(error, LOPE_ERROR_UNSUPPORTED, "no biped was found; see `lope rig`");
    const lope_allocator allocator = lp_arena_allocator(&job->arena);
    LP_TRY(lope_mask_create(skeleton, &allocator, mask, error));
    for (int32_t joint = 0; reverse && joint < s->joint_count; joint++)
        lope_mask_set(*mask, joint, 1);
    for (int32_t i = 0; i < 4; i++) {
        const lope_role role = {parts[i / 2], i % 2 ? LOPE_SIDE_LEFT : LOPE_SIDE_RIGHT, 0};
        const int32_t joint = lope_rig_joint(s->rig, role);
        lope_mask_set_branch(*mask, joint, reverse ? 0 : 1);
        lope_mask_set(*mask, joint, 1);
    }
    return LOPE_OK;
}

static void cast_members(bench_job *job, const lope_mask *arms, lope_member *members)
{
    const bench_cast *const c = job->data;
    const uint32_t traits = job->workload->traits;
    const lope_clip *copies[COLD_COPIES];
    for (int32_t i = 0; traits & BENCH_COLD && i < COLD_COPIES; i++)
        copies[i] = copy_clip(c->clips[0]->packed, &job->arena);
    const bench_clip *const third = job->subject->roles[CLIP_THIRD];
    for (ptrdiff_t i = 0; i < job->workload->count; i++) {
        lope_clip_layer *const layers = c->batch->layers + i * c->batch->layer_count;
        layers[0].clip = traits & BENCH_COLD ? copies[7 * i % COLD_COPIES] : c->clips[0]->packed;
        layers[1].clip =
            traits & BENCH_COLD ? copies[(13 * i + 5) % COLD_COPIES] : c->clips[1]->packed;
        if (traits & BENCH_LAYERED) {
            const float seconds = c->random[2 * i] * third->duration;
            layers[2] =
                (lope_clip_layer){third->packed, arms, NULL, seconds, 0.8f, LOPE_LAYER_OVERRIDE};
            layers[3] = (lope_clip_layer){third->packed, NULL, NULL, seconds, 0.2f, LOPE_LAYER_ADD};
        }
        members[i] = (lope_member){.layers = layers,
                                   .layer_count = c->batch->layer_count,
                                   .detail = traits & BENCH_FAR ? 1 : 0};
    }
}

static lope_status prepare(bench_job *job, lope_error *error)
{
    static const lope_part ends[] = {LOPE_PART_HAND, LOPE_PART_FOOT};
    static const lope_part arms[] = {LOPE_PART_UPPER_ARM, LOPE_PART_HAND};
    const uint32_t traits = job->workload->traits;
    const int32_t count = job->workload->count;
    lope_mask *mask = NULL;
    if (traits & (BENCH_FAR | BENCH_LAYERED))
        LP_TRY(mask_below(job, traits & BENCH_FAR ? ends : arms, traits & BENCH_FAR, &mask, error));
    LP_TRY(bench_cast_prepare(job, error));
    bench_cast *const c = job->data;
    bench_batch *const b = c->batch = LP_NEW(&job->arena, bench_batch, 1);
    if (!b)
        return LP_NO_MEMORY(error);
    b->layer_count = traits & BENCH_LAYERED ? 4 : 2;
    b->layers = LP_NEW(&job->arena, lope_clip_layer, (int64_t)count * b->layer_count);
    lope_member *const members = LP_NEW(&job->arena, lope_member, count);
    if (job->arena.failed)
        return LP_NO_MEMORY(error);
    cast_members(job, mask, members);
    lope_batch_def_init(&b->def, sizeof b->def);
    b->def.members = members;
    b->def.member_size = sizeof *members;
    b->def.member_count = count;
    b->def.palettes = c->palettes;
    b->def.matrix_count = (size_t)job->items;
    const lope_allocator allocator = lp_arena_allocator(&job->arena);
    lope_crowd_def def;
    lope_crowd_def_init(&def, sizeof def);
    def.allocator = &allocator;
    def.skin = job->subject->skin;
    def.details = (const lope_mask *const[]){mask};
    def.detail_count = traits & BENCH_FAR ? 1 : 0;
    def.worker_count = MOST_THREADS;
    return lope_crowd_create(&def, &b->crowd, error);
}

/* Workers take the next chunk as they come free, as a job system's do. */
typedef struct worker {
    const bench_job *job;
    _Atomic int32_t *next;
    uint32_t tick;
    int32_t number;
    lope_status status;
} worker;

static void take_chunks(void *data)
{
    worker *const w = data;
    const bench_cast *const c = w->job->data;
    const bench_batch *const b = c->batch;
    const float advance = cast_advance(c, w->tick);
    const int32_t end = w->job->workload->count;
    lope_status status = LOPE_OK;
    for (int32_t first; status == LOPE_OK && (first = atomic_fetch_add(w->next, CHUNK)) < end;) {
        const int32_t count = end - first < CHUNK ? end - first : CHUNK;
        for (ptrdiff_t i = first; i < first + count; i++) {
            const bench_cue now = cast_cue(c, i, advance);
            for (ptrdiff_t k = 0; k < 2; k++) {
                b->layers[i * b->layer_count + k].seconds = now.seconds[k];
                b->layers[i * b->layer_count + k].weight = now.weights[k];
            }
        }
        status = lope_crowd_run(b->crowd, &b->def, first, count, w->number, NULL);
    }
    w->status = status;
}

static lope_status run(const bench_job *job, uint32_t tick)
{
    _Atomic int32_t next = 0;
    worker alone = {job, &next, tick, 0, LOPE_OK};
    take_chunks(&alone);
    return alone.status;
}

static lope_status run_on_two(const bench_job *job, uint32_t tick)
{
    _Atomic int32_t next = 0;
    worker own = {job, &next, tick, 0, LOPE_OK}, other = {job, &next, tick, 1, LOPE_OK};
    lp_system_run_pair(take_chunks, &own, &other);
    return own.status != LOPE_OK ? own.status : other.status;
}

const bench_method bench_crowd = {"joint", prepare, run, bench_cast_run_plainly, bench_cast_compare,
                                  NULL};
const bench_method bench_crowd_alone = {"joint", prepare, run, NULL, NULL, NULL};
const bench_method bench_crowd_on_two = {"joint", prepare, run_on_two, run, NULL, NULL};
