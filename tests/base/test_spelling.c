/* Names with accents, composed and not. */
#include <string.h>

#include "base/spelling.h"
#include "base/vector.h"
#include "support/testing.h"

static void composed_letters_equal_their_parts(void **state)
{
    (void)state;
    static const char *const pairs[][2] = {{"T\u00EAte", "Te\u0302te"},
                                           {"\u1EC7", "e\u0323\u0302"},
                                           {"\u0439", "\u0438\u0306"},
                                           {"\u3072\u3058", "\u3072\u3057\u3099"},
                                           {"\uD314", "\u1111\u1161\u11AF"}};
    for (int32_t i = 0; i < LP_COUNT(pairs); i++)
        for (int32_t k = 0; k < LP_COUNT(pairs); k++)
            assert_int_equal(lp_same_name(pairs[i][0], pairs[k][1]), i == k);
    assert_false(lp_same_name("T\u00EAte", "Tete"));
    assert_false(lp_same_name("\u00EA", "\u00E9"));
    assert_false(lp_same_name("e", "e\u0301"));
    assert_true(lp_same_name("broken \xE3\x81", "broken \xE3\x81"));
    assert_false(lp_same_name("\xE9", "\u00E9"));
}

static void names_fit_whole_segments_of_a_path(void **state)
{
    (void)state;
    const char *const path = "Cou/A/Te\u0302te", *const end = path + strlen(path);
    assert_true(lp_name_ends_path(path, end, "A/T\u00EAte", false) == path + 4);
    assert_true(lp_name_ends_path(path, end, "t\u00CAte", true) == path + 6);
    assert_null(lp_name_ends_path(path, end, "t\u00CAte", false));
    assert_null(lp_name_ends_path(path, end, "te", false));
    assert_null(lp_name_ends_path(path, end, "B/Cou/A/T\u00EAte", false));
    assert_true(lp_name_begins_path(path, "Cou/A") == path + 5);
    assert_null(lp_name_begins_path(path, "Co"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(composed_letters_equal_their_parts),
        cmocka_unit_test(names_fit_whole_segments_of_a_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
