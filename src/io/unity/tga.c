/* TGA files, in which many projects keep their textures. */
#include <string.h>

#include "io/unity/pixels.h"
#include "io/unity/source.h"

enum {
    HEADER_SIZE = 18,
    TYPE_MAPPED = 1,
    TYPE_COLOUR = 2,
    TYPE_GREY = 3,
    TYPE_RUNS = 8,
    RUN_REPEATS = 0x80,
    LONGEST_RUN = 128,
    FROM_RIGHT = 0x10,
    FROM_TOP = 0x20,
};

typedef struct reader {
    lp_unity_cursor cursor;
    const uint8_t *map;
    uint64_t type, map_first, map_count, map_size, size; /* Sizes are bytes for a colour. */
    uint8_t order;
} reader;

/* False unless it is of a kind that can be decoded. */
static bool read_header(lp_bytes file, reader *r)
{
    *r = (reader){.cursor = {file, 0, false, false}};
    const uint8_t *const h = lp_unity_take(&r->cursor, HEADER_SIZE);
    if (!h)
        return false;
    r->type = h[2];
    r->map_first = little_endian(h + 3, 2);
    r->map_count = h[1] ? little_endian(h + 5, 2) : 0;
    r->map_size = (h[7] + 7U) / 8;
    r->size = (h[16] + 7U) / 8;
    r->order = h[17];
    lp_unity_take(&r->cursor, h[0]);
    r->map = lp_unity_take(&r->cursor, r->map_count * r->map_size);
    const uint64_t kind = r->type & ~(uint64_t)TYPE_RUNS;
    const uint64_t colour_size = kind == TYPE_MAPPED ? r->map_size : r->size;
    if (r->cursor.spent || r->size < 1 || r->size > (kind == TYPE_COLOUR ? 4 : 2))
        return false;
    return kind == TYPE_GREY ||
           ((kind == TYPE_MAPPED || kind == TYPE_COLOUR) && colour_size >= 2 && colour_size <= 4);
}

bool lp_tga_measure(lp_bytes file, int32_t *width, int32_t *height)
{
    reader r;
    if (!read_header(file, &r))
        return false;
    *width = (int32_t)little_endian(file.data + 12, 2);
    *height = (int32_t)little_endian(file.data + 14, 2);
    const uint64_t count = (uint64_t)*width * (uint64_t)*height;
    const uint64_t most = (file.size - r.cursor.at) / r.size;
    return count > 0 && count <= most * (r.type & TYPE_RUNS ? LONGEST_RUN : 1);
}

static bool take_pixel(reader *r, uint8_t pixel[4])
{
    const uint64_t kind = r->type & ~(uint64_t)TYPE_RUNS;
    const uint64_t size = kind == TYPE_MAPPED ? r->map_size : r->size;
    uint64_t bits = lp_unity_take_number(&r->cursor, r->size);
    if (kind == TYPE_MAPPED) {
        if (bits - r->map_first >= r->map_count)
            return false;
        bits = little_endian(r->map + (bits - r->map_first) * size, size);
    }
    for (int32_t k = 0; k < 3; k++)
        pixel[2 - k] = (uint8_t)(kind == TYPE_GREY ? bits
                                 : size == 2       ? (bits >> 5 * k & 31) * 255 / 31
                                                   : bits >> 8 * k);
    const bool has_alpha = size == (kind == TYPE_GREY ? 2 : 4);
    pixel[3] = (uint8_t)(has_alpha ? bits >> 8 * (size - 1) : UINT8_MAX);
    return !r->cursor.spent;
}

bool lp_tga_decode(lp_bytes file, int32_t width, int32_t height, uint8_t *rgba)
{
    reader r;
    uint8_t pixel[4];
    uint64_t run = 0, left = 0;
    if (!read_header(file, &r))
        return false;
    for (int64_t i = 0; i < (int64_t)width * height; i++, left--) {
        const bool first = left == 0;
        if (first) {
            run = r.type & TYPE_RUNS ? lp_unity_take_number(&r.cursor, 1) : 0;
            left = run % LONGEST_RUN + 1;
        }
        if ((first || !(run & RUN_REPEATS)) && !take_pixel(&r, pixel))
            return false;
        const int64_t x = r.order & FROM_RIGHT ? width - 1 - i % width : i % width;
        const int64_t y = r.order & FROM_TOP ? i / width : height - 1 - i / width;
        memcpy(rgba + 4 * (y * width + x), pixel, sizeof pixel);
    }
    return true;
}
