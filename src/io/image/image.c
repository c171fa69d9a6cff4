#include "io/image/image.h"

#include <inttypes.h>

lope_status lp_image_create(int64_t width, int64_t height, lp_arena *arena, lp_image *image,
                            lope_error *error)
{
    if (width < 1 || height < 1 || width > LP_IMAGE_MOST_SIDE || height > LP_IMAGE_MOST_SIDE)
        return LP_FAIL(error, LOPE_ERROR_UNSUPPORTED,
                       "a picture of %" PRId64 "x%" PRId64
                       " is out of range: 1 to %d pixels a side",
                       width, height, LP_IMAGE_MOST_SIDE);
    *image = (lp_image){LP_NEW(arena, lp_pixel, width * height), (int32_t)width, (int32_t)height};
    return image->pixels ? LOPE_OK : LP_NO_MEMORY(error);
}
