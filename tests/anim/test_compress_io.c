#include <lope/asset.h>

#include "support/made_up.h"

static void check_file(const char *path)
{
    require_shared();
    lope_asset *asset;
    assert_ok(lope_asset_load_file(path, NULL, &asset, NULL));
    assert_true(lope_asset_clip_count(asset) > 0);
    dice d = {1};
    for (int32_t index = 0; index < lope_asset_clip_count(asset) && index < 9; index++) {
        const lope_clip *const exact = lope_asset_clip(asset, index);
        lope_clip *packed;
        assert_ok(lope_clip_compress(exact, NULL, &packed, NULL));
        for (int32_t i = 0; i < 100; i++) {
            const float seconds = roll(&d, 0, lope_clip_duration(exact));
            assert_small(exact_clip_error(lope_asset_skeleton(asset), exact, packed, seconds, 0.1),
                         5e-4);
        }
        lope_clip_destroy(packed);
    }
    lope_asset_destroy(asset);
}

static void exported_clips_of_every_interpolation_stay_within_it_too(void **state)
{
    (void)state;
    check_file(LOPE_SHARED_DIR "/gltf/spec/interpolation_test.gltf");
    check_file(LOPE_SHARED_DIR "/gltf/quadrupeds/fox.glb");
    check_file(LOPE_SHARED_DIR "/gltf/bipeds/kaykit_knight.glb");
    check_file(LOPE_SHARED_DIR "/gltf/bipeds/quaternius_robot.glb");
}

static void motion_capture_stays_within_half_a_millimetre(void **state)
{
    (void)state;
    check_file(LOPE_SHARED_DIR "/gltf/mocap/mocap67_full.glb");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(motion_capture_stays_within_half_a_millimetre),
        cmocka_unit_test(exported_clips_of_every_interpolation_stay_within_it_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
