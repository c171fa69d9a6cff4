/* Both solvers work in the space of the turning joint's parent, so that no scale or mirror above
 * it can skew the result. */
#include <lope/ik.h>

#include "anim/joints.h"
#include "base/def.h"

LP_NO_TAIL_PADDING(lope_two_bone_def, weight);
LP_NO_TAIL_PADDING(lope_aim_def, weight);

/* Uneven scale inside a limb makes the fold only approximate, so it is corrected and retried. */
enum {
    FOLD_ATTEMPTS = 12
};

void lope_two_bone_def_init(lope_two_bone_def *def, size_t size)
{
    const lope_two_bone_def defaults = {
        .upper = LOPE_NONE, .middle = LOPE_NONE, .end = LOPE_NONE, .weight = 1};
    def_write(def, size, &defaults, sizeof defaults);
}

void lope_aim_def_init(lope_aim_def *def, size_t size)
{
    const lope_aim_def defaults = {.joint = LOPE_NONE,
                                   .forward = {0, 0, 1},
                                   .pole = {0, 1, 0},
                                   .max_angle = LP_PI,
                                   .weight = 1};
    def_write(def, size, &defaults, sizeof defaults);
}

static bool is_share(float value)
{
    return value >= 0 && value <= 1;
}

static bool to_parent_space(const lope_pose *pose, int32_t joint, lope_matrix *inverse)
{
    const lope_matrix parent =
        lp_joint_matrix(pose->skeleton, pose->blocks, pose->skeleton->parents[joint], LOPE_NONE);
    return lp_matrix_invert(&parent, inverse);
}

/* Turns about `axis` by the angle of the point (x, y). Half-angle identities give the quaternion
 * with no trigonometry; each of the two is accurate on its own side. */
static quat turn_by(vec3 axis, float y, float x)
{
    const float radius = sqrtf(x * x + y * y);
    return quat_unit(x >= 0 ? quat_from_parts(v3_scale(axis, y), radius + x)
                            : quat_from_parts(v3_scale(axis, radius - x), y));
}

/* Turns about `axis` until `from` lies on the same side of it as `to`. */
static quat twist_towards(vec3 axis, vec3 from, vec3 to)
{
    from = v3_reject(from, axis);
    to = v3_reject(to, axis);
    if (v3_dot(from, from) < 1e-10f || v3_dot(to, to) < 1e-10f)
        return quat_identity();
    return turn_by(axis, v3_dot(v3_cross(from, to), axis), v3_dot(from, to));
}

/* A limb as the middle joint's parent sees it. */
typedef struct limb {
    lope_matrix to_outer; /* To the space of the upper joint's parent. */
    vec3 outer_root;      /* The upper joint, there. */
    vec3 knee;
    vec3 thigh, shin; /* From upper to middle, and from middle to end. */
    vec3 hinge;
} limb;

static vec3 outer_span(const limb *l, quat fold)
{
    return v3_sub(matrix_point(&l->to_outer, v3_add(l->knee, quat_rotate(fold, l->shin))),
                  l->outer_root);
}

/* The turn about the hinge that sets the ends `length` apart, or as near as can be. */
static quat fold_to(const limb *l, float length)
{
    const vec3 thigh = v3_reject(l->thigh, l->hinge), shin = v3_reject(l->shin, l->hinge);
    const float along = v3_dot(v3_add(l->thigh, l->shin), l->hinge),
                product = v3_length(thigh) * v3_length(shin);
    if (!isnormal(product))
        return quat_identity();
    const float excess =
        length * length - along * along - v3_dot(thigh, thigh) - v3_dot(shin, shin);
    const float cos_wanted = clampf(excess / (2 * product), -1, 1),
                sin_wanted = complement(cos_wanted);
    const float cos_now = v3_dot(thigh, shin) / product,
                sin_now = v3_dot(v3_cross(thigh, shin), l->hinge) / product;
    return turn_by(l->hinge, sin_wanted * cos_now - cos_wanted * sin_now,
                   cos_wanted * cos_now + sin_wanted * sin_now);
}

static quat fold_to_reach(const limb *l, float distance, float soften)
{
    const float inner_reach = v3_length(l->thigh) + v3_length(l->shin);
    const quat straighten = fold_to(l, inner_reach);
    const float reach = v3_length(outer_span(l, straighten));
    const float zone = soften * reach, easing = distance - (reach - zone);
    if (zone > 0 && easing > 0)
        distance = reach - zone * exponential(-easing / zone);
    if (distance >= reach)
        return straighten;
    float length = distance * inner_reach / reach;
    quat fold = fold_to(l, length);
    for (int32_t attempt = 1; attempt < FOLD_ATTEMPTS; attempt++) {
        const float got = v3_length(outer_span(l, fold));
        if (fabsf(got - distance) <= 1e-6f * reach)
            break;
        length = clampf(length + (distance - got) * inner_reach / reach, 0, inner_reach);
        fold = fold_to(l, length);
    }
    return fold;
}

static bool measure_limb(const lope_two_bone_def *def, const lope_pose *pose, vec3 pole, limb *l)
{
    const lope_skeleton *const skeleton = pose->skeleton;
    const int32_t above_middle = skeleton->parents[def->middle];
    const lope_matrix end = lp_joint_matrix(skeleton, pose->blocks, def->end, above_middle);
    lope_matrix from_outer;
    l->to_outer =
        lp_joint_matrix(skeleton, pose->blocks, above_middle, skeleton->parents[def->upper]);
    if (!lp_matrix_invert(&l->to_outer, &from_outer))
        return false;
    l->outer_root = block_get_vec3(pose->blocks, def->upper, ROW_TRANSLATION);
    l->knee = block_get_vec3(pose->blocks, def->middle, ROW_TRANSLATION);
    l->thigh = v3_sub(l->knee, matrix_point(&from_outer, l->outer_root));
    l->shin = v3_sub(matrix_origin(&end), l->knee);
    const vec3 thigh = v3_unit(l->thigh), bend = v3_cross(thigh, v3_unit(l->shin));
    if (!v3_is_zero(def->hinge))
        l->hinge = v3_unit(quat_rotate(block_get_rotation(pose->blocks, def->middle), def->hinge));
    else if (v3_dot(bend, bend) > 1e-6f)
        l->hinge = v3_unit(bend);
    else
        l->hinge = v3_unit_or(v3_cross(matrix_direction(&from_outer, pole), thigh),
                              v3_perpendicular(thigh));
    return true;
}

static void turn_joint(lope_pose *pose, int32_t joint, quat turn, float weight)
{
    const quat share = weight < 1 ? quat_slerp(quat_identity(), turn, weight) : turn;
    block_set_rotation(pose->blocks, joint,
                       quat_unit(quat_mul(share, block_get_rotation(pose->blocks, joint))));
}

static void solve_limb(const lope_two_bone_def *def, lope_pose *pose)
{
    lope_matrix inward;
    limb l;
    if (!to_parent_space(pose, def->upper, &inward))
        return;
    const vec3 pole = v3_unit(matrix_direction(&inward, def->pole));
    if (!measure_limb(def, pose, pole, &l))
        return;
    const vec3 to_target = v3_sub(matrix_point(&inward, def->target), l.outer_root);
    const quat fold = fold_to_reach(&l, v3_length(to_target), def->soften);
    const vec3 span = v3_unit_or(outer_span(&l, fold), v3(0, 1, 0)),
               aim = v3_unit_or(to_target, span);
    const quat swing = quat_between(span, aim);
    /* Taken from the hinge, the knee's direction holds even when the limb is straight. */
    const vec3 kneecap = v3_cross(v3_add(l.thigh, quat_rotate(fold, l.shin)), l.hinge);
    const quat twist = twist_towards(
        aim, quat_rotate(swing, v3_unit(matrix_direction(&l.to_outer, kneecap))), pole);
    turn_joint(pose, def->middle, fold, def->weight);
    turn_joint(pose, def->upper, quat_mul(twist, swing), def->weight);
}

static bool hangs_from(const lope_skeleton *skeleton, int32_t joint, int32_t top)
{
    return skeleton_has_joint(skeleton, joint) && joint != top &&
           lp_skeleton_within(skeleton, joint, top);
}

lope_status lope_ik_two_bone(const lope_two_bone_def *def, lope_pose *pose, float *miss)
{
    const lope_skeleton *const skeleton = pose->skeleton;
    lope_two_bone_def full;
    if (!LP_READ_DEF(lope_two_bone_def, full, def) ||
        !hangs_from(skeleton, full.end, full.middle) ||
        !hangs_from(skeleton, full.middle, full.upper) || !v3_finite(full.target) ||
        !v3_finite(full.pole) || !v3_finite(full.hinge) || !is_share(full.soften) ||
        !is_share(full.weight))
        return LOPE_ERROR_ARGUMENT;
    solve_limb(&full, pose);
    if (miss) {
        const lope_matrix end = lp_joint_matrix(skeleton, pose->blocks, full.end, LOPE_NONE);
        *miss = v3_distance(matrix_origin(&end), full.target);
    }
    return LOPE_OK;
}

lope_status lope_ik_aim(const lope_aim_def *def, lope_pose *pose)
{
    lope_aim_def full;
    if (!LP_READ_DEF(lope_aim_def, full, def) || !skeleton_has_joint(pose->skeleton, full.joint) ||
        !v3_finite(full.target) || !v3_finite(full.forward) || v3_is_zero(full.forward) ||
        !v3_finite(full.offset) || !v3_finite(full.up) || !v3_finite(full.pole) ||
        !(full.max_angle >= 0) || !is_share(full.weight))
        return LOPE_ERROR_ARGUMENT;
    lope_matrix inward;
    if (!to_parent_space(pose, full.joint, &inward))
        return LOPE_OK;
    const lope_transform transform = block_get_transform(pose->blocks, full.joint);
    const lope_matrix local = lp_matrix_compose(&transform);
    const vec3 to_target = v3_sub(matrix_point(&inward, full.target), transform.translation);
    const vec3 forward = v3_unit(matrix_direction(&local, full.forward)),
               offset = matrix_direction(&local, full.offset);
    /* Turning keeps distances, so the point that must land on the target is the one on the line
     * of sight that is as far from the joint. */
    const vec3 beside = v3_reject(offset, forward);
    const float ahead = sqrtf(maxf(v3_dot(to_target, to_target) - v3_dot(beside, beside), 0));
    const vec3 sight = v3_unit_or(v3_madd(beside, forward, ahead), v3(0, 0, 1)),
               aim = v3_unit_or(to_target, sight);
    const quat swing = quat_between(sight, aim);
    const vec3 up = quat_rotate(swing, v3_unit(matrix_direction(&local, full.up)));
    const quat turn =
        quat_mul(twist_towards(aim, up, v3_unit(matrix_direction(&inward, full.pole))), swing);
    const float angle = quat_angle(turn);
    turn_joint(pose, full.joint, turn,
               full.weight * (angle > full.max_angle ? full.max_angle / angle : 1));
    return LOPE_OK;
}
