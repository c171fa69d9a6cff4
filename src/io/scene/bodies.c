/* Drivers that need an asset's skin: characters, and machines with gaits. */
#include <lope/asset_machine.h>

#include "base/def.h"
#include "io/rigging.h"
#include "io/scene/stored.h"

static lp_arena scratch_for(const lope_asset *asset)
{
    lp_arena scratch = lp_arena_like(&asset->arena);
    return scratch;
}

/* Among other models a figure of rigid parts has no bones marked, so then all its nodes count. */
static bool *bones_within(const lope_scene *scene, int32_t node, const bool *marked,
                          lp_arena *scratch)
{
    bool *const bones = LP_NEW(scratch, bool, scene->skeleton->joint_count);
    const lp_branch branch = branch_of(scene, node);
    bool any = false;
    for (int32_t i = 0; i < branch.count; i++)
        any = any || marked[branch.joints[i]];
    for (int32_t i = 0; bones && i < branch.count; i++)
        bones[branch.joints[i]] = !any || marked[branch.joints[i]];
    return bones;
}

static lope_status gather_evidence(const lope_asset *asset, const lope_scene *scene, int32_t node,
                                   lp_arena *scratch, lope_rig_def *def, lope_error *error)
{
    LP_TRY(lp_asset_rig_evidence(asset, scratch, def, error));
    def->bones = bones_within(scene, node, def->bones, scratch);
    vec3 *const points = LP_NEW(scratch, vec3, def->point_count);
    int32_t *const owners = LP_NEW(scratch, int32_t, def->point_count);
    if (scratch->failed)
        return LP_NO_MEMORY(error);
    int32_t count = 0;
    for (int32_t i = 0; i < def->point_count; i++)
        if (branch_holds(scene, node, def->point_joints[i])) {
            points[count] = def->points[i];
            owners[count++] = def->point_joints[i];
        }
    def->points = points;
    def->point_joints = owners;
    def->point_count = count;
    return LOPE_OK;
}

lope_status lp_asset_add_character(const lope_asset *asset, lope_scene *scene, lope_node_id node,
                                   lope_character_def def, float unit, lope_driver_id *driver,
                                   lope_error *error)
{
    int32_t joint;
    LP_TRY(lp_scene_need_node(scene, node, "node", true, &joint, error));
    lp_arena scratch = scratch_for(asset);
    lope_rig_def evidence;
    lope_status status = gather_evidence(asset, scene, joint, &scratch, &evidence, error);
    evidence.unit = unit;
    evidence.warn = asset->warner.warn;
    evidence.user = asset->warner.user;
    if (def.rig) {
        evidence.choices = def.rig->choices;
        evidence.choice_count = def.rig->choice_count;
        evidence.forward = def.rig->forward;
    }
    def.rig = &evidence;
    if (status == LOPE_OK)
        status = lope_scene_add_character(scene, node, &def, driver, error);
    lp_arena_release(scratch);
    return status;
}

lope_status lope_asset_add_character(const lope_asset *asset, lope_scene *scene, lope_node_id node,
                                     const lope_character_def *def, lope_driver_id *driver,
                                     lope_error *error)
{
    if (!asset)
        return LP_BAD_ARGUMENT(error, "the asset is NULL");
    lope_character_def full;
    if (!LP_READ_DEF(lope_character_def, full, def) && def)
        return LP_UNINITIALISED(error, lope_character_def);
    if (scene->skeleton != asset->skeleton)
        return LP_BAD_ARGUMENT(error, "the scene was not made from this asset");
    return full.rig ? lope_scene_add_character(scene, node, &full, driver, error)
                    : lp_asset_add_character(asset, scene, node, full, 1, driver, error);
}

static lope_status find_rig(const lope_asset *asset, const lope_scene *scene, int32_t node,
                            lope_rig **rig, lope_error *error)
{
    lp_arena scratch = scratch_for(asset);
    lope_rig_def evidence;
    lope_status status = gather_evidence(asset, scene, node, &scratch, &evidence, error);
    if (status == LOPE_OK)
        status = lope_rig_create(&evidence, rig, error);
    lp_arena_release(scratch);
    return status;
}

static lope_status start(const lope_asset *asset, lope_scene *scene, int32_t index,
                         lp_running_machine *parts, lope_driver_id *driver, lope_error *error)
{
    const int32_t node = lope_asset_machine_node(asset, index);
    LP_TRY(lope_asset_create_graph(asset, index, &parts->own_graph, error));
    if (lope_graph_needs_rig(parts->own_graph))
        LP_TRY(find_rig(asset, scene, node, &parts->own_rig, error));
    lope_machine_def def;
    lope_machine_def_init(&def, sizeof def);
    def.graph = parts->own_graph;
    def.rig = parts->own_rig;
    return lope_scene_add_machine(scene, lope_scene_node(scene, node), &def, driver, error);
}

lope_status lp_asset_run_machine(const lope_asset *asset, lope_scene *scene, int32_t index,
                                 lope_driver_id *driver, lope_error *error)
{
    lp_running_machine parts = {0};
    const lope_status status = start(asset, scene, index, &parts, driver, error);
    if (status != LOPE_OK) {
        lp_running_machine_release(&parts);
        return status;
    }
    lp_running_machine *const running =
        &lp_driver_find(scene, *driver, LOPE_DRIVER_MACHINE)->machine;
    running->own_graph = parts.own_graph;
    running->own_rig = parts.own_rig;
    return LOPE_OK;
}
