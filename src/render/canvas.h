/* A multisampled sRGB picture to draw into, in the current OpenGL context. */
#ifndef LP_CANVAS_H
#define LP_CANVAS_H

#include <epoxy/gl.h>

#include "io/image/image.h"

typedef struct lp_canvas {
    GLuint drawn, resolved, buffers[3];
    int32_t width, height;
} lp_canvas;

/* Leaves it as the target of drawing. Release it either way. */
lope_status lp_canvas_init(lp_canvas *canvas, int32_t width, int32_t height, lope_error *error);
/* Accepts a zeroed one. */
void lp_canvas_release(lp_canvas *canvas);
void lp_canvas_begin(const lp_canvas *canvas);
/* Ends drawing. The next two take the picture as it then was. */
void lp_canvas_resolve(const lp_canvas *canvas);
/* Copies it into `image`, which must hold it, with its top left corner at x, y. */
lope_status lp_canvas_read(const lp_canvas *canvas, const lp_image *image, int32_t x, int32_t y,
                           lope_error *error);
/* Copies it into the window, with its bottom left corner at x, y, and leaves that as the target. */
void lp_canvas_show(const lp_canvas *canvas, int32_t x, int32_t y);

#endif
