/* Gaits and actions as data: what is kept, what is refused, and how curves pass through keys. */
#include "base/vector.h"
#include "motion/horse/curve.h"
#include "motion/horse/seats.h"
#include "support/made_up.h"

static const float pacing[] = {0, 0.5f, 0, 0.5f};

static lope_gait_def pace(void)
{
    lope_gait_def def;
    lope_gait_def_init(&def, sizeof def);
    def.name = "pace";
    def.touchdowns = pacing;
    def.leg_count = LP_COUNT(pacing);
    return def;
}

static lope_action_def action_of(const char *name, const lope_curve *curve)
{
    lope_action_def def;
    lope_action_def_init(&def, sizeof def);
    def.name = name;
    def.curves = curve;
    def.curve_count = 1;
    return def;
}

static void moves_are_found_by_name_and_replaced(void **state)
{
    (void)state;
    lope_moves *moves;
    assert_ok(lope_moves_create(NULL, &moves, NULL));
    assert_int_equal(lope_moves_find_gait(moves, "gallop"), LOPE_GAIT_GALLOP);
    assert_int_equal(lope_moves_find_action(moves, "kick_fore"), LOPE_ACTION_KICK_FORE);
    assert_int_equal(lope_moves_find_gait(moves, "pace"), LOPE_NONE);
    char name[] = "pace";
    lope_gait_def def = pace();
    def.name = name;
    assert_ok(lope_moves_add_gait(moves, &def, NULL));
    assert_ok(lope_moves_add_gait(moves, &def, NULL));
    name[0] = 'r';
    const int32_t added = lope_moves_find_gait(moves, "pace");
    assert_true(added > LOPE_GAIT_BACK);
    assert_string_equal(lope_moves_gait_name(moves, added), "pace");
    assert_null(lope_moves_gait_name(moves, added + 1));
    assert_null(lope_moves_action_name(moves, -1));
    lope_moves_destroy(moves);
}

static void assert_says(lope_status status, const lope_error *error, const char *words)
{
    assert_int_equal(status, LOPE_ERROR_ARGUMENT);
    if (!strstr(error->message, words))
        fail_msg("\"%s\" does not say \"%s\"", error->message, words);
}

static void a_bad_gait_is_refused_with_its_fault(void **state)
{
    (void)state;
    lope_moves *moves;
    lope_error error;
    assert_ok(lope_moves_create(NULL, &moves, NULL));
    const lope_curve legs = LP_CURVE("hind.fold", {0, 0}), late = LP_CURVE("neck", {0, 0}, {1, 1});
    lope_gait_def defs[] = {pace(), pace(), pace(), pace(), pace(), pace(), pace(), pace()};
    defs[0].leg_count = 3;
    defs[1].duty = NAN;
    defs[2].speed = 0;
    defs[3].name = "idle";
    defs[4].name = "";
    defs[5].name = "back";
    defs[6].curves = &legs;
    defs[7].curves = &late;
    defs[6].curve_count = defs[7].curve_count = 1;
    const char *const faults[] = {"gait \"pace\": it needs touchdowns for 4, 6 or 8",
                                  "duty",
                                  "speed is 0",
                                  "cannot have touchdowns",
                                  "needs a name",
                                  "speed is 1.5",
                                  "only an action",
                                  "curve \"neck\": a key's time"};
    for (int32_t i = 0; i < LP_COUNT(defs); i++)
        assert_says(lope_moves_add_gait(moves, &defs[i], &error), &error, faults[i]);
    assert_int_equal(lope_moves_find_gait(moves, "pace"), LOPE_NONE);
    lope_moves_destroy(moves);
}

static void a_bad_action_is_refused_with_its_fault(void **state)
{
    (void)state;
    lope_moves *moves;
    lope_error error;
    assert_ok(lope_moves_create(NULL, &moves, NULL));
    const lope_curve curves[] = {LP_CURVE("nose", {0, 0}),
                                 LP_CURVE("front_top.fold", {0, 0}),
                                 LP_CURVE("neck", {0, 0}, {1, 1}),
                                 LP_CURVE("neck", {1, 0}, {0.5f, 0}),
                                 LP_CURVE("neck", {0, 0}, {1, INFINITY}, {2, 0}),
                                 {"neck", NULL, 2},
                                 {NULL, NULL, 0}};
    const char *const faults[] = {"no such channel",    "no such channel", "last keys must be 0",
                                  "key 1 is not later", "key 1 is beyond", "no keys",
                                  "names no channel"};
    for (int32_t i = 0; i < LP_COUNT(curves); i++) {
        const lope_action_def def = action_of("bow", &curves[i]);
        assert_says(lope_moves_add_action(moves, &def, &error), &error, faults[i]);
    }
    const lope_curve long_jump = LP_CURVE("neck", {0, 0}, {6, 0});
    const lope_action_def jump = action_of("jump", &long_jump);
    assert_says(lope_moves_add_action(moves, &jump, &error), &error, "from 0 to 5");
    lope_moves_destroy(moves);
}

static void curves_meet_their_keys_and_never_overshoot(void **state)
{
    (void)state;
    dice d = {11};
    for (int32_t trial = 0; trial < 200; trial++) {
        lope_curve_key keys[6];
        const lope_curve curve = {"neck", keys, 1 + trial % 6};
        for (int32_t i = 0; i < curve.key_count; i++)
            keys[i] = (lope_curve_key){((float)i + roll(&d, 0.05f, 0.9f)) / (float)curve.key_count,
                                       roll(&d, -1, 1)};
        for (int32_t i = 0; i < curve.key_count; i++) {
            const lope_curve_key from = keys[i], to = keys[(i + 1) % curve.key_count];
            const bool last = i + 1 == curve.key_count;
            const float time = lerpf(from.time, to.time + (last ? 1.0f : 0), roll(&d, 0, 1));
            assert_float_equal(lp_curve_cycle(&curve, from.time), from.value, 1e-6);
            assert_float_equal(lp_curve_once(&curve, NULL, from.time).value, from.value, 1e-6);
            const float repeated = lp_curve_cycle(&curve, fraction(time));
            assert_true((repeated - from.value) * (repeated - to.value) < 1e-5f);
            const lp_curve_value once = lp_curve_once(&curve, NULL, time);
            assert_true(last ? once.value == from.value
                             : once.rate * (to.value - from.value) > -1e-5f);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(moves_are_found_by_name_and_replaced),
        cmocka_unit_test(a_bad_gait_is_refused_with_its_fault),
        cmocka_unit_test(a_bad_action_is_refused_with_its_fault),
        cmocka_unit_test(curves_meet_their_keys_and_never_overshoot)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
