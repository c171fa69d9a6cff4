/* Threads that share a crowd, its clips and its rigs give the bits that one thread does.
 * `./dev cross` runs this under ThreadSanitizer. */
#include <pthread.h>

#include "motion/figure_parts.h"
#include "support/throng.h"

enum {
    HERD_SIZE = 21,
    HERD_FRAMES = 40
};

typedef struct share {
    lope_crowd *crowd;
    const lope_batch_def *batch;
    int32_t worker, worker_count;
    lope_status status;
} share;

static void *run_share(void *data)
{
    share *const s = data;
    const int32_t first = s->batch->member_count * s->worker / s->worker_count,
                  end = s->batch->member_count * (s->worker + 1) / s->worker_count;
    s->status = lope_crowd_run(s->crowd, s->batch, first, end - first, s->worker, NULL);
    return NULL;
}

static void run_on_threads(lope_crowd *crowd, const lope_batch_def *batch, int32_t count)
{
    pthread_t threads[THRONG_WORKERS];
    share shares[THRONG_WORKERS];
    for (int32_t i = 0; i < count; i++) {
        shares[i] = (share){crowd, batch, i, count, LOPE_OK};
        assert_int_equal(pthread_create(&threads[i], NULL, run_share, &shares[i]), 0);
    }
    for (int32_t i = 0; i < count; i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
        assert_ok(shares[i].status);
    }
}

static void clips_give_the_same_bits_on_any_number_of_threads(void **state)
{
    (void)state;
    static throng t;
    static lope_matrix alone[THRONG_SIZE][THRONG_STRIDE];
    throng_create(&t, 19, LOPE_ISA_BEST, NULL);
    run_on_threads(t.crowd, &t.batch, 1);
    memcpy(alone, t.palettes, sizeof alone);
    for (int32_t count = 2; count <= THRONG_WORKERS; count++) {
        throng_blank(&t);
        run_on_threads(t.crowd, &t.batch, count);
        assert_memory_equal(alone, t.palettes, sizeof alone);
    }
    throng_destroy(&t);
}

/* Bipeds or horses, each at its own speed. The slots are the joints, with no inverse binds. */
typedef struct herd {
    lope_skin *skin;
    lope_crowd *crowd;
    lope_biped_input inputs[HERD_SIZE];
    lope_member members[HERD_SIZE];
    lope_matrix palettes[HERD_SIZE][MOST_JOINTS];
} herd;

static void add_member(herd *h, const lope_rig *rig, int32_t i)
{
    lope_member *const member = &h->members[i];
    if (lope_rig_leg_count(rig) == 2) {
        lope_biped_def def;
        lope_biped_def_init(&def, sizeof def);
        def.rig = rig;
        assert_ok(lope_biped_create(&def, &member->biped, NULL));
    } else {
        lope_horse_def def;
        lope_horse_def_init(&def, sizeof def);
        def.rig = rig;
        assert_ok(lope_horse_create(&def, &member->horse, NULL));
        assert_ok(lope_horse_set_speed(member->horse, 0.3f * (float)i));
    }
    lope_biped_input_init(&h->inputs[i], sizeof h->inputs[i]);
    member->input = &h->inputs[i];
}

static void gather(herd *h, const figure *f)
{
    memset(h, 0, sizeof *h);
    int32_t joints[MOST_JOINTS];
    for (int32_t joint = 0; joint < f->count; joint++)
        joints[joint] = joint;
    lope_skin_def skin;
    lope_skin_def_init(&skin, sizeof skin);
    skin.skeleton = f->skeleton;
    skin.joints = joints;
    skin.slot_count = f->count;
    assert_ok(lope_skin_create(&skin, &h->skin, NULL));
    lope_crowd_def def;
    lope_crowd_def_init(&def, sizeof def);
    def.skin = h->skin;
    def.worker_count = THRONG_WORKERS;
    assert_ok(lope_crowd_create(&def, &h->crowd, NULL));
    for (int32_t i = 0; i < HERD_SIZE; i++)
        add_member(h, f->rig, i);
}

/* Every frame but the last may be at a lower rate. */
static void drive(herd *h, int32_t thread_count, uint16_t interval)
{
    lope_batch_def batch;
    lope_batch_def_init(&batch, sizeof batch);
    batch.members = h->members;
    batch.member_size = sizeof *h->members;
    batch.member_count = HERD_SIZE;
    batch.palettes = (lope_matrix *)h->palettes;
    batch.matrix_count = (size_t)HERD_SIZE * MOST_JOINTS;
    batch.palette_stride = MOST_JOINTS;
    batch.dt = 1.0f / 30;
    for (; batch.tick < HERD_FRAMES; batch.tick++) {
        for (int32_t i = 0; i < HERD_SIZE; i++) {
            h->inputs[i].position.z += 0.005 * i;
            h->members[i].interval = batch.tick + 1 < HERD_FRAMES ? interval : 1;
        }
        run_on_threads(h->crowd, &batch, thread_count);
    }
}

static void check_poses(const herd *h, const figure *f)
{
    lope_pose *const pose = rest_pose(f->skeleton);
    for (int32_t i = 0; i < HERD_SIZE; i++) {
        const lope_member *const m = &h->members[i];
        assert_ok(m->biped ? lope_biped_pose(m->biped, pose) : lope_horse_pose(m->horse, pose));
        for (int32_t joint = 0; joint < f->count; joint++)
            assert_small(exact_matrix_error(exact_matrix_from(&h->palettes[i][joint]),
                                            exact_model(f->skeleton, pose, joint)),
                         1e-5);
    }
    const lope_member *const last = &h->members[HERD_SIZE - 1];
    assert_true(last->biped ? lope_biped_cadence(last->biped) > 0
                            : lope_horse_position(last->horse).z > 1);
    lope_pose_destroy(pose);
}

static void disband(const herd *h)
{
    for (int32_t i = 0; i < HERD_SIZE; i++) {
        lope_biped_destroy(h->members[i].biped);
        lope_horse_destroy(h->members[i].horse);
    }
    lope_crowd_destroy(h->crowd);
    lope_skin_destroy(h->skin);
}

static void gaits_give_the_same_bits_on_any_threads_at_any_rate(void **state)
{
    (void)state;
    static const bone_row *const kinds[][3] = {{TRUNK, LEGS, T_ARMS}, {PLAIN_HORSE}};
    static figure f;
    static herd herds[2];
    for (int32_t kind = 0; kind < 2; kind++) {
        figure_begin(&f);
        for (int32_t part = 0; part < 3; part++)
            figure_add(&f, kinds[kind][part]);
        assert_ok(figure_analyse(&f));
        gather(&herds[0], &f);
        gather(&herds[1], &f);
        drive(&herds[0], 1, 1);
        drive(&herds[1], 3, 4);
        assert_memory_equal(herds[0].palettes, herds[1].palettes, sizeof herds[0].palettes);
        check_poses(&herds[1], &f);
        disband(&herds[0]);
        disband(&herds[1]);
        figure_end(&f);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clips_give_the_same_bits_on_any_number_of_threads),
        cmocka_unit_test(gaits_give_the_same_bits_on_any_threads_at_any_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
