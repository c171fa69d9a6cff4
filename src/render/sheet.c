#include "render/sheet.h"

#include <stdio.h>

#include "base/vector.h"

/* Pixels. */
enum {
    GAP = 2,
    TILE_SIDE = 420,
    PAGE_WIDTH = 2000,
    PAGE_AREA = 4000 * 4000,
    GLYPH_WIDTH = 5,
    GLYPH_HEIGHT = 7,
    LABEL_INSET = 6
};

static const lp_pixel ink = {96, 106, 122, 255};
static const char letters[] = "0123456789.s";
/* A row to a byte, from the top; the highest of five bits is on the left. */
static const uint8_t glyphs[][GLYPH_HEIGHT] = {
    {14, 17, 17, 17, 17, 17, 14}, {4, 12, 4, 4, 4, 4, 14},  {14, 17, 1, 2, 4, 8, 31},
    {30, 1, 1, 14, 1, 1, 30},     {2, 6, 10, 18, 31, 2, 2}, {31, 16, 30, 1, 1, 1, 30},
    {14, 16, 16, 30, 17, 17, 14}, {31, 1, 2, 2, 4, 4, 4},   {14, 17, 17, 14, 17, 17, 14},
    {14, 17, 17, 15, 1, 1, 14},   {0, 0, 0, 0, 0, 4, 4},    {0, 0, 15, 16, 14, 1, 30}};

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

static void draw_glyph(const lp_image *image, const uint8_t *glyph, int32_t left, int32_t top)
{
    for (int32_t y = 0; y < GLYPH_HEIGHT; y++)
        for (int32_t x = 0; x < GLYPH_WIDTH; x++)
            if (glyph[y] >> (GLYPH_WIDTH - 1 - x) & 1)
                image->pixels[(top + y) * image->width + left + x] = ink;
}

void lp_sheet_label(const lp_sheet *sheet, const lp_image *image, int32_t tile, float seconds)
{
    char text[64];
    const int32_t length = snprintf(text, sizeof text, "%.3f s", (double)seconds);
    if (length * (GLYPH_WIDTH + 1) + LABEL_INSET > sheet->tile_width ||
        GLYPH_HEIGHT + LABEL_INSET > sheet->tile_height)
        return;
    const lp_corner corner = lp_sheet_corner(sheet, tile);
    for (int32_t i = 0; i < length; i++) {
        const char *const letter = strchr(letters, text[i]);
        if (letter)
            draw_glyph(image, glyphs[letter - letters],
                       corner.x + LABEL_INSET + i * (GLYPH_WIDTH + 1), corner.y + LABEL_INSET);
    }
}
