/* --bvh-unit and --bvh-up, which cli_parse adds to every command that needs a FILE. */
#ifndef CLI_BVH_OPTIONS_H
#define CLI_BVH_OPTIONS_H

#include "cli.h"

typedef struct cli_bvh_options {
    const char *unit, *up;
} cli_bvh_options;

/* Rows for a table of options. */
/* clang-format off */
#define CLI_BVH_OPTIONS(options)                                                                   \
    {"bvh-unit", 0, POPT_ARG_STRING, &(options)->unit, 0,                                          \
     "the length of a BVH file's unit (default: guessed)", "METRES"},                              \
    {"bvh-up", 0, POPT_ARG_STRING, &(options)->up, 0,                                              \
     "the axis that is up in a BVH file: y, z, x, -y, -z or -x (default: guessed)", "AXIS"}
/* clang-format on */

/* False after printing a usage error. Where `file` is BVH, this takes over the --unit among the
 * command's `options`, since the model is in metres once it is loaded. */
bool cli_choose_bvh(const cli_call *call, const cli_bvh_options *typed, const char *file,
                    const struct poptOption *options);
/* Puts those choices in a def. */
void cli_apply_bvh(lope_load_def *def);

#endif
