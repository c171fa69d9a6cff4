#include "motion/machine/mirror.h"

#include <string.h>

#include "anim/clip.h"
#include "anim/joints.h"

static bool skip_sides(const char **left, const char **right)
{
    static const char *const sides[][2] = {
        {"Left", "Right"}, {"left", "right"}, {"LEFT", "RIGHT"}, {"L", "R"}, {"l", "r"}};
    for (int32_t i = 0; i < LP_COUNT(sides); i++) {
        const size_t left_length = strlen(sides[i][0]), right_length = strlen(sides[i][1]);
        if (strncmp(*left, sides[i][0], left_length) == 0 &&
            strncmp(*right, sides[i][1], right_length) == 0) {
            *left += left_length;
            *right += right_length;
            return true;
        }
    }
    return false;
}

/* Whether the names differ, and only in their sides. */
static bool opposite(const char *a, const char *b)
{
    bool differ = false;
    while (*a || *b) {
        if (*a == *b) {
            a++;
            b++;
        } else if (skip_sides(&a, &b) || skip_sides(&b, &a)) {
            differ = true;
        } else {
            return false;
        }
    }
    return differ;
}

/* A twin hangs from the parent's twin. There, a joint of the same name will do too. */
static int32_t find_twin(const lope_skeleton *skeleton, const lp_mirror_joint *joints, lp_link link)
{
    const char *const name = lope_skeleton_name(skeleton, link.joint);
    const int32_t parent = link.parent == LOPE_NONE ? LOPE_NONE : joints[link.parent].twin;
    for (int32_t other = 0; name && other < skeleton->joint_count; other++) {
        if (skeleton->parents[other] != parent || joints[other].twin != other)
            continue;
        const char *const other_name = lope_skeleton_name(skeleton, other);
        if (other_name && (opposite(name, other_name) ||
                           (parent != link.parent && strcmp(name, other_name) == 0)))
            return other;
    }
    return link.joint;
}

/* A rest pose that is a little lopsided should not tilt the plane. */
static vec3 snap_to_axis(vec3 normal)
{
    const float near = 0.96f;
    return fabsf(normal.x) > near ? v3(1, 0, 0) : fabsf(normal.z) > near ? v3(0, 0, 1) : normal;
}

lp_mirror lp_mirror_make(const lope_skeleton *skeleton, const bool *moved, lp_arena *arena,
                         lp_arena *scratch)
{
    lp_mirror_joint *const joints = LP_NEW(arena, lp_mirror_joint, skeleton->joint_count);
    lope_matrix *const model = LP_NEW(scratch, lope_matrix, skeleton->joint_count);
    if (!joints || !model)
        return (lp_mirror){0};
    lp_skeleton_rest_model(skeleton, model);
    for (int32_t i = 0; i < skeleton->joint_count; i++) {
        const int32_t parent = skeleton->parents[i];
        joints[i].twin = i;
        joints[i].parent = parent == LOPE_NONE ? matrix_identity() : model[parent];
        joints[i].parent_rotation = lp_matrix_turning(&joints[i].parent);
        lp_matrix_invert(&joints[i].parent, &joints[i].parent_inverse);
    }
    vec3 across = v3(0, 0, 0);
    for (int32_t i = 0; i < skeleton->joint_count; i++) {
        const int32_t joint = skeleton->order[i].joint;
        if (joints[joint].twin != joint)
            continue;
        const int32_t twin = find_twin(skeleton, joints, skeleton->order[i]);
        joints[joint].twin = twin;
        joints[twin].twin = joint;
        const vec3 gap = v3_sub(matrix_origin(&model[joint]), matrix_origin(&model[twin]));
        if (moved[joint] || moved[twin])
            across = v3_madd(across, gap, v3_dot(across, gap) < 0 ? -1.0f : 1.0f);
    }
    return (lp_mirror){joints, snap_to_axis(v3_unit_or(v3_flat(across), v3(1, 0, 0)))};
}

lope_vec3 lp_mirror_vector(const lp_mirror *mirror, lope_vec3 v)
{
    return v3_madd(v, mirror->normal, -2 * v3_dot(v, mirror->normal));
}

static float rescale(float rest, float scale, float twin_rest)
{
    return fabsf(twin_rest) > 1e-12f ? rest * (scale / twin_rest) : scale;
}

static lope_transform reflect(const lp_mirror *mirror, const lope_pose *pose, int32_t joint)
{
    const lp_mirror_joint *const own = &mirror->joints[joint];
    const lp_mirror_joint *const twin = &mirror->joints[own->twin];
    const lope_transform rest = block_get_transform(pose->skeleton->rest, joint),
                         twin_rest = block_get_transform(pose->skeleton->rest, own->twin),
                         now = block_get_transform(pose->blocks, own->twin);
    const vec3 shift = lp_mirror_vector(
        mirror, matrix_direction(&twin->parent, v3_sub(now.translation, twin_rest.translation)));
    const quat turn = quat_mul(now.rotation, quat_inverse(twin_rest.rotation));
    const vec3 axis =
        lp_mirror_vector(mirror, quat_rotate(twin->parent_rotation, quat_vector(turn)));
    /* A reflection reverses the sense of a turn. */
    const quat reflected = quat_from_parts(quat_unrotate(own->parent_rotation, axis), -turn.w);
    return (lope_transform){v3_add(rest.translation, matrix_direction(&own->parent_inverse, shift)),
                            quat_mul(reflected, rest.rotation),
                            v3(rescale(rest.scale.x, now.scale.x, twin_rest.scale.x),
                               rescale(rest.scale.y, now.scale.y, twin_rest.scale.y),
                               rescale(rest.scale.z, now.scale.z, twin_rest.scale.z))};
}

void lp_mirror_pose(const lp_mirror *mirror, const lope_pose *from, lope_pose *to)
{
    for (int32_t joint = 0; joint < from->skeleton->joint_count; joint++) {
        const lope_transform local = reflect(mirror, from, joint);
        block_set_transform(to->blocks, joint, &local);
    }
    memcpy(to->morphs, from->morphs, (size_t)from->skeleton->morph_count * sizeof *to->morphs);
}

void lp_mirror_keyed(const lp_mirror *mirror, const lope_skeleton *skeleton, const uint8_t *from,
                     uint8_t *to)
{
    const uint32_t morph = 1U << LOPE_PATH_MORPH;
    memcpy(to, from, (size_t)clip_keyed_size(skeleton));
    for (int32_t joint = 0; joint < skeleton->joint_count; joint++)
        to[joint] = (uint8_t)((from[mirror->joints[joint].twin] & ~morph) | (from[joint] & morph));
}
