/* Both solvers work in the space of the turning joint's parent, so that no scale or mirror above
 * it can skew the result. */
#include <lope/ik.h>

#include "anim/joints.h"
#include "base/def.h"

LP_NO_TAIL_PADDING(lope_two_bone_def, weight);
LP_NO_TAIL_PADDING(lope_aim_def, weight);

/* Uneven scale inside a limb makes the fold only approximate, so it is corrected and retried. */
enum {
    FOLD_ATTEMPTS = 12,
    MOST_ANCESTORS = 32, /* To walk down; a longer line of them goes by matrices. */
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

/* Takes a point and a direction from model space to that of the joint's parent. Undoing each
 * ancestor in turn is several times quicker than inverting their product. */
static bool carry_inward(const lope_pose *pose, int32_t joint, vec3 *point, vec3 *direction)
{
    const int32_t *const parents = pose->skeleton->parents;
    int32_t line[MOST_ANCESTORS], count = 0;
    for (; count < MOST_ANCESTORS && parents[joint] != LOPE_NONE; joint = parents[joint])
        line[count++] = parents[joint];
    vec3 p = *point, d = *direction;
    if (parents[joint] != LOPE_NONE) {
        lope_matrix inward;
        if (!to_parent_space(pose, joint, &inward))
            return false;
        p = matrix_point(&inward, p);
        d = matrix_direction(&inward, d);
    }
    while (count-- > 0) {
        const lope_transform above = block_get_transform(pose->blocks, line[count]);
        p = quat_unrotate(above.rotation, v3_sub(p, above.translation));
        d = quat_unrotate(above.rotation, d);
        if (above.scale.x != 1 || above.scale.y != 1 || above.scale.z != 1) {
            const vec3 shrink = v3(1 / above.scale.x, 1 / above.scale.y, 1 / above.scale.z);
            p = v3_mul(p, shrink);
            d = v3_mul(d, shrink);
        }
    }
    *point = p;
    *direction = d;
    return isfinite(v3_dot(p, p) + v3_dot(d, d));
}

/* Turns about `axis` by the angle of the point (x, y), `radius` from the origin. Half-angle
 * identities give it with no trigonometry, each accurate on its own side. Not unit length. */
static inline quat long_turn(vec3 axis, float y, float x, float radius)
{
    return x >= 0 ? quat_from_parts(v3_scale(axis, y), radius + x)
                  : quat_from_parts(v3_scale(axis, radius - x), y);
}

/* Turns about `axis` until `from` lies on the same side of it as `to`. Not unit length. */
static inline quat long_twist(vec3 axis, vec3 from, vec3 to)
{
    from = v3_reject(from, axis);
    to = v3_reject(to, axis);
    const float from_square = v3_dot(from, from), to_square = v3_dot(to, to);
    if (from_square < 1e-10f || to_square < 1e-10f)
        return quat_identity();
    return long_turn(axis, v3_dot(from, v3_cross(to, axis)), v3_dot(from, to),
                     sqrtf(from_square * to_square));
}

/* A limb as the middle joint's parent sees it. */
typedef struct limb {
    lope_matrix to_outer; /* To the space of the upper joint's parent. */
    vec3 outer_root;      /* The upper joint, there. */
    vec3 knee;
    vec3 thigh, shin; /* From upper to middle, and from middle to end. */
    vec3 hinge;
    float even_scale; /* The size of `to_outer`, if that is the same every way; or 0. */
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
    return quat_unit(long_turn(l->hinge, sin_wanted * cos_now - cos_wanted * sin_now,
                               cos_wanted * cos_now + sin_wanted * sin_now, 1));
}

static quat fold_to_reach(const limb *l, float distance, float soften)
{
    if (l->even_scale > 0 && soften == 0)
        return fold_to(l, distance / l->even_scale);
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

/* The usual limb: two bones, with none between, and the upper one evenly scaled. */
static bool measure_plain_bones(const lope_two_bone_def *def, const lope_pose *pose, limb *l)
{
    const int32_t *const parents = pose->skeleton->parents;
    const lope_transform upper = block_get_transform(pose->blocks, def->upper);
    const vec3 scale = upper.scale;
    if (parents[def->end] != def->middle || parents[def->middle] != def->upper ||
        !(fabsf(scale.y - scale.x) + fabsf(scale.z - scale.x) < 1e-6f * scale.x))
        return false;
    const lope_transform middle = block_get_transform(pose->blocks, def->middle);
    l->to_outer = lp_matrix_compose(&upper);
    l->even_scale = scale.x;
    l->thigh = l->knee;
    l->shin =
        quat_rotate(middle.rotation,
                    v3_mul(middle.scale, block_get_vec3(pose->blocks, def->end, ROW_TRANSLATION)));
    return true;
}

static bool measure_any_bones(const lope_two_bone_def *def, const lope_pose *pose, limb *l)
{
    const lope_skeleton *const skeleton = pose->skeleton;
    const int32_t above_middle = skeleton->parents[def->middle];
    const lope_matrix end = lp_joint_matrix(skeleton, pose->blocks, def->end, above_middle);
    lope_matrix from_outer;
    l->to_outer =
        lp_joint_matrix(skeleton, pose->blocks, above_middle, skeleton->parents[def->upper]);
    if (!lp_matrix_invert(&l->to_outer, &from_outer))
        return false;
    l->even_scale = 0;
    l->thigh = v3_sub(l->knee, matrix_point(&from_outer, l->outer_root));
    l->shin = v3_sub(matrix_origin(&end), l->knee);
    return true;
}

static vec3 find_hinge(const limb *l, vec3 pole)
{
    const vec3 thigh = v3_unit(l->thigh), bend = v3_cross(thigh, v3_unit(l->shin));
    if (v3_dot(bend, bend) > 1e-6f)
        return v3_unit(bend);
    lope_matrix from_outer;
    lp_matrix_invert(&l->to_outer, &from_outer);
    return v3_unit_or(v3_cross(matrix_direction(&from_outer, pole), thigh),
                      v3_perpendicular(thigh));
}

static bool measure_limb(const lope_two_bone_def *def, const lope_pose *pose, vec3 pole, limb *l)
{
    l->outer_root = block_get_vec3(pose->blocks, def->upper, ROW_TRANSLATION);
    l->knee = block_get_vec3(pose->blocks, def->middle, ROW_TRANSLATION);
    if (!measure_plain_bones(def, pose, l) && !measure_any_bones(def, pose, l))
        return false;
    l->hinge = v3_is_zero(def->hinge) ? find_hinge(l, pole)
                                      : quat_rotate(block_get_rotation(pose->blocks, def->middle),
                                                    v3_unit(def->hinge));
    return true;
}

/* `turn` may have any length. */
static inline void turn_joint(lope_pose *pose, int32_t joint, quat turn, float weight)
{
    const quat share = weight < 1 ? quat_slerp(quat_identity(), quat_unit(turn), weight) : turn;
    block_set_rotation(pose->blocks, joint,
                       quat_unit(quat_mul(share, block_get_rotation(pose->blocks, joint))));
}

static void solve_limb(const lope_two_bone_def *def, lope_pose *pose)
{
    vec3 target = def->target, pole = def->pole;
    limb l;
    if (!carry_inward(pose, def->upper, &target, &pole))
        return;
    pole = v3_unit(pole);
    if (!measure_limb(def, pose, pole, &l))
        return;
    const vec3 to_target = v3_sub(target, l.outer_root);
    const quat fold = fold_to_reach(&l, v3_length(to_target), def->soften);
    const vec3 span = v3_unit_or(outer_span(&l, fold), v3(0, 1, 0)),
               aim = v3_unit_or(to_target, span);
    const quat swing = quat_between(span, aim);
    /* Taken from the hinge, the knee's direction holds even when the limb is straight. */
    const vec3 kneecap = v3_cross(v3_add(l.thigh, quat_rotate(fold, l.shin)), l.hinge);
    const quat twist =
        long_twist(aim, quat_rotate(swing, v3_unit(matrix_direction(&l.to_outer, kneecap))), pole);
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
    const quat turn = quat_mul(
        quat_unit(long_twist(aim, up, v3_unit(matrix_direction(&inward, full.pole)))), swing);
    const float angle = quat_angle(turn);
    turn_joint(pose, full.joint, turn,
               full.weight * (angle > full.max_angle ? full.max_angle / angle : 1));
    return LOPE_OK;
}
