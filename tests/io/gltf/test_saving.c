/* The files that a model names, and what a save keeps. */
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "support/sketch_io.h"

static const float point[] = {1, 2, 3};
static const char png[] = "\x89PNG and so on";

static void put_model(const char *path, const char *buffer_uri, const char *image_uri)
{
    char text[1024];
    snprintf(text, sizeof text,
             "\xEF\xBB\xBF{'asset': {'version': '2.0'},\r\n'buffers': [{'uri': '%s', 'byteLength': "
             "12}],\r\n"
             "'bufferViews': [{'buffer': 0, 'byteLength': 12}], 'images': [{'uri': '%s'}],\r\n"
             "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 1.0, 'type': 'VEC3',"
             " 'max': [340282346638528859811704183484516925440, 2, 3]}],\r\n"
             "'nodes': [{'mesh': 0}], 'meshes': [{'primitives': [{'attributes': {'POSITION': "
             "0}}]}]}\r\n",
             buffer_uri, image_uri);
    put_text(path, text);
}

static void check_and_destroy(lope_asset *asset)
{
    assert_string_equal(reported.warnings, "");
    assert_vec3(asset->surfaces[0].primitive->positions[0], 1, 2, 3);
    assert_memory_equal(asset->images[0].data, png, 4);
    assert_json(asset, "images/0/mimeType", "'image/png'");
    assert_null(json_at(asset, "images/0/uri"));
    lope_asset_destroy(asset);
}

static int make_files(void **state)
{
    (void)state;
    mkdir("in", 0777);
    mkdir("in/my maps", 0777);
    put_bytes("in/point.bin", point, sizeof point);
    put_bytes("outside.bin", point, sizeof point);
    put_bytes("in/my maps/é 100%.png", png, sizeof png);
    put_bytes("outside.png", png, sizeof png);
    return 0;
}

#define IMAGE "my%20maps/%C3%a9%20100%25.png"

static void uris_are_read_as_exporters_write_them_and_images_are_embedded(void **state)
{
    (void)state;
    static const char *const uris[][2] = {
        {"point.bin", IMAGE},
        {"./my maps/../point.bin", "my maps\\\\é 100%.png"},
        {"data:application/gltf-buffer;base64,AACAPwAAAEAAAEBA", "data:image/png;base64,iVBORw=="},
        {"data:,%00%00%80?%00%00%00@%00%00@@", "data:;base64,iVBORw"}};
    for (size_t i = 0; i < sizeof uris / sizeof *uris; i++) {
        put_model("in/Model.GLTF", uris[i][0], uris[i][1]);
        check_and_destroy(save_and_reload(load_path("in/Model.GLTF"), "whole.GLB"));
    }
}

static void uris_may_not_leave_the_folder(void **state)
{
    (void)state;
    static const char *const uris[] = {"../outside.bin",       "my%20maps/../../outside.bin",
                                       "%2e%2e%2foutside.bin", "..\\\\outside.bin",
                                       "/outside.bin",         "file:outside.bin",
                                       "C:\\\\outside.bin",    "point.bin%00.x"};
    for (size_t i = 0; i < sizeof uris / sizeof *uris; i++) {
        put_model("in/model.gltf", uris[i], IMAGE);
        lope_asset *asset;
        assert_int_equal(lope_asset_load_file("in/model.gltf", NULL, &asset, &reported.error),
                         LOPE_ERROR_DATA);
        assert_says(reported.error.message, "in/model.gltf: buffers[0].uri");
        assert_says(reported.error.message, "model's folder");
    }
}

static void an_image_that_cannot_be_had_keeps_its_link(void **state)
{
    (void)state;
    static const char *const uris[] = {"gone.png", "../outside.png", "point.bin", "my maps"};
    for (size_t i = 0; i < sizeof uris / sizeof *uris; i++) {
        put_model("in/model.gltf", "point.bin", uris[i]);
        lope_asset *asset = load_path("in/model.gltf");
        assert_says(reported.warnings, "image-missing: in/model.gltf: images[0]");
        asset = save_and_reload(asset, "in/copy.glb");
        assert_string_equal(json_string_value(json_at(asset, "images/0/uri")), uris[i]);
        assert_int_equal(asset->images[0].size, 0);
        lope_asset_destroy(asset);
    }
}

static void a_bad_buffer_is_named(void **state)
{
    (void)state;
    static const char *const cases[][2] = {{"gone.bin", "in/gone.bin"},
                                           {"data:;base64,AAAA", "3 of 12 bytes"},
                                           {"data:;base64,AA*A", "not base64"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        put_model("in/model.gltf", cases[i][0], IMAGE);
        lope_asset *asset;
        assert_int_not_equal(lope_asset_load_file("in/model.gltf", NULL, &asset, &reported.error),
                             LOPE_OK);
        assert_says(reported.error.message, cases[i][1]);
    }
}

/* One block for every answer, since the bytes need only last until the next call. */
static bool open_from_pack(void *user, const char *path, const void **bytes, size_t *size)
{
    static uint8_t block[32];
    (void)user;
    const bool image = strcmp(path, "my maps/é 100%.png") == 0;
    *size = image ? sizeof png : sizeof point;
    *bytes = memcpy(block, image ? (const void *)png : (const void *)point, *size);
    return image || strcmp(path, "packed.bin") == 0;
}

static void a_model_in_memory_reads_only_through_the_host(void **state)
{
    (void)state;
    lope_load_def def = sketch_load_def();
    def.name = "from a pack";
    lope_asset *asset;
    put_model("model.gltf", "outside.bin", IMAGE);
    const sketch_file *file = get_bytes("model.gltf");
    assert_int_equal(lope_asset_load_memory(file->bytes, file->size, &def, &asset, &reported.error),
                     LOPE_ERROR_FILE);
    assert_says(reported.error.message, "from a pack: buffers[0].uri");
    def.open = open_from_pack;
    assert_int_equal(lope_asset_load_memory(file->bytes, file->size, &def, &asset, NULL),
                     LOPE_ERROR_FILE);
    put_model("model.gltf", "packed.bin", IMAGE);
    file = get_bytes("model.gltf");
    assert_ok(lope_asset_load_memory(file->bytes, file->size, &def, &asset, NULL));
    check_and_destroy(asset);
}

static void the_bin_beside_a_gltf_spares_the_inputs(void **state)
{
    (void)state;
    put_model("in/model.gltf", "point.bin", IMAGE);
    lope_asset *asset = save_and_reload(load_path("in/model.gltf"), "in/../in/point.gltf");
    assert_json(asset, "buffers/0/uri", "'point-2.bin'");
    assert_int_equal(get_bytes("in/point.bin")->size, sizeof point);
    asset = save_and_reload(asset, "a \"b\": 5%.gltf");
    assert_json(asset, "buffers/0/uri", "'a%20%22b%22_%205%25.bin'");
    check_and_destroy(asset);
}

static void a_failed_save_touches_neither_file(void **state)
{
    (void)state;
    lope_asset *asset = sketch_load(sketch_puppet);
    mkdir("taken.gltf", 0777);
    put_text("taken.bin", "earlier work");
    assert_int_equal(lope_asset_save(asset, "taken.gltf", &reported.error), LOPE_ERROR_FILE);
    assert_says(reported.error.message, "taken.gltf: cannot write");
    assert_string_equal((const char *)get_bytes("taken.bin")->bytes, "earlier work");
    assert_int_equal(lope_asset_save(asset, "model.fbx", NULL), LOPE_ERROR_UNSUPPORTED);
    lope_asset_destroy(asset);
}

static void a_save_keeps_what_lope_does_not_understand(void **state)
{
    (void)state;
    static const char sketch[] =
        "{'asset': {'version': '2.0', 'copyright': 'A \\'quoted\\' name, ünïcode'},"
        "'extensionsUsed': ['VRMC_vrm', 'ACME_blob'], 'extensionsRequired': ['VRMC_vrm'],"
        "'extensions': {'VRMC_vrm': {'humanoid': {'hips': {'node': 1}}},"
        " 'ACME_blob': {'odd': {'Bv': [1,2,3]}, 'next': {'f1': [5]}}},"
        "'extras': {'exact': 0.30000000000000004, 'id': 9007199254740993, 'none': [], 'null': "
        "null},"
        "'cameras': [{'type': 'perspective', 'perspective': {'yfov': 0.1, 'znear': 1e-7}}],"
        "'materials': [{'extensions': {'KHR_materials_ior': {'ior': 1.45}}}],"
        "'nodes': [{'camera': 0, 'matrix': [1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1]}, {'extras': 'x'}]}";
    static const char *const kept[] = {"asset",      "extensionsUsed", "extensionsRequired",
                                       "extensions", "extras",         "cameras",
                                       "materials",  "nodes",          "accessors"};
    lope_asset *before = sketch_load(sketch);
    lope_asset *after =
        save_and_reload(save_and_reload(sketch_load(sketch), "kept.gltf"), "kept.glb");
    for (size_t i = 0; i < sizeof kept / sizeof *kept; i++)
        assert_true(json_equal(json_at(before, kept[i]), json_at(after, kept[i])));
    assert_int_equal(after->document.views[0].size, 3);
    assert_memory_equal(after->document.views[0].data, "\1\2\3", 3);
    assert_json(after, "bufferViews/1/byteOffset", "4");
    lope_asset_destroy(before);
    lope_asset_destroy(after);
}

static void saving_again_gives_the_same_bytes(void **state)
{
    (void)state;
    lope_asset_destroy(
        save_and_reload(save_and_reload(sketch_load(sketch_puppet), "1.glb"), "2.glb"));
    const sketch_file first = *get_bytes("1.glb");
    assert_int_equal(get_bytes("2.glb")->size, first.size);
    assert_memory_equal(get_bytes("2.glb")->bytes, first.bytes, first.size);
}

static void a_model_without_data_gets_no_buffer(void **state)
{
    (void)state;
    lope_asset *asset = save_and_reload(sketch_load("{'nodes': [{}]}"), "bare.gltf");
    assert_json(asset, "", "{'asset': {'version': '2.0'}, 'nodes': [{}]}");
    assert_null(fopen("bare.bin", "rb"));
    lope_asset_destroy(asset);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(uris_are_read_as_exporters_write_them_and_images_are_embedded),
        cmocka_unit_test(uris_may_not_leave_the_folder),
        cmocka_unit_test(an_image_that_cannot_be_had_keeps_its_link),
        cmocka_unit_test(a_bad_buffer_is_named),
        cmocka_unit_test(a_model_in_memory_reads_only_through_the_host),
        cmocka_unit_test(the_bin_beside_a_gltf_spares_the_inputs),
        cmocka_unit_test(a_failed_save_touches_neither_file),
        cmocka_unit_test(a_save_keeps_what_lope_does_not_understand),
        cmocka_unit_test(saving_again_gives_the_same_bytes),
        cmocka_unit_test(a_model_without_data_gets_no_buffer),
    };
    return cmocka_run_group_tests(tests, make_files, NULL);
}
