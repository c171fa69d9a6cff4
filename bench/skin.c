/* Skins positions and normals, by each vertex's four heaviest influences. */
#include "base/matrix.h"
#include "bench/workload.h"

typedef struct skinning {
    lope_mesh *mesh;
    lope_deform_def deform;
    reference_mesh plain;
    reference_matrix *plain_palette;
    float *plain_positions, *plain_normals;
} skinning;

static void keep_heaviest(const lp_primitive *from, ptrdiff_t vertex, int32_t *slots,
                          float *weights)
{
    const ptrdiff_t first = vertex * from->influence_count;
    for (ptrdiff_t i = first; i < first + from->influence_count; i++) {
        int32_t lightest = 0;
        for (int32_t k = 1; k < REFERENCE_INFLUENCES; k++)
            lightest = weights[k] < weights[lightest] ? k : lightest;
        if (from->weights[i] > weights[lightest]) {
            slots[lightest] = from->slots[i];
            weights[lightest] = from->weights[i];
        }
    }
    weights[0] = weights[0] > 0 ? weights[0] : 1;
    const float total = weights[0] + weights[1] + weights[2] + weights[3];
    for (int32_t k = 0; k < REFERENCE_INFLUENCES; k++)
        weights[k] /= total;
}

static lope_status make_mesh(bench_job *job, skinning *s, lope_error *error)
{
    const lp_primitive *const primitive = job->subject->surface->primitive;
    const int32_t count = primitive->vertex_count;
    const int64_t influences = (int64_t)count * REFERENCE_INFLUENCES;
    int32_t *const slots = LP_NEW(&job->arena, int32_t, influences);
    float *const weights = LP_NEW(&job->arena, float, influences);
    if (job->arena.failed)
        return LP_NO_MEMORY(error);
    for (ptrdiff_t v = 0; v < count; v++)
        keep_heaviest(primitive, v, slots + v * REFERENCE_INFLUENCES,
                      weights + v * REFERENCE_INFLUENCES);
    lope_mesh_def def;
    lope_mesh_def_init(&def, sizeof def);
    def.positions = primitive->positions;
    /* Any vectors cost the same as normals. */
    def.normals = primitive->normals ? primitive->normals : primitive->positions;
    def.slots = slots;
    def.weights = weights;
    def.vertex_count = count;
    def.isa = job->subject->isa;
    def.influence_count = REFERENCE_INFLUENCES;
    s->plain = (reference_mesh){(const float *)def.positions, (const float *)def.normals, slots,
                                weights, count};
    return lope_mesh_create(&def, &s->mesh, error);
}

static lope_status make_palette(bench_job *job, skinning *s, lope_error *error)
{
    const bench_subject *const subject = job->subject;
    const lope_skin *const skin = subject->surface->exposed.skin;
    const bench_clip *const clip = subject->roles[CLIP_FIRST];
    const int32_t count = lope_skin_slot_count(skin);
    lope_matrix *const palette = LP_NEW(&job->arena, lope_matrix, count);
    s->plain_palette = LP_NEW(&job->arena, reference_matrix, count);
    if (job->arena.failed)
        return LP_NO_MEMORY(error);
    lope_clip_sample(clip->packed, 0.3f * clip->duration, subject->poses[0]);
    lope_pose_to_model(subject->poses[0], subject->model, subject->joint_count);
    lope_skin_palette(skin, subject->model, subject->joint_count, palette, count);
    for (int32_t slot = 0; slot < count; slot++)
        lp_matrix_store(&palette[slot], s->plain_palette[slot].m);
    s->deform.palette = palette;
    s->deform.slot_count = count;
    return LOPE_OK;
}

static lope_status prepare(bench_job *job, lope_error *error)
{
    const int32_t count = job->subject->surface->primitive->vertex_count;
    skinning *const s = job->data = LP_NEW(&job->arena, skinning, 1);
    if (!s)
        return LP_NO_MEMORY(error);
    job->items = count;
    lope_deform_def_init(&s->deform, sizeof s->deform);
    s->deform.positions = LP_NEW(&job->arena, lope_vec3, count);
    s->deform.normals = LP_NEW(&job->arena, lope_vec3, count);
    s->deform.vertex_count = count;
    s->deform.normal_mode = LOPE_NORMALS_FAST;
    s->plain_positions = LP_NEW(&job->arena, float, 3 * (int64_t)count);
    s->plain_normals = LP_NEW(&job->arena, float, 3 * (int64_t)count);
    LP_TRY(make_palette(job, s, error));
    return make_mesh(job, s, error);
}

static lope_status run(const bench_job *job, uint32_t tick)
{
    (void)tick;
    const skinning *const s = job->data;
    return lope_mesh_deform(s->mesh, &s->deform);
}

static lope_status run_plainly(const bench_job *job, uint32_t tick)
{
    (void)tick;
    const skinning *const s = job->data;
    reference_skin(&s->plain, s->plain_palette, s->plain_positions, s->plain_normals);
    return LOPE_OK;
}

static void compare(const bench_job *job, bench_gap *gap)
{
    const skinning *const s = job->data;
    const int64_t floats = 3 * (int64_t)s->plain.vertex_count;
    bench_compare_floats(gap, (const float *)s->deform.positions, s->plain_positions, floats);
    bench_compare_floats(gap, (const float *)s->deform.normals, s->plain_normals, floats);
}

static void release(void *data)
{
    lope_mesh_destroy(((skinning *)data)->mesh);
}

const bench_method bench_skin = {"vertex", prepare, run, run_plainly, compare, release};
