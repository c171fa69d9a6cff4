/* Chooses a few colours to stand for many, by median cut (Heckbert 1982).
 * Count every picture, choose, then map. */
#ifndef LP_PALETTE_H
#define LP_PALETTE_H

#include "io/image/image.h"

enum {
    LP_PALETTE_MOST = 255 /* A GIF keeps one more for "as in the last frame". */
};

typedef struct lp_palette {
    uint8_t colours[LP_PALETTE_MOST][3];
    int32_t count;
    int32_t most;    /* To choose; LP_PALETTE_MOST at first. Fewer make a smaller file. */
    uint32_t *cells; /* Per colour: how often it was seen; once chosen, its nearest plus 1. */
} lp_palette;

/* Those that return a bool give false if memory ran out. */
bool lp_palette_begin(lp_palette *palette, lp_arena *arena);
void lp_palette_count(lp_palette *palette, const lp_image *image);
bool lp_palette_choose(lp_palette *palette, lp_arena *arena);
/* Writes an index for each pixel. Nothing is dithered: noise would double a GIF's size.
 * If the image `follows` one whose indices are still there, those that are close enough stay. */
void lp_palette_map(lp_palette *palette, const lp_image *image, bool follows, uint8_t *indices);

#endif
