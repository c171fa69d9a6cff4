/* Moves a clip's hips, and bends its legs to where the planter has its feet. */
#include "anim/joints.h"
#include "motion/planter.h"

/* In leg lengths. */
static const float deepest_dip = 0.22f, tightest_fold = 0.3f, swing_slack = 0.12f;

float lp_planter_reach_ceiling(const lp_clip_leg *clip, vec3 ankle)
{
    const vec3 leg = v3_sub(ankle, clip->hip);
    const float least_drop = maxf(clip->hip.y - clip->ankle.y - deepest_dip * clip->longest, 0);
    const float drop_squared = squared(clip->longest) - v3_dot(v3_flat(leg), v3_flat(leg));
    return leg.y + sqrtf(maxf(drop_squared, squared(least_drop)));
}

/* The least that the hips can rise and not fold the leg double. */
static float reach_floor(const lp_clip_leg *clip, vec3 ankle)
{
    return ankle.y - clip->hip.y + minf(clip->hip.y - clip->ankle.y, tightest_fold * clip->longest);
}

float lp_planter_slack(const lp_planted_foot *foot)
{
    return (1 - foot->press) * swing_slack * foot->clip.longest;
}

/* How far a moved foot must rise to have no point in the ground; negative if it is clear. */
static float depth_in_ground(const lope_planter *planter, int32_t side, const lope_transform *move)
{
    const lp_clip_leg *const clip = &planter->feet[side].clip;
    float depth = -INFINITY;
    for (int32_t i = 0; i < clip->count; i++) {
        const vec3 point = planter_moved(move, clip->points[i]);
        depth = maxf(depth, lp_planter_probe(&planter->scene, point).height - point.y);
    }
    return depth;
}

static void raise_hips(const lope_rig *rig, lope_pose *pose, float rise)
{
    const int32_t joints[] = {rig->hips, rig->arms[LEFT].end, rig->arms[RIGHT].end};
    for (int32_t i = 0; i < LP_COUNT(joints); i++)
        if (i == 0 ||
            (joints[i] != LOPE_NONE && !lp_skeleton_within(rig->skeleton, joints[i], rig->hips)))
            lp_reach_move(rig, pose, joints[i],
                          v3_add(lp_reach_position(rig, pose, joints[i]), v3(0, rise, 0)));
}

/* In character space. `shin_end` is where the clip's ankle is now that the hips have moved. */
static void solve_leg(const lope_planter *planter, lope_pose *pose, int32_t side, vec3 shin_end,
                      vec3 ankle, quat turn)
{
    const lope_rig *const rig = planter->rig;
    const lp_limb *const leg = &rig->legs[side];
    const quat foot = lp_reach_carrier(rig, pose, reach_last_joint(leg)).turn;
    const vec3 hip = lp_reach_position(rig, pose, leg->upper),
               knee = lp_reach_position(rig, pose, leg->lower);
    /* The knee keeps the clip's plane; a straight one has none, and takes the thigh's. */
    const vec3 carried =
        quat_rotate(lp_reach_carrier(rig, pose, leg->upper).turn, planter->knee_hinges[side]);
    const vec3 bend = v3_cross(v3_unit(v3_sub(knee, hip)), v3_unit(v3_sub(shin_end, knee)));
    const vec3 hinge = v3_lerp(carried, v3_unit(bend), smoothstep(0, 0.15f, v3_dot(bend, carried)));
    const vec3 span = v3_sub(ankle, hip);
    const float reachable = minf(planter->feet[side].clip.longest, v3_length(span));
    const lp_reach limb = {.upper = leg->upper,
                           .lower = leg->lower,
                           .end = shin_end,
                           .upper_hinge = hinge,
                           .lower_hinge = hinge,
                           .target = v3_madd(hip, v3_unit(span), reachable),
                           .pole = v3_cross(span, hinge)};
    const vec3 reached = lp_reach_solve(rig, pose, &limb);
    if (leg->end == LOPE_NONE)
        return;
    if (leg->detached)
        lp_reach_move(rig, pose, leg->end, reached);
    const quat now = lp_reach_carrier(rig, pose, leg->end).turn;
    lp_reach_turn(rig, pose, leg->end, quat_mul(quat_mul(turn, foot), quat_inverse(now)));
}

static void write_stiff_pose(const lope_planter *planter, lope_pose *pose, float weight)
{
    lope_transform move = transform_identity();
    move.translation.y = planter->pelvis.value;
    const float depth =
        maxf(depth_in_ground(planter, LEFT, &move), depth_in_ground(planter, RIGHT, &move));
    raise_hips(planter->rig, pose, weight * (planter->pelvis.value + maxf(depth, 0)));
}

static void write_pose(const lope_planter *planter, lope_pose *pose, sine_cosine yaw, float weight)
{
    vec3 ankles[SIDE_COUNT];
    quat turns[SIDE_COUNT];
    float rise = weight * planter->pelvis.value, least_rise = -INFINITY;
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        const lp_clip_leg *const clip = &planter->feet[side].clip;
        const lope_transform move = lp_planter_foot_move(&planter->feet[side]);
        vec3 ankle = planter_moved(&move, clip->ankle);
        ankle.y += maxf(depth_in_ground(planter, side, &move), 0);
        ankles[side] = v3_lerp(clip->ankle, ankle, weight);
        turns[side] = quat_slerp(quat_identity(), move.rotation, weight);
        rise = minf(rise, lp_planter_reach_ceiling(clip, ankles[side]) +
                              lp_planter_slack(&planter->feet[side]));
        least_rise = maxf(least_rise, reach_floor(clip, ankles[side]));
    }
    rise = maxf(rise, least_rise);
    raise_hips(planter->rig, pose, rise);
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        const lp_clip_leg *const clip = &planter->feet[side].clip;
        const vec3 shin_end = v3_add(clip->ankle, v3(0, rise, 0));
        /* A foot that is out of reach rises; drawn toward the hip, it could enter a riser. */
        ankles[side].y += maxf(rise - lp_planter_reach_ceiling(clip, ankles[side]), 0);
        solve_leg(planter, pose, side, v3_unyaw(shin_end, yaw), v3_unyaw(ankles[side], yaw),
                  quat_from_parts(v3_unyaw(quat_vector(turns[side]), yaw), turns[side].w));
    }
}

void lp_planter_write_pose(const lope_planter *planter, lope_pose *pose, sine_cosine yaw,
                           float weight)
{
    if (planter->stiff)
        write_stiff_pose(planter, pose, weight);
    else
        write_pose(planter, pose, yaw, weight);
}
