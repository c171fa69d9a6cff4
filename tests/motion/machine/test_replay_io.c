/* What holds of any machine: steps do not matter, it can be rolled back, and it never allocates. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/machine_io.h"

static void long_steps_end_where_short_ones_do(void **state)
{
    (void)state;
    player coarse = player_make(machine_of_everything), fine = player_make(machine_of_everything);
    dice one = {5}, other = {5};
    int32_t changes = 0;
    for (int32_t round = 0; round < 300; round++) {
        player_meddle(&coarse, &one);
        player_meddle(&fine, &other);
        player_step(&coarse, 97.0f / 128);
        exact_matrix travel = exact_compose(plain_offset(0, 0, 0));
        char events[4096] = "";
        for (int32_t i = 0; i < 97; i++) {
            player_step(&fine, 1.0f / 128);
            travel = exact_mul(travel, exact_compose(lope_machine_root_motion(fine.machine)));
            const char *const text = player_events(&fine);
            snprintf(events + strlen(events), sizeof events - strlen(events), "%s%s",
                     events[0] && text[0] ? " " : "", text);
        }
        assert_string_equal(player_events(&coarse), events);
        changes += strchr(events, '+') != NULL;
        assert_near(player_x(&coarse), player_x(&fine), 1e-4);
        assert_small(exact_pose_error(lope_asset_skeleton(coarse.asset), coarse.pose, fine.pose),
                     1e-4);
        assert_small(
            exact_matrix_error(travel, exact_compose(lope_machine_root_motion(coarse.machine))),
            0.02);
    }
    assert_true(changes > 50);
    player_release(&coarse);
    player_release(&fine);
}

static void a_restored_machine_replays_bit_for_bit(void **state)
{
    (void)state;
    player first = player_make(machine_of_everything), second = player_make(machine_of_everything);
    const size_t size = lope_machine_state_size(first.machine);
    char *const saved = malloc(size), *const again = malloc(size);
    dice d = {9};
    for (int32_t round = 0; round < 100; round++) {
        player_meddle(&second, &d);
        player_step(&second, 0.3f);
        assert_ok(lope_machine_save(first.machine, saved, size));
        assert_ok(lope_machine_restore(second.machine, saved, size));
        for (int32_t i = 0; i < 3; i++) {
            player_meddle(&second, (dice[]){d});
            player_meddle(&first, &d);
            player_step(&first, 0.07f);
            player_step(&second, 0.07f);
            for (int32_t joint = NODE_ROOT; joint <= NODE_FACE; joint++) {
                const lope_transform a = player_joint(&first, joint),
                                     b = player_joint(&second, joint);
                assert_memory_equal(&a, &b, sizeof a);
            }
        }
        lope_machine_save(first.machine, saved, size);
        lope_machine_save(second.machine, again, size);
        assert_memory_equal(saved, again, size);
    }
    player foreign = player_of_layer("'states': [{'name': 'A'}]");
    assert_int_equal(lope_machine_restore(foreign.machine, saved, size), LOPE_ERROR_DATA);
    assert_refused(lope_machine_restore(first.machine, saved, size - 1));
    free(saved);
    free(again);
    player_release(&foreign);
    player_release(&first);
    player_release(&second);
}

static void wild_values_leave_the_pose_finite(void **state)
{
    (void)state;
    static const float wild[] = {0, 1e-38f, -1e-7f, 1, 1e9f, -3e38f, 3e38f};
    player p = player_make(machine_of_everything);
    dice d = {3};
    for (int32_t round = 0; round < 200; round++) {
        player_meddle(&p, &d);
        player_set(&p, round % 2 ? "x" : "y", wild[roll_index(&d, 7)]);
        player_step(&p, fabsf(wild[roll_index(&d, 7)]));
        for (int32_t joint = NODE_ROOT; joint <= NODE_FACE; joint++) {
            const lope_transform local = player_joint(&p, joint);
            assert_ok(lope_pose_set(p.pose, joint, &local));
        }
        const lope_transform moved = lope_machine_root_motion(p.machine);
        assert_ok(lope_pose_set(p.pose, 0, &moved));
    }
    player_release(&p);
}

/* Adds everything that the getters give, as a loader of packs would. */
static lope_status copy_graph(const lope_graph *from, const lope_allocator *allocator,
                              lope_graph **to)
{
    lope_graph_def def = *lope_graph_about(from);
    def.allocator = allocator;
    lope_status status = lope_graph_create(&def, to, NULL);
    for (int32_t i = 0; !status && lope_graph_parameter(from, i); i++)
        status = lope_graph_add_parameter(*to, lope_graph_parameter(from, i), NULL);
    for (int32_t i = 0; !status && lope_graph_layer(from, i); i++)
        status = lope_graph_add_layer(*to, lope_graph_layer(from, i), NULL);
    for (int32_t i = 0; !status && lope_graph_state(from, i); i++)
        status = lope_graph_add_state(*to, lope_graph_state(from, i), NULL);
    for (int32_t i = 0; !status && lope_graph_motion(from, i); i++)
        status = lope_graph_add_motion(*to, lope_graph_motion(from, i), NULL);
    for (int32_t i = 0; !status && lope_graph_transition(from, i); i++)
        status = lope_graph_add_transition(*to, lope_graph_transition(from, i), NULL);
    return status ? status : lope_graph_finish(*to, NULL);
}

static void a_copy_plays_alike_and_allocates_only_to_begin(void **state)
{
    (void)state;
    player p = player_make(machine_of_everything), copy = p;
    tally count;
    const lope_allocator allocator = tally_allocator(&count);
    lope_machine_def def;
    lope_machine_def_init(&def, sizeof def);
    def.allocator = &allocator;
    for (int32_t fail_at = 1;; fail_at++) {
        count = (tally){.fail_at = fail_at};
        lope_status status = copy_graph(p.graph, &allocator, &copy.graph);
        def.graph = copy.graph;
        if (status == LOPE_OK)
            status = lope_machine_create(&def, &copy.machine, NULL);
        if (status == LOPE_OK)
            break;
        assert_int_equal(status, LOPE_ERROR_MEMORY);
        lope_graph_destroy(copy.graph);
        assert_int_equal(count.live, 0);
    }
    const int32_t requests = count.requests;
    assert_true(requests < count.fail_at);
    dice d = {1};
    for (int32_t round = 0; round < 200; round++) {
        player_meddle(&copy, (dice[]){d});
        player_meddle(&p, &d);
        player_step(&p, 0.2f);
        player_step(&copy, 0.2f);
        assert_string_equal(player_state(&copy, 0), player_state(&p, 0));
        assert_near(player_x(&copy), player_x(&p), 0);
    }
    assert_int_equal(count.requests, requests);
    assert_refused(lope_graph_add_layer(copy.graph, lope_graph_layer(p.graph, 0), NULL));
    lope_machine_destroy(copy.machine);
    lope_graph_destroy(copy.graph);
    player_release(&p);
}

static void a_compressed_clip_keeps_its_channels(void **state)
{
    (void)state;
    player p = player_of_layer("'states': [{'name': 'A'}]");
    lope_clip *small;
    assert_ok(lope_clip_compress(lope_asset_clip(p.asset, lope_asset_find_clip(p.asset, "Wave")),
                                 NULL, &small, NULL));
    player q = p;
    assert_ok(lope_graph_create(lope_graph_about(p.graph), &q.graph, NULL));
    assert_ok(lope_graph_add_layer(q.graph, lope_graph_layer(p.graph, 0), NULL));
    assert_ok(lope_graph_add_state(q.graph, lope_graph_state(p.graph, 0), NULL));
    lope_graph_motion_def motion;
    lope_graph_motion_def_init(&motion, sizeof motion);
    motion.clip = small;
    assert_refused(lope_graph_add_motion(q.graph, &motion, NULL));
    motion.state = 0;
    assert_ok(lope_graph_add_motion(q.graph, &motion, NULL));
    lope_machine_def def;
    lope_machine_def_init(&def, sizeof def);
    def.graph = q.graph;
    assert_refused(lope_machine_create(&def, &q.machine, NULL));
    assert_ok(lope_graph_finish(q.graph, NULL));
    assert_ok(lope_machine_create(&def, &q.machine, NULL));
    player_step(&q, 0.5f);
    assert_near(player_joint(&q, NODE_LEFT).translation.y, 0.5, 1e-3);
    assert_refused(lope_asset_add_machine(p.asset, q.graph, LOPE_NONE, NULL));
    lope_machine_destroy(q.machine);
    lope_graph_destroy(q.graph);
    lope_clip_destroy(small);
    player_release(&p);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(long_steps_end_where_short_ones_do),
        cmocka_unit_test(a_restored_machine_replays_bit_for_bit),
        cmocka_unit_test(wild_values_leave_the_pose_finite),
        cmocka_unit_test(a_copy_plays_alike_and_allocates_only_to_begin),
        cmocka_unit_test(a_compressed_clip_keeps_its_channels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
