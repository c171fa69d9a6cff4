/* Which clips play on which nodes. Everything is gathered first, since a clip may add nodes and
 * morph targets, and only then written to the document. */
#ifndef LP_UNITY_CAST_H
#define LP_UNITY_CAST_H

#include "io/unity/anim/clip.h"
#include "io/unity/import.h"

/* Stand-ins for what a built clip names only by hash: this, and the hash in decimal. */
#define HASH_PREFIX "hash:"

typedef struct lp_hashed_node {
    uint32_t hash;
    int32_t node;
} lp_hashed_node;

void lp_hashed_sort(lp_hashed_node *paths, int32_t count);
/* The first node with that hash among sorted ones, or LOPE_NONE. */
int32_t lp_hashed_find(const lp_hashed_node *paths, int32_t count, uint32_t hash);

/* A node from which clips' paths count. */
typedef struct lp_clip_stage {
    int32_t root;
    lp_hashed_node *paths; /* Of the nodes that the input gave it, in order of hash. */
    int32_t path_count;
    const lp_unity_object *avatar; /* Or NULL. */
    bool bare;     /* It has no meshes, so what a clip lacks is added, and nothing is lost. */
    bool stand_in; /* The input did not have even its root. */
    struct lp_clip_stage *next;
} lp_clip_stage;

typedef struct lp_track_target {
    int32_t node;  /* LOPE_NONE if the track is left out. */
    int32_t shape; /* Among the node's, for weights. */
} lp_track_target;

/* A clip on a stage, which makes one glTF animation. */
typedef struct lp_role {
    const lp_unity_clip *clip;
    const lp_clip_stage *stage;
    lp_track_target *targets; /* Per track. */
    int32_t animation;        /* LOPE_NONE if nothing of it could be converted. */
    bool moves_root;
    const struct lp_role *reference; /* See lp_cast_reference_pose. */
    struct lp_role *next, *next_of_clip;
} lp_role;

typedef struct lp_cast {
    lp_unity_import *import;
    lp_clip_stage *stages;
    lp_role *roles, **last_role;
    struct lp_known_clip *clips;
    int32_t animation_count;
} lp_cast;

/* These give NULL after a fault. With LOPE_NONE, the stage for clips that have no model. */
lp_clip_stage *lp_cast_stage(lp_cast *cast, int32_t root);
/* `object` may be NULL, and gives NULL. */
const lp_role *lp_cast_clip(lp_cast *cast, const lp_unity_object *object, lp_clip_stage *stage);
/* The additive reference pose of a built clip, on the same stage. NULL if it has none. */
const lp_role *lp_cast_reference_pose(lp_cast *cast, const lp_role *role);
/* For a clip that nothing plays: the stage that has most of its paths. */
lp_clip_stage *lp_cast_best_stage(lp_cast *cast, const lp_unity_object *object);
bool lp_cast_has(const lp_cast *cast, const lp_unity_object *object);
/* LOPE_NONE if the stage has no such node. */
int32_t lp_cast_find(const lp_cast *cast, const lp_clip_stage *stage, lp_unity_label path);

/* Adds the roles' animations to the document, in order. */
lope_status lp_cast_write(const lp_cast *cast);

#endif
