/* Places a prop, and solves the arms that grip it. */
#include "motion/hold.h"

#include "base/def.h"

/* An arm stops this short of straight, where an elbow would snap. */
static const float longest_span = 0.97f;
/* Positions further off than this many reaches are mistakes. */
static const float furthest_position = 1000;

typedef struct placement {
    vec3 position;
    quat rotation;
} placement;

typedef struct holding {
    const lope_holder *holder;
    const lope_rig *rig;
    const lope_hold_def *def;
    lope_pose *pose;
    lope_grip grips[SIDE_COUNT]; /* In metres. */
    quat chest;
    placement prop;
} holding;

static placement grip_placement(const holding *h, int32_t side)
{
    const lope_grip *const grip = &h->grips[side];
    return (placement){v3_add(h->prop.position, quat_rotate(h->prop.rotation, grip->position)),
                       quat_mul(h->prop.rotation, grip->rotation)};
}

/* The point at rest that the arm's bones must bring to arm_target: the wrist, or else the fist. */
static vec3 rest_end(const holding *h, int32_t side)
{
    const lp_limb *const arm = &h->rig->arms[side];
    return arm->end == LOPE_NONE ? h->holder->sockets[side].position : arm->tip;
}

/* From rest. */
static quat hand_turn(const holding *h, int32_t side)
{
    return quat_mul(grip_placement(h, side).rotation,
                    quat_inverse(h->holder->sockets[side].rotation));
}

static vec3 arm_target(const holding *h, int32_t side)
{
    const vec3 from_fist = v3_sub(rest_end(h, side), h->holder->sockets[side].position);
    return v3_add(grip_placement(h, side).position, quat_rotate(hand_turn(h, side), from_fist));
}

/* Moves the whole prop, so that two hands stay the right distance apart. */
static void draw_within_reach(holding *h)
{
    vec3 shoulders[SIDE_COUNT] = {0};
    float spans[SIDE_COUNT] = {0};
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        const lp_limb *const arm = &h->rig->arms[side];
        if (h->grips[side].weight == 0 || arm->lower == LOPE_NONE)
            continue;
        const vec3 elbow = rig_rest_position(h->rig, arm->lower);
        shoulders[side] = lp_reach_position(h->rig, h->pose, arm->upper);
        spans[side] = longest_span * (v3_distance(rig_rest_position(h->rig, arm->upper), elbow) +
                                      v3_distance(elbow, rest_end(h, side)));
    }
    const float heaviest = maxf(h->grips[LEFT].weight, h->grips[RIGHT].weight);
    const int32_t rounds = 6;
    for (int32_t i = 0; i < rounds * SIDE_COUNT; i++) {
        const int32_t side = i % SIDE_COUNT;
        if (spans[side] == 0)
            continue;
        const vec3 back = v3_sub(shoulders[side], arm_target(h, side));
        const float excess = maxf(v3_length(back) - spans[side], 0);
        h->prop.position = v3_madd(h->prop.position, v3_unit(back),
                                   excess * squared(h->grips[side].weight / heaviest));
    }
}

static void place_prop(holding *h)
{
    const lp_carrier chest = lp_reach_carrier(h->rig, h->pose, h->rig->chest);
    const quat carried = quat_slerp(chest.turn, quat_identity(), h->def->steady);
    const vec3 offset = quat_rotate(carried, v3_scale(h->def->position, h->holder->reach));
    h->chest = chest.turn;
    h->prop = (placement){v3_add(matrix_point(&chest.move, h->holder->breast), offset),
                          quat_mul(carried, quat_unit(h->def->rotation))};
    draw_within_reach(h);
}

/* Elbows hang down and out, and give way toward the line of the hand to spare the wrist. */
static vec3 elbow_direction(const holding *h, int32_t side)
{
    const vec3 hanging = quat_rotate(h->chest, v3(0.55f * side_sign(side), -1, -0.45f));
    return v3_madd(hanging, quat_rotate(grip_placement(h, side).rotation, v3(0, 0, 1)), -0.5f);
}

static quat turn_still_needed(const holding *h, int32_t side, int32_t joint)
{
    const quat now = lp_reach_carrier(h->rig, h->pose, joint).turn;
    return quat_near(quat_mul(hand_turn(h, side), quat_inverse(now)), quat_identity());
}

/* Rolls a bone about its length by a share of what the hand needs. */
static void roll_bone(const holding *h, int32_t side, int32_t joint, vec3 end, float share)
{
    const vec3 axis = v3_unit(v3_sub(end, lp_reach_position(h->rig, h->pose, joint)));
    const quat needed = turn_still_needed(h, side, joint);
    const float angle = 2 * arc_tangent(v3_dot(quat_vector(needed), axis), needed.w);
    lp_reach_turn(h->rig, h->pose, joint, quat_about(axis, share * angle));
}

/* Both return where the arm ends. */
static vec3 bend_arm(const holding *h, int32_t side)
{
    const lp_limb *const arm = &h->rig->arms[side];
    const vec3 hinge = h->holder->hands[side].elbow_hinge;
    const lp_carrier upper = lp_reach_carrier(h->rig, h->pose, arm->upper),
                     lower = lp_reach_carrier(h->rig, h->pose, arm->lower);
    const bool attached = arm->end != LOPE_NONE && !arm->detached;
    const lp_reach limb = {.upper = arm->upper,
                           .lower = arm->lower,
                           .end = attached ? lp_reach_position(h->rig, h->pose, arm->end)
                                           : matrix_point(&lower.move, rest_end(h, side)),
                           .upper_hinge = quat_rotate(upper.turn, hinge),
                           .lower_hinge = quat_rotate(lower.turn, hinge),
                           .target = arm_target(h, side),
                           .pole = elbow_direction(h, side)};
    const vec3 end = lp_reach_solve(h->rig, h->pose, &limb);
    /* Sharing the roll between elbow and wrist keeps the skin from pinching at either. */
    roll_bone(h, side, arm->lower, end, arm->end == LOPE_NONE ? 1 : 0.5f);
    return end;
}

static vec3 point_arm(const holding *h, int32_t side)
{
    const int32_t upper = h->rig->arms[side].upper;
    const lp_carrier bone = lp_reach_carrier(h->rig, h->pose, upper);
    const vec3 shoulder = lp_reach_position(h->rig, h->pose, upper);
    const vec3 span = v3_sub(matrix_point(&bone.move, rest_end(h, side)), shoulder);
    const vec3 aim = v3_unit_or(v3_sub(arm_target(h, side), shoulder), v3(0, 0, 1));
    lp_reach_turn(h->rig, h->pose, upper, quat_between(v3_unit_or(span, aim), aim));
    const vec3 end = v3_madd(shoulder, aim, v3_length(span));
    roll_bone(h, side, upper, end, 1);
    return end;
}

/* Leaves a joint part of the way from one transform to another, by the weights that apply. */
static void blend_joint(const holding *h, int32_t side, int32_t joint, lope_transform from,
                        lope_transform to)
{
    const lope_mask *const mask = h->def->mask;
    const float weight = h->def->weight * h->grips[side].weight * (mask ? mask->weights[joint] : 1);
    if (weight > 0) {
        from.translation = v3_lerp(from.translation, to.translation, weight);
        from.rotation = quat_slerp(from.rotation, to.rotation, weight);
    }
    block_set_transform(h->pose->blocks, joint, &from);
}

static void curl_fingers(const holding *h, int32_t side)
{
    const lp_hand *const hand = &h->holder->hands[side];
    for (int32_t i = 0; i < hand->knuckle_count; i++) {
        const lp_knuckle *const knuckle = &hand->knuckles[i];
        const lope_transform before = block_get_transform(h->pose->blocks, knuckle->joint);
        lope_transform curled = before;
        curled.rotation = quat_mul(block_get_rotation(h->rig->skeleton->rest, knuckle->joint),
                                   quat_about(knuckle->axis, knuckle->angle * h->grips[side].curl));
        blend_joint(h, side, knuckle->joint, before, curled);
    }
}

static void pose_arm(const holding *h, int32_t side)
{
    const lp_limb *const arm = &h->rig->arms[side];
    const int32_t joints[] = {arm->upper, arm->lower, arm->end};
    lope_transform before[LP_COUNT(joints)];
    for (int32_t i = 0; i < LP_COUNT(joints); i++)
        before[i] = lope_pose_get(h->pose, joints[i]);
    const vec3 end = arm->lower == LOPE_NONE ? point_arm(h, side) : bend_arm(h, side);
    if (arm->end != LOPE_NONE) {
        lp_reach_turn(h->rig, h->pose, arm->end, turn_still_needed(h, side, arm->end));
        if (arm->detached)
            lp_reach_move(h->rig, h->pose, arm->end, end);
    }
    for (int32_t i = 0; i < LP_COUNT(joints); i++)
        if (joints[i] != LOPE_NONE)
            blend_joint(h, side, joints[i], before[i], lope_pose_get(h->pose, joints[i]));
    curl_fingers(h, side);
}

/* Where the hands have the prop, which differs from its plan at part weight or on stiff arms. */
static placement held_prop(const holding *h)
{
    const int32_t lead = h->grips[LEFT].weight > h->grips[RIGHT].weight ? LEFT : RIGHT;
    const lope_grip *const grip = &h->grips[lead], *const other = &h->grips[1 - lead];
    if (grip->weight == 0)
        return h->prop;
    const lp_socket hand = lp_hold_posed_socket(h->holder, h->pose, lead),
                    other_hand = lp_hold_posed_socket(h->holder, h->pose, 1 - lead);
    /* A fade that starts late keeps the prop in the leading hand until the other is on it. */
    const float settled = smoothstep(0.8f, 1, h->def->weight * grip->weight),
                shared = 0.5f * smoothstep(0.8f, 1, h->def->weight * other->weight);
    const quat rotation = quat_slerp(quat_mul(hand.rotation, quat_inverse(grip->rotation)),
                                     h->prop.rotation, settled);
    const vec3 gripped = quat_rotate(rotation, v3_lerp(grip->position, other->position, shared));
    return (placement){v3_sub(v3_lerp(hand.position, other_hand.position, shared), gripped),
                       rotation};
}

static bool is_share(float value)
{
    return value >= 0 && value <= 1;
}

static bool is_placement(vec3 position, quat rotation)
{
    return v3_length(position) < furthest_position && isnormal(quat_dot(rotation, rotation));
}

static bool is_grip(const lope_grip *grip)
{
    return is_placement(grip->position, grip->rotation) && is_share(grip->curl) &&
           is_share(grip->weight);
}

lope_status lope_holder_apply(const lope_holder *holder, const lope_hold_def *def, lope_pose *pose,
                              lope_matrix *prop)
{
    const lope_rig *const rig = holder->rig;
    lope_hold_def full;
    if (!LP_READ_DEF(lope_hold_def, full, def) || pose->skeleton != rig->skeleton ||
        (full.mask && full.mask->skeleton != rig->skeleton) ||
        !is_placement(full.position, full.rotation) || !is_grip(&full.left) ||
        !is_grip(&full.right) || !is_share(full.steady) || !is_share(full.weight))
        return LOPE_ERROR_ARGUMENT;
    holding h = {
        .holder = holder, .rig = rig, .def = &full, .pose = pose, .grips = {full.left, full.right}};
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        lope_grip *const grip = &h.grips[side];
        grip->position = v3_scale(grip->position, holder->reach);
        grip->rotation = quat_unit(grip->rotation);
        grip->weight = rig->arms[side].upper == LOPE_NONE ? 0 : grip->weight;
    }
    place_prop(&h);
    for (int32_t side = 0; side < SIDE_COUNT; side++)
        if (full.weight * h.grips[side].weight > 0)
            pose_arm(&h, side);
    if (prop) {
        const placement held = held_prop(&h);
        *prop = lp_hold_to_model(holder, held.position, held.rotation);
    }
    return LOPE_OK;
}
