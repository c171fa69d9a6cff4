/* Morph targets' weights, which a clip that animates them overrides. */
#include "io/files.h"
#include "script/commands/drivers.h"

/* A node's surfaces share their weights, so its first stands for all. */
static const lope_surface *morphing(const lope_asset *asset, int32_t index)
{
    const lope_surface *const surface = &asset->surfaces[index].exposed;
    const bool first = index == 0 || asset->surfaces[index - 1].exposed.node != surface->node;
    return first && surface->morph_count > 0 ? surface : NULL;
}

/* Its number, if it has no name. */
static const char *target_name(lp_call *call, int32_t node, int32_t target)
{
    const json_t *const number = json_object_get(document_item(call->asset, "nodes", node), "mesh");
    const json_t *const mesh =
        document_item(call->asset, "meshes", (int64_t)json_number_value(number));
    const json_t *const names = json_object_get(json_object_get(mesh, "extras"), "targetNames");
    const char *const name = json_string_value(json_array_get(names, (size_t)target));
    return name && *name ? name : lp_format(call, "%d", target);
}

static lope_status find_surface(lp_call *call, const lope_surface **surface)
{
    LP_TRY(lp_need_asset(call));
    for (int32_t i = 0; i < call->asset->surface_count; i++)
        if ((*surface = morphing(call->asset, i)) && (*surface)->node == call->values[0].index)
            return LOPE_OK;
    return LP_BAD_ARGUMENT(call->error, "\"%s\" has no morph targets; morph.list shows what has",
                           lp_node_path(call, call->values[0].index));
}

static lope_status list_targets(lp_call *call, lp_words *words)
{
    const lope_surface *surface;
    LP_TRY(find_surface(call, &surface));
    for (int32_t i = 0; i < surface->morph_count; i++)
        lp_words_add(call, words, target_name(call, surface->node, i));
    return LOPE_OK;
}

static lope_status set(lp_call *call)
{
    const lope_surface *surface;
    LP_TRY(find_surface(call, &surface));
    const lp_change change = {
        .kind = CHANGE_MORPH,
        .morph = {surface->first_morph + call->values[1].index, (float)call->values[2].number}};
    return lp_history_do(call->console, change, call->error);
}

static lope_status list(lp_call *call)
{
    LP_TRY(lp_need_asset(call));
    LP_TRY(lp_need_pose(call));
    LP_TRY(lp_give(call, json_array()));
    for (int32_t i = 0; i < call->asset->surface_count; i++) {
        const lope_surface *const surface = morphing(call->asset, i);
        for (int32_t k = 0; surface && k < surface->morph_count; k++) {
            const char *const path = lp_node_path(call, surface->node);
            const char *const name = target_name(call, surface->node, k);
            const float weight = call->scene->pose->morphs[surface->first_morph + k];
            lp_say(call, "%s: %s = %g", path, name, weight);
            lp_give_item(call, json_pack("{sosisosf}", "path", lp_name_json(path), "node",
                                         surface->node, "target", lp_name_json(name), "weight",
                                         isfinite(weight) ? weight : 0));
        }
    }
    if (json_array_size(call->result) == 0)
        lp_say(call, "There are no morph targets.");
    return LOPE_OK;
}

const lp_command lp_morph_commands[] = {
    {"morph.set", "Sets the weight of a mesh's morph target", "Face smile 0.5", set,
     .parameters = {NODE("path"), OF_TYPE(WORD, "target", NULL, .list = list_targets),
                    NUMBER("weight", NULL, NULL, -100, 100, )}},
    {"morph.list", "Lists the morph targets, with their weights", "", .run = list},
    {0},
};
