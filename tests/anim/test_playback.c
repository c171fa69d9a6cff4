#include "support/made_up.h"

enum {
    EVENTS = 5,
    MOST_FIRED = 4096
};

static const float duration = 0.7f;
static const lope_event sorted[EVENTS] = {
    {"start", 0}, {"left", 0.2f}, {"dust", 0.2f}, {"right", 0.55f}, {"end", 0.7f}};

typedef struct made_clip {
    lope_skeleton *skeleton;
    lope_clip *clip;
} made_clip;

static int make_clip(void **state)
{
    lope_skeleton *const skeleton = made_up_chain(NULL, 1);
    const lope_event shuffled[] = {sorted[4], sorted[1], sorted[3], sorted[2], sorted[0]};
    lope_clip_def def = clip_def_of(skeleton, NULL, 0);
    def.duration = duration;
    def.events = shuffled;
    def.event_count = EVENTS;
    static made_clip made;
    made = (made_clip){skeleton, clip_from(&def)};
    *state = &made;
    return 0;
}

static int destroy_clip(void **state)
{
    const made_clip *const made = *state;
    lope_clip_destroy(made->clip);
    lope_skeleton_destroy(made->skeleton);
    return 0;
}

typedef struct event_log {
    int32_t fired[MOST_FIRED];
    int32_t count;
} event_log;

static void play(const lope_clip *clip, lope_wrap wrap, double from, double to, event_log *log)
{
    log->count += (int32_t)lope_clip_events(clip, wrap, from, to, log->fired + log->count,
                                            MOST_FIRED - log->count);
    assert_in_range(log->count, 0, MOST_FIRED);
}

/* Lists every pass by walking the laps one by one. Neither time may be that of an event. */
static void expect(lope_wrap wrap, double from, double to, event_log *log)
{
    const int32_t laps = wrap == LOPE_WRAP_CLAMP ? 0 : 40;
    for (int32_t lap = -laps; lap <= laps; lap++) {
        const bool returning = wrap == LOPE_WRAP_PING_PONG && lap % 2;
        for (int32_t i = 0; i < EVENTS; i++) {
            const int32_t event = returning ? EVENTS - 1 - i : i;
            const double at = sorted[event].time;
            const double time = (double)lap * duration + (returning ? duration - at : at);
            const bool turning_point = returning && (at == 0 || at == duration);
            if (time > fmin(from, to) && time < fmax(from, to) && !turning_point)
                log->fired[log->count++] = event;
        }
    }
    for (int32_t low = 0, high = log->count - 1; to < from && low < high; low++, high--) {
        const int32_t swapped = log->fired[low];
        log->fired[low] = log->fired[high];
        log->fired[high] = swapped;
    }
}

static void check_random_steps(const lope_clip *clip, lope_wrap wrap, dice *d)
{
    const float range = wrap == LOPE_WRAP_CLAMP ? 1.2f : 20;
    const double from = roll(d, -range, range), to = roll(d, -range, range);
    const float longest = powf(10, roll(d, -2, 1));
    event_log got = {.count = 0}, expected = {.count = 0};
    expect(wrap, from, to, &expected);
    for (double time = from; time != to;) {
        double next = time + copysign(roll_index(d, 8) ? roll(d, 0, longest) : 0, to - from);
        /* Landing exactly on an event or a loop's end is where doubling would happen. */
        const double mark = floor(next / duration) * duration + sorted[roll_index(d, EVENTS)].time;
        if (roll_index(d, 2) && (mark - time) * (to - from) > 0)
            next = mark;
        next = to > from ? fmin(next, to) : fmax(next, to);
        play(clip, wrap, time, next, &got);
        time = next;
    }
    assert_int_equal(got.count, expected.count);
    assert_memory_equal(got.fired, expected.fired, (size_t)got.count * sizeof got.fired[0]);
}

static void events_fire_once_however_time_is_cut(void **state)
{
    dice d = {1};
    for (int32_t trial = 0; trial < 900; trial++)
        check_random_steps(((made_clip *)*state)->clip, (lope_wrap)(trial % 3), &d);
}

static void the_ends_fire_on_leaving_and_on_arrival(void **state)
{
    const lope_clip *const clip = ((made_clip *)*state)->clip;
    assert_int_equal(lope_clip_events(clip, LOPE_WRAP_CLAMP, 0, 0, NULL, 0), 0);
    assert_int_equal(lope_clip_events(clip, LOPE_WRAP_CLAMP, 0, 1e-9, NULL, 0), 1);
    assert_int_equal(lope_clip_events(clip, LOPE_WRAP_CLAMP, 0.6, duration, NULL, 0), 1);
    assert_int_equal(lope_clip_events(clip, LOPE_WRAP_CLAMP, duration, 9, NULL, 0), 0);
    assert_int_equal(lope_clip_events(clip, LOPE_WRAP_LOOP, 0, NAN, NULL, 0), 0);
}

static void a_long_jump_counts_all_and_writes_what_fits(void **state)
{
    int32_t fired[3] = {-1, -1, -1};
    const lope_clip *const clip = ((made_clip *)*state)->clip;
    assert_int_equal(lope_clip_events(clip, LOPE_WRAP_LOOP, 0, 1e6 * duration, fired, 2),
                     1000000 * EVENTS);
    assert_true(fired[0] == 0 && fired[1] == 1 && fired[2] == -1);
    assert_true(lope_clip_events(clip, LOPE_WRAP_PING_PONG, 1e300, -1e300, fired, 3) > 0);
}

static void events_are_numbered_by_time_and_ties_keep_their_order(void **state)
{
    const lope_clip *const clip = ((made_clip *)*state)->clip;
    assert_int_equal(lope_clip_event_count(clip), EVENTS);
    for (int32_t i = 0; i < EVENTS; i++)
        assert_string_equal(lope_clip_event(clip, i)->name, sorted[i].name);
    assert_null(lope_clip_event(clip, EVENTS));
}

static void time_wraps_in_each_mode_even_after_days(void **state)
{
    const lope_clip *const clip = ((made_clip *)*state)->clip;
    dice d = {2};
    for (int32_t trial = 0; trial < 10000; trial++) {
        const double time = (double)roll(&d, -1, 1) * (trial % 2 ? 3 : 1e6);
        const double offset = fmod(time, duration);
        assert_near(lope_clip_wrap(clip, LOPE_WRAP_CLAMP, time), fmin(fmax(time, 0), duration),
                    1e-7);
        assert_near(lope_clip_wrap(clip, LOPE_WRAP_LOOP, time),
                    offset < 0 ? offset + duration : offset, 1e-7);
        assert_near(lope_clip_wrap(clip, LOPE_WRAP_PING_PONG, time),
                    fabs(remainder(time, 2.0 * duration)), 1e-7);
    }
    assert_small(lope_clip_wrap(clip, LOPE_WRAP_LOOP, NAN), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(events_fire_once_however_time_is_cut),
        cmocka_unit_test(the_ends_fire_on_leaving_and_on_arrival),
        cmocka_unit_test(a_long_jump_counts_all_and_writes_what_fits),
        cmocka_unit_test(events_are_numbered_by_time_and_ties_keep_their_order),
        cmocka_unit_test(time_wraps_in_each_mode_even_after_days),
    };
    return cmocka_run_group_tests(tests, make_clip, destroy_clip);
}
