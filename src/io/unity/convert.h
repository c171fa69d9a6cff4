/* The importer's own steps, which import.h's users do not need. */
#ifndef LP_UNITY_CONVERT_H
#define LP_UNITY_CONVERT_H

#include "io/unity/import.h"
#include "io/unity/project.h"

typedef struct lp_unity_objects {
    const lp_unity_object **items;
    int32_t count, capacity;
} lp_unity_objects;

/* What the input holds, of which the import is made. */
typedef struct lp_unity_selection {
    lp_unity_objects roots; /* Transforms. */
    lp_unity_objects meshes, animation;
} lp_unity_selection;

/* select.c. Also sets the asset's `contents`. `prefab` may be NULL. */
lp_unity_selection lp_unity_select(lp_unity_store *store, const char *path, lp_bytes bytes,
                                   const char *prefab);

/* hierarchy.c */
void lp_unity_add_tree(lp_unity_import *import, const lp_unity_object *root);
/* The root above a node. */
int32_t lp_unity_top_of(const lp_unity_import *import, int32_t node);
json_t *lp_unity_node_json(const lp_unity_import *import, int32_t node);
/* Sets a member of extras.lope.unity, which keeps what only Unity has a place for. Takes the
 * reference. */
void lp_unity_set_extra(lope_asset *asset, json_t *object, const char *key, json_t *value);
/* That member, or NULL. */
const json_t *lp_unity_extra(const json_t *object, const char *key);
lope_vec3 lp_unity_vec3(lp_unity_value value, lope_vec3 fallback);
/* In glTF's space. */
lope_transform lp_unity_transform(lope_mirror mirror, lp_unity_value position,
                                  lp_unity_value rotation, lp_unity_value scale);

/* avatar.c. Adds the bones that "Optimize Game Objects" took from below an Animator's node, if it
 * did. They are the nodes from the former node_count on. */
void lp_unity_rebuild_bones(lp_unity_import *import, int32_t root);

/* renderer.c */
void lp_unity_add_renderer(lp_unity_import *import, int32_t node);
/* Gives a mesh that no renderer uses a root of its own. */
void lp_unity_add_loose_mesh(lp_unity_import *import, const lp_unity_object *object);

/* material.c and texture.c. Each gives the document's index, or LOPE_NONE. */
int32_t lp_unity_add_material(lp_unity_import *import, lp_unity_value reference, bool textured);
int32_t lp_unity_add_texture(lp_unity_import *import, lp_unity_value reference);

#endif
