/* Following references, and naming what they fail to reach. */
#include <inttypes.h>
#include <string.h>

#include "io/files.h"
#include "io/unity/fbx/fbx.h"
#include "io/unity/project.h"

int64_t lp_unity_id_of(lp_unity_value reference)
{
    const lp_unity_value id = lp_unity_get(reference, "fileID");
    return lp_unity_integer(lp_unity_has(id) ? id : lp_unity_get(reference, "m_PathID"), 0);
}

bool lp_unity_is_null(lp_unity_value reference)
{
    return lp_unity_kind_of(reference) != KIND_POINTER && lp_unity_id_of(reference) == 0;
}

/* Both parts are NULL for the reference's own file. */
static lp_unity_external external_of(lp_unity_value reference)
{
    const lp_unity_value index = lp_unity_get(reference, "m_FileID");
    const int64_t number = lp_unity_integer(index, 0);
    if (number == 0)
        return (lp_unity_external){lp_unity_text(lp_unity_get(reference, "guid"), NULL), NULL};
    const lp_unity_file *const file = reference.object->file;
    if (number > 0 && number <= file->external_count)
        return file->externals[number - 1];
    LP_UNITY_FAULT(reference, "it refers to file %" PRId64 " of %d", number, file->external_count);
    return (lp_unity_external){NULL, NULL};
}

bool lp_unity_is_built_in(lp_unity_value reference)
{
    const lp_unity_external external = external_of(reference);
    return (external.guid && strspn(external.guid, "0") >= UNITY_GUID_LENGTH / 2) ||
           (external.path && (strstr(external.path, "unity default resources") ||
                              strstr(external.path, "unity_builtin_extra")));
}

lp_unity_place *lp_unity_place_of(lp_unity_value reference)
{
    const lp_unity_external external = external_of(reference);
    if (lp_unity_is_built_in(reference))
        return NULL;
    if (external.guid)
        return lp_unity_place_of_guid(reference.object->store, external.guid);
    return external.path ? lp_unity_place_of_name(reference.object->file, external.path) : NULL;
}

static lp_unity_record *find(lp_unity_value reference)
{
    if (lp_unity_kind_of(reference) == KIND_POINTER)
        return reference.datum->target;
    if (lp_unity_is_null(reference))
        return NULL;
    const lp_unity_external external = external_of(reference);
    const lp_unity_file *file = reference.object->file;
    if (external.guid || external.path) {
        lp_unity_place *const place = lp_unity_place_of(reference);
        file = place ? lp_unity_open_referenced(file->store, place) : NULL;
    }
    const lp_unity_slot *const slot =
        file ? lp_unity_file_find(file, lp_unity_id_of(reference)) : NULL;
    return slot ? slot->record : NULL;
}

const lp_unity_object *lp_unity_peek(lp_unity_value reference)
{
    const lp_unity_record *const record = find(reference);
    return record && !record->removed && !record->stripped && lp_unity_ok(record->object.store)
               ? &record->object
               : NULL;
}

static bool is_model(const char *path)
{
    static const char *const extensions[] = {".blend", ".obj", ".glb", ".gltf", ".vrm",
                                             ".ma",    ".mb",  ".max", ".3ds"};
    for (size_t i = 0; i < sizeof extensions / sizeof *extensions; i++)
        if (lp_path_has_extension(path, extensions[i]))
            return true;
    return false;
}

static const char *whereabouts(lp_unity_value reference, const char **code)
{
    lp_arena *const arena = &reference.object->store->arena;
    const lp_unity_external external = external_of(reference);
    const lp_unity_place *const place = lp_unity_place_of(reference);
    const int64_t id = lp_unity_id_of(reference);
    *code = "missing-dependency";
    if (lp_unity_is_built_in(reference)) {
        *code = "built-in-resource";
        return lp_arena_format(arena, "resource %" PRId64 ", which is built into Unity", id);
    }
    if (place && place->fbx) {
        *code = "model-file";
        return place->fbx->refusal
                   ? lp_arena_format(arena, "part of %s, which cannot be read: %s", place->name,
                                     place->fbx->refusal)
                   : lp_arena_format(arena,
                                     "object %" PRId64 " of %s, which matches none of that model's "
                                     "names; convert a bundle built from it",
                                     id, place->name);
    }
    if (place && !place->file && is_model(place->name)) {
        *code = "model-file";
        return lp_arena_format(
            arena,
            "part of %s, which only Unity's importer can take apart; convert a "
            "bundle built from it, or export that model as FBX or glTF and convert it "
            "together with the clips",
            place->name);
    }
    if (place && !place->file)
        return lp_arena_format(arena, "in %s, which lope cannot read", place->name);
    if (place || (!external.guid && !external.path))
        return lp_arena_format(arena, "object %" PRId64 ", which is not in %s", id,
                               place && *place->name ? place->name : "the file");
    if (external.guid)
        return lp_arena_format(arena,
                               "in the file with GUID %.32s, which no .meta file here has; give "
                               "the project's folder, or add the file",
                               external.guid);
    return lp_arena_format(arena, "in %.100s; put the bundle that holds it beside this one",
                           lp_path_name(external.path));
}

void lp_unity_report_missing(lp_unity_value reference)
{
    lp_unity_store *const store = reference.object->store;
    const char *code;
    const char *const where = whereabouts(reference, &code);
    if (lp_unity_is_news(store, where))
        lp_warn(&store->asset->warner, code, "%s: %s is left out: it is %s",
                lp_unity_describe(reference.object), lp_unity_key(reference), where);
}

const lp_unity_object *lp_unity_follow(lp_unity_value reference, int32_t class_id)
{
    if (lp_unity_is_null(reference))
        return NULL;
    /* What was removed is meant to be gone, and a stand-in's prefab has been reported. */
    if (!find(reference))
        lp_unity_report_missing(reference);
    const lp_unity_object *const object = lp_unity_peek(reference);
    if (!object || class_id == 0 || object->class_id == class_id)
        return object;
    lp_warn(&object->store->asset->warner, "wrong-class",
            "%s: %s is left out: it is a %s, which lope cannot use there",
            lp_unity_describe(reference.object), lp_unity_key(reference), object->type);
    return NULL;
}

lp_bytes lp_unity_streamed(lp_unity_value stream, uint64_t most)
{
    const uint64_t offset = (uint64_t)lp_unity_integer(lp_unity_get(stream, "offset"), 0);
    const uint64_t size = (uint64_t)lp_unity_integer(lp_unity_get(stream, "size"), 0);
    if (size == 0)
        return (lp_bytes){NULL, 0};
    lp_unity_store *const store = stream.object->store;
    const char *const path = lp_unity_text(lp_unity_get(stream, "path"), "");
    const lp_unity_place *const place = lp_unity_place_of_name(stream.object->file, path);
    if (!place) {
        if (lp_unity_ok(store))
            lp_warn(&store->asset->warner, "missing-dependency",
                    "%s is left out: its data is in %.100s, which is not beside this file",
                    lp_unity_describe(stream.object), lp_path_name(path));
        return (lp_bytes){NULL, 0};
    }
    if (offset > place->source.size || size > place->source.size - offset)
        LP_UNITY_FAULT(stream, "%" PRIu64 " bytes at %" PRIu64 " lie past the end of %s", size,
                       offset, place->name);
    most = size < most ? size : most;
    const uint8_t *const data = lp_unity_load(store, &place->source, offset, most);
    return (lp_bytes){data, data ? (size_t)most : 0};
}
