/* An asset's life, and its public getters. */
#include "io/asset.h"

#include "base/def.h"
#include "base/spelling.h"
#include "io/assimp/assimp.h"
#include "io/builtin/builtin.h"
#include "io/bvh/bvh.h"
#include "io/files.h"
#include "io/folders.h"
#include "io/gltf/gltf.h"
#include "io/pack/pack.h"
#include "io/unity/unity.h"
#include "pack/envelope.h"

LP_NO_TAIL_PADDING(lope_load_def, bvh_up);

static const char builtin_prefix[] = "builtin:";

void lope_load_def_init(lope_load_def *def, size_t size)
{
    const lp_limits limits = lp_limits_default();
    lope_load_def defaults = {0};
    lp_limits_store(&limits, &defaults);
    def_write(def, size, &defaults, sizeof defaults);
}

static lope_status read_def(const lope_load_def *def, lope_load_def *full, lope_error *error)
{
    lope_load_def_init(full, sizeof *full);
    if (def && !def_read(full, sizeof *full, def))
        return LP_UNINITIALISED(error, lope_load_def);
    if ((uint32_t)full->mirror > LOPE_MIRROR_X)
        return LP_BAD_ARGUMENT(error, "mirror is not a lope_mirror");
    return LOPE_OK;
}

lope_status lp_asset_begin(const lope_load_def *def, const char *name, lope_asset **asset,
                           lope_error *error)
{
    lope_load_def full;
    *asset = NULL;
    LP_TRY(read_def(def, &full, error));
    name = full.name ? full.name : name;
    lope_asset *const made = lp_owner_create(full.allocator, sizeof *made);
    if (made) {
        made->limits = lp_limits_of(&full);
        made->arena.limit = (size_t)made->limits.most[LIMIT_MEMORY];
        made->warner = (lp_warner){full.warn, full.user, lp_arena_string(&made->arena, name)};
        made->document.json =
            json_pack("{s{ssss}}", "asset", "version", "2.0", "generator", "lope " LP_VERSION);
    }
    if (!made || made->arena.failed || !made->document.json) {
        lope_asset_destroy(made);
        return LP_FAIL(error, LOPE_ERROR_MEMORY, "%s: out of memory, or over the memory limit",
                       name);
    }
    *asset = made;
    return LOPE_OK;
}

lope_status lp_asset_read_input(lope_asset *asset, const char *path, lp_arena *arena,
                                lp_bytes *bytes, lope_error *error)
{
    lp_file_facts facts = {0};
    const bool sized = lp_file_is_plain(path, &facts); /* A pipe is known only once it is read. */
    if (!sized)
        LP_TRY(lp_file_read(path, arena, bytes, error));
    const lope_status status = lp_meter_input(asset, sized ? facts.size : bytes->size, error);
    if (status != LOPE_OK)
        lp_error_prefix(error, "%s", path);
    return status == LOPE_OK && sized ? lp_file_read(path, arena, bytes, error) : status;
}

static lope_status finish_loading(lope_asset **asset, lope_status status, lope_error *error)
{
    status = lp_meter_stop(*asset, status, error);
    if (status != LOPE_OK) {
        lope_asset_destroy(*asset);
        *asset = NULL;
    }
    return status;
}

static lope_status load_model(lope_asset *asset, lp_bytes bytes, const lope_load_def *def,
                              const char *path, lope_error *error)
{
    const lp_origin origin = {path, def->open, def->user};
    if (bytes.data && lp_assimp_format_of(bytes) != FORMAT_OTHER)
        return lp_assimp_read(asset, bytes, &origin, error);
    if (bytes.data && lp_bvh_claims(bytes)) {
        LP_TRY(lp_bvh_read(asset, bytes, def, error));
        return lp_asset_decode(asset, error);
    }
    const bool unread = !bytes.data; /* Unity's files are read in parts, as they are needed. */
    const lope_status status = unread || lp_unity_claims_bytes(bytes)
                                   ? lp_unity_read(asset, unread ? path : NULL, bytes, def, error)
                                   : lp_gltf_read(asset, bytes, &origin, error);
    return status == LOPE_OK ? lp_asset_decode(asset, error) : status;
}

/* `path` is NULL for data in memory. The bytes belong to the asset. */
static lope_status load(lope_asset *asset, lp_bytes bytes, const lope_load_def *def,
                        const char *path, lope_error *error)
{
    const lope_status status = lp_envelope_claims(bytes.data, bytes.size)
                                   ? lp_pack_import(asset, bytes, error)
                                   : load_model(asset, bytes, def, path, error);
    if (status != LOPE_OK)
        lp_error_prefix(error, "%s", asset->warner.source);
    return status;
}

lope_status lope_asset_load_file(const char *path, const lope_load_def *def, lope_asset **asset,
                                 lope_error *error)
{
    lope_load_def full;
    *asset = NULL;
    if (!path)
        return LP_BAD_ARGUMENT(error, "the path is NULL");
    LP_TRY(read_def(def, &full, error));
    if (strncmp(path, builtin_prefix, sizeof builtin_prefix - 1) == 0)
        return lp_builtin_load(path, &full, asset, error);
    LP_TRY(lp_asset_begin(&full, path, asset, error));
    lp_meter_start(*asset);
    lp_bytes bytes = {NULL, 0};
    lope_status status = lp_unity_claims_path(path)
                             ? LOPE_OK
                             : lp_asset_read_input(*asset, path, &(*asset)->arena, &bytes, error);
    if (status == LOPE_OK)
        status = load(*asset, bytes, &full, path, error);
    return finish_loading(asset, status, error);
}

lope_status lope_asset_load_memory(const void *bytes, size_t size, const lope_load_def *def,
                                   lope_asset **asset, lope_error *error)
{
    lope_load_def full;
    *asset = NULL;
    if (!bytes && size > 0)
        return LP_BAD_ARGUMENT(error, "the bytes are NULL");
    LP_TRY(read_def(def, &full, error));
    LP_TRY(lp_asset_begin(&full, "model", asset, error));
    lp_meter_start(*asset);
    const lope_status status = lp_meter_input(*asset, size, error);
    if (status != LOPE_OK) {
        lp_error_prefix(error, "%s", (*asset)->warner.source);
        return finish_loading(asset, status, error);
    }
    const lp_bytes copy = {LP_COPY(&(*asset)->arena, uint8_t, bytes, (int64_t)size), size};
    return finish_loading(
        asset, copy.data ? load(*asset, copy, &full, NULL, error) : LP_NO_MEMORY(error), error);
}

void lope_asset_destroy(lope_asset *asset)
{
    if (asset) {
        json_decref(asset->document.json);
        json_decref(asset->contents);
    }
    lp_owner_destroy(asset);
}

const lope_skeleton *lope_asset_skeleton(const lope_asset *asset)
{
    return asset ? asset->skeleton : NULL;
}

int32_t lope_asset_clip_count(const lope_asset *asset)
{
    return asset ? asset->clip_count : 0;
}

const lope_clip *lope_asset_clip(const lope_asset *asset, int32_t index)
{
    return asset && index >= 0 && index < asset->clip_count ? asset->clips[index].clip : NULL;
}

const char *lope_asset_clip_name(const lope_asset *asset, int32_t index)
{
    return asset && index >= 0 && index < asset->clip_count ? asset->clips[index].name : NULL;
}

int32_t lope_asset_find_clip(const lope_asset *asset, const char *name)
{
    if (!asset)
        return LOPE_NONE;
    for (int32_t i = 0; name && i < asset->clip_count; i++)
        if (asset->clips[i].name && lp_same_name(asset->clips[i].name, name))
            return i;
    return LOPE_NONE;
}

int32_t lope_asset_surface_count(const lope_asset *asset)
{
    return asset ? asset->surface_count : 0;
}

const lope_surface *lope_asset_surface(const lope_asset *asset, int32_t index)
{
    return asset && index >= 0 && index < asset->surface_count ? &asset->surfaces[index].exposed
                                                               : NULL;
}

int32_t lope_asset_material_count(const lope_asset *asset)
{
    return asset ? asset->material_count : 0;
}

const lope_material *lope_asset_material(const lope_asset *asset, int32_t index)
{
    return asset && index >= 0 && index < asset->material_count ? &asset->materials[index].exposed
                                                                : NULL;
}
