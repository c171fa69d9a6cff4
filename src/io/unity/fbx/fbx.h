/* A project's FBX or COLLADA model, as the objects that Unity's importer makes of it.
 *
 * They are written as a text prefab, under the ids that Unity gives them, and so are instanced and
 * overridden as any other's. Meshes, materials and clips only name their part of the model there,
 * and are converted from it when they are used. */
#ifndef LP_UNITY_FBX_H
#define LP_UNITY_FBX_H

#include "io/assimp/assimp.h"
#include "io/unity/anim/clip.h"
#include "io/unity/emit.h"
#include "io/unity/mesh.h"

/* The importer's animationType. */
enum {
    ANIMATION_LEGACY = 1,
    ANIMATION_GENERIC = 2,
};

typedef struct lp_unity_fbx {
    lp_unity_store *store;
    const lp_unity_place *place;
    lope_asset *model; /* As the file has it: right-handed, and in its own unit. */
    lp_assimp_facts facts;
    lp_unity_value settings; /* Its .meta's ModelImporter. */
    float scale;             /* From its unit to Unity's. */
    int32_t root;            /* The node that is the prefab's root too, or LOPE_NONE. */
    /* Per node, and last for a root that is none. */
    const char **names, **paths;
    json_t *ids;           /* Those that the .meta lists, and how often each name has been used. */
    json_t *held_warnings; /* Of textures, which matter only if its own materials are used. */
    int32_t *materials;    /* Their numbers in the document, once they are there. */
    lp_unity_file *file;   /* NULL if it cannot be read, */
    const char *refusal;   /* for this reason. */
} lp_unity_fbx;

/* open.c. The objects of a place that a reference leads to, which may be a model; or NULL. */
lp_unity_file *lp_unity_open_referenced(lp_unity_store *store, lp_unity_place *place);
void lp_unity_fbx_release(lp_unity_fbx *fbx);
/* The project's file of that name, in any case, that is nearest to the model; or NULL. */
const lp_unity_place *lp_unity_fbx_neighbour(const lp_unity_fbx *fbx, const char *name);

/* settings.c */
void lp_unity_fbx_read_settings(lp_unity_fbx *fbx);
/* Absent if it is in none of the importer's sections. */
lp_unity_value lp_unity_fbx_setting(const lp_unity_fbx *fbx, const char *key);
/* From the .meta's table, by `name`, or else hashed from `source`. Each call is for a new object.
 */
int64_t lp_unity_fbx_id(lp_unity_fbx *fbx, int32_t class_id, const char *type, const char *name,
                        const char *source);
/* Of a node's GameObject or one of its components. */
int64_t lp_unity_fbx_node_id(lp_unity_fbx *fbx, int32_t class_id, const char *type, int32_t node);

/* prefab.c. Also sets `root`, `names` and `paths`. */
lp_bytes lp_unity_fbx_write_prefab(lp_unity_fbx *fbx);

/* materials.c. Writes those that are the model's own, and gives a reference for each. */
const lp_unity_reference *lp_unity_fbx_write_materials(lp_unity_fbx *fbx, lp_yaml *yaml);
/* Its index in the document, or LOPE_NONE. */
int32_t lp_unity_fbx_add_material(const lp_unity_object *object);

/* clips.c. Gives their ids. */
const int64_t *lp_unity_fbx_write_clips(lp_unity_fbx *fbx, lp_yaml *yaml, int32_t *count);
/* Gives it its tracks and its length. */
void lp_unity_fbx_read_clip(lp_unity_clip *clip, lp_arena *arena);

/* mesh.c */
void lp_unity_fbx_read_mesh(lp_unity_mesh *mesh);
/* The blend shapes of a node's mesh. */
lp_unity_shape *lp_unity_fbx_shapes(const lp_unity_fbx *fbx, int32_t node, int32_t *count);
/* Unity's weight, from those of all the mesh's targets. */
float lp_unity_fbx_shape_weight(const lp_unity_shape *shape, const float *weights);
/* A skin's slots in Unity's order, which is that of their nodes. */
const int32_t *lp_unity_fbx_bone_order(const lp_unity_fbx *fbx, const lp_asset_skin *skin);

#endif
