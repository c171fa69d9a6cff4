/* The legs, between the hips and the stirrups. They are solved as on a horse at rest, where the
 * barrel is known, and then carried by its back. */
#include "motion/rider/bend.h"
#include "motion/rider/rider.h"

/* The share of the horse's pitch that the stirrups undo by hanging. */
static const float hanging = 0.45f;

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

/* One leg's working. */
typedef struct stance {
    vec3 hip, ankle, ball, pole;
    quat foot, stirrup;
    lp_bend bend;
} stance;

/* Each stage is run for both sides in turn, so that their square roots overlap. */
static void bend_legs(lope_rider *rider, const lp_ride *ride, stance stances[SIDE_COUNT])
{
    const lp_leg_fit *const legs = rider->fit.legs;
    const float forward =
        clampf(ride->mount->channels[CHANNEL_RIDER_LEGS] + hanging * ride->pitch, -0.5f, 0.35f);
    /* The heels sink as they take the weight. */
    sine_cosine half[4];
    half_angles(-forward, -forward - minf(ride->rise / rider->fit.hip_height, 0.15f), -2 * forward,
                0, half);
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        stance *const s = &stances[side];
        const vec3 bar = rider->saddle.bars[side], hung = v3_sub(legs[side].tread, bar);
        const vec3 swung =
            v3(hung.x, half[2].cos * hung.y - half[2].sin * hung.z + ride->shortening,
               half[2].sin * hung.y + half[2].cos * hung.z);
        s->stirrup = quat_mul((quat){half[0].sin, 0, 0, half[0].cos}, s->stirrup);
        s->foot = quat_mul((quat){half[1].sin, 0, 0, half[1].cos}, s->foot);
        s->ball = quat_rotate(s->foot, legs[side].ball);
        s->ankle = v3_sub(v3_add(bar, swung), s->ball);
    }
    for (int32_t side = 0; side < SIDE_COUNT; side++)
        stances[side].bend =
            bend_toward(&legs[side].bones, v3_sub(stances[side].ankle, stances[side].hip), 0.02f);
    for (int32_t side = 0; side < SIDE_COUNT; side++)
        stances[side].pole = knee_pole(&stances[side].bend,
                                       v3_sub(legs[side].knee, stances[side].hip), side_sign(side));
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        stance *const s = &stances[side];
        const lp_bones *const bones = &legs[side].bones;
        const quat thigh =
            quat_mul(ride->mount->back.turn, bend_frame(&s->bend, bones, s->pole, 1));
        rider->state.posture[HANDLE_THIGH + side].turn = quat_mul(thigh, bones->upper_unrest);
        rider->state.posture[HANDLE_SHIN + side].turn =
            quat_mul(thigh, quat_mul(hinge_by_cosine(s->bend.cos_flexion), bones->lower_unrest));
        s->ankle = v3_madd(s->hip, s->bend.line, s->bend.span);
    }
}

static void hang_stirrup(lope_rider *rider, const lp_ride *ride, int32_t side, const stance *s)
{
    const quat back = ride->mount->back.turn;
    const vec3 bar = rider->saddle.bars[side], rest = rider->fit.legs[side].leather,
               tread = v3_add(s->ankle, s->ball);
    rider->state.tack[TACK_LEATHER + side] = (lp_bearing){
        quat_mul(back, turn_toward(rest, v3_sub(tread, bar))), matrix_point(&ride->back, bar)};
    rider->state.tack[TACK_STIRRUP + side] =
        (lp_bearing){quat_mul(back, s->stirrup), matrix_point(&ride->back, tread)};
}

void lp_rider_place_legs(lope_rider *rider, const lp_ride *ride)
{
    const lp_fit *const fit = &rider->fit;
    const quat back = ride->mount->back.turn;
    lp_bearing *const posture = rider->state.posture;
    const quat pelvis = quat_mul(quat_inverse(back), posture[HANDLE_HIPS].turn);
    stance stances[SIDE_COUNT];
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        stance *const s = &stances[side];
        s->hip = v3_add(ride->hips, quat_rotate(pelvis, fit->legs[side].hip));
        s->foot = fit->legs[side].foot;
        s->stirrup = fit->legs[side].stirrup;
    }
    if (rider->anatomy.has_knees)
        bend_legs(rider, ride, stances);
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        stance *const s = &stances[side];
        const quat turn = quat_mul(back, s->foot);
        if (!rider->anatomy.has_knees) {
            posture[HANDLE_THIGH + side].turn = turn;
            s->ball = quat_rotate(s->foot, fit->legs[side].ball);
            s->ankle = v3_add(s->hip, quat_rotate(s->foot, v3_sub(v3(0, -fit->hip_height, 0),
                                                                  fit->legs[side].ball)));
        }
        posture[HANDLE_FOOT + side].turn = posture[HANDLE_TOE + side].turn = turn;
        if (rider->anatomy.handles[HANDLE_FOOT + side].placed)
            posture[HANDLE_FOOT + side].position =
                to_rider_space(fit, matrix_point(&ride->back, s->ankle));
        hang_stirrup(rider, ride, side, s);
    }
}
