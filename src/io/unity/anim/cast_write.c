/* Clips on their stages, as glTF animations. */
#include <stdio.h>
#include <string.h>

#include "base/quaternion.h"
#include "io/edit.h"
#include "io/extension.h"
#include "io/files.h"
#include "io/unity/anim/cast.h"
#include "io/unity/anim/fields.h"

typedef struct animation_maker {
    lp_unity_import *import;
    const lp_role *role;
    lp_arena arena; /* Lasts for one animation. */
    lope_track *tracks;
    lp_new_weights *weights;
    int32_t track_count, weights_count;
    uint8_t *keyed; /* Per node, a bit for each lope_path. */
} animation_maker;

static lope_path path_of(lp_curve_kind kind)
{
    return kind == CURVES_POSITION  ? LOPE_PATH_TRANSLATION
           : kind == CURVES_SCALE   ? LOPE_PATH_SCALE
           : kind == CURVES_WEIGHTS ? LOPE_PATH_MORPH
                                    : LOPE_PATH_ROTATION;
}

/* Tracks with the same times are given the same pointer, and so share an accessor. */
static lope_status fit_track(animation_maker *maker, const lp_curve_set *set, int32_t node,
                             lope_track *track)
{
    const lp_unity_clip *const clip = maker->role->clip;
    lp_sampler keys;
    LP_TRY(lp_curves_fit(set, clip->start, clip->stop, &maker->arena, &keys, maker->import->error));
    *track = (lope_track){keys.times, keys.values,        keys.key_count,
                          node,       path_of(set->kind), keys.interpolation};
    const int64_t count =
        (int64_t)keys.key_count * (keys.interpolation == LOPE_CUBICSPLINE ? 3 : 1);
    for (int64_t i = 0; i < count; i++)
        lp_mirror_value(maker->import->mirror, track->path, keys.values + i * keys.width);
    for (int32_t i = 0; i < maker->track_count && track->times == keys.times; i++)
        if (maker->tracks[i].key_count == keys.key_count &&
            memcmp(maker->tracks[i].times, keys.times, (size_t)keys.key_count * sizeof(float)) == 0)
            track->times = maker->tracks[i].times;
    return LOPE_OK;
}

static lp_morph_ramp ramp_of(const lp_unity_shape *shape, int32_t frame)
{
    const float *const full = shape->full_weights;
    const int32_t last = shape->frame_count - 1;
    return (lp_morph_ramp){.below = frame > 0 ? full[frame - 1] : 0,
                           .full = full[frame],
                           .above = frame < last ? full[frame + 1] : 0,
                           .first = frame == 0,
                           .last = frame == last,
                           .next_to_last = frame == last - 1};
}

/* glTF keys all of a node's targets together, so those without a curve are held at rest. */
static lope_status add_weights(animation_maker *maker, int32_t index)
{
    const lp_unity_node *const node = &maker->import->nodes[index];
    const lp_role *const role = maker->role;
    const int32_t width = node->target_count;
    lp_curve *const curves = LP_NEW(&maker->arena, lp_curve, width);
    lp_curve_key *const rests = LP_NEW(&maker->arena, lp_curve_key, width);
    lp_morph_ramp *const ramps = LP_NEW(&maker->arena, lp_morph_ramp, width);
    bool *const driven = LP_NEW(&maker->arena, bool, width);
    if (maker->arena.failed)
        return LP_NO_MEMORY(maker->import->error);
    for (int32_t i = 0; i < width; i++) {
        rests[i].value = node->target_weights ? node->target_weights[i] : 0;
        curves[i] = (lp_curve){&rests[i], 1, CURVE_CLAMP, CURVE_CLAMP};
        ramps[i] = (lp_morph_ramp){.full = 1, .first = true, .last = true};
    }
    for (int32_t i = role->clip->track_count - 1; i >= 0; i--) {
        if (role->targets[i].node != index || role->targets[i].shape == LOPE_NONE)
            continue;
        const lp_unity_shape *const shape = &node->shapes[role->targets[i].shape];
        for (int32_t frame = 0; frame < shape->frame_count; frame++) {
            curves[shape->first_target + frame] = role->clip->tracks[i].curves[0];
            ramps[shape->first_target + frame] = ramp_of(shape, frame);
            driven[shape->first_target + frame] = true;
        }
    }
    lp_new_weights *const weights = &maker->weights[maker->weights_count++];
    *weights = (lp_new_weights){.width = width, .driven = driven};
    const lp_curve_set set = {CURVES_WEIGHTS, curves, width, 0, ramps};
    return fit_track(maker, &set, index, &weights->track);
}

static lope_status add_track(animation_maker *maker, const lp_unity_track *source, int32_t node)
{
    const uint8_t bit = (uint8_t)(1U << path_of(source->kind));
    if (node == LOPE_NONE || (maker->keyed[node] & bit))
        return LOPE_OK;
    maker->keyed[node] |= bit;
    if (source->kind == CURVES_WEIGHTS)
        return add_weights(maker, node);
    const lp_curve_set set = {source->kind, source->curves, curve_count_of(source->kind),
                              source->euler_order, NULL};
    LP_TRY(fit_track(maker, &set, node, &maker->tracks[maker->track_count]));
    maker->track_count++;
    return LOPE_OK;
}

/* An animation needs a channel, and takes its length from one. */
static lope_status add_holding_track(animation_maker *maker)
{
    const int32_t root = maker->role->stage->root;
    const lope_vec3 scale = maker->import->nodes[root].rest.scale;
    lp_curve_key keys[3] = {{.value = scale.x}, {.value = scale.y}, {.value = scale.z}};
    lp_unity_track track = {.kind = CURVES_SCALE};
    for (int32_t i = 0; i < 3; i++)
        track.curves[i] = (lp_curve){&keys[i], 1, CURVE_CLAMP, CURVE_CLAMP};
    return add_track(maker, &track, root);
}

static json_t *make_event(const animation_maker *maker, lp_unity_value source)
{
    lope_asset *const asset = maker->import->asset;
    const lp_unity_clip *const clip = maker->role->clip;
    const float time = lp_unity_finite(lp_unity_need(source, "time"), 0);
    const char *const name = lp_unity_text(lp_unity_need(source, "functionName"), "");
    const char *const text = text_at(source, "data");
    const float number = number_at(source, "floatParameter", 0);
    const json_int_t integer = integer_at(source, "intParameter", 0);
    json_t *const event =
        json_pack("{soss}", "time",
                  lp_json_float(clampf(time, clip->start, clip->stop) - clip->start), "name", name);
    if (*text)
        lp_edit_set(asset, event, "string", json_string(text));
    if (number != 0)
        lp_edit_set(asset, event, "float", lp_json_float(number));
    if (integer != 0)
        lp_edit_set(asset, event, "int", json_integer(integer));
    if (!lp_unity_is_null(lp_unity_get(source, "objectReferenceParameter")))
        lp_warn(&asset->warner, "property-dropped",
                "clip '%s': event '%s' loses the object that it passes", clip->name, name);
    return event;
}

/* What only Unity acts on is kept for the way back. */
static json_t *make_unity_details(const animation_maker *maker)
{
    lope_asset *const asset = maker->import->asset;
    const lp_unity_clip *const clip = maker->role->clip;
    json_t *const unity = json_object();
    if (clip->legacy)
        lp_edit_set(asset, unity, "legacy", json_true());
    if (clip->wrap_mode == WRAP_PING_PONG || clip->wrap_mode == WRAP_HOLD)
        lp_edit_set(asset, unity, "wrap",
                    json_string(clip->wrap_mode == WRAP_HOLD ? "hold" : "ping_pong"));
    if (maker->track_count + maker->weights_count == 0)
        lp_edit_set(asset, unity, "empty", json_true());
    for (const lp_clip_setting *setting = lp_clip_settings; setting->field; setting++) {
        const float value = number_at(clip->settings, setting->field, setting->usual);
        if (value != setting->usual)
            lp_edit_set(asset, unity, setting->field, lp_json_float(value));
    }
    if (json_object_get(unity, "m_LoopBlend") && clip->wrap_mode == WRAP_LOOP)
        lp_warn(&asset->warner, "loop-pose",
                "clip '%s' has Loop Pose on, which is not applied: any gap between its ends stays",
                clip->name);
    return unity;
}

static json_t *make_details(const animation_maker *maker)
{
    lope_asset *const asset = maker->import->asset;
    const lp_unity_clip *const clip = maker->role->clip;
    const lp_unity_value events = LP_UNITY_FIELD(clip->object, "m_Events");
    const float rate = lp_unity_finite(LP_UNITY_FIELD(clip->object, "m_SampleRate"), 60);
    json_t *const details = json_pack("{sbsoso}", "loop", clip->wrap_mode == WRAP_LOOP, "fps",
                                      lp_json_float(rate), "unity", make_unity_details(maker));
    asset->arena.failed |= !details;
    for (int32_t i = 0; i < lp_unity_count(events); i++)
        lp_edit_append(asset, details, "events", make_event(maker, lp_unity_item(events, i)));
    return details;
}

/* A clip on several stages, or several clips of one name, are told apart by a number. */
static const char *unused_name(animation_maker *maker, json_t *used)
{
    const char *const name = *maker->role->clip->name ? maker->role->clip->name : "Clip";
    const size_t size = strlen(name) + 32;
    char *const numbered = LP_NEW(&maker->arena, char, (int64_t)size);
    const char *chosen = name;
    json_int_t number = json_integer_value(json_object_get(used, name));
    for (; numbered && json_object_get(used, chosen); chosen = numbered)
        snprintf(numbered, size, "%s (%lld)", name, (long long)++number);
    lp_edit_set(maker->import->asset, used, chosen, json_integer(1));
    if (chosen != name)
        lp_edit_set(maker->import->asset, used, name, json_integer(number));
    return chosen;
}

static lope_status add_animation(animation_maker *maker, json_t *names)
{
    const lp_role *const role = maker->role;
    lope_error *const error = maker->import->error;
    maker->tracks = LP_NEW(&maker->arena, lope_track, role->clip->track_count + 1);
    maker->weights = LP_NEW(&maker->arena, lp_new_weights, role->clip->track_count);
    maker->keyed = LP_NEW(&maker->arena, uint8_t, maker->import->node_count);
    if (maker->arena.failed)
        return LP_NO_MEMORY(error);
    for (int32_t i = 0; i < role->clip->track_count; i++) {
        const int32_t node = role->targets[i].node;
        const lope_status status = add_track(maker, &role->clip->tracks[i], node);
        if (status != LOPE_OK) {
            lp_error_prefix(error, "the curve of '%s'", maker->import->nodes[node].name);
            return status;
        }
    }
    json_t *const details = make_details(maker);
    lope_status status =
        maker->track_count + maker->weights_count == 0 ? add_holding_track(maker) : LOPE_OK;
    const lp_new_clip clip = {.name = unused_name(maker, names),
                              .tracks = maker->tracks,
                              .track_count = maker->track_count,
                              .details = details};
    if (status == LOPE_OK)
        status = lp_edit_add_morphing_clip(maker->import->asset, &clip, maker->weights,
                                           maker->weights_count, error);
    json_decref(details);
    return status;
}

/* glTF animates weights only on a mesh, so named targets that move nothing are put on a point. */
static void add_stand_in_mesh(lope_asset *asset, const lp_unity_node *node, json_t *written)
{
    static const float origin[3] = {0};
    const int32_t point =
        lp_edit_add_accessor(asset, origin, 1, 3, COMPONENT_FLOAT, TARGET_VERTICES);
    json_t *const primitive = json_pack("{s{si}si}", "attributes", "POSITION", point, "mode", 0);
    json_t *const extras = json_object(), *const mesh = lp_edit_named_object(node->name);
    for (int32_t i = 0; i < node->shape_count; i++) {
        lp_edit_append(asset, primitive, "targets", json_pack("{si}", "POSITION", point));
        lp_edit_append(asset, extras, "targetNames", json_string(node->shapes[i].name));
    }
    lp_edit_append(asset, mesh, "primitives", primitive);
    lp_edit_set(asset, mesh, "extras", extras);
    lp_edit_set(asset, written, "mesh",
                json_integer(lp_edit_append(asset, asset->document.json, "meshes", mesh)));
}

lope_status lp_cast_write(const lp_cast *cast)
{
    lp_unity_import *const import = cast->import;
    const json_t *const nodes = json_object_get(import->asset->document.json, "nodes");
    for (int32_t i = 0; i < import->node_count; i++) {
        json_t *const written = json_array_get(nodes, (size_t)i);
        if (import->nodes[i].shape_count > 0 && !json_object_get(written, "mesh"))
            add_stand_in_mesh(import->asset, &import->nodes[i], written);
    }
    json_t *const names = json_object();
    lope_status status = LOPE_OK;
    for (const lp_role *role = cast->roles; role && status == LOPE_OK; role = role->next) {
        if (role->animation == LOPE_NONE)
            continue;
        animation_maker maker = {import, role, .arena = lp_arena_like(import->scratch)};
        status = add_animation(&maker, names);
        import->scratch->failed |= maker.arena.failed;
        lp_arena_release(maker.arena);
        if (status != LOPE_OK)
            lp_error_prefix(import->error, "clip '%s'", role->clip->name);
    }
    json_decref(names);
    return status;
}
