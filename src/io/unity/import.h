/* Unity's objects becoming a glTF document: nodes and meshes first, then animation. */
#ifndef LP_UNITY_IMPORT_H
#define LP_UNITY_IMPORT_H

#include "io/unity/mirror.h"
#include "io/unity/object.h"

/* A blend shape channel. Each of its frames is a morph target; frames before the last are
 * in-betweens. With one frame, glTF's weight is Unity's divided by the full weight. */
typedef struct lp_unity_shape {
    const char *name; /* Without "blendShape.". */
    uint32_t hash;
    int32_t first_target, frame_count;
    const float *full_weights; /* Per frame; ascending, not 0, and usually ending at 100. */
} lp_unity_shape;

/* A GameObject. Nodes have their numbers in the document, and parents come before children. */
typedef struct lp_unity_node {
    const char *name;
    int32_t parent, first_child, last_child, next_sibling; /* Or LOPE_NONE. */
    lope_transform rest;                                   /* Mirrored already. */
    const lp_unity_object *const *components; /* None for a bone rebuilt from an Avatar. */
    int32_t component_count;
    const lp_unity_shape *shapes; /* Of its mesh. */
    int32_t shape_count, target_count;
    const float *target_weights; /* glTF's, at rest. */
} lp_unity_node;

typedef struct lp_unity_import {
    lope_asset *asset; /* Its warner takes the warnings. Its typed view is not made yet. */
    lp_unity_store *store;
    lp_arena *scratch; /* Released when the import ends. Running out is the store's fault. */
    lope_error *error;
    lope_mirror mirror; /* Z or X. */
    const char *name;   /* The input's, without folder or extension. */
    /* Those without a parent are the prefabs' roots. Adding a node moves the array. */
    lp_unity_node *nodes;
    int32_t node_count, node_capacity;
    /* The input's own clips, controllers, override controllers and masks, whether or not a node
     * uses them: those of the file, bundle or folder. None when a prefab was picked. A lone clip
     * or controller comes as this, with no nodes. */
    const lp_unity_object *const *loose;
    int32_t loose_count;
} lp_unity_import;

/* Adds it to the document too, and to the scene if it has no parent. `rest` is in glTF's space, or
 * NULL for the identity. LOPE_NONE if memory ran out. */
int32_t lp_unity_add_node(lp_unity_import *import, const char *name, int32_t parent,
                          const lope_transform *rest);
/* The node of a GameObject, or of its Transform or any other component. Else LOPE_NONE. */
int32_t lp_unity_node_of(const lp_unity_object *object);
/* The node's first component of that class, or NULL. */
const lp_unity_object *lp_unity_component(const lp_unity_node *node, int32_t class_id);
/* The node at names joined by '/' below `root`, which "" names. Else LOPE_NONE. */
int32_t lp_unity_find_path(const lp_unity_import *import, int32_t root, const char *path);
/* Sets weights[first_target...] of the shape's frames, for a weight on Unity's scale. */
void lp_unity_shape_weights(const lp_unity_shape *shape, float weight, float *weights);

/* In anim/. Adds clips, controllers and constraints, once nodes and meshes are in the document.
 * It may decode the asset. The caller checks the store's fault, and names the input. */
lope_status lp_unity_import_animation(lp_unity_import *import);

#endif
