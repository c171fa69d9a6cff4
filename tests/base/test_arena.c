#include "base/arena.h"
#include "support/made_up.h"

static void arrays_are_zeroed_aligned_and_all_released(void **state)
{
    (void)state;
    tally count = {0};
    const lope_allocator allocator = tally_allocator(&count);
    lp_arena arena = lp_arena_make(&allocator);
    for (int32_t length = 0; length < 40; length++) {
        const uint8_t *const bytes = LP_NEW(&arena, uint8_t, length);
        assert_non_null(bytes);
        assert_int_equal((uintptr_t)bytes % 32, 0);
        for (int32_t i = 0; i < length; i++)
            assert_int_equal(bytes[i], 0);
    }
    assert_string_equal(lp_arena_string(&arena, "hip"), "hip");
    assert_int_equal(count.live, 41);
    lp_arena_release(arena);
    assert_int_equal(count.live, 0);
}

static void impossible_sizes_fail_and_the_failure_sticks(void **state)
{
    (void)state;
    const int64_t counts[] = {-1, INT64_MAX, 126};
    for (int32_t i = 0; i < 3; i++) {
        lp_arena arena = lp_arena_make(NULL);
        arena.limit = 1000;
        assert_null(LP_NEW(&arena, double, counts[i]));
        assert_null(LP_NEW(&arena, char, 1));
        lp_arena_release(arena);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arrays_are_zeroed_aligned_and_all_released),
        cmocka_unit_test(impossible_sizes_fail_and_the_failure_sticks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
