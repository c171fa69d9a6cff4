#include "io/gltf/storage.h"

#include <string.h>

#include "io/gltf/accessor.h"

static const char vacant_name[] = "lope:vacant";

static bool is_vacant(const json_t *list, size_t index)
{
    const char *const name =
        json_string_value(json_object_get(json_array_get(list, index), "name"));
    return name && strcmp(name, vacant_name) == 0;
}

static void replace(lope_asset *asset, json_t *list, int32_t index, json_t *item)
{
    if (json_array_set_new(list, (size_t)index, item) != 0)
        asset->arena.failed = true;
}

static int32_t occupy(lope_asset *asset, const char *key, int32_t *full, json_t *item)
{
    json_t *const list = document_list(asset, key);
    while ((size_t)*full < json_array_size(list) && !is_vacant(list, (size_t)*full))
        ++*full;
    if ((size_t)*full >= json_array_size(list))
        return lp_edit_append(asset, asset->document.json, key, item);
    replace(asset, list, *full, item);
    return asset->arena.failed ? LOPE_NONE : *full;
}

static bool reserve_view(lope_asset *asset)
{
    lp_document *const document = &asset->document;
    if (document->view_count < document->view_capacity)
        return true;
    const int32_t capacity = 2 * document->view_capacity + 16;
    lp_bytes *const views = LP_NEW(&asset->arena, lp_bytes, capacity);
    if (!views)
        return false;
    for (int32_t i = 0; i < document->view_count; i++)
        views[i] = document->views[i];
    document->views = views;
    document->view_capacity = capacity;
    return true;
}

int32_t lp_storage_add_view(lope_asset *asset, lp_bytes bytes, lp_view_target target, size_t stride)
{
    lp_document *const document = &asset->document;
    if (asset->arena.failed || !reserve_view(asset))
        return LOPE_NONE;
    json_t *const view = json_pack("{sisI}", "buffer", 0, "byteLength", (json_int_t)bytes.size);
    if (stride)
        lp_edit_set(asset, view, "byteStride", json_integer((json_int_t)stride));
    if (target != TARGET_NONE)
        lp_edit_set(asset, view, "target", json_integer(target));
    const int32_t index = occupy(asset, "bufferViews", &document->full_views, view);
    if (index == LOPE_NONE)
        return LOPE_NONE;
    document->views[index] = bytes;
    document->view_count += index == document->view_count;
    return index;
}

int32_t lp_storage_add_accessor(lope_asset *asset, int32_t view, size_t offset, int32_t count,
                                int32_t width, lp_component component)
{
    json_t *const accessor =
        json_pack("{sisisiss}", "bufferView", view, "componentType", (int)component, "count", count,
                  "type", lp_accessor_type(width));
    if (offset)
        lp_edit_set(asset, accessor, "byteOffset", json_integer((json_int_t)offset));
    return occupy(asset, "accessors", &asset->document.full_accessors, accessor);
}

static void mark(bool *used, int32_t count, const json_t *reference)
{
    const double index = json_number_value(reference);
    if (json_is_number(reference) && index >= 0 && index < count)
        used[(int32_t)index] = true;
}

static bool is_one_of(const char *key, const char *const *keys)
{
    while (*keys && strcmp(key, *keys) != 0)
        keys++;
    return *keys;
}

/* Goes by the names of members, so extensions that follow glTF's naming are covered too.
 * `named` says that a number here would be an accessor's. */
static void mark_references(const lp_usage *usage, json_t *json, bool named)
{
    static const char *const accessor_keys[] = {
        "input",      "output",  "indices",  "inverseBindMatrices",
        "attributes", "targets", "accessor", NULL};
    static const char *const skipped_keys[] = {"extras", "channels", NULL};
    if (named)
        mark(usage->accessors, usage->accessor_count, json);
    for (size_t i = 0; i < json_array_size(json); i++)
        mark_references(usage, json_array_get(json, i), named);
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
        const char *const key = json_object_iter_key(at);
        json_t *const value = json_object_iter_value(at);
        const bool sparse_indices = strcmp(key, "indices") == 0 && json_is_object(value);
        if (strcmp(key, "bufferView") == 0)
            mark(usage->views, usage->view_count, value);
        else if (!is_one_of(key, skipped_keys))
            mark_references(usage, value,
                            named || (!sparse_indices && is_one_of(key, accessor_keys)));
    }
}

lp_usage lp_storage_usage(lope_asset *asset)
{
    lp_usage usage = {.accessor_count = (int32_t)json_array_size(document_list(asset, "accessors")),
                      .view_count = asset->document.view_count};
    usage.accessors = LP_NEW(&asset->arena, bool, usage.accessor_count);
    usage.views = LP_NEW(&asset->arena, bool, usage.view_count);
    if (asset->arena.failed)
        return (lp_usage){0};
    mark_references(&usage, asset->document.json, false);
    return usage;
}

static int32_t cut_vacant_end(json_t *list)
{
    while (json_array_size(list) > 0 && is_vacant(list, json_array_size(list) - 1))
        json_array_remove(list, json_array_size(list) - 1);
    return (int32_t)json_array_size(list);
}

void lp_storage_sweep(lope_asset *asset, const lp_usage *before)
{
    /* glTF allows no empty accessor or view. */
    static const uint8_t filler[4] = {0};
    lp_document *const document = &asset->document;
    json_t *const accessors = document_list(asset, "accessors"), *const views = document_list(
                                                                     asset, "bufferViews");
    lp_usage now = lp_storage_usage(asset);
    for (int32_t i = 0; i < before->accessor_count && i < now.accessor_count; i++)
        if (before->accessors[i] && !now.accessors[i])
            replace(asset, accessors, i,
                    json_pack("{sssisiss}", "name", vacant_name, "componentType", COMPONENT_FLOAT,
                              "count", 1, "type", "SCALAR"));
    now = lp_storage_usage(asset);
    for (int32_t i = 0; i < before->view_count && i < now.view_count; i++) {
        if (before->views[i] && !now.views[i]) {
            replace(asset, views, i, json_pack("{ss}", "name", vacant_name));
            document->views[i] = (lp_bytes){filler, sizeof filler};
        }
    }
    cut_vacant_end(accessors);
    document->view_count = cut_vacant_end(views);
    document->full_accessors = document->full_views = 0;
}
