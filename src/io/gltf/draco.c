/* KHR_draco_mesh_compression: gives a compressed primitive's accessors plain data. */
#include "io/gltf/accessor.h"
#include "io/gltf/draco_bridge.h"
#include "io/gltf/gltf.h"
#include "io/gltf/storage.h"

/* Primitives may share accessors, and a file may carry plain data as a fallback. */
static bool lacks_data(lp_field reference)
{
    const lp_field accessor = lp_field_follow(reference, "accessors");
    return accessor.json && !lp_field_get(accessor, "bufferView").json;
}

#ifdef LP_HAVE_DRACO

static void attach(lp_field reference, int32_t view, int64_t count)
{
    lope_asset *const asset = reference.reader->asset;
    json_t *const accessor = lp_field_follow(reference, "accessors").json;
    lp_edit_set(asset, accessor, "bufferView", json_integer(view));
    lp_edit_set(asset, accessor, "count", json_integer(count));
    json_object_del(accessor, "byteOffset");
    if (json_object_get(accessor, "min") || json_object_get(accessor, "max"))
        lp_accessor_bound(reference.reader, lp_field_index(reference, "accessors"));
}

static void unpack_attribute(lp_field reference, lp_field id, const lp_draco_mesh *mesh,
                             uint32_t points)
{
    lp_reader *const reader = reference.reader;
    const lp_accessor accessor =
        lp_accessor_describe(reader, lp_field_index(reference, "accessors"));
    const uint32_t number = (uint32_t)lp_field_integer(id, 0, UINT32_MAX, 0);
    const size_t size = (size_t)accessor.width * lp_component_size(accessor.dense.component);
    const size_t stride = (size + 3) & ~(size_t)3;
    uint8_t *const data = lp_arena_array(&reader->asset->arena, points, stride);
    if (!reader_ok(reader))
        return;
    if (!lp_draco_attribute(mesh, number, (int32_t)accessor.dense.component, accessor.width, stride,
                            data))
        LP_FAULT(id, "the Draco data has no attribute %u that suits its accessor", number);
    const lp_bytes bytes = {data, points * stride};
    attach(reference, lp_storage_add_view(reader->asset, bytes, TARGET_VERTICES, stride), points);
}

static void unpack_indices(lp_field primitive, const lp_draco_mesh *mesh, uint32_t faces)
{
    lope_asset *const asset = primitive.reader->asset;
    const lp_field reference = lp_field_get(primitive, "indices");
    const int64_t count = 3 * (int64_t)faces;
    uint32_t *const indices = LP_NEW(&asset->arena, uint32_t, count);
    if (!reader_ok(primitive.reader))
        return;
    lp_draco_indices(mesh, indices);
    const lp_bytes bytes = {(const uint8_t *)indices, (size_t)count * sizeof *indices};
    lp_edit_set(asset, lp_field_follow(reference, "accessors").json, "componentType",
                json_integer(COMPONENT_UNSIGNED_INT));
    attach(reference, lp_storage_add_view(asset, bytes, TARGET_INDICES, 0), count);
    json_object_del(primitive.json, "mode"); /* Even a strip comes out as a list. */
}

/* Quantised weights miss a sum of 1 by more than glTF allows plain ones. */
static void balance_weights(lp_field reference)
{
    lp_reader *const reader = reference.reader;
    const lp_accessor accessor = lp_accessor_follow(reference, 4);
    float *const weights =
        accessor.dense.component == COMPONENT_FLOAT ? lp_accessor_finite(reader, &accessor) : NULL;
    if (!weights)
        return;
    for (int32_t i = 0; i < accessor.count; i++) {
        float *const four = &weights[4 * i];
        const float sum = four[0] + four[1] + four[2] + four[3];
        for (int32_t k = 0; sum > 0 && k < 4; k++)
            four[k] /= sum;
    }
    /* unpack_attribute gave this accessor a packed view of its own. */
    const lp_field field = lp_field_follow(reference, "accessors");
    const int32_t view = lp_field_index(lp_field_get(field, "bufferView"), "bufferViews");
    reader->asset->document.views[view].data = (const uint8_t *)weights;
    attach(reference, view, accessor.count);
}

static void unpack_admitted(lp_field primitive, lp_field extension, lp_bytes packed)
{
    uint32_t points = 0, faces = 0;
    bool no_memory = false;
    lp_draco_mesh *const mesh =
        lp_draco_create(packed.data, packed.size, &points, &faces, &no_memory);
    if (!mesh) {
        lp_field_fail(extension, no_memory ? LOPE_ERROR_MEMORY : LOPE_ERROR_DATA,
                      "%sthe compressed data is damaged", no_memory ? "out of memory, or " : "");
        return;
    }
    const lp_field attributes = lp_field_need(primitive, "attributes");
    const lp_field ids = lp_field_need(extension, "attributes");
    const bool packs_weights =
        lp_field_get(ids, "WEIGHTS_0").json && lacks_data(lp_field_get(attributes, "WEIGHTS_0"));
    for (void *at = json_object_iter(ids.json); at; at = json_object_iter_next(ids.json, at)) {
        const char *const name = json_object_iter_key(at);
        if (lacks_data(lp_field_get(attributes, name)))
            unpack_attribute(lp_field_get(attributes, name), lp_field_get(ids, name), mesh, points);
    }
    if (lacks_data(lp_field_get(primitive, "indices")))
        unpack_indices(primitive, mesh, faces);
    lp_draco_destroy(mesh);
    if (packs_weights && !lp_field_get(attributes, "WEIGHTS_1").json)
        balance_weights(lp_field_get(attributes, "WEIGHTS_0"));
}

/* Draco fills its tables by the counts in its header, before it finds that the data is damaged. */
static void unpack(lp_field primitive, lp_field extension, lp_bytes packed)
{
    const uint64_t bytes_per_element = 200;
    lp_reader *const reader = primitive.reader;
    const uint64_t cost = bytes_per_element * lp_draco_stated_size(packed.data, packed.size);
    lp_field_adopt(extension, lp_meter_claim(reader->asset, cost, reader->error));
    if (!reader_ok(reader))
        return;
    unpack_admitted(primitive, extension, packed);
    lp_meter_refund(reader->asset, cost);
}

#else

static void unpack(lp_field primitive, lp_field extension, lp_bytes packed)
{
    (void)primitive;
    (void)packed;
    lp_field_fail(extension, LOPE_ERROR_UNSUPPORTED,
                  "this build has no Draco decoder; configure it with -DLOPE_DRACO=ON");
}

#endif

static bool decode_primitive(lp_field primitive)
{
    const lp_field extension = lp_field_extension(primitive, EXTENSION_DRACO);
    if (!extension.json)
        return false;
    const int32_t view = lp_field_index(lp_field_need(extension, "bufferView"), "bufferViews");
    const lp_field attributes = lp_field_need(primitive, "attributes");
    bool needed = lacks_data(lp_field_get(primitive, "indices"));
    for (void *at = json_object_iter(attributes.json); at;
         at = json_object_iter_next(attributes.json, at))
        needed = needed || lacks_data(lp_field_get(attributes, json_object_iter_key(at)));
    if (needed && reader_ok(primitive.reader))
        unpack(primitive, extension, primitive.reader->asset->document.views[view]);
    return true;
}

void lp_draco_decode_all(lp_reader *reader)
{
    const lp_field meshes = lp_field_top(reader, "meshes");
    bool compressed = false;
    for (int32_t m = 0; m < lp_field_count(meshes); m++) {
        const lp_field primitives = lp_field_get(lp_field_item(meshes, m), "primitives");
        for (int32_t p = 0; p < lp_field_count(primitives); p++)
            compressed = decode_primitive(lp_field_item(primitives, p)) || compressed;
    }
    if (!compressed || !reader_ok(reader))
        return;
    lp_field_warn(lp_field_root(reader), "decompressed",
                  "its Draco compression is undone, so a saved copy is larger");
    const lp_usage before = lp_storage_usage(reader->asset);
    for (int32_t m = 0; m < lp_field_count(meshes); m++) {
        const lp_field primitives = lp_field_get(lp_field_item(meshes, m), "primitives");
        for (int32_t p = 0; p < lp_field_count(primitives); p++)
            lp_gltf_drop_extension(lp_field_item(primitives, p).json, EXTENSION_DRACO);
    }
    lp_gltf_undeclare_extension(reader->asset, EXTENSION_DRACO);
    lp_storage_sweep(reader->asset, &before);
}
