/* Rigs that lack what most have: vertices, arms, or tack in the usual place. */
#include "anim/joints.h"
#include "support/pair_io.h"
#include "support/testing.h"

enum {
    MOST_JOINTS = 128
};

/* A model's skeleton, with no vertices. `moved` hangs from `parent` instead, unless it is NULL. */
typedef struct variant {
    const char *source, *moved, *parent;
    const lope_role_choice *choices;
    int32_t choice_count;
    lope_skeleton *skeleton;
    lope_rig *rig;
    lope_pose *pose;
    lope_matrix model[MOST_JOINTS];
} variant;

static void make_variant(variant *v)
{
    const lope_rig *const from = pair_model_get(v->source)->rig;
    const int32_t count = from->skeleton->joint_count;
    assert_true(count <= MOST_JOINTS);
    int32_t parents[MOST_JOINTS];
    lope_transform rest[MOST_JOINTS];
    for (int32_t joint = 0; joint < count; joint++) {
        parents[joint] = from->skeleton->parents[joint];
        rest[joint] = block_get_transform(from->skeleton->rest, joint);
    }
    if (v->moved) {
        const int32_t joint = lope_skeleton_find(from->skeleton, v->moved);
        parents[joint] = lope_skeleton_find(from->skeleton, v->parent);
        lope_matrix inward;
        lp_matrix_invert(&from->rest[parents[joint]], &inward);
        const lope_matrix local = lp_matrix_mul(&inward, &from->rest[joint]);
        rest[joint] = lp_matrix_decompose(&local);
    }
    lope_skeleton_def skeleton;
    lope_skeleton_def_init(&skeleton, sizeof skeleton);
    skeleton.joint_count = count;
    skeleton.parents = parents;
    skeleton.rest = rest;
    skeleton.names = (const char *const *)from->skeleton->names;
    assert_int_equal(lope_skeleton_create(&skeleton, &v->skeleton, NULL), LOPE_OK);
    lope_rig_def rig;
    lope_rig_def_init(&rig, sizeof rig);
    rig.skeleton = v->skeleton;
    rig.bones = from->bones;
    rig.choices = v->choices;
    rig.choice_count = v->choice_count;
    lope_error error;
    if (lope_rig_create(&rig, &v->rig, &error) != LOPE_OK)
        fail_msg("%s", error.message);
    assert_int_equal(lope_pose_create(v->skeleton, NULL, &v->pose, NULL), LOPE_OK);
}

static void release_variant(variant *v)
{
    lope_pose_destroy(v->pose);
    lope_rig_destroy(v->rig);
    lope_skeleton_destroy(v->skeleton);
}

static vec3 place_of(const variant *v, const char *name)
{
    return matrix_origin(&v->model[lope_skeleton_find(v->skeleton, name)]);
}

static void check_frame(const variant *steed, const variant *person, const lope_rider *rider)
{
    const lope_transform transform = lope_rider_transform(rider);
    const lope_matrix seating = lp_matrix_compose(&transform);
    for (int32_t joint = 0; joint < person->skeleton->joint_count; joint++)
        assert_true(matrix_finite(&person->model[joint]));
    const vec3 hip = matrix_point(&seating,
                                  matrix_origin(&person->model[person->rig->legs[LEFT].upper])),
               ankle = matrix_point(&seating,
                                    matrix_origin(&person->model[person->rig->legs[LEFT].end]));
    assert_true(v3_distance(hip, place_of(steed, "saddle")) < 0.17f);
    assert_true(v3_distance(ankle, place_of(steed, "stirrup.L")) < 0.2f);
    assert_true(v3_distance(place_of(steed, "stirrup.L"), place_of(steed, "stirrup.R")) > 0.55f);
    const vec3 hand = lope_rider_rein_point(rider, LOPE_SIDE_LEFT, 1);
    assert_true(v3_distance(hand, place_of(steed, "rein.L")) < 1e-4f);
    assert_true(v3_distance(hand, place_of(steed, "saddle")) < 0.8f);
}

static void canter(variant *steed, variant *person)
{
    make_variant(steed);
    make_variant(person);
    lope_horse_def horse_def;
    lope_horse_def_init(&horse_def, sizeof horse_def);
    horse_def.rig = steed->rig;
    lope_rider_def def;
    lope_rider_def_init(&def, sizeof def);
    def.rig = person->rig;
    lope_rider *rider;
    assert_int_equal(lope_horse_create(&horse_def, &def.horse, NULL), LOPE_OK);
    assert_int_equal(lope_rider_create(&def, &rider, NULL), LOPE_OK);
    lope_horse_set_gait(def.horse, LOPE_GAIT_CANTER);
    for (int32_t frame = 0; frame < 100; frame++) {
        lope_horse_update(def.horse, 0.05f);
        lope_rider_update(rider, NULL, 0.05f);
        lope_horse_pose(def.horse, steed->pose);
        assert_int_equal(lope_rider_pose(rider, person->pose, steed->pose), LOPE_OK);
        lope_pose_to_model(steed->pose, steed->model, MOST_JOINTS);
        lope_pose_to_model(person->pose, person->model, MOST_JOINTS);
        check_frame(steed, person, rider);
    }
    lope_rider_destroy(rider);
    lope_horse_destroy(def.horse);
    release_variant(steed);
    release_variant(person);
}

static void bare_skeletons_ride(void **state)
{
    (void)state;
    canter(&(variant){.source = "builtin:horse"}, &(variant){.source = "builtin:human"});
}

static void a_rider_needs_no_arms(void **state)
{
    (void)state;
    static const lope_role_choice armless[] = {
        {{LOPE_PART_UPPER_ARM, LOPE_SIDE_LEFT, 0}, LOPE_NONE},
        {{LOPE_PART_UPPER_ARM, LOPE_SIDE_RIGHT, 0}, LOPE_NONE}};
    canter(&(variant){.source = "builtin:horse"}, &(variant){.source = "builtin:human",
                                                             .choices = armless,
                                                             .choice_count = LP_COUNT(armless)});
}

static void tack_may_hang_from_any_joint(void **state)
{
    (void)state;
    static const char *const parents[] = {"neck2", "head", "bit.L", "rein_slack.L"};
    for (int32_t i = 0; i < LP_COUNT(parents); i++)
        canter(&(variant){.source = "builtin:horse", .moved = "rein.L", .parent = parents[i]},
               &(variant){.source = "builtin:human"});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bare_skeletons_ride),
        cmocka_unit_test(a_rider_needs_no_arms),
        cmocka_unit_test(tack_may_hang_from_any_joint),
    };
    return cmocka_run_group_tests(tests, NULL, pair_models_release);
}
