/* Gives the built-in horse another build, coat and tack, in its place in the scene. */
#include "io/colour.h"
#include "io/files.h"
#include "io/gltf/storage.h"
#include "script/commands/drivers.h"

typedef struct graft {
    const lope_asset *model;
    int32_t first; /* The scene's node for the model's node 0. */
} graft;

/* scene.add puts a prefix on a name that is taken. */
static bool lies_at(const lope_skeleton *scene, const lope_skeleton *model, int32_t first)
{
    if (first < 0 || first + model->joint_count > scene->joint_count)
        return false;
    for (int32_t i = 0; i < model->joint_count; i++) {
        const char *const name = scene->names[first + i], *const own = model->names[i];
        if (!name || strlen(name) < strlen(own) ||
            strcmp(name + strlen(name) - strlen(own), own) != 0)
            return false;
    }
    return true;
}

static json_t *referred(const lope_asset *asset, const char *list, const json_t *from,
                        const char *key)
{
    const json_t *const index = json_object_get(from, key);
    return index ? json_array_get(document_list(asset, list), (size_t)json_number_value(index))
                 : NULL;
}

static void take(lope_asset *asset, json_t *to, const json_t *from, const char *key)
{
    if (to && json_object_get(from, key))
        lp_edit_set(asset, to, key, json_deep_copy(json_object_get(from, key)));
}

static void take_mesh(lope_asset *asset, const json_t *old_node, const json_t *new_node)
{
    const json_t *const old =
        json_object_get(referred(asset, "meshes", old_node, "mesh"), "primitives");
    const json_t *const fresh =
        json_object_get(referred(asset, "meshes", new_node, "mesh"), "primitives");
    for (size_t i = 0; i < json_array_size(fresh); i++) {
        json_t *const to = json_array_get(old, i), *const from = json_array_get(fresh, i);
        take(asset, to, from, "attributes");
        take(asset, to, from, "indices");
        take(asset, referred(asset, "materials", to, "material"),
             referred(asset, "materials", from, "material"), "pbrMetallicRoughness");
    }
    take(asset, referred(asset, "skins", old_node, "skin"),
         referred(asset, "skins", new_node, "skin"), "inverseBindMatrices");
}

/* Imports the new horse, moves its data into the old one's entries, and cuts the rest off again. */
static lope_status replace_horse(lp_call *call, lope_asset *asset, void *user)
{
    static const char *const lists[] = {"nodes", "meshes", "skins", "materials"};
    const graft *const work = user;
    size_t sizes[LP_COUNT(lists)];
    for (int32_t i = 0; i < LP_COUNT(lists); i++)
        sizes[i] = json_array_size(document_list(asset, lists[i]));
    const lp_usage before = lp_storage_usage(asset);
    LP_TRY(lp_edit_import(asset, work->model, "New", false, call->error));
    for (int32_t i = 0; i < work->model->skeleton->joint_count; i++) {
        json_t *const old =
            json_array_get(document_list(asset, "nodes"), (size_t)work->first + (size_t)i);
        const json_t *const fresh =
            json_array_get(document_list(asset, "nodes"), sizes[0] + (size_t)i);
        take(asset, old, fresh, "translation");
        take_mesh(asset, old, fresh);
    }
    for (int32_t i = 0; i < LP_COUNT(lists); i++)
        while (json_array_size(document_list(asset, lists[i])) > sizes[i])
            json_array_remove(document_list(asset, lists[i]), sizes[i]);
    lp_storage_sweep(asset, &before);
    return asset->arena.failed ? LP_NO_MEMORY(call->error) : LOPE_OK;
}

static lope_status rebuild(lp_call *call, int32_t node, const lope_asset *model)
{
    const lope_scene *const old = call->scene;
    graft work = {model, maxi(node, 0)};
    if (!lies_at(old->skeleton, model->skeleton, work.first))
        work.first = node - model->skeleton->joint_count;
    if (!lies_at(old->skeleton, model->skeleton, work.first))
        return LP_BAD_ARGUMENT(call->error, "only builtin:horse can be given another look");
    return lp_rebuild_world(call, replace_horse, &work);
}

static lope_status read_colour(const lp_call *call, const char *text, vec3 *colour)
{
    return !text || lp_colour_read(text, colour)
               ? LOPE_OK
               : LP_BAD_ARGUMENT(
                     call->error,
                     "'%.100s' is not a colour; write #b3331a, or 0.7,0.2,0.1 from 0 to 1", text);
}

static lope_status choose(const lp_call *call, lp_settings *settings)
{
    lope_horse_profile *const profile = &settings->profile;
    const lp_value *const seed = &call->values[1];
    LP_TRY(read_colour(call, call->values[2].text, &profile->leather));
    LP_TRY(read_colour(call, call->values[3].text, &profile->cloth));
    if (!seed->text)
        return LOPE_OK;
    if (seed->number != floor(seed->number))
        return LP_BAD_ARGUMENT(call->error, "a seed is a whole number");
    settings->seed = (int64_t)seed->number;
    return lope_horse_profile_make(profile, (uint32_t)settings->seed, profile->leather,
                                   profile->cloth);
}

static lope_status look(lp_call *call)
{
    lope_console *const console = call->console;
    const lp_value *const values = call->values;
    if (values[1].text || values[2].text || values[3].text) {
        lp_change change = {.kind = CHANGE_SETTINGS, .settings = console->settings};
        LP_TRY(choose(call, &change.settings));
        lp_scene_driver *driver;
        LP_TRY(lp_summon(call, 0, CHARACTER_HORSE, &driver));
        LP_TRY(lp_history_do(console, change, call->error));
        lope_asset *model;
        LP_TRY(lp_console_load(console, "builtin:horse", &model, call->error));
        const lope_status status = rebuild(call, driver->node, model);
        lope_asset_destroy(model);
        LP_TRY(status);
    }
    const lp_settings *const now = &console->settings;
    return lp_give_and_say(call, json_pack("{so*soso}", "seed",
                                           now->seed < 0 ? NULL : json_integer(now->seed),
                                           "leather", lp_json_vector(now->profile.leather), "cloth",
                                           lp_json_vector(now->profile.cloth)));
}

const lp_command lp_look_commands[] = {
    {"horse.look", "Gives the built-in horse a seed's build, coat and way of going, or new tack",
     "Horse 7 cloth=#b3331a", look,
     .parameters = {BRANCH("path"), NUMBER("seed", "", NULL, 0, UINT32_MAX, ),
                    OF_TYPE(TEXT, "leather", "", ), OF_TYPE(TEXT, "cloth", "", )}},
    {0},
};
