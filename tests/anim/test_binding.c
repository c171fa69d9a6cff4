#include <lope/binding.h>

#include "base/matrix.h"
#include "support/made_up.h"
#include "support/testing.h"

typedef struct body {
    int32_t count;
    const char *names[8];
    int32_t parents[8];
    int32_t morph_joints[3];
} body;

static const body GAME = {8,
                          {"Root", "Hips", "Spine", "Head", "Cape", "Tip", "head", NULL},
                          {LOPE_NONE, 0, 1, 2, 2, 4, 0, 1},
                          {3, 3, 4}};
static const body MOD = {8,
                         {"Root", "Hips", "Pelvis", "Spine", "HEAD", "Tip", "Tip", NULL},
                         {LOPE_NONE, 0, 1, 2, 3, 1, 3, 4},
                         {4, 4, 4}};

typedef struct pair {
    lope_skeleton *source, *target;
    lope_binding_def def;
    lope_binding *binding;
} pair;

static lope_skeleton *skeleton_of(const body *b)
{
    lope_skeleton_def def;
    lope_skeleton_def_init(&def, sizeof def);
    def.joint_count = b->count;
    def.parents = b->parents;
    def.names = b->names;
    def.morph_count = LP_COUNT(b->morph_joints);
    def.morph_joints = b->morph_joints;
    lope_skeleton *skeleton;
    assert_int_equal(lope_skeleton_create(&def, &skeleton, NULL), LOPE_OK);
    return skeleton;
}

static int set_up(void **state)
{
    static pair p;
    lope_binding_def_init(&p.def, sizeof p.def);
    p.def.source = p.source = skeleton_of(&GAME);
    p.def.target = p.target = skeleton_of(&MOD);
    *state = &p;
    return (int)lope_binding_create(&p.def, &p.binding, NULL);
}

static int tear_down(void **state)
{
    const pair *p = *state;
    lope_binding_destroy(p->binding);
    lope_skeleton_destroy(p->source);
    lope_skeleton_destroy(p->target);
    return 0;
}

static void each_joint_reports_its_rule(void **state)
{
    static const lope_match expected[] = {
        {LOPE_MATCH_EXACT_PATH, 0, LOPE_NONE, LOPE_NONE},
        {LOPE_MATCH_EXACT_PATH, 1, LOPE_NONE, LOPE_NONE},
        {LOPE_MATCH_LAST_SEGMENT, 3, LOPE_NONE, LOPE_NONE},
        {LOPE_MATCH_IGNORING_CASE, 4, LOPE_NONE, LOPE_NONE},
        {LOPE_MATCH_NONE, LOPE_NONE, LOPE_NONE, LOPE_NONE},
        {LOPE_MATCH_LAST_SEGMENT, 5, 6, LOPE_NONE},
        {LOPE_MATCH_NONE, LOPE_NONE, LOPE_NONE, 3},
        {LOPE_MATCH_NONE, LOPE_NONE, LOPE_NONE, LOPE_NONE}, /* Its number is no name. */
    };
    const pair *p = *state;
    for (int32_t joint = 0; joint < GAME.count; joint++)
        assert_memory_equal(lope_binding_match(p->binding, joint), &expected[joint],
                            sizeof *expected);
    assert_null(lope_binding_match(p->binding, GAME.count));
}

static void morphs_pair_by_name_or_else_in_order(void **state)
{
    const pair *p = *state;
    assert_int_equal(lope_binding_morph(p->binding, 1), 1);
    assert_int_equal(lope_binding_morph(p->binding, 2), LOPE_NONE);
    lope_binding_def def = p->def;
    def.source_morph_names = (const char *[]){"smile", "frown", "flap"};
    def.target_morph_names = (const char *[]){"blink", "flap", "smile"};
    lope_binding *named;
    assert_int_equal(lope_binding_create(&def, &named, NULL), LOPE_OK);
    assert_int_equal(lope_binding_morph(named, 0), 2);
    assert_int_equal(lope_binding_morph(named, 1), LOPE_NONE);
    assert_int_equal(lope_binding_morph(named, 2), LOPE_NONE);
    lope_binding_destroy(named);
}

/* Joint 3's scale is constant, and joint 4 has no match. */
static lope_clip *made_up_clip(const pair *p)
{
    static const lope_event event = {"step", 0.05f};
    made_up_keys keys[4];
    dice d = {5};
    const lope_track tracks[] = {
        made_up_track(&d, 1, LOPE_PATH_TRANSLATION, (made_up_style){LOPE_LINEAR, false, 1},
                      &keys[0]),
        made_up_track(&d, 2, LOPE_PATH_ROTATION, (made_up_style){LOPE_CUBICSPLINE, true, 0.3f},
                      &keys[1]),
        made_up_track(&d, 1, LOPE_PATH_MORPH, (made_up_style){LOPE_STEP, true, 1}, &keys[2]),
        made_up_track(&d, 4, LOPE_PATH_ROTATION, (made_up_style){LOPE_LINEAR, false, 0.1f},
                      &keys[3]),
        {(const float[]){0}, (const float[]){2, 3, 4}, 1, 3, LOPE_PATH_SCALE, LOPE_LINEAR}};
    lope_clip_def def = clip_def_of(p->source, tracks, LP_COUNT(tracks));
    def.events = &event;
    def.event_count = 1;
    def.root_joint = 1;
    return clip_from(&def);
}

static void a_bound_clip_plays_as_its_source_does(void **state)
{
    const pair *p = *state;
    lope_clip *source = made_up_clip(p), *bound;
    lope_pose *from = rest_pose(p->source), *copied = rest_pose(p->target),
              *played = rest_pose(p->target);
    assert_int_equal(lope_binding_create_clip(p->binding, source, &bound, NULL), LOPE_OK);
    assert_true(lope_clip_duration(bound) == lope_clip_duration(source));
    assert_string_equal(lope_clip_event(bound, 0)->name, "step");
    for (int32_t i = 0; i <= 20; i++) {
        const float time = lope_clip_duration(source) * (float)i / 20;
        lope_clip_sample(source, time, from);
        lope_clip_sample(bound, time, played);
        assert_int_equal(lope_binding_copy_pose(p->binding, from, copied), LOPE_OK);
        for (int32_t joint = 0; joint < MOD.count; joint++) {
            const lope_transform a = lope_pose_get(played, joint), b = lope_pose_get(copied, joint);
            assert_memory_equal(&a, &b, sizeof a);
        }
        const lope_transform spine = lope_pose_get(from, 2), driven = lope_pose_get(played, 3);
        assert_memory_equal(&spine, &driven, sizeof spine);
        assert_true(lope_pose_morphs(played)[1] == lope_pose_morphs(from)[1]);
    }
    assert_true(lope_pose_get(played, 4).scale.z == 4);
    const vec3 travel = lope_clip_root_motion(source, LOPE_WRAP_LOOP, 0, 9).translation;
    assert_true(v3_length(travel) > 0);
    assert_true(
        v3_distance(travel, lope_clip_root_motion(bound, LOPE_WRAP_LOOP, 0, 9).translation) == 0);
    lope_pose_destroy(from);
    lope_pose_destroy(copied);
    lope_pose_destroy(played);
    lope_clip_destroy(bound);
    lope_clip_destroy(source);
}

static void what_cannot_be_bound_is_refused(void **state)
{
    const pair *p = *state;
    lope_clip *source = made_up_clip(p), *compressed, *bound, *twice;
    lope_error error;
    assert_int_equal(lope_clip_compress(source, NULL, &compressed, NULL), LOPE_OK);
    assert_int_equal(lope_binding_create_clip(p->binding, compressed, &bound, &error),
                     LOPE_ERROR_ARGUMENT);
    assert_non_null(strstr(error.message, "compressed"));
    assert_int_equal(lope_binding_create_clip(p->binding, source, &bound, NULL), LOPE_OK);
    assert_int_equal(lope_binding_create_clip(p->binding, bound, &twice, NULL),
                     LOPE_ERROR_ARGUMENT);
    lope_pose *pose = rest_pose(p->target);
    assert_int_equal(lope_binding_copy_pose(p->binding, pose, pose), LOPE_ERROR_ARGUMENT);
    lope_pose_destroy(pose);
    lope_clip_destroy(bound);
    lope_clip_destroy(compressed);
    lope_clip_destroy(source);
}

static void any_allocation_may_fail(void **state)
{
    const pair *p = *state;
    lope_clip *source = made_up_clip(p);
    lope_status status = LOPE_ERROR_MEMORY;
    for (int32_t fail_at = 1; status == LOPE_ERROR_MEMORY; fail_at++) {
        tally count = {0, 0, fail_at};
        const lope_allocator allocator = tally_allocator(&count);
        lope_binding_def def = p->def;
        def.allocator = &allocator;
        lope_binding *binding;
        lope_clip *clip = NULL;
        status = lope_binding_create(&def, &binding, NULL);
        if (status == LOPE_OK)
            status = lope_binding_create_clip(binding, source, &clip, NULL);
        lope_binding_destroy(binding);
        lope_clip_destroy(clip);
        assert_int_equal(count.live, 0);
        assert_int_equal(status, count.requests < fail_at ? LOPE_OK : LOPE_ERROR_MEMORY);
    }
    lope_clip_destroy(source);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_joint_reports_its_rule),
        cmocka_unit_test(morphs_pair_by_name_or_else_in_order),
        cmocka_unit_test(a_bound_clip_plays_as_its_source_does),
        cmocka_unit_test(what_cannot_be_bound_is_refused),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
