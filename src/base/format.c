/* printf follows the host's locale, and C has no portable way to change that for one call. So where
 * the locale's point is not '.', conversions are printed one at a time, and the reals mended. */
#include <stdio.h>
#include <string.h>

#include "base/number.h"

/* Each format here is a piece of one that the compiler has checked. */
#pragma GCC diagnostic ignored "-Wformat-nonliteral"

typedef struct printer {
    char *text;
    size_t size, length; /* The length counts what did not fit. */
    va_list arguments;
    char point[16]; /* The locale's, which may be several bytes. */
} printer;

/* Gives the end of the conversion at `format`, which `piece` gets with its stars filled in. */
static const char *take_conversion(printer *p, const char *format, char *piece, size_t size)
{
    size_t used = 0;
    do {
        if (*format == '*')
            used += (size_t)snprintf(piece + used, size - used, "%d", va_arg(p->arguments, int));
        else
            piece[used++] = *format;
        format++;
    } while (*format && used + sizeof "-2147483648" < size &&
             (used == 1 || strchr("-+ #0123456789.*hlz", format[-1])));
    piece[used] = '\0';
    return format;
}

static int print_real(printer *p, char *end, size_t room, const char *piece)
{
    char real[400]; /* Holds DBL_MAX in full. */
    snprintf(real, sizeof real, piece, va_arg(p->arguments, double));
    const char *const point = strstr(real, p->point);
    if (!point)
        return snprintf(end, room, "%s", real);
    return snprintf(end, room, "%.*s.%s", (int)(point - real), real, point + strlen(p->point));
}

/* NOLINTBEGIN(bugprone-branch-clone): the branches differ in the type that they take. */
static int print_conversion(printer *p, char *end, size_t room, const char *piece)
{
    const char kind = piece[strlen(piece) - 1];
    if (kind == '%')
        return snprintf(end, room, "%%");
    if (strchr("aefgAEFG", kind))
        return print_real(p, end, room, piece);
    if (kind == 's' || kind == 'p')
        return snprintf(end, room, piece, va_arg(p->arguments, const char *));
    if (strchr(piece, 'z'))
        return snprintf(end, room, piece, va_arg(p->arguments, size_t));
    if (strstr(piece, "ll"))
        return snprintf(end, room, piece, va_arg(p->arguments, long long));
    if (strchr(piece, 'l'))
        return snprintf(end, room, piece, va_arg(p->arguments, long));
    return snprintf(end, room, piece, va_arg(p->arguments, int));
}
/* NOLINTEND(bugprone-branch-clone) */

static int print_pieces(printer *p, const char *format)
{
    do {
        const size_t room = p->length < p->size ? p->size - p->length : 0;
        char *const end = room ? p->text + p->length : NULL;
        int added = (int)strcspn(format, "%");
        if (*format == '%') {
            char piece[48];
            format = take_conversion(p, format, piece, sizeof piece);
            added = print_conversion(p, end, room, piece);
        } else {
            snprintf(end, room, "%.*s", added, format);
            format += added;
        }
        if (added < 0)
            return added;
        p->length += (size_t)added;
    } while (*format);
    return (int)p->length;
}

int lp_vsnprintf(char *text, size_t size, const char *format, va_list arguments)
{
    printer p = {.text = text, .size = size};
    /* localeconv would tell, but is not safe among threads. */
    char half[sizeof p.point];
    const int length = snprintf(half, sizeof half, "%.1f", 0.5);
    if (half[1] == '.')
        return vsnprintf(text, size, format, arguments);
    snprintf(p.point, sizeof p.point, "%.*s", length - 2, half + 1);
    va_copy(p.arguments, arguments);
    const int printed = print_pieces(&p, format);
    va_end(p.arguments);
    return printed;
}

int lp_snprintf(char *text, size_t size, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = lp_vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return length;
}
