/* Packs made from assets, and assets made from packs. */
#include <stdlib.h>
#include <string.h>

#include <lope/rider.h>

#include "io/pack/pack.h"
#include "support/kept_pack.h"

#ifndef TAMPERINGS
#define TAMPERINGS 300
#endif

enum {
    MOST_JOINTS = 128
};

typedef struct both_ways {
    lope_asset *asset;
    lope_rig *rig;
    lope_pack *pack;
} both_ways;

/* Without meshes, so that the flesh can only come from the pack's rig. */
static both_ways pack_builtin(const char *name, const lp_pack_extra *extras, int32_t extra_count)
{
    both_ways made;
    assert_int_equal(lope_asset_load_file(name, NULL, &made.asset, NULL), LOPE_OK);
    assert_int_equal(lope_asset_create_rig(made.asset, NULL, &made.rig, NULL), LOPE_OK);
    lp_pack_options options = lp_pack_usual_options();
    options.omit[PART_MESHES] = true;
    options.extras = extras;
    options.extra_count = extra_count;
    assert_int_equal(lp_pack_save(made.asset, "builtin.lope", &options, NULL, NULL), LOPE_OK);
    const pack_bytes bytes = read_pack_bytes("builtin.lope");
    assert_int_equal(lope_pack_load(bytes.data, bytes.size, NULL, &made.pack, NULL), LOPE_OK);
    free(bytes.data);
    return made;
}

static void release(both_ways made)
{
    lope_pack_destroy(made.pack);
    lope_rig_destroy(made.rig);
    lope_asset_destroy(made.asset);
}

/* Writes the horse's matrices, then the rider's, as they are in the middle of a jump. */
static void ride(const lope_horse_def *def, const lope_rig *person,
                 const lope_skeleton *const skeletons[2], lope_matrix model[2][MOST_JOINTS])
{
    lope_horse *horse;
    lope_rider *rider;
    assert_int_equal(lope_horse_create(def, &horse, NULL), LOPE_OK);
    lope_rider_def riding;
    lope_rider_def_init(&riding, sizeof riding);
    riding.rig = person;
    riding.horse = horse;
    assert_int_equal(lope_rider_create(&riding, &rider, NULL), LOPE_OK);
    lope_horse_set_gait(horse, LOPE_GAIT_CANTER);
    for (int32_t frame = 0; frame < 110; frame++) {
        if (frame == 90)
            assert_int_equal(lope_horse_jump(horse, 1, 3), LOPE_OK);
        lope_horse_update(horse, 1.0f / 30);
        lope_rider_update(rider, NULL, 1.0f / 30);
    }
    lope_pose *const poses[] = {rest_pose(skeletons[0]), rest_pose(skeletons[1])};
    assert_int_equal(lope_horse_pose(horse, poses[0]), LOPE_OK);
    assert_int_equal(lope_rider_pose(rider, poses[1], poses[0]), LOPE_OK);
    for (int32_t i = 0; i < 2; i++) {
        assert_int_equal(lope_pose_to_model(poses[i], model[i], MOST_JOINTS), LOPE_OK);
        lope_pose_destroy(poses[i]);
    }
    lope_rider_destroy(rider);
    lope_horse_destroy(horse);
}

static void a_horse_and_rider_from_packs_move_as_from_their_models(void **state)
{
    (void)state;
    lope_horse_profile profile;
    lope_horse_profile_init(&profile, sizeof profile);
    lope_horse_profile_make(&profile, 5, profile.leather, profile.cloth);
    lope_moves *moves;
    assert_int_equal(lope_moves_create(NULL, &moves, NULL), LOPE_OK);
    const lp_pack_extra extras[] = {{LOPE_PACK_MOVES, "own", moves},
                                    {LOPE_PACK_HORSE_PROFILE, NULL, &profile}};
    const both_ways horse = pack_builtin("builtin:horse", extras, 2),
                    human = pack_builtin("builtin:human", NULL, 0);
    static lope_matrix want[2][MOST_JOINTS], got[2][MOST_JOINTS];
    lope_horse_def def;
    lope_horse_def_init(&def, sizeof def);
    def.rig = horse.rig;
    def.profile = &profile;
    ride(&def, human.rig, (const lope_skeleton *[]){horse.asset->skeleton, human.asset->skeleton},
         want);
    def.rig = lope_pack_rig(horse.pack, 0);
    def.moves = lope_pack_moves(horse.pack, 0);
    def.profile = lope_pack_horse_profile(horse.pack, 0);
    ride(&def, lope_pack_rig(human.pack, 0),
         (const lope_skeleton *[]){horse.pack->skeleton, human.pack->skeleton}, got);
    for (int32_t i = 0; i < 2 * MOST_JOINTS * 12; i++)
        assert_float_equal(((float *)want)[i], ((float *)got)[i], 1e-5f);
    release(horse);
    release(human);
    lope_moves_destroy(moves);
}

static void a_tampered_pack_is_refused_or_converts(void **state)
{
    (void)state;
    const pack_bytes whole = read_pack_bytes(KEPT_PACK_PATH);
    dice d = {21};
    int32_t loaded = 0;
    for (int32_t i = 0; i < TAMPERINGS; i++) {
        const pack_bytes bytes = tampered_pack(whole, &d);
        lope_asset *asset;
        lope_error error;
        if (lope_asset_load_memory(bytes.data, bytes.size, NULL, &asset, &error) == LOPE_OK) {
            assert_int_equal(lope_asset_save(asset, "tampered.glb", NULL), LOPE_OK);
            loaded++;
        } else if (error.status == LOPE_ERROR_MEMORY || strncmp(error.message, "model: ", 7) != 0) {
            fail_msg("tampering %d: %s", i, error.message);
        }
        lope_asset_destroy(asset);
        free(bytes.data);
    }
    assert_true(loaded > TAMPERINGS / 5);
    free(whole.data);
}

static lope_status repack(const lope_allocator *allocator)
{
    lope_load_def def;
    lope_load_def_init(&def, sizeof def);
    def.allocator = allocator;
    lope_asset *asset;
    LP_TRY(lope_asset_load_file(KEPT_PACK_PATH, &def, &asset, NULL));
    const lp_pack_options options = lp_pack_usual_options();
    const lope_status status = lp_pack_save(asset, "again.lope", &options, NULL, NULL);
    lope_asset_destroy(asset);
    return status;
}

static void allocations_may_fail_on_the_way_out_and_in(void **state)
{
    (void)state;
    tally all = {0};
    const lope_allocator plenty = tally_allocator(&all);
    assert_int_equal(repack(&plenty), LOPE_OK);
    for (int32_t fail_at = 1; fail_at <= all.requests; fail_at += 17) {
        tally count = {.fail_at = fail_at};
        const lope_allocator allocator = tally_allocator(&count);
        assert_int_equal(repack(&allocator), LOPE_ERROR_MEMORY);
        assert_int_equal(count.live, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_horse_and_rider_from_packs_move_as_from_their_models),
        cmocka_unit_test(a_tampered_pack_is_refused_or_converts),
        cmocka_unit_test(allocations_may_fail_on_the_way_out_and_in),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
