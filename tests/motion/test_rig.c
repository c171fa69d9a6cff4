#include <stdlib.h>

#include "motion/figure_parts.h"
#include "motion/rig/names.h"

static const char *const USUAL_ROLES[PART_COUNT] = {"pelvis",    "chest",  "head",  "thigh.*",
                                                    "shin.*",    "foot.*", "toe.*", "upper_arm.*",
                                                    "forearm.*", "hand.*"};

static figure subject;

static figure *build(const bone_row *legs, const bone_row *arms)
{
    figure_end(&subject);
    figure_begin(&subject);
    figure_add(&subject, TRUNK);
    figure_add(&subject, legs);
    figure_add(&subject, arms);
    return &subject;
}

static figure *build_style(int32_t style)
{
    figure *f = build(STYLES[style].parts[0], STYLES[style].parts[1]);
    figure_add(f, STYLES[style].parts[2]);
    figure_add(f, STYLES[style].parts[3]);
    return f;
}

static int release(void **state)
{
    (void)state;
    figure_end(&subject);
    return 0;
}

static void expect_usual_roles(figure *f, const char *label, bool mirrored)
{
    if (figure_analyse(f) != LOPE_OK)
        fail_msg("%s: %s", label, f->error.message);
    for (lope_part part = LOPE_PART_HIPS; part <= LOPE_PART_HAND; part++)
        for (int32_t side = 0; side < SIDE_COUNT; side++) {
            const int32_t found = lope_rig_joint(f->rig, role_of(part, side));
            if (found != figure_find(f, USUAL_ROLES[part], mirrored ? 1 - side : side))
                fail_msg("%s: the %s is %s\n%s", label, lp_role_name(part, side).text,
                         found == LOPE_NONE ? "missing" : f->names[found], f->warnings);
        }
}

static void expect_text(const char *text, const char *part)
{
    if (!strstr(text, part))
        fail_msg("no '%s' in: %s", part, text);
}

static void expect_refusal(figure *f, lope_status status, const char *words)
{
    assert_int_equal(figure_analyse(f), status);
    assert_null(f->rig);
    expect_text(f->error.message, words);
}

static void expect_near(vec3 found, vec3 wanted)
{
    assert_float_equal(v3_distance(found, wanted), 0, 1e-3f);
}

static void names_are_read_in_every_convention(void **state)
{
    (void)state;
    assert_int_equal(lp_name_words("mixamorig:LeftUpLeg"), WORD_LEFT | WORD_LEG | WORD_UPPER);
    assert_int_equal(lp_name_words("Bip01 R Calf"), WORD_RIGHT | WORD_LEG | WORD_LOWER);
    assert_int_equal(lp_name_words("lForearmBend"), WORD_LEFT | WORD_ARM | WORD_LOWER);
    assert_int_equal(lp_name_words("RFoot"), WORD_RIGHT | WORD_LEG | WORD_END);
    assert_int_equal(lp_name_words("lfemur"), WORD_LEFT | WORD_LEG | WORD_UPPER);
    assert_int_equal(lp_name_words("LeftHandIndex1"), WORD_LEFT | WORD_ARM | WORD_DIGIT);
    assert_int_equal(lp_name_words("kneeIK.l"), WORD_LEFT | WORD_LEG | WORD_LOWER | WORD_HELPER);
    assert_int_equal(lp_name_words("Armature|UpperChest"), 0);
    assert_int_equal(lp_name_words("\xe5\xb7\xa6 averyveryveryveryverylongwordindeed"), 0);
}

static void named_rigs_are_found_without_a_warning(void **state)
{
    (void)state;
    for (int32_t style = 0; style < LP_COUNT(STYLES); style++) {
        expect_usual_roles(build_style(style), STYLES[style].name, false);
        assert_string_equal(subject.warnings, "");
        assert_int_equal(subject.rig->legs[LEFT].detached, STYLES[style].parts[0] == DETACHED_LEGS);
    }
}

static void shape_is_enough_when_names_are_missing_or_wrong(void **state)
{
    (void)state;
    for (int32_t style = 0; style < LP_COUNT(STYLES); style++) {
        figure *f = build_style(style);
        f->naming = NAMELESS;
        expect_usual_roles(f, STYLES[style].name, false);
        f->naming = SHUFFLED;
        expect_usual_roles(f, STYLES[style].name, false);
        expect_text(f->warnings, "[rig-names]");
    }
}

static void names_are_enough_without_a_mesh(void **state)
{
    (void)state;
    for (int32_t style = 0; style < LP_COUNT(STYLES); style++) {
        figure *f = build_style(style);
        f->bare = true;
        expect_usual_roles(f, STYLES[style].name, false);
        assert_float_equal(lope_rig_hip_height(f->rig), 0.9f, 0.04f);
    }
    figure *f = build(LEGS, T_ARMS);
    f->bare = true;
    f->placing.translation.y = -5;
    expect_usual_roles(f, "sunk", false);
    assert_float_equal(lope_rig_hip_height(f->rig), 0.92f, 0.02f);
}

static void character_space_is_the_same_however_the_model_is_placed(void **state)
{
    (void)state;
    for (int32_t i = 0; i < 4 * LP_COUNT(STYLES); i++) {
        figure *f = build_style(i / 4);
        const float yaw = (float)(i % 4 * 90 + i % 3 * 25) * LP_DEGREE, size = i % 2 ? 100 : 0.02f;
        f->placing =
            (lope_transform){v3_scale(v3(7, -3, 2), size), quat_about_y(yaw), v3(size, size, size)};
        f->def.unit = 1 / size;
        expect_usual_roles(f, STYLES[i / 4].name, false);
        expect_near(lope_rig_forward(f->rig), v3(sine(yaw), 0, cosine(yaw)));
        const int32_t foot = f->rig->legs[LEFT].end;
        const vec3 origin = v3(0, 0, f->positions[f->rig->legs[LEFT].upper].z);
        expect_near(matrix_origin(&f->rig->rest[foot]), v3_sub(f->positions[foot], origin));
        expect_near(f->rig->legs[LEFT].tip, v3_sub(f->positions[foot], origin));
        expect_near(f->rig->flesh[9].position, v3_sub(f->points[9], origin));
    }
}

static void facing_snaps_to_a_nearby_axis(void **state)
{
    (void)state;
    figure *f = build(LEGS, T_ARMS);
    f->placing.rotation = quat_about_y(94 * LP_DEGREE);
    expect_usual_roles(f, "turned", false);
    assert_true(v3_is_zero(v3_sub(lope_rig_forward(f->rig), v3(1, 0, 0))));
}

static void a_mirrored_model_keeps_its_facing_and_swaps_sides(void **state)
{
    (void)state;
    figure *f = build(LEGS, T_ARMS);
    f->placing.scale.x = -1;
    expect_usual_roles(f, "mirrored", true);
    expect_near(lope_rig_forward(f->rig), v3(0, 0, 1));
    assert_string_equal(f->warnings, "");
}

static void feet_outvote_swapped_side_names_with_a_warning(void **state)
{
    (void)state;
    figure *f = build(LEGS, T_ARMS);
    for (int32_t joint = 0; joint < f->count; joint++)
        f->positions[joint].x *= -1;
    for (int32_t i = 0; i < f->point_count; i++)
        f->points[i].x *= -1;
    expect_usual_roles(f, "swapped", true);
    expect_text(f->warnings, "set forward");
}

static void stiff_legs_end_at_their_soles_and_are_warned_of(void **state)
{
    (void)state;
    figure *f = build(STIFF_LEGS, T_ARMS);
    f->naming = NAMELESS;
    assert_int_equal(figure_analyse(f), LOPE_OK);
    assert_int_equal(f->rig->legs[RIGHT].upper, figure_find(f, "leg.*", RIGHT));
    assert_int_equal(f->rig->legs[RIGHT].lower, LOPE_NONE);
    expect_near(f->rig->legs[RIGHT].tip, v3(-.09f, 0, 0));
    expect_text(f->warnings, "roles.legs.right.lower");
    expect_text(f->warnings, "[rig-facing]");
}

static void missing_arms_are_not_made_of_hair_or_cloth(void **state)
{
    (void)state;
    figure *f = build(LEGS, SKIRT_AND_HAIR);
    assert_int_equal(figure_analyse(f), LOPE_OK);
    assert_int_equal(f->rig->arms[LEFT].upper, LOPE_NONE);
    assert_int_equal(f->rig->chest, figure_find(f, "chest", LEFT));
    assert_int_equal(f->rig->head, figure_find(f, "head", LEFT));
    expect_text(f->warnings, "roles.arms.left.upper");
}

static void a_close_call_is_warned_of_until_it_is_settled(void **state)
{
    (void)state;
    figure *f = build(CONTROL_CHAINS, T_ARMS);
    figure_add(f, LEGS);
    f->bare = true;
    f->naming = NAMELESS;
    assert_int_equal(figure_analyse(f), LOPE_OK);
    expect_text(f->warnings, "set roles.legs.left.upper");
    const lope_role_choice choices[] = {
        {role_of(LOPE_PART_THIGH, LEFT), figure_find(f, "thigh.*", LEFT)},
        {role_of(LOPE_PART_FOOT, RIGHT), figure_find(f, "foot.*", RIGHT)},
        {role_of(LOPE_PART_FOREARM, LEFT), figure_find(f, "forearm.*", LEFT)},
        {role_of(LOPE_PART_HAND, RIGHT), figure_find(f, "hand.*", RIGHT)}};
    f->def.choices = choices;
    f->def.choice_count = LP_COUNT(choices);
    expect_usual_roles(f, "settled", false);
    assert_null(strstr(f->warnings, "roles.legs"));
}

static void any_one_true_choice_leaves_the_rest_right(void **state)
{
    (void)state;
    for (int32_t i = 0; i < LP_COUNT(STYLES) * PART_COUNT; i++) {
        figure *f = build_style(i / PART_COUNT);
        const lope_part part = (lope_part)(i % PART_COUNT);
        const lope_role_choice choice = {role_of(part, RIGHT),
                                         figure_find(f, USUAL_ROLES[part], RIGHT)};
        f->def.choices = &choice;
        f->def.choice_count = 1;
        expect_usual_roles(f, STYLES[i / PART_COUNT].name, false);
    }
}

static void contradictory_choices_are_refused(void **state)
{
    (void)state;
    figure *f = build(LEGS, T_ARMS);
    lope_role_choice choices[] = {{role_of(LOPE_PART_THIGH, LEFT), figure_find(f, "thigh.*", LEFT)},
                                  {role_of(LOPE_PART_SHIN, LEFT), figure_find(f, "neck", LEFT)}};
    f->def.choices = choices;
    f->def.choice_count = 2;
    expect_refusal(f, LOPE_ERROR_DATA, "must hang from roles.legs.left.upper");
    choices[1] = (lope_role_choice){role_of(LOPE_PART_THIGH, RIGHT), choices[0].joint};
    expect_refusal(f, LOPE_ERROR_DATA, "cannot be both");
    choices[1].joint = 999;
    expect_refusal(f, LOPE_ERROR_ARGUMENT, "does not exist");
    choices[1] = choices[0];
    expect_refusal(f, LOPE_ERROR_ARGUMENT, "twice");
    f->def.choice_count = 1;
    f->def.forward = v3(0, 0, -1);
    expect_refusal(f, LOPE_ERROR_DATA, "swap the sides");
    f->def.forward = v3(1, 0, 0);
    expect_refusal(f, LOPE_ERROR_DATA, "from one hip to the other");
    f->def.forward = v3(0, 1, 0);
    expect_refusal(f, LOPE_ERROR_ARGUMENT, "level");
}

static void a_centimetre_model_is_told_its_unit(void **state)
{
    (void)state;
    figure *f = build(LEGS, T_ARMS);
    f->placing.scale = v3(100, 100, 100);
    expect_usual_roles(f, "centimetres", false);
    expect_text(f->warnings, "--unit 0.0098");
    f->def.unit = 0;
    expect_refusal(f, LOPE_ERROR_ARGUMENT, "unit");
}

static void what_is_not_a_standing_biped_is_refused(void **state)
{
    (void)state;
    figure *f = build(LEGS, T_ARMS);
    f->placing.rotation = quat_about_x(LP_PI / 2);
    expect_refusal(f, LOPE_ERROR_DATA, "along +Z");
    f->placing.rotation = quat_about_z(LP_PI);
    expect_refusal(f, LOPE_ERROR_DATA, "along -Y");
    f->placing.scale = v3(0, 0, 0);
    expect_refusal(f, LOPE_ERROR_DATA, "no pair of legs");
    expect_refusal(build(WINGS_AND_TAIL, T_ARMS), LOPE_ERROR_DATA, "no pair of legs");
    figure_end(f);
    figure_begin(f);
    expect_refusal(f, LOPE_ERROR_DATA, "no pair of legs");
}

static void the_hips_pick_one_of_two_characters(void **state)
{
    (void)state;
    figure *f = build(LEGS, T_ARMS);
    const int32_t joints = f->count - 1, points = f->point_count;
    const vec3 apart = v3(0, 0, -2);
    for (int32_t joint = 1; joint <= joints; joint++) {
        memcpy(f->names[f->count], f->names[joint], sizeof f->names[0]);
        f->parents[f->count] = f->parents[joint] ? f->parents[joint] + joints : 0;
        f->positions[f->count++] = v3_add(f->positions[joint], apart);
    }
    for (int32_t i = 0; i < points; i++) {
        f->points[f->point_count] = v3_add(f->points[i], apart);
        f->point_joints[f->point_count++] = f->point_joints[i] + joints;
    }
    assert_int_equal(figure_analyse(f), LOPE_OK);
    expect_text(f->warnings, "[rig-unsure]");
    const lope_role_choice hips = {role_of(LOPE_PART_HIPS, LEFT),
                                   figure_find(f, "pelvis", LEFT) + joints};
    f->def.choices = &hips;
    f->def.choice_count = 1;
    assert_int_equal(figure_analyse(f), LOPE_OK);
    assert_string_equal(f->warnings, "");
    assert_int_equal(f->rig->arms[RIGHT].end, figure_find(f, "hand.*", RIGHT) + joints);
}

static void arms_that_do_not_follow_the_spine_are_warned_of(void **state)
{
    (void)state;
    figure *f = build(LEGS, HANGING_ARMS);
    for (int32_t side = 0; side < SIDE_COUNT; side++)
        f->parents[figure_find(f, "upper_arm.*", side)] = figure_find(f, "root", side);
    f->parents[figure_find(f, "pelvis", LEFT)] = 0;
    assert_int_equal(figure_analyse(f), LOPE_OK);
    assert_int_equal(f->rig->hips, 0);
    assert_int_equal(f->rig->chest, figure_find(f, "chest", LEFT));
    expect_text(f->warnings, "[rig-loose]");
}

static void a_posed_rest_is_still_understood(void **state)
{
    (void)state;
    static const struct {
        const char *pivot;
        vec3 axis;
        float degrees;
    } bends[] = {{"thigh.L", {1, 0, 0}, -25},   {"shin.L", {1, 0, 0}, 20},
                 {"thigh.R", {1, 0, 0}, 12},    {"upper_arm.L", {0, 0, 1}, -75},
                 {"forearm.L", {1, 0, 0}, -70}, {"upper_arm.R", {0, 0, 1}, 40},
                 {"spine", {1, 0, 0}, 15}};
    figure *f = build(LEGS, T_ARMS);
    f->naming = NAMELESS;
    for (int32_t i = 0; i < LP_COUNT(bends); i++)
        figure_bend(f, figure_find(f, bends[i].pivot, LEFT),
                    quat_about(bends[i].axis, bends[i].degrees * LP_DEGREE));
    expect_usual_roles(f, "posed", false);
}

static void a_damaged_figure_gives_a_sound_rig_or_a_refusal(void **state)
{
    (void)state;
    uint32_t seed = 1;
    int32_t made = 0;
    for (int32_t round = 0; round < 400; round++) {
        figure *f = build_style(round % LP_COUNT(STYLES));
        lope_role_choice choices[3];
        for (int32_t i = 0; i < LP_COUNT(choices); i++) {
            const int32_t joint = 1 + random_below(&seed, f->count - 1),
                          other = random_below(&seed, joint);
            if (random_below(&seed, 2))
                f->parents[joint] = other;
            else
                f->positions[joint] = f->positions[other];
            choices[i].role = role_of((lope_part)random_below(&seed, PART_COUNT), i % SIDE_COUNT);
            choices[i].joint = random_below(&seed, f->count + 1) - 1;
        }
        f->def.choices = choices;
        f->def.choice_count = random_below(&seed, LP_COUNT(choices) + 1);
        f->bare = round % 5 == 0;
        if (figure_analyse(f) != LOPE_OK)
            continue;
        made++;
        assert_true(f->rig->hip_height > 0 && f->rig->chest != LOPE_NONE);
        for (int32_t side = 0; side < SIDE_COUNT; side++)
            assert_true(v3_finite(f->rig->legs[side].tip) && v3_finite(f->rig->arms[side].tip));
        for (int32_t i = 0; i < f->def.choice_count; i++)
            if (choices[i].joint != LOPE_NONE || choices[i].role.part != LOPE_PART_CHEST)
                assert_int_equal(lope_rig_joint(f->rig, choices[i].role), choices[i].joint);
    }
    assert_true(made > 100);
}

static void *allocate_until_spent(void *user, size_t size)
{
    int32_t *left = user;
    return (*left)-- > 0 ? malloc(size) : NULL;
}

static void release_memory(void *user, void *memory)
{
    (void)user;
    free(memory);
}

static void each_allocation_may_fail(void **state)
{
    (void)state;
    static int32_t left;
    static const lope_allocator allocator = {allocate_until_spent, release_memory, &left};
    figure *f = build(LEGS, T_ARMS);
    f->def.allocator = &allocator;
    int32_t allowed = 0;
    for (left = 0; figure_analyse(f) != LOPE_OK; left = ++allowed)
        assert_int_equal(f->error.status, LOPE_ERROR_MEMORY);
    assert_true(allowed > 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_are_read_in_every_convention),
        cmocka_unit_test(named_rigs_are_found_without_a_warning),
        cmocka_unit_test(shape_is_enough_when_names_are_missing_or_wrong),
        cmocka_unit_test(names_are_enough_without_a_mesh),
        cmocka_unit_test(character_space_is_the_same_however_the_model_is_placed),
        cmocka_unit_test(facing_snaps_to_a_nearby_axis),
        cmocka_unit_test(a_mirrored_model_keeps_its_facing_and_swaps_sides),
        cmocka_unit_test(feet_outvote_swapped_side_names_with_a_warning),
        cmocka_unit_test(stiff_legs_end_at_their_soles_and_are_warned_of),
        cmocka_unit_test(missing_arms_are_not_made_of_hair_or_cloth),
        cmocka_unit_test(a_close_call_is_warned_of_until_it_is_settled),
        cmocka_unit_test(any_one_true_choice_leaves_the_rest_right),
        cmocka_unit_test(contradictory_choices_are_refused),
        cmocka_unit_test(a_centimetre_model_is_told_its_unit),
        cmocka_unit_test(what_is_not_a_standing_biped_is_refused),
        cmocka_unit_test(the_hips_pick_one_of_two_characters),
        cmocka_unit_test(arms_that_do_not_follow_the_spine_are_warned_of),
        cmocka_unit_test(a_posed_rest_is_still_understood),
        cmocka_unit_test(a_damaged_figure_gives_a_sound_rig_or_a_refusal),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, release);
}
