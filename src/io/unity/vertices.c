/* m_VertexData: channels interleaved in streams. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "io/unity/mesh.h"

enum {
    STREAM_COUNT = 4,
    STREAM_ALIGNMENT = 16,
    OLDEST_CHANNEL_COUNT = 6, /* Unity 4. */
    OLD_CHANNEL_COUNT = 8,    /* To 2017. */
    FIRST_NEW_MESH_VERSION = 10,
};

/* As Unity numbers them from 2019. */
typedef enum format {
    FORMAT_F32,
    FORMAT_F16,
    FORMAT_UNORM8,
    FORMAT_SNORM8,
    FORMAT_UNORM16,
    FORMAT_SNORM16,
    FORMAT_U8,
    FORMAT_S8,
    FORMAT_U16,
    FORMAT_S16,
    FORMAT_U32,
    FORMAT_S32,
    FORMAT_COUNT,
} format;

static const uint8_t format_sizes[FORMAT_COUNT] = {4, 2, 1, 1, 2, 2, 1, 1, 2, 2, 4, 4};

typedef struct layout {
    int64_t stream, offset;
    format format;
    int32_t width; /* 0 if absent. */
} layout;

float lp_unity_half(uint16_t bits)
{
    const int32_t exponent = bits >> 10 & 31, fraction = bits & 1023;
    const float size = exponent == 31 ? (fraction ? NAN : INFINITY)
                       : exponent     ? ldexpf((float)(1024 + fraction), exponent - 25)
                                      : ldexpf((float)fraction, -24);
    return bits >> 15 ? -size : size;
}

static float read_number(const uint8_t *bytes, format f)
{
    const uint32_t bits = (uint32_t)little_endian(bytes, format_sizes[f]);
    float real;
    switch (f) {
    case FORMAT_F32:
        memcpy(&real, &bits, sizeof real);
        return real;
    case FORMAT_F16:
        return lp_unity_half((uint16_t)bits);
    case FORMAT_UNORM8:
        return (float)bits / UINT8_MAX;
    case FORMAT_SNORM8:
        return fmaxf((float)(int8_t)bits / INT8_MAX, -1);
    case FORMAT_UNORM16:
        return (float)bits / UINT16_MAX;
    case FORMAT_SNORM16:
        return fmaxf((float)(int16_t)bits / INT16_MAX, -1);
    case FORMAT_S8:
        return (int8_t)bits;
    case FORMAT_S16:
        return (int16_t)bits;
    case FORMAT_S32:
        return (float)(int32_t)bits;
    default:
        return (float)bits;
    }
}

/* Before 2019 a colour format sat at 2, and the later ones were one higher. The editor's version
 * is not in text, and may be stripped from a build, but 2019 also brought m_BonesAABB. */
static bool has_old_formats(const lp_unity_object *object)
{
    const long year = strtol(object->file->editor, NULL, 10);
    if (year > 0)
        return year < 2019;
    return lp_unity_integer(LP_UNITY_FIELD(object, "serializedVersion"), 0) <
               FIRST_NEW_MESH_VERSION &&
           !lp_unity_has(LP_UNITY_FIELD(object, "m_BonesAABB"));
}

static layout read_layout(lp_unity_value field, bool old_formats)
{
    const int64_t code = lp_unity_integer(lp_unity_need(field, "format"), 0);
    const int64_t f = old_formats && code > FORMAT_UNORM8 ? code - 1 : code;
    const layout found = {lp_unity_integer(lp_unity_need(field, "stream"), 0),
                          lp_unity_integer(lp_unity_need(field, "offset"), 0), (format)f,
                          (int32_t)(lp_unity_integer(lp_unity_need(field, "dimension"), 0) & 15)};
    if (found.width == 0)
        return (layout){0};
    if (f >= 0 && f < FORMAT_COUNT && found.width <= 4 && found.stream >= 0 &&
        found.stream < STREAM_COUNT && found.offset >= 0 && found.offset <= UINT8_MAX)
        return found;
    LP_UNITY_FAULT(field,
                   "no channel has stream %" PRId64 ", offset %" PRId64 ", format %" PRId64
                   " and dimension %d",
                   found.stream, found.offset, code, found.width);
    return (layout){0};
}

static void read_layouts(lp_unity_value list, layout layouts[CHANNEL_COUNT])
{
    static const lp_unity_channel old_order[OLD_CHANNEL_COUNT - 1] = {
        CHANNEL_POSITION, CHANNEL_NORMAL, CHANNEL_COLOUR, CHANNEL_UV,
        CHANNEL_UV + 1,   CHANNEL_UV + 2, CHANNEL_UV + 3};
    const int32_t count = lp_unity_count(list);
    const bool old = count == OLDEST_CHANNEL_COUNT || count == OLD_CHANNEL_COUNT;
    if (count != 0 && !old && count != CHANNEL_COUNT && count != CHANNEL_WEIGHTS) {
        lp_unity_fail(list, LOPE_ERROR_UNSUPPORTED,
                      "it has %d channels, where Unity 2017 has %d and later ones %d", count,
                      OLD_CHANNEL_COUNT, CHANNEL_COUNT);
        return;
    }
    for (int32_t i = 0; i < count; i++)
        layouts[!old            ? i
                : i + 1 < count ? (int32_t)old_order[i]
                                : CHANNEL_TANGENT] =
            read_layout(lp_unity_item(list, i), old || has_old_formats(list.object));
    /* Old editors count a colour's four bytes as one value. */
    if (old && layouts[CHANNEL_COLOUR].format == FORMAT_UNORM8)
        layouts[CHANNEL_COLOUR].width = 4;
}

typedef struct streams {
    uint64_t strides[STREAM_COUNT], starts[STREAM_COUNT], size;
} streams;

static streams lay_out_streams(const layout layouts[CHANNEL_COUNT], uint64_t vertex_count)
{
    streams s = {{0}, {0}, 0};
    for (int32_t i = 0; i < CHANNEL_COUNT; i++) {
        const layout *const l = &layouts[i];
        const uint64_t end = (uint64_t)(l->offset + l->width * format_sizes[l->format]);
        s.strides[l->stream] = end > s.strides[l->stream] ? end : s.strides[l->stream];
    }
    for (int32_t i = 0; i < STREAM_COUNT; i++) {
        s.starts[i] = s.size + -s.size % STREAM_ALIGNMENT;
        s.size = s.strides[i] ? s.starts[i] + s.strides[i] * vertex_count : s.size;
    }
    return s;
}

static void read_channel(lp_unity_mesh *mesh, lp_unity_channel channel, const layout *l,
                         const uint8_t *stream, uint64_t stride)
{
    if (!lp_unity_add_channel(mesh, channel, l->width))
        return;
    float *value = mesh->channels[channel].values;
    for (int32_t vertex = 0; vertex < mesh->vertex_count; vertex++, stream += stride)
        for (int32_t k = 0; k < l->width; k++)
            *value++ = read_number(stream + l->offset + k * format_sizes[l->format], l->format);
}

void lp_unity_read_vertices(lp_unity_mesh *mesh)
{
    const lp_unity_value field = lp_unity_need(lp_unity_fields(mesh->object), "m_VertexData");
    const int64_t count = lp_unity_integer(lp_unity_need(field, "m_VertexCount"), 0);
    layout layouts[CHANNEL_COUNT] = {{0}};
    read_layouts(lp_unity_need(field, "m_Channels"), layouts);
    if (count < 0 || count > INT32_MAX / 16)
        LP_UNITY_FAULT(field, "no mesh has %" PRId64 " vertices", count);
    const streams s = lay_out_streams(layouts, (uint64_t)count);
    if (s.size == 0 || !lp_unity_ok(mesh->object->store))
        return;
    const lp_unity_value text = lp_unity_get(field, "_typelessdata");
    const lp_unity_value outside = LP_UNITY_FIELD(mesh->object, "m_StreamData");
    const bool streamed = lp_unity_integer(lp_unity_get(outside, "size"), 0) != 0;
    const lp_bytes data =
        streamed ? lp_unity_streamed(outside, s.size)
                 : lp_unity_bytes(lp_unity_has(text) ? text : lp_unity_get(field, "m_DataSize"));
    if (data.size < s.size) {
        if (data.data || !streamed)
            LP_UNITY_FAULT(field, "%" PRId64 " vertices need %" PRIu64 " bytes, and it has %zu",
                           count, s.size, data.size);
        return;
    }
    mesh->vertex_count = (int32_t)count;
    for (int32_t i = 0; i < CHANNEL_COUNT; i++)
        if (layouts[i].width)
            read_channel(mesh, (lp_unity_channel)i, &layouts[i],
                         data.data + s.starts[layouts[i].stream], s.strides[layouts[i].stream]);
}
