#include <string.h>

#include "motion/horse/profile.h"
#include "support/exact.h"

enum {
    HERD = 500
};

static const vec3 leather = {0.5f, 0.4f, 0.3f}, cloth = {0.7f, 0.2f, 0.1f};

static lope_horse_profile from_seed(uint32_t seed)
{
    lope_horse_profile profile;
    lope_horse_profile_init(&profile, sizeof profile);
    assert_ok(lope_horse_profile_make(&profile, seed, leather, cloth));
    return profile;
}

/* FNV-1a over the fields that were first released, so that adding one does not change it. */
static uint32_t fingerprint(const lope_horse_profile *profile)
{
    uint32_t hash = 2166136261u;
    for (const float *field = &profile->stride; field <= &profile->cloth.z; field++) {
        uint32_t bits;
        memcpy(&bits, field, sizeof bits);
        hash = (hash ^ bits) * 16777619u;
    }
    return hash;
}

static void seeds_give_the_horses_they_always_have(void **state)
{
    (void)state;
    lope_horse_profile horse = from_seed(12345);
    assert_int_equal(fingerprint(&horse), 0x9fd9fddc);
    uint32_t herd = 0;
    for (uint32_t seed = 0; seed < HERD; seed++) {
        horse = from_seed(seed * 8598333u);
        herd = 31 * herd + fingerprint(&horse);
    }
    assert_int_equal(herd, 0x946e63e6);
}

static void what_was_there_before_makes_no_difference(void **state)
{
    (void)state;
    lope_horse_profile reused = from_seed(1);
    const lope_horse_profile fresh = from_seed(2);
    assert_ok(lope_horse_profile_make(&reused, 2, leather, cloth));
    assert_int_equal(fingerprint(&reused), fingerprint(&fresh));
}

static void check_spread(size_t field, float low, float high)
{
    float least = INFINITY, most = -INFINITY;
    for (uint32_t seed = 0; seed < HERD; seed++) {
        const lope_horse_profile horse = from_seed(seed);
        const float value = *(const float *)((const char *)&horse + field);
        least = minf(least, value);
        most = maxf(most, value);
    }
    assert_true(least >= low && most <= high);
    assert_true(most - least > 0.75f * (high - low));
}

static void seeds_fill_each_range_and_stay_inside_it(void **state)
{
    (void)state;
    check_spread(offsetof(lope_horse_profile, hip_height), 1.24f, 1.36f);
    check_spread(offsetof(lope_horse_profile, stockiness), -1, 1);
    check_spread(offsetof(lope_horse_profile, stride), 0.95f, 1.05f);
    check_spread(offsetof(lope_horse_profile, knee_action), 0.85f, 1.15f);
    check_spread(offsetof(lope_horse_profile, blaze), 0, 1);
    check_spread(offsetof(lope_horse_profile, socks[3]), 0, 1);
}

static void every_coat_turns_up_and_none_takes_over(void **state)
{
    (void)state;
    int32_t black = 0, grey = 0, dun = 0, blond = 0, unmarked = 0;
    for (uint32_t seed = 0; seed < HERD; seed++) {
        const lope_horse_profile horse = from_seed(seed);
        black += horse.coat.x < 0.25f;
        grey += horse.dapples == 1;
        dun += horse.dorsal_stripe == 1;
        blond += horse.hair.y > horse.coat.y + 0.1f;
        unmarked += horse.blaze == 0;
    }
    const int32_t counts[] = {black, grey, dun, blond, unmarked};
    for (int32_t i = 0; i < LP_COUNT(counts); i++)
        assert_in_range(counts[i], HERD / 25, HERD / 2);
}

static void colours_are_clamped_or_refused(void **state)
{
    (void)state;
    lope_horse_profile horse = from_seed(3);
    assert_ok(lope_horse_profile_make(&horse, 3, v3(2, -1, 0.5f), cloth));
    assert_true(horse.leather.x == 1 && horse.leather.y == 0 && horse.leather.z == 0.5f);
    const uint32_t before = fingerprint(&horse);
    assert_refused(lope_horse_profile_make(&horse, 4, leather, v3(0, 0, NAN)));
    assert_int_equal(fingerprint(&horse), before);
    assert_refused(lope_horse_profile_make(NULL, 4, leather, cloth));
    assert_refused(lope_horse_profile_make(&(lope_horse_profile){0}, 4, leather, cloth));
}

static void a_shorter_profile_keeps_to_its_size(void **state)
{
    (void)state;
    lope_horse_profile old = {.hip_height = -7}, full;
    lope_horse_profile_init(&old, offsetof(lope_horse_profile, hip_height));
    assert_ok(lope_horse_profile_make(&old, 9, leather, cloth));
    assert_true(old.stride == from_seed(9).stride && old.hip_height == -7);
    assert_ok(lp_horse_profile_read(&old, &full, NULL));
    assert_true(full.stride == old.stride && full.hip_height == 1.3f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seeds_give_the_horses_they_always_have),
        cmocka_unit_test(what_was_there_before_makes_no_difference),
        cmocka_unit_test(seeds_fill_each_range_and_stay_inside_it),
        cmocka_unit_test(every_coat_turns_up_and_none_takes_over),
        cmocka_unit_test(colours_are_clamped_or_refused),
        cmocka_unit_test(a_shorter_profile_keeps_to_its_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
