/* An asset is a model file in memory, checked and decoded. Part of the lope_io library.
 * Each node is a joint of its skeleton, with the same number as in the file.
 *
 *     lope_asset *asset;
 *     if (lope_asset_load_file("knight.glb", NULL, &asset, &error) != LOPE_OK)
 *         fprintf(stderr, "%s\n", error.message);
 *     lope_pose_create(lope_asset_skeleton(asset), NULL, &pose, &error);
 *     lope_clip_sample(lope_asset_clip(asset, lope_asset_find_clip(asset, "Walk")), 0.5f, pose);
 *
 * What an asset's getters return lives as long as it does. A wrong index gives NULL or LOPE_NONE.
 */
#ifndef LOPE_ASSET_H
#define LOPE_ASSET_H

#include <lope/clip.h>
#include <lope/horse_profile.h>
#include <lope/surface.h>

typedef struct lope_asset lope_asset;

/** Gives the bytes of a file that the model names, or returns false. The path is relative to the
 *  model's folder and never leads out of it. The bytes need only last until the next call. */
typedef bool lope_open_fn(void *user, const char *path, const void **bytes, size_t *size);

/** The axis that is flipped between Unity's left-handed space and glTF's. */
typedef enum lope_mirror {
    LOPE_MIRROR_DEFAULT = 0, /**< Z; on the way back to Unity, the one that the model came by. */
    LOPE_MIRROR_Z = 1,
    LOPE_MIRROR_X = 2, /**< As most converters do: a character still faces +Z. */
} lope_mirror;

/** The axis that is up in a file which does not say. */
typedef enum lope_up_axis {
    LOPE_UP_GUESS = 0,
    LOPE_UP_Y = 1,
    LOPE_UP_Z = 2,
    LOPE_UP_X = 3,
    LOPE_UP_MINUS_Y = 4,
    LOPE_UP_MINUS_Z = 5,
    LOPE_UP_MINUS_X = 6,
} lope_up_axis;

typedef struct lope_load_def {
    size_t size;
    /** Holds all but the parsed JSON and Draco's working memory, which come from malloc. */
    const lope_allocator *allocator;
    /** What messages call the data. Default NULL: its path, or "model". */
    const char *name;
    /** Default NULL: files in or below the model's own folder, and none for data in memory. */
    lope_open_fn *open;
    lope_warn_fn *warn;
    /** Passed to `open` and `warn`. */
    void *user;
    /** The most bytes to hold while loading, with an estimate of what comes from malloc.
     *  Default 2 GiB. */
    size_t memory_limit;
    /** For Unity's files. */
    lope_mirror mirror;

    /** The build, coat and tack of "builtin:horse". Default NULL: the usual horse. */
    const lope_horse_profile *horse_profile;
    /** The name or asset path of the one Unity prefab to load. Default NULL: all of them. */
    const char *prefab;

    /* Input that passes a limit gives LOPE_ERROR_MEMORY. SIZE_MAX lifts one. */
    /** Bytes in any one file. Default 1 GiB. */
    size_t file_size_limit;
    /** Loading may hold 256 MiB, and this many bytes more for each byte read. Default 500. */
    size_t expansion_limit;
    /** Levels of brackets, indentation or prefabs within prefabs. Default 256; at most 2000. */
    size_t nesting_limit;
    /** In the whole asset. Defaults 1 million, 50 million, 50 million and 100,000. */
    size_t node_limit, vertex_limit, key_limit, clip_limit;
    /** In an image that has to be decoded. Default 8192 x 8192. */
    size_t pixel_limit;

    /** Metres in one unit of a BVH file. Default 0: guessed from its size, with a warning. */
    float bvh_unit;
    lope_up_axis bvh_up;
} lope_load_def;

LOPE_API void lope_load_def_init(lope_load_def *def, size_t size);
/** The format is told by content. A Unity project folder, "builtin:human" and "builtin:horse"
 *  are paths too. `def` may be NULL. */
LOPE_API lope_status lope_asset_load_file(const char *path, const lope_load_def *def,
                                          lope_asset **asset, lope_error *error);
LOPE_API lope_status lope_asset_load_memory(const void *bytes, size_t size,
                                            const lope_load_def *def, lope_asset **asset,
                                            lope_error *error);
LOPE_API void lope_asset_destroy(lope_asset *asset);

/** Writes `.glb` or `.gltf`, by the extension; a `.gltf` gets a `.bin` beside it. A VRM
 *  avatar may be saved as `.vrm` too. On failure, files already there are untouched. */
LOPE_API lope_status lope_asset_save(const lope_asset *asset, const char *path, lope_error *error);
/** Writes a prefab with its meshes, materials, clips and controller into a folder, which it makes
 *  if need be. Other files there stay. On failure, the folder is as it was. */
LOPE_API lope_status lope_asset_save_unity(const lope_asset *asset, const char *folder,
                                           lope_mirror mirror, lope_error *error);

LOPE_API const lope_skeleton *lope_asset_skeleton(const lope_asset *asset);

LOPE_API int32_t lope_asset_clip_count(const lope_asset *asset);
/** Exact, and with no root motion; see lope_clip_create_with_root and lope_clip_compress. */
LOPE_API const lope_clip *lope_asset_clip(const lope_asset *asset, int32_t index);
/** NULL if it has none. */
LOPE_API const char *lope_asset_clip_name(const lope_asset *asset, int32_t index);
LOPE_API int32_t lope_asset_find_clip(const lope_asset *asset, const char *name);
/** Copies in an exact clip of the asset's skeleton, such as a retargeted one, as its last. A name
 *  that is taken gets a number. As glTF demands, morphs of one node must share their key times, and
 *  root motion goes back into the keys. All that the asset has given out stays valid. */
LOPE_API lope_status lope_asset_add_clip(lope_asset *asset, const char *name, const lope_clip *clip,
                                         lope_error *error);

/** By node, and then by primitive. */
LOPE_API int32_t lope_asset_surface_count(const lope_asset *asset);
LOPE_API const lope_surface *lope_asset_surface(const lope_asset *asset, int32_t index);
LOPE_API int32_t lope_asset_material_count(const lope_asset *asset);
LOPE_API const lope_material *lope_asset_material(const lope_asset *asset, int32_t index);

#endif
