/* Spreads the attitudes of hips, chest and head over whatever joints a rig has. */
#include "motion/biped/biped.h"

/* Rolls, then pitches, then yaws. */
static quat turn_of(lp_attitude attitude)
{
    sine_cosine half[4];
    half_angles(attitude.yaw, attitude.pitch, attitude.roll, 0, half);
    const sine_cosine y = half[0], p = half[1], r = half[2];
    return (quat){y.cos * p.sin * r.cos + y.sin * p.cos * r.sin,
                  y.sin * p.cos * r.cos - y.cos * p.sin * r.sin,
                  y.cos * p.cos * r.sin - y.sin * p.sin * r.cos,
                  y.cos * p.cos * r.cos + y.sin * p.sin * r.sin};
}

static void pose_arm(const lp_anatomy *anatomy, int32_t side, const lp_trunk_pose *trunk,
                     quat chest, lp_bearing *posture)
{
    const lp_arm_anatomy *const arm = &anatomy->arms[side];
    const lp_arm_pose *const pose = &trunk->arms[side];
    const float out = side_sign(side);
    /* An arm of one piece points to where the hand would be. */
    lp_arm_pose aimed = *pose;
    aimed.elbow = minf(pose->elbow, 160 * LP_DEGREE);
    aimed.swing +=
        anatomy->handles[HANDLE_FOREARM + side].joint == LOPE_NONE ? 0.2f * pose->elbow : 0;
    aimed.swing = clampf(aimed.swing, -LP_PI, LP_PI);

    const lp_arm_frames frames = arm_frames(&aimed, side);
    posture[HANDLE_UPPER_ARM + side].turn =
        quat_mul(chest, quat_mul(frames.upper, arm->bones.upper_unrest));
    posture[HANDLE_FOREARM + side].turn =
        quat_mul(chest, quat_mul(frames.lower, arm->bones.lower_unrest));
    /* The shoulder drops with the arm and goes a little way with its swing. */
    const vec3 half_turn =
        v3_scale(v3(0, 0.1f * pose->swing, arm->shrug), -0.5f * out * trunk->shoulder_drop);
    posture[HANDLE_CLAVICLE + side].turn =
        quat_mul(chest, quat_unit(quat_from_parts(half_turn, 1)));
}

quat lp_trunk_bend(const lp_anatomy *anatomy, const lp_trunk_pose *trunk, lp_bearing *posture)
{
    const quat hips = turn_of(trunk->hips), chest = turn_of(trunk->chest),
               head = turn_of(trunk->head);
    posture[HANDLE_HIPS].turn = hips;
    posture[HANDLE_HEAD].turn = head;
    for (int32_t i = 1; i <= anatomy->spine_count; i++)
        posture[HANDLE_SPINE + i - 1].turn =
            i < anatomy->spine_count
                ? quat_nlerp(hips, chest, (float)i / (float)anatomy->spine_count)
                : chest;
    for (int32_t i = 0; i < anatomy->neck_count; i++)
        posture[HANDLE_NECK + i].turn =
            quat_nlerp(chest, head, (float)(i + 1) / (float)(anatomy->neck_count + 1));
    return chest;
}

void lp_trunk_apply(const lp_anatomy *anatomy, const lp_trunk_pose *trunk, lp_bearing *posture)
{
    const quat chest = lp_trunk_bend(anatomy, trunk, posture);
    for (int32_t side = 0; side < SIDE_COUNT; side++)
        pose_arm(anatomy, side, trunk, chest, posture);
}

void lp_trunk_place(const lp_anatomy *anatomy, vec3 middle, lp_bearing *posture)
{
    const vec3 offset =
        v3_sub(anatomy->handles[HANDLE_HIPS].rest_position, v3(0, anatomy->hip_height, 0));
    posture[HANDLE_HIPS].position = v3_add(middle, quat_rotate(posture[HANDLE_HIPS].turn, offset));
}
