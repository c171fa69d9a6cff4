/* What the commands that add and take away drivers share. Each edit goes through the history. */
#ifndef LP_COMMANDS_DRIVERS_H
#define LP_COMMANDS_DRIVERS_H

#include "script/console.h"

/* Says what a driver is, and gives that with its "path". NULL if memory ran out. */
json_t *lp_report_driver(lp_call *call, const lp_scene_driver *driver);
/* Records a driver that has just been added, and says what it is. */
lope_status lp_keep_driver(lp_call *call, lope_driver_id driver);
/* A horse takes its rider with it. */
lope_status lp_drop_driver(lp_call *call, const lp_scene_driver *driver);
/* Those of one kind, or with LOPE_DRIVER_NONE all, on a node and perhaps below it. */
lope_status lp_drop_drivers(lp_call *call, int32_t node, lope_driver_kind kind, bool below);
/* The one that is on, at the node or the nearest above it; or NULL. */
lp_scene_driver *lp_driver_above(const lope_scene *scene, int32_t node, lope_driver_kind kind);
/* The one that is on, at or below the node; NULL if there is none, or more. */
lp_scene_driver *lp_only_driver_below(const lope_scene *scene, int32_t node, lope_driver_kind kind);
/* For a skinned mesh or the whole scene, the node that its bones hang from; else the node itself.
 */
int32_t lp_body_root(const lp_call *call, int32_t node);

/* characters.c. The one that a node belongs to, or the only one below it; or NULL. */
lp_scene_driver *lp_character_at(const lp_call *call, int32_t node);
/* In place of any that the node has. The def's rig, if any, gives corrections. */
lope_status lp_add_character(lp_call *call, int32_t node, lope_character_def def, float unit,
                             lope_driver_id *driver);
/* The character that a value names, which is made if need be. */
lope_status lp_summon(lp_call *call, int32_t value, lp_character_kind kind,
                      lp_scene_driver **driver);
/* Reports the character, or why it refused an order. */
lope_status lp_conclude_order(lp_call *call, const lp_scene_driver *driver, lope_status status);
lope_status lp_refuse_kind(const lp_call *call, lp_character_kind is, lp_character_kind wanted);
/* Runs biped.drive and horse.drive, whose variant is the kind. */
lope_status lp_drive(lp_call *call);
#define TURN_RATE NUMBER("turn_rate", "0", "degrees a second, to the left", -225, 225, )

/* remake.c. Makes a character anew; it carries on from where it was, with its rider. */
lope_status lp_remake_character(lp_call *call, const lp_character *old, lope_style style,
                                const lp_corrections *corrections, float unit,
                                lope_driver_id *driver);
/* A rig def that holds nothing else. It points into `corrections`. */
lope_rig_def lp_corrections_def(const lp_corrections *corrections);

/* rigs.c */
extern const char *const lp_json_extension[];

/* bipeds.c */
json_t *lp_biped_progress(const lp_character *character);

/* horses.c */
json_t *lp_horse_progress(const lp_call *call, const lope_horse *horse);

lope_status lp_check_node_name(const lp_call *call, int32_t parent, const char *name);
typedef lope_status lp_edit_fn(lp_call *call, lope_asset *copy, void *user);
/* Stores the scene in a copy of its asset, edits that, and carries on with the copy. */
lope_status lp_rebuild_world(lp_call *call, lp_edit_fn *edit, void *user);

/* Each gives a driver's "kind" and settings, in the console's units; NULL if memory ran out. */
json_t *lp_describe_component(lp_call *call, const lope_component_def *def);
json_t *lp_describe_player(lp_call *call, const lp_player *player);
json_t *lp_describe_constraint(lp_call *call, const lope_constraint_def *def);
json_t *lp_describe_machine(const lp_running_machine *running);
json_t *lp_describe_character(lp_call *call, const lp_character *character);

/* A name that a host gave may not be UTF-8, and then reads "?". */
json_t *lp_name_json(const char *name);

#endif
