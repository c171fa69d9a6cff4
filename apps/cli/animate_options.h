/* The command line of `lope animate`, read and checked. */
#ifndef ANIMATE_OPTIONS_H
#define ANIMATE_OPTIONS_H

#include "cli.h"
#include "io/bake/bake.h"

/* The def points into the arena that it was read with. */
typedef struct animate_options {
    const char *input, *output, *tuning, *moves, *rider;
    const char *sidecar; /* Or NULL. */
    lp_bake_def def;
} animate_options;

/* False means return `*status` now. */
bool animate_read_options(cli_call *call, lp_arena *arena, animate_options *options,
                          cli_exit *status);

#endif
