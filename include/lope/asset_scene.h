/* Scenes from files, and back. Part of the lope_io library.
 *
 *     lope_asset_load_file("yard.glb", NULL, &asset, &error);
 *     lope_asset_create_scene(asset, &scene, &error);
 *     ...
 *     lope_asset_save_scene(asset, scene, "yard-2.glb", &error);
 *
 * docs/formats/extension.md gives the stored form. Neither saving nor baking changes the asset.
 */
#ifndef LOPE_ASSET_SCENE_H
#define LOPE_ASSET_SCENE_H

#include <lope/asset.h>
#include <lope/drivers.h>

/** The scene has the drivers that the file stores, at time 0. It uses the asset's allocator,
 *  skeleton and clips; destroy it first. */
LOPE_API lope_status lope_asset_create_scene(const lope_asset *asset, lope_scene **scene,
                                             lope_error *error);
/** As lope_scene_add_character, with the asset's skin as the evidence. `def` may be NULL. */
LOPE_API lope_status lope_asset_add_character(const lope_asset *asset, lope_scene *scene,
                                              lope_node_id node, const lope_character_def *def,
                                              lope_driver_id *driver, lope_error *error);
/** Writes the asset with its nodes as placed, and the drivers that are on. The time is not saved.
 *  Fails if a clip that is playing is not the asset's. */
LOPE_API lope_status lope_asset_save_scene(const lope_asset *asset, const lope_scene *scene,
                                           const char *path, lope_error *error);

typedef struct lope_scene_bake_def {
    size_t size;
    /** The new clip's. Default "Scene". */
    const char *name;
    /** Default 0: a whole loop, if the scene has one of up to 20 seconds. */
    double seconds;
    /** Up to 1000. Default 0: 30, or as many as the fastest component needs. */
    double fps;
} lope_scene_bake_def;

LOPE_API void lope_scene_bake_def_init(lope_scene_bake_def *def, size_t size);
/** Runs the scene on, and writes the asset with what happened as its last clip, events too, in
 *  place of all drivers. `def` may be NULL. */
LOPE_API lope_status lope_asset_bake_scene(const lope_asset *asset, lope_scene *scene,
                                           const lope_scene_bake_def *def, const char *path,
                                           lope_error *error);

#endif
