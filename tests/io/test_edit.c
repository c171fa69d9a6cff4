/* Adding and removing clips. */
#include "io/edit.h"
#include "support/sketch_io.h"

static const float times[] = {0, 2};
static const lope_track tracks[] = {
    {times, (const float[]){0, 0, 0, 0, 0, 4}, 2, 0, LOPE_PATH_TRANSLATION, LOPE_LINEAR},
    {times, (const float[]){0, 0, 0, 2, 0, 0, -3, -3}, 2, 0, LOPE_PATH_ROTATION, LOPE_LINEAR}};

static void add(lope_asset *asset, const char *name)
{
    assert_ok(lp_edit_add_clip(
        asset, &(lp_new_clip){.name = name, .tracks = tracks, .track_count = 2}, NULL));
}

static void an_added_clip_survives_a_save(void **state)
{
    (void)state;
    lope_asset *asset =
        sketch_load("{'nodes': [{'children': [1],"
                    "'matrix': [2,0,0,0, 0,2,0,0, 0,0,2,0, 5,0,0,1]}, {'translation': [1,0,0]}]}");
    json_t *details = json_pack("{sf}", "speed", 1.5);
    const lp_new_clip clip = {"Say \"hi\"", tracks, 2, &(lope_event){"left", 0.1f}, 1, details};
    assert_ok(lp_edit_add_clip(asset, &clip, NULL));
    json_decref(details);
    asset = save_and_reload(asset, "added.glb");
    assert_string_equal(lope_asset_clip_name(asset, 0), clip.name);
    assert_vec3(node_at(asset, LOPE_NONE, 0, 1), 7, 0, 0);
    assert_vec3(node_at(asset, 0, 1, 1), sqrt(2), sqrt(2), 2);
    assert_null(json_at(asset, "nodes/0/matrix"));
    assert_json(asset, "animations/0/extras/lope",
                "{'version': 1, 'speed': 1.5, 'events': [{'time': 0.1, 'name': 'left'}]}");
    assert_ptr_equal(lp_asset_clip_details(asset, 0), json_at(asset, "animations/0/extras/lope"));
    assert_json(asset, "animations/0/samplers/1/input", "0");
    assert_json(asset, "accessors/0/max", "[2.0]");
    const float *last_rotation = (const float *)asset->document.views[0].data + 12;
    assert_near(last_rotation[3], sqrt(0.5), 1e-6); /* Unit, and on its neighbour's side. */
    lope_asset_destroy(asset);
}

static void replacing_clips_neither_grows_the_file_nor_renumbers(void **state)
{
    (void)state;
    lope_asset *asset = sketch_load(sketch_puppet);
    add(asset, "first");
    add(asset, "second");
    const int32_t later =
        lp_edit_add_accessor(asset, (float[]){42}, 1, 1, COMPONENT_FLOAT, TARGET_NONE);
    asset = save_and_reload(asset, "once.glb");
    for (int32_t round = 0; round < 2; round++) {
        assert_ok(lp_edit_remove_clip(asset, 1, NULL));
        asset = save_and_reload(asset, "again.glb");
        add(asset, round ? "second" : "first");
    }
    asset = save_and_reload(asset, "again.glb");
    const size_t size = get_bytes("once.glb")->size;
    assert_int_equal(get_bytes("again.glb")->size, size);
    json_t *accessor = json_array_get(json_at(asset, "accessors"), (size_t)later);
    assert_near(*(const float *)asset->document
                     .views[json_integer_value(json_object_get(accessor, "bufferView"))]
                     .data,
                42, 0);
    assert_vec3(node_at(asset, 2, 2, 0), 0, 0, 4);
    lope_asset_destroy(asset);
}

static void removal_spares_what_another_clip_shares(void **state)
{
    (void)state;
#define MOVES(sampler)                                                                             \
    "{'samplers': [{" sampler                                                                      \
    "}], 'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'translation'}}]}"
    lope_asset *asset = sketch_load("{'nodes': [{}], 'animations': [" MOVES(
        "'input': {'f1': [0,4]}, 'output': "
        "{'f3': [0,0,0, 9,9,9]}") "," MOVES("'input': 0, 'output': {'f3': [0,0,0, 8,0,0]}") "]}");
    assert_ok(lp_edit_remove_clip(asset, 0, NULL));
    asset = save_and_reload(asset, "removed.glb");
    assert_vec3(node_at(asset, 0, 1, 0), 2, 0, 0);
    assert_refused(lp_edit_remove_clip(asset, 1, NULL));
    assert_ok(lp_edit_remove_clip(asset, 0, NULL));
    asset = save_and_reload(asset, "removed.glb");
    assert_json(asset, "", "{'asset': {'version': '2.0'}, 'nodes': [{}]}");
    lope_asset_destroy(asset);
}

static void a_bad_clip_changes_nothing(void **state)
{
    (void)state;
    lope_asset *asset = sketch_load("{'nodes': [{}]}");
    json_t *before = json_deep_copy(asset->document.json);
    lope_track bad[] = {tracks[0], tracks[0], tracks[0]};
    bad[0].target = 1;
    bad[1].times = (float[]){1, 1};
    bad[2].values = (float[]){0, 0, 0, NAN, 0, 0};
    for (int32_t i = 0; i < 3; i++)
        assert_int_equal(
            lp_edit_add_clip(asset, &(lp_new_clip){.tracks = &bad[i], .track_count = 1}, NULL),
            LOPE_ERROR_DATA);
    assert_refused(lp_edit_add_clip(
        asset, &(lp_new_clip){.name = "caf\xE9", .tracks = tracks, .track_count = 1}, NULL));
    assert_true(json_equal(before, asset->document.json));
    json_decref(before);
    lope_asset_destroy(asset);
}

static void narrow_vertices_are_padded_to_four_bytes(void **state)
{
    (void)state;
    lope_asset *asset = sketch_load("{}");
    assert_int_equal(
        lp_edit_add_accessor(asset, "abcdef", 2, 3, COMPONENT_UNSIGNED_BYTE, TARGET_VERTICES), 0);
    assert_json(asset, "bufferViews/0/byteStride", "4");
    assert_memory_equal(asset->document.views[0].data, "abc\0def", 8);
    lope_asset_destroy(asset);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_added_clip_survives_a_save),
        cmocka_unit_test(replacing_clips_neither_grows_the_file_nor_renumbers),
        cmocka_unit_test(removal_spares_what_another_clip_shares),
        cmocka_unit_test(a_bad_clip_changes_nothing),
        cmocka_unit_test(narrow_vertices_are_padded_to_four_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
