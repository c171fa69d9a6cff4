/* Seat, stirrups, barrel and reins, through every gait and action, against the skinned horse. */
#include <lope/hold.h>

#include "support/actor_io.h"
#include "support/pair_io.h"
#include "support/testing.h"

/* The worst of each, in metres on the usual horse. */
typedef struct contacts {
    float lowest_seat, highest_seat; /* The hip joints, above the horse. */
    float leg_depth;                 /* Of a leg's bones, in the horse. */
    float calf_gap;                  /* From the middle of a shin in to the horse. */
    float stirrup_slip, heel_up;
    float rein_slip; /* From a fist to its rein's end. */
    float rein_depth;
    float pop; /* The largest second difference of a joint, against the horse's back. */
} contacts;

typedef struct outing {
    pair pair;
    lope_holder *holder;
    bool tacked;
    int32_t stride;          /* Frames from one skinning to the next. */
    vec3 treads[SIDE_COUNT]; /* Where the stirrups first were, in their feet's spaces at rest. */
    vec3 past[2][4 * SIDE_COUNT];
    int32_t frame;
    contacts worst;
} outing;

static const char *const stirrups[] = {"stirrup.L", "stirrup.R"}, *const reins[] = {"rein.L",
                                                                                    "rein.R"};

static int32_t foot_of(const lp_limb *leg)
{
    return leg->end != LOPE_NONE ? leg->end : leg->upper;
}

static vec3 in_foot(const pair *p, int32_t side, vec3 place)
{
    const int32_t foot = foot_of(&p->person->rig->legs[side]);
    const vec3 from = v3_sub(place, pair_carried(p, foot, v3(0, 0, 0)));
    return v3(v3_dot(from, pair_turned(p, foot, v3(1, 0, 0))),
              v3_dot(from, pair_turned(p, foot, v3(0, 1, 0))),
              v3_dot(from, pair_turned(p, foot, v3(0, 0, 1))));
}

static void check_against_skin(outing *o)
{
    pair *const p = &o->pair;
    contacts *const worst = &o->worst;
    pair_skin(p);
    const float seat = pair_height(p, pair_hips(p));
    worst->lowest_seat = minf(worst->lowest_seat, seat);
    worst->highest_seat = maxf(worst->highest_seat, seat);
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        const lp_limb *const leg = &p->person->rig->legs[side];
        const vec3 hip = pair_rider_joint(p, leg->upper),
                   ankle = pair_carried(p, foot_of(leg), leg->tip);
        const vec3 knee = leg->lower != LOPE_NONE ? pair_rider_joint(p, leg->lower) : ankle;
        const vec3 points[] = {v3_lerp(hip, knee, 0.75f), knee, v3_lerp(knee, ankle, 0.5f), ankle};
        for (int32_t i = 0; i < LP_COUNT(points); i++)
            worst->leg_depth = maxf(worst->leg_depth, pair_depth(p, points[i], side));
        if (leg->lower != LOPE_NONE)
            worst->calf_gap = maxf(worst->calf_gap, -pair_depth(p, points[2], side));
        for (int32_t i = 1; i <= 3; i++)
            worst->rein_depth = maxf(
                worst->rein_depth, pair_depth(p, pair_rein(p, side, 0.1f + 0.2f * (float)i), side));
    }
}

static void check_hand(outing *o, int32_t side)
{
    const pair *const p = &o->pair;
    lope_matrix fist;
    const int32_t holding = p->input.attacking ? LEFT : side;
    assert_int_equal(
        lope_holder_socket(o->holder, p->person->posed->pose, (lope_socket)holding, &fist),
        LOPE_OK);
    const vec3 place = v3_scale(matrix_point(&p->seating, matrix_origin(&fist)), 1 / p->size);
    const vec3 end = o->tacked ? pair_horse_joint(p, reins[side]) : pair_rein(p, side, 1);
    o->worst.rein_slip = maxf(o->worst.rein_slip, v3_distance(place, end));
}

static void check_foot(outing *o, int32_t side)
{
    const pair *const p = &o->pair;
    const lp_limb *const leg = &p->person->rig->legs[side];
    if (o->tacked)
        o->worst.stirrup_slip = maxf(
            o->worst.stirrup_slip,
            v3_distance(in_foot(p, side, pair_horse_joint(p, stirrups[side])), o->treads[side]));
    if (leg->lower == LOPE_NONE)
        return;
    /* The shin must end at the foot, even one that does not hang from it. */
    o->worst.stirrup_slip =
        maxf(o->worst.stirrup_slip, v3_distance(pair_carried(p, leg->lower, leg->tip),
                                                pair_carried(p, foot_of(leg), leg->tip)));
    /* Against the ground, or against a horse that is nose down. */
    const vec3 toes = pair_turned(p, foot_of(leg), v3(0, 0, 1));
    const float on_back = pair_on_back(p, toes).y - pair_on_back(p, v3(0, 0, 0)).y;
    o->worst.heel_up = maxf(o->worst.heel_up, -maxf(toes.y, on_back));
}

static void check_smoothness(outing *o, int32_t side)
{
    const pair *const p = &o->pair;
    const lp_limb *const leg = &p->person->rig->legs[side], *const arm =
                                                                &p->person->rig->arms[side];
    const int32_t joints[] = {leg->lower, leg->end, arm->lower, arm->end};
    for (int32_t i = 0; i < LP_COUNT(joints); i++) {
        if (joints[i] == LOPE_NONE)
            continue;
        const int32_t n = side * LP_COUNT(joints) + i;
        const vec3 now = pair_on_back(p, pair_rider_joint(p, joints[i]));
        assert_true(v3_finite(now));
        if (o->frame >= 2)
            o->worst.pop = maxf(o->worst.pop,
                                v3_length(v3_madd(v3_add(now, o->past[1][n]), o->past[0][n], -2)));
        o->past[1][n] = o->past[0][n];
        o->past[0][n] = now;
    }
}

static void watch_frame(outing *o)
{
    pair_ride(&o->pair, 1.0f / 60);
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        check_hand(o, side);
        check_foot(o, side);
        check_smoothness(o, side);
    }
    if (o->frame++ % o->stride == 0)
        check_against_skin(o);
}

static void begin(outing *o)
{
    o->frame = 0;
    o->worst =
        (contacts){.lowest_seat = INFINITY, .leg_depth = -1, .heel_up = -1, .rein_depth = -1};
}

static void expect(const outing *o, const char *move, const char *what, float value, float most)
{
    if (!(value <= most))
        fail_msg("%s on %s, %s: %s is %.4f, over %.4f", o->pair.person->name, o->pair.steed->name,
                 move, what, (double)value, (double)most);
}

static void judge(const outing *o, const char *move, bool seated)
{
    const contacts *const w = &o->worst;
    expect(o, move, "the hips' depth", -w->lowest_seat, -0.03f);
    expect(o, move, "the hips' height", w->highest_seat, seated ? 0.13f : 0.28f);
    expect(o, move, "a leg's depth", w->leg_depth, -0.015f);
    expect(o, move, "a calf's gap", w->calf_gap, 0.15f);
    expect(o, move, "a stirrup's slip", w->stirrup_slip, 0.001f);
    expect(o, move, "a heel's lift", w->heel_up, -0.1f);
    expect(o, move, "a rein's slip", w->rein_slip, 0.001f);
    expect(o, move, "a rein's depth", w->rein_depth, o->tacked ? 0.01f : 0.025f);
    expect(o, move, "the pop", w->pop, 0.055f);
}

static void watch_gait(outing *o, int32_t gait, const char *name)
{
    pair_settle(&o->pair, gait);
    begin(o);
    const float seconds = minf(lope_horse_stride_cycle(o->pair.horse) / o->pair.tempo, 1.3f);
    while ((float)o->frame < 60 * seconds)
        watch_frame(o);
    judge(o, name, gait != LOPE_GAIT_TROT && gait != LOPE_GAIT_GALLOP);
}

static void watch_action(outing *o, int32_t action, const char *name)
{
    pair *const p = &o->pair;
    const bool jumps = action == LOPE_ACTION_JUMP;
    pair_settle(p, jumps ? LOPE_GAIT_CANTER : LOPE_GAIT_IDLE);
    assert_int_equal(jumps ? lope_horse_jump(p->horse, 1.3f * p->size, 4 * p->size)
                           : lope_horse_perform(p->horse, action, 1),
                     LOPE_OK);
    begin(o);
    while (lope_horse_action(p->horse) != LOPE_NONE && o->frame < 600)
        watch_frame(o);
    assert_in_range(o->frame, 30, 599);
    judge(o, name, action == LOPE_ACTION_KICK_HIND || action == LOPE_ACTION_KICK_FORE);
}

static void ride_everything(const char *horse, const char *rider, int32_t stride)
{
    static const char *const gaits[] = {"idle", "walk", "trot", "canter", "gallop", "back"},
                             *const actions[] = {"rear", "hind kick", "fore kick", "buck", "jump"};
    outing o = {.pair = pair_mount(horse, rider, NULL), .stride = stride};
    assert_int_equal(lope_holder_create(o.pair.person->rig, NULL, &o.holder, NULL), LOPE_OK);
    o.tacked = lope_skeleton_find(o.pair.steed->rig->skeleton, stirrups[LEFT]) != LOPE_NONE;
    for (int32_t side = 0; o.tacked && side < SIDE_COUNT; side++) {
        o.treads[side] = in_foot(&o.pair, side, pair_horse_joint(&o.pair, stirrups[side]));
        expect(&o, "mounting", "a tread's distance from the sole", fabsf(o.treads[side].y), 0.005f);
    }
    for (int32_t gait = 0; gait < LP_COUNT(gaits); gait++)
        watch_gait(&o, gait, gaits[gait]);
    for (int32_t action = 0; action < LP_COUNT(actions); action++)
        watch_action(&o, action, actions[action]);
    lope_horse_set_turn_rate(o.pair.horse, 0.6f / o.pair.tempo);
    watch_gait(&o, LOPE_GAIT_CANTER, "circling");
    lope_horse_set_turn_rate(o.pair.horse, 0);
    o.pair.input.attacking = true;
    watch_gait(&o, LOPE_GAIT_GALLOP, "charging");
    lope_holder_destroy(o.holder);
    pair_release(&o.pair);
}

static void the_built_in_pair_keeps_its_contacts(void **state)
{
    (void)state;
    ride_everything("builtin:horse", "builtin:human", 5);
}

static void every_sample_biped_keeps_its_contacts(void **state)
{
    (void)state;
    for (const char *const *rider = SHARED_BIPEDS; *rider; rider++)
        ride_everything("builtin:horse", *rider, 23);
}

static void sample_horses_are_ridden_bareback(void **state)
{
    (void)state;
    static const char *const horses[] = {"quadrupeds/quaternius_horse.glb",
                                         "quadrupeds/quaternius_farm_horse.gltf"};
    for (int32_t i = 0; i < LP_COUNT(horses); i++) {
        ride_everything(horses[i], "builtin:human", 7);
        ride_everything(horses[i], "bipeds/kenney_skater.glb", 11);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_built_in_pair_keeps_its_contacts),
        cmocka_unit_test(every_sample_biped_keeps_its_contacts),
        cmocka_unit_test(sample_horses_are_ridden_bareback),
    };
    return cmocka_run_group_tests(tests, NULL, pair_models_release);
}
