/* Writes LOPE_scene, the glTF extension that docs/formats/extension.md describes. As with any edit,
 * a failure to allocate sticks in the asset's arena. */
#ifndef LP_EXTENSION_H
#define LP_EXTENSION_H

#include "io/asset.h"

#define EXTENSION_SCENE "LOPE_scene"

enum {
    SCENE_EXTENSION_VERSION = 1
};

/* Indexed by lope_wrap, and ending in NULL. */
extern const char *const lp_wrap_names[];

/* The extension's object on a node, or with LOPE_NONE on the document. NULL if it has none. */
json_t *lp_extension_find(const lope_asset *asset, int32_t node);
/* The same, made and declared if need be. NULL if memory ran out, or there is no such node. */
json_t *lp_extension_edit(lope_asset *asset, int32_t node);

/* How the extension refers to an animation of the document: by name, which survives the removal
 * of other clips, or by number if the name would find another. A new reference. */
json_t *lp_extension_clip_reference(const lope_asset *asset, int32_t clip);

typedef struct lp_stored_player {
    int32_t node; /* It drives this node and those below, or with LOPE_NONE every node. */
    int32_t clip; /* Already among the document's animations. */
    lope_wrap wrap;
    float speed;
    bool playing; /* If not, it only says how the clip plays when asked to. */
} lp_stored_player;

/* A node's first player is its default. Returns the stored object, for further members. */
json_t *lp_extension_add_player(lope_asset *asset, const lp_stored_player *player);

typedef struct lp_stored_two_bone {
    int32_t upper, middle, end, target;
    int32_t pole;          /* The node that the middle joint bends towards, or LOPE_NONE. */
    float weight;          /* 0 to 1, as is the next. */
    float rotation_weight; /* How far `end` takes the target's orientation. */
} lp_stored_two_bone;

typedef struct lp_stored_aim {
    int32_t node, target;
    lope_vec3 forward; /* In the node's own space, as is `up`. */
    lope_vec3 up;      /* Kept towards the scene's +Y. Zero: turn the least. */
    float weight;
    float max_angle; /* Radians; pi for no limit. */
} lp_stored_aim;

/* Constraints are solved in the order that they are added. */
void lp_extension_add_two_bone(lope_asset *asset, const lp_stored_two_bone *constraint);
void lp_extension_add_aim(lope_asset *asset, const lp_stored_aim *constraint);

#endif
