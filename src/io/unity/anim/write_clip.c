/* One clip as an AnimationClip, in the layout of Unity 2019 to 6. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "anim/clip.h"
#include "base/quaternion.h"
#include "io/edit.h"
#include "io/unity/anim/clip.h"
#include "io/unity/anim/write.h"
#include "io/unity/anim/write_keys.h"

typedef struct binding {
    uint32_t path, attribute;
    int32_t class_id;
} binding;

typedef struct clip_writer {
    lp_unity_export *export;
    const lp_clip_use *use;
    const lope_clip *clip;
    const json_t *details;
    lp_yaml yaml;
    lp_arena keys;            /* Lasts for one clip. */
    const lope_track *tracks; /* The constant ones too. */
    binding *bindings;
    int32_t track_count, binding_count;
    bool moves_root;
} clip_writer;

bool lp_part_is_within(const lp_unity_export *export, int32_t part, int32_t root)
{
    while (part != LOPE_NONE && part != root)
        part = export->parts[part].parent;
    return part == root;
}

const char *lp_part_path(const lp_unity_export *export, int32_t part, int32_t root)
{
    const size_t above = strlen(export->parts[root].path);
    return export->parts[part].path + above + (above > 0 && part != root);
}

bool lp_clip_is_within(const lp_unity_export *export, int32_t clip, int32_t root)
{
    const lope_clip *const source = export->asset->clips[clip].clip;
    const lope_skeleton *const skeleton = source->skeleton;
    for (int32_t joint = 0; joint < skeleton->joint_count; joint++)
        if (clip_moves(source->keyed, joint) && !lp_part_is_within(export, joint, root))
            return false;
    for (int32_t morph = 0; morph < skeleton->morph_count; morph++)
        if (clip_keys(source->keyed, morph, LOPE_PATH_MORPH) &&
            !lp_part_is_within(export, skeleton->morph_joints[morph], root))
            return false;
    return true;
}

static const json_t *kept(const lope_asset *asset, int32_t clip, const char *key)
{
    return json_object_get(json_object_get(lp_asset_clip_details(asset, clip), "unity"), key);
}

float lp_clip_kept_setting(const lope_asset *asset, int32_t clip, const char *field, float fallback)
{
    const json_t *const value = kept(asset, clip, field);
    return json_is_number(value) ? (float)json_number_value(value) : fallback;
}

static bool ends_as_it_starts(const lope_clip *clip)
{
    for (int32_t i = 0; i < clip->track_count; i++) {
        float first[4], last[4];
        lp_track_evaluate(&clip->tracks[i], 0, first);
        lp_track_evaluate(&clip->tracks[i], clip->duration, last);
        const quat start = quat_load(first), end = quat_load(last);
        const quat gap =
            quat_add(clip->tracks[i].path == LOPE_PATH_ROTATION ? quat_near(end, start) : end,
                     quat_scale(start, -1));
        if (quat_dot(gap, gap) > 1e-4F * maxf(1, quat_dot(start, start)))
            return false;
    }
    return clip->duration > 0;
}

lp_clip_use lp_clip_usual_use(const lp_unity_export *export, int32_t clip, int32_t root)
{
    const lope_asset *const asset = export->asset;
    const json_t *const loop = json_object_get(lp_asset_clip_details(asset, clip), "loop");
    const char *const wrap = json_string_value(kept(asset, clip, "wrap"));
    const bool loops = loop ? json_is_true(loop) : ends_as_it_starts(asset->clips[clip].clip);
    return (lp_clip_use){clip,
                         root,
                         wrap    ? (strcmp(wrap, "hold") == 0 ? WRAP_HOLD : WRAP_PING_PONG)
                         : loops ? WRAP_LOOP
                                 : WRAP_DEFAULT,
                         json_is_true(kept(asset, clip, "legacy")),
                         LOPE_NONE,
                         0};
}

const char *lp_clip_title(lp_unity_export *export, int32_t clip)
{
    const char *const name = export->asset->clips[clip].name;
    char made[32];
    snprintf(made, sizeof made, "Clip %d", clip);
    const char *const title = name && *name ? name : lp_arena_string(&export->arena, made);
    return title ? title : "";
}

static void bind(clip_writer *writer, const char *path, uint32_t attribute, int32_t class_id)
{
    writer->bindings[writer->binding_count++] =
        (binding){lp_unity_hash(0, path), attribute, class_id};
}

static void write_transform_curves(clip_writer *writer, const char *field, lope_path kind)
{
    lp_yaml *const yaml = &writer->yaml;
    const int32_t root = writer->use->root;
    lp_yaml_list(yaml, field);
    for (int32_t i = 0; i < writer->track_count; i++) {
        const lope_track *const track = &writer->tracks[i];
        if (track->path != kind || !lp_part_is_within(writer->export, track->target, root))
            continue;
        const char *const path = lp_part_path(writer->export, track->target, root);
        lp_yaml_map(yaml, NULL);
        lp_keys_write(yaml, lp_keys_of_track(track, writer->export->mirror, &writer->keys));
        lp_yaml_text(yaml, "path", path);
        lp_yaml_end(yaml);
        bind(writer, path, (uint32_t)kind + 1, UNITY_TRANSFORM);
        writer->moves_root |= track->target == root && kind != LOPE_PATH_SCALE;
    }
    lp_yaml_end(yaml);
}

/* A shape's weight is the sum of its frames', each times its full weight. Those that move share
 * their times, being of one channel. */
static lp_keyframes shape_keys(clip_writer *writer, const lp_unity_shape *shape,
                               const lope_track *const *frames)
{
    lope_track sum = {0};
    for (int32_t frame = 0; frame < shape->frame_count; frame++)
        if (frames[frame] && (!sum.times || !lp_track_is_constant(frames[frame])))
            sum = *frames[frame];
    const int64_t count = (int64_t)sum.key_count * track_values_per_key(&sum);
    float *const values = sum.times ? LP_NEW(&writer->keys, float, count) : NULL;
    if (!values)
        return (lp_keyframes){0};
    for (int32_t frame = 0; frame < shape->frame_count; frame++) {
        const bool constant = frames[frame] && lp_track_is_constant(frames[frame]);
        for (int64_t i = 0; frames[frame] && i < count; i++)
            if (!constant || sum.interpolation != LOPE_CUBICSPLINE || i % 3 == 1)
                values[i] += frames[frame]->values[constant ? 0 : i] * shape->full_weights[frame];
    }
    sum.values = values;
    return lp_keys_of_track(&sum, writer->export->mirror, &writer->keys);
}

static void write_shape_curve(clip_writer *writer, const char *path, const lp_unity_shape *shape,
                              const lope_track *const *tracks)
{
    lp_yaml *const yaml = &writer->yaml;
    const lp_keyframes keys = shape_keys(writer, shape, tracks + shape->first_target);
    const size_t size = sizeof SHAPE_PREFIX + strlen(shape->name);
    char *const attribute = LP_NEW(&writer->keys, char, (int64_t)size);
    if (keys.count == 0 || !attribute)
        return;
    snprintf(attribute, size, SHAPE_PREFIX "%s", shape->name);
    lp_yaml_map(yaml, NULL);
    lp_keys_write(yaml, keys);
    lp_yaml_text(yaml, "attribute", attribute);
    lp_yaml_text(yaml, "path", path);
    lp_yaml_integer(yaml, "classID", UNITY_SKINNED_RENDERER);
    lp_yaml_local(yaml, "script", 0);
    lp_yaml_end(yaml);
    bind(writer, path, lp_unity_hash(0, shape->name), UNITY_SKINNED_RENDERER);
}

static void write_shape_curves(clip_writer *writer)
{
    const lope_skeleton *const skeleton = writer->clip->skeleton;
    const lope_track **const tracks =
        LP_NEW(&writer->keys, const lope_track *, skeleton->morph_count);
    for (int32_t i = 0; tracks && i < writer->track_count; i++)
        if (writer->tracks[i].path == LOPE_PATH_MORPH)
            tracks[writer->tracks[i].target] = &writer->tracks[i];
    lp_yaml_list(&writer->yaml, "m_FloatCurves");
    for (int32_t first = 0; tracks && first < skeleton->morph_count; first++) {
        const int32_t node = skeleton->morph_joints[first];
        if ((first > 0 && skeleton->morph_joints[first - 1] == node) ||
            !lp_part_is_within(writer->export, node, writer->use->root))
            continue;
        const lp_unity_part *const part = &writer->export->parts[node];
        for (int32_t i = 0; i < part->shape_count; i++)
            write_shape_curve(writer, lp_part_path(writer->export, node, writer->use->root),
                              &part->shapes[i], tracks + first);
    }
    lp_yaml_end(&writer->yaml);
}

static void write_bindings(clip_writer *writer)
{
    lp_yaml *const yaml = &writer->yaml;
    lp_yaml_map(yaml, "m_ClipBindingConstant");
    lp_yaml_list(yaml, "genericBindings");
    for (int32_t i = 0; !writer->use->legacy && i < writer->binding_count; i++) {
        const binding *const bound = &writer->bindings[i];
        lp_yaml_map(yaml, NULL);
        lp_yaml_integer(yaml, "serializedVersion", 2);
        lp_yaml_integer(yaml, "path", bound->path);
        lp_yaml_integer(yaml, "attribute", bound->attribute);
        lp_yaml_local(yaml, "script", 0);
        lp_yaml_integer(yaml, "typeID", bound->class_id);
        lp_yaml_integer(yaml, "customType",
                        bound->class_id == UNITY_TRANSFORM ? 0 : CUSTOM_BLEND_SHAPE);
        lp_yaml_integer(yaml, "isPPtrCurve", 0);
        lp_yaml_end(yaml);
    }
    lp_yaml_end(yaml);
    lp_yaml_lines(yaml, "pptrCurveMapping: []\n");
    lp_yaml_end(yaml);
}

static void write_settings(clip_writer *writer, lp_unity_reference reference_pose)
{
    lp_yaml *const yaml = &writer->yaml;
    const lp_clip_use *const use = writer->use;
    lp_yaml_map(yaml, "m_AnimationClipSettings");
    lp_yaml_integer(yaml, "serializedVersion", 2);
    lp_yaml_reference(yaml, "m_AdditiveReferencePoseClip", reference_pose);
    lp_yaml_float(yaml, "m_AdditiveReferencePoseTime", use->reference_time);
    lp_yaml_float(yaml, "m_StartTime", 0);
    lp_yaml_float(yaml, "m_StopTime", writer->clip->duration);
    for (const lp_clip_setting *setting = lp_clip_settings; setting->field; setting++) {
        if (strcmp(setting->field, "m_LoopBlend") == 0) {
            lp_yaml_integer(yaml, "m_HasAdditiveReferencePose", reference_pose.id != 0);
            lp_yaml_integer(yaml, "m_LoopTime", use->wrap_mode == WRAP_LOOP);
        }
        lp_yaml_float(
            yaml, setting->field,
            lp_clip_kept_setting(writer->export->asset, use->clip, setting->field, setting->usual));
    }
    lp_yaml_end(yaml);
}

static void write_events(clip_writer *writer)
{
    lp_yaml *const yaml = &writer->yaml;
    const json_t *const events = json_object_get(writer->details, "events");
    lp_yaml_list(yaml, "m_Events");
    for (size_t i = 0; i < json_array_size(events); i++) {
        const json_t *const event = json_array_get(events, i);
        const char *const name = json_string_value(json_object_get(event, "name"));
        const char *const text = json_string_value(json_object_get(event, "string"));
        if (!name || !json_is_number(json_object_get(event, "time")))
            continue;
        lp_yaml_map(yaml, NULL);
        lp_yaml_float(yaml, "time", (float)json_number_value(json_object_get(event, "time")));
        lp_yaml_text(yaml, "functionName", name);
        lp_yaml_text(yaml, "data", text ? text : "");
        lp_yaml_local(yaml, "objectReferenceParameter", 0);
        lp_yaml_float(yaml, "floatParameter",
                      (float)json_number_value(json_object_get(event, "float")));
        lp_yaml_integer(yaml, "intParameter", json_integer_value(json_object_get(event, "int")));
        /* A project has no receivers for events from elsewhere, and 1 keeps it from complaining. */
        lp_yaml_integer(yaml, "messageOptions", !json_object_get(writer->details, "unity"));
        lp_yaml_end(yaml);
    }
    lp_yaml_end(yaml);
}

static void write_fields(clip_writer *writer, const char *name, lp_unity_reference reference_pose)
{
    lp_yaml *const yaml = &writer->yaml;
    const double rate = json_number_value(json_object_get(writer->details, "fps"));
    lp_yaml_object(yaml, UNITY_CLIP, CLIP_FILE_ID, "AnimationClip");
    lp_yaml_preamble(yaml, 0);
    lp_yaml_text(yaml, "m_Name", name);
    lp_yaml_integer(yaml, "serializedVersion", 6);
    lp_yaml_integer(yaml, "m_Legacy", writer->use->legacy);
    lp_yaml_lines(yaml, "m_Compressed: 0\nm_UseHighQualityCurve: 1\n");
    write_transform_curves(writer, "m_RotationCurves", LOPE_PATH_ROTATION);
    lp_yaml_lines(yaml, "m_CompressedRotationCurves: []\nm_EulerCurves: []\n");
    write_transform_curves(writer, "m_PositionCurves", LOPE_PATH_TRANSLATION);
    write_transform_curves(writer, "m_ScaleCurves", LOPE_PATH_SCALE);
    write_shape_curves(writer);
    lp_yaml_lines(yaml, "m_PPtrCurves: []\n");
    lp_yaml_float(yaml, "m_SampleRate", rate >= 1 && rate <= 1e4 ? (float)rate : 60);
    lp_yaml_integer(yaml, "m_WrapMode", writer->use->legacy ? writer->use->wrap_mode : 0);
    lp_yaml_map(yaml, "m_Bounds");
    lp_yaml_lines(yaml, "m_Center: {x: 0, y: 0, z: 0}\nm_Extent: {x: 0, y: 0, z: 0}\n");
    lp_yaml_end(yaml);
    write_bindings(writer);
    write_settings(writer, reference_pose);
    lp_yaml_lines(yaml, "m_EditorCurves: []\nm_EulerEditorCurves: []\n");
    lp_yaml_integer(yaml, "m_HasGenericRootTransform", writer->moves_root && !writer->use->legacy);
    lp_yaml_integer(yaml, "m_HasMotionFloatCurves", 0);
    write_events(writer);
}

static int compare_targets(const void *a, const void *b)
{
    return ((const lope_track *)a)->target - ((const lope_track *)b)->target;
}

lp_bytes lp_write_clip(lp_unity_export *export, const lp_clip_use *use, const char *name,
                       lp_unity_reference reference_pose)
{
    const lope_clip *const clip = export->asset->clips[use->clip].clip;
    clip_writer writer = {.export = export,
                          .use = use,
                          .clip = clip,
                          .details = lp_asset_clip_details(export->asset, use->clip),
                          .yaml.arena = &export->arena,
                          .keys = lp_arena_like(&export->arena)};
    lope_track *const tracks = lp_clip_all_tracks(clip, &writer.keys, &writer.track_count);
    /* A clip that came with no curves has one track, only to give it a length. */
    const bool empty = json_is_true(kept(export->asset, use->clip, "empty")) &&
                       writer.track_count == 1 && clip->track_count == 0;
    writer.track_count = empty ? 0 : writer.track_count;
    writer.tracks = tracks;
    writer.bindings = LP_NEW(&writer.keys, binding, writer.track_count + 1);
    if (writer.bindings && !writer.keys.failed) {
        qsort(tracks, (size_t)writer.track_count, sizeof *tracks, compare_targets);
        write_fields(&writer, name, reference_pose);
    }
    export->arena.failed |= writer.keys.failed;
    lp_arena_release(writer.keys);
    if (!empty && !lp_clip_is_within(export, use->clip, use->root))
        lp_warn(&export->asset->warner, "track-dropped",
                "clip '%s' loses its tracks outside '%s', which plays it", name,
                export->parts[use->root].name);
    return lp_yaml_finish(&writer.yaml);
}
