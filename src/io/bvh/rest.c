/* Rigs are measured in the rest pose, which must stand upright on level feet. BVH has none: its
 * zero pose may be a T pose, lie on its back, or have every bone along one axis. */
#include "io/bvh/rest.h"

#include <float.h>

enum {
    MOST_BODY_JOINTS = 2000 /* More is a crowd or a cloud of markers, and keeps its zero pose. */
};

static float change_after(const lp_bvh_capture *capture, int32_t frame)
{
    float sum = 0;
    for (const lp_bvh_joint *joint = capture->joints;
         joint < capture->joints + capture->joint_count; joint++)
        if (joint->rotations)
            sum += quat_angle(
                quat_mul(quat_inverse(joint->rotations[frame]), joint->rotations[frame + 1]));
    return sum;
}

/* Many takes begin with one frame of T pose, from which they jump into the motion. */
static bool begins_with_jump(const lp_bvh_capture *capture)
{
    if (capture->frame_count < 4)
        return false;
    const float after = minf(change_after(capture, 1), change_after(capture, 2));
    return change_after(capture, 0) > 1 + 3 * after;
}

/* The joints that carry the body stay at their offsets, wherever the frame has them. */
static void rest_as(lp_bvh_study *study, int32_t frame)
{
    const lp_bvh_capture *const capture = study->capture;
    for (int32_t i = 0; i < capture->joint_count; i++) {
        lp_bvh_joint *const joint = &capture->joints[i];
        joint->rest = lp_bvh_local(joint, frame);
        if (i <= capture->hips)
            joint->rest.translation = joint->offset;
    }
    lp_bvh_place_joints(capture, BVH_REST_POSE, study->places);
}

static void rest_as_usual(lp_bvh_study *study)
{
    const lp_bvh_capture *const capture = study->capture;
    rest_as(study, study->samples[study->tallest].frame);
    for (int32_t i = 0; i < capture->joint_count; i++) {
        lp_bvh_joint *const joint = &capture->joints[i];
        const quat above =
            joint->parent == LOPE_NONE ? quat_identity() : study->places[joint->parent].rotation;
        if (i < capture->hips)
            joint->rest.rotation = quat_identity();
        else if (joint->rotations)
            joint->rest.rotation =
                quat_mul(quat_inverse(above), lp_bvh_usual_rotation(study, i, i, FLT_MAX));
        study->places[i].rotation = quat_mul(above, joint->rest.rotation);
    }
    lp_bvh_place_joints(capture, BVH_REST_POSE, study->places);
}

/* NULL if the rest pose shows no body. It goes with the capture's arena. */
static const lope_rig *find_rig(const lp_bvh_capture *capture)
{
    const lope_allocator allocator = lp_arena_allocator(capture->arena);
    int32_t *const parents = LP_NEW(capture->arena, int32_t, capture->joint_count);
    lope_transform *const rest = LP_NEW(capture->arena, lope_transform, capture->joint_count);
    const char **const names = LP_NEW(capture->arena, const char *, capture->joint_count);
    if (capture->arena->failed)
        return NULL;
    for (int32_t i = 0; i < capture->joint_count; i++) {
        parents[i] = capture->joints[i].parent;
        rest[i] = capture->joints[i].rest;
        names[i] = capture->joints[i].name;
    }
    lope_skeleton_def bones;
    lope_skeleton_def_init(&bones, sizeof bones);
    bones.allocator = &allocator;
    bones.parents = parents;
    bones.rest = rest;
    bones.names = names;
    bones.joint_count = capture->joint_count;
    lope_skeleton *skeleton;
    if (lope_skeleton_create(&bones, &skeleton, NULL) != LOPE_OK)
        return NULL;
    lope_rig_def def;
    lope_rig_def_init(&def, sizeof def);
    def.allocator = &allocator;
    def.skeleton = skeleton;
    lope_rig *rig;
    return lope_rig_create(&def, &rig, NULL) == LOPE_OK ? rig : NULL;
}

static bool stands_in_first_frame(lp_bvh_study *study)
{
    rest_as(study, 0);
    const lope_rig *const rig = find_rig(study->capture);
    if (!rig || !lp_bvh_stands_to_attention(study, rig))
        return false;
    lp_bvh_close_legs(study, rig);
    lp_bvh_face_forward(study, rig);
    lp_warn(study->capture->warner, "bvh-rest",
            "the first frame is apart from the motion, and is taken for the rest pose");
    return true;
}

static vec3 nearest_axis(vec3 way)
{
    const float most = maxf(fabsf(way.x), maxf(fabsf(way.y), fabsf(way.z)));
    if (fabsf(way.y) == most)
        return v3(0, copysignf(1, way.y), 0);
    return fabsf(way.z) == most ? v3(0, 0, copysignf(1, way.z)) : v3(copysignf(1, way.x), 0, 0);
}

static bool stands_in_zero_pose(lp_bvh_study *study)
{
    rest_as(study, BVH_ZERO_POSE);
    const lope_rig *rig = find_rig(study->capture);
    const vec3 up = nearest_axis(lp_bvh_usual_up(study));
    if (!rig && up.y < 1) {
        lp_bvh_turn(study, study->capture->hips, quat_between(up, v3(0, 1, 0)));
        rig = find_rig(study->capture);
    }
    if (rig)
        lp_bvh_close_legs(study, rig);
    return rig;
}

static bool stands_as_usual(lp_bvh_study *study)
{
    rest_as_usual(study);
    const lope_rig *const rig = find_rig(study->capture);
    if (!rig)
        return false;
    if (rig->animal.leg_count)
        lp_bvh_face_forward(study, rig);
    else
        lp_bvh_straighten(study, rig);
    lp_warn(study->capture->warner, "bvh-rest",
            "its offsets make no standing body, so a rest pose is made from the motion");
    return true;
}

static void put_on_floor(const lp_bvh_study *study)
{
    const lp_bvh_capture *const capture = study->capture;
    int32_t mover = capture->hips;
    while (mover >= 0 && !capture->joints[mover].translations)
        mover--;
    if (mover < 0)
        return;
    const float lowest = lp_bvh_lowest(capture, study->places);
    const float size = study->places[capture->hips].position.y - lowest;
    const vec3 lift = v3(0, lp_bvh_floor(study, size) - lowest, 0);
    lope_transform *const rest = &capture->joints[mover].rest;
    const quat above = mover > 0 ? study->places[mover - 1].rotation : quat_identity();
    rest->translation = v3_add(rest->translation, quat_unrotate(above, lift));
}

lope_status lp_bvh_choose_rest(lp_bvh_capture *capture, lope_error *error)
{
    for (int32_t i = 0; i < capture->joint_count; i++)
        capture->joints[i].rest = lp_bvh_local(&capture->joints[i], BVH_ZERO_POSE);
    if (capture->frame_count == 0 || capture->joint_count > MOST_BODY_JOINTS)
        return LOPE_OK;
    capture->calibrated = begins_with_jump(capture);
    lp_bvh_study study = lp_bvh_study_of(capture);
    if (capture->arena->failed)
        return LP_NO_MEMORY(error);
    capture->calibrated = capture->calibrated && stands_in_first_frame(&study);
    if (capture->calibrated ||
        (lp_bvh_zero_pose_is_lifelike(&study) && stands_in_zero_pose(&study)) ||
        stands_as_usual(&study))
        put_on_floor(&study);
    else
        rest_as(&study, BVH_ZERO_POSE);
    return capture->arena->failed ? LP_NO_MEMORY(error) : LOPE_OK;
}
