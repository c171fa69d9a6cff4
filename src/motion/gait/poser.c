#include "motion/gait/poser.h"

static const lope_matrix *parent_at_rest(const lope_rig *rig, int32_t joint)
{
    const int32_t parent = rig->skeleton->parents[joint];
    return parent == LOPE_NONE ? &rig->to_character : &rig->rest[parent];
}

static int32_t handle_of(const lp_handle *handles, int32_t count, int32_t joint)
{
    for (int32_t i = 0; i < count; i++)
        if (handles[i].joint == joint)
            return i;
    return LOPE_NONE;
}

void lp_poser_bind(const lope_rig *rig, lp_handle *handles, int32_t count)
{
    const int32_t *const parents = rig->skeleton->parents;
    for (int32_t i = 0; i < count; i++) {
        lp_handle *const handle = &handles[i];
        if (handle->joint == LOPE_NONE || handle_of(handles, i, handle->joint) != LOPE_NONE) {
            handle->joint = LOPE_NONE;
            continue;
        }
        handle->anchor = LOPE_NONE;
        for (int32_t above = parents[handle->joint];
             above != LOPE_NONE && handle->anchor == LOPE_NONE; above = parents[above])
            handle->anchor = handle_of(handles, count, above);
        const lope_matrix *const parent = parent_at_rest(rig, handle->joint);
        handle->into_parent = quat_inverse(lp_matrix_turning(parent));
        handle->at_rest = quat_mul(quat_inverse(handle->into_parent),
                                   block_get_rotation(rig->skeleton->rest, handle->joint));
        handle->rest_position = matrix_origin(&rig->rest[handle->joint]);
        lp_matrix_invert(parent, &handle->parent_inverse);
    }
}

static quat turned_local(quat turn, quat into_parent, quat at_rest)
{
    return quat_mul(into_parent, quat_mul(turn, at_rest));
}

static vec3 position_of(const lp_handle *handles, const lp_bearing *bearings, int32_t index)
{
    vec3 sum = v3(0, 0, 0);
    for (; !handles[index].placed && handles[index].anchor != LOPE_NONE;
         index = handles[index].anchor) {
        const int32_t anchor = handles[index].anchor;
        sum =
            v3_add(sum, quat_rotate(bearings[anchor].turn, v3_sub(handles[index].rest_position,
                                                                  handles[anchor].rest_position)));
    }
    return v3_add(sum,
                  handles[index].placed ? bearings[index].position : handles[index].rest_position);
}

void lp_poser_apply(const lp_handle *handles, const lp_bearing *bearings, int32_t count,
                    lp_pose_block *blocks)
{
    for (int32_t i = 0; i < count; i++) {
        const lp_handle *const handle = &handles[i];
        const int32_t anchor = handle->anchor;
        if (handle->joint == LOPE_NONE)
            continue;
        const quat own = anchor == LOPE_NONE
                             ? bearings[i].turn
                             : quat_mul(quat_inverse(bearings[anchor].turn), bearings[i].turn);
        block_set_rotation(blocks, handle->joint,
                           turned_local(own, handle->into_parent, handle->at_rest));
        if (!handle->placed)
            continue;
        vec3 as_at_rest = bearings[i].position;
        if (anchor != LOPE_NONE) {
            const vec3 from_anchor = v3_sub(as_at_rest, position_of(handles, bearings, anchor));
            as_at_rest = v3_add(handles[anchor].rest_position,
                                quat_unrotate(bearings[anchor].turn, from_anchor));
        }
        block_set_vec3(blocks, handle->joint, ROW_TRANSLATION,
                       matrix_point(&handle->parent_inverse, as_at_rest));
    }
}

void lp_poser_bend(const lope_rig *rig, int32_t joint, quat turn, lp_pose_block *blocks)
{
    const quat parent = lp_matrix_turning(parent_at_rest(rig, joint));
    const quat at_rest = quat_mul(parent, block_get_rotation(rig->skeleton->rest, joint));
    block_set_rotation(blocks, joint, turned_local(turn, quat_inverse(parent), at_rest));
}
