/* The steps that make the typed view of a document, in order. Each does nothing after a fault. */
#ifndef LP_GLTF_DECODE_H
#define LP_GLTF_DECODE_H

#include "io/gltf/accessor.h"

/* How a material's base colour texture takes its coordinates. */
typedef struct lp_uv_mapping {
    int32_t set;
    float rows[2][3];
} lp_uv_mapping;

/* What a primitive's lope_mesh is made from, beyond its lp_primitive. */
typedef struct lp_deformer {
    lope_morph_target *targets;
    int32_t slot_count; /* That a skin must have. */
    /* Rigid, then skinned. Made for the first node that needs each. */
    lope_mesh_def defs[2];
    lope_mesh *meshes[2];
} lp_deformer;

typedef struct lp_node {
    int32_t mesh, first_morph, morph_count;
} lp_node;

typedef struct lp_decoder {
    lp_reader reader;
    lope_asset *asset;
    lp_arena *arena;
    /* Takes from the asset's arena, so that runtime objects count against its memory limit and go
     * when it does. */
    lope_allocator allocator;
    lp_uv_mapping *uv_mappings; /* Per material. */
    lp_deformer **deformers;    /* Per mesh, then primitive. */
    lp_node *nodes;
    int32_t node_count;
    bool *marks; /* Scratch, per node. */
    lope_skin **skins;
} lp_decoder;

void lp_decode_census(lp_reader *reader);
void lp_decode_materials(lp_decoder *decoder);
void lp_decode_meshes(lp_decoder *decoder);
void lp_decode_nodes(lp_decoder *decoder);
void lp_decode_skins(lp_decoder *decoder);
void lp_decode_surfaces(lp_decoder *decoder);
void lp_decode_animations(lp_decoder *decoder);

/* Spreads marks from nodes to all their descendants. */
void lp_mark_descendants(const lope_skeleton *skeleton, bool *marks);
/* From a node's matrix, or else its translation, rotation and scale. */
lope_transform lp_node_transform(lp_field node);

/* An owned copy of an object's name, or NULL. */
static inline const char *copy_name(lp_field object)
{
    return lp_arena_string(&object.reader->asset->arena,
                           lp_field_string(lp_field_get(object, "name"), NULL));
}

#endif
