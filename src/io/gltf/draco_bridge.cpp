#include "io/gltf/draco_bridge.h"

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

struct lp_draco_mesh {
    draco::Mesh mesh;
};

namespace
{

template <typename Component>
bool convert(const draco::Mesh &mesh, const draco::PointAttribute &attribute, int32_t width,
             size_t stride, uint8_t *elements)
{
    for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
        Component element[4] = {};
        const draco::AttributeValueIndex value = attribute.mapped_index(point);
        if (value.value() >= attribute.size() ||
            !attribute.ConvertValue(value, static_cast<int8_t>(width), element))
            return false;
        memcpy(elements + point.value() * stride, element,
               static_cast<size_t>(width) * sizeof *element);
    }
    return true;
}

uint32_t take_count(draco::DecoderBuffer &buffer, bool varint)
{
    uint32_t count = 0;
    return (varint ? draco::DecodeVarint(&count, &buffer) : buffer.Decode(&count)) ? count : 0;
}

/* The counts that begin the connectivity, whose layout differs by method and version. */
uint32_t take_size(draco::DecoderBuffer &buffer, const draco::DracoHeader &header)
{
    const bool from_2_0 = header.version_major >= 2;
    const bool from_2_2 = from_2_0 && header.version_minor >= 2;
    const bool edgebreaker = header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING;
    uint8_t traversal = 0;
    if (edgebreaker && buffer.Decode(&traversal) && !from_2_2)
        take_count(buffer, from_2_0);
    const bool varint = edgebreaker ? from_2_0 : from_2_2;
    const uint32_t first = take_count(buffer, varint);
    return std::max(first, take_count(buffer, varint));
}

} // namespace

uint32_t lp_draco_stated_size(const uint8_t *data, size_t size)
{
    try {
        draco::DecoderBuffer buffer;
        buffer.Init(reinterpret_cast<const char *>(data), size);
        draco::DracoHeader header = {};
        draco::GeometryMetadata metadata;
        if (!draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok())
            return 0;
        const bool has_metadata = (header.flags & METADATA_FLAG_MASK) != 0 &&
                                  (header.version_major > 1 || header.version_minor >= 3);
        if (has_metadata && !draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata))
            return 0;
        return take_size(buffer, header);
    } catch (const std::exception &) {
        return UINT32_MAX; /* Unknown, so it must not pass for small. */
    }
}

lp_draco_mesh *lp_draco_create(const uint8_t *data, size_t size, uint32_t *point_count,
                               uint32_t *face_count, bool *no_memory)
{
    try {
        draco::DecoderBuffer buffer;
        buffer.Init(reinterpret_cast<const char *>(data), size);
        auto made = std::make_unique<lp_draco_mesh>();
        if (!draco::Decoder().DecodeBufferToGeometry(&buffer, &made->mesh).ok())
            return nullptr;
        *point_count = made->mesh.num_points();
        *face_count = made->mesh.num_faces();
        return made.release();
    } catch (const std::bad_alloc &) {
        *no_memory = true;
        return nullptr;
    } catch (const std::exception &) { /* A damaged count asks for absurd amounts of memory. */
        return nullptr;
    }
}

void lp_draco_destroy(lp_draco_mesh *mesh)
{
    delete mesh;
}

void lp_draco_indices(const lp_draco_mesh *mesh, uint32_t *indices)
{
    for (draco::FaceIndex face(0); face < mesh->mesh.num_faces(); ++face)
        for (const draco::PointIndex &corner : mesh->mesh.face(face))
            *indices++ = corner.value();
}

bool lp_draco_attribute(const lp_draco_mesh *mesh, uint32_t id, int32_t component_type,
                        int32_t width, size_t stride, uint8_t *elements)
{
    /* By componentType, from 5120. */
    static constexpr decltype(&convert<float>) converters[] = {
        convert<int8_t>,  convert<uint8_t>,  convert<int16_t>, convert<uint16_t>,
        convert<int32_t>, convert<uint32_t>, convert<float>};
    const draco::PointAttribute *const attribute = mesh->mesh.GetAttributeByUniqueId(id);
    return attribute && width <= 4 &&
           converters[component_type - 5120](mesh->mesh, *attribute, width, stride, elements);
}
