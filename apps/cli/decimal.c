#include "decimal.h"

#include <math.h>
#include <stdint.h>
#include <stdio.h>

/* Writes digits / 10^places, without trailing zeros. */
static char *write_fixed(char *text, uint32_t digits, int32_t places)
{
    for (; places > 0 && digits % 10 == 0; places--)
        digits /= 10;
    char reversed[CLI_DECIMAL_SIZE];
    int32_t length = 0;
    for (; digits || length <= places; digits /= 10)
        reversed[length++] = (char)('0' + digits % 10);
    while (length > 0) {
        if (length == places)
            *text++ = '.';
        *text++ = reversed[--length];
    }
    return text;
}

char *cli_decimal(char *text, float value)
{
    const float size = fabsf(value);
    if (size == 0)
        return write_fixed(text, 0, 0);
    if (size < 1e-6f || size >= 1e7f)
        return text + snprintf(text, CLI_DECIMAL_SIZE, "%.9g", (double)value);
    if (value < 0)
        *text++ = '-';
    /* From seven significant digits, add more until they give the float back; nine always do. */
    double scale = 1;
    for (int32_t places = 0;; places++, scale *= 10) {
        if (size * scale < 1e6)
            continue;
        const uint32_t digits = (uint32_t)lrint(size * scale);
        if ((float)(digits / scale) == size)
            return write_fixed(text, digits, places);
    }
}
