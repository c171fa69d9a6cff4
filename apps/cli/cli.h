/* What the commands share. Each command is one file, which defines a `cli_NAME_command`. */
#ifndef CLI_H
#define CLI_H

#include <popt.h>
#include <stdio.h>

#include "io/asset.h"

typedef enum cli_exit {
    EXIT_DONE = 0,
    EXIT_FAILED = 1,
    EXIT_USAGE = 2
} cli_exit;

typedef struct cli_call cli_call;

typedef struct cli_command {
    const char *name;
    const char *usage;    /* What follows the name: "FILE [options] -o OUT". */
    const char *summary;  /* One line. */
    const char *examples; /* A command on each line. */
    cli_exit (*run)(cli_call *call);
    bool opens_more; /* It may load builtin:horse, whatever its FILE is. */
} cli_command;

/* Runs a command on the arguments that follow its name. */
cli_exit cli_run(const cli_command *command, int32_t count, const char *const *arguments);

typedef void cli_option_fn(const cli_command *command, const struct poptOption *option);
/* Gives each option that the command's help lists. */
cli_exit cli_each_option(const cli_command *command, cli_option_fn *take);

/* Reads the options into their variables, and from `least` to `most` other arguments into `files`.
 * False means return `*status` now: it printed the help, or what was mistyped and the nearest
 * match. Strings that it stores, POPT_ARG_ARGV lists too, live until the command returns.
 * A command that needs a FILE also gets the options of profile_options.h. */
bool cli_parse(cli_call *call, const struct poptOption *options, const char **files, int32_t least,
               int32_t most, cli_exit *status);

/* Each prints "lope: ..." to stderr and gives the status to return. */
cli_exit cli_usage_error(const cli_call *call, const char *format, ...) LP_PRINTF(2, 3);
cli_exit cli_fail(const lope_error *error);
/* A lope_warn_fn. */
void cli_warn(void *user, const char *code, const char *message);

/* Each returns false after printing a usage error. NULL text leaves the value as it is. */
bool cli_number(const cli_call *call, const char *option, const char *text, double low, double high,
                double *value);
bool cli_choice(const cli_call *call, const char *option, const char *text,
                const char *const *choices, int32_t count, int32_t *index);

/* Loads with warnings printed. */
lope_status cli_load(const char *path, lope_asset **asset, lope_error *error);
/* By name, then by number; the error suggests the nearest name. */
lope_status cli_find_clip(const lope_asset *asset, const char *text, int32_t *index,
                          lope_error *error);

/* Prints the value and a newline, and takes the reference. Fails if it is NULL or stdout is full.
 */
cli_exit cli_print_json(json_t *value);
/* Prints a name from a file without its control characters, which a terminal would obey. */
void cli_print_text(FILE *stream, const char *text);
/* The same to stdout, keeping tabs, and with a newline. */
void cli_print_line(const char *text);
/* Fails if anything printed to stdout was lost. */
cli_exit cli_flush(void);

/* Shown on a terminal only, once the work has taken a moment; cleared when done == total. */
void cli_progress(const char *what, int64_t done, int64_t total);

#endif
