#include "pack/ledger.h"

#include "base/arena.h"

typedef union lp_loan {
    struct {
        union lp_loan *older, *newer;
        size_t size;
    };
    max_align_t alignment;
} lp_loan;

static void *lend(void *user, size_t size)
{
    lp_ledger *const ledger = user;
    const size_t left = ledger->limit - ledger->bytes;
    if (left < sizeof(lp_loan) || size > left - sizeof(lp_loan))
        return NULL;
    lp_loan *const loan = ledger->source.allocate(ledger->source.user, sizeof *loan + size);
    if (!loan)
        return NULL;
    *loan = (lp_loan){.older = ledger->newest, .size = sizeof *loan + size};
    if (loan->older)
        loan->older->newer = loan;
    ledger->newest = loan;
    ledger->bytes += loan->size;
    return loan + 1;
}

static void take_back(void *user, void *memory)
{
    lp_ledger *const ledger = user;
    lp_loan *const loan = (lp_loan *)memory - 1;
    if (loan->older)
        loan->older->newer = loan->newer;
    *(loan->newer ? &loan->newer->older : &ledger->newest) = loan->older;
    ledger->bytes -= loan->size;
    ledger->source.release(ledger->source.user, loan);
}

lp_ledger lp_ledger_make(const lope_allocator *source, size_t limit)
{
    return (lp_ledger){.source = lp_arena_make(source).allocator, .limit = limit};
}

lope_allocator lp_ledger_allocator(lp_ledger *ledger)
{
    return (lope_allocator){lend, take_back, ledger};
}

void lp_ledger_release(lp_ledger ledger)
{
    while (ledger.newest) {
        lp_loan *const older = ledger.newest->older;
        ledger.source.release(ledger.source.user, ledger.newest);
        ledger.newest = older;
    }
}
