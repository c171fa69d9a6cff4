#include "support/seeded.h"

#include <stdlib.h>

static long running_seed = -1;
static int32_t faults;

void seeded_run(void **state)
{
    const seeded *const test = *state;
    const char *const chosen = getenv("LOPE_SEEDS");
    long first = 0, last = test->count - 1;
    if (chosen) {
        char *end;
        first = strtol(chosen, &end, 10);
        last = *end == '-' ? strtol(end + 1, NULL, 10) : first;
    }
    faults = 0;
    for (running_seed = first; running_seed <= last; running_seed += TRIAL_STRIDE) {
        /* Neighbouring states would begin with nearly the same rolls. */
        dice d = {(uint64_t)(running_seed + 1) * 0x9e3779b97f4a7c15U};
        test->trial(&d);
    }
    running_seed = -1;
    assert_int_equal(faults, 0);
}

int seeded_report(void **state)
{
    (void)state;
    if (running_seed >= 0)
        print_error("that was with LOPE_SEEDS=%ld\n", running_seed);
    return 0;
}

bool within(const char *what, double value, double limit)
{
    if (value <= limit)
        return true;
    print_error("LOPE_SEEDS=%ld: %s is %.3g, over %.3g\n", running_seed, what, value, limit);
    faults++;
    return false;
}
