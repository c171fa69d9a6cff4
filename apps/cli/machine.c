/* lope machine: state machines into a model, and out of it. */
#include <string.h>

#include <lope/asset_rig.h>
#include <lope/machine.h>

#include "anim/paths.h"
#include "base/spelling.h"
#include "cli.h"
#include "io/files.h"
#include "io/folders.h"
#include "io/gltf/gltf.h"
#include "io/json_parts.h"
#include "io/machine/machine.h"

typedef struct request {
    const char **add, **remove;
    const char *node, *extract, *output;
} request;

static lope_status refuse(const lope_asset *asset, const char *what, const char *text,
                          const char *nearest, lope_error *error)
{
    return LP_BAD_DATA(error, "%s: there is no %s '%.200s'%s%.200s%s", asset->warner.source, what,
                       text, nearest ? "; did you mean '" : "", nearest ? nearest : "",
                       nearest ? "'?" : "");
}

static lope_status find_node(lope_asset *asset, const char *path, int32_t *node, lope_error *error)
{
    const lope_skeleton *const skeleton = asset->skeleton;
    const lp_path_index index = lp_path_index_make(skeleton, &asset->arena);
    if (asset->arena.failed)
        return LP_NO_MEMORY(error);
    const lp_path_match match = lp_path_find(&index, path);
    *node = match.joint;
    if (match.rival != LOPE_NONE)
        return LP_BAD_DATA(error, "%s: '%.200s' could be node %d or %d; give its whole path",
                           asset->warner.source, path, match.joint, match.rival);
    if (match.joint != LOPE_NONE)
        return LOPE_OK;
    const char *const *const names = (const char *const *)skeleton->names;
    return refuse(asset, "node", path,
                  lp_nearest(lp_path_name(path), names, names ? skeleton->joint_count : 0), error);
}

/* By name, then by number. */
static lope_status find_machine(lope_asset *asset, const char *text, int32_t *index,
                                lope_error *error)
{
    const int32_t count = lope_asset_machine_count(asset);
    const char **const names = LP_NEW(&asset->arena, const char *, count);
    if (!names)
        return LP_NO_MEMORY(error);
    for (*index = 0; *index < count; ++*index) {
        names[*index] = lope_asset_machine_name(asset, *index);
        if (lp_same_name(names[*index], text))
            return LOPE_OK;
    }
    for (*index = 0; *index < count; ++*index) {
        char number[16];
        snprintf(number, sizeof number, "%d", *index);
        if (strcmp(number, text) == 0)
            return LOPE_OK;
    }
    return refuse(asset, "machine", text, lp_nearest(text, names, count), error);
}

/* Whether it can be played: gait states need a rig, and moves of the names that they give. */
static lope_status try_machine(const lope_asset *asset, int32_t index, lope_error *error)
{
    lope_graph *graph;
    LP_TRY(lope_asset_create_graph(asset, index, &graph, error));
    lope_rig *rig = NULL;
    lope_machine *machine = NULL;
    lope_status status =
        lope_graph_needs_rig(graph) ? lope_asset_create_rig(asset, NULL, &rig, error) : LOPE_OK;
    lope_machine_def def;
    lope_machine_def_init(&def, sizeof def);
    def.graph = graph;
    def.rig = rig;
    if (status == LOPE_OK)
        status = lope_machine_create(&def, &machine, error);
    if (status != LOPE_OK)
        lp_error_prefix(error, "machine \"%.80s\"", lope_asset_machine_name(asset, index));
    lope_machine_destroy(machine);
    lope_rig_destroy(rig);
    lope_graph_destroy(graph);
    return status;
}

/* A machine that was extracted and edited goes back to where it came from. */
static int32_t node_of_namesake(const lope_asset *asset, const char *path)
{
    json_t *json;
    /* A pipe can be read only once. A fault is reported when the machine is loaded. */
    if (!lp_file_is_plain(path, &(lp_file_facts){0}) || lp_json_read(path, &json, NULL) != LOPE_OK)
        return LOPE_NONE;
    const char *const name = text_member(json, "name");
    int32_t node = LOPE_NONE, namesakes = 0;
    for (int32_t i = 0; name && i < lope_asset_machine_count(asset); i++)
        if (lp_same_name(lope_asset_machine_name(asset, i), name)) {
            node = lope_asset_machine_node(asset, i);
            namesakes++;
        }
    json_decref(json);
    return namesakes == 1 ? node : LOPE_NONE;
}

static lope_status edit(lope_asset *asset, const request *asked, lope_error *error)
{
    int32_t node = LOPE_NONE, index;
    if (asked->node)
        LP_TRY(find_node(asset, asked->node, &node, error));
    for (const char *const *name = asked->remove; name && *name; name++) {
        LP_TRY(find_machine(asset, *name, &index, error));
        lp_machine_remove(asset, index);
    }
    for (const char *const *path = asked->add; path && *path; path++)
        LP_TRY(lope_asset_load_machine(asset, *path,
                                       asked->node ? node : node_of_namesake(asset, *path), error));
    /* Only a warning, since a game may bring a rig map and moves of its own. */
    for (int32_t i = 0; i < lope_asset_machine_count(asset); i++)
        if (try_machine(asset, i, error) != LOPE_OK)
            cli_warn(NULL, "machine-unplayable", error->message);
    return lope_asset_save(asset, asked->output, error);
}

static lope_status extract(lope_asset *asset, const request *asked, lope_error *error)
{
    int32_t index;
    LP_TRY(find_machine(asset, asked->extract, &index, error));
    return lope_asset_save_machine(asset, index, asked->output, error);
}

static cli_exit run(cli_call *call)
{
    const char *file = NULL;
    request asked = {0};
    const struct poptOption options[] = {
        {"add", 0, POPT_ARG_ARGV, (void *)&asked.add, 0,
         "add a machine, in place of any of its name (repeatable)", "MACHINE.json"},
        {"node", 0, POPT_ARG_STRING, (void *)&asked.node, 0,
         "the node that added machines belong to; default: that of the one of its name, or else "
         "the whole model",
         "PATH"},
        {"remove", 0, POPT_ARG_ARGV, (void *)&asked.remove, 0, "take a machine out (repeatable)",
         "NAME"},
        {"extract", 0, POPT_ARG_STRING, (void *)&asked.extract, 0,
         "write one machine to OUT as JSON", "NAME"},
        {"output", 'o', POPT_ARG_STRING, (void *)&asked.output, 0, "the file to write", "OUT"},
        POPT_TABLEEND};
    cli_exit status;
    if (!cli_parse(call, options, &file, 1, 1, &status))
        return status;
    if (!asked.extract == !(asked.add || asked.remove))
        return cli_usage_error(call, "give --add or --remove, or else --extract");
    if (asked.node && !asked.add)
        return cli_usage_error(call, "--node does nothing without --add");
    if (!asked.output)
        return cli_usage_error(call, "name the file to write with -o");
    if (asked.extract ? !lp_path_has_extension(asked.output, ".json")
                      : !lp_gltf_can_write(asked.output))
        return cli_usage_error(call, "%s: cannot write this format; end the name in %s",
                               asked.output, asked.extract ? ".json" : ".glb or .gltf");

    lope_asset *asset;
    lope_error error;
    if (cli_load(file, &asset, &error) != LOPE_OK)
        return cli_fail(&error);
    const lope_status done =
        asked.extract ? extract(asset, &asked, &error) : edit(asset, &asked, &error);
    lope_asset_destroy(asset);
    return done == LOPE_OK ? EXIT_DONE : cli_fail(&error);
}

const cli_command cli_machine_command = {
    .name = "machine",
    .usage = "FILE [--add MACHINE.json [--node PATH]] [--remove NAME] [--extract NAME] -o OUT",
    .summary = "Put a state machine in a model, or take one out",
    .examples = "lope machine knight.glb --add knight.json -o knight.glb\n"
                "lope machine knight.glb --extract Knight -o knight.json",
    .run = run,
};
