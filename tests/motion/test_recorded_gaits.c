/* Plays a biped and a horse through fixed orders over rough ground, and prints a hash of all that
 * they give, second by second. `./dev cross` requires the same lines from every CPU. */
#include <inttypes.h>

#include <lope/biped.h>
#include <lope/horse.h>

#include "anim/kernels.h"
#include "base/hash.h"
#include "motion/figure_parts.h"
#include "support/exact.h"

enum {
    FPS = 50, /* Not a whole number of ticks. */
    SECONDS = 14
};

typedef struct recording {
    figure figure;
    lope_pose *pose;
    uint64_t hash;
    int32_t steps;
} recording;

static recording take;

static bool hills(void *user, lope_point from, lope_ground *ground)
{
    (void)user;
    const sine_cosine x = sin_cos((float)from.x * 0.4f), z = sin_cos((float)from.z * 0.3f);
    ground->height = 0.2 * x.sin + 0.3 * z.sin;
    ground->normal = v3(-0.08f * x.cos, 1, -0.09f * z.cos);
    return true;
}

static void begin(const bone_row *const *parts, int32_t leg_count)
{
    figure_begin(&take.figure);
    for (; *parts; parts++)
        figure_add(&take.figure, *parts);
    assert_ok(figure_analyse(&take.figure));
    assert_int_equal(lope_rig_leg_count(take.figure.rig), leg_count);
    assert_ok(lope_pose_create(take.figure.skeleton, NULL, &take.pose, NULL));
    take.hash = HASH_START;
    take.steps = 0;
}

static int end(void **state)
{
    (void)state;
    lope_pose_destroy(take.pose);
    figure_end(&take.figure);
    return 0;
}

static void note_step(lope_point position, float time)
{
    take.hash = hash_bytes(hash_bytes(take.hash, &position, sizeof position), &time, sizeof time);
    take.steps++;
}

static void note_frame(const char *who, int32_t frame, lope_point position, float phase)
{
    take.hash = hash_bytes(hash_bytes(take.hash, &position, sizeof position), &phase, sizeof phase);
    for (int32_t joint = 0; joint < take.figure.count; joint++) {
        const lope_transform local = lope_pose_get(take.pose, joint);
        assert_true(transform_finite(&local));
        take.hash = hash_bytes(take.hash, &local, sizeof local);
    }
    if (frame % FPS == 0)
        print_message("bits %s %2d s %3d steps %016" PRIx64 "\n", who, frame / FPS, take.steps,
                      take.hash);
}

/* Joints that the gait does not drive, such as fingers, go through the blending kernel, which may
 * fuse. Everything else runs on the CPU's best kernels, and must not depend on them. */
static void pose_biped(const lope_biped *biped)
{
    take.figure.skeleton->kernels = lp_kernels_choose(LOPE_ISA_PORTABLE);
    assert_ok(lope_biped_pose(biped, take.pose));
    take.figure.skeleton->kernels = lp_kernels_choose(LOPE_ISA_BEST);
}

static void a_biped_walks_runs_turns_reels_and_stops(void **state)
{
    (void)state;
    static const float speeds[SECONDS + 1] = {0, 1.4f, 1.4f, 2, 3.5f, 5, 6, 4, 2, 1, 0, -1, -1};
    begin((const bone_row *[]){TRUNK, LEGS, T_ARMS, FINGERS, NULL}, 2);
    lope_biped_def def;
    lope_biped_def_init(&def, sizeof def);
    def.rig = take.figure.rig;
    def.ground = hills;
    lope_biped *biped;
    assert_ok(lope_biped_create(&def, &biped, NULL));
    lope_biped_input input;
    lope_biped_input_init(&input, sizeof input);
    for (int32_t frame = 1; frame < SECONDS * FPS; frame++) {
        const float speed =
            lerpf(speeds[frame / FPS], speeds[frame / FPS + 1], (float)(frame % FPS) / (float)FPS);
        input.heading += frame > 4 * FPS && frame < 8 * FPS ? 0.7f / FPS : 0;
        const sine_cosine way = sin_cos(input.heading);
        input.position.x += speed * way.sin / FPS;
        input.position.z += speed * way.cos / FPS;
        lope_ground ground;
        hills(NULL, input.position, &ground);
        input.position.y = ground.height;
        if (frame == 9 * FPS)
            assert_ok(lope_biped_hit(biped, v3(1, 0, 0.5f)));
        assert_ok(lope_biped_update(biped, &input, 1.0f / FPS));
        pose_biped(biped);
        for (int32_t i = 0; i < lope_biped_footstep_count(biped); i++)
            note_step(lope_biped_footstep(biped, i)->position, lope_biped_footstep(biped, i)->time);
        note_frame("biped", frame, input.position, lope_biped_phase(biped));
    }
    lope_biped_destroy(biped);
    assert_true(take.steps > 20);
}

static void a_horse_goes_through_its_gaits_jumps_and_rears(void **state)
{
    (void)state;
    begin((const bone_row *[]){PLAIN_HORSE, NULL}, 4);
    lope_horse_def def;
    lope_horse_def_init(&def, sizeof def);
    def.rig = take.figure.rig;
    def.ground = hills;
    lope_horse *horse;
    assert_ok(lope_horse_create(&def, &horse, NULL));
    for (int32_t frame = 1; frame < SECONDS * FPS; frame++) {
        if (frame <= 6 * FPS)
            assert_ok(lope_horse_set_speed(horse, 1.6f * (float)frame / FPS));
        if (frame == 3 * FPS)
            assert_ok(lope_horse_turn(horse, 1.5f, 0.3f));
        if (frame == 7 * FPS)
            assert_ok(lope_horse_jump(horse, 1, 3.3f));
        if (frame == 21 * FPS / 2)
            assert_ok(lope_horse_rear(horse, 0.8f));
        assert_ok(lope_horse_update(horse, 1.0f / FPS));
        assert_ok(lope_horse_pose(horse, take.pose));
        for (int32_t i = 0; i < lope_horse_hoof_fall_count(horse); i++)
            note_step(lope_horse_hoof_fall(horse, i)->position,
                      lope_horse_hoof_fall(horse, i)->time);
        note_frame("horse", frame, lope_horse_position(horse), lope_horse_phase(horse));
    }
    lope_horse_destroy(horse);
    assert_true(take.steps > 40);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_biped_walks_runs_turns_reels_and_stops, end),
        cmocka_unit_test_teardown(a_horse_goes_through_its_gaits_jumps_and_rears, end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
