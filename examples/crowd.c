/* A few hundred runners with no clips, on all cores. The far ones skip their fingers, and are posed
 * less often. Without OpenMP it runs on one thread, and prints the same.
 *
 *     crowd [MODEL]
 */
#include <stdio.h>
#include <stdlib.h>

#include <lope/lope_io.h>

enum {
    RUNNERS = 400,
    NEAR = 100,
    WORKERS = 8,
    FPS = 60
};

typedef struct runner {
    lope_member member;
    lope_biped_input input;
    float speed;
} runner;

typedef struct race {
    lope_asset *asset;
    lope_rig *rig;
    lope_mask *no_fingers;
    lope_crowd *crowd;
    int32_t slot_count;
    lope_matrix *palettes; /* In a game, a buffer that the GPU reads. */
    runner runners[RUNNERS];
} race;

static bool make_crowd(race *r, lope_error *error)
{
    const lope_skeleton *const skeleton = lope_asset_skeleton(r->asset);
    const lope_surface *const surface = lope_asset_surface(r->asset, 0);
    if (lope_mask_create(skeleton, NULL, &r->no_fingers, error))
        return false;
    for (int32_t joint = 0; joint < lope_skeleton_joint_count(skeleton); joint++)
        lope_mask_set(r->no_fingers, joint, 1);
    for (lope_side side = LOPE_SIDE_LEFT; side <= LOPE_SIDE_RIGHT; side++) {
        const int32_t hand = lope_rig_joint(r->rig, (lope_role){LOPE_PART_HAND, side, 0});
        lope_mask_set_branch(r->no_fingers, hand, 0);
        lope_mask_set(r->no_fingers, hand, 1);
    }
    lope_crowd_def def;
    lope_crowd_def_init(&def, sizeof def);
    def.skin = surface ? surface->skin : NULL;
    def.details = (const lope_mask *const[]){r->no_fingers};
    def.detail_count = 1;
    def.worker_count = WORKERS;
    if (lope_crowd_create(&def, &r->crowd, error))
        return false;
    r->slot_count = lope_skin_slot_count(def.skin);
    r->palettes = calloc((size_t)r->slot_count, RUNNERS * sizeof *r->palettes);
    return r->palettes != NULL;
}

static bool make_runners(race *r, lope_error *error)
{
    lope_biped_def def;
    lope_biped_def_init(&def, sizeof def);
    def.rig = r->rig;
    for (int32_t i = 0; i < RUNNERS; i++) {
        runner *const one = &r->runners[i];
        lope_biped_input_init(&one->input, sizeof one->input);
        one->speed = 1 + 0.01f * (float)i;
        one->member = (lope_member){
            .input = &one->input, .detail = i < NEAR ? 0 : 1, .interval = i < NEAR ? 1 : 3};
        if (lope_biped_create(&def, &one->member.biped, error))
            return false;
    }
    return true;
}

/* Each range has its own worker number, so it does not matter which thread takes it. */
static bool run_frame(race *r, const lope_batch_def *batch)
{
    const lope_vec3 forward = lope_rig_forward(r->rig);
    int failures = 0;
#ifdef _OPENMP
#pragma omp parallel for schedule(dynamic) reduction(+ : failures)
#endif
    for (int32_t worker = 0; worker < WORKERS; worker++) {
        const int32_t first = RUNNERS * worker / WORKERS, end = RUNNERS * (worker + 1) / WORKERS;
        for (runner *one = r->runners + first; one < r->runners + end; one++) {
            one->input.position.x += (double)(forward.x * one->speed * batch->dt);
            one->input.position.z += (double)(forward.z * one->speed * batch->dt);
        }
        failures += lope_crowd_run(r->crowd, batch, first, end - first, worker, NULL) != LOPE_OK;
    }
    return failures == 0;
}

static bool play(race *r)
{
    lope_batch_def batch;
    lope_batch_def_init(&batch, sizeof batch);
    batch.members = &r->runners[0].member;
    batch.member_size = sizeof(lope_member);
    batch.member_stride = sizeof(runner);
    batch.member_count = RUNNERS;
    batch.palettes = r->palettes;
    batch.matrix_count = (size_t)r->slot_count * RUNNERS;
    batch.dt = 1.0f / FPS;
    for (; batch.tick < FPS; batch.tick++)
        if (!run_frame(r, &batch))
            return false;
    for (int32_t i = 0; i < RUNNERS; i += NEAR)
        printf("runner %3d at %.1f m/s: phase %.3f, last slot %+.3f m up\n", i,
               (double)r->runners[i].speed, (double)lope_biped_phase(r->runners[i].member.biped),
               (double)r->palettes[(i + 1) * r->slot_count - 1].rows[1][3]);
    return true;
}

int main(int argc, char **argv)
{
    static race r;
    lope_error error = {.message = "the crowd could not be run"};
    const bool done =
        !lope_asset_load_file(argc > 1 ? argv[1] : "builtin:human", NULL, &r.asset, &error) &&
        !lope_asset_create_rig(r.asset, NULL, &r.rig, &error) && make_crowd(&r, &error) &&
        make_runners(&r, &error) && play(&r);
    if (!done)
        fprintf(stderr, "%s\n", error.message);
    for (int32_t i = 0; i < RUNNERS; i++)
        lope_biped_destroy(r.runners[i].member.biped);
    free(r.palettes);
    lope_crowd_destroy(r.crowd);
    lope_mask_destroy(r.no_fingers);
    lope_rig_destroy(r.rig);
    lope_asset_destroy(r.asset);
    return done ? 0 : 1;
}
