/* States that are procedural gaits. */
#include <stdlib.h>
#include <string.h>

#include <lope/asset_rig.h>

#include "support/machine_io.h"

typedef struct walker {
    player p;
    lope_rig *rig;
    exact_matrix place;
    int32_t footsteps;
} walker;

static const double grade = 0.1;

static bool hill(void *user, lope_point from, lope_ground *ground)
{
    (void)user;
    ground->height = grade * from.z;
    ground->normal = (lope_vec3){0, 1, (float)-grade};
    return true;
}

static walker walker_make(const char *model, const char *members, lope_ground_fn *ground)
{
    lope_asset *const asset = load_path(model);
    walker w = {.place = exact_compose(plain_offset(0, 0, 0))};
    assert_ok(machine_try(asset, members));
    assert_ok(lope_asset_create_rig(asset, NULL, &w.rig, NULL));
    lope_machine_def def;
    lope_machine_def_init(&def, sizeof def);
    def.rig = w.rig;
    def.ground = ground;
    w.p = player_of(asset, &def);
    return w;
}

static void walker_release(walker *w)
{
    lope_machine_destroy(w->p.machine);
    w->p.machine = NULL;
    lope_rig_destroy(w->rig);
    player_release(&w->p);
}

static void walk(walker *w, int32_t frames)
{
    for (int32_t frame = 0; frame < frames; frame++) {
        player_step(&w->p, 1.0f / 60);
        w->place = exact_mul(w->place, exact_compose(lope_machine_root_motion(w->p.machine)));
        for (int32_t i = 0; i < lope_machine_event_count(w->p.machine); i++)
            w->footsteps += lope_machine_event_at(w->p.machine, i)->kind == LOPE_MACHINE_FOOTSTEP;
    }
}

static exact_vec world_joint(const walker *w, int32_t joint)
{
    player_x(&w->p);
    return exact_point(
        w->place, exact_origin(exact_model(lope_asset_skeleton(w->p.asset), w->p.pose, joint)));
}

/* The share of two seconds for which a joint stays where it is in the world. */
static double stillness(walker *w, int32_t joint)
{
    int32_t still = 0;
    for (int32_t frame = 0; frame < 120; frame++) {
        const exact_vec before = world_joint(w, joint);
        walk(w, 1);
        still += exact_distance(before, world_joint(w, joint)) < 0.002;
    }
    return still / 120.0;
}

static const char stroller[] =
    "'layers': [{'name': 'Base', 'states': [{'name': 'Still', 'transitions': [{'to': 'Go', 'when':"
    " [['x', '>', 0]], 'duration': 0.2}]}, {'name': 'Go', 'motion': {'procedural': 'biped',"
    " 'speed': 'x', 'turn_rate': 'y'}}]}]";

static void a_biped_travels_as_root_motion_with_its_feet_planted(void **state)
{
    (void)state;
    walker w = walker_make("builtin:human", stroller, hill);
    player_set(&w.p, "x", 1.3);
    walk(&w, 60);
    const double start = exact_origin(w.place).z;
    const int32_t toe = lope_rig_joint(w.rig, (lope_role){LOPE_PART_TOE, LOPE_SIDE_LEFT, 0});
    assert_near(stillness(&w, toe), 0.5, 0.2);
    assert_near(exact_origin(w.place).z - start, 2.6, 1e-3);
    assert_near(exact_origin(w.place).y, grade * exact_origin(w.place).z, 1e-3);
    assert_in_range(w.footsteps, 4, 8);
    player_set(&w.p, "y", 45);
    assert_near(stillness(&w, toe), 0.5, 0.25);
    assert_near(exact_direction(w.place, (exact_vec){0, 0, 1}).x, 1, 1e-3);
    walker_release(&w);
}

static const char steed[] =
    "'layers': [{'name': 'Base', 'states': [{'name': 'Go', 'motion': {'procedural': 'horse',"
    " 'speed': 'x', 'turn_rate': 'y'}, 'transitions': [{'to': 'Rear', 'when': ['t']}]},"
    " {'name': 'Rear', 'motion': {'procedural': 'horse', 'action': 'rear'}, 'transitions':"
    " [{'to': 'Trot', 'exit_time': 0.1}]}, {'name': 'Trot', 'motion': {'procedural': 'horse',"
    " 'gait': 'trot'}}]}]";

static void a_horse_obeys_and_its_action_holds_the_state(void **state)
{
    (void)state;
    walker w = walker_make("builtin:horse", steed, hill);
    const int32_t hoof = lope_rig_joint(w.rig, (lope_role){LOPE_PART_TOE, LOPE_SIDE_LEFT, 1});
    player_set(&w.p, "x", 1.5);
    walk(&w, 120);
    assert_near(stillness(&w, hoof), 0.5, 0.25);
    assert_near(exact_origin(w.place).y, grade * exact_origin(w.place).z, 0.02);
    player_set(&w.p, "t", 1);
    walk(&w, 1);
    double highest = 0;
    for (int32_t i = 0; i < 600 && strcmp(player_state(&w.p, 0), "Rear") == 0; i++) {
        highest = fmax(highest, world_joint(&w, hoof).y - exact_origin(w.place).y);
        walk(&w, 1);
    }
    assert_true(highest > 0.8);
    assert_state(&w.p, "Trot");
    walk(&w, 240);
    const double start = exact_origin(w.place).z;
    walk(&w, 60);
    assert_near(exact_origin(w.place).z - start, 4, 0.3);
    walker_release(&w);
}

static void gaits_roll_back_with_their_machine(void **state)
{
    (void)state;
    for (int32_t horse = 0; horse < 2; horse++) {
        walker w =
            walker_make(horse ? "builtin:horse" : "builtin:human", horse ? steed : stroller, NULL);
        player_set(&w.p, "x", 3);
        player_set(&w.p, "y", 20);
        walk(&w, 50);
        const size_t size = lope_machine_state_size(w.p.machine);
        void *const saved = malloc(size);
        assert_ok(lope_machine_save(w.p.machine, saved, size));
        walker again = w;
        const int32_t foot = lope_rig_joint(w.rig, (lope_role){LOPE_PART_FOOT, LOPE_SIDE_LEFT, 0});
        walk(&w, 40);
        const exact_vec first = world_joint(&w, foot);
        assert_ok(lope_machine_restore(w.p.machine, saved, size));
        walk(&again, 40);
        assert_small(exact_distance(first, world_joint(&again, foot)), 0);
        free(saved);
        walker_release(&w);
    }
}

static void a_gait_needs_a_rig_and_moves_that_exist(void **state)
{
    (void)state;
    walker w = walker_make("builtin:horse", steed, NULL);
    assert_ok(machine_try(w.p.asset,
                          "'name': 'Odd', 'layers': [{'name': 'Base', 'states': [{'name':"
                          " 'A', 'motion': {'procedural': 'horse', 'gait': 'hop'}}]}]"));
    lope_graph *graph;
    assert_ok(lope_asset_create_graph(w.p.asset, 1, &graph, NULL));
    lope_machine_def def;
    lope_machine_def_init(&def, sizeof def);
    def.graph = graph;
    lope_machine *machine;
    assert_refused(lope_machine_create(&def, &machine, NULL));
    def.rig = w.rig;
    assert_int_equal(lope_machine_create(&def, &machine, &reported.error), LOPE_ERROR_DATA);
    assert_says(reported.error.message, "no gait \"hop\"");
    lope_graph_destroy(graph);
    walker_release(&w);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_biped_travels_as_root_motion_with_its_feet_planted),
        cmocka_unit_test(a_horse_obeys_and_its_action_holds_the_state),
        cmocka_unit_test(gaits_roll_back_with_their_machine),
        cmocka_unit_test(a_gait_needs_a_rig_and_moves_that_exist),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
