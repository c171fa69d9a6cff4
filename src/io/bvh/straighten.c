/* Makes a pose that a biped took into one that it can rest in. */
#include "io/bvh/rest.h"

static const vec3 UP = {0, 1, 0}, DOWN = {0, -1, 0};

void lp_bvh_turn(lp_bvh_study *study, int32_t joint, quat turn)
{
    lp_bvh_joint *const joints = study->capture->joints;
    if (joint == LOPE_NONE || !joints[joint].rotations)
        return;
    const quat now = study->places[joint].rotation;
    const quat own = quat_from_parts(quat_unrotate(now, quat_vector(turn)), turn.w);
    joints[joint].rest.rotation = quat_unit(quat_mul(joints[joint].rest.rotation, own));
    lp_bvh_place_joints(study->capture, BVH_REST_POSE, study->places);
}

static void set_rotation(lp_bvh_study *study, int32_t joint, quat rotation)
{
    if (joint != LOPE_NONE)
        lp_bvh_turn(study, joint, quat_mul(rotation, quat_inverse(study->places[joint].rotation)));
}

/* Zero if either is absent. */
static vec3 direction(const lp_bvh_study *study, int32_t from, int32_t to)
{
    if (from == LOPE_NONE || to == LOPE_NONE)
        return v3(0, 0, 0);
    return v3_unit(v3_sub(study->places[to].position, study->places[from].position));
}

static void aim(lp_bvh_study *study, int32_t joint, int32_t towards, vec3 way)
{
    const vec3 now = direction(study, joint, towards);
    if (!v3_is_zero(now) && !v3_is_zero(way))
        lp_bvh_turn(study, joint, quat_between(now, way));
}

static bool leans(const lp_bvh_study *study, int32_t from, int32_t to, vec3 forward)
{
    return fabsf(v3_dot(direction(study, from, to), forward)) > sine(12 * LP_DEGREE);
}

bool lp_bvh_stands_to_attention(const lp_bvh_study *study, const lope_rig *rig)
{
    for (const lp_limb *leg = rig->legs; leg < rig->legs + SIDE_COUNT; leg++)
        if (leans(study, leg->upper, leg->lower, rig->forward) ||
            leans(study, leg->lower, leg->end, rig->forward))
            return false;
    return !rig->animal.leg_count && !leans(study, rig->hips, rig->head, rig->forward);
}

static quat turn_to_face_forward(const lp_bvh_study *study, const lope_rig *rig)
{
    if (rig->animal.leg_count)
        return quat_about_y(-arc_tangent(rig->forward.x, rig->forward.z));
    const vec3 left = direction(study, rig->legs[RIGHT].upper, rig->legs[LEFT].upper);
    return quat_about_y(arc_tangent(left.z, left.x));
}

void lp_bvh_face_forward(lp_bvh_study *study, const lope_rig *rig)
{
    lp_bvh_turn(study, study->capture->hips, turn_to_face_forward(study, rig));
}

/* The CMU skeleton's zero pose has its legs 20 degrees apart from upright, feet and all. */
void lp_bvh_close_legs(lp_bvh_study *study, const lope_rig *rig)
{
    for (const lp_limb *leg = rig->legs; leg < rig->legs + SIDE_COUNT; leg++) {
        const vec3 way = direction(study, leg->upper, leg->end);
        if (v3_length(v3_flat(v3_reject(way, rig->forward))) > sine(15 * LP_DEGREE))
            aim(study, leg->upper, leg->end, DOWN);
    }
}

/* From the head down, so that each bone is aimed along the one below it; then all of them up. */
static void straighten_trunk(lp_bvh_study *study, const lope_rig *rig)
{
    const lp_bvh_joint *const joints = study->capture->joints;
    const int32_t top = rig->head != LOPE_NONE ? rig->head : rig->chest;
    const quat head = study->places[top].rotation;
    if (top == rig->hips)
        return;
    for (int32_t joint = joints[top].parent; joint != rig->hips; joint = joints[joint].parent)
        aim(study, joint, top, direction(study, joints[joint].parent, joint));
    aim(study, rig->hips, top, UP);
    if (top == rig->head)
        set_rotation(study, top, head);
}

static void straighten_arm(lp_bvh_study *study, const lp_limb *arm, int32_t side)
{
    aim(study, arm->lower, arm->end, direction(study, arm->upper, arm->lower));
    aim(study, arm->upper, arm->lower, v3(side_sign(side), 0, 0));
}

/* A foot is flat when its ankle is lowest. */
static void straighten_leg(lp_bvh_study *study, const lp_limb *leg, quat facing, float slack)
{
    aim(study, leg->lower, leg->end, direction(study, leg->upper, leg->lower));
    aim(study, leg->upper, leg->lower, DOWN);
    const int32_t parts[] = {leg->end, leg->toe};
    for (int32_t i = 0; leg->end != LOPE_NONE && i < LP_COUNT(parts) && parts[i] != LOPE_NONE; i++)
        set_rotation(study, parts[i],
                     quat_mul(facing, lp_bvh_usual_rotation(study, parts[i], leg->end, slack)));
}

void lp_bvh_straighten(lp_bvh_study *study, const lope_rig *rig)
{
    const quat facing = turn_to_face_forward(study, rig);
    lp_bvh_turn(study, study->capture->hips, facing);
    straighten_trunk(study, rig);
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        straighten_arm(study, &rig->arms[side], side);
        straighten_leg(study, &rig->legs[side], facing, 0.01f * rig->hip_height);
    }
}
