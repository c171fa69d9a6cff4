/* EXT_meshopt_compression. The library asserts on what it is given, so all is checked first. */
#include <meshoptimizer.h>

#include "io/gltf/gltf.h"

typedef enum codec {
    CODEC_ATTRIBUTES,
    CODEC_TRIANGLES,
    CODEC_INDICES
} codec;

typedef enum filter {
    FILTER_NONE,
    FILTER_OCTAHEDRAL,
    FILTER_QUATERNION,
    FILTER_EXPONENTIAL,
    FILTER_COLOR
} filter;

typedef struct stream {
    codec codec;
    filter filter;
    size_t count, stride;
} stream;

enum {
    NEWER_VERTEX_CODEC = 0xA1,
    BEST_RATIO = 64, /* Two header bits for sixteen bytes that do not change. */
};

static bool is_consistent(stream s)
{
    if (s.codec != CODEC_ATTRIBUTES)
        return (s.stride == 2 || s.stride == 4) && s.filter == FILTER_NONE &&
               (s.codec == CODEC_INDICES || s.count % 3 == 0);
    if (s.filter == FILTER_OCTAHEDRAL)
        return s.stride == 4 || s.stride == 8;
    return s.filter == FILTER_QUATERNION ? s.stride == 8 : s.stride % 4 == 0;
}

static bool decode(stream s, lp_bytes packed, void *out)
{
    if (s.codec == CODEC_TRIANGLES)
        return meshopt_decodeIndexBuffer(out, s.count, s.stride, packed.data, packed.size) == 0;
    if (s.codec == CODEC_INDICES)
        return meshopt_decodeIndexSequence(out, s.count, s.stride, packed.data, packed.size) == 0;
    if (meshopt_decodeVertexBuffer(out, s.count, s.stride, packed.data, packed.size) != 0)
        return false;
    if (s.filter == FILTER_OCTAHEDRAL)
        meshopt_decodeFilterOct(out, s.count, s.stride);
    if (s.filter == FILTER_QUATERNION)
        meshopt_decodeFilterQuat(out, s.count, s.stride);
    if (s.filter == FILTER_EXPONENTIAL)
        meshopt_decodeFilterExp(out, s.count, s.stride);
    return true;
}

lp_bytes lp_meshopt_decode(lp_field extension, lp_bytes packed)
{
    static const char *const codecs[] = {"ATTRIBUTES", "TRIANGLES", "INDICES", NULL};
    static const char *const filters[] = {"NONE",        "OCTAHEDRAL", "QUATERNION",
                                          "EXPONENTIAL", "COLOR",      NULL};
    stream s;
    s.codec = (codec)lp_field_choice(lp_field_need(extension, "mode"), codecs);
    s.filter = (filter)lp_field_choice(lp_field_get(extension, "filter"), filters);
    s.stride = (size_t)lp_field_integer(lp_field_need(extension, "byteStride"), 2, 256, 4);
    s.count = (size_t)lp_field_integer(lp_field_need(extension, "count"), 1, INT32_MAX, 1);
    const int64_t size = (int64_t)s.count * (int64_t)s.stride;
    if (!is_consistent(s))
        LP_FAULT(extension, "its mode, filter, count and byteStride do not go together");
    if (s.filter == FILTER_COLOR ||
        (s.codec == CODEC_ATTRIBUTES && packed.size > 0 && packed.data[0] == NEWER_VERTEX_CODEC))
        lp_field_fail(extension, LOPE_ERROR_UNSUPPORTED,
                      "lope reads only what " EXTENSION_MESHOPT " allows; pack the model with "
                      "gltfpack -c or -cc, not -cz");
    if (size / BEST_RATIO > (int64_t)packed.size)
        LP_FAULT(extension, "%zu bytes cannot hold %zu elements", packed.size, s.count);
    uint8_t *const data =
        reader_ok(extension.reader) ? LP_NEW(&extension.reader->asset->arena, uint8_t, size) : NULL;
    if (data && !decode(s, packed, data))
        LP_FAULT(extension, "the compressed data is damaged");
    return (lp_bytes){data, data ? (size_t)size : 0};
}
