/* Clips. Their frames are stored track by track, and laid out anew for this release's kernels. */
#include "anim/frames.h"
#include "anim/joints.h"
#include "pack/pack.h"

/* So that the gap between two levels is a float too. */
static const float widest_range = 1e37f;

typedef struct clip_parts {
    const lope_skeleton *skeleton;
    lope_track *tracks; /* A framed one has a single key, which the frames then cover. */
    lp_packing *packings;
    /* Per track, if it is framed: its packing, and the bit of the file where its levels start. */
    struct level_source {
        const lp_packing *packing;
        const uint8_t *bytes;
        int64_t bit;
    } * sources;
    int32_t track_count, packing_count;
    lp_grid grid; /* Of no intervals, if there are no frames. */
} clip_parts;

static const float time_zero = 0;

static int32_t target_count(const lope_skeleton *skeleton, lope_path path)
{
    return path == LOPE_PATH_MORPH ? skeleton->morph_count : skeleton->joint_count;
}

static lope_path read_path(const lp_chunk *record)
{
    return (lope_path)lp_chunk_word(record, "path", lp_pack_paths, LOPE_PATH_TRANSLATION);
}

static float *rest_values(const lope_skeleton *skeleton, const int32_t *targets, int32_t count,
                          lope_path path, lp_arena *scratch)
{
    const int32_t width = track_width(path);
    float *const values = LP_NEW(scratch, float, (int64_t)count *width);
    for (int64_t i = 0; values && targets && i < (int64_t)count * width; i++)
        values[i] = path == LOPE_PATH_MORPH ? skeleton->morph_rest[targets[i]]
                                            : block_get(skeleton->rest, targets[i / width],
                                                        track_row(path) + (int32_t)(i % width));
    return values;
}

/* Each listed target gets a track of one key: from the chunk `values`, or with NULL its rest. */
static int32_t add_constants(clip_parts *parts, const lp_chunk *record, const char *list,
                             const char *values)
{
    lp_arena *const scratch = record->reader->scratch;
    const lope_path path = read_path(record);
    const int32_t count = lp_chunk_integer_count(record, list), width = track_width(path);
    const int32_t *const targets =
        lp_chunk_integers(record, list, count, 0, target_count(parts->skeleton, path) - 1, scratch);
    const float *const held = values
                                  ? lp_chunk_floats(record, values, (int64_t)count * width, scratch)
                                  : rest_values(parts->skeleton, targets, count, path, scratch);
    if (!lp_chunk_ok(record))
        return 0;
    for (ptrdiff_t i = 0; i < count; i++)
        parts->tracks[parts->track_count++] =
            (lope_track){&time_zero, held + i * width, 1, targets[i], path, LOPE_LINEAR};
    return count;
}

/* Returns the bits that it takes in each frame. */
static int32_t fill_packing(const lp_chunk *record, const int32_t *bits, const float *ranges,
                            lp_packing *packing)
{
    int32_t sum = 0;
    for (ptrdiff_t i = 0; i < track_width(packing->track->path); i++) {
        const float low = ranges[2 * i], high = ranges[2 * i + 1];
        if (!(-widest_range <= low && low <= high && high <= widest_range))
            lp_chunk_fault(record, "joint %d cannot range from %g to %g", packing->track->target,
                           (double)low, (double)high);
        packing->low[i] = low;
        packing->high[i] = bits[i] > 0 ? high : low;
        sum += packing->bits[i] = bits[i];
    }
    if (sum == 0)
        lp_chunk_fault(record, "joint %d is framed, but has no bits", packing->track->target);
    return sum;
}

static void add_framed(clip_parts *parts, const lp_chunk *record)
{
    lp_arena *const scratch = record->reader->scratch;
    const lope_path path = read_path(record);
    const int32_t first = parts->track_count, count = add_constants(parts, record, "framed", NULL);
    const int64_t width = track_width(path);
    if (count > 0 && (path == LOPE_PATH_MORPH || parts->grid.intervals == 0))
        lp_chunk_fault(record, "only joints can be framed, in a clip that has frames");
    const int32_t *const bits =
        lp_chunk_integers(record, "bits", count * width, 0, MOST_LEVEL_BITS, scratch);
    const float *const ranges = lp_chunk_floats(record, "ranges", 2 * count * width, scratch);
    const lp_chunk levels = lp_chunk_find(record, "levels");
    int64_t bit = 0;
    for (int32_t i = 0; i < count && lp_chunk_ok(record); i++) {
        lp_packing *const packing = &parts->packings[parts->packing_count++];
        packing->track = &parts->tracks[first + i];
        parts->sources[first + i] = (struct level_source){packing, levels.data, bit};
        bit += fill_packing(record, bits + i * width, ranges + 2 * i * width, packing) *
               ((int64_t)parts->grid.intervals + 1);
    }
    if (levels.size != (uint64_t)(bit + 7) / 8)
        lp_chunk_fault(&levels, "it has %zu bytes, where its frames need %lld", levels.size,
                       (long long)(bit + 7) / 8);
}

static void sample_levels(const void *user, const lope_track *track, lp_sampled *samples)
{
    const clip_parts *const parts = user;
    const struct level_source source = parts->sources[track - parts->tracks];
    const lp_packing *const p = source.packing;
    const uint8_t *next = source.bytes + source.bit / 8;
    int32_t held = 8 - (int32_t)(source.bit % 8);
    uint32_t waiting = (uint32_t)*next++ >> source.bit % 8;
    for (int32_t frame = 0; frame <= parts->grid.intervals; frame++)
        for (int32_t i = 0; i < track_width(track->path); i++) {
            for (; held < p->bits[i]; held += 8)
                waiting |= (uint32_t)*next++ << held;
            samples[frame].value[i] =
                level_value(p->low[i], p->high[i], p->bits[i], waiting & ((1U << p->bits[i]) - 1));
            waiting >>= p->bits[i];
            held -= p->bits[i];
        }
}

/* Sampling normalises a blend of two frames, which must not pass through zero. */
static void check_rotations(const clip_parts *parts, const lp_chunk *record)
{
    const int32_t frame_count = parts->packing_count > 0 ? parts->grid.intervals + 1 : 0;
    lp_sampled *const samples = LP_NEW(record->reader->scratch, lp_sampled, frame_count);
    for (int32_t i = 0; i < parts->packing_count && lp_chunk_ok(record); i++) {
        const lope_track *const track = parts->packings[i].track;
        if (track->path != LOPE_PATH_ROTATION)
            continue;
        sample_levels(parts, track, samples);
        for (int32_t frame = 0; frame < frame_count; frame++) {
            const quat now = quat_load(samples[frame].value),
                       before = quat_load(samples[maxi(frame - 1, 0)].value);
            if (!(fabsf(quat_dot(now, now) - 1) < 0.5f && quat_dot(now, before) > -0.25f)) {
                lp_chunk_fault(record, "at frame %d the rotation of joint %d is not one", frame,
                               track->target);
                return;
            }
        }
    }
}

static void add_keyed(clip_parts *parts, const lp_chunk *clip)
{
    lp_arena *const scratch = clip->reader->scratch;
    lope_track track = {0};
    for (lp_chunk record = chunk_list(clip, "track"); lp_chunk_next(&record);) {
        track.path = read_path(&record);
        track.target = lp_chunk_index(&record, "target", target_count(parts->skeleton, track.path));
        track.interpolation = (lope_interpolation)lp_chunk_word(
            &record, "interpolation", lp_pack_interpolations, LOPE_LINEAR);
        if (chunk_has(&record, "times")) { /* Or else it has those of the track before. */
            track.key_count = lp_chunk_float_count(&record, "times", 1);
            track.times = lp_chunk_floats(&record, "times", track.key_count, scratch);
        }
        track.values = lp_chunk_floats(&record, "values",
                                       (int64_t)track.key_count * track_values_per_key(&track) *
                                           track_width(track.path),
                                       scratch);
        if (lp_chunk_ok(&record))
            lp_chunk_adopt(&record, lp_track_check(&track, parts->skeleton, clip->reader->error));
        parts->tracks[parts->track_count++] = track;
    }
}

static lp_grid read_grid(const lp_chunk *clip)
{
    const lp_chunk record = lp_chunk_find(clip, "frames");
    const lp_grid grid = {lp_chunk_float(&record, "start", 0), lp_chunk_float(&record, "end", 0),
                          lp_chunk_integer(&record, "count", 2, MOST_FRAMES, 1) - 1};
    if (grid.start < 0 || grid.end < grid.start)
        lp_chunk_fault(&record, "they cannot run from %g s to %g s", (double)grid.start,
                       (double)grid.end);
    return grid;
}

static void read_tracks(clip_parts *parts, const lp_chunk *clip)
{
    lp_arena *const scratch = clip->reader->scratch;
    int64_t count = lp_chunk_count(clip, "track");
    for (lp_chunk record = chunk_list(clip, "channels"); lp_chunk_next(&record);)
        count += (int64_t)lp_chunk_integer_count(&record, "at_rest") +
                 lp_chunk_integer_count(&record, "held") +
                 lp_chunk_integer_count(&record, "framed");
    if (count > INT32_MAX ||
        count > 3 * (int64_t)parts->skeleton->joint_count + parts->skeleton->morph_count) {
        lp_chunk_fault(clip, "it has more tracks than its skeleton has use for");
        return;
    }
    parts->tracks = LP_NEW(scratch, lope_track, count);
    parts->packings = LP_NEW(scratch, lp_packing, count);
    parts->sources = LP_NEW(scratch, struct level_source, count);
    parts->grid = read_grid(clip);
    for (lp_chunk record = chunk_list(clip, "channels"); lp_chunk_next(&record);) {
        add_constants(parts, &record, "at_rest", NULL);
        add_constants(parts, &record, "held", "values");
        add_framed(parts, &record);
    }
    add_keyed(parts, clip);
    check_rotations(parts, clip);
}

static void read_events(const lp_chunk *clip, lope_clip_def *def)
{
    def->event_count = lp_chunk_count(clip, "event");
    lope_event *const events = LP_NEW(clip->reader->scratch, lope_event, def->event_count);
    for (lp_chunk record = chunk_list(clip, "event"); lp_chunk_next(&record);) {
        lope_event *const event = &events[record.index];
        event->name = lp_chunk_text(&record, "name", clip->reader->scratch);
        event->time = lp_chunk_float(&record, "time", 0);
        if (record.index > 0 && event->time < event[-1].time)
            lp_chunk_fault(&record, "it is earlier than the one before");
    }
    def->events = events;
}

static lope_status build(const clip_parts *parts, lope_clip_def def, lp_arena *scratch,
                         lope_clip **clip, lope_error *error)
{
    const int32_t root = def.root_joint;
    def.root_joint = LOPE_NONE;
    def.tracks = parts->tracks;
    def.track_count = parts->track_count;
    LP_TRY(lope_clip_create(&def, clip, error));
    const lp_frames_source source = {parts->grid, parts->packings, parts->packing_count,
                                     sample_levels, parts};
    if (parts->grid.end > (*clip)->duration)
        return LP_BAD_DATA(error, "its frames go on after its end");
    if (parts->grid.intervals > 0)
        LP_TRY(lp_frames_pack(*clip, &source, scratch, error));
    if (root != LOPE_NONE && lp_frames_carry(&(*clip)->frames, root))
        return LP_BAD_DATA(error, "root_joint: joint %d is framed, and must keep its keys", root);
    return lp_root_bind(*clip, root, def.root_motion, error);
}

void lp_pack_read_clip(lope_pack *pack, const lp_chunk *record, lp_pack_item *item)
{
    clip_parts parts = {.skeleton = pack->skeleton};
    lope_clip_def def;
    lope_clip_def_init(&def, sizeof def);
    def.allocator = &pack->allocator;
    def.skeleton = pack->skeleton;
    def.duration = lp_chunk_float(record, "duration", 0);
    def.root_joint = lp_chunk_integer(record, "root_joint", LOPE_NONE,
                                      pack->skeleton->joint_count - 1, LOPE_NONE);
    def.root_motion = (lope_root_motion)lp_chunk_word(record, "root_motion", lp_pack_root_motions,
                                                      LOPE_ROOT_TRAVEL);
    read_events(record, &def);
    read_tracks(&parts, record);
    lope_clip *clip = NULL;
    if (lp_chunk_ok(record))
        lp_chunk_adopt(record,
                       build(&parts, def, record->reader->scratch, &clip, record->reader->error));
    if (clip)
        clip->measured_error = fabsf(lp_chunk_float(record, "error", 0));
    item->thing = clip;
    item->details = pack->for_tools ? lp_chunk_text(record, "details", &pack->arena) : NULL;
}
