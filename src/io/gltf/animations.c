/* Animations, as exact clips. */
#include <string.h>

#include "anim/track.h"
#include "base/vector.h"
#include "io/gltf/decode.h"
#include "io/gltf/words.h"

typedef struct accessor_values {
    const float *values;
    int32_t count, width;
} accessor_values;

typedef struct clip_builder {
    lp_decoder *decoder;
    accessor_values *cache; /* Per accessor, since channels share their times. */
    uint8_t *keyed;         /* Per node: a bit for each path that the clip has a track for. */
    lope_track *tracks;
    int32_t track_count;
    bool cut; /* Keys before 0 s were dropped. */
} clip_builder;

static accessor_values values_of(const clip_builder *builder, lp_field reference)
{
    const int32_t index = lp_field_index(reference, "accessors");
    if (index == LOPE_NONE)
        return (accessor_values){0};
    if (!builder->cache[index].values) {
        const lp_accessor accessor = lp_accessor_open(reference.reader, index);
        builder->cache[index] = (accessor_values){lp_accessor_finite(reference.reader, &accessor),
                                                  accessor.count, accessor.width};
    }
    return builder->cache[index];
}

static accessor_values read_times(const clip_builder *builder, lp_field sampler)
{
    const lp_field input = lp_field_need(sampler, "input");
    const accessor_values times = values_of(builder, input);
    if (times.width != 1)
        LP_FAULT(input, "its accessor must be of type SCALAR");
    for (int32_t i = 1; times.values && i < times.count; i++)
        if (times.values[i] < times.values[i - 1])
            LP_FAULT(input, "key %d is at %g s, earlier than the one before it", i,
                     (double)times.values[i]);
    return times;
}

/* Exporters write negative times for frames before the first. Playback never reaches them. */
static void start_at_zero(clip_builder *builder, lope_track *track)
{
    lp_arena *const arena = builder->decoder->arena;
    const int32_t width = track_width(track->path), per_key = track_values_per_key(track) * width;
    float value[4];
    lp_track_evaluate(track, 0, value);
    int32_t first = 0;
    while (first + 1 < track->key_count && track->times[first + 1] <= 0)
        first++;
    track->key_count -= first;
    float *const times = LP_COPY(arena, float, track->times + first, track->key_count);
    float *const values =
        LP_COPY(arena, float, track->values + first * per_key, track->key_count * per_key);
    if (!times || !values)
        return;
    times[0] = 0;
    memcpy(values + (per_key > width ? width : 0), value, (size_t)width * sizeof *value);
    track->times = times;
    track->values = values;
    builder->cut = true;
}

static void add_track(clip_builder *builder, lp_field channel, lope_track track)
{
    if (reader_ok(channel.reader) && track.times[0] < 0)
        start_at_zero(builder, &track);
    if (reader_ok(channel.reader))
        lp_field_adopt(channel, lp_track_check(&track, channel.reader->asset->skeleton,
                                               channel.reader->error));
    builder->tracks[builder->track_count++] = track;
}

/* glTF interleaves the weights of all of a node's targets. Those that a channel keys only because
 * it must get no track, so that they do not cover a lower layer's. */
static void add_morph_tracks(clip_builder *builder, lp_field channel, lope_track track,
                             const lp_node *node)
{
    const float *const interleaved = track.values;
    const int32_t count = track.key_count * track_values_per_key(&track);
    const json_t *const undriven = json_object_get(
        json_object_get(json_object_get(channel.json, "extras"), "lope"), "undriven");
    size_t skipped = 0;
    for (int32_t morph = 0; morph < node->morph_count; morph++) {
        const json_t *const next = json_array_get(undriven, skipped);
        if (json_is_integer(next) && json_integer_value(next) == morph) {
            skipped++;
            continue;
        }
        float *const values = LP_NEW(builder->decoder->arena, float, count);
        if (!values)
            return;
        for (int32_t i = 0; i < count; i++)
            values[i] = interleaved[i * node->morph_count + morph];
        track.target = node->first_morph + morph;
        track.values = values;
        add_track(builder, channel, track);
    }
}

static void read_tracks(clip_builder *builder, lp_field channel, lp_field sampler, int32_t node,
                        lope_path path)
{
    const lp_node *const about = &builder->decoder->nodes[node];
    const lp_field output = lp_field_need(sampler, "output");
    const accessor_values times = values_of(builder, lp_field_need(sampler, "input"));
    const accessor_values values = values_of(builder, output);
    const lope_track track = {times.values,
                              values.values,
                              times.count,
                              node,
                              path,
                              (lope_interpolation)lp_field_choice(
                                  lp_field_get(sampler, "interpolation"), lp_interpolation_names)};
    const int64_t needed = (int64_t)times.count * track_values_per_key(&track) *
                           (path == LOPE_PATH_MORPH ? about->morph_count : 1);
    if (values.width != track_width(path) || values.count != needed)
        LP_FAULT(output, "%d keys of %s need %lld %s elements, but it has %d of %d numbers each",
                 times.count, lp_path_names[path], (long long)needed,
                 lp_accessor_type(track_width(path)), values.count, values.width);
    if (!times.values || !values.values || !reader_ok(channel.reader))
        return;
    if (path == LOPE_PATH_MORPH)
        add_morph_tracks(builder, channel, track, about);
    else
        add_track(builder, channel, track);
}

/* False if it cannot be played. */
static bool read_channel(clip_builder *builder, lp_field channel, lp_field samplers)
{
    const lp_field target = lp_field_need(channel, "target");
    const int32_t node = lp_field_index(lp_field_get(target, "node"), "nodes");
    const int32_t path = lp_path_named(lp_field_string(lp_field_need(target, "path"), ""));
    const int32_t sampler = (int32_t)lp_field_integer(lp_field_need(channel, "sampler"), 0,
                                                      lp_field_count(samplers) - 1, 0);
    if (node == LOPE_NONE || path == LOPE_NONE || (builder->keyed[node] & (1U << path)) ||
        (path == LOPE_PATH_MORPH && builder->decoder->nodes[node].morph_count == 0))
        return false;
    builder->keyed[node] |= (uint8_t)(1U << path);
    read_tracks(builder, channel, lp_field_item(samplers, sampler), node, (lope_path)path);
    return true;
}

static void read_channels(clip_builder *builder, lp_field animation)
{
    const lp_field channels = lp_field_get(animation, "channels");
    const lp_field samplers = lp_field_get(animation, "samplers");
    memset(builder->keyed, 0, (size_t)builder->decoder->node_count);
    builder->track_count = 0;
    builder->cut = false;
    int32_t ignored = 0;
    /* Backwards, so that the last of two channels for one target wins, as in other players. */
    for (int32_t i = lp_field_count(channels) - 1; i >= 0; i--)
        ignored += !read_channel(builder, lp_field_item(channels, i), samplers);
    if (ignored > 0)
        lp_field_warn(animation, "channel-ignored",
                      "%d of its channels repeat another, or drive something other than a node's "
                      "transform or morphs; they are kept but not played",
                      ignored);
    if (builder->cut)
        lp_field_warn(animation, "keys-before-zero", "it has keys before 0 s, and plays from 0");
}

static void read_events(lp_field animation, const json_t *details, lope_clip_def *def)
{
    const json_t *const list = json_object_get(details, "events");
    const size_t count = json_array_size(list);
    lope_event *const events = LP_NEW(&animation.reader->asset->arena, lope_event, (int64_t)count);
    if (json_number_value(json_object_get(details, "version")) > CLIP_DETAILS_VERSION)
        lp_field_warn(animation, "newer-version",
                      "extras.lope is from a newer lope; parts may be missed");
    for (size_t i = 0; events && i < count; i++) {
        const json_t *const time = json_object_get(json_array_get(list, i), "time");
        const char *const name =
            json_string_value(json_object_get(json_array_get(list, i), "name"));
        const double seconds = json_number_value(time);
        /* A decimal time may round to just past the last key. */
        if (name && json_is_number(time) && seconds >= 0 && seconds <= def->duration * (1 + 1e-5))
            events[def->event_count++] = (lope_event){name, (float)fmin(seconds, def->duration)};
        else
            lp_field_warn(animation, "event-ignored",
                          "extras.lope.events[%zu] needs a name, and a time from 0 to %g s", i,
                          (double)def->duration);
    }
    def->events = events;
}

static void read_animation(clip_builder *builder, int32_t index)
{
    const lp_field animation = lp_field_entry(&builder->decoder->reader, "animations", index);
    lp_asset_clip *const clip = &builder->decoder->asset->clips[index];
    lope_clip_def def;
    lope_clip_def_init(&def, sizeof def);
    const lp_field samplers = lp_field_get(animation, "samplers");
    for (int32_t i = 0; i < lp_field_count(samplers); i++) {
        const accessor_values times = read_times(builder, lp_field_item(samplers, i));
        if (times.values)
            def.duration = maxf(def.duration, times.values[times.count - 1]);
    }
    read_channels(builder, animation);
    read_events(animation, lp_asset_clip_details(builder->decoder->asset, index), &def);
    def.allocator = &builder->decoder->allocator;
    def.skeleton = builder->decoder->asset->skeleton;
    def.tracks = builder->tracks;
    def.track_count = builder->track_count;
    clip->name = copy_name(animation);
    if (reader_ok(animation.reader))
        lp_field_adopt(animation, lope_clip_create(&def, &clip->clip, animation.reader->error));
}

void lp_decode_animations(lp_decoder *decoder)
{
    lope_asset *const asset = decoder->asset;
    const lp_field animations = lp_field_top(&decoder->reader, "animations");
    asset->clip_capacity = asset->clip_count = lp_field_count(animations);
    if (asset->clip_count == 0)
        return;
    const int64_t most_tracks =
        3 * (int64_t)decoder->node_count + lope_skeleton_morph_count(asset->skeleton);
    clip_builder builder = {.decoder = decoder};
    builder.cache = LP_NEW(decoder->arena, accessor_values,
                           lp_field_count(lp_field_top(&decoder->reader, "accessors")));
    builder.keyed = LP_NEW(decoder->arena, uint8_t, decoder->node_count);
    builder.tracks = LP_NEW(decoder->arena, lope_track, most_tracks);
    asset->clips = LP_NEW(decoder->arena, lp_asset_clip, asset->clip_count);
    for (int32_t i = 0; i < asset->clip_count && reader_ok(&decoder->reader); i++)
        read_animation(&builder, i);
}
