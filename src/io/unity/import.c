/* The order of an import, and what it says of the things that it leaves out. */
#include <string.h>

#include "io/edit.h"
#include "io/text.h"
#include "io/unity/convert.h"
#include "io/unity/unity.h"

bool lp_unity_claims_bytes(lp_bytes bytes)
{
    bytes.size = bytes.size < UNITY_HEAD_SIZE ? bytes.size : UNITY_HEAD_SIZE;
    return lp_unity_is_text(bytes) || lp_unity_is_bundle(bytes) || lp_unity_is_serialized(bytes);
}

static lp_bytes head_of(const char *path, uint8_t head[UNITY_HEAD_SIZE])
{
    lp_file_facts facts;
    if (!lp_file_is_plain(path, &facts))
        return (lp_bytes){NULL, 0};
    const size_t size = facts.size < UNITY_HEAD_SIZE ? (size_t)facts.size : UNITY_HEAD_SIZE;
    return (lp_bytes){lp_file_read_part(path, 0, size, head, NULL) == LOPE_OK ? head : NULL, size};
}

/* The extension only chooses the message for a file that is neither Unity's nor glTF. */
static bool is_misnamed(const char *path, lp_bytes head)
{
    static const char *const extensions[] = {".bundle",     ".unity3d", ".assetbundle", ".assets",
                                             ".asset",      ".prefab",  ".unity",       ".anim",
                                             ".controller", ".mesh"};
    if (lp_unity_claims_bytes(head) || (head.size >= 4 && memcmp(head.data, "glTF", 4) == 0) ||
        memchr(head.data, '{', head.size < 8 ? head.size : 8))
        return false;
    for (size_t i = 0; i < sizeof extensions / sizeof *extensions; i++)
        if (lp_path_has_extension(path, extensions[i]))
            return true;
    return false;
}

bool lp_unity_claims_path(const char *path)
{
    uint8_t bytes[UNITY_HEAD_SIZE];
    const lp_bytes head = head_of(path, bytes);
    return head.data ? lp_unity_claims_bytes(head) || is_misnamed(path, head)
                     : lp_file_is_folder(path);
}

static lope_status check_head(const char *path, lope_error *error)
{
    uint8_t bytes[UNITY_HEAD_SIZE];
    const lp_bytes head = head_of(path, bytes);
    if (!head.data || !is_misnamed(path, head))
        return LOPE_OK;
    LP_TRY(lp_text_open(&(lp_bytes){head.data, head.size}, error));
    if (head.size >= 12 && !memcmp(bytes, "version http", 12))
        return LP_BAD_DATA(error, "it is a Git LFS pointer; fetch the file with 'git lfs pull'");
    return LP_BAD_DATA(
        error, "%s",
        head.size ? "it does not begin as any of Unity's files do; it may be encrypted or damaged"
                  : "it is empty");
}

static bool is_converted(int32_t class_id)
{
    return class_id == UNITY_TRANSFORM || class_id == UNITY_RECT_TRANSFORM ||
           class_id == UNITY_MESH_FILTER || class_id == UNITY_MESH_RENDERER ||
           class_id == UNITY_SKINNED_RENDERER || class_id == UNITY_ANIMATOR ||
           class_id == UNITY_ANIMATION;
}

static void report_components(lp_unity_import *import)
{
    json_t *const counts = json_object();
    for (int32_t i = 0; i < import->node_count; i++) {
        for (int32_t k = 0; k < import->nodes[i].component_count; k++) {
            const lp_unity_object *const component = import->nodes[i].components[k];
            const json_int_t count = json_integer_value(json_object_get(counts, component->type));
            if (!is_converted(component->class_id))
                lp_edit_set(import->asset, counts, component->type, json_integer(count + 1));
        }
    }
    const char *list = "", *type;
    const json_t *count;
    json_object_foreach(counts, type, count) list = lp_arena_format(
        import->scratch, "%.600s%s%d %s%s", list, *list ? ", " : "", (int)json_integer_value(count),
        type, strcmp(type, "MonoBehaviour") ? "" : " (but for rig constraints)");
    if (*list && lp_unity_ok(import->store))
        lp_warn(&import->asset->warner, "components-dropped", "these components are left out: %s",
                list);
    json_decref(counts);
}

static lope_status convert(lp_unity_import *import, lp_unity_selection selection)
{
    lp_unity_store *const store = import->store;
    lp_unity_set_extra(import->asset, json_object_get(import->asset->document.json, "asset"),
                       "mirror", json_string(import->mirror == LOPE_MIRROR_X ? "x" : "z"));
    for (int32_t i = 0; i < selection.roots.count && lp_unity_ok(store); i++)
        lp_unity_add_tree(import, selection.roots.items[i]);
    for (int32_t i = 0; i < import->node_count && lp_unity_ok(store); i++)
        lp_unity_add_renderer(import, i);
    for (int32_t i = 0; i < selection.meshes.count && lp_unity_ok(store); i++)
        lp_unity_add_loose_mesh(import, selection.meshes.items[i]);
    report_components(import);
    LP_TRY(lp_unity_status(store));
    if (import->node_count == 0 && selection.animation.count == 0)
        return LP_FAIL(import->error, LOPE_ERROR_UNSUPPORTED,
                       "it holds no Unity prefab, mesh, clip or controller that can be converted");
    import->loose = selection.animation.items;
    import->loose_count = selection.animation.count;
    lp_unity_adopt(store, lp_unity_import_animation(import));
    if (store->skin_spans_roots)
        lp_edit_join_roots(import->asset, import->name);
    return lp_unity_status(store);
}

lope_status lp_unity_read(lope_asset *asset, const char *path, lp_bytes bytes,
                          const lope_load_def *def, lope_error *error)
{
    if ((unsigned)def->mirror > LOPE_MIRROR_X)
        return LP_BAD_ARGUMENT(error, "%d is not a lope_mirror", (int)def->mirror);
    if (path)
        LP_TRY(check_head(path, error));
    lope_error unwanted; /* Some faults become warnings, which need their words. */
    error = error ? error : &unwanted;
    lp_unity_store *const store = lp_unity_store_create(asset, error);
    if (!store)
        return LP_NO_MEMORY(error);
    /* A host that serves the files itself has not agreed to a search of the disk. */
    store->input = path && (!def->open || lp_file_is_folder(path)) ? path : NULL;
    const char *const stem = lp_path_stem(&store->arena, asset->warner.source);
    lp_unity_import import = {.asset = asset,
                              .store = store,
                              .scratch = &store->arena,
                              .error = error,
                              .mirror =
                                  def->mirror == LOPE_MIRROR_X ? LOPE_MIRROR_X : LOPE_MIRROR_Z,
                              .name = lp_unity_clean_text(store, stem, strlen(stem))};
    const lope_status status = convert(&import, lp_unity_select(store, path, bytes, def->prefab));
    if (status == LOPE_ERROR_MEMORY && path && !def->prefab && lp_file_is_folder(path))
        lp_error_prefix(error, "the whole folder is too much; pick one prefab");
    lp_unity_store_destroy(store);
    return status;
}

lope_mirror lp_unity_recorded_mirror(const lope_asset *asset)
{
    const char *const axis =
        json_string_value(lp_unity_extra(json_object_get(asset->document.json, "asset"), "mirror"));
    return !axis ? LOPE_MIRROR_DEFAULT : strcmp(axis, "x") == 0 ? LOPE_MIRROR_X : LOPE_MIRROR_Z;
}
