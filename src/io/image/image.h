/* Pictures in memory, and their file formats. Results live in the arena that is passed. */
#ifndef LP_IMAGE_H
#define LP_IMAGE_H

#include "io/asset.h"

enum {
    LP_IMAGE_MOST_SIDE = 16384,
    LP_GIF_MOST_FPS = 50 /* Browsers slow down anything quicker. */
};

typedef struct lp_pixel {
    uint8_t r, g, b, a; /* sRGB, not premultiplied. */
} lp_pixel;

typedef struct lp_image {
    lp_pixel *pixels; /* Top row first. */
    int32_t width, height;
} lp_image;

/* Transparent black. Refuses sizes past the limits above. */
lope_status lp_image_create(int64_t width, int64_t height, lp_arena *arena, lp_image *image,
                            lope_error *error);
/* PNG, JPEG or WebP, told by content. `limits` may be NULL, for the usual ones. */
lope_status lp_image_decode(lp_bytes bytes, const lp_limits *limits, lp_arena *arena,
                            lp_image *image, lope_error *error);
/* Without alpha. */
lope_status lp_png_encode(const lp_image *image, lp_arena *arena, lp_bytes *bytes,
                          lope_error *error);

typedef struct lp_gif_def {
    int32_t width, height, frame_count;
    int32_t colour_count; /* 2 to 255, or 0 for the most. */
    double seconds;       /* Of one loop. */
    /* Fills in a frame. A few are asked for twice: first to choose the colours. */
    lope_status (*draw)(void *user, int32_t frame, const lp_image *image, lope_error *error);
    void *user;
} lp_gif_def;

/* Loops for ever, with one palette throughout so that colours do not flicker. */
lope_status lp_gif_encode(const lp_gif_def *def, lp_arena *arena, lp_bytes *bytes,
                          lope_error *error);
/* How many times that calls `draw`. */
int32_t lp_gif_draw_count(int32_t frame_count);

#endif
