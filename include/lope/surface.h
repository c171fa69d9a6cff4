/* What it takes to draw a model. A pack and an asset give the same, so one routine draws either.
 *
 *     const lope_surface *surface = lope_pack_surface_at(pack, i);
 *     upload(surface->vertices, surface->uvs, surface->triangles, surface->triangle_count);
 *     ...
 *     lope_pose_to_model(pose, model, joint_count);
 *     lope_skin_palette(surface->skin, model, joint_count, palette, slot_count);
 *
 * The pack or asset owns these, and later releases may add fields.
 */
#ifndef LOPE_SURFACE_H
#define LOPE_SURFACE_H

#include <lope/skin.h>

/** One primitive of one node's mesh. */
typedef struct lope_surface {
    /** For lope_mesh_deform. */
    const lope_mesh *mesh;
    /** Makes the palette. A rigid mesh gets one slot, which follows its node. */
    const lope_skin *skin;
    /** What `mesh` was made from, for a GPU: positions, normals, influences and morph targets. */
    const lope_mesh_def *vertices;
    const float *uvs;          /**< Two a vertex, or NULL. */
    const float *colours;      /**< Four a vertex, linear, or NULL. */
    const uint32_t *triangles; /**< Three vertices each, counter-clockwise. */
    /** Per morph target, or NULL; an entry may be NULL too. */
    const char *const *target_names;
    int32_t triangle_count; /**< 0 for points and lines. */
    int32_t node, primitive;
    /** Its targets' weights are these among a pose's morphs. */
    int32_t first_morph, morph_count;
    int32_t material; /**< Or LOPE_NONE. */
    bool hidden;      /**< Its node is not in the model's default scene. */
} lope_surface;

typedef enum lope_texture_wrap {
    LOPE_TEXTURE_REPEAT = 0,
    LOPE_TEXTURE_CLAMP = 1,
    LOPE_TEXTURE_MIRROR = 2,
} lope_texture_wrap;

/** The base of a glTF material. */
typedef struct lope_material {
    const char *name;       /**< Or NULL. */
    const void *image;      /**< The base colour texture, still encoded; or NULL. */
    size_t image_size;      /**< In bytes. */
    const char *image_type; /**< Such as "image/png". */
    float colour[4];        /**< Linear, with alpha. */
    float metallic, roughness;
    float alpha_cutoff; /**< 0 unless it is a cut-out. */
    lope_texture_wrap wrap_u, wrap_v;
    bool nearest; /**< The texture is not filtered. */
    bool blended, unlit, double_sided;
} lope_material;

#endif
