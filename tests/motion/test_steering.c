#include <math.h>

#include "motion/steering.h"
#include "support/testing.h"

static void a_turn_follows_its_circle_whatever_the_step(void **state)
{
    (void)state;
    const double pi = acos(-1);
    const lp_course course = {{pi, 0}, pi / 2};
    for (int32_t steps = 1; steps <= 1000; steps *= 10) {
        lp_place place = {0};
        for (int32_t i = 0; i < steps; i++)
            lp_place_advance(&place, course, (lope_vec3){0, 0, -1}, 1.0 / steps);
        /* A quarter of a circle of radius 2. Facing -Z, left is -X. */
        assert_true(fabs(place.position.x + 2) < 1e-5);
        assert_true(fabs(place.position.z + 2) < 1e-5);
        assert_true(fabs(place.heading - pi / 2) < 1e-9);
    }
}

static void a_ramp_covers_the_same_distance_whatever_the_step(void **state)
{
    (void)state;
    for (int32_t steps = 1; steps <= 343; steps *= 7) {
        lp_course course = {0};
        double distance = 0;
        const double dt = 2.0 / steps;
        for (int32_t i = 0; i < steps; i++)
            distance +=
                lp_course_approach(&course, (lp_course){{3, 0}, 0}, 4, 6, dt).velocity.ahead * dt;
        assert_true(fabs(distance - (3 * 2 - 3 * 3 / (2 * 4.0))) < 1e-9);
        assert_true(course.velocity.ahead == 3);
    }
}

static void infinite_rates_act_at_once(void **state)
{
    (void)state;
    lp_course course = {{3, 1}, 2};
    const lp_course mean = lp_course_approach(&course, (lp_course){0}, INFINITY, INFINITY, 0.01);
    assert_true(mean.velocity.ahead == 0 && mean.velocity.left == 0 && mean.turn_rate == 0);
    assert_true(course.velocity.ahead == 0 && course.turn_rate == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_turn_follows_its_circle_whatever_the_step),
        cmocka_unit_test(a_ramp_covers_the_same_distance_whatever_the_step),
        cmocka_unit_test(infinite_rates_act_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
