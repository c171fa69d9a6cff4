/* The planter, on a plain walk keyed here for builtin:human, and on the sample models' own. */
#include <lope/ik.h>

#include "motion/authored_walk.h"

enum {
    KEYS = 61,
    LEG_JOINTS = 3
};

static const float CYCLE = 1.1f, DUTY = 0.6f, STANCE_LENGTH = 0.6f, SWING_HEIGHT = 0.09f;
static const double SLOPE = 0.364; /* 20 degrees. */
static lope_clip *plain_walk;

/* Flat-footed: straight back while down, and in an arc to the front. */
static vec3 ankle_offset(float phase)
{
    if (phase < DUTY)
        return v3(0, 0, STANCE_LENGTH * (0.5f - phase / DUTY));
    const float u = (phase - DUTY) / (1 - DUTY), slope = -STANCE_LENGTH * (1 - DUTY) / DUTY;
    return v3(0, SWING_HEIGHT * squared(sine(LP_PI * u)),
              STANCE_LENGTH * (smoothstep(0, 1, u) - 0.5f) + slope * u * (1 - u) * (1 - 2 * u));
}

static quat model_rotation(actor *a, int32_t joint)
{
    assert_ok(lope_pose_to_model(a->pose, a->model, a->joint_count));
    return lp_matrix_decompose(&a->model[joint]).rotation;
}

static void key_leg(actor *a, int32_t side, vec3 ankle, quat foot)
{
    lope_two_bone_def leg;
    lope_two_bone_def_init(&leg, sizeof leg);
    leg.upper = a->joints[side][LOPE_PART_THIGH];
    leg.middle = a->joints[side][LOPE_PART_SHIN];
    leg.end = a->joints[side][LOPE_PART_FOOT];
    leg.target = ankle;
    leg.pole = v3(0, 0, 1);
    assert_ok(lope_ik_two_bone(&leg, a->pose, NULL));
    lope_transform local = lope_pose_get(a->pose, leg.end);
    local.rotation = quat_mul(quat_inverse(model_rotation(a, leg.middle)), foot);
    assert_ok(lope_pose_set(a->pose, leg.end, &local));
}

static int key_plain_walk(void **state)
{
    (void)state;
    actor *a = actor_get("builtin:human");
    float times[KEYS];
    quat rotations[2 * LEG_JOINTS][KEYS];
    lope_track tracks[2 * LEG_JOINTS + 1];
    const int32_t hips = a->joints[0][LOPE_PART_HIPS];
    lope_transform lowered = lope_pose_get(a->pose, hips);
    lowered.translation.y -= 0.08f;
    const float hips_key[] = {lowered.translation.x, lowered.translation.y, lowered.translation.z};
    tracks[2 * LEG_JOINTS] = (lope_track){times, hips_key, 1, hips, LOPE_PATH_TRANSLATION, 0};
    for (int32_t i = 0; i < 2 * KEYS; i++) {
        const int32_t side = i / KEYS, key = i % KEYS, *leg = &a->joints[side][LOPE_PART_THIGH];
        const float phase = (float)key / (KEYS - 1);
        times[key] = CYCLE * phase;
        lope_pose_reset(a->pose);
        const quat foot = model_rotation(a, leg[2]);
        const vec3 ankle = matrix_origin(&a->model[leg[2]]);
        assert_ok(lope_pose_set(a->pose, hips, &lowered));
        key_leg(a, side, v3_add(ankle, ankle_offset(fraction(phase + 0.5f * (float)side))), foot);
        for (int32_t j = 0; j < LEG_JOINTS; j++) {
            quat *values = rotations[side * LEG_JOINTS + j];
            values[key] = lope_pose_get(a->pose, leg[j]).rotation;
            tracks[side * LEG_JOINTS + j] =
                (lope_track){times, &values->x, KEYS, leg[j], LOPE_PATH_ROTATION, LOPE_LINEAR};
        }
    }
    const lope_clip_def def = clip_def_of(a->skeleton, tracks, LP_COUNT(tracks));
    return (int)lope_clip_create(&def, &plain_walk, NULL);
}

static int release(void **state)
{
    lope_clip_destroy(plain_walk);
    return actors_release(state);
}

static void begin(authored_walk *walk, world w)
{
    walk_begin(walk, actor_get("builtin:human"), plain_walk, w, true);
}

static world stairs(const actor *a, double direction)
{
    const double k = a->size / 0.9;
    return (world){.rise = 0.15 * k * direction, .run = 0.35 * k, .first_step = k};
}

static void expect_planted(authored_walk *walk, double hover)
{
    const footwork work = walk_measure(walk);
    assert_true(work.stances >= 5);
    assert_small(work.skate, 1);
    assert_small(work.penetration, 0.5);
    assert_small(work.hover, hover);
    assert_small(work.pop, 9);
}

static void feet_hold_on_slopes_hills_and_stairs(void **state)
{
    (void)state;
    const actor *a = actor_get("builtin:human");
    const world worlds[] = {
        {.slope = SLOPE}, {.slope = -SLOPE}, {.bumps = 0.12}, stairs(a, 1), stairs(a, -1)};
    for (int32_t i = 0; i < LP_COUNT(worlds); i++) {
        authored_walk walk;
        begin(&walk, worlds[i]);
        expect_planted(&walk, 1);
    }
}

static void feet_hold_when_the_host_is_off_pace_or_turning(void **state)
{
    (void)state;
    for (int32_t i = 0; i < 3; i++) {
        authored_walk walk;
        walk_begin(&walk, actor_get("builtin:human"), plain_walk, (world){0}, false);
        const float speed = walk.speed * (0.8f + 0.2f * (float)i), turn_rate = i == 1 ? 0.8f : 0;
        walk.speed = speed;
        walk.turn_rate = turn_rate;
        assert_true(walk_measure(&walk).dragged > 4);
        begin(&walk, (world){0});
        walk.speed = speed;
        walk.turn_rate = turn_rate;
        expect_planted(&walk, 1);
    }
}

static void feet_ride_a_platform_far_from_the_origin(void **state)
{
    (void)state;
    authored_walk walk;
    begin(&walk, (world){.origin = {1e6, 3e3, -1e6}, .drift = {2, 0.5f, -1}, .spin = 0.4});
    expect_planted(&walk, 1);
}

static void soles_lie_on_a_slope_and_swings_keep_their_height(void **state)
{
    (void)state;
    authored_walk walk;
    begin(&walk, (world){.slope = SLOPE});
    walk.stand.facing = 0.7;
    const actor *a = walk.actor;
    snapshot shot, level;
    float highest = 0;
    for (int32_t frame = 0; frame < 198; frame++) {
        walk_step(&walk, 1 / 60.0, &shot);
        highest = maxf(highest, snapshot_lowest(&shot, a, 0));
        if (frame % 66 != 20 && frame % 66 != 53)
            continue;
        assert_int_equal(lope_planter_foot_down(walk.planter, LOPE_SIDE_LEFT), frame % 66 == 20);
        walk_sample(&walk, walk.world.time);
        snapshot_take(&level, walk.actor, &(world){0}, &walk.stand);
        for (int32_t i = 0; i < a->soles[0].count; i++)
            assert_near(shot.heights[0][i], level.heights[0][i], 0.003);
    }
    assert_near(highest, SWING_HEIGHT, 0.005);
    lope_planter_destroy(walk.planter);
}

static void a_sound_walk_on_the_level_is_left_alone(void **state)
{
    (void)state;
    authored_walk walk;
    begin(&walk, (world){0});
    snapshot planted, authored;
    for (int32_t frame = 0; frame < 200; frame++) {
        walk_step(&walk, 1 / 60.0, &planted);
        walk_sample(&walk, walk.world.time);
        snapshot_take(&authored, walk.actor, &walk.world, &walk.stand);
        if (frame < 66)
            continue;
        /* A foot leaves a moment late, since only its moving shows that it has left. */
        const vec3 *is = planted.joints[0], *was = authored.joints[0];
        assert_small(v3_distance(is[LOPE_PART_HIPS], was[LOPE_PART_HIPS]), 0.01);
        assert_small(v3_distance(is[LOPE_PART_FOOT], was[LOPE_PART_FOOT]),
                     frame % 66 < 36 ? 0.01 : 0.04);
    }
    lope_planter_destroy(walk.planter);
}

static float gap_between_rates(actor *a, const lope_clip *clip, world w)
{
    const int32_t steps[] = {8, 2, 1};
    authored_walk walks[LP_COUNT(steps)];
    snapshot shots[LP_COUNT(steps)];
    float gap = 0;
    for (int32_t frame = 0; frame < 180; frame++)
        for (int32_t i = 0; i < LP_COUNT(steps); i++) {
            if (frame == 0) {
                walk_begin(&walks[i], a, clip, w, true);
                walk_step(&walks[i], 0, NULL);
            }
            for (int32_t step = 0; step < steps[i]; step++)
                walk_step(&walks[i], 1.0 / 30 / steps[i], &shots[i]);
            gap = frame > 60 ? maxf(gap, snapshot_gap(&shots[i], &shots[0], a)) : 0;
        }
    for (int32_t i = 0; i < LP_COUNT(steps); i++)
        lope_planter_destroy(walks[i].planter);
    return gap;
}

static void the_frame_rate_hardly_shows_on_a_slope(void **state)
{
    (void)state;
    actor *a = actor_get("builtin:human");
    assert_small(gap_between_rates(a, plain_walk, (world){.slope = SLOPE}), 2);
}

static void teleports_and_hitches_replant(void **state)
{
    (void)state;
    for (int32_t kind = 0; kind < 3; kind++) {
        authored_walk walk, fresh;
        begin(&walk, (world){.bumps = 0.2});
        walk.speed *= 1.2f;
        for (int32_t frame = 0; frame < 90; frame++)
            walk_step(&walk, 1 / 60.0, NULL);
        walk.stand.z += kind == 0 ? 0.4 : kind == 1 ? 50 : 0;
        walk.input.teleported = kind == 0;
        snapshot shot, expected;
        walk_step(&walk, kind == 2 ? 1 : 1 / 60.0, &shot);
        begin(&fresh, walk.world);
        fresh.stand = walk.stand;
        walk_step(&fresh, 0, &expected);
        assert_small(snapshot_gap(&shot, &expected, walk.actor), 0.5);
        assert_small(
            minf(snapshot_lowest(&shot, walk.actor, 0), snapshot_lowest(&shot, walk.actor, 1)),
            0.005);
        lope_planter_destroy(walk.planter);
        lope_planter_destroy(fresh.planter);
    }
}

static void no_weight_and_no_ground_give_the_clip_back(void **state)
{
    (void)state;
    for (int32_t in_the_air = 0; in_the_air <= 1; in_the_air++) {
        authored_walk walk;
        begin(&walk, (world){.slope = SLOPE});
        snapshot planted, authored;
        for (int32_t frame = 0; frame < 152; frame++) {
            walk.input.weight = in_the_air || frame < 60 ? 1 : 0;
            walk.stand.lift = in_the_air ? 0.05 * frame : 0;
            walk_step(&walk, 1 / 60.0, &planted);
        }
        walk_sample(&walk, walk.world.time);
        snapshot_take(&authored, walk.actor, &walk.world, &walk.stand);
        assert_small(snapshot_gap(&planted, &authored, walk.actor), in_the_air ? 3 : 0);
        lope_planter_destroy(walk.planter);
    }
}

static void bad_input_changes_nothing(void **state)
{
    (void)state;
    authored_walk walk, twin;
    begin(&walk, (world){.bumps = 0.1});
    begin(&twin, walk.world);
    snapshot shot, expected;
    for (int32_t frame = 0; frame < 60; frame++) {
        lope_planter_input bad = walk.input;
        bad.position.z = frame % 5 == 0 ? INFINITY : 0;
        bad.heading = frame % 5 == 1 ? NAN : 0;
        bad.weight = frame % 5 == 2 ? 2 : 1;
        const float dt = frame % 5 == 3 ? NAN : frame % 5 == 4 ? -1 : 0.1f;
        assert_refused(lope_planter_update(walk.planter, &bad, dt, walk.actor->pose));
        walk_step(&walk, 1 / 60.0, &shot);
        walk_step(&twin, 1 / 60.0, &expected);
        assert_small(snapshot_gap(&shot, &expected, walk.actor), 0);
    }
    lope_planter_destroy(walk.planter);
    lope_planter_destroy(twin.planter);
    assert_refused(lope_planter_create(&(lope_planter_def){0}, &walk.planter, NULL));
}

static void a_restored_planter_replays(void **state)
{
    (void)state;
    authored_walk walk, twin;
    begin(&walk, (world){.bumps = 0.1});
    begin(&twin, walk.world);
    for (int32_t frame = 0; frame < 75; frame++)
        walk_step(&walk, 1 / 60.0, NULL);
    const size_t size = lope_planter_state_size(walk.planter);
    uint8_t *const saved = malloc(size);
    assert_refused(lope_planter_save(walk.planter, saved, size - 1));
    assert_ok(lope_planter_save(walk.planter, saved, size));
    assert_refused(lope_planter_restore(twin.planter, saved, size - 1));
    assert_ok(lope_planter_restore(twin.planter, saved, size));
    twin.world = walk.world;
    twin.stand = walk.stand;
    for (int32_t frame = 0; frame < 75; frame++) {
        snapshot shot, expected;
        walk_step(&walk, 1 / 60.0, &expected);
        walk_step(&twin, 1 / 60.0, &shot);
        assert_small(snapshot_gap(&shot, &expected, walk.actor), 0);
    }
    saved[0] ^= 1;
    assert_int_equal(lope_planter_restore(twin.planter, saved, size), LOPE_ERROR_DATA);
    free(saved);
    lope_planter_destroy(walk.planter);
    lope_planter_destroy(twin.planter);
}

static void random_play_stays_finite_and_allocates_nothing(void **state)
{
    (void)state;
    authored_walk walk;
    walk_begin(&walk, actor_get("builtin:human"), plain_walk, (world){.rise = .2, .run = .25},
               false);
    tally t = {.fail_at = 1};
    const lope_allocator allocator = tally_allocator(&t);
    lope_planter_def def;
    lope_planter_def_init(&def, sizeof def);
    def.allocator = &allocator;
    def.rig = walk.actor->rig;
    def.ground = world_ground;
    def.user = &walk.world;
    assert_int_equal(lope_planter_create(&def, &walk.planter, NULL), LOPE_ERROR_MEMORY);
    assert_ok(lope_planter_create(&def, &walk.planter, NULL));
    const int32_t made = t.requests;
    dice d = {5};
    snapshot shot;
    for (int32_t frame = 0; frame < 3000; frame++) {
        walk.speed = roll(&d, -6, 6);
        walk.turn_rate = roll(&d, -9, 9);
        walk.stand.lift = roll(&d, -0.3f, 0.3f);
        walk.input.weight = roll(&d, 0, 1);
        walk_step(&walk, roll_index(&d, 8) ? powf(10, roll(&d, -7, 0)) : 0, &shot);
        assert_small(v3_distance(shot.joints[0][LOPE_PART_HIPS], shot.host), 3);
    }
    assert_int_equal(t.requests, made);
    lope_planter_destroy(walk.planter);
    assert_int_equal(t.live, 0);
}

static const lope_clip *clip_of(const actor *a, const char *name)
{
    return lope_asset_clip(a->asset, name ? lope_asset_find_clip(a->asset, name) : 0);
}

/* Prints the table of docs/api/equipment.md. */
static void sample_walks_slide_less_and_stay_out_of_the_ground(void **state)
{
    (void)state;
    const struct {
        const char *model, *clip;
        bool clean; /* Its feet clearly land, stay and leave. */
    } walks[] = {{"mocap/mocap67_full.glb", "walk", true},
                 {"bipeds/quaternius_mannequin.gltf", "Walk_Loop", true},
                 {"bipeds/cesium_man.glb", NULL, false},
                 {"bipeds/kaykit_knight.glb", "Walking_A", false},
                 {"bipeds/quaternius_robot.glb", "Robot_Walking", false}};
    const char *const grounds[] = {"uphill", "downhill", "upstairs", "downstairs"};
    for (int32_t i = 0; i < 4 * LP_COUNT(walks); i++) {
        actor *a = actor_get(walks[i / 4].model);
        const lope_clip *clip = clip_of(a, walks[i / 4].clip);
        const double direction = i % 2 ? -1 : 1;
        const world w = i % 4 < 2 ? (world){.slope = SLOPE * direction} : stairs(a, direction);
        footwork work[2];
        for (int32_t planted = 0; planted < 2; planted++) {
            authored_walk walk;
            walk_begin(&walk, a, clip, w, planted);
            work[planted] = walk_measure(&walk);
        }
        const float gap = gap_between_rates(a, clip, w);
        print_message("%s %s: skate %.1f to %.1f, dragged %.0f to %.0f, penetration %.1f to %.1f, "
                      "hover %.1f, pop %.1f, between frame rates %.1f\n",
                      a->name, grounds[i % 4], work[0].skate, work[1].skate, work[0].dragged,
                      work[1].dragged, work[0].penetration, work[1].penetration, work[1].hover,
                      work[1].pop, gap);
        assert_small(work[1].penetration, 0.5);
        assert_true(work[1].dragged < work[0].dragged / 2);
        if (walks[i / 4].clean && i % 4 < 2) {
            assert_small(work[1].skate, 1);
            assert_small(work[1].hover, 1);
            assert_small(work[1].pop, 9);
            assert_small(gap, 2);
        }
    }
}

static void detached_feet_stay_on_their_shins(void **state)
{
    (void)state;
    actor *a = actor_get("bipeds/quaternius_robot.glb");
    authored_walk walk;
    walk_begin(&walk, a, clip_of(a, "Robot_Walking"), stairs(a, 1), true);
    snapshot shots[2];
    for (int32_t frame = 0; frame < 120; frame++) {
        walk_step(&walk, 1 / 60.0, &shots[0]);
        walk_sample(&walk, walk.world.time);
        snapshot_take(&shots[1], a, &walk.world, &walk.stand);
        const vec3 *is = shots[0].joints[0], *was = shots[1].joints[0];
        assert_near(v3_distance(is[LOPE_PART_SHIN], is[LOPE_PART_FOOT]),
                    v3_distance(was[LOPE_PART_SHIN], was[LOPE_PART_FOOT]), 1e-3);
    }
    lope_planter_destroy(walk.planter);
}

static void legs_without_knees_stay_out_of_the_ground(void **state)
{
    (void)state;
    actor *a = actor_get("bipeds/kenney_mini.glb");
    authored_walk walk;
    walk_begin(&walk, a, clip_of(a, "walk"), stairs(a, 1), true);
    walk.speed = 0.5f;
    assert_small(walk_measure(&walk).penetration, 0.5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(feet_hold_on_slopes_hills_and_stairs),
        cmocka_unit_test(feet_hold_when_the_host_is_off_pace_or_turning),
        cmocka_unit_test(feet_ride_a_platform_far_from_the_origin),
        cmocka_unit_test(soles_lie_on_a_slope_and_swings_keep_their_height),
        cmocka_unit_test(a_sound_walk_on_the_level_is_left_alone),
        cmocka_unit_test(the_frame_rate_hardly_shows_on_a_slope),
        cmocka_unit_test(teleports_and_hitches_replant),
        cmocka_unit_test(no_weight_and_no_ground_give_the_clip_back),
        cmocka_unit_test(bad_input_changes_nothing),
        cmocka_unit_test(a_restored_planter_replays),
        cmocka_unit_test(random_play_stays_finite_and_allocates_nothing),
        cmocka_unit_test(sample_walks_slide_less_and_stay_out_of_the_ground),
        cmocka_unit_test(detached_feet_stay_on_their_shins),
        cmocka_unit_test(legs_without_knees_stay_out_of_the_ground),
    };
    return cmocka_run_group_tests(tests, key_plain_walk, release);
}
