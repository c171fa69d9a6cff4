/* --seed, --leather and --cloth, which cli_parse adds to every command that needs a FILE. */
#ifndef CLI_PROFILE_OPTIONS_H
#define CLI_PROFILE_OPTIONS_H

#include <lope/horse_profile.h>

#include "cli.h"

typedef struct cli_profile_options {
    const char *seed, *leather, *cloth;
} cli_profile_options;

/* Rows for a table of options. */
/* clang-format off */
#define CLI_PROFILE_OPTIONS(options)                                                               \
    {"seed", 0, POPT_ARG_STRING, &(options)->seed, 0,                                              \
     "picks builtin:horse's build, coat and way of going", "N"},                                   \
    {"leather", 0, POPT_ARG_STRING, &(options)->leather, 0,                                        \
     "its saddle and bridle: #rrggbb, or r,g,b from 0 to 1", "COLOUR"},                            \
    {"cloth", 0, POPT_ARG_STRING, &(options)->cloth, 0, "its blanket", "COLOUR"}
/* clang-format on */

/* Prints a usage error, or warns of an option that does nothing to this file. */
cli_exit cli_choose_profile(const cli_call *call, const cli_profile_options *typed,
                            const char *command, const char *file);
/* What the command line chose, or else the usual horse. Valid once cli_parse has succeeded. */
const lope_horse_profile *cli_horse_profile(void);
bool cli_profile_is_seeded(void);
/* For a command that finds out late that it has no use for a seed. */
void cli_warn_of_seed(const char *file);

#endif
