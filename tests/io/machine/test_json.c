/* Machines as JSON: what is refused and why, and what survives being written. */
#include <stdio.h>
#include <string.h>

#include "io/edit.h"
#include "io/machine/machine.h"
#include "support/machine_io.h"

static void faults_name_their_place_and_the_nearest_name(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"'states': [{'name': 'A', 'motion': 'Rmap'}]",
         "machine.json: layers[0].states[\"A\"].motion: there is no clip \"Rmap\"; did you mean "
         "\"Ramp\"?"},
        {"'states': [{'name': 'A', 'motoin': 'Ramp'}]", "did you mean \"motion\"?"},
        {"'states': [{'name': 'Idle', 'transitions': [{'to': 'Idel', 'exit_time': 1}]}]",
         "transitions[0].to: there is no state \"Idel\"; did you mean \"Idle\"?"},
        {"'states': [{'name': 'A', 'transitions': [{'to': 'A'}]}]", "would never fire"},
        {"'states': [{'name': 'A', 'transitions': [{'exit_time': 1}]}]", "either \"to\" or"},
        {"'states': [{'name': 'A'}], 'any': [{'to': 'A', 'when': ['x', '>', 1]}]", "a list of its"},
        {"'states': [{'name': 'A'}], 'any': [{'to': 'A', 'when': [['x', '~~~', 1]]}]", "one of =="},
        {"'states': [{'name': 'A'}], 'any': [{'to': 'A', 'when': [['x', '>', '1']]}]", "a number"},
        {"'states': [{'name': 'A'}], 'any': [{'to': 'A', 'exit_time': -1}]", "0 or more"},
        {"'states': [{'name': 'A', 'speed': 'pace'}]", "no parameter \"pace\""},
        {"'states': [{'name': 'A'}, {'name': 'A'}]", "already a state"},
        {"'states': [{'name': 'A/B'}]", "no slash"},
        {"'states': [null]", "states[0]: it must be an object"},
        {"'mask': ['Root/Hisp']", "did you mean \"Hips\"?"},
        {"'mask': [null]", "mask[0]"},
        {"'sync': 'Base'", "no earlier layer"},
        {"'states': [{'name': 'A', 'motion': {'blend': '1d', 'x': 'x', 'children': [{}]}}]",
         "children[0].at: it is missing"},
        {"'states': [{'name': 'A', 'motion': {'clip': 'Ten', 'time_scale': 0}}]", "not 0"},
        {"'states': [{'name': 'A', 'motion': 99}]", "animations[99] does not exist"},
        {"'default': 'S', 'states': [{'name': 'G', 'states': [{'name': 'S'}]},"
         " {'name': 'H', 'states': [{'name': 'S'}]}]",
         "could be \"G/S\" or \"H/S\""},
        {"'states': [{'name': 'G', 'default': 'H', 'states': []}, {'name': 'H', 'states':"
         " [{'name': 'S'}], 'entry': [{'to': 'G', 'when': ['a']}]}]",
         "entering \"G\" leads back to it"},
    };
    lope_asset *const asset = machine_model();
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char text[400];
        snprintf(text, sizeof text, "'layers': [{'name': 'Base', %s}]", cases[i][0]);
        reported.error.message[0] = 0;
        const lope_status status = machine_try(asset, text);
        assert_says(reported.error.message, cases[i][1]);
        assert_int_equal(status, LOPE_ERROR_DATA);
    }
    put_text("newer.json", "{'version': 2, 'novelty': 1}");
    assert_int_equal(lope_asset_load_machine(asset, "newer.json", LOPE_NONE, NULL),
                     LOPE_ERROR_UNSUPPORTED);
    assert_int_equal(lope_asset_machine_count(asset), 0);
    lope_asset_destroy(asset);
}

static void nesting_is_bounded(void **state)
{
    (void)state;
    static const char *const forms[][2] = {
        {"'states': [", "{'name': 'G', 'states': ["},
        {"'states': [{'name': 'A', 'motion': ", "{'blend': 'direct', 'children': ["}};
    lope_asset *const asset = machine_model();
    for (int32_t form = 0; form < 2; form++) {
        char text[4096];
        int length = snprintf(text, sizeof text, "'layers': [{'name': 'L', %s", forms[form][0]);
        for (int32_t i = 0; i < 100; i++)
            length += snprintf(text + length, sizeof text - (size_t)length, "%s",
                               i < 50 ? forms[form][1] : "]}");
        snprintf(text + length, sizeof text - (size_t)length, "%s]}]", form ? "}" : "");
        assert_int_equal(machine_try(asset, text), LOPE_ERROR_DATA);
        assert_says(reported.error.message, "at most 32 deep");
    }
    lope_asset_destroy(asset);
}

/* Puts `wrong` in place of each value in turn. What is still accepted must play. */
static int32_t damage(lope_asset *asset, const json_t *top, json_t *within, json_t *wrong)
{
    int32_t refused = 0;
    void *member = json_object_iter(within);
    for (size_t i = 0; member || i < json_array_size(within); i++) {
        json_t *const right =
            json_incref(member ? json_object_iter_value(member) : json_array_get(within, i));
        refused += damage(asset, top, right, wrong);
        member ? json_object_iter_set(within, member, wrong) : json_array_set(within, i, wrong);
        lope_graph *graph;
        if (lp_machine_read(asset, top, LOPE_NONE, &graph, NULL) == LOPE_OK) {
            lope_machine_def def;
            lope_machine_def_init(&def, sizeof def);
            def.graph = graph;
            lope_machine *machine;
            assert_ok(lope_machine_create(&def, &machine, NULL));
            assert_ok(lope_machine_update(machine, 0.1f));
            lope_machine_destroy(machine);
        }
        refused += !graph;
        lope_graph_destroy(graph);
        member ? json_object_iter_set_new(within, member, right)
               : json_array_set_new(within, i, right);
        member = member ? json_object_iter_next(within, member) : NULL;
    }
    return refused;
}

static void any_value_of_the_wrong_kind_is_refused_or_plays(void **state)
{
    (void)state;
    player p = player_make(machine_of_everything);
    json_t *const top = json_at(p.asset, "extensions/LOPE_scene/machines/0");
    json_t *const wrong = json_pack("[nsf[]{}]", "", -3e38);
    for (size_t i = 0; i < json_array_size(wrong); i++)
        assert_true(damage(p.asset, top, top, json_array_get(wrong, i)) > 50);
    json_decref(wrong);
    player_release(&p);
}

static void a_graph_written_and_saved_plays_the_same(void **state)
{
    (void)state;
    player p = player_make(machine_of_everything), source = player_make(machine_of_everything);
    assert_ok(lope_asset_add_machine(source.asset, source.graph, LOPE_NONE, NULL));
    assert_int_equal(lope_asset_machine_count(source.asset), 1);
    assert_ok(lope_asset_save_machine(source.asset, 0, "written.json", NULL));
    assert_says((const char *)get_bytes("written.json")->bytes, "\"/Air/Fall\"");
    lope_asset *const bare = machine_model();
    assert_ok(lope_asset_load_machine(bare, "written.json", NODE_ROOT, NULL));
    player q = player_of(save_and_reload(bare, "saved.glb"), NULL);
    assert_string_equal(lope_asset_machine_name(q.asset, 0), "All");
    assert_int_equal(lope_asset_machine_node(q.asset, 0), NODE_ROOT);
    dice d = {2};
    for (int32_t round = 0; round < 500; round++) {
        player_meddle(&q, (dice[]){d});
        player_meddle(&p, &d);
        player_step(&p, 0.2f);
        player_step(&q, 0.2f);
        assert_string_equal(player_state(&q, 0), player_state(&p, 0));
        assert_near(player_x(&q), player_x(&p), 0);
        assert_small(exact_pose_error(lope_asset_skeleton(p.asset), p.pose, q.pose), 1e-6);
        assert_small(exact_transform_error(lope_machine_root_motion(p.machine),
                                           lope_machine_root_motion(q.machine)),
                     1e-6);
    }
    player_release(&source);
    player_release(&p);
    player_release(&q);
}

static void joints_are_named_from_the_machines_node(void **state)
{
    (void)state;
    lope_asset *const asset = sketch_load(
        "{'nodes': [{'name': 'One', 'children': [1]}, {'name': 'Arm'}, {'name': 'Two', 'children':"
        " [3]}, {'name': 'Arm'}]}");
    put_text("arms.json", "{'version': 1, 'layers': [{'name': 'L', 'mask': ['Arm',"
                          " {'joint': '', 'weight': 0.5, 'branch': false}]}]}");
    assert_int_equal(lope_asset_load_machine(asset, "arms.json", LOPE_NONE, &reported.error),
                     LOPE_ERROR_DATA);
    assert_says(reported.error.message, "several joints");
    assert_refused(lope_asset_load_machine(asset, "arms.json", 4, NULL));
    assert_ok(lope_asset_load_machine(asset, "arms.json", 2, NULL));
    assert_string_equal(lope_asset_machine_name(asset, 0), "arms");
    player p = player_of(asset, NULL);
    const float expected[] = {0, 0, 0.5f, 1};
    assert_memory_equal(lope_graph_layer(p.graph, 0)->mask, expected, sizeof expected);
    player_release(&p);
}

static void removing_a_clip_keeps_the_numbers_of_the_others_right(void **state)
{
    (void)state;
    lope_asset *const asset = machine_model();
    assert_ok(machine_try(asset,
                          "'layers': [{'name': 'L', 'states': [{'name': 'A', 'speed': 2,"
                          " 'motion': {'blend': 'direct', 'children': [0, 1, {'clip': 2,"
                          " 'weight': 3}]}}]}, {'name': 'M', 'sync': 'L', 'motions': {'A': 4}}]"));
    assert_ok(lp_edit_remove_clip(asset, 1, NULL));
    assert_json(asset, "extensions/LOPE_scene/machines/0/layers",
                "[{'name': 'L', 'states': [{'name': 'A', 'speed': 2, 'motion': {'blend': 'direct',"
                " 'children': [0, 'Ten', {'clip': 1, 'weight': 3}]}}]},"
                " {'name': 'M', 'sync': 'L', 'motions': {'A': 3}}]");
    lope_asset_destroy(asset);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(faults_name_their_place_and_the_nearest_name),
        cmocka_unit_test(nesting_is_bounded),
        cmocka_unit_test(any_value_of_the_wrong_kind_is_refused_or_plays),
        cmocka_unit_test(a_graph_written_and_saved_plays_the_same),
        cmocka_unit_test(joints_are_named_from_the_machines_node),
        cmocka_unit_test(removing_a_clip_keeps_the_numbers_of_the_others_right),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
