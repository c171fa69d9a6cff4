/* Rigs from assets, and rig maps. */
#ifndef LP_RIGGING_H
#define LP_RIGGING_H

#include <lope/asset_rig.h>

#include "io/asset.h"
#include "motion/rig/roles.h"

enum {
    RIG_MAP_VERSION = 1
};

typedef struct lp_rig_map {
    lope_role_choice choices[MOST_ROLES];
    int32_t choice_count;
    lope_vec3 forward; /* Zero if it is not set, as is the unit. */
    float unit;
    int32_t leg_count; /* 0 if neither its kind nor its roles tell. */
    lope_species species;
} lp_rig_map;

/* Per node: whether it is a joint of the body, and not a mesh, a camera or a group. */
lope_status lp_asset_mark_bones(const lope_asset *asset, lp_arena *arena, const bool **bones,
                                lope_error *error);

/* The node that holds a rider which lope has baked onto the model, or LOPE_NONE. What hangs from it
 * is no part of the model's body. */
int32_t lp_asset_find_rider(const lope_asset *asset);
/* The joint with the greatest weight on a vertex. */
int32_t lp_vertex_owner(const lope_asset *asset, const lp_surface *surface, int32_t vertex);
/* For what would give the horse new clips, but not its rider. */
lope_status lp_asset_refuse_rider(const lope_asset *asset, lope_error *error);
/* Fills a def with the asset's skeleton, bones and vertices, which live in `scratch`. */
lope_status lp_asset_rig_evidence(const lope_asset *asset, lp_arena *scratch, lope_rig_def *def,
                                  lope_error *error);

/* Where several nodes share a name, `bones` (per node) says which one is meant. */
lope_status lp_rig_map_read(const char *path, const lope_asset *asset, const bool *bones,
                            lp_rig_map *map, lope_error *error);

/* The JSON of `lope rig --json`, which is also a rig map. NULL if memory ran out. */
json_t *lp_rig_to_json(const lope_rig *rig);
/* "+Z" and the like, or NULL for a direction that is not along an axis. */
const char *lp_axis_name(lope_vec3 direction);

#endif
