/* Makes a glTF document of a pack, so that every command works on one. */
#include "anim/clip.h"
#include "anim/joints.h"
#include "io/edit.h"
#include "io/files.h"
#include "io/machine/machine.h"
#include "io/pack/pack.h"

static void add_nodes(lope_asset *asset, const lope_skeleton *skeleton)
{
    for (int32_t node = 0; node < skeleton->joint_count; node++) {
        const lope_transform rest = block_get_transform(skeleton->rest, node);
        lp_edit_append(asset, asset->document.json, "nodes",
                       lp_edit_named_object(skeleton->names[node]));
        lp_edit_set_transform(asset, node, &rest);
    }
    for (int32_t node = 0; node < skeleton->joint_count; node++)
        if (skeleton->parents[node] != LOPE_NONE)
            lp_edit_hang_node(asset, node, skeleton->parents[node]);
}

/* It has every root but those above a hidden mesh. */
static void add_scene(lope_asset *asset, const lope_pack *pack)
{
    const lope_skeleton *const skeleton = pack->skeleton;
    bool *const hidden = LP_NEW(&asset->arena, bool, skeleton->joint_count);
    for (int32_t i = 0; hidden && i < pack_count(pack, PACK_INSTANCE); i++) {
        const lp_pack_instance *const instance = lp_pack_thing(pack, PACK_INSTANCE, i);
        hidden[instance->node] = instance->hidden;
    }
    for (int32_t i = skeleton->joint_count - 1; hidden && i >= skeleton->root_count; i--)
        hidden[skeleton->order[i].parent] |= hidden[skeleton->order[i].joint];
    lp_edit_append(asset, asset->document.json, "scenes", json_object());
    lp_edit_set(asset, asset->document.json, "scene", json_integer(0));
    for (int32_t i = 0; hidden && i < skeleton->root_count; i++)
        if (!hidden[skeleton->order[i].joint])
            lp_edit_hang_node(asset, skeleton->order[i].joint, LOPE_NONE);
}

static lope_status add_machines(lope_asset *asset, lope_error *error)
{
    /* The pack's graphs play the pack's clips, so they are described through a view with those. */
    const lope_pack *const pack = asset->pack;
    lp_asset_clip *const clips =
        LP_COPY(&asset->arena, lp_asset_clip, asset->clips, asset->clip_count);
    if (!clips)
        return LP_NO_MEMORY(error);
    lope_asset view = *asset;
    view.clips = clips;
    for (int32_t i = 0; i < asset->clip_count; i++)
        clips[i].clip = (lope_clip *)lope_pack_clip(pack, i);
    view.skeleton = (lope_skeleton *)pack->skeleton;
    for (int32_t i = 0; i < pack_count(pack, LOPE_PACK_GRAPH); i++) {
        const lp_pack_item *const item = &pack->shelves[LOPE_PACK_GRAPH].items[i];
        json_t *json = NULL;
        lope_status status = lp_machine_write(&view, item->thing, item->node, &json, error);
        if (status == LOPE_OK)
            status = lp_machine_add(asset, json, item->node, error);
        json_decref(json);
        if (status != LOPE_OK) {
            lp_error_prefix(error, "graph[%d]", i);
            return status;
        }
    }
    return LOPE_OK;
}

/* Views of the pack's clips that suit the asset's poses, with root motion left in. */
static void share_clips(lope_asset *asset)
{
    const lope_pack *const pack = asset->pack;
    for (int32_t i = 0; lp_same_morphs(pack->skeleton, asset->skeleton) && i < asset->clip_count;
         i++) {
        lope_clip *const view = LP_COPY(&asset->arena, lope_clip, lope_pack_clip(pack, i), 1);
        if (!view)
            return;
        view->skeleton = asset->skeleton;
        view->root.joint = LOPE_NONE;
        asset->clips[i].packed = view;
    }
}

static lope_status load(lope_asset *asset, lp_bytes bytes, lope_error *error)
{
    const lope_allocator allocator = lp_arena_allocator(&asset->arena);
    lope_pack_def def;
    lope_pack_def_init(&def, sizeof def);
    def.allocator = &allocator;
    def.memory_limit = asset->arena.limit;
    lope_pack *pack;
    const lope_status status = lp_pack_load_for_tools(bytes.data, bytes.size, &def, &pack, error);
    asset->pack = pack;
    return status;
}

lope_status lp_pack_import(lope_asset *asset, lp_bytes bytes, lope_error *error)
{
    LP_TRY(load(asset, bytes, error));
    const lope_pack *const pack = asset->pack;
    bool *const has_mesh = LP_NEW(&asset->arena, bool, pack->skeleton->joint_count);
    if (pack->copyright)
        lp_edit_set(asset, json_object_get(asset->document.json, "asset"), "copyright",
                    json_string(pack->copyright));
    add_nodes(asset, pack->skeleton);
    add_scene(asset, pack);
    if (!asset->arena.failed)
        lp_pack_import_model(asset, pack, has_mesh);
    for (int32_t i = 0; !asset->arena.failed && i < pack_count(pack, LOPE_PACK_CLIP); i++) {
        const lope_status status =
            lp_pack_import_clip(asset, &pack->shelves[LOPE_PACK_CLIP].items[i], has_mesh, error);
        if (status != LOPE_OK) {
            lp_error_prefix(error, "clip[%d]", i);
            return status;
        }
    }
    if (asset->arena.failed)
        return LP_NO_MEMORY(error);
    LP_TRY(lp_asset_decode(asset, error));
    LP_TRY(add_machines(asset, error));
    share_clips(asset);
    return asset->arena.failed ? LP_NO_MEMORY(error) : LOPE_OK;
}

const lope_rig_def *lp_pack_rig_of(const lope_asset *asset)
{
    const lope_pack *const pack = asset->pack;
    const bool suits = pack && pack_count(pack, LOPE_PACK_RIG) > 0 &&
                       lp_first_unlike_joint(pack->skeleton, asset->skeleton) == LOPE_NONE;
    return suits ? pack->shelves[LOPE_PACK_RIG].items[0].found : NULL;
}

const void *lp_pack_extra_of(const lope_asset *asset, lope_pack_kind kind)
{
    return asset->pack ? lp_pack_thing(asset->pack, (int32_t)kind, 0) : NULL;
}
