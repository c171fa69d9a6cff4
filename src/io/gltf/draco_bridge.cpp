#include "io/gltf/draco_bridge.h"

#include <draco/compression/decode.h>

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

} // namespace

lp_draco_mesh *lp_draco_create(const uint8_t *data, size_t size, uint32_t *point_count,
                               uint32_t *face_count)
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
