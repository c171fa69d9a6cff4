/* A model's .meta: how it is imported, and the ids of its objects. */
#include <stdlib.h>
#include <string.h>
#ifdef LP_HAVE_ASSIMP
#include <xxhash.h>
#else /* No model opens, so nothing is hashed. */
#define XXH64(text, size, seed) ((void)(text), 0)
#endif

#include "base/vector.h"
#include "io/edit.h"
#include "io/unity/fbx/fbx.h"

enum {
    IDS_TO_A_CLASS = 100000 /* Before Unity 2019. */
};

static const char root_name[] = "//RootNode";

lp_unity_value lp_unity_fbx_setting(const lp_unity_fbx *fbx, const char *key)
{
    static const char *const sections[] = {"meshes", "animations", "materials"};
    lp_unity_value value = lp_unity_get(fbx->settings, key);
    for (int32_t i = 0; i < LP_COUNT(sections) && !lp_unity_has(value); i++)
        value = lp_unity_get(lp_unity_get(fbx->settings, sections[i]), key);
    return value;
}

/* The lines before the importer's give way to a header and blanks, which keeps their numbers. */
static lp_unity_value parse_meta(const lp_unity_fbx *fbx)
{
    static const char header[] = "--- !u!0 &1";
    lp_unity_store *const store = fbx->store;
    const char *const path = lp_arena_format(&store->arena, "%s.meta", fbx->place->source.path);
    lp_bytes file = {NULL, 0};
    if (!lp_unity_adopt(
            store, lp_asset_read_input(store->asset, path, &store->arena, &file, store->error)))
        return lp_unity_fields(NULL);
    char *const text = (char *)lp_arena_format(&store->arena, "%s%.*s", header, (int)file.size,
                                               (const char *)file.data);
    const char *const importer = strstr(text, "\nModelImporter:");
    if (!importer)
        return lp_unity_fields(NULL);
    for (char *at = text + strlen(header); at < importer; at++)
        *at = *at == '\n' ? '\n' : ' ';
    const lp_unity_place meta = {.name =
                                     lp_arena_format(&store->arena, "%s.meta", fbx->place->name),
                                 .source = {.memory = (const uint8_t *)text, .size = strlen(text)}};
    const lp_unity_file *const parsed = lp_unity_open_text(store, &meta);
    return lp_unity_fields(parsed && parsed->record_count ? &parsed->records[0]->object : NULL);
}

static const char *table_key(const lp_unity_fbx *fbx, int64_t class_id, const char *name)
{
    return lp_arena_format(&fbx->store->arena, "%lld %s", (long long)class_id, name);
}

static void list_id(const lp_unity_fbx *fbx, int64_t class_id, lp_unity_value name, int64_t id)
{
    lp_edit_append(fbx->store->asset, fbx->ids, table_key(fbx, class_id, lp_unity_text(name, "")),
                   json_integer(id));
}

static void read_tables(const lp_unity_fbx *fbx)
{
    const lp_unity_value older = lp_unity_get(fbx->settings, "fileIDToRecycleName"),
                         newer = lp_unity_get(fbx->settings, "internalIDToNameTable");
    for (int32_t i = 0; i < lp_unity_count(older); i++) {
        const lp_unity_value entry = lp_unity_item(older, i);
        const int64_t id = strtoll(lp_unity_key(entry), NULL, 10);
        list_id(fbx, id / IDS_TO_A_CLASS, entry, id);
    }
    for (int32_t i = 0; i < lp_unity_count(newer); i++) {
        const lp_unity_value entry = lp_unity_item(newer, i);
        const lp_unity_value id = lp_unity_item(lp_unity_get(entry, "first"), 0);
        if (lp_unity_has(id))
            list_id(fbx, strtoll(lp_unity_key(id), NULL, 10), lp_unity_get(entry, "second"),
                    lp_unity_integer(id, 0));
    }
}

void lp_unity_fbx_read_settings(lp_unity_fbx *fbx)
{
    fbx->settings = parse_meta(fbx);
    read_tables(fbx);
    /* Before Unity 5 there was only the one factor. */
    const lp_unity_value factor = lp_unity_get(fbx->settings, "meshes.globalScale");
    const bool own_unit =
        lp_unity_integer(lp_unity_fbx_setting(fbx, "useFileScale"), !lp_unity_has(factor));
    fbx->scale = lp_unity_finite(factor, 1) * (own_unit ? fbx->facts.unit : 1);
    if (!(fbx->scale > 1e-12f && fbx->scale < 1e12f))
        LP_UNITY_FAULT(factor, "it is out of range");
    if (lp_unity_integer(lp_unity_fbx_setting(fbx, "bakeAxisConversion"), 0))
        lp_warn(&fbx->store->asset->warner, "import-setting",
                "%s: Bake Axis Conversion is not applied, so clips and overrides that were made in "
                "Unity may not fit its bones",
                fbx->place->name);
}

/* Counts from 0. */
static size_t count_use(const lp_unity_fbx *fbx, const char *text)
{
    const char *const key = lp_arena_format(&fbx->store->arena, "used %s", text);
    const json_int_t uses = json_integer_value(json_object_get(fbx->ids, key));
    lp_edit_set(fbx->store->asset, fbx->ids, key, json_integer(uses + 1));
    return (size_t)uses;
}

int64_t lp_unity_fbx_id(lp_unity_fbx *fbx, int32_t class_id, const char *type, const char *name,
                        const char *source)
{
    const char *const key = table_key(fbx, class_id, name);
    const json_t *const listed =
        json_array_get(json_object_get(fbx->ids, key), count_use(fbx, key));
    if (listed)
        return json_integer_value(listed);
    const char *const stem = lp_arena_format(&fbx->store->arena, "Type:%s->%s", type, source);
    const char *const text =
        lp_arena_format(&fbx->store->arena, "%s%zu", stem, count_use(fbx, stem));
    return (int64_t)XXH64(text, strlen(text), 0);
}

/* Unity 2019 hashes a node's name, and later ones its path. */
int64_t lp_unity_fbx_node_id(lp_unity_fbx *fbx, int32_t class_id, const char *type, int32_t node)
{
    const char *const path = fbx->paths[node], *const name = *path ? fbx->names[node] : root_name;
    const bool component = class_id != UNITY_GAME_OBJECT;
    const char *const source =
        lp_unity_integer(lp_unity_fbx_setting(fbx, "fileIdsGeneration"), 1) < 2
            ? name
            : lp_arena_format(&fbx->store->arena, "%s/root%s%s%s%s", root_name, *path ? "/" : "",
                              path, component ? "/" : "", component ? type : "");
    return lp_unity_fbx_id(fbx, class_id, type, name, source);
}
