/* lope convert: a model in, the same model out in another container, with more clips if asked. */
#include "cli.h"
#include "clip_files.h"
#include "io/files.h"
#include "io/normalise.h"
#include "io/rigging.h"
#include "rig_options.h"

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

static cli_exit run(cli_call *call)
{
    const char *files[MOST_FILES + 1] = {NULL};
    const char *output = NULL;
    int normalize = 0, json = 0;
    cli_rig_options rigging = {0};
    const struct poptOption options[] = {
        {"output", 'o', POPT_ARG_STRING, &output, 0, "the file to write: .glb or .gltf", "OUT"},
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
    if (!lp_path_has_extension(output, ".glb") && !lp_path_has_extension(output, ".gltf"))
        return cli_usage_error(call, "%s: cannot write this format; end the name in .glb or .gltf",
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
        lope_asset_save(asset, output, &error) == LOPE_OK;
    lope_asset_destroy(asset);
    status = saved ? cli_print_clip_reports(reports, json) : cli_fail(&error);
    json_decref(reports);
    return status;
}

const cli_command cli_convert_command = {
    .name = "convert",
    .usage = "FILE [CLIPS...] [--normalize [--unit METRES] [--rig MAP.json]] -o OUT",
    .summary = "Write a model as .glb or .gltf, uncompressed",
    .examples = "lope convert knight.gltf -o knight.glb\n"
                "lope convert knight.glb walk.glb run.glb -o knight-moving.glb\n"
                "lope convert knight.glb --normalize --unit 0.01 -o knight-metres.glb\n"
                "lope convert builtin:human -o human.gltf",
    .run = run,
};
