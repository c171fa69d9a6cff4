/* State machines as JSON, in the form that docs/formats/machines.md gives. Joints are named from
 * `node`, which may be LOPE_NONE. All of these need the asset's typed view to be current. */
#ifndef LP_IO_MACHINE_H
#define LP_IO_MACHINE_H

#include <lope/asset_machine.h>

#include "io/asset.h"

enum {
    MACHINE_VERSION = 1
};

/* Checks the machine and stores a copy in the document; the typed view stays current.
 * Errors give the place within the JSON, and the caller adds the file. */
lope_status lp_machine_add(lope_asset *asset, const json_t *json, int32_t node, lope_error *error);
/* As lope_asset_load_machine, and gives its place among the asset's. */
lope_status lp_machine_load(lope_asset *asset, const char *path, int32_t node, int32_t *index,
                            lope_error *error);
void lp_machine_remove(lope_asset *asset, int32_t index);
/* Call before removing an animation, for machines and players that give clips by number. */
void lp_machine_forget_clip(lope_asset *asset, int32_t clip);
/* For those that give it by name. */
void lp_machine_rename_clip(lope_asset *asset, const char *was, json_t *name);

lope_status lp_machine_read(const lope_asset *asset, const json_t *json, int32_t node,
                            lope_graph **graph, lope_error *error);
lope_status lp_machine_write(const lope_asset *asset, const lope_graph *graph, int32_t node,
                             json_t **json, lope_error *error);

/* "float", "int", "bool" and "trigger", by lope_parameter_type, then NULL. */
extern const char *const lp_parameter_types[];

#endif
