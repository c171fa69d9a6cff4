#include "motion/gait/poser.h"

static int32_t handle_of(const lp_handle *handles, int32_t count, int32_t joint)
{
    for (int32_t i = 0; i < count; i++)
        if (handles[i].joint == joint)
            return i;
    return LOPE_NONE;
}

static void set_lane(lp_four_quats *four, int32_t lane, quat q)
{
    four->x[lane] = q.x;
    four->y[lane] = q.y;
    four->z[lane] = q.z;
    four->w[lane] = q.w;
}

static void add_to_batch(const lope_rig *rig, int32_t index, const lp_handle *handle, int32_t place,
                         lp_poser *poser)
{
    lp_handle_batch *const batch = &poser->batches[place / 4];
    const int32_t joint = handle->joint;
    const quat parent = lp_matrix_turning(rig_parent_rest(rig, joint));
    batch->places = handle->placed || (place % 4 > 0 && batch->places);
    for (int32_t lane = place % 4; lane < 4; lane++) {
        batch->handles[lane] = index;
        batch->anchors[lane] = handle->anchor;
        batch->joints[lane] = joint;
        set_lane(&batch->into_parent, lane, quat_inverse(parent));
        set_lane(&batch->at_rest, lane,
                 quat_mul(parent, block_get_rotation(rig->skeleton->rest, joint)));
    }
    poser->batch_count = place / 4 + 1;
}

void lp_poser_bind(const lope_rig *rig, lp_handle *handles, int32_t count, lp_poser *poser)
{
    const int32_t *const parents = rig->skeleton->parents;
    int32_t bound = 0;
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
        handle->rest_position = rig_rest_position(rig, handle->joint);
        lp_matrix_invert(rig_parent_rest(rig, handle->joint), &handle->parent_inverse);
        add_to_batch(rig, i, handle, bound++, poser);
    }
}

static inline lp_four_quats gather(const quat *const q[4])
{
    return (lp_four_quats){{q[0]->x, q[1]->x, q[2]->x, q[3]->x},
                           {q[0]->y, q[1]->y, q[2]->y, q[3]->y},
                           {q[0]->z, q[1]->z, q[2]->z, q[3]->z},
                           {q[0]->w, q[1]->w, q[2]->w, q[3]->w}};
}

static inline lp_four_quats multiply(lp_four_quats a, lp_four_quats b)
{
    return (lp_four_quats){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                           a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                           a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
                           a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

static bool is_given(const lp_handle *handle)
{
    return handle->placed || handle->located;
}

static vec3 position_of(const lp_handle *handles, const lp_bearing *bearings, int32_t index)
{
    vec3 sum = v3(0, 0, 0);
    for (; !is_given(&handles[index]) && handles[index].anchor != LOPE_NONE;
         index = handles[index].anchor) {
        const int32_t anchor = handles[index].anchor;
        sum =
            v3_add(sum, quat_rotate(bearings[anchor].turn, v3_sub(handles[index].rest_position,
                                                                  handles[anchor].rest_position)));
    }
    return v3_add(sum, is_given(&handles[index]) ? bearings[index].position
                                                 : handles[index].rest_position);
}

static void place_joint(const lp_handle *handles, const lp_bearing *bearings, int32_t index,
                        lp_pose_block *blocks)
{
    const int32_t anchor = handles[index].anchor;
    vec3 as_at_rest = bearings[index].position;
    if (anchor != LOPE_NONE) {
        const vec3 from_anchor = v3_sub(as_at_rest, position_of(handles, bearings, anchor));
        as_at_rest = v3_add(handles[anchor].rest_position,
                            quat_unrotate(bearings[anchor].turn, from_anchor));
    }
    block_set_vec3(blocks, handles[index].joint, ROW_TRANSLATION,
                   matrix_point(&handles[index].parent_inverse, as_at_rest));
}

void lp_poser_apply(const lp_poser *poser, const lp_handle *handles, const lp_bearing *bearings,
                    lp_pose_block *blocks)
{
    static const quat unturned = {0, 0, 0, 1};
    for (const lp_handle_batch *batch = poser->batches; batch < poser->batches + poser->batch_count;
         batch++) {
        const quat *own[4], *above[4];
        for (int32_t lane = 0; lane < 4; lane++) {
            const int32_t index = batch->handles[lane], anchor = batch->anchors[lane];
            own[lane] = &bearings[index].turn;
            above[lane] = anchor == LOPE_NONE ? &unturned : &bearings[anchor].turn;
        }
        const lp_four_quats carried = gather(above),
                            undo = {-carried.x, -carried.y, -carried.z, carried.w};
        const lp_four_quats local =
            multiply(multiply(batch->into_parent, undo), multiply(gather(own), batch->at_rest));
        for (int32_t lane = 0; lane < 4; lane++)
            block_set_rotation(blocks, batch->joints[lane],
                               (quat){local.x[lane], local.y[lane], local.z[lane], local.w[lane]});
        for (int32_t lane = 0; batch->places && lane < 4; lane++)
            if (handles[batch->handles[lane]].placed)
                place_joint(handles, bearings, batch->handles[lane], blocks);
    }
}

void lp_poser_bend(const lope_rig *rig, int32_t joint, quat turn, lp_pose_block *blocks)
{
    const quat parent = lp_matrix_turning(rig_parent_rest(rig, joint));
    const quat seen = quat_from_parts(quat_unrotate(parent, quat_vector(turn)), turn.w);
    block_set_rotation(blocks, joint,
                       quat_mul(seen, block_get_rotation(rig->skeleton->rest, joint)));
}
