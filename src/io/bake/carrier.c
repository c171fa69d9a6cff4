#include "io/bake/carrier.h"

#include "anim/joints.h"
#include "motion/rig/root.h"

/* The cosine between axes that should be square, or the error in their lengths. */
static const float visible_shear = 0.01f;

static bool is_rigid(const lope_matrix *m)
{
    for (int32_t i = 0; i < 3; i++) {
        const vec3 axis = matrix_column(m, i);
        if (fabsf(v3_length(axis) - 1) > visible_shear ||
            fabsf(v3_dot(axis, matrix_column(m, (i + 1) % 3))) > visible_shear)
            return false;
    }
    return true;
}

static lope_matrix model_motion(const lp_place *place, double unit)
{
    const lope_point at = place->position;
    const lope_transform motion = {
        v3((float)(at.x / unit), (float)(at.y / unit), (float)(at.z / unit)),
        quat_about_y(wrap_turns(place->heading)), v3(1, 1, 1)};
    return lp_matrix_compose(&motion);
}

/* Travel is a motion of model space, which the top has to make in its parent's space. */
static lope_status carry(lp_take *take, const lp_stage *stage, int32_t top, lope_error *error)
{
    const lope_skeleton *const skeleton = stage->skeleton;
    const lope_matrix parent =
        lp_joint_matrix(skeleton, skeleton->rest, skeleton->parents[top], LOPE_NONE);
    lope_matrix to_parent;
    /* What is scaled to nothing cannot be seen to stay behind. */
    if (!lp_matrix_invert(&parent, &to_parent))
        return LOPE_OK;
    for (int32_t i = 0; i < take->key_count; i++) {
        const lope_matrix in_model = model_motion(&take->keys[i].place, stage->rig->unit);
        const lope_matrix moved_parent = lp_matrix_mul(&in_model, &parent);
        const lope_matrix motion = lp_matrix_mul(&to_parent, &moved_parent);
        if (!is_rigid(&motion))
            return LP_BAD_DATA(error,
                               "node %d: the nodes above it are scaled unevenly, so it cannot turn "
                               "without shear; apply their scale, or bake in place",
                               top);
        lope_transform *const local = &take->keys[i].joints[top];
        local->translation = matrix_point(&motion, local->translation);
        local->rotation = quat_mul(lp_matrix_decompose(&motion).rotation, local->rotation);
    }
    return LOPE_OK;
}

lope_status lp_carrier_apply(lp_take *take, const lp_stage *stage, lope_error *error)
{
    for (int32_t joint = 0; joint < stage->rig->skeleton->joint_count; joint++)
        if (lp_rig_is_top(stage->rig, joint))
            LP_TRY(carry(take, stage, joint, error));
    const int32_t holder = stage->rider.holder;
    const bool apart = stage->rider.rig && stage->skeleton->parents[holder] == LOPE_NONE;
    return apart ? carry(take, stage, holder, error) : LOPE_OK;
}
