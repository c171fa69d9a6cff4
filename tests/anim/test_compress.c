#include "support/made_up.h"

enum {
    JOINTS = 10,
    TRACKS = 2 * JOINTS + 2
};

typedef struct sample_clip {
    lope_skeleton *skeleton;
    lope_clip *exact, *packed;
} sample_clip;

static sample_clip compress(lope_skeleton *skeleton, const lope_track *tracks, int32_t count,
                            float tolerance)
{
    lope_clip_def def = clip_def_of(skeleton, tracks, count);
    def.events = &(lope_event){"step", 0};
    def.event_count = 1;
    sample_clip c = {skeleton, clip_from(&def), NULL};
    lope_compress_def options;
    lope_compress_def_init(&options, sizeof options);
    options.tolerance = tolerance;
    assert_ok(lope_clip_compress(c.exact, &options, &c.packed, NULL));
    return c;
}

static sample_clip make_clip(uint64_t seed, made_up_style style, float tolerance, lope_isa isa)
{
    dice d = {seed};
    static made_up_keys keys[TRACKS];
    lope_track tracks[TRACKS];
    for (int32_t i = 0; i < TRACKS; i++)
        tracks[i] = made_up_track(&d, i < 2 * JOINTS ? i / 2 : 1,
                                  (lope_path)(i < 2 * JOINTS ? i % 2 : 2 + i % 2), style, &keys[i]);
    return compress(made_up_skeleton(&d, JOINTS, isa), tracks, TRACKS, tolerance);
}

static void destroy_clip(const sample_clip *c)
{
    lope_clip_destroy(c->exact);
    lope_clip_destroy(c->packed);
    lope_skeleton_destroy(c->skeleton);
}

static double probe(const sample_clip *c, int32_t count)
{
    dice d = {7};
    double worst = 0;
    for (int32_t i = 0; i < count; i++) {
        const float seconds = roll(&d, -0.01f, 1.01f) * lope_clip_duration(c->exact);
        const double error = exact_clip_error(c->skeleton, c->exact, c->packed, seconds, 0.1);
        assert_true(isfinite(error));
        worst = fmax(worst, error);
    }
    return worst;
}

static void the_error_is_bounded_at_any_time_for_any_kind_of_keys(void **state)
{
    (void)state;
    const float tolerances[] = {5e-4f, 5e-3f, 1e-5f}, vigours[] = {0.003f, 0.03f, 0.2f};
    for (int32_t trial = 0; trial < 54; trial += TRIAL_STRIDE) {
        const made_up_style style = {(lope_interpolation)(trial % 3), trial / 3 % 2,
                                     vigours[trial / 6 % 3]};
        const float tolerance = tolerances[trial / 18];
        const sample_clip c = make_clip((uint64_t)trial, style, tolerance, LOPE_ISA_BEST);
        const double worst = probe(&c, 600);
        assert_small(worst, tolerance);
        assert_small(worst, 1.1 * lope_clip_measured_error(c.packed) + 2e-6);
        assert_small(lope_clip_measured_error(c.packed), tolerance);
        destroy_clip(&c);
    }
}

static void evenly_keyed_clips_shrink_whatever_the_signs_of_their_keys(void **state)
{
    (void)state;
    const sample_clip c =
        make_clip(1, (made_up_style){LOPE_LINEAR, false, 0.01f}, 5e-4f, LOPE_ISA_BEST);
    assert_true(lope_clip_measured_error(c.packed) > 0 && lope_clip_measured_error(c.exact) == 0);
    assert_true(lope_clip_memory(c.packed) < lope_clip_memory(c.exact));
    lope_clip *again;
    assert_refused(lope_clip_compress(c.packed, NULL, &again, NULL));
    destroy_clip(&c);
}

static void a_copy_outlives_its_source_and_plays_alike_on_every_cpu(void **state)
{
    (void)state;
    const made_up_style style = {LOPE_LINEAR, false, 0.01f};
    sample_clip best = make_clip(2, style, 5e-4f, LOPE_ISA_BEST);
    const sample_clip portable = make_clip(2, style, 5e-4f, LOPE_ISA_PORTABLE);
    lope_pose *const a = rest_pose(best.skeleton), *const b = rest_pose(portable.skeleton);
    lope_clip_destroy(best.exact);
    best.exact = NULL;
    for (int32_t i = 0; i <= 110; i++) {
        assert_ok(lope_clip_sample(best.packed, 0.01f * (float)i, a));
        assert_ok(lope_clip_sample(portable.packed, 0.01f * (float)i, b));
        assert_small(exact_pose_error(best.skeleton, a, b), 1e-5);
    }
    assert_ok(lope_clip_sample(portable.exact, 1.1f, b));
    assert_near(lope_pose_morphs(a)[1], lope_pose_morphs(b)[1], 0);
    assert_string_equal(lope_clip_event(best.packed, 0)->name, "step");
    assert_refused(lope_clip_sample(best.packed, 0, b));
    lope_pose_destroy(a);
    lope_pose_destroy(b);
    destroy_clip(&best);
    destroy_clip(&portable);
}

static void a_mix_is_the_blend_of_two_samples(void **state)
{
    (void)state;
    for (int32_t trial = 0; trial < 12; trial++) {
        dice d = {(uint64_t)trial};
        lope_skeleton *const skeleton = made_up_skeleton(&d, 13 + trial, (lope_isa)(trial % 2));
        static made_up_keys keys[JOINTS];
        sample_clip clips[2];
        for (int32_t k = 0; k < 2; k++) {
            const made_up_style style = {trial < 8 || k ? LOPE_LINEAR : LOPE_STEP, false, 0.01f};
            lope_track tracks[JOINTS];
            for (int32_t i = 0; i < JOINTS; i++)
                tracks[i] =
                    made_up_track(&d, i + 3 * k, (lope_path)roll_index(&d, 3), style, &keys[i]);
            clips[k] = compress(skeleton, tracks, JOINTS, 0.01f);
        }
        lope_pose *const a = rest_pose(skeleton), *const b = rest_pose(skeleton),
                         *const mixed = rest_pose(skeleton);
        const float share = roll(&d, 0, 1), seconds = roll(&d, -0.1f, 1.2f);
        assert_ok(lope_clip_mix(clips[0].packed, seconds, clips[1].packed, 0.4f, share, a, mixed));
        assert_ok(lope_clip_sample(clips[0].packed, seconds, a));
        assert_ok(lope_clip_sample(clips[1].packed, 0.4f, b));
        const lope_layer layers[] = {{a, NULL, 1 - share, LOPE_LAYER_MIX},
                                     {b, NULL, share, LOPE_LAYER_MIX}};
        assert_ok(lope_pose_blend(layers, 2, a));
        assert_small(exact_pose_error(skeleton, a, mixed), 1e-5);
        assert_near(lope_pose_morphs(mixed)[1], lope_pose_morphs(a)[1], 1e-6);
        assert_refused(lope_clip_mix(clips[0].packed, 0, clips[1].packed, 0, 1.5f, a, mixed));
        assert_refused(lope_clip_mix(clips[0].packed, 0, clips[1].packed, NAN, 0, a, mixed));
        assert_refused(lope_clip_mix(clips[0].packed, 0, clips[1].packed, 0, 0, a, a));
        lope_pose_destroy(a);
        lope_pose_destroy(b);
        lope_pose_destroy(mixed);
        clips[0].skeleton = NULL;
        destroy_clip(&clips[0]);
        destroy_clip(&clips[1]);
    }
}

static void a_looser_tolerance_takes_fewer_bytes(void **state)
{
    (void)state;
    const made_up_style style = {LOPE_LINEAR, false, 0.01f};
    const sample_clip fine = make_clip(3, style, 5e-4f, LOPE_ISA_BEST),
                      coarse = make_clip(3, style, 5e-2f, LOPE_ISA_BEST);
    assert_true(lope_clip_memory(coarse.packed) + 1000 < lope_clip_memory(fine.packed));
    destroy_clip(&fine);
    destroy_clip(&coarse);
}

static void check_one_track(const float *times, const float *values, int32_t key_count,
                            lope_interpolation interpolation, float worst_time)
{
    const lope_track track = {times, values, key_count, 0, LOPE_PATH_TRANSLATION, interpolation};
    const sample_clip c = compress(made_up_chain(NULL, 1), &track, 1, 5e-4f);
    assert_small(probe(&c, 100), 5e-4);
    assert_small(exact_clip_error(c.skeleton, c.exact, c.packed, worst_time, 0.1), 5e-4);
    destroy_clip(&c);
}

static void a_spike_between_close_keys_is_not_missed(void **state)
{
    (void)state;
    const float times[] = {0, 0.5001f, 0.5003f, 1};
    float values[4][9] = {{0}};
    values[1][6] = 1000;
    check_one_track(times, values[0], 4, LOPE_CUBICSPLINE, 0.50017f);
}

static void rounding_noise_takes_no_room(void **state)
{
    (void)state;
    dice d = {1};
    made_up_keys keys;
    size_t bytes[2];
    for (int32_t count = 0; count < 2; count++) {
        const lope_track noise = made_up_track(&d, 0, LOPE_PATH_ROTATION,
                                               (made_up_style){LOPE_LINEAR, false, 1e-7f}, &keys);
        const sample_clip c = compress(made_up_chain(NULL, 1), &noise, count, 5e-4f);
        assert_small(probe(&c, 100), 5e-6);
        bytes[count] = lope_clip_memory(c.packed);
        destroy_clip(&c);
    }
    assert_int_equal(bytes[1], bytes[0]);
}

static void keys_that_start_late_still_become_frames(void **state)
{
    (void)state;
    dice d = {1};
    made_up_keys keys;
    const lope_track track = made_up_track(&d, 0, LOPE_PATH_TRANSLATION,
                                           (made_up_style){LOPE_LINEAR, false, 0.2f}, &keys);
    const sample_clip prompt = compress(made_up_chain(NULL, 1), &track, 1, 5e-4f);
    for (int32_t key = 0; key < track.key_count; key++)
        keys.times[key] += 0.123f;
    const sample_clip late = compress(made_up_chain(NULL, 1), &track, 1, 5e-4f);
    assert_small(probe(&late, 300), 5e-4);
    assert_int_equal(lope_clip_memory(late.packed), lope_clip_memory(prompt.packed));
    destroy_clip(&prompt);
    destroy_clip(&late);
}

static void a_jump_at_a_repeated_time_is_not_missed(void **state)
{
    (void)state;
    const float times[] = {0, 0.5f, 0.5f, 1};
    const float values[4][3] = {{0}, {0}, {0.00051f}, {0.00051f}};
    check_one_track(times, values[0], 4, LOPE_LINEAR, 0.499999f);
    check_one_track(times + 1, values[1], 3, LOPE_LINEAR, 0.1f);
    check_one_track(times + 1, values[1], 2, LOPE_LINEAR, 0.1f);
}

static void clips_that_last_no_time_or_an_age_compress(void **state)
{
    (void)state;
    const float values[2][3] = {{0}, {1, 2, 3}};
    const float ends[] = {0, 1e-44f, 1e-6f, 1e30f};
    for (int32_t i = 0; i < 4; i++)
        check_one_track((float[]){0, ends[i]}, values[0], 2, LOPE_LINEAR, ends[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_error_is_bounded_at_any_time_for_any_kind_of_keys),
        cmocka_unit_test(evenly_keyed_clips_shrink_whatever_the_signs_of_their_keys),
        cmocka_unit_test(a_copy_outlives_its_source_and_plays_alike_on_every_cpu),
        cmocka_unit_test(a_mix_is_the_blend_of_two_samples),
        cmocka_unit_test(a_looser_tolerance_takes_fewer_bytes),
        cmocka_unit_test(a_spike_between_close_keys_is_not_missed),
        cmocka_unit_test(rounding_noise_takes_no_room),
        cmocka_unit_test(keys_that_start_late_still_become_frames),
        cmocka_unit_test(a_jump_at_a_repeated_time_is_not_missed),
        cmocka_unit_test(clips_that_last_no_time_or_an_age_compress),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
