/* Copies one model into another. Only what its nodes, and perhaps its clips, lead to comes along.
 */
#include <stdio.h>

#include "base/vector.h"
#include "io/gltf/gltf.h"
#include "io/gltf/storage.h"

typedef enum list {
    NODES,
    MESHES,
    SKINS,
    CAMERAS,
    MATERIALS,
    TEXTURES,
    IMAGES,
    SAMPLERS,
    ACCESSORS,
    VIEWS,
    ANIMATIONS,
    LIST_COUNT
} list;

static const char *const list_keys[LIST_COUNT] = {
    "nodes",  "meshes",   "skins",     "cameras",     "materials", "textures",
    "images", "samplers", "accessors", "bufferViews", "animations"};

/* In an entry of `owner`, every number below `key`, however deep, is an index into `target`. */
static const struct {
    const char *key;
    list owner, target;
} references[] = {
    {"children", NODES, NODES},
    {"mesh", NODES, MESHES},
    {"skin", NODES, SKINS},
    {"camera", NODES, CAMERAS},
    {"joints", SKINS, NODES},
    {"skeleton", SKINS, NODES},
    {"inverseBindMatrices", SKINS, ACCESSORS},
    {"attributes", MESHES, ACCESSORS},
    {"targets", MESHES, ACCESSORS},
    {"indices", MESHES, ACCESSORS},
    {"material", MESHES, MATERIALS},
    {"index", MATERIALS, TEXTURES},
    {"source", TEXTURES, IMAGES},
    {"sampler", TEXTURES, SAMPLERS},
    {"bufferView", IMAGES, VIEWS},
    {"bufferView", ACCESSORS, VIEWS},
    {"node", ANIMATIONS, NODES},
    {"input", ANIMATIONS, ACCESSORS},
    {"output", ANIMATIONS, ACCESSORS},
};

typedef struct importer {
    lope_asset *asset;
    const lope_asset *guest;
    const char *prefix;
    int32_t *numbers[LIST_COUNT]; /* Per entry of the guest's: its new index plus one, or 0. */
    json_t *taken[LIST_COUNT];    /* The names in use, as keys. */
    json_t *kept, *dropped;       /* The names of extensions, as keys. */
    lope_error *error;
    lope_status status;
} importer;

static json_t *list_of(const lope_asset *asset, list which)
{
    return json_object_get(asset->document.json, list_keys[which]);
}

static const char *name_of(const json_t *entry)
{
    return json_string_value(json_object_get(entry, "name"));
}

static void note(const importer *in, json_t *set, const char *name)
{
    if (name)
        lp_edit_set(in->asset, set, name, json_true());
}

/* Engines tell bones, meshes, materials and clips apart by name. */
static void rename_if_taken(const importer *in, list which, json_t *entry)
{
    const char *const name = name_of(entry);
    if (!name || !json_object_get(in->taken[which], name))
        return;
    json_t *fresh = NULL;
    for (int32_t i = 1;
         i == 1 || (fresh && json_object_get(in->taken[which], json_string_value(fresh))); i++) {
        json_decref(fresh);
        fresh = json_sprintf("%s%.0d_%s", in->prefix, i > 1 ? i : 0, name);
    }
    note(in, in->taken[which], json_string_value(fresh));
    lp_edit_set(in->asset, entry, "name", fresh);
}

/* Any other extension may hold indices that only it understands. */
static void sift_extensions(const importer *in, list which, json_t *object)
{
    const char *name;
    json_t *value;
    void *next;
    json_t *const extensions = json_object_get(object, "extensions");
    json_object_foreach_safe(extensions, next, name, value)
    {
        const bool kept = (which == MATERIALS || which == TEXTURES) &&
                          lp_gltf_extension_is_spaceless(name) &&
                          (strstr(name, "_materials_") || strstr(name, "_texture_"));
        note(in, kept ? in->kept : in->dropped, name);
        if (!kept)
            json_object_del(extensions, name);
    }
    if (json_object_size(extensions) == 0)
        json_object_del(object, "extensions");
}

static int32_t import(importer *in, list which, const json_t *reference);

/* `target` is LIST_COUNT where numbers are just numbers. Gives what is to take the value's place,
 * or NULL if it stays. */
static json_t *renumber(importer *in, list owner, list target, json_t *json)
{
    if (json_is_number(json))
        return target == LIST_COUNT ? NULL : json_integer(import(in, target, json));
    for (size_t i = 0; i < json_array_size(json); i++) {
        json_t *const changed = renumber(in, owner, target, json_array_get(json, i));
        if (changed)
            json_array_set_new(json, i, changed);
    }
    sift_extensions(in, owner, json);
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
        const char *const key = json_object_iter_key(at);
        list below = target;
        for (int32_t i = 0; i < LP_COUNT(references); i++)
            if (references[i].owner == owner && strcmp(references[i].key, key) == 0)
                below = references[i].target;
        json_t *const changed = strcmp(key, "extras") == 0
                                    ? NULL
                                    : renumber(in, owner, below, json_object_iter_value(at));
        if (changed)
            json_object_iter_set_new(json, at, changed);
    }
    return NULL;
}

static int32_t import_view(const importer *in, int32_t index)
{
    const json_t *const view = json_array_get(list_of(in->guest, VIEWS), (size_t)index);
    lp_bytes bytes = in->guest->document.views[index];
    bytes.data = LP_COPY(&in->asset->arena, uint8_t, bytes.data, (int64_t)bytes.size);
    const double target = json_number_value(json_object_get(view, "target"));
    const double stride = json_number_value(json_object_get(view, "byteStride"));
    return lp_storage_add_view(in->asset, bytes,
                               target == TARGET_VERTICES  ? TARGET_VERTICES
                               : target == TARGET_INDICES ? TARGET_INDICES
                                                          : TARGET_NONE,
                               stride > 0 && stride < UINT16_MAX ? (size_t)stride : 0);
}

static int32_t import_entry(importer *in, list which, int32_t index)
{
    json_t *const entry = json_deep_copy(json_array_get(list_of(in->guest, which), (size_t)index));
    const int32_t number =
        lp_edit_append(in->asset, in->asset->document.json, list_keys[which], entry);
    if (number == LOPE_NONE)
        return LOPE_NONE;
    if (which != ACCESSORS)
        rename_if_taken(in, which, entry);
    json_decref(renumber(in, which, LIST_COUNT, entry));
    return number;
}

static int32_t import(importer *in, list which, const json_t *reference)
{
    const double index = json_number_value(reference);
    if (!(index >= 0 && index < (double)json_array_size(list_of(in->guest, which)))) {
        in->status = LP_BAD_DATA(in->error, "%s: it refers to %s[%g], which does not exist",
                                 in->guest->warner.source, list_keys[which], index);
        return LOPE_NONE;
    }
    int32_t *const number = &in->numbers[which][(int32_t)index];
    if (*number == 0)
        *number = 1 + (which == VIEWS ? import_view(in, (int32_t)index)
                                      : import_entry(in, which, (int32_t)index));
    return *number - 1;
}

static bool lists(const json_t *array, const char *text)
{
    for (size_t i = 0; i < json_array_size(array); i++) {
        const char *const item = json_string_value(json_array_get(array, i));
        if (item && strcmp(item, text) == 0)
            return true;
    }
    return false;
}

static void declare_extensions(const importer *in)
{
    static const char *const keys[] = {"extensionsUsed", "extensionsRequired"};
    json_t *const ours = in->asset->document.json, *const theirs = in->guest->document.json;
    note(in, in->kept, "KHR_mesh_quantization");
    for (int32_t i = 0; i < LP_COUNT(keys); i++)
        for (void *at = json_object_iter(in->kept); at; at = json_object_iter_next(in->kept, at)) {
            const char *const name = json_object_iter_key(at);
            if (lists(json_object_get(theirs, keys[i]), name) &&
                !lists(json_object_get(ours, keys[i]), name))
                lp_edit_append(in->asset, ours, keys[i], json_string(name));
        }
    json_t *const top = json_object_get(theirs, "extensions");
    for (void *at = json_object_iter(top); at; at = json_object_iter_next(top, at))
        note(in, in->dropped, json_object_iter_key(at));
    for (void *at = json_object_iter(in->dropped); at; at = json_object_iter_next(in->dropped, at))
        lp_warn(&in->guest->warner, "extension-dropped", "%.100s is left out of the combined model",
                json_object_iter_key(at));
}

static void prepare_list(importer *in, list which)
{
    const json_t *const ours = list_of(in->asset, which);
    in->numbers[which] =
        LP_NEW(&in->asset->arena, int32_t, (int64_t)json_array_size(list_of(in->guest, which)));
    in->taken[which] = json_object();
    for (size_t i = 0; i < json_array_size(ours); i++)
        note(in, in->taken[which], name_of(json_array_get(ours, i)));
}

/* A channel with no node is an extension's, and that is left out. */
static void import_clip(importer *in, int32_t index)
{
    const int32_t number = import_entry(in, ANIMATIONS, index);
    json_t *const clips = list_of(in->asset, ANIMATIONS);
    json_t *const channels = json_object_get(json_array_get(clips, (size_t)number), "channels");
    for (size_t i = json_array_size(channels); i-- > 0;)
        if (!json_object_get(json_object_get(json_array_get(channels, i), "target"), "node"))
            json_array_remove(channels, i);
    if (json_array_size(channels) == 0)
        json_array_remove(clips, (size_t)number);
    if (json_array_size(clips) == 0)
        json_object_del(in->asset->document.json, list_keys[ANIMATIONS]);
}

static importer begin(lope_asset *asset, const lope_asset *guest, const char *prefix,
                      lope_error *error)
{
    importer in = {asset,         guest, prefix, .kept = json_object(), .dropped = json_object(),
                   .error = error};
    for (list which = NODES; which < LIST_COUNT; which++)
        prepare_list(&in, which);
    return in;
}

static lope_status finish(const importer *in)
{
    declare_extensions(in);
    for (list which = NODES; which < LIST_COUNT; which++)
        json_decref(in->taken[which]);
    json_decref(in->kept);
    json_decref(in->dropped);
    return in->asset->arena.failed ? LP_NO_MEMORY(in->error) : in->status;
}

lope_status lp_edit_import(lope_asset *asset, const lope_asset *guest, const char *prefix,
                           bool clips, lope_error *error)
{
    importer in = begin(asset, guest, prefix, error);
    const int32_t first = (int32_t)json_array_size(list_of(asset, NODES));
    const int32_t count = (int32_t)json_array_size(list_of(guest, NODES));
    for (int32_t i = 0; !asset->arena.failed && i < count; i++)
        in.numbers[NODES][i] = 1 + first + i;
    for (int32_t i = 0; !asset->arena.failed && i < count; i++)
        import_entry(&in, NODES, i);
    for (int32_t i = 0; clips && !asset->arena.failed && i < guest->clip_count; i++)
        import_clip(&in, i);
    return finish(&in);
}

lope_status lp_edit_import_materials(lope_asset *asset, const lope_asset *guest, const char *prefix,
                                     int32_t *numbers, lope_error *error)
{
    importer in = begin(asset, guest, prefix, error);
    for (int32_t i = 0; !asset->arena.failed && i < guest->material_count; i++)
        numbers[i] = import_entry(&in, MATERIALS, i);
    return finish(&in);
}
