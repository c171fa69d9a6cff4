/* Adding and removing animations. */
#include "anim/track.h"
#include "base/quaternion.h"
#include "io/files.h"
#include "io/gltf/decode.h"
#include "io/gltf/storage.h"
#include "io/gltf/words.h"
#include "io/machine/machine.h"

/* One bufferView takes all of a clip's keys. */
typedef struct key_store {
    lope_asset *asset;
    float *floats;
    int64_t used;
    int32_t view;
} key_store;

static int32_t value_count(const lope_track *track)
{
    return track->key_count * track_values_per_key(track);
}

/* The first track with these very times. */
static int32_t first_sharing_times(const lope_track *tracks, int32_t index)
{
    int32_t first = 0;
    while (tracks[first].times != tracks[index].times ||
           tracks[first].key_count != tracks[index].key_count)
        first++;
    return first;
}

static lope_status check_track(const lope_track *track, const lope_skeleton *nodes,
                               lope_error *error)
{
    if (track->path == LOPE_PATH_MORPH)
        return LP_BAD_ARGUMENT(error, "only joints can be keyed");
    LP_TRY(lp_track_check(track, nodes, error));
    for (int32_t key = 1; key < track->key_count; key++)
        if (track->times[key] == track->times[key - 1])
            return LP_BAD_DATA(error, "two keys are at %g s, which glTF forbids",
                               (double)track->times[key]);
    return LOPE_OK;
}

static lope_status check_clip(const lope_asset *asset, const lp_new_clip *clip, lope_error *error)
{
    /* The document may have gained nodes since its skeleton was made. */
    const lope_skeleton nodes = {
        .joint_count = (int32_t)json_array_size(json_object_get(asset->document.json, "nodes"))};
    LP_TRY(lp_json_check_text(clip->name, error));
    for (int32_t i = 0; i < clip->track_count; i++) {
        const lope_status status = check_track(&clip->tracks[i], &nodes, error);
        if (status != LOPE_OK) {
            lp_error_prefix(error, "tracks[%d]", i);
            return status;
        }
    }
    for (int32_t i = 0; i < clip->event_count; i++) {
        LP_TRY(lp_json_check_text(clip->events[i].name, error));
        if (!isfinite(clip->events[i].time))
            return LP_BAD_DATA(error, "events[%d]: its time is not finite", i);
    }
    return LOPE_OK;
}

static key_store make_store(lope_asset *asset, const lp_new_clip *clip)
{
    int64_t count = 0;
    for (int32_t i = 0; i < clip->track_count; i++) {
        const lope_track *const track = &clip->tracks[i];
        count += (int64_t)value_count(track) * track_width(track->path);
        count += first_sharing_times(clip->tracks, i) == i ? track->key_count : 0;
    }
    float *const floats = LP_NEW(&asset->arena, float, count);
    const lp_bytes bytes = {(const uint8_t *)floats, (size_t)count * sizeof *floats};
    return (key_store){asset, floats, 0, lp_storage_add_view(asset, bytes, TARGET_NONE, 0)};
}

static int32_t store(key_store *keys, const float *values, int32_t count, int32_t width)
{
    const size_t offset = (size_t)keys->used * sizeof *values;
    memcpy(keys->floats + keys->used, values, (size_t)count * (size_t)width * sizeof *values);
    keys->used += (int64_t)count * width;
    return lp_storage_add_accessor(keys->asset, keys->view, offset, count, width, COMPONENT_FLOAT);
}

static int32_t store_values(key_store *keys, const lope_track *track)
{
    float *const stored = keys->floats + keys->used;
    const int32_t index = store(keys, track->values, value_count(track), track_width(track->path));
    if (track->path != LOPE_PATH_ROTATION || track->interpolation == LOPE_CUBICSPLINE)
        return index;
    /* Unit length for glTF, and no jumps in sign for engines that blend by component. */
    quat last = quat_load(stored);
    for (int64_t key = 0; key < track->key_count; key++) {
        last = quat_near(quat_unit(quat_load(stored + 4 * key)), last);
        memcpy(stored + 4 * key, &last, sizeof last);
    }
    return index;
}

static void add_channels(lp_reader *reader, json_t *animation, const lp_new_clip *clip)
{
    lope_asset *const asset = reader->asset;
    int32_t *const inputs = LP_NEW(&asset->arena, int32_t, clip->track_count);
    key_store keys = make_store(asset, clip);
    for (int32_t i = 0; i < clip->track_count && reader_ok(reader); i++) {
        const lope_track *const track = &clip->tracks[i];
        const int32_t first = first_sharing_times(clip->tracks, i);
        inputs[i] = first == i ? store(&keys, track->times, track->key_count, 1) : inputs[first];
        if (first == i)
            lp_accessor_bound(reader, inputs[i]);
        lp_edit_append(asset, animation, "channels",
                       json_pack("{sis{siss}}", "sampler", i, "target", "node", track->target,
                                 "path", lp_path_names[track->path]));
        lp_edit_append(asset, animation, "samplers",
                       json_pack("{sisiss}", "input", inputs[i], "output",
                                 store_values(&keys, track), "interpolation",
                                 lp_interpolation_names[track->interpolation]));
        const lp_field node = lp_field_entry(reader, "nodes", track->target);
        if (lp_field_get(node, "matrix").json) {
            const lope_transform rest = lp_node_transform(node);
            lp_edit_set_transform(asset, track->target, &rest);
        }
    }
}

static void add_weights(lope_asset *asset, json_t *animation, const lp_new_weights *weights)
{
    const lope_track *const track = &weights->track;
    const int32_t input = lp_edit_add_accessor(asset, track->times, track->key_count, 1,
                                               COMPONENT_FLOAT, TARGET_NONE);
    const int32_t output = lp_edit_add_accessor(
        asset, track->values, value_count(track) * weights->width, 1, COMPONENT_FLOAT, TARGET_NONE);
    const int32_t sampler =
        lp_edit_append(asset, animation, "samplers",
                       json_pack("{sisiss}", "input", input, "output", output, "interpolation",
                                 lp_interpolation_names[track->interpolation]));
    json_t *const channel = json_pack("{sis{siss}}", "sampler", sampler, "target", "node",
                                      track->target, "path", lp_path_names[LOPE_PATH_MORPH]);
    json_t *const details = json_object();
    for (int32_t i = 0; weights->driven && i < weights->width; i++)
        if (!weights->driven[i])
            lp_edit_append(asset, details, "undriven", json_integer(i));
    if (json_object_size(details) > 0)
        lp_edit_set(asset, channel, "extras", json_pack("{sO}", "lope", details));
    json_decref(details);
    lp_edit_append(asset, animation, "channels", channel);
}

static json_t *make_details(lope_asset *asset, const lp_new_clip *clip)
{
    json_t *const details = json_pack("{si}", "version", CLIP_DETAILS_VERSION);
    /* Not json_object_update_missing, which hides a failure to allocate. */
    json_t *const given = (json_t *)clip->details;
    for (void *at = json_object_iter(given); at; at = json_object_iter_next(given, at))
        if (!json_object_get(details, json_object_iter_key(at)))
            lp_edit_set(asset, details, json_object_iter_key(at),
                        json_deep_copy(json_object_iter_value(at)));
    if (clip->event_count > 0)
        json_object_del(details, "events");
    for (int32_t i = 0; i < clip->event_count; i++) {
        const lope_event *const event = &clip->events[i];
        lp_edit_append(asset, details, "events",
                       json_pack("{soss}", "time", lp_json_float(event->time), "name",
                                 event->name ? event->name : ""));
    }
    return details;
}

lope_status lp_edit_add_clip(lope_asset *asset, const lp_new_clip *clip, lope_error *error)
{
    return lp_edit_add_morphing_clip(asset, clip, NULL, 0, error);
}

lope_status lp_edit_add_morphing_clip(lope_asset *asset, const lp_new_clip *clip,
                                      const lp_new_weights *weights, int32_t weights_count,
                                      lope_error *error)
{
    if (clip->track_count + weights_count < 1)
        return LP_BAD_ARGUMENT(error, "a clip needs at least one track");
    LP_TRY(check_clip(asset, clip, error));
    lp_reader reader = {asset, error, LOPE_OK};
    json_t *const animation = lp_edit_named_object(clip->name);
    if (clip->track_count > 0)
        add_channels(&reader, animation, clip);
    for (int32_t i = 0; i < weights_count; i++)
        add_weights(asset, animation, &weights[i]);
    lp_edit_set(asset, animation, "extras", json_pack("{so}", "lope", make_details(asset, clip)));
    lp_edit_append(asset, asset->document.json, "animations", animation);
    return reader_status(&reader);
}

lope_status lp_edit_remove_clip(lope_asset *asset, int32_t index, lope_error *error)
{
    const lp_usage before = lp_storage_usage(asset);
    lp_machine_forget_clip(asset, index);
    if (index < 0 ||
        json_array_remove(json_object_get(asset->document.json, "animations"), (size_t)index) != 0)
        return LP_BAD_ARGUMENT(error, "there is no clip %d", index);
    lp_storage_sweep(asset, &before);
    return asset->arena.failed ? LP_NO_MEMORY(error) : LOPE_OK;
}

const json_t *lp_asset_clip_details(const lope_asset *asset, int32_t index)
{
    const json_t *const animations = json_object_get(asset->document.json, "animations");
    const json_t *const animation = index < 0 ? NULL : json_array_get(animations, (size_t)index);
    const json_t *const details = json_object_get(json_object_get(animation, "extras"), "lope");
    return json_is_object(details) ? details : NULL;
}
