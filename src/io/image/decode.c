#include "io/image/image.h"

#include <png.h>
#include <string.h>
#include <turbojpeg.h>
#include <webp/decode.h>

typedef struct target {
    lp_limits limits;
    lp_arena *arena;
    lp_image *image;
} target;

static lope_status make_room(int64_t width, int64_t height, const target *out, lope_error *error)
{
    LP_TRY(lp_limit_check(&out->limits, LIMIT_PIXELS, (uint64_t)(width * height), error));
    return lp_image_create(width, height, out->arena, out->image, error);
}

static lope_status read_png(png_image *png, lp_bytes bytes, const target *out, lope_error *error)
{
    if (png_image_begin_read_from_memory(png, bytes.data, bytes.size)) {
        LP_TRY(make_room(png->width, png->height, out, error));
        png->format = PNG_FORMAT_RGBA;
        /* Else libpng takes 16-bit samples to be linear, while glTF's colours are all sRGB. */
        png->flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
        if (png_image_finish_read(png, NULL, out->image->pixels, 0, NULL))
            return LOPE_OK;
    }
    return LP_BAD_DATA(error, "the PNG is damaged (%s)", png->message);
}

static lope_status decode_png(lp_bytes bytes, const target *out, lope_error *error)
{
    png_image png = {.version = PNG_IMAGE_VERSION};
    const lope_status status = read_png(&png, bytes, out, error);
    png_image_free(&png);
    return status;
}

static lope_status read_jpeg(tjhandle jpeg, lp_bytes bytes, const target *out, lope_error *error)
{
    int width = 0, height = 0, subsampling, space;
    if (!tjDecompressHeader3(jpeg, bytes.data, bytes.size, &width, &height, &subsampling, &space)) {
        LP_TRY(make_room(width, height, out, error));
        if (!tjDecompress2(jpeg, bytes.data, bytes.size, (uint8_t *)out->image->pixels, width, 0,
                           height, TJPF_RGBA, TJFLAG_STOPONWARNING | TJFLAG_LIMITSCANS))
            return LOPE_OK;
    }
    return LP_BAD_DATA(error, "the JPEG cannot be read (%s)", tjGetErrorStr2(jpeg));
}

static lope_status decode_jpeg(lp_bytes bytes, const target *out, lope_error *error)
{
    tjhandle jpeg = tjInitDecompress();
    if (!jpeg)
        return LP_NO_MEMORY(error);
    const lope_status status = read_jpeg(jpeg, bytes, out, error);
    tjDestroy(jpeg);
    return status;
}

static lope_status decode_webp(lp_bytes bytes, const target *out, lope_error *error)
{
    int width, height;
    if (WebPGetInfo(bytes.data, bytes.size, &width, &height)) {
        LP_TRY(make_room(width, height, out, error));
        const int stride = width * (int)sizeof(lp_pixel);
        if (WebPDecodeRGBAInto(bytes.data, bytes.size, (uint8_t *)out->image->pixels,
                               (size_t)stride * (size_t)height, stride))
            return LOPE_OK;
    }
    return LP_BAD_DATA(error, "the WebP is damaged or animated");
}

static bool has_mark(lp_bytes bytes, size_t offset, const char *mark)
{
    const size_t length = strlen(mark);
    return bytes.size >= offset + length && memcmp(bytes.data + offset, mark, length) == 0;
}

lope_status lp_image_decode(lp_bytes bytes, const lp_limits *limits, lp_arena *arena,
                            lp_image *image, lope_error *error)
{
    const target out = {limits ? *limits : lp_limits_default(), arena, image};
    if (has_mark(bytes, 0, "\x89PNG"))
        return decode_png(bytes, &out, error);
    if (has_mark(bytes, 0, "\xff\xd8\xff"))
        return decode_jpeg(bytes, &out, error);
    if (has_mark(bytes, 0, "RIFF") && has_mark(bytes, 8, "WEBP"))
        return decode_webp(bytes, &out, error);
    return LP_FAIL(error, LOPE_ERROR_UNSUPPORTED, "the picture is not a PNG, JPEG or WebP");
}
