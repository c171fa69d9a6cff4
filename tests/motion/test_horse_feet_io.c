/* Hooves hold their place, stay out of the ground and never pop, whatever the horse is told. */
#include "support/paddock_io.h"

typedef struct course {
    const char *name;
    void (*ride)(paddock *p, float value);
    float value;
    world world;
} course;

static void pace(paddock *p, float speed, float seconds)
{
    assert_ok(lope_horse_set_speed(p->horse, speed * p->beast->tempo));
    paddock_run(p, seconds);
}

static void out_and_stop(paddock *p, float speed)
{
    pace(p, speed, 3 + fabsf(speed) / 4);
    pace(p, 0, 2 + fabsf(speed) / 5);
    assert_int_equal(lope_horse_current_gait(p->horse), LOPE_GAIT_IDLE);
}

static void up_and_down(paddock *p, float seconds)
{
    static const int32_t gaits[] = {1, 2, 3, 4, 3, 2, 1, 5, 1, 3, 1, 0};
    for (int32_t i = 0; i < LP_COUNT(gaits); i++) {
        assert_ok(lope_horse_set_gait(p->horse, gaits[i]));
        paddock_run(p, seconds);
    }
}

static void serpentine(paddock *p, float speed)
{
    pace(p, speed, 0.5f + speed / 4);
    for (int32_t i = 0; i < 4; i++) {
        assert_ok(lope_horse_set_turn_rate(p->horse, (i % 2 ? -0.7f : 0.7f) / p->beast->tempo));
        paddock_run(p, 1.7f);
    }
}

static void about_turn(paddock *p, float yaw)
{
    assert_ok(lope_horse_turn(p->horse, yaw, 0));
    paddock_run(p, 5);
}

static void side_pass(paddock *p, float distance)
{
    assert_ok(lope_horse_side_step(p->horse, LOPE_SIDE_LEFT, distance * p->beast->size));
    paddock_run(p, 4.5f);
}

static void every_action(paddock *p, float strength)
{
    for (int32_t action = 0; action < LOPE_ACTION_JUMP; action++) {
        assert_ok(lope_horse_perform(p->horse, action, strength));
        paddock_finish_action(p);
    }
}

static void actions_on_the_move(paddock *p, float speed)
{
    for (int32_t action = 0; action < LOPE_ACTION_JUMP; action++) {
        pace(p, speed, 2.3f);
        assert_ok(lope_horse_perform(p->horse, action, 1));
        paddock_finish_action(p);
    }
}

static void jump(paddock *p, float height, float distance)
{
    const float scale = p->beast->size / 1.3f;
    assert_ok(lope_horse_jump(p->horse, height * scale, distance * scale));
    paddock_finish_action(p);
    paddock_run(p, 1);
}

static void jump_from_a_canter(paddock *p, float height)
{
    pace(p, 6.5f, 2.5f);
    jump(p, height, 3);
}

static void jump_from_a_stand(paddock *p, float distance)
{
    jump(p, 1.2f, distance);
}

#define LEVEL                                                                                      \
    {                                                                                              \
        .slope = 0                                                                                 \
    }
#define STAIRS(height)                                                                             \
    {                                                                                              \
        .rise = (height), .run = 0.6, .first_step = 2                                              \
    }

static const course courses[] = {
    {"crawl", out_and_stop, 0.2f, LEVEL},
    {"walk", out_and_stop, 1.5f, LEVEL},
    {"fast walk", out_and_stop, 2.9f, LEVEL},
    {"trot", out_and_stop, 4, LEVEL},
    {"canter", out_and_stop, 6.5f, LEVEL},
    {"gallop", out_and_stop, 10, LEVEL},
    {"race", out_and_stop, 17, LEVEL},
    {"back", out_and_stop, -1, LEVEL},
    {"every change", up_and_down, 2.1f, LEVEL},
    {"hasty changes", up_and_down, 0.55f, LEVEL},
    {"walk serpentine", serpentine, 1.5f, LEVEL},
    {"trot serpentine", serpentine, 4, LEVEL},
    {"canter serpentine", serpentine, 6.5f, LEVEL},
    {"gallop serpentine", serpentine, 10, LEVEL},
    {"about turn", about_turn, -3, LEVEL},
    {"side pass", side_pass, 1, LEVEL},
    {"walk uphill", out_and_stop, 1.5f, {.slope = 0.36}},
    {"walk downhill", out_and_stop, 1.5f, {.slope = -0.36}},
    {"canter uphill", out_and_stop, 6.5f, {.slope = 0.27}},
    {"trot downhill", out_and_stop, 4, {.slope = -0.27}},
    {"turn on a slope", about_turn, 3, {.slope = 0.27}},
    {"walk on bumps", out_and_stop, 1.5f, {.bumps = 0.08}},
    {"canter on bumps", out_and_stop, 6.5f, {.bumps = 0.06}},
    {"up steps", out_and_stop, 1.2f, STAIRS(0.14)},
    {"down steps", out_and_stop, 1.2f, STAIRS(-0.14)},
    {"on a turning deck", out_and_stop, 1.5f, {.drift = {2, 0.3f, -1}, .spin = 0.3}},
    {"1000 km out", out_and_stop, 4, {.origin = {1e6, 300, -1e6}}},
    {"actions", every_action, 1, LEVEL},
    {"half actions", every_action, 0.5f, LEVEL},
    {"slight actions", every_action, 0.05f, LEVEL},
    {"actions on a slope", every_action, 1, {.slope = 0.18}},
    {"actions at a walk", actions_on_the_move, 1.5f, LEVEL},
    {"actions at a canter", actions_on_the_move, 6.5f, LEVEL},
    {"low jump", jump_from_a_canter, 0.4f, LEVEL},
    {"jump", jump_from_a_canter, 1, LEVEL},
    {"high jump", jump_from_a_canter, 1.5f, LEVEL},
    {"huge jump", jump_from_a_canter, 2, LEVEL},
    {"jump uphill", jump_from_a_canter, 1.2f, {.slope = 0.1}},
    {"standing jump", jump_from_a_stand, 0, LEVEL},
    {"short jump", jump_from_a_stand, 1, LEVEL},
    {"long jump", jump_from_a_stand, 7, LEVEL},
};

static int32_t ride_every_course(const char *name)
{
    int32_t count = 0;
    for (const course *c = courses; c < courses + LP_COUNT(courses); c++) {
        static paddock p;
        paddock_open(&p, name, c->world, NULL);
        c->ride(&p, c->value);
        count += paddock_faults(&p, c->name);
        paddock_close(&p);
    }
    return count;
}

static void the_built_in_horse_keeps_its_footing(void **state)
{
    (void)state;
    assert_int_equal(ride_every_course("builtin:horse"), 0);
}

static void other_peoples_animals_keep_theirs(void **state)
{
    (void)state;
    int32_t count = 0;
    for (const char *const *name = SHARED_BEASTS; *name; name++)
        count += ride_every_course(*name);
    assert_int_equal(count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_built_in_horse_keeps_its_footing),
                                       cmocka_unit_test(other_peoples_animals_keep_theirs)};
    return cmocka_run_group_tests(tests, NULL, beasts_release);
}
