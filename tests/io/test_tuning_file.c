#include <stdio.h>
#include <string.h>

#include <lope/tuning_file.h>

#include "base/trig.h"
#include "support/testing.h"

static lope_tuning *usual(void)
{
    lope_tuning *tuning;
    assert_int_equal(lope_tuning_create(NULL, &tuning, NULL), LOPE_OK);
    return tuning;
}

static float value(const lope_tuning *tuning, const char *name)
{
    return lope_tuning_get(tuning, lope_tuning_find(name));
}

static lope_status load(lope_tuning *tuning, const char *text, lope_error *error)
{
    return lope_tuning_load_memory(tuning, text, strlen(text), error);
}

static void a_subset_changes_only_what_it_names(void **state)
{
    (void)state;
    lope_tuning *tuning = usual();
    assert_int_equal(load(tuning, "{\"version\": 1, \"planted.sway\": 2}", NULL), LOPE_OK);
    assert_int_equal(load(tuning, "{\"run\": {\"elbow\": 45}, \"version\": 1}", NULL), LOPE_OK);
    assert_float_equal(value(tuning, "run.elbow"), (LP_PI / 4), 1e-6f);
    assert_float_equal(value(tuning, "planted.sway"), 2, 0);
    assert_float_equal(value(tuning, "planted.bounce"), 1, 0);
    lope_tuning_destroy(tuning);
}

static void values_across_every_range_survive_a_save(void **state)
{
    (void)state;
    lope_tuning *saved = usual(), *loaded = usual();
    for (int32_t step = 0; step <= 7; step++) {
        for (int32_t i = 0; i < lope_tuning_parameter_count(); i++) {
            const lope_parameter *parameter = lope_tuning_parameter(i);
            const float share = (float)step / 7;
            const float wanted = parameter->low * (1 - share) + parameter->high * share;
            assert_int_equal(lope_tuning_set(saved, i, wanted), LOPE_OK);
        }
        assert_int_equal(lope_tuning_save(saved, "tuning.json", NULL), LOPE_OK);
        assert_int_equal(lope_tuning_load_file(loaded, "tuning.json", NULL), LOPE_OK);
        for (int32_t i = 0; i < lope_tuning_parameter_count(); i++)
            assert_float_equal(lope_tuning_get(loaded, i), lope_tuning_get(saved, i), 5e-7f);
    }
    lope_tuning_destroy(saved);
    lope_tuning_destroy(loaded);
}

static void a_fault_is_named_and_changes_nothing(void **state)
{
    (void)state;
    static const struct {
        const char *members, *phrase;
    } cases[] = {
        {"\"version\": 2", "update lope"},
        {"\"version\": \"1\"", "\"version\": 1"},
        {"\"run\": {}", "\"version\": 1"},
        {"\"version\": 1, \"run\": {\"elbw\": 1}", "did you mean 'run.elbow'"},
        {"\"version\": 1, \"plantd\": {}", "did you mean 'planted'"},
        {"\"version\": 1, \"run\": 3", "run: this is a group"},
        {"\"version\": 1, \"run\": {\"elbow\": 151}", "151 is outside 0 to 150 degrees"},
        {"\"version\": 1, \"run\": {\"elbow\": \"90\"}", "run.elbow: write a number"},
        {"\"version\": 1, \"planted\": {\"sway\": 1}", "planted.sway: it is set twice"},
        {"\"version\": 1,", "line 1, column"},
    };
    lope_tuning *tuning = usual();
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        char text[128];
        snprintf(text, sizeof text, "{\"planted.sway\": 2, %s}", cases[i].members);
        lope_error error;
        assert_int_not_equal(load(tuning, text, &error), LOPE_OK);
        if (!strstr(error.message, cases[i].phrase))
            fail_msg("%s gave: %s", text, error.message);
        assert_float_equal(value(tuning, "planted.sway"), 1, 0);
    }
    lope_tuning_destroy(tuning);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_subset_changes_only_what_it_names),
        cmocka_unit_test(values_across_every_range_survive_a_save),
        cmocka_unit_test(a_fault_is_named_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
