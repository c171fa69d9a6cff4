/* lope convert: a model in, the same model out in another container, with more clips if asked. */
#include "cli.h"
#include "clip_files.h"
#include "io/files.h"
#include "io/normalise.h"
#include "io/rigging.h"
#include "io/unity/anim/stand_ins.h"
#include "io/unity/anim/write.h"
#include "rig_options.h"
#include "unity_options.h"

#define MOST_FILES 1024

/* A model in which no rig is found still gets its unit and bone scale. */
static lope_status normalise(lope_asset *asset, const char *map, float unit, lope_error *error)
{
    lope_asset_rig_def def;
    lope_asset_rig_def_init(&def, sizeof def);
    def.map_path = map;
    def.unit = unit;
    lope_rig *rig;
    lope_vec3 forward = {0, 0, 1};
    const lope_status status = lope_asset_create_rig(asset, &def, &rig, error);
    if (status == LOPE_OK) {
        forward = lope_rig_forward(rig);
        unit = rig->unit;
        lope_rig_destroy(rig);
    } else if (map || status == LOPE_ERROR_MEMORY) {
        return status;
    } else {
        lp_warn(&asset->warner, "facing-kept",
                "no rig was found, so it keeps its facing; `lope rig` tells why");
    }
    const lope_status done = lp_asset_normalise(asset, unit > 0 ? unit : 1, forward, error);
    if (done != LOPE_OK)
        lp_error_prefix(error, "%s", asset->warner.source);
    return done;
}

/* A .anim file holds one clip. */
static lope_status save_clip(const lope_asset *asset, const char *name, const char *path,
                             lope_error *error)
{
    int32_t clip = 0;
    if (name)
        LP_TRY(cli_find_clip(asset, name, &clip, error));
    else if (asset->clip_count > 1)
        lp_warn(&asset->warner, "clips-dropped",
                "only the first of its %d clips is written; pick another with --clip, or write "
                "them all with --to unity",
                asset->clip_count);
    return lp_unity_save_clip(asset, clip, path, cli_mirror(), error);
}

static lope_status save(const lope_asset *asset, const char *path, bool to_unity, const char *clip,
                        lope_error *error)
{
    if (lp_unity_is_barren(asset))
        return LP_FAIL(error, LOPE_ERROR_UNSUPPORTED,
                       "%s: it holds no model, and no clip or controller that can be converted",
                       asset->warner.source);
    if (to_unity)
        return lope_asset_save_unity(asset, path, cli_mirror(), error);
    return lp_path_has_extension(path, ".anim") ? save_clip(asset, clip, path, error)
                                                : lope_asset_save(asset, path, error);
}

static cli_exit run(cli_call *call)
{
    const char *files[MOST_FILES + 1] = {NULL};
    static const char *const targets[] = {"unity"};
    const char *output = NULL, *to = NULL, *clip = NULL;
    int normalize = 0, json = 0;
    cli_rig_options rigging = {0};
    const struct poptOption options[] = {
        {"output", 'o', POPT_ARG_STRING, &output, 0, "the file to write: .glb, .gltf or .anim",
         "OUT"},
        {"to", 0, POPT_ARG_STRING, &to, 0, "write OUT as a folder of Unity assets", "unity"},
        {"clip", 0, POPT_ARG_STRING, &clip, 0, "the clip for a .anim file (default: the first)",
         "CLIP"},
        {"normalize", 0, POPT_ARG_NONE, &normalize, 0,
         "bring it to metres, facing +Z, with unit bone scale", NULL},
        {"json", 0, POPT_ARG_NONE, &json, 0, "report how CLIPS matched as JSON", NULL},
        CLI_RIG_OPTIONS(&rigging),
        POPT_TABLEEND};
    cli_exit status;
    if (!cli_parse(call, options, files, 1, MOST_FILES, &status))
        return status;
    if (!output)
        return cli_usage_error(call, "name the file to write with -o");
    if (!cli_choice(call, "--to", to, targets, 1, &(int32_t){0}))
        return EXIT_USAGE;
    const bool to_clip = !to && lp_path_has_extension(output, ".anim");
    if (clip && !to_clip)
        return cli_usage_error(call, "--clip does nothing unless the output is a .anim file");
    if (!to && !to_clip && !lp_path_has_extension(output, ".glb") &&
        !lp_path_has_extension(output, ".gltf"))
        return cli_usage_error(call,
                               "%s: cannot write this format; end the name in .glb or .gltf, or "
                               "for Unity in .anim, or give --to unity",
                               output);
    if (!normalize && (rigging.map || rigging.unit))
        return cli_usage_error(call, "%s does nothing without --normalize",
                               rigging.map ? "--rig" : "--unit");
    double unit = 0;
    if (!cli_number(call, "--unit", rigging.unit, 1e-9, 1e9, &unit))
        return EXIT_USAGE;

    lope_asset *asset;
    lope_error error;
    if (cli_load(files[0], &asset, &error) != LOPE_OK)
        return cli_fail(&error);
    json_t *const reports = json_array();
    const bool saved =
        cli_add_clip_files(asset, files + 1, reports, &error) == LOPE_OK &&
        (!normalize || normalise(asset, rigging.map, (float)unit, &error) == LOPE_OK) &&
        save(asset, output, to, clip, &error) == LOPE_OK;
    lope_asset_destroy(asset);
    status = saved ? cli_print_clip_reports(reports, json) : cli_fail(&error);
    json_decref(reports);
    return status;
}

const cli_command cli_convert_command = {
    .name = "convert",
    .usage = "FILE [CLIPS...] [--normalize [--unit METRES] [--rig MAP.json]] [--to unity] -o OUT",
    .summary = "Write a model as .glb or .gltf, or for Unity",
    .examples = "lope convert knight.gltf -o knight.glb\n"
                "lope convert knight.glb walk.glb run.glb -o knight-moving.glb\n"
                "lope convert knight.glb --normalize --unit 0.01 -o knight-metres.glb\n"
                "lope convert enemy.bundle --mirror x -o enemy.glb\n"
                "lope convert knight.glb --to unity -o Assets/Knight\n"
                "lope convert builtin:human -o human.gltf",
    .run = run,
};
