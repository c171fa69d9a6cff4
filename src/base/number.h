/* Numbers in text, with a decimal point whatever locale the host has set. */
#ifndef LP_NUMBER_H
#define LP_NUMBER_H

#include <stdarg.h>

#include "base/error.h"

/* Reads a decimal such as -1.5e3 from the start of `size` bytes, and gives how many it took: 0 if
 * there is none. One that is too large is infinite. */
size_t lp_number_scan(const char *text, size_t size, double *value);
/* Whether the text is one finite number, with perhaps spaces around it. */
bool lp_number_parse(const char *text, double *value);
/* Whether the text is just `count` finite numbers, with commas and perhaps spaces between them. */
bool lp_number_parse_list(const char *text, double *values, int32_t count);
/* To so many significant decimal digits. */
double lp_number_round(double value, int32_t digits);
/* What to add to a complaint about this text: advice if it has a decimal comma, or else "". */
const char *lp_number_advice(const char *text);

/* As snprintf and vsnprintf. Use them for every format that has %f, %g or %e. */
int lp_snprintf(char *text, size_t size, const char *format, ...) LP_PRINTF(3, 4);
int lp_vsnprintf(char *text, size_t size, const char *format, va_list arguments) LP_PRINTF(3, 0);

#endif
