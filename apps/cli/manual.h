/* The man page and the shells' completion, printed from the commands' own tables of options. */
#ifndef CLI_MANUAL_H
#define CLI_MANUAL_H

#include "cli.h"

typedef struct cli_commands {
    const cli_command *const *items;
    int32_t count;
} cli_commands;

/* `introduction` says what FILE may be. */
cli_exit cli_print_man_page(cli_commands commands, const char *introduction);
/* `shell` may be NULL or mistyped. */
cli_exit cli_print_completion(cli_commands commands, const char *shell);

#endif
