/* The console as a host embeds it. */
#include <stdio.h>

#include "script/console.h"
#include "support/exact.h"
#include "support/testing.h"

typedef struct page {
    char text[4096];
} page;

static void keep(void *user, const char *line)
{
    page *const printed = user;
    const size_t used = strlen(printed->text);
    snprintf(printed->text + used, sizeof printed->text - used, "%s|", line);
}

static lope_console *open_yard(page *printed)
{
    lope_console_def def;
    lope_console_def_init(&def, sizeof def);
    def.print = keep;
    def.user = printed;
    def.instruction_limit = 5000000;
    lope_console *console;
    assert_ok(lope_console_create(&def, &console, NULL));
    assert_ok(lope_console_open(console, "builtin:yard", NULL));
    return console;
}

static void type(lope_console *console, const char *line)
{
    lope_error error;
    if (lope_console_execute(console, line, &error) != LOPE_OK)
        fail_msg("%s: %s", line, error.message);
}

static lope_status run_lua(lope_console *console, const char *text, lope_error *error)
{
    return lope_console_run_lua(console, "mod.lua", text, strlen(text), error);
}

static void a_host_keeps_its_own_scene(void **state)
{
    (void)state;
    lope_asset *asset;
    lope_console *console;
    lope_console_def def;
    lope_console_def_init(&def, sizeof def);
    assert_ok(lope_asset_load_file("builtin:yard", NULL, &asset, NULL));
    assert_ok(lope_asset_create_scene(asset, &def.scene, NULL));
    assert_ok(lope_console_create(&def, &console, NULL));
    type(console, "anim.hover SomeObject 1 1");
    assert_ok(run_lua(console, "add_hover('SomeObject', 2, 1) add_bob('Hull') undo()", NULL));
    assert_int_equal(lope_console_execute(console, "node.add / Extra", NULL),
                     LOPE_ERROR_UNSUPPORTED);
    assert_int_equal(lope_console_execute(console, "anim.play /", NULL), LOPE_ERROR_UNSUPPORTED);
    assert_int_equal(lope_console_execute(console, "save a.glb", NULL), LOPE_ERROR_FILE);
    lope_console_destroy(console);

    lope_scene *const scene = def.scene;
    const int32_t gem = lope_scene_joint(scene, lope_scene_find(scene, "SomeObject"));
    lope_scene_update(scene, 0.25);
    assert_near(lope_pose_get(lope_scene_pose(scene), gem).translation.y, 1.3 + 3, 1e-5);
    assert_int_equal(
        lope_scene_next_driver(scene, lope_scene_find(scene, "Hull"), (lope_driver_id){0}).bits, 0);
    lope_scene_destroy(scene);
    lope_asset_destroy(asset);
}

static void typed_defaults_are_the_library_s(void **state)
{
    (void)state;
    page printed = {""};
    lope_console *const console = open_yard(&printed);
    lope_driver_id driver = {0};
    for (int32_t kind = 0; lp_component_names[kind]; kind++) {
        char line[64];
        snprintf(line, sizeof line, "anim.%s Hull", lp_component_names[kind]);
        type(console, line);
        lope_component_def usual, typed;
        lope_component_def_init(&usual, sizeof usual, (lope_component_kind)kind);
        typed = usual;
        driver = lope_scene_next_driver(lope_console_scene(console), (lope_node_id){0}, driver);
        assert_ok(lope_scene_get_component(lope_console_scene(console), driver, &typed));
        assert_small(
            v3_distance(typed.axis, usual.axis) + v3_distance(typed.tilt_axis, usual.tilt_axis), 0);
        assert_near(typed.speed, usual.speed, 1e-12);
        assert_near(typed.acceleration, usual.acceleration, 1e-12);
        assert_near(typed.amplitude, usual.amplitude, 1e-12);
        assert_near(typed.frequency, usual.frequency, 1e-12);
        assert_near(typed.tilt_angle, usual.tilt_angle, 1e-12);
        assert_near(typed.tilt_frequency, usual.tilt_frequency, 1e-12);
    }
    lope_console_destroy(console);
}

static void completion_follows_the_parameters(void **state)
{
    (void)state;
    page printed = {""};
    lope_console *const console = open_yard(&printed);
    type(console, "anim.spin Propeller");
    const struct {
        const char *line, *offers;
        size_t start;
    } cases[] = {{"anim.s", "anim.spin|anim.set|anim.seek|anim.stop|", 0},
                 {"get ma", "\"Main Camera\"|", 4},
                 {"get \"Main C", "\"Main Camera\"|", 4},
                 {"get Aircraft/", "Aircraft/Body|", 4},
                 {"get prop", "Aircraft/Body/Propeller|", 4},
                 {"anim.rotate \"Main Camera\" d", "down|", 26},
                 {"anim.bob Hull tilt_axis=f", "forward|", 24},
                 {"anim.play / ", "Nod|Wave|", 12},
                 {"anim.set Propeller spin ac", "acceleration|active|", 24},
                 {"anim.set Hull spin ", "", 19},
                 {"help horse.g", "horse.gait|", 5},
                 {"get -- Ve", "", 4},
                 {"nonsense ", "", 0}};
    for (int32_t i = 0; i < LP_COUNT(cases); i++) {
        page offers = {""};
        assert_int_equal(lope_console_complete(console, cases[i].line, keep, &offers),
                         cases[i].start);
        assert_string_equal(offers.text, cases[i].offers);
    }
    lope_console_destroy(console);
}

static page listing(lope_console *console, page *printed)
{
    *printed = (page){""};
    type(console, "anim.list");
    type(console, "get Vehicle");
    type(console, "find Extra");
    return *printed;
}

static void every_edit_can_be_undone_and_redone(void **state)
{
    (void)state;
    static const char *const edits[] = {"anim.rotate Hull",        "anim.set Hull rotate speed 5",
                                        "anim.play Armature Wave", "anim.play / Nod",
                                        "node.move Vehicle 1 2 3", "node.add Vehicle Extra",
                                        "ik.aim Head Extra",       "anim.stop /",
                                        "scene.open builtin:yard"};
    page printed = {""}, states[LP_COUNT(edits) + 1];
    lope_console *const console = open_yard(&printed);
    states[0] = listing(console, &printed);
    for (int32_t i = 0; i < LP_COUNT(edits); i++) {
        type(console, edits[i]);
        states[i + 1] = listing(console, &printed);
        assert_string_not_equal(states[i + 1].text, states[i].text);
    }
    for (int32_t i = LP_COUNT(edits) - 1; i >= 0; i--) {
        type(console, "undo");
        assert_string_equal(listing(console, &printed).text, states[i].text);
    }
    assert_refused(lope_console_execute(console, "undo", NULL));
    for (int32_t i = 1; i <= LP_COUNT(edits); i++) {
        type(console, "redo");
        assert_string_equal(listing(console, &printed).text, states[i].text);
    }
    lope_console_destroy(console);
}

static void add_nodes(lope_console *console, int32_t from, int32_t to)
{
    for (int32_t i = from; i < to; i++) {
        char line[40];
        snprintf(line, sizeof line, "node.add / Extra%d", i);
        type(console, line);
    }
}

static void what_history_forgets_is_freed(void **state)
{
    (void)state;
    page printed = {""};
    lope_console *const console = open_yard(&printed);
    assert_ok(
        run_lua(console, "for i = 1, 1500 do add_bob('Hull') remove_animations('Hull') end", NULL));
    assert_true(lope_console_scene(console)->driver_capacity <= 256);
    assert_true(lp_history_unsaved(&console->history));
    add_nodes(console, 0, 12);
    const size_t held = console->budget.scene_bytes;
    add_nodes(console, 12, 24);
    assert_true(console->budget.scene_bytes < held + held / 4);
    lope_console_destroy(console);
}

static void globals_last_until_a_limit_is_passed(void **state)
{
    (void)state;
    page printed = {""};
    lope_error error;
    lope_console *const console = open_yard(&printed);
    assert_int_equal(run_lua(console, "kept = 7\nerror('no')", &error), LOPE_ERROR_DATA);
    assert_string_equal(error.message, "mod.lua:2: no");
    assert_int_equal(run_lua(console, "print(kept, 'a\\nb')\nwhile true do end", &error),
                     LOPE_ERROR_MEMORY);
    assert_non_null(strstr(error.message, "mod.lua:2: "));
    assert_ok(run_lua(console, "print(kept)", NULL));
    assert_string_equal(printed.text, "7\ta|b|nil|");
    lope_console_destroy(console);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_host_keeps_its_own_scene),
        cmocka_unit_test(typed_defaults_are_the_library_s),
        cmocka_unit_test(completion_follows_the_parameters),
        cmocka_unit_test(every_edit_can_be_undone_and_redone),
        cmocka_unit_test(what_history_forgets_is_freed),
        cmocka_unit_test(globals_last_until_a_limit_is_passed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
