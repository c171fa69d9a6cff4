/* What one input may ask for. docs/limits.md gives the defaults and the reasons.
 *
 * A reader checks a count before it allocates by it, takes scratch memory from
 * lp_arena_like(&asset->arena), and claims what a library is about to take from malloc. The
 * decoder checks nodes, vertices, keys and clips once more, for every format. */
#ifndef LP_LIMITS_H
#define LP_LIMITS_H

#include <lope/asset.h>

#include "base/arena.h"

typedef enum lp_limit {
    LIMIT_FILE_SIZE,
    LIMIT_MEMORY,
    LIMIT_EXPANSION,
    LIMIT_NESTING,
    LIMIT_NODES,
    LIMIT_VERTICES,
    LIMIT_KEYS,
    LIMIT_CLIPS,
    LIMIT_PIXELS,
    LIMIT_COUNT
} lp_limit;

enum {
    LP_DEEPEST_NESTING = 2000 /* The limit can go no higher, so a reader may recurse to it. */
};

typedef struct lp_limits {
    uint64_t most[LIMIT_COUNT];
} lp_limits;

/* As `--limit` spells it. */
const char *lp_limit_name(lp_limit limit);
lp_limits lp_limits_default(void);
lp_limits lp_limits_of(const lope_load_def *def);
void lp_limits_store(const lp_limits *limits, lope_load_def *def);

/* Fails with LOPE_ERROR_MEMORY, naming the limit and how to raise it. The caller adds the place. */
lope_status lp_limit_check(const lp_limits *limits, lp_limit limit, uint64_t amount,
                           lope_error *error);

/* From start to stop, the asset's arena and those made like it share one meter. It allows the
 * lesser of the memory limit and what the expansion limit makes of the input so far. */
void lp_meter_start(lope_asset *asset);
/* Gives `status` back, and if the meter was the cause, says so in the error. */
lope_status lp_meter_stop(lope_asset *asset, lope_status status, lope_error *error);
/* Checks the size of a file that is about to be read, and counts it as input. */
lope_status lp_meter_input(lope_asset *asset, uint64_t size, lope_error *error);
/* Counts memory that no arena holds, such as a library's; and gives it back. */
lope_status lp_meter_claim(lope_asset *asset, uint64_t bytes, lope_error *error);
void lp_meter_refund(lope_asset *asset, uint64_t bytes);

#endif
