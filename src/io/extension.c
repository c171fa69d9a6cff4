#include "io/extension.h"

#include <string.h>

#include "io/edit.h"
#include "io/files.h"

const char *const lp_wrap_names[] = {"clamp", "loop", "ping_pong", NULL};

json_t *lp_extension_find(const lope_asset *asset, int32_t node)
{
    json_t *const found =
        json_object_get(json_object_get(document_node(asset, node), "extensions"), EXTENSION_SCENE);
    return json_is_object(found) ? found : NULL;
}

static json_t *member_object(lope_asset *asset, json_t *object, const char *key)
{
    if (!json_is_object(json_object_get(object, key)))
        lp_edit_set(asset, object, key, json_object());
    return json_object_get(object, key);
}

static void declare(lope_asset *asset)
{
    const json_t *const used = json_object_get(asset->document.json, "extensionsUsed");
    for (size_t i = 0; i < json_array_size(used); i++) {
        const char *const name = json_string_value(json_array_get(used, i));
        if (name && strcmp(name, EXTENSION_SCENE) == 0)
            return;
    }
    lp_edit_append(asset, asset->document.json, "extensionsUsed", json_string(EXTENSION_SCENE));
}

static json_t *attach(lope_asset *asset, json_t *owner)
{
    return member_object(asset, member_object(asset, owner, "extensions"), EXTENSION_SCENE);
}

json_t *lp_extension_edit(lope_asset *asset, int32_t node)
{
    json_t *const owner = document_node(asset, node);
    if (!owner)
        return NULL;
    declare(asset);
    json_t *const top = attach(asset, asset->document.json);
    if (!json_object_get(top, "version"))
        lp_edit_set(asset, top, "version", json_integer(SCENE_EXTENSION_VERSION));
    return attach(asset, owner);
}

json_t *lp_extension_clip_reference(const lope_asset *asset, int32_t clip)
{
    const json_t *const animations = json_object_get(asset->document.json, "animations");
    const json_t *const name = json_object_get(json_array_get(animations, (size_t)clip), "name");
    bool first = json_is_string(name);
    for (size_t i = 0; first && i < (size_t)clip; i++)
        first = !json_equal(name, json_object_get(json_array_get(animations, i), "name"));
    return first ? json_deep_copy(name) : json_integer(clip);
}

json_t *lp_extension_add_player(lope_asset *asset, const lp_stored_player *player)
{
    json_t *const json =
        json_pack("{sosssosb}", "clip", lp_extension_clip_reference(asset, player->clip), "wrap",
                  lp_wrap_names[player->wrap], "speed", lp_json_float(player->speed), "playing",
                  player->playing);
    const int32_t index =
        lp_edit_append(asset, lp_extension_edit(asset, player->node), "players", json);
    return index == LOPE_NONE ? NULL : json;
}

static void add_constraint(lope_asset *asset, json_t *json)
{
    lp_edit_append(asset, lp_extension_edit(asset, LOPE_NONE), "constraints", json);
}

void lp_extension_add_two_bone(lope_asset *asset, const lp_stored_two_bone *constraint)
{
    json_t *const json =
        json_pack("{sssisisisisoso}", "kind", "two_bone", "upper", constraint->upper, "middle",
                  constraint->middle, "end", constraint->end, "target", constraint->target,
                  "weight", lp_json_float(constraint->weight), "rotation_weight",
                  lp_json_float(constraint->rotation_weight));
    if (constraint->pole != LOPE_NONE)
        lp_edit_set(asset, json, "pole", json_integer(constraint->pole));
    add_constraint(asset, json);
}

void lp_extension_add_aim(lope_asset *asset, const lp_stored_aim *constraint)
{
    add_constraint(asset,
                   json_pack("{sssisisosososo}", "kind", "aim", "node", constraint->node, "target",
                             constraint->target, "forward", lp_json_vector(constraint->forward),
                             "up", lp_json_vector(constraint->up), "weight",
                             lp_json_float(constraint->weight), "max_angle",
                             lp_json_float(constraint->max_angle)));
}
