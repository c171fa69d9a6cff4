#include <string.h>

#include "base/error.h"
#include "support/testing.h"

static void places_come_before_the_cause(void **state)
{
    (void)state;
    lope_error error;
    lp_error_set(&error, LOPE_ERROR_DATA, "node %d is %s", 88, "100%s wrong");
    lp_error_prefix(&error, "skins[%d]", 0);
    assert_int_equal(error.status, LOPE_ERROR_DATA);
    assert_string_equal(error.message, "skins[0]: node 88 is 100%s wrong");
}

static void long_messages_are_cut_between_characters(void **state)
{
    (void)state;
    char text[3001] = "";
    for (size_t i = 0; i < 1000; i++)
        memcpy(text + 3 * i, "\xe9\xaa\xa8", 4);
    for (int32_t shift = 0; shift < 3; shift++) {
        lope_error error;
        lp_error_set(&error, LOPE_ERROR_DATA, "%*s%s", shift, "", text);
        assert_in_range(strlen(error.message), sizeof error.message - 4, sizeof error.message - 1);
        assert_int_equal((strlen(error.message) - (size_t)shift) % 3, 0);
        lp_error_set(&error, LOPE_ERROR_DATA, "cause");
        lp_error_prefix(&error, "%*s%s", shift, "", text);
        assert_non_null(strstr(error.message, "\xe9\xaa\xa8: cause"));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(places_come_before_the_cause),
        cmocka_unit_test(long_messages_are_cut_between_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
