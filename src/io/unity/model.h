/* The exporter's own steps: the prefab, and the meshes and materials that it refers to. */
#ifndef LP_UNITY_MODEL_H
#define LP_UNITY_MODEL_H

#include "base/matrix.h"
#include "io/json_parts.h"
#include "io/scratch.h"
#include "io/unity/export.h"

typedef struct lp_unity_attachment {
    int64_t id;
    struct lp_unity_attachment *next;
} lp_unity_attachment;

typedef struct lp_unity_box {
    vec3 low, high;
} lp_unity_box;

static inline lp_unity_box box_empty(void)
{
    return (lp_unity_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

static inline lp_unity_box box_with(lp_unity_box box, vec3 point)
{
    return (lp_unity_box){v3_min(box.low, point), v3_max(box.high, point)};
}

static inline const char *name_or(const json_t *object, const char *fallback)
{
    const char *const name = json_string_value(json_object_get(object, "name"));
    return name && *name ? name : fallback;
}

/* export.c. The name itself, or with a number if it has been given out in this scope. */
const char *lp_unity_unused_name(lp_unity_export *export, const char *scope, const char *name);

/* write_folder.c */
lope_status lp_unity_write_folder(lp_unity_export *export, const char *folder);
/* As lp_unity_export_file, for a picture. `settings` are the lines of its importer. */
lp_unity_reference lp_unity_export_picture(lp_unity_export *export, const char *name,
                                           const char *extension, const char *settings,
                                           lp_bytes bytes);

/* gather.c. A node's primitives as one mesh, in Unity's space. */
enum {
    UNITY_UV_SETS = 8,
    UNITY_INFLUENCES = 4,
};

typedef struct lp_unity_vertex {
    vec3 position, normal;
    float tangent[4], colour[4], uvs[UNITY_UV_SETS][2];
    float weights[UNITY_INFLUENCES]; /* Heaviest first. */
    uint32_t bones[UNITY_INFLUENCES];
} lp_unity_vertex;

typedef struct lp_unity_piece {
    const lp_primitive *primitive;
    int32_t index; /* Among the mesh's primitives. */
    int32_t first_vertex;
} lp_unity_piece;

typedef struct lp_unity_gathered {
    int32_t mesh;
    lp_unity_vertex *vertices;
    lp_unity_piece *pieces;
    int32_t *bones; /* Parts. */
    lope_matrix *binds;
    int32_t vertex_count, piece_count, bone_count, uv_count;
    bool has_tangents, has_colours;
} lp_unity_gathered;

lope_status lp_unity_gather(lp_unity_export *export, int32_t node, lp_unity_gathered *mesh);
/* A piece's deltas for one attribute of one morph target, in glTF's space; or NULL. */
const float *lp_unity_deltas(lp_unity_export *export, const lp_unity_gathered *mesh,
                             const lp_unity_piece *piece, int32_t target, const char *attribute);

/* write_mesh.c */
lp_unity_reference lp_unity_write_mesh(lp_unity_export *export, const lp_unity_part *part,
                                       const lp_unity_gathered *mesh);
void lp_unity_write_box(lp_yaml *yaml, const char *key, lp_unity_box box);
void lp_unity_write_vec3(lp_yaml *yaml, const char *key, vec3 v);

/* write_material.c. `pictures` has a reference for each image, null until it is written. */
lp_unity_reference lp_unity_write_material(lp_unity_export *export, int32_t index,
                                           lp_unity_reference *pictures);

/* write_renderer.c */
lope_status lp_unity_write_renderers(lp_unity_export *export);

#endif
