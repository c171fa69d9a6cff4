/* The gait engine by itself, on more legs than a biped has. */
#include "support/made_up.h"

#include "motion/gait/gait.h"

enum {
    LEG_COUNT = 6,
    TICKS = 600
};

static const float tick = 1.0f / 60, speed = 0.8f, cadence = 1.25f, duty = 0.6f, turn_rate = 0.3f;

static bool ramp(void *user, lope_point from, lope_ground *ground)
{
    (void)user;
    ground->height = 0.2 * from.z;
    ground->normal = v3(0, 1, -0.2f);
    return true;
}

/* Two tripods, half a cycle apart. */
static lp_gait_plan insect(const lp_sole *sole)
{
    lp_gait_plan plan = {.leg_count = LEG_COUNT,
                         .cadence = cadence,
                         .quickest = 2,
                         .lead = 0.5f,
                         .reach = 0.4f,
                         .longest_swing = 0.5f};
    for (int32_t i = 0; i < LEG_COUNT; i++) {
        const int32_t pair = i / 2, side = i % 2;
        plan.legs[i] = (lp_leg_plan){sole, phase_from_float((pair + side) % 2 ? 0.5f : 0), duty,
                                     v3(side ? 0.4f : -0.4f, 0, 0.3f * (float)(pair - 1)), 0};
    }
    return plan;
}

static void six_legs_keep_their_table_and_their_footholds(void **state)
{
    (void)state;
    const lp_world world = {ramp, NULL, NULL};
    const lp_sole sole = {.heel = -0.02f, .tip = 0.02f, .half_width = 0.02f};
    const lp_gait_plan plan = insect(&sole);
    lp_travel travel = {.velocity = {0, 0, speed}, .turn_rate = turn_rate};
    lp_gait gait = {0};
    lp_gait_seat(&gait, &plan, &travel, &(lp_ground_view){&world, travel.origin, 0.5f});
    lope_point planted[LEG_COUNT] = {{0}};
    int32_t landings[LEG_COUNT] = {0}, ticks_down[LEG_COUNT] = {0};
    for (int32_t n = 0; n < TICKS; n++) {
        vec3 shift =
            v3_yaw(v3(0, 0, speed * tick), sin_cos(travel.heading + 0.5f * turn_rate * tick));
        shift.y = 0.2f * shift.z;
        lp_travel_step(&travel, shift, travel.heading + turn_rate * tick, tick, 1);
        lp_gait_rebase(&gait, LEG_COUNT, shift);
        const lp_landings landed = lp_gait_step(
            &gait, &plan, &travel, &(lp_ground_view){&world, travel.origin, 0.5f}, tick);
        int32_t feet_down = 0;
        for (int32_t i = 0; i < LEG_COUNT; i++) {
            const lope_point at = point_add(travel.origin, gait.legs[i].now.at);
            if (landed.share[i] >= 0) {
                landings[i]++;
                planted[i] = at;
                assert_near(at.y, 0.2 * at.z, 1e-3);
                assert_true(phase_to_float(gait.phase - plan.legs[i].touchdown) <
                            cadence * tick * 1.01f);
            }
            if (!gait.legs[i].swinging && landings[i] > 0)
                assert_near(v3_length(point_sub(at, planted[i])), 0, 1e-5);
            feet_down += !gait.legs[i].swinging;
            ticks_down[i] += !gait.legs[i].swinging;
        }
        assert_true(feet_down >= 3);
    }
    for (int32_t i = 0; i < LEG_COUNT; i++) {
        assert_near(landings[i], cadence * tick * TICKS, 1);
        assert_near((double)ticks_down[i] / TICKS, duty, 0.03);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(six_legs_keep_their_table_and_their_footholds)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
