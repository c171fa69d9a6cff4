#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void lp_error_set(lope_error *error, lope_status status, const char *format, ...)
{
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    error->status = status;
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

void lp_error_prefix(lope_error *error, const char *format, ...)
{
    if (!error)
        return;
    const lope_error cause = *error;
    char place[sizeof cause.message / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(place, sizeof place, format, arguments);
    va_end(arguments);
    lp_error_set(error, cause.status, "%s: %s", place, cause.message);
}

void lp_warn(const lp_warner *warner, const char *code, const char *format, ...)
{
    if (!warner->warn)
        return;
    lope_error warning = {LOPE_OK, ""};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(warning.message, sizeof warning.message, format, arguments);
    va_end(arguments);
    if (warner->source)
        lp_error_prefix(&warning, "%s", warner->source);
    warner->warn(warner->user, code, warning.message);
}
