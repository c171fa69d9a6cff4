/* Where the footsteps put each hoof, and how it lies. Its roll follows from how far behind the leg
 * it is, not from the phase, so it is right for stopping, backing and going sideways too. */
#include "motion/gait/swing.h"
#include "motion/horse/horse.h"

/* Hip heights behind its home, over which a hoof tips onto its toe. */
static const float heel_off = 0.2f, toe_off = 0.7f;
/* Enough lift, in hip heights, that a hoof is off the ground before it moves along it. */
static const float skim = 0.04f;
static const float breakover = 58 * LP_DEGREE, most_pitch = 118 * LP_DEGREE;

vec3 lp_hoof_roll(const lp_leg_frame *leg, lp_hoof *hoof)
{
    const lp_roll roll = sole_roll(&leg->sole, hoof->pitch);
    sine_cosine halves[4];
    half_angles(hoof->pitch, hoof->pastern, 0, 0, halves);
    hoof->sole_turn = quat_mul(hoof->flat, (quat){halves[0].sin, 0, 0, halves[0].cos});
    hoof->pastern_turn = quat_mul(hoof->flat, (quat){halves[1].sin, 0, 0, halves[1].cos});
    const float sin = 2 * halves[1].sin * halves[1].cos, cos = 1 - 2 * squared(halves[1].sin);
    const vec3 above = v3(leg->pastern.x, roll.up + leg->pastern.y * cos - leg->pastern.z * sin,
                          roll.forward + leg->pastern.z * cos + leg->pastern.y * sin);
    return v3_add(hoof->ground, quat_rotate(hoof->flat, above));
}

static void lay_flat(const lope_horse *horse, int32_t index, sine_cosine heading, lp_hoof *hoof)
{
    const lp_horse_tick *const now = &horse->state.now;
    const lp_leg *const leg = &now->gait.legs[index];
    const vec3 slope = v3_unyaw(leg->now.slope, heading);
    const float size = horse->frame.size, step = now->act.legs[index][LEG_STEP] * size;
    hoof->ground = v3_add(v3_unyaw(leg->now.at, heading),
                          v3(0, step * slope.z + now->act.step_rises[index], step));
    hoof->yaw = wrap_angle(leg->now.yaw - now->travel.heading);
    hoof->flat = quat_about_y(hoof->yaw);
    hoof->normal = v3(0, 1, 0);
    if (!v3_is_zero(slope)) {
        hoof->normal = v3_unit(v3(-slope.x, 1, -slope.z));
        hoof->flat = quat_mul(quat_between(v3(0, 1, 0), hoof->normal), hoof->flat);
    }
}

static void tilt(const lope_horse *horse, int32_t index, lp_hoof *hoof)
{
    const lp_horse_tick *const now = &horse->state.now;
    const lp_horse_stride *const stride = &now->stride;
    const lp_leg *const leg = &now->gait.legs[index];
    const lp_leg_frame *const frame = &horse->frame.legs[index];

    /* Against the square to the slope, since that is what strains the fetlock. */
    const float behind = (frame->moving_home.z - hoof->ground.z) / horse->frame.size -
                         0.6f * hoof->normal.z * stride->active.value;
    const float swing = leg->swinging ? leg->swing : 0, stepping = now->act.step_lifts[index];
    hoof->lift = lerpf(stride->hind_lift, stride->front_lift, frame->fore) *
                 horse->profile.knee_action * lerpf(0.5f, 1, stride->vigour.value);
    hoof->arch = leg->swinging
                     ? hump(lerpf(0.42f, 0.4f, frame->fore), swing * lerpf(1, 1.04f, frame->fore))
                     : 0;
    hoof->free = smoothstep(0, 0.2f, swing) * smoothstep(1, 0.75f, swing);
    hoof->carried = clampf(now->act.legs[index][LEG_CARRY], 0, 1);

    const float tipped = breakover * smoothstep(heel_off, toe_off, behind) * stride->active.value;
    const float curled =
        (0.4f + 6.5f * hoof->lift) * (leg->swinging ? hump(0.36f, swing) : 0) + 5 * stepping;
    hoof->pitch = soft_min(tipped + curled * (1 - 0.35f * tipped), most_pitch, 0.3f);
    const float load =
        smoothstep(0.55f, 0, fabsf(behind)) * stride->active.value * stride->vigour.value;
    const float bearing =
        1.1f * soft_max(behind - 0.12f, 0, 0.1f) * stride->active.value - stride->sink * load;
    hoof->pastern = lerpf(bearing + 0.35f * hoof->pitch, 0.85f * hoof->pitch, hoof->free);
    hoof->raised = (leg->swinging ? swing_clearance(leg) : 0) +
                   (stepping + skim * swing * (1 - swing)) * horse->frame.size;
    hoof->free = maxf(hoof->free, smoothstep(0, 0.03f, stepping));
}

void lp_hooves_trace(const lope_horse *horse, sine_cosine heading, lp_hoof *hooves)
{
    const int32_t count = horse->frame.leg_count;
    for (int32_t i = 0; i < count; i++)
        lay_flat(horse, i, heading, &hooves[i]);
    for (int32_t i = 0; i < count; i++)
        tilt(horse, i, &hooves[i]);
    for (int32_t i = 0; i < count; i++)
        hooves[i].fetlock =
            v3_add(lp_hoof_roll(&horse->frame.legs[i], &hooves[i]), v3(0, hooves[i].raised, 0));
}
