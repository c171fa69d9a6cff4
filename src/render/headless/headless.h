/* An OpenGL 3.3 context that needs no display, and a picture to draw into. */
#ifndef LP_HEADLESS_H
#define LP_HEADLESS_H

#include "io/image/image.h"

typedef struct lp_headless lp_headless;

/* Leaves the context current, with a multisampled sRGB framebuffer and its viewport set. */
lope_status lp_headless_create(int32_t width, int32_t height, lp_headless **headless,
                               lope_error *error);
void lp_headless_destroy(lp_headless *headless);

/* Copies what was drawn into `image`, which must hold it, with its top left corner at x, y. */
lope_status lp_headless_read(const lp_headless *headless, const lp_image *image, int32_t x,
                             int32_t y, lope_error *error);

#endif
