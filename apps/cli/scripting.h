/* What `lope console` and `lope run` share: the limits on Lua, and a console that prints. */
#ifndef CLI_SCRIPTING_H
#define CLI_SCRIPTING_H

#include <lope/console.h>

#include "cli.h"

/* As typed; NULL where left out. */
typedef struct cli_limits {
    const char *read_folder, *write_folder, *memory, *instructions, *seconds;
} cli_limits;

/* clang-format off */
#define CLI_LIMIT_OPTIONS(limits, read_default)                                                    \
    {"allow-write", 0, POPT_ARG_STRING, &(limits).write_folder, 0,                                 \
     "where Lua may save and bake (default: nowhere)", "FOLDER"},                                  \
    {"allow-read", 0, POPT_ARG_STRING, &(limits).read_folder, 0,                                   \
     "where Lua may open files (default: " read_default ")", "FOLDER"},                            \
    {"max-memory", 0, POPT_ARG_STRING, &(limits).memory, 0,                                        \
     "what a script may take (default: 256)", "MIB"},                                              \
    {"max-instructions", 0, POPT_ARG_STRING, &(limits).instructions, 0,                            \
     "what a script may run (default: 2e8)", "N"},                                                 \
    {"max-seconds", 0, POPT_ARG_STRING, &(limits).seconds, 0,                                      \
     "how long a script may take (default: 60)", "S"}
/* clang-format on */

/* `file` may be NULL, for an empty scene. */
cli_exit cli_open_console(const cli_call *call, const cli_limits *limits, const char *file,
                          lope_console **console);

/* Reads lines at a terminal, with history and completion, until `take` gives false. */
cli_exit cli_edit_lines(lope_console *console, bool (*take)(void *user, const char *line),
                        void *user);

#endif
