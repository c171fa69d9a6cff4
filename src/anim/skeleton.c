#include "anim/joints.h"
#include "anim/kernels.h"
#include "base/def.h"
#include "base/error.h"
#include "base/spelling.h"

LP_NO_TAIL_PADDING(lope_skeleton_def, reserved);

void lope_skeleton_def_init(lope_skeleton_def *def, size_t size)
{
    const lope_skeleton_def defaults = {.isa = LOPE_ISA_BEST};
    def_write(def, size, &defaults, sizeof defaults);
}

static lope_status check_def(const lope_skeleton_def *def, lope_error *error)
{
    if (def->joint_count < 0 || def->morph_count < 0 || (def->joint_count > 0 && !def->parents))
        return LP_BAD_ARGUMENT(error, "a skeleton needs counts of 0 or more, and `parents`");
    for (int32_t joint = 0; joint < def->joint_count; joint++) {
        if (def->parents[joint] < LOPE_NONE || def->parents[joint] >= def->joint_count)
            return LP_BAD_DATA(error, "parents[%d]: joint %d does not exist (there are %d)", joint,
                               def->parents[joint], def->joint_count);
        if (def->rest && !transform_finite(&def->rest[joint]))
            return LP_BAD_DATA(error, "rest[%d]: a number is not finite", joint);
    }
    for (int32_t morph = 0; morph < def->morph_count; morph++) {
        const int32_t joint = def->morph_joints ? def->morph_joints[morph] : 0;
        if (joint < 0 || joint >= def->joint_count)
            return LP_BAD_DATA(error, "morph_joints[%d]: joint %d does not exist", morph, joint);
        if (def->morph_rest && !isfinite(def->morph_rest[morph]))
            return LP_BAD_DATA(error, "morph_rest[%d]: the number is not finite", morph);
    }
    return LOPE_OK;
}

/* Breadth first. Whatever is never reached hangs from a cycle. */
static lope_status sort_by_depth(lope_skeleton *skeleton, lp_arena *scratch, lope_error *error)
{
    const int32_t count = skeleton->joint_count;
    int32_t *const first_child = LP_NEW(scratch, int32_t, count);
    int32_t *const sibling = LP_NEW(scratch, int32_t, count);
    bool *const reached = LP_NEW(scratch, bool, count);
    if (scratch->failed)
        return LP_NO_MEMORY(error);
    int32_t sorted = 0;
    for (int32_t joint = 0; joint < count; joint++) {
        first_child[joint] = LOPE_NONE;
        if (skeleton->parents[joint] == LOPE_NONE)
            skeleton->order[sorted++] = (lp_link){joint, LOPE_NONE};
    }
    skeleton->root_count = sorted;
    for (int32_t joint = count - 1; joint >= 0; joint--) {
        const int32_t parent = skeleton->parents[joint];
        if (parent != LOPE_NONE) {
            sibling[joint] = first_child[parent];
            first_child[parent] = joint;
        }
    }
    for (int32_t i = 0; i < sorted; i++) {
        const int32_t parent = skeleton->order[i].joint;
        reached[parent] = true;
        for (int32_t child = first_child[parent]; child != LOPE_NONE; child = sibling[child])
            skeleton->order[sorted++] = (lp_link){child, parent};
    }
    for (int32_t joint = 0; joint < count; joint++)
        if (!reached[joint])
            return LP_BAD_DATA(error, "the parents of node %d form a cycle", joint);
    return LOPE_OK;
}

/* Blocks go in order of their shallowest joints. A product comes no sooner than its block, and a
 * round after its parent's; the last round takes all that are left, still in order of depth. */
static lope_status plan_rounds(lope_skeleton *skeleton, lp_arena *scratch, lope_error *error)
{
    const int32_t count = skeleton->joint_count, last = skeleton->block_count - 1;
    int32_t *const block_turns = LP_NEW(scratch, int32_t, last + 1); /* From 1; 0 is none yet. */
    int32_t *const joint_rounds = LP_NEW(scratch, int32_t, count);
    int32_t *const places = LP_NEW(scratch, int32_t, last + 1);
    if (scratch->failed)
        return LP_NO_MEMORY(error);
    int32_t turns = 0;
    for (const lp_link *link = skeleton->order; link < skeleton->order + count; link++) {
        const int32_t block = link->joint / BLOCK_WIDTH;
        if (block_turns[block] == 0) {
            skeleton->rounds[turns].block = block;
            block_turns[block] = ++turns;
        }
        joint_rounds[link->joint] = block_turns[block] - 1;
        if (link->parent == LOPE_NONE)
            continue;
        const int32_t round =
            mini(maxi(joint_rounds[link->joint], joint_rounds[link->parent] + 1), last);
        joint_rounds[link->joint] = round;
        skeleton->rounds[round].product_count++;
    }
    for (int32_t round = 1; round <= last; round++)
        places[round] = places[round - 1] + skeleton->rounds[round - 1].product_count;
    for (int32_t i = skeleton->root_count; i < count; i++) {
        const lp_link link = skeleton->order[i];
        skeleton->products[places[joint_rounds[link.joint]]++] =
            (lp_product){matrix_offset(link.joint), matrix_offset(link.parent), LOPE_NONE};
    }
    return LOPE_OK;
}

static lope_status fill(lope_skeleton *skeleton, const lope_skeleton_def *def, lope_error *error)
{
    lp_arena *const arena = &skeleton->arena;
    skeleton->kernels = lp_kernels_choose(def->isa);
    skeleton->joint_count = def->joint_count;
    skeleton->block_count = blocks_for(def->joint_count);
    skeleton->morph_count = def->morph_count;
    skeleton->parents = LP_COPY(arena, int32_t, def->parents, def->joint_count);
    skeleton->order = LP_NEW(arena, lp_link, def->joint_count);
    skeleton->rounds = LP_NEW(arena, lp_round, skeleton->block_count);
    skeleton->products = LP_NEW(arena, lp_product, def->joint_count);
    skeleton->names = LP_NEW(arena, char *, def->joint_count);
    skeleton->rest = LP_NEW(arena, lp_pose_block, skeleton->block_count);
    skeleton->morph_rest = LP_COPY(arena, float, def->morph_rest, def->morph_count);
    skeleton->morph_joints = LP_COPY(arena, int32_t, def->morph_joints, def->morph_count);
    for (int32_t joint = 0; !arena->failed && def->names && joint < def->joint_count; joint++)
        skeleton->names[joint] = lp_arena_string(arena, def->names[joint]);
    if (arena->failed)
        return LP_NO_MEMORY(error);
    for (int32_t joint = 0; joint < skeleton->block_count * BLOCK_WIDTH; joint++) {
        lope_transform rest =
            def->rest && joint < def->joint_count ? def->rest[joint] : transform_identity();
        rest.rotation = quat_unit(rest.rotation);
        block_set_transform(skeleton->rest, joint, &rest);
    }
    lp_arena scratch = lp_arena_make(def->allocator);
    lope_status status = sort_by_depth(skeleton, &scratch, error);
    if (status == LOPE_OK)
        status = plan_rounds(skeleton, &scratch, error);
    lp_arena_release(scratch);
    return status;
}

lope_status lope_skeleton_create(const lope_skeleton_def *def, lope_skeleton **skeleton,
                                 lope_error *error)
{
    lope_skeleton_def full;
    *skeleton = NULL;
    if (!LP_READ_DEF(lope_skeleton_def, full, def))
        return LP_UNINITIALISED(error, lope_skeleton_def);
    LP_TRY(check_def(&full, error));
    lope_skeleton *const made = lp_owner_create(full.allocator, sizeof *made);
    const lope_status status = made ? fill(made, &full, error) : LP_NO_MEMORY(error);
    *skeleton = lp_owner_keep(made, status);
    return status;
}

void lope_skeleton_destroy(lope_skeleton *skeleton)
{
    lp_owner_destroy(skeleton);
}
int32_t lope_skeleton_joint_count(const lope_skeleton *skeleton)
{
    return skeleton->joint_count;
}
int32_t lope_skeleton_morph_count(const lope_skeleton *skeleton)
{
    return skeleton->morph_count;
}

int32_t lope_skeleton_parent(const lope_skeleton *skeleton, int32_t joint)
{
    return skeleton_has_joint(skeleton, joint) ? skeleton->parents[joint] : LOPE_NONE;
}

const char *lope_skeleton_name(const lope_skeleton *skeleton, int32_t joint)
{
    return skeleton_has_joint(skeleton, joint) ? skeleton->names[joint] : NULL;
}

int32_t lope_skeleton_find(const lope_skeleton *skeleton, const char *name)
{
    for (int32_t joint = 0; name && joint < skeleton->joint_count; joint++)
        if (skeleton->names[joint] && lp_same_name(skeleton->names[joint], name))
            return joint;
    return LOPE_NONE;
}

bool lp_skeleton_within(const lope_skeleton *skeleton, int32_t joint, int32_t top)
{
    while (joint != LOPE_NONE && joint != top)
        joint = skeleton->parents[joint];
    return joint != LOPE_NONE;
}

lope_matrix lp_joint_matrix(const lope_skeleton *skeleton, const lp_pose_block *blocks,
                            int32_t joint, int32_t top)
{
    lope_matrix result = matrix_identity();
    for (int32_t at = joint; at != LOPE_NONE && at != top; at = skeleton->parents[at]) {
        const lope_transform local = block_get_transform(blocks, at);
        const lope_matrix step = lp_matrix_compose(&local);
        result = at == joint ? step : lp_matrix_mul(&step, &result);
    }
    return result;
}

void lp_skeleton_rest_model(const lope_skeleton *skeleton, lope_matrix *model)
{
    for (int32_t i = 0; i < skeleton->joint_count; i++) {
        const lp_link link = skeleton->order[i];
        const lope_transform rest = block_get_transform(skeleton->rest, link.joint);
        const lope_matrix local = lp_matrix_compose(&rest);
        model[link.joint] =
            link.parent == LOPE_NONE ? local : lp_matrix_mul(&model[link.parent], &local);
    }
}
