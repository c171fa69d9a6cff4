/* The part of cmocka that the core's tests call, for CPUs that its library is not built for.
 * WebAssembly cannot jump out of a test, so the first failure ends the program. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/testing.h"

typedef LargestIntegralType integer;

void print_message(const char *const format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
}

void print_error(const char *const format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
}

static void require(int holds, const char *what, const char *file, int line)
{
    if (holds)
        return;
    print_error("%s:%d: failed: %s\n", file, line, what);
    exit(EXIT_FAILURE);
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the names are cmocka's. */
void _fail(const char *const file, const int line)
{
    require(0, "fail()", file, line);
}

void _skip(const char *const file, const int line)
{
    require(0, "a test of the core may not skip", file, line);
}

void _assert_true(const integer result, const char *const expression, const char *const file,
                  const int line)
{
    require(result != 0, expression, file, line);
}

void _assert_int_equal(const integer a, const integer b, const char *const file, const int line)
{
    if (a != b)
        print_error("%lld is not %lld\n", (long long)a, (long long)b);
    require(a == b, "equal integers", file, line);
}

void _assert_int_not_equal(const integer a, const integer b, const char *const file, const int line)
{
    require(a != b, "different integers", file, line);
}

void _assert_in_range(const integer value, const integer minimum, const integer maximum,
                      const char *const file, const int line)
{
    require(value >= minimum && value <= maximum, "in range", file, line);
}

void _assert_float_equal(const float a, const float n, const float epsilon, const char *const file,
                         const int line)
{
    const float rounding = fmaxf(fabsf(a), fabsf(n)) * 0x1p-23f;
    require(a == n || fabsf(a - n) <= fmaxf(epsilon, rounding), "equal floats", file, line);
}

void _assert_string_equal(const char *const a, const char *const b, const char *const file,
                          const int line)
{
    require(strcmp(a, b) == 0, "equal strings", file, line);
}

void _assert_string_not_equal(const char *const a, const char *const b, const char *file,
                              const int line)
{
    require(strcmp(a, b) != 0, "different strings", file, line);
}

void _assert_memory_equal(const void *const a, const void *const b, const size_t size,
                          const char *const file, const int line)
{
    require(memcmp(a, b, size) == 0, "equal memory", file, line);
}

void _assert_memory_not_equal(const void *const a, const void *const b, const size_t size,
                              const char *const file, const int line)
{
    require(memcmp(a, b, size) != 0, "different memory", file, line);
}

static void run_fixture(CMFixtureFunction fixture, void **state)
{
    require(!fixture || fixture(state) == 0, "a fixture", __FILE__, __LINE__);
}

int _cmocka_run_group_tests(const char *group_name, const struct CMUnitTest *const tests,
                            const size_t num_tests, CMFixtureFunction group_setup,
                            CMFixtureFunction group_teardown)
{
    void *shared = NULL;
    run_fixture(group_setup, &shared);
    for (const struct CMUnitTest *test = tests; test < tests + num_tests; test++) {
        void *state = shared ? shared : test->initial_state;
        print_error("%s: %s\n", group_name, test->name);
        run_fixture(test->setup_func, &state);
        test->test_func(&state);
        run_fixture(test->teardown_func, &state);
    }
    run_fixture(group_teardown, &shared);
    return EXIT_SUCCESS;
}
/* NOLINTEND(bugprone-reserved-identifier) */
