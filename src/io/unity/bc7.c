/* BC7 blocks, as the Khronos Data Format Specification defines them under the name BPTC. */
#include <stdbool.h>
#include <string.h>

#include "io/unity/pixels.h"

/* Counts of subsets, and then of bits. */
typedef struct mode {
    uint8_t subsets, partition, rotation, selector, colour, alpha, endpoint_p, shared_p, index,
        second_index;
} mode;

static const mode modes[8] = {{3, 4, 0, 0, 4, 0, 1, 0, 3, 0}, {2, 6, 0, 0, 6, 0, 0, 1, 3, 0},
                              {3, 6, 0, 0, 5, 0, 0, 0, 2, 0}, {2, 6, 0, 0, 7, 0, 1, 0, 2, 0},
                              {1, 0, 2, 1, 5, 6, 0, 0, 2, 3}, {1, 0, 2, 0, 7, 8, 0, 0, 2, 2},
                              {1, 0, 0, 0, 7, 7, 1, 0, 4, 0}, {2, 6, 0, 0, 5, 5, 1, 0, 2, 0}};

/* Each pixel's subset, in one bit or two, with the first pixel lowest. */
static const uint16_t two_subsets[64] = {
    0xCCCC, 0x8888, 0xEEEE, 0xECC8, 0xC880, 0xFEEC, 0xFEC8, 0xEC80, 0xC800, 0xFFEC, 0xFE80,
    0xE800, 0xFFE8, 0xFF00, 0xFFF0, 0xF000, 0xF710, 0x008E, 0x7100, 0x08CE, 0x008C, 0x7310,
    0x3100, 0x8CCE, 0x088C, 0x3110, 0x6666, 0x366C, 0x17E8, 0x0FF0, 0x718E, 0x399C, 0xAAAA,
    0xF0F0, 0x5A5A, 0x33CC, 0x3C3C, 0x55AA, 0x9696, 0xA55A, 0x73CE, 0x13C8, 0x324C, 0x3BDC,
    0x6996, 0xC33C, 0x9966, 0x0660, 0x0272, 0x04E4, 0x4E40, 0x2720, 0xC936, 0x936C, 0x39C6,
    0x639C, 0x9336, 0x9CC6, 0x817E, 0xE718, 0xCCF0, 0x0FCC, 0x7744, 0xEE22};
static const uint32_t three_subsets[64] = {
    0xAA685050, 0x6A5A5040, 0x5A5A4200, 0x5450A0A8, 0xA5A50000, 0xA0A05050, 0x5555A0A0, 0x5A5A5050,
    0xAA550000, 0xAA555500, 0xAAAA5500, 0x90909090, 0x94949494, 0xA4A4A4A4, 0xA9A59450, 0x2A0A4250,
    0xA5945040, 0x0A425054, 0xA5A5A500, 0x55A0A0A0, 0xA8A85454, 0x6A6A4040, 0xA4A45000, 0x1A1A0500,
    0x0050A4A4, 0xAAA59090, 0x14696914, 0x69691400, 0xA08585A0, 0xAA821414, 0x50A4A450, 0x6A5A0200,
    0xA9A58000, 0x5090A0A8, 0xA8A09050, 0x24242424, 0x00AA5500, 0x24924924, 0x24499224, 0x50A50A50,
    0x500AA550, 0xAAAA4444, 0x66660000, 0xA5A0A5A0, 0x50A050A0, 0x69286928, 0x44AAAA44, 0x66666600,
    0xAA444444, 0x54A854A8, 0x95809580, 0x96969600, 0xA85454A8, 0x80959580, 0xAA141414, 0x96960000,
    0xAAAA1414, 0xA05050A0, 0xA0A5A5A0, 0x96000000, 0x40804080, 0xA9A8A9A8, 0xAAAAAA44, 0x2A4A5254};
/* The anchor pixel of each subset after the first. */
static const uint8_t anchors_of_two[64] = {
    15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 2,  8, 2, 2, 8,
    8,  15, 2,  8,  2,  2,  8,  8,  2,  2,  15, 15, 6,  8,  2,  8,  15, 15, 2, 8, 2, 2,
    2,  15, 15, 6,  6,  2,  6,  8,  15, 15, 2,  2,  15, 15, 15, 15, 15, 2,  2, 15};
static const uint8_t second_anchors[64] = {
    3,  3,  15, 15, 8, 3,  15, 15, 8,  8,  6, 6,  6, 5,  3, 3,  3,  3,  8,  15, 3,  3,
    6,  10, 5,  8,  8, 6,  8,  5,  15, 15, 8, 15, 3, 5,  6, 10, 8,  15, 15, 3,  15, 5,
    15, 15, 15, 15, 3, 15, 5,  5,  5,  8,  5, 10, 5, 10, 8, 13, 15, 12, 3,  3};
static const uint8_t third_anchors[64] = {
    15, 8, 8, 3,  15, 15, 3,  8,  15, 15, 15, 15, 15, 15, 15, 8,  15, 8,  15, 3,  15, 8,
    15, 8, 3, 15, 6,  10, 15, 15, 10, 8,  15, 3,  15, 10, 10, 8,  9,  10, 6,  15, 8,  15,
    3,  6, 6, 8,  15, 3,  15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 3,  15, 15, 8};

typedef struct bits {
    const uint8_t *bytes;
    int32_t at;
} bits;

static int32_t take(bits *b, int32_t count)
{
    if (count == 0)
        return 0;
    const int32_t byte = b->at / 8,
                  pair = b->bytes[byte] | (byte < 15 ? b->bytes[byte + 1] << 8 : 0);
    const int32_t value = pair >> b->at % 8 & ((1 << count) - 1);
    b->at += count;
    return value;
}

static void read_endpoints(bits *b, const mode *m, int32_t endpoints[6][4])
{
    const int32_t count = 2 * m->subsets, extra = m->endpoint_p | m->shared_p;
    for (int32_t k = 0; k < 4; k++)
        for (int32_t i = 0; i < count; i++)
            endpoints[i][k] = take(b, k < 3 ? m->colour : m->alpha);
    for (int32_t i = 0, p = 0; i < count; i++) {
        if (m->endpoint_p || i % 2 == 0)
            p = take(b, extra);
        for (int32_t k = 0; k < 4; k++) {
            const int32_t width = (k < 3 ? m->colour : m->alpha) + extra;
            const int32_t high = (endpoints[i][k] << extra | p) << (8 - width);
            endpoints[i][k] = k < 3 || m->alpha ? high | high >> width : 255;
        }
    }
}

/* An anchor pixel spends one bit less. */
static void read_weights(bits *b, int32_t width, uint32_t anchors, int32_t weights[16])
{
    const int32_t top = (1 << width) - 1;
    for (int32_t i = 0; i < 16; i++)
        weights[i] = (64 * take(b, width - (int32_t)(anchors >> i & 1)) + top / 2) / top;
}

void lp_bc7_decode(const uint8_t block[16], uint8_t pixels[16][4])
{
    if (block[0] == 0) { /* A reserved mode. */
        memset(pixels, 0, 16 * sizeof *pixels);
        return;
    }
    bits b = {block, 0};
    const mode *m = modes;
    while (!take(&b, 1))
        m++;
    const int32_t partition = take(&b, m->partition), rotation = take(&b, m->rotation);
    const bool swapped = take(&b, m->selector);
    int32_t endpoints[6][4] = {{0}}, weights[2][16];
    read_endpoints(&b, m, endpoints);
    const uint32_t anchors =
        m->subsets == 1   ? 1
        : m->subsets == 2 ? 1 | 1u << anchors_of_two[partition]
                          : 1 | 1u << second_anchors[partition] | 1u << third_anchors[partition];
    read_weights(&b, m->index, anchors, weights[0]);
    if (m->second_index)
        read_weights(&b, m->second_index, anchors, weights[1]);
    for (int32_t i = 0; i < 16; i++) {
        const uint32_t subset = m->subsets == 1   ? 0
                                : m->subsets == 2 ? (uint32_t)two_subsets[partition] >> i & 1
                                                  : three_subsets[partition] >> 2 * i & 3;
        for (int32_t k = 0; k < 4; k++) {
            const int32_t w = weights[m->second_index && (k == 3) != swapped][i];
            const int32_t to = rotation && k == 3 ? rotation - 1 : k == rotation - 1 ? 3 : k;
            pixels[i][to] = (uint8_t)(((64 - w) * endpoints[2 * subset][k] +
                                       w * endpoints[2 * subset + 1][k] + 32) >>
                                      6);
        }
    }
}
