#include "rig_options.h"

cli_exit cli_load_rigged(const cli_call *call, const char *path, const cli_rig_options *options,
                         cli_rigged *model)
{
    double unit = 0;
    *model = (cli_rigged){0};
    if (!cli_number(call, "--unit", options->unit, 1e-9, 1e9, &unit))
        return EXIT_USAGE;
    lope_asset_rig_def def;
    lope_asset_rig_def_init(&def, sizeof def);
    def.map_path = options->map;
    def.unit = (float)unit;
    lope_error error;
    if (cli_load(path, &model->asset, &error) != LOPE_OK ||
        lope_asset_create_rig(model->asset, &def, &model->rig, &error) != LOPE_OK)
        return cli_fail(&error);
    return EXIT_DONE;
}

void cli_rigged_destroy(cli_rigged *model)
{
    lope_rig_destroy(model->rig);
    lope_asset_destroy(model->asset);
}
