/* Boxes and lettering on a picture. What falls outside it is left out. */
#ifndef LP_DRAW_H
#define LP_DRAW_H

#include "io/image/image.h"

/* Pixels, at a scale of 1. */
enum {
    LP_GLYPH_HEIGHT = 7,
    LP_GLYPH_ADVANCE = 6
};

void lp_draw_box(const lp_image *image, int32_t left, int32_t top, int32_t width, int32_t height,
                 lp_pixel colour);
/* ASCII letters, digits and some punctuation; any other byte shows as '?'. */
void lp_draw_text(const lp_image *image, int32_t left, int32_t top, const char *text, int32_t scale,
                  lp_pixel colour);

#endif
