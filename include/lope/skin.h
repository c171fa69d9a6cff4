/* A skin turns model matrices into a palette for a shader. A mesh applies one on the CPU.
 * Neither changes once built, and only their create functions allocate.
 *
 *     lope_pose_to_palette(pose, skin, model, joint_count, palette, slot_count);
 *
 *     lope_deform_def job;
 *     lope_deform_def_init(&job, sizeof job);
 *     job.palette = palette;
 *     job.slot_count = slot_count;
 *     job.positions = positions;
 *     job.vertex_count = vertex_count;
 *     lope_mesh_deform(mesh, &job);
 */
#ifndef LOPE_SKIN_H
#define LOPE_SKIN_H

#include <lope/pose.h>

typedef struct lope_skin lope_skin;

typedef struct lope_skin_def {
    size_t size;
    const lope_allocator *allocator;
    const lope_skeleton *skeleton;
    /** Per palette slot: the joint that moves it. */
    const int32_t *joints;
    /** Per slot: from the mesh's space to the joint's, as bound. Default NULL: all identity. */
    const lope_matrix *inverse_binds;
    int32_t slot_count;
    int32_t reserved; /**< Leave as it is. */
} lope_skin_def;

LOPE_API void lope_skin_def_init(lope_skin_def *def, size_t size);
LOPE_API lope_status lope_skin_create(const lope_skin_def *def, lope_skin **skin,
                                      lope_error *error);
LOPE_API void lope_skin_destroy(lope_skin *skin);
LOPE_API int32_t lope_skin_slot_count(const lope_skin *skin);

/** The counts are the arrays' lengths. The arrays must not overlap. */
LOPE_API lope_status lope_skin_palette(const lope_skin *skin, const lope_matrix *model,
                                       int32_t model_count, lope_matrix *palette,
                                       int32_t palette_count);
/** lope_pose_to_model and lope_skin_palette in one quicker pass. It writes both arrays. */
LOPE_API lope_status lope_pose_to_palette(const lope_pose *pose, const lope_skin *skin,
                                          lope_matrix *model, int32_t model_count,
                                          lope_matrix *palette, int32_t palette_count);

typedef struct lope_mesh lope_mesh;

/** What a morph adds to each vertex at weight 1. Either array may be NULL. */
typedef struct lope_morph_target {
    const lope_vec3 *positions;
    const lope_vec3 *normals;
} lope_morph_target;

typedef struct lope_mesh_def {
    size_t size;
    const lope_allocator *allocator;
    const lope_vec3 *positions;
    /** Default NULL: none. */
    const lope_vec3 *normals;
    /** influence_count palette slots for each vertex. */
    const int32_t *slots;
    /** As many weights, 0 or more. Each vertex's are divided by their sum; a vertex with none
     *  follows its first slot. */
    const float *weights;
    const lope_morph_target *targets;
    int32_t vertex_count;
    /** Any number. Default 0: the whole mesh follows slot 0. */
    int32_t influence_count;
    int32_t target_count;
    lope_isa isa;
} lope_mesh_def;

LOPE_API void lope_mesh_def_init(lope_mesh_def *def, size_t size);
LOPE_API lope_status lope_mesh_create(const lope_mesh_def *def, lope_mesh **mesh,
                                      lope_error *error);
LOPE_API void lope_mesh_destroy(lope_mesh *mesh);
LOPE_API int32_t lope_mesh_vertex_count(const lope_mesh *mesh);

typedef enum lope_normals {
    /** Unit length, and square to the surface under any scale. */
    LOPE_NORMALS_EXACT = 0,
    /** Turned as positions are and not normalised, as most shaders do. Needs uniform scale. */
    LOPE_NORMALS_FAST = 1,
} lope_normals;

typedef struct lope_deform_def {
    size_t size;
    const lope_matrix *palette;
    /** Per morph target. Default NULL: all zero. */
    const float *morphs;
    /** Out. */
    lope_vec3 *positions;
    /** Out, if the mesh has normals. Default NULL: not wanted. */
    lope_vec3 *normals;
    int32_t slot_count;   /**< The length of `palette`. */
    int32_t morph_count;  /**< The length of `morphs`. */
    int32_t vertex_count; /**< The length of `positions` and `normals`. */
    /** Default LOPE_NORMALS_EXACT. */
    lope_normals normal_mode;
} lope_deform_def;

LOPE_API void lope_deform_def_init(lope_deform_def *def, size_t size);
/** Morphs, then skins, every vertex. */
LOPE_API lope_status lope_mesh_deform(const lope_mesh *mesh, const lope_deform_def *def);

#endif
