/* Numbers in text. script/test_locale.c tries them under another locale. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "base/vector.h"
#include "support/testing.h"

static void decimals_read_as_strtod_has_them(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (int32_t trial = 0; trial < 20000; trial += TRIAL_STRIDE) {
        seed = seed * 6364136223846793005U + 1442695040888963407U;
        const double value = ldexp((double)(int64_t)seed, trial % 2 ? trial % 1900 - 1050 : -55);
        char text[128];
        snprintf(text, sizeof text, "%.*g", 1 + trial % 70, value);
        double read = 0;
        assert_true(lp_number_parse(text, &read));
        assert_true(read == strtod(text, NULL));
    }
}

static void a_scan_stops_where_the_number_does(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        size_t taken;
        double value;
    } cases[] = {{"1,5", 1, 1},    {"-.5x", 3, -0.5}, {"+2.", 3, 2},     {"3e", 1, 3},
                 {"3e-1", 4, 0.3}, {"0x10", 1, 0},    {"1.2.3", 3, 1.2}, {"1e-99999999999", 14, 0},
                 {".", 0, 0},      {"-", 0, 0},       {"inf", 0, 0},     {"", 0, 0}};
    for (int32_t i = 0; i < LP_COUNT(cases); i++) {
        double value = 0;
        assert_int_equal(lp_number_scan(cases[i].text, strlen(cases[i].text), &value),
                         cases[i].taken);
        assert_true(value == cases[i].value);
    }
}

static void a_list_has_just_its_count(void **state)
{
    (void)state;
    double values[2];
    assert_true(lp_number_parse_list(" 0.5, 2 ", values, 2) && values[0] == 0.5 && values[1] == 2);
    assert_false(lp_number_parse_list("1", values, 2));
    assert_false(lp_number_parse_list("1,2,", values, 2));
    assert_false(lp_number_parse_list("1,1e999", values, 2));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(decimals_read_as_strtod_has_them),
        cmocka_unit_test(a_scan_stops_where_the_number_does),
        cmocka_unit_test(a_list_has_just_its_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
