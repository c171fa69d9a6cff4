#include "script/budget.h"

#include <stdlib.h>

#include "base/error.h"
#include "io/system/system.h"

/* Filling memory is work too, though it takes Lua only one instruction. */
static const double bytes_per_instruction = 64;

void lp_budget_start(lp_budget *budget)
{
    budget->running = true;
    budget->instructions_left = (double)budget->limits->instruction_limit;
    budget->deadline = lp_system_seconds() + budget->limits->time_limit;
    budget->scene_bytes_at_start = budget->scene_bytes;
}

void lp_budget_stop(lp_budget *budget)
{
    budget->running = false;
    budget->overrun = OVERRUN_NONE;
}

bool lp_budget_spend(lp_budget *budget, double instructions)
{
    if (!budget->running || budget->overrun)
        return !budget->overrun;
    budget->instructions_left -= instructions;
    if (budget->instructions_left < 0)
        budget->overrun = OVERRUN_INSTRUCTIONS;
    else if (lp_system_seconds() > budget->deadline)
        budget->overrun = OVERRUN_TIME;
    return !budget->overrun;
}

lope_status lp_budget_charge(lp_budget *budget, double instructions, lope_error *error)
{
    const lope_console_def *const limits = budget->limits;
    if (lp_budget_spend(budget, instructions))
        return LOPE_OK;
    if (budget->overrun == OVERRUN_INSTRUCTIONS)
        return LP_FAIL(error, LOPE_ERROR_MEMORY, "the script passed its limit of %.0f instructions",
                       (double)limits->instruction_limit);
    if (budget->overrun == OVERRUN_TIME)
        return LP_FAIL(error, LOPE_ERROR_MEMORY, "the script passed its time limit of %g seconds",
                       (double)limits->time_limit);
    return LP_FAIL(error, LOPE_ERROR_MEMORY, "the script passed its memory limit of %g MiB",
                   (double)limits->memory_limit / (1 << 20));
}

static bool has_room(lp_budget *budget, size_t size)
{
    const size_t limit = budget->limits->memory_limit, start = budget->scene_bytes_at_start;
    const size_t used =
        budget->lua_bytes + (budget->scene_bytes > start ? budget->scene_bytes - start : 0);
    if (budget->running && (used > limit || size > limit - used))
        return false;
    budget->instructions_left -= (double)size / bytes_per_instruction;
    return true;
}

/* Lua collects its garbage and asks again, so one refusal is not yet an overrun. */
void *lp_budget_lua_allocate(void *user, void *memory, size_t old_size, size_t size)
{
    lp_budget *const budget = user;
    old_size = memory ? old_size : 0;
    if (size == 0) {
        free(memory);
        budget->lua_bytes -= old_size;
        return NULL;
    }
    void *const moved =
        size <= old_size || has_room(budget, size - old_size) ? realloc(memory, size) : NULL;
    if (moved)
        budget->lua_bytes += size - old_size;
    return moved;
}

typedef union header {
    size_t size;
    max_align_t alignment;
} header;

static void *allocate(void *user, size_t size)
{
    lp_budget *const budget = user;
    if (!has_room(budget, size)) {
        budget->overrun = budget->overrun ? budget->overrun : OVERRUN_MEMORY;
        return NULL;
    }
    header *const block = size < SIZE_MAX - sizeof *block ? malloc(sizeof *block + size) : NULL;
    if (!block)
        return NULL;
    block->size = size;
    budget->scene_bytes += size;
    return block + 1;
}

static void release(void *user, void *memory)
{
    header *const block = (header *)memory - 1;
    ((lp_budget *)user)->scene_bytes -= block->size;
    free(block);
}

lope_allocator lp_budget_allocator(lp_budget *budget)
{
    return (lope_allocator){allocate, release, budget};
}
