/* The hands follow the bit, the arms follow the hands, and the reins run between. */
#include "motion/rider/bend.h"
#include "motion/rider/rider.h"

/* Shares of an arm's reach. Beyond the first two, the reins slip through the fingers or sag. */
static const float most_give = 0.36f, most_take = 0.2f, full_contact = 0.05f;
/* The share of the middle of a smoothly skinned rein that its slack joint moves. */
static const float slack_weight = 0.75f;

/* How the seat moves a hand from its usual place. */
static vec3 hand_shift(const lope_rider *rider, const lp_ride *ride, int32_t side, float alone)
{
    const lp_fit *const fit = &rider->fit;
    const lp_arm_fit *const arm = &fit->arms[side];
    const float forward =
        clampf(ride->mount->channels[CHANNEL_RIDER_HANDS], -1, 1) * fit->hip_height;
    const float drawn =
        full_contact * (arm->bones.upper + arm->bones.lower) * rider->state.contact.value;
    /* Going up the neck, two hands part to either side of the crest, and clasp one that rears. */
    const float up_neck = maxf(forward, 0);
    const float clasp = smoothstep(0.2f, 0.9f, -ride->pitch);
    const float climb = fit->crest_slope + lerpf(-0.6f * clasp, 0.4f * ride->neck_up, alone);
    return v3(lerpf((0.2f + 0.15f * clasp) * side_sign(side) * up_neck, arm->inward, alone),
              climb * up_neck + 0.5f * drawn, forward - drawn);
}

/* Keeps the rein's length, which changes only slowly. `spare` is what the hand cannot take up. */
static vec3 follow_bit(lope_rider *rider, const lp_ride *ride, int32_t side, vec3 shift,
                       float *spare)
{
    const lp_arm_fit *const arm = &rider->fit.arms[side];

    const vec3 line = v3_sub(
        uncarried(&ride->mount->back, rider->state.tack[TACK_BIT + side].position), arm->hand);
    const float length = maxf(v3_length(line), 1e-6f), reach = arm->bones.upper + arm->bones.lower;
    const float pull = trend_follow(&rider->state.rein_lengths[side], length, ride->slip);
    const float taken = soft_max(pull, -most_take * reach, 0.12f * reach);
    *spare = taken - pull;
    vec3 hand = v3_madd(v3_add(arm->hand, shift), line,
                        soft_min(taken, most_give * reach, 0.22f * reach) / length);
    hand.y = soft_max(hand.y, rider->fit.lowest_hand, 0.04f * reach);
    return matrix_point(&ride->back, hand);
}

/* One arm's working. Vectors are in the chest's frame, but for the fist. */
typedef struct grip {
    vec3 offset, pole, fist;
    float raised, spare;
    lp_bend bend;
} grip;

/* A weapon goes up in an arc, out in front, and stays up however the rider leans. */
static vec3 from_shoulder(const lp_arm_fit *arm, const lp_ride *ride, const grip *g)
{
    vec3 offset =
        v3_sub(quat_unrotate(ride->chest, v3_sub(g->fist, ride->chest_joint)), arm->shoulder);
    if (g->raised > 0) {
        offset = v3_lerp(
            offset, v3_lerp(arm->raised, quat_unrotate(ride->chest, arm->raised), 0.6f), g->raised);
        offset.z += 1.2f * g->raised * (1 - g->raised) * arm->bones.upper;
    }
    return offset;
}

/* The elbow is behind a hand that hangs, and under one that is held out. */
static vec3 elbow_pole(const lp_arm_fit *arm, int32_t side, const grip *g)
{
    const vec3 line = g->bend.line;
    const vec3 elbow = v3(side_sign(side) * lerpf(arm->spread, 0.9f, g->raised),
                          -line.z - 0.5f * g->raised, line.y);
    return v3_unit_or(v3_reject(elbow, line), v3(0, -1, 0));
}

/* Returns where the fist gets to. */
static vec3 pose_arm(lope_rider *rider, const lp_ride *ride, int32_t side, const grip *g)
{
    const lp_arm_fit *const arm = &rider->fit.arms[side];
    const lp_bones *const bones = &arm->bones;
    const quat frame = quat_mul(
        ride->chest, arm->jointed ? bend_frame(&g->bend, bones, g->pole, -1)
                                  : bone_frame(g->bend.line, v3_cross(g->bend.line, g->pole)));
    const quat upper = quat_mul(frame, bones->upper_unrest);
    quat lower = upper;
    vec3 from = arm->shoulder;
    if (arm->jointed) {
        lower = quat_mul(frame, quat_mul(quat_inverse(hinge_by_cosine(g->bend.cos_flexion)),
                                         bones->lower_unrest));
        from = v3_add(from, bend_middle(&g->bend, g->pole));
    }
    lp_bearing *const posture = rider->state.posture;
    posture[HANDLE_CLAVICLE + side].turn = quat_mul(ride->chest, arm->shrug);
    posture[HANDLE_UPPER_ARM + side].turn = upper;
    posture[HANDLE_FOREARM + side].turn = lower;
    return v3_add(v3_add(ride->chest_joint, quat_rotate(ride->chest, from)),
                  quat_rotate(lower, arm->fist));
}

/* The rein sags, and lies against the neck where a straight one would cut through it. */
static void lay_reins(lope_rider *rider, const lp_ride *ride, const grip grips[SIDE_COUNT],
                      float alone)
{
    const lp_fit *const fit = &rider->fit;
    const lp_mount *const mount = ride->mount;
    lp_bearing *const tack = rider->state.tack;
    const float size = rider->saddle.size,
                sag = size * slack_for(rider, rider->state.contact.value);
    const float width = lerpf(fit->neck_width[0], fit->neck_width[1], alone);
    const vec3 neck = carried(&mount->neck, fit->neck), left = quat_x_axis(mount->neck.turn);
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        const vec3 bit = tack[TACK_BIT + side].position, hand = grips[side].fist;
        const vec3 straight = v3_lerp(bit, hand, 0.5f), out = v3_scale(left, side_sign(side));
        vec3 bow = v3(0, -sag - minf(0.6f * grips[side].spare, 0.1f * size), 0);
        const float beside = v3_dot(v3_sub(v3_add(straight, bow), neck), out);
        bow = v3_madd(bow, out, soft_max(width - beside, 0, 0.02f * size));

        const vec3 rest = matrix_direction(&ride->back, fit->arms[side].rein);
        const quat turn = quat_mul(turn_toward(rest, v3_sub(hand, bit)), mount->back.turn);
        tack[TACK_REIN + side] = (lp_bearing){turn, hand};
        tack[TACK_SLACK + side] = (lp_bearing){turn, v3_madd(straight, bow, 1 / slack_weight)};
        tack[TACK_BIT + side].turn = turn;
        rider->state.bows[side] = bow;
    }
}

/* As with the legs, each stage is run for both sides in turn. */
void lp_rider_take_reins(lope_rider *rider, const lp_ride *ride)
{
    lp_rider_state *const state = &rider->state;
    const lp_arm_fit *const arms = rider->fit.arms;
    /* The rein is handed over before the weapon goes up. */
    const int32_t armed = state->attack.value > 0 ? LEFT : RIGHT;
    const float attack = fabsf(state->attack.value), alone = smoothstep(0, 0.35f, attack);
    grip grips[SIDE_COUNT];
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        grip *const g = &grips[side];
        state->tack[TACK_BIT + side].position =
            carried(&ride->mount->head, rider->saddle.bits[side]);
        g->fist = follow_bit(rider, ride, side, hand_shift(rider, ride, side, alone), &g->spare);
        g->raised = side == armed ? smoothstep(0.2f, 1, attack) : 0;
    }
    for (int32_t side = 0; side < SIDE_COUNT; side++)
        grips[side].offset = from_shoulder(&arms[side], ride, &grips[side]);
    for (int32_t side = 0; side < SIDE_COUNT; side++)
        grips[side].bend = bend_toward(&arms[side].bones, grips[side].offset, 0.14f);
    for (int32_t side = 0; side < SIDE_COUNT; side++)
        grips[side].pole = elbow_pole(&arms[side], side, &grips[side]);
    for (int32_t side = 0; side < SIDE_COUNT; side++)
        if (rider->rig->arms[side].upper != LOPE_NONE)
            grips[side].fist = pose_arm(rider, ride, side, &grips[side]);
    grips[armed].fist = v3_lerp(grips[armed].fist, grips[1 - armed].fist, alone);
    lay_reins(rider, ride, grips, alone);
}
