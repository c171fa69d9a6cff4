/* Places the target's body and feet. A foot's place is the source's, scaled, plus an offset that is
 * constant while that foot is down; so what was still stays still, with no need to detect it. */
#include "motion/retarget/retargeter.h"

enum {
    BISECTIONS = 20
};

static const float MOST_FOLD = 2.6f;  /* Radians at one joint. */
static const float MOST_SINK = 0.15f; /* Hip heights that the body gives for a foot to reach. */

typedef struct foot_goal {
    vec3 ankle;
    float grounded; /* 1 on the ground, and 0 well above it. */
    float lifted;   /* The same reversed, but rising as soon as it leaves the ground. */
} foot_goal;

typedef struct leg_pose {
    vec3 bones[MOST_LEG_BONES], hinges[MOST_LEG_BONES];
    float angles[MOST_LEG_BONES]; /* The most that each joint turns in this solution. */
    int32_t count;
} leg_pose;

/* How a foot would be turned if it stood flat. */
typedef struct heading {
    quat turn;
    float trust; /* 0 for a foot on its side, which has none. */
} heading;

static heading heading_of(quat sole)
{
    /* The sideways axis gives it whatever the foot's pitch. */
    const vec3 across = v3_flat(quat_x_axis(sole));
    return (heading){quat_about_y(arc_tangent(-across.z, across.x)),
                     smoothstep(0.5f, 0.85f, v3_length(across))};
}

static float uprightness(const lope_retargeter *r)
{
    const quat body = r->sources[rig_body(r->source)].now.turn;
    return smoothstep(0.6f, 0.85f, quat_rotate(body, v3(0, 1, 0)).y);
}

/* The offset turns with a foot that may be standing, and otherwise with the body. */
static quat offset_turn(const lope_retargeter *r, heading flat, float grounded)
{
    const float standing = r->source->animal.leg_count ? grounded : maxf(grounded, uprightness(r));
    return quat_nlerp(r->sources[rig_body(r->source)].now.turn, flat.turn, standing * flat.trust);
}

static float grounding(float height)
{
    return 1 - smoothstep(0.04f, 0.3f, height);
}

static float lowest(const lope_retargeter *r, const lp_leg_shape *shape,
                    vec3 (*place)(const lope_retargeter *, lp_carried_point))
{
    float height = INFINITY;
    for (int32_t i = 0; i < shape->outline_count; i++)
        height = minf(height, place(r, shape->outline[i]).y);
    return height;
}

/* A big foot that rolled as far as a small one would push the knee up to the chest. */
static void flatten_foot(lope_retargeter *r, const lp_leg_link *link)
{
    const heading flat = heading_of(r->sources[link->source.anchors[HEEL].joint].now.turn);
    const float grounded =
        grounding(lowest(r, &link->source, source_point) / r->source->hip_height);
    const float share = link->oversize * grounded * flat.trust * uprightness(r);
    const int32_t joints[] = {link->target.leg.foot, link->target.leg.toe};
    for (int32_t i = 0; share > 0 && i < LP_COUNT(joints); i++)
        if (joints[i] != LOPE_NONE)
            r->targets[joints[i]].now.turn =
                quat_nlerp(r->targets[joints[i]].now.turn, flat.turn, share);
}

static foot_goal goal_of(const lope_retargeter *r, const lp_leg_link *link)
{
    const quat sole = r->sources[link->source.anchors[HEEL].joint].now.turn;
    const float clearance = lowest(r, &link->source, source_point);
    const float height = clearance / r->source->hip_height;
    foot_goal goal = {v3(0, 0, 0), grounding(height), smoothstep(0.01f, 0.1f, height)};
    const quat turn = offset_turn(r, heading_of(sole), goal.grounded);
    const vec3 ankle = target_point(r, link->target.ankle);
    /* The lower end of the sole is the one that stays put. Both agree when it is flat. */
    const float on_ball = smoothstep(-0.02f, 0.02f, -quat_z_axis(sole).y);
    for (int32_t i = 0; i < ANCHOR_COUNT; i++) {
        const vec3 place = v3_madd(quat_rotate(turn, link->offsets[i]),
                                   source_point(r, link->source.anchors[i]), r->scale);
        const vec3 to_ankle = v3_sub(ankle, target_point(r, link->target.anchors[i]));
        goal.ankle =
            v3_madd(goal.ankle, v3_add(place, to_ankle), i == BALL ? on_ball : 1 - on_ball);
    }
    /* Feet differ in size and shape, so it is their lowest points that match in height. */
    goal.ankle.y = r->scale * clearance + ankle.y - lowest(r, &link->target, target_point);
    return goal;
}

static vec3 top_of(const lope_retargeter *r, const lp_leg_link *link)
{
    return r->targets[link->target.leg.bones[0]].now.position;
}

/* From where the middle of the legs' tops is now to where it belongs. */
static vec3 body_shift(const lope_retargeter *r)
{
    vec3 shift = {0};
    for (const lp_leg_link *link = r->legs; link < r->legs + r->leg_count; link++) {
        const vec3 source = r->sources[link->source.leg.bones[0]].now.position;
        shift = v3_madd(shift, v3_sub(v3_scale(source, r->scale), top_of(r, link)),
                        1 / (float)r->leg_count);
    }
    return v3_add(shift, r->body_offset);
}

/* The body sinks until every foot that is down is in reach. */
static float body_sink(const lope_retargeter *r, const foot_goal *goals, vec3 shift)
{
    float sink = 0;
    for (int32_t i = 0; i < r->leg_count; i++) {
        const vec3 leg = v3_sub(v3_add(top_of(r, &r->legs[i]), shift), goals[i].ankle);
        const float tallest =
            sqrtf(maxf(squared(r->legs[i].target.length) - squared(v3_length(v3_flat(leg))), 0));
        sink = maxf(sink, goals[i].grounded * (leg.y - tallest));
    }
    return minf(sink, MOST_SINK * r->target->hip_height);
}

/* Each bone's turn, with every joint `share` of the way through its angle. Returns the leg's end.
 */
static vec3 flex(const leg_pose *leg, float share, quat *turns)
{
    vec3 end = leg->bones[0];
    turns[0] = quat_identity();
    for (int32_t i = 1; i < leg->count; i++) {
        turns[i] = quat_mul(turns[i - 1], quat_about(leg->hinges[i], share * leg->angles[i]));
        end = v3_add(end, quat_rotate(turns[i], leg->bones[i]));
    }
    return end;
}

static leg_pose pose_of(const lope_retargeter *r, const lp_leg_shape *shape)
{
    const lp_animal_leg *const leg = &shape->leg;
    leg_pose pose = {.count = leg->bone_count};
    for (int32_t i = 0; i < pose.count; i++) {
        const int32_t joint = leg->bones[i];
        const vec3 end =
            i + 1 < pose.count ? rig_rest_position(r->target, leg->bones[i + 1]) : leg->tip;
        pose.bones[i] = quat_rotate(r->targets[joint].now.turn,
                                    v3_sub(end, rig_rest_position(r->target, joint)));
        if (i > 0)
            pose.hinges[i] = quat_rotate(r->targets[leg->bones[i - 1]].now.turn, shape->hinges[i]);
    }
    return pose;
}

/* All joints straighten together. They fold as far as they are bent at rest, so that a straight
 * foreleg stays straight under weight, and all alike once the foot is lifted. */
static void plan_flexing(leg_pose *pose, const lp_leg_shape *shape, bool folding, float lifted)
{
    float weights[MOST_LEG_BONES], heaviest = 0;
    for (int32_t i = 1; i < pose->count; i++) {
        weights[i] = lerpf(maxf(shape->bends[i], 0.05f), 1, lifted);
        heaviest = maxf(heaviest, weights[i]);
    }
    for (int32_t i = 1; i < pose->count; i++) {
        const vec3 above = v3_reject(pose->bones[i - 1], pose->hinges[i]), below = pose->bones[i];
        const float bend =
            arc_tangent(v3_dot(v3_cross(above, below), pose->hinges[i]), v3_dot(above, below));
        pose->angles[i] = folding ? maxf(MOST_FOLD - bend, 0) * weights[i] / heaviest : -bend;
    }
}

/* An animal's leg in the air swings and stretches as the source's does, each from its own rest. */
static vec3 swung_leg(const lope_retargeter *r, const lp_leg_link *link)
{
    const lp_animal_leg *const source = &link->source.leg, *const target = &link->target.leg;
    const quat body = r->sources[rig_body(r->source)].now.turn;
    const vec3 source_rest = v3_sub(source->tip, rig_rest_position(r->source, source->bones[0]));
    const vec3 rest = v3_sub(target->tip, rig_rest_position(r->target, target->bones[0]));
    const vec3 now =
        v3_sub(source_point(r, link->source.ankle), r->sources[source->bones[0]].now.position);
    const float stretch = v3_length(now) / maxf(v3_length(source_rest), 1e-15f) - 1;
    const float source_slack = link->source.length / maxf(v3_length(source_rest), 1e-15f) - 1;
    const float slack = link->target.length / maxf(v3_length(rest), 1e-15f) - 1;
    const float growth =
        stretch > 0 ? slack * minf(stretch / maxf(source_slack, 0.1f), 0.9f) : stretch;
    return v3_scale(quat_rotate(lp_retarget_align(body, source_rest, now), rest), 1 + growth);
}

static void reach(lope_retargeter *r, const lp_leg_link *link, const foot_goal *goal)
{
    const lp_leg_shape *const shape = &link->target;
    const vec3 top = top_of(r, link);
    vec3 wanted = v3_sub(goal->ankle, top);
    if (r->target->animal.leg_count)
        wanted = v3_lerp(swung_leg(r, link), wanted, goal->grounded);
    leg_pose pose = pose_of(r, shape);
    quat turns[MOST_LEG_BONES];
    const float surplus = v3_length(flex(&pose, 0, turns)) - v3_length(wanted);
    const bool folding = surplus > 0;
    plan_flexing(&pose, shape, folding, goal->lifted);
    float low = 0, high = 1;
    for (int32_t i = 0; fabsf(surplus) > 1e-5f * shape->length && i < BISECTIONS; i++) {
        const float share = (low + high) / 2;
        const bool longer = v3_length(flex(&pose, share, turns)) > v3_length(wanted);
        *(longer == folding ? &low : &high) = share;
    }
    const vec3 end = flex(&pose, low, turns);
    const quat swing = lp_retarget_align(quat_identity(), end, wanted);
    for (int32_t i = 0; i < pose.count; i++) {
        quat *const turn = &r->targets[shape->leg.bones[i]].now.turn;
        *turn = quat_unit(quat_mul(quat_mul(swing, turns[i]), *turn));
    }
    if (shape->leg.detached)
        r->targets[shape->leg.foot].now.position = v3_add(top, quat_rotate(swing, end));
}

/* A leg of one piece cannot bend, so the body rides up on it. */
static void ride_on_stiff_legs(lope_retargeter *r)
{
    float rise = 0;
    lp_retarget_follow(r, false);
    for (const lp_leg_link *link = r->legs; link < r->legs + r->leg_count; link++)
        if (link->target.leg.bone_count == 1)
            rise = maxf(rise, -lowest(r, &link->target, target_point));
    r->targets[rig_body(r->target)].now.position.y += rise;
    for (const lp_leg_link *link = r->legs; link < r->legs + r->leg_count; link++)
        if (link->target.leg.detached)
            r->targets[link->target.leg.foot].now.position.y += rise;
}

void lp_retarget_stand(lope_retargeter *r)
{
    foot_goal goals[MOST_LEGS] = {0};
    for (int32_t i = 0; i < r->leg_count; i++)
        flatten_foot(r, &r->legs[i]);
    lp_retarget_follow(r, false);
    for (int32_t i = 0; i < r->leg_count; i++)
        goals[i] = goal_of(r, &r->legs[i]);
    vec3 shift = body_shift(r);
    shift.y -= body_sink(r, goals, shift);
    vec3 *const body = &r->targets[rig_body(r->target)].now.position;
    *body = v3_add(*body, shift);
    lp_retarget_follow(r, false);
    for (int32_t i = 0; i < r->leg_count; i++)
        reach(r, &r->legs[i], &goals[i]);
    ride_on_stiff_legs(r);
}
