/* Paths, ids, components, players and constraints, on skeletons made here. */
#include <stdio.h>
#include <stdlib.h>

#include "scene/scene.h"
#include "support/made_up.h"
#include "support/testing.h"

static const double day = 86400;

typedef struct fixture {
    lope_skeleton *skeleton;
    lope_scene *scene;
} fixture;

static fixture make(const int32_t *parents, const char *const *names, const lope_transform *rest,
                    int32_t count)
{
    fixture made;
    lope_skeleton_def bones;
    lope_skeleton_def_init(&bones, sizeof bones);
    bones.parents = parents;
    bones.names = names;
    bones.rest = rest;
    bones.joint_count = count;
    assert_ok(lope_skeleton_create(&bones, &made.skeleton, NULL));
    lope_scene_def def;
    lope_scene_def_init(&def, sizeof def);
    def.skeleton = made.skeleton;
    assert_ok(lope_scene_create(&def, &made.scene, NULL));
    return made;
}

static void finish(fixture done)
{
    lope_scene_destroy(done.scene);
    lope_skeleton_destroy(done.skeleton);
}

enum {
    UPPER,
    MIDDLE,
    END,
    TARGET,
    POLE,
    ARM_COUNT
};

static fixture arm(void)
{
    const int32_t parents[] = {LOPE_NONE, UPPER, MIDDLE, LOPE_NONE, LOPE_NONE};
    const char *const names[] = {"Upper", "Middle", "End", "Target", "Pole"};
    const lope_transform rest[] = {plain_offset(0, 2, 0), plain_offset(0, -1, 0.1f),
                                   plain_offset(0, -1, -0.1f), plain_offset(0, 1, 1),
                                   plain_offset(5, 2, 0)};
    return make(parents, names, rest, ARM_COUNT);
}

static lope_component_def usual(lope_component_kind kind)
{
    lope_component_def def;
    lope_component_def_init(&def, sizeof def, kind);
    return def;
}

static lope_driver_id add(lope_scene *scene, int32_t joint, lope_component_def def)
{
    lope_driver_id driver;
    assert_ok(lope_scene_add_component(scene, lope_scene_node(scene, joint), &def, &driver, NULL));
    return driver;
}

static lope_transform local_of(const lope_scene *scene, int32_t joint)
{
    return lope_pose_get(lope_scene_pose(scene), joint);
}

static vec3 place_of(const lope_scene *scene, int32_t joint)
{
    const lope_matrix world =
        lp_joint_matrix(scene->skeleton, scene->pose->blocks, joint, LOPE_NONE);
    return matrix_origin(&world);
}

static float angle_between(quat a, quat b)
{
    return quat_angle(quat_mul(quat_inverse(a), b));
}

static void assert_turned(const lope_scene *scene, int32_t joint, vec3 axis, double turns)
{
    const quat wanted = quat_about(axis, (float)(remainder(turns, 1) * LP_TURN));
    assert_small(angle_between(local_of(scene, joint).rotation, wanted), 1e-5);
}

static void paths_resolve_by_three_rules(void **state)
{
    (void)state;
    const int32_t parents[] = {LOPE_NONE, 0, LOPE_NONE, 2, 2, 2, 0, 6};
    const char *const names[] = {"Car", "Wheel", "Cart", "Wheel", "wheel", "A/B", NULL, "Door"};
    const fixture f = make(parents, names, NULL, LP_COUNT(parents));
    const struct {
        const char *path;
        int32_t joint;
    } cases[] = {{"Car/Wheel", 1}, {"/Cart/Wheel", 3}, {"wheel", 4},       {"Old/Cart/Wheel", 3},
                 {"CAR/WHEEL", 1}, {"DOOR", 7},        {"Car/#6/Door", 7}, {"Cart/A/B", 5},
                 {"#3", 3},        {"Truck/Door", 7}};
    for (int32_t i = 0; i < LP_COUNT(cases); i++)
        assert_int_equal(lope_scene_joint(f.scene, lope_scene_find(f.scene, cases[i].path)),
                         cases[i].joint);
    const char *const unfound[] = {"Wheel", "heel", "", "Car/", "#8", "#99999999999999999999",
                                   NULL};
    for (int32_t i = 0; i < LP_COUNT(unfound); i++)
        assert_int_equal(lope_scene_find(f.scene, unfound[i]).bits, 0);
    char text[8];
    assert_int_equal(lope_scene_path(f.scene, lope_scene_node(f.scene, 7), text, sizeof text), 11);
    assert_string_equal(text, "#6/Door");
    finish(f);
}

static void stale_ids_are_refused(void **state)
{
    (void)state;
    const fixture f = arm(), other = make((int32_t[]){LOPE_NONE}, NULL, NULL, 1);
    const lope_component_def def = usual(LOPE_COMPONENT_ROTATE);
    assert_refused(
        lope_scene_add_component(f.scene, lope_scene_node(other.scene, 0), &def, NULL, NULL));
    assert_refused(
        lope_scene_add_component(f.scene, lope_scene_find(f.scene, "/"), &def, NULL, NULL));
    const lope_driver_id first = add(f.scene, END, def), second = add(f.scene, END, def);
    assert_ok(lope_scene_remove(f.scene, first));
    const lope_driver_id third = add(f.scene, UPPER, def);
    assert_refused(lope_scene_remove(f.scene, first));
    assert_int_equal(lope_scene_driver_kind(f.scene, first), LOPE_DRIVER_NONE);
    assert_int_equal(lope_scene_next_driver(f.scene, (lope_node_id){0}, second).bits, third.bits);
    assert_int_equal(lope_scene_next_driver(f.scene, lope_scene_node(f.scene, END), second).bits,
                     0);
    assert_refused(lope_scene_update(f.scene, -1));
    assert_refused(lope_scene_update(f.scene, NAN));
    finish(f);
    finish(other);
}

static void components_follow_their_formulas(void **state)
{
    (void)state;
    const fixture f = arm();
    for (int32_t joint = 0; joint < ARM_COUNT; joint++)
        add(f.scene, joint, usual((lope_component_kind)joint));
    for (int32_t i = 0; i < 40; i++) {
        lope_scene_update(f.scene, 0.173);
        const double t = lope_scene_time(f.scene);
        assert_turned(f.scene, 0, v3(0, 0, 1), t / 4);
        assert_near(local_of(f.scene, 1).translation.y, -1 + 0.5 * sin(LP_TURN * t), 1e-6);
        assert_near(local_of(f.scene, 2).translation.y, -1 + 0.3 * sin(LP_TURN * t / 2), 1e-6);
        assert_turned(f.scene, 2, v3(-1, 0, 0), 5.0 / 360 * sin(LP_TURN * 0.3 * t));
        assert_turned(f.scene, 3, v3(0, -1, 0), t < 4 ? t * t / 8 : t - 2);
        assert_near(local_of(f.scene, 4).translation.x, 5 + sin(LP_TURN * t), 1e-6);
    }
    finish(f);
}

static void a_spin_runs_down_from_where_it_was(void **state)
{
    (void)state;
    const fixture f = arm();
    lope_component_def def = usual(LOPE_COMPONENT_SPIN);
    const lope_driver_id spin = add(f.scene, END, def);
    lope_scene_update(f.scene, 1.5);
    def.active = false;
    assert_ok(lope_scene_set_component(f.scene, spin, &def, NULL));
    lope_scene_update(f.scene, 0);
    assert_turned(f.scene, END, def.axis, 1.5 * 1.5 / 8);
    lope_scene_update(f.scene, 100);
    assert_turned(f.scene, END, def.axis, 2 * 1.5 * 1.5 / 8);
    def.acceleration = 0;
    assert_refused(lope_scene_set_component(f.scene, spin, &def, NULL));
    finish(f);
}

static void a_day_of_frames_does_not_drift(void **state)
{
    (void)state;
    const fixture f = make((int32_t[]){LOPE_NONE}, NULL, NULL, 1);
    lope_component_def def = usual(LOPE_COMPONENT_ROTATE);
    def.speed = 10 * LP_TURN;
    add(f.scene, 0, def);
    for (int32_t frame = 0; frame < 15 * (int32_t)day; frame++)
        lope_scene_update(f.scene, 1.0 / 15);
    lope_scene_update(f.scene, 0.025);
    assert_turned(f.scene, 0, def.axis, 0.25);
    finish(f);
}

static const float swing_times[] = {0, 1},
                   swing_turns[] = {0, 0, 0, 1, 0.70710678f, 0, 0, 0.70710678f};

/* Turns UPPER and TARGET a quarter about X in a second. */
static lope_clip *swing(const lope_skeleton *skeleton)
{
    const lope_track tracks[] = {
        {swing_times, swing_turns, 2, UPPER, LOPE_PATH_ROTATION, LOPE_LINEAR},
        {swing_times, swing_turns, 2, TARGET, LOPE_PATH_ROTATION, LOPE_LINEAR}};
    const lope_event events[] = {{"start", 0}, {"early", 0.25f}};
    lope_clip_def def = clip_def_of(skeleton, tracks, LP_COUNT(tracks));
    def.events = events;
    def.event_count = LP_COUNT(events);
    return clip_from(&def);
}

static void play(lope_scene *scene, const lope_clip *clip, lope_wrap wrap, float speed)
{
    const lope_player_def def = {sizeof def, clip, speed, wrap};
    assert_ok(lope_scene_add_player(scene, lope_scene_node(scene, UPPER), &def, NULL, NULL));
}

static void components_stack_on_a_clip_of_one_branch(void **state)
{
    (void)state;
    for (int32_t compressed = 0; compressed < 2; compressed++) {
        const fixture f = arm();
        lope_clip *const exact = swing(f.skeleton), *small;
        assert_ok(lope_clip_compress(exact, NULL, &small, NULL));
        add(f.scene, UPPER, usual(LOPE_COMPONENT_ROTATE));
        add(f.scene, UPPER, usual(LOPE_COMPONENT_HOVER));
        play(f.scene, compressed ? small : exact, LOPE_WRAP_LOOP, 1);
        lope_scene_update(f.scene, 1.25);
        const quat wanted = quat_mul(quat_about_x(LP_PI / 8), quat_about_z(1.25f * LP_PI / 2));
        assert_small(angle_between(local_of(f.scene, UPPER).rotation, wanted), 1e-3);
        assert_near(local_of(f.scene, UPPER).translation.y, 2.5, 1e-3);
        assert_turned(f.scene, TARGET, v3(1, 0, 0), 0);
        lope_clip_destroy(exact);
        lope_clip_destroy(small);
        finish(f);
    }
}

static void steps_of_any_size_agree(void **state)
{
    (void)state;
    dice d = {5};
    const fixture f[] = {arm(), arm()};
    lope_clip *const clips[] = {swing(f[0].skeleton), swing(f[1].skeleton)};
    for (int32_t i = 0; i < 2; i++) {
        play(f[i].scene, clips[i], LOPE_WRAP_PING_PONG, 1.3f);
        for (int32_t kind = 0; kind < ARM_COUNT; kind++)
            add(f[i].scene, UPPER, usual((lope_component_kind)kind));
    }
    for (int32_t i = 0; i < 2000; i++)
        lope_scene_update(f[0].scene, roll(&d, 0, 0.05f));
    lope_scene_update(f[1].scene, lope_scene_time(f[0].scene));
    const lope_transform a = local_of(f[0].scene, UPPER), b = local_of(f[1].scene, UPPER);
    assert_true(transform_equal(&a, &b));
    for (int32_t i = 0; i < 2; i++) {
        lope_clip_destroy(clips[i]);
        finish(f[i]);
    }
}

static void events_have_their_exact_times(void **state)
{
    (void)state;
    const struct {
        lope_wrap wrap;
        float speed;
        int32_t count;
        double times[6];
    } cases[] = {{LOPE_WRAP_LOOP, 2, 6, {0, 0.125, 0.5, 0.625, 1, 1.125}},
                 {LOPE_WRAP_CLAMP, 1, 2, {0, 0.25}},
                 {LOPE_WRAP_CLAMP, -1, 2, {0.75, 1}},
                 {LOPE_WRAP_PING_PONG, 2, 5, {0, 0.125, 0.875, 1, 1.125}}};
    for (int32_t i = 0; i < LP_COUNT(cases); i++) {
        const fixture f = arm();
        lope_clip *const clip = swing(f.skeleton);
        play(f.scene, clip, cases[i].wrap, cases[i].speed);
        lope_scene_update(f.scene, 1.2);
        assert_int_equal(lope_scene_event_count(f.scene), cases[i].count);
        for (int32_t k = 0; k < cases[i].count; k++)
            assert_near(lope_scene_event_at(f.scene, k)->time, cases[i].times[k], 1e-6);
        lope_clip_destroy(clip);
        finish(f);
    }
}

static void constraints_follow_a_moving_target(void **state)
{
    (void)state;
    const fixture f = arm();
    lope_constraint_def def;
    lope_constraint_def_init(&def, sizeof def);
    def.target = lope_scene_node(f.scene, TARGET);
    def.pole = lope_scene_node(f.scene, POLE);
    def.rotation_weight = 1;
    assert_refused(
        lope_scene_add_constraint(f.scene, lope_scene_node(f.scene, MIDDLE), &def, NULL, NULL));
    assert_ok(lope_scene_add_constraint(f.scene, lope_scene_node(f.scene, END), &def, NULL, NULL));
    def.kind = LOPE_CONSTRAINT_AIM;
    assert_ok(lope_scene_add_constraint(f.scene, lope_scene_node(f.scene, POLE), &def, NULL, NULL));
    add(f.scene, TARGET, usual(LOPE_COMPONENT_BOB));
    for (int32_t i = 0; i < 10; i++) {
        lope_scene_update(f.scene, 0.21);
        const vec3 target = place_of(f.scene, TARGET);
        assert_small(v3_distance(place_of(f.scene, END), target), 1e-4);
        assert_true(place_of(f.scene, MIDDLE).x > 0.4f);
        const lope_matrix hand = lp_joint_matrix(f.skeleton, f.scene->pose->blocks, END, LOPE_NONE);
        assert_small(angle_between(lp_matrix_turning(&hand), local_of(f.scene, TARGET).rotation),
                     1e-3);
        assert_small(v3_distance(quat_z_axis(local_of(f.scene, POLE).rotation),
                                 v3_unit(v3_sub(target, place_of(f.scene, POLE)))),
                     1e-4);
    }
    finish(f);
}

typedef struct effort {
    int64_t work, compared;
} effort;

/* Cars that each have a "Wheel", with two components on every node. */
static effort effort_for(int32_t count)
{
    int32_t *const parents = calloc((size_t)count, sizeof *parents);
    const char **const names = calloc((size_t)count, sizeof *names);
    char(*const texts)[24] = calloc((size_t)count, sizeof *texts);
    assert_true(parents && names && texts);
    for (int32_t i = 0; parents && names && texts && i < count; i++) {
        snprintf(texts[i], sizeof texts[i], i % 2 ? "Car%d/Wheel" : "Car%d", i / 2);
        parents[i] = i % 2 ? i - 1 : LOPE_NONE;
        names[i] = i % 2 ? "Wheel" : texts[i];
    }
    const fixture f = make(parents, names, NULL, count);
    effort spent = {0, 0};
    for (int32_t i = 0; texts && i < count; i++) {
        const lp_path_match match = lp_scene_match(f.scene, texts[i]);
        assert_int_equal(match.joint, i);
        spent.compared += match.compared;
        add(f.scene, i, usual(LOPE_COMPONENT_ROTATE));
        add(f.scene, i, usual(LOPE_COMPONENT_BOB));
    }
    lope_scene_update(f.scene, 1);
    assert_near(local_of(f.scene, count - 1).rotation.z, sqrt(0.5), 0.01);
    spent.work = f.scene->work;
    finish(f);
    free(parents);
    free((void *)names);
    free(texts);
    return spent;
}

static void ten_thousand_nodes_take_linear_work(void **state)
{
    (void)state;
    const effort few = effort_for(1000), many = effort_for(10000);
    assert_true(few.work >= 2000);
    assert_true(many.work <= 10 * few.work);
    assert_true(many.compared <= 2 * 10000);
}

static void memory_may_run_out_anywhere_but_in_an_update(void **state)
{
    (void)state;
    const fixture f = arm();
    lope_clip *const clip = swing(f.skeleton);
    lope_status status = LOPE_ERROR_MEMORY;
    for (int32_t fail_at = 1; status != LOPE_OK; fail_at++) {
        tally count = {.fail_at = fail_at};
        const lope_allocator allocator = tally_allocator(&count);
        const lope_scene_def def = {sizeof def, &allocator, f.skeleton, 1, 0};
        const lope_player_def player = {sizeof player, clip, 1, LOPE_WRAP_LOOP};
        lope_scene *scene;
        status = lope_scene_create(&def, &scene, NULL);
        for (int32_t i = 0; i < 20 && status == LOPE_OK; i++)
            status = lope_scene_add_player(scene, lope_scene_find(scene, "/"), &player, NULL, NULL);
        const int32_t requests = count.requests;
        if (scene)
            assert_ok(lope_scene_update(scene, 3));
        assert_int_equal(count.requests, requests);
        assert_true(status == LOPE_OK || status == LOPE_ERROR_MEMORY);
        lope_scene_destroy(scene);
        assert_int_equal(count.live, 0);
    }
    lope_clip_destroy(clip);
    finish(f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_resolve_by_three_rules),
        cmocka_unit_test(stale_ids_are_refused),
        cmocka_unit_test(components_follow_their_formulas),
        cmocka_unit_test(a_spin_runs_down_from_where_it_was),
        cmocka_unit_test(a_day_of_frames_does_not_drift),
        cmocka_unit_test(components_stack_on_a_clip_of_one_branch),
        cmocka_unit_test(steps_of_any_size_agree),
        cmocka_unit_test(events_have_their_exact_times),
        cmocka_unit_test(constraints_follow_a_moving_target),
        cmocka_unit_test(ten_thousand_nodes_take_linear_work),
        cmocka_unit_test(memory_may_run_out_anywhere_but_in_an_update),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
