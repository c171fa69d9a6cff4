/* What each action looks like from outside, and that time and rollback leave it the same. */
#include <stdlib.h>

#include "support/paddock_io.h"

static paddock p;

static const float WITHERS = 1.6f / 1.3f; /* Hip heights. */

typedef struct performance {
    float seconds;
    float nose_up, nose_down;
    float highest[HOOF_COUNT];
    float support; /* The highest of the other end's hooves, when the highest hoof peaks. */
    float hop;     /* The highest that the lowest hoof gets. */
    float crouch;  /* The trunk's lowest, before any hoof is up. */
    int32_t first_down;
} performance;

static performance watch(int32_t action, float strength)
{
    performance seen = {.first_down = LOPE_NONE};
    float peak = 0;
    paddock_open(&p, "builtin:horse", (world){0}, NULL);
    assert_ok(lope_horse_perform(p.horse, action, strength));
    while (lope_horse_action(p.horse) != LOPE_NONE) {
        paddock_step(&p);
        const float *heights = p.now.heights;
        seen.seconds += 1.0f / 60;
        seen.nose_up = maxf(seen.nose_up, p.now.pitch);
        seen.nose_down = maxf(seen.nose_down, -p.now.pitch);
        seen.hop = maxf(seen.hop, minf(minf(heights[0], heights[1]), minf(heights[2], heights[3])));
        seen.crouch = peak < 0.15f ? minf(seen.crouch, lope_horse_bob(p.horse)) : seen.crouch;
        for (int32_t hoof = 0; hoof < HOOF_COUNT; hoof++) {
            seen.highest[hoof] = maxf(seen.highest[hoof], heights[hoof]);
            seen.support =
                heights[hoof] > peak ? maxf(heights[hoof ^ 2], heights[hoof ^ 3]) : seen.support;
            peak = maxf(peak, heights[hoof]);
        }
        if (seen.first_down == LOPE_NONE && seen.hop > 0.01f &&
            lope_horse_hoof_fall_count(p.horse) > 0)
            seen.first_down = lope_horse_hoof_fall(p.horse, 0)->pair;
    }
    for (int32_t hoof = 0; hoof < HOOF_COUNT; hoof++)
        assert_true(paddock_down(&p, hoof) && p.now.heights[hoof] < 0.002f);
    paddock_close(&p);
    return seen;
}

static void a_rear_stands_on_the_hinds(void **state)
{
    (void)state;
    const performance rear = watch(LOPE_ACTION_REAR, 1);
    assert_float_equal(rear.seconds, 2.2, 0.03);
    assert_float_equal(rear.nose_up, 60, 5);
    assert_true(rear.support < 0.002f && rear.crouch < -0.05f);
    assert_true(minf(rear.highest[LEFT_FORE], rear.highest[RIGHT_FORE]) > 0.8f);
}

static void kicks_reach_their_height(void **state)
{
    (void)state;
    const performance hind = watch(LOPE_ACTION_KICK_HIND, 1),
                      fore = watch(LOPE_ACTION_KICK_FORE, 1);
    assert_float_equal(hind.seconds, 0.9, 0.03);
    assert_float_equal(hind.highest[LEFT_HIND] / WITHERS, 0.7, 0.1);
    assert_float_equal(hind.highest[RIGHT_HIND] / WITHERS, 0.7, 0.1);
    assert_true(hind.support < 0.002f && hind.crouch < -0.03f);
    assert_float_equal(fore.seconds, 0.8, 0.03);
    assert_float_equal(fore.highest[RIGHT_FORE] / WITHERS, 0.5, 0.1);
    assert_true(fore.highest[LEFT_FORE] < 0.002f && fore.support < 0.002f);
}

static void a_buck_hops_and_lands_on_the_fores(void **state)
{
    (void)state;
    const performance buck = watch(LOPE_ACTION_BUCK, 1);
    assert_float_equal(buck.seconds, 1.1, 0.03);
    assert_float_equal(buck.nose_down, 30, 5);
    assert_true(buck.hop > 0.08f && buck.crouch < -0.05f);
    assert_int_equal(buck.first_down, 1);
}

static void strength_scales_and_is_clamped(void **state)
{
    (void)state;
    for (int32_t action = 0; action < LOPE_ACTION_JUMP; action++) {
        const int32_t hoof =
            action == LOPE_ACTION_REAR || action == LOPE_ACTION_KICK_FORE ? RIGHT_FORE : RIGHT_HIND;
        const float full = watch(action, 1).highest[hoof], half = watch(action, 0.5f).highest[hoof];
        assert_true(half > 0.25f * full && half < 0.7f * full);
        assert_float_equal(watch(action, 9).highest[hoof], full, 0);
        assert_true(watch(action, -1).highest[hoof] < 0.002f);
    }
}

static void a_rear_stops_first_and_moves_on_after(void **state)
{
    (void)state;
    paddock_open(&p, "builtin:horse", (world){0}, NULL);
    assert_ok(lope_horse_set_gait(p.horse, LOPE_GAIT_CANTER));
    paddock_run(&p, 3);
    assert_ok(lope_horse_rear(p.horse, 1));
    float highest = 0;
    while (lope_horse_action(p.horse) != LOPE_NONE) {
        paddock_step(&p);
        highest = maxf(highest, p.now.pitch);
        assert_true(p.now.pitch < 15 || lope_horse_current_speed(p.horse) < 0.01f);
    }
    paddock_run(&p, 3);
    assert_true(highest > 55);
    assert_int_equal(lope_horse_current_gait(p.horse), LOPE_GAIT_CANTER);
    paddock_close(&p);
}

enum {
    FILM = 1200
};

typedef struct leap {
    float flight, distance, rise, worst_pull;
    float over[HOOF_COUNT]; /* Metres, as each hoof passes the middle. */
    int32_t landings[HOOF_COUNT];
} leap;

typedef struct moment {
    float z, bob, hoof_z[HOOF_COUNT], heights[HOOF_COUNT];
    int32_t down;
} moment;

/* Filmed at 240 Hz, from the moment that it begins to gather itself. */
static int32_t film_jump(moment *film)
{
    int32_t count = 0;
    for (; lope_horse_action(p.horse) != LOPE_NONE; count++) {
        assert_true(count < FILM);
        assert_ok(lope_horse_update(p.horse, p.beast->tempo / 240));
        paddock_look(&p);
        film[count] =
            (moment){.z = (float)lope_horse_position(p.horse).z, .bob = lope_horse_bob(p.horse)};
        for (int32_t hoof = 0; hoof < HOOF_COUNT; hoof++) {
            film[count].hoof_z[hoof] = p.now.joints[hoof][LEG_POINTS - 1].z * p.beast->size;
            film[count].heights[hoof] = p.now.heights[hoof] * p.beast->size;
            film[count].down |= paddock_down(&p, hoof) << hoof;
        }
    }
    return count;
}

static leap watch_jump(const char *name, float height, float distance)
{
    static moment film[FILM];
    paddock_open(&p, name, (world){0}, NULL);
    const float scale = p.beast->size / 1.3f, dt = p.beast->tempo / 240;
    assert_ok(lope_horse_set_gait(p.horse, LOPE_GAIT_CANTER));
    paddock_run(&p, 3);
    assert_ok(lope_horse_jump(p.horse, height * scale, distance * scale));
    const int32_t count = film_jump(film);
    int32_t first = 0, last = 0, landed = 0;
    for (int32_t i = 0, start = 0; i < count; i++) {
        start = film[i].down ? i + 1 : start;
        first = i - start > last - first ? start : first;
        last = first == start ? i : last;
    }
    leap seen = {.flight = (float)(last + 1 - first) / 240,
                 .distance = (film[last + 1].z - film[first].z) / scale};
    for (int32_t i = first; i <= last; i++) {
        seen.rise =
            maxf(seen.rise, (film[i].bob - 0.5f * (film[first].bob + film[last].bob)) / scale);
        if (i >= first + 4 && i <= last - 4)
            seen.worst_pull =
                maxf(seen.worst_pull,
                     fabsf((film[i - 4].bob - 2 * film[i].bob + film[i + 4].bob) / squared(4 * dt) +
                           9.81f));
    }
    const float middle = 0.5f * (film[first].z + film[last + 1].z);
    for (int32_t i = 1; i < count; i++)
        for (int32_t hoof = 0; hoof < HOOF_COUNT; hoof++) {
            if (film[i - 1].hoof_z[hoof] < middle && film[i].hoof_z[hoof] >= middle)
                seen.over[hoof] = film[i].heights[hoof] / scale;
            if (i > last && landed < HOOF_COUNT && (film[i].down & ~film[i - 1].down) >> hoof & 1)
                seen.landings[landed++] = hoof;
        }
    paddock_close(&p);
    return seen;
}

static void assert_clears(const char *name, float height, float distance)
{
    const leap seen = watch_jump(name, height, distance);
    const float rise = maxf(0.16f, height - 0.88f);
    assert_float_equal(seen.flight, 2 * sqrtf(2 * rise / 9.81f), 0.012);
    assert_float_equal(seen.distance / distance, 1, 0.04);
    assert_float_equal(seen.rise, rise, 0.03);
    assert_true(seen.worst_pull < 0.3f);
    for (int32_t hoof = 0; hoof < HOOF_COUNT; hoof++)
        if (seen.over[hoof] < 0.98f * height)
            fail_msg("%s: hoof %d is at %g m over a fence of %g by %g", name, hoof, seen.over[hoof],
                     height, distance);
    const int32_t order[] = {RIGHT_FORE, LEFT_FORE, RIGHT_HIND, LEFT_HIND};
    assert_memory_equal(seen.landings, order, sizeof order);
}

static void a_jump_is_ballistic_and_clears_its_fence(void **state)
{
    (void)state;
    static const float fences[][2] = {{1.5f, 3}, {1, 3}, {0.5f, 2.5f}, {1.3f, 4}, {2, 5}};
    for (int32_t i = 0; i < LP_COUNT(fences); i++)
        assert_clears("builtin:horse", fences[i][0], fences[i][1]);
}

static void other_horses_clear_theirs(void **state)
{
    (void)state;
    for (int32_t i = 0; i < 2; i++) {
        assert_clears(SHARED_BEASTS[i], 1.5f, 4);
        assert_clears(SHARED_BEASTS[i], 1, 3.5f);
    }
}

/* An order each second, so that every rate can give them at the same times. */
static void ride_script(int32_t from, int32_t to, int32_t rate, int32_t *falls)
{
    for (int32_t second = from; second < to; second++) {
        static const float speeds[] = {1.5f, 4, 4, 7, 7, 7, 7, 10, 3, 0, 0, 0};
        assert_ok(lope_horse_set_speed(p.horse, speeds[second]));
        assert_ok(lope_horse_set_turn_rate(p.horse, second % 4 == 3 ? -0.5f : 0));
        if (second == 4)
            assert_ok(lope_horse_jump(p.horse, 1.2f, 3.5f));
        if (second == 10)
            assert_ok(lope_horse_rear(p.horse, 0.8f));
        for (int32_t frame = 0; frame < rate; frame++) {
            assert_ok(lope_horse_update(p.horse, 1.0f / (float)rate));
            *falls += lope_horse_hoof_fall_count(p.horse);
        }
    }
    paddock_look(&p);
}

static void frame_rates_agree(void **state)
{
    (void)state;
    static const int32_t rates[] = {60, 30, 144, 240};
    static glimpse usual[12];
    int32_t usual_falls = 0;
    for (int32_t i = 0; i < LP_COUNT(rates); i++) {
        int32_t falls = 0;
        paddock_open(&p, "builtin:horse", (world){.bumps = 0.05}, NULL);
        for (int32_t second = 0; second < LP_COUNT(usual); second++) {
            ride_script(second, second + 1, rates[i], &falls);
            usual[second] = i == 0 ? p.now : usual[second];
            for (int32_t point = 0; point < HOOF_COUNT * LEG_POINTS; point++)
                assert_true(
                    v3_distance(p.now.joints[point / LEG_POINTS][point % LEG_POINTS],
                                usual[second].joints[point / LEG_POINTS][point % LEG_POINTS]) <
                    0.01f);
            assert_true(v3_distance(p.now.tail, usual[second].tail) < 0.03f);
        }
        usual_falls = i == 0 ? falls : usual_falls;
        assert_int_equal(falls, usual_falls);
        paddock_close(&p);
    }
}

static void a_restored_horse_replays_to_the_bit(void **state)
{
    (void)state;
    int32_t falls = 0;
    paddock_open(&p, "builtin:horse", (world){.slope = 0.1}, NULL);
    const size_t size = lope_horse_state_size(p.horse);
    char *saved = malloc(size);
    ride_script(0, 5, 47, &falls);
    assert_ok(lope_horse_save(p.horse, saved, size));
    ride_script(5, 12, 47, &falls);
    const glimpse first = p.now;
    paddock_close(&p);
    paddock_open(&p, "builtin:horse", (world){.slope = 0.1}, NULL);
    assert_int_equal(lope_horse_restore(p.horse, saved, size - 1), LOPE_ERROR_ARGUMENT);
    assert_ok(lope_horse_restore(p.horse, saved, size));
    ride_script(5, 12, 47, &falls);
    assert_memory_equal(&first, &p.now, sizeof first);
    saved[0] ^= 1;
    assert_int_equal(lope_horse_restore(p.horse, saved, size), LOPE_ERROR_DATA);
    free(saved);
    paddock_close(&p);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_rear_stands_on_the_hinds),
                                       cmocka_unit_test(kicks_reach_their_height),
                                       cmocka_unit_test(a_buck_hops_and_lands_on_the_fores),
                                       cmocka_unit_test(strength_scales_and_is_clamped),
                                       cmocka_unit_test(a_rear_stops_first_and_moves_on_after),
                                       cmocka_unit_test(a_jump_is_ballistic_and_clears_its_fence),
                                       cmocka_unit_test(other_horses_clear_theirs),
                                       cmocka_unit_test(frame_rates_agree),
                                       cmocka_unit_test(a_restored_horse_replays_to_the_bit)};
    return cmocka_run_group_tests(tests, NULL, beasts_release);
}
