/* Members wait in a queue for their level of detail until there are enough to fill the lanes. Each
 * is then posed by itself, so that they need share nothing but the skin. */
#include <lope/crowd.h>

#include "anim/blend.h"
#include "anim/clip.h"
#include "anim/kernels.h"
#include "base/def.h"
#include "base/error.h"
#include "base/vector.h"

LP_NO_TAIL_PADDING(lope_crowd_def, reserved);
LP_NO_TAIL_PADDING(lope_batch_def, tick);
LP_NO_TAIL_PADDING(lope_member, interval);

enum {
    /* On both sides of a worker's arrays. A core that reads or fetches ahead in whatever lies next
     * to one would take its cache lines from the core that is writing it. */
    WORKER_GAP = 1024,
    NEARBY_BYTES = 256,
};

typedef struct queue {
    int32_t members[BLOCK_WIDTH];
    int32_t count;
} queue;

typedef struct workspace {
    lope_pose *poses;   /* One for each lane, their blocks end to end; then one for each layer. */
    lope_layer *layers; /* A member's, after its gait's. */
    queue *queues;      /* Per level of detail. */
    uint8_t *skipped;   /* Per block, for the members being posed. */
    lp_matrix_rows *models;
    lope_matrix *discard; /* The palette of lanes that are empty. */
} workspace;

struct lope_crowd {
    lp_arena arena;
    const lope_skeleton *skeleton;
    lp_detail *details;
    workspace *workers;
    lope_pose rest;
    int32_t detail_count, worker_count, layer_limit, slot_count;
};

typedef struct run {
    const lope_crowd *crowd;
    const workspace *work;
    lope_batch_def batch;
    lope_status status;
    lope_error *error;
} run;

void lope_crowd_def_init(lope_crowd_def *def, size_t size)
{
    const lope_crowd_def defaults = {.worker_count = 1, .layer_limit = 4};
    def_write(def, size, &defaults, sizeof defaults);
}

void lope_batch_def_init(lope_batch_def *def, size_t size)
{
    const lope_batch_def defaults = {0};
    def_write(def, size, &defaults, sizeof defaults);
}

static lope_status check_def(const lope_crowd_def *def, lope_error *error)
{
    if (!def->skin || def->detail_count < 0 || def->detail_count > UINT16_MAX ||
        (def->detail_count > 0 && !def->details))
        return LP_BAD_ARGUMENT(error, "a crowd needs a skin, and a mask for each level of detail");
    if (def->worker_count < 1 || def->layer_limit < 0)
        return LP_BAD_ARGUMENT(error, "worker_count must be 1 or more, and layer_limit 0 or more");
    for (int32_t i = 0; i < def->detail_count; i++)
        if (!def->details[i] || def->details[i]->skeleton != def->skin->skeleton)
            return LP_BAD_ARGUMENT(error, "details[%d]: it is not a mask of the skin's skeleton",
                                   i);
    return LOPE_OK;
}

static void *worker_array(lp_arena *arena, int64_t count, size_t size)
{
    char *const padded = LP_NEW(arena, char, count *(int64_t)size + 2 * WORKER_GAP);
    return padded ? padded + WORKER_GAP : NULL;
}

#define WORKER_ARRAY(arena, type, count) ((type *)worker_array(arena, count, sizeof(type)))

static void make_workspace(lope_crowd *crowd, workspace *work)
{
    lp_arena *const arena = &crowd->arena;
    const lope_skeleton *const skeleton = crowd->skeleton;
    const int64_t pose_count = (int64_t)BLOCK_WIDTH + crowd->layer_limit;
    work->poses = LP_NEW(arena, lope_pose, pose_count);
    work->layers = WORKER_ARRAY(arena, lope_layer, (int64_t)crowd->layer_limit + 1);
    work->queues = WORKER_ARRAY(arena, queue, crowd->detail_count);
    work->skipped = WORKER_ARRAY(arena, uint8_t, skeleton->block_count);
    work->models = WORKER_ARRAY(arena, lp_matrix_rows, crowd->details[0].depth_count);
    work->discard = WORKER_ARRAY(arena, lope_matrix, crowd->slot_count);
    lp_pose_block *const blocks =
        WORKER_ARRAY(arena, lp_pose_block, pose_count * skeleton->block_count);
    float *const morphs = WORKER_ARRAY(arena, float, pose_count * skeleton->morph_count);
    for (int64_t i = 0; !arena->failed && i < pose_count; i++)
        work->poses[i] = (lope_pose){.skeleton = skeleton,
                                     .blocks = blocks + i * skeleton->block_count,
                                     .morphs = morphs + i * skeleton->morph_count};
}

static lope_status fill(lope_crowd *crowd, const lope_crowd_def *def, lope_error *error)
{
    const lope_skeleton *const skeleton = crowd->skeleton = def->skin->skeleton;
    lp_arena *const arena = &crowd->arena;
    crowd->rest =
        (lope_pose){.skeleton = skeleton, .blocks = skeleton->rest, .morphs = skeleton->morph_rest};
    crowd->detail_count = def->detail_count + 1;
    crowd->worker_count = def->worker_count;
    crowd->layer_limit = def->layer_limit;
    crowd->slot_count = def->skin->slot_count;
    crowd->details = LP_NEW(arena, lp_detail, crowd->detail_count);
    crowd->workers = LP_NEW(arena, workspace, crowd->worker_count);
    for (int32_t i = 0; !arena->failed && i < crowd->detail_count; i++)
        lp_detail_plan(&crowd->details[i], def->skin, i > 0 ? def->details[i - 1] : NULL, arena);
    for (int32_t i = 0; !arena->failed && i < crowd->worker_count; i++)
        make_workspace(crowd, &crowd->workers[i]);
    return arena->failed ? LP_NO_MEMORY(error) : LOPE_OK;
}

lope_status lope_crowd_create(const lope_crowd_def *def, lope_crowd **crowd, lope_error *error)
{
    lope_crowd_def full;
    *crowd = NULL;
    if (!LP_READ_DEF(lope_crowd_def, full, def))
        return LP_UNINITIALISED(error, lope_crowd_def);
    LP_TRY(check_def(&full, error));
    lope_crowd *const made = lp_owner_create(full.allocator, sizeof *made);
    const lope_status status = made ? fill(made, &full, error) : LP_NO_MEMORY(error);
    *crowd = lp_owner_keep(made, status);
    return status;
}

void lope_crowd_destroy(lope_crowd *crowd)
{
    lp_owner_destroy(crowd);
}

static const lope_member *member_at(const run *r, int32_t index)
{
    return (const lope_member *)((const char *)r->batch.members +
                                 (size_t)index * r->batch.member_stride);
}

static void report(run *r, int32_t index, const char *fault)
{
    if (r->status == LOPE_OK)
        r->status = LP_BAD_DATA(r->error, "members[%d]: %s", index, fault);
}

/* The functions that return text give a member's fault, or NULL. */
static const char *check_member(const lope_crowd *crowd, const lope_member *member)
{
    if (member->detail >= crowd->detail_count)
        return "the crowd has no such level of detail";
    if (member->layer_count < 0 || member->layer_count > crowd->layer_limit ||
        (member->layer_count > 0 && !member->layers))
        return "it needs an array of layers, no longer than the crowd's layer_limit";
    if (member->biped && (member->horse || !member->input))
        return "a biped needs an input, and no horse";
    return NULL;
}

static const char *update_gait(const lope_member *member, float dt)
{
    if (member->biped && lope_biped_update(member->biped, member->input, dt) != LOPE_OK)
        return "the biped refused its input";
    if (member->horse && lope_horse_update(member->horse, dt) != LOPE_OK)
        return "the horse refused the time step";
    return NULL;
}

static const char *check_layer(const lope_crowd *crowd, const lope_clip_layer *layer)
{
    const lope_layer sampled = {&crowd->rest, layer->mask, layer->weight, layer->mode};
    if (!layer->clip || layer->clip->skeleton != crowd->skeleton)
        return "a layer's clip is missing, or for another skeleton";
    if (isnan(layer->seconds) || !layer_suits(&sampled, crowd->skeleton))
        return "a layer has a bad time, weight or mode, or another skeleton's mask";
    if (layer->mode == LOPE_LAYER_ADD && layer->reference &&
        layer->reference->skeleton != crowd->skeleton)
        return "a layer's reference pose is for another skeleton";
    return NULL;
}

static lope_layer sample_layer(const lope_crowd *crowd, const lope_clip_layer *layer,
                               const uint8_t *skipped, lope_pose *pose)
{
    lp_clip_sample(layer->clip, layer->seconds, crowd->skeleton->kernels, skipped, pose);
    if (layer->mode == LOPE_LAYER_ADD)
        lope_pose_difference(pose, layer->reference ? layer->reference : &crowd->rest, pose);
    return (lope_layer){pose, layer->mask, layer->weight, layer->mode};
}

/* Whether the member's only MIX layers are its first two, which between them make a whole body. */
static bool opens_with_pair(const lope_member *member)
{
    const lope_clip_layer *const layers = member->layers;
    bool pair = member->layer_count >= 2 && layers[0].weight + layers[1].weight > 0.999999f;
    for (int32_t i = 0; pair && i < member->layer_count; i++)
        pair = i < 2 ? layers[i].mode == LOPE_LAYER_MIX && !layers[i].mask
                     : layers[i].mode != LOPE_LAYER_MIX;
    return pair;
}

static const char *pose_member(const run *r, const lope_member *member, const uint8_t *skipped,
                               lope_pose *pose)
{
    const lope_clip_layer *const from = member->layers;
    lope_pose *const spares = r->work->poses + BLOCK_WIDTH;
    lope_layer *const layers = r->work->layers;
    int32_t count = 0, next = 0;
    if (member->biped || member->horse) {
        if ((member->biped ? lope_biped_pose(member->biped, pose)
                           : lope_horse_pose(member->horse, pose)) != LOPE_OK)
            return "its rig is for another skeleton";
        layers[count++] = (lope_layer){pose, NULL, 1, LOPE_LAYER_MIX};
    } else if (opens_with_pair(member)) {
        lp_clip_mix((const lope_clip *[]){from[0].clip, from[1].clip},
                    (float[]){from[0].seconds, from[1].seconds},
                    from[1].weight / (from[0].weight + from[1].weight), skipped, spares, pose);
        layers[count++] = (lope_layer){pose, NULL, 1, LOPE_LAYER_MIX};
        next = 2;
    }
    for (; next < member->layer_count; next++, count++)
        layers[count] = sample_layer(r->crowd, &from[next], skipped, count ? &spares[next] : pose);
    if (count != 1 || layers->mask || layers->weight < 1 || layers->mode == LOPE_LAYER_ADD)
        lp_pose_blend(layers, count, skipped, pose);
    return NULL;
}

/* Whether the member is one clip, or a pair, and so exactly at rest wherever those are. */
static bool is_plain(const lope_member *member)
{
    const lope_clip_layer *const first = member->layers;
    if (member->biped || member->horse)
        return false;
    if (member->layer_count == 2)
        return opens_with_pair(member) && clip_is_all_frames(first[0].clip) &&
               clip_is_all_frames(first[1].clip);
    return member->layer_count == 1 && !first->mask && first->weight >= 1 &&
           first->mode != LOPE_LAYER_ADD && clip_is_all_frames(first->clip);
}

/* What the level of detail leaves out, and the parts that are at rest in all who wait. Most clips
 * only turn their joints, and that halves the work of gathering the poses. */
static const uint8_t *find_skipped(const run *r, const lp_detail *detail, const queue *waiting)
{
    uint8_t *const skipped = r->work->skipped;
    const lope_clip *seen[2] = {NULL, NULL};
    memset(skipped, EVERY_PART, (size_t)detail->block_count);
    for (int32_t lane = 0; lane < waiting->count; lane++) {
        const lope_member *const member = member_at(r, waiting->members[lane]);
        if (!is_plain(member))
            return detail->skipped;
        for (int32_t i = 0; i < member->layer_count; i++) {
            const lope_clip *const clip = member->layers[i].clip;
            for (int32_t block = 0; clip != seen[i] && block < detail->block_count; block++)
                skipped[block] &= clip->frames.resting[block] | detail->skipped[block];
            seen[i] = clip;
        }
    }
    return skipped;
}

/* Members that come in a row are likely to go on so. The next ones' palettes can then arrive from
 * memory while their clips are sampled. */
static size_t fetch_distance(const run *r, const queue *waiting)
{
    const bool in_a_row =
        waiting->members[waiting->count - 1] - waiting->members[0] == waiting->count - 1;
    return in_a_row ? (size_t)waiting->count * (size_t)r->batch.palette_stride * sizeof(lope_matrix)
                    : NEARBY_BYTES;
}

static void flush(run *r, int32_t level)
{
    const lp_kernels *const kernels = r->crowd->skeleton->kernels;
    const lp_detail *const detail = &r->crowd->details[level];
    const lope_batch_def *const batch = &r->batch;
    queue *const waiting = &r->work->queues[level];
    /* The host's function may read or change any joint. */
    const uint8_t *const skipped = batch->finish ? NULL : find_skipped(r, detail, waiting);
    lp_palettes palettes = {.fetch_ahead = fetch_distance(r, waiting)};
    for (int32_t lane = 0; lane < kernels->lane_count; lane++) {
        palettes.lane[lane] = r->work->discard;
        if (lane >= waiting->count)
            continue;
        const int32_t index = waiting->members[lane];
        lope_pose *const pose = &r->work->poses[lane];
        const char *const fault = pose_member(r, member_at(r, index), skipped, pose);
        if (fault) {
            report(r, index, fault);
            continue;
        }
        if (batch->finish)
            batch->finish(batch->user, index, pose);
        palettes.lane[lane] = batch->palettes + (size_t)index * (size_t)batch->palette_stride;
    }
    kernels->crowd(detail, skipped ? skipped : detail->skipped, r->work->poses->blocks,
                   r->work->models, &palettes);
    waiting->count = 0;
}

static bool is_due(const lope_member *member, int32_t index, uint32_t tick)
{
    return member->interval <= 1 || tick == 0 || (tick + (uint32_t)index) % member->interval == 0;
}

static void admit(run *r, int32_t index)
{
    const lope_member *const member = member_at(r, index);
    const char *fault = check_member(r->crowd, member);
    for (int32_t i = 0; !fault && i < member->layer_count; i++)
        fault = check_layer(r->crowd, &member->layers[i]);
    fault = fault ? fault : update_gait(member, r->batch.dt);
    if (fault) {
        report(r, index, fault);
    } else if (is_due(member, index, r->batch.tick)) {
        queue *const waiting = &r->work->queues[member->detail];
        waiting->members[waiting->count++] = index;
        if (waiting->count == r->crowd->skeleton->kernels->lane_count)
            flush(r, member->detail);
    }
}

static lope_status check_batch(const lope_crowd *crowd, const lope_batch_def *batch,
                               lope_error *error)
{
    if (batch->member_count < 0 ||
        (batch->member_count > 0 && !(batch->members && batch->palettes)))
        return LP_BAD_ARGUMENT(error, "a batch needs members and palettes");
    if (batch->member_size != sizeof(lope_member) || batch->member_stride < batch->member_size ||
        batch->member_stride % _Alignof(lope_member) != 0)
        return LP_BAD_ARGUMENT(error, "member_size must be sizeof(lope_member), and member_stride "
                                      "0 or the size of a struct that holds one");
    if (batch->palette_stride < crowd->slot_count)
        return LP_BAD_ARGUMENT(error, "palette_stride: the skin has %d slots", crowd->slot_count);
    const int64_t needed =
        ((int64_t)batch->member_count - 1) * batch->palette_stride + crowd->slot_count;
    if (needed > 0 && (uint64_t)needed > batch->matrix_count)
        return LP_BAD_ARGUMENT(error, "matrix_count: %d palettes need %lld matrices",
                               batch->member_count, (long long)needed);
    if (!(batch->dt >= 0 && isfinite(batch->dt)))
        return LP_BAD_ARGUMENT(error, "dt: it must be finite, and 0 or more");
    return LOPE_OK;
}

lope_status lope_crowd_run(lope_crowd *crowd, const lope_batch_def *batch, int32_t first,
                           int32_t count, int32_t worker, lope_error *error)
{
    run r = {.crowd = crowd, .error = error};
    if (!LP_READ_DEF(lope_batch_def, r.batch, batch))
        return LP_UNINITIALISED(error, lope_batch_def);
    if (r.batch.member_stride == 0)
        r.batch.member_stride = r.batch.member_size;
    if (r.batch.palette_stride == 0)
        r.batch.palette_stride = crowd->slot_count;
    LP_TRY(check_batch(crowd, &r.batch, error));
    if (first < 0 || count < 0 || count > r.batch.member_count - first)
        return LP_BAD_ARGUMENT(error, "%d members from %d: the batch has %d", count, first,
                               r.batch.member_count);
    if (worker < 0 || worker >= crowd->worker_count)
        return LP_BAD_ARGUMENT(error, "worker %d: the crowd's worker_count is %d", worker,
                               crowd->worker_count);
    r.work = &crowd->workers[worker];
    for (int32_t index = first; index < first + count; index++)
        admit(&r, index);
    for (int32_t level = 0; level < crowd->detail_count; level++)
        if (r.work->queues[level].count > 0)
            flush(&r, level);
    return r.status;
}
