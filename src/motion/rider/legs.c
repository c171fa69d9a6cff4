/* The legs, between the hips and the stirrups. They are solved as on a horse at rest, where the
 * barrel is known, and then carried by its back. */
#include "motion/rider/bend.h"
#include "motion/rider/rider.h"

/* The share of the horse's pitch that the stirrups undo by hanging. */
static const float hanging = 0.4f;

/* Toward where the knee lies when seated, but rolled out if it would sink into the saddle. */
static vec3 knee_pole(const lp_bend *bend, vec3 to_knee, float out)
{
    const vec3 pole = v3_unit_or(v3_reject(to_knee, bend->line), v3_perpendicular(bend->line));
    const vec3 around = v3_cross(bend->line, pole);
    const float sunk = to_knee.x - bend_middle(bend, pole).x;
    const float roll =
        out * maxf(out * sunk, 0) * around.x / (bend->radius * (squared(around.x) + 0.05f) + 1e-9f);
    return v3_unit(v3_madd(pole, around, clampf(roll, -0.7f, 0.7f)));
}

/* Returns where the ankle gets to. */
static vec3 bend_leg(lope_rider *rider, int32_t side, quat back, vec3 hip, vec3 ankle)
{
    const lp_leg_fit *const leg = &rider->fit.legs[side];
    lp_bearing *const posture = rider->state.posture;
    const lp_bend bend = bend_toward(&leg->bones, v3_sub(ankle, hip));
    const vec3 pole = knee_pole(&bend, v3_sub(leg->knee, hip), side_sign(side));
    const quat thigh = quat_mul(back, bend_frame(&bend, &leg->bones, pole, 1));
    posture[HANDLE_THIGH + side].turn = quat_mul(thigh, leg->bones.upper_unrest);
    posture[HANDLE_SHIN + side].turn =
        quat_mul(thigh, quat_mul(hinge_by_cosine(bend.cos_flexion), leg->bones.lower_unrest));
    return v3_madd(hip, bend.line, bend.span);
}

static void hang_stirrup(lope_rider *rider, int32_t side, const lp_rigid_move *back, vec3 tread,
                         quat turn)
{
    const vec3 bar = rider->saddle.bars[side], rest = rider->fit.legs[side].leather;
    const quat leather = quat_between(rest, v3_unit_or(v3_sub(tread, bar), rest));
    rider->state.tack[TACK_LEATHER + side] =
        (lp_bearing){quat_mul(back->turn, leather), carried(back, bar)};
    rider->state.tack[TACK_STIRRUP + side] =
        (lp_bearing){quat_mul(back->turn, turn), carried(back, tread)};
}

void lp_rider_place_legs(lope_rider *rider, const lp_ride *ride)
{
    const lp_fit *const fit = &rider->fit;
    const lp_rigid_move *const back = &ride->mount->back;
    lp_bearing *const posture = rider->state.posture;
    const float forward =
        clampf(ride->mount->channels[CHANNEL_RIDER_LEGS] + hanging * ride->pitch, -0.5f, 0.35f);
    /* The heels sink as they take the weight. */
    sine_cosine half[4];
    half_angles(-forward, -forward - minf(ride->rise / fit->hip_height, 0.15f), 0, 0, half);
    const quat swing = {half[0].sin, 0, 0, half[0].cos}, flex = {half[1].sin, 0, 0, half[1].cos};
    const vec3 middle = uncarried(back, ride->hips);
    const quat pelvis = quat_mul(quat_inverse(back->turn), posture[HANDLE_HIPS].turn);
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        const lp_leg_fit *const leg = &fit->legs[side];
        const vec3 hip = v3_add(middle, quat_rotate(pelvis, leg->hip)),
                   bar = rider->saddle.bars[side];
        const bool bends = rider->anatomy.has_knees;
        const quat foot = bends ? quat_mul(flex, leg->foot) : leg->foot;
        const vec3 ball = quat_rotate(foot, leg->ball);
        vec3 ankle = hip;
        if (bends) {
            const vec3 tread = v3_add(bar, quat_rotate(swing, v3_sub(leg->tread, bar)));
            ankle = bend_leg(rider, side, back->turn, hip, v3_sub(tread, ball));
        }
        const quat turn = quat_mul(back->turn, foot);
        if (!bends)
            posture[HANDLE_THIGH + side].turn = turn;
        posture[HANDLE_FOOT + side] = (lp_bearing){turn, to_rider_space(fit, carried(back, ankle))};
        posture[HANDLE_TOE + side].turn = turn;
        hang_stirrup(rider, side, back, v3_add(ankle, ball),
                     bends ? quat_mul(swing, leg->stirrup) : leg->stirrup);
    }
}
