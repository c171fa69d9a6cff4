/* The state machines that a model carries, and their JSON files. Part of the lope_io library.
 *
 *     lope_asset_load_machine(asset, "knight.machine.json", LOPE_NONE, &error);
 *     lope_asset_create_graph(asset, 0, &graph, &error);
 *
 * Each belongs to a node, from which it names its joints, or with LOPE_NONE to the whole model.
 * Adding one replaces any of the same name and node. lope_asset_save keeps them.
 */
#ifndef LOPE_ASSET_MACHINE_H
#define LOPE_ASSET_MACHINE_H

#include <lope/asset.h>
#include <lope/graph.h>

LOPE_API int32_t lope_asset_machine_count(const lope_asset *asset);
/** NULL or LOPE_NONE if there is no such machine. */
LOPE_API const char *lope_asset_machine_name(const lope_asset *asset, int32_t index);
LOPE_API int32_t lope_asset_machine_node(const lope_asset *asset, int32_t index);
/** Uses the asset's allocator, skeleton and clips. Destroy the graph first. */
LOPE_API lope_status lope_asset_create_graph(const lope_asset *asset, int32_t index,
                                             lope_graph **graph, lope_error *error);

/** Adds the machine in a file, if it is sound and the model has all that it names. */
LOPE_API lope_status lope_asset_load_machine(lope_asset *asset, const char *path, int32_t node,
                                             lope_error *error);
/** Adds a finished graph that was built on the asset's skeleton and clips. */
LOPE_API lope_status lope_asset_add_machine(lope_asset *asset, const lope_graph *graph,
                                            int32_t node, lope_error *error);
LOPE_API lope_status lope_asset_save_machine(const lope_asset *asset, int32_t index,
                                             const char *path, lope_error *error);

#endif
