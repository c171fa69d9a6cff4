/* The gait is the same whatever tool made the rig, and however the model lies in its file. */
#include <lope/biped.h>

#include "motion/figure_parts.h"

enum {
    FRAMES = 240,
    SETTLED = 120,
    WATCHED = 4
};

static const lope_part watched[WATCHED] = {LOPE_PART_THIGH, LOPE_PART_SHIN, LOPE_PART_FOOT,
                                           LOPE_PART_HAND};

/* Where the left side's joints were, in character space, moved along by the travel. */
typedef struct trail {
    vec3 joints[FRAMES][WATCHED];
} trail;

static figure subject;

static figure *build(const bone_row *const parts[4])
{
    figure_end(&subject);
    figure_begin(&subject);
    figure_add(&subject, TRUNK);
    for (int32_t i = 0; i < 4; i++)
        figure_add(&subject, parts[i]);
    return &subject;
}

static int release(void **state)
{
    (void)state;
    figure_end(&subject);
    return 0;
}

static void travel(figure *f, lope_style style, float speed, trail *out)
{
    assert_int_equal(figure_analyse(f), LOPE_OK);
    lope_biped_def def;
    lope_biped_def_init(&def, sizeof def);
    def.rig = f->rig;
    def.style = style;
    lope_biped *biped;
    lope_pose *pose;
    assert_int_equal(lope_biped_create(&def, &biped, NULL), LOPE_OK);
    assert_int_equal(lope_pose_create(f->skeleton, NULL, &pose, NULL), LOPE_OK);
    lope_biped_input input;
    lope_biped_input_init(&input, sizeof input);
    for (int32_t frame = 0; frame < FRAMES; frame++) {
        const double distance = speed * frame / 60.0;
        input.position =
            (lope_point){f->rig->forward.x * distance, 0, f->rig->forward.z * distance};
        lope_matrix model[MOST_JOINTS];
        assert_int_equal(lope_biped_update(biped, &input, 1.0f / 60), LOPE_OK);
        assert_int_equal(lope_biped_pose(biped, pose), LOPE_OK);
        assert_int_equal(lope_pose_to_model(pose, model, MOST_JOINTS), LOPE_OK);
        for (int32_t joint = 0; joint < f->count; joint++)
            assert_true(matrix_finite(&model[joint]));
        for (int32_t i = 0; i < WATCHED; i++) {
            const int32_t joint = lope_rig_joint(f->rig, role_of(watched[i], LEFT));
            const vec3 at = joint == LOPE_NONE
                                ? v3(0, 0, 0)
                                : matrix_point(&f->rig->to_character, matrix_origin(&model[joint]));
            out->joints[frame][i] = v3(at.x, at.y, at.z + (float)distance);
        }
    }
    lope_pose_destroy(pose);
    lope_biped_destroy(biped);
}

static void expect_a_sound_walk(const trail *walk)
{
    int32_t still = 0;
    for (int32_t frame = SETTLED; frame < FRAMES; frame++) {
        const vec3 *const now = walk->joints[frame], *const first = walk->joints[0];
        const vec3 thigh = v3_sub(now[1], now[0]), shin = v3_sub(now[2], now[1]);
        assert_true(v3_cross(thigh, shin).x > 0); /* The knee points forward. */
        assert_float_equal(v3_length(shin), v3_distance(first[2], first[1]), 1e-3f);
        assert_true(now[3].y < now[0].y + 0.2f); /* The arm hangs. */
        still += v3_distance(now[2], walk->joints[frame - 1][2]) < 1e-4f;
    }
    /* The foot lies flat for about a fifth of each cycle. */
    assert_in_range(still, 18, 40);
}

static void every_kind_of_rig_walks(void **state)
{
    (void)state;
    static trail walk;
    for (int32_t i = 0; i < 2 * LP_COUNT(STYLES); i++) {
        figure *f = build(STYLES[i / 2].parts);
        f->bare = i % 2;
        travel(f, LOPE_STYLE_PLANTED, 1.3f, &walk);
        expect_a_sound_walk(&walk);
    }
}

static void a_dead_straight_knee_bends_forward(void **state)
{
    (void)state;
    static trail walk;
    figure *f = build(STYLES[0].parts);
    for (int32_t side = 0; side < SIDE_COUNT; side++)
        f->positions[figure_find(f, "shin.*", side)] =
            v3_lerp(f->positions[figure_find(f, "thigh.*", side)],
                    f->positions[figure_find(f, "foot.*", side)], 0.5f);
    travel(f, LOPE_STYLE_PLANTED, 1.3f, &walk);
    expect_a_sound_walk(&walk);
}

static void turning_scaling_or_mirroring_the_file_changes_nothing(void **state)
{
    (void)state;
    static trail plain, placed;
    const lope_transform placings[] = {{{700, -300, 200}, quat_about_y(2.2f), {100, 100, 100}},
                                       {{0, 0, 0}, quat_about_y(LP_PI), {-1, 1, 1}}};
    for (int32_t i = 0; i < 3 * LP_COUNT(STYLES); i++) {
        const lope_style style = (lope_style)(i % 3);
        travel(build(STYLES[i / 3].parts), style, 3.5f, &plain);
        for (int32_t n = 0; n < LP_COUNT(placings); n++) {
            figure *f = build(STYLES[i / 3].parts);
            f->placing = placings[n];
            f->def.unit = 1 / placings[n].scale.y;
            travel(f, style, 3.5f, &placed);
            for (int32_t k = 0; k < FRAMES * WATCHED; k++)
                assert_float_equal(v3_distance(plain.joints[k / WATCHED][k % WATCHED],
                                               placed.joints[k / WATCHED][k % WATCHED]),
                                   0, 2e-3f);
        }
    }
}

static void a_rig_that_lacks_any_one_part_still_moves(void **state)
{
    (void)state;
    static trail run;
    const lope_part parts[] = {LOPE_PART_HEAD,      LOPE_PART_FOOT,    LOPE_PART_TOE,
                               LOPE_PART_UPPER_ARM, LOPE_PART_FOREARM, LOPE_PART_HAND};
    for (int32_t i = 0; i < 3 * LP_COUNT(parts); i++) {
        const lope_role_choice lacking[] = {{role_of(parts[i / 3], LEFT), LOPE_NONE},
                                            {role_of(parts[i / 3], RIGHT), LOPE_NONE}};
        figure *f = build(STYLES[0].parts);
        f->def.choices = lacking;
        f->def.choice_count = parts[i / 3] == LOPE_PART_HEAD ? 1 : 2;
        travel(f, (lope_style)(i % 3), 3.5f, &run);
        float least = INFINITY, most = -INFINITY;
        for (int32_t frame = SETTLED; frame < FRAMES; frame++) {
            least = minf(least, run.joints[frame][1].z - run.joints[frame][0].z);
            most = maxf(most, run.joints[frame][1].z - run.joints[frame][0].z);
        }
        assert_true(least < -0.05f && most > 0.2f); /* The thigh swings both ways. */
    }
}

static bool under_the_host(void *user, lope_point from, lope_ground *ground)
{
    (void)from;
    ground->height = ((const lope_biped_input *)user)->position.y;
    return true;
}

/* Returns the furthest that the hips sank in model space, on a lift that rises 5 m. */
static float sinking_on_a_lift(lope_ground_fn *ground)
{
    figure *f = build(STYLES[0].parts);
    assert_int_equal(figure_analyse(f), LOPE_OK);
    lope_biped_input input;
    lope_biped_input_init(&input, sizeof input);
    lope_biped_def def;
    lope_biped_def_init(&def, sizeof def);
    def.rig = f->rig;
    def.ground = ground;
    def.user = &input;
    lope_biped *biped;
    lope_pose *pose;
    assert_int_equal(lope_biped_create(&def, &biped, NULL), LOPE_OK);
    assert_int_equal(lope_pose_create(f->skeleton, NULL, &pose, NULL), LOPE_OK);
    const float at_rest = lope_pose_get(pose, f->rig->hips).translation.y;
    float sunk = 0;
    for (int32_t frame = 0; frame < 300; frame++) {
        input.position.y = frame / 60.0;
        assert_int_equal(lope_biped_update(biped, &input, 1.0f / 60), LOPE_OK);
        assert_int_equal(lope_biped_pose(biped, pose), LOPE_OK);
        sunk = maxf(sunk, at_rest - lope_pose_get(pose, f->rig->hips).translation.y);
    }
    lope_pose_destroy(pose);
    lope_biped_destroy(biped);
    return sunk;
}

static void a_rising_host_is_not_left_behind(void **state)
{
    (void)state;
    assert_true(sinking_on_a_lift(NULL) < 0.02f);
    assert_true(sinking_on_a_lift(under_the_host) < 1.2f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_rig_walks),
        cmocka_unit_test(a_dead_straight_knee_bends_forward),
        cmocka_unit_test(turning_scaling_or_mirroring_the_file_changes_nothing),
        cmocka_unit_test(a_rig_that_lacks_any_one_part_still_moves),
        cmocka_unit_test(a_rising_host_is_not_left_behind),
    };
    return cmocka_run_group_tests(tests, NULL, release);
}
