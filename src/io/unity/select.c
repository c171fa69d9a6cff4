/* Opens the input, lists what it holds, and picks what is to be converted. */
#include <string.h>

#include "base/spelling.h"
#include "io/edit.h"
#include "io/unity/convert.h"

typedef struct selector {
    lp_unity_store *store;
    lp_unity_selection found;
    json_t *contents;
    const char *prefab;
    lp_unity_objects named;  /* The roots that `prefab` names. */
    const char *named_paths; /* For a message. */
    int32_t climbs;
} selector;

static void add_object(lp_unity_objects *objects, const lp_unity_object *object)
{
    const lp_unity_object **const items =
        lp_arena_grow(&object->store->arena, objects->items, objects->count, &objects->capacity,
                      sizeof(const lp_unity_object *));
    if (items) {
        objects->items = items;
        items[objects->count++] = object;
    }
}

static void add_once(lp_unity_objects *objects, const lp_unity_object *object)
{
    for (int32_t i = 0; i < objects->count; i++)
        if (objects->items[i] == object)
            return;
    add_object(objects, object);
}

static void add_stray(void *user, const lp_unity_object *controller)
{
    add_once(&((selector *)user)->found.animation, controller);
}

static const char *root_name(const lp_unity_object *root)
{
    return lp_unity_name(lp_unity_peek(LP_UNITY_FIELD(root, "m_GameObject")));
}

/* By its stem, or by its last parts. Bundles list paths in lower case. */
static bool path_is_named(const selector *s, const char *path)
{
    const char *const whole = lp_arena_format(&s->store->arena, "/%s", path);
    const char *const stem = lp_path_stem(&s->store->arena, path);
    return lp_path_has_extension(whole, lp_arena_format(&s->store->arena, "/%s", s->prefab)) ||
           (strlen(stem) == strlen(s->prefab) && lp_path_has_extension(stem, s->prefab));
}

static void note_named_path(selector *s, const char *path)
{
    s->named_paths = s->named_paths
                         ? lp_arena_format(&s->store->arena, "%.300s, %s", s->named_paths, path)
                         : path;
}

static void count_object(selector *s, const char *type)
{
    json_t *const counts = json_object_get(s->contents, "objects");
    lp_edit_set(s->store->asset, counts, type,
                json_integer(json_integer_value(json_object_get(counts, type)) + 1));
}

/* A GameObject lists its Transform first. */
static const lp_unity_object *root_of(const lp_unity_object *game_object)
{
    const lp_unity_value entry = lp_unity_item(LP_UNITY_FIELD(game_object, "m_Component"), 0);
    const lp_unity_object *const first =
        lp_unity_peek(lp_unity_item(entry, lp_unity_count(entry) - 1));
    return first && lp_unity_is_root(first) ? first : NULL;
}

/* A bundle's own list of the assets that were put in it. */
static void read_container(selector *s, const lp_unity_object *bundle)
{
    const lp_unity_value container = LP_UNITY_FIELD(bundle, "m_Container");
    for (int32_t i = 0; i < lp_unity_count(container); i++) {
        lp_unity_value key, entry;
        lp_unity_entry(container, i, &key, &entry);
        const char *const path = lp_unity_text(key, "");
        const lp_unity_object *const asset = lp_unity_peek(lp_unity_get(entry, "asset"));
        lp_edit_append(s->store->asset, s->contents, "assets",
                       json_pack("{ss ss?}", "path", path, "type", asset ? asset->type : NULL));
        if (asset && asset->class_id == UNITY_MESH)
            add_object(&s->found.meshes, asset);
        const lp_unity_object *const root =
            s->prefab && asset && asset->class_id == UNITY_GAME_OBJECT ? root_of(asset) : NULL;
        if (root && path_is_named(s, path)) {
            add_once(&s->named, root);
            note_named_path(s, path);
        }
    }
}

/* Transforms that are one another's parents have no root, and would vanish without a word. */
static void check_for_cycle(selector *s, const lp_unity_object *transform)
{
    s->climbs++;
    while (transform && lp_unity_is_transform(transform) && !record_of(transform)->stripped &&
           !record_of(transform)->climb) {
        record_of(transform)->climb = s->climbs;
        const lp_unity_value father = LP_UNITY_FIELD(transform, "m_Father");
        transform = lp_unity_peek(father);
        if (transform && record_of(transform)->climb == s->climbs)
            LP_UNITY_FAULT(father, "the parent is also below it, so the hierarchy has a cycle");
    }
}

static void take_file(selector *s, lp_unity_file *file)
{
    bool hierarchy = false;
    if (!file)
        return;
    if (*file->editor)
        lp_edit_set(s->store->asset, s->contents, "editor", json_string(file->editor));
    for (int32_t i = 0; i < file->record_count && lp_unity_ok(s->store); i++) {
        const lp_unity_object *const object = &file->records[i]->object;
        if (file->records[i]->stripped)
            continue;
        count_object(s, object->type);
        hierarchy |= lp_unity_is_transform(object) || object->class_id == UNITY_PREFAB_INSTANCE;
        if (lp_unity_is_animation(object->class_id))
            add_once(&s->found.animation, object);
        else if (object->class_id == UNITY_MESH && !file->source.bundle)
            add_object(&s->found.meshes, object);
        else if (object->class_id == UNITY_BUNDLE)
            read_container(s, object);
    }
    /* A build has filled in its instances already. */
    if (hierarchy && !file->source.bundle)
        file = lp_unity_instantiate(file, add_stray, s);
    for (int32_t i = 0; hierarchy && file && i < file->record_count; i++) {
        check_for_cycle(s, &file->records[i]->object);
        if (lp_unity_is_root(&file->records[i]->object) && !file->records[i]->removed)
            add_object(&s->found.roots, &file->records[i]->object);
    }
}

static void take_bundle(selector *s, const lp_unity_bundle *bundle)
{
    lope_asset *const asset = s->store->asset;
    lp_edit_set(asset, s->contents, "compression", json_string(bundle->compression));
    for (int32_t i = 0; i < bundle->member_count && lp_unity_ok(s->store); i++) {
        const lp_unity_member *const member = &bundle->members[i];
        lp_edit_append(
            asset, s->contents, "files",
            json_pack("{ss sI}", "name", member->name, "size", (json_int_t)member->source.size));
        take_file(s, lp_unity_open(s->store, member->place));
    }
}

static void take(selector *s, lp_unity_place *place)
{
    const lp_unity_bundle *const bundle = place ? lp_unity_open_members(s->store, place) : NULL;
    if (bundle)
        take_bundle(s, bundle);
    else if (place)
        take_file(s, lp_unity_open(s->store, place));
}

/* When a prefab is picked by its file, the rest of the project is not opened. */
static void take_folder(selector *s, const char *folder)
{
    const lp_listing listing = lp_unity_list_assets(s->store, folder);
    int32_t matches = 0;
    for (int32_t i = 0; s->prefab && i < listing.count; i++) {
        const char *const path = listing.paths[i];
        if (!path_is_named(s, path) ||
            (!lp_path_has_extension(path, ".prefab") && !lp_path_has_extension(path, ".unity")))
            continue;
        lp_unity_place *const place = lp_unity_place_at(s->store, path);
        note_named_path(s, place ? place->name : "");
        matches++;
        take(s, place);
    }
    if (matches == 1)
        s->prefab = NULL;
    else if (matches > 1)
        lp_unity_fail_file(s->store, "", LOPE_ERROR_ARGUMENT,
                           "several prefabs are called '%s'; give one of their paths: %s",
                           s->prefab, s->named_paths);
    for (int32_t i = 0; !matches && i < listing.count && lp_unity_ok(s->store); i++)
        take(s, lp_unity_place_at(s->store, listing.paths[i]));
}

static void pick(selector *s)
{
    const lp_unity_objects roots = s->found.roots;
    const char **const names = LP_UNITY_NEW(s->store, const char *, roots.count);
    lp_unity_objects exact = {NULL, 0, 0};
    for (int32_t i = 0; names && i < roots.count; i++) {
        names[i] = root_name(roots.items[i]);
        if (lp_same_name(names[i], s->prefab))
            add_object(&exact, roots.items[i]);
    }
    const lp_unity_objects chosen = exact.count ? exact : s->named;
    const char *const nearest = names ? lp_nearest(s->prefab, names, roots.count) : NULL;
    if (chosen.count > 1 && s->named_paths)
        lp_unity_fail_file(s->store, "", LOPE_ERROR_ARGUMENT,
                           "several prefabs are called '%s'; give one of their paths: %s",
                           s->prefab, s->named_paths);
    else if (chosen.count == 0 && nearest)
        lp_unity_fail_file(s->store, "", LOPE_ERROR_ARGUMENT, "no prefab '%s'; did you mean '%s'?",
                           s->prefab, nearest);
    else if (chosen.count == 0)
        lp_unity_fail_file(s->store, "", LOPE_ERROR_ARGUMENT,
                           "no prefab '%s'; 'lope info' lists them", s->prefab);
    s->found = (lp_unity_selection){.roots = chosen};
}

lp_unity_selection lp_unity_select(lp_unity_store *store, const char *path, lp_bytes bytes,
                                   const char *prefab)
{
    selector s = {.store = store, .prefab = prefab};
    s.contents = store->asset->contents =
        json_pack("{sn sn s[] s[] s{} s[]}", "editor", "compression", "files", "assets", "objects",
                  "prefabs");
    lp_unity_place *const in_memory = LP_UNITY_NEW(store, lp_unity_place, 1);
    if (!s.contents || !in_memory) {
        store->arena.failed = true;
        return s.found;
    }
    *in_memory = (lp_unity_place){.name = "", .source = {.memory = bytes.data, .size = bytes.size}};
    if (path && lp_file_is_folder(path))
        take_folder(&s, path);
    else
        take(&s, path ? lp_unity_place_at(store, path) : in_memory);
    for (int32_t i = 0; i < s.found.roots.count; i++)
        lp_edit_append(store->asset, s.contents, "prefabs",
                       json_string(root_name(s.found.roots.items[i])));
    if (s.prefab)
        pick(&s);
    return s.found;
}
