/* The prefab's parts: their names, paths and ids. */
#include <lzma.h>
#include <string.h>

#include "anim/layout.h"
#include "io/gltf/decode.h"
#include "io/unity/anim/clip.h"
#include "io/unity/convert.h"
#include "io/unity/model.h"
#include "io/unity/unity.h"

static bool take(lp_unity_export *export, const char *key)
{
    if (export->arena.failed || json_object_get(export->taken, key))
        return export->arena.failed;
    export->arena.failed = json_object_set_new_nocheck(export->taken, key, json_integer(0)) != 0;
    return true;
}

const char *lp_unity_unused_name(lp_unity_export *export, const char *scope, const char *name)
{
    const char *const key = lp_arena_format(&export->arena, "%s\n%s", scope, name);
    if (take(export, key))
        return name;
    json_t *const count = json_object_get(export->taken, key);
    const char *numbered;
    do {
        json_integer_set(count, json_integer_value(count) + 1);
        numbered = lp_arena_format(&export->arena, "%s %d", name, (int)json_integer_value(count));
    } while (!take(export, lp_arena_format(&export->arena, "%s\n%s", scope, numbered)));
    return numbered;
}

int64_t lp_unity_export_id(lp_unity_export *export, const char *kind, const char *name)
{
    const char *const text =
        lp_unity_unused_name(export, "id", lp_arena_format(&export->arena, "%s/%s", kind, name));
    /* The second bit keeps it clear of 0, and of the ids that Unity reserves. */
    return (int64_t)(lzma_crc64((const uint8_t *)text, strlen(text), 0) >> 2 | (uint64_t)1 << 62);
}

static void name_part(lp_unity_export *export, lp_unity_part *part, const char *wanted)
{
    char *const clean = (char *)lp_arena_format(&export->arena, "%s", wanted);
    for (char *slash = strchr(clean, '/'); slash; slash = strchr(slash, '/'))
        *slash = '_';
    part->name = lp_unity_unused_name(
        export, lp_arena_format(&export->arena, "part %d", part->parent), clean);
    if (strcmp(part->name, wanted) != 0 && !export->arena.failed)
        lp_warn(&export->asset->warner, "node-renamed",
                "node '%s' becomes '%s', since Unity finds nodes by their paths", wanted,
                part->name);
    part->path = part->parent == LOPE_NONE
                     ? ""
                     : lp_path_join(&export->arena, export->parts[part->parent].path, part->name);
    part->game_object = lp_unity_export_id(export, "GameObject", part->path);
    part->transform = lp_unity_export_id(export, "Transform", part->path);
}

int32_t lp_unity_export_part(lp_unity_export *export, const char *name, int32_t parent,
                             const lope_transform *rest)
{
    lp_unity_part *const parts = lp_arena_grow(&export->arena, export->parts, export->part_count,
                                               &export->part_capacity, sizeof *parts);
    if (!parts)
        return LOPE_NONE;
    export->parts = parts;
    parts[export->part_count] =
        (lp_unity_part){.parent = parent, .rest = rest ? *rest : transform_identity()};
    name_part(export, &parts[export->part_count], name);
    return export->part_count++;
}

int64_t lp_unity_export_component(lp_unity_export *export, int32_t part, int32_t class_id,
                                  const char *type)
{
    const int64_t id = lp_unity_export_id(export, type, export->parts[part].path);
    lp_unity_attachment **last = &export->parts[part].components;
    while (*last)
        last = &(*last)->next;
    *last = LP_COPY(&export->arena, lp_unity_attachment, (&(lp_unity_attachment){id, NULL}), 1);
    lp_yaml_object(&export->prefab, class_id, id, type);
    lp_yaml_preamble(&export->prefab, 0);
    lp_yaml_local(&export->prefab, "m_GameObject", export->parts[part].game_object);
    return id;
}

/* The channel whose last frame is `target`. One that came from Unity may have several. */
static lp_unity_shape shape_ending_at(lp_unity_export *export, const json_t *mesh, int32_t target,
                                      const char *scope)
{
    const char *name = json_string_value(json_array_get(
        json_object_get(json_object_get(mesh, "extras"), "targetNames"), (size_t)target));
    name = name && *name ? name : lp_arena_format(&export->arena, "shape_%d", target);
    const json_t *const kept = json_object_get(lp_unity_extra(mesh, "frames"), name);
    int32_t count =
        json_array_size(kept) <= (size_t)target + 1 ? (int32_t)json_array_size(kept) : 0;
    float *const full = LP_NEW(&export->arena, float, count + 1);
    for (int32_t i = 0; full && i < count; i++) {
        full[i] = (float)fmin(fmax(json_number_value(json_array_get(kept, (size_t)i)), 0), 1e9);
        count = full[i] > (i ? full[i - 1] : 0) ? count : 0;
    }
    if (full && count == 0)
        full[0] = 100;
    name = lp_unity_unused_name(export, scope, name);
    return (lp_unity_shape){name, lp_unity_hash(0, name), target + 1 - maxi(count, 1),
                            maxi(count, 1), full};
}

static void find_shapes(lp_unity_export *export, int32_t node)
{
    const int32_t mesh = index_member(document_item(export->asset, "nodes", node), "mesh");
    const int32_t count = mesh == LOPE_NONE ? 0 : export->asset->meshes[mesh].target_count;
    lp_unity_shape *const shapes = LP_NEW(&export->arena, lp_unity_shape, count);
    const char *const scope = lp_arena_format(&export->arena, "shapes %d", node);
    int32_t first = count;
    for (int32_t target = count - 1; shapes && target >= 0; target = shapes[first].first_target - 1)
        shapes[--first] =
            shape_ending_at(export, document_item(export->asset, "meshes", mesh), target, scope);
    export->parts[node].shapes = shapes ? shapes + first : NULL;
    export->parts[node].shape_count = count - first;
}

static void make_parts(lp_unity_export *export)
{
    const lope_skeleton *const skeleton = export->asset->skeleton;
    export->part_count = skeleton->joint_count;
    export->part_capacity = skeleton->joint_count + 1;
    export->parts = LP_NEW(&export->arena, lp_unity_part, export->part_capacity);
    if (!export->parts)
        return;
    const bool wrapped = skeleton->root_count != 1;
    lp_reader reader = {(lope_asset *)export->asset, NULL, LOPE_OK}; /* It only reads. */
    export->root = wrapped ? lp_unity_export_part(export, export->name, LOPE_NONE, NULL)
                           : skeleton->order[0].joint;
    for (int32_t i = 0; i < skeleton->joint_count && !export->arena.failed; i++) {
        const int32_t node = skeleton->order[i].joint,
                      parent = lope_skeleton_parent(skeleton, node);
        export->parts[node].parent = parent == LOPE_NONE && wrapped ? export->root : parent;
        export->parts[node].rest = lp_node_transform(lp_field_entry(&reader, "nodes", node));
        name_part(export, &export->parts[node],
                  name_or(document_item(export->asset, "nodes", node),
                          lp_arena_format(&export->arena, "node_%d", node)));
        find_shapes(export, node);
    }
}

static lope_status check_lengths(const lope_asset *asset, lope_error *error)
{
    for (int32_t i = 0; i < asset->clip_count; i++) {
        const float seconds = lope_clip_duration(lope_asset_clip(asset, i));
        if (seconds > LONGEST_CLIP)
            return LP_BAD_DATA(error,
                               "%s: animations[%d]: it lasts %g s, too long for a Unity clip",
                               asset->warner.source, i, (double)seconds);
    }
    return LOPE_OK;
}

lope_status lp_unity_export_create(const lope_asset *asset, const char *path, lope_mirror mirror,
                                   lp_unity_export **export, lope_error *error)
{
    if (mirror == LOPE_MIRROR_DEFAULT)
        mirror = lp_unity_recorded_mirror(asset);
    *export = NULL;
    LP_TRY(check_lengths(asset, error));
    lp_unity_export *const made = lp_owner_create(&asset->arena.allocator, sizeof *made);
    if (!made)
        return LP_NO_MEMORY(error);
    made->asset = asset;
    made->error = error;
    made->mirror = mirror == LOPE_MIRROR_X ? LOPE_MIRROR_X : LOPE_MIRROR_Z;
    made->prefab.arena = &made->arena;
    made->taken = json_object();
    made->arena.limit = asset->arena.limit;
    made->arena.failed = !made->taken;
    made->name = lp_path_stem(&made->arena, path);
    if (!*made->name || lp_json_check_text(made->name, NULL) != LOPE_OK)
        made->name = "Model";
    make_parts(made);
    if (made->arena.failed) {
        lp_unity_export_destroy(made);
        return LP_NO_MEMORY(error);
    }
    *export = made;
    return LOPE_OK;
}

void lp_unity_export_destroy(lp_unity_export *export)
{
    if (export)
        json_decref(export->taken);
    lp_owner_destroy(export);
}
