/* The model's takes, and the clips that its .meta cuts from them. */
#include <string.h>

#include "io/edit.h"
#include "io/gltf/accessor.h"
#include "io/gltf/words.h"
#include "io/unity/anim/fields.h"
#include "io/unity/fbx/fbx.h"
#include "io/unity/model.h"

/* Seconds count from the start of the take. */
typedef struct cut {
    const char *name;
    int32_t take;
    float from, length;
    lp_unity_value settings; /* Absent for a whole take. */
} cut;

static float detail_of(const lp_unity_fbx *fbx, int32_t take, const char *key)
{
    return (float)json_number_value(json_object_get(lp_asset_clip_details(fbx->model, take), key));
}

/* A file such as "Hero@Run.fbx" names its one take. */
static cut whole_take(const lp_unity_fbx *fbx, int32_t take)
{
    const char *const stem = lp_path_stem(&fbx->store->arena, fbx->place->name);
    const char *const mark = fbx->model->clip_count == 1 ? strchr(stem, '@') : NULL;
    return (cut){mark ? mark + 1 : fbx->model->clips[take].name, take, detail_of(fbx, take, "from"),
                 detail_of(fbx, take, "length"), lp_unity_fields(NULL)};
}

static cut listed_cut(const lp_unity_fbx *fbx, lp_unity_value settings)
{
    const char *const name = text_at(settings, "name"), *const take_name =
                                                            text_at(settings, "takeName");
    int32_t take = lope_asset_find_clip(fbx->model, take_name);
    if (take == LOPE_NONE &&
        (fbx->model->clip_count == 1 || (!*take_name && fbx->model->clip_count)))
        take = 0;
    if (take == LOPE_NONE) {
        lp_warn(&fbx->store->asset->warner, "clip-dropped",
                "%s: clip '%s' is left out: the model has no take '%s'", fbx->place->name, name,
                take_name);
        return (cut){.take = LOPE_NONE};
    }
    const float rate = detail_of(fbx, take, "fps"), first = number_at(settings, "firstFrame", 0);
    return (cut){name, take, first / rate - detail_of(fbx, take, "start"),
                 maxf(number_at(settings, "lastFrame", 0) - first, 0) / rate, settings};
}

/* The .meta has their times as shares of the clip. */
static void write_events(lp_yaml *yaml, const cut *c)
{
    const lp_unity_value events = lp_unity_get(c->settings, "events");
    lp_yaml_list(yaml, "m_Events");
    for (int32_t i = 0; i < lp_unity_count(events); i++) {
        const lp_unity_value event = lp_unity_item(events, i);
        lp_yaml_map(yaml, NULL);
        lp_yaml_float(yaml, "time", clampf(number_at(event, "time", 0), 0, 1) * c->length);
        lp_yaml_text(yaml, "functionName", text_at(event, "functionName"));
        lp_yaml_text(yaml, "data", text_at(event, "data"));
        lp_yaml_float(yaml, "floatParameter", number_at(event, "floatParameter", 0));
        lp_yaml_integer(yaml, "intParameter", integer_at(event, "intParameter", 0));
        lp_yaml_end(yaml);
    }
    lp_yaml_end(yaml);
}

/* The .meta has "loopBlend" for "m_LoopBlend", and so on. */
static void write_settings(const lp_unity_fbx *fbx, lp_yaml *yaml, const cut *c)
{
    lp_yaml_map(yaml, "m_AnimationClipSettings");
    lp_yaml_integer(yaml, "m_LoopTime", integer_at(c->settings, "loopTime", 0));
    for (const lp_clip_setting *setting = lp_clip_settings; setting->field; setting++) {
        const char *const key = lp_arena_format(&fbx->store->arena, "%c%s",
                                                setting->field[2] - 'A' + 'a', setting->field + 3);
        lp_yaml_float(yaml, setting->field, number_at(c->settings, key, setting->usual));
    }
    lp_yaml_end(yaml);
}

static int64_t write_clip(lp_unity_fbx *fbx, lp_yaml *yaml, const cut *c)
{
    const int64_t own = integer_at(c->settings, "internalID", 0);
    const int64_t found =
        lp_unity_fbx_id(fbx, UNITY_CLIP, "AnimationClip", c->name, fbx->model->clips[c->take].name);
    const int64_t wrap = integer_at(c->settings, "wrapMode", 0);
    lp_yaml_object(yaml, UNITY_CLIP, own ? own : found, "AnimationClip");
    lp_yaml_text(yaml, "m_Name", c->name);
    lp_yaml_integer(yaml, "take", c->take);
    lp_yaml_float(yaml, "from", c->from);
    lp_yaml_float(yaml, "length", c->length);
    lp_yaml_float(yaml, "m_SampleRate", detail_of(fbx, c->take, "fps"));
    lp_yaml_integer(yaml, "m_Legacy",
                    lp_unity_integer(lp_unity_fbx_setting(fbx, "animationType"), 0) ==
                        ANIMATION_LEGACY);
    lp_yaml_integer(yaml, "m_WrapMode",
                    wrap ? wrap
                         : lp_unity_integer(lp_unity_fbx_setting(fbx, "animationWrapMode"), 0));
    write_settings(fbx, yaml, c);
    write_events(yaml, c);
    return own ? own : found;
}

const int64_t *lp_unity_fbx_write_clips(lp_unity_fbx *fbx, lp_yaml *yaml, int32_t *count)
{
    const lp_unity_value cuts = lp_unity_fbx_setting(fbx, "clipAnimations");
    const bool listed = lp_unity_count(cuts) > 0;
    const int32_t most = listed ? lp_unity_count(cuts) : fbx->model->clip_count;
    int64_t *const ids = LP_UNITY_NEW(fbx->store, int64_t, most);
    *count = 0;
    if (!ids || !lp_unity_integer(lp_unity_fbx_setting(fbx, "importAnimation"), 1))
        return ids;
    for (int32_t i = 0; i < most && lp_unity_ok(fbx->store); i++) {
        const cut c = listed ? listed_cut(fbx, lp_unity_item(cuts, i)) : whole_take(fbx, i);
        if (c.take != LOPE_NONE)
            ids[(*count)++] = write_clip(fbx, yaml, &c);
    }
    return ids;
}

/* The keys of one of the take's channels that bear on a clip. */
typedef struct channel {
    const lp_unity_fbx *fbx;
    lp_unity_clip *clip;
    lp_arena *arena;
    int32_t node, capacity;
    const float *times, *values;
    int32_t first, count, width;
    float from;
} channel;

static lp_unity_track *add_track(channel *c, lp_curve_kind kind)
{
    lp_unity_clip *const clip = c->clip;
    lp_unity_track *const tracks =
        lp_arena_grow(c->arena, clip->tracks, clip->track_count, &c->capacity, sizeof *tracks);
    if (!tracks)
        return NULL;
    const char *const path = c->fbx->paths[c->node];
    lp_unity_track track = {.kind = kind, .path = {path, lp_unity_hash(0, path)}};
    for (int32_t i = 0; i < curve_count_of(kind); i++) {
        lp_curve_key *const keys = LP_NEW(c->arena, lp_curve_key, c->count);
        if (!keys)
            return NULL;
        for (int32_t k = 0; k < c->count; k++)
            keys[k].time = c->times[c->first + k] - c->from;
        track.curves[i] = (lp_curve){keys, c->count, CURVE_CLAMP, CURVE_CLAMP};
    }
    clip->tracks = tracks;
    tracks[clip->track_count] = track;
    return &tracks[clip->track_count++];
}

static const float *key_at(const channel *c, int32_t key)
{
    return c->values + (int64_t)(c->first + key) * c->width;
}

static void add_transform(channel *c, lope_path path)
{
    lp_unity_track *const track = add_track(c, path == LOPE_PATH_TRANSLATION ? CURVES_POSITION
                                               : path == LOPE_PATH_ROTATION  ? CURVES_QUATERNION
                                                                             : CURVES_SCALE);
    const float factor = path == LOPE_PATH_TRANSLATION ? c->fbx->scale : 1;
    for (int32_t k = 0; track && k < c->count; k++) {
        float value[4];
        memcpy(value, key_at(c, k), (size_t)c->width * sizeof *value);
        lp_mirror_value(LOPE_MIRROR_X, path, value);
        for (int32_t i = 0; i < c->width; i++)
            track->curves[i].keys[k].value = value[i] * factor;
    }
    for (int32_t i = 0; track && i < c->width; i++)
        lp_curve_straighten(&track->curves[i]);
}

static bool is_driven(const json_t *json, int32_t target)
{
    const json_t *const undriven =
        json_object_get(json_object_get(json_object_get(json, "extras"), "lope"), "undriven");
    for (size_t i = 0; i < json_array_size(undriven); i++)
        if (json_integer_value(json_array_get(undriven, i)) == target)
            return false;
    return true;
}

static void add_shapes(channel *c, const json_t *json)
{
    int32_t count;
    const lp_unity_shape *const shapes = lp_unity_fbx_shapes(c->fbx, c->node, &count);
    for (int32_t i = 0; i < count; i++) {
        lp_unity_track *const track =
            is_driven(json, shapes[i].first_target) ? add_track(c, CURVES_WEIGHTS) : NULL;
        if (!track)
            continue;
        track->shape = (lp_unity_label){shapes[i].name, shapes[i].hash};
        for (int32_t k = 0; k < c->count; k++)
            track->curves[0].keys[k].value = lp_unity_fbx_shape_weight(&shapes[i], key_at(c, k));
        lp_curve_straighten(&track->curves[0]);
    }
}

static bool open_channel(channel *c, lp_field sampler)
{
    const lp_accessor input = lp_accessor_follow(lp_field_need(sampler, "input"), 1),
                      output = lp_accessor_follow(lp_field_need(sampler, "output"), 0);
    c->times = lp_accessor_floats(sampler.reader, &input);
    c->values = lp_accessor_floats(sampler.reader, &output);
    if (!c->times || !c->values)
        return false;
    c->width = output.count / input.count * output.width;
    int32_t last = input.count - 1;
    for (c->first = 0; c->first < last && c->times[c->first + 1] <= c->from;)
        c->first++;
    while (last > c->first && c->times[last - 1] >= c->from + c->clip->stop)
        last--;
    c->count = last - c->first + 1;
    return true;
}

void lp_unity_fbx_read_clip(lp_unity_clip *clip, lp_arena *arena)
{
    const lp_unity_fbx *const fbx = clip->object->file->fbx;
    const lp_unity_value fields = lp_unity_fields(clip->object);
    lp_reader reader = {fbx->model, fbx->store->error, LOPE_OK};
    const lp_field take =
        lp_field_entry(&reader, "animations", (int32_t)integer_at(fields, "take", 0));
    const lp_field channels = lp_field_get(take, "channels");
    channel c = {.fbx = fbx, .clip = clip, .arena = arena, .from = number_at(fields, "from", 0)};
    clip->stop = number_at(fields, "length", 0);
    for (int32_t i = 0; i < lp_field_count(channels) && lp_unity_ok(fbx->store); i++) {
        const lp_field entry = lp_field_item(channels, i), target = lp_field_get(entry, "target");
        const lope_path path =
            (lope_path)lp_field_choice(lp_field_get(target, "path"), lp_path_names);
        c.node = index_member(target.json, "node");
        if (!open_channel(&c, lp_field_item(lp_field_get(take, "samplers"),
                                            index_member(entry.json, "sampler"))))
            break;
        if (path == LOPE_PATH_MORPH)
            add_shapes(&c, entry.json);
        else
            add_transform(&c, path);
    }
    lp_unity_adopt(fbx->store, reader_status(&reader));
}
