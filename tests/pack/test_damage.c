/* A damaged pack is refused, or else all that it holds is safe to use. */
#include <stdlib.h>
#include <string.h>

#include <lope/machine.h>

#include "base/arena.h"
#include "pack/envelope.h"
#include "support/kept_pack.h"

#ifndef TAMPERINGS
#define TAMPERINGS (2000 / TRIAL_STRIDE)
#endif

static void deform(const lope_surface *surface, lope_pose *pose, const lope_matrix *model,
                   int32_t joint_count, lp_arena *arena)
{
    lope_deform_def job;
    lope_deform_def_init(&job, sizeof job);
    job.slot_count = lope_skin_slot_count(surface->skin);
    job.vertex_count = lope_mesh_vertex_count(surface->mesh);
    job.morph_count = surface->vertices->target_count;
    job.morphs = lope_pose_morphs(pose) + surface->first_morph;
    job.positions = LP_NEW(arena, lope_vec3, job.vertex_count);
    lope_matrix *const palette = LP_NEW(arena, lope_matrix, job.slot_count);
    job.palette = palette;
    assert_int_equal(lope_skin_palette(surface->skin, model, joint_count, palette, job.slot_count),
                     LOPE_OK);
    assert_int_equal(lope_mesh_deform(surface->mesh, &job), LOPE_OK);
    for (int32_t i = 0; i < 3 * surface->triangle_count; i++)
        assert_true(surface->triangles[i] < (uint32_t)job.vertex_count);
}

static void run_machine(const lope_pack *pack, const lope_graph *graph, lope_pose *pose)
{
    lope_machine_def def;
    lope_machine_def_init(&def, sizeof def);
    def.graph = graph;
    def.rig = lope_pack_rig(pack, 0);
    def.tuning = lope_pack_tuning(pack, 0);
    lope_machine *machine;
    if (lope_machine_create(&def, &machine, NULL) != LOPE_OK)
        return;
    for (int32_t step = 0; step < 4; step++) {
        lope_machine_update(machine, 0.1f);
        lope_machine_pose(machine, pose);
        lope_machine_set(machine, step, 1);
    }
    lope_machine_destroy(machine);
}

static void use(const lope_pack *pack)
{
    lp_arena arena = lp_arena_make(NULL);
    const int32_t joint_count = lope_skeleton_joint_count(lope_pack_skeleton(pack));
    lope_pose *const pose = rest_pose(lope_pack_skeleton(pack));
    lope_matrix *const model = LP_NEW(&arena, lope_matrix, joint_count);
    const lope_clip *clip;
    for (int32_t i = 0; (clip = lope_pack_clip(pack, i)); i++) {
        for (int32_t quarter = 0; quarter <= 4; quarter++)
            assert_int_equal(
                lope_clip_sample(clip, lope_clip_duration(clip) / 4 * (float)quarter, pose),
                LOPE_OK);
        lope_clip_root_motion(clip, LOPE_WRAP_LOOP, 0, 2.5);
        lope_clip_events(clip, LOPE_WRAP_LOOP, 0, 2.5, (int32_t[4]){0}, 4);
    }
    assert_int_equal(lope_pose_to_model(pose, model, joint_count), LOPE_OK);
    for (int32_t i = 0; i < lope_pack_count(pack, LOPE_PACK_SURFACE); i++)
        deform(lope_pack_surface_at(pack, i), pose, model, joint_count, &arena);
    for (int32_t i = 0; i < lope_pack_count(pack, LOPE_PACK_GRAPH); i++)
        run_machine(pack, lope_pack_graph(pack, i), pose);
    lope_pose_destroy(pose);
    lp_arena_release(arena);
}

/* Says whether it loaded. */
static bool try_out(pack_bytes bytes)
{
    lope_pack_def def;
    lope_pack_def_init(&def, sizeof def);
    def.memory_limit = 16 << 20;
    lope_pack *pack;
    lope_error error;
    const lope_status status = lope_pack_load(bytes.data, bytes.size, &def, &pack, &error);
    if (status == LOPE_OK) {
        use(pack);
    } else {
        assert_null(pack);
        assert_int_equal(error.status, status);
        assert_true(status == LOPE_ERROR_DATA || status == LOPE_ERROR_UNSUPPORTED);
        assert_true(strstr(error.message, "pack: header: ") || strstr(error.message, ", at byte "));
    }
    lope_pack_destroy(pack);
    return status == LOPE_OK;
}

static void every_truncation_is_refused(void **state)
{
    const pack_bytes whole = *(pack_bytes *)*state;
    int32_t sound = 0;
    for (size_t size = 0; size < whole.size; size++) {
        const pack_bytes cut = copy_pack_bytes(whole, size);
        assert_false(try_out(cut));
        if (size >= ENVELOPE_SIZE) {
            lp_envelope_seal(cut.data, size);
            sound += try_out(cut);
        }
        free(cut.data);
    }
    /* With its header made to fit, only a cut between two chunks leaves a smaller pack. */
    assert_in_range(sound, 30, 45);
}

static void the_checksum_catches_a_changed_bit(void **state)
{
    const pack_bytes bytes = *(pack_bytes *)*state;
    for (size_t at = 0; at < bytes.size; at += at < ENVELOPE_SIZE ? 1 : 37) {
        bytes.data[at] ^= (uint8_t)(1 << at % 8);
        assert_false(try_out(bytes));
        bytes.data[at] ^= (uint8_t)(1 << at % 8);
    }
}

static void what_loads_after_tampering_is_safe(void **state)
{
    dice d = {8};
    int32_t loaded = 0;
    for (int32_t i = 0; i < TAMPERINGS; i++) {
        const pack_bytes bytes = tampered_pack(*(pack_bytes *)*state, &d);
        loaded += try_out(bytes);
        free(bytes.data);
    }
    assert_in_range(loaded, TAMPERINGS / 5, TAMPERINGS * 4 / 5);
}

static void each_allocation_may_fail(void **state)
{
    const pack_bytes bytes = *(pack_bytes *)*state;
    lope_status status = LOPE_ERROR_MEMORY;
    for (int32_t fail_at = 1; status != LOPE_OK; fail_at += TRIAL_STRIDE) {
        tally count = {.fail_at = fail_at};
        const lope_allocator allocator = tally_allocator(&count);
        lope_pack_def def;
        lope_pack_def_init(&def, sizeof def);
        def.allocator = &allocator;
        lope_pack *pack;
        status = lope_pack_load(bytes.data, bytes.size, &def, &pack,
                                fail_at % 2 ? NULL : &(lope_error){0});
        assert_int_equal(status, count.requests < fail_at ? LOPE_OK : LOPE_ERROR_MEMORY);
        lope_pack_destroy(pack);
        assert_int_equal(count.live, 0);
    }
}

static void the_memory_limit_holds(void **state)
{
    const pack_bytes bytes = *(pack_bytes *)*state;
    lope_pack_def def;
    lope_pack_def_init(&def, sizeof def);
    lope_pack *pack;
    assert_int_equal(lope_pack_load(bytes.data, bytes.size, &def, &pack, NULL), LOPE_OK);
    const size_t held = lope_pack_memory(pack);
    lope_pack_destroy(pack);
    for (size_t eighths = 0; eighths < 8; eighths++) {
        def.memory_limit = held / 8 * eighths;
        assert_int_equal(lope_pack_load(bytes.data, bytes.size, &def, &pack, NULL),
                         LOPE_ERROR_MEMORY);
    }
    def.memory_limit = held + held / 4;
    assert_int_equal(lope_pack_load(bytes.data, bytes.size, &def, &pack, NULL), LOPE_OK);
    lope_pack_destroy(pack);
}

static int read_kept(void **state)
{
    static pack_bytes bytes;
    bytes = read_pack_bytes(KEPT_PACK_PATH);
    *state = &bytes;
    return 0;
}

static int free_kept(void **state)
{
    free(((pack_bytes *)*state)->data);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_truncation_is_refused),
        cmocka_unit_test(the_checksum_catches_a_changed_bit),
        cmocka_unit_test(what_loads_after_tampering_is_safe),
        cmocka_unit_test(each_allocation_may_fail),
        cmocka_unit_test(the_memory_limit_holds),
    };
    return cmocka_run_group_tests(tests, read_kept, free_kept);
}
