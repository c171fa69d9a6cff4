#include "bench/keys.h"

#include "anim/clip.h"
#include "anim/joints.h"

static const json_t *item(const json_t *owner, const char *list, const json_t *index)
{
    return json_array_get(json_object_get(owner, list), (size_t)json_number_value(index));
}

/* False for a channel that moves no joint. */
static bool read_target(const json_t *channel, lope_track *track)
{
    static const char *const paths[] = {"translation", "rotation", "scale"};
    const json_t *const target = json_object_get(channel, "target");
    const json_t *const node = json_object_get(target, "node");
    const char *const path = json_string_value(json_object_get(target, "path"));
    for (int32_t i = 0; node && path && i < LP_COUNT(paths); i++) {
        if (strcmp(path, paths[i]) == 0) {
            *track = (lope_track){.target = (int32_t)json_number_value(node), .path = (lope_path)i};
            return true;
        }
    }
    return false;
}

/* NULL for a constant one, which a clip does not keep. */
static const lope_track *find_track(const lope_clip *clip, const lope_track *like)
{
    for (const lope_track *track = clip->tracks; track < clip->tracks + clip->track_count; track++)
        if (track->target == like->target && track->path == like->path)
            return track;
    return NULL;
}

static reference_channel copy_channel(lp_arena *arena, const lope_clip *clip,
                                      const lope_track *listed)
{
    const lope_track *const track = find_track(clip, listed);
    const int32_t count = track ? track->key_count : listed->key_count;
    const size_t value_size = (size_t)track_width(listed->path) * sizeof(float);
    const reference_channel channel = {LP_NEW(arena, float, count),
                                       lp_arena_array(arena, count, value_size), count,
                                       listed->target, track_row(listed->path)};
    float value[4];
    for (int32_t i = 0; i < track_width(listed->path); i++)
        value[i] = block_get(clip->frames.centres, channel.joint, channel.part + i);
    for (int32_t key = 0; !arena->failed && key < count; key++) {
        channel.times[key] =
            track ? track->times[key] : clip->duration * (float)key / (float)maxi(count - 1, 1);
        if (track)
            lp_track_evaluate(track, channel.times[key], value);
        memcpy((char *)channel.values + (size_t)key * value_size, value, value_size);
    }
    return channel;
}

lope_status bench_copy_keys(bench_subject *subject, bench_clip *clip, lope_error *error)
{
    const json_t *const document = subject->asset->document.json;
    const json_t *const animation =
        json_array_get(json_object_get(document, "animations"), (size_t)clip->index);
    const json_t *const channels = json_object_get(animation, "channels");
    const lope_clip *const exact = lope_asset_clip(subject->asset, clip->index);
    lp_arena *const arena = &subject->arena;
    reference_joint *const rest = LP_NEW(arena, reference_joint, subject->joint_count);
    clip->plain =
        (reference_clip){LP_NEW(arena, reference_channel, (int64_t)json_array_size(channels)), 0,
                         rest, subject->joint_count};
    for (int32_t joint = 0; rest && joint < subject->joint_count; joint++)
        rest[joint] = bench_plain_joint(subject->poses[0], joint);
    for (size_t i = 0; !arena->failed && i < json_array_size(channels); i++) {
        const json_t *const channel = json_array_get(channels, i);
        const json_t *const sampler =
            item(animation, "samplers", json_object_get(channel, "sampler"));
        lope_track listed;
        if (!read_target(channel, &listed) || !skeleton_has_joint(exact->skeleton, listed.target))
            continue;
        const json_t *const times = item(document, "accessors", json_object_get(sampler, "input"));
        listed.key_count = maxi(1, (int32_t)json_number_value(json_object_get(times, "count")));
        clip->plain.channels[clip->plain.channel_count++] = copy_channel(arena, exact, &listed);
    }
    return arena->failed ? LP_NO_MEMORY(error) : LOPE_OK;
}

float bench_linear_error(const lope_clip *clip)
{
    float widest = 0;
    for (const lope_track *track = clip->tracks; track < clip->tracks + clip->track_count;
         track++) {
        if (track->interpolation != LOPE_LINEAR && track->path != LOPE_PATH_MORPH)
            return INFINITY;
        for (int32_t key = 1; track->path == LOPE_PATH_ROTATION && key < track->key_count; key++) {
            const quat a = quat_unit(quat_load(track->values + 4 * (ptrdiff_t)(key - 1)));
            const quat b = quat_unit(quat_load(track->values + 4 * (ptrdiff_t)key));
            widest = maxf(widest, quat_angle(quat_mul(quat_inverse(a), b)));
        }
    }
    /* Over a turn of t radians, nlerp strays from slerp by t^3 / 220; allow for four in a chain. */
    return 4 * widest * widest * widest / 220;
}
