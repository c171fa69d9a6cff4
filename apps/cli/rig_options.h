/* --rig and --unit, for every command that needs a model's rig. */
#ifndef CLI_RIG_OPTIONS_H
#define CLI_RIG_OPTIONS_H

#include <lope/asset_rig.h>

#include "cli.h"

typedef struct cli_rig_options {
    const char *map, *unit;
} cli_rig_options;

/* Rows for a table of options. */
/* clang-format off */
#define CLI_RIG_OPTIONS(options)                                                                   \
    {"rig", 0, POPT_ARG_STRING, &(options)->map, 0,                                                \
     "a rig map, which overrides the roles found", "MAP.json"},                                    \
    {"unit", 0, POPT_ARG_STRING, &(options)->unit, 0,                                              \
     "the length of one file unit: 0.01 for centimetres", "METRES"}
/* clang-format on */

typedef struct cli_rigged {
    lope_asset *asset;
    lope_rig *rig;
} cli_rigged;

/* Prints any error. Destroy the model whatever it returns. */
cli_exit cli_load_rigged(const cli_call *call, const char *path, const cli_rig_options *options,
                         cli_rigged *model);
void cli_rigged_destroy(cli_rigged *model);

#endif
