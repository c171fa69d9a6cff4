/* Edits to an asset's document. They append, and never renumber what an extension may refer to.
 * The typed view is stale from the first edit until lp_asset_decode. */
#ifndef LP_EDIT_H
#define LP_EDIT_H

#include "io/asset.h"

typedef enum lp_component {
    COMPONENT_BYTE = 5120,
    COMPONENT_UNSIGNED_BYTE = 5121,
    COMPONENT_SHORT = 5122,
    COMPONENT_UNSIGNED_SHORT = 5123,
    COMPONENT_UNSIGNED_INT = 5125,
    COMPONENT_FLOAT = 5126,
} lp_component;

typedef enum lp_view_target {
    TARGET_NONE = 0,
    TARGET_VERTICES = 34962,
    TARGET_INDICES = 34963,
} lp_view_target;

/* The copy has only the document, until it is decoded. */
lope_status lp_asset_copy(const lope_asset *asset, lope_asset **copy, lope_error *error);

/* Copies `count` packed elements of `width` components (1 to 4, or 16) into a new accessor, with
 * bounds if they are floats. Returns its index, or LOPE_NONE if memory ran out. */
int32_t lp_edit_add_accessor(lope_asset *asset, const void *elements, int32_t count, int32_t width,
                             lp_component component, lp_view_target target);

/* A failure to allocate, in these and in making `value`, sticks in the asset's arena.
 * The first two take the reference. */
void lp_edit_set(lope_asset *asset, json_t *object, const char *key, json_t *value);
/* Makes the array `key` if there is none. Returns the item's index, or LOPE_NONE. */
int32_t lp_edit_append(lope_asset *asset, json_t *object, const char *key, json_t *value);
/* `name` may be NULL. NULL if memory ran out. */
json_t *lp_edit_named_object(const char *name);
/* Makes a new node a child of `parent`, or with LOPE_NONE a root of the default scene. */
void lp_edit_hang_node(lope_asset *asset, int32_t node, int32_t parent);
/* Puts a new node above the first scene's roots, since glTF wants a skin's joints under one. */
void lp_edit_join_roots(lope_asset *asset, const char *name);
/* Gives a node translation, rotation and scale, in place of a matrix if it has one. */
void lp_edit_set_transform(lope_asset *asset, int32_t node, const lope_transform *transform);

/* Keys for all of a node's morph targets, interleaved as glTF has them. */
typedef struct lp_new_weights {
    lope_track track; /* Its target is the node, and each value is `width` weights. */
    int32_t width;
    /* Per target, whether the clip drives it; the others must be keyed at rest. NULL: all. */
    const bool *driven;
} lp_new_weights;

typedef struct lp_new_clip {
    const char *name;
    const lope_track *tracks; /* Of joints only. Those with the same `times` pointer share it. */
    int32_t track_count;
    const lope_event *events; /* Stored as extras.lope.events: [{time, name}]. */
    int32_t event_count;
    const json_t *details; /* More members for extras.lope, or NULL. */
} lp_new_clip;

/* Appends an animation, with extras.lope.version. A keyed node's matrix becomes TRS. */
lope_status lp_edit_add_clip(lope_asset *asset, const lp_new_clip *clip, lope_error *error);
/* The same, with morphs too, and then perhaps no other tracks. The caller has checked `weights`. */
lope_status lp_edit_add_morphing_clip(lope_asset *asset, const lp_new_clip *clip,
                                      const lp_new_weights *weights, int32_t weights_count,
                                      lope_error *error);
/* Frees the data that only this animation used, so replacing clips does not grow a file. */
lope_status lp_edit_remove_clip(lope_asset *asset, int32_t index, lope_error *error);
/* An animation's extras.lope, or NULL. */
const json_t *lp_asset_clip_details(const lope_asset *asset, int32_t index);

/* Appends a joint above `tops` and adds it to the skins that use them. At rest its world transform
 * is the identity, or under uneven scale just its origin is. It becomes their parent if they have
 * the same one now, and otherwise goes just below their nearest common ancestor. No world pose
 * changes, in any clip. Needs the skeleton and skins to be current, and ends by decoding. */
lope_status lp_edit_add_root(lope_asset *asset, const char *name, const int32_t *tops,
                             int32_t top_count, int32_t *node, lope_error *error);

/* Appends all of `guest`'s nodes, in order and in no scene, with their skins, meshes, materials and
 * textures, and with `clips` its animations. A name that is taken gains `prefix`. The guest hears
 * of extensions that are left out. */
lope_status lp_edit_import(lope_asset *asset, const lope_asset *guest, const char *prefix,
                           bool clips, lope_error *error);
/* The same for all of its materials alone. `numbers` gets the new index of each. */
lope_status lp_edit_import_materials(lope_asset *asset, const lope_asset *guest, const char *prefix,
                                     int32_t *numbers, lope_error *error);

#endif
