/* An allocator with a limit, which remembers what is out. Unlike an arena's, it gives memory back
 * at once, so the scratch space of whatever is built with it does not pile up. */
#ifndef LP_PACK_LEDGER_H
#define LP_PACK_LEDGER_H

#include <lope/base.h>

typedef struct lp_ledger {
    lope_allocator source;
    union lp_loan *newest;
    size_t bytes, limit;
} lp_ledger;

lp_ledger lp_ledger_make(const lope_allocator *source, size_t limit);
/* What is made with this needs no destroying. The ledger must not move while it is in use. */
lope_allocator lp_ledger_allocator(lp_ledger *ledger);
/* Takes the ledger by value, since it may live inside one of its own loans. */
void lp_ledger_release(lp_ledger ledger);

#endif
