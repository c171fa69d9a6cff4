/* What a script may spend: instructions, time and memory. Outside a script nothing is refused. */
#ifndef LP_BUDGET_H
#define LP_BUDGET_H

#include <lope/console.h>

typedef enum lp_overrun {
    OVERRUN_NONE,
    OVERRUN_INSTRUCTIONS,
    OVERRUN_TIME,
    OVERRUN_MEMORY,
} lp_overrun;

typedef struct lp_budget {
    const lope_console_def *limits;
    bool running;
    int32_t nesting;    /* Scripts that the first has led to, and that have not ended. */
    lp_overrun overrun; /* Sticks until the script ends, so that it cannot be caught. */
    double instructions_left, deadline;
    size_t lua_bytes, scene_bytes, scene_bytes_at_start;
} lp_budget;

void lp_budget_start(lp_budget *budget);
void lp_budget_stop(lp_budget *budget);
/* False once a limit has been passed. */
bool lp_budget_spend(lp_budget *budget, double instructions);
/* The same, as an error that names the limit. */
lope_status lp_budget_charge(lp_budget *budget, double instructions, lope_error *error);
/* For the console's own scenes. */
lope_allocator lp_budget_allocator(lp_budget *budget);
/* A lua_Alloc, whose user data is the budget. */
void *lp_budget_lua_allocate(void *user, void *memory, size_t old_size, size_t size);

#endif
