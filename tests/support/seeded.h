/* Property tests: one trial, run on many seeds. A failure names its seed. LOPE_SEEDS=FIRST-LAST, or
 * just one number, runs those in place of the usual few. */
#ifndef SEEDED_H
#define SEEDED_H

#include "support/made_up.h"

typedef struct seeded {
    void (*trial)(dice *d);
    int32_t count;
} seeded;

void seeded_run(void **state);
int seeded_report(void **state);

#define seeded_test(trial, count)                                                                  \
    {                                                                                              \
        .name = #trial, .test_func = seeded_run, .teardown_func = seeded_report,                   \
        .initial_state = (seeded[])                                                                \
        {                                                                                          \
            {                                                                                      \
                trial, count                                                                       \
            }                                                                                      \
        }                                                                                          \
    }

/* Fails the test unless `value` is at most `limit`, but only once every seed has run. */
bool within(const char *what, double value, double limit);

#endif
