/* Reading a model when a reference first leads to it. One that cannot be read stops nothing. */
#include <string.h>

#include "io/unity/fbx/fbx.h"

static size_t shared_length(const char *a, const char *b)
{
    size_t length = 0;
    while (a[length] && a[length] == b[length])
        length++;
    return length;
}

const lp_unity_place *lp_unity_fbx_neighbour(const lp_unity_fbx *fbx, const char *name)
{
    const lp_unity_place *best = NULL;
    const char *const own = fbx->place->source.path;
    for (int32_t i = 0; i < fbx->store->place_count; i++) {
        const lp_unity_place *const place = fbx->store->places[i];
        const char *const path = place->source.bundle ? NULL : place->source.path;
        if (path && strlen(lp_path_name(path)) == strlen(name) &&
            lp_path_has_extension(path, name) &&
            (!best || shared_length(path, own) > shared_length(best->source.path, own)))
            best = place;
    }
    return best;
}

/* Unity finds a model's textures by name, anywhere in the project. */
static bool open_texture(void *user, const char *path, const void **bytes, size_t *size)
{
    const lp_unity_fbx *const fbx = user;
    lp_unity_store *const store = fbx->store;
    const lp_unity_place *const place = lp_unity_fbx_neighbour(fbx, lp_path_name(path));
    lp_bytes file;
    if (!place || lp_asset_read_input(store->asset, place->source.path, &store->arena, &file,
                                      NULL) != LOPE_OK)
        return false;
    lp_unity_note_input(store, place->source.path);
    *bytes = file.data;
    *size = file.size;
    return true;
}

static void pass_warning(void *user, const char *code, const char *message)
{
    const lp_unity_fbx *const fbx = user;
    if (strstr(code, "texture") || strstr(code, "image"))
        fbx->store->arena.failed |=
            json_array_append_new(fbx->held_warnings, json_pack("[ss]", code, message)) != 0;
    else
        lp_warn(&fbx->store->asset->warner, code, "%s", message);
}

static lope_status read_model(lp_unity_fbx *fbx, lope_error *error)
{
    lope_asset *const asset = fbx->store->asset;
    lope_load_def def;
    lope_load_def_init(&def, sizeof def);
    lp_limits_store(&asset->limits, &def);
    def.allocator = &asset->arena.allocator;
    def.warn = pass_warning;
    def.user = fbx;
    LP_TRY(lp_asset_begin(&def, fbx->place->name, &fbx->model, error));
    fbx->model->arena.meter = asset->arena.meter;
    lp_bytes bytes;
    LP_TRY(lp_asset_read_input(asset, fbx->place->source.path, &fbx->model->arena, &bytes, error));
    if (lp_assimp_format_of(bytes) == FORMAT_OTHER)
        return LP_BAD_DATA(error, "%s",
                           lp_bytes_contain(bytes, "git-lfs")
                               ? "it is a Git LFS pointer; fetch the file with 'git lfs pull'"
                               : "it is neither FBX nor COLLADA");
    const lp_origin origin = {NULL, open_texture, fbx};
    return lp_assimp_read_as_is(fbx->model, bytes, &origin, &fbx->facts, error);
}

static void open_model(lp_unity_fbx *fbx)
{
    lp_unity_store *const store = fbx->store;
    lope_error error;
    const lope_status status = read_model(fbx, &error);
    if (status == LOPE_ERROR_MEMORY)
        lp_unity_fail_file(store, fbx->place->name, status, "%s", error.message);
    if (status != LOPE_OK) {
        fbx->refusal = lp_arena_format(&store->arena, "%s", error.message);
        return;
    }
    lp_unity_note_input(store, fbx->place->source.path);
    lp_unity_fbx_read_settings(fbx);
    const lp_bytes text = lp_unity_fbx_write_prefab(fbx);
    if (!lp_unity_ok(store))
        return;
    const lp_unity_place made = {.name = fbx->place->name,
                                 .source = {.memory = text.data, .size = text.size}};
    fbx->file = lp_unity_open_text(store, &made);
    if (fbx->file)
        fbx->file->fbx = fbx;
}

lp_unity_file *lp_unity_open_referenced(lp_unity_store *store, lp_unity_place *place)
{
    const char *const path = place->source.bundle ? NULL : place->source.path;
    if (lp_unity_open(store, place) || !path ||
        (!lp_path_has_extension(path, ".fbx") && !lp_path_has_extension(path, ".dae")))
        return place->file;
    if (!place->fbx && (place->fbx = LP_UNITY_NEW(store, lp_unity_fbx, 1)) != NULL) {
        *place->fbx = (lp_unity_fbx){
            .store = store, .place = place, .ids = json_object(), .held_warnings = json_array()};
        open_model(place->fbx);
    }
    return place->fbx ? place->fbx->file : NULL;
}

void lp_unity_fbx_release(lp_unity_fbx *fbx)
{
    if (!fbx)
        return;
    json_decref(fbx->ids);
    json_decref(fbx->held_warnings);
    lope_asset_destroy(fbx->model);
    *fbx = (lp_unity_fbx){0};
}
