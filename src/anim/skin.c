#include "anim/joints.h"
#include "anim/kernels.h"
#include "base/def.h"
#include "base/error.h"

LP_NO_TAIL_PADDING(lope_skin_def, reserved);

void lope_skin_def_init(lope_skin_def *def, size_t size)
{
    const lope_skin_def defaults = {0};
    def_write(def, size, &defaults, sizeof defaults);
}

/* Each joint's last slot goes with the product for its first child. */
static void share_products(lope_skin *skin, int32_t *slots_by_joint)
{
    const lope_skeleton *const skeleton = skin->skeleton;
    for (int32_t joint = 0; joint < skeleton->joint_count; joint++)
        slots_by_joint[joint] = LOPE_NONE;
    for (int32_t slot = 0; slot < skin->slot_count; slot++)
        slots_by_joint[skin->joints[slot] / matrix_offset(1)] = slot;
    for (int32_t i = 0; i < skeleton->joint_count - skeleton->root_count; i++) {
        int32_t *const slot = &slots_by_joint[skin->products[i].parent / matrix_offset(1)];
        if (*slot == LOPE_NONE)
            continue;
        skin->products[i].parent_slot = matrix_offset(*slot);
        skin->leaves[*slot].parent_slot = LOPE_NONE;
        *slot = LOPE_NONE;
    }
    for (int32_t slot = 0; slot < skin->slot_count; slot++)
        if (skin->leaves[slot].parent_slot >= 0)
            skin->leaves[skin->leaf_count++] = skin->leaves[slot];
}

static lope_status plan_products(lope_skin *skin, lope_error *error)
{
    const int32_t joint_count = skin->skeleton->joint_count;
    skin->leaves = LP_NEW(&skin->arena, lp_product, skin->slot_count);
    if (!skin->leaves)
        return LP_NO_MEMORY(error);
    for (int32_t slot = 0; slot < skin->slot_count; slot++)
        skin->leaves[slot] = (lp_product){0, skin->joints[slot], matrix_offset(slot)};
    /* A scene may have a skin for each node, and these must not each take the skeleton's size. */
    if (skin->slot_count < joint_count / 8) {
        skin->products = skin->skeleton->products;
        skin->leaf_count = skin->slot_count;
        return LOPE_OK;
    }
    lp_arena scratch = lp_arena_make(&skin->arena.allocator);
    int32_t *const slots_by_joint = LP_NEW(&scratch, int32_t, joint_count);
    skin->products = LP_COPY(&skin->arena, lp_product, skin->skeleton->products, joint_count);
    const bool failed = scratch.failed || skin->arena.failed;
    if (!failed)
        share_products(skin, slots_by_joint);
    lp_arena_release(scratch);
    return failed ? LP_NO_MEMORY(error) : LOPE_OK;
}

static lope_status fill(lope_skin *skin, const lope_skin_def *def, lope_error *error)
{
    skin->skeleton = def->skeleton;
    skin->slot_count = def->slot_count;
    skin->joints = LP_NEW(&skin->arena, ptrdiff_t, def->slot_count);
    skin->inverse_binds = LP_NEW(&skin->arena, lope_matrix, def->slot_count);
    if (skin->arena.failed)
        return LP_NO_MEMORY(error);
    for (int32_t slot = 0; slot < def->slot_count; slot++) {
        skin->inverse_binds[slot] =
            def->inverse_binds ? def->inverse_binds[slot] : matrix_identity();
        if (!skeleton_has_joint(def->skeleton, def->joints[slot]))
            return LP_BAD_DATA(error, "joints[%d]: joint %d does not exist (there are %d)", slot,
                               def->joints[slot], def->skeleton->joint_count);
        skin->joints[slot] = matrix_offset(def->joints[slot]);
        if (!matrix_finite(&skin->inverse_binds[slot]))
            return LP_BAD_DATA(error, "inverse_binds[%d]: a number is not finite", slot);
    }
    return plan_products(skin, error);
}

lope_status lope_skin_create(const lope_skin_def *def, lope_skin **skin, lope_error *error)
{
    lope_skin_def full;
    *skin = NULL;
    if (!LP_READ_DEF(lope_skin_def, full, def))
        return LP_UNINITIALISED(error, lope_skin_def);
    if (!full.skeleton || full.slot_count < 1 || !full.joints)
        return LP_BAD_ARGUMENT(error, "a skin needs a skeleton and at least one joint");
    lope_skin *const made = lp_owner_create(full.allocator, sizeof *made);
    const lope_status status = made ? fill(made, &full, error) : LP_NO_MEMORY(error);
    *skin = lp_owner_keep(made, status);
    return status;
}

void lope_skin_destroy(lope_skin *skin)
{
    lp_owner_destroy(skin);
}
int32_t lope_skin_slot_count(const lope_skin *skin)
{
    return skin->slot_count;
}

static bool arrays_suit(const lope_skin *skin, const lope_matrix *model, int32_t model_count,
                        const lope_matrix *palette, int32_t palette_count)
{
    return model && palette && model != palette && model_count >= skin->skeleton->joint_count &&
           palette_count >= skin->slot_count;
}

lope_status lope_skin_palette(const lope_skin *skin, const lope_matrix *model, int32_t model_count,
                              lope_matrix *palette, int32_t palette_count)
{
    if (!arrays_suit(skin, model, model_count, palette, palette_count))
        return LOPE_ERROR_ARGUMENT;
    skin->skeleton->kernels->palette(skin, model, palette);
    return LOPE_OK;
}

lope_status lope_pose_to_palette(const lope_pose *pose, const lope_skin *skin, lope_matrix *model,
                                 int32_t model_count, lope_matrix *palette, int32_t palette_count)
{
    if (pose->skeleton != skin->skeleton ||
        !arrays_suit(skin, model, model_count, palette, palette_count))
        return LOPE_ERROR_ARGUMENT;
    skin->skeleton->kernels->to_palette(pose, skin, model, palette);
    return LOPE_OK;
}
