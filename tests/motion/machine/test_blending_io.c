/* What a machine shows: trees, layers, inertia, events and root motion. */
#include <stdio.h>

#include "motion/machine/tree.h"
#include "support/machine_io.h"

static player player_of_motion(const char *motion)
{
    char text[2048];
    snprintf(text, sizeof text,
             "'root_motion': {'joint': 'Hips', 'yaw': true}, 'layers': [{'name': 'Base',"
             " 'states': [{'name': 'A', 'motion': %s}]}]",
             motion);
    return player_make(text);
}

static float x_at(const player *p, double x, double y)
{
    player_set(p, "x", x);
    player_set(p, "y", y);
    player_step(p, 0);
    return player_x(p);
}

static void a_1d_tree_blends_neighbours_and_clamps(void **state)
{
    (void)state;
    player p = player_of_motion("{'blend': '1d', 'x': 'x', 'children': [{'clip': 'Hundred',"
                                " 'at': 4}, {'clip': 'Zero', 'at': 0}, {'clip': 'Ten', 'at': 2}]}");
    assert_near(x_at(&p, -5, 0), 0, 1e-5);
    assert_near(x_at(&p, 0.5, 0), 2.5, 1e-5);
    assert_near(x_at(&p, 3, 0), 55, 1e-4);
    assert_near(x_at(&p, 1e38, 0), 100, 1e-4);
    player_release(&p);
}

static void children_keep_in_phase_at_their_mean_length(void **state)
{
    (void)state;
    player p = player_of_motion(
        "{'blend': '1d', 'x': 'x', 'children': [{'clip': 'Ramp', 'at': 0}, {'clip': 'Slow',"
        " 'at': 1, 'time_scale': 0.5}, {'clip': 'Ramp', 'at': 2, 'time_scale': -1,"
        " 'cycle_offset': 0.1}]}");
    player_set(&p, "x", 0.5);
    player_step(&p, 1);
    assert_near(player_x(&p), 1 / 2.5, 1e-5);
    assert_near(x_at(&p, 1, 0), 0.4, 1e-5);
    assert_near(x_at(&p, 2, 0), 0.7, 1e-5);
    player_release(&p);
}

static player player_of_plane(const char *kind, const char *more)
{
    char text[600];
    snprintf(text, sizeof text,
             "{'blend': '%s', 'x': 'x', 'y': 'y', 'children': [{'clip': 'Zero', 'at': [0, 0]},"
             " {'clip': 'Ten', 'at': [1, 0]}, {'clip': 'Hundred', 'at': [0, 1]}%s]}",
             kind, more);
    return player_of_motion(text);
}

static void each_2d_tree_gives_its_own_weights(void **state)
{
    (void)state;
    player p = player_of_plane("simple_directional", "");
    assert_near(x_at(&p, 0.2, 0.3), 32, 1e-3);
    assert_near(x_at(&p, 3, 1), 32.5, 1e-3);
    player_release(&p);
    /* Bands of 0.7, 0.2 and 0.3. */
    p = player_of_plane("freeform_cartesian", "");
    assert_near(x_at(&p, 0.2, 0.3), 32 / 1.2, 1e-3);
    player_release(&p);
    p = player_of_plane("freeform_directional", ", {'clip': 'Zero', 'at': [2, 0]}");
    assert_near(x_at(&p, 0.5, 0), 5, 1e-3);
    assert_near(x_at(&p, 1.5, 0), 5, 1e-3);
    player_release(&p);
    /* A diagonal at full speed has none of the idle in it, as it has in the other two. */
    p = player_of_plane("freeform_directional", "");
    assert_near(x_at(&p, sqrt(0.5), sqrt(0.5)), 55, 1e-2);
    player_release(&p);
}

static void weights_are_whole_at_each_child_and_never_jump(void **state)
{
    (void)state;
    static const char *const kinds[] = {"simple_directional", "freeform_directional",
                                        "freeform_cartesian"};
    for (int32_t kind = 0; kind < 6; kind++) {
        player p = player_of_plane(kinds[kind % 3], kind < 3 ? ""
                                                             : ", {'clip': 'Ten', 'at': [-1, 0]},"
                                                               " {'clip': 'Ten', 'at': [0, -2]}");
        assert_near(x_at(&p, 0, 0), 0, 1e-3);
        assert_near(x_at(&p, 1, 0), 10, 1e-3);
        assert_near(x_at(&p, 0, 1), 100, 1e-3);
        float last = 0;
        for (int32_t i = 0; i < 4000; i++) {
            const double radius = i * 0.0004, angle = i * 0.005;
            const float x = x_at(&p, radius * cos(angle), radius * sin(angle));
            assert_near(x, last, 2);
            last = x;
            lp_leaf leaves[6];
            const double values[] = {radius * cos(angle), radius * sin(angle)};
            float total = 0;
            for (int32_t leaf = lp_tree_leaves(p.graph, 0, values, leaves); leaf-- > 0;)
                total += leaves[leaf].weight;
            assert_near(total, 1, 1e-5);
        }
        player_release(&p);
    }
}

static void a_direct_tree_drives_separate_channels_fully(void **state)
{
    (void)state;
    player p = player_of_motion(
        "{'blend': 'direct', 'children': [{'clip': 'Ten', 'weight': 'x'}, {'clip': 'Smile',"
        " 'weight': 'y'}, {'blend': 'direct', 'normalise': true, 'weight': 'n', 'children':"
        " [{'clip': 'Hundred', 'weight': 3}, 'Zero']}]}");
    player_step(&p, 0.5f);
    assert_near(x_at(&p, 1, 0.5), 10, 1e-5);
    assert_near(lope_pose_morphs(p.pose)[0], 0.25, 1e-5);
    player_set(&p, "n", 1);
    assert_near(x_at(&p, 0, 0), 75, 1e-4);
    player_release(&p);
}

static void a_state_takes_speed_offset_and_time_from_parameters(void **state)
{
    (void)state;
    player p = player_of_layer(
        "'states': [{'name': 'A', 'motion': 'Ramp', 'speed': {'parameter': 'x', 'scale': 2},"
        " 'cycle_offset': 'y'}, {'name': 'B', 'motion': 'Slow', 'time': 'y'},"
        " {'name': 'C', 'motion': {'clip': 'Ramp', 'wrap': 'clamp'}, 'speed': -1}]");
    player_set(&p, "x", 0.5);
    player_step(&p, 0.3f);
    assert_near(x_at(&p, 0.5, 0.1), 0.4, 1e-5);
    lope_machine_play(p.machine, 1, 0, 0);
    player_step(&p, 7);
    assert_near(x_at(&p, 0, 0.8), 0.8, 1e-5);
    assert_string_equal(player_events(&p), "half");
    lope_machine_play(p.machine, 2, 0, 0);
    player_step(&p, 0.3f);
    assert_near(player_x(&p), 0.7, 1e-5);
    assert_string_equal(player_events(&p), "-B +C tock");
    player_release(&p);
}

static void layers_change_only_what_they_key_and_mask(void **state)
{
    (void)state;
    player p = player_make(
        "'layers': [{'name': 'Base', 'states': [{'name': 'A', 'motion': 'Ten'}]},"
        " {'name': 'Arm', 'mask': [{'joint': 'Root', 'weight': 0.5}], 'states': [{'name': 'A',"
        "  'motion': 'Wave'}]},"
        " {'name': 'Hidden', 'mask': ['Root/Hips'], 'states': [{'name': 'A', 'motion': "
        "'Hundred'}]},"
        " {'name': 'Reset', 'weight': 'x', 'states': [{'name': 'A', 'motion': 'Zero'}]},"
        " {'name': 'Add', 'additive': true, 'weight': 'y', 'states': [{'name': 'A', 'motion':"
        "  {'clip': 'Hundred', 'reference': 'Ramp', 'reference_time': 0.5}}]}]");
    player_step(&p, 0.5f);
    assert_near(player_x(&p), 10, 1e-5);
    assert_vec3(player_joint(&p, NODE_LEFT).translation, 1.25, 0.25, 0);
    assert_near(player_joint(&p, NODE_LEFT).rotation.z, sin(EXACT_PI / 16), 1e-4);
    assert_near(x_at(&p, 0.25, 0), 7.5, 1e-5);
    assert_near(x_at(&p, 0.25, 0.1), 7.5 + 9.95, 1e-4);
    assert_ok(lope_machine_set_weight(p.machine, 4, 0));
    assert_near(player_x(&p), 7.5, 1e-5);

    const lope_transform moved = plain_offset(3, 4, 5);
    lope_pose_set(p.pose, NODE_RIGHT, &moved);
    assert_ok(lope_machine_apply(p.machine, p.pose));
    assert_vec3(lope_pose_get(p.pose, NODE_RIGHT).translation, 3, 4, 5);
    player_release(&p);
}

static void an_additive_layer_adds_turns_and_morphs(void **state)
{
    (void)state;
    player p = player_make(
        "'layers': [{'name': 'Base', 'states': [{'name': 'A', 'motion': {'blend': 'direct',"
        " 'children': ['Wave', 'Smile']}}]}, {'name': 'Twice', 'additive': true, 'sync': 'Base',"
        " 'motions': {'A': {'blend': 'direct', 'children': ['Wave', 'Smile']}}}]");
    player_step(&p, 0.25f);
    assert_vec3(player_joint(&p, NODE_LEFT).translation, 1.5, 0.5, 0);
    assert_near(player_joint(&p, NODE_LEFT).rotation.z, sin(EXACT_PI / 8), 1e-4);
    assert_near(lope_pose_morphs(p.pose)[0], 0.5, 1e-5);
    player_release(&p);
}

static void a_synced_layer_follows_and_may_set_the_pace(void **state)
{
    (void)state;
    player p = player_make(
        "'layers': [{'name': 'Base', 'states': [{'name': 'A', 'motion': 'Ramp', 'transitions':"
        " [{'to': 'B', 'when': ['t']}]}, {'name': 'B', 'motion': 'Zero'}]}, {'name': 'Hurt',"
        " 'sync': 'Base', 'sync_timing': true, 'weight': 0.5, 'motions': {'A': 'Slow', 'B': "
        "'Ten'}}]");
    player_step(&p, 0.75f);
    assert_near(player_x(&p), 0.5, 1e-5);
    player_set(&p, "t", 1);
    player_step(&p, 0.1f);
    assert_string_equal(player_state(&p, 1), "B");
    assert_near(player_x(&p), 5, 1e-5);
    player_release(&p);
}

static void a_state_can_keep_what_it_does_not_key(void **state)
{
    (void)state;
    player p = player_of_layer(
        "'states': [{'name': 'A', 'motion': 'Ramp', 'transitions': [{'to': 'B', 'exit_time': "
        "0.6}]},"
        " {'name': 'B', 'motion': 'Wave', 'keep': true, 'transitions': [{'to': 'C', 'exit_time': 1,"
        " 'duration': 1}]}, {'name': 'C', 'motion': 'Wave'}]");
    player_step(&p, 1.1f);
    assert_near(player_x(&p), 0.6, 1e-5);
    assert_vec3(player_joint(&p, NODE_LEFT).translation, 1.5, 0.5, 0);
    player_step(&p, 1);
    assert_near(player_x(&p), 0.3, 1e-5);
    player_release(&p);
}

static void mirroring_swaps_sides_whatever_the_bones_axes(void **state)
{
    (void)state;
    player p = player_of_layer("'states': [{'name': 'A', 'motion': 'Wave', 'mirror': 'a'}]");
    const lope_skeleton *const skeleton = lope_asset_skeleton(p.asset);
    player_step(&p, 0.5f);
    player_x(&p);
    const exact_vec hand =
        exact_point(exact_model(skeleton, p.pose, NODE_LEFT), (exact_vec){1, 0, 0});
    player_set(&p, "a", 1);
    player_step(&p, 0);
    assert_vec3(player_joint(&p, NODE_LEFT).translation, 1, 0, 0);
    const exact_vec other =
        exact_point(exact_model(skeleton, p.pose, NODE_RIGHT), (exact_vec){1, 0, 0});
    assert_true(hand.y > 1);
    assert_small(exact_distance(other, (exact_vec){-hand.x, hand.y, hand.z}), 1e-5);
    player_release(&p);
}

static void inertia_keeps_the_pose_and_its_velocity_then_dies_away(void **state)
{
    (void)state;
    player p = player_of_layer(
        "'any': [{'to': 'C', 'when': ['u'], 'duration': 0.5, 'inertial': true}], 'states': ["
        " {'name': 'A', 'motion': {'blend': 'direct', 'children': ['Ramp', 'Wave', 'Smile']},"
        "  'transitions': [{'to': 'B', 'when': ['t'], 'duration': 0.5, 'inertial': true}]},"
        " {'name': 'B', 'motion': 'Slow'}, {'name': 'C', 'motion': 'Ten'}]");
    player_step(&p, 0.5f);
    player_set(&p, "t", 1);
    player_step(&p, 0.001f);
    assert_int_equal(lope_machine_status(p.machine, 0)->previous, LOPE_NONE);
    assert_near(player_x(&p), 0.501, 3e-5);
    assert_near(lope_pose_morphs(p.pose)[0], 0.501, 3e-5);
    assert_near(player_joint(&p, NODE_LEFT).rotation.z, sin(0.501 * EXACT_PI / 4), 3e-5);
    player_step(&p, 0.2f);
    const float before = player_x(&p);
    player_set(&p, "u", 1);
    player_step(&p, 0);
    assert_near(player_x(&p), before, 1e-4);
    player_step(&p, 0.49f);
    assert_near(player_x(&p), 10, 0.02);
    player_step(&p, 0.01f);
    assert_near(player_x(&p), 10, 1e-5);
    player_release(&p);
}

static void events_come_in_order_with_their_times_and_weights(void **state)
{
    (void)state;
    player p = player_of_motion("{'blend': '1d', 'x': 'x', 'children': [{'clip': 'Ramp', 'at': 0},"
                                " {'clip': 'Slow', 'at': 1, 'time_scale': 2}]}");
    player_set(&p, "x", 0.25);
    player_step(&p, 1.6f);
    assert_string_equal(player_events(&p), "+A tick half tock tick half");
    for (int32_t i = 1; i <= 5; i++) {
        const lope_machine_event *const event = lope_machine_event_at(p.machine, i);
        assert_near(event->time, 0.25 * (i + (i > 3)), 1e-5);
        assert_near(event->weight, i % 3 == 2 ? 0.25 : 0.75, 1e-6);
    }
    player_release(&p);
    p = player_of_layer(
        "'states': [{'name': 'A', 'motion': {'clip': 'Ramp', 'wrap': 'ping_pong'}}]");
    player_step(&p, 100);
    assert_int_equal(lope_machine_event_count(p.machine), 32);
    for (int32_t i = 1; i < 32; i++)
        assert_near(lope_machine_event_at(p.machine, i)->time, 0.5 * i - 0.25, 1e-5);
    player_release(&p);
}

static void clips_in_step_report_a_shared_event_once(void **state)
{
    (void)state;
    player p = player_of_motion("{'blend': '1d', 'x': 'x', 'children': [{'clip': 'Ramp', 'at': 0},"
                                " {'clip': 'Stride', 'at': 1}]}");
    player_set(&p, "x", 0.4);
    player_step(&p, 1);
    assert_string_equal(player_events(&p), "+A tick tock");
    assert_near(lope_machine_event_at(p.machine, 1)->weight, 1, 1e-6);
    assert_near(lope_machine_event_at(p.machine, 2)->weight, 0.6, 1e-6);
    player_release(&p);
}

static void root_motion_leaves_the_pose_and_blends(void **state)
{
    (void)state;
    player p = player_of_motion(
        "{'blend': '1d', 'x': 'x', 'children': [{'clip': 'Zero', 'at': 0}, {'clip': 'Stride',"
        " 'at': 1}, {'clip': 'Veer', 'at': 2}, {'clip': 'Veer', 'at': 3, 'mirror': true}]}");
    player_set(&p, "x", 0.25);
    player_step(&p, 3);
    assert_vec3(lope_machine_root_motion(p.machine).translation, 0, 0, 1.5);
    for (int32_t side = 1; side >= -1; side -= 2) {
        player_set(&p, "x", 2.5 - 0.5 * side);
        player_step(&p, 2);
        const lope_transform moved = lope_machine_root_motion(p.machine);
        assert_vec3(moved.translation, 3 * side, 0, 1);
        assert_near(moved.rotation.y, side, 1e-4);
    }
    player_step(&p, 0.4f);
    assert_vec3(player_joint(&p, NODE_HIPS).translation, 0, 0, 0);
    player_release(&p);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_1d_tree_blends_neighbours_and_clamps),
        cmocka_unit_test(children_keep_in_phase_at_their_mean_length),
        cmocka_unit_test(each_2d_tree_gives_its_own_weights),
        cmocka_unit_test(weights_are_whole_at_each_child_and_never_jump),
        cmocka_unit_test(a_direct_tree_drives_separate_channels_fully),
        cmocka_unit_test(a_state_takes_speed_offset_and_time_from_parameters),
        cmocka_unit_test(layers_change_only_what_they_key_and_mask),
        cmocka_unit_test(an_additive_layer_adds_turns_and_morphs),
        cmocka_unit_test(a_synced_layer_follows_and_may_set_the_pace),
        cmocka_unit_test(a_state_can_keep_what_it_does_not_key),
        cmocka_unit_test(mirroring_swaps_sides_whatever_the_bones_axes),
        cmocka_unit_test(inertia_keeps_the_pose_and_its_velocity_then_dies_away),
        cmocka_unit_test(events_come_in_order_with_their_times_and_weights),
        cmocka_unit_test(clips_in_step_report_a_shared_event_once),
        cmocka_unit_test(root_motion_leaves_the_pose_and_blends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
