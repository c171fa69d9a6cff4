/* The hands follow the bit, the arms follow the hands, and the reins run between. */
#include "motion/rider/bend.h"
#include "motion/rider/rider.h"

/* Shares of an arm's reach. Beyond the first two, the reins slip through the fingers or sag. */
static const float most_give = 0.36f, most_take = 0.2f, full_contact = 0.05f;
/* The share of the middle of a smoothly skinned rein that its slack joint moves. */
static const float slack_weight = 0.75f;

/* Where a hand would be if the horse's head kept still. */
static vec3 hand_at_home(const lope_rider *rider, const lp_ride *ride, int32_t side, float alone)
{
    const lp_fit *const fit = &rider->fit;
    const lp_arm_fit *const arm = &fit->arms[side];
    const float forward =
        clampf(ride->mount->channels[CHANNEL_RIDER_HANDS], -1, 1) * fit->hip_height;
    const float drawn =
        full_contact * (arm->bones.upper + arm->bones.lower) * rider->state.contact.value;
    const vec3 moved = v3(alone * arm->inward, fit->crest_slope * maxf(forward, 0) + 0.5f * drawn,
                          forward - drawn);
    return carried(&ride->mount->back, v3_add(arm->hand, moved));
}

/* Keeps the rein's length, which changes only slowly. `spare` is what the hand cannot take up. */
static vec3 follow_bit(lope_rider *rider, const lp_ride *ride, int32_t side, vec3 home,
                       float *spare)
{
    const lp_bones *const bones = &rider->fit.arms[side].bones;
    const vec3 line = v3_sub(rider->state.tack[TACK_BIT + side].position, home);
    const float length = maxf(v3_length(line), 1e-6f), reach = bones->upper + bones->lower;
    const float pull = trend_follow(&rider->state.rein_lengths[side], length, ride->trend);
    const float taken = soft_max(pull, -most_take * reach, 0.06f * reach);
    *spare = taken - pull;
    return v3_madd(home, line, soft_min(taken, most_give * reach, 0.1f * reach) / length);
}

/* Returns where the fist gets to. */
static vec3 reach_with(lope_rider *rider, const lp_ride *ride, int32_t side, vec3 hand,
                       float raised)
{
    const lp_arm_fit *const arm = &rider->fit.arms[side];
    if (rider->rig->arms[side].upper == LOPE_NONE)
        return hand;
    /* In the chest's frame. A weapon goes up in an arc, out in front. */
    vec3 offset =
        v3_sub(quat_unrotate(ride->chest, v3_sub(hand, ride->chest_joint)), arm->shoulder);
    offset = v3_lerp(offset, arm->raised, raised);
    offset.z += 1.2f * raised * (1 - raised) * arm->bones.upper;
    const vec3 elbow = v3_lerp(arm->elbow, v3(0.8f * side_sign(side), -0.8f, 0.1f), raised);
    const lp_bend bend = bend_toward(&arm->bones, offset);
    const vec3 pole = v3_unit_or(v3_reject(elbow, bend.line), v3_perpendicular(bend.line));

    lp_bearing *const posture = rider->state.posture;
    quat upper, lower;
    vec3 from = arm->shoulder;
    if (arm->jointed) {
        upper = quat_mul(ride->chest, bend_frame(&bend, &arm->bones, pole, -1));
        lower = quat_mul(upper, quat_mul(quat_inverse(hinge_by_cosine(bend.cos_flexion)),
                                         arm->bones.lower_unrest));
        upper = quat_mul(upper, arm->bones.upper_unrest);
        from = v3_add(from, bend_middle(&bend, pole));
    } else {
        upper = lower =
            quat_mul(ride->chest, quat_mul(bone_frame(bend.line, v3_cross(bend.line, pole)),
                                           arm->bones.upper_unrest));
    }
    posture[HANDLE_CLAVICLE + side].turn = quat_mul(ride->chest, arm->shrug);
    posture[HANDLE_UPPER_ARM + side].turn = upper;
    posture[HANDLE_FOREARM + side].turn = lower;
    return v3_add(v3_add(ride->chest_joint, quat_rotate(ride->chest, from)),
                  quat_rotate(lower, arm->fist));
}

/* The rein sags, and lies against the neck where a straight one would cut through it. */
static void lay_rein(lope_rider *rider, const lp_ride *ride, int32_t side, vec3 hand, float spare,
                     float alone)
{
    const lp_fit *const fit = &rider->fit;
    const lp_mount *const mount = ride->mount;
    const vec3 bit = rider->state.tack[TACK_BIT + side].position;
    const float size = rider->saddle.size;
    const vec3 straight = v3_lerp(bit, hand, 0.5f);
    vec3 middle = straight;
    middle.y -=
        size * slack_for(rider, rider->state.contact.value) + minf(0.6f * spare, 0.1f * size);

    const vec3 out = v3_scale(quat_x_axis(mount->neck.turn), side_sign(side));
    const float beside = v3_dot(v3_sub(middle, carried(&mount->neck, fit->neck)), out);
    const float width = lerpf(fit->neck_width[0], fit->neck_width[1], alone);
    middle = v3_madd(middle, out, soft_max(width - beside, 0, 0.02f * size));

    const vec3 rest = quat_rotate(mount->back.turn, fit->arms[side].rein);
    const quat turn =
        quat_mul(quat_between(rest, v3_unit_or(v3_sub(hand, bit), rest)), mount->back.turn);
    rider->state.tack[TACK_REIN + side] = (lp_bearing){turn, hand};
    rider->state.tack[TACK_SLACK + side] =
        (lp_bearing){turn, v3_lerp(straight, middle, 1 / slack_weight)};
    rider->state.tack[TACK_BIT + side].turn = turn;
    rider->state.bows[side] = v3_sub(middle, straight);
}

void lp_rider_take_reins(lope_rider *rider, const lp_ride *ride)
{
    lp_rider_state *const state = &rider->state;
    /* The rein is handed over before the weapon goes up. */
    const int32_t armed = state->attack.value > 0 ? LEFT : RIGHT;
    const float attack = fabsf(state->attack.value), alone = smoothstep(0, 0.35f, attack);
    vec3 fists[SIDE_COUNT];
    float spare[SIDE_COUNT];
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        state->tack[TACK_BIT + side].position =
            carried(&ride->mount->head, rider->saddle.bits[side]);
        const vec3 hand =
            follow_bit(rider, ride, side, hand_at_home(rider, ride, side, alone), &spare[side]);
        fists[side] =
            reach_with(rider, ride, side, hand, side == armed ? smoothstep(0.2f, 1, attack) : 0);
    }
    fists[armed] = v3_lerp(fists[armed], fists[1 - armed], alone);
    for (int32_t side = 0; side < SIDE_COUNT; side++)
        lay_rein(rider, ride, side, fists[side], spare[side], alone);
}
