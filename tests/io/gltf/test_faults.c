/* Bad input gives an error that names the place, and small faults only a warning. */
#include <stdlib.h>
#include <string.h>

#include "io/edit.h"
#include "io/normalise.h"
#include "support/sketch_io.h"

#define MESH(primitive) "'meshes': [{'primitives': [{" primitive "}]}]"
#define ACCESSOR(rest) "{'x': {'accessor': {'componentType': 5126, 'type': 'SCALAR'," rest "}}}"
#define KEYS(sampler)                                                                              \
    "{'nodes': [{}], 'animations': [{'samplers': [{" sampler "}],"                                 \
    "'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'rotation'}}]}]}"
#define ORIGIN "'POSITION': {'f3': [0,0,0]}"

typedef struct fault {
    const char *sketch, *phrase;
} fault;

static const fault damaged[] = {
    {"{'nodes': [{}], 'skins': [{'joints': [0, 88]}]}",
     "model: skins[0].joints[1]: nodes[88] does not exist (the file has 1)"},
    {"{'nodes': [{'children': [1]}, {'children': [0]}]}", "cycle"},
    {"{'nodes': [{'children': [2]}, {'children': [2]}, {}]}", "already a child of node 0"},
    {"{'nodes': [{'children': [0.5]}]}", "nodes[0].children[0]: it must be a whole number"},
    {"{'nodes': [{'children': [null]}]}", "nodes[0].children[0]"},
    {"{'nodes': [{'scale': [1, 1]}]}", "nodes[0].scale: it must have 3 numbers"},
    {"{'nodes': [{'translation': [1e39, 0, 0]}]}", "translation[0]"},
    {"{'nodes': [7]}", "nodes[0]: it must be an object"},
    {"{'nodes': {}}", "nodes: it must be an array"},
    {"{'scenes': [{'nodes': [0]}]}", "scenes[0].nodes[0]"},
    {"{'nodes': [{}], 'skins': [{'joints': []}]}", "skins[0].joints: it is empty"},
    {"{'nodes': [{}, {}], 'skins': [{'joints': [0, 1], 'inverseBindMatrices': {'f16': "
     "[1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1]}}]}",
     "1 matrices for 2 joints"},
    {ACCESSOR("'count': 3, 'bufferView': {'fv': [1, 2]}"),
     "accessors[0]: 3 elements need 12 bytes"},
    {ACCESSOR("'count': 1, 'byteOffset': 4294967295, 'bufferView': {'fv': [1]}"), "accessors[0]"},
    {ACCESSOR("'count': 2, 'bufferView': {'fv': [1, 2], 'byteStride': 2}"), "byteStride"},
    {ACCESSOR("'count': -1"), "accessors[0].count"},
    {ACCESSOR("'count': 2, 'sparse': {'count': 1, 'values': {'bufferView': {'fv': [1]}},"
              "'indices': {'componentType': 5121, 'bufferView': {'Bv': [2]}}}"),
     "element 2 does not exist"},
    {"{'x': {'fv': [1]}, 'bufferViews': [{'buffer': 0, 'byteOffset': 2, 'byteLength': 4}]}",
     "bufferViews[0]: it ends at byte 6"},
    {"{" MESH("'attributes': {'POSITION': {'f3': [0,0,0, 0,'nan',0]}}") "}",
     "element 1 is infinite or not"},
    {"{" MESH("'attributes': {'POSITION': {'f2': [0,0]}}") "}", "must be of type VEC3"},
    {"{" MESH("'attributes': {" ORIGIN ", 'NORMAL': {'f3': [0,0,1, 0,0,1]}}") "}", "NORMAL"},
    {"{" MESH("'attributes': {" ORIGIN "}, 'indices': {'H1': [0,0,1]}") "}", "names vertex 1"},
    {"{" MESH("'attributes': {" ORIGIN "}, 'indices': {'f1': [0,0,0]}") "}", "unsigned"},
    {"{" MESH("'attributes': {" ORIGIN ", 'JOINTS_0': {'B4': [0,0,0,0]}}") "}", "WEIGHTS_0"},
    {"{'nodes': [{'mesh': 0, 'skin': 0}], 'skins': [{'joints': [0]}]," MESH(
         "'attributes': {" ORIGIN
         ", 'JOINTS_0': {'B4': [3,0,0,0]}, 'WEIGHTS_0': {'f4': [1,0,0,0]}}") "}",
     "joint 3, but skins[0] has 1"},
    {KEYS("'input': {'f1': [1, 0]}, 'output': {'f4': [0,0,0,1, 0,0,0,1]}"),
     "samplers[0].input: key 1"},
    {KEYS("'input': {'f1': [0, 1]}, 'output': {'f4': [0,0,0,1]}"), "samplers[0].output: 2 keys"},
    {KEYS("'input': {'f1': [0]}, 'output': {'f4': [0,0,0,0]}"),
     "channels[0]: the rotation at key 0"},
    {KEYS("'input': {'f1': [0]}, 'output': {'f4': [0,0,0,1]}, 'interpolation': 'SMOOTH'"),
     "SMOOTH"},
    {KEYS("'output': {'f4': [0,0,0,1]}"), "samplers[0].input: it is missing"},
};

static const fault small[] = {
    {"{'nodes': [{}, {}], 'skins': [{'joints': [0], 'skeleton': 1}]}", "skeleton-dropped"},
    {"{'nodes': [{}], 'skins': [{'joints': [0], 'skeleton': -1}]}", "skeleton-dropped"},
    {"{'images': [{'uri': 'gone.png'}]}", "image-missing: model: images[0]: gone.png"},
    {"{'materials': [{'pbrMetallicRoughness': {'baseColorTexture': {'index': 3}}}]}",
     "material-ignored"},
    {"{'nodes': [{'matrix': [1,0,0,0, 1,1,0,0, 0,0,1,0, 0,0,0,1]}]}", "shear-ignored"},
    {"{'nodes': [{'rotation': [0,0,0,0]}]}", "rotation-ignored"},
    {"{" MESH("'attributes': {" ORIGIN ", 'NORMAL': {'f3': ['nan',0,0]}}") "}",
     "attribute-ignored"},
    {"{'nodes': [{'mesh': 0}]," MESH("'attributes': {}") "}", "primitive-ignored"},
    {"{'extensions': {'KHR_audio': {'audio': [{'uri': 'a.mp3'}]}}}", "file-not-embedded"},
    {"{'extensionsUsed': ['EXT_mesh_gpu_instancing']}", "instances-ignored"},
    {"{'buffers': [{'byteLength': 4, 'uri': 'spare.bin'}]}", "buffer-dropped"},
};

static void damage_is_refused_by_place(void **state)
{
    (void)state;
    for (size_t i = 0; i < sizeof damaged / sizeof *damaged; i++)
        sketch_refused(damaged[i].sketch, LOPE_ERROR_DATA, damaged[i].phrase);
}

static void small_faults_warn_once(void **state)
{
    (void)state;
    for (size_t i = 0; i < sizeof small / sizeof *small; i++) {
        lope_asset *asset = sketch_load(small[i].sketch);
        assert_ok(lp_asset_decode(asset, NULL));
        assert_says(reported.warnings, small[i].phrase);
        assert_ptr_equal(strchr(reported.warnings, '\n'), strrchr(reported.warnings, '\n'));
        assert_null(json_at(asset, "skins/0/skeleton"));
        lope_asset_destroy(asset);
    }
}

static void what_lope_cannot_read_is_refused_by_name(void **state)
{
    (void)state;
    sketch_refused("{'extensionsRequired': ['KHR_materials_unlit', 'ACME_nurbs']}",
                   LOPE_ERROR_UNSUPPORTED, "ACME_nurbs");
    sketch_refused("{'asset': {'version': '1.0'}}", LOPE_ERROR_UNSUPPORTED, "glTF 1.0");
    sketch_refused("{'asset': {'version': '2.1', 'minVersion': '2.1'}}", LOPE_ERROR_UNSUPPORTED,
                   "minVersion");
}

static void other_kinds_of_file_are_told_apart(void **state)
{
    (void)state;
    static const fault files[] = {{"", "empty"},
                                  {"solid cube", "not a glTF file"},
                                  {"{\"name\": 1}", "not a glTF file"},
                                  {"{\n\"asset\": ,", "line 2, column 10"},
                                  {"\xFF\xFE{", "UTF-16"},
                                  {"version https://git-lfs.github.com/spec/v1", "git lfs pull"}};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        lope_asset *asset;
        assert_int_equal(lope_asset_load_memory(files[i].sketch, strlen(files[i].sketch), NULL,
                                                &asset, &reported.error),
                         LOPE_ERROR_DATA);
        assert_says(reported.error.message, files[i].phrase);
    }
}

static void a_huge_count_meets_the_memory_limit_before_the_allocator(void **state)
{
    (void)state;
    const sketch_file *file =
        sketch_glb("{" MESH("'attributes': {'POSITION': {'accessor':"
                            "{'componentType': 5126, 'type': 'VEC3', 'count': 100000}}}") "}");
    lope_load_def def = sketch_load_def();
    lope_asset *asset;
    def.memory_limit = 1000000;
    assert_int_equal(lope_asset_load_memory(file->bytes, file->size, &def, &asset, NULL),
                     LOPE_ERROR_MEMORY);
    def.memory_limit = 2000000;
    assert_ok(lope_asset_load_memory(file->bytes, file->size, &def, &asset, NULL));
    lope_asset_destroy(asset);
}

static void every_truncation_is_refused(void **state)
{
    (void)state;
    sketch_file *file = sketch_glb(sketch_puppet);
    lope_asset *asset;
    for (uint32_t size = (uint32_t)file->size; size-- > 0;) {
        assert_int_equal(lope_asset_load_memory(file->bytes, size, NULL, &asset, NULL),
                         LOPE_ERROR_DATA);
        memcpy(file->bytes + 8, &size, sizeof size); /* Even when the header agrees. */
        assert_int_equal(lope_asset_load_memory(file->bytes, size, NULL, &asset, NULL),
                         LOPE_ERROR_DATA);
    }
}

/* Changing digits keeps the JSON whole, so the damage reaches the checks behind it. */
static void changed_numbers_are_refused_or_give_a_usable_model(void **state)
{
    (void)state;
    const sketch_file original = *sketch_glb(sketch_puppet);
    dice d = {1};
    int32_t loaded = 0, refused = 0;
    while (loaded + refused < 1500) {
        sketch_file file = original;
        uint8_t *byte = &file.bytes[roll_index(&d, (int32_t)file.size)];
        if (*byte > '9')
            continue;
        *byte = (uint8_t)(*byte >= '0' ? '0' + roll_index(&d, 10) : roll_index(&d, 256));
        lope_asset *asset;
        if (lope_asset_load_memory(file.bytes, file.size, NULL, &asset, &reported.error) !=
            LOPE_OK) {
            assert_says(reported.error.message, "model: ");
            refused++;
            continue;
        }
        for (int32_t i = 0; i < lope_asset_surface_count(asset); i++)
            pose_sketch(asset, 0, 0.3f, i);
        const lope_status status = lp_asset_normalise(asset, 2, (lope_vec3){1, 0, 0}, NULL);
        assert_true(status == LOPE_OK || status == LOPE_ERROR_DATA);
        lope_asset_destroy(asset);
        loaded++;
    }
    assert_true(loaded > 100 && refused > 100);
}

static lope_status load_edit_and_save(const sketch_file *file, const lope_allocator *allocator)
{
    const lope_track track = {
        (float[]){0, 1}, (float[]){0, 0, 0, 0, 0, 1}, 2, 2, LOPE_PATH_TRANSLATION, LOPE_LINEAR};
    const lp_new_clip clip = {"Slide", &track, 1, &(lope_event){"go", 0}, 1, NULL};
    lope_load_def def = sketch_load_def();
    def.allocator = allocator;
    lope_asset *asset;
    int32_t root;
    lope_status status = lope_asset_load_memory(file->bytes, file->size, &def, &asset, NULL);
    status = status ? status : lp_asset_normalise(asset, 2, (lope_vec3){1, 0, 0}, NULL);
    status = status ? status : lp_edit_add_root(asset, "Root", (int32_t[]){1, 6}, 2, &root, NULL);
    status = status ? status : lp_edit_add_clip(asset, &clip, NULL);
    status = status ? status : lp_edit_remove_clip(asset, 0, NULL);
    status = status ? status : lope_asset_save(asset, "edited.glb", NULL);
    lope_asset_destroy(asset);
    return status;
}

static void each_allocation_may_fail(void **state)
{
    (void)state;
    const sketch_file *file = sketch_glb(sketch_puppet);
    tally count = {0};
    const lope_allocator allocator = tally_allocator(&count);
    assert_ok(load_edit_and_save(file, &allocator));
    put_text("edited.glb", "earlier work");
    for (int32_t request = count.requests; request > 0; request--) {
        count = (tally){.fail_at = request};
        assert_int_equal(load_edit_and_save(file, &allocator), LOPE_ERROR_MEMORY);
        assert_int_equal(count.live, 0);
    }
    assert_string_equal((const char *)get_bytes("edited.glb")->bytes, "earlier work");
}

static tally json_count;

static void *json_allocate(size_t size)
{
    return tally_allocator(&json_count).allocate(&json_count, size);
}

static void json_release(void *memory)
{
    tally_allocator(&json_count).release(&json_count, memory);
}

/* jansson reports some of its failures as bad syntax, so any error will do. */
static void each_json_allocation_may_fail(void **state)
{
    (void)state;
    const sketch_file *file = sketch_glb(sketch_puppet);
    json_set_alloc_funcs(json_allocate, json_release);
    assert_ok(load_edit_and_save(file, NULL));
    const sketch_file whole = *get_bytes("edited.glb");
    for (int32_t request = json_count.requests; request > 0; request--) {
        json_count = (tally){.fail_at = request};
        if (load_edit_and_save(file, NULL) == LOPE_OK)
            assert_memory_equal(get_bytes("edited.glb")->bytes, whole.bytes, whole.size);
        assert_int_equal(json_count.live, 0);
    }
    json_set_alloc_funcs(malloc, free);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(damage_is_refused_by_place),
        cmocka_unit_test(small_faults_warn_once),
        cmocka_unit_test(what_lope_cannot_read_is_refused_by_name),
        cmocka_unit_test(other_kinds_of_file_are_told_apart),
        cmocka_unit_test(a_huge_count_meets_the_memory_limit_before_the_allocator),
        cmocka_unit_test(every_truncation_is_refused),
        cmocka_unit_test(changed_numbers_are_refused_or_give_a_usable_model),
        cmocka_unit_test(each_allocation_may_fail),
        cmocka_unit_test(each_json_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
