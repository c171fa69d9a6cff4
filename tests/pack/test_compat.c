/* What the first release packed, every release must read the same. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <lope/machine.h>

#include "anim/clip.h"
#include "base/vector.h"
#include "support/kept_pack.h"

enum {
    JOINTS = 16,
    HIPS = 0,
    CHEST = 1,
    HEAD = 2,
    LEFT_ARM = 6,
    LEFT_HAND = 8,
    RIGHT_HAND = 14,
    CAPE = 15
};

static lope_status load_kept(const lope_pack_def *def, lope_pack **pack, lope_error *error)
{
    const pack_bytes bytes = read_pack_bytes(KEPT_PACK_PATH);
    const lope_status status = lope_pack_load(bytes.data, bytes.size, def, pack, error);
    free(bytes.data);
    return status;
}

static int open_kept(void **state)
{
    return (int)load_kept(NULL, (lope_pack **)state, NULL);
}

static int close_kept(void **state)
{
    lope_pack_destroy(*state);
    return 0;
}

static const lope_clip *clip_named(const lope_pack *pack, const char *name)
{
    const lope_clip *const clip = lope_pack_clip(pack, lope_pack_find(pack, LOPE_PACK_CLIP, name));
    assert_non_null(clip);
    return clip;
}

static void its_skeleton_is_the_model_s(void **state)
{
    const lope_skeleton *const skeleton = lope_pack_skeleton(*state);
    assert_int_equal(lope_skeleton_joint_count(skeleton), JOINTS);
    assert_int_equal(lope_skeleton_morph_count(skeleton), 2);
    assert_int_equal(lope_skeleton_find(skeleton, "upper_arm.L"), LEFT_ARM);
    assert_int_equal(lope_skeleton_parent(skeleton, LEFT_ARM), CHEST);
    assert_int_equal(lope_skeleton_parent(skeleton, CAPE), LOPE_NONE);
}

static void check_wave(const lope_pack *pack)
{
    lope_pose *const pose = rest_pose(lope_pack_skeleton(pack));
    for (int32_t i = 0; i <= 100; i++) {
        const float t = (float)i / 100;
        assert_int_equal(lope_clip_sample(clip_named(pack, "Wave"), t, pose), LOPE_OK);
        const lope_quat arm = lope_pose_get(pose, LEFT_ARM).rotation;
        assert_float_equal(2 * atan2f(arm.z, arm.w), t, 1e-3f);
        assert_float_equal(lope_pose_get(pose, HEAD).translation.y, t < 0.5f ? 0.3f : 0.4f, 1e-6f);
        assert_float_equal(lope_pose_get(pose, RIGHT_HAND).translation.x,
                           -0.27f - 0.1f * t * t * (3 - 2 * t), 5e-4f);
        assert_float_equal(lope_pose_get(pose, LEFT_HAND).scale.y, 1.5f, 0);
        assert_float_equal(lope_pose_morphs(pose)[0], t, 1e-6f);
        assert_float_equal(lope_pose_morphs(pose)[1], 0.5f, 0);
    }
    lope_pose_destroy(pose);
}

static void its_clips_keep_their_shapes_events_and_channels(void **state)
{
    const lope_clip *const wave = clip_named(*state, "Wave");
    check_wave(*state);
    assert_float_equal(lope_clip_duration(wave), 1, 0);
    assert_true(lope_clip_measured_error(wave) > 0 && lope_clip_measured_error(wave) < 5e-4f);
    assert_int_equal(lope_clip_event_count(wave), 1);
    assert_string_equal(lope_clip_event(wave, 0)->name, "hello");
    assert_float_equal(lope_clip_event(wave, 0)->time, 0.25f, 0);
    assert_true(clip_keys(wave->keyed, CHEST, LOPE_PATH_ROTATION));
    assert_false(clip_keys(wave->keyed, CHEST, LOPE_PATH_TRANSLATION));
}

static void its_clips_give_root_motion(void **state)
{
    const lope_clip *const march = clip_named(*state, "March");
    lope_pose *const pose = rest_pose(lope_pack_skeleton(*state));
    assert_float_equal(lope_clip_root_motion(march, LOPE_WRAP_LOOP, 0, 2.5).translation.z, 3,
                       1e-5f);
    lope_clip_sample(march, 0.5f, pose);
    assert_float_equal(lope_pose_get(pose, HIPS).translation.z, 0, 1e-6f);
    lope_pose_destroy(pose);
}

static void its_cape_is_ready_to_draw(void **state)
{
    const lope_pack *const pack = *state;
    const lope_surface *const cape =
        lope_pack_surface_at(pack, lope_pack_find(pack, LOPE_PACK_SURFACE, "cape"));
    assert_int_equal(lope_pack_count(pack, LOPE_PACK_SURFACE), JOINTS);
    assert_int_equal(cape->node, CAPE);
    assert_int_equal(cape->triangle_count, 2);
    assert_memory_equal(cape->triangles, ((uint32_t[]){0, 1, 2, 1, 3, 2}), 6 * sizeof(uint32_t));
    assert_string_equal(cape->target_names[1], "Sag");
    assert_true(cape->uvs[7] == 1 && cape->colours[15] == 1 && !cape->hidden);
    assert_true(cape->vertices->influence_count == 4 && cape->vertices->weights[8] == 0.75f);

    lope_pose *const pose = rest_pose(lope_pack_skeleton(pack));
    lope_matrix model[JOINTS], palette[JOINTS];
    lope_vec3 positions[4];
    lope_clip_sample(clip_named(pack, "Wave"), 1, pose);
    lope_pose_to_model(pose, model, JOINTS);
    assert_int_equal(lope_skin_palette(cape->skin, model, JOINTS, palette, JOINTS), LOPE_OK);
    const lope_deform_def job = {sizeof job, palette, lope_pose_morphs(pose) + cape->first_morph,
                                 positions,  NULL,    JOINTS,
                                 2,          4,       LOPE_NORMALS_EXACT};
    assert_int_equal(lope_mesh_deform(cape->mesh, &job), LOPE_OK);
    assert_true(v3_distance(positions[0], v3(-0.2f, 1.4375f, -0.12f)) < 1e-5f);
    assert_true(v3_distance(positions[3], v3(0.2f, 0.9375f, -0.37f)) < 1e-5f);
    lope_pose_destroy(pose);

    const lope_material *const cloth = lope_pack_material_at(pack, cape->material);
    assert_string_equal(lope_pack_name(pack, LOPE_PACK_MATERIAL, 0), "\xc3\x89toffe");
    assert_true(cloth->colour[2] == 0.25f && cloth->metallic == 0 && cloth->roughness == 1);
    assert_true(cloth->wrap_u == LOPE_TEXTURE_CLAMP && cloth->wrap_v == LOPE_TEXTURE_REPEAT);
    assert_true(cloth->double_sided && cloth->image_size > 8);
    assert_string_equal(cloth->image_type, "image/png");
    assert_memory_equal(cloth->image, "\x89PNG", 4);
}

static void it_has_what_gaits_need(void **state)
{
    const lope_pack *const pack = *state;
    const lope_rig *const rig = lope_pack_rig(pack, 0);
    assert_int_equal(lope_rig_joint(rig, (lope_role){LOPE_PART_HAND, LOPE_SIDE_RIGHT, 0}),
                     RIGHT_HAND);
    assert_float_equal(lope_rig_hip_height(rig), 1, 1e-5f);
    assert_string_equal(lope_pack_name(pack, LOPE_PACK_TUNING, 0), "bouncy");
    assert_true(lope_tuning_get(lope_pack_tuning(pack, 0), lope_tuning_find("planted.bounce")) ==
                1.25f);
    assert_true(lope_moves_find_action(lope_pack_moves(pack, 0), "nod") > LOPE_ACTION_JUMP);
    lope_horse_profile seven;
    lope_horse_profile_init(&seven, sizeof seven);
    lope_horse_profile_make(&seven, 7, seven.leather, seven.cloth);
    assert_memory_equal(lope_pack_horse_profile(pack, 0), &seven,
                        offsetof(lope_horse_profile, cloth) + sizeof seven.cloth);
}

static void its_machine_runs(void **state)
{
    const lope_graph *const graph =
        lope_pack_graph(*state, lope_pack_find(*state, LOPE_PACK_GRAPH, "Doll"));
    const lope_graph_layer_def *const arm = lope_graph_layer(graph, 1);
    assert_true(arm->additive && arm->weight.scale == 0.75f);
    assert_true(arm->mask[LEFT_HAND] == 1 && arm->mask[RIGHT_HAND] == 0);
    lope_machine_def def;
    lope_machine_def_init(&def, sizeof def);
    def.graph = graph;
    def.rig = lope_pack_rig(*state, 0);
    lope_machine *machine;
    assert_int_equal(lope_machine_create(&def, &machine, NULL), LOPE_OK);
    lope_machine_update(machine, 0.15f); /* Halfway between cycles of 2 s and 1 s. */
    assert_float_equal(lope_machine_root_motion(machine).translation.z, 0.12f, 1e-5f);
    lope_machine_set(machine, lope_graph_find_parameter(graph, "stroll"), 1);
    lope_machine_set(machine, lope_graph_find_parameter(graph, "wave"), 1);
    lope_machine_update(machine, 0.1f);
    assert_string_equal(lope_graph_state_path(graph, lope_machine_status(machine, 0)->state),
                        "Away/Stroll");
    assert_string_equal(lope_graph_state_path(graph, lope_machine_status(machine, 1)->state),
                        "Wave");
    lope_machine_destroy(machine);
}

static void wrong_numbers_give_nothing(void **state)
{
    assert_null(lope_pack_clip(*state, LOPE_NONE));
    assert_null(lope_pack_rig(*state, 1));
    assert_null(lope_pack_name(*state, LOPE_PACK_CLIP, 2));
    assert_int_equal(lope_pack_count(*state, (lope_pack_kind)99), 0);
    assert_int_equal(lope_pack_find(*state, LOPE_PACK_CLIP, "wave"), LOPE_NONE);
    assert_int_equal(lope_pack_load(NULL, 1, NULL, &(lope_pack *){NULL}, NULL),
                     LOPE_ERROR_ARGUMENT);
    assert_int_equal(load_kept(&(lope_pack_def){0}, &(lope_pack *){NULL}, NULL),
                     LOPE_ERROR_ARGUMENT);
}

static void it_plays_the_same_on_the_portable_kernels(void **state)
{
    (void)state;
    lope_pack_def def;
    lope_pack_def_init(&def, sizeof def);
    def.isa = LOPE_ISA_PORTABLE;
    lope_pack *pack;
    assert_int_equal(load_kept(&def, &pack, NULL), LOPE_OK);
    check_wave(pack);
    lope_pack_destroy(pack);
}

static void packs_share_a_skeleton_only_if_it_is_the_same(void **state)
{
    lope_pack_def def;
    lope_pack_def_init(&def, sizeof def);
    def.skeleton = lope_pack_skeleton(*state);
    lope_pack *more;
    assert_int_equal(load_kept(&def, &more, NULL), LOPE_OK);
    assert_ptr_equal(lope_pack_skeleton(more), def.skeleton);
    check_wave(more);
    lope_pack_destroy(more);

    lope_skeleton *const other = made_up_skeleton(&(dice){1}, JOINTS, LOPE_ISA_BEST);
    lope_error error;
    def.skeleton = other;
    def.name = "more.lope";
    assert_int_equal(load_kept(&def, &more, &error), LOPE_ERROR_DATA);
    assert_non_null(strstr(error.message, "more.lope: skeleton"));
    assert_non_null(strstr(error.message, "joint 0 differs"));
    lope_skeleton_destroy(other);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(its_skeleton_is_the_model_s),
        cmocka_unit_test(its_clips_keep_their_shapes_events_and_channels),
        cmocka_unit_test(its_clips_give_root_motion),
        cmocka_unit_test(its_cape_is_ready_to_draw),
        cmocka_unit_test(it_has_what_gaits_need),
        cmocka_unit_test(its_machine_runs),
        cmocka_unit_test(wrong_numbers_give_nothing),
        cmocka_unit_test(it_plays_the_same_on_the_portable_kernels),
        cmocka_unit_test(packs_share_a_skeleton_only_if_it_is_the_same),
    };
    return cmocka_run_group_tests(tests, open_kept, close_kept);
}
