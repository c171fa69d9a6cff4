/* cmocka, with the headers that must come before it, and the sample models. */
#ifndef TESTING_H
#define TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* Under an emulator, long runs of trials take only every so many. */
#ifndef TRIAL_STRIDE
#define TRIAL_STRIDE 1
#endif

/* Skips the running test, saying why, unless the folder LOPE_SHARED_DIR is there. */
void require_shared(void);

#endif
