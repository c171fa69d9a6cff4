/* Footfalls, leads and the body, against what is known of real horses. */
#include "support/paddock_io.h"

static paddock p;

typedef struct known_gait {
    int32_t gait;
    lope_side lead;
    float touchdowns[HOOF_COUNT];
    float speed, stride_time, duty;
    int32_t flights; /* In a stride. */
    float least_bob, most_bob, least_pitch, most_pitch;
} known_gait;

static const known_gait known[] = {
    {LOPE_GAIT_WALK,
     LOPE_SIDE_CENTRE,
     {0, 0.5f, 0.25f, 0.75f},
     1.5f,
     1.2f,
     0.62f,
     0,
     0.01f,
     0.06f,
     3,
     6},
    {LOPE_GAIT_TROT, LOPE_SIDE_CENTRE, {0, 0.5f, 0.5f, 0}, 4, 0.7f, 0.4f, 2, 0.055f, 0.085f, 0, 4},
    {LOPE_GAIT_CANTER,
     LOPE_SIDE_LEFT,
     {0.25f, 0, 0.5f, 0.25f},
     6.5f,
     0.56f,
     0.33f,
     1,
     0.15f,
     0.22f,
     12,
     18},
    {LOPE_GAIT_CANTER,
     LOPE_SIDE_RIGHT,
     {0, 0.25f, 0.25f, 0.5f},
     6.5f,
     0.56f,
     0.33f,
     1,
     0.15f,
     0.22f,
     12,
     18},
    {LOPE_GAIT_GALLOP,
     LOPE_SIDE_LEFT,
     {0.15f, 0, 0.49f, 0.29f},
     10,
     0.485f,
     0.265f,
     1,
     0.12f,
     0.18f,
     10,
     15},
    {LOPE_GAIT_GALLOP,
     LOPE_SIDE_RIGHT,
     {0, 0.15f, 0.29f, 0.49f},
     10,
     0.485f,
     0.265f,
     1,
     0.12f,
     0.18f,
     10,
     15},
    {LOPE_GAIT_BACK,
     LOPE_SIDE_CENTRE,
     {0, 0.5f, 0.5f, 0},
     0.8f,
     1.3f,
     0.65f,
     0,
     0.01f,
     0.06f,
     0,
     4},
};

typedef struct span {
    float low, high;
} span;

static const span no_span = {INFINITY, -INFINITY};

static void widen(span *s, float value)
{
    *s = (span){minf(s->low, value), maxf(s->high, value)};
}

static void assert_width(span s, float least, float most)
{
    if (!(s.high - s.low >= least && s.high - s.low <= most))
        fail_msg("a range of %g is not from %g to %g, in gait %d", s.high - s.low, least, most,
                 lope_horse_gait(p.horse));
}

static void settle_into(const known_gait *g)
{
    paddock_open(&p, "builtin:horse", (world){0}, NULL);
    assert_ok(lope_horse_set_lead(p.horse, g->lead));
    assert_ok(lope_horse_set_pace(p.horse, g->gait, g->speed));
    paddock_run(&p, 6);
}

static int32_t hooves_down(void)
{
    int32_t count = 0;
    for (int32_t hoof = 0; hoof < HOOF_COUNT; hoof++)
        count += paddock_down(&p, hoof);
    return count;
}

static int32_t hoof_of(const lope_hoof_fall *fall)
{
    return 2 * fall->pair + (fall->side == LOPE_SIDE_RIGHT);
}

static float phase_gap(float a, float b)
{
    return fabsf(remainderf(a - b, 1));
}

/* Over three strides. Returns the number of hoof falls. */
static int32_t assert_footfalls(const known_gait *g)
{
    const float cycle = lope_horse_stride_cycle(p.horse);
    const int32_t frames = (int32_t)lroundf(180 * cycle);
    int32_t falls = 0, stood = 0, flights = 0;
    assert_float_equal(cycle / g->stride_time, 1, 0.12);
    assert_int_equal(lope_horse_lead(p.horse), g->lead);
    for (int32_t frame = 0; frame < frames; frame++) {
        const float phase = lope_horse_phase(p.horse);
        const bool flew = hooves_down() == 0;
        paddock_step(&p);
        stood += hooves_down();
        flights += !flew && hooves_down() == 0;
        assert_true(g->flights > 0 || hooves_down() >= 2);
        for (int32_t i = 0; i < lope_horse_hoof_fall_count(p.horse); i++, falls++) {
            const lope_hoof_fall *fall = lope_horse_hoof_fall(p.horse, i);
            const vec3 foot = v3_scale(p.now.soles[hoof_of(fall)][0], p.beast->size);
            assert_true(phase_gap(phase + fall->time / cycle, g->touchdowns[hoof_of(fall)]) <
                        0.01f);
            assert_true(v3_distance(foot, v3((float)fall->position.x, (float)fall->position.y,
                                             (float)fall->position.z)) < 0.15f);
        }
    }
    assert_float_equal((float)stood / (float)(HOOF_COUNT * frames), g->duty, 0.05);
    assert_in_range(flights, 3 * g->flights - (g->flights > 0), 3 * g->flights + (g->flights > 0));
    return falls;
}

static void footfalls_are_true(void **state)
{
    (void)state;
    for (const known_gait *g = known; g < known + LP_COUNT(known); g++) {
        settle_into(g);
        assert_in_range(assert_footfalls(g), 10, 14);
        paddock_close(&p);
    }
}

static void a_racing_gallop_lengthens_its_stride(void **state)
{
    (void)state;
    known_gait race = known[4];
    race.speed = 17;
    race.stride_time = 0.42f;
    race.duty = 0.2f;
    settle_into(&race);
    assert_in_range(assert_footfalls(&race), 10, 14);
    paddock_close(&p);
}

static void the_body_moves_with_the_gait(void **state)
{
    (void)state;
    for (const known_gait *g = known; g < known + LP_COUNT(known); g++) {
        settle_into(g);
        span bob = no_span, pitch = no_span, carpus = no_span, hock = no_span;
        for (int32_t frame = 0; frame < 90; frame++) {
            const float hock_before = glimpse_bend(&p.now, p.beast, LEFT_HIND, 0),
                        stifle_before = glimpse_bend(&p.now, p.beast, LEFT_HIND, 1);
            paddock_step(&p);
            widen(&bob, lope_horse_bob(p.horse));
            widen(&pitch, p.now.pitch);
            widen(&carpus, glimpse_bend(&p.now, p.beast, LEFT_FORE, 0));
            widen(&hock, glimpse_bend(&p.now, p.beast, LEFT_HIND, 0));
            assert_true((glimpse_bend(&p.now, p.beast, LEFT_HIND, 0) - hock_before) *
                            (glimpse_bend(&p.now, p.beast, LEFT_HIND, 1) - stifle_before) >
                        -1e-3f);
        }
        assert_width(bob, g->least_bob, g->most_bob);
        assert_width(pitch, g->least_pitch, g->most_pitch);
        assert_width((span){0, carpus.high}, g->gait == LOPE_GAIT_BACK ? 30 : 60,
                     g->speed < 5 ? 95 : 125);
        assert_true(hock.low > 8);
        assert_true(p.faults.buckle < 10);
        paddock_close(&p);
    }
}

/* The phase, within half a stride, at which a height peaks; and its range. */
static float peak_of(const vec3 *point, span *range)
{
    float at = 0;
    *range = no_span;
    for (int32_t frame = 0; frame < 72; frame++) {
        paddock_step(&p);
        at = point->y > range->high ? lope_horse_phase(p.horse) : at;
        widen(range, point->y);
    }
    return at;
}

static void the_head_nods_as_a_led_horses_does(void **state)
{
    (void)state;
    const float withers = 1.6f / 1.3f;
    span range;
    settle_into(&known[0]);
    assert_true(phase_gap(2 * peak_of(&p.now.head, &range), 2 * 0.35f) < 0.12f);
    assert_width(range, 0.028f * withers, 0.08f * withers);
    assert_true(phase_gap(2 * peak_of(&p.now.hips, &range), 2 * 0.33f) < 0.12f);
    assert_width(range, 0.018f * withers, 0.058f * withers);
    paddock_close(&p);
    settle_into(&known[2]);
    /* At the canter it is lowest over the lead leg, and so highest half a stride from that. */
    assert_true(phase_gap(peak_of(&p.now.head, &range), 0.16f) < 0.15f);
    paddock_close(&p);
}

static float lowest_fetlock(const known_gait *g)
{
    float lowest = INFINITY;
    settle_into(g);
    for (int32_t frame = 0; frame < 80; frame++) {
        paddock_step(&p);
        lowest = minf(lowest, p.now.joints[LEFT_FORE][LEG_POINTS - 1].y * p.beast->size);
    }
    paddock_close(&p);
    return lowest;
}

static void fetlocks_sink_further_at_speed(void **state)
{
    (void)state;
    const float standing = beast_get("builtin:horse")->rig->animal.legs[LEFT_FORE].tip.y;
    const float walk = lowest_fetlock(&known[0]), trot = lowest_fetlock(&known[1]),
                gallop = lowest_fetlock(&known[4]);
    assert_true(walk < standing - 0.005f && trot < walk - 0.01f && gallop < trot - 0.01f);
}

static void changes_of_gait_never_jolt_the_phase(void **state)
{
    (void)state;
    paddock_open(&p, "builtin:horse", (world){0}, NULL);
    for (int32_t i = 0; i < 40; i++) {
        assert_ok(lope_horse_set_gait(p.horse, i * 7 % 11 % 6));
        assert_ok(lope_horse_set_lead(p.horse, i % 3));
        if (i % 9 == 4)
            lope_horse_jump(p.horse, 1, 2.5f);
        for (int32_t frame = 0; frame < 20 + i * 13 % 70; frame++) {
            const float before = lope_horse_phase(p.horse);
            paddock_step(&p);
            const float phase = lope_horse_phase(p.horse), advance = remainderf(phase - before, 1);
            assert_true(phase >= 0 && phase < 1 && advance > -1e-6f && advance < 0.085f);
            assert_true(lope_horse_stride_cycle(p.horse) > 0.2f);
        }
    }
    paddock_close(&p);
}

static void it_takes_the_inside_lead_by_a_flying_change(void **state)
{
    (void)state;
    for (const known_gait *left = &known[2]; left <= &known[4]; left += 2) {
        settle_into(left);
        assert_ok(lope_horse_set_lead(p.horse, LOPE_SIDE_CENTRE));
        assert_ok(lope_horse_set_turn_rate(p.horse, -0.3f));
        while (lope_horse_lead(p.horse) == LOPE_SIDE_LEFT) {
            assert_true(paddock_seconds(&p) < 7.5f);
            paddock_step(&p);
        }
        for (int32_t hoof = 0; hoof < HOOF_COUNT; hoof++)
            assert_true(p.before.heights[hoof] > 0 || p.now.heights[hoof] > 0);
        /* The very next stride is on the new lead, behind and in front. */
        assert_in_range(assert_footfalls(left + 1), 10, 14);
        assert_int_equal(paddock_faults(&p, "flying change"), 0);
        paddock_close(&p);
    }
}

static void standing_it_breathes_and_flicks_its_tail(void **state)
{
    (void)state;
    paddock_open(&p, "builtin:horse", (world){0}, NULL);
    span bob = no_span, tail = no_span, hoof = no_span, ear = no_span;
    int32_t breaths = 0;
    for (int32_t frame = 0; frame < 16 * 60; frame++) {
        const float before = lope_horse_bob(p.horse);
        paddock_step(&p);
        breaths += before < 0 && lope_horse_bob(p.horse) >= 0;
        widen(&bob, lope_horse_bob(p.horse));
        widen(&tail, p.now.tail.x);
        widen(&hoof, p.now.soles[LEFT_FORE][0].z);
        widen(&ear, lope_pose_get(p.beast->pose, p.beast->rig->animal.ears[LEFT]).rotation.x);
        assert_int_equal(hooves_down(), HOOF_COUNT);
    }
    assert_int_equal(breaths, 4);
    assert_width(bob, 0.008f, 0.012f);
    assert_width(tail, 0.1f, 1);
    assert_width(ear, 0.1f, 1);
    assert_width(hoof, 0, 1e-4f);
    paddock_close(&p);
}

static void a_profile_changes_the_way_of_going(void **state)
{
    (void)state;
    lope_horse_profile profile;
    lope_horse_def def;
    lope_horse_profile_init(&profile, sizeof profile);
    lope_horse_def_init(&def, sizeof def);
    def.profile = &profile;
    profile.stride = 0.9f;
    profile.bob = 0.5f;
    paddock_open(&p, "builtin:horse", (world){0}, &def);
    assert_ok(lope_horse_set_gait(p.horse, LOPE_GAIT_TROT));
    paddock_run(&p, 4);
    assert_float_equal(lope_horse_stride_cycle(p.horse), 0.63, 0.005);
    span range;
    peak_of(&p.now.hips, &range);
    assert_width(range, 0.02f, 0.035f);
    def.rig = p.beast->rig;
    paddock_close(&p);
    profile.nod = NAN;
    assert_int_equal(lope_horse_create(&def, &p.horse, NULL), LOPE_ERROR_ARGUMENT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(footfalls_are_true),
        cmocka_unit_test(a_racing_gallop_lengthens_its_stride),
        cmocka_unit_test(the_body_moves_with_the_gait),
        cmocka_unit_test(the_head_nods_as_a_led_horses_does),
        cmocka_unit_test(fetlocks_sink_further_at_speed),
        cmocka_unit_test(changes_of_gait_never_jolt_the_phase),
        cmocka_unit_test(it_takes_the_inside_lead_by_a_flying_change),
        cmocka_unit_test(standing_it_breathes_and_flicks_its_tail),
        cmocka_unit_test(a_profile_changes_the_way_of_going)};
    return cmocka_run_group_tests(tests, NULL, beasts_release);
}
