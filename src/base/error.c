#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/utf8.h"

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

/* A message may quote any bytes of a file, or a name cut in the middle of a character. */
static void mend(char *text)
{
    for (size_t at = 0, length = strlen(text), size; at < length; at += size ? size : 1)
        if ((size = utf8_character_size((const uint8_t *)text + at, length - at)) == 0)
            text[at] = '?';
}

/* Text that does not fit loses its last character whole. */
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
    mend(error->message);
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
    mend(warning.message);
    if (warner->source)
        lp_error_prefix(&warning, "%s", warner->source);
    warner->warn(warner->user, code, warning.message);
}
