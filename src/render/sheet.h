/* The layout of a contact sheet, and the time written on each tile. */
#ifndef LP_SHEET_H
#define LP_SHEET_H

#include "io/image/image.h"

typedef struct lp_sheet {
    int32_t width, height;
    int32_t columns, rows;
    int32_t tile_width, tile_height; /* Under 1 if the tiles do not fit. */
} lp_sheet;

typedef struct lp_corner {
    int32_t x, y;
} lp_corner;

/* `aspect` is the subject's width over its height. With a width of 0 the sheet takes its size from
 * the tiles; otherwise the tiles are as large as that size allows. */
lp_sheet lp_sheet_arrange(int32_t count, float aspect, int32_t width, int32_t height);
lp_corner lp_sheet_corner(const lp_sheet *sheet, int32_t tile);
void lp_sheet_label(const lp_sheet *sheet, const lp_image *image, int32_t tile, float seconds);

#endif
