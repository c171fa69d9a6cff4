/* Which state a machine is in, and when. */
#include <stdio.h>

#include "support/machine_io.h"

static void each_comparison_holds_just_where_it_should(void **state)
{
    (void)state;
    static const struct {
        const char *word;
        bool holds[3]; /* Below, at and above. */
    } cases[] = {{"==", {0, 1, 0}}, {"!=", {1, 0, 1}}, {"<", {1, 0, 0}},
                 {"<=", {1, 1, 0}}, {">", {0, 0, 1}},  {">=", {0, 1, 1}}};
    for (int32_t i = 0; i < 6 * 3; i++) {
        char text[256];
        snprintf(text, sizeof text,
                 "'states': [{'name': 'A', 'transitions': [{'to': 'B', 'when': [['x', '%s', 0.1],"
                 " 'a']}]}, {'name': 'B'}]",
                 cases[i / 3].word);
        player p = player_of_layer(text);
        player_set(&p, "x", 0.1 * (i % 3));
        player_step(&p, 0.1f);
        assert_state(&p, "A");
        player_set(&p, "a", 1);
        player_step(&p, 0.1f);
        assert_state(&p, cases[i / 3].holds[i % 3] ? "B" : "A");
        player_release(&p);
    }
}

static void a_trigger_waits_and_is_spent_once_by_every_layer(void **state)
{
    (void)state;
    player p =
        player_make("'layers': [{'name': 'One', 'states': ["
                    " {'name': 'A', 'transitions': [{'to': 'B', 'when': ['t', 'a']}]},"
                    " {'name': 'B', 'transitions': [{'to': 'C', 'when': ['t']}]}, {'name': 'C'}]},"
                    "{'name': 'Two', 'states': [{'name': 'D', 'transitions': [{'to': 'E', 'when': "
                    "['t', 'a']}]},"
                    " {'name': 'E'}]}]");
    player_set(&p, "t", 1);
    player_step(&p, 1);
    assert_near(player_get(&p, "t"), 1, 0);
    player_set(&p, "a", 1);
    player_step(&p, 1);
    assert_string_equal(player_events(&p), "-A +B -D +E");
    assert_near(player_get(&p, "t"), 0, 0);
    assert_near(player_get(&p, "a"), 1, 0);
    player_release(&p);
}

static void an_exit_time_comes_each_cycle_or_once(void **state)
{
    (void)state;
    player p = player_of_layer(
        "'states': [{'name': 'A', 'motion': 'Slow', 'transitions': [{'to': 'B', 'when': ['a'],"
        " 'exit_time': 0.25, 'offset': 0.5}]}, {'name': 'B', 'motion': 'Ramp', 'transitions':"
        " [{'to': 'A', 'when': ['b'], 'exit_time': 1.5}]}]");
    player_step(&p, 0.6f);
    player_set(&p, "a", 1);
    player_step(&p, 1.8f);
    assert_state(&p, "A");
    player_step(&p, 0.2f);
    assert_state(&p, "B");
    assert_near(lope_machine_event_at(p.machine, 0)->time, 0.1, 1e-5);
    assert_near(player_x(&p), 0.6, 1e-5);
    player_step(&p, 1);
    player_set(&p, "b", 1);
    player_step(&p, 5);
    assert_state(&p, "B");
    player_release(&p);
}

static void a_fade_is_linear_with_both_states_running(void **state)
{
    (void)state;
    player p = player_of_layer(
        "'states': [{'name': 'A', 'motion': 'Slow', 'transitions': [{'to': 'B', 'exit_time': 0.1,"
        " 'duration': 0.2, 'relative': true}]}, {'name': 'B', 'motion': 'Ramp'}]");
    player_step(&p, 0.3f);
    assert_near(lope_machine_status(p.machine, 0)->fade, 0.25, 1e-5);
    assert_int_equal(lope_machine_status(p.machine, 0)->previous, 0);
    assert_near(player_x(&p), 0.75 * 0.15 + 0.25 * 0.1, 1e-5);
    player_step(&p, 0.3f);
    assert_int_equal(lope_machine_status(p.machine, 0)->previous, LOPE_NONE);
    assert_near(player_x(&p), 0.4, 1e-5);
    player_release(&p);
}

/* While A fades to B, `t` opens A to Early, `u` opens A to Late, and `b` opens B to Onward. */
static void check_interruption(const char *rules, const char *open, const char *expected)
{
    char text[700];
    snprintf(text, sizeof text,
             "'any': [{'to': 'Any', 'when': [['n', '>', 0]]}], 'states': [{'name': 'A',"
             " 'transitions': [{'to': 'Early', 'when': ['t']}, {'to': 'B', 'when': ['a'],"
             " 'duration': 1, %s}, {'to': 'Late', 'when': ['u']}]}, {'name': 'B', 'transitions':"
             " [{'to': 'Onward', 'when': ['b']}]}, {'name': 'Early'}, {'name': 'Late'},"
             " {'name': 'Onward'}, {'name': 'Any'}]",
             rules);
    player p = player_of_layer(text);
    player_set(&p, "a", 1);
    player_step(&p, 0.2f);
    for (; *open; open++)
        player_set(&p, (char[]){*open, 0}, 1);
    player_step(&p, 0.2f);
    assert_state(&p, expected);
    player_release(&p);
}

static void interruptions_follow_their_source_and_order(void **state)
{
    (void)state;
    check_interruption("'interruption': 'none'", "tub", "B");
    check_interruption("'interruption': 'none'", "n", "Any");
    check_interruption("'interruption': 'source'", "tb", "Early");
    check_interruption("'interruption': 'source'", "tn", "Any");
    check_interruption("'interruption': 'source'", "ub", "B");
    check_interruption("'interruption': 'source', 'ordered': false", "ub", "Late");
    check_interruption("'interruption': 'target'", "tb", "Onward");
    check_interruption("'interruption': 'target'", "t", "B");
    check_interruption("'interruption': 'source_then_target'", "tb", "Early");
    check_interruption("'interruption': 'source_then_target', 'ordered': false", "b", "Onward");
    check_interruption("'interruption': 'target_then_source'", "tb", "Onward");
    check_interruption("'interruption': 'target_then_source'", "t", "Early");
}

static void an_interrupted_fade_goes_on_from_its_frozen_pose(void **state)
{
    (void)state;
    player p = player_of_layer(
        "'any': [{'to': 'C', 'when': ['t'], 'duration': 1}], 'states': [{'name': 'A', 'motion':"
        " 'Ramp', 'transitions': [{'to': 'B', 'exit_time': 0, 'duration': 1}]},"
        " {'name': 'B', 'motion': 'Ten'}, {'name': 'C', 'motion': 'Hundred'}]");
    player_step(&p, 0.5f);
    assert_near(player_x(&p), 5.25, 1e-4);
    player_set(&p, "t", 1);
    player_step(&p, 0);
    assert_near(player_x(&p), 5.25, 1e-4);
    player_step(&p, 0.5f);
    assert_near(player_x(&p), (5.25 + 100) / 2, 1e-4);
    player_release(&p);
}

static void any_state_restarts_itself_only_if_allowed(void **state)
{
    (void)state;
    player p = player_of_layer("'any': [{'to': 'A', 'when': ['a']}, {'to': 'A', 'when': ['t'],"
                               " 'to_self': true}], 'states': [{'name': 'A', 'motion': 'Ramp'}]");
    player_set(&p, "a", 1);
    player_step(&p, 0.3f);
    player_step(&p, 0.3f);
    assert_near(player_x(&p), 0.6, 1e-5);
    player_set(&p, "t", 1);
    player_step(&p, 0.1f);
    assert_near(player_x(&p), 0.1, 1e-5);
    player_release(&p);
}

static void groups_are_entered_and_left_by_their_own_routes(void **state)
{
    (void)state;
    player p = player_of_layer(
        "'entry': [{'to': 'Air', 'when': ['a']}], 'default': 'Idle', 'states': ["
        " {'name': 'Land', 'transitions': [{'exit': true, 'when': ['t']}]}, {'name': 'Idle',"
        "  'transitions': [{'to': 'Air', 'when': ['t']}]},"
        " {'name': 'Air', 'entry': [{'to': 'Dive', 'when': [['n', '==', 1]]}],"
        "  'any': [{'to': 'Rise', 'when': ['u']}], 'transitions': [{'to': 'Land', 'when': ['b']}],"
        "  'states': [{'name': 'Rise', 'transitions': [{'exit': true, 'when': ['t']}]},"
        "   {'name': 'Dive', 'transitions': [{'exit': true}], 'states': [{'name': 'Tuck',"
        "    'transitions': [{'exit': true, 'when': ['t']}]}]}]}]");
    assert_state(&p, "Idle");
    static const struct {
        const char *set, *state;
        double a, n;
    } steps[] = {{"", "Air/Dive/Tuck", 1, 1},  {"u", "Air/Rise", 0, 1}, {"t", "Idle", 0, 0},
                 {"t", "Air/Dive/Tuck", 0, 1}, {"bt", "Land", 0, 0},    {"u", "Land", 0, 0},
                 {"t", "Idle", 0, 0}};
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        player_set(&p, "a", steps[i].a);
        player_set(&p, "n", steps[i].n);
        for (const char *name = steps[i].set; *name; name++)
            player_set(&p, (char[]){*name, 0}, 1);
        player_step(&p, 0.1f);
        assert_state(&p, steps[i].state);
    }
    player_release(&p);
}

static void empty_layers_and_groups_play_nothing(void **state)
{
    (void)state;
    player p = player_make(
        "'layers': [{'name': 'Base', 'states': [{'name': 'A', 'motion': 'Ten', 'transitions':"
        " [{'to': 'Void', 'exit_time': 0.5}]}, {'name': 'Void', 'states': []}]}, {'name': "
        "'Bare'}]");
    player_step(&p, 3);
    assert_state(&p, "A");
    assert_string_equal(player_state(&p, 1), "");
    assert_near(player_x(&p), 10, 1e-5);
    player_release(&p);
}

static void states_that_lead_in_a_circle_do_not_hang(void **state)
{
    (void)state;
    player p = player_of_layer(
        "'states': [{'name': 'A', 'speed': 1e30, 'motion': 'Ramp', 'transitions': [{'to': 'B',"
        " 'when': ['a']}, {'to': 'A', 'exit_time': 0.5}]},"
        " {'name': 'B', 'transitions': [{'to': 'A', 'when': ['a']}]}]");
    player_set(&p, "a", 1);
    player_step(&p, 0);
    assert_string_equal(player_events(&p), "+A -A +B -B +A");
    player_set(&p, "a", 0);
    player_step(&p, 1e30f);
    player_step(&p, 1);
    assert_near(player_x(&p), 0.5, 0.5);
    player_release(&p);
}

static void the_host_can_ask_for_a_state(void **state)
{
    (void)state;
    player p = player_of_layer("'states': [{'name': 'A', 'motion': 'Ten'}, {'name': 'G', 'states':"
                               " [{'name': 'B', 'motion': 'Ramp'}]}]");
    assert_ok(lope_machine_play(p.machine, lope_graph_find_state(p.graph, 0, "G"), 0.4f, 0.5f));
    player_step(&p, 0.2f);
    assert_string_equal(player_events(&p), "+A -A +G/B");
    assert_near(player_x(&p), (10 + 0.7) / 2, 1e-5);
    assert_refused(lope_machine_play(p.machine, 3, 0, 0));
    assert_refused(lope_machine_set(p.machine, lope_graph_find_parameter(p.graph, "n"), 0.5));
    assert_refused(lope_machine_set(p.machine, 0, NAN));
    assert_refused(lope_machine_update(p.machine, -1));
    assert_refused(lope_machine_set_weight(p.machine, 1, 1));
    player_release(&p);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_comparison_holds_just_where_it_should),
        cmocka_unit_test(a_trigger_waits_and_is_spent_once_by_every_layer),
        cmocka_unit_test(an_exit_time_comes_each_cycle_or_once),
        cmocka_unit_test(a_fade_is_linear_with_both_states_running),
        cmocka_unit_test(interruptions_follow_their_source_and_order),
        cmocka_unit_test(an_interrupted_fade_goes_on_from_its_frozen_pose),
        cmocka_unit_test(any_state_restarts_itself_only_if_allowed),
        cmocka_unit_test(groups_are_entered_and_left_by_their_own_routes),
        cmocka_unit_test(empty_layers_and_groups_play_nothing),
        cmocka_unit_test(states_that_lead_in_a_circle_do_not_hang),
        cmocka_unit_test(the_host_can_ask_for_a_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
