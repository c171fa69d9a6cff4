/* A scene's drivers, to and from the extension that docs/formats/extension.md describes. */
#ifndef LP_STORED_H
#define LP_STORED_H

#include <lope/asset_scene.h>

#include "io/extension.h"
#include "scene/character.h"

/* Each is indexed by its enum, and ends in NULL. */
extern const char *const lp_component_names[],
    *const lp_oscillation_names[], *const lp_constraint_names[], *const lp_style_names[],
                                                                     *const lp_character_names[];

extern const char *const lp_part_names[], *const lp_side_names[];

typedef enum lp_character_kind {
    CHARACTER_BIPED,
    CHARACTER_HORSE,
    CHARACTER_RIDER,
} lp_character_kind;

static inline lp_character_kind character_kind(const lp_character *character)
{
    return character->rider   ? CHARACTER_RIDER
           : character->horse ? CHARACTER_HORSE
                              : CHARACTER_BIPED;
}

typedef enum lp_component_member_type {
    MEMBER_NUMBER,
    MEMBER_AXIS,
    MEMBER_MODE,
    MEMBER_FLAG,
} lp_component_member_type;

/* A field of lope_component_def, as it is stored. */
typedef struct lp_component_member {
    const char *name;
    size_t offset;
    lp_component_member_type type;
    uint32_t kinds; /* A bit for each lope_component_kind that has it. */
} lp_component_member;

/* Ends with a NULL name. */
extern const lp_component_member lp_component_members[];

/* The place of an entry's "kind" among `names`, or LOPE_NONE. */
int32_t lp_stored_kind(const json_t *entry, const char *const *names);
/* The clip that a player's entry names, or LOPE_NONE. */
int32_t lp_stored_clip(const lope_asset *asset, const json_t *entry);
/* How the file says that a clip plays on a node. With LOPE_NONE, it picks the default clip. */
lope_player_def lp_stored_player_def(const lope_asset *asset, int32_t node, int32_t clip);
/* Names and numbers of the gaits and actions that every horse has. NULL if memory ran out. */
lope_moves *lp_usual_moves(const lope_asset *asset);

/* As lope_asset_create_scene. Its characters take their surroundings from `characters`. */
lope_status lp_scene_load(const lope_asset *asset, const lope_character_def *characters,
                          lope_scene **scene, lope_error *error);
/* Starts one of the asset's machines, on the node that it belongs to. */
lope_status lp_asset_run_machine(const lope_asset *asset, lope_scene *scene, int32_t index,
                                 lope_driver_id *driver, lope_error *error);
/* As lope_asset_add_character, for a model whose unit is this many metres. Of the def's rig,
 * only the choices and the forward direction count. */
lope_status lp_asset_add_character(const lope_asset *asset, lope_scene *scene, lope_node_id node,
                                   lope_character_def def, float unit, lope_driver_id *driver,
                                   lope_error *error);

/* Warns of each kind of thing that the host gave its characters, which no file holds. */
void lp_scene_warn_of_unsaved(const lope_asset *asset, const lope_scene *scene);
/* A copy of the asset that holds the scene as it is, or with `drivers` false just where its nodes
 * are placed. It may be edited and saved, but has to be decoded for anything else. */
lope_status lp_scene_store(const lope_asset *asset, const lope_scene *scene, bool drivers,
                           lope_asset **copy, lope_error *error);
/* The same with drivers, but with the nodes still at the asset's rest. */
lope_status lp_scene_store_drivers(const lope_asset *asset, const lope_scene *scene,
                                   lope_asset **copy, lope_error *error);

#endif
