/* A game's own build step, by the public API alone: retarget, add clips, pack, and draw. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <lope/lope_io.h>

#include "support/kept_pack.h"

static lope_asset *load(const char *path)
{
    lope_asset *asset;
    assert_ok(lope_asset_load_file(path, NULL, &asset, NULL));
    return asset;
}

static lope_pack *save_and_load(const lope_asset *asset, const lope_asset_pack_def *def)
{
    assert_ok(lope_asset_save_pack(asset, def, "made.lope", NULL));
    const pack_bytes bytes = read_pack_bytes("made.lope");
    lope_pack *pack;
    assert_ok(lope_pack_load(bytes.data, bytes.size, NULL, &pack, NULL));
    free(bytes.data);
    return pack;
}

static lope_clip *clip_of(const lope_asset *asset, const lope_track *tracks, int32_t count)
{
    static const lope_event event = {"half", 0.5f};
    lope_clip_def def = clip_def_of(lope_asset_skeleton(asset), tracks, count);
    def.events = &event;
    def.event_count = 1;
    lope_clip *clip;
    assert_ok(lope_clip_create(&def, &clip, NULL));
    return clip;
}

static void assert_same_floats(const void *a, const void *b, int32_t count)
{
    assert_true(!a == !b);
    if (a)
        assert_memory_equal(a, b, (size_t)count * sizeof(float));
}

static void assert_same_surface(const lope_surface *a, const lope_surface *b)
{
    const int32_t count = a->vertices->vertex_count, influences = a->vertices->influence_count;
    assert_int_equal(count, lope_mesh_vertex_count(a->mesh));
    assert_int_equal(count, b->vertices->vertex_count);
    assert_int_equal(influences, b->vertices->influence_count);
    assert_same_floats(a->vertices->positions, b->vertices->positions, 3 * count);
    assert_same_floats(a->vertices->normals, b->vertices->normals, 3 * count);
    assert_same_floats(a->vertices->weights, b->vertices->weights, influences * count);
    assert_same_floats(a->uvs, b->uvs, 2 * count);
    assert_same_floats(a->colours, b->colours, 4 * count);
    assert_true(a->triangle_count > 0 && a->triangle_count == b->triangle_count);
    assert_memory_equal(a->triangles, b->triangles, 12 * (size_t)a->triangle_count);
    assert_true(a->node == b->node && a->primitive == b->primitive && a->hidden == b->hidden);
    assert_true(a->material == b->material && a->morph_count == b->morph_count);
    for (int32_t i = 0; i < a->morph_count; i++)
        assert_string_equal(a->target_names[i], b->target_names[i]);
}

static void assert_same_material(const lope_material *a, const lope_material *b)
{
    assert_string_equal(a->name, b->name);
    assert_same_floats(a->colour, b->colour, 4);
    assert_true(a->metallic == b->metallic && a->roughness == b->roughness);
    assert_true(a->wrap_u == b->wrap_u && a->double_sided == b->double_sided);
    assert_int_equal(a->image_size, b->image_size);
    if (a->image) {
        assert_memory_equal(a->image, b->image, a->image_size);
        assert_string_equal(a->image_type, b->image_type);
    }
}

static void an_asset_and_its_pack_draw_alike(void **state)
{
    (void)state;
    lope_asset *const asset = load(KEPT_PACK_PATH);
    lope_pack *const pack = save_and_load(asset, NULL);
    assert_int_equal(lope_asset_surface_count(asset), lope_pack_count(pack, LOPE_PACK_SURFACE));
    int32_t morphs = 0, images = 0;
    for (int32_t i = 0; i < lope_asset_surface_count(asset); i++) {
        assert_same_surface(lope_asset_surface(asset, i), lope_pack_surface_at(pack, i));
        morphs += lope_asset_surface(asset, i)->morph_count;
    }
    for (int32_t i = 0; i < lope_asset_material_count(asset); i++) {
        assert_same_material(lope_asset_material(asset, i), lope_pack_material_at(pack, i));
        images += lope_asset_material(asset, i)->image != NULL;
    }
    assert_true(morphs > 0 && images > 0);
    lope_pack_destroy(pack);
    lope_asset_destroy(asset);
}

static lope_clip *retarget(const lope_rig *from, const lope_clip *clip, const lope_rig *to)
{
    lope_retargeter_def def;
    lope_retargeter_def_init(&def, sizeof def);
    def.source = from;
    def.target = to;
    lope_retargeter *retargeter;
    lope_clip *made;
    assert_ok(lope_retargeter_create(&def, &retargeter, NULL));
    assert_ok(lope_retargeter_create_clip(retargeter, clip, 0, &made, NULL));
    lope_retargeter_destroy(retargeter);
    return made;
}

static void assert_same_motion(const lope_clip *a, const lope_skeleton *a_skeleton,
                               const lope_clip *b, const lope_skeleton *b_skeleton)
{
    lope_pose *a_pose, *b_pose;
    assert_ok(lope_pose_create(a_skeleton, NULL, &a_pose, NULL));
    assert_ok(lope_pose_create(b_skeleton, NULL, &b_pose, NULL));
    assert_ok(lope_clip_sample(a, 0.4f, a_pose));
    assert_ok(lope_clip_sample(b, 0.4f, b_pose));
    for (int32_t joint = 0; joint < lope_skeleton_joint_count(a_skeleton); joint++) {
        const lope_quat p = lope_pose_get(a_pose, joint).rotation,
                        q = lope_pose_get(b_pose, joint).rotation;
        assert_near(fabsf(p.x * q.x + p.y * q.y + p.z * q.z + p.w * q.w), 1, 1e-4);
    }
    assert_near(lope_clip_duration(a), lope_clip_duration(b), 1e-6);
    assert_int_equal(lope_clip_event_count(a), lope_clip_event_count(b));
    lope_pose_destroy(a_pose);
    lope_pose_destroy(b_pose);
}

static void retargeted_clips_reach_a_model_and_a_pack(void **state)
{
    (void)state;
    lope_asset *const doll = load(KEPT_PACK_PATH), *const human = load("builtin:human");
    lope_rig *doll_rig, *rig;
    assert_ok(lope_asset_create_rig(doll, NULL, &doll_rig, NULL));
    assert_ok(lope_asset_create_rig(human, NULL, &rig, NULL));
    lope_clip *const clip = retarget(doll_rig, lope_asset_clip(doll, 0), rig);
    for (int32_t i = 0; i < 5; i++)
        assert_ok(lope_asset_add_clip(human, "Walk", clip, NULL));
    const lope_skeleton *const skeleton = lope_rig_skeleton(rig);
    assert_ptr_equal(skeleton, lope_asset_skeleton(human));
    assert_int_equal(lope_asset_find_clip(human, "Walk_5"), 4);
    assert_same_motion(clip, skeleton, lope_asset_clip(human, 4), skeleton);

    assert_ok(lope_asset_save(human, "made.glb", NULL));
    lope_asset *const saved = load("made.glb");
    assert_same_motion(clip, skeleton, lope_asset_clip(saved, 4), lope_asset_skeleton(saved));
    lope_asset_pack_def def;
    lope_asset_pack_def_init(&def, sizeof def);
    def.clips = (const bool[]){false, true, false, false, false};
    def.omit_meshes = true;
    lope_pack *const pack = save_and_load(human, &def);
    assert_int_equal(lope_pack_count(pack, LOPE_PACK_CLIP), 1);
    assert_int_equal(lope_pack_count(pack, LOPE_PACK_SURFACE), 0);
    assert_string_equal(lope_pack_name(pack, LOPE_PACK_CLIP, 0), "Walk_2");
    assert_same_motion(clip, skeleton, lope_pack_clip(pack, 0), lope_pack_skeleton(pack));

    lope_pack_destroy(pack);
    lope_clip_destroy(clip);
    lope_rig_destroy(rig);
    lope_rig_destroy(doll_rig);
    lope_asset_destroy(saved);
    lope_asset_destroy(human);
    lope_asset_destroy(doll);
}

static void a_files_clip_gives_root_motion_when_asked(void **state)
{
    (void)state;
    static const float times[] = {0, 1}, places[] = {0, 0, 0, 0, 0, 2};
    lope_asset *const asset = load("builtin:human");
    lope_clip *const made =
        clip_of(asset, &(lope_track){times, places, 2, 0, LOPE_PATH_TRANSLATION, LOPE_LINEAR}, 1);
    lope_clip *rooted, *compressed;
    assert_ok(lope_clip_create_with_root(made, 0, LOPE_ROOT_TRAVEL, NULL, &rooted, NULL));
    assert_near(lope_clip_root_motion(rooted, LOPE_WRAP_LOOP, 0, 1.5).translation.z, 3, 1e-5);
    assert_string_equal(lope_clip_event(rooted, 0)->name, "half");
    assert_ok(lope_asset_add_clip(asset, NULL, rooted, NULL));
    assert_near(lope_clip_root_motion(lope_asset_clip(asset, 0), 0, 0, 1).translation.z, 0, 0);

    lope_asset_pack_def def;
    lope_asset_pack_def_init(&def, sizeof def);
    def.root_joint = 0;
    lope_pack *const pack = save_and_load(asset, &def);
    assert_near(lope_clip_root_motion(lope_pack_clip(pack, 0), 0, 0, 1).translation.z, 2, 1e-5);
    lope_pack_destroy(pack);
    lope_clip_destroy(rooted);

    lope_asset *const doll = load(KEPT_PACK_PATH);
    assert_ok(lope_clip_compress(lope_asset_clip(doll, 0), NULL, &compressed, NULL));
    assert_refused(lope_clip_create_with_root(compressed, 0, 0, NULL, &rooted, NULL));
    assert_refused(lope_asset_add_clip(doll, "Fast", compressed, NULL));
    lope_clip_destroy(compressed);
    lope_clip_destroy(made);
    lope_asset_destroy(doll);
    lope_asset_destroy(asset);
}

static void morphs_that_gltf_cannot_hold_are_refused(void **state)
{
    (void)state;
    static const float two[] = {0, 1}, three[] = {0, 0.5f, 1};
    lope_asset *const asset = load(KEPT_PACK_PATH);
    const int32_t count = lope_asset_clip_count(asset);
    lope_track tracks[] = {{two, two, 2, 0, LOPE_PATH_MORPH, LOPE_LINEAR},
                           {three, three, 3, 1, LOPE_PATH_MORPH, LOPE_LINEAR}};
    lope_clip *clip = clip_of(asset, tracks, 2);
    assert_int_equal(lope_asset_add_clip(asset, "Face", clip, NULL), LOPE_ERROR_UNSUPPORTED);
    assert_int_equal(lope_asset_clip_count(asset), count);
    lope_clip_destroy(clip);
    clip = clip_of(asset, tracks + 1, 1);
    assert_ok(lope_asset_add_clip(asset, "Face", clip, NULL));
    lope_pose *pose;
    assert_ok(lope_pose_create(lope_asset_skeleton(asset), NULL, &pose, NULL));
    assert_ok(lope_clip_sample(lope_asset_clip(asset, count), 0.25f, pose));
    assert_near(lope_pose_get_morphs(pose)[1], 0.25, 1e-6);
    lope_pose_destroy(pose);
    lope_clip_destroy(clip);
    lope_asset_destroy(asset);
}

static void a_pack_takes_a_unit_a_tuning_moves_and_a_profile(void **state)
{
    (void)state;
    lope_asset *const asset = load("builtin:human");
    lope_tuning *tuning;
    lope_moves *moves;
    lope_horse_profile profile;
    lope_asset_rig_def rig;
    assert_ok(lope_tuning_create(NULL, &tuning, NULL));
    assert_ok(lope_tuning_set(tuning, lope_tuning_find("planted.bounce"), 1.25f));
    assert_ok(lope_moves_create(NULL, &moves, NULL));
    lope_horse_profile_init(&profile, sizeof profile);
    profile.blaze = 0.125f;
    lope_asset_rig_def_init(&rig, sizeof rig);
    rig.unit = 0.5f;
    lope_asset_pack_def def;
    lope_asset_pack_def_init(&def, sizeof def);
    def.rig = &rig;
    def.tuning = tuning;
    def.moves = moves;
    def.profile = &profile;
    lope_pack *const pack = save_and_load(asset, &def);
    assert_near(lope_rig_unit(lope_pack_rig(pack, 0)), 0.5, 0);
    assert_near(lope_tuning_get(lope_pack_tuning(pack, 0), lope_tuning_find("planted.bounce")),
                1.25, 0);
    assert_int_equal(lope_moves_gait_count(lope_pack_moves(pack, 0)), lope_moves_gait_count(moves));
    assert_near(lope_pack_horse_profile(pack, 0)->blaze, 0.125, 0);
    lope_pack_destroy(pack);
    lope_moves_destroy(moves);
    lope_tuning_destroy(tuning);
    lope_asset_destroy(asset);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_asset_and_its_pack_draw_alike),
        cmocka_unit_test(retargeted_clips_reach_a_model_and_a_pack),
        cmocka_unit_test(a_files_clip_gives_root_motion_when_asked),
        cmocka_unit_test(morphs_that_gltf_cannot_hold_are_refused),
        cmocka_unit_test(a_pack_takes_a_unit_a_tuning_moves_and_a_profile),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
