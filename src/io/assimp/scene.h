/* assimp's scene becoming a glTF document. This runs apart from the caller, on an asset of its own,
 * whose arena serves as scratch too. No index or number of assimp's is trusted. */
#ifndef LP_ASSIMP_SCENE_H
#define LP_ASSIMP_SCENE_H

#include <assimp/scene.h>

#include "io/assimp/collada.h"
#include "io/assimp/fbx_survey.h"
#include "io/assimp/parcel.h"
#include "io/edit.h"
#include "io/scratch.h"
#include "io/unity/import.h"

typedef struct lp_ai_node {
    const struct aiNode *source;
    const lp_fbx_model *model; /* NULL in COLLADA. */
    const char *name;
    int32_t parent;
    vec3 signs;                 /* Of its scale, which a matrix does not keep. */
    lope_transform rest, saved; /* They differ where it has been put in its bind pose. */
    /* One for each channel of its morphs, as in Unity. A channel may have no frames. */
    lp_unity_shape *shapes;
    float *percents;
    int32_t shape_count, target_count;
    bool bound;  /* A skin has settled its rest. */
    bool scaled; /* At rest or in some clip. */
} lp_ai_node;

typedef struct lp_ai_scene {
    lope_asset *asset;
    lp_parcel *parcel;
    lope_error *error;
    const struct aiScene *source;
    const struct aiScene *named; /* The same, but with names for people, which may repeat. */
    const lp_fbx_survey *survey; /* NULL for COLLADA. */
    lope_transform upright;      /* Goes before each top node. Its scale is 1 or -1. */
    lp_ai_node *nodes;           /* Parents come first. */
    int32_t node_count, node_capacity;
    json_t *numbers;    /* Of nodes, by assimp's names. */
    int32_t *materials; /* Per material of assimp's, its index plus one, or 0. */
} lp_ai_scene;

static inline vec3 ai_vector(struct aiVector3D v)
{
    return v3(v.x, v.y, v.z);
}

static inline lope_matrix ai_matrix(const struct aiMatrix4x4 *m)
{
    return (lope_matrix){
        {{m->a1, m->a2, m->a3, m->a4}, {m->b1, m->b2, m->b3, m->b4}, {m->c1, m->c2, m->c3, m->c4}}};
}

/* nodes.c */
lope_status lp_ai_add_nodes(lp_ai_scene *scene);
/* Ended, and valid UTF-8. */
const char *lp_ai_text(const lp_ai_scene *scene, const struct aiString *text);
/* By lp_ai_text of assimp's name; or LOPE_NONE. */
int32_t lp_ai_find_node(const lp_ai_scene *scene, const char *name);
json_t *lp_ai_node_json(const lp_ai_scene *scene, int32_t node);
/* From a local transform of assimp's, at rest or in a key, to the document's. */
lope_transform lp_ai_place(const lp_ai_scene *scene, int32_t node, lope_transform local);

/* skins.c */
typedef struct lp_ai_influence {
    float weight;
    int32_t slot;
} lp_ai_influence;

typedef struct lp_ai_skin {
    int32_t node;
    int32_t *slots; /* Per node, its slot plus one, or 0. */
    int32_t *joints;
    float *binds; /* Sixteen to a joint. */
    int32_t joint_count;
} lp_ai_skin;

lope_status lp_ai_begin_skin(const lp_ai_scene *scene, int32_t node, lp_arena *arena,
                             lp_ai_skin *skin);
/* `width`, a multiple of 4, for each vertex: heaviest first, and summing to 1. */
lope_status lp_ai_weigh(const lp_ai_scene *scene, const struct aiMesh *mesh, lp_arena *arena,
                        lp_ai_skin *skin, lp_ai_influence **influences, int32_t *width);
void lp_ai_end_skin(const lp_ai_scene *scene, const lp_ai_skin *skin);

/* bind_pose.c. A failure sticks in the arena. */
void lp_ai_take_bind_pose(const lp_ai_scene *scene, const lp_ai_skin *skin, lp_arena *arena);

/* primitives.c. Appends it to `json`, unless it has no triangles. `skin` may be NULL. */
lope_status lp_ai_add_primitive(const lp_ai_scene *scene, int32_t node, const struct aiMesh *mesh,
                                lp_ai_skin *skin, json_t *json);

/* meshes.c */
lope_status lp_ai_add_meshes(const lp_ai_scene *scene);
/* Of all the node's targets, from a percentage for each of its shapes. */
void lp_ai_morph_weights(const lp_ai_node *node, const float *percents, float *weights);

/* materials.c. Gives its index or LOPE_NONE, and how many sets of coordinates it needs. */
int32_t lp_ai_add_material(const lp_ai_scene *scene, unsigned index, int32_t *uv_sets);

/* clips.c. `source` has the same nodes as the scene's. `listed` is NULL unless it is that clip. */
lope_status lp_ai_add_clips(const lp_ai_scene *scene, const struct aiScene *source,
                            const lp_collada_clip *listed);

#endif
