#include "io/image/image.h"

#include <png.h>
#include <string.h>

lope_status lp_png_encode(const lp_image *image, lp_arena *arena, lp_bytes *bytes,
                          lope_error *error)
{
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = (png_uint_32)image->width,
                     .height = (png_uint_32)image->height,
                     .format = PNG_FORMAT_RGB};
    const int32_t count = image->width * image->height;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    uint8_t *const colours = lp_arena_array(arena, count, 3);
    uint8_t *const file = LP_NEW(arena, uint8_t, (int64_t)size);
    if (!colours || !file)
        return LP_NO_MEMORY(error);
    for (int32_t i = 0; i < count; i++)
        memcpy(colours + i * 3, &image->pixels[i], 3);
    if (!png_image_write_to_memory(&png, file, &size, 0, colours, 0, NULL))
        return LP_FAIL(error, LOPE_ERROR_MEMORY, "the PNG could not be made (%s)", png.message);
    *bytes = (lp_bytes){file, size};
    return LOPE_OK;
}
