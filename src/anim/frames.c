#include "anim/frames.h"

#include "anim/joints.h"
#include "base/error.h"

enum {
    WORD_BITS = 32,
    MOST_BITS = 24, /* What a float holds. */
    LOOK_AHEAD = 32,
    PART_COUNT = LOPE_PATH_SCALE + 1,
};

/* Coarser than this, a quaternion could round to no length at all. */
static const double coarsest_rotation = 1.0 / 32;
/* Finer than this, a step would be denormal once its field's shift is folded in. */
static const double finest_unit = 1e-27;

typedef struct part_place {
    int32_t part, first_row;
} part_place;

static void sample_track(const void *user, const lope_track *track, lp_sampled *samples)
{
    const lp_grid grid = *(const lp_grid *)user;
    for (int32_t frame = 0; frame <= grid.intervals; frame++) {
        float *const value = samples[frame].value;
        lp_track_evaluate(track, grid_time(grid, frame), value);
        /* The kernel interpolates without looking at signs. */
        if (track->path == LOPE_PATH_ROTATION && frame > 0) {
            const quat near = quat_near(quat_load(value), quat_load(samples[frame - 1].value));
            memcpy(value, &near, sizeof near);
        }
    }
}

static double unit_of(const lp_packing *p, int32_t i, int32_t bits)
{
    return ((double)p->high[i] - (double)p->low[i]) / maxi((1 << bits) - 1, 1);
}

/* The share of a component's error that turns the joint. The rest only changes the quaternion's
 * length, so the largest component can be the coarsest. */
static double turning_share(float low, float high)
{
    const float least = low > 0 ? low : high < 0 ? -high : 0;
    return (double)maxf(complement(minf(least, 1)), 0.125f);
}

static int32_t bits_for(const lp_packing *p, int32_t i, double quantum)
{
    if (p->track->path == LOPE_PATH_ROTATION)
        quantum = fmin(quantum / turning_share(p->low[i], p->high[i]), coarsest_rotation);
    int32_t bits = 0;
    while (bits < MOST_BITS && unit_of(p, i, bits) > quantum &&
           unit_of(p, i, bits + 1) > finest_unit)
        bits++;
    return bits;
}

static lp_packing size_fields(const lope_track *track, const lp_sampled *samples,
                              int32_t frame_count, float quantum)
{
    lp_packing p = {.track = track};
    for (int32_t i = 0; i < track_width(track->path); i++) {
        p.low[i] = p.high[i] = samples[0].value[i];
        for (int32_t frame = 1; frame < frame_count; frame++) {
            p.low[i] = minf(p.low[i], samples[frame].value[i]);
            p.high[i] = maxf(p.high[i], samples[frame].value[i]);
        }
        p.bits[i] = bits_for(&p, i, (double)quantum);
    }
    return p;
}

/* Two fields share a word. The one that is finer gives way. */
static void fit_words(lp_packing *p)
{
    for (int32_t i = 0; i < 4; i += 2)
        while (p->bits[i] + p->bits[i + 1] > WORD_BITS)
            p->bits[i + (unit_of(p, i + 1, p->bits[i + 1]) < unit_of(p, i, p->bits[i]))]--;
}

static uint32_t bits_to_middle(uint32_t start, const lp_packing *p)
{
    return start + (uint32_t)(p->bits[0] + p->bits[1]);
}

/* The middle of a window falls between bytes, so each next track is the one that wastes least
 * before it. Returns the bytes in a frame. */
static int32_t place_windows(lp_packing *packings, int32_t count)
{
    uint32_t bytes = 0, bits = 1; /* A window at 0 would mean a joint that is still. */
    for (int32_t i = 0; i < count; i++) {
        int32_t best = i;
        for (int32_t other = i + 1; other < mini(count, i + LOOK_AHEAD); other++)
            if (-bits_to_middle(bits, &packings[other]) % 8 <
                -bits_to_middle(bits, &packings[best]) % 8)
                best = other;
        lp_packing chosen = packings[best];
        chosen.window = bytes += (bits_to_middle(bits, &chosen) + 7) / 8;
        bits = (uint32_t)(chosen.bits[2] + chosen.bits[3]);
        packings[best] = packings[i];
        packings[i] = chosen;
    }
    return (int32_t)(bytes + (bits + 7) / 8);
}

/* The first two fields end at the top of the first word, and the others start the second. */
static int32_t field_shift(const lp_packing *p, int32_t i)
{
    const int32_t shifts[] = {WORD_BITS - p->bits[1] - p->bits[0], WORD_BITS - p->bits[1], 0,
                              p->bits[2]};
    return shifts[i];
}

static void write_field(const lp_packing *p, int32_t i, const lp_sampled *samples,
                        lp_field_row *row, lp_frames *frames)
{
    const int32_t joint = p->track->target, pose_row = track_row(p->track->path) + i;
    const int32_t bits = p->bits[i], shift = field_shift(p, i);
    if (bits == 0) {
        block_set(frames->centres, joint, pose_row, 0.5f * p->low[i] + 0.5f * p->high[i]);
        return;
    }
    const double unit = unit_of(p, i, bits), low = (double)p->low[i];
    const uint32_t top = (1U << bits) - 1, zero = shift + bits == WORD_BITS ? top / 2 + 1 : 0;
    block_set(frames->centres, joint, pose_row, (float)(low + unit * zero));
    row->masks[joint % BLOCK_WIDTH] = top << shift;
    row->steps.lane[joint % BLOCK_WIDTH] = (float)(unit / (1U << shift));
    for (ptrdiff_t frame = 0; frame < frames->frame_count; frame++) {
        const double level = fmin(((double)samples[frame].value[i] - low) / unit + 0.5, top);
        const uint32_t field = ((uint32_t)level ^ zero) << shift;
        uint8_t *const word = frames->bytes + frame * frames->frame_size + p->window + i / 2 * 4;
        for (int32_t byte = 0; byte < 4; byte++)
            word[byte] |= (uint8_t)(field >> 8 * byte);
    }
}

/* Numbers the parts that move, and their rows: places[PART_COUNT * block + path]. */
static void number_parts(lp_frames *frames, int32_t block_count, part_place *places)
{
    for (int32_t i = 0; i < PART_COUNT * block_count; i++) {
        places[i] = (part_place){frames->part_count, frames->row_count};
        if (frames->moving[i / PART_COUNT] >> i % PART_COUNT & 1) {
            frames->part_count++;
            frames->row_count += track_width((lope_path)(i % PART_COUNT));
        }
    }
}

static void fold_windows(lp_windows *windows)
{
    bool clash = false;
    for (int32_t i = 0; i < BLOCK_WIDTH / 2; i++) {
        const uint32_t low = windows->lane[i], high = windows->lane[i + BLOCK_WIDTH / 2];
        windows->folded[i] = low | high;
        clash = clash || (low && high);
    }
    if (clash)
        windows->folded[0] = UNFOLDED;
}

void lp_frames_note_resting(lp_frames *frames, const lope_skeleton *skeleton)
{
    const lope_path paths[] = {LOPE_PATH_TRANSLATION, LOPE_PATH_SCALE};
    for (int32_t block = 0; block < skeleton->block_count; block++) {
        uint32_t same = 0;
        for (int32_t i = 0; i < 2; i++) {
            const int32_t row = track_row(paths[i]);
            /* By bits, so that a crowd gives the same ones whether it reads these or the rest. */
            if (memcmp((const uint8_t *)&frames->centres[block].rows[row],
                       (const uint8_t *)&skeleton->rest[block].rows[row], 3 * sizeof(lp_row)) == 0)
                same |= 1U << paths[i];
        }
        frames->resting[block] = (uint8_t)(same & ~(uint32_t)frames->moving[block]);
    }
}

lope_status lp_frames_pack(lope_clip *clip, const lp_frames_source *source, lp_arena *scratch,
                           lope_error *error)
{
    lp_frames *const frames = &clip->frames;
    const lp_grid grid = source->grid;
    const int32_t block_count = clip->skeleton->block_count, count = source->count;
    frames->moving = LP_NEW(&clip->arena, uint8_t, block_count);
    frames->resting = LP_NEW(&clip->arena, uint8_t, block_count);
    frames->frame_count = grid.intervals + 1;
    frames->start = grid.start;
    frames->end = grid.end;
    frames->rate =
        grid.end - grid.start > 1e-30f ? (float)grid.intervals / (grid.end - grid.start) : 0;
    part_place *const places = LP_NEW(scratch, part_place, PART_COUNT * (int64_t)block_count);
    lp_packing *const packings = LP_COPY(scratch, lp_packing, source->packings, count);
    lp_sampled *const samples = LP_NEW(scratch, lp_sampled, count ? frames->frame_count : 0);
    if (scratch->failed || clip->arena.failed)
        return LP_NO_MEMORY(error);
    for (lp_packing *p = packings; p < packings + count; p++) {
        frames->moving[p->track->target / BLOCK_WIDTH] |= (uint8_t)(1U << p->track->path);
        fit_words(p);
    }
    number_parts(frames, block_count, places);
    frames->frame_size = place_windows(packings, count);
    frames->windows = LP_NEW(&clip->arena, lp_windows, frames->part_count);
    frames->fields = LP_NEW(&clip->arena, lp_field_row, frames->row_count);
    frames->bytes = LP_NEW(&clip->arena, uint8_t, frames_byte_count(frames));
    if (clip->arena.failed)
        return LP_NO_MEMORY(error);
    for (const lp_packing *p = packings; p < packings + count; p++) {
        const int32_t joint = p->track->target;
        const part_place place =
            places[PART_COUNT * (joint / BLOCK_WIDTH) + (int32_t)p->track->path];
        frames->windows[place.part].lane[joint % BLOCK_WIDTH] = p->window;
        source->sample(source->user, p->track, samples);
        for (int32_t i = 0; i < track_width(p->track->path); i++)
            write_field(p, i, samples, &frames->fields[place.first_row + i], frames);
    }
    for (int32_t part = 0; part < frames->part_count; part++)
        fold_windows(&frames->windows[part]);
    lp_frames_note_resting(frames, clip->skeleton);
    return LOPE_OK;
}

static lope_status pack_frames(lope_clip *clip, const lope_clip *source, const lp_frames_plan *plan,
                               lp_arena *scratch, lope_error *error)
{
    const int32_t frame_count = plan->grid.intervals + 1;
    lp_packing *const packings = LP_NEW(scratch, lp_packing, source->track_count);
    lp_sampled *const samples = LP_NEW(scratch, lp_sampled, frame_count);
    if (scratch->failed)
        return LP_NO_MEMORY(error);
    lp_frames_source framed = {plan->grid, packings, 0, sample_track, &plan->grid};
    for (int32_t i = 0; i < source->track_count; i++) {
        const lope_track *const track = &source->tracks[i];
        if (plan->forms[i] != FORM_FRAMES)
            continue;
        sample_track(&plan->grid, track, samples);
        packings[framed.count++] = size_fields(track, samples, frame_count, plan->quanta[i]);
    }
    return lp_frames_pack(clip, &framed, scratch, error);
}

static lope_status fill(lope_clip *clip, const lope_clip *source, const lp_frames_plan *plan,
                        lp_arena *scratch, lope_error *error)
{
    const lope_skeleton *const skeleton = source->skeleton;
    lp_arena *const arena = &clip->arena;
    lp_frames *const frames = &clip->frames;
    int32_t kept = 0;
    for (int32_t i = 0; i < source->track_count; i++)
        kept += plan->forms[i] == FORM_KEYS;
    clip->skeleton = skeleton;
    clip->duration = source->duration;
    clip->morphs = LP_COPY(arena, float, source->morphs, skeleton->morph_count);
    clip->tracks = LP_NEW(arena, lope_track, kept);
    clip->keyed = LP_COPY(arena, uint8_t, source->keyed, clip_keyed_size(skeleton));
    lp_clip_copy_events(clip, source->events, source->event_count);
    frames->centres = LP_COPY(arena, lp_pose_block, source->frames.centres, skeleton->block_count);
    if (arena->failed)
        return LP_NO_MEMORY(error);
    for (int32_t i = 0; i < source->track_count; i++) {
        if (plan->forms[i] == FORM_KEYS)
            clip->tracks[clip->track_count++] = lp_track_copy(arena, &source->tracks[i]);
        else if (plan->forms[i] == FORM_STILL)
            lp_track_apply(&source->tracks[i], 0, frames->centres, clip->morphs);
    }
    LP_TRY(pack_frames(clip, source, plan, scratch, error));
    return lp_root_bind(clip, source->root.joint, source->root.mode, error);
}

lope_status lp_frames_build(const lope_clip *source, const lp_frames_plan *plan,
                            const lope_allocator *allocator, lope_clip **clip, lope_error *error)
{
    lp_arena scratch = lp_arena_make(allocator);
    lope_clip *const made = lp_owner_create(allocator, sizeof *made);
    const lope_status status =
        made ? fill(made, source, plan, &scratch, error) : LP_NO_MEMORY(error);
    lp_arena_release(scratch);
    *clip = lp_owner_keep(made, status);
    return status;
}
