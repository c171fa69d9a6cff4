/* --mirror and --prefab, which cli_parse adds to every command that needs a FILE. */
#ifndef CLI_UNITY_OPTIONS_H
#define CLI_UNITY_OPTIONS_H

#include "cli.h"

typedef struct cli_unity_options {
    const char *mirror, *prefab;
} cli_unity_options;

/* Rows for a table of options. */
/* clang-format off */
#define CLI_UNITY_OPTIONS(options)                                                                 \
    {"mirror", 0, POPT_ARG_STRING, &(options)->mirror, 0,                                          \
     "the axis to flip between Unity and glTF (default z)", "z|x"},                                \
    {"prefab", 0, POPT_ARG_STRING, &(options)->prefab, 0,                                          \
     "the one Unity prefab to take, by name or path", "NAME"}
/* clang-format on */

/* False after printing a usage error. `file` is the one that --prefab picks from. */
bool cli_choose_unity(const cli_call *call, const cli_unity_options *typed, const char *file);
/* What the command line chose, or else the mirror that FILE came by, once it is loaded. */
lope_mirror cli_mirror(void);
/* Loads with those choices. */
lope_status cli_load_chosen(const char *path, lope_load_def def, lope_asset **asset,
                            lope_error *error);

/* The part of `lope info` that lists Unity input. `contents` may be NULL. */
void cli_print_contents(const json_t *contents);

#endif
