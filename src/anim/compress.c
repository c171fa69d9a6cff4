/* Chooses a frame rate, which tracks keep their keys, and then how few bits the others can take,
 * by measuring in model space. Errors add up along a chain, so no per-track tolerance could give
 * the same promise. */
#include <stdlib.h>

#include "anim/frames.h"
#include "anim/joints.h"
#include "anim/kernels.h"
#include "base/def.h"
#include "base/error.h"
#include "base/sort.h"

LP_NO_TAIL_PADDING(lope_compress_def, shell);

enum {
    RATE_DOUBLINGS = 2, /* Beyond four times the source's rate, keys are the better deal. */
    PROBES_PER_INTERVAL = 8,
    MOST_REFINEMENTS = 40,
    MOST_INTERVALS = 1 << 20,
};

/* The probes can straddle the worst moment, so they must come in this far under the tolerance. */
static const float margin = 0.9f;
/* A track that moves nothing by more than this share of the tolerance is only rounding noise. */
static const float negligible = 0.01f;

/* Likewise for a constant's distance from rest. It is less, since every joint may have one. */
static const float rounding = 0.004f;
/* A joint that was scaled to nothing when last probed may have a size at other times. */
static const float least_lever = 0.01f;

typedef struct suspect {
    float harm; /* The most that this track alone moves a point. */
    int32_t track;
} suspect;

typedef struct compressor {
    const lope_clip *source;
    lope_compress_def def;
    lp_track_form *forms;
    suspect *suspects;
    float *key_times; /* Of the tracks being measured, without repeats. */
    int64_t key_time_count;
    lope_pose *exact, *approximate;
    lope_matrix *exact_model, *approximate_model;
    float *reach;  /* Per joint: how far from it the farthest point that it moves lies. */
    float *errors; /* Per joint: the worst in the last measurement. */
    float *levers; /* Per track: the most that a point moves for each unit of its value. */
    float *quanta; /* Per track; see lp_frames_plan. */
    bool forms_settled;
} compressor;

void lope_compress_def_init(lope_compress_def *def, size_t size)
{
    const lope_compress_def defaults = {.tolerance = 0.0005f, .shell = 0.1f};
    def_write(def, size, &defaults, sizeof defaults);
}

static bool keeps_keys(const compressor *c, int32_t track)
{
    return c->forms[track] == FORM_KEYS;
}

static float point_error(const lope_matrix *exact, const lope_matrix *approximate, float shell)
{
    const vec3 shift = v3_sub(matrix_origin(approximate), matrix_origin(exact));
    float worst = v3_length(shift);
    for (int32_t axis = 0; axis < 3; axis++) {
        const vec3 column = matrix_column(exact, axis);
        const float length = v3_length(column);
        if (length > 0)
            worst = maxf(worst,
                         v3_length(v3_madd(shift, v3_sub(matrix_column(approximate, axis), column),
                                           shell / length)));
    }
    return worst;
}

static float track_harm(const compressor *c, const lope_track *track)
{
    const int32_t joint = track->target, parent = c->source->skeleton->parents[joint];
    const lope_transform a = block_get_transform(c->exact->blocks, joint),
                         b = block_get_transform(c->approximate->blocks, joint);
    if (track->path == LOPE_PATH_ROTATION)
        return c->reach[joint] * 2 *
               v3_length(quat_vector(quat_mul(a.rotation, quat_inverse(b.rotation))));
    if (track->path == LOPE_PATH_SCALE)
        return c->reach[joint] * v3_distance(a.scale, b.scale) / maxf(v3_length(a.scale), 1e-6f);
    const vec3 shift = v3_sub(a.translation, b.translation);
    return v3_length(parent == LOPE_NONE ? shift
                                         : matrix_direction(&c->exact_model[parent], shift));
}

static float track_lever(const compressor *c, const lope_track *track)
{
    const int32_t joint = track->target, parent = c->source->skeleton->parents[joint];
    if (track->path == LOPE_PATH_ROTATION)
        return 2 * c->reach[joint];
    if (track->path == LOPE_PATH_SCALE)
        return c->reach[joint] /
               maxf(v3_length(block_get_vec3(c->exact->blocks, joint, ROW_SCALE)), 1e-6f);
    float lever = parent == LOPE_NONE ? 1 : 0;
    for (int32_t axis = 0; parent != LOPE_NONE && axis < 3; axis++)
        lever = maxf(lever, v3_length(matrix_column(&c->exact_model[parent], axis)));
    return lever;
}

/* The portable kernels give the same bits everywhere, so every CPU makes the same clip. */
static void place(const lope_clip *clip, float seconds, lope_pose *pose, lope_matrix *model)
{
    lp_clip_sample(clip, seconds, &lp_kernels_portable, NULL, pose);
    lp_kernels_portable.to_model(pose, model);
}

/* Finds how far each track reaches, and its share of the error, in the poses last probed. */
static void blame_tracks(compressor *c)
{
    const lope_skeleton *const skeleton = c->source->skeleton;
    for (int32_t joint = 0; joint < skeleton->joint_count; joint++)
        c->reach[joint] = c->def.shell;
    for (int32_t i = skeleton->joint_count - 1; i >= skeleton->root_count; i--) {
        const lp_link link = skeleton->order[i];
        const float bone = v3_distance(matrix_origin(&c->exact_model[link.joint]),
                                       matrix_origin(&c->exact_model[link.parent]));
        c->reach[link.parent] = maxf(c->reach[link.parent], c->reach[link.joint] + bone);
    }
    for (int32_t i = 0; i < c->source->track_count; i++) {
        if (keeps_keys(c, i))
            continue;
        c->suspects[i].harm = maxf(track_harm(c, &c->source->tracks[i]), c->suspects[i].harm);
        c->levers[i] = maxf(track_lever(c, &c->source->tracks[i]), c->levers[i]);
    }
}

static float probe(compressor *c, const lope_clip *clip, float seconds)
{
    place(c->source, seconds, c->exact, c->exact_model);
    place(clip, seconds, c->approximate, c->approximate_model);
    float worst = 0;
    for (int32_t joint = 0; joint < clip->skeleton->joint_count; joint++) {
        const float error =
            point_error(&c->exact_model[joint], &c->approximate_model[joint], c->def.shell);
        c->errors[joint] = maxf(error, c->errors[joint]);
        worst = maxf(error, worst);
    }
    if (!c->forms_settled)
        blame_tracks(c);
    return worst;
}

/* Probes a key from both sides, since the source may have a corner or a jump there, and the gap
 * before it if that is short enough to hide between the frames' probes. */
static float probe_key(compressor *c, const lope_clip *clip, int64_t key)
{
    const float time = c->key_times[key], gap = key > 0 ? time - c->key_times[key - 1] : 0;
    float worst = maxf(probe(c, clip, time), probe(c, clip, nextafterf(time, 0)));
    for (int32_t i = 1; gap * clip->frames.rate < 0.99f && i < PROBES_PER_INTERVAL; i++)
        worst = maxf(worst, probe(c, clip, time - gap * (float)i / PROBES_PER_INTERVAL));
    return worst;
}

static float probe_frames(compressor *c, const lope_clip *clip, int32_t per_interval)
{
    memset(c->errors, 0, (size_t)clip->skeleton->joint_count * sizeof *c->errors);
    for (int32_t i = 0; i < c->source->track_count; i++)
        c->suspects[i] = (suspect){keeps_keys(c, i) ? -1.0f : 0.0f, i};
    const lp_frames *const frames = &clip->frames;
    const lp_grid probes = {frames->start, frames->end, (frames->frame_count - 1) * per_interval};
    float worst = 0;
    for (int32_t i = 0; i <= probes.intervals; i++)
        worst = maxf(worst, probe(c, clip, grid_time(probes, i)));
    return worst;
}

static float measure(compressor *c, const lope_clip *clip)
{
    float worst = probe_frames(c, clip, PROBES_PER_INTERVAL);
    for (int64_t i = 0; i < c->key_time_count; i++)
        worst = maxf(worst, probe_key(c, clip, i));
    return worst;
}

static int by_harm(const void *a, const void *b)
{
    const suspect *const x = a, *const y = b;
    return x->harm != y->harm ? compare_floats(&y->harm, &x->harm) : x->track - y->track;
}

static void collect_key_times(compressor *c, lp_track_form form)
{
    int64_t count = 0;
    c->key_time_count = 0;
    for (int32_t i = 0; i < c->source->track_count; i++)
        for (int32_t key = 0; c->forms[i] == form && key < c->source->tracks[i].key_count; key++)
            c->key_times[count++] = minf(c->source->tracks[i].times[key], c->source->duration);
    sort_floats(c->key_times, (size_t)count);
    for (int64_t i = 0; i < count; i++)
        if (i == 0 || c->key_times[i] > c->key_times[c->key_time_count - 1])
            c->key_times[c->key_time_count++] = c->key_times[i];
}

/* Tracks that each have their own times must not multiply the frames of all the others. */
static float most_intervals(const compressor *c)
{
    float densest = 120 * c->source->duration;
    for (int32_t i = 0; i < c->source->track_count; i++)
        densest = keeps_keys(c, i) ? densest : maxf(densest, (float)c->source->tracks[i].key_count);
    return minf(4 * minf(densest, (float)c->key_time_count) + 64, (float)MOST_INTERVALS);
}

/* The grid that the tracks of one form were keyed on, where they have one that is not absurdly
 * fine. It starts at their first key, which exporters often put a part of a frame after 0. */
static lp_grid source_grid(compressor *c, lp_track_form form)
{
    collect_key_times(c, form);
    if (c->key_time_count < 2)
        return (lp_grid){0, c->source->duration, 1};
    const float *const times = c->key_times;
    const float start = times[0], end = times[c->key_time_count - 1];
    float shortest = end - start, intervals = 0;
    for (int64_t i = 1; i < c->key_time_count; i++) {
        const float gap = times[i] - times[i - 1];
        shortest = gap > 1e-4f ? minf(shortest, gap) : shortest;
    }
    /* Rounded times make the shortest gap a poor ruler for a long clip, so count each gap by it. */
    for (int64_t i = 1; i < c->key_time_count; i++)
        intervals += floorf((times[i] - times[i - 1]) / shortest + 0.5f);
    return (lp_grid){start, end, (int32_t)clampf(intervals, 1, most_intervals(c))};
}

/* Gives the most harmful tracks their keys back. False if there are none left to give. */
static bool keep_worst(compressor *c)
{
    qsort(c->suspects, (size_t)c->source->track_count, sizeof *c->suspects, by_harm);
    if (c->source->track_count == 0 || c->suspects[0].harm < 0)
        return false;
    for (int32_t i = 0;
         i < c->source->track_count && c->suspects[i].harm >= 0.5f * c->suspects[0].harm; i++)
        c->forms[c->suspects[i].track] = FORM_KEYS;
    return true;
}

static lope_status build(const compressor *c, lp_grid grid, lope_clip **clip, lope_error *error)
{
    const lp_frames_plan plan = {grid, c->forms, c->quanta};
    return lp_frames_build(c->source, &plan, c->def.allocator, clip, error);
}

/* Holds every track still, to see which of them matter. */
static lope_status find_moving(compressor *c, lope_error *error)
{
    const lp_grid grid = source_grid(c, FORM_STILL);
    lope_clip *frozen;
    LP_TRY(build(c, grid, &frozen, error));
    measure(c, frozen);
    lope_clip_destroy(frozen);
    for (int32_t i = 0; i < c->source->track_count; i++)
        if (c->suspects[i].harm > negligible * c->def.tolerance)
            c->forms[i] = c->source->tracks[i].interpolation == LOPE_STEP ? FORM_KEYS : FORM_FRAMES;
    return LOPE_OK;
}

static lope_status search(compressor *c, lope_clip **clip, lope_error *error)
{
    LP_TRY(find_moving(c, error));
    lp_grid grid = source_grid(c, FORM_FRAMES);
    int32_t doublings = 0;
    for (;;) {
        LP_TRY(build(c, grid, clip, error));
        (*clip)->measured_error = measure(c, *clip);
        if ((*clip)->measured_error <= margin * c->def.tolerance)
            return LOPE_OK;
        if (doublings++ < RATE_DOUBLINGS)
            grid.intervals *= 2;
        else if (!keep_worst(c))
            return LOPE_OK;
        lope_clip_destroy(*clip);
    }
}

/* Makes finer every track that moves a joint which strays too far. */
static void refine(compressor *c, float limit, float gentlest)
{
    const lope_skeleton *const skeleton = c->source->skeleton;
    for (int32_t i = skeleton->joint_count - 1; i >= skeleton->root_count; i--) {
        const lp_link link = skeleton->order[i];
        c->errors[link.parent] = maxf(c->errors[link.parent], c->errors[link.joint]);
    }
    for (int32_t i = 0; i < c->source->track_count; i++) {
        const float worst = keeps_keys(c, i) ? 0 : c->errors[c->source->tracks[i].target];
        if (worst > limit)
            c->quanta[i] *= minf(maxf(limit / worst, 0.5f), gentlest);
    }
}

/* Exporters leave rounding noise in the bone lengths and scales that they key. A crowd is quicker,
 * and a pack smaller, when those are exactly at rest. */
static void snap_to_rest(const compressor *c, lope_clip *clip)
{
    const lope_skeleton *const skeleton = clip->skeleton;
    const lope_path paths[] = {LOPE_PATH_TRANSLATION, LOPE_PATH_SCALE};
    for (int32_t i = 0; i < 2 * skeleton->joint_count; i++) {
        const lope_track track = {.target = i / 2, .path = paths[i % 2]};
        const int32_t joint = track.target, row = track_row(track.path);
        const float gap = v3_distance(block_get_vec3(clip->frames.centres, joint, row),
                                      block_get_vec3(skeleton->rest, joint, row));
        if (joint == clip->root.joint ||
            clip->frames.moving[joint / BLOCK_WIDTH] >> track.path & 1 ||
            gap * maxf(track_lever(c, &track), least_lever) > rounding * c->def.tolerance)
            continue;
        for (int32_t k = row; k < row + 3; k++)
            block_set(clip->frames.centres, joint, k, block_get(skeleton->rest, joint, k));
    }
    lp_frames_note_resting(&clip->frames, skeleton);
}

/* Replaces a clip that is as fine as can be with the first to pass, working up from too coarse.
 * Rounding is worst on the frames themselves, so most failures are found cheaply there. After
 * each full measurement, which is dear, it goes on in longer strides. */
static lope_status trim_bits(compressor *c, lope_clip **clip, lope_error *error)
{
    const lp_frames *const fine = &(*clip)->frames;
    const lp_grid grid = {fine->start, fine->end, fine->frame_count - 1};
    const float limit = margin * c->def.tolerance;
    float gentlest = 0.85f;
    c->forms_settled = true;
    for (int32_t i = 0; i < c->source->track_count; i++)
        c->quanta[i] = c->def.tolerance / maxf(c->levers[i], 1e-12f);
    for (int32_t round = 0; round < MOST_REFINEMENTS; round++) {
        lope_clip *coarse;
        LP_TRY(build(c, grid, &coarse, error));
        snap_to_rest(c, coarse);
        coarse->measured_error = probe_frames(c, coarse, 1);
        if (coarse->measured_error <= limit) {
            coarse->measured_error = measure(c, coarse);
            gentlest *= 0.8f;
        }
        if (coarse->measured_error <= limit) {
            lope_clip_destroy(*clip);
            *clip = coarse;
            break;
        }
        lope_clip_destroy(coarse);
        refine(c, limit, gentlest);
    }
    return LOPE_OK;
}

static lope_status prepare(compressor *c, lp_arena *scratch, lope_error *error)
{
    const lope_clip *const source = c->source;
    const lope_skeleton *const skeleton = source->skeleton;
    c->forms = LP_NEW(scratch, lp_track_form, source->track_count);
    c->suspects = LP_NEW(scratch, suspect, source->track_count);
    c->exact_model = LP_NEW(scratch, lope_matrix, skeleton->joint_count);
    c->approximate_model = LP_NEW(scratch, lope_matrix, skeleton->joint_count);
    c->reach = LP_NEW(scratch, float, skeleton->joint_count);
    c->errors = LP_NEW(scratch, float, skeleton->joint_count);
    c->levers = LP_NEW(scratch, float, source->track_count);
    c->quanta = LP_NEW(scratch, float, source->track_count);
    if (scratch->failed)
        return LP_NO_MEMORY(error);
    int64_t key_count = 0;
    for (int32_t i = 0; i < source->track_count; i++) {
        const lope_track *const track = &source->tracks[i];
        const bool keep = track->path == LOPE_PATH_MORPH || track == source->root.translation ||
                          track == source->root.rotation;
        c->forms[i] = keep ? FORM_KEYS : FORM_STILL;
        key_count += track->key_count;
    }
    c->key_times = LP_NEW(scratch, float, key_count);
    if (scratch->failed)
        return LP_NO_MEMORY(error);
    LP_TRY(lope_pose_create(skeleton, c->def.allocator, &c->exact, error));
    return lope_pose_create(skeleton, c->def.allocator, &c->approximate, error);
}

lope_status lope_clip_compress(const lope_clip *source, const lope_compress_def *def,
                               lope_clip **clip, lope_error *error)
{
    compressor c = {.source = source};
    *clip = NULL;
    if (!LP_READ_DEF(lope_compress_def, c.def, def) && def)
        return LP_UNINITIALISED(error, lope_compress_def);
    if (!source || source->frames.frame_count > 0)
        return LP_BAD_ARGUMENT(error, "only an exact clip can be compressed");
    if (!(c.def.tolerance > 0 && c.def.shell > 0 && isfinite(c.def.shell)))
        return LP_BAD_ARGUMENT(error, "tolerance and shell must be over 0");
    lp_arena scratch = lp_arena_make(c.def.allocator);
    lope_status status = prepare(&c, &scratch, error);
    if (status == LOPE_OK)
        status = search(&c, clip, error);
    if (status == LOPE_OK && (*clip)->frames.row_count > 0)
        status = trim_bits(&c, clip, error);
    *clip = lp_owner_keep(*clip, status);
    lope_pose_destroy(c.exact);
    lope_pose_destroy(c.approximate);
    lp_arena_release(scratch);
    return status;
}
