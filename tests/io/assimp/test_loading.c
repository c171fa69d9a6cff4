/* FBX from memory, with a host's own files and allocator. */
#include "support/testing.h"

#include <stdlib.h>
#include <string.h>

#include <lope/asset.h>

static const char model[] =
    "FBXHeaderExtension: { FBXVersion: 7400 }\n"
    "Objects: {\n"
    "Model: 1, \"Model::Sign\", \"Mesh\" {\n"
    "  Properties70: {\n P: \"Lcl Translation\", \"Vector3D\", \"\", \"A\", 0, 150.5, 0\n }\n}\n"
    "Geometry: 2, \"Geometry::\", \"Mesh\" {\n"
    "  Vertices: *9 { a: 0,0,0,1,0,0,0,1,0 }\n  PolygonVertexIndex: *3 { a: 0,1,-3 }\n"
    "  LayerElementMaterial: 0 {\n MappingInformationType: \"AllSame\"\n"
    "    ReferenceInformationType: \"IndexToDirect\"\n Materials: *1 { a: 0 }\n }\n"
    "  Layer: 0 {\n LayerElement: {\n Type: \"LayerElementMaterial\"\n TypedIndex: 0\n }\n }\n}\n"
    "Material: 3, \"Material::Paint\", \"\" {\n Version: 102\n }\n"
    "Texture: 4, \"Texture::\", \"\" {\n RelativeFilename: \"C:\\art\\paint.png\"\n }\n"
    "}\n"
    "Connections: {\n"
    "C: \"OO\",1,0\nC: \"OO\",2,1\nC: \"OO\",3,1\nC: \"OP\",4,3,\"DiffuseColor\"\n"
    "}\n";

typedef struct host {
    int64_t left, live;
    int32_t served, warnings;
} host;

static void *allocate(void *user, size_t size)
{
    host *const h = user;
    if (h->left-- == 0)
        return NULL;
    h->live++;
    return malloc(size);
}

static void release(void *user, void *memory)
{
    ((host *)user)->live--;
    free(memory);
}

static bool serve(void *user, const char *path, const void **bytes, size_t *size)
{
    static const char png[] = "\x89PNG\r\n\x1a\n";
    *bytes = png;
    *size = sizeof png;
    assert_null(strchr(path, ':'));
    ((host *)user)->served += strcmp(path, "textures/paint.png") == 0;
    return strcmp(path, "textures/paint.png") == 0;
}

static void count_warning(void *user, const char *code, const char *message)
{
    (void)code, (void)message;
    ((host *)user)->warnings++;
}

static lope_status load(host *h, lope_open_fn *open, lope_asset **asset)
{
    const lope_allocator allocator = {allocate, release, h};
    lope_load_def def;
    lope_load_def_init(&def, sizeof def);
    def.allocator = &allocator;
    def.open = open;
    def.warn = count_warning;
    def.user = h;
    lope_error error;
    const lope_status status = lope_asset_load_memory(model, sizeof model - 1, &def, asset, &error);
    if (status == LOPE_ERROR_UNSUPPORTED) {
        assert_non_null(strstr(error.message, "LOPE_ASSIMP"));
        skip();
    }
    return status;
}

static void textures_come_only_from_the_host(void **state)
{
    (void)state;
    for (int32_t served = 0; served < 2; served++) {
        host h = {.left = -1};
        lope_asset *asset;
        assert_int_equal(load(&h, served ? serve : NULL, &asset), LOPE_OK);
        assert_int_equal(h.served, served);
        assert_int_equal(h.warnings, 1 - served);
        assert_int_equal(lope_asset_surface_count(asset), 1);
        assert_string_equal(lope_skeleton_name(lope_asset_skeleton(asset), 0), "Sign");
        lope_asset_destroy(asset);
    }
}

static void each_allocation_can_fail(void **state)
{
    (void)state;
    lope_status status = LOPE_ERROR_MEMORY;
    for (int64_t allowed = 0; status != LOPE_OK; allowed++) {
        host h = {.left = allowed};
        lope_asset *asset;
        status = load(&h, serve, &asset);
        assert_int_equal(status, h.left < 0 ? LOPE_ERROR_MEMORY : LOPE_OK);
        lope_asset_destroy(asset);
        assert_int_equal(h.live, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(textures_come_only_from_the_host),
                                       cmocka_unit_test(each_allocation_can_fail)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
