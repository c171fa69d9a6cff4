#include <string.h>

#include "support/made_up.h"

enum {
    JOINTS = 11,
    TRACKS = 3 * (JOINTS - 1) + MADE_UP_MORPHS - 1 /* The last joint and morph have none. */
};

static double track_error(const lope_track *track, lope_pose *pose, float seconds)
{
    double v[4];
    exact_track(track, seconds, v);
    if (track->path == LOPE_PATH_MORPH)
        return lope_pose_morphs(pose)[track->target] - v[0];
    const lope_transform local = lope_pose_get(pose, track->target);
    if (track->path == LOPE_PATH_ROTATION)
        return exact_quat_error(exact_quat_from(local.rotation),
                                (exact_quat){v[0], v[1], v[2], v[3]});
    return exact_distance(
        exact_from(track->path == LOPE_PATH_SCALE ? local.scale : local.translation),
        (exact_vec){v[0], v[1], v[2]});
}

static void check_sampling(lope_interpolation interpolation)
{
    dice d = {interpolation};
    lope_skeleton *const skeleton = made_up_skeleton(&d, JOINTS, LOPE_ISA_BEST);
    static made_up_keys keys[TRACKS];
    lope_track tracks[TRACKS];
    for (int32_t i = 0; i < TRACKS; i++) {
        const int32_t morph = i - 3 * (JOINTS - 1);
        tracks[i] = made_up_track(&d, morph < 0 ? i / 3 : morph,
                                  morph < 0 ? (lope_path)(i % 3) : LOPE_PATH_MORPH,
                                  (made_up_style){interpolation, true, 0.3f}, &keys[i]);
    }
    const lope_clip_def def = clip_def_of(skeleton, tracks, TRACKS);
    lope_clip *const clip = clip_from(&def);
    lope_pose *const pose = made_up_pose(&d, skeleton), *const rest = rest_pose(skeleton);
    for (int32_t trial = 0; trial < 1000; trial++) {
        const lope_track *const some = &tracks[trial % TRACKS];
        const float seconds =
            trial % 4 ? roll(&d, -0.2f, 2.2f) : some->times[roll_index(&d, some->key_count)];
        assert_ok(lope_clip_sample(clip, seconds, pose));
        for (int32_t i = 0; i < TRACKS; i++)
            assert_small(track_error(&tracks[i], pose, seconds), 5e-6);
    }
    assert_small(
        exact_transform_error(lope_pose_get(pose, JOINTS - 1), lope_pose_get(rest, JOINTS - 1)), 0);
    assert_near(lope_pose_morphs(pose)[MADE_UP_MORPHS - 1], 1, 0);
    lope_pose_destroy(pose);
    lope_pose_destroy(rest);
    lope_clip_destroy(clip);
    lope_skeleton_destroy(skeleton);
}

static void linear_tracks_follow_the_specification(void **state)
{
    (void)state;
    check_sampling(LOPE_LINEAR);
}

static void step_tracks_follow_the_specification(void **state)
{
    (void)state;
    check_sampling(LOPE_STEP);
}

static void cubic_tracks_follow_the_specification(void **state)
{
    (void)state;
    check_sampling(LOPE_CUBICSPLINE);
}

static float morph_at(const lope_track *track, float duration, float seconds)
{
    lope_skeleton *const skeleton = made_up_chain(NULL, 1);
    lope_clip_def def = clip_def_of(skeleton, track, 1);
    def.duration = duration;
    lope_clip *const clip = clip_from(&def);
    lope_pose *const pose = rest_pose(skeleton);
    assert_ok(lope_clip_sample(clip, seconds, pose));
    const float weight = lope_pose_morphs(pose)[0];
    assert_refused(lope_clip_sample(clip, NAN, pose));
    lope_pose_destroy(pose);
    lope_clip_destroy(clip);
    lope_skeleton_destroy(skeleton);
    return weight;
}

static void repeated_times_jump_and_a_short_duration_cuts_the_keys(void **state)
{
    (void)state;
    const float times[] = {0, 1, 1, 2}, values[] = {0, 1, 5, 7};
    const lope_track track = {times, values, 4, 0, LOPE_PATH_MORPH, LOPE_LINEAR};
    assert_near(morph_at(&track, 0, 0.5f), 0.5, 0);
    assert_near(morph_at(&track, 0, 1), 5, 0);
    assert_near(morph_at(&track, 0, INFINITY), 7, 0);
    assert_near(morph_at(&track, 1.5f, 2), 6, 0);
}

static void a_spline_through_equal_values_still_follows_its_tangents(void **state)
{
    (void)state;
    const float times[] = {0, 2}, values[] = {0, 3, 1, -1, 3, 0};
    const lope_track track = {times, values, 2, 0, LOPE_PATH_MORPH, LOPE_CUBICSPLINE};
    assert_near(morph_at(&track, 0, 1), 3.5, 1e-6);
}

static void bad_tracks_are_refused_with_their_place(void **state)
{
    (void)state;
    const float rising[] = {0, 1}, falling[] = {1, 0}, early[] = {-1, 0};
    const float zeros[8] = {0}, not_finite[] = {0, NAN};
    const struct {
        lope_track track;
        const char *message;
    } cases[] = {
        {{rising, zeros, 2, 0, LOPE_PATH_MORPH, LOPE_LINEAR}, "same target"},
        {{rising, zeros, 2, 1, LOPE_PATH_SCALE, LOPE_LINEAR}, "joint 1 does not exist"},
        {{rising, zeros, 2, 3, LOPE_PATH_MORPH, LOPE_LINEAR}, "morph 3 does not exist"},
        {{rising, zeros, 0, 0, LOPE_PATH_SCALE, LOPE_LINEAR}, "no keys"},
        {{falling, zeros, 2, 0, LOPE_PATH_SCALE, LOPE_LINEAR}, "key 1 is at 0 s"},
        {{early, zeros, 2, 0, LOPE_PATH_SCALE, LOPE_LINEAR}, "key 0 is at -1 s"},
        {{rising, not_finite, 2, 1, LOPE_PATH_MORPH, LOPE_LINEAR}, "not finite"},
        {{rising, zeros, 2, 0, LOPE_PATH_ROTATION, LOPE_LINEAR}, "no usable length"},
        {{rising, zeros, 2, 0, (lope_path)9, LOPE_LINEAR}, "unknown"},
    };
    lope_skeleton *const skeleton = made_up_chain(NULL, 1);
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        const lope_track tracks[] = {cases[0].track, cases[i].track};
        const lope_clip_def def = clip_def_of(skeleton, tracks, 2);
        lope_clip *clip;
        lope_error error;
        assert_int_not_equal(lope_clip_create(&def, &clip, &error), LOPE_OK);
        assert_null(clip);
        assert_non_null(strstr(error.message, "tracks[1]: "));
        assert_non_null(strstr(error.message, cases[i].message));
    }
    lope_skeleton_destroy(skeleton);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(linear_tracks_follow_the_specification),
        cmocka_unit_test(step_tracks_follow_the_specification),
        cmocka_unit_test(cubic_tracks_follow_the_specification),
        cmocka_unit_test(repeated_times_jump_and_a_short_duration_cuts_the_keys),
        cmocka_unit_test(a_spline_through_equal_values_still_follows_its_tangents),
        cmocka_unit_test(bad_tracks_are_refused_with_their_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
