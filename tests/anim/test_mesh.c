#include <lope/skin.h>

#include "support/made_up.h"

enum {
    VERTICES = 27,
    INFLUENCES = 9,
    SLOTS = 12,
    TARGETS = 3
};

typedef struct figure {
    lope_vec3 positions[VERTICES], normals[VERTICES];
    lope_vec3 shifts[TARGETS][VERTICES], tilts[TARGETS][VERTICES];
    lope_morph_target targets[TARGETS];
    int32_t slots[VERTICES * INFLUENCES];
    float weights[VERTICES * INFLUENCES], morphs[TARGETS];
    lope_matrix palette[SLOTS];
    lope_mesh_def def;
} figure;

/* Near enough to one stretched, perhaps mirrored, matrix that no blend of them is flat. */
static void make_palette(dice *d, lope_matrix palette[SLOTS])
{
    lope_transform base = roll_transform(d);
    base.scale.y *= 2;
    const exact_matrix m = exact_compose(base);
    for (int32_t i = 0; i < 12 * SLOTS; i++)
        palette[i / 12].rows[i / 4 % 3][i % 4] =
            (float)m.m[i / 4 % 3][i % 4] + roll(d, -0.2f, 0.2f);
}

static void make_figure(dice *d, int32_t vertex_count, int32_t influence_count, figure *f)
{
    for (int32_t v = 0; v < VERTICES; v++) {
        f->positions[v] = roll_vec3(d, 1);
        f->normals[v] = exact_round(exact_unit(exact_from(roll_vec3(d, 1))));
        for (int32_t t = 0; t < TARGETS; t++) {
            const float size = (v / 8 + t) % 3 ? 0.1f : 0;
            f->shifts[t][v] = roll_vec3(d, size);
            f->tilts[t][v] = roll_vec3(d, size);
        }
    }
    for (int32_t t = 0; t < TARGETS; t++) {
        f->targets[t] =
            (lope_morph_target){t == 1 ? NULL : f->shifts[t], t == 2 ? NULL : f->tilts[t]};
        f->morphs[t] = roll_index(d, 4) ? roll(d, -1, 1.5f) : 0;
    }
    for (int32_t i = 0; i < VERTICES * INFLUENCES; i++) {
        f->slots[i] = roll_index(d, SLOTS);
        f->weights[i] = roll_index(d, 3) ? roll(d, 0, 2) : 0;
    }
    make_palette(d, f->palette);
    lope_mesh_def_init(&f->def, sizeof f->def);
    f->def.positions = f->positions;
    f->def.normals = f->normals;
    f->def.slots = f->slots;
    f->def.weights = f->weights;
    f->def.targets = f->targets;
    f->def.vertex_count = vertex_count;
    f->def.influence_count = influence_count;
    f->def.target_count = TARGETS;
}

static exact_matrix vertex_matrix(const figure *f, int32_t vertex)
{
    const int32_t count = f->def.influence_count, first = vertex * count;
    double total = 0;
    for (int32_t i = first; i < first + count; i++)
        total += f->weights[i];
    if (total == 0)
        return exact_matrix_from(&f->palette[count ? f->slots[first] : 0]);
    exact_matrix sum = {{{0}}};
    for (int32_t i = first; i < first + count; i++)
        for (int32_t e = 0; e < 12; e++)
            sum.m[e / 4][e % 4] +=
                f->palette[f->slots[i]].rows[e / 4][e % 4] * f->weights[i] / total;
    return sum;
}

/* Square to two deformed tangents, and on the side that the old normal is carried to. */
static exact_vec surface_normal(exact_matrix m, exact_vec normal)
{
    const exact_vec u = exact_cross(normal, (exact_vec){1, 2, 3}), v = exact_cross(normal, u);
    const exact_vec across = exact_unit(exact_cross(exact_direction(m, u), exact_direction(m, v)));
    return exact_add((exact_vec){0}, across,
                     copysign(1, exact_dot(across, exact_direction(m, normal))));
}

static void check_vertex(const figure *f, const lope_deform_def *job, int32_t v)
{
    exact_vec position = exact_from(f->positions[v]), normal = exact_from(f->normals[v]);
    for (int32_t t = 0; job->morphs && t < TARGETS; t++) {
        if (f->targets[t].positions)
            position = exact_add(position, exact_from(f->shifts[t][v]), f->morphs[t]);
        if (f->targets[t].normals)
            normal = exact_add(normal, exact_from(f->tilts[t][v]), f->morphs[t]);
    }
    const exact_matrix m = vertex_matrix(f, v);
    assert_small(exact_distance(exact_from(job->positions[v]), exact_point(m, position)), 5e-6);
    normal = job->normal_mode == LOPE_NORMALS_FAST ? exact_direction(m, normal)
                                                   : surface_normal(m, normal);
    if (job->normals)
        assert_small(exact_distance(exact_from(job->normals[v]), normal), 5e-6);
}

static lope_deform_def job_for(const figure *f, lope_vec3 *positions)
{
    lope_deform_def job;
    lope_deform_def_init(&job, sizeof job);
    job.palette = f->palette;
    job.slot_count = SLOTS;
    job.morph_count = TARGETS;
    job.positions = positions;
    job.vertex_count = f->def.vertex_count;
    return job;
}

static void skinning_and_morphs_match_the_reference(void **state)
{
    (void)state;
    dice d = {1};
    for (int32_t trial = 0; trial < 1000; trial++) {
        figure f;
        const int32_t count = trial % (VERTICES + 1);
        make_figure(&d, count, roll_index(&d, INFLUENCES + 1), &f);
        f.def.isa = (lope_isa)roll_index(&d, 2);
        lope_mesh *mesh;
        assert_ok(lope_mesh_create(&f.def, &mesh, NULL));
        lope_vec3 positions[VERTICES + 1], normals[VERTICES + 1];
        positions[count].x = normals[count].x = 42;
        lope_deform_def job = job_for(&f, positions);
        job.morphs = roll_index(&d, 3) ? f.morphs : NULL;
        job.normals = roll_index(&d, 3) ? normals : NULL;
        job.normal_mode = (lope_normals)roll_index(&d, 2);
        assert_ok(lope_mesh_deform(mesh, &job));
        for (int32_t v = 0; v < count; v++)
            check_vertex(&f, &job, v);
        assert_true(positions[count].x == 42 && normals[count].x == 42);
        lope_mesh_destroy(mesh);
    }
}

static void short_arrays_and_bad_weights_are_refused(void **state)
{
    (void)state;
    dice d = {2};
    figure f;
    make_figure(&d, VERTICES, INFLUENCES, &f);
    f.def.normals = NULL;
    lope_mesh *mesh;
    assert_ok(lope_mesh_create(&f.def, &mesh, NULL));
    lope_vec3 out[VERTICES];
    lope_deform_def jobs[] = {job_for(&f, out), job_for(&f, out), job_for(&f, out),
                              job_for(&f, out)};
    jobs[0].slot_count--;
    jobs[1].vertex_count--;
    jobs[2].morphs = f.morphs;
    jobs[2].morph_count--;
    jobs[3].normals = out;
    for (int32_t i = 0; i < 4; i++)
        assert_refused(lope_mesh_deform(mesh, &jobs[i]));
    lope_mesh_destroy(mesh);
    f.weights[5] = -1;
    assert_int_equal(lope_mesh_create(&f.def, &mesh, NULL), LOPE_ERROR_DATA);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(skinning_and_morphs_match_the_reference),
        cmocka_unit_test(short_arrays_and_bad_weights_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
