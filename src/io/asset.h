/* The asset model. Every source, a file or a built-in model, becomes a glTF document, which is
 * what gets saved. The typed view below is decoded from that, with every index checked. */
#ifndef LP_ASSET_H
#define LP_ASSET_H

#include <jansson.h>

#include <lope/asset.h>

#include "base/arena.h"
#include "base/error.h"
#include "io/limits.h"

typedef struct lp_bytes {
    const uint8_t *data;
    size_t size;
} lp_bytes;

typedef struct lp_document {
    json_t *json;
    lp_bytes *views; /* Per bufferView, decompressed. Buffers are laid out anew on saving. */
    int32_t view_count, view_capacity;
    int32_t full_views, full_accessors; /* No slot below these is vacant. */
} lp_document;

/* A file that loading read, and so one that saving must not overwrite unasked. */
typedef struct lp_input {
    const char *path;
    struct lp_input *next;
} lp_input;

typedef struct lp_primitive {
    int32_t vertex_count;
    const lope_vec3 *positions;
    const lope_vec3 *normals; /* NULL if the file has none, as are the next two. */
    const float *uvs;         /* Two a vertex: the base colour texture's set, transformed. */
    const float *colours;     /* Four a vertex, linear. */
    int32_t influence_count;  /* Per vertex; 0 for a rigid mesh. */
    const int32_t *slots;
    const float *weights;             /* Each vertex's sum to 1. */
    const uint32_t *triangles;        /* Three indices each, from lists, strips and fans alike. */
    int32_t triangle_count;           /* 0 for points and lines. */
    int32_t material;                 /* Or LOPE_NONE. */
    const lope_morph_target *targets; /* As many as its mesh has. */
} lp_primitive;

typedef struct lp_asset_mesh {
    const char *name;
    lp_primitive *primitives;
    const char *const *target_names; /* Or NULL. */
    int32_t primitive_count, target_count;
} lp_asset_mesh;

typedef struct lp_asset_skin {
    const int32_t *joints;
    const lope_matrix *inverse_binds;
    int32_t joint_count;
} lp_asset_skin;

typedef struct lp_surface {
    lope_surface exposed;
    const lp_primitive *primitive;
    int32_t skin;  /* Or LOPE_NONE, when rigid. */
    bool in_scene; /* Its node is in the default scene, or the file has no scenes. */
} lp_surface;

typedef struct lp_material {
    float colour[4];    /* Linear. */
    float alpha_cutoff; /* 0 when opaque. */
    int32_t image;      /* The base colour texture's, or LOPE_NONE. */
    int32_t wrap[2];    /* glTF's numbers, which are OpenGL's. */
    bool nearest, blended, unlit;
    lope_material exposed;
} lp_material;

typedef struct lp_asset_clip {
    const char *name;
    lope_clip *clip;
    const lope_clip *packed; /* As a game plays it, in an asset fresh from a pack; or NULL. */
} lp_asset_clip;

struct lope_asset {
    lp_arena arena;
    lp_warner warner; /* Its source is the asset's name. */
    lp_limits limits;
    lp_meter meter;      /* In use while it loads. */
    uint64_t input_size; /* Of all the files read. */
    lp_document document;
    lope_skeleton *skeleton;
    lp_asset_mesh *meshes;
    lp_asset_skin *skins;
    lp_surface *surfaces; /* By node, then primitive. */
    lp_material *materials;
    lp_bytes *images;     /* Still encoded; empty if missing. */
    lp_asset_clip *clips; /* In step with the document's animations. */
    int32_t mesh_count, skin_count, surface_count, material_count, image_count, clip_count;
    int32_t clip_capacity;
    lp_input *inputs;
    const struct lope_pack *pack; /* That it was read from, or NULL. */
    json_t *contents; /* What Unity input holds besides, as `lope info` lists it; or NULL. */
    bool decoded;     /* Once, at least: the document's faults have been reported. */
};

/* Building starts from an empty document, and ends by decoding it. */
lope_status lp_asset_begin(const lope_load_def *def, const char *name, lope_asset **asset,
                           lope_error *error);
/* Reads a whole file that the asset is made from, within its limits. */
lope_status lp_asset_read_input(lope_asset *asset, const char *path, lp_arena *arena,
                                lp_bytes *bytes, lope_error *error);
/* Makes the typed view anew, after the document has been built or edited. What an earlier
 * view gave out, such as its skeleton, stays valid until the asset is destroyed. */
lope_status lp_asset_decode(lope_asset *asset, lope_error *error);

/* NULL if the document has no such list, or no such entry in it. */
static inline json_t *document_list(const lope_asset *asset, const char *list)
{
    return json_object_get(asset->document.json, list);
}

static inline json_t *document_item(const lope_asset *asset, const char *list, int64_t index)
{
    return json_array_get(document_list(asset, list), (size_t)index);
}

/* A node, or for LOPE_NONE the document itself. */
static inline json_t *document_node(const lope_asset *asset, int32_t node)
{
    return node == LOPE_NONE ? asset->document.json : document_item(asset, "nodes", node);
}

/* LOPE_NONE if the clip is not the asset's. */
static inline int32_t asset_clip_index(const lope_asset *asset, const lope_clip *clip)
{
    for (int32_t i = 0; clip && i < asset->clip_count; i++)
        if (asset->clips[i].clip == clip)
            return i;
    return LOPE_NONE;
}

#endif
