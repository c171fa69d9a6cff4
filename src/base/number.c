#include "base/number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    KEPT_DIGITS = 60, /* A double needs 17. */
    EXACT_DIGITS = 15,
    EXACT_POWER = 22,
    FAR_POWER = 99999,
};

/* The digits, as a whole number, times ten to the power. */
typedef struct decimal {
    char digits[KEPT_DIGITS + sizeof "e-99999"];
    int32_t count;
    int64_t power;
} decimal;

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static size_t sign_size(const char *text, size_t size)
{
    return size > 0 && (*text == '-' || *text == '+');
}

static size_t scan_digits(const char *text, size_t size, bool after_point, decimal *number)
{
    size_t at = 0;
    for (; at < size && is_digit(text[at]); at++) {
        number->power -= after_point;
        if (number->count == KEPT_DIGITS)
            number->power++;
        else if (number->count > 0 || text[at] != '0')
            number->digits[number->count++] = text[at];
    }
    return at;
}

static size_t scan_power(const char *text, size_t size, decimal *number)
{
    if (size == 0 || (*text != 'e' && *text != 'E'))
        return 0;
    const size_t first = 1 + sign_size(text + 1, size - 1);
    size_t at = first;
    int64_t power = 0;
    for (; at < size && is_digit(text[at]); at++)
        power = power < INT32_MAX ? 10 * power + (text[at] - '0') : power;
    if (at == first)
        return 0;
    number->power += text[1] == '-' ? -power : power;
    return at;
}

static double value_of(decimal *number)
{
    static const double tens[EXACT_POWER + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                 1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                                 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    const int64_t power = number->power;
    if (number->count == 0 || power < -FAR_POWER)
        return 0;
    if (power > FAR_POWER)
        return HUGE_VAL;
    if (number->count <= EXACT_DIGITS && power >= -EXACT_POWER && power <= EXACT_POWER) {
        /* Both operands are exact, so there is one rounding (Clinger, 1990). */
        int64_t whole = 0;
        for (int32_t i = 0; i < number->count; i++)
            whole = 10 * whole + (number->digits[i] - '0');
        return power < 0 ? (double)whole / tens[-power] : (double)whole * tens[power];
    }
    /* With no point in it, every locale reads it alike. */
    snprintf(number->digits + number->count, sizeof number->digits - (size_t)number->count, "e%d",
             (int)power);
    return strtod(number->digits, NULL);
}

size_t lp_number_scan(const char *text, size_t size, double *value)
{
    decimal number = {.count = 0};
    size_t at = sign_size(text, size);
    size_t digits = scan_digits(text + at, size - at, false, &number);
    at += digits;
    if (at < size && text[at] == '.') {
        const size_t places = scan_digits(text + at + 1, size - at - 1, true, &number);
        digits += places;
        at += 1 + places;
    }
    if (digits == 0)
        return 0;
    at += scan_power(text + at, size - at, &number);
    *value = *text == '-' ? -value_of(&number) : value_of(&number);
    return at;
}

bool lp_number_parse_list(const char *text, double *values, int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        text += strspn(text, " \t");
        const size_t size = lp_number_scan(text, strlen(text), &values[i]);
        text += size + strspn(text + size, " \t\r");
        if (size == 0 || !isfinite(values[i]) || *text++ != (i + 1 < count ? ',' : '\0'))
            return false;
    }
    return true;
}

bool lp_number_parse(const char *text, double *value)
{
    return lp_number_parse_list(text, value, 1);
}

double lp_number_round(double value, int32_t digits)
{
    char text[32];
    lp_snprintf(text, sizeof text, "%.*g", digits, value);
    lp_number_scan(text, strlen(text), &value);
    return value;
}

const char *lp_number_advice(const char *text)
{
    for (; *text; text++)
        if (is_digit(text[0]) && text[1] == ',' && is_digit(text[2]))
            return "; write decimals with a point, not a comma";
    return "";
}
