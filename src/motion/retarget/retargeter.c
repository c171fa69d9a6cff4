#include "motion/retarget/retargeter.h"

#include "anim/joints.h"
#include "base/def.h"

/* NOLINTNEXTLINE(bugprone-sizeof-expression): the size of the pointer is what is meant. */
LP_NO_TAIL_PADDING(lope_retargeter_def, target);

void lope_retargeter_def_init(lope_retargeter_def *def, size_t size)
{
    const lope_retargeter_def defaults = {0};
    def_write(def, size, &defaults, sizeof defaults);
}

static lope_status fill(lope_retargeter *r, const lope_retargeter_def *def, lope_error *error)
{
    const int32_t source_count = def->source->skeleton->joint_count;
    const int32_t target_count = def->target->skeleton->joint_count;
    r->source = def->source;
    r->target = def->target;
    r->sources = LP_NEW(&r->arena, lp_source_joint, source_count);
    r->model = LP_NEW(&r->arena, lope_matrix, source_count);
    r->targets = LP_NEW(&r->arena, lp_target_joint, target_count);
    if (r->arena.failed)
        return LP_NO_MEMORY(error);
    for (int32_t joint = 0; joint < source_count; joint++)
        r->sources[joint].unrest = quat_inverse(lp_matrix_turning(&r->source->rest[joint]));
    for (int32_t joint = 0; joint < target_count; joint++)
        r->targets[joint].parent_rest = lp_matrix_turning(rig_parent_rest(r->target, joint));
    lp_retarget_link_trunk(r);
    lp_retarget_link_legs(r);
    return lp_retarget_link_arms(r, error);
}

lope_status lope_retargeter_create(const lope_retargeter_def *def, lope_retargeter **retargeter,
                                   lope_error *error)
{
    lope_retargeter_def full;
    *retargeter = NULL;
    if (!LP_READ_DEF(lope_retargeter_def, full, def))
        return LP_UNINITIALISED(error, lope_retargeter_def);
    if (!full.source || !full.target)
        return LP_BAD_ARGUMENT(error, "a retargeter needs a source rig and a target");
    if (lope_rig_leg_count(full.source) != lope_rig_leg_count(full.target))
        return LP_FAIL(error, LOPE_ERROR_UNSUPPORTED,
                       "motion for %d legs cannot be retargeted to a rig with %d",
                       lope_rig_leg_count(full.source), lope_rig_leg_count(full.target));
    lope_retargeter *const made = lp_owner_create(full.allocator, sizeof *made);
    const lope_status status = made ? fill(made, &full, error) : LP_NO_MEMORY(error);
    *retargeter = lp_owner_keep(made, status);
    return status;
}

void lope_retargeter_destroy(lope_retargeter *retargeter)
{
    lp_owner_destroy(retargeter);
}

/* False if any joint is too far out to compute with. */
static bool read_source(lope_retargeter *r, const lope_pose *pose)
{
    const int32_t count = pose->skeleton->joint_count;
    lope_pose_to_model(pose, r->model, count);
    for (int32_t joint = 0; joint < count; joint++) {
        lp_source_joint *const source = &r->sources[joint];
        if (!source->used)
            continue;
        const lope_matrix posed = lp_matrix_mul(&r->source->to_character, &r->model[joint]);
        source->now = (lp_posed_joint){
            matrix_origin(&posed), quat_unit(quat_mul(lp_matrix_turning(&posed), source->unrest))};
        if (!matrix_finite(&posed) || !(v3_length(source->now.position) * maxf(r->scale, 1) < 1e9f))
            return false;
    }
    return true;
}

static lp_posed_joint parent_stance(const lope_retargeter *r, int32_t joint)
{
    const int32_t parent = r->target->skeleton->parents[joint];
    return parent != LOPE_NONE
               ? r->targets[parent].now
               : (lp_posed_joint){matrix_origin(&r->target->to_character), quat_identity()};
}

void lp_retarget_follow(lope_retargeter *r, bool afresh)
{
    const lope_skeleton *const skeleton = r->target->skeleton;
    for (int32_t i = 0; i < skeleton->joint_count; i++) {
        const int32_t index = skeleton->order[i].joint;
        lp_target_joint *const joint = &r->targets[index];
        const lp_posed_joint parent = parent_stance(r, index);
        const vec3 offset = v3_sub(rig_rest_position(r->target, index),
                                   matrix_origin(rig_parent_rest(r->target, index)));
        if (afresh || !joint->placed)
            joint->now.position = v3_add(parent.position, quat_rotate(parent.turn, offset));
        if (afresh ? !joint->linked : !joint->turned)
            joint->now.turn = parent.turn;
    }
}

static void turn_linked(lope_retargeter *r)
{
    for (lp_target_joint *joint = r->targets; joint < r->targets + r->target->skeleton->joint_count;
         joint++)
        if (joint->linked)
            joint->now.turn = quat_mul(quat_nlerp(r->sources[joint->from].now.turn,
                                                  r->sources[joint->to].now.turn, joint->share),
                                       joint->align);
}

/* Both roots move as a whole character would. */
static void place_root(lope_retargeter *r)
{
    const lp_posed_joint *const source = &r->sources[r->source_root].now;
    const vec3 offset = v3_madd(rig_rest_position(r->target, r->target_root),
                                rig_rest_position(r->source, r->source_root), -r->scale);
    r->targets[r->target_root].now.position =
        v3_madd(quat_rotate(source->turn, offset), source->position, r->scale);
}

static void place_loose_hands(lope_retargeter *r)
{
    for (const lp_limb *arm = r->target->arms; arm < r->target->arms + SIDE_COUNT; arm++)
        if (arm->detached)
            r->targets[arm->end].now.position = target_point(
                r, (lp_carried_point){arm->lower != LOPE_NONE ? arm->lower : arm->upper, arm->tip});
}

static void write_joint(const lope_retargeter *r, int32_t index, lp_pose_block *blocks)
{
    const lp_target_joint *const joint = &r->targets[index];
    const lp_posed_joint parent = parent_stance(r, index);
    if (joint->turned) {
        const quat turn = quat_mul(quat_inverse(parent.turn), joint->now.turn);
        const quat local =
            quat_from_parts(quat_unrotate(joint->parent_rest, quat_vector(turn)), turn.w);
        block_set_rotation(blocks, index,
                           quat_unit(quat_mul(local, block_get_rotation(blocks, index))));
    }
    lope_matrix to_parent;
    if (joint->placed && lp_matrix_invert(rig_parent_rest(r->target, index), &to_parent)) {
        const vec3 offset =
            quat_unrotate(parent.turn, v3_sub(joint->now.position, parent.position));
        block_set_vec3(blocks, index, ROW_TRANSLATION, matrix_direction(&to_parent, offset));
    }
}

lope_status lope_retargeter_pose(lope_retargeter *retargeter, const lope_pose *source,
                                 lope_pose *target)
{
    lope_retargeter *const r = retargeter;
    if (source->skeleton != r->source->skeleton || target->skeleton != r->target->skeleton ||
        !read_source(r, source))
        return LOPE_ERROR_ARGUMENT;
    turn_linked(r);
    lp_retarget_follow(r, true);
    if (r->target_root != LOPE_NONE)
        place_root(r);
    lp_retarget_stand(r);
    place_loose_hands(r);
    lp_retarget_follow(r, false);
    lope_pose_reset(target);
    for (int32_t joint = 0; joint < target->skeleton->joint_count; joint++)
        write_joint(r, joint, target->blocks);
    return LOPE_OK;
}

lope_transform lope_retargeter_motion(const lope_retargeter *retargeter,
                                      const lope_transform *motion)
{
    /* From the source's model space to the target's. */
    lope_matrix to_model, back;
    lp_matrix_invert(&retargeter->target->to_character, &to_model);
    const float scale = retargeter->scale;
    const lope_matrix scaling =
        lp_matrix_compose(&(lope_transform){{0, 0, 0}, quat_identity(), {scale, scale, scale}});
    lope_matrix across = lp_matrix_mul(&scaling, &retargeter->source->to_character);
    across = lp_matrix_mul(&to_model, &across);
    lp_matrix_invert(&across, &back);
    const vec3 origin =
        v3_add(quat_rotate(motion->rotation, matrix_origin(&back)), motion->translation);
    const vec3 axis = quat_rotate(lp_matrix_turning(&across), quat_vector(motion->rotation));
    return (lope_transform){
        matrix_point(&across, origin), quat_from_parts(axis, motion->rotation.w), {1, 1, 1}};
}
