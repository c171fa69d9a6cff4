/* A pack is what a game ships: a skeleton with its compressed clips, meshes, rigs, state machines
 * and tunings, in one checksummed file. `lope convert` or <lope/asset_pack.h> makes it, and
 * docs/formats/packs.md describes it.
 *
 *     lope_pack *pack;
 *     if (lope_pack_load(bytes, size, NULL, &pack, &error) != LOPE_OK)
 *         fprintf(stderr, "%s\n", error.message);
 *     lope_pose_create(lope_pack_skeleton(pack), NULL, &pose, &error);
 *     const lope_clip *walk = lope_pack_clip(pack, lope_pack_find(pack, LOPE_PACK_CLIP, "Walk"));
 *     biped_def.rig = lope_pack_rig(pack, 0);
 *
 * It never changes once loaded, so threads share it freely. What its getters return lives as long
 * as it does. A wrong index gives NULL.
 */
#ifndef LOPE_PACK_H
#define LOPE_PACK_H

#include <lope/graph.h>
#include <lope/horse_profile.h>
#include <lope/moves.h>
#include <lope/rig.h>
#include <lope/surface.h>
#include <lope/tuning.h>

typedef struct lope_pack lope_pack;

typedef struct lope_pack_def {
    size_t size;
    const lope_allocator *allocator;
    /** What messages call the data. Default NULL: "pack". */
    const char *name;
    /** The most bytes to hold from the allocator at any moment. Default 2 GiB. */
    size_t memory_limit;
    /** Stands in for the pack's own, so that several packs' clips play on one pose. It must have
     *  the same joints, morphs and rest pose, and outlive the pack. Default NULL. */
    const lope_skeleton *skeleton;
    /** The kernels for its own skeleton and its meshes. Default LOPE_ISA_BEST. */
    lope_isa isa;
    int32_t reserved; /**< Leave as it is. */
} lope_pack_def;

LOPE_API void lope_pack_def_init(lope_pack_def *def, size_t size);
/** Checks everything. The bytes need no alignment, and are not kept. `def` may be NULL. */
LOPE_API lope_status lope_pack_load(const void *bytes, size_t size, const lope_pack_def *def,
                                    lope_pack **pack, lope_error *error);
LOPE_API void lope_pack_destroy(lope_pack *pack);
/** Bytes held. */
LOPE_API size_t lope_pack_memory(const lope_pack *pack);

/** Things of each kind are numbered from 0. */
typedef enum lope_pack_kind {
    LOPE_PACK_CLIP = 0,
    LOPE_PACK_SURFACE = 1, /**< Named after its node. */
    LOPE_PACK_MATERIAL = 2,
    LOPE_PACK_RIG = 3,
    LOPE_PACK_GRAPH = 4,
    LOPE_PACK_TUNING = 5,
    LOPE_PACK_MOVES = 6,
    LOPE_PACK_HORSE_PROFILE = 7,
} lope_pack_kind;

LOPE_API int32_t lope_pack_count(const lope_pack *pack, lope_pack_kind kind);
/** NULL if it has none. */
LOPE_API const char *lope_pack_name(const lope_pack *pack, lope_pack_kind kind, int32_t index);
/** The first with exactly this name, or LOPE_NONE. */
LOPE_API int32_t lope_pack_find(const lope_pack *pack, lope_pack_kind kind, const char *name);

/** Each node of the model is a joint, with the number that it had there. */
LOPE_API const lope_skeleton *lope_pack_skeleton(const lope_pack *pack);
LOPE_API const lope_clip *lope_pack_clip(const lope_pack *pack, int32_t index);
LOPE_API const lope_rig *lope_pack_rig(const lope_pack *pack, int32_t index);
LOPE_API const lope_graph *lope_pack_graph(const lope_pack *pack, int32_t index);
LOPE_API const lope_tuning *lope_pack_tuning(const lope_pack *pack, int32_t index);
LOPE_API const lope_moves *lope_pack_moves(const lope_pack *pack, int32_t index);
LOPE_API const lope_horse_profile *lope_pack_horse_profile(const lope_pack *pack, int32_t index);
LOPE_API const lope_surface *lope_pack_surface_at(const lope_pack *pack, int32_t index);
LOPE_API const lope_material *lope_pack_material_at(const lope_pack *pack, int32_t index);

/** Other names for the same types. */
typedef lope_surface lope_pack_surface;
typedef lope_material lope_pack_material;

#endif
