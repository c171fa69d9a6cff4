#include "render/sheet.h"

#include <stdio.h>

#include "base/number.h"
#include "base/vector.h"
#include "io/image/draw.h"

/* Pixels. */
enum {
    GAP = 2,
    TILE_SIDE = 420,
    PAGE_WIDTH = 2000,
    PAGE_AREA = 4000 * 4000,
    LABEL_INSET = 6
};

static const lp_pixel ink = {96, 106, 122, 255};

static int32_t divide_up(int32_t a, int32_t b)
{
    return (a + b - 1) / b;
}

static lp_sheet divide(int32_t count, int32_t columns, int32_t width, int32_t height)
{
    const int32_t rows = divide_up(count, columns);
    return (lp_sheet){
        width, height, columns, rows, (width + GAP) / columns - GAP, (height + GAP) / rows - GAP};
}

static lp_sheet fit_tiles(int32_t count, float aspect, int32_t width, int32_t height)
{
    lp_sheet best = {0};
    float largest = -INFINITY;
    for (int32_t columns = 1; columns <= count; columns++) {
        const lp_sheet sheet = divide(count, columns, width, height);
        const float size = minf((float)sheet.tile_width / aspect, (float)sheet.tile_height);
        best = size > largest ? sheet : best;
        largest = maxf(size, largest);
    }
    return best;
}

static lp_sheet grow_page(int32_t count, float aspect)
{
    const float side = minf(TILE_SIDE, sqrtf((float)PAGE_AREA / (float)count));
    const int32_t across = (int32_t)(side * minf(aspect, 1)) + GAP;
    const int32_t down = (int32_t)(side / maxf(aspect, 1)) + GAP;
    const int32_t square = (int32_t)sqrtf((float)(count * down) / (float)across);
    const int32_t rows = divide_up(count, maxi(PAGE_WIDTH / across, square));
    const int32_t columns = divide_up(count, rows);
    return divide(count, columns, columns * across - GAP, divide_up(count, columns) * down - GAP);
}

lp_sheet lp_sheet_arrange(int32_t count, float aspect, int32_t width, int32_t height)
{
    aspect = clampf(aspect, 0.25f, 4);
    return width > 0 ? fit_tiles(count, aspect, width, height) : grow_page(count, aspect);
}

lp_corner lp_sheet_corner(const lp_sheet *sheet, int32_t tile)
{
    return (lp_corner){tile % sheet->columns * (sheet->tile_width + GAP),
                       tile / sheet->columns * (sheet->tile_height + GAP)};
}

void lp_sheet_label(const lp_sheet *sheet, const lp_image *image, int32_t tile, float seconds)
{
    char text[64];
    const int32_t length = lp_snprintf(text, sizeof text, "%.3f s", (double)seconds);
    if (length * LP_GLYPH_ADVANCE + LABEL_INSET > sheet->tile_width ||
        LP_GLYPH_HEIGHT + LABEL_INSET > sheet->tile_height)
        return;
    const lp_corner corner = lp_sheet_corner(sheet, tile);
    lp_draw_text(image, corner.x + LABEL_INSET, corner.y + LABEL_INSET, text, 1, ink);
}
