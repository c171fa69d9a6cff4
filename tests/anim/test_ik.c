#include <lope/ik.h>

#include "support/made_up.h"

enum {
    HIP = 1,
    KNEE = 3, /* A twist joint lies on either side of it. */
    ANKLE = 5,
    JOINTS = 6
};

typedef struct leg {
    lope_skeleton *skeleton;
    lope_pose *pose;
    lope_two_bone_def def;
} leg;

static leg make_leg(const lope_transform rest[JOINTS])
{
    leg l = {.skeleton = made_up_chain(rest, JOINTS)};
    l.pose = rest_pose(l.skeleton);
    lope_two_bone_def_init(&l.def, sizeof l.def);
    l.def.upper = HIP;
    l.def.middle = KNEE;
    l.def.end = ANKLE;
    return l;
}

/* Hangs dead straight from the origin, 0.5 to the knee and 0.5 more to the ankle. */
static leg straight_leg(void)
{
    const lope_transform none = plain_offset(0, 0, 0), bone = plain_offset(0, -0.25f, 0);
    return make_leg((lope_transform[]){none, none, bone, bone, bone, bone});
}

/* Bent at random, with mirrors, under a parent of any scale. */
static leg random_leg(dice *d, float unevenness)
{
    lope_transform rest[JOINTS];
    for (int32_t joint = 0; joint < JOINTS; joint++) {
        rest[joint] = roll_transform(d);
        const lope_vec3 s = rest[joint].scale, extra = roll_vec3(d, unevenness);
        if (joint > 0)
            rest[joint].scale =
                (lope_vec3){copysignf(1 + extra.x, s.x), copysignf(1 + extra.y, s.y),
                            copysignf(1 + extra.z, s.z)};
    }
    return make_leg(rest);
}

static void destroy_leg(const leg *l)
{
    lope_pose_destroy(l->pose);
    lope_skeleton_destroy(l->skeleton);
}

static exact_matrix model_of(const leg *l, int32_t joint)
{
    return exact_model(l->skeleton, l->pose, joint);
}

static exact_vec place(const leg *l, int32_t joint)
{
    return exact_origin(model_of(l, joint));
}

/* Where the ankle gets to with the hip and knee turned at random. */
static lope_vec3 reachable_target(dice *d, const leg *l)
{
    for (int32_t joint = HIP; joint <= KNEE; joint += KNEE - HIP) {
        lope_transform local = lope_pose_get(l->pose, joint);
        local.rotation = roll_quat(d);
        assert_ok(lope_pose_set(l->pose, joint, &local));
    }
    const exact_vec target = place(l, ANKLE);
    lope_pose_reset(l->pose);
    return exact_round(target);
}

static void a_limb_reaches_any_target_in_range(void **state)
{
    (void)state;
    dice d = {1};
    for (int32_t trial = 0; trial < 1000; trial++) {
        leg l = random_leg(&d, 0);
        l.def.target = reachable_target(&d, &l);
        l.def.pole = roll_vec3(&d, (float)(trial % 2));
        float miss;
        assert_ok(lope_ik_two_bone(&l.def, l.pose, &miss));
        assert_small(exact_distance(place(&l, ANKLE), exact_from(l.def.target)), 2e-5);
        assert_small(miss, 2e-5);
        if (trial % 2) {
            const exact_vec span = exact_add(place(&l, ANKLE), place(&l, HIP), -1);
            const exact_vec thigh = exact_add(place(&l, KNEE), place(&l, HIP), -1);
            assert_small(
                exact_angle(exact_cross(span, thigh), exact_cross(span, exact_from(l.def.pole))),
                2e-3);
        }
        destroy_leg(&l);
    }
}

static void uneven_scale_inside_a_limb_is_corrected_for(void **state)
{
    (void)state;
    dice d = {2};
    for (int32_t trial = 0; trial < 500; trial++) {
        leg l = straight_leg();
        lope_transform hip = plain_offset(0, 0, 0);
        hip.scale = (lope_vec3){roll(&d, 0.8f, 1.25f), 1, roll(&d, 0.8f, 1.25f)};
        assert_ok(lope_pose_set(l.pose, HIP, &hip));
        const exact_vec way = exact_unit(exact_from(roll_vec3(&d, 1)));
        l.def.target = exact_round(exact_add((exact_vec){0}, way, roll(&d, 0.2f, 0.99f)));
        assert_ok(lope_ik_two_bone(&l.def, l.pose, NULL));
        assert_small(exact_distance(place(&l, ANKLE), exact_from(l.def.target)), 1e-4);
        destroy_leg(&l);
    }
}

static void a_straight_limb_bends_towards_the_pole_or_about_its_hinge(void **state)
{
    (void)state;
    leg l = straight_leg();
    l.def.target = (lope_vec3){0, -0.6f, 0};
    l.def.pole = (lope_vec3){0, 0, 1};
    assert_ok(lope_ik_two_bone(&l.def, l.pose, NULL));
    assert_small(exact_distance(place(&l, KNEE), (exact_vec){0, -0.3, 0.4}), 1e-5);
    lope_pose_reset(l.pose);
    l.def.pole = (lope_vec3){0, 0, 0};
    l.def.hinge = (lope_vec3){0, 0, 1};
    assert_ok(lope_ik_two_bone(&l.def, l.pose, NULL));
    assert_small(exact_distance(place(&l, KNEE), (exact_vec){-0.4, -0.3, 0}), 1e-5);
    destroy_leg(&l);
}

static void a_target_out_of_reach_is_pointed_at(void **state)
{
    (void)state;
    leg l = straight_leg();
    float miss;
    for (int32_t up = 0; up <= 1; up++) {
        lope_pose_reset(l.pose);
        l.def.target = up ? (lope_vec3){0, 5, 0} : (lope_vec3){3, 0, 4};
        assert_ok(lope_ik_two_bone(&l.def, l.pose, &miss));
        assert_small(exact_distance(place(&l, ANKLE), exact_unit(exact_from(l.def.target))), 1e-5);
        assert_near(miss, 4, 1e-5);
    }
    l.def.target = (lope_vec3){1e30f, -3e38f, 0};
    assert_ok(lope_ik_two_bone(&l.def, l.pose, NULL));
    assert_near(exact_distance(place(&l, ANKLE), place(&l, HIP)), 1, 1e-5);
    destroy_leg(&l);
}

/* The most that the knee moves for a tenth of a millimetre of target, as the leg straightens. */
static double knee_pop(float soften)
{
    leg l = straight_leg();
    l.def.pole = (lope_vec3){0, 0, 1};
    l.def.soften = soften;
    double worst = 0, before = 0;
    for (int32_t step = 0; step < 1000; step++) {
        lope_pose_reset(l.pose);
        l.def.target.y = -0.93f - 1e-4f * (float)step;
        assert_ok(lope_ik_two_bone(&l.def, l.pose, NULL));
        worst = step ? fmax(worst, fabs(place(&l, KNEE).z - before)) : 0;
        before = place(&l, KNEE).z;
    }
    destroy_leg(&l);
    return worst;
}

static void softening_takes_the_pop_out_of_the_knee(void **state)
{
    (void)state;
    assert_true(knee_pop(0) > 0.004);
    assert_small(knee_pop(0.02f), 0.0004);
}

static void weight_scales_the_turn(void **state)
{
    (void)state;
    leg l = straight_leg();
    l.def.target = (lope_vec3){0, 0, 2};
    l.def.weight = 1.0f / 3;
    assert_ok(lope_ik_two_bone(&l.def, l.pose, NULL));
    assert_small(exact_distance(place(&l, ANKLE), (exact_vec){0, -sqrt(0.75), 0.5}), 1e-5);
    destroy_leg(&l);
}

static void wrong_chains_and_numbers_are_refused(void **state)
{
    (void)state;
    leg l = straight_leg();
    lope_two_bone_def bad[] = {l.def, l.def, l.def, l.def, l.def};
    bad[0].upper = LOPE_NONE;
    bad[1].middle = ANKLE;
    bad[2].end = JOINTS;
    bad[3].target.x = NAN;
    bad[4].weight = 2;
    for (int32_t i = 0; i < 5; i++)
        assert_refused(lope_ik_two_bone(&bad[i], l.pose, NULL));
    lope_aim_def aim;
    lope_aim_def_init(&aim, sizeof aim);
    assert_refused(lope_ik_aim(&aim, l.pose));
    destroy_leg(&l);
}

static void an_offset_line_of_sight_passes_through_the_target(void **state)
{
    (void)state;
    dice d = {3};
    for (int32_t trial = 0; trial < 1000; trial++) {
        leg l = random_leg(&d, 0.2f);
        lope_aim_def def;
        lope_aim_def_init(&def, sizeof def);
        def.joint = KNEE;
        def.forward = roll_vec3(&d, 1);
        def.offset = roll_vec3(&d, 0.1f);
        def.up = roll_vec3(&d, (float)(trial % 2));
        const exact_vec way = exact_unit(exact_from(roll_vec3(&d, 1)));
        def.target = exact_round(exact_add(place(&l, KNEE), way, 3));
        assert_ok(lope_ik_aim(&def, l.pose));
        const exact_matrix m = model_of(&l, KNEE);
        const exact_vec eye = exact_point(m, exact_from(def.offset));
        assert_small(exact_angle(exact_direction(m, exact_from(def.forward)),
                                 exact_add(exact_from(def.target), eye, -1)),
                     2e-5);
        if (trial % 2)
            assert_small(exact_angle(exact_cross(way, exact_direction(m, exact_from(def.up))),
                                     exact_cross(way, exact_from(def.pole))),
                         1e-4);
        destroy_leg(&l);
    }
}

static void aiming_stops_at_its_limit(void **state)
{
    (void)state;
    leg l = straight_leg();
    lope_aim_def def;
    lope_aim_def_init(&def, sizeof def);
    def.joint = HIP;
    def.target = (lope_vec3){5, 0, -1};
    def.max_angle = 0.6f;
    def.weight = 0.5f;
    assert_ok(lope_ik_aim(&def, l.pose));
    assert_small(exact_distance(exact_direction(model_of(&l, HIP), (exact_vec){0, 0, 1}),
                                (exact_vec){sin(0.3), 0, cos(0.3)}),
                 1e-6);
    destroy_leg(&l);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_limb_reaches_any_target_in_range),
        cmocka_unit_test(uneven_scale_inside_a_limb_is_corrected_for),
        cmocka_unit_test(a_straight_limb_bends_towards_the_pole_or_about_its_hinge),
        cmocka_unit_test(a_target_out_of_reach_is_pointed_at),
        cmocka_unit_test(softening_takes_the_pop_out_of_the_knee),
        cmocka_unit_test(weight_scales_the_turn),
        cmocka_unit_test(wrong_chains_and_numbers_are_refused),
        cmocka_unit_test(an_offset_line_of_sight_passes_through_the_target),
        cmocka_unit_test(aiming_stops_at_its_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
