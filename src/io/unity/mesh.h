/* A Mesh object, decoded and checked, but still in Unity's space. */
#ifndef LP_UNITY_MESH_H
#define LP_UNITY_MESH_H

#include "io/unity/convert.h"

/* In the order of Unity 2018 and later. */
typedef enum lp_unity_channel {
    CHANNEL_POSITION,
    CHANNEL_NORMAL,
    CHANNEL_TANGENT,
    CHANNEL_COLOUR,
    CHANNEL_UV,
    CHANNEL_WEIGHTS = CHANNEL_UV + 8,
    CHANNEL_BONES,
    CHANNEL_COUNT,
} lp_unity_channel;

typedef enum lp_unity_topology {
    TOPOLOGY_TRIANGLES,
    TOPOLOGY_STRIP,
    TOPOLOGY_QUADS,
    TOPOLOGY_LINES,
    TOPOLOGY_LINE_STRIP,
    TOPOLOGY_POINTS,
} lp_unity_topology;

typedef struct lp_unity_attribute {
    float *values; /* NULL if the mesh lacks it. */
    int32_t width;
} lp_unity_attribute;

typedef struct lp_unity_submesh {
    const uint32_t *indices; /* Each below vertex_count. Quads have become triangles. */
    int32_t index_count;
    lp_unity_topology topology;
} lp_unity_submesh;

/* One frame of a blend shape: the vertices that it moves. */
typedef struct lp_unity_frame {
    const char *name;
    lp_unity_value vertices; /* The mesh's whole list, of which it has a range. */
    int32_t first, count;
    bool has_normals, has_tangents;
    lope_morph_target deltas; /* In place of those, for every vertex of a model's mesh. */
} lp_unity_frame;

/* Of a model's mesh, whose bones a renderer may list in another order. */
typedef struct lp_unity_bone {
    const char *name;
    lope_matrix bind;
} lp_unity_bone;

typedef struct lp_unity_mesh {
    const lp_unity_object *object; /* Of a built-in one, the first to use it. */
    const char *name;
    int32_t vertex_count;
    lp_unity_attribute channels[CHANNEL_COUNT]; /* Weights and bones are equally wide, or absent. */
    int32_t bone_count;                         /* One more than the highest that has weight. */
    const lp_unity_bone *bones;                 /* NULL unless it is a model's. */
    lp_unity_submesh *submeshes;
    lp_unity_shape *shapes;
    lp_unity_frame *frames;
    int32_t submesh_count, shape_count, frame_count;
    struct lp_unity_use *uses; /* The document's meshes that were made of it. */
} lp_unity_mesh;

/* mesh.c. Decodes each object once. NULL after a fault. */
lp_unity_mesh *lp_unity_read_mesh(const lp_unity_object *object);
/* Zeroed. False if memory ran out. */
bool lp_unity_add_channel(lp_unity_mesh *mesh, lp_unity_channel channel, int32_t width);

/* built_in.c. NULL unless the reference names one of Unity's primitives. */
lp_unity_mesh *lp_unity_built_in_mesh(lp_unity_value reference);

/* vertices.c and compressed.c. Both set vertex_count and the channels that they have. */
void lp_unity_read_vertices(lp_unity_mesh *mesh);
void lp_unity_read_compressed(lp_unity_mesh *mesh);
float lp_unity_half(uint16_t bits);

/* weights.c. Reads the other places where weights may be, and makes each vertex's sum to 1. */
void lp_unity_read_weights(lp_unity_mesh *mesh);

/* shapes.c */
void lp_unity_read_shapes(lp_unity_mesh *mesh);

/* primitives.c. The glTF primitive for a submesh, without a material. NULL if it is empty. */
json_t *lp_unity_primitive(lp_unity_import *import, const lp_unity_mesh *mesh, int32_t submesh,
                           bool skinned);

/* skin.c. Gives the node a skin. `renderer` may be NULL. */
void lp_unity_add_skin(lp_unity_import *import, int32_t node, const lp_unity_object *renderer,
                       const lp_unity_mesh *mesh);

#endif
