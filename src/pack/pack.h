/* A loaded pack, and the steps that fill it. Each step does nothing after a fault. */
#ifndef LP_PACK_H
#define LP_PACK_H

#include "pack/ledger.h"
#include "pack/schema.h"

/* After the public kinds come those that only other parts of a pack refer to. */
enum {
    PUBLIC_KIND_COUNT = LOPE_PACK_HORSE_PROFILE + 1,
    PACK_IMAGE = PUBLIC_KIND_COUNT, /* lp_pack_image */
    PACK_SKIN,                      /* lp_pack_skin */
    PACK_MESH,                      /* lp_pack_mesh */
    PACK_INSTANCE,                  /* lp_pack_instance */
    PACK_KIND_COUNT
};

typedef struct lp_pack_item {
    const char *name;
    const void *thing;
    /* What only tools need, and so only they load. */
    const char *details;       /* A clip's extras.lope, as JSON; or NULL. */
    const lope_rig_def *found; /* What a rig was made from. */
    int32_t node;              /* That a graph belongs to, or LOPE_NONE. */
} lp_pack_item;

typedef struct lp_pack_image {
    const char *type;
    const uint8_t *bytes;
    size_t size;
} lp_pack_image;

typedef struct lp_pack_skin {
    lope_skin_def def;
    lope_skin *skin;
} lp_pack_skin;

typedef struct lp_pack_primitive {
    lope_surface surface;  /* What does not depend on the node. */
    lope_mesh_def defs[2]; /* Rigid, and skinned. */
    lope_mesh *meshes[2];  /* Likewise; made for the first node that needs each. */
    int32_t slot_count;    /* That a skin must have. */
} lp_pack_primitive;

typedef struct lp_pack_mesh {
    lp_pack_primitive *primitives;
    const char *const *target_names;
    int32_t primitive_count, target_count;
} lp_pack_mesh;

/* A mesh on a node. */
typedef struct lp_pack_instance {
    int32_t node, mesh, skin, first_morph;
    bool hidden;
} lp_pack_instance;

typedef struct lp_shelf {
    lp_pack_item *items;
    int32_t count;
} lp_shelf;

struct lope_pack {
    lp_ledger ledger; /* Holds the pack, and all that is in it. */
    lope_allocator allocator;
    lp_arena arena;
    lope_isa isa;
    bool for_tools;
    const char *copyright; /* Or NULL. */
    const lope_skeleton *skeleton;
    lp_shelf shelves[PACK_KIND_COUNT];
};

/* As lope_pack_load, but with what only tools need, and no name before its messages. */
lope_status lp_pack_load_for_tools(const void *bytes, size_t size, const lope_pack_def *def,
                                   lope_pack **pack, lope_error *error);

/* NULL if there is no such thing. */
const void *lp_pack_thing(const lope_pack *pack, int32_t kind, int32_t index);

static inline int32_t pack_count(const lope_pack *pack, int32_t kind)
{
    return pack->shelves[kind].count;
}

/* The number of a thing that a record may refer to, or LOPE_NONE. */
static inline int32_t pack_reference(const lope_pack *pack, const lp_chunk *record,
                                     const char *name, int32_t kind)
{
    return lp_chunk_integer(record, name, LOPE_NONE, pack_count(pack, kind) - 1, LOPE_NONE);
}

/* The first joint that differs in name, parent or rest pose, or is in only one; else LOPE_NONE. */
int32_t lp_first_unlike_joint(const lope_skeleton *a, const lope_skeleton *b);
bool lp_same_morphs(const lope_skeleton *a, const lope_skeleton *b);

/* `given` may be NULL. */
void lp_pack_read_skeleton(lope_pack *pack, const lp_chunk *file, const lope_skeleton *given);

typedef void lp_pack_read_fn(lope_pack *pack, const lp_chunk *record, lp_pack_item *item);
lp_pack_read_fn lp_pack_read_clip, lp_pack_read_image, lp_pack_read_material, lp_pack_read_skin,
    lp_pack_read_mesh, lp_pack_read_instance, lp_pack_read_rig, lp_pack_read_graph,
    lp_pack_read_tuning, lp_pack_read_moves, lp_pack_read_profile;

/* Call once the instances are read. */
void lp_pack_make_surfaces(lope_pack *pack, const lp_chunk *file);

#endif
