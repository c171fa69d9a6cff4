/* Rearranges a mesh into the blocks that the skinning kernel reads. */
#include "anim/kernels.h"
#include "base/def.h"
#include "base/error.h"
#include "base/vector.h"

LP_NO_TAIL_PADDING(lope_mesh_def, isa);
LP_NO_TAIL_PADDING(lope_deform_def, normal_mode);

void lope_mesh_def_init(lope_mesh_def *def, size_t size)
{
    const lope_mesh_def defaults = {.isa = LOPE_ISA_BEST};
    def_write(def, size, &defaults, sizeof defaults);
}

void lope_deform_def_init(lope_deform_def *def, size_t size)
{
    const lope_deform_def defaults = {.normal_mode = LOPE_NORMALS_EXACT};
    def_write(def, size, &defaults, sizeof defaults);
}

static bool vectors_finite(const vec3 *vectors, int32_t count)
{
    return !vectors || all_finite((const float *)vectors, 3 * (size_t)count);
}

static lope_status check_def(const lope_mesh_def *def, lope_error *error)
{
    if (def->vertex_count < 0 || def->vertex_count > INT32_MAX - BLOCK_WIDTH ||
        def->influence_count < 0 || def->target_count < 0 || !def->positions ||
        (def->influence_count && !(def->slots && def->weights)) ||
        (def->target_count && !def->targets))
        return LP_BAD_ARGUMENT(error, "a mesh needs positions, and an array for each count");
    bool finite = vectors_finite(def->positions, def->vertex_count) &&
                  vectors_finite(def->normals, def->vertex_count);
    for (int32_t i = 0; i < def->target_count; i++)
        finite = finite && vectors_finite(def->targets[i].positions, def->vertex_count) &&
                 vectors_finite(def->targets[i].normals, def->vertex_count);
    if (!finite)
        return LP_BAD_DATA(error, "a position or normal is not finite");
    for (int64_t i = 0; i < (int64_t)def->vertex_count * def->influence_count; i++)
        if (def->slots[i] < 0 || def->slots[i] == INT32_MAX || !isfinite(def->weights[i]) ||
            def->weights[i] < 0)
            return LP_BAD_DATA(
                error, "vertex %d has slot %d with weight %g; both must be 0 or more",
                (int32_t)(i / def->influence_count), def->slots[i], (double)def->weights[i]);
    return LOPE_OK;
}

static int32_t vertices_in(const lope_mesh_def *def, int32_t block)
{
    return mini(BLOCK_WIDTH, def->vertex_count - block * BLOCK_WIDTH);
}

/* True if any of the vectors is not zero. */
static bool spread(const lope_mesh_def *def, const vec3 *vectors, int32_t block, lp_row rows[3])
{
    bool any = false;
    for (int32_t lane = 0; vectors && lane < vertices_in(def, block); lane++) {
        const vec3 v = vectors[block * BLOCK_WIDTH + lane];
        rows[0].lane[lane] = v.x;
        rows[1].lane[lane] = v.y;
        rows[2].lane[lane] = v.z;
        any = any || !v3_is_zero(v);
    }
    return any;
}

typedef struct influence_list {
    int32_t *slots;
    lp_row *weights;
    int32_t count;
} influence_list;

static void add_influence(influence_list *list, int32_t slot, int32_t lane, float weight)
{
    int32_t at = 0;
    while (at < list->count && list->slots[at] != slot)
        at++;
    if (at == list->count) {
        list->slots[list->count] = slot;
        list->weights[list->count++] = (lp_row){{0}};
    }
    list->weights[at].lane[lane] += weight;
}

static int32_t list_influences(const lope_mesh_def *def, int32_t block, influence_list list)
{
    for (int32_t lane = 0; lane < vertices_in(def, block); lane++) {
        const int64_t first = ((int64_t)block * BLOCK_WIDTH + lane) * def->influence_count,
                      end = first + def->influence_count;
        double total = 0;
        for (int64_t i = first; i < end; i++)
            total += (double)def->weights[i];
        for (int64_t i = first; i < end; i++)
            if (def->weights[i] > 0)
                add_influence(&list, def->slots[i], lane, (float)((double)def->weights[i] / total));
        if (total == 0)
            add_influence(&list, first < end ? def->slots[first] : 0, lane, 1);
    }
    return list.count;
}

static bool block_delta(const lope_mesh_def *def, int32_t block, int32_t target,
                        lp_vertex_rows *delta)
{
    memset(delta, 0, sizeof *delta);
    const bool moves = spread(def, def->targets[target].positions, block, delta->position);
    return spread(def, def->targets[target].normals, block, delta->normal) || moves;
}

/* Sizes the blocks' lists, by making each in scratch space. */
static void allocate_lists(lope_mesh *mesh, const lope_mesh_def *def, lp_arena *scratch)
{
    const int64_t most = (int64_t)BLOCK_WIDTH * maxi(def->influence_count, 1);
    const influence_list trial = {LP_NEW(scratch, int32_t, most), LP_NEW(scratch, lp_row, most), 0};
    int64_t influences = 0, deltas = 0;
    for (int32_t block = 0; !scratch->failed && block < blocks_for(def->vertex_count); block++) {
        lp_vertex_rows delta;
        influences += list_influences(def, block, trial);
        for (int32_t target = 0; target < def->target_count; target++)
            deltas += block_delta(def, block, target, &delta);
    }
    mesh->influence_slots = LP_NEW(&mesh->arena, int32_t, influences);
    mesh->influence_weights = LP_NEW(&mesh->arena, lp_row, influences);
    mesh->delta_targets = LP_NEW(&mesh->arena, int32_t, deltas);
    mesh->deltas = LP_NEW(&mesh->arena, lp_vertex_rows, deltas);
    mesh->arena.failed = mesh->arena.failed || scratch->failed;
}

static lope_status fill(lope_mesh *mesh, const lope_mesh_def *def, lope_error *error)
{
    mesh->kernels = lp_kernels_choose(def->isa);
    mesh->vertex_count = def->vertex_count;
    mesh->target_count = def->target_count;
    mesh->has_normals = def->normals != NULL;
    mesh->blocks = LP_NEW(&mesh->arena, lp_vertex_block, blocks_for(def->vertex_count));
    mesh->vertices = LP_NEW(&mesh->arena, lp_vertex_rows, blocks_for(def->vertex_count));
    lp_arena scratch = lp_arena_make(def->allocator);
    allocate_lists(mesh, def, &scratch);
    lp_arena_release(scratch);
    if (mesh->arena.failed)
        return LP_NO_MEMORY(error);

    int64_t influences = 0, deltas = 0;
    for (int32_t block = 0; block < blocks_for(def->vertex_count); block++) {
        spread(def, def->positions, block, mesh->vertices[block].position);
        spread(def, def->normals, block, mesh->vertices[block].normal);
        const influence_list list = {mesh->influence_slots + influences,
                                     mesh->influence_weights + influences, 0};
        mesh->blocks[block].influence_count = list_influences(def, block, list);
        influences += mesh->blocks[block].influence_count;
        for (int32_t target = 0; target < def->target_count; target++) {
            lp_vertex_rows delta;
            if (!block_delta(def, block, target, &delta))
                continue;
            mesh->deltas[deltas] = delta;
            mesh->delta_targets[deltas++] = target;
            mesh->blocks[block].delta_count++;
        }
    }
    for (int64_t i = 0; i < influences; i++)
        mesh->slot_count = maxi(mesh->slot_count, mesh->influence_slots[i] + 1);
    return LOPE_OK;
}

lope_status lope_mesh_create(const lope_mesh_def *def, lope_mesh **mesh, lope_error *error)
{
    lope_mesh_def full;
    *mesh = NULL;
    if (!LP_READ_DEF(lope_mesh_def, full, def))
        return LP_UNINITIALISED(error, lope_mesh_def);
    LP_TRY(check_def(&full, error));
    lope_mesh *const made = lp_owner_create(full.allocator, sizeof *made);
    const lope_status status = made ? fill(made, &full, error) : LP_NO_MEMORY(error);
    *mesh = lp_owner_keep(made, status);
    return status;
}

void lope_mesh_destroy(lope_mesh *mesh)
{
    lp_owner_destroy(mesh);
}
int32_t lope_mesh_vertex_count(const lope_mesh *mesh)
{
    return mesh->vertex_count;
}

lope_status lope_mesh_deform(const lope_mesh *mesh, const lope_deform_def *def)
{
    lope_deform_def job;
    if (!LP_READ_DEF(lope_deform_def, job, def) || !job.palette || !job.positions ||
        job.slot_count < mesh->slot_count || job.vertex_count < mesh->vertex_count ||
        (job.morphs && job.morph_count < mesh->target_count) ||
        (job.normals && !mesh->has_normals) || (uint32_t)job.normal_mode > LOPE_NORMALS_FAST)
        return LOPE_ERROR_ARGUMENT;
    mesh->kernels->deform(mesh, &job);
    return LOPE_OK;
}
