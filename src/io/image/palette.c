#include "io/image/palette.h"

#include "base/vector.h"

/* Seven bits a channel: with fewer, a soft backdrop shows bands. */
enum {
    BITS = 7,
    LEVELS = 1 << BITS,
    CELL_COUNT = LEVELS * LEVELS * LEVELS
};

/* How much the eye minds a squared error in red, green and blue. */
static const int32_t importance[3] = {3, 4, 2};
/* On that scale: about two levels in every channel. */
static const int32_t unnoticed = 40;

typedef struct shade {
    uint8_t colour[3];
    float weight;
} shade;

typedef struct box {
    shade *shades;
    int32_t count;
    int32_t axis;  /* Along which it is most spread. */
    double spread; /* 0 when it cannot be cut. */
    double mean[3];
} box;

static int32_t cell_of(lp_pixel pixel)
{
    return (pixel.r / 2 * LEVELS + pixel.g / 2) * LEVELS + pixel.b / 2;
}

static void colour_of(int32_t cell, uint8_t colour[3])
{
    for (int32_t axis = 2; axis >= 0; axis--, cell /= LEVELS) {
        const int32_t level = cell % LEVELS;
        colour[axis] = (uint8_t)(level * 2 + (level >= LEVELS / 2)); /* Keeps black and white. */
    }
}

bool lp_palette_begin(lp_palette *palette, lp_arena *arena)
{
    *palette = (lp_palette){.most = LP_PALETTE_MOST, .cells = LP_NEW(arena, uint32_t, CELL_COUNT)};
    return palette->cells != NULL;
}

void lp_palette_count(lp_palette *palette, const lp_image *image)
{
    for (int32_t i = 0; i < image->width * image->height; i++) {
        uint32_t *const seen = &palette->cells[cell_of(image->pixels[i])];
        *seen += *seen < UINT32_MAX;
    }
}

static box measure(shade *shades, int32_t count)
{
    box made = {.shades = shades, .count = count};
    for (int32_t axis = 0; axis < 3; axis++) {
        double weight = 0, sum = 0, squares = 0;
        for (int32_t i = 0; i < count; i++) {
            const double value = shades[i].colour[axis];
            weight += shades[i].weight;
            sum += shades[i].weight * value;
            squares += shades[i].weight * value * value;
        }
        made.mean[axis] = sum / weight;
        const double spread = (squares - sum * made.mean[axis]) * importance[axis];
        if (count > 1 && spread > made.spread) {
            made.spread = spread;
            made.axis = axis;
        }
    }
    return made;
}

/* Cuts at the mean, which leaves less error than the median and needs no sorting. */
static void cut(box *whole, box *upper)
{
    shade *const shades = whole->shades;
    int32_t below = 0;
    for (int32_t i = 0; i < whole->count; i++)
        if (shades[i].colour[whole->axis] <= whole->mean[whole->axis]) {
            const shade moved = shades[i];
            shades[i] = shades[below];
            shades[below++] = moved;
        }
    *upper = measure(shades + below, whole->count - below);
    *whole = measure(shades, below);
}

static int32_t cut_into_boxes(shade *shades, int32_t shade_count, int32_t most, box *boxes)
{
    boxes[0] = measure(shades, shade_count);
    int32_t count = 1;
    for (; count < most; count++) {
        box *widest = boxes;
        for (int32_t i = 1; i < count; i++)
            widest = boxes[i].spread > widest->spread ? &boxes[i] : widest;
        if (widest->spread <= 0)
            break;
        cut(widest, &boxes[count]);
    }
    return count;
}

bool lp_palette_choose(lp_palette *palette, lp_arena *arena)
{
    int32_t count = 0;
    for (int32_t cell = 0; cell < CELL_COUNT; cell++)
        count += palette->cells[cell] > 0;
    shade *const shades = LP_NEW(arena, shade, count);
    box *const boxes = LP_NEW(arena, box, LP_PALETTE_MOST);
    if (!shades || !boxes)
        return false;
    for (int32_t cell = 0, next = 0; cell < CELL_COUNT; cell++)
        if (palette->cells[cell] > 0) {
            colour_of(cell, shades[next].colour);
            shades[next++].weight = (float)palette->cells[cell];
            palette->cells[cell] = 0;
        }
    palette->count = cut_into_boxes(shades, count, palette->most, boxes);
    for (int32_t i = 0; i < palette->count; i++)
        for (int32_t axis = 0; axis < 3; axis++)
            palette->colours[i][axis] = (uint8_t)lround(boxes[i].mean[axis]);
    return true;
}

static int32_t distance(const uint8_t a[3], const uint8_t b[3])
{
    int32_t sum = 0;
    for (int32_t axis = 0; axis < 3; axis++)
        sum += (a[axis] - b[axis]) * (a[axis] - b[axis]) * importance[axis];
    return sum;
}

static uint8_t nearest(lp_palette *palette, const uint8_t colour[3], int32_t cell)
{
    if (palette->cells[cell] == 0) {
        int32_t best = 0;
        for (int32_t i = 1; i < palette->count; i++)
            if (distance(colour, palette->colours[i]) < distance(colour, palette->colours[best]))
                best = i;
        palette->cells[cell] = (uint32_t)best + 1;
    }
    return (uint8_t)(palette->cells[cell] - 1);
}

void lp_palette_map(lp_palette *palette, const lp_image *image, bool follows, uint8_t *indices)
{
    for (int32_t i = 0; i < image->width * image->height; i++) {
        const int32_t cell = cell_of(image->pixels[i]);
        uint8_t colour[3];
        colour_of(cell, colour);
        const uint8_t best = nearest(palette, colour, cell);
        const int32_t allowed = distance(colour, palette->colours[best]) + unnoticed;
        if (!follows || distance(colour, palette->colours[indices[i]]) > allowed)
            indices[i] = best;
    }
}
