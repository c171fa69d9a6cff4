#include <lope/lope.h>

#include "motion/animal_parts.h"
#include "motion/figure_parts.h"
#include "motion/reach.h"
#include "support/made_up.h"

/* Long shins and high ankles, in a wide stance. */
static const bone_row ODD_LEGS[] = {
    {"thigh.*", "pelvis", {.14f, .92f, 0}, {.17f, .66f, 0}, .07f},
    {"shin.*", "thigh.*", {.18f, .62f, .03f}, {.22f, .2f, 0}, .05f},
    {"foot.*", "shin.*", {.23f, .16f, -.02f}, {.23f, .03f, .1f}, .04f},
    {0}};

static figure source, target;
static lope_retargeter *retargeter;
static lope_pose *from, *to;

static int release(void **state)
{
    (void)state;
    lope_retargeter_destroy(retargeter);
    lope_pose_destroy(from);
    lope_pose_destroy(to);
    retargeter = NULL;
    from = to = NULL;
    figure_end(&source);
    figure_end(&target);
    return 0;
}

static void build(figure *f, const bone_row *a, const bone_row *b, const bone_row *c,
                  const bone_row *d)
{
    const bone_row *const parts[] = {a, b, c, d};
    figure_end(f);
    figure_begin(f);
    for (int32_t i = 0; i < LP_COUNT(parts); i++)
        figure_add(f, parts[i]);
}

static lope_retargeter_def pair_up(void)
{
    release(NULL);
    assert_int_equal(figure_analyse(&source), LOPE_OK);
    assert_int_equal(figure_analyse(&target), LOPE_OK);
    from = rest_pose(source.skeleton);
    to = rest_pose(target.skeleton);
    lope_retargeter_def def;
    lope_retargeter_def_init(&def, sizeof def);
    def.source = source.rig;
    def.target = target.rig;
    return def;
}

static void connect(void)
{
    const lope_retargeter_def def = pair_up();
    assert_int_equal(lope_retargeter_create(&def, &retargeter, NULL), LOPE_OK);
}

static void transfer(void)
{
    assert_int_equal(lope_retargeter_pose(retargeter, from, to), LOPE_OK);
}

static void bend(const char *name, int32_t side, quat turn)
{
    lp_reach_turn(source.rig, from, figure_find(&source, name, side), turn);
}

/* In character space. */
static vec3 place(const figure *f, const char *name, int32_t side)
{
    return lp_reach_position(f->rig, f == &source ? from : to, figure_find(f, name, side));
}

static vec3 way(const figure *f, const char *top, const char *end, int32_t side)
{
    return v3_unit(v3_sub(place(f, end, side), place(f, top, side)));
}

static void expect_near(vec3 a, vec3 b, float tolerance)
{
    if (!(v3_distance(a, b) <= tolerance))
        fail_msg("(%g %g %g) is not (%g %g %g)", (double)a.x, (double)a.y, (double)a.z, (double)b.x,
                 (double)b.y, (double)b.z);
}

/* Turns every joint that has a role, but the feet, which stay clear of the ground. */
static void strike_pose(dice *d, float size)
{
    lope_role_choice roles[MOST_ROLES];
    const int32_t count = lp_rig_list_roles(source.rig, roles);
    lope_pose_reset(from);
    for (int32_t i = 0; i < count; i++) {
        const bool leg =
            roles[i].role.part >= LOPE_PART_THIGH && roles[i].role.part <= LOPE_PART_TOE;
        const vec3 axis = leg ? v3(1, 0, 0) : v3_unit(roll_vec3(d, 1));
        if (roles[i].joint != LOPE_NONE && roles[i].role.part != LOPE_PART_MANE)
            lp_reach_turn(source.rig, from, roles[i].joint, quat_about(axis, roll(d, 0, size)));
    }
}

static void a_twin_of_another_size_and_facing_moves_alike(void **state)
{
    (void)state;
    dice d = {1};
    for (int32_t i = 0; i < 12; i++) {
        build(&source, TRUNK, LEGS, T_ARMS, FINGERS);
        build(&target, TRUNK, LEGS, T_ARMS, FINGERS);
        const float scale = roll(&d, 0.4f, 2);
        const bool mirrored = i % 3 == 0;
        target.naming = NAMELESS;
        target.placing = (lope_transform){roll_vec3(&d, 3),
                                          quat_about_y(LP_PI / 2 * (float)i),
                                          {mirrored ? -scale : scale, scale, scale}};
        connect();
        strike_pose(&d, 0.7f);
        bend("index1.*", LEFT, quat_about_z(-0.8f));
        bend("thumb1.*", RIGHT, quat_about_x(0.5f));
        lp_reach_move(source.rig, from, figure_find(&source, "root", LEFT), v3(1, 0.5f, 4));
        transfer();
        static const char *const watched[] = {"root",     "pelvis",    "chest",  "head_end",
                                              "shin.*",   "toe_end.*", "hand.*", "index2.*",
                                              "pinky2.*", "thumb2.*"};
        for (int32_t n = 0; n < LP_COUNT(watched) * SIDE_COUNT; n++)
            expect_near(place(&target, watched[n / 2], mirrored ? 1 - n % 2 : n % 2),
                        v3_scale(place(&source, watched[n / 2], n % 2), scale), 0.004f);
    }
}

static void arms_point_alike_whatever_the_rest_pose(void **state)
{
    (void)state;
    dice d = {2};
    build(&source, TRUNK, LEGS, T_ARMS, FINGERS);
    build(&target, TRUNK, LEGS, T_ARMS, FINGERS);
    figure_bend(&target, figure_find(&target, "upper_arm.*", LEFT), quat_about_z(-0.9f));
    figure_bend(&target, figure_find(&target, "upper_arm.*", RIGHT), quat_about_z(0.9f));
    figure_bend(&target, figure_find(&target, "index1.*", LEFT), quat_about_z(-0.4f));
    connect();
    for (int32_t i = 0; i < 10; i++) {
        static const char *const bones[][2] = {{"upper_arm.*", "forearm.*"},
                                               {"forearm.*", "hand.*"},
                                               {"index1.*", "index2.*"},
                                               {"thumb1.*", "thumb2.*"}};
        strike_pose(&d, 1.2f);
        bend("index1.*", LEFT, quat_about_z(roll(&d, -1, 0)));
        transfer();
        for (int32_t n = 0; n < LP_COUNT(bones) * SIDE_COUNT; n++)
            expect_near(way(&target, bones[n / 2][0], bones[n / 2][1], n % 2),
                        way(&source, bones[n / 2][0], bones[n / 2][1], n % 2), 0.002f);
    }
}

/* Moves and turns the source's pelvis, and bends its legs back to where its feet stood. */
static void sway(dice *d, const char *const (*legs)[3], int32_t pair_count, float dip)
{
    lope_pose_reset(from);
    const int32_t pelvis = figure_find(&source, "pelvis", LEFT);
    const vec3 shift = v3_add(roll_vec3(d, 0.03f), v3(0, -dip, 0));
    lp_reach_move(source.rig, from, pelvis, v3_add(rig_rest_position(source.rig, pelvis), shift));
    bend("pelvis", LEFT, quat_about_y(roll(d, -0.1f, 0.1f)));
    for (int32_t i = 0; i < pair_count * SIDE_COUNT; i++) {
        lope_two_bone_def leg;
        lope_two_bone_def_init(&leg, sizeof leg);
        leg.upper = figure_find(&source, legs[i / 2][0], i % 2);
        leg.middle = figure_find(&source, legs[i / 2][1], i % 2);
        leg.end = figure_find(&source, legs[i / 2][2], i % 2);
        leg.target = source.positions[leg.end];
        float miss;
        lope_ik_two_bone(&leg, from, &miss);
        assert_true(miss < 1e-4f);
        lp_reach_turn(source.rig, from, leg.end,
                      quat_inverse(lp_reach_carrier(source.rig, from, leg.end).turn));
    }
}

static void expect_planted(const char *const (*legs)[3], int32_t pair_count, float dip)
{
    dice d = {3};
    vec3 first[SIDE_COUNT * MOST_PAIRS];
    connect();
    for (int32_t i = 0; i < 20; i++) {
        sway(&d, legs, pair_count, dip);
        transfer();
        for (int32_t leg = 0; leg < pair_count * SIDE_COUNT; leg++) {
            const int32_t foot =
                lope_rig_joint(target.rig, lp_animal_role(LOPE_PART_FOOT, leg % 2, leg / 2));
            const vec3 now = lp_reach_position(target.rig, to, foot);
            first[leg] = i == 0 ? now : first[leg];
            expect_near(now, first[leg], 0.001f);
            assert_float_equal(now.y, rig_rest_position(target.rig, foot).y, 0.001f);
        }
    }
}

static void planted_feet_stay_planted(void **state)
{
    (void)state;
    static const char *const legs[][3] = {{"thigh.*", "shin.*", "foot.*"}};
    build(&source, TRUNK, LEGS, T_ARMS, NULL);
    build(&target, TRUNK, ODD_LEGS, HANGING_ARMS, NULL);
    expect_planted(legs, 1, 0.15f);
    assert_true(way(&target, "thigh.*", "shin.*", LEFT).z > 0.2f);
}

static void planted_hooves_stay_planted_on_any_build(void **state)
{
    (void)state;
    static const char *const legs[][3] = {{"thigh_*", "horselink_*", "foot_*"},
                                          {"upperarm_*", "lowerarm_*", "finger_01_*"}};
    const bone_row *const builds[][2] = {
        {HORSE_TRUNK, LOOSE_HOOVES}, {HORSE_TRUNK, RIGIFY_LEGS}, {MAX_BIPED_DOG}, {CAT_LIZARD}};
    for (int32_t i = 0; i < LP_COUNT(builds); i++) {
        build(&source, HORSE_TRUNK, UNREAL_LEGS, NULL, NULL);
        build(&target, builds[i][0], builds[i][1], NULL, NULL);
        expect_planted(legs, 2, 0.08f);
    }
}

static void an_animal_at_rest_keeps_its_own_stance(void **state)
{
    (void)state;
    build(&source, MAX_BIPED_DOG, NULL, NULL, NULL);
    build(&target, HORSE_TRUNK, UNREAL_LEGS, TACK, NULL);
    connect();
    transfer();
    for (int32_t joint = 0; joint < target.count; joint++)
        expect_near(lp_reach_position(target.rig, to, joint), rig_rest_position(target.rig, joint),
                    0.002f);
    bend("Bip01 Head", LEFT, quat_about_y(0.5f));
    bend("Bip01 Tail", LEFT, quat_about_x(0.5f));
    transfer();
    assert_float_equal(quat_angle(lp_reach_carrier(target.rig, to, target.rig->head).turn), 0.5f,
                       1e-3f);
    assert_true(place(&target, "tail_03", LEFT).z < -1.15f);
}

/* Two metres ahead and a quarter turn in a second, as root motion. */
static lope_clip *stroll(void)
{
    static const lope_event event = {"step", 0.5f};
    static const float times[] = {0, 1}, places[] = {0, 0, 0, 0, 0, 2},
                       turns[] = {0, 0, 0, 1, 0, 1, 0, 1};
    const int32_t root = figure_find(&source, "root", LEFT);
    const lope_track tracks[] = {{times, places, 2, root, LOPE_PATH_TRANSLATION, LOPE_LINEAR},
                                 {times, turns, 2, root, LOPE_PATH_ROTATION, LOPE_LINEAR}};
    lope_clip_def def = clip_def_of(source.skeleton, tracks, LP_COUNT(tracks));
    def.events = &event;
    def.event_count = 1;
    def.root_joint = root;
    def.root_motion = LOPE_ROOT_TRAVEL_AND_YAW;
    return clip_from(&def);
}

static void root_motion_scales_with_leg_length(void **state)
{
    (void)state;
    build(&source, TRUNK, LEGS, T_ARMS, NULL);
    build(&target, TRUNK, LEGS, T_ARMS, NULL);
    target.placing = (lope_transform){{0, 0, 0}, quat_about_y(LP_PI), {50, 50, 50}};
    target.def.unit = 0.01f;
    connect();
    lope_clip *walk = stroll(), *clip;
    assert_int_equal(lope_retargeter_create_clip(retargeter, walk, 0, &clip, NULL), LOPE_OK);
    const lope_transform step = lope_clip_root_motion(walk, LOPE_WRAP_CLAMP, 0, 1);
    const lope_transform moves[] = {lope_clip_root_motion(clip, LOPE_WRAP_CLAMP, 0, 1),
                                    lope_retargeter_motion(retargeter, &step)};
    for (int32_t i = 0; i < LP_COUNT(moves); i++) {
        expect_near(moves[i].translation, v3(0, 0, -100), 0.01f);
        expect_near(quat_z_axis(moves[i].rotation), v3(1, 0, 0), 1e-4f);
    }
    lope_clip_sample(clip, 0.7f, to);
    expect_near(place(&target, "pelvis", LEFT), v3(0, 0.48f, 0), 0.002f);
    assert_string_equal(lope_clip_event(clip, 0)->name, "step");
    lope_clip_destroy(clip);
    assert_int_equal(lope_retargeter_create_clip(retargeter, walk, NAN, &clip, NULL),
                     LOPE_ERROR_ARGUMENT);
    assert_int_equal(lope_retargeter_create_clip(retargeter, walk, 1e12f, &clip, NULL),
                     LOPE_ERROR_DATA);
    lope_clip_destroy(walk);
}

static void any_pose_on_any_rig_gives_a_finite_one(void **state)
{
    (void)state;
    dice d = {4};
    for (int32_t i = 0; i < 4 * LP_COUNT(STYLES); i++) {
        const bone_row *const *a = STYLES[i / 4].parts, *const *b =
                                                            STYLES[roll_index(&d, LP_COUNT(STYLES))]
                                                                .parts;
        build(&source, TRUNK, i % 4 ? a[0] : STIFF_LEGS, i % 4 ? a[1] : NULL, NULL);
        build(&target, TRUNK, i % 3 ? b[0] : STIFF_LEGS, i % 3 ? b[1] : T_ARMS, NULL);
        source.bare = i % 4 == 1;
        connect();
        lope_pose_destroy(from);
        from = made_up_pose(&d, source.skeleton);
        transfer();
        for (int32_t joint = 0; joint < target.count; joint++) {
            const lope_transform local = lope_pose_get(to, joint);
            assert_true(transform_finite(&local));
        }
    }
    lope_pose_set(from, 0, &(lope_transform){{1e30f, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}});
    assert_int_equal(lope_retargeter_pose(retargeter, from, to), LOPE_ERROR_ARGUMENT);
    assert_int_equal(lope_retargeter_pose(retargeter, to, to), LOPE_ERROR_ARGUMENT);
}

static void legs_must_be_as_many(void **state)
{
    (void)state;
    build(&source, TRUNK, LEGS, T_ARMS, NULL);
    build(&target, INSECT, NULL, NULL, NULL);
    const lope_retargeter_def def = pair_up();
    lope_error error;
    assert_int_equal(lope_retargeter_create(&def, &retargeter, &error), LOPE_ERROR_UNSUPPORTED);
    assert_string_equal(error.message, "motion for 2 legs cannot be retargeted to a rig with 6");
}

static void any_allocation_may_fail(void **state)
{
    (void)state;
    build(&source, TRUNK, LEGS, T_ARMS, NULL);
    build(&target, TRUNK, ODD_LEGS, T_ARMS, NULL);
    lope_retargeter_def def = pair_up();
    lope_clip *walk = stroll();
    lope_status status = LOPE_ERROR_MEMORY;
    for (int32_t fail_at = 1; status == LOPE_ERROR_MEMORY; fail_at++) {
        tally count = {0, 0, fail_at};
        const lope_allocator allocator = tally_allocator(&count);
        def.allocator = &allocator;
        lope_retargeter *made;
        lope_clip *clip = NULL;
        status = lope_retargeter_create(&def, &made, NULL);
        if (status == LOPE_OK)
            status = lope_retargeter_create_clip(made, walk, 2, &clip, NULL);
        lope_retargeter_destroy(made);
        lope_clip_destroy(clip);
        assert_int_equal(count.live, 0);
        assert_int_equal(status, count.requests < fail_at ? LOPE_OK : LOPE_ERROR_MEMORY);
    }
    lope_clip_destroy(walk);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_twin_of_another_size_and_facing_moves_alike),
        cmocka_unit_test(arms_point_alike_whatever_the_rest_pose),
        cmocka_unit_test(planted_feet_stay_planted),
        cmocka_unit_test(planted_hooves_stay_planted_on_any_build),
        cmocka_unit_test(an_animal_at_rest_keeps_its_own_stance),
        cmocka_unit_test(root_motion_scales_with_leg_length),
        cmocka_unit_test(any_pose_on_any_rig_gives_a_finite_one),
        cmocka_unit_test(legs_must_be_as_many),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, release);
}
