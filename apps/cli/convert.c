/* lope convert: a model in, the same model out in another container. */
#include "cli.h"
#include "io/files.h"

#define MOST_FILES 1024

static cli_exit run(cli_call *call)
{
    const char *files[MOST_FILES] = {NULL};
    const char *output = NULL;
    const struct poptOption options[] = {
        {"output", 'o', POPT_ARG_STRING, &output, 0, "the file to write: .glb or .gltf", "OUT"},
        POPT_TABLEEND};
    cli_exit status;
    if (!cli_parse(call, options, files, 1, MOST_FILES, &status))
        return status;
    if (!output)
        return cli_usage_error(call, "name the file to write with -o");
    if (files[1])
        return cli_usage_error(call, "%s: adding clips from other files is not supported",
                               files[1]);
    if (!lp_path_has_extension(output, ".glb") && !lp_path_has_extension(output, ".gltf"))
        return cli_usage_error(call, "%s: cannot write this format; end the name in .glb or .gltf",
                               output);

    lope_asset *asset;
    lope_error error;
    if (cli_load(files[0], &asset, &error) != LOPE_OK)
        return cli_fail(&error);
    const lope_status saved = lope_asset_save(asset, output, &error);
    lope_asset_destroy(asset);
    return saved == LOPE_OK ? EXIT_DONE : cli_fail(&error);
}

const cli_command cli_convert_command = {
    .name = "convert",
    .usage = "FILE -o OUT",
    .summary = "Write a model as .glb or .gltf, uncompressed",
    .examples = "lope convert knight.gltf -o knight.glb\n"
                "lope convert builtin:human -o human.gltf",
    .run = run,
};
