#include "io/bake/mounting.h"

#include <stdio.h>

#include "anim/joints.h"
#include "io/bake/driver.h"
#include "io/edit.h"

static json_t *entry_of(const lope_asset *asset, const char *list, size_t index)
{
    return json_array_get(json_object_get(asset->document.json, list), index);
}

/* NULL if the file has no scenes. */
static json_t *default_scene(const lope_asset *asset)
{
    const double index = json_number_value(json_object_get(asset->document.json, "scene"));
    return entry_of(asset, "scenes", (size_t)index);
}

static bool is_shown(const lope_asset *asset, int32_t top)
{
    const json_t *const scene = default_scene(asset), *const tops = json_object_get(scene, "nodes");
    for (size_t i = 0; i < json_array_size(tops); i++)
        if (json_number_value(json_array_get(tops, i)) == top)
            return true;
    return !scene;
}

/* Leaves the rider's pose in the stage. */
static lope_status seat_at_rest(const lp_stage *stage, lope_transform *place, lope_error *error)
{
    lope_horse *horse;
    lope_rider *rider = NULL;
    LP_TRY(lp_animal_create(stage, NULL, &horse, error));
    const lope_status status = lp_animal_create_rider(stage, horse, &rider, error);
    if (status == LOPE_OK) {
        lope_rider_pose(rider, stage->rider.pose, NULL);
        *place = lope_rider_transform(rider);
    }
    lope_rider_destroy(rider);
    lope_horse_destroy(horse);
    return status;
}

static void show(lope_asset *asset, int32_t node)
{
    json_t *const scene = default_scene(asset);
    if (scene)
        lp_edit_append(asset, scene, "nodes", json_integer(node));
}

/* A skinned mesh goes where its joints are, and glTF would rather that it had no parent. */
static void hang_tops(lope_asset *asset, const lope_asset *rider, int32_t first, json_t *holder)
{
    for (int32_t node = 0; node < rider->skeleton->joint_count; node++) {
        const json_t *const json = entry_of(rider, "nodes", (size_t)node);
        if (rider->skeleton->parents[node] != LOPE_NONE || !is_shown(rider, node))
            continue;
        if (json_object_get(json, "skin") && !json_object_get(json, "children"))
            show(asset, first + node);
        else
            lp_edit_append(asset, holder, "children", json_integer(first + node));
    }
}

static json_t *new_holder(const lope_asset *asset, const lope_asset *rider)
{
    char name[32] = "Rider";
    for (int32_t i = 1; lope_skeleton_find(asset->skeleton, name) != LOPE_NONE ||
                        lope_skeleton_find(rider->skeleton, name) != LOPE_NONE;
         i++)
        snprintf(name, sizeof name, "Rider_lope%.0d", i > 1 ? i : 0);
    return json_pack("{sss{s{sisb}}}", "name", name, "extras", "lope", "version", 1, "rider", true);
}

static lope_transform below(const lope_skeleton *skeleton, int32_t root, lope_transform place)
{
    const lope_matrix parent = lp_joint_matrix(skeleton, skeleton->rest, root, LOPE_NONE);
    lope_matrix to_parent;
    lp_matrix_invert(&parent, &to_parent);
    const lope_matrix model = lp_matrix_compose(&place), local = lp_matrix_mul(&to_parent, &model);
    return lp_matrix_decompose(&local);
}

lope_status lp_mount_rider(lope_asset *asset, const lope_asset *rider, int32_t root,
                           lp_stage *stage, lope_error *error)
{
    lope_transform place;
    LP_TRY(seat_at_rest(stage, &place, error));
    const int32_t first = asset->skeleton->joint_count;
    LP_TRY(lp_edit_import(asset, rider, "rider", false, error));
    if (rider->clip_count > 0)
        lp_warn(&rider->warner, "clips-dropped",
                "its own clips (%d) are left out of the combined model", rider->clip_count);
    for (int32_t node = 0; node < rider->skeleton->joint_count; node++) {
        const lope_transform seated = lope_pose_get(stage->rider.pose, node);
        if (stage->rider.rig->bones[node])
            lp_edit_set_transform(asset, first + node, &seated);
    }
    json_t *const holder = new_holder(asset, rider);
    stage->rider.holder = lp_edit_append(asset, asset->document.json, "nodes", holder);
    if (stage->rider.holder == LOPE_NONE)
        return LP_NO_MEMORY(error);
    hang_tops(asset, rider, first, holder);
    if (root == LOPE_NONE) {
        show(asset, stage->rider.holder);
    } else {
        place = below(asset->skeleton, root, place);
        lp_edit_append(asset, entry_of(asset, "nodes", (size_t)root), "children",
                       json_integer(stage->rider.holder));
    }
    lp_edit_set_transform(asset, stage->rider.holder, &place);
    LP_TRY(lp_asset_decode(asset, error));
    stage->skeleton = asset->skeleton;
    return LOPE_OK;
}
