#include <string.h>

#include <lope/moves_file.h>

#include "base/trig.h"
#include "motion/horse/moves.h"
#include "support/testing.h"

static const char sound[] =
    "{\"version\": 1, \"gaits\": {\"trot\": {\"from\": \"trot\", \"sink\": 30}}, \"actions\": "
    "{\"nod\": {\"curves\": {\"neck\": [[0, 0], [1, -45], [2, 0]], \"croup\": [[0, 0], [1, 0.25], "
    "[2, 0]]}}}}";

static lope_moves *usual(void)
{
    lope_moves *moves;
    assert_int_equal(lope_moves_create(NULL, &moves, NULL), LOPE_OK);
    return moves;
}

static void angles_are_read_as_degrees_and_lengths_as_they_are(void **state)
{
    (void)state;
    lope_moves *moves = usual();
    assert_int_equal(lope_moves_load_memory(moves, sound, strlen(sound), NULL), LOPE_OK);
    const lope_curve *curves = moves->actions[lope_moves_find_action(moves, "nod")]->def.curves;
    assert_float_equal(curves[0].keys[1].value, -LP_PI / 4, 1e-6);
    assert_float_equal(curves[1].keys[1].value, 0.25, 0);
    assert_float_equal(moves->gaits[LOPE_GAIT_TROT]->def.sink, LP_PI / 6, 1e-6);
    lope_moves_destroy(moves);
}

static void a_late_fault_undoes_what_came_before(void **state)
{
    (void)state;
    static const char text[] =
        "{\"version\": 1, \"gaits\": {\"amble\": {\"from\": \"walk\"}, \"trot\": "
        "{\"from\": \"trot\", \"speed\": 9}}, \"actions\": {\"nod\": {}}}";
    lope_moves *moves = usual();
    lope_error error;
    assert_int_equal(lope_moves_load_memory(moves, text, strlen(text), &error), LOPE_ERROR_DATA);
    assert_int_equal(error.status, LOPE_ERROR_DATA);
    assert_int_equal(lope_moves_find_gait(moves, "amble"), LOPE_NONE);
    assert_float_equal(moves->gaits[LOPE_GAIT_TROT]->def.speed, 4, 0);
    lope_moves_destroy(moves);
}

static void every_truncation_is_refused(void **state)
{
    (void)state;
    lope_moves *moves = usual();
    for (size_t size = 0; size < strlen(sound); size++)
        assert_int_equal(lope_moves_load_memory(moves, sound, size, NULL), LOPE_ERROR_DATA);
    assert_int_equal(lope_moves_find_action(moves, "nod"), LOPE_NONE);
    lope_moves_destroy(moves);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(angles_are_read_as_degrees_and_lengths_as_they_are),
        cmocka_unit_test(a_late_fault_undoes_what_came_before),
        cmocka_unit_test(every_truncation_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
