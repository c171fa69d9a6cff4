/* Colours as people type them. */
#ifndef LP_COLOUR_H
#define LP_COLOUR_H

#include <lope/base.h>

/* "#b3331a", with or without the sign, or "0.7,0.2,0.1". */
bool lp_colour_read(const char *text, lope_vec3 *colour);

#endif
