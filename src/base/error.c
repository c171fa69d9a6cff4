#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/number.h"

const char *lope_status_name(lope_status status)
{
    switch (status) {
    case LOPE_OK:
        return "LOPE_OK";
    case LOPE_ERROR_ARGUMENT:
        return "LOPE_ERROR_ARGUMENT";
    case LOPE_ERROR_MEMORY:
        return "LOPE_ERROR_MEMORY";
    case LOPE_ERROR_FILE:
        return "LOPE_ERROR_FILE";
    case LOPE_ERROR_DATA:
        return "LOPE_ERROR_DATA";
    case LOPE_ERROR_UNSUPPORTED:
        return "LOPE_ERROR_UNSUPPORTED";
    case LOPE_ERROR_BUSY:
        return "LOPE_ERROR_BUSY";
    }
    return "unknown status";
}

static bool continues_character(char byte)
{
    return ((unsigned char)byte & 0xc0U) == 0x80U;
}

/* Text that does not fit loses its last character whole, so that it stays valid UTF-8. */
LP_PRINTF(3, 0)
static void print_cut(char *text, size_t size, const char *format, va_list arguments)
{
    if (lp_vsnprintf(text, size, format, arguments) < (int)size)
        return;
    size_t end = size - 2;
    while (end > 0 && continues_character(text[end]))
        end--;
    text[end] = '\0';
}

void lp_error_set(lope_error *error, lope_status status, const char *format, ...)
{
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    error->status = status;
    print_cut(error->message, sizeof error->message, format, arguments);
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
    print_cut(place, sizeof place, format, arguments);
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
    print_cut(warning.message, sizeof warning.message, format, arguments);
    va_end(arguments);
    if (warner->source)
        lp_error_prefix(&warning, "%s", warner->source);
    warner->warn(warner->user, code, warning.message);
}
