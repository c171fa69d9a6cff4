/* Errors and warnings. */
#ifndef LP_ERROR_H
#define LP_ERROR_H

#include <lope/base.h>

#define LP_PRINTF(text, first) __attribute__((format(printf, text, first)))

/* Returns a failure to the caller's caller. */
#define LP_TRY(call)                                                                               \
    do {                                                                                           \
        const lope_status tried = (call);                                                          \
        if (tried != LOPE_OK)                                                                      \
            return tried;                                                                          \
    } while (0)

void lp_error_set(lope_error *error, lope_status status, const char *format, ...) LP_PRINTF(3, 4);
/* Puts "<text>: " before the message, to say where it happened. */
void lp_error_prefix(lope_error *error, const char *format, ...) LP_PRINTF(2, 3);

/* Macros, so that static analysis sees which status comes back. */
#define LP_FAIL(error, status, ...)                                                                \
    (lp_error_set((error), (status), __VA_ARGS__), (lope_status)(status))
#define LP_BAD_ARGUMENT(error, ...) LP_FAIL(error, LOPE_ERROR_ARGUMENT, __VA_ARGS__)
#define LP_BAD_DATA(error, ...) LP_FAIL(error, LOPE_ERROR_DATA, __VA_ARGS__)
#define LP_NO_MEMORY(error)                                                                        \
    LP_FAIL(error, LOPE_ERROR_MEMORY, "out of memory, or over the memory limit")

typedef struct lp_warner {
    lope_warn_fn *warn;
    void *user;
    const char *source; /* Begins each message, unless NULL. */
} lp_warner;

void lp_warn(const lp_warner *warner, const char *code, const char *format, ...) LP_PRINTF(3, 4);

#endif
