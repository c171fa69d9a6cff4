#include "io/unity/project.h"

#include <ctype.h>
#include <string.h>

#include "io/confine.h"
#include "io/text.h"

enum {
    META_READ_SIZE = 4096 /* The fields that matter come early. */
};

/* "" for the working folder. */
static const char *folder_of(lp_unity_store *store, const char *path)
{
    const int length = (int)(lp_path_name(path) - path);
    return lp_arena_format(&store->arena, "%.*s", length > 1 ? length - 1 : length, path);
}

static const char *key_of(lp_unity_store *store, const char *kind, const char *text)
{
    return lp_unity_lower_case(store, lp_arena_format(&store->arena, "%s:%s", kind, text));
}

static lp_unity_place *recall(const lp_unity_store *store, const char *key)
{
    const json_t *const index = json_object_get(store->known, key);
    return index ? store->places[json_integer_value(index)] : NULL;
}

/* The first to take a key keeps it. */
static void remember(lp_unity_store *store, const char *key, lp_unity_place *place)
{
    if (!place || !lp_unity_ok(store) || recall(store, key))
        return;
    lp_unity_place **const places = lp_arena_grow(&store->arena, store->places, store->place_count,
                                                  &store->place_capacity, sizeof(lp_unity_place *));
    if (!places)
        return;
    store->places = places;
    places[store->place_count] = place;
    if (json_object_set_new_nocheck(store->known, key, json_integer(store->place_count++)) != 0)
        store->arena.failed = true;
}

/* Messages begin with the input's name, so they need not repeat it. */
static const char *short_name(lp_unity_store *store, const char *path)
{
    const size_t length = strlen(store->input);
    if (strncmp(path, store->input, length) == 0 &&
        (!path[length] || path[length] == '/' || path[length - 1] == '/'))
        path += length + (path[length] == '/');
    return lp_unity_clean_text(store, path, strlen(path));
}

static const char *boundary_of(lp_unity_store *store);

static bool stays_inside(lp_unity_store *store, const char *path)
{
    const char *const boundary = boundary_of(store);
    if (boundary && lp_path_is_within(path, boundary))
        return true;
    if (lp_unity_ok(store) && lp_unity_is_news(store, path))
        lp_warn(&store->asset->warner, "link-ignored",
                "%s is not read: it is a link that leads out of the project",
                short_name(store, path));
    return false;
}

/* Listing follows no link to a folder, so only the last part of a path can be one. */
static bool may_read(lp_unity_store *store, const char *path, lp_file_facts *facts)
{
    return lp_file_is_plain(path, facts) &&
           (!store->input || strcmp(path, store->input) == 0 ||
            lp_system_own_facts(path).kind != LP_FILE_LINK || stays_inside(store, path));
}

lp_unity_place *lp_unity_place_at(lp_unity_store *store, const char *path)
{
    lp_file_facts facts;
    if (!may_read(store, path, &facts))
        return NULL;
    /* One file has many paths. */
    const char *const key =
        lp_arena_format(&store->arena, "file:%llx:%llx", (unsigned long long)facts.device,
                        (unsigned long long)facts.number);
    lp_unity_place *place = recall(store, key);
    if (!place && (place = LP_UNITY_NEW(store, lp_unity_place, 1)) != NULL) {
        place->name = store->input ? short_name(store, path) : "";
        place->source = (lp_unity_source){.path = path, .size = facts.size};
        remember(store, key, place);
    }
    return place;
}

void lp_unity_note_input(lp_unity_store *store, const char *path)
{
    lope_asset *const asset = store->asset;
    lp_input *const input = path ? LP_NEW(&asset->arena, lp_input, 1) : NULL;
    const char *const copy = lp_arena_string(&asset->arena, path);
    if (input && copy) {
        *input = (lp_input){copy, asset->inputs};
        asset->inputs = input;
    }
}

/* Projects keep files from older editors for years, and one need not stop the rest. */
static void pass_over_if_unsupported(lp_unity_store *store, const lp_unity_place *place)
{
    if (store->status != LOPE_ERROR_UNSUPPORTED || !store->input ||
        strcmp(place->source.path, store->input) == 0)
        return;
    store->status = LOPE_OK;
    lp_warn(&store->asset->warner, "file-unsupported", "%s", store->error->message);
}

static void warn_if_wide(lp_unity_store *store, const char *path, lp_bytes head)
{
    if (lp_text_is_wide(head) && lp_unity_is_news(store, path))
        lp_warn(&store->asset->warner, "file-unsupported",
                "%s: the text is UTF-16, and is passed over; save it as UTF-8", path);
}

lp_unity_file *lp_unity_open(lp_unity_store *store, lp_unity_place *place)
{
    if (place->opened || !lp_unity_ok(store))
        return place->file;
    place->opened = true;
    uint8_t bytes[UNITY_HEAD_SIZE];
    const lp_bytes head = lp_unity_head(store, &place->source, bytes);
    if (lp_unity_is_text(head))
        place->file = lp_unity_open_text(store, place);
    else if (place->source.bundle || lp_unity_is_serialized(head))
        place->file = lp_unity_open_serialized(store, place);
    else
        warn_if_wide(store, place->name, head);
    if (place->file)
        lp_unity_note_input(store, place->source.path);
    pass_over_if_unsupported(store, place);
    return place->file;
}

const char *lp_unity_meta_value(lp_unity_store *store, const char *path, const char *key)
{
    char text[META_READ_SIZE + 1] = "";
    lp_file_facts facts;
    const char *meta = lp_arena_format(&store->arena, "%s.meta", path);
    if (!lp_file_is_plain(meta, &facts))
        meta = lp_arena_format(&store->arena, "%s.META", path);
    if (!may_read(store, meta, &facts) ||
        lp_file_read_part(meta, 0,
                          facts.size < META_READ_SIZE ? (size_t)facts.size : META_READ_SIZE,
                          (uint8_t *)text, NULL) != LOPE_OK)
        return "";
    warn_if_wide(store, meta, (lp_bytes){(const uint8_t *)text, META_READ_SIZE});
    for (const char *at = text; (at = strstr(at, key)) != NULL; at++) {
        const char *value = at + strlen(key);
        if (*value != ':' || (at > text && isalnum((unsigned char)at[-1])))
            continue;
        value += 1 + strspn(value + 1, " \"'");
        return lp_unity_clean_text(store, value, strcspn(value, " \"'\r\n"));
    }
    return "";
}

static bool is_project(lp_unity_store *store, const char *folder)
{
    return lp_file_is_folder(lp_path_join(&store->arena, folder, "Assets")) &&
           (lp_file_is_folder(lp_path_join(&store->arena, folder, "ProjectSettings")) ||
            lp_file_is_folder(lp_path_join(&store->arena, folder, "Packages")));
}

/* A folder that cannot be listed is a fault only if it is the input. */
static lp_listing list(lp_unity_store *store, const char *folder, bool deep)
{
    lp_listing listing;
    lp_folder_list(*folder ? folder : ".", deep, &store->arena, &listing, NULL);
    return listing;
}

lp_listing lp_unity_list_assets(lp_unity_store *store, const char *folder)
{
    lp_listing listing = {NULL, 0, 0};
    folder = is_project(store, folder) ? lp_path_join(&store->arena, folder, "Assets") : folder;
    if (lp_system_own_facts(folder).kind == LP_FILE_LINK && !stays_inside(store, folder))
        return listing;
    lp_unity_adopt(store, lp_folder_list(folder, true, &store->arena, &listing, store->error));
    const int32_t count = listing.count;
    listing.count = 0;
    for (int32_t i = 0; i < count; i++)
        if (!lp_path_has_extension(listing.paths[i], ".meta"))
            listing.paths[listing.count++] = listing.paths[i];
    return listing;
}

static void read_metas(lp_unity_store *store, const char *folder, bool deep)
{
    const lp_listing listing = list(store, folder, deep);
    for (int32_t i = 0; i < listing.count && lp_unity_ok(store); i++) {
        const char *const meta = listing.paths[i];
        if (!lp_path_has_extension(meta, ".meta"))
            continue;
        const char *const path =
            lp_arena_format(&store->arena, "%.*s", (int)strlen(meta) - 5, meta);
        remember(store, key_of(store, "guid", lp_unity_meta_value(store, path, "guid")),
                 lp_unity_place_at(store, path));
    }
}

/* The project that holds a folder, or else the outermost Assets folder above it, or NULL. */
static const char *enclosing_project(lp_unity_store *store, const char *folder)
{
    const char *assets = NULL;
    for (; strlen(folder) > 1; folder = folder_of(store, folder)) {
        const char *const name = lp_path_name(folder), *const parent = folder_of(store, folder);
        if (is_project(store, folder))
            return folder;
        if ((strcmp(name, "Assets") == 0 || strcmp(name, "Packages") == 0) &&
            is_project(store, parent))
            return parent;
        if (strcmp(name, "Assets") == 0)
            assets = folder;
    }
    return assets;
}

static bool has_metas(lp_unity_store *store, const char *folder)
{
    const lp_listing listing = list(store, folder, false);
    for (int32_t i = 0; i < listing.count; i++)
        if (lp_path_has_extension(listing.paths[i], ".meta"))
            return true;
    return false;
}

static const char *input_folder(lp_unity_store *store)
{
    return lp_file_is_folder(store->input) ? store->input : folder_of(store, store->input);
}

/* Folders above count only while they show signs of being part of a project. A folder that was
 * given whole is its own project, unless it has a .meta itself. */
static const char *widest_folder(lp_unity_store *store, const char *folder)
{
    const bool whole = lp_file_is_folder(store->input);
    if (!whole && !has_metas(store, folder))
        return folder;
    const char *const project = enclosing_project(store, folder);
    lp_file_facts facts;
    if (project ||
        (whole && !lp_file_is_plain(lp_arena_format(&store->arena, "%s.meta", folder), &facts)))
        return project ? project : folder;
    for (const char *above;
         strlen(above = folder_of(store, folder)) > 1 && has_metas(store, above);)
        folder = above;
    return folder;
}

/* Absolute, or NULL if the input's folder cannot be found. */
static const char *boundary_of(lp_unity_store *store)
{
    if (!store->boundary) {
        const char *const start = input_folder(store);
        const char *const folder = lp_folder_resolve(*start ? start : ".", &store->arena);
        store->boundary = folder ? widest_folder(store, folder) : NULL;
    }
    return store->boundary;
}

/* Nearer files come first, so that a copy of a folder resolves within itself. */
static void find_metas(lp_unity_store *store)
{
    static const char *const parts[] = {"Assets", "Packages", "Library/PackageCache"};
    const char *const start = input_folder(store), *const top = boundary_of(store);
    const bool whole = start == store->input;
    if (!top || (!whole && !has_metas(store, start)))
        return;
    if (!whole)
        read_metas(store, start, false);
    if (!is_project(store, start))
        read_metas(store, start, true);
    if (!is_project(store, top)) {
        if (!lp_file_same(top, *start ? start : "."))
            read_metas(store, top, true);
        return;
    }
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        const char *const part = lp_path_join(&store->arena, top, parts[i]);
        if (lp_file_is_folder(part) && stays_inside(store, part))
            read_metas(store, part, true);
    }
}

lp_unity_place *lp_unity_place_of_guid(lp_unity_store *store, const char *guid)
{
    if (store->input && !store->found_metas) {
        store->found_metas = true;
        find_metas(store);
    }
    return *guid ? recall(store, key_of(store, "guid", guid)) : NULL;
}

static void add_members(const lp_unity_bundle *bundle)
{
    lp_unity_store *const store = bundle->store;
    for (int32_t i = 0; i < bundle->member_count; i++) {
        const lp_unity_member *const member = &bundle->members[i];
        lp_unity_place *const place = LP_UNITY_NEW(store, lp_unity_place, 1);
        if (!place)
            return;
        place->name = lp_arena_format(&store->arena, "%s%s%.100s", bundle->name,
                                      *bundle->name ? ": " : "", member->name);
        place->source = member->source;
        place->opened = !member->serialized;
        bundle->members[i].place = place;
        remember(store, key_of(store, "member", lp_path_name(member->name)), place);
    }
}

static void open_members(lp_unity_store *store, lp_unity_place *place)
{
    uint8_t head[UNITY_HEAD_SIZE];
    if (!place->bundle && lp_unity_is_bundle(lp_unity_head(store, &place->source, head))) {
        place->bundle = lp_unity_open_bundle(store, place);
        if (place->bundle)
            add_members(place->bundle);
    }
}

const lp_unity_bundle *lp_unity_open_members(lp_unity_store *store, lp_unity_place *place)
{
    if (lp_unity_ok(store)) {
        open_members(store, place);
        pass_over_if_unsupported(store, place);
    }
    return place->bundle;
}

/* A damaged neighbour is no fault of the input: it only fails to supply what is missing. */
static void add_neighbour(lp_unity_store *store, lp_unity_place *place)
{
    if (!place || !lp_unity_ok(store))
        return;
    open_members(store, place);
    if (store->status != LOPE_ERROR_MEMORY)
        store->status = LOPE_OK;
}

lp_unity_place *lp_unity_place_of_name(const lp_unity_file *from, const char *path)
{
    lp_unity_store *const store = from->store;
    const char *const name = lp_path_name(path), *const key = key_of(store, "member", name);
    const lp_unity_bundle *const own = from->source.bundle;
    /* Two builds of one bundle have the same names inside. */
    for (int32_t i = 0; own && i < own->member_count; i++)
        if (strcmp(own->members[i].name, name) == 0)
            return own->members[i].place;
    if (recall(store, key) || !store->input || !from->path)
        return recall(store, key);
    const char *const folder = folder_of(store, from->path);
    if (!store->found_bundles) {
        store->found_bundles = true;
        const lp_listing listing = lp_file_is_folder(store->input) ? list(store, store->input, true)
                                                                   : list(store, folder, false);
        for (int32_t i = 0; i < listing.count; i++)
            add_neighbour(store, lp_unity_place_at(store, listing.paths[i]));
    }
    if (recall(store, key) || lp_system_is_rooted(name))
        return recall(store, key);
    return lp_unity_place_at(store, lp_path_join(&store->arena, folder, name));
}
