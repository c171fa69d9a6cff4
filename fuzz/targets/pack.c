/* A pack, as a game loads it and as the tool does. Its header is first made to fit. */
#include "fuzz.h"
#include "pack/envelope.h"

static void deform(const lope_surface *surface, lope_pose *pose, const lope_matrix *model,
                   int32_t joint_count)
{
    lp_arena arena = lp_arena_make(NULL);
    lope_deform_def job;
    lope_deform_def_init(&job, sizeof job);
    job.slot_count = lope_skin_slot_count(surface->skin);
    job.vertex_count = lope_mesh_vertex_count(surface->mesh);
    job.morph_count = surface->vertices->target_count;
    job.morphs = lope_pose_morphs(pose) + surface->first_morph;
    job.positions = LP_NEW(&arena, lope_vec3, job.vertex_count);
    lope_matrix *const palette = LP_NEW(&arena, lope_matrix, job.slot_count);
    job.palette = palette;
    PROMISE(lope_skin_palette(surface->skin, model, joint_count, palette, job.slot_count) ==
            LOPE_OK);
    lope_mesh_deform(surface->mesh, &job);
    for (int32_t i = 0; i < 3 * surface->triangle_count; i++)
        PROMISE(surface->triangles[i] < (uint32_t)job.vertex_count);
    lp_arena_release(arena);
}

static void draw(const lope_pack *pack, lope_pose *pose)
{
    lp_arena arena = lp_arena_make(NULL);
    const int32_t joint_count = lope_skeleton_joint_count(lope_pack_skeleton(pack));
    lope_matrix *const model = LP_NEW(&arena, lope_matrix, joint_count);
    PROMISE(lope_pose_to_model(pose, model, joint_count) == LOPE_OK);
    const lope_surface *surface;
    for (int32_t i = 0; (surface = lope_pack_surface_at(pack, i)); i++) {
        PROMISE(surface->material == LOPE_NONE || lope_pack_material_at(pack, surface->material));
        deform(surface, pose, model, joint_count);
    }
    lp_arena_release(arena);
}

static void play(const lope_pack *pack)
{
    lope_pose *const pose = fuzz_pose(lope_pack_skeleton(pack));
    lope_pose *const scratch = fuzz_pose(lope_pack_skeleton(pack));
    const lope_clip *clip;
    for (int32_t i = 0; (clip = lope_pack_clip(pack, i)); i++) {
        fuzz_play_clip(clip, pose);
        PROMISE(lope_clip_mix(lope_pack_clip(pack, 0), 0.3f, clip, 0.6f, 0.5f, scratch, pose) ==
                LOPE_OK);
    }
    draw(pack, pose);
    const lope_rig *const rig = lope_pack_rig(pack, 0);
    for (int32_t i = 0; lope_pack_graph(pack, i); i++)
        fuzz_play_graph(lope_pack_graph(pack, i), rig, pose);
    if (rig)
        fuzz_play_rig(rig, pose, lope_pack_tuning(pack, 0), lope_pack_moves(pack, 0),
                      lope_pack_horse_profile(pack, 0));
    lope_pose_destroy(scratch);
    lope_pose_destroy(pose);
}

static void load(lp_bytes input)
{
    lope_pack_def def;
    lope_pack_def_init(&def, sizeof def);
    def.memory_limit = FUZZ_MEMORY_LIMIT;
    def.isa = input.size % 2 ? LOPE_ISA_PORTABLE : LOPE_ISA_BEST;
    lope_pack *pack;
    lope_error error = {0};
    if (!fuzz_ok(lope_pack_load(input.data, input.size, &def, &pack, &error), &error))
        return;
    play(pack);
    lope_pack_destroy(pack);
    const lope_load_def for_tools = fuzz_load_def();
    if (fuzz_takes(0, 3))
        fuzz_use_bytes(input, &for_tools);
}

void fuzz_pack(lp_bytes input)
{
    lp_arena arena = lp_arena_make(NULL);
    uint8_t *const copy = LP_COPY(&arena, uint8_t, input.data, (int64_t)input.size);
    if (input.size >= ENVELOPE_SIZE && lp_envelope_claims(input.data, input.size))
        lp_envelope_seal(copy, input.size);
    load((lp_bytes){copy, input.size});
    lp_arena_release(arena);
}
