#include "io/unity/pixels.h"

#include <string.h>

#include "base/vector.h"
#include "io/unity/mesh.h"
#include "io/unity/srgb.h"

typedef enum encoding {
    ENCODING_BITS, /* Fields of one little-endian number. */
    ENCODING_HALF,
    ENCODING_FLOAT,
    ENCODING_DXT1,
    ENCODING_DXT5,
    ENCODING_BC7,
} encoding;

typedef struct texture_format {
    int32_t number; /* Unity's TextureFormat. */
    encoding encoding;
    uint8_t size;                 /* Of a pixel, or of a block of 4 by 4. */
    uint8_t shifts[4], widths[4]; /* Red, green, blue and alpha, in bits. */
} texture_format;

static const texture_format formats[] = {
    {1, ENCODING_BITS, 1, {0, 0, 0, 0}, {0, 0, 0, 8}},   /* Alpha8 */
    {2, ENCODING_BITS, 2, {8, 4, 0, 12}, {4, 4, 4, 4}},  /* ARGB4444 */
    {3, ENCODING_BITS, 3, {0, 8, 16, 0}, {8, 8, 8, 0}},  /* RGB24 */
    {4, ENCODING_BITS, 4, {0, 8, 16, 24}, {8, 8, 8, 8}}, /* RGBA32 */
    {5, ENCODING_BITS, 4, {8, 16, 24, 0}, {8, 8, 8, 8}}, /* ARGB32 */
    {7, ENCODING_BITS, 2, {11, 5, 0, 0}, {5, 6, 5, 0}},  /* RGB565 */
    {9, ENCODING_BITS, 2, {0, 0, 0, 0}, {16, 0, 0, 0}},  /* R16 */
    {10, ENCODING_DXT1, 8, {0}, {0}},
    {12, ENCODING_DXT5, 16, {0}, {0}},
    {13, ENCODING_BITS, 2, {12, 8, 4, 0}, {4, 4, 4, 4}},  /* RGBA4444 */
    {14, ENCODING_BITS, 4, {16, 8, 0, 24}, {8, 8, 8, 8}}, /* BGRA32 */
    {17, ENCODING_HALF, 8, {0}, {0}},
    {20, ENCODING_FLOAT, 16, {0}, {0}},
    {25, ENCODING_BC7, 16, {0}, {0}},
    {62, ENCODING_BITS, 2, {0, 8, 0, 0}, {8, 8, 0, 0}},        /* RG16 */
    {63, ENCODING_BITS, 1, {0, 0, 0, 0}, {8, 0, 0, 0}},        /* R8 */
    {72, ENCODING_BITS, 4, {0, 16, 0, 0}, {16, 16, 0, 0}},     /* RG32 */
    {73, ENCODING_BITS, 6, {0, 16, 32, 0}, {16, 16, 16, 0}},   /* RGB48 */
    {74, ENCODING_BITS, 8, {0, 16, 32, 48}, {16, 16, 16, 16}}, /* RGBA64 */
};

static const texture_format *find_format(int64_t number)
{
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++)
        if (formats[i].number == number)
            return &formats[i];
    return NULL;
}

static int32_t block_side(const texture_format *format)
{
    return format->encoding >= ENCODING_DXT1 ? 4 : 1;
}

uint64_t lp_unity_picture_size(int64_t format, int32_t width, int32_t height)
{
    const texture_format *const f = find_format(format);
    const int32_t side = f ? block_side(f) : 1;
    return f ? (uint64_t)((width + side - 1) / side) * (uint64_t)((height + side - 1) / side) *
                   f->size
             : 0;
}

static void decode_bits(const texture_format *format, const uint8_t *data, uint8_t pixel[4])
{
    const uint64_t bits = little_endian(data, format->size);
    for (int32_t k = 0; k < 4; k++) {
        const uint64_t top = ((uint64_t)1 << format->widths[k]) - 1;
        pixel[k] = (uint8_t)(top      ? ((bits >> format->shifts[k] & top) * 255 + top / 2) / top
                             : k == 3 ? 255
                                      : 0);
    }
}

/* These are linear, and glTF's pictures are sRGB. */
static void decode_reals(const texture_format *format, const uint8_t *data, uint8_t pixel[4])
{
    for (int32_t k = 0; k < 4; k++) {
        const uint32_t bits =
            (uint32_t)little_endian(data + k * format->size / 4, format->size / 4);
        float value = lp_unity_half((uint16_t)bits);
        if (format->encoding == ENCODING_FLOAT)
            memcpy(&value, &bits, sizeof value);
        value = value > 0 ? minf(value, 1) : 0;
        pixel[k] = (uint8_t)lrintf(255 * (k == 3 ? value : srgb_encode(value)));
    }
}

static void decode_colours(const uint8_t *block, bool may_be_clear, uint8_t pixels[16][4])
{
    uint8_t palette[4][4];
    const bool three = may_be_clear && little_endian(block, 2) <= little_endian(block + 2, 2);
    decode_bits(&(texture_format){0, ENCODING_BITS, 2, {11, 5, 0, 0}, {5, 6, 5, 0}}, block,
                palette[0]);
    decode_bits(&(texture_format){0, ENCODING_BITS, 2, {11, 5, 0, 0}, {5, 6, 5, 0}}, block + 2,
                palette[1]);
    for (int32_t k = 0; k < 4; k++) {
        const int32_t a = palette[0][k], b = palette[1][k];
        palette[2][k] = (uint8_t)(three ? (a + b) / 2 : (2 * a + b) / 3);
        palette[3][k] = (uint8_t)(three ? 0 : (a + 2 * b) / 3);
    }
    for (int32_t i = 0; i < 16; i++)
        memcpy(pixels[i], palette[block[4 + i / 4] >> i % 4 * 2 & 3], 4);
}

static void decode_alphas(const uint8_t *block, uint8_t pixels[16][4])
{
    const int32_t a = block[0], b = block[1], steps = a > b ? 7 : 5;
    int32_t palette[8] = {a, b, 0, 0, 0, 0, 0, 255};
    for (int32_t i = 1; i < steps; i++)
        palette[i + 1] = ((steps - i) * a + i * b) / steps;
    const uint64_t indices = little_endian(block + 2, 6);
    for (int32_t i = 0; i < 16; i++)
        pixels[i][3] = (uint8_t)palette[indices >> 3 * i & 7];
}

static void decode_block(const texture_format *format, const uint8_t *data, uint8_t pixels[16][4])
{
    switch (format->encoding) {
    case ENCODING_BITS:
        decode_bits(format, data, pixels[0]);
        break;
    case ENCODING_DXT1:
        decode_colours(data, true, pixels);
        break;
    case ENCODING_DXT5:
        decode_colours(data + 8, false, pixels);
        decode_alphas(data, pixels);
        break;
    case ENCODING_BC7:
        lp_bc7_decode(data, pixels);
        break;
    default:
        decode_reals(format, data, pixels[0]);
    }
}

void lp_unity_decode_picture(int64_t format, const uint8_t *data, int32_t width, int32_t height,
                             uint8_t *rgba)
{
    const texture_format *const f = find_format(format);
    const int32_t side = block_side(f);
    for (int32_t y = 0; y < height; y += side) {
        for (int32_t x = 0; x < width; x += side, data += f->size) {
            uint8_t pixels[16][4];
            decode_block(f, data, pixels);
            for (int32_t row = 0; row < mini(side, height - y); row++)
                memcpy(rgba + 4 * ((int64_t)(height - 1 - y - row) * width + x), &pixels[4 * row],
                       4 * (size_t)mini(side, width - x));
        }
    }
}
