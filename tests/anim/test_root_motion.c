#include "support/made_up.h"

enum {
    ROOT = 1
};

/* A root that wanders and turns, under a parent that is tilted, scaled and perhaps mirrored. */
typedef struct wanderer {
    lope_skeleton *skeleton;
    lope_clip *travelling, *extracted;
    lope_pose *pose;
    double duration;
} wanderer;

static wanderer make_wanderer(dice *d, lope_root_motion mode)
{
    lope_transform rest[] = {roll_transform(d), roll_transform(d), roll_transform(d)};
    const lope_vec3 scale = rest[0].scale;
    rest[0].scale =
        (lope_vec3){copysignf(2, scale.x), copysignf(2, scale.y), copysignf(2, scale.z)};
    wanderer w = {.skeleton = made_up_chain(rest, 3)};
    made_up_keys keys[2];
    const made_up_style style = {LOPE_LINEAR, false, 0.05f};
    lope_track tracks[2];
    tracks[0] = made_up_track(d, ROOT, LOPE_PATH_TRANSLATION, style, &keys[0]);
    tracks[1] = made_up_track(d, ROOT, LOPE_PATH_ROTATION, style, &keys[1]);
    lope_clip_def def = clip_def_of(w.skeleton, tracks, 2);
    w.travelling = clip_from(&def);
    def.root_joint = ROOT;
    def.root_motion = mode;
    w.extracted = clip_from(&def);
    w.pose = rest_pose(w.skeleton);
    w.duration = lope_clip_duration(w.extracted);
    return w;
}

static void destroy_wanderer(const wanderer *w)
{
    lope_pose_destroy(w->pose);
    lope_clip_destroy(w->travelling);
    lope_clip_destroy(w->extracted);
    lope_skeleton_destroy(w->skeleton);
}

static exact_matrix root_at(const wanderer *w, const lope_clip *clip, float seconds)
{
    assert_ok(lope_clip_sample(clip, seconds, w->pose));
    return exact_model(w->skeleton, w->pose, ROOT);
}

static exact_matrix moved(const wanderer *w, lope_wrap wrap, double from, double to)
{
    return exact_compose(lope_clip_root_motion(w->extracted, wrap, from, to));
}

static void the_motion_and_what_is_left_make_up_the_source(void **state)
{
    (void)state;
    dice d = {1};
    for (int32_t trial = 0; trial < 200; trial++) {
        const wanderer w = make_wanderer(&d, (lope_root_motion)(trial % 2));
        const float seconds = roll(&d, 0, (float)w.duration);
        const exact_matrix left = root_at(&w, w.extracted, seconds);
        const exact_matrix move = moved(&w, LOPE_WRAP_CLAMP, 0, seconds);
        const exact_matrix start = root_at(&w, w.travelling, 0);
        assert_small(exact_matrix_error(exact_mul(move, left), root_at(&w, w.travelling, seconds)),
                     1e-5);
        assert_near(left.m[0][3], start.m[0][3], 1e-5);
        assert_near(left.m[2][3], start.m[2][3], 1e-5);
        assert_small(move.m[1][3], 0);
        if (trial % 2 == LOPE_ROOT_TRAVEL) {
            assert_near(move.m[0][0], 1, 0);
        } else {
            /* A turn with no yaw left in it has an axis along the ground. */
            double yaw = 0;
            for (int32_t k = 0; k < 3; k++) {
                const exact_vec axis = {start.m[0][k], start.m[1][k], start.m[2][k]};
                yaw += (left.m[0][k] * axis.z - left.m[2][k] * axis.x) / exact_dot(axis, axis);
            }
            assert_small(yaw, 1e-5);
        }
        destroy_wanderer(&w);
    }
}

static void steps_of_any_size_and_direction_add_up(void **state)
{
    (void)state;
    dice d = {2};
    for (int32_t trial = 0; trial < 60; trial++) {
        const wanderer w = make_wanderer(&d, (lope_root_motion)(trial % 2));
        const lope_wrap wrap = (lope_wrap)(trial % 3);
        exact_matrix placement = moved(&w, wrap, 0, 0);
        double time = 0;
        for (int32_t step = 0; step < 50; step++) {
            const double next =
                step % 7 ? time + roll(&d, -2, 2.5f) : round(time / w.duration) * w.duration;
            placement = exact_mul(placement, moved(&w, wrap, time, next));
            time = next;
        }
        assert_small(exact_matrix_error(placement, moved(&w, wrap, 0, time)), 5e-5);
        destroy_wanderer(&w);
    }
}

static void each_loop_carries_on_from_the_last(void **state)
{
    (void)state;
    dice d = {3};
    for (int32_t trial = 0; trial < 40; trial++) {
        const wanderer w = make_wanderer(&d, (lope_root_motion)(trial % 2));
        const exact_matrix lap = moved(&w, LOPE_WRAP_CLAMP, 0, w.duration);
        exact_matrix expected = moved(&w, LOPE_WRAP_CLAMP, 0, 0.25);
        for (int32_t i = 0; i < trial; i++)
            expected = exact_mul(lap, expected);
        const double day = 86400 * w.duration, span = trial * w.duration + 0.25;
        assert_small(exact_matrix_error(moved(&w, LOPE_WRAP_LOOP, day, day + span), expected),
                     5e-5);
        assert_small(exact_matrix_error(moved(&w, LOPE_WRAP_PING_PONG, 0, 2 * w.duration),
                                        exact_compose(plain_offset(0, 0, 0))),
                     1e-6);
        destroy_wanderer(&w);
    }
}

static void compression_keeps_root_motion_exact(void **state)
{
    (void)state;
    dice d = {4};
    const wanderer w = make_wanderer(&d, LOPE_ROOT_TRAVEL_AND_YAW);
    wanderer packed = w;
    assert_ok(lope_clip_compress(w.extracted, NULL, &packed.extracted, NULL));
    assert_small(exact_matrix_error(moved(&w, LOPE_WRAP_LOOP, 0.3, 7),
                                    moved(&packed, LOPE_WRAP_LOOP, 0.3, 7)),
                 0);
    assert_small(exact_clip_error(w.skeleton, w.extracted, packed.extracted, 0.4f, 0.1), 5e-4);
    lope_clip_destroy(packed.extracted);
    destroy_wanderer(&w);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_motion_and_what_is_left_make_up_the_source),
        cmocka_unit_test(steps_of_any_size_and_direction_add_up),
        cmocka_unit_test(each_loop_carries_on_from_the_last),
        cmocka_unit_test(compression_keeps_root_motion_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
