/* Morphs and skins a block of vertices at a time. Each matrix that a block uses is broadcast to
 * all lanes, which is several times faster than gathering one for each. Included by kernels.c. */
#include "anim/kernels/wide.h"

typedef enum normal_output {
    NORMALS_NONE,
    NORMALS_FAST,
    NORMALS_EXACT
} normal_output;

/* Where a block's lists start. */
typedef struct mesh_cursor {
    const int32_t *slots, *targets;
    const lp_row *weights;
    const lp_vertex_rows *deltas;
} mesh_cursor;

SIMD_INLINE void morph_vectors(const lope_deform_def *job, const mesh_cursor *at, int32_t count,
                               bool normals, int32_t lane, lanes v[3])
{
    for (int32_t i = 0; job->morphs && i < count; i++) {
        const float weight = job->morphs[at->targets[i]];
        if (weight == 0)
            continue;
        const lp_row *const delta = normals ? at->deltas[i].normal : at->deltas[i].position;
        SIMD_UNROLL
        for (int32_t axis = 0; axis < 3; axis++)
            v[axis] += lanes_load(delta[axis].lane + lane) * weight;
    }
}

SIMD_INLINE void blend_matrices(const lope_matrix *matrices, const mesh_cursor *at, int32_t count,
                                int32_t lane, lanes m[12])
{
    const float *elements = (const float *)&matrices[at->slots[0]];
    lanes weight = lanes_load(at->weights[0].lane + lane);
    SIMD_UNROLL
    for (int32_t e = 0; e < 12; e++)
        m[e] = weight * elements[e];
    for (int32_t i = 1; i < count; i++) {
        elements = (const float *)&matrices[at->slots[i]];
        weight = lanes_load(at->weights[i].lane + lane);
        SIMD_UNROLL
        for (int32_t e = 0; e < 12; e++)
            m[e] += weight * elements[e];
    }
}

/* The cofactor matrix is the inverse transpose but for a factor, of which only the sign matters. */
SIMD_INLINE void exact_normal(const lanes m[12], const lanes n[3], lanes out[3])
{
    lanes determinant = lanes_splat(0);
    SIMD_UNROLL
    for (ptrdiff_t row = 0; row < 3; row++) {
        const lanes *const a = m + 4 * ((row + 1) % 3), *const b = m + 4 * ((row + 2) % 3);
        const lanes x = a[1] * b[2] - a[2] * b[1], y = a[2] * b[0] - a[0] * b[2],
                    z = a[0] * b[1] - a[1] * b[0];
        out[row] = x * n[0] + y * n[1] + z * n[2];
        if (row == 0)
            determinant = x * m[0] + y * m[1] + z * m[2];
    }
    const lanes square = out[0] * out[0] + out[1] * out[1] + out[2] * out[2];
    const lanes scale =
        lanes_flip(lanes_inverse_sqrt(lanes_max(square, lanes_splat(1e-36f))), determinant);
    SIMD_UNROLL
    for (int32_t axis = 0; axis < 3; axis++)
        out[axis] *= scale;
}

SIMD_INLINE void store_vectors(lope_vec3 *to, int32_t wanted, const lanes v[3])
{
    lope_vec3 spare[LANE_COUNT];
    lanes_store_vec3(wanted >= LANE_COUNT ? to : spare, v[0], v[1], v[2]);
    for (int32_t i = 0; wanted < LANE_COUNT && i < wanted; i++)
        to[i] = spare[i];
}

SIMD_INLINE void deform_lanes(const lope_mesh *mesh, const lope_deform_def *job,
                              const mesh_cursor *at, int32_t block, int32_t lane,
                              normal_output normals, bool morphs)
{
    const int32_t first = block * BLOCK_WIDTH + lane, wanted = mesh->vertex_count - first;
    const int32_t delta_count = morphs ? mesh->blocks[block].delta_count : 0;
    lanes m[12], v[3], out[3];
    blend_matrices(job->palette, at, mesh->blocks[block].influence_count, lane, m);
    SIMD_UNROLL
    for (int32_t axis = 0; axis < 3; axis++)
        v[axis] = lanes_load(mesh->vertices[block].position[axis].lane + lane);
    morph_vectors(job, at, delta_count, false, lane, v);
    SIMD_UNROLL
    for (ptrdiff_t row = 0; row < 3; row++)
        out[row] =
            m[4 * row + 3] + m[4 * row] * v[0] + m[4 * row + 1] * v[1] + m[4 * row + 2] * v[2];
    store_vectors(job->positions + first, wanted, out);
    if (normals == NORMALS_NONE)
        return;
    SIMD_UNROLL
    for (int32_t axis = 0; axis < 3; axis++)
        v[axis] = lanes_load(mesh->vertices[block].normal[axis].lane + lane);
    morph_vectors(job, at, delta_count, true, lane, v);
    if (normals == NORMALS_EXACT) {
        exact_normal(m, v, out);
    } else {
        SIMD_UNROLL
        for (ptrdiff_t row = 0; row < 3; row++)
            out[row] = m[4 * row] * v[0] + m[4 * row + 1] * v[1] + m[4 * row + 2] * v[2];
    }
    store_vectors(job->normals + first, wanted, out);
}

SIMD_INLINE void deform_blocks(const lope_mesh *shared, const lope_deform_def *shared_job,
                               normal_output normals, bool morphs)
{
    /* Copies, which the compiler knows that the stores leave alone. */
    const lope_mesh mesh = *shared;
    const lope_deform_def job = *shared_job;
    mesh_cursor at = {mesh.influence_slots, mesh.delta_targets, mesh.influence_weights,
                      mesh.deltas};
    for (int32_t block = 0; block < blocks_for(mesh.vertex_count); block++) {
        for (int32_t lane = 0; lane < BLOCK_WIDTH && block * BLOCK_WIDTH + lane < mesh.vertex_count;
             lane += LANE_COUNT)
            deform_lanes(&mesh, &job, &at, block, lane, normals, morphs);
        at.slots += mesh.blocks[block].influence_count;
        at.weights += mesh.blocks[block].influence_count;
        at.targets += mesh.blocks[block].delta_count;
        at.deltas += mesh.blocks[block].delta_count;
    }
}

static void deform(const lope_mesh *mesh, const lope_deform_def *job)
{
    if (!job->normals)
        deform_blocks(mesh, job, NORMALS_NONE, true);
    else if (job->normal_mode == LOPE_NORMALS_EXACT)
        deform_blocks(mesh, job, NORMALS_EXACT, true);
    else if (job->morphs)
        deform_blocks(mesh, job, NORMALS_FAST, true);
    else
        deform_blocks(mesh, job, NORMALS_FAST, false);
}
