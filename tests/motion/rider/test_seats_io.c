/* What an instructor looks for in each gait and action. */
#include "support/pair_io.h"
#include "support/testing.h"

typedef struct range {
    float low, high;
} range;

/* Degrees, and metres. */
typedef struct lesson {
    range lean, rise, roll, gaze, rein, horse_pitch, head_height, saddle_height;
    int32_t rises;
} lesson;

static void widen(range *r, float value, bool first)
{
    *r = first ? (range){value, value} : (range){minf(r->low, value), maxf(r->high, value)};
}

static float span(range r)
{
    return r.high - r.low;
}

static float degrees_up(vec3 direction)
{
    return asinf(direction.y) / LP_DEGREE;
}

static pair mount_usual(const lope_moves *moves)
{
    return pair_mount("builtin:horse", "builtin:human", moves);
}

static lesson watch(pair *p, float seconds)
{
    const lope_rig *const rig = p->person->rig;
    const float seated = lope_rider_transform(p->rider).translation.y + rig->hip_height;
    lesson l = {0};
    bool up = true;
    for (int32_t frame = 0; (float)frame < 60 * seconds; frame++) {
        pair_ride(p, 1.0f / 60);
        const float rise = pair_on_back(p, pair_hips(p)).y - seated;
        const vec3 across = v3_sub(pair_on_back(p, pair_rider_joint(p, rig->legs[LEFT].upper)),
                                   pair_on_back(p, pair_rider_joint(p, rig->legs[RIGHT].upper)));
        widen(&l.lean, pair_lean(p), frame == 0);
        widen(&l.rise, rise, frame == 0);
        widen(&l.roll, degrees_up(v3_unit(across)), frame == 0);
        widen(&l.gaze, degrees_up(pair_turned(p, rig->head, v3(0, 0, 1))), frame == 0);
        widen(&l.rein,
              v3_distance(pair_rider_joint(p, rig->arms[LEFT].end), pair_horse_joint(p, "bit.L")),
              frame == 0);
        widen(&l.horse_pitch,
              degrees_up(
                  v3_unit(v3_sub(pair_horse_joint(p, "chest"), pair_horse_joint(p, "pelvis")))),
              frame == 0);
        widen(&l.head_height, pair_rider_joint(p, rig->head).y, frame == 0);
        widen(&l.saddle_height, pair_horse_joint(p, "saddle").y, frame == 0);
        l.rises += !up && rise > 0.03f;
        up = rise > 0.03f;
    }
    return l;
}

static lesson watch_gait(int32_t gait, bool sitting)
{
    pair p = mount_usual(NULL);
    p.input.sitting = sitting;
    pair_settle(&p, gait);
    while (gait != LOPE_GAIT_IDLE && fabsf(lope_horse_phase(p.horse) - 0.2f) > 0.03f)
        pair_ride(&p, 1.0f / 60);
    const lesson l = watch(&p, 4 * lope_horse_stride_cycle(p.horse));
    pair_release(&p);
    return l;
}

static lesson watch_action(int32_t action, float strength)
{
    pair p = mount_usual(NULL);
    assert_int_equal(lope_horse_perform(p.horse, action, strength), LOPE_OK);
    const lesson l = watch(&p, 2.5f);
    pair_release(&p);
    return l;
}

#define assert_within(r, least, most)                                                              \
    do {                                                                                           \
        const range seen = (r);                                                                    \
        if (!(seen.low >= (least) && seen.high <= (most)))                                         \
            fail_msg(#r " goes from %g to %g", (double)seen.low, (double)seen.high);               \
    } while (0)
#define assert_about(value, least, most) assert_within(((range){value, value}), least, most)

static void at_a_halt_ear_hip_and_heel_are_in_line(void **state)
{
    (void)state;
    pair p = mount_usual(NULL);
    const lope_rig *const rig = p.person->rig;
    const vec3 hips = pair_hips(&p);
    assert_about(pair_rider_joint(&p, rig->head).z - hips.z, -0.05f, 0.05f);
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        assert_about(pair_rider_joint(&p, rig->legs[side].end).z - hips.z, -0.05f, 0.07f);
        assert_about(degrees_up(pair_turned(&p, rig->legs[side].end, v3(0, 0, 1))), 5, 20);
        /* So are elbow, hand and bit, as seen from the side. */
        const vec3 elbow = pair_rider_joint(&p, rig->arms[side].lower),
                   hand = pair_rein(&p, side, 1), bit = pair_rein(&p, side, 0);
        assert_about(hand.y - lerpf(elbow.y, bit.y, (hand.z - elbow.z) / (bit.z - elbow.z)), -0.07f,
                     0.07f);
    }
    pair_release(&p);
}

static void the_hips_roll_at_a_walk(void **state)
{
    (void)state;
    const lesson l = watch_gait(LOPE_GAIT_WALK, false);
    assert_about(span(l.roll), 4, 10);
    assert_within(l.rise, -0.002f, 0.002f);
    assert_within(l.lean, -5, 6);
    assert_about(span(l.rein), 0, 0.03f);
}

static void a_rising_trot_rises_once_a_stride(void **state)
{
    (void)state;
    const lesson l = watch_gait(LOPE_GAIT_TROT, false);
    assert_int_equal(l.rises, 4);
    assert_about(l.rise.low, -0.002f, 0.002f);
    assert_about(l.rise.high, 0.05f, 0.12f);
}

static void a_sitting_trot_keeps_seat_and_contact(void **state)
{
    (void)state;
    const lesson l = watch_gait(LOPE_GAIT_TROT, true);
    assert_within(l.rise, -0.002f, 0.002f);
    assert_about(span(l.rein), 0, 0.015f);
}

static void at_a_canter_the_trunk_rocks_against_the_horse(void **state)
{
    (void)state;
    const lesson l = watch_gait(LOPE_GAIT_CANTER, false);
    assert_about(span(l.horse_pitch), 10, 25);
    assert_about(span(l.lean), 2, 0.8f * span(l.horse_pitch));
    assert_within(l.rise, -0.002f, 0.002f);
    assert_about(span(l.rein), 0, 0.06f);
}

static void a_gallop_is_ridden_out_of_the_saddle(void **state)
{
    (void)state;
    const lesson l = watch_gait(LOPE_GAIT_GALLOP, false);
    assert_within(l.lean, 30, 45);
    assert_within(l.rise, 0.02f, 0.16f);
    assert_about(span(l.head_height), 0, 0.8f * span(l.saddle_height));
}

static void the_head_stays_level(void **state)
{
    (void)state;
    for (int32_t gait = LOPE_GAIT_IDLE; gait <= LOPE_GAIT_BACK; gait++)
        assert_within(watch_gait(gait, false).gaze, -8, 3);
    assert_within(watch_action(LOPE_ACTION_REAR, 1).gaze, -5, 5);
    assert_within(watch_action(LOPE_ACTION_BUCK, 1).gaze, -5, 5);
}

static void a_rear_is_met_forward_and_a_kick_back(void **state)
{
    (void)state;
    const lesson rear = watch_action(LOPE_ACTION_REAR, 1);
    assert_about(rear.horse_pitch.high, 45, 70);
    assert_within(rear.lean, -20, 20);
    assert_about(watch_action(LOPE_ACTION_KICK_HIND, 1).lean.low, -25, -8);
    assert_about(watch_action(LOPE_ACTION_BUCK, 1).lean.low, -25, -8);
    assert_about(watch_action(LOPE_ACTION_BUCK, 0.2f).lean.low, -7, -1);
}

static void a_jump_is_ridden_folded(void **state)
{
    (void)state;
    pair p = mount_usual(NULL);
    pair_settle(&p, LOPE_GAIT_CANTER);
    lope_horse_jump(p.horse, 1.3f, 4);
    const lesson l = watch(&p, 4);
    assert_about(l.lean.high, 40, 65);
    assert_about(l.rise.high, 0.07f, 0.2f);
    assert_within(watch(&p, 1).rise, -0.002f, 0.002f);
    pair_release(&p);
}

static void the_rider_banks_with_the_horse(void **state)
{
    (void)state;
    pair p = mount_usual(NULL);
    lope_horse_set_turn_rate(p.horse, 0.5f);
    pair_settle(&p, LOPE_GAIT_CANTER);
    const lope_rig *const rig = p.person->rig;
    assert_about(degrees_up(pair_turned(&p, rig->chest, v3(1, 0, 0))), -24, -12);
    assert_about(degrees_up(pair_turned(&p, rig->head, v3(1, 0, 0))), -10, 0);
    assert_about(pair_turned(&p, rig->head, v3(0, 0, 1)).x, 0.02f, 0.6f);
    pair_release(&p);
}

static void a_new_action_brings_its_own_seat(void **state)
{
    (void)state;
    static const lope_curve_key fold[] = {{0, 0}, {0.6f, 30 * LP_DEGREE}, {1.2f, 0}},
                                wild[] = {{0, 0}, {0.6f, 3}, {1.2f, 0}};
    const lope_curve curves[] = {{"rider.lean", fold, 3}, {"rider.rise", wild, 3}};
    lope_moves *moves;
    assert_int_equal(lope_moves_create(NULL, &moves, NULL), LOPE_OK);
    lope_action_def def;
    lope_action_def_init(&def, sizeof def);
    def.name = "salute";
    def.curves = curves;
    def.curve_count = LP_COUNT(curves);
    assert_int_equal(lope_moves_add_action(moves, &def, NULL), LOPE_OK);
    pair p = mount_usual(moves);
    lope_horse_perform(p.horse, lope_moves_find_action(moves, "salute"), 1);
    const lesson l = watch(&p, 1.5f);
    assert_about(l.lean.high, 25, 35);
    /* No higher than the legs are long. */
    assert_about(l.rise.high, 0.1f, 0.25f);
    pair_release(&p);
    lope_moves_destroy(moves);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(at_a_halt_ear_hip_and_heel_are_in_line),
        cmocka_unit_test(the_hips_roll_at_a_walk),
        cmocka_unit_test(a_rising_trot_rises_once_a_stride),
        cmocka_unit_test(a_sitting_trot_keeps_seat_and_contact),
        cmocka_unit_test(at_a_canter_the_trunk_rocks_against_the_horse),
        cmocka_unit_test(a_gallop_is_ridden_out_of_the_saddle),
        cmocka_unit_test(the_head_stays_level),
        cmocka_unit_test(a_rear_is_met_forward_and_a_kick_back),
        cmocka_unit_test(a_jump_is_ridden_folded),
        cmocka_unit_test(the_rider_banks_with_the_horse),
        cmocka_unit_test(a_new_action_brings_its_own_seat),
    };
    return cmocka_run_group_tests(tests, NULL, pair_models_release);
}
