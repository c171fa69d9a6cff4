/* What a programmer relies on: any time step, any distance, rollback, and bad input refused. */
#include <string.h>

#include "motion/outing.h"

#define TOUR .paces = {{0, 0}, {0.3f, 0}, {0.8f, 1.3f}, {2.5f, 1.3f}, {3.5f, 3.5f}}

static int32_t frame_rates(actor *a, const course *c)
{
    const int32_t steps[] = {8, 2, 1};
    outing o[LP_COUNT(steps)];
    float gaps[LP_COUNT(steps)] = {0};
    for (int32_t i = 0; i < LP_COUNT(steps); i++)
        outing_begin(&o[i], a, *c);
    for (int32_t frame = 0; frame < 180; frame++)
        for (int32_t i = 0; i < LP_COUNT(steps); i++) {
            for (int32_t step = 1; step < steps[i]; step++)
                outing_update(&o[i], 1.0 / 30 / steps[i]);
            outing_step(&o[i], 1.0 / 30 / steps[i]);
            gaps[i] = maxf(gaps[i], snapshot_gap(&o[i].now, &o[0].now, a));
        }
    for (int32_t i = 0; i < LP_COUNT(steps); i++)
        outing_end(&o[i]);
    /* A doll steps so quickly that 30 reports a second are too few to show where it went. */
    return over(o, "60 Hz against 240", gaps[1], 1) +
           (a->size > 0.3f ? over(o, "30 Hz against 240", gaps[2], 1) : 0);
}

/* Runs two outings side by side, ends them, and returns the most that they differed. */
static float gap_between(outing *one, outing *other, int32_t frames, void (*meddle)(outing *))
{
    float gap = 0;
    for (int32_t frame = 0; frame < frames; frame++) {
        outing_step(one, one->dt);
        outing_step(other, other->dt);
        if (meddle)
            meddle(other);
        gap = maxf(gap, snapshot_gap(&one->now, &other->now, one->actor));
    }
    outing_end(one);
    outing_end(other);
    return gap;
}

static int32_t unmoved_by(actor *a, const course *c, void (*meddle)(outing *))
{
    outing plain, meddled;
    outing_begin(&plain, a, *c);
    outing_begin(&meddled, a, *c);
    return over(&plain, "the difference", gap_between(&plain, &meddled, 240, meddle), 0);
}

static void pause_a_frame(outing *o)
{
    outing_step(o, 0);
    assert_int_equal(lope_biped_footstep_count(o->biped), 0);
}

static int32_t no_time(actor *a, const course *c)
{
    return unmoved_by(a, c, pause_a_frame);
}

static void give_bad_input(outing *o)
{
    const float bad[] = {NAN, INFINITY, -INFINITY};
    for (int32_t i = 0; i < 3 * 7; i++) {
        lope_biped_input input = o->input;
        double *const doubles[] = {&input.position.x, &input.position.y, &input.position.z,
                                   &input.look_at.y};
        float *const floats[] = {&input.heading, &input.walk_factor, &input.look_weight};
        if (i / 3 < LP_COUNT(doubles))
            *doubles[i / 3] = bad[i % 3];
        else
            *floats[i / 3 - LP_COUNT(doubles)] = bad[i % 3];
        assert_refused(lope_biped_update(o->biped, &input, o->dt));
    }
    for (int32_t i = 0; i < 3; i++) {
        assert_refused(lope_biped_update(o->biped, &o->input, bad[i]));
        assert_refused(lope_biped_hit(o->biped, v3(0, 0, bad[i])));
        assert_refused(lope_biped_prepare_jump(o->biped, bad[i], 3));
        assert_refused(lope_biped_prepare_jump(o->biped, 0.3f, bad[i]));
    }
    assert_refused(lope_biped_update(o->biped, &o->input, -o->dt));
    assert_refused(lope_biped_update(o->biped, &(lope_biped_input){0}, o->dt));
}

static int32_t bad_input(actor *a, const course *c)
{
    return unmoved_by(a, c, give_bad_input);
}

static int32_t far_away(actor *a, const course *c)
{
    course distant = *c;
    distant.world.origin = (lope_point){4e6, 9e3, -7e6};
    outing near, far;
    outing_begin(&near, a, *c);
    outing_begin(&far, a, distant);
    return over(&near, "the difference", gap_between(&near, &far, 360, NULL), 0.05);
}

static int32_t hitch(actor *a, const course *c)
{
    outing o;
    outing_begin(&o, a, *c);
    outing_run(&o, 120);
    outing_step(&o, 1);
    const int32_t count = lope_biped_footstep_count(o.biped);
    const float expected = 2 * lope_biped_cadence(o.biped);
    const int32_t faults =
        over(&o, "footsteps missed", fabsf((float)count - minf(expected, 8)), 1) +
        contact_faults(&o, outing_film(&o, 120, NULL), 120);
    outing_end(&o);
    return faults;
}

static int32_t replays(actor *a, const course *c)
{
    outing o, twin;
    outing_begin(&o, a, *c);
    outing_run(&o, 170);
    assert_ok(lope_biped_hit(o.biped, v3(1, 0, 0)));
    outing_run(&o, 5);
    const size_t size = lope_biped_state_size(o.biped);
    void *saved = calloc(size, 1);
    assert_refused(lope_biped_save(o.biped, saved, size - 1));
    assert_true(lope_biped_restore(o.biped, saved, size) != LOPE_OK);
    assert_ok(lope_biped_save(o.biped, saved, size));

    outing_begin(&twin, a, *c);
    outing_run(&twin, 40);
    assert_true(lope_biped_restore(twin.biped, saved, size - 1) != LOPE_OK);
    assert_ok(lope_biped_restore(twin.biped, saved, size));
    free(saved);
    twin.world = o.world;
    twin.stand = o.stand;
    assert_ok(lope_biped_pose(twin.biped, a->pose));
    snapshot_take(&twin.now, a, &twin.world, &twin.stand);
    const float at_once = snapshot_gap(&o.now, &twin.now, a);
    return over(&o, "the difference", maxf(at_once, gap_between(&o, &twin, 150, NULL)), 0);
}

static int32_t footsteps(actor *a, const course *c)
{
    outing o;
    outing_begin(&o, a, *c);
    outing_run(&o, 90);
    int32_t faults = 0, count = 0;
    double cycles = 0;
    lope_side last = LOPE_SIDE_CENTRE;
    for (int32_t frame = 0; frame < 300 && faults == 0; frame++) {
        outing_step(&o, o.dt);
        cycles += lope_biped_cadence(o.biped) * o.dt;
        const int32_t landed = lope_biped_footstep_count(o.biped);
        assert_null(lope_biped_footstep(o.biped, landed));
        for (int32_t i = 0; i < landed; i++, count++) {
            const lope_footstep *step = lope_biped_footstep(o.biped, i);
            const int32_t side = step->side == LOPE_SIDE_RIGHT;
            assert_true(step->side != last && step->time >= 0 && step->time <= o.dt);
            assert_true(lope_biped_foot_down(o.biped, step->side));
            assert_near(step->position.y, o.world.slope * step->position.z, 0.005 * a->size);
            last = step->side;
            const float phase = lope_biped_phase(o.biped) + (side ? 0 : 0.5f);
            faults += over(&o, "the phase at a landing", fabsf(phase - roundf(phase)), 0.05);
            const vec3 ankle = o.now.joints[side][LOPE_PART_FOOT];
            const double miss = hypot(ankle.x - step->position.x, ankle.z - step->position.z);
            if (a->knees)
                faults +=
                    over(&o, "a footstep's distance from the ankle", 100 * miss / a->size, 15) +
                    over(&o, "the sole's height at a footstep",
                         100 * snapshot_lowest(&o.now, a, side) / a->size, 1);
        }
    }
    outing_end(&o);
    return faults +
           (faults ? 0 : over(&o, "footsteps against cadence", fabs(count - 2 * cycles), 1));
}

/* Inputs that no game would give, in every style; snapshots check that each pose is finite. */
static int32_t random_input(actor *a, const course *c)
{
    dice d = {11};
    int32_t faults = 0;
    for (lope_style style = 0; style <= LOPE_STYLE_STEPPED; style++) {
        tally t = {0};
        const lope_allocator allocator = tally_allocator(&t);
        lope_biped_def def = outing_def(a);
        def.allocator = &allocator;
        def.style = style;
        outing o;
        outing_begin_with(&o, a, *c, def);
        const int32_t requests = t.requests;
        float furthest = 0;
        for (int32_t frame = 0; frame < 600; frame++) {
            if (roll_index(&d, 6) == 0) {
                o.course.paces[0].speed = roll_index(&d, 4) ? roll(&d, -9, 9) : 0;
                o.course.bearing = roll(&d, -180, 180);
                o.course.turn_rate = roll(&d, -700, 700);
                o.input.walk_factor = roll_index(&d, 2) ? LOPE_BY_SPEED : roll(&d, 0, 1);
                o.input.look_at = (lope_point){o.stand.x + roll(&d, -1, 1), 1, o.stand.z};
                o.input.look_weight = roll(&d, 0, 1);
                o.input.airborne = roll_index(&d, 5) == 0;
                o.stand.lift = o.input.airborne ? roll(&d, 0, a->size) : 0;
            }
            o.input.teleported = roll_index(&d, 80) == 0;
            if (roll_index(&d, 40) == 0)
                lope_biped_hit(o.biped, roll_vec3(&d, 20));
            if (roll_index(&d, 40) == 0)
                lope_biped_prepare_jump(o.biped, roll(&d, 0, 1), roll(&d, 0, 9));
            outing_step(&o, roll_index(&d, 10) ? powf(10, roll(&d, -5, -0.5f)) : 0);
            assert_true(lope_biped_phase(o.biped) >= 0 && lope_biped_phase(o.biped) < 1);
            furthest = maxf(furthest, v3_distance(o.now.joints[0][LOPE_PART_HIPS], o.now.host));
        }
        faults += over(&o, "hip heights from the host to the hips", furthest / a->size, 3) +
                  over(&o, "allocations", t.requests - requests, 0);
        outing_end(&o);
        assert_int_equal(t.live, 0);
    }
    return faults;
}

static trial trials[] = {
    {frame_rates, {"frame rates, walking", .paces = {{0, 0}, {0.3f, 0}, {0.8f, 1.3f}}}},
    {frame_rates, {"frame rates, into a run", TOUR}},
    {frame_rates,
     {"frame rates, turning on a slope", TOUR, .turn_rate = 30, .world = {.slope = .2}}},
    {frame_rates, {"frame rates, stopping", .paces = {{0, 0}, {0.5f, 1.3f}, {2, 1.3f}, {2.3f, 0}}}},
    {frame_rates,
     {"frame rates, upstairs", .paces = {{0, 0.7f}}, .no_cartoons = true,
      .world = {.rise = 0.17, .run = 0.3, .first_step = 1}}},
    {no_time, {"dt of 0", TOUR, .turn_rate = 20}},
    {bad_input, {"input that is not finite", TOUR}},
    {far_away, {"far from the origin", TOUR, .turn_rate = 20, .world = {.slope = 0.2}}},
    {hitch, {"hitch in a walk", .paces = {{0, 0}, {0.5f, 1.3f}}}},
    {hitch,
     {"hitch in a run", .paces = {{0, 0}, {1, 3.5f}}, .turn_rate = 20, .world = {.slope = .1}}},
    {replays, {"replay", TOUR, .turn_rate = 20, .world = {.bumps = 0.1, .spin = 0.2}}},
    {footsteps, {"footsteps", TOUR, .world = {.slope = 0.1}}},
    {random_input, {"random input", .world = {.bumps = 0.15}}},
    {random_input, {"random input on stairs", .world = {.rise = 0.2, .run = 0.3, .spin = 0.1}}},
};

static void feet_still_hold_after_a_thousand_kilometres(void **state)
{
    (void)state;
    outing o;
    actor *a = actor_get("builtin:human");
    lope_biped_def def = outing_def(a);
    def.ground = NULL;
    outing_begin_with(&o, a, (course){"after 1,000 km", .paces = {{0, WALK}}}, def);
    /* Most of the way at an inhuman pace, to be quick. The scenery is moved along too, so that the
     * onlooker's floats stay small. */
    while (o.world.origin.z < 1e6) {
        o.world.origin.z += 7.5;
        o.input.position = stand_position(&o.stand, a, &o.world);
        assert_ok(lope_biped_update(o.biped, &o.input, 0.25f));
    }
    assert_true(lope_biped_cadence(o.biped) > 1);
    outing_run(&o, 180);
    assert_int_equal(contact_faults(&o, outing_film(&o, 240, NULL), 240), 0);
    outing_end(&o);
}

static void each_failed_allocation_is_survived(void **state)
{
    (void)state;
    lope_biped_def def = outing_def(actor_get("builtin:human"));
    lope_status status = LOPE_ERROR_MEMORY;
    for (int32_t failing = 1; status != LOPE_OK; failing++) {
        tally t = {.fail_at = failing};
        const lope_allocator allocator = tally_allocator(&t);
        def.allocator = &allocator;
        lope_biped *biped = NULL;
        status = lope_biped_create(&def, &biped, NULL);
        assert_int_equal(status, t.requests < failing ? LOPE_OK : LOPE_ERROR_MEMORY);
        lope_biped_destroy(biped);
        assert_int_equal(t.live, 0);
    }
}

static void another_rig_or_style_refuses_a_saved_state(void **state)
{
    (void)state;
    actor *human = actor_get("builtin:human"), *other = actor_get(SHARED_BIPEDS[0]);
    outing saver, smooth, stranger;
    lope_biped_def def = outing_def(human);
    def.style = LOPE_STYLE_SMOOTH;
    outing_begin(&saver, human, steady(WALK));
    outing_begin_with(&smooth, human, steady(WALK), def);
    outing_begin(&stranger, other, steady(WALK));
    const size_t size = lope_biped_state_size(saver.biped);
    void *saved = malloc(size);
    assert_ok(lope_biped_save(saver.biped, saved, size));
    assert_true(lope_biped_restore(smooth.biped, saved, size) != LOPE_OK);
    assert_true(lope_biped_restore(stranger.biped, saved, size) != LOPE_OK);
    free(saved);
    outing_end(&saver);
    outing_end(&smooth);
    outing_end(&stranger);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(feet_still_hold_after_a_thousand_kilometres),
        cmocka_unit_test(each_failed_allocation_is_survived),
        cmocka_unit_test(another_rig_or_style_refuses_a_saved_state),
    };
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    return run_trials(trials, LP_COUNT(trials)) || failed;
}
