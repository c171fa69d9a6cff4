/* Accessors, primitives and materials, as the typed view gives them. */
#include <meshoptimizer.h>
#include <stdio.h>

#include "support/sketch_io.h"

#define PRIMITIVES(list) "'nodes': [{'mesh': 0}], 'meshes': [{'primitives': [" list "]}]"
#define FIVE_POINTS "'attributes': {'POSITION': {'f3': [0,0,0, 1,0,0, 0,1,0, 1,1,0, 0,2,0]}}"

static void interleaved_and_quantised_values_are_unpacked(void **state)
{
    (void)state;
    lope_asset *asset = sketch_load("{'extensionsRequired': ['KHR_mesh_quantization']," PRIMITIVES(
        "{'attributes': {'POSITION': {'accessor': {'componentType': 5122, 'type': 'VEC3', 'count': "
        "2,"
        "  'bufferView': {'hv': [1,2,3,0, -32768,0,0,0, -4,5,6,0, 0,32767,0], 'byteStride': 16}}},"
        " 'NORMAL': {'accessor': {'componentType': 5122, 'type': 'VEC3', 'count': 2,"
        "  'bufferView': 0, 'byteOffset': 8, 'normalized': true}},"
        " 'COLOR_0': {'B3n': [255,51,0, 0,0,102]}}}") "}");
    const lp_primitive *primitive = asset->surfaces[0].primitive;
    assert_vec3(primitive->positions[1], -4, 5, 6);
    assert_near(primitive->normals[0].x, -1, 0);
    assert_vec3(primitive->normals[1], 0, 1, 0);
    const float colours[] = {1, 0.2f, 0, 1, 0, 0, 0.4f, 1};
    assert_memory_equal(primitive->colours, colours, sizeof colours);
    lope_asset_destroy(asset);
}

static void sparse_values_replace_a_base_or_zeros(void **state)
{
    (void)state;
#define SPARSE                                                                                     \
    "'componentType': 5126, 'type': 'VEC3', 'count': 2, 'sparse': {'count': 1,"                    \
    "'indices': {'componentType': 5123, 'bufferView': {'Hv': [1]}}, 'values': {'bufferView': "     \
    "{'fv': [7,8,9]}}}"
    lope_asset *asset = sketch_load("{" PRIMITIVES(
        "{'attributes': {'POSITION': {'accessor': {'bufferView': {'fv': [1,2,3, 4,5,6]}," SPARSE
        "}}}},"
        "{'attributes': {'POSITION': {'accessor': {" SPARSE "}}}}") "}");
    assert_vec3(asset->surfaces[0].primitive->positions[0], 1, 2, 3);
    assert_vec3(asset->surfaces[0].primitive->positions[1], 7, 8, 9);
    assert_vec3(asset->surfaces[1].primitive->positions[0], 0, 0, 0);
    assert_vec3(asset->surfaces[1].primitive->positions[1], 7, 8, 9);
    lope_asset_destroy(asset);
}

static void strips_and_fans_keep_their_winding(void **state)
{
    (void)state;
    lope_asset *asset = sketch_load("{" PRIMITIVES(
        "{'mode': 5," FIVE_POINTS "}, {'mode': 6, 'indices': {'B1': [4,3,2,1]}," FIVE_POINTS "},"
        "{'mode': 1," FIVE_POINTS "}, {" FIVE_POINTS "}") "}");
    const lp_primitive *primitives = asset->meshes[0].primitives;
    const uint32_t strip[] = {0, 1, 2, 1, 3, 2, 2, 3, 4}, fan[] = {3, 2, 4, 2, 1, 4};
    assert_memory_equal(primitives[0].triangles, strip, sizeof strip);
    assert_memory_equal(primitives[1].triangles, fan, sizeof fan);
    const int32_t counts[] = {3, 2, 0, 1};
    for (int32_t i = 0; i < 4; i++)
        assert_int_equal(primitives[i].triangle_count, counts[i]);
    lope_asset_destroy(asset);
}

static void each_primitive_has_its_material_and_its_texture_coordinates(void **state)
{
    (void)state;
#define TWO_SETS                                                                                   \
    "'attributes': {'POSITION': {'f3': [0,0,0]}, 'TEXCOORD_0': {'f2': [0.5,0.25]}, 'TEXCOORD_1': " \
    "{'f2': [1,0]}}"
    lope_asset *asset = sketch_load(
        "{'images': [{'bufferView': {'Bv': [1,2,3]}, 'mimeType': 'image/png'}],"
        "'samplers': [{'wrapT': 33071, 'magFilter': 9728}], 'textures': [{'source': 0, 'sampler': "
        "0}],"
        "'materials': [{'alphaMode': 'MASK', 'pbrMetallicRoughness': {'baseColorFactor': "
        "[1,0.5,0,1]}},"
        " {'pbrMetallicRoughness': {'baseColorTexture': {'index': 0, 'texCoord': 1, 'extensions':"
        "  {'KHR_texture_transform': {'offset': [0,5], 'scale': [2,3], 'rotation': "
        "1.5707963}}}}}]," PRIMITIVES("{'material': 1," TWO_SETS "}, {'material': 0," TWO_SETS
                                      "}") "}");
    const lp_primitive *primitives = asset->meshes[0].primitives;
    const lp_material *textured = &asset->materials[primitives[0].material];
    assert_int_equal(asset->images[textured->image].size, 3);
    assert_true(textured->nearest && textured->wrap[0] == 10497 && textured->wrap[1] == 33071);
    /* Anticlockwise on a picture whose v runs down. */
    assert_near(primitives[0].uvs[0], 0, 1e-6);
    assert_near(primitives[0].uvs[1], 3, 1e-6);
    assert_near(primitives[1].uvs[1], 0.25, 0);
    assert_near(asset->materials[primitives[1].material].colour[1], 0.5, 0);
    assert_near(asset->materials[0].alpha_cutoff, 0.5, 0);
    lope_asset_destroy(asset);
}

static void only_the_default_scene_is_shown(void **state)
{
    (void)state;
    lope_asset *asset = sketch_load("{'scene': 1, 'scenes': [{'nodes': [0]}, {'nodes': [2]}],"
                                    "'nodes': [{'mesh': 0}, {'mesh': 0}, {'children': [1]}], "
                                    "'meshes': [{'primitives': [{" FIVE_POINTS "}]}]}");
    assert_false(asset->surfaces[0].in_scene);
    assert_true(asset->surfaces[1].in_scene);
    lope_asset_destroy(asset);
}

/* The reference encoder's output, under a header that may lie. */
static lope_status load_meshopt(int32_t stride, int32_t first_byte, size_t cut, lope_asset **asset)
{
    const float positions[] = {1, 2, 3, 4, 5, 6, -7, 8, 9};
    uint8_t packed[512];
    const size_t size = meshopt_encodeVertexBuffer(packed, sizeof packed, positions, 3, 12) - cut;
    packed[0] = (uint8_t)first_byte;
    put_bytes("packed.bin", packed, size);
    char text[1024];
    snprintf(
        text, sizeof text,
        "{'asset': {'version': '2.0'}, 'extensionsUsed': ['EXT_meshopt_compression'],"
        "'extensionsRequired': ['EXT_meshopt_compression'],"
        "'buffers': [{'uri': 'packed.bin', 'byteLength': %zu},"
        " {'byteLength': 36, 'extensions': {'EXT_meshopt_compression': {'fallback': true}}}],"
        "'bufferViews': [{'buffer': 1, 'byteLength': 36, 'extensions': {'EXT_meshopt_compression':"
        " {'buffer': 0, 'byteLength': %zu, 'byteStride': %d, 'count': 3, 'mode': 'ATTRIBUTES'}}}],"
        "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3',"
        " 'min': [0,0,0], 'max': [0,0,0]}]," PRIMITIVES("{'attributes': {'POSITION': 0}}") "}",
        size, size, stride);
    put_text("packed.gltf", text);
    const lope_load_def def = sketch_load_def();
    return lope_asset_load_file("packed.gltf", &def, asset, &reported.error);
}

static void meshopt_is_read_and_saved_plain(void **state)
{
    (void)state;
    lope_asset *asset;
    assert_ok(load_meshopt(12, 0xA0, 0, &asset));
    assert_says(reported.warnings, "decompressed");
    asset = save_and_reload(asset, "plain.glb");
    assert_string_equal(reported.warnings, "");
    assert_vec3(asset->surfaces[0].primitive->positions[2], -7, 8, 9);
    assert_json(asset, "accessors/0/min", "[-7.0, 2.0, 3.0]");
    assert_null(json_at(asset, "extensionsRequired"));
    assert_null(json_at(asset, "bufferViews/0/extensions"));
    lope_asset_destroy(asset);
}

static void meshopt_that_would_abort_the_decoder_is_refused(void **state)
{
    (void)state;
    lope_asset *asset;
    assert_int_equal(load_meshopt(6, 0xA0, 0, &asset), LOPE_ERROR_DATA);
    assert_says(reported.error.message, "byteStride");
    assert_int_equal(load_meshopt(12, 0xA0, 5, &asset), LOPE_ERROR_DATA);
    assert_says(reported.error.message, "damaged");
    assert_int_equal(load_meshopt(12, 0xA1, 0, &asset), LOPE_ERROR_UNSUPPORTED);
    assert_says(reported.error.message, "gltfpack");
}

#define DRACO                                                                                      \
    "'extensions': {'KHR_draco_mesh_compression': {'bufferView': {'Bv': [68,82,65,67,79,2,2]}, "   \
    "'attributes': {'POSITION': 0}}}"

static void draco_gives_way_to_plain_data_and_is_refused_when_damaged(void **state)
{
    (void)state;
    lope_asset *asset = sketch_load("{" PRIMITIVES("{" FIVE_POINTS "," DRACO "}") "}");
    assert_vec3(asset->surfaces[0].primitive->positions[4], 0, 2, 0);
    assert_int_equal(asset->document.view_count, 1);
    lope_asset_destroy(asset);
    assert_int_not_equal(
        sketch_try("{" PRIMITIVES("{'attributes': {'POSITION': {'accessor':"
                                  "{'componentType': 5126, 'type': 'VEC3', 'count': 3}}}," DRACO
                                  "}") "}",
                   &asset),
        LOPE_OK);
    assert_says(reported.error.message, "primitives[0].extensions.KHR_draco_mesh_compression");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(interleaved_and_quantised_values_are_unpacked),
        cmocka_unit_test(sparse_values_replace_a_base_or_zeros),
        cmocka_unit_test(strips_and_fans_keep_their_winding),
        cmocka_unit_test(each_primitive_has_its_material_and_its_texture_coordinates),
        cmocka_unit_test(only_the_default_scene_is_shown),
        cmocka_unit_test(meshopt_is_read_and_saved_plain),
        cmocka_unit_test(meshopt_that_would_abort_the_decoder_is_refused),
        cmocka_unit_test(draco_gives_way_to_plain_data_and_is_refused_when_damaged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
