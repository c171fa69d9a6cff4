#include <lope/lope.h>

#include "motion/animal_parts.h"
#include "motion/figure_parts.h"

typedef struct style {
    const char *name;
    const bone_row *parts[3];
    int32_t leg_count;
    bool horse, needs_mesh;
    const char *head;
    /* Blade, upper, lower, foot and toe, of the hindmost leg and the foremost. */
    const char *hind[5], *fore[5];
    int32_t hind_bones, fore_bones;
} style;

static const style ANIMALS[] = {
    {"Unreal",
     {HORSE_TRUNK, UNREAL_LEGS, TACK},
     4,
     true,
     false,
     "head",
     {NULL, "thigh_*", "horselink_*", "foot_*", "ball_*"},
     {"clavicle_*", "upperarm_*", "hand_*", "finger_01_*", "finger_02_*"},
     3,
     3},
    {"Rigify",
     {HORSE_TRUNK, RIGIFY_LEGS},
     4,
     true,
     false,
     "head",
     {NULL, "DEF-thigh.*", "DEF-hind_foot.*", "DEF-r_toe.*", "DEF-r_hoof.*"},
     {"DEF-shoulder.*", "DEF-upper_arm.*", "DEF-forefoot.*", "DEF-f_toe.*", "DEF-f_hoof.*"},
     3,
     3},
    {"Malbers",
     {HORSE_TRUNK, MALBERS_LEGS, TACK},
     4,
     true,
     false,
     "head",
     {NULL, "* Thigh", "* HorseLink", "* Foot", NULL},
     {"* Clavicle", "* UpperArm", "* Hand", "* Finger0", NULL},
     3,
     3},
    {"loose hooves",
     {HORSE_TRUNK, LOOSE_HOOVES, TACK},
     4,
     true,
     false,
     "head",
     {NULL, "BackUpLeg.*", "BackLowLeg.*", "BackFoot.*", NULL},
     {NULL, "FrontUpLeg.*", "FrontLowLeg.*", "FrontFoot.*", NULL},
     2,
     2},
    {"3ds Max Biped",
     {MAX_BIPED_DOG},
     4,
     false,
     false,
     "Bip01 Head",
     {NULL, "Bip01 * Thigh", "Bip01 * HorseLink", "Bip01 * Foot", NULL},
     {"Bip01 * Clavicle", "Bip01 * UpperArm", "Bip01 * Forearm", "Bip01 * Hand", "Bip01 * Finger0"},
     3,
     2},
    {"CAT",
     {CAT_LIZARD},
     4,
     false,
     true,
     "Hub003",
     {NULL, "Base*Leg1", "Base*Leg2", "Base*LegAnkle", NULL},
     {NULL, "Base*Arm1", "Base*Arm2", "Base*ArmPalm", NULL},
     2,
     2},
    {"ant",
     {INSECT},
     6,
     false,
     true,
     "head",
     {NULL, "femur_a_*", "tibia_a_*", NULL, NULL},
     {NULL, "femur_d_*", "tibia_d_*", NULL, NULL},
     2,
     2},
    {"spider",
     {INSECT, FOURTH_PAIR},
     8,
     false,
     true,
     "head",
     {NULL, "femur_a_*", "tibia_a_*", NULL, NULL},
     {NULL, "femur_d_*", "tibia_d_*", NULL, NULL},
     2,
     2},
};

static figure subject;

static figure *build_parts(const bone_row *const *parts, int32_t count)
{
    figure_end(&subject);
    figure_begin(&subject);
    for (int32_t i = 0; i < count; i++)
        figure_add(&subject, parts[i]);
    return &subject;
}

static figure *build(const style *s)
{
    return build_parts(s->parts, LP_COUNT(s->parts));
}

static void expect_role(const figure *f, const char *label, lope_role role, int32_t wanted)
{
    const int32_t found = lope_rig_joint(f->rig, role);
    if (found != wanted)
        fail_msg(
            "%s (naming %d, bare %d): %s is %s", label, (int)f->naming, f->bare,
            lp_animal_entry(lope_rig_leg_count(f->rig), role.part, side_of(role), role.index).text,
            found == LOPE_NONE ? "missing" : f->names[found]);
}

static void expect_roles(figure *f, const style *s, bool mirrored)
{
    static const lope_part parts[] = {LOPE_PART_BLADE, LOPE_PART_THIGH, LOPE_PART_SHIN,
                                      LOPE_PART_FOOT, LOPE_PART_TOE};
    if (figure_analyse(f) != LOPE_OK)
        fail_msg("%s (naming %d, bare %d): %s", s->name, (int)f->naming, f->bare, f->error.message);
    assert_int_equal(lope_rig_leg_count(f->rig), s->leg_count);
    for (int32_t i = 0; i < LP_COUNT(parts) * SIDE_COUNT; i++) {
        const int32_t part = i / SIDE_COUNT, side = i % SIDE_COUNT,
                      made = mirrored ? 1 - side : side;
        expect_role(f, s->name, lp_animal_role(parts[part], side, 0),
                    figure_find(f, s->hind[part], made));
        expect_role(f, s->name, lp_animal_role(parts[part], side, s->leg_count / 2 - 1),
                    figure_find(f, s->fore[part], made));
    }
    expect_role(f, s->name, lp_animal_role(LOPE_PART_HEAD, LEFT, 0), figure_find(f, s->head, LEFT));
    assert_int_equal(f->rig->animal.legs[0].bone_count, s->hind_bones);
    assert_int_equal(f->rig->animal.legs[s->leg_count - 1].bone_count, s->fore_bones);
    assert_int_equal(lope_rig_species(f->rig), s->horse ? LOPE_SPECIES_HORSE : LOPE_SPECIES_OTHER);
}

static void every_style_is_read_with_names_or_none(void **state)
{
    (void)state;
    for (const style *s = ANIMALS; s < ANIMALS + LP_COUNT(ANIMALS); s++) {
        figure *f = build(s);
        expect_roles(f, s, false);
        assert_string_equal(f->warnings, "");
        f->naming = NAMELESS;
        expect_roles(f, s, false);
    }
}

static void a_skeleton_needs_no_mesh(void **state)
{
    (void)state;
    for (const style *s = ANIMALS; s < ANIMALS + LP_COUNT(ANIMALS); s++) {
        figure *f = build(s);
        f->bare = true;
        if (!s->needs_mesh)
            expect_roles(f, s, false);
    }
}

static void placing_makes_no_difference(void **state)
{
    (void)state;
    uint32_t seed = 3;
    for (int32_t i = 0; i < 6 * LP_COUNT(ANIMALS); i++) {
        const style *s = &ANIMALS[i % LP_COUNT(ANIMALS)];
        figure *f = build(s);
        const float scale = i % 3 ? 1 : 100, yaw = (float)random_below(&seed, 12) * 30 * LP_DEGREE;
        const bool mirrored = random_below(&seed, 3) == 0;
        f->naming = random_below(&seed, 2) ? NAMED : NAMELESS;
        f->placing = (lope_transform){
            {3, -2, 7}, quat_about_y(yaw), {mirrored ? -scale : scale, scale, scale}};
        f->def.unit = 1 / scale;
        expect_roles(f, s, mirrored);
        assert_true(v3_dot(lope_rig_forward(f->rig), quat_z_axis(f->placing.rotation)) > 0.9999f);
        vec3 middle = {0};
        for (int32_t leg = 0; leg < s->leg_count; leg++)
            middle = v3_add(middle, rig_rest_position(f->rig, f->rig->animal.legs[leg].bones[0]));
        assert_true(v3_length(v3_flat(middle)) < 1e-3f);
        assert_float_equal(lope_rig_hip_height(f->rig),
                           f->positions[figure_find(f, s->hind[1], LEFT)].y, 1e-3f);
    }
}

static void expect_list(const figure *f, lope_part part, const char *const *names, int32_t count)
{
    for (int32_t i = 0; i <= count; i++)
        expect_role(f, "horse", lp_animal_role(part, LEFT, i),
                    figure_find(f, i < count ? names[i] : NULL, LEFT));
}

static void tack_is_not_part_of_the_horse(void **state)
{
    (void)state;
    for (int32_t named = 0; named < 2; named++) {
        figure *f = build(&ANIMALS[0]);
        f->naming = named ? NAMED : NAMELESS;
        assert_int_equal(figure_analyse(f), LOPE_OK);
        expect_list(f, LOPE_PART_SPINE, (const char *[]){"spine_01", "spine_02"}, 2);
        expect_list(f, LOPE_PART_NECK, (const char *[]){"neck_01", "neck_02"}, 2);
        expect_list(f, LOPE_PART_TAIL, (const char *[]){"tail_01", "tail_02", "tail_03"}, 3);
        expect_list(f, LOPE_PART_MANE, (const char *[]){"mane_02", "mane_01"}, 2);
        expect_role(f, "horse", lp_animal_role(LOPE_PART_EAR, RIGHT, 0),
                    figure_find(f, "ear_*", RIGHT));
        assert_int_equal(f->rig->animal.body, figure_find(f, "pelvis", LEFT));
        assert_int_equal(f->rig->chest, figure_find(f, "spine_02", LEFT));
        assert_int_equal(f->rig->animal.saddle_joint, figure_find(f, "spine_01", LEFT));
    }
}

static void a_raised_leg_is_still_a_leg(void **state)
{
    (void)state;
    figure *f = build(&ANIMALS[0]);
    f->naming = NAMELESS;
    figure_bend(f, figure_find(f, "upperarm_*", LEFT), quat_about_x(-0.3f));
    figure_bend(f, figure_find(f, "tail_01", LEFT), quat_about_y(0.6f));
    expect_roles(f, &ANIMALS[0], false);
}

static void settled_roles_give_the_same_rig(void **state)
{
    (void)state;
    for (const style *s = ANIMALS; s < ANIMALS + LP_COUNT(ANIMALS); s++) {
        lope_role_choice choices[MOST_ROLES];
        figure *f = build(s);
        assert_int_equal(figure_analyse(f), LOPE_OK);
        const lp_animal first = f->rig->animal;
        lp_rig_settle(f->rig, choices, &f->def);
        f->naming = NAMELESS;
        expect_roles(f, s, false);
        for (int32_t i = 0; i < f->def.choice_count; i++)
            expect_role(f, s->name, choices[i].role, choices[i].joint);
        for (int32_t leg = 0; leg < s->leg_count; leg++)
            assert_memory_equal(first.legs[leg].bones, f->rig->animal.legs[leg].bones,
                                sizeof first.legs[0].bones);
    }
}

static void one_choice_changes_only_its_own_leg(void **state)
{
    (void)state;
    figure *f = build(&ANIMALS[0]);
    const lope_role_choice choice = {{LOPE_PART_FOOT, LOPE_SIDE_RIGHT, 1},
                                     figure_find(f, "hand_*", RIGHT)};
    f->def.choices = &choice;
    f->def.choice_count = 1;
    assert_int_equal(figure_analyse(f), LOPE_OK);
    expect_role(f, "chosen", choice.role, choice.joint);
    expect_role(f, "chosen", lp_animal_role(LOPE_PART_SHIN, RIGHT, 1),
                figure_find(f, "lowerarm_*", RIGHT));
    expect_role(f, "chosen", lp_animal_role(LOPE_PART_SHIN, LEFT, 1),
                figure_find(f, "hand_*", LEFT));
}

static void expect_refusal(figure *f, lope_role role, const char *joint, int32_t side,
                           const char *phrase)
{
    const lope_role_choice choice = {role, figure_find(f, joint, side)};
    f->def.choices = &choice;
    f->def.choice_count = 1;
    assert_int_not_equal(figure_analyse(f), LOPE_OK);
    f->def.choices = NULL;
    if (!strstr(f->error.message, phrase))
        fail_msg("'%s' lacks '%s'", f->error.message, phrase);
}

static void impossible_choices_are_refused(void **state)
{
    (void)state;
    figure *f = build(&ANIMALS[0]);
    f->def.leg_count = 4;
    expect_refusal(f, lp_animal_role(LOPE_PART_THIGH, LEFT, 2), "thigh_*", LEFT, "not a role");
    expect_refusal(f, role_of(LOPE_PART_HAND, LEFT), "hand_*", LEFT, "not a role");
    expect_refusal(f, lp_animal_role(LOPE_PART_THIGH, LEFT, 1), NULL, LEFT, "front_left.upper");
    expect_refusal(f, lp_animal_role(LOPE_PART_THIGH, LEFT, 1), "thigh_*", LEFT, "is behind");
    expect_refusal(f, lp_animal_role(LOPE_PART_SHIN, LEFT, 0), "jaw", LEFT, "hind_left.lower");
    expect_refusal(f, lp_animal_role(LOPE_PART_NECK, LEFT, 0), "tail_01", LEFT, "must hang from");
    f->def.leg_count = 6;
    expect_refusal(f, lp_animal_role(LOPE_PART_HEAD, LEFT, 0), "head", LEFT, "too few legs");
    f->def.leg_count = 5;
    expect_refusal(f, lp_animal_role(LOPE_PART_HEAD, LEFT, 0), "head", LEFT, "leg_count");
}

static void any_choices_are_honoured_or_refused(void **state)
{
    (void)state;
    uint32_t seed = 11;
    int32_t honoured = 0;
    for (int32_t i = 0; i < 600; i++) {
        figure *f = build(&ANIMALS[i % LP_COUNT(ANIMALS)]);
        lope_role_choice choices[3];
        f->def.choices = choices;
        f->def.choice_count = 1 + random_below(&seed, 3);
        f->def.leg_count = ANIMALS[i % LP_COUNT(ANIMALS)].leg_count;
        for (int32_t c = 0; c < f->def.choice_count; c++) {
            const lope_part part = (lope_part)random_below(&seed, ALL_PART_COUNT);
            const bool paired = part >= LOPE_PART_THIGH && part <= LOPE_PART_BLADE;
            choices[c].role =
                lp_animal_role(part, random_below(&seed, 2), paired * random_below(&seed, 2));
            choices[c].joint = random_below(&seed, f->count);
        }
        if (figure_analyse(f) != LOPE_OK)
            continue;
        honoured++;
        for (int32_t c = 0; c < f->def.choice_count; c++)
            expect_role(f, "random", choices[c].role, choices[c].joint);
    }
    assert_true(honoured > 20);
}

static void bipeds_stay_bipeds(void **state)
{
    (void)state;
    for (int32_t i = 0; i < 2 * LP_COUNT(STYLES); i++) {
        figure *f = build_parts((const bone_row *[]){TRUNK}, 1);
        for (int32_t part = 0; part < LP_COUNT(STYLES[0].parts); part++)
            figure_add(f, STYLES[i / 2].parts[part]);
        f->naming = i % 2 ? NAMED : NAMELESS;
        assert_int_equal(figure_analyse(f), LOPE_OK);
        assert_int_equal(lope_rig_leg_count(f->rig), 2);
        assert_int_equal(lope_rig_species(f->rig), LOPE_SPECIES_UNKNOWN);
        expect_role(f, "biped", lp_animal_role(LOPE_PART_TAIL, LEFT, 0), LOPE_NONE);
    }
}

static void what_is_for_bipeds_refuses_an_animal(void **state)
{
    (void)state;
    figure *f = build_parts((const bone_row *[]){FOUR_LEGGED, LEGS}, 2);
    assert_int_equal(figure_analyse(f), LOPE_OK);
    lope_biped_def biped_def;
    lope_planter_def planter_def;
    lope_biped_def_init(&biped_def, sizeof biped_def);
    lope_planter_def_init(&planter_def, sizeof planter_def);
    biped_def.rig = planter_def.rig = f->rig;
    lope_biped *biped;
    lope_planter *planter;
    lope_holder *holder;
    assert_int_equal(lope_biped_create(&biped_def, &biped, &f->error), LOPE_ERROR_UNSUPPORTED);
    assert_int_equal(lope_planter_create(&planter_def, &planter, &f->error),
                     LOPE_ERROR_UNSUPPORTED);
    assert_int_equal(lope_holder_create(f->rig, NULL, &holder, &f->error), LOPE_ERROR_UNSUPPORTED);
    assert_string_equal(f->error.message, "a holder is for bipeds, and this rig has 4 legs");
}

static int release(void **state)
{
    (void)state;
    figure_end(&subject);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_style_is_read_with_names_or_none),
        cmocka_unit_test(a_skeleton_needs_no_mesh),
        cmocka_unit_test(placing_makes_no_difference),
        cmocka_unit_test(tack_is_not_part_of_the_horse),
        cmocka_unit_test(a_raised_leg_is_still_a_leg),
        cmocka_unit_test(settled_roles_give_the_same_rig),
        cmocka_unit_test(one_choice_changes_only_its_own_leg),
        cmocka_unit_test(impossible_choices_are_refused),
        cmocka_unit_test(any_choices_are_honoured_or_refused),
        cmocka_unit_test(bipeds_stay_bipeds),
        cmocka_unit_test(what_is_for_bipeds_refuses_an_animal),
    };
    return cmocka_run_group_tests(tests, NULL, release);
}
