/* A crowd gives what the stages give one character at a time, however it is split. */
#include <string.h>

#include <lope/crowd.h>

#include "anim/clip.h"
#include "anim/joints.h"
#include "support/made_up.h"
#include "support/throng.h"

static throng subject;

static int release(void **state)
{
    (void)state;
    throng_destroy(&subject);
    return 0;
}

static void run_all(throng *t)
{
    assert_ok(lope_crowd_run(t->crowd, &t->batch, 0, THRONG_SIZE, 0, NULL));
}

static bool moves_at(const throng *t, int32_t detail, int32_t joint)
{
    if (detail == 0 || lope_skeleton_parent(t->skeleton, joint) == LOPE_NONE)
        return true;
    for (int32_t kept = 0; kept < t->joint_count; kept++)
        for (int32_t at = kept; t->kept[detail - 1][kept] && at != LOPE_NONE;
             at = lope_skeleton_parent(t->skeleton, at))
            if (at == joint)
                return true;
    return false;
}

static lope_pose *pose_by_stages(const throng *t, int32_t index)
{
    const lope_member *const member = &t->members[index];
    lope_pose *const rest = rest_pose(t->skeleton), *const out = rest_pose(t->skeleton);
    lope_pose *poses[THRONG_LAYERS];
    lope_layer layers[THRONG_LAYERS];
    const int32_t count = member->layer_count;
    for (int32_t i = 0; i < count; i++) {
        const lope_clip_layer *const from = &member->layers[i];
        poses[i] = rest_pose(t->skeleton);
        assert_ok(lope_clip_sample(from->clip, from->seconds, poses[i]));
        if (from->mode == LOPE_LAYER_ADD)
            assert_ok(
                lope_pose_difference(poses[i], from->reference ? from->reference : rest, poses[i]));
        layers[i] = (lope_layer){poses[i], from->mask, from->weight, from->mode};
    }
    assert_ok(lope_pose_blend(layers, count, out));
    if (t->batch.finish)
        t->batch.finish(t->batch.user, index, out);
    for (int32_t joint = 0; joint < t->joint_count; joint++) {
        const lope_transform still = lope_pose_get(rest, joint);
        if (!moves_at(t, member->detail, joint))
            assert_ok(lope_pose_set(out, joint, &still));
    }
    for (int32_t i = 0; i < count; i++)
        lope_pose_destroy(poses[i]);
    lope_pose_destroy(rest);
    return out;
}

static void check_against_stages(const throng *t)
{
    for (int32_t index = 0; index < THRONG_SIZE; index++) {
        lope_pose *const pose = pose_by_stages(t, index);
        for (int32_t slot = 0; slot < THRONG_SLOTS; slot++) {
            const exact_matrix expected = exact_mul(exact_model(t->skeleton, pose, t->joints[slot]),
                                                    exact_matrix_from(&t->inverse_binds[slot]));
            const double size = 1 + exact_matrix_error(expected, (exact_matrix){{{0}}});
            assert_small(exact_matrix_error(exact_matrix_from(&t->palettes[index][slot]), expected),
                         2e-5 * size);
        }
        assert_true(throng_is_blank(&t->palettes[index][THRONG_SLOTS]));
        lope_pose_destroy(pose);
    }
}

static void any_layers_at_any_detail_match_the_stages(void **state)
{
    (void)state;
    for (int32_t joints = 1; joints <= MADE_UP_JOINTS; joints++) {
        throng_create(&subject, joints, joints % 2 ? LOPE_ISA_BEST : LOPE_ISA_PORTABLE, NULL);
        run_all(&subject);
        check_against_stages(&subject);
        throng_destroy(&subject);
    }
}

/* Copies the last joint to the first, which shows whether a joint left out was still sampled. */
static void copy_a_joint(void *user, int32_t member, lope_pose *pose)
{
    lope_transform local = lope_pose_get(pose, ((const throng *)user)->joint_count - 1);
    local.translation.x += 0.01f * (float)member;
    assert_ok(lope_pose_set(pose, 0, &local));
}

static void the_host_finishes_a_whole_pose(void **state)
{
    (void)state;
    throng_create(&subject, MADE_UP_JOINTS, LOPE_ISA_BEST, NULL);
    subject.batch.finish = copy_a_joint;
    subject.batch.user = &subject;
    run_all(&subject);
    check_against_stages(&subject);
}

static void check_every_split(throng *t)
{
    static lope_matrix whole[THRONG_SIZE][THRONG_STRIDE];
    run_all(t);
    memcpy(whole, t->palettes, sizeof whole);
    for (int32_t size = 1; size < 20; size++) {
        throng_blank(t);
        for (int32_t end = THRONG_SIZE; end > 0; end -= size) {
            const int32_t first = end > size ? end - size : 0;
            assert_ok(lope_crowd_run(t->crowd, &t->batch, first, end - first, end % THRONG_WORKERS,
                                     NULL));
        }
        assert_memory_equal(whole, t->palettes, sizeof whole);
    }
}

static void any_split_gives_the_same_bits(void **state)
{
    (void)state;
    throng_create(&subject, 21, LOPE_ISA_BEST, NULL);
    check_every_split(&subject);
}

/* Turns some joints, and holds every bone's length a little off its rest, as exporters do. Only
 * the last joint's translation or scale, as `path` says, really moves. */
static lope_clip *turning_clip(const throng *t, dice *d, lope_path path)
{
    static made_up_keys keys[MADE_UP_JOINTS + 1];
    static const float start = 0;
    const made_up_style style = {LOPE_LINEAR, false, 0.01f};
    const int32_t last = t->joint_count - 1;
    lope_vec3 lengths[MADE_UP_JOINTS];
    lope_track tracks[2 * MADE_UP_JOINTS + 1];
    int32_t count = 0;
    tracks[count++] = made_up_track(d, last, path, style, &keys[MADE_UP_JOINTS]);
    for (int32_t joint = 0; joint < last; joint++) {
        lengths[joint] = block_get_vec3(t->skeleton->rest, joint, ROW_TRANSLATION);
        lengths[joint].y += 2e-7f;
        tracks[count++] = (lope_track){.target = joint,
                                       .path = LOPE_PATH_TRANSLATION,
                                       .key_count = 1,
                                       .times = &start,
                                       .values = &lengths[joint].x};
        if (roll_index(d, 3) == 0)
            tracks[count++] = made_up_track(d, joint, LOPE_PATH_ROTATION, style, &keys[joint]);
    }
    const lope_clip_def def = clip_def_of(t->skeleton, tracks, count);
    lope_clip *const exact = clip_from(&def), *compressed;
    lope_compress_def settings;
    lope_compress_def_init(&settings, sizeof settings);
    settings.tolerance = 0.05f;
    assert_ok(lope_clip_compress(exact, &settings, &compressed, NULL));
    lope_clip_destroy(exact);
    assert_true(clip_is_all_frames(compressed));
    assert_int_equal(compressed->frames.resting[0], MOVING_TRANSLATION | MOVING_SCALE);
    return compressed;
}

static void parts_at_rest_come_out_the_same_in_any_company(void **state)
{
    (void)state;
    dice d = {7};
    for (int32_t joints = 12; joints <= MADE_UP_JOINTS; joints += 3) {
        throng_create(&subject, joints, joints % 2 ? LOPE_ISA_BEST : LOPE_ISA_PORTABLE, NULL);
        lope_clip *const clips[] = {turning_clip(&subject, &d, LOPE_PATH_TRANSLATION),
                                    turning_clip(&subject, &d, LOPE_PATH_SCALE)};
        for (int32_t i = 0; i < THRONG_SIZE; i++) {
            if (i % 20 == 19)
                continue;
            subject.members[i].layer_count = 1 + roll_index(&d, 2);
            for (int32_t k = 0; k < 2; k++)
                subject.layers[i][k] = (lope_clip_layer){.clip = clips[roll_index(&d, 8) == 0],
                                                         .seconds = roll(&d, 0, 1),
                                                         .weight = roll(&d, 1, 2)};
        }
        check_every_split(&subject);
        check_against_stages(&subject);
        lope_clip_destroy(clips[0]);
        lope_clip_destroy(clips[1]);
        throng_destroy(&subject);
    }
}

static void an_interval_spreads_members_over_the_ticks(void **state)
{
    (void)state;
    throng_create(&subject, 9, LOPE_ISA_BEST, NULL);
    for (int32_t i = 0; i < THRONG_SIZE; i++)
        subject.members[i].interval = 3;
    for (uint32_t tick = 0; tick < 5; tick++) {
        throng_blank(&subject);
        subject.batch.tick = tick;
        run_all(&subject);
        for (uint32_t i = 0; i < THRONG_SIZE; i++)
            assert_int_equal(throng_is_blank(subject.palettes[i]), tick > 0 && (tick + i) % 3 > 0);
    }
}

static void members_may_lie_in_larger_structs(void **state)
{
    (void)state;
    static struct {
        double health;
        lope_member member;
    } soldiers[THRONG_SIZE];
    throng_create(&subject, 12, LOPE_ISA_BEST, NULL);
    for (int32_t i = 0; i < THRONG_SIZE; i++)
        soldiers[i].member = subject.members[i];
    subject.batch.members = &soldiers[0].member;
    subject.batch.member_stride = sizeof *soldiers;
    run_all(&subject);
    check_against_stages(&subject);
}

static void a_faulty_member_is_named_and_the_others_go_on(void **state)
{
    (void)state;
    static throng other;
    throng_create(&subject, 5, LOPE_ISA_BEST, NULL);
    throng_create(&other, 5, LOPE_ISA_BEST, NULL);
    const lope_clip *const own = subject.clips[0];
    const lope_clip_layer layers[] = {
        {.clip = NULL},
        {.clip = other.clips[0]},
        {.clip = own, .seconds = NAN},
        {.clip = own, .weight = -1},
        {.clip = own, .mask = other.masks[0]},
        {.clip = own, .reference = other.reference, .mode = LOPE_LAYER_ADD}};
    lope_member faulty[9] = {{.detail = THRONG_DETAILS + 1},
                             {.layer_count = 1},
                             {.layers = layers, .layer_count = THRONG_LAYERS + 1}};
    for (int32_t i = 0; i < 6; i++)
        faulty[3 + i] = (lope_member){.layers = &layers[i], .layer_count = 1};
    for (int32_t fault = 0; fault < 9; fault++) {
        lope_error error;
        subject.members[11] = faulty[fault];
        throng_blank(&subject);
        assert_int_equal(lope_crowd_run(subject.crowd, &subject.batch, 0, THRONG_SIZE, 0, &error),
                         LOPE_ERROR_DATA);
        assert_non_null(strstr(error.message, "members[11]"));
        for (int32_t i = 0; i < THRONG_SIZE; i++)
            assert_int_equal(throng_is_blank(subject.palettes[i]), i == 11);
    }
    throng_destroy(&other);
}

static void a_bad_batch_or_range_writes_nothing(void **state)
{
    (void)state;
    throng_create(&subject, 5, LOPE_ISA_BEST, NULL);
    lope_batch_def bad[7];
    for (int32_t i = 0; i < 7; i++)
        bad[i] = subject.batch;
    bad[0].size = 0;
    bad[1].member_size = 0;
    bad[2].member_stride = sizeof(lope_member) + 1;
    bad[3].palettes = NULL;
    bad[4].matrix_count = (THRONG_SIZE - 1) * THRONG_STRIDE + THRONG_SLOTS - 1;
    bad[5].palette_stride = THRONG_SLOTS - 1;
    bad[6].dt = NAN;
    for (int32_t i = 0; i < 7; i++)
        assert_refused(lope_crowd_run(subject.crowd, &bad[i], 0, 1, 0, NULL));
    const int32_t ranges[][3] = {
        {-1, 1, 0}, {0, -1, 0}, {1, THRONG_SIZE, 0}, {1, INT32_MAX, 0}, {0, 1, THRONG_WORKERS}};
    for (int32_t i = 0; i < 5; i++)
        assert_refused(lope_crowd_run(subject.crowd, &subject.batch, ranges[i][0], ranges[i][1],
                                      ranges[i][2], NULL));
    for (int32_t i = 0; i < THRONG_SIZE; i++)
        assert_true(throng_is_blank(subject.palettes[i]));
}

static void only_creation_allocates_and_it_can_fail_anywhere(void **state)
{
    (void)state;
    tally count = {0};
    const lope_allocator allocator = tally_allocator(&count);
    throng_create(&subject, 10, LOPE_ISA_BEST, &allocator);
    const int32_t requests = count.requests;
    run_all(&subject);
    assert_int_equal(count.requests, requests);
    lope_crowd_destroy(subject.crowd);
    subject.crowd = NULL;
    for (int32_t i = 1; i <= requests; i++) {
        count = (tally){.fail_at = i};
        assert_int_equal(lope_crowd_create(&subject.def, &subject.crowd, NULL), LOPE_ERROR_MEMORY);
        assert_int_equal(count.live, 0);
    }
    subject.def.worker_count = 0;
    assert_refused(lope_crowd_create(&subject.def, &subject.crowd, NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_layers_at_any_detail_match_the_stages),
        cmocka_unit_test_teardown(the_host_finishes_a_whole_pose, release),
        cmocka_unit_test_teardown(any_split_gives_the_same_bits, release),
        cmocka_unit_test(parts_at_rest_come_out_the_same_in_any_company),
        cmocka_unit_test_teardown(an_interval_spreads_members_over_the_ticks, release),
        cmocka_unit_test_teardown(members_may_lie_in_larger_structs, release),
        cmocka_unit_test_teardown(a_faulty_member_is_named_and_the_others_go_on, release),
        cmocka_unit_test_teardown(a_bad_batch_or_range_writes_nothing, release),
        cmocka_unit_test_teardown(only_creation_allocates_and_it_can_fail_anywhere, release),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
