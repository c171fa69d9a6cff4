/* --limit, which cli_parse adds to every command that reads a model. */
#ifndef CLI_LIMIT_OPTIONS_H
#define CLI_LIMIT_OPTIONS_H

#include "cli.h"

/* A row for a table of options. `typed` points to a list of strings that starts as NULL. */
/* clang-format off */
#define CLI_LOAD_LIMIT_OPTION(typed)                                                               \
    {"limit", 0, POPT_ARG_ARGV, (typed), 0,                                                        \
     "change a limit on input, as in memory=4G: file-size, memory, expansion, nesting, nodes, "    \
     "vertices, keys, clips or pixels (repeatable)", "NAME=N"}
/* clang-format on */

/* False after printing a usage error. */
bool cli_choose_limits(const cli_call *call, const char *const *typed);
/* A def with the limits that the command line chose, which prints warnings. */
lope_load_def cli_load_def(void);

#endif
