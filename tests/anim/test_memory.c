/* What every part of the runtime promises about allocators and defs. */
#include <string.h>

#include <lope/ik.h>
#include <lope/skin.h>

#include "base/error.h"
#include "support/made_up.h"

enum {
    JOINTS = 3
};

static const int32_t parents[JOINTS] = {LOPE_NONE, 0, 1}, slots[JOINTS] = {0, 1, 2};
static const lope_vec3 points[JOINTS] = {{0, 0, 1}, {0, 1, 0}, {1, 0, 0}};

typedef struct character {
    lope_skeleton *skeleton;
    lope_pose *pose;
    lope_mask *mask;
    lope_clip *exact, *packed;
    lope_skin *skin;
    lope_mesh *mesh;
} character;

static lope_status create_clips(const lope_allocator *allocator, character *c, lope_error *error)
{
    dice d = {1};
    made_up_keys keys[JOINTS];
    lope_track tracks[JOINTS];
    for (int32_t i = 0; i < JOINTS; i++)
        tracks[i] = made_up_track(&d, i, LOPE_PATH_TRANSLATION,
                                  (made_up_style){(lope_interpolation)i, false, 0.01f}, &keys[i]);
    lope_clip_def clip = clip_def_of(c->skeleton, tracks, JOINTS);
    clip.allocator = allocator;
    clip.events = &(lope_event){"step", 0.5f};
    clip.event_count = 1;
    clip.root_joint = 0;
    LP_TRY(lope_clip_create(&clip, &c->exact, error));
    lope_compress_def compress;
    lope_compress_def_init(&compress, sizeof compress);
    compress.allocator = allocator;
    return lope_clip_compress(c->exact, &compress, &c->packed, error);
}

static lope_status create_body(const lope_allocator *allocator, character *c, lope_error *error)
{
    lope_skin_def skin;
    lope_skin_def_init(&skin, sizeof skin);
    skin.allocator = allocator;
    skin.skeleton = c->skeleton;
    skin.joints = slots;
    skin.slot_count = JOINTS;
    LP_TRY(lope_skin_create(&skin, &c->skin, error));
    lope_mesh_def mesh;
    lope_mesh_def_init(&mesh, sizeof mesh);
    mesh.allocator = allocator;
    mesh.positions = points;
    mesh.vertex_count = JOINTS;
    mesh.targets = &(lope_morph_target){points, NULL};
    mesh.target_count = 1;
    return lope_mesh_create(&mesh, &c->mesh, error);
}

static lope_status create(const lope_allocator *allocator, character *c, lope_error *error)
{
    lope_skeleton_def def;
    lope_skeleton_def_init(&def, sizeof def);
    def.allocator = allocator;
    def.joint_count = JOINTS;
    def.parents = parents;
    def.names = (const char *const[]){"hip", "knee", "ankle"};
    LP_TRY(lope_skeleton_create(&def, &c->skeleton, error));
    LP_TRY(lope_pose_create(c->skeleton, allocator, &c->pose, error));
    LP_TRY(lope_mask_create(c->skeleton, allocator, &c->mask, error));
    LP_TRY(create_clips(allocator, c, error));
    return create_body(allocator, c, error);
}

static void destroy(const character *c)
{
    lope_mesh_destroy(c->mesh);
    lope_skin_destroy(c->skin);
    lope_clip_destroy(c->packed);
    lope_clip_destroy(c->exact);
    lope_mask_destroy(c->mask);
    lope_pose_destroy(c->pose);
    lope_skeleton_destroy(c->skeleton);
}

static void each_allocation_can_fail_without_a_leak(void **state)
{
    (void)state;
    for (int32_t fail_at = 1;; fail_at++) {
        tally count = {.fail_at = fail_at};
        const lope_allocator allocator = tally_allocator(&count);
        character c = {0};
        lope_error error = {LOPE_OK, ""};
        const lope_status status = create(&allocator, &c, &error);
        destroy(&c);
        assert_int_equal(count.live, 0);
        if (count.requests < fail_at) {
            assert_ok(status);
            assert_true(fail_at > 50);
            return;
        }
        assert_int_equal(status, LOPE_ERROR_MEMORY);
        assert_int_equal(error.status, LOPE_ERROR_MEMORY);
    }
}

static void run_frame(const character *c)
{
    assert_ok(lope_clip_sample(c->exact, 0.3f, c->pose));
    assert_ok(lope_clip_sample(c->packed, 0.3f, c->pose));
    assert_int_equal(lope_clip_events(c->packed, LOPE_WRAP_LOOP, 0, 1, NULL, 0), 1);
    assert_true(lope_clip_root_motion(c->packed, LOPE_WRAP_LOOP, 0, 9).translation.x != 0);
    assert_ok(lope_pose_blend(&(lope_layer){c->pose, c->mask, 1, LOPE_LAYER_ADD}, 1, c->pose));
    lope_two_bone_def limb;
    lope_two_bone_def_init(&limb, sizeof limb);
    limb.upper = 0;
    limb.middle = 1;
    limb.end = 2;
    assert_ok(lope_ik_two_bone(&limb, c->pose, NULL));
    lope_matrix model[JOINTS], palette[JOINTS];
    assert_ok(lope_pose_to_model(c->pose, model, JOINTS));
    assert_ok(lope_skin_palette(c->skin, model, JOINTS, palette, JOINTS));
    lope_vec3 positions[JOINTS];
    lope_deform_def job;
    lope_deform_def_init(&job, sizeof job);
    job.palette = palette;
    job.slot_count = job.vertex_count = JOINTS;
    job.positions = positions;
    assert_ok(lope_mesh_deform(c->mesh, &job));
}

static void a_frame_allocates_nothing(void **state)
{
    (void)state;
    tally count = {0};
    const lope_allocator allocator = tally_allocator(&count);
    character c = {0};
    assert_ok(create(&allocator, &c, NULL));
    const int32_t requests = count.requests;
    run_frame(&c);
    assert_int_equal(count.requests, requests);
    destroy(&c);
}

static void an_older_def_is_neither_written_nor_read_past_its_end(void **state)
{
    (void)state;
    lope_aim_def def;
    const size_t old_size = offsetof(lope_aim_def, max_angle);
    memset(&def, 0xff, sizeof def);
    lope_aim_def_init(&def, old_size);
    assert_int_equal(def.size, old_size);
    assert_true(isnan(def.max_angle) && isnan(def.weight));
    def.joint = 0;
    def.target = (lope_vec3){1, 0, 0};
    lope_skeleton *const skeleton = made_up_chain(NULL, 1);
    lope_pose *const pose = rest_pose(skeleton);
    assert_ok(lope_ik_aim(&def, pose));
    assert_near(lope_pose_get(pose, 0).rotation.y, sqrt(0.5), 1e-6);
    lope_pose_destroy(pose);
    lope_skeleton_destroy(skeleton);
}

static void a_def_that_was_never_initialised_is_refused(void **state)
{
    (void)state;
    lope_error error;
    lope_skeleton *skeleton;
    assert_refused(lope_skeleton_create(&(lope_skeleton_def){0}, &skeleton, &error));
    assert_non_null(strstr(error.message, "lope_skeleton_def_init"));
    assert_refused(lope_skeleton_create(&(lope_skeleton_def){.size = 9999}, &skeleton, NULL));
    assert_refused(lope_skeleton_create(NULL, &skeleton, NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_allocation_can_fail_without_a_leak),
        cmocka_unit_test(a_frame_allocates_nothing),
        cmocka_unit_test(an_older_def_is_neither_written_nor_read_past_its_end),
        cmocka_unit_test(a_def_that_was_never_initialised_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
