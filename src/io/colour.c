#include "io/colour.h"

#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "motion/horse/profile.h"

static bool read_hex(const char *text, vec3 *colour)
{
    const char *digits = text + (*text == '#');
    if (strlen(digits) != 6 || strspn(digits, "0123456789abcdefABCDEF") != 6)
        return false;
    *colour = colour_from_hex((uint32_t)strtoul(digits, NULL, 16));
    return true;
}

static bool read_channels(const char *text, vec3 *colour)
{
    double channels[3];
    if (!lp_number_parse_list(text, channels, 3))
        return false;
    for (int32_t i = 0; i < 3; i++)
        if (channels[i] < 0 || channels[i] > 1)
            return false;
    *colour = v3((float)channels[0], (float)channels[1], (float)channels[2]);
    return true;
}

bool lp_colour_read(const char *text, vec3 *colour)
{
    return read_hex(text, colour) || read_channels(text, colour);
}
